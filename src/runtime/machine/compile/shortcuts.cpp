// Most events, in most machines, only swap one leaf for another. Those steps are worked out here, ahead of time.
// The work for a leaf is bounded, and whatever goes past the bounds is left to the general step.

#include <algorithm>
#include <bit>
#include <optional>

#include "runtime/machine/compile/compile.hpp"
#include "runtime/machine/entry.hpp"

namespace extkit::machine {
namespace {

constexpr std::size_t most_handlers = 32;
constexpr std::size_t most_levels = 16;

/// It has no `outcomes` if the guard is of another form.
Threshold threshold_of(const Formula& guard, const Layout& layout) {
    using Op = Instruction::Op;
    if (guard.outcomes == 0) return {};
    const bool is_mirrored = guard.code[0].op != Op::field;
    const Instruction& field = guard.code[is_mirrored ? 1 : 0];
    const Instruction& bound = guard.code[is_mirrored ? 0 : 1];
    const auto slot = std::ranges::find(layout.slots, field.subject, &FieldSlot::slot);
    if (field.op != Op::field || bound.op == Op::field || slot == layout.slots.end()) return {};
    const unsigned outcomes = guard.outcomes;
    const unsigned mirrored = (outcomes & 1U) << 2U | (outcomes & 2U) | outcomes >> 2U;
    return {.constant = bound.constant.number,
            .variable = bound.op == Op::variable ? bound.subject : no_id,
            .place = static_cast<std::uint8_t>(slot - layout.slots.begin()),
            .outcomes = static_cast<std::uint8_t>(is_mirrored ? mirrored : outcomes)};
}

class ShortcutFinder {
public:
    explicit ShortcutFinder(Table& table) : table_(table), memories_(table.remembering.size()) {
        describe_states();
        for (const Edge& edge : table.edges) arrivals_.push_back(arrival(edge));
    }

    void run() {
        table_.shortcuts.emplace_back();     // The row of every leaf that has none.
        table_.alternatives.emplace_back();  // Where a chain ends if nothing takes its event.
        table_.rows.resize(table_.root);
        starts_.resize(table_.root);
        for (StateId leaf = 0; leaf < table_.root; ++leaf) {
            if (!table_[leaf].is_leaf() || !facts_[leaf].simple) continue;
            collect(leaf);
            if (!found_.empty()) lay_out(leaf);
        }
        link_rows();
    }

private:
    struct Facts {
        std::size_t level = 0;
        bool simple = true;          ///< It is not too deep, and nothing down to it is parallel or has an `Always`.
        bool simple_default = true;  ///< Entering it enters only simple states, whatever its initial.
    };

    void describe_states() {
        facts_.resize(table_.vertices.size());
        for (StateId id = 0; id < table_.root; ++id) {
            const Vertex& vertex = table_[id];
            const Facts& outer = facts_[vertex.parent];
            facts_[id].level = outer.level + 1;
            facts_[id].simple = outer.simple && outer.level < most_levels && !vertex.is_parallel() &&
                                !vertex.is_history() && vertex.always.empty();
        }
        for (StateId id = table_.root; id-- > 0;) {
            const Vertex& vertex = table_[id];
            const auto& start = vertex.initial.empty() ? vertex.children : vertex.initial;
            facts_[id].simple_default = facts_[id].simple && vertex.initial.size() <= 1 &&
                                        (start.empty() || facts_[start.front()].simple_default);
        }
    }

    /// The leaf that an edge ends in, if that is always the same one and entering it only runs actions.
    StateId arrival(const Edge& edge) {
        if (edge.kind != Transition::Kind::to || edge.targets.size() != 1) return no_state;
        const StateId target = edge.targets[0];
        if (!facts_[target].simple_default) return no_state;
        entry_.clear();
        entry_.add(table_, memories_, edge.domain, edge.targets);
        const auto states = entry_.states();
        const bool quiet = entry_.defaults().empty() && std::all_of(states.begin(), states.end(), [&](StateId id) {
                               return table_[id].afters.empty() && !table_[id].is_final();
                           });
        return quiet ? states.back() : no_state;
    }

    [[nodiscard]] bool leaves_quietly(StateId leaf, StateId domain) const {
        for (StateId id = leaf; id != domain; id = table_[id].parent) {
            const Vertex& vertex = table_[id];
            if (!vertex.afters.empty() || vertex.memory != no_id) return false;
        }
        return true;
    }

    void collect(StateId leaf) {
        found_.clear();
        handlers_.clear();
        has_all_handlers_ = true;
        for (StateId id = leaf; id != table_.root; id = table_[id].parent) {
            const auto& own = table_[id].handlers;
            const std::size_t taken = std::min(own.size(), most_handlers - handlers_.size());
            handlers_.insert(handlers_.end(), own.begin(), own.begin() + static_cast<std::ptrdiff_t>(taken));
            has_all_handlers_ &= taken == own.size();
        }
        for (std::size_t i = 0; i < handlers_.size(); ++i) {
            const EventId event = handlers_[i].events.first;
            if (next_handler(event, 0) == i) add_chain(leaf, event, i);
        }
    }

