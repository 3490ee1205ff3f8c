#include "load/locomotion/grip.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "base/numbers.hpp"
#include "base/text.hpp"
#include "expand/tree.hpp"
#include "load/locomotion/animations.hpp"
#include "load/locomotion/locomotion.hpp"
#include "load/locomotion/unit.hpp"
#include "workspace/store.hpp"

namespace extkit {
namespace {

bool is_usable_grip(double share) {
    return std::isfinite(share) && share > 0;
}

std::string share_in_words(double share) {
    constexpr std::pair<double, std::string_view> round_shares[] = {{1.0 / 4, "a quarter of "},
                                                                    {1.0 / 3, "a third of "},
                                                                    {1.0 / 2, "half "},
                                                                    {2.0 / 3, "two thirds of "},
                                                                    {1, ""},
                                                                    {2, "twice "},
                                                                    {3, "three times "}};
    for (const auto& [round, words] : round_shares) {
        if (std::abs(share / round - 1) < 0.01) return std::string(words);
    }
    return share < 1 ? short_number(100 * share, 0) + "% of " : short_number(share, 2) + " times ";
}

}  // namespace

bool is_sliding(double grip) {
    // Rounding must not decide a row that is exactly a quarter off.
    return std::abs(grip - 1) > 0.25 + 1e-9;
}

std::string grip_in_words(double grip) {
    return fmt::format("the feet move at {}the ground speed", share_in_words(grip));
}

const StrafeRow* stock_strafe_row(const StrafeRow& row, const FootChassis& stock) {
    const StrafeRow* found = nullptr;
    for (const StrafeRow& each : stock.strafe) {
        if (row.lower.empty() || !same_name(each.lower, row.lower)) continue;
        if (each.direction == row.direction && each.mask == row.mask && each.value == row.value) return &each;
        if (found == nullptr) found = &each;
    }
    return found;
}

StockFeet::StockFeet(Workspace workspace, Workspace lowest, Document animations, Game game)
    : workspace_(std::move(workspace)),
      lowest_(std::move(lowest)),
      game_(game),
      animations_(std::move(animations)),
      stock_animations_(read_if_there(lowest_, soldier_animations_path)),
      stock_list_(load_animations(stock_animations_).value),
      stock_soldier_(unit_in(read_if_there(lowest_, soldier_path))) {}

std::optional<FootUnit> StockFeet::unit_in(const Document& document) const {
    Reader unheard(document);
    return read_foot_unit(unheard, unit_block(document), stock_list_, game_);
}

Document StockFeet::original(const File* file) const {
    return file != nullptr ? read_if_there(lowest_, "res:/" + file->path) : Document();
}

std::optional<FootUnit> StockFeet::counterpart(const File* file, bool soldier) const {
    if (std::optional<FootUnit> unit = unit_in(original(file))) return unit;
    return soldier ? stock_soldier_ : std::nullopt;
}

/// As over the stock As of the same clip. Without a stock list, an As that no list gives either is taken as unchanged.
std::optional<double> StockFeet::scale_ratio(const AnimationScale& scale, std::string_view clip) const {
    if (const auto stock = stock_list_.scale_of(clip)) {
        return scale.source != ScaleSource::assumed ? std::optional(scale.value / stock->value) : std::nullopt;
    }
    return scale.clip.empty() ? std::optional(1.0) : std::nullopt;
}

bool StockFeet::is_own_clip(std::string_view clip) const {
    const std::string path = clip_file(animations_, clip);
    if (path != clip_file(stock_animations_, clip)) return true;
    // A clip is looked for beside the model that plays it, so one in any folder may be meant.
    const std::string name = path.substr(path.find_last_of("/\\") + 1);
    return std::ranges::any_of(detail::Access::store(workspace_).namesakes(name),
                               [](const File* file) { return file->layer > 0; });
}

std::optional<Grip> StockFeet::grip(const GaitRow& row, const AnimationScale& scale, const FootUnit& stock) const {
    const GaitRow* stock_row = stock.chassis.find(row.method, row.mode);
    const std::string clip = scale.clip.empty() ? usual_clip(game_, row.method, row.mode) : scale.clip;
    const std::optional<double> ratio = scale_ratio(scale, clip);
    if (stock_row == nullptr || !ratio || row.animation <= 0) return std::nullopt;
    const double fitting = *ratio * stock_row->animation;
    const double share = fitting / row.animation;
    if (!is_usable_grip(share)) return std::nullopt;
    return Grip{share, fitting, is_sliding(share) && is_own_clip(clip)};
}

std::optional<Grip> StockFeet::grip(const StrafeRow& row, const AnimationScale& legs, const FootUnit& stock) const {
    const StrafeRow* stock_row = stock_strafe_row(row, stock.chassis);
    const std::optional<double> ratio = scale_ratio(legs, row.lower);
    if (stock_row == nullptr || !ratio || row.speed <= 0 || stock_row->speed <= 0) return std::nullopt;
    const double fitting = stock_row->playback * (row.speed / stock_row->speed) / *ratio;
    const double share = row.playback / fitting;
    if (!is_usable_grip(share)) return std::nullopt;
    return Grip{share, fitting, is_sliding(share) && is_own_clip(row.lower)};
}

}  // namespace extkit
