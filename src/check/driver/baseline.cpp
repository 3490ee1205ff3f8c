#include "extkit/check/baseline.hpp"

#include <array>
#include <map>

#include "base/disk.hpp"
#include "base/encoding.hpp"
#include "base/json_parser.hpp"
#include "base/text.hpp"

namespace extkit {
namespace {

using Json = nlohmann::json;
constexpr int newest_baseline_version = 1;

/// File, rule and line.
using Entry = std::array<std::string, 3>;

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

Entry entry_of(const Finding& finding, const std::string& folder) {
    return {to_utf8(portable_path(finding.location.file, folder)), finding.rule, line_text(finding.location)};
}

/// Returns what is wrong with the text.
std::string read_entries(std::string_view text, std::map<Entry, std::size_t>& counts) {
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
        counts[{item["file"].get<std::string>(), item["rule"].get<std::string>(), item["text"].get<std::string>()}] +=
            count.get<std::size_t>();
    }
    return {};
}

}  // namespace

std::string to_baseline(const CheckResult& result, std::string_view folder) {
    const std::string start = absolute_path(folder);
    std::map<Entry, std::size_t> counts;
    for (const Finding& finding : result.findings) ++counts[entry_of(finding, start)];
    // One entry a line keeps the file's diffs readable.
    std::string entries;
    for (const auto& [entry, count] : counts) {
        entries += entries.empty() ? "\n" : ",\n";
        entries +=
            "  " +
            nlohmann::ordered_json{{"file", entry[0]}, {"rule", entry[1]}, {"text", entry[2]}, {"count", count}}.dump();
    }
    return "{\"version\": " + std::to_string(newest_baseline_version) + ", \"findings\": [" + entries + "\n]}\n";
}

BaselineUse apply_baseline(CheckResult& result, std::string_view baseline, std::string_view folder) {
    std::map<Entry, std::size_t> counts;
    BaselineUse use{.error = read_entries(baseline, counts)};
    if (!use.error.empty()) return use;
    const std::string start = absolute_path(folder);
    use.hidden = std::erase_if(result.findings, [&](const Finding& finding) {
        const auto entry = counts.find(entry_of(finding, start));
        if (entry == counts.end() || entry->second == 0) return false;
        --entry->second;
        return true;
    });
    for (const auto& [entry, count] : counts) use.stale += count;
    return use;
}

}  // namespace extkit
