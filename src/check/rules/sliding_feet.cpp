#include "check/rules/sliding_feet.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "base/numbers.hpp"
#include "diagnostics/rules/locomotion.hpp"
#include "document/reporting.hpp"
#include "expand/tree.hpp"
#include "load/locomotion/animations.hpp"
#include "load/locomotion/foot_chassis.hpp"
#include "load/locomotion/grip.hpp"
#include "load/locomotion/unit.hpp"
#include "workspace/store.hpp"

namespace extkit {
namespace {

constexpr std::string_view indexed_soldier = soldier_path.substr(std::string_view("res:/").size());
constexpr std::string_view indexed_clips = soldier_animations_path.substr(std::string_view("res:/").size());

bool has_text_of_a_mod(const Document& document) {
    const detail::Tree& tree = detail::Access::tree(document);
    const auto is_mods = [](const File* file) { return file != nullptr && file->layer > 0; };
    return is_mods(tree.root_file) || std::ranges::any_of(tree.included, is_mods);
}

/// What a soldier's rows are judged by.
struct FeetJudge {
    Document list;
    AnimationScales scales;
    std::optional<StockFeet> stock;  ///< Nothing if there is nothing to compare with.

    explicit FeetJudge(CheckRun& run) {
        constexpr std::string_view check = "sliding feet";
        if (!run.can_check(check, indexed_soldier) || run.store().layer_count() < 2) return;
        if (std::optional<Document> document = run.read(indexed_clips)) {
            // What is missing from a list that no mod touches is the same on both sides.
            if (detail::Access::tree(*document).incomplete && has_text_of_a_mod(*document)) {
                run.skip(check, fmt::format("{} cannot be read in full", indexed_clips));
                return;
            }
            list = std::move(*document);
        }
        const Game game = run.game().value_or(Game::as2);
        take_usual_scales(scales, load_animations(list).value, game);
        stock.emplace(run.workspace(), run.lowest_layer(), list, game);
    }

    /// The grip of a row, if its feet slide.
    [[nodiscard]] std::optional<Grip> slide_of(const GaitRow& row, const FootUnit& original) const {
        const std::optional<Grip> grip = stock->grip(row, scales.at(row.method, row.mode), original);
        return grip && is_sliding(grip->share) && !grip->own_clip ? grip : std::nullopt;
    }
};

bool keeps_stock_animation_speed(const GaitRow& row, const FootUnit& original) {
    return row.animation == original.chassis.find(row.method, row.mode)->animation;
}

Message sliding_message(const GaitRow& row, const Grip& grip) {
    return Message("in {}.{} {}", to_string(row.method), to_string(row.mode), grip_in_words(grip.share));
}

/// One diagnostic a clip, however many rows play it.
struct SlidingClips {
    std::vector<Diagnostic> diagnostics;

    explicit SlidingClips(CheckRun& run) {
        const FeetJudge& judge = run.shared<FeetJudge>();
        const std::optional<Document> soldier = judge.stock ? run.read(indexed_soldier) : std::nullopt;
        if (!soldier) return;
        Reader unheard(*soldier);
        const std::optional<FootChassis> chassis = read_foot_chassis(unheard, unit_block(*soldier));
        const std::optional<FootUnit> original = judge.stock->counterpart(nullptr, true);
        if (!chassis || !original) return;

        Reader reader(judge.list);
        std::set<std::string> reported;
        for (const GaitRow& row : chassis->rows) {
            const std::optional<Grip> grip = judge.slide_of(row, *original);
            const AnimationScale& scale = judge.scales.at(row.method, row.mode);
            if (!grip || !keeps_stock_animation_speed(row, *original) || !reported.insert(scale.clip).second) continue;
            const Node speed = clip_setting(judge.list, scale.clip, "speed").value(0);
            raise(reader, locomotion_rule("sliding-feet"), speed ? speed : clip_block(judge.list, scale.clip),
                  sliding_message(row, *grip))
                .help(fmt::format("give this clip {{speed {}}}, or write {} as the second number of that row in {}",
                                  short_number(scale.value / grip->share), short_number(grip->fitting),
                                  indexed_soldier));
        }
        diagnostics = std::move(diagnostics_of(reader));
    }
};

}  // namespace

void check_sliding_rows(CheckContext& context, Node unit, const FootChassis& chassis) {
    if (!context.run.is_on(locomotion_rule("sliding-feet"))) return;
    if (!is_soldier(unit).value_or(context.path == indexed_soldier)) return;
    const FeetJudge& judge = context.run.shared<FeetJudge>();
    const std::optional<FootUnit> original = judge.stock ? judge.stock->counterpart(&context.file, true) : std::nullopt;
    if (!original) return;
    for (const GaitRow& row : chassis.rows) {
        const std::optional<Grip> grip = judge.slide_of(row, *original);
        // With the stock A the cause is in the animation list, and is reported there.
        if (!grip || keeps_stock_animation_speed(row, *original)) continue;
        raise(context.reader, locomotion_rule("sliding-feet"), context.document().node(row.origin).value(1),
              sliding_message(row, *grip))
            .help(fmt::format("write {} here; the clip keeps up with any ground speed by itself",
                              short_number(grip->fitting)));
    }
}

void check_sliding_clips(CheckContext& context) {
    const auto is_mods_list = [](const File* file) { return file->layer > 0 && file->path == indexed_clips; };
    if (!is_mods_list(&context.file) &&
        std::ranges::none_of(detail::Access::tree(context.document()).included, is_mods_list))
        return;
    if (!context.run.is_on(locomotion_rule("sliding-feet"))) return;
    const std::vector<Diagnostic>& found = context.run.shared<SlidingClips>().diagnostics;
    std::vector<Diagnostic>& raised = diagnostics_of(context.reader);
    raised.insert(raised.end(), found.begin(), found.end());
}

}  // namespace extkit
