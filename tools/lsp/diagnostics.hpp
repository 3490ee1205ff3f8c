#pragma once

// Findings in the protocol's form.

#include <map>
#include <set>
#include <string>

#include "ide/session/session.hpp"
#include "lsp/client.hpp"

namespace extkit::lsp {

Json diagnostic(const ide::ShownFinding& shown);

/// Keeps the editor's list of findings up to date, and sends only what has changed.
class Publisher {
public:
    explicit Publisher(Client& client) : client_(client) {}

    /// The editor waits for the findings of this file, even if they are as before.
    void expect(const std::string& uri) { expected_.insert(uri); }
    [[nodiscard]] bool is_awaited() const { return !expected_.empty(); }
    /// Sends the findings of the last check.
    void publish(const ide::Session& session);

private:
    /// The findings of one file.
    struct Batch {
        std::string uri;
        ide::ShownFindings findings;
        std::set<std::string> sent;  ///< Each as JSON.
        bool is_expected = false;
    };
    /// By the file, since editors and the server spell its URI in different ways.
    using Batches = std::map<std::string, Batch>;

    Batches collect(const ide::Session& session);
    void send(const ide::Session& session, const std::string& uri, Array diagnostics);

    Client& client_;
    std::set<std::string> expected_;
    Batches published_;
};

}  // namespace extkit::lsp
