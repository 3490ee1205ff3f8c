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

KeyTable::KeyTable(const std::vector<const Shape*>& keys)
    : slots_(std::bit_ceil(keys.size() * 2 + 1)), mask_(slots_.size() - 1) {
    for (const Shape* key : keys) {
        Slot& slot = slots_[slot_of(key->name)];
        if (slot.key != nullptr) continue;
        slot = {PackedName(key->name), keys_.emplace_back(key)};
        if (!key->is_of_other_game) names_.push_back(key->name);
    }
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
