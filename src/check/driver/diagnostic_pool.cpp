#include "check/driver/diagnostic_pool.hpp"

#include <utility>

#include "base/hash.hpp"
#include "diagnostics/rules/values.hpp"

namespace extkit {

Occurrence DiagnosticPool::share(Diagnostic diagnostic, std::uint32_t round) {
    Occurrence occurrence{.trace = std::exchange(diagnostic.trace, nullptr), .round = round};
    if (!occurrence.trace) {
        // It lies in the root's own file, so no other root is likely to meet it.
        occurrence.diagnostic = std::make_shared<const Diagnostic>(std::move(diagnostic));
        return occurrence;
    }
    std::size_t hash = DiagnosticKey::Hash()(DiagnosticKey(diagnostic)) ^ diagnostic.message.hash();
    hash = hash * 31 + std::hash<std::string>()(diagnostic.suggestion.inputs);
    for (const RelatedPlace& note : diagnostic.notes)
        hash = hash * 31 + std::hash<const SourceFile*>()(note.place.file.get()) + note.place.offset;

    const std::lock_guard lock(mutex_);
    for (auto [entry, end] = by_hash_.equal_range(hash); entry != end && !occurrence.diagnostic; ++entry) {
        if (says_the_same(*entry->second, diagnostic)) occurrence.diagnostic = entry->second;
    }
    if (!occurrence.diagnostic)
        occurrence.diagnostic =
            by_hash_.emplace(hash, std::make_shared<const Diagnostic>(std::move(diagnostic)))->second;
    return occurrence;
}

void DiagnosticPool::sweep() {
    const std::lock_guard lock(mutex_);
    std::erase_if(by_hash_, [](const auto& entry) { return entry.second.use_count() == 1; });
}

DiagnosticKey::DiagnosticKey(const Diagnostic& diagnostic, const FileRange& place)
    : offset(place.offset), file(place.file.get()), rule(diagnostic.rule) {
    // A call that lacks several arguments is fixed in one go, and several topics may refuse one key.
    if (rule != value_rule("unfilled-placeholder").name && rule != value_rule("unknown-key").name)
        message = &diagnostic.message;
}

DiagnosticKey::DiagnosticKey(const FileRange& cause, const Message& said)
    : offset(cause.offset), file(cause.file.get()), message(&said) {}

std::size_t DiagnosticKey::Hash::operator()(const DiagnosticKey& key) const {
    return static_cast<std::size_t>(
        mix(mix(key.file->name_hash(), key.offset), key.message != nullptr ? key.message->hash() : 0));
}

}  // namespace extkit
