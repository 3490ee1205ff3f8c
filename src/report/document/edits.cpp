#include "report/document/edits.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/disk.hpp"
#include "base/text.hpp"
#include "document/flag_rounds.hpp"
#include "extkit/report/edits.hpp"
#include "report/document/values.hpp"
#include "report/output/table.hpp"
#include "report/output/terminal.hpp"
#include "report/output/unified_diff.hpp"

namespace extkit {
namespace {

/// Empty if the only unit is the file itself.
std::string units_text(const Unreached& group) {
    constexpr std::size_t most_named = 3;
    if (group.units.size() == 1 && group.units.front() == group.location.file) return {};
    std::vector<std::string_view> names;
    for (std::size_t i = 0; i < std::min(group.units.size(), most_named); ++i) names.push_back(name_of(group.units[i]));
    const std::string more = fmt::format("{} more", group.units.size() - names.size());
    if (group.units.size() > names.size()) names.emplace_back(more);
    return ", for " + listed(names, "and");
}

/// Where the value is once the plan is written.
std::string final_place(const EditPlan& plan, Location location) {
    const auto file = std::ranges::find(plan.files, location.file, &ChangedFile::source);
    if (file != plan.files.end() && !file->target.empty()) location.file = file->target;
    return place_text(location);
}

std::vector<std::string> cells(const EditPlan& plan, const ChangedValue& value) {
    return {value.path.empty() ? "(top level)" : value.path,
            value.name.empty() ? fmt::format("value {}", value.column) : value.name,
            value.before.empty() ? "(none)" : value.before,
            "->",
            value.after.empty() ? "(none)" : value.after,
            final_place(plan, value.location)};
}

std::vector<std::string> block_cells(const EditPlan& plan, const ChangedValue& value) {
    return {value.path.empty() ? "(top level)" : value.path,
            value.after.empty()    ? "removed"
            : value.before.empty() ? "text inserted"
                                   : "replaced",
            final_place(plan, value.location)};
}

void write_change_fields(JsonWriter& json, const ChangedValue& value) {
    json.field("path", value.path).field("position", value.column).field("name", value.name);
    json.field("old", value.before).field("new", value.after);
    write_place(json, value.location);
}

}  // namespace

std::string to_diff(std::span<const ChangedFile> files) {
    std::string text;
    for (const ChangedFile& file : files)
        text += unified_diff(file.target.empty() ? file.source : file.target, file.before, file.after);
    return text;
}

std::string changes_text(const EditPlan& plan) {
    const bool of_blocks = !plan.values.empty() && plan.values.front().column == 0;
    Table table({{}, {}, {.align = of_blocks ? Align::left : Align::right}});
    for (const ChangedValue& value : plan.values)
        table.add_row(of_blocks ? block_cells(plan, value) : cells(plan, value));
    return table.text();
}

std::string effects_text(const EditPlan& plan) {
    if (plan.effects.empty()) return {};
    Table table({{}, {}, {.align = Align::right}});
    for (const EditEffect& effect : plan.effects) {
        std::vector<std::string> row = cells(plan, effect.value);
        if (!effect.root.empty()) row.back() += ", for " + effect.root;
        if (effect.flags) row.back() += ", " + with_flags(*effect.flags);
        table.add_row(std::move(row));
    }
    return "These change with it:\n" + table.text(false, 2);
}

std::string unreached_text(std::span<const Unreached> unreached) {
    constexpr std::size_t most_listed = 20;
    if (unreached.empty()) return {};
    std::string text = "Not reached, since they have values of their own:\n";
    for (const Unreached& group : unreached.first(std::min(unreached.size(), most_listed))) {
        text += "  " + printable(place_text(group.location) + units_text(group)) + '\n';
    }
    if (unreached.size() > most_listed) {
        text +=
            fmt::format("  and {}; --format json lists all\n", counted(unreached.size() - most_listed, "more file"));
    }
    return text;
}

std::string edit_json(const EditPlan& plan, std::span<const Unreached> unreached, bool written) {
    JsonWriter json;
    json.begin_object().field("written", written).key("changes").begin_array();
    for (const ChangedValue& value : plan.values) {
        write_change_fields(json.begin_object(), value);
        json.end_object();
    }
    json.end_array().key("effects").begin_array();
    for (const EditEffect& effect : plan.effects) {
        write_change_fields(json.begin_object(), effect.value);
        json.field("root", effect.root.empty() ? std::nullopt : std::optional(effect.root)).key("flags");
        (effect.flags ? json.array(*effect.flags) : json.null()).end_object();
    }
    json.end_array().key("files").begin_array();
    for (const ChangedFile& file : plan.files)
        json.begin_object().field("source", file.source).field("target", file.target).end_object();
    json.end_array().key("unreached").begin_array();
    for (const Unreached& group : unreached) {
        write_place(json.begin_object(), group.location);
        json.key("units").array(group.units).end_object();
    }
    return json.end_array().end_object().finish();
}

}  // namespace extkit
