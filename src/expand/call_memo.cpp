#include "expand/call_memo.hpp"

#include <algorithm>
#include <functional>

#include "base/hash.hpp"

namespace extkit {

std::optional<std::uint32_t> CallMemo::find_or_add(const Callee& callee, std::span<const Argument> arguments) {
    // The limits of expansion do not count this memory.
    constexpr std::size_t most_calls = 1U << 16U;
    constexpr std::size_t most_arguments = 1U << 18U;
    std::uint64_t hash = mix(callee.first_token + callee.replacements, std::hash<const void*>()(callee.syntax));
    hash = mix(hash, std::hash<const void*>()(callee.folder));
    for (const auto& [name, value] : arguments) hash = mix(mix(hash, hash_of(name)), hash_of(value));

    const auto is_it = [&](std::uint32_t known) {
        const Entry& entry = calls_[known];
        return entry.callee == callee &&
               std::ranges::equal(std::span(arguments_).subspan(entry.first_argument, entry.argument_count), arguments);
    };
    if (calls_.size() >= most_calls || arguments_.size() >= most_arguments) return positions_.find(hash, is_it);
    const auto [position, is_new] = positions_.find_or_add(hash, calls_.size(), is_it);
    if (is_new) {
        calls_.push_back(
            {callee, static_cast<std::uint32_t>(arguments_.size()), static_cast<std::uint32_t>(arguments.size())});
        arguments_.insert(arguments_.end(), arguments.begin(), arguments.end());
    }
    return position;
}

const CallMemo::Yield& CallMemo::keep(std::uint32_t call, const Yield& yield) {
    Entry& entry = calls_[call];
    if (entry.epoch != epoch_) entry.yield = yield;
    entry.epoch = epoch_;
    entry.yield.open_blocks = std::max(entry.yield.open_blocks, yield.open_blocks);
    entry.yield.open_texts = std::max(entry.yield.open_texts, yield.open_texts);
    return entry.yield;
}

}  // namespace extkit
