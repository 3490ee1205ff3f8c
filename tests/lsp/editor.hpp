#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "lsp/server.hpp"
#include "support/temp_folder.hpp"

namespace extkit::test {

using Lines = std::vector<std::string>;

/// A client of a server in this process. Files are named from the folder, and places are written `line:character`.
class Editor {
public:
    /// `settings` and the client's `abilities` are JSON. The editor opens `folders`, or else the whole folder.
    explicit Editor(const TempFolder& folder, std::string_view settings = "{}", std::string_view abilities = "{}",
                    const Lines& folders = {});

    /// Sends bytes as they are, and gives the messages that come back.
    std::vector<lsp::Json> send(std::string_view bytes);
    void notify(std::string_view method, const lsp::Json& params);
    lsp::Json request(std::string_view method, const lsp::Json& params);

    /// Opens a file with the text that it has on disk.
    void open(const std::string& name);
    /// Opens a file or replaces its text. A `|` is taken out, and places the cursor.
    void type(const std::string& name, std::string text);
    /// Writes the text that was last typed to disk.
    void save();
    void close(const std::string& name);
    /// `type` is 1 for created, 2 for changed and 3 for deleted.
    void report_on_disk(const std::string& name, int type);

    /// Asks about the file that was last typed, at its cursor.
    lsp::Json ask(std::string_view method, lsp::Object further = {});
    /// The same for an answer that is a list of places, each as `name line:character`.
    Lines places(std::string_view method, lsp::Object further = {});
    /// Each as `rule line:character`.
    Lines findings(const std::string& name);
    /// The text that was last typed, with the protocol's edits made.
    [[nodiscard]] std::string edited(const lsp::Json& edits) const;

    /// The parameters of the last message of that method; null if none has come.
    [[nodiscard]] lsp::Json last(const std::string& method) const;
    [[nodiscard]] std::string uri(const std::string& name) const;

    std::map<std::string, lsp::Json> diagnostics;  ///< By URI.
    Lines warnings;
    Lines notices;
    std::multimap<std::string, lsp::Json> received;  ///< The parameters of each message, by its method.

private:
    const TempFolder& folder_;
    lsp::FrameReader replies_;
    lsp::Server server_;
    std::map<std::string, std::string> texts_;
    std::string current_;
    lsp::Json cursor_;
};

/// One member of each item of a list.
Lines each(const lsp::Json& list, std::string_view member);

}  // namespace extkit::test
