#include "syntax/parse_memo.hpp"

#include <utility>

namespace extkit {

bool ParseMemo::parse_into(SyntaxTree& tree, std::string_view text, Brackets brackets) {
    constexpr std::size_t shortest = 64;
    constexpr std::size_t longest = 8192;
    constexpr std::size_t most_held = 16U << 20U;
    if (text.size() < shortest || text.size() > longest) {
        extkit::parse_into(tree, text, brackets);
        return false;
    }

    std::call_once(made_, [this] { slots_ = std::vector<Slot>(2048); });
    const std::size_t hash = std::hash<std::string_view>()(text);
    Slot& slot = slots_[hash % slots_.size()];
    std::unique_lock lock(slot.mutex);
    if (const Entry* known = slot.entry.get(); known != nullptr && known->brackets == brackets && known->text == text) {
        tree = known->syntax;
        tree.text = text;
        return true;
    }
    // A text is cached the second time that it is seen, so that texts which occur once cost nothing.
    const bool has_come_back = std::exchange(slot.last_missed, hash) == hash;
    lock.unlock();
    extkit::parse_into(tree, text, brackets);
    if (!has_come_back) return false;
    auto entry =
        std::make_unique<const Entry>(Entry{std::string(text), brackets, {{}, tree.tokens, tree.brackets, tree.flaws}});
    lock.lock();
    const std::size_t freed = slot.entry ? slot.entry->bytes() : 0;
    if (held_ - freed + entry->bytes() > most_held) return false;
    held_ += entry->bytes() - freed;
    slot.entry = std::move(entry);
    return false;
}

}  // namespace extkit
