#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "base/disk.hpp"
#include "base/json_writer.hpp"
#include "base/text.hpp"
#include "report/jobs/jobs.hpp"
#include "report/jobs/skipped.hpp"
#include "report/output/dot_label.hpp"
#include "report/output/table.hpp"
#include "report/output/terminal.hpp"

namespace extkit {
namespace {

std::string readable_size(std::uint64_t bytes) {
    constexpr double kilo = 1000;
    const auto size = static_cast<double>(bytes);
    if (size < kilo) return fmt::format("{} B", bytes);
    return size < kilo * kilo ? fmt::format("{:.1f} kB", size / kilo) : fmt::format("{:.1f} MB", size / kilo / kilo);
}

}  // namespace

std::string dependencies_text(std::string_view root, const Dependencies& dependencies, bool colour) {
    std::map<std::string_view, std::vector<std::string_view>> needs;
    for (const NeededFile& each : dependencies.files) needs[each.needed_by].push_back(each.file);
    std::string text;
    for (std::vector<std::pair<std::string_view, std::size_t>> waiting = {{root, 0}}; !waiting.empty();) {
        const auto [file, depth] = waiting.back();
        waiting.pop_back();
        text += std::string(2 * depth, ' ') + printable(file) + "\n";
        const std::vector<std::string_view> inner = std::exchange(needs[file], {});
        for (auto each = inner.rbegin(); each != inner.rend(); ++each) waiting.emplace_back(*each, depth + 1);
    }
    if (!dependencies.missing.empty()) text += styled("Not in the layers:", Style::bold, colour) + "\n";
    for (const MissingName& each : dependencies.missing) {
        const std::string line = each.location.line == 0 ? "" : fmt::format(":{}", each.location.line);
        text += "  " +
                printable(fmt::format("{} {}, named in {}{}", each.kind, code(each.name), each.location.file, line)) +
                "\n";
    }
    return text + fmt::format("It needs {}{}.\n", counted(dependencies.files.size(), "file"),
                              dependencies.missing.empty()
                                  ? ""
                                  : fmt::format(", and {} not found", counted(dependencies.missing.size(), "name")));
}

std::string dependencies_json(const Dependencies& dependencies) {
    JsonWriter json;
    json.begin_object().key("files").begin_array();
    for (const NeededFile& each : dependencies.files)
        json.begin_object().field("file", each.file).field("needed_by", each.needed_by).end_object();
    json.end_array().key("missing").begin_array();
    for (const MissingName& each : dependencies.missing) {
        json.begin_object().field("kind", each.kind).field("name", each.name).field("file", each.location.file);
        json.field("line", each.location.line).field("column", each.location.column).end_object();
    }
    return json.end_array().end_object().finish();
}

std::string dependencies_dot(std::string_view root, const Dependencies& dependencies) {
    std::string text =
        "digraph dependencies {\n    rankdir=LR;\n    node [shape=box, fontname=\"sans-serif\", fontsize=10, "
        "height=0.3];\n";
    std::map<std::string_view, std::size_t> numbers;
    const auto node_of = [&](std::string_view file) {
        const auto [entry, is_new] = numbers.try_emplace(file, numbers.size());
        if (is_new)
            text += fmt::format("    n{} [label=\"{}\", tooltip=\"{}\"{}];\n", entry->second, dot_label(name_of(file)),
                                dot_label(file), file == root ? ", style=bold" : "");
        return entry->second;
    };
    node_of(root);
    for (const NeededFile& each : dependencies.files) {
        const std::size_t from = node_of(each.needed_by);
        const std::size_t to = node_of(each.file);
        text += fmt::format("    n{} -> n{};\n", from, to);
    }
    for (std::size_t i = 0; i < dependencies.missing.size(); ++i) {
        const MissingName& each = dependencies.missing[i];
        const std::size_t from = node_of(each.location.file);
        text += fmt::format(
            "    m{0} [label=\"{1}\", style=dashed, color=firebrick];\n    n{2} -> m{0} [style=dashed, "
            "color=firebrick];\n",
            i, dot_label(each.kind + " " + each.name), from);
    }
    return text + "}\n";
}

std::string unused_text(const UnusedFiles& files, bool colour) {
    Table table({{"size", Align::right}, {"file"}});
    std::uint64_t total = 0;
    for (const UnusedFile& each : files.unused) {
        table.add_row({readable_size(each.bytes), each.file});
        total += each.bytes;
    }
    return (table.empty() ? "" : table.text(colour)) + skipped_lines(files.skipped, "Passed over") +
           fmt::format("Nothing reaches {}, {} in all.\n", counted(files.unused.size(), "file"), readable_size(total));
}

std::string unused_json(const UnusedFiles& files) {
    JsonWriter json;
    json.begin_object().key("unused").begin_array();
    for (const UnusedFile& each : files.unused)
        json.begin_object().field("file", each.file).field("bytes", each.bytes).end_object();
    return write_skipped(json.end_array(), files.skipped).end_object().finish();
}

}  // namespace extkit
