#include "load/stance/stance.hpp"

#include <algorithm>
#include <limits>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include <fmt/format.h>

#include "base/names.hpp"
#include "base/text.hpp"
#include "diagnostics/rules/macros.hpp"
#include "diagnostics/rules/stances.hpp"
#include "document/reporting.hpp"
#include "load/gaps.hpp"
#include "schema/schema.hpp"

namespace extkit::stance {
namespace {

constexpr std::string_view fsm_keys[] = {"Split", "Start", "Request", "State", "subset", "switch"};
constexpr std::string_view request_keys[] = {"priority", "duration", "exit", "interrupt", "switch"};
constexpr std::string_view state_keys[] = {"tag", "to", "from", "transit", "fromTagged", "condition", "split"};
constexpr std::string_view subset_keys[] = {"disable", "enable"};
constexpr std::string_view switch_keys[] = {"link", "split"};

/// `fromTagged` can make a quadratic number of edges. The game's own graphs have about a thousand.
constexpr std::size_t most_tag_matches = 2'000'000;

using Ids = std::unordered_map<std::string, std::uint32_t>;

/// The entry of that name, which is added if it is new.
template <typename Named>
std::uint32_t entry_for(const Reference& name, std::vector<Named>& all, Ids& ids) {
    const auto [entry, fresh] = ids.emplace(name.name, static_cast<std::uint32_t>(all.size()));
    if (fresh) all.push_back({.name = name.name, .origin = name.origin});
    return entry->second;
}

class FsmReader {
public:
    explicit FsmReader(Reader& reader) : reader_(reader) {}

    [[nodiscard]] bool is_continued_by(Node block) const {
        const Node type = block.value(0);
        return (!type || type.is(fsm_.type)) && !(block["start"] && fsm_.start);
    }

    void read(Node block) {
        if (fsm_.origin == 0) fsm_.origin = block.id();
        if (const auto type = name_at(block.value(0))) fsm_.type = type->name;
        for (const Node member : block.blocks()) {
            if (member.is("state")) {
                read_state(member);
            } else if (member.is("request")) {
                read_request(member);
            } else if (member.is("subset")) {
                read_subset(member);
            } else if (member.is("switch")) {
                read_switch(member);
            } else if (member.is("start")) {
                if (const auto name = only_name(member, "{Start \"state\"}")) fsm_.start = mention(*name);
            } else if (member.is("split")) {
                fsm_.parts = static_cast<std::uint32_t>(std::max(only_integer(member, "{Split parts}").value_or(0), 0));
                split_ = member;
            } else {
                reject(member, fsm_keys);
            }
        }
    }

    ReadStances finish() {
        report_splits();
        result_.model = std::move(fsm_);
        return std::move(result_);
    }

private:
    void reject(Node block, std::span<const std::string_view> known) {
        reader_.unknown_key(block, known, Severity::warning);
        result_.whole = false;
    }

    bool has_values(Node block, std::size_t least, std::size_t most, std::string_view shape) {
        result_.whole &= reader_.count(block, least, most, shape, Severity::warning);
        return least == 0 || block.value(least - 1);
    }

    std::optional<Reference> name_at(Node value) {
        const auto name = reader_.name(value);
        result_.whole &= name || !value;
        return name ? std::optional(Reference{lower(*name), value.id()}) : std::nullopt;
    }

    std::optional<Reference> only_name(Node block, std::string_view shape) {
        return has_values(block, 1, 1, shape) ? name_at(block.value(0)) : std::nullopt;
    }

    std::vector<Reference> names(Node block) {
        std::vector<Reference> all;
        if (!block.value(0)) has_values(block, 1, 1, fmt::format("{{{} \"name\"}}", block.key()));
        for (const Node value : block.values()) {
            if (auto name = name_at(value)) all.push_back(std::move(*name));
        }
        return all;
    }

    std::optional<int> integer_at(Node value) {
        using Range = std::numeric_limits<int>;
        const auto number = reader_.integer(value);
        if (!number) return std::nullopt;
        return static_cast<int>(std::clamp<std::int64_t>(*number, Range::min(), Range::max()));
    }

    std::optional<int> only_integer(Node block, std::string_view shape) {
        return has_values(block, 1, 1, shape) ? integer_at(block.value(0)) : std::nullopt;
    }

    StateId mention(const Reference& name) {
        const std::size_t known = fsm_.states.size();
        const StateId id = entry_for(name, fsm_.states, states_);
        if (id == known) fsm_.states[id].declared = false;
        return id;
    }

