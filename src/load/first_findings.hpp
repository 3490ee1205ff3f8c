#pragma once

#include <cstddef>
#include <mutex>
#include <unordered_map>
#include <utility>
#include <vector>

#include "diagnostics/diagnostic.hpp"
#include "extkit/load/reader.hpp"

namespace extkit {

/// Collects the diagnostics of many documents, and keeps only the first of those that say the same in the same place.
class FirstFindings {
public:
    /// Adds those of a reader and its document. `rank` orders the documents, so any thread may add them in any order.
    void add(std::size_t rank, const Reader& reader);

    /// Words each once. The store that the documents came from must still be alive.
    [[nodiscard]] std::vector<Finding> finish() const;

private:
    struct Entry {
        std::pair<std::size_t, std::size_t> order;  ///< The document's rank, and the position within it.
        Diagnostic diagnostic;
    };

    void add(std::pair<std::size_t, std::size_t> order, const Diagnostic& diagnostic);

    std::mutex mutex_;
    std::unordered_multimap<std::size_t, Entry> by_hash_;
};

}  // namespace extkit
