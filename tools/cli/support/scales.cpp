#include "cli/support/scales.hpp"

#include <algorithm>
#include <tuple>

#include <fmt/format.h>

#include "base/suggest.hpp"
#include "base/text.hpp"
#include "extkit/load/locomotion.hpp"

namespace extkit::cli {
namespace {

constexpr Method methods[] = {Method::run, Method::crawl, Method::swim};

/// Reads the `run.walk` of `run.walk=0.48`, and gives what is wrong with it.
std::string read_rows(std::string_view rows, ScaleChoice& choice) {
    choice.strafe = same_name(rows, "strafe");
    if (choice.strafe) return {};
    const std::size_t dot = rows.find('.');
    for (const Method method : methods) {
        if (same_name(rows.substr(0, dot), to_string(method))) choice.method = method;
    }
    if (!choice.method) return code(rows) + " names no rows; write run, crawl, swim, strafe or a row such as run.walk";
    if (dot == std::string_view::npos) return {};

    std::vector<std::string_view> modes;
    for (const Gait mode : modes_of(*choice.method)) {
        modes.push_back(to_string(mode));
        if (same_name(rows.substr(dot + 1), modes.back())) choice.mode = mode;
    }
    if (choice.mode) return {};
    return fmt::format("{} is not a row; {} has {}", code(rows), to_string(*choice.method), listed(modes, "and"));
}

std::string read_choice(std::string_view word, bool is_sequence, std::vector<ScaleChoice>& choices) {
    ScaleChoice& choice = choices.emplace_back();
    if (const std::size_t sign = word.find('='); sign != std::string_view::npos) {
        if (std::string problem = read_rows(word.substr(0, sign), choice); !problem.empty()) return problem;
        word.remove_prefix(sign + 1);
    }
    if (is_sequence) {
        choice.sequence = word;
        if (choice.strafe) return "a strafe row names its own sequences";
        return word.empty() ? "the name of a sequence is missing" : "";
    }
    if (std::string problem = read_value(word, choice.scale); !problem.empty()) return problem;
    return choice.scale > 0 ? "" : "a scale must be above 0";
}

void apply_choice(const ScaleChoice& choice, const AnimationScale& scale, AnimationScales& scales) {
    if (!choice.method && choice.sequence.empty()) scales.strafe.fill({scale, scale});
    if (choice.strafe) return;
    for (const Method method : methods) {
        for (const Gait mode : modes_of(method)) {
            if (choice.method.value_or(method) == method && choice.mode.value_or(mode) == mode)
                scales.at(method, mode) = scale;
        }
    }
}

}  // namespace

void add_scale_options(Command& command, std::vector<ScaleChoice>& choices) {
    command.add(
        Parameter::Kind::option, "--scale", "[ROWS=]X", "The animation scale As, for all rows or such as run.walk=0.48",
        [&choices](std::string_view word) { return read_choice(word, false, choices); }, true);
    command.add(
        Parameter::Kind::option, "--sequence", "[ROWS=]NAME",
        "Take As from this clip, such as run.fast=run_bow_gun_down",
        [&choices](std::string_view word) { return read_choice(word, true, choices); }, true);
}

AnimationList read_animations(Console& console, const Workspace& workspace) {
    Loaded<AnimationList> animations = load_animations(workspace);
    if (!animations.ok()) {
        console.note(
            "the animation list has errors, so some As may be missing; "
            "`extkit check res:/properties/animation/human/human_anm.ext` shows them");
    }
    return std::move(animations.value);
}

bool has_sequences(Console& console, const std::vector<ScaleChoice>& choices, const AnimationList& animations) {
    for (const ScaleChoice& choice : choices) {
        if (choice.sequence.empty() || animations.scale_of(choice.sequence)) continue;
        if (animations.speeds.empty()) {
            console.fail(Status::unusable, "--sequence needs the soldiers' animation list, and no layer has it",
                         "pass the game with --base, or give the number with --scale");
            return false;
        }
        Suggester suggester(choice.sequence);
        for (const auto& clip : animations.speeds) suggester.offer(clip.first);
        console.fail(Status::unusable, "the animation list has no sequence " + code(choice.sequence),
                     suggester.best().empty() ? "" : "did you mean " + code(suggester.best()) + "?");
        return false;
    }
    return true;
}

void apply_choices(std::vector<ScaleChoice> choices, const AnimationList& animations, AnimationScales& scales) {
    const auto weight = [](const ScaleChoice& choice) {
        return std::tuple(choice.sequence.empty(), choice.method || choice.strafe, choice.mode.has_value());
    };
    std::stable_sort(choices.begin(), choices.end(),
                     [&](const auto& a, const auto& b) { return weight(a) < weight(b); });
    for (const ScaleChoice& choice : choices) {
        const auto scale = choice.sequence.empty() ? AnimationScale{choice.scale, ScaleSource::given}
                                                   : animations.scale_of(choice.sequence);
        if (scale) apply_choice(choice, *scale, scales);
    }
}

}  // namespace extkit::cli
