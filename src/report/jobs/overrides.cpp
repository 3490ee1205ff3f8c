#include <algorithm>
#include <map>
#include <vector>

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/json_writer.hpp"
#include "base/text.hpp"
#include "report/jobs/jobs.hpp"
#include "report/jobs/skipped.hpp"
#include "report/output/terminal.hpp"

namespace extkit {
namespace {

std::string lost_lines(const Override& row, bool colour) {
    constexpr std::size_t most_named = 8;
    std::map<std::string_view, std::vector<std::string_view>> by_kind;
    for (const LostName& lost : row.lost) by_kind[lost.kind].push_back(lost.name);
    std::string text;
    for (const auto& [kind, names] : by_kind) {
        std::string shown;
        for (const std::string_view name : std::span(names).first(std::min(names.size(), most_named)))
            shown += concat({shown.empty() ? "" : ", ", name});
        if (names.size() > most_named) shown += fmt::format(" and {} more", names.size() - most_named);
        text += fmt::format("    {} {}\n", styled("loses", Style::red, colour),
                            printable(fmt::format("{} ({}): {}", kind, names.size(), shown)));
    }
    return text;
}

std::string undone_line(const UndoneChange& change) {
    constexpr std::size_t longest = 100;
    const auto brief = [](const std::string& value) {
        const std::string_view start = first_code_points(value, longest);
        return concat({start, start.size() < value.size() ? "..." : ""});
    };
    const std::string what = change.old_value.empty()   ? "the patch added " + brief(change.new_value)
                             : change.new_value.empty() ? "the patch removed " + brief(change.old_value)
                                                        : fmt::format("the patch changed {} to {}",
                                                                      brief(change.old_value), brief(change.new_value));
    return "    " + printable(change.path.empty() ? what : change.path + ": " + what) + "\n";
}

}  // namespace

std::string overrides_text(const Overrides& overrides, bool undone_only, bool colour) {
    std::string text;
    std::size_t identical = 0;
    std::size_t lost = 0;
    std::size_t undone = 0;
    for (const Override& row : overrides.overrides) {
        identical += row.identical ? 1 : 0;
        lost += row.lost.size();
        undone += row.undone.size();
        if (undone_only && row.undone.empty()) continue;
        text += fmt::format(
            "{}  {}\n", styled(printable(row.path), Style::bold, colour),
            styled(printable((row.identical ? "is identical to " : "hides ") + row.hides), Style::dim, colour));
        if (!undone_only) text += lost_lines(row, colour);
        for (const UndoneChange& change : row.undone) text += undone_line(change);
    }
    text += skipped_lines(overrides.skipped, "Not compared");
    const std::string files = counted(overrides.overrides.size(), "override");
    if (undone_only)
        return text + fmt::format("{}; the mod undoes {} of the patch.\n", files, counted(undone, "change"));
    return text + fmt::format("{}: {} identical, {} lost.\n", files, identical, counted(lost, "name"));
}

std::string overrides_json(const Overrides& overrides) {
    JsonWriter json;
    json.begin_object().key("overrides").begin_array();
    for (const Override& row : overrides.overrides) {
        json.begin_object().field("path", row.path).field("file", row.file).field("hides", row.hides);
        json.field("identical", row.identical).key("lost").begin_array();
        for (const LostName& lost : row.lost)
            json.begin_object().field("kind", lost.kind).field("name", lost.name).end_object();
        json.end_array().key("undone").begin_array();
        for (const UndoneChange& change : row.undone)
            json.begin_object()
                .field("path", change.path)
                .field("old", change.old_value)
                .field("new", change.new_value)
                .end_object();
        json.end_array().end_object();
    }
    return write_skipped(json.end_array(), overrides.skipped).end_object().finish();
}

}  // namespace extkit
