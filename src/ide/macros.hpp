#pragma once

// What a macro call or an include refers to, and what it yields.

#include <string>
#include <string_view>
#include <vector>

#include "ide/view.hpp"

namespace extkit::ide {

/// A `(define ...)` as written. It is valid as long as the view is.
class Define {
public:
    explicit Define(const detail::Provenance& name);

    [[nodiscard]] const detail::Provenance& place() const { return place_; }
    [[nodiscard]] std::string_view name() const;
    [[nodiscard]] std::string_view body() const;
    [[nodiscard]] std::string comment() const;
    /// A call with all that the body takes: `("gait" s(…) a(…))`.
    [[nodiscard]] std::string signature() const;

private:
    [[nodiscard]] bool is_written_out() const { return role_of(place_.file->syntax, token_) == Role::defined_macro; }

    detail::Provenance place_;
    std::uint32_t token_;
};

/// The defines that the quoted name at token `index` reaches; several if its text is read more than once.
std::vector<Define> defines_of(View& view, std::uint32_t index);

/// The latest define of each name that can be called at the cursor.
std::vector<Define> defines_in_sight(View& view);

/// The outermost nodes that the call or include at token `index` yields the first time that it is read. Nothing if it
/// never is.
std::optional<std::vector<Node>> yield_of(View& view, std::uint32_t index);

/// Blocks on lines of their own, and values side by side. It stops after the node that passes `most_bytes`.
std::string to_text(const std::vector<Node>& nodes, std::size_t most_bytes = std::string::npos);

}  // namespace extkit::ide
