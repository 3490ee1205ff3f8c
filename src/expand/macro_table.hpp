#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "base/hash.hpp"
#include "syntax/syntax_tree.hpp"

namespace extkit {

struct Macro {
    std::string_view name;  ///< As spelt, without its quotes.
    const SyntaxTree* syntax = nullptr;
    std::uint32_t frame = 0;  ///< The frame in whose text it was defined.
    std::uint32_t first = 0;  ///< The tokens of its body.
    std::uint32_t last = 0;
    bool broken = false;  ///< Its definition has an error, so a call yields nothing.

    [[nodiscard]] std::string_view body() const {
        const std::uint32_t start = syntax->tokens[first - 1].end();
        return syntax->text.substr(start, syntax->tokens[last].offset - start);
    }
};

/// A root can define thousands of macros and each root starts afresh, so this allocates only to grow.
class MacroTable {
public:
    /// A later macro replaces an earlier one of its name.
    void define(const Macro& macro) {
        if (macros_.size() * 2 >= slots_.size()) grow();
        std::uint32_t& slot = slots_[slot_of(macro.name)];
        if (slot != 0) {
            const auto hash = [](const Macro& each) {
                return mix(mix(mix(0, std::hash<const void*>()(each.syntax)), each.first), hash_of(each.name));
            };
            replacements_ += hash(macro) - hash(macros_[slot - 1]);
            macros_[slot - 1] = macro;
            return;
        }
        macros_.push_back(macro);
        slot = static_cast<std::uint32_t>(macros_.size());
    }

    /// Null if there is none. Valid until the next define.
    [[nodiscard]] const Macro* find(std::string_view name) const {
        const std::uint32_t slot = slots_.empty() ? 0 : slots_[slot_of(name)];
        return slot != 0 ? &macros_[slot - 1] : nullptr;
    }

    [[nodiscard]] const std::vector<Macro>& all() const { return macros_; }
    /// A hash of how macros have been replaced. It comes back to an earlier value when all those of that time mean
    /// what they meant then, as they do once a file of defines has been included again.
    [[nodiscard]] std::uint64_t replacements() const { return replacements_; }

private:
    [[nodiscard]] std::size_t slot_of(std::string_view name) const {
        const std::size_t mask = slots_.size() - 1;
        std::size_t index = hash_of(name) & mask;
        while (slots_[index] != 0 && macros_[slots_[index] - 1].name != name) index = (index + 1) & mask;
        return index;
    }

    void grow() {
        slots_.assign(slots_.empty() ? 128 : slots_.size() * 4, 0);
        macros_.reserve(slots_.size() / 2);
        for (std::uint32_t i = 0; i < macros_.size(); ++i) slots_[slot_of(macros_[i].name)] = i + 1;
    }

    std::vector<Macro> macros_;
    std::vector<std::uint32_t> slots_;  // An index into `macros_` plus one, or 0.
    std::uint64_t replacements_ = 0;
};

}  // namespace extkit