    void read_request(Node block) {
        const auto name = only_name(block, "{Request \"name\" ...}");
        if (!name) return;
        Request& request = fsm_.requests[entry_for(*name, fsm_.requests, requests_)];
        for (const Node key : block.blocks()) {
            if (key.is("priority")) {
                request.priority = only_integer(key, "{priority n}").value_or(0);
            } else if (key.is("duration")) {
                request.duration = only_integer(key, "{duration updates}");
            } else if (key.is("exit")) {
                request.exit = only_name(key, "{exit \"request\"}").value_or(Reference());
            } else if (key.is("interrupt")) {
                request.interrupt = has_values(key, 0, 0, "{interrupt}");
            } else if (!key.is("switch")) {
                reject(key, request_keys);
            } else if (has_values(key, 2, 2, "{switch \"name\" 1}")) {
                request.through = name_at(key.value(0)).value_or(Reference());
                request.forwards = integer_at(key.value(1)) != 0;
            }
        }
    }

    void read_state(Node block) {
        const auto name = only_name(block, "{State \"name\" ...}");
        if (!name) return;
        const StateId id = mention(*name);
        if (!std::exchange(fsm_.states[id].declared, true)) fsm_.states[id].origin = name->origin;
        for (const Node key : block.blocks()) {
            if (key.is("tag")) {
                for (Reference& tag : names(key)) add_tag(id, std::move(tag));
            } else if (key.is("to") || key.is("transit")) {
                const auto kind = key.is("to") ? Edge::Kind::to : Edge::Kind::transit;
                for (const Reference& other : names(key))
                    fsm_.edges.push_back({id, mention(other), kind, 0, other.origin});
            } else if (key.is("from")) {
                for (const Reference& other : names(key)) {
                    fsm_.edges.push_back({mention(other), id, Edge::Kind::from, 0, other.origin});
                }
            } else if (key.is("fromTagged")) {
                read_from_tagged(key, id);
            } else if (key.is("condition")) {
                for (Reference& request : names(key)) fsm_.states[id].conditions.push_back(std::move(request));
            } else if (key.is("split")) {
                read_parts(key, fsm_.states[id]);
            } else {
                reject(key, state_keys);
            }
        }
    }

    void add_tag(StateId id, Reference tag) {
        Holders& holders = tagged_[tag.name];
        if (!holders.set.insert(id).second) return;
        holders.list.push_back(id);
        fsm_.states[id].tags.push_back(std::move(tag));
    }

    /// Only the tags that have been read so far count.
    void read_from_tagged(Node block, StateId target) {
        std::vector<Reference> tags = names(block);
        if (tags.empty() || tag_matches_ > most_tag_matches) return;
        const auto& candidates = tagged_[tags[0].name].list;
        tag_matches_ += candidates.size() * tags.size();
        if (tag_matches_ > most_tag_matches) {
            raise(reader_, macro_rule("limit-exceeded"), block,
                  Message("`fromTagged` matches more than {} states in all", most_tag_matches));
            result_.whole = false;
            return;
        }
        const auto group = static_cast<std::uint32_t>(fsm_.from_tagged.size());
        for (const StateId source : candidates) {
            const auto has = [&](const Reference& tag) { return tagged_[tag.name].set.contains(source); };
            if (std::all_of(tags.begin() + 1, tags.end(), has)) {
                fsm_.edges.push_back({source, target, Edge::Kind::from_tagged, group, tags[0].origin});
            }
        }
        fsm_.from_tagged.push_back({target, std::move(tags)});
    }

    /// Whether the number of body parts is known by now.
    bool follows_split(Node block) {
        if (!split_ && !early_split_) early_split_ = block;
        return fsm_.parts > 0 || (split_ && split_.value(0).integer());
    }

    void read_parts(Node block, State& state) {
        state.parts.clear();
        for (const Node value : block.values()) state.parts.push_back(name_at(value).value_or(Reference()).name);
        if (!follows_split(block)) return;
        ++splits_;
        if (state.parts.size() != fsm_.parts) wrong_splits_.push_back(block);
    }

    void report_splits() {
        const Rule& rule = stance_rule("body-parts");
        if (early_split_ && (split_ || !has_gaps(reader_.document()))) {
            auto report =
                raise(reader_, rule, early_split_, "`split` is used before `Split` gives the number of body parts");
            report.help("put {Split 2} at the top of the FSM block");
            if (split_) report.note(split_, "`Split` comes only here");
        }
        // If there are several and all are wrong, the mistake is in the number of body parts.
        if (splits_ > 1 && wrong_splits_.size() == splits_) wrong_splits_.resize(1);
        for (const Node block : wrong_splits_) {
            raise(reader_, rule, block,
                  Message("`split` has {}, but the body has {}", counted(block.values().size(), "name"),
                          counted(fsm_.parts, "part")))
                .note(split_, "the number of parts is set here");
        }
    }

