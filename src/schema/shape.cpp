#include "schema/shape.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "base/text.hpp"

namespace extkit {

RuleChoice RuleChoice::over(const RuleChoice& general) const {
    if (rule != nullptr) return *this;
    return {general.rule, severity ? severity : general.severity, effect ? effect : general.effect,
            help.empty() ? general.help : help, is_quiet || general.is_quiet};
}

void RuleChoice::adjust(Diagnostic& diagnostic) const {
    if (severity)
        diagnostic.severity = rule != nullptr && rule->inferred ? std::min(*severity, Severity::warning) : *severity;
    if (effect) diagnostic.effect = *effect;
    if (!help.empty()) diagnostic.help = help;
}

KeyTable::KeyTable(const std::vector<const Shape*>& keys) : slots_(std::bit_ceil(keys.size() * 3 + 1)) {
    for (const Shape* key : keys) {
        const Shape*& slot = slots_[slot_of(key->name)];
        if (slot != nullptr) continue;
        slot = keys_.emplace_back(key);
        if (!key->is_of_other_game) names_.push_back(key->name);
    }
}

std::size_t KeyTable::slot_of(std::string_view key) const {
    constexpr unsigned case_bit = 0x20;
    std::size_t hash = key.size();
    for (const char c : key) hash = hash * 31 + (static_cast<unsigned char>(c) | case_bit);
    const std::size_t mask = slots_.size() - 1;
    std::size_t slot = (hash ^ hash >> 7U) & mask;
    while (slots_[slot] != nullptr && !same_name(slots_[slot]->name, key)) slot = (slot + 1) & mask;
    return slot;
}

const Shape* KeyTable::find(std::string_view key) const {
    return slots_[slot_of(key)];
}

std::string usage_of(const Shape& key) {
    constexpr std::array<std::string_view, 3> type_names = {"number", "integer", "name"};
    std::string usage = "{" + key.name;
    for (const ValueType& value : key.takes.value_or(std::vector<ValueType>())) {
        const std::string word = concat({type_names[static_cast<std::size_t>(value.kind)], value.repeats ? "..." : ""});
        usage += value.optional ? " [" + word + "]" : " " + word;
    }
    return usage + "}";
}

}  // namespace extkit
