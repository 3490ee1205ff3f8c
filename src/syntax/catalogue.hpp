#pragma once

// The gettext catalogues, `.pot` and `.po`, in which Gates of Hell keeps its texts.

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace extkit {

struct Catalogue {
    /// The strings after one keyword.
    struct Field {
        std::string_view written;  ///< From the first quote to the last. Empty if there is no string.
        std::string text;          ///< Joined and without the quotes. Escapes stay as they are written.
    };

    struct Entry {
        std::optional<Field> context;
        std::optional<Field> original;
        std::optional<Field> translation;
        bool is_fuzzy = false;
        bool is_damaged = false;  ///< It has a mistake, so its fields may be cut short.
    };

    struct Mistake {
        std::string_view place;
        std::string message;
    };

    static constexpr std::size_t most_mistakes = 100;

    std::vector<Entry> entries;
    std::vector<Mistake> mistakes;  ///< At most one for each entry.
};

/// Takes any bytes, in time and memory that are linear in their size. The views of the result point into them.
Catalogue parse_catalogue(std::string_view bytes);

}  // namespace extkit
