#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "extkit/document/compare.hpp"

namespace extkit {

/// Collects what `diff` prints. A difference in a shared file is reported once, with the number of roots that it
/// reaches.
class DifferenceReport {
public:
    void add(const FileComparison& file);

    [[nodiscard]] bool empty() const { return entries_.empty(); }
    /// The names of the files that may differ in more than is reported.
    [[nodiscard]] const std::vector<std::string>& partial() const { return partial_; }

    /// The name of each file that was not compared in full, and why.
    [[nodiscard]] const std::vector<std::pair<std::string, std::string>>& skipped() const { return skipped_; }

    /// With `headings`, each file's differences stand under its name.
    [[nodiscard]] std::string text(bool headings, bool colour) const;
    [[nodiscard]] std::string json() const;

private:
    struct Entry {
        std::size_t file = 0;                  ///< Among `files_`.
        std::optional<Difference> difference;  ///< Absent if the whole file is new, gone or has other bytes.
        std::size_t roots = 1;
    };

    /// Kept for their documents, which the nodes of the entries point into.
    std::vector<FileComparison> files_;
    std::vector<Entry> entries_;
    /// The entry for the n-th time that one root shows a difference, since a macro may yield a block many times.
    std::map<std::pair<std::string, std::size_t>, std::size_t> seen_;
    std::vector<std::string> partial_;
    std::vector<std::pair<std::string, std::string>> skipped_;
};

}  // namespace extkit
