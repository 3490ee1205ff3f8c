#pragma once

// The keys that count as known although the built-in schema, or a loader, does not list them.

#include <map>
#include <mutex>
#include <optional>
#include <unordered_map>

#include "check/context.hpp"
#include "schema/learned_keys.hpp"

namespace extkit {

/// What the files of the lowest layer use. A `CheckRun::shared` value, which reads a kind of file when first asked.
class BaseGameKeys {
public:
    explicit BaseGameKeys(CheckRun& run) : run_(run) {}

    /// Those of that kind, and of all kinds whose blocks have the same keys, such as entities and their templates.
    [[nodiscard]] const LearnedKeys& of(const FileKind& kind) const;

private:
    struct Entry {
        std::once_flag learned;
        LearnedKeys keys;
    };

    CheckRun& run_;
    mutable std::mutex mutex_;
    mutable std::map<const void*, Entry> entries_;
};

/// For the loaders, whose own tables refuse keys that the lowest layer or a user's schema may have.
class KnownKeys {
public:
    explicit KnownKeys(CheckContext& context) : context_(context) {}

    bool knows(Node block);

private:
    CheckContext& context_;
    std::optional<std::unordered_map<std::uint32_t, KeyMatch>> matches_;  ///< By node.
};

}  // namespace extkit
