#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "base/disk.hpp"
#include "base/json_writer.hpp"
#include "base/text.hpp"
#include "base/uri.hpp"
#include "document/meaning.hpp"
#include "extkit/report/check.hpp"
#include "extkit/version.hpp"
#include "report/document/values.hpp"
#include "report/findings/finding_json.hpp"
#include "report/output/terminal.hpp"

namespace extkit {
namespace {

/// A finding about a whole file stands at its start.
Location from_line_one(const Location& location) {
    return {.file = location.file, .line = std::max(location.line, 1U), .column = std::max(location.column, 1U)};
}

/// SARIF reads braces as placeholders and square brackets as links.
void write_sarif_message(JsonWriter& json, std::string_view text) {
    std::string escaped;
    for (const char c : text) {
        if (c == '{' || c == '}') escaped += c;
        if (c == '[' || c == ']') escaped += '\\';
        escaped += c;
    }
    json.key("message").begin_object().field("text", escaped).end_object();
}

/// `repository` is absolute, or empty to leave the path as it is.
std::string sarif_uri(const std::string& file, const std::string& repository) {
    if (repository.empty() || file.empty()) return uri_of_path(file);
    const std::string path = absolute_path(file);
    return uri_of_path(path != repository && is_within(path, repository) ? path_below(path, repository) : path);
}

void write_sarif_place(JsonWriter& json, const Location& location, const std::string& repository) {
    const Location start = from_line_one(location);
    json.key("physicalLocation").begin_object();
    json.key("artifactLocation").begin_object().field("uri", sarif_uri(location.file, repository)).end_object();
    json.key("region").begin_object().field("startLine", start.line).field("startColumn", start.column);
    json.field("endLine", start.line).field("endColumn", start.column + location.length).end_object().end_object();
}

/// Identifies a finding within its file by its rule and the text of its line, so that it survives edits elsewhere.
class Fingerprints {
public:
    std::string next(const Finding& finding) {
        std::string line = finding.location.excerpt;
        std::erase_if(line, [](char c) { return c == ' ' || c == '\t'; });
        const Digest digest = text_digest('f', finding.rule + ' ' + line);
        return fmt::format("{:016x}:{}", digest, ++seen_[{finding.location.file, digest}]);
    }

private:
    std::map<std::pair<std::string_view, Digest>, std::size_t> seen_;
};

std::string_view first_sentence(std::string_view text) {
    const std::size_t stop = text.find(". ");
    return stop == std::string_view::npos ? text : text.substr(0, stop + 1);
}

void write_sarif_result(JsonWriter& json, const Finding& finding, std::size_t rule_index, const std::string& repository,
                        std::string_view fingerprint) {
    json.begin_object()
        .field("ruleId", finding.rule)
        .field("ruleIndex", rule_index)
        .field("level", to_string(finding.severity));
    write_sarif_message(json, finding.help.empty() ? finding.message : finding.message + "\nhelp: " + finding.help);
    write_sarif_place(json.key("locations").begin_array().begin_object(), finding.location, repository);
    json.end_object().end_array().key("relatedLocations").begin_array();
    for (std::size_t i = 0; i < finding.notes.size(); ++i) {
        write_sarif_message(json.begin_object().field("id", i), finding.notes[i].message);
        write_sarif_place(json, finding.notes[i].location, repository);
        json.end_object();
    }
    json.end_array().key("partialFingerprints").begin_object().field("primaryLocationLineHash", fingerprint);
    json.end_object()
        .key("properties")
        .begin_object()
        .field("effect", to_string(finding.effect))
        .end_object()
        .end_object();
}

}  // namespace

void write_finding(JsonWriter& json, const Finding& finding) {
    json.begin_object().field("rule", finding.rule).field("severity", to_string(finding.severity));
    json.field("effect", to_string(finding.effect)).field("message", finding.message);
    write_place(json, from_line_one(finding.location));
    json.field("length", finding.location.length).field("help", finding.help).field("roots", finding.roots);
    json.field("places", finding.places);
    json.field("fixable", finding.fix && finding.fix->safe).key("notes").begin_array();
    for (const Note& note : finding.notes) {
        write_place(json.begin_object().field("message", note.message), from_line_one(note.location));
        json.end_object();
    }
    json.end_array().end_object();
}

std::string to_json(const CheckResult& result) {
    JsonWriter json;
    json.begin_object().field("files", result.files).key("findings").begin_array();
    for (const Finding& finding : result.findings) write_finding(json, finding);
    json.end_array().key("skipped").begin_array();
    for (const Skipped& skipped : result.skipped)
        json.begin_object().field("check", skipped.check).field("why", skipped.why).end_object();
    return json.end_array().end_object().finish();
}

std::string to_sarif(const CheckResult& result) {
    return to_sarif(result, {});
}

std::string to_sarif(const CheckResult& result, std::string_view repository) {
    std::map<std::string_view, std::size_t> rule_indices;
    for (const Finding& finding : result.findings) rule_indices.emplace(finding.rule, 0);

    JsonWriter json(4);
    json.begin_object().field("$schema", "https://json.schemastore.org/sarif-2.1.0.json").field("version", "2.1.0");
    json.key("runs").begin_array().begin_object().key("tool").begin_object().key("driver").begin_object();
    json.field("name", "extkit").field("version", version()).key("rules").begin_array();
    std::size_t next_index = 0;
    for (auto& [name, index] : rule_indices) {
        index = next_index++;
        json.begin_object().field("id", name);
        if (const Rule* rule = find_rule(name)) {
            json.key("shortDescription").begin_object().field("text", first_sentence(rule->explanation)).end_object();
            json.key("fullDescription").begin_object().field("text", rule->explanation).end_object();
            json.key("help").begin_object().field("text", rule->help).end_object();
            json.key("defaultConfiguration").begin_object().field("level", to_string(rule->severity)).end_object();
        }
        json.end_object();
    }
    json.end_array().end_object().end_object().field("columnKind", "unicodeCodePoints");
    json.key("invocations")
        .begin_array()
        .begin_object()
        .field("executionSuccessful", true)
        .key("toolExecutionNotifications")
        .begin_array();
    for (const Skipped& skipped : result.skipped) {
        write_sarif_message(json.begin_object().field("level", "note"),
                            "not checked: " + skipped.check + ", because " + skipped.why);
        json.end_object();
    }
    json.end_array().end_object().end_array().key("results").begin_array();
    const std::string top = repository.empty() ? "" : absolute_path(repository);
    Fingerprints fingerprints;
    for (const Finding& finding : result.findings)
        write_sarif_result(json, finding, rule_indices[finding.rule], top, fingerprints.next(finding));
    return json.end_array().end_object().end_array().end_object().finish();
}

std::string to_github(const CheckResult& result) {
    const auto data = [](std::string_view text) {
        return percent_encoded(printable(text), [](char c) { return c != '%'; });
    };
    const auto property = [](std::string_view text) {
        return percent_encoded(printable(text), [](char c) { return c != '%' && c != ':' && c != ','; });
    };
    std::string text;
    for (const Finding& finding : result.findings) {
        const Location& at = finding.location;
        text += fmt::format("::{} file={}", finding.severity == Severity::note ? "notice" : to_string(finding.severity),
                            property(at.file));
        if (at.line > 0) text += fmt::format(",line={},col={},endColumn={}", at.line, at.column, at.column + at.length);
        text += fmt::format(",title={}::{}", property(finding.rule), data(finding.message));
        for (const Note& note : finding.notes)
            text += fmt::format("%0A{}:{}: {}", data(note.location.file), note.location.line, data(note.message));
        text += finding.help.empty() ? "\n" : "%0Ahelp: " + data(finding.help) + "\n";
    }
    return text;
}

}  // namespace extkit
