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
    std::string uri;
    std::string path;    ///< As findings name it.
    std::string anchor;  ///< The folder of its `Mod`; empty for a text that has no file.
    std::optional<std::int32_t> version;
    std::string text;   ///< As the editor has it: UTF-8.
    std::string saved;  ///< The bytes on disk, whose encoding the editor will save it in again.
    bool was_edited = false;
    bool is_packed = false;   ///< It shows an entry of an archive, which no edit changes.
    bool is_misread = false;  ///< The editor has read the file in another encoding than its own.

    /// Starts with the text that the editor has read from the file.
    void open(std::string first_text);
    void apply(const TextChange& change);
    void read_saved();

    /// What saving would write. The rules check bytes, as the game does.
    [[nodiscard]] std::string bytes() const;
};

}  // namespace extkit::ide