    [[nodiscard]] std::size_t next_handler(EventId event, std::size_t from) const {
        while (from < handlers_.size() && !handlers_[from].events.contains(event)) ++from;
        return from;
    }

    /// Adds the transitions that an event tries in turn, as far as each has a shortcut.
    void add_chain(StateId leaf, EventId event, std::size_t handler) {
        const std::optional<Shortcut> first = shortcut_for(leaf, event, handlers_[handler].edge);
        if (!first) return;
        const Layout& layout = table_.layout(event);
        bool needs_no_copy =
            std::ranges::all_of(layout.slots, [](FieldSlot field) { return field.type == Type::number; });
        for (Shortcut* last = &found_.emplace_back(*first);;) {
            needs_no_copy &= last->edge == no_id && (last->guard == nullptr || last->threshold.outcomes != 0);
            if (last->guard == nullptr) break;
            handler = next_handler(event, handler + 1);
            if (handler == handlers_.size()) {
                if (!has_all_handlers_) return;
                last->otherwise = &table_.alternatives.front();
                break;
            }
            const std::optional<Shortcut> next = shortcut_for(leaf, event, handlers_[handler].edge);
            if (!next) return;
            last->otherwise = &table_.alternatives.emplace_back(*next);
            last = &table_.alternatives.back();
        }
        if (needs_no_copy) found_.back().numbers = layout.slots.size();
    }

    [[nodiscard]] std::optional<Shortcut> shortcut_for(StateId leaf, EventId event, EdgeId id) const {
        const Edge& edge = table_.edges[id];
        const bool stays = edge.domain == no_state;
        if (!stays && (arrivals_[id] == no_state || !leaves_quietly(leaf, edge.domain))) return std::nullopt;
        if (!edge.guard.is_repeatable()) return std::nullopt;
        Shortcut shortcut{.key = event, .leaf = stays ? leaf : arrivals_[id]};
        std::size_t actions = edge.commands.size();
        if (!stays)
            actions +=
                count(leaf, edge.domain, &Vertex::on_exit) + count(shortcut.leaf, edge.domain, &Vertex::on_enter);
        const Commands& on_enter = table_[shortcut.leaf].on_enter;
        if (!stays && actions == 1 && on_enter.size() == 1 && on_enter[0].action->kind == Action::Kind::call &&
            on_enter[0].computed.empty()) {
            shortcut.call = &on_enter[0].call;
        } else if (actions > 0) {
            shortcut.edge = id;
        }
        if (!edge.guard.empty()) shortcut.guard = &edge.guard;
        shortcut.threshold = threshold_of(edge.guard, table_.layout(event));
        if (shortcut.guard != nullptr || shortcut.edge != no_id) shortcut.key += Shortcut::elaborate;
        return shortcut;
    }

    /// The actions in one block of each state from `leaf` up to below `domain`.
    [[nodiscard]] std::size_t count(StateId leaf, StateId domain, Commands Vertex::*block) const {
        std::size_t actions = 0;
        for (StateId id = leaf; id != domain; id = table_[id].parent) actions += (table_[id].*block).size();
        return actions;
    }

    /// Doubles the row a few times to separate events that share a slot. One that still has none takes the general
    /// step.
    void lay_out(StateId leaf) {
        auto& all = table_.shortcuts;
        const std::size_t first = all.size();
        const std::size_t least = std::bit_ceil(found_.size());
        for (std::size_t size = least; size <= 4 * least; size *= 2) {
            all.resize(first);
            all.resize(first + size);
            starts_[leaf] = first;
            table_.rows[leaf].mask = static_cast<std::uint32_t>(size - 1);
            std::size_t placed = 0;
            for (const Shortcut& shortcut : found_) {
                Shortcut& slot = all[first + (shortcut.key & (size - 1))];
                if (slot.key != Shortcut::vacant) continue;
                slot = shortcut;
                ++placed;
            }
            if (placed == found_.size()) return;
        }
    }

    /// Sets the pointers into the list of shortcuts, which no longer grows.
    void link_rows() {
        for (StateId leaf = 0; leaf < table_.root; ++leaf) table_.rows[leaf].first = &table_.shortcuts[starts_[leaf]];
        const auto link = [&](Shortcut& shortcut) {
            if (shortcut.leaf != no_state) shortcut.next = table_.rows[shortcut.leaf];
        };
        std::ranges::for_each(table_.shortcuts, link);
        std::ranges::for_each(table_.alternatives, link);
    }

    Table& table_;
    Memories memories_;
    Entry entry_;
    std::vector<Facts> facts_;
    std::vector<StateId> arrivals_;
    std::vector<Shortcut> found_;
    std::vector<std::size_t> starts_;  ///< By leaf, where its row begins.
    std::vector<Handler> handlers_;    ///< Those of one leaf and the states around it, in the order of the search.
    bool has_all_handlers_ = true;
};

}  // namespace

void find_shortcuts(Table& table) {
    ShortcutFinder(table).run();
}

}  // namespace extkit::machine
