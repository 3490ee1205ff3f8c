#include "load/locomotion/foot_chassis.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "diagnostics/rules/locomotion.hpp"
#include "diagnostics/rules/values.hpp"
#include "document/reporting.hpp"
#include "load/locomotion/unit.hpp"

namespace extkit {
namespace {

/// The methods come first, in the order of their enum.
constexpr std::string_view chassis_keys[] = {"Run", "Crawl", "Swim", "Strafe", "Injured", "Quadruped"};
/// In the order of `modes_of`.
constexpr std::string_view running_rows[] = {"Sneak", "Spot", "Walk", "Slow", "Normal", "Fast", "Bow"};
constexpr std::string_view lying_rows[] = {"Slow", "Normal", "Fast"};
constexpr std::string_view directions[] = {"Forth", "Back", "Left", "Right"};

std::span<const std::string_view> row_names(Method method) {
    if (method == Method::run) return running_rows;
    return lying_rows;
}

void want_positive(Reader& reader, Node row, std::size_t column, std::string_view what) {
    const Node value = row.value(column);
    if (value.number().value_or(1) > 0) return;
    raise(reader, locomotion_rule("speed-not-positive"), value,
          Message("the {} of `{}` is {}", what, row.key(), value.text()));
}

void report_unknown_row(Reader& reader, Node table, Method method, Node row) {
    if (method == Method::run && row.is("assault")) {
        raise(reader, value_rule("unknown-key"), row, Message("`{}` is a gait, but has no row", row.key()))
            .help("an assault moves by the `Bow` row: write that");
    } else if (key_index(row, running_rows)) {
        raise(reader, value_rule("unknown-key"), row, Message("`{}` has no row `{}`", table.key(), row.key()))
            .help("crawling and swimming have only Slow, Normal and Fast");
    } else {
        reader.unknown_key(row, row_names(method), Severity::warning);
    }
}

void read_gaits(Reader& reader, Node table, Method method, std::vector<GaitRow>& rows) {
    std::array<Node, gait_count> seen;
    has_columns(reader, table, 0, "{Slow speed animation turn} ...");
    for (const Node row : table.blocks()) {
        const auto index = key_index(row, row_names(method));
        if (!index) {
            report_unknown_row(reader, table, method, row);
            continue;
        }
        note_row(reader, row, seen[*index]);
        const auto numbers = read_numbers<3>(reader, row, "speed animation turn");
        if (!numbers) continue;

        const GaitRow read{method, modes_of(method)[*index], (*numbers)[0], (*numbers)[1], (*numbers)[2], row.id()};
        std::erase_if(rows, [&](const GaitRow& old) { return old.method == method && old.mode == read.mode; });
        rows.push_back(read);
    }
}

std::optional<StrafeRow> read_strafe_row(Reader& reader, Node row) {
    const auto direction = key_index(row, directions);
    if (!direction) {
        reader.unknown_key(row, directions, Severity::warning);
        return std::nullopt;
    }
    if (!has_columns(reader, row, 7, R"(distance mask value speed playback "upper" "lower")")) return std::nullopt;

    const auto distance = reader.number(row.value(0));
    const auto mask = reader.integer(row.value(1));
    const auto value = reader.integer(row.value(2));
    const auto speed = reader.number(row.value(3));
    const auto playback = reader.number(row.value(4));
    const auto upper = reader.name(row.value(5));
    const auto legs = reader.name(row.value(6));
    if (!distance || !mask || !value || !speed || !playback || !upper || !legs) return std::nullopt;
    return StrafeRow{
        static_cast<StrafeDirection>(*direction), *distance, *mask, *value, *speed, *playback, *upper, *legs, row.id()};
}

void read_strafe(Reader& reader, Node table, std::vector<StrafeRow>& rows) {
    const std::vector<StrafeRow> earlier = std::move(rows);
    rows.clear();
    const std::size_t count = table.blocks().size();
    std::size_t place = 0;
    for (const Node row : table.blocks()) {
        if (++place > max_strafe_rows) {
            raise(reader, locomotion_rule("too-many-strafe-rows"), row,
                  Message("`Strafe` has {} rows, and the game has room for 6", count));
            return;
        }
        if (auto read = read_strafe_row(reader, row)) rows.push_back(std::move(*read));
    }
    if (earlier.size() + count <= max_strafe_rows || earlier.empty()) return;
    raise(reader, locomotion_rule("too-many-strafe-rows"), table,
          Message("this makes {} strafe rows if it adds to the earlier `Strafe`, and the game has room for 6",
                  earlier.size() + count))
        .severity(Severity::note)
        .help("whether the game adds or replaces is not known; changing the earlier block is safe")
        .note(reader.document().node(earlier.front().origin), "the earlier rows start here");
}

void read_injured(Reader& reader, Node block, double& injured) {
    if (!read_number(reader, block, injured) || (injured > 0 && injured <= 1)) return;
    raise(reader, locomotion_rule("injured-out-of-range"), block.value(0),
          Message("`Injured` is {}, so wounds {}", block.value(0).text(),
                  injured > 1 ? "make the unit faster" : "freeze the unit"));
}

void read_block(Reader& reader, Node block, FootChassis& chassis) {
    for (const Node key : block.blocks()) {
        if (const auto method = key_index(key, std::span(chassis_keys).first(method_count))) {
            read_gaits(reader, key, static_cast<Method>(*method), chassis.rows);
        } else if (key.is("strafe")) {
            read_strafe(reader, key, chassis.strafe);
        } else if (key.is("injured")) {
            read_injured(reader, key, chassis.injured);
        } else if (key.is("quadruped")) {
            chassis.quadruped = true;
        } else if (key_index(key, running_rows)) {
            raise(reader, value_rule("unknown-key"), key, Message("the row `{}` stands outside a table", key.key()))
                .help("move it into Run, Crawl or Swim");
        } else if (!key_index(key, shared_chassis_keys())) {
            reader.unknown_key(key, chassis_keys, Severity::warning);
        }
    }
}

/// Checks only the rows that take effect, since an overridden row does no harm.
void check_values(Reader& reader, const FootChassis& chassis) {
    for (const GaitRow& gait : chassis.rows) {
        const Node row = reader.document().node(gait.origin);
        want_positive(reader, row, 0, "speed");
        want_positive(reader, row, 1, "animation speed");
        want_positive(reader, row, 2, "turn rate");
    }
    for (const StrafeRow& strafe : chassis.strafe) {
        const Node row = reader.document().node(strafe.origin);
        want_positive(reader, row, 0, "distance");
        want_positive(reader, row, 3, "speed");
        want_positive(reader, row, 4, "playback rate");
    }
}

bool report_if_falling(Reader& reader, const GaitRow* slower, const GaitRow* faster) {
    if (!slower || !faster || faster->speed <= 0 || slower->speed <= faster->speed) return false;
    const Node slow = reader.document().node(slower->origin);
    const Node fast = reader.document().node(faster->origin);
    raise(reader, locomotion_rule("gaits-not-rising"), fast.value(0),
          Message("`{}` at {} km/h is slower than `{}` at {} km/h", fast.key(), fast.value(0).text(), slow.key(),
                  slow.value(0).text()))
        .note(slow.value(0), "a tired unit drops to this speed");
    return true;
}

void judge_order(Reader& reader, const FootChassis& chassis) {
    for (const Method method : {Method::run, Method::crawl, Method::swim}) {
        const GaitRow* normal = chassis.find(method, Gait::normal);
        if (report_if_falling(reader, chassis.find(method, Gait::slow), normal)) continue;
        report_if_falling(reader, normal, chassis.find(method, Gait::fast));
    }
}

}  // namespace

std::optional<FootChassis> read_foot_chassis(Reader& reader, Node parent) {
    std::optional<FootChassis> chassis;
    for (const ChassisBlock& each : chassis_blocks(parent)) {
        if (each.type != "foot") continue;
        if (!chassis) chassis = FootChassis{.origin = each.block.id()};
        read_block(reader, each.block, *chassis);
    }
    if (chassis) {
        check_values(reader, *chassis);
        judge_order(reader, *chassis);
    }
    return chassis;
}

bool writes_row(Node parent, Method method, Gait mode) {
    for (const ChassisBlock& each : chassis_blocks(parent)) {
        if (each.type != "foot") continue;
        for (const Node table : each.block.blocks()) {
            if (table.is(to_string(method)) && table[to_string(mode)]) return true;
        }
    }
    return false;
}

}  // namespace extkit
