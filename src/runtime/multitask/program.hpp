#pragma once

// A playbook compiled to flat tables: names become numbers, and the values of channels become bits.

#include <cstdint>
#include <deque>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "extkit/runtime/machine_chart.hpp"
#include "extkit/runtime/multitask.hpp"

namespace extkit::multitask {

using Index = std::uint32_t;
using Symbol = Index;
inline constexpr Index none = ~Index{0};

/// Numbers names in the order of their first use. It does not own their text.
class Symbols {
public:
    Symbol add(std::string_view name) {
        const auto [entry, added] = numbers_.emplace(name, size());
        if (added) names_.push_back(name);
        return entry->second;
    }

    [[nodiscard]] Symbol find(std::string_view name) const {
        const auto entry = numbers_.find(name);
        return entry == numbers_.end() ? none : entry->second;
    }

    /// Empty for `none`.
    [[nodiscard]] std::string_view operator[](Symbol symbol) const { return symbol == none ? "" : names_[symbol]; }
    [[nodiscard]] Index size() const { return static_cast<Index>(names_.size()); }

private:
    std::unordered_map<std::string_view, Symbol> numbers_;
    std::vector<std::string_view> names_;
};

/// What a conflict can be about. Invented channels follow these.
namespace aspect {
enum : Index { hands, place, facing, surface, gaze, posture };
}

/// The pieces of the state that a part can narrow, as bits. Channels may share a bit: that costs time, not exactness.
using Reach = std::uint64_t;
inline constexpr Reach reach_hands = 1;
inline constexpr Reach reach_world = 2;  ///< All that depends on the place or on which object is meant.
inline constexpr Reach reach_all = ~Reach{0};

constexpr Reach reach_of_channel(Index channel_aspect) {
    return Reach{4} << (channel_aspect - aspect::posture) % 62;
}

enum class Op : std::uint8_t {
    all,
    any,
    channel,
    hold,
    free,
    gaze,
    circle,
    cone,
    polygon,
    slot,
    sight,
    facing,
    surface,
    require,
    put,  ///< The free place that a `Put` to come needs.
};

/// One part. A `Use` is the clause of its constraint, so clauses are shared.
struct Clause {
    Op op = Op::all;
    Index aspect = none;
    Symbol name = none;  ///< The object, the item, or the kind of slot.
    Index first = 0;     ///< With `count`: its `Program::children`, or its `Program::masks`.
    Index count = 0;
    Reach reach = 0;
    Point axis;  ///< Of a cone: the direction of half its opening angle.
    const Part* part = nullptr;
    const Setting* requirement = nullptr;
};

struct ChannelTable {
    Symbols values;
    Index first_word = 0;

    /// There is always a spare bit, which marks an unconstrained channel.
    [[nodiscard]] Index words() const { return values.size() / 64 + 1; }
};

/// Something that others can give an interaction, and the name of the object that it would come from.
struct Want {
    Symbol what = none;  ///< A kind of slot, a surface, a portable thing, or the key of a property.
    Symbol from = none;
};

struct InteractionCode {
    Index parts = none;
    Index requirements = none;
    std::vector<Symbol>
        acts_on;  ///< Objects that it requires, sets, puts on or takes from: once it has started, it sticks to them.
    std::vector<Want> waits_for;
    std::vector<Symbol> follows;     ///< Objects on whose position or heading it depends.
    std::vector<Symbol> holds;       ///< Its items that may be portable things.
    std::vector<Symbol> takes;       ///< The surfaces of its `Take`s.
    std::vector<Index> puts;         ///< A clause for each surface of its `Put`s.
    std::vector<Symbol> first_puts;  ///< Those surfaces on which it needs a place from the start.
    bool sets = false;
};

/// An object or an actor of a scene, which may be the model for more.
struct Declaration {
    const Object* object = nullptr;
    const Actor* actor = nullptr;
    Index imposes = none;
};

struct SceneCode {
    Symbols names;
    std::vector<Declaration> things;  ///< By the number of the name: the objects, then the actors.
};

struct PostureEdge {
    Index to = 0;
    double duration = 0;
};

/// The value of the posture channel in which an actor walks.
inline constexpr Index standing = 0;

/// Points into its own playbook, so it cannot be moved.
struct Program {
    explicit Program(Playbook source);
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;

    [[nodiscard]] std::span<const Index> children_of(const Clause& clause) const {
        return std::span(children).subspan(clause.first, clause.count);
    }
    [[nodiscard]] const ChannelTable& channel(Index channel_aspect) const {
        return channels[channel_aspect - aspect::posture];
    }
    [[nodiscard]] const Symbols& postures() const { return channels.front().values; }
    /// Adds the clauses below `root` that are neither `all` nor `any`.
    void collect_leaves(Index root, std::vector<Index>& leaves) const;
    [[nodiscard]] const SceneCode& code_of(const Scene& scene) const {
        return scenes[static_cast<std::size_t>(&scene - playbook.scenes.data())];
    }
    /// What is declared with that name in `scene` or else in another one, or null.
    [[nodiscard]] const Declaration* find_model(const Scene& scene, std::string_view name) const;
    /// The surfaces on which the next of these steps to touch them is a `Put`. Those of a loop may come in any order.
    [[nodiscard]] std::vector<Symbol> next_puts(std::span<const Step* const> steps, std::span<const Step> loop) const;

    Playbook playbook;
    std::vector<Problem> problems;

    Symbols symbols;
    Symbol self = none;
    bool has_takes = false;
    std::deque<Part> put_parts;  ///< A `Surface` for each clause of a `Put`, to point at in a conflict.
    std::vector<std::string_view> aspects;
    Symbols interaction_names;
    std::vector<ChannelTable> channels;  ///< From `aspect::posture` on.
    Index channel_words = 0;
    std::vector<Clause> clauses;
    std::vector<Index> children;
    std::vector<std::uint64_t> masks;
    std::vector<InteractionCode> interactions;
    std::vector<SceneCode> scenes;
    std::unordered_map<std::string_view, machine::Chart> brains;
    /// The arguments that each call of a brain is written with.
    std::unordered_multimap<std::string_view, std::span<const machine::Value>> written_arguments;
    std::vector<std::vector<PostureEdge>> posture_edges;  ///< From each posture.
};

}  // namespace extkit::multitask
