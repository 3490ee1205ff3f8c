#include "extkit/check/baseline.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "base/disk.hpp"
#include "base/encoding.hpp"
#include "base/json_parser.hpp"
#include "base/text.hpp"
#include "diagnostics/finding_marks.hpp"

namespace extkit {
namespace {

using Json = nlohmann::json;
constexpr int newest_baseline_version = 1;

/// The last two are optional in a file, and empty if it lacks them.
struct Entry {
    std::string file;
    std::string rule;
    std::string text;  ///< The line.
    std::string word;  ///< What is marked on the line.
    std::string name;  ///< For a finding that stands for several places, what its message quotes.

    [[nodiscard]] auto parts() const { return std::tie(file, rule, text, word, name); }
    friend bool operator<(const Entry& a, const Entry& b) { return a.parts() < b.parts(); }
};

using EntryCounts = std::map<Entry, std::size_t>;

std::string portable_path(std::string_view file, const std::string& folder) {
    const std::string whole = absolute_path(file);
    const std::string lowered = lower(whole);
    const auto resource = lowered.rfind("/resource/");
    if (resource == std::string::npos) return lower(from_path(to_path(whole).lexically_relative(to_path(folder))));
    std::string path;
    for (const std::string_view name : split(std::string_view(lowered).substr(resource), "/")) {
        if (!name.ends_with(".pak")) path = join_path(path, name);
    }
    return path;
}

/// Blanks and a comment can change without changing what the line says.
std::string line_text(const Location& location) {
    std::string text;
    bool in_string = false;
    for (const char c : location.excerpt) {
        if (c == ';' && !in_string) break;
        if (c == '"') in_string = !in_string;
        const bool is_blank = c == ' ' || c == '\t';
        if (!is_blank || !text.ends_with(' ')) text += is_blank ? ' ' : c;
    }
    return to_utf8(trim(text));
}

/// The first word or string that is marked, which neither the layout nor the style of brackets changes. All numbers
/// count as the same.
std::string marked_word(const Location& location) {
    const std::string line = to_utf8(location.excerpt);
    std::string_view rest = line;
    rest.remove_prefix(
        first_code_points(rest, location.column - std::min(location.column, location.excerpt_column)).size());
    const std::string_view marked = first_code_points(rest, location.length);
    std::string_view word = marked.substr(std::min(marked.find_first_not_of("{}<>() \t"), marked.size()));
    if (word.empty()) return "()";
    word = word.substr(0, word.front() == '"' ? word.find('"', 1) : word.find_first_of("{}<>() \t"));
    if (word.starts_with('"')) word.remove_prefix(1);
    return word.find_first_not_of("0123456789+-.,") == std::string_view::npos ? "0" : lower(word);
}

std::string quoted_names(std::string_view message) {
    message = message.substr(0, message.find(" when `"));
    std::string names;
    bool is_quoted = false;
    for (const char c : message) {
        if (c == '`') is_quoted = !is_quoted;
        if (is_quoted && (c != '`' || !names.empty())) names += c == '`' ? ' ' : c;
    }
    return to_utf8(lower(names));
}

Entry entry_of(const Finding& finding, const std::string& folder) {
    return {to_utf8(portable_path(finding.location.file, folder)), finding.rule, line_text(finding.location),
            marked_word(finding.location), quoted_names(finding.message)};
}

/// The ways in which a finding can match an entry, the most exact first, so that a new finding does not use up the
/// entry of an old one.
enum class Likeness : std::uint8_t { same_line, same_word, same_name };

using MatchKey = std::array<std::string_view, 3>;

std::optional<MatchKey> match_key_of(const Entry& entry, Likeness likeness) {
    if (likeness == Likeness::same_line) return MatchKey{entry.file, entry.rule, entry.text};
    const MatchKey key = likeness == Likeness::same_word ? MatchKey{entry.file, entry.rule, entry.word}
                                                         : MatchKey{"", entry.rule, entry.name};
    return key.back().empty() ? std::nullopt : std::optional(key);
}

/// Marks each finding that matches an entry, and lowers that entry's count.
void match_entries(EntryCounts& counts, const std::vector<Entry>& found, Likeness likeness, std::vector<bool>& hidden) {
    std::map<MatchKey, std::vector<std::size_t*>> unused;
    for (auto& [entry, count] : counts) {
        const std::optional<MatchKey> key = match_key_of(entry, likeness);
        if (key && count > 0) unused[*key].push_back(&count);
    }
    for (std::size_t i = 0; i < found.size(); ++i) {
        const std::optional<MatchKey> key = hidden[i] ? std::nullopt : match_key_of(found[i], likeness);
        const auto match = key ? unused.find(*key) : unused.end();
        if (match == unused.end() || match->second.empty()) continue;
        hidden[i] = true;
        if (--*match->second.back() == 0) match->second.pop_back();
    }
}

/// Returns what is wrong with the text.
std::string read_entries(std::string_view text, EntryCounts& counts) {
    if (const std::string_view wide = wide_encoding_of(text); !wide.empty())
        return "it is saved as " + std::string(wide) + ", not UTF-8";
    const std::optional<Json> parsed = parse_shallow_json(text);
    if (!parsed) return "it is not valid JSON";
    const Json& file = *parsed;
    if (!file.is_object() || !file.value("version", Json()).is_number_integer()) return "it has no `version`";
    if (file["version"] > newest_baseline_version) return "it was written by a later release of extkit";
    if (!file.contains("findings") || !file["findings"].is_array()) return "it has no list of `findings`";
    for (const Json& item : file["findings"]) {
        const auto has_text = [&](const char* key) { return item.contains(key) && item[key].is_string(); };
        if (!has_text("file") || !has_text("rule") || !has_text("text"))
            return "an entry lacks its `file`, `rule` or `text`";
        const Json count = item.value("count", Json(1U));
        if (!count.is_number_unsigned()) return "the `count` of an entry is not a whole number";
        const auto text_of = [&](const char* key) { return has_text(key) ? item[key].get<std::string>() : ""; };
        counts[{text_of("file"), text_of("rule"), text_of("text"), text_of("word"), text_of("name")}] +=
            count.get<std::size_t>();
    }
    return {};
}

}  // namespace

std::string to_baseline(const CheckResult& result, std::string_view folder) {
    const std::string start = absolute_path(folder);
    EntryCounts counts;
    for (const Finding& finding : result.findings) {
        Entry entry = entry_of(finding, start);
        if (!has_other_places(finding)) entry.name.clear();
        ++counts[entry];
    }
    // One entry a line keeps the file's diffs readable.
    std::string entries;
    for (const auto& [entry, count] : counts) {
        nlohmann::ordered_json item{
            {"file", entry.file}, {"rule", entry.rule}, {"text", entry.text}, {"word", entry.word}};
        if (!entry.name.empty()) item["name"] = entry.name;
        item["count"] = count;
        entries += (entries.empty() ? "\n  " : ",\n  ") + item.dump();
    }
    return "{\"version\": " + std::to_string(newest_baseline_version) + ", \"findings\": [" + entries + "\n]}\n";
}

BaselineUse apply_baseline(CheckResult& result, std::string_view baseline, std::string_view folder) {
    EntryCounts counts;
    BaselineUse use{.error = read_entries(baseline, counts)};
    if (!use.error.empty()) return use;
    const std::string start = absolute_path(folder);
    std::vector<Entry> found;
    found.reserve(result.findings.size());
    for (const Finding& finding : result.findings) found.push_back(entry_of(finding, start));
    std::vector<bool> hidden(found.size());
    for (const Likeness likeness : {Likeness::same_line, Likeness::same_word, Likeness::same_name})
        match_entries(counts, found, likeness, hidden);

    std::vector<Finding> kept;
    for (std::size_t i = 0; i < hidden.size(); ++i) {
        if (!hidden[i]) kept.push_back(std::move(result.findings[i]));
    }
    use.hidden = hidden.size() - kept.size();
    result.findings = std::move(kept);
    for (const auto& [entry, count] : counts) use.stale += count;
    return use;
}

}  // namespace extkit
