#pragma once

// The search for one state of an actor in which several interactions hold.
//
// Parts without alternatives narrow the state at once. Then the open choices (a slot, an `Any`, which object a tag
// means) are made one by one. A dead end records which parts of the state caused it, and the search jumps back over
// every choice that did not touch them, so that unrelated alternatives add up and do not multiply.

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "extkit/runtime/multitask_solver.hpp"
#include "runtime/multitask/geometry/region.hpp"
#include "runtime/multitask/hands.hpp"
#include "runtime/multitask/stage/stage.hpp"

namespace extkit::multitask {

/// The thing that an owner means by a name. An owner is an index into `Query::requests`, or one of the two below.
struct Binding {
    Index owner = none;
    Symbol name = none;
    Index thing = none;
};

inline constexpr Index owner_actor = none - 1;  ///< The owner of the parts that the actor imposes.
inline constexpr Index owner_slot = none - 2;   ///< The owner of the parts that the object of its slot imposes.

enum class Needs : std::uint8_t {
    ignored,
    met,
    promised,  ///< Met, or set by a step still to come.
};

/// The thing that a name must mean. It is kept by its own name, since it may be removed meanwhile.
struct Aim {
    Symbol name = none;
    std::string_view thing;
};

/// How near an actor must be to pick something up.
inline constexpr double arm_length = 0.5;

struct Request {
    InteractionId interaction = 0;
    Needs needs = Needs::ignored;
    std::span<const Binding> earlier;  ///< Things to try first.
    bool started = false;              ///< It sticks to the earlier things that it acts on.
    std::span<const Aim> aims;
    std::span<const Index> placed;  ///< The surfaces on which it has put something, and the things that it put there.
    std::span<const Symbol> puts;   ///< Once started: the surfaces on which it needs a place for a `Put`.
};

struct Query {
    std::span<const Request> requests;
    Index actor = none;  ///< Its index in `Stage::things`.
    std::optional<Point> at;
    /// If given, only the actors marked here keep others from what they hold.
    const std::vector<bool>* holders = nullptr;
    bool past_idlers = false;  ///< A slot counts as free if its holder would leave it when asked.
    bool only_slots = false;   ///< The places and the portable things that others hold count as free.
};

/// Whether an interaction that has started can no longer swap that thing for another of the same name.
inline bool sticks_to(const InteractionCode& code, const Stage& stage, const Binding& binding) {
    return std::binary_search(code.acts_on.begin(), code.acts_on.end(), binding.name) ||
           (includes(code.holds, binding.name) && stage.things[binding.thing].is_portable());
}

/// Looks at the states that a search finds, to choose among them.
class Judge {
public:
    /// Whether to stop at the state that the search is in.
    virtual bool satisfied() = 0;
    /// How far from the actor a state may be and still be of interest.
    [[nodiscard]] virtual double longest_walk() const = 0;
    /// Whether the actor can get to a portable thing.
    virtual bool can_fetch(Index /*thing*/) { return true; }

protected:
    ~Judge() = default;
};

class Search {
public:
    Search(const Program& program, const Stage& stage, std::size_t limit);

    /// With a judge, the verdict is `compatible` only if the judge accepts a state. That state can then be read below.
    Verdict run(const Query& query, Judge* judge = nullptr);

    /// Parts that are left out, by aspect and by clause, to find out what a conflict is about. Empty means none.
    std::vector<bool> muted_aspects;
    std::vector<bool> muted_clauses;
    /// Whether to remember which interactions fit nowhere in a large scene, instead of going through it each time.
    bool remembers = false;

    [[nodiscard]] const Program& program() const { return program_; }
    [[nodiscard]] const Stage& stage() const { return stage_; }
    [[nodiscard]] std::size_t limit() const { return limit_; }
    /// All that its runs have taken from their budgets.
    [[nodiscard]] std::size_t work() const { return work_; }
    /// How often a run, or a series of runs, has stopped at its limit.
    [[nodiscard]] std::size_t cut_short() const { return cut_short_; }
    /// Whether a series of runs may go on, as `within_limit` says. If not, it counts as cut short.
    bool may_go_on(bool within_limit) {
        cut_short_ += within_limit ? 0 : 1;
        return within_limit;
    }
    [[nodiscard]] Budget& budget() { return budget_; }

    [[nodiscard]] bool constrains(const ChannelTable& channel) const;
    [[nodiscard]] bool allows(const ChannelTable& channel, Index value) const;
    /// The word for what the actor looks at, if anything.
    [[nodiscard]] std::string_view gaze() const;
    [[nodiscard]] const Hands& hands() const { return state_.hands; }
    [[nodiscard]] Index slot() const { return state_.slot; }
    /// The one place where the actor can be, if the query or a slot gives it.
    [[nodiscard]] std::optional<Point> pin() const;
    [[nodiscard]] Region& region() { return region_; }
    /// A point of the region.
    [[nodiscard]] Point point() const { return point_; }
    [[nodiscard]] const std::vector<Binding>& bindings() const { return bindings_; }
    /// The places on surfaces that are taken.
    [[nodiscard]] const std::vector<Binding>& places() const { return places_; }
    /// The portable things that are held.
    [[nodiscard]] const std::vector<Binding>& carried() const { return carried_; }

private:
    struct Task {
        Index clause = none;  ///< `none` for the choice of a slot.
        Index owner = none;
    };

