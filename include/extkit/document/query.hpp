#pragma once

// Picking blocks out of a document by their path.

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "extkit/document/document.hpp"

namespace extkit {

namespace detail {
struct QuerySteps;
}

/// A block that a query found. It is valid as long as a `Node` is.
struct QueryMatch {
    Node block;
    std::string path;  ///< A query that finds this block and no other.
};

/// A path such as `chassis[foot]/run/walk`, whose steps are keys in any letter case.
///
///     run|crawl        either key            *, wal*    any text
///     chassis[foot]    by its first value    forth#2    the second such block of its parent
///     **               any number of steps   "a/b"      a key with signs in it
///
/// Disabled blocks are never found. Copies are cheap, and a query is safe to use from any thread.
class Query {
public:
    /// If the text is not a valid query, `error` says why and the query finds nothing.
    explicit Query(std::string_view text);

    [[nodiscard]] bool ok() const { return error().empty(); }
    /// What is wrong with the text, and at which character. Empty if nothing is.
    [[nodiscard]] const std::string& error() const;
    [[nodiscard]] const std::string& text() const;

    /// The blocks below `top` that the path leads to, in document order.
    [[nodiscard]] std::vector<QueryMatch> find(Node top) const;

    /// For a query that finds nothing below `top`: a line that says at which step it fails and what is there instead.
    [[nodiscard]] std::string explain_miss(Node top) const;

private:
    std::shared_ptr<const detail::QuerySteps> steps_;
};

}  // namespace extkit
