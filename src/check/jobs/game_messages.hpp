#pragma once

// From a message of the game to the rules that carry it.

#include <string>
#include <string_view>
#include <vector>

#include "extkit/source/finding.hpp"

namespace extkit {

/// The lower-case words of a message, so that case and punctuation need not be as the game has them.
using MessageWords = std::vector<std::string>;
MessageWords message_words(std::string_view text);

/// Whether the words of `phrase` occur in a row. One such as `<name>` stands for any name.
bool has_phrase(const MessageWords& words, const MessageWords& phrase);

class GameMessages {
public:
    GameMessages();

    /// The rules with a message that occurs in `line`.
    [[nodiscard]] std::vector<const Rule*> rules_in(std::string_view line) const;
    /// The rules with a message of which `part` is a part.
    [[nodiscard]] std::vector<const Rule*> rules_with_part(std::string_view part) const;

private:
    struct Known {
        const Rule* rule = nullptr;
        MessageWords words;
    };

    std::vector<Known> known_;  // Those of one rule are adjacent.
};

}  // namespace extkit
