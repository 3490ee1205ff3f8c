#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "ide/session/positions.hpp"

namespace extkit::ide {

struct TextChange {
    std::optional<Range> range;  ///< Nothing for the whole text.
    std::string text;
};

/// A file that is open in the editor.
struct Buffer {
    enum class Encoding : std::uint8_t { utf8, utf8_with_mark, windows1251 };

    std::string uri;
    std::string path;    ///< As a workspace takes it.
    std::string anchor;  ///< The folder of its `Mod`; empty for a text that has no file.
    std::optional<std::int32_t> version;
    std::string text;  ///< As the editor has it: UTF-8.
    Encoding encoding = Encoding::utf8;
    bool was_edited = false;

    void apply(const TextChange& change);

    /// Takes the encoding of the file on disk, in which the editor will save it again.
    void learn_encoding();

    /// What saving would write. The rules check bytes, as the game does.
    [[nodiscard]] std::string bytes() const;
};

}  // namespace extkit::ide
