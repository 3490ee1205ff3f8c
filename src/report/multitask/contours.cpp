#include "report/multitask/contours.hpp"

#include <array>
#include <map>

#include "model/plane.hpp"

namespace extkit::multitask {

namespace {

/// Marching squares. The outermost samples lie beyond the rectangle and count as outside, so every outline closes.
class Tracer {
public:
    Tracer(Point low, Point high, const std::function<bool(Point)>& inside) : low_(low), high_(high), inside_(inside) {
        const Point size = high - low;
        const double cell = std::max(size.x, size.y) / 200;
        columns_ = static_cast<std::size_t>(size.x / cell) + 3;
        rows_ = static_cast<std::size_t>(size.y / cell) + 3;
        step_ = {size.x / static_cast<double>(columns_ - 2), size.y / static_cast<double>(rows_ - 2)};
    }

    Contours run() {
        Contours contours;
        samples_.resize(columns_ * rows_);
        for (std::size_t sample = 0; sample < samples_.size(); ++sample) {
            samples_[sample] = holds(position(sample));
            if (!samples_[sample] && in_rectangle(position(sample))) contours.everywhere = false;
        }
        for (std::size_t row = 0; row + 1 < rows_; ++row) {
            for (std::size_t column = 0; column + 1 < columns_; ++column) link(row * columns_ + column);
        }
        while (!next_.empty()) {
            std::vector<Point> loop = take_loop();
            // A sample can fall right on a lone point, which has no outline.
            const auto away = [&](Point point) { return distance(point, loop.front()) > step_.x / 20; };
            if (std::any_of(loop.begin(), loop.end(), away)) contours.loops.push_back(std::move(loop));
        }
        return contours;
    }

private:
    /// Two neighbouring samples, the first inside and the second outside.
    using Edge = std::pair<std::size_t, std::size_t>;

    [[nodiscard]] Point position(std::size_t sample) const {
        const std::size_t row = sample / columns_;
        return low_ + Point{step_.x * (static_cast<double>(sample % columns_) - 0.5),
                            step_.y * (static_cast<double>(row) - 0.5)};
    }
    [[nodiscard]] bool in_rectangle(Point p) const {
        return p.x >= low_.x && p.x <= high_.x && p.y >= low_.y && p.y <= high_.y;
    }
    [[nodiscard]] bool holds(Point point) const { return in_rectangle(point) && inside_(point); }

    /// Going round a cell, joins each edge that leaves the region to the next one that enters it.
    void link(std::size_t first) {
        const std::array corners{first, first + 1, first + columns_ + 1, first + columns_};
        for (std::size_t i = 0; i < 4; ++i) {
            if (!samples_[corners[i]] || samples_[corners[(i + 1) % 4]]) continue;
            std::size_t j = i + 1;
            while (!samples_[corners[(j + 1) % 4]]) ++j;
            next_[{corners[i], corners[(i + 1) % 4]}] = {corners[(j + 1) % 4], corners[j % 4]};
        }
    }

    [[nodiscard]] Point border_on(Edge edge) const {
        Point in = position(edge.first);
        Point out = position(edge.second);
        for (int halvings = 0; halvings < 7; ++halvings) {
            const Point middle = (in + out) * 0.5;
            (holds(middle) ? in : out) = middle;
        }
        return in;
    }

    std::vector<Point> take_loop() {
        std::vector<Point> loop;
        for (auto edge = next_.begin(); edge != next_.end();) {
            const Point point = border_on(edge->first);
            const bool straight =
                loop.size() >= 2 && distance_to_segment(loop.back(), loop[loop.size() - 2], point) < step_.x / 50;
            if (straight) loop.pop_back();
            loop.push_back(point);
            const Edge following = edge->second;
            next_.erase(edge);
            edge = next_.find(following);
        }
        return loop;
    }

    Point low_;
    Point high_;
    const std::function<bool(Point)>& inside_;
    std::size_t columns_ = 0;
    std::size_t rows_ = 0;
    Point step_;
    std::vector<bool> samples_;
    std::map<Edge, Edge> next_;
};

}  // namespace

Contours trace_contours(Point low, Point high, const std::function<bool(Point)>& inside) {
    return Tracer(low, high, inside).run();
}

}  // namespace extkit::multitask
