#include "lsp/diagnostics.hpp"

#include <utility>

#include <fmt/format.h>

namespace extkit::lsp {
namespace {

/// Editors show no more, and a file with so many has one cause for most.
constexpr std::size_t most_for_a_file = 1000;
constexpr int warning_message = 2;
constexpr int info_message = 3;

int severity_number(Severity severity) {
    return severity == Severity::error ? 1 : severity == Severity::warning ? 2 : 3;
}

void add_related(Array& related, const Location& location, const std::string& message, Locator& locator) {
    if (Json place = locator.locate(location); !place.is_null())
        related.emplace_back(Object{{"location", std::move(place)}, {"message", message}});
}

}  // namespace

const Location& shown_at(const Finding& finding, const Mod& mod, Session& session, Locator& locator) {
    const auto is_in_sight = [&](const Location& location) {
        const Locator::Text* text = locator.text_of(location.file);
        return text != nullptr && (mod.is_own(*text->file) || session.buffer(text->uri) != nullptr);
    };
    if (is_in_sight(finding.location)) return finding.location;
    for (const Note& note : finding.notes) {
        if (is_in_sight(note.location)) return note.location;
    }
    return finding.location;
}

Json diagnostic(const Finding& finding, const Location& at, Locator& locator) {
    Array related;
    if (&at != &finding.location) add_related(related, finding.location, "it goes wrong here", locator);
    for (const Note& note : finding.notes) add_related(related, note.location, note.message, locator);
    Json json = Object{{"range", locator.locate(at)["range"]},
                       {"severity", severity_number(finding.severity)},
                       {"code", finding.rule},
                       {"source", "extkit"},
                       {"message", finding.help.empty() ? finding.message : finding.message + "\n" + finding.help}};
    if (!related.empty()) json.add("relatedInformation", std::move(related));
    return json;
}

void Publisher::warn(const std::string& message) {
    if (told_.insert(message).second)
        notify_("window/showMessage", Object{{"type", warning_message}, {"message", "extkit: " + message}});
}

void Publisher::collect(const Mod& mod, Session& session, std::map<std::string, Batch>& batches) {
    Locator locator(session, mod);
    for (const Finding& finding : mod.result().findings) {
        const Location& at = shown_at(finding, mod, session, locator);
        const bool is_archive = at.line == 0 && at.file.ends_with(".pak");
        const Locator::Text* text = is_archive ? nullptr : locator.text_of(at.file);
        if (text == nullptr) {
            warn(finding.message);
            continue;
        }
        Batch& batch = batches[text->uri];
        if (batch.diagnostics.size() == most_for_a_file) continue;
        Json json = diagnostic(finding, at, locator);
        if (batch.keys.insert(to_string(json)).second) batch.diagnostics.push_back(std::move(json));
    }
    for (const Skipped& skipped : mod.result().skipped) {
        const std::string message = fmt::format("{}: skipped {}: {}", mod.anchor(), skipped.check, skipped.why);
        if (told_.insert(message).second)
            notify_("window/logMessage", Object{{"type", info_message}, {"message", message}});
    }
}

void Publisher::publish(Session& session) {
    if (!session.check() && expected_.empty()) return;
    std::map<std::string, Batch> batches;
    for (const Mod* mod : session.mods()) collect(*mod, session, batches);
    for (const auto& entry : published_) batches.try_emplace(entry.first);
    for (const std::string& uri : expected_) batches.try_emplace(uri);

    auto before = std::exchange(published_, {});
    for (auto& [uri, batch] : batches) {
        if (expected_.erase(uri) > 0 || batch.keys != before[uri]) {
            Json params = Object{{"uri", uri}};
            if (const Buffer* open = session.buffer(uri); open != nullptr && open->version.kind() == Json::Kind::number)
                params.add("version", open->version);
            params.add("diagnostics", std::move(batch.diagnostics));
            notify_("textDocument/publishDiagnostics", std::move(params));
        }
        if (!batch.keys.empty()) published_[uri] = std::move(batch.keys);
    }
}

}  // namespace extkit::lsp
