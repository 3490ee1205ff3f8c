#pragma once

// The first step of an edit: what each value of the document should become, wherever it is written.

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "extkit/document/edit.hpp"

namespace extkit::edit {

struct ValueChange {
    enum class Kind : std::uint8_t {
        replace,
        multiply,  ///< `value` is arithmetic, and `text` the factor.
        append,    ///< `value` is the last value or the key, which `text` is to follow.
        remove,
        keep,  ///< It is already as wanted, and must stay so.
    };

    Kind kind = Kind::replace;
    const QueryMatch* match = nullptr;
    std::size_t index = 0;  ///< Among the block's values.
    std::string_view name;  ///< Of its column, if it has one.
    Node value;
    std::string text;      ///< UTF-8.
    double rounding = 0;   ///< How far a product may be off, since what it is computed from is rounded.
    bool follows = false;  ///< It is computed from another value that changes, so its own text stays.

    [[nodiscard]] bool is_written() const { return kind != Kind::keep && !follows; }
};

/// "value 1 of `run/walk`", for messages.
std::string subject(const ValueChange& request);

/// The value that a request to multiply should produce.
double scaled_value(const ValueChange& request);

/// What is wrong with an edit whatever it is applied to, or nothing.
std::string problem_with(const ValueEdit& edit);

/// Returns the requested changes for each match, in order.
std::vector<ValueChange> value_changes_for(const Document& document, std::span<const QueryMatch> matches,
                                           const ValueEdit& edit, std::vector<Finding>& findings);

/// A new text for one value that a block has.
struct NewValue {
    const QueryMatch* match = nullptr;
    std::size_t index = 0;
    std::string text;  ///< As for `ValueEdit::values`.
};

/// Returns the requested change for each new value. No other column follows it.
std::vector<ValueChange> value_changes_for(const Document& document, std::span<const NewValue> values,
                                           std::vector<Finding>& findings);

}  // namespace extkit::edit
