#include "lsp/diagnostics.hpp"

#include <utility>

#include <fmt/format.h>

#include "lsp/ranges.hpp"

namespace extkit::lsp {
namespace {

constexpr int warning_message = 2;
constexpr int info_message = 3;

int severity_number(Severity severity) {
    return severity == Severity::error ? 1 : severity == Severity::warning ? 2 : 3;
}

}  // namespace

Json diagnostic(const ide::ShownFinding& shown) {
    const Finding& finding = *shown.finding;
    Array related;
    for (const ide::ShownFinding::Related& each : shown.related)
        related.emplace_back(Object{{"location", to_json(each.place)}, {"message", each.message}});
    Json json = Object{{"range", to_json(shown.range)},
                       {"severity", severity_number(finding.severity)},
                       {"code", finding.rule},
                       {"source", "extkit"},
                       {"message", finding.help.empty() ? finding.message : finding.message + "\n" + finding.help}};
    if (!related.empty()) json.add("relatedInformation", std::move(related));
    return json;
}

void Publisher::warn(const std::string& message) {
    if (shown_.insert(message).second)
        notify_("window/showMessage", Object{{"type", warning_message}, {"message", "extkit: " + message}});
}

void Publisher::collect(const ide::Mod& mod, ide::Session& session, std::map<std::string, Batch>& batches) {
    const ide::ShownFindings shown = ide::shown_findings(session, mod);
    for (const Finding* finding : shown.without_place) warn(finding->message);
    for (const auto& [uri, findings] : shown.by_uri) {
        Batch& batch = batches[uri];
        for (const ide::ShownFinding& finding : findings) {
            Json json = diagnostic(finding);
            if (batch.keys.insert(to_string(json)).second) batch.diagnostics.push_back(std::move(json));
        }
    }
    for (const Skipped& skipped : mod.result().skipped) {
        const std::string message = fmt::format("{}: skipped {}: {}", mod.anchor(), skipped.check, skipped.why);
        if (shown_.insert(message).second)
            notify_("window/logMessage", Object{{"type", info_message}, {"message", message}});
    }
}

void Publisher::publish(ide::Session& session) {
    if (!session.check() && expected_.empty()) return;
    std::map<std::string, Batch> batches;
    for (const ide::Mod* mod : session.mods()) collect(*mod, session, batches);
    for (const auto& entry : published_) batches.try_emplace(entry.first);
    for (const std::string& uri : expected_) batches.try_emplace(uri);

    auto before = std::exchange(published_, {});
    for (auto& [uri, batch] : batches) {
        if (expected_.erase(uri) > 0 || batch.keys != before[uri]) {
            Json params = Object{{"uri", uri}};
            if (const ide::Buffer* open = session.buffer(uri); open != nullptr && open->version)
                params.add("version", *open->version);
            params.add("diagnostics", std::move(batch.diagnostics));
            notify_("textDocument/publishDiagnostics", std::move(params));
        }
        if (!batch.keys.empty()) published_[uri] = std::move(batch.keys);
    }
}

}  // namespace extkit::lsp
