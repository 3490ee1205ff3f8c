#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <string_view>
#include <unordered_map>

#include "diagnostics/diagnostic.hpp"

namespace extkit {

/// A diagnostic as one root meets it. Thousands of roots can meet the same one, so this is kept small.
struct Occurrence {
    std::shared_ptr<const Diagnostic> diagnostic;  ///< Without its trace.
    Trace trace;
    /// The expansion of the root that raised it: 0 for the first, else the index of the flag that was on plus one.
    std::uint32_t round = 0;
    FileRange other_place;  ///< Has a file if the diagnostic was first raised at another place.

    [[nodiscard]] const FileRange& place() const { return other_place.file ? other_place : diagnostic->place; }
};

/// Lets the roots that run into a mistake in a shared file share one diagnostic. Thread-safe.
class DiagnosticPool {
public:
    [[nodiscard]] Occurrence share(Diagnostic diagnostic, std::uint32_t round);
    /// Forgets those that no root holds any more.
    void sweep();

private:
    std::mutex mutex_;
    std::unordered_multimap<std::size_t, std::shared_ptr<const Diagnostic>> by_hash_;
};

/// Diagnostics with equal keys are about one mistake. A key is a view of its diagnostic.
struct DiagnosticKey {
    explicit DiagnosticKey(const Diagnostic& diagnostic) : DiagnosticKey(diagnostic, diagnostic.place) {}
    DiagnosticKey(const Diagnostic& diagnostic, const FileRange& place);
    /// For diagnostics that say the same in many places, all because of what stands at `cause`.
    DiagnosticKey(const FileRange& cause, const Message& said);

    std::uint32_t offset = 0;
    const SourceFile* file = nullptr;
    std::string_view rule;
    const Message* message = nullptr;  ///< Null if it makes no difference.

    friend bool operator==(const DiagnosticKey& a, const DiagnosticKey& b) {
        return a.offset == b.offset && a.rule == b.rule && (a.file == b.file || a.file->name() == b.file->name()) &&
               (a.message == b.message || (a.message != nullptr && b.message != nullptr && *a.message == *b.message));
    }

    struct Hash {
        std::size_t operator()(const DiagnosticKey& key) const;
    };
};

}  // namespace extkit