    /// What is cheaper to copy than to undo.
    struct State {
        Hands hands;
        Hands rough_hands;  ///< Before it is known which portable things are meant: one of each family.
        Symbol gaze_family = none;
        Index gaze = none;  ///< A thing or, counted after them, a symbol.
        Symbol gaze_word = none;
        Symbol slot_kind = none;
        Index slot_object = none;  ///< If a request says whose slot it must be.
        Index slot = none;
        std::size_t next_task = 0;
        bool place_unchecked = false;
    };

    struct Mark {
        State state;
        std::size_t trail = 0;
        std::size_t tasks = 0;
        std::size_t bindings = 0;
        std::size_t places = 0;
        std::size_t carried = 0;
        Region::Mark region;
    };

    struct Choice {
        Task task;
        Mark mark;
        Index tried = 0;
        Index favourite = none;  ///< The thing that is tried first.
        Matches::Cursor cursor;
        double tether = endless;  ///< How far from the actor the thing can be.
        double range = endless;   ///< How far from the cursor's start it can be, whatever the walk.
        bool fetched = false;     ///< It is a portable thing to hold.
        bool shapes_walk = true;  ///< Another alternative could give another walk or posture.
        Reach reach = reach_all;  ///< What the alternative that is being tried can change.
        Reach blame = 0;          ///< What caused the earlier alternatives to fail.
    };

    // The driver, in search.cpp. A `Reach` that is returned is the cause of a dead end, or 0 on success.
    Verdict run_afresh(const Query& query, Judge* judge);
    bool fits_nowhere(const Query& query);
    Verdict explore();
    Reach start();
    Reach start_request(Index owner);
    Reach check_place();
    bool open_choice();
    std::optional<Reach> try_next(Choice& choice);
    [[nodiscard]] Mark mark() const;
    void rewind(const Mark& mark);

    // Which slot or thing to try next, in search_choices.cpp.
    std::optional<Reach> try_next_slot(Choice& choice);
    std::optional<Reach> try_next_thing(Choice& choice);
    Index next_slot(Choice& choice, double reach);
    void begin_things(Choice& choice);
    void narrow_to_region(Choice& choice, double margin) const;
    /// Where a walk to the state would start.
    [[nodiscard]] Point origin() const;

    // What each part does to the state, in search_parts.cpp.
    Reach apply(Index index, Index owner);
    bool narrow_channel(const Clause& clause);
    Reach apply_hold(Task task);
    bool apply_slot(Task task);
    Reach apply_in_world(Task task);
    Reach apply_to(Task task, Index thing);
    Reach carry(Task task, Index thing);
    [[nodiscard]] bool is_left_out(const Clause& clause) const;
    [[nodiscard]] bool is_in_hand(Task task, Index thing) const;
    [[nodiscard]] bool has_placed(Index owner, Index thing) const;
    void add_place(Task task, const Thing* thing);
    bool look_at(Symbol word, Index target);
    bool take_place(Index owner, Index thing);
    [[nodiscard]] bool meets(const Setting& requirement, Index owner, Index thing) const;
    [[nodiscard]] Index bound_thing(Index owner, Symbol name) const;
    [[nodiscard]] Index earlier_thing(Index owner, Symbol name) const;
    [[nodiscard]] bool keeps_out(Index holder) const;
    [[nodiscard]] bool muted(Index about) const { return about < muted_aspects.size() && muted_aspects[about]; }

    const Program& program_;
    const Stage& stage_;
    std::size_t limit_;
    std::size_t work_ = 0;
    std::size_t cut_short_ = 0;
    Budget budget_;
    Query query_;
    Judge* judge_ = nullptr;

    /// In a loose search only the fixed furniture counts, so what it rules out stays so until the layout changes.
    bool loose_ = false;
    std::uint64_t layout_ = 0;
    std::vector<Index> key_;
    std::map<std::vector<Index>, bool> fits_nowhere_;

    State state_;
    std::vector<std::uint64_t> words_;                    ///< The values that each channel can still have.
    std::vector<std::pair<Index, std::uint64_t>> trail_;  ///< Earlier contents of `words_`.
    std::vector<Task> tasks_;                             ///< Parts that need a choice.
    std::vector<Binding> bindings_;
    std::vector<Binding> places_;
    std::vector<Binding> carried_;
    std::vector<Choice> choices_;
    Matches::Scratch candidates_;
    Region region_;
    Point point_;
};

}  // namespace extkit::multitask
