#pragma once

// Findings in the protocol's form.

#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>

#include "ide/session/findings.hpp"
#include "lsp/json.hpp"

namespace extkit::lsp {

Json diagnostic(const ide::ShownFinding& shown);

/// Keeps the editor's list of findings up to date, and sends only what has changed.
class Publisher {
public:
    using Notify = std::function<void(std::string_view method, Json params)>;

    explicit Publisher(Notify notify) : notify_(std::move(notify)) {}

    /// The editor waits for the findings of this file, even if they are as before.
    void expect(const std::string& uri) { expected_.insert(uri); }
    void publish(ide::Session& session);
    /// Shows a message, unless that has been shown before.
    void warn(const std::string& message);

private:
    /// The diagnostics of one file, each once.
    struct Batch {
        Array diagnostics;
        std::set<std::string> keys;
    };

    void collect(const ide::Mod& mod, ide::Session& session, std::map<std::string, Batch>& batches);

    Notify notify_;
    std::set<std::string> expected_;
    std::map<std::string, std::set<std::string>> published_;  // The keys of each batch.
    std::set<std::string> shown_;
};

}  // namespace extkit::lsp
