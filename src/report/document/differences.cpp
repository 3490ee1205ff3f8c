#include "report/document/differences.hpp"

#include <array>

#include <fmt/format.h>

#include "base/text.hpp"
#include "document/flag_rounds.hpp"
#include "document/meaning.hpp"
#include "expand/tree.hpp"
#include "report/document/values.hpp"
#include "report/output/terminal.hpp"

namespace extkit {
namespace {

using Kind = Difference::Kind;

/// With the results of arithmetic in full, since two may differ only in their last digit.
std::string exact_values(Node block) {
    std::string text;
    for (const Node value : block.values()) {
        const std::string spelling = value_text(value);
        const bool is_rounded = value.kind() == Node::Kind::real && detail::parse_number(spelling) != value.number();
        text.append(text.empty() ? "" : " ")
            .append(is_rounded ? fmt::format("{}", value.number().value_or(0)) : spelling);
    }
    return text;
}

/// The values of a block that came or went, and how much else it holds.
std::string contents(Node block) {
    const std::string values = values_text(block);
    const std::size_t inner = block.blocks().size();
    return inner == 0 ? values : fmt::format("{}{}({})", values, values.empty() ? "" : " ", counted(inner, "block"));
}

std::string detail_of(const Difference& difference) {
    const auto shown = [](Node block) { return block.values().empty() ? "(none)" : exact_values(block); };
    if (difference.kind == Kind::changed) return shown(difference.before) + " -> " + shown(difference.after);
    if (difference.kind != Kind::moved) return contents(difference.before ? difference.before : difference.after);
    return fmt::format("moved from line {} to line {}", difference.before.location().line,
                       difference.after.location().line);
}

std::string signed_line(Kind kind, std::string_view text, bool colour) {
    static constexpr std::array<std::pair<char, Style>, 4> looks = {
        {{'~', Style::yellow}, {'+', Style::green}, {'-', Style::red}, {'>', Style::cyan}}};
    const auto [sign, style] = looks.at(static_cast<std::size_t>(kind));
    return styled(fmt::format("{} {}", sign, printable(text)), style, colour);
}

void write_side(JsonWriter& json, std::string_view name, Node block) {
    json.key(name);
    if (!block) {
        json.null();
        return;
    }
    write_values(json.begin_object().key("values"), block);
    write_place(json, block.location());
    json.end_object();
}

Kind kind_of_file(const FileComparison& file) {
    if (file.bytes_differ) return Kind::changed;
    return file.before ? Kind::removed : Kind::added;
}

}  // namespace

void DifferenceReport::add(const FileComparison& file) {
    if (file.partial) partial_.push_back(file.name);
    if (!file.skipped.empty()) skipped_.emplace_back(file.name, file.skipped);
    const std::size_t first = entries_.size();
    if (!file.before || !file.after || file.bytes_differ) entries_.push_back({files_.size()});
    std::map<std::string, std::size_t> occurrences;
    const std::string flags = file.flags ? with_flags(*file.flags) : "";
    for (const Difference& difference : file.differences) {
        const std::string key = identity_of(difference) + flags;
        const auto [known, is_new] = seen_.try_emplace({key, occurrences[key]++}, entries_.size());
        if (is_new) {
            entries_.push_back({files_.size(), difference});
        } else {
            ++entries_[known->second].roots;
        }
    }
    if (entries_.size() == first) return;
    // For a new or deleted file only the name is reported, so its document can be freed.
    const auto kept = [&file](const std::optional<Document>& version) {
        return version && file.differences.empty() ? Document() : version;
    };
    files_.push_back({.name = file.name,
                      .before = kept(file.before),
                      .after = kept(file.after),
                      .flags = file.flags,
                      .bytes_differ = file.bytes_differ});
}

std::string DifferenceReport::text(bool headings, bool colour) const {
    std::string text;
    std::string_view heading;
    for (const Entry& entry : entries_) {
        const FileComparison& file = files_[entry.file];
        if (!entry.difference) {
            text += signed_line(kind_of_file(file), file.name + (file.bytes_differ ? "  (other bytes)" : ""), colour) +
                    '\n';
            continue;
        }
        if (headings && file.name != heading) text += styled(printable(file.name), Style::bold, colour) + '\n';
        heading = file.name;
        const Difference& difference = *entry.difference;
        std::string line = difference.path.empty() ? "(top level)" : difference.path;
        if (const std::string detail = detail_of(difference); !detail.empty()) line += "  " + detail;
        if (file.flags) line += "  (" + with_flags(*file.flags) + ')';
        text += (headings ? "  " : "") + signed_line(difference.kind, line, colour);
        if (entry.roots > 1)
            text += styled(fmt::format("  (also in {})", counted(entry.roots - 1, "other file")), Style::dim, colour);
        text += '\n';
    }
    return text;
}

std::string DifferenceReport::json() const {
    JsonWriter json;
    json.begin_object().key("differences").begin_array();
    for (const Entry& entry : entries_) {
        const FileComparison& file = files_[entry.file];
        const Difference difference = entry.difference.value_or(Difference{kind_of_file(file)});
        json.begin_object().field("kind", to_string(difference.kind)).field("root", file.name);
        json.field("path", entry.difference ? std::optional(difference.path) : std::nullopt);
        write_side(json, "old", difference.before);
        write_side(json, "new", difference.after);
        json.field("roots", entry.roots).key("flags");
        (file.flags ? json.array(*file.flags) : json.null()).end_object();
    }
    json.end_array().key("partial").array(partial_).key("skipped").begin_array();
    for (const auto& [name, why] : skipped_) json.begin_object().field("root", name).field("why", why).end_object();
    return json.end_array().end_object().finish();
}

}  // namespace extkit
