#include <algorithm>
#include <cmath>
#include <map>

#include "base/numbers.hpp"
#include "report/multitask/simulation.hpp"
#include "report/output/svg.hpp"

namespace extkit::multitask {

namespace {

constexpr double margin = 20;
constexpr double lanes_left = 150;
constexpr double lanes_width = 860;
constexpr double picture_width = lanes_left + lanes_width + 24;
constexpr double lane_height = 28;
constexpr double bar_height = 20;
constexpr std::size_t most_notes = 40;

struct Lane {
    std::string_view name;  ///< Empty for the actor's walks and changes of posture.
    std::vector<const Event*> events;
    std::size_t active_at_start = 0;
};

/// The targets and the hands of a step, to follow its name.
std::string with_what(const Event& event) {
    std::string text = targets_of(event);
    if (!text.empty()) text.insert(0, "; ");
    if (!event.left.empty()) text.append("; left hand: ").append(event.left);
    if (!event.right.empty()) text.append("; right hand: ").append(event.right);
    return text;
}

class Timeline {
public:
    explicit Timeline(const Simulation& simulation)
        : simulation_(simulation), end_(std::max(simulation.duration, simulation.start + 1e-3)) {
        std::map<std::pair<std::string_view, std::string_view>, std::size_t> places;
        const auto lane_of = [&](std::string_view actor, std::string_view name) -> Lane& {
            std::vector<Lane>& lanes = lanes_[actor];
            const auto [place, added] = places.emplace(std::pair(actor, name), lanes.size());
            if (added) lanes.push_back({name});
            if (!name.empty()) colours_.emplace(name, palette::series(colours_.size() % 6));
            return lanes[place->second];
        };
        for (const auto& [actor, state] : simulation.actors_at_start) {
            for (const std::string_view name : state.active) ++lane_of(actor, name).active_at_start;
        }
        for (const Event& event : simulation.events) {
            if (event.kind == EventKind::call) continue;
            const bool moves =
                event.kind == EventKind::walk || event.kind == EventKind::posture || event.kind == EventKind::stop;
            lane_of(event.actor, moves ? "" : event.interaction).events.push_back(&event);
            if (!event.because.empty() && notes_.size() < most_notes) notes_.push_back(&event);
        }
        for (auto& entry : lanes_)
            std::stable_partition(entry.second.begin(), entry.second.end(),
                                  [](const Lane& lane) { return lane.name.empty(); });
    }

    std::string draw() {
        svg_.text(margin, 30, fitted_text(simulation_.title, 360, 16), {.size = 16, .bold = true});
        draw_key();
        draw_axis();
        for (const auto& actor : simulation_.actors) {
            if (!lanes_.contains(actor.first)) continue;
            svg_.text(margin, y_ + 16, fitted_text(actor.first, lanes_left - margin, 13), {.size = 13, .bold = true});
            y_ += 22;
            for (const Lane& lane : lanes_[actor.first]) draw_lane(lane);
        }
        draw_notes();
        return svg_.finish(picture_width, y_ + margin, simulation_.title);
    }

private:
    [[nodiscard]] double x_of(double time) const {
        return lanes_left + std::clamp((time - simulation_.start) / (end_ - simulation_.start), 0.0, 1.0) * lanes_width;
    }

    void draw_key() {
        const bool has_stop = std::ranges::count(simulation_.events, EventKind::stop, &Event::kind) > 0;
        double x = picture_width - (has_stop ? 640 : 530);
        const auto entry = [&](std::string_view label) {
            svg_.text(x + 28, 30, label, {.fill = palette::muted});
            x += 40 + text_width(label);
        };
        svg_.rect(x, 19, 22, 14, {.fill = palette::blue, .opacity = 0.14});
        entry("active");
        svg_.rect(x, 19, 22, 14, {.fill = palette::blue, .stroke = palette::blue, .opacity = 0.45, .radius = 2});
        entry("a step runs");
        svg_.line(x, 26, x + 22, 26, {.stroke = palette::blue, .width = 2, .dash = "3 3"});
        entry("waiting");
        badge(x + 12, 26, "1", palette::ink);
        entry("see the reason below");
        if (!has_stop) return;
        svg_.rect(x + 18, 17, 3, 18, {.fill = palette::red});
        entry("a walk stops");
    }

    void draw_axis() {
        double bottom = y_;
        for (const auto& entry : lanes_) bottom += 22 + lane_height * static_cast<double>(entry.second.size());
        const double step = tick_step(end_ - simulation_.start, 14);
        const double first = std::ceil(simulation_.start / step);
        for (int i = 0; (first + i) * step <= end_ + step * 1e-8; ++i) {
            const double time = (first + i) * step;
            const double x = x_of(time);
            svg_.line(x, y_, x, bottom, {.stroke = palette::grid});
            svg_.text(x, y_ - 6, short_number(time) + " s",
                      {.size = 11, .fill = palette::muted, .anchor = Svg::Anchor::middle});
        }
    }

    void badge(double x, double y, std::string_view label, std::string_view fill, std::string_view tooltip = {}) {
        svg_.circle(x, y, 8, {.fill = fill, .stroke = palette::paper, .tooltip = tooltip});
        svg_.text(x, y + 3.5, label, {.size = 10, .fill = palette::paper, .anchor = Svg::Anchor::middle, .bold = true});
    }

