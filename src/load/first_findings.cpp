#include "load/first_findings.hpp"

#include <algorithm>
#include <functional>
#include <string>

#include "document/reporting.hpp"
#include "expand/tree.hpp"

namespace extkit {

void FirstFindings::add(std::size_t rank, const Reader& reader) {
    const std::lock_guard lock(mutex_);
    std::size_t position = 0;
    for (const Diagnostic& each : detail::Access::tree(reader.document()).diagnostics) add({rank, position++}, each);
    for (const Diagnostic& each : diagnostics_of(reader)) add({rank, position++}, each);
}

void FirstFindings::add(std::pair<std::size_t, std::size_t> order, const Diagnostic& diagnostic) {
    const FileRange& place = diagnostic.place;
    const std::size_t hash = (std::hash<std::string>()(place.name()) + place.offset) * 31 + diagnostic.message.hash();
    for (auto [entry, end] = by_hash_.equal_range(hash); entry != end; ++entry) {
        const Diagnostic& known = entry->second.diagnostic;
        if (known.place.offset != place.offset || known.place.name() != place.name() ||
            known.severity != diagnostic.severity || known.message != diagnostic.message)
            continue;
        if (order < entry->second.order) entry->second = {order, diagnostic};
        return;
    }
    by_hash_.emplace(hash, Entry{order, diagnostic});
}

std::vector<Finding> FirstFindings::finish() const {
    std::vector<const Entry*> entries;
    entries.reserve(by_hash_.size());
    for (const auto& [hash, entry] : by_hash_) entries.push_back(&entry);
    std::ranges::sort(entries, {}, &Entry::order);
    std::vector<Finding> findings;
    findings.reserve(entries.size());
    for (const Entry* entry : entries) findings.push_back(to_finding(entry->diagnostic));
    return findings;
}

}  // namespace extkit