    void read_subset(Node block) {
        const bool derived = block.value(1).is("from");
        const std::size_t count = derived ? 3 : 1;
        has_values(block, count, count, "{subset \"name\" from \"earlier\" ...}");
        const auto name = name_at(block.value(0));
        if (!name) return;
        const SubsetId id = entry_for(*name, fsm_.subsets, subsets_);
        if (const auto base = derived ? name_at(block.value(2)) : std::nullopt) read_base(id, *base);
        for (const Node key : block.blocks()) {
            if (!key.is("enable") && !key.is("disable")) {
                reject(key, subset_keys);
                continue;
            }
            for (Reference& tag : names(key)) fsm_.subsets[id].rules.push_back({std::move(tag), key.is("enable")});
        }
    }

    void read_base(SubsetId id, const Reference& base) {
        if (const auto found = subsets_.find(base.name); found != subsets_.end() && found->second < id) {
            fsm_.subsets[id].base = found->second;
        } else if (!has_gaps(reader_.document())) {
            auto report = raise(reader_, stance_rule("undeclared-subset"), reader_.document().node(base.origin),
                                Message("no subset `{}` is declared before this one", base.name));
            if (id < most_suggestions)
                report.suggest(std::span<const std::string_view>(names_of(fsm_.subsets)).first(id));
        }
    }

    void read_switch(Node block) {
        const auto name = only_name(block, "{switch \"name\" ...}");
        if (!name) return;
        auto& rules = fsm_.switches[entry_for(*name, fsm_.switches, switches_)].rules;
        for (const Node key : block.blocks()) {
            const bool by_part = key.is("split");
            if (!by_part && !key.is("link")) {
                reject(key, switch_keys);
                continue;
            }
            const std::size_t first = by_part ? 1 : 0;
            if (!has_values(key, first + 2, first + 2,
                            by_part ? "{split part \"from\" \"to\"}" : "{link \"from\" \"to\"}"))
                continue;
            const auto from = name_at(key.value(first));
            const auto to = name_at(key.value(first + 1));
            const auto part = by_part ? integer_at(key.value(0)) : std::nullopt;
            if (!from || !to || (by_part && (!part || !follows_split(key)))) continue;
            rules.push_back({.from = from->name, .to = to->name, .origin = key.id()});
            if (part) rules.back().part = static_cast<std::uint32_t>(*part);
        }
    }

    struct Holders {
        std::vector<StateId> list;
        std::unordered_set<StateId> set;
    };

    Reader& reader_;
    ReadStances result_;
    Fsm fsm_;
    Ids states_, requests_, subsets_, switches_;
    std::unordered_map<std::string, Holders> tagged_;
    std::size_t tag_matches_ = 0;
    Node split_;
    Node early_split_;
    std::size_t splits_ = 0;
    std::vector<Node> wrong_splits_;
};

struct FsmBlocks {
    std::vector<Node> blocks;
    bool extended = false;  ///< An `extension` comes before them, and may have begun the graph.

    void look_at(Node block) {
        // An item's `{fsm "belt"}` has the same key, but holds no blocks.
        if (block.is("fsm") && !block.blocks().empty()) blocks.push_back(block);
        extended |= blocks.empty() && block.is("extension");
    }
};

bool may_be_entity(Node block) {
    return block.key().empty() || entity_type(block.items().front()) != nullptr;
}

FsmBlocks find_fsm_blocks(const Document& document) {
    FsmBlocks found;
    for (const Node block : document.root().blocks()) {
        found.look_at(block);
        if (!may_be_entity(block)) continue;
        for (const Node inner : block.blocks()) found.look_at(inner);
    }
    return found;
}

}  // namespace
}  // namespace extkit::stance

namespace extkit {

std::vector<ReadStances> read_stances(Reader& reader) {
    const stance::FsmBlocks found = stance::find_fsm_blocks(reader.document());
    std::vector<ReadStances> graphs;
    for (auto block = found.blocks.begin(); block != found.blocks.end();) {
        stance::FsmReader fsm(reader);
        do {
            fsm.read(*block++);
        } while (block != found.blocks.end() && fsm.is_continued_by(*block));
        ReadStances& read = graphs.emplace_back(fsm.finish());
        read.whole &= !has_gaps(reader.document()) && (read.model.start || !found.extended);
    }
    return graphs;
}

Loaded<std::optional<stance::Fsm>> load_stances(const Document& document) {
    Reader reader(document);
    std::vector<ReadStances> graphs = read_stances(reader);
    return reader.finish(graphs.empty() ? std::nullopt : std::optional(std::move(graphs.back().model)));
}

}  // namespace extkit