    /// The stretches in which the interaction is active, and in which it waits.
    void draw_stretches(const Lane& lane, std::string_view colour) {
        const double middle = y_ + lane_height / 2;
        const Event* waiting = nullptr;
        double active_since = 0;
        std::size_t active = lane.active_at_start;
        const auto end_wait = [&](double time) {
            if (waiting)
                svg_.line(x_of(waiting->time), middle, x_of(time), middle,
                          {.stroke = colour, .width = 2, .dash = "3 3"});
            waiting = nullptr;
        };
        const auto end_activity = [&](double time) {
            svg_.rect(x_of(active_since), middle - bar_height / 2, std::max(x_of(time) - x_of(active_since), 1.5),
                      bar_height, {.fill = colour, .opacity = 0.14});
        };
        for (const Event* event : lane.events) {
            if (event->kind == EventKind::wait && !waiting) waiting = event;
            if (event->kind == EventKind::start || event->kind == EventKind::fail) end_wait(event->time);
            if (event->kind == EventKind::start && active++ == 0) active_since = event->time;
            if (event->kind == EventKind::end && --active == 0) end_activity(event->time);
        }
        end_wait(end_);
        if (active > 0) end_activity(end_);
    }

    void draw_blocks(const Lane& lane, std::string_view colour) {
        const double top = y_ + (lane_height - bar_height) / 2;
        double last_left = -1;
        for (std::size_t i = 0; i < lane.events.size(); ++i) {
            const Event* event = lane.events[i];
            const bool lasts = event->kind == EventKind::step || (lane.name.empty() && event->kind != EventKind::stop);
            const bool stops = i + 1 < lane.events.size() && lane.events[i + 1]->kind == EventKind::stop;
            const double duration = stops ? lane.events[i + 1]->time - event->time : event->duration;
            const double left = x_of(event->time);
            if (event->kind == EventKind::stop)
                svg_.rect(left - 1.5, top - 2, 3, bar_height + 4, {.fill = palette::red, .tooltip = "the walk stops"});
            // Of many blocks within one pixel, the first is enough.
            if (!lasts || event->time >= end_ || (left < last_left + 1 && x_of(event->time + duration) < left + 1))
                continue;
            last_left = left;
            const double width = std::max(x_of(event->time + duration) - left, 1.0);
            const std::string name(event->kind == EventKind::walk ? "walk"
                                   : lane.name.empty()            ? event->posture
                                                                  : event->step);
            const std::string tooltip = name + ", " + short_number(duration, 2) + " s from " +
                                        short_number(event->time, 2) + " s" + with_what(*event);
            svg_.rect(left, top, width, bar_height,
                      {.fill = colour, .stroke = colour, .opacity = 0.45, .radius = 2, .tooltip = tooltip});
            if (width < std::min(text_width(name, 10) - 2, 30.0)) continue;
            svg_.text(left + width / 2, top + 14, fitted_text(name, width + 2, 10),
                      {.size = 10, .anchor = Svg::Anchor::middle});
        }
    }

    void draw_lane(const Lane& lane) {
        const bool moves = lane.name.empty();
        const std::string_view colour = moves ? "#999999" : colours_[lane.name];
        svg_.text(lanes_left - 12, y_ + lane_height / 2 + 4,
                  moves ? "(moving)" : fitted_text(lane.name, lanes_left - margin - 12),
                  {.fill = moves ? palette::muted : palette::ink, .anchor = Svg::Anchor::end});
        draw_stretches(lane, colour);
        draw_blocks(lane, colour);
        double free_from = 0;
        for (const Event* event : lane.events) {
            const auto note = event->because.empty() ? notes_.end() : std::find(notes_.begin(), notes_.end(), event);
            if (note == notes_.end()) continue;
            const double x = std::max(x_of(event->time) + (event->kind == EventKind::end ? 9 : 0), free_from);
            badge(x, y_ + lane_height / 2, std::to_string(note - notes_.begin() + 1), colour_of(*event),
                  reasons_of(*event));
            free_from = x + 17;
        }
        y_ += lane_height;
    }

    static std::string_view colour_of(const Event& event) {
        return event.kind == EventKind::fail ? palette::red : palette::ink;
    }

    /// Breaks it into lines at spaces.
    void paragraph(std::string text, std::string_view fill) {
        constexpr std::size_t line_bytes = 150;
        std::replace(text.begin(), text.end(), '`', '"');
        for (std::string_view rest = text; !rest.empty(); y_ += 18) {
            const std::size_t space = rest.size() > line_bytes ? rest.rfind(' ', line_bytes) : std::string_view::npos;
            svg_.text(margin + 24, y_, fitted_text(rest.substr(0, space), picture_width + 100), {.fill = fill});
            rest = space == std::string_view::npos ? "" : rest.substr(space + 1);
        }
        y_ += 2;
    }

    void draw_notes() {
        y_ += 26;
        for (std::size_t i = 0; i < notes_.size(); ++i) {
            const Event& event = *notes_[i];
            badge(margin + 8, y_ - 4, std::to_string(i + 1), colour_of(event));
            paragraph(short_number(event.time, 1) + " s, " + std::string(event.actor) + ": " +
                          std::string(event.interaction) + " " + std::string(to_string(event.kind)) + "s because " +
                          reasons_of(event),
                      palette::ink);
        }
        if (notes_.size() == most_notes) paragraph("Any further reasons are in the text and the JSON.", palette::muted);
        for (const Stall& stall : simulation_.stalls) paragraph(stall.message, palette::red);
        y_ -= 20;
    }

    const Simulation& simulation_;
    double end_;
    std::map<std::string_view, std::vector<Lane>> lanes_;  ///< By actor.
    std::map<std::string_view, std::string_view> colours_;
    std::vector<const Event*> notes_;
    Svg svg_;
    double y_ = 68;
};

}  // namespace

std::string simulation_svg(const Simulation& simulation) {
    return Timeline(simulation).draw();
}

}  // namespace extkit::multitask
