#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "ide/session/locator.hpp"
#include "ide/tokens.hpp"

namespace extkit::ide {

/// The file that a request is about: as written, and as the game reads it through one of its roots.
class View {
public:
    /// A file that is not open is read from its layer. Nothing if there is no such file.
    static std::optional<View> of(Session& session, const std::string& address, std::optional<Position> position);

    Session& session;
    Mod& mod;
    Locator locator;
    const File& file;
    std::string uri;
    std::shared_ptr<const ParsedFile> parsed;
    Positions positions;
    bool is_packed;
    bool is_misread = false;  ///< The editor's text is not this one, so edits would miss their places.
    std::uint32_t cursor = 0;
    std::uint32_t token = Token::none;  ///< The one under the cursor.

    [[nodiscard]] const SyntaxTree& syntax() const { return parsed->syntax; }
    [[nodiscard]] Range range_of(std::uint32_t index) const;

    /// The root is expanded on first use, with the flag of any mod list around the cursor set so that the list is read.
    const Document& document();
    const File& root();
    const detail::Tree& tree() { return detail::Access::tree(document()); }

    /// The first node that was written at `offset`, after the blocks around it from the top level inwards. Empty if
    /// that text is never read. A block is written at its opening bracket.
    std::vector<Node> nodes_at(std::uint32_t offset);

    /// The same for the token under the cursor.
    std::vector<Node> nodes_under_cursor();

    /// The file that the path at token `index` names, or null.
    const File* file_at(std::uint32_t index);

private:
    View(Session& owner, Mod& home, const File& shown, const Buffer& buffer, std::shared_ptr<const ParsedFile> text);
    [[nodiscard]] std::vector<std::string> flags() const;
    [[nodiscard]] bool covers(const detail::Provenance& place, std::uint32_t offset) const;
    bool is_written_at(const detail::NodeData& node, std::uint32_t offset);

    const File* root_ = nullptr;
    std::optional<Document> document_;
};

/// The file that a path which is written in `file` names, or null.
const File* named_file(const Mod& mod, const File& file, const SyntaxTree& syntax, std::uint32_t index);

/// The file whose text a frame reads, before any arguments are pasted in.
const ParsedFile* file_of(const detail::Tree& tree, const detail::Frame& frame);

}  // namespace extkit::ide
