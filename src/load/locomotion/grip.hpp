#pragma once

// Whether feet slide. What a clip was made for is written nowhere, so the lowest layer's rows are taken to fit it.

#include <optional>
#include <string>
#include <string_view>

#include "extkit/load/locomotion.hpp"
#include "extkit/load/speeds.hpp"

namespace extkit {

struct File;

/// Whether a grip is further from 1 than a quarter.
bool is_sliding(double grip);

/// Such as "the feet move at a third of the ground speed".
std::string grip_in_words(double grip);

/// The units and clips of the lowest layer, to compare those of a mod with. Thread-safe.
class StockFeet {
public:
    /// `lowest` is the lowest layer of `workspace`, and `animations` the soldiers' list that wins in `workspace`.
    StockFeet(Workspace workspace, Workspace lowest, Document animations, Game game);

    /// The lowest layer's unit at the path of `file`, which may be null. Failing that, a soldier gets its soldier.
    [[nodiscard]] std::optional<FootUnit> counterpart(const File* file, bool soldier) const;
    /// The lowest layer's file at the path of `file`; empty if it has none.
    [[nodiscard]] Document original(const File* file) const;

    /// For a soldier's row that has `scale` as its As. Nothing if either As or A is not known.
    [[nodiscard]] std::optional<Grip> grip(const GaitRow& row, const AnimationScale& scale,
                                           const FootUnit& stock) const;
    /// For a strafe row, against the stock row whose legs play the same clip.
    [[nodiscard]] std::optional<Grip> grip(const StrafeRow& row, const AnimationScale& legs,
                                           const FootUnit& stock) const;

private:
    [[nodiscard]] std::optional<FootUnit> unit_in(const Document& document) const;
    [[nodiscard]] std::optional<double> scale_ratio(const AnimationScale& scale, std::string_view clip) const;
    [[nodiscard]] bool is_own_clip(std::string_view clip) const;

    Workspace workspace_;
    Workspace lowest_;
    Game game_;
    Document animations_;
    Document stock_animations_;
    AnimationList stock_list_;
    std::optional<FootUnit> stock_soldier_;
};

/// The row of `stock` that a strafe row is compared with, or null.
const StrafeRow* stock_strafe_row(const StrafeRow& row, const FootChassis& stock);

}  // namespace extkit
