#pragma once

// A file with its macros, includes and arithmetic expanded: a read-only tree whose every value knows where it was
// written. Nothing here fails: bad input becomes findings, and a lookup that finds nothing gives an empty node.

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "extkit/source/finding.hpp"

namespace extkit {

namespace detail {
struct Tree;
struct Access;
}  // namespace detail

class NodeRange;

/// A view of one block or value, valid while a copy of its `Document` lives. Safe to use from any thread.
///
/// Every function can be called on an empty node, so a chain needs one check, at its end:
///
///     // {Chassis "foot" {Run {Walk 5.25 1.8 400}}}
///     document.root()["chassis"]["run"]["walk"].value(0).number()  // 5.25
class Node {
public:
    enum class Kind : std::uint8_t {
        none,
        block,
        word,
        string,
        integer,
        real,     ///< A number with a point or an exponent, or the result of arithmetic.
        invalid,  ///< Text that could not be read. A finding reports it.
    };

    Node() = default;
    explicit operator bool() const { return tree_ != nullptr; }
    friend bool operator==(Node, Node) = default;

    [[nodiscard]] Kind kind() const;

    /// A value as UTF-8: a string without its quotes and escapes, a word or number as spelt. Empty for a block.
    [[nodiscard]] std::string text() const;
    /// Empty unless this is an integer or a real. It can be infinite, as `(/ 1 0)` is.
    [[nodiscard]] std::optional<double> number() const;
    /// Empty unless this is an integer that fits.
    [[nodiscard]] std::optional<std::int64_t> integer() const;

    /// The first item of a block as written, a string without its quotes. Empty if that is a block, and for the root.
    [[nodiscard]] std::string_view key() const;
    /// Whether this is a block with that key, or a word or string with that text, ignoring ASCII letter case.
    [[nodiscard]] bool is(std::string_view name) const;
    /// Whether this is a block that `{##` switches off.
    [[nodiscard]] bool disabled() const;

    /// All that a block holds, in order: its key, values and blocks, disabled ones too.
    [[nodiscard]] NodeRange items() const;
    /// The blocks in a block that are not disabled.
    [[nodiscard]] NodeRange blocks() const;
    /// The items after the key that are not blocks.
    [[nodiscard]] NodeRange values() const;
    /// One of `values()`, counted from 0.
    [[nodiscard]] Node value(std::size_t index) const;
    /// The last of `blocks()` with that key, since later blocks win.
    [[nodiscard]] Node operator[](std::string_view key) const;
    /// The last of `blocks()` with that key whose first value is `name`: `find("extender", "vitality")`.
    [[nodiscard]] Node find(std::string_view key, std::string_view name) const;

    /// Where it was written. A value that came from a macro argument points at the argument.
    [[nodiscard]] Location location() const;
    /// The macro calls and includes that brought it here, innermost first.
    [[nodiscard]] std::vector<Note> trace() const;
    /// Identifies it within its document, and rises in document order. The root is 0.
    [[nodiscard]] std::uint32_t id() const { return id_; }

private:
    friend struct detail::Access;
    Node(const detail::Tree* tree, std::uint32_t id) : tree_(tree), id_(id) {}

    const detail::Tree* tree_ = nullptr;
    std::uint32_t id_ = 0;
};

/// Some of the items of a block, for a range-based `for`. It is valid as long as a `Node` is.
class NodeRange {
public:
    class Iterator {
    public:
        using iterator_category = std::input_iterator_tag;
        using value_type = Node;
        using difference_type = std::ptrdiff_t;
        using pointer = void;
        using reference = Node;

        Node operator*() const { return node_; }
        Iterator& operator++();
        Iterator operator++(int) {
            const Iterator before = *this;
            ++*this;
            return before;
        }
        friend bool operator==(const Iterator& a, const Iterator& b) { return a.node_ == b.node_; }

    private:
        friend struct detail::Access;
        Node node_;
        std::uint32_t end_ = 0;
        std::uint8_t filter_ = 0;
    };

    [[nodiscard]] Iterator begin() const { return first_; }
    [[nodiscard]] Iterator end() const { return {}; }
    [[nodiscard]] bool empty() const { return !*first_; }
    /// The first item, or an empty node.
    [[nodiscard]] Node front() const { return *first_; }
    /// Counts the items, one by one.
    [[nodiscard]] std::size_t size() const;

private:
    friend struct detail::Access;
    Iterator first_;
};

/// The result of reading one root file. Copies are cheap and share one immutable tree, which needs neither the
/// workspace nor the files any more. Safe to use from any thread.
class Document {
public:
    /// A document with nothing in it.
    Document();

    /// A block without a key that holds the top level.
    [[nodiscard]] Node root() const;
    /// The node with that `Node::id()`, such as the `origin` of a typed value. Empty if there is none.
    [[nodiscard]] Node node(std::uint32_t id) const;
    /// The root file, as findings name it.
    [[nodiscard]] const std::string& file() const;
    /// What went wrong in reading. The tree holds all that could be read despite these findings.
    [[nodiscard]] const std::vector<Finding>& findings() const;
    /// Whether no finding is an error.
    [[nodiscard]] bool ok() const;

private:
    friend struct detail::Access;
    explicit Document(std::shared_ptr<const detail::Tree> tree);

    std::shared_ptr<const detail::Tree> tree_;
};

}  // namespace extkit
