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

KeyTable::KeyTable(const std::vector<const Shape*>& keys) : slots_(std::bit_ceil(keys.size() * 2 + 1)) {
    for (const Shape* key : keys) {
        Slot& slot = slots_[slot_of(key->name)];
        if (slot.key != nullptr) continue;
        slot = {PackedName(key->name), keys_.emplace_back(key)};
        if (!key->is_of_other_game) names_.push_back(key->name);
    }
}

std::size_t KeyTable::slot_of(std::string_view key) const {
    const PackedName name(key);
    const auto holds_it = [&](const Slot& slot) {
        return slot.name == name && (name.is_whole() || same_name(slot.key->name, key));
    };
    const std::size_t mask = slots_.size() - 1;
    std::size_t slot = name.hash() & mask;
    while (slots_[slot].key != nullptr && !holds_it(slots_[slot])) slot = (slot + 1) & mask;
    return slot;
}

const Shape* KeyTable::find(std::string_view key) const {
    return slots_[slot_of(key)].key;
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
