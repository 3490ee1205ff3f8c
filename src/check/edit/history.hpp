#pragma once

// Finds a node of an earlier reading again, after edits have moved its text.

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "extkit/document/document.hpp"

namespace extkit::edit {

class History {
public:
    /// `edits` were made to `before`, which was the text of `file`.
    void record(const std::string& file, std::string_view before, const std::vector<Edit>& edits);

    /// The block of `now` that `block` has become. Empty if it is gone, or if it was read from other texts.
    [[nodiscard]] Node find_again(Node block, const Document& now) const;

private:
    struct Move {
        std::size_t offset = 0;
        std::size_t removed = 0;
        std::size_t added = 0;
    };
    struct Step {
        std::size_t hash = 0;  ///< Of the text before it.
        std::vector<Move> moves;
    };

    [[nodiscard]] std::optional<std::size_t> follow(const std::string& file, std::string_view bytes,
                                                    std::size_t offset) const;

    std::map<std::string, std::vector<Step>> steps_;
};

}  // namespace extkit::edit
