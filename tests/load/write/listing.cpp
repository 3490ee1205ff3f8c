// The structured bindings name every field, so a model that gains one stops this file from compiling.

#include <fmt/format.h>

#include "load/write/models.hpp"

namespace extkit::test {
namespace {

namespace play = multitask;

class Lister {
public:
    std::string text;

    template <typename... Fields>
    void all(const Fields&... fields) {
        text += '(';
        (add(fields), ...);
        text += ")\n";
    }

private:
    template <typename Plain>
    requires std::is_arithmetic_v<Plain> || std::is_enum_v<Plain>
    void add(Plain plain) { text += fmt::format("{} ", static_cast<double>(plain)); }
    void add(const std::string& string) { text += fmt::format("{}:{} ", string.size(), string); }
    template <typename Item>
    void add(const std::vector<Item>& items) {
        add(items.size());
        for (const Item& item : items) add(item);
    }
    template <typename Item, std::size_t Count>
    void add(const std::array<Item, Count>& items) {
        for (const Item& item : items) add(item);
    }
    template <typename Item>
    void add(const std::optional<Item>& item) {
        item ? all(*item) : all();
    }
    template <typename... Items>
    void add(const std::variant<Items...>& choice) {
        add(choice.index());
        std::visit([this](const auto& item) { this->add(item); }, choice);
    }

// `NAMES` is all the fields of `TYPE` in order, and the rest are those that must come back.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define FIELDS(...) __VA_ARGS__
#define LIST(TYPE, NAMES, ...)       \
    void add(const TYPE& model) {    \
        const auto& [NAMES] = model; \
        all(__VA_ARGS__);            \
    }
    // NOLINTEND(bugprone-macro-parentheses)
    LIST(GaitRow, FIELDS(a, b, c, d, e, origin), a, b, c, d, e)
    LIST(StrafeRow, FIELDS(a, b, c, d, e, f, g, h, origin), a, b, c, d, e, f, g, h)
    LIST(FootChassis, FIELDS(a, b, c, d, origin), a, b, c, d)
    LIST(OrderedSpeeds, FIELDS(a, b, c), a, b, c)
    LIST(Drive, FIELDS(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, origin), a, b, c, d, e, f, g, h, i, j, k, l,
         m, n, o, p, q)
    LIST(VehicleChassis, FIELDS(a, b, c, d, origin), a, b, c, d)
    LIST(Health, FIELDS(a, b, c, origin), a, b, c)
    LIST(StaminaLimit, FIELDS(a, b, c, origin), a, b, c)
    LIST(Stamina, FIELDS(a, b, c, d, e, origin), a, b, c, d, e)
    LIST(DamageFactor, FIELDS(a, b, origin), a, b)
    LIST(Vitality, FIELDS(a, b, c, d, e, origin), a, b, c, d, e)
    LIST(machine::Expression, FIELDS(a, written, origin), a)
    LIST(machine::Reference, FIELDS(a, origin), a)
    LIST(machine::FieldValue, FIELDS(a, b, origin), a, b)
    LIST(machine::Action, FIELDS(a, b, c, d, e, f, origin, g, h, i, j, k), a, b, c, d, e, f, g, h, i, j, k)
    LIST(machine::Transition, FIELDS(a, b, c, d, e, f, g, h, origin, i), a, b, c, d, e, f, g, h, i)
    LIST(machine::Initial, FIELDS(a, b), a, b)
    LIST(machine::State, FIELDS(a, b, c, d, e, f, g, h, i, j, origin), a, b, c, d, e, f, g, h, i, j)
    LIST(machine::Variable, FIELDS(a, b, origin), a, b)
    LIST(machine::EventType, FIELDS(a, b, origin), a, b)
    LIST(machine::Machine, FIELDS(a, b, c, d, origin, e, f), a, b, c, d, e, f)
    LIST(play::Point, FIELDS(a, b), a, b)
    LIST(play::Channel, FIELDS(a, b), a, b)
    LIST(play::Hold, FIELDS(a, b), a, b)
    LIST(play::Free, FIELDS(a), a)
    LIST(play::Circle, FIELDS(a, b, c), a, b, c)
    LIST(play::Cone, FIELDS(a, b, c, d), a, b, c, d)
    LIST(play::Polygon, FIELDS(a), a)
    LIST(play::Slot, FIELDS(a), a)
    LIST(play::Sight, FIELDS(a), a)
    LIST(play::Facing, FIELDS(a, b, c), a, b, c)
    LIST(play::Surface, FIELDS(a), a)
    LIST(play::Use, FIELDS(a), a)
    LIST(play::Any, FIELDS(a), a)
    LIST(play::All, FIELDS(a), a)
    LIST(play::Part, FIELDS(a, origin), a)
    LIST(play::Constraint, FIELDS(a, b, origin), a, b)
    LIST(play::Setting, FIELDS(a, b, c, origin), a, b, c)
    LIST(play::Transfer, FIELDS(a, b, origin), a, b)
    LIST(play::Step, FIELDS(a, b, c, d, e, origin, f), a, b, c, d, e, f)
    LIST(play::Interaction, FIELDS(a, b, c, d, e, f, g, h, i, j, origin, k), a, b, c, d, e, f, g, h, i, j, k)
    LIST(play::PostureChange, FIELDS(a, b, c, origin), a, b, c)
    LIST(play::Floor, FIELDS(a, b, origin), a, b)
    LIST(play::Wall, FIELDS(a, b, origin), a, b)
    LIST(play::ObjectSlot, FIELDS(a, b, origin), a, b)
    LIST(play::Property, FIELDS(a, b, origin), a, b)
    LIST(play::Object, FIELDS(a, b, c, d, e, f, g, h, i, origin, j), a, b, c, d, e, f, g, h, i, j)
    LIST(play::Actor, FIELDS(a, b, c, d, e, f, g, h, i, j, brain_origin, origin), a, b, c, d, e, f, g, h, i, j)
    LIST(play::Scene, FIELDS(a, b, c, d, e, origin), a, b, c, d, e)
    LIST(play::OrderTarget, FIELDS(a, b, origin), a, b)
    LIST(play::Order, FIELDS(a, b, c, d, origin, e), a, b, c, d, e)
    LIST(play::Scenario, FIELDS(a, b, c, d, origin), a, b, c, d)
    LIST(play::Playbook, FIELDS(a, b, c, d, e, f), a, b, c, d, e, f)
#undef LIST
#undef FIELDS

    /// Only an operand has a value that counts.
    void add(const machine::Term& term) {
        using Kind = machine::Term::Kind;
        add(term.kind);
        if (term.kind <= Kind::in_state || term.kind == Kind::function) add(term.value);
    }
};

template <typename Model>
std::string list_all(const Model& model) {
    Lister lister;
    lister.all(model);
    return lister.text;
}

}  // namespace

std::string listing(const FootChassis& chassis) {
    return list_all(chassis);
}

std::string listing(const std::vector<VehicleChassis>& chassis) {
    return list_all(chassis);
}

std::string listing(const Vitality& vitality) {
    return list_all(vitality);
}

std::string listing(const machine::Machine& machine) {
    return list_all(machine);
}

std::string listing(const multitask::Playbook& playbook) {
    return list_all(playbook);
}

}  // namespace extkit::test
