#include "lsp/diagnostics.hpp"

#include <utility>

#include <fmt/format.h>

#include "base/disk.hpp"
#include "base/text.hpp"
#include "base/uri.hpp"
#include "ide/session/findings.hpp"
#include "lsp/ranges.hpp"

namespace extkit::lsp {
namespace {

/// Editors show no more than this, and most findings in such a file have one cause.
constexpr std::size_t most_for_a_file = 1000;

/// The same for every spelling of a URI.
std::string identity_of(const std::string& uri) {
    const std::optional<ide::PackedFile> packed = ide::read_archive_uri(uri);
    const std::string name = packed ? ide::archive_uri(*packed) : path_of_uri(uri).value_or(uri);
    return case_on_disk == LetterCase::ignored ? lower(name) : name;
}

int severity_number(Severity severity) {
    return severity == Severity::error ? 1 : severity == Severity::warning ? 2 : 3;
}

}  // namespace

Json diagnostic(const ide::ShownFinding& shown) {
    const Finding& finding = shown.finding;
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

Publisher::Batches Publisher::collect(const ide::Session& session) {
    Batches batches;
    for (const ide::Mod* mod : session.mods()) {
        for (const auto& shown : mod->findings()) {
            const Finding& finding = shown->finding;
            if (shown->is_announced) client_.warn_once(finding.message);
            if (shown->uri.empty()) continue;
            Batch& batch = batches[identity_of(shown->uri)];
            if (batch.uri.empty()) batch.uri = shown->uri;
            if (batch.findings.size() < most_for_a_file) batch.findings.push_back(shown);
        }
        for (const Skipped& skipped : mod->skipped())
            client_.log_once(fmt::format("{}: skipped {}: {}", mod->anchor(), skipped.check,
                                         ide::with_settings_for_options(skipped.why)));
    }
    for (const auto& [identity, batch] : published_) batches[identity].uri = batch.uri;
    for (const std::string& uri : std::exchange(expected_, {})) {
        Batch& batch = batches[identity_of(uri)];
        batch.uri = uri;
        batch.is_expected = true;
    }
    for (const std::string& uri : session.open_uris()) {
        if (const auto batch = batches.find(identity_of(uri)); batch != batches.end()) batch->second.uri = uri;
    }
    return batches;
}

void Publisher::send(const ide::Session& session, const std::string& uri, Array diagnostics) {
    Json params = Object{{"uri", uri}};
    if (const ide::Buffer* open = session.buffer(uri); open != nullptr && open->version)
        params.add("version", *open->version);
    params.add("diagnostics", std::move(diagnostics));
    client_.notify("textDocument/publishDiagnostics", std::move(params));
}

void Publisher::publish(const ide::Session& session) {
    Batches batches = collect(session);
    for (auto& [identity, batch] : batches) {
        Batch& before = published_[identity];
        if (!before.sent.empty() && before.uri != batch.uri) {
            send(session, before.uri, {});
            before = {};
        }
        if (!batch.is_expected && batch.findings == before.findings) {
            batch.sent = std::move(before.sent);
            continue;
        }
        Array diagnostics;
        for (const auto& shown : batch.findings) {
            Json json = diagnostic(*shown);
            if (batch.sent.insert(to_string(json)).second) diagnostics.push_back(std::move(json));
        }
        if (batch.is_expected || batch.sent != before.sent) send(session, batch.uri, std::move(diagnostics));
    }
    std::erase_if(batches, [](const auto& entry) { return entry.second.findings.empty(); });
    published_ = std::move(batches);
}

}  // namespace extkit::lsp
