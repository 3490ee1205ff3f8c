#pragma once

// A sheet as a spreadsheet has saved it, reduced to the rows that were edited.

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "extkit/load/sheet.hpp"
#include "load/sheet/stamp.hpp"

namespace extkit::sheet {

struct SavedRow {
    Location location;
    std::string file;
    std::string path;
    std::string origin;  ///< The root that has the block, if `file` inherits it.
    Stamp stamp;
    std::map<std::size_t, std::string> values;  ///< The cells by the index of their value. A column may be deleted.
};

struct SavedSheet {
    std::vector<SavedRow> edited;
    std::optional<DecimalMark> mark;  ///< If the user or the sheet leaves no doubt.
    bool is_utf8 = true;
};

/// Finds the headings, and with them the separator. Other columns, and rows that name no block, are ignored.
SavedSheet read_saved_sheet(std::string_view bytes, const SheetOptions& options, std::vector<Finding>& findings);

}  // namespace extkit::sheet
