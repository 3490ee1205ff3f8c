#pragma once

// The include graph across all layers. It serves `check`, `--watch` and the language server.

#include <span>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "files/layers.hpp"
#include "syntax/syntax_tree.hpp"

namespace extkit {

/// The files that one file names. Includes in macro bodies and mod lists count whether they run or not.
struct Links {
    std::vector<const File*> includes;    ///< An item's `.presets` too.
    std::vector<const File*> extensions;  ///< What `{extension "x"}` names, which the game reads as a root.
    std::vector<std::string> missing;     ///< The paths of the index that it would read, and no layer has.

    [[nodiscard]] bool empty() const { return includes.empty() && extensions.empty() && missing.empty(); }
    friend bool operator==(const Links&, const Links&) = default;
};

/// The includes and extensions that a text writes, packed into a string. They depend on nothing but the text.
std::string written_links(const SyntaxTree& syntax);

/// For a caller that passes over the tokens itself: appends the link whose keyword is the token, if it is one.
void add_written_link(std::string& packed, const SyntaxTree& syntax, std::size_t index);

/// False for nearly all tokens that are no such keyword.
constexpr bool may_start_link(const Token& token) {
    return token.length == std::string_view("include").size() || token.length == std::string_view("extension").size();
}

/// Follows what `written_links` gave for the text of `file`.
Links follow_links(const Layers& layers, const File& file, std::string_view written);

class IncludeGraph {
public:
    /// Replaces what is known of the files that `file` names. Returns whether that changed anything.
    bool set(const File* file, Links links);

    /// The files that include this one directly.
    [[nodiscard]] std::span<const File* const> includers(const File* file) const;
    /// The same with those that name it as an extension. This one searches the whole index.
    [[nodiscard]] std::unordered_set<const File*> namers(const File* file) const;
    [[nodiscard]] bool is_extension(const File* file) const;
    [[nodiscard]] const Links& links(const File* file) const;

    /// The files that name others, in no order.
    [[nodiscard]] std::vector<const File*> linking_files() const;

    /// The given files, and all that include one of them through any number of steps.
    [[nodiscard]] std::unordered_set<const File*> reaching(std::vector<const File*> files) const;

private:
    struct Entry {
        Links links;
        std::vector<const File*> includers;
        std::size_t extended = 0;
    };
    [[nodiscard]] const Entry& entry(const File* file) const;

    std::unordered_map<const File*, Entry> entries_;
};

}  // namespace extkit
