#pragma once

// Any number of edits to any number of files, which are checked and then written together.

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "extkit/check/check.hpp"
#include "extkit/document/edit.hpp"
#include "extkit/document/literal.hpp"

namespace extkit {

/// What an edit applies to: all blocks that a query finds, or one node. The empty query stands for the top level.
///
/// A node comes from a document of the edited file, which must live during the call. It may have been read before
/// earlier edits of the session, unless one of those removed or replaced it.
class Selection {
public:
    Selection(std::string query) : query_(std::move(query)) {}
    Selection(std::string_view query) : query_(query) {}
    Selection(const char* query) : query_(query) {}
    Selection(const Query& query) : query_(query.text()) {}
    Selection(Node node) : node_(node), is_node_(true) {}

private:
    friend class EditSession;

    std::string query_;
    Node node_;
    bool is_node_ = false;
};

/// Where inserted text goes.
enum class Placement : std::uint8_t {
    inside,  ///< At the end of the selected block.
    before,
    after,
};

struct EditOptions {
    bool shared = false;  ///< As in `ValueEdit`.
    std::string into;     ///< As in `ValueEdit`.
    CheckOptions check;   ///< The rules that judge the result.
};

/// Each edit sees those before it, and changes no byte but its own. One that fails changes nothing, and the session
/// goes on. An edit gives what it changed, with `column` 0 for a whole block, and places as they were before it.
///
/// A session has its own view of the files: it never changes the workspace, so reload that after `commit`. Use it on
/// one thread at a time. A session that was moved from can only be assigned to or destroyed.
class EditSession {
public:
    /// Text that `Workspace::set_text` has staged by now is what gets edited, and is saved with the edits to it.
    explicit EditSession(const Workspace& workspace, EditOptions options = {});
    EditSession(EditSession&& other) noexcept;
    EditSession& operator=(EditSession&& other) noexcept;
    ~EditSession();

    /// A file with the edits so far.
    [[nodiscard]] Document read(std::string_view path) const;

    /// Gives each block all its new values, or a node that is a value its one. A string that replaces a word is written
    /// as a word if it is one, and a word that replaces a string as a string.
    [[nodiscard]] Loaded<std::vector<ChangedValue>> set(std::string_view path, const Selection& selection,
                                                        const std::vector<Literal>& values);
    /// `text` is blocks, macro calls, includes and comments, in UTF-8. It takes the indentation of its neighbours, and
    /// the line ends, brackets and encoding of the file.
    [[nodiscard]] Loaded<std::vector<ChangedValue>> insert(std::string_view path, const Selection& selection,
                                                           std::string_view text,
                                                           Placement placement = Placement::inside);
    /// Puts `text`, as for `insert`, in the place of each block.
    [[nodiscard]] Loaded<std::vector<ChangedValue>> replace(std::string_view path, const Selection& selection,
                                                            std::string_view text);
    /// Removes each block, and its line if that holds nothing else. Comments outside it stay.
    [[nodiscard]] Loaded<std::vector<ChangedValue>> remove(std::string_view path, const Selection& selection);

    /// What `commit` would write, sorted by name. `before` is empty for a staged file that is not on disk yet.
    /// `to_diff` in `extkit/report/edits.hpp` shows it.
    [[nodiscard]] std::vector<ChangedFile> files() const;

    /// The errors and warnings that `extkit::check` gives with the edits and not without them.
    [[nodiscard]] std::vector<Finding> check();

    /// Writes all files in one `Transaction`, or none if `check` finds an error or the transaction fails. Gives the
    /// files written, and the findings of both. After success the session starts afresh; otherwise it keeps its edits.
    [[nodiscard]] Loaded<std::vector<ChangedFile>> commit(const std::atomic<bool>* stop = nullptr);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace extkit
