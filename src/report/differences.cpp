#include "report/differences.hpp"

#include <array>

#include <fmt/format.h>

#include "document/meaning.hpp"
#include "document/tree.hpp"
#include "report/terminal.hpp"
#include "report/values.hpp"
#include "source/text.hpp"

namespace extkit {
namespace {

using Kind = Difference::Kind;

/// The same for a block however it is reached, as long as it comes out the same.
std::string identity(Node block) {
    if (!block) return {};
    const detail::Place place = detail::place_of(block.id() == 0 && block.value(0) ? block.value(0) : block);
    return fmt::format("{}:{}:{}", place.file->source.name(), place.offset, values_digest(block));
}

/// The values of a block that came or went, and how much else it holds.
std::string contents(Node block) {
    const std::string values = values_text(block);
    const std::size_t inner = block.blocks().size();
    return inner == 0 ? values : fmt::format("{}{}({})", values, values.empty() ? "" : " ", counted(inner, "block"));
}

std::string detail_of(const Difference& difference) {
    const auto shown = [](Node block) { return block.values().empty() ? "(none)" : values_text(block); };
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
    return file.before ? Kind::removed : Kind::added;
}

}  // namespace

void DifferenceReport::add(const FileComparison& file) {
    if (file.partial) partial_.push_back(file.name);
    const std::size_t first = entries_.size();
    if (!file.before || !file.after) entries_.push_back({files_.size()});
    std::map<std::string, std::size_t> occurrences;
    for (const Difference& difference : file.differences) {
        const std::string key = fmt::format("{} {} {}", to_string(difference.kind), identity(difference.before),
                                            identity(difference.after));
        const auto [known, is_new] = seen_.try_emplace({key, occurrences[key]++}, entries_.size());
        if (is_new) {
            entries_.push_back({files_.size(), difference});
        } else {
            ++entries_[known->second].roots;
        }
    }
    if (entries_.size() == first) return;
    // Of a file that is new or gone only the name is told, so its document can go.
    const auto kept = [&file](const std::optional<Document>& version) {
        return version && file.differences.empty() ? Document() : version;
    };
    files_.push_back({file.name, kept(file.before), kept(file.after)});
}

std::string DifferenceReport::text(bool headings, bool colour) const {
    std::string text;
    std::size_t last_file = files_.size();
    for (const Entry& entry : entries_) {
        const FileComparison& file = files_[entry.file];
        if (!entry.difference) {
            text += signed_line(kind_of_file(file), file.name, colour) + '\n';
            continue;
        }
        if (headings && entry.file != last_file) text += styled(printable(file.name), Style::bold, colour) + '\n';
        last_file = entry.file;
        const Difference& difference = *entry.difference;
        std::string line = difference.path.empty() ? "(top level)" : difference.path;
        if (const std::string detail = detail_of(difference); !detail.empty()) line += "  " + detail;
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
        json.field("roots", entry.roots).end_object();
    }
    return json.end_array().key("partial").array(partial_).end_object().finish();
}

}  // namespace extkit
