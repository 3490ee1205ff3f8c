#pragma once

// How commands write files.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/console.hpp"
#include "extkit/source/transaction.hpp"

namespace extkit::cli {

/// Commits, prints the findings and returns them. Ctrl+C meanwhile ends the program only when all files or none are
/// written, and no temporary file is left.
std::vector<Finding> commit(Transaction& transaction, Console& console);

/// The file that an option such as `--save` names.
class OutputFile {
public:
    /// Nothing, after saying why, if the file holds something that is not of `kind`, such as "baseline".
    static std::optional<OutputFile> open(Console& console, const std::string& path, std::string_view kind,
                                          bool (*is_of_kind)(std::string_view bytes));

    void write(Transaction& transaction, std::string bytes) const;

private:
    std::string path_;
    std::optional<std::string> before_;
};

}  // namespace extkit::cli
