#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "expand/tree.hpp"
#include "ide/session/positions.hpp"
#include "ide/session/session.hpp"

namespace extkit::ide {

/// Says where places of a mod's files are, in the editor's terms. Valid until a file or a setting changes.
class Locator {
public:
    struct Text {
        const File* file = nullptr;
        std::string uri;
        std::shared_ptr<const ParsedFile> parsed;
        Positions positions;
    };

    Locator(Session& session, const Mod& mod) : session_(session), mod_(mod) {}

    /// The file that findings call `name`, or null.
    const File* file_named(const std::string& name);
    /// Null if the editor cannot be sent there.
    const Text* text_of(const File* file);
    const Text* text_of(const std::string& name) { return text_of(file_named(name)); }

    /// Each gives nothing if the editor cannot be sent there.
    std::optional<FileRange> locate(const File* file, std::size_t start = 0, std::size_t end = 0);
    std::optional<FileRange> locate(const detail::Provenance& place);
    std::optional<FileRange> locate(const Location& location);
    std::optional<FileRange> locate(const extkit::FileRange& place);

private:
    std::string uri_of(const File& file, const ParsedFile& parsed);

    Session& session_;
    const Mod& mod_;
    std::map<std::string, const File*> files_;
    std::map<const File*, std::optional<Text>> texts_;
};

}  // namespace extkit::ide
