#include <algorithm>

#include <fmt/format.h>

#include "base/json_writer.hpp"
#include "base/text.hpp"
#include "report/jobs/jobs.hpp"
#include "report/output/terminal.hpp"

namespace extkit {
namespace {

std::string place_line(const Location& at, std::string_view role) {
    constexpr std::size_t longest_excerpt = 100;
    const std::string place =
        at.line == 0 ? printable(at.file) : fmt::format("{}:{}:{}", printable(at.file), at.line, at.column);
    std::string excerpt(trim(at.excerpt));
    std::ranges::replace(excerpt, '\t', ' ');
    const bool is_shown = !excerpt.empty() && excerpt.size() <= longest_excerpt;
    return fmt::format("  {}: {}{}{}\n", place, role, is_shown ? ": " : "", is_shown ? printable(excerpt) : "");
}

JsonWriter& begin_place(JsonWriter& json, const Location& at) {
    return json.begin_object().field("file", at.file).field("line", at.line).field("column", at.column);
}

}  // namespace

std::string references_text(std::span<const NamePlaces> names, bool colour) {
    std::string text;
    for (const NamePlaces& name : names) {
        text += fmt::format("{}{}: {}, {}\n", text.empty() ? "" : "\n",
                            styled(printable(name.kind + " " + name.name), Style::bold, colour),
                            counted(name.declarations.size(), "declaration"), counted(name.uses.size(), "use"));
        for (const Location& declaration : name.declarations) text += place_line(declaration, "declared");
        for (const NameUse& use : name.uses) text += place_line(use.location, use.exact ? "used" : "used in pieces");
    }
    return text;
}

std::string references_json(std::span<const NamePlaces> names) {
    JsonWriter json(4);
    json.begin_object().key("symbols").begin_array();
    for (const NamePlaces& name : names) {
        json.begin_object().field("kind", name.kind).field("name", name.name).key("declarations").begin_array();
        for (const Location& declaration : name.declarations) begin_place(json, declaration).end_object();
        json.end_array().key("uses").begin_array();
        for (const NameUse& use : name.uses) begin_place(json, use.location).field("exact", use.exact).end_object();
        json.end_array().end_object();
    }
    return json.end_array().end_object().finish();
}

std::string rename_text(const RenamePlan& plan) {
    std::string text;
    for (const RenamedName& name : plan.names)
        text += printable(fmt::format("{} {} -> {}", name.kind, name.before, name.after)) + "\n";
    for (const ChangedFile& file : plan.changed) text += fmt::format("  changed {}\n", printable(file.source));
    for (const ChangedFile& file : plan.moved)
        text += fmt::format("  {} {} -> {}\n", file.before == file.after ? "moved" : "changed and moved",
                            printable(file.source), printable(file.target));
    return text;
}

std::string rename_json(const RenamePlan& plan, bool is_written) {
    JsonWriter json;
    json.begin_object().field("written", is_written).key("names").begin_array();
    for (const RenamedName& name : plan.names)
        json.begin_object().field("kind", name.kind).field("old", name.before).field("new", name.after).end_object();
    json.end_array().key("changed").begin_array();
    for (const ChangedFile& file : plan.changed) json.value(file.source);
    json.end_array().key("moved").begin_array();
    for (const ChangedFile& file : plan.moved)
        json.begin_object().field("from", file.source).field("to", file.target).end_object();
    return json.end_array().end_object().finish();
}

}  // namespace extkit
