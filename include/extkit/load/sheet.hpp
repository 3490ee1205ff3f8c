#pragma once

// Values as CSV for a spreadsheet, and the edited sheet back as an edit. docs/editing.md describes the format.

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "extkit/document/edit.hpp"

namespace extkit {

enum class DecimalMark : std::uint8_t { point, comma };

[[nodiscard]] std::string_view to_string(DecimalMark mark);

/// Gathers matches into a sheet, with a row for each and a cell for each value. For one thread at a time.
class SheetWriter {
public:
    /// With a decimal comma, semicolons separate the cells.
    explicit SheetWriter(DecimalMark mark = DecimalMark::point);
    SheetWriter(SheetWriter&& other) noexcept;
    SheetWriter& operator=(SheetWriter&& other) noexcept;
    ~SheetWriter();

    /// Adds what a `Query` or `EffectiveValues` found for `document`, whose workspace must still be as it was.
    void add(const Document& document, std::span<const QueryMatch> matches);

    /// The whole file, in UTF-8.
    [[nodiscard]] std::string csv() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

struct SheetOptions {
    std::string name = "<sheet>";  ///< What findings call the sheet.
    /// Needed only for a number that could be read in two ways, such as `1,250`, which is an error without it.
    std::optional<DecimalMark> decimal;
    bool shared = false;  ///< As in `ValueEdit`.
    std::string into;     ///< As in `ValueEdit`.
};

/// Plans writing back the cells of a sheet that were changed since its export, and verifies that as `plan_edit` does.
/// An edited row must be of a file at or below `path` that has not changed meanwhile.
[[nodiscard]] EditPlan plan_sheet(const Workspace& workspace, std::string_view path, std::string_view csv,
                                  const SheetOptions& options = {});

}  // namespace extkit
