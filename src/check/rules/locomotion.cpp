#include "diagnostics/rules/locomotion.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "check/rules/sliding_feet.hpp"
#include "check/rules/topics.hpp"
#include "check/rules/vehicles.hpp"
#include "document/reporting.hpp"
#include "expand/tree.hpp"
#include "load/locomotion/animations.hpp"
#include "load/locomotion/foot_chassis.hpp"
#include "load/locomotion/unit.hpp"
#include "load/locomotion/vitality.hpp"

namespace extkit {
namespace {

/// The names in the soldiers' animation list. There are none unless the whole list could be read.
struct Sequences {
    AnimationList list;
    std::vector<std::string_view> names;

    explicit Sequences(CheckRun& run) {
        constexpr std::string_view check = "strafe animations";
        const std::string_view path = soldier_animations_path.substr(std::string_view("res:/").size());
        if (!run.can_check(check, path)) return;
        const std::optional<Document> document = run.read(path);
        if (!document || detail::Access::tree(*document).incomplete) {
            run.skip(check, fmt::format("{} cannot be read in full", path));
            return;
        }
        list = load_animations(*document).value;
        for (const auto& clip : list.speeds) names.push_back(clip.first);
    }
};

void check_sequences(CheckContext& context, const FootChassis& chassis) {
    if (!context.run.is_on(locomotion_rule("unknown-sequence"))) return;
    const Sequences& sequences = context.run.shared<Sequences>();
    if (sequences.names.empty()) return;
    for (const StrafeRow& row : chassis.strafe) {
        const Node block = context.document().node(row.origin);
        for (const Node name : {block.value(5), block.value(6)}) {
            // An empty name leaves that half of the body to the other sequence.
            if (name.text().empty() || sequences.list.scale_of(name.text())) continue;
            raise(context.reader, locomotion_rule("unknown-sequence"), name,
                  Message("the soldiers' animation list has no sequence `{}`", name.text()))
                .suggest(sequences.names);
        }
    }
}

void check_gait_rows(Reader& reader, Node unit, const FootChassis& chassis) {
    const bool soldier = is_soldier(unit).value_or(false);
    std::vector<std::string> missing;
    for (const Method method : {Method::run, Method::crawl, Method::swim}) {
        if (!soldier && method != Method::run) break;
        // Any other unit runs by the three modes that crawling has.
        for (const Gait mode : modes_of(soldier ? method : Method::crawl)) {
            if (!writes_row(unit, method, mode))
                missing.push_back(fmt::format("{}.{}", to_string(method), to_string(mode)));
        }
    }
    if (missing.empty()) return;
    const std::vector<std::string_view> names(missing.begin(), missing.end());
    raise(reader, locomotion_rule("missing-gait-row"), reader.document().node(chassis.origin),
          Message("no block writes {}, so this {} moves at the engine's own, slow speed there", listed(names),
                  soldier ? "soldier" : "unit"));
}

void check_stamina_rows(Reader& reader, Node unit) {
    std::vector<std::string_view> missing;
    missing.reserve(effort_count);
    for (std::size_t i = 0; i < effort_count; ++i) missing.push_back(to_string(static_cast<Effort>(i)));
    Node last_table;
    for (const Node vitality : vitality_blocks(unit)) {
        for (const Node stamina : vitality.blocks()) {
            for (const Node table : stamina.blocks()) {
                if (!stamina.is("stamina") || !table.is("inc")) continue;
                last_table = table;
                std::erase_if(missing, [table](std::string_view name) { return static_cast<bool>(table[name]); });
            }
        }
    }
    if (!last_table || missing.empty()) return;
    raise(reader, locomotion_rule("missing-stamina-row"), last_table,
          Message("the stamina table has no row for {}, so stamina stands still there", listed(missing)));
}

}  // namespace

void check_locomotion(CheckContext& context) {
    Reader& reader = context.reader;
    const Node unit = unit_block(context.document());
    check_sliding_clips(context);
    if (!has_moving_parts(unit)) return;
    // What seems to be missing may come from another file, as all of a breed's body does.
    const bool whole = !context.is_fragment && !context.incomplete && context.document().ok() && !unit.is("breed");

    // A row that is reported, as when it is misspelt, may be the one that is missing.
    std::size_t before = problem_count(reader);
    if (const std::optional<FootChassis> chassis = read_foot_chassis(reader, unit)) {
        if (whole && problem_count(reader) == before) check_gait_rows(reader, unit, *chassis);
        if (!chassis->strafe.empty() && is_soldier(unit).value_or(true)) check_sequences(context, *chassis);
        check_sliding_rows(context, unit, *chassis);
    }
    before = problem_count(reader);
    if (read_vitality(reader, unit, context.run.game()) && whole && problem_count(reader) == before) {
        check_stamina_rows(reader, unit);
    }
    check_vehicle(reader, unit, context.run.game(), whole);
}

}  // namespace extkit
