#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "check/rules/name_advice.hpp"
#include "check/rules/rosters/loaded.hpp"
#include "check/rules/rosters/rules.hpp"
#include "diagnostics/rules/names.hpp"
#include "diagnostics/rules/rosters.hpp"
#include "document/reporting.hpp"

namespace extkit::rosters {
namespace {

/// `{[tech] "name" requires "a b" costs 2 position 1 0}`.
struct ResearchNode {
    Node name;
    Node requirements;
    Node x;
    Node y;
};

Node value_after(Node block, std::string word, std::size_t index = 0) {
    return *first_value_at(block, {.index = index, .after = std::move(word)});
}

class ResearchTree {
public:
    explicit ResearchTree(BlockContext& at) : reader_(at.root.reader) {
        for (const Node block : at.block.blocks()) {
            const Node name = block.is("tech") ? block.value(0) : block.items().front();
            if (name.kind() == Node::Kind::string) add(block, name);
        }
        for (const Node entry : at.block["Positions"].blocks()) {
            if (const std::optional<std::size_t> index = find(entry.key())) {
                nodes_[*index].x = entry.value(0);
                nodes_[*index].y = entry.value(1);
            }
        }
    }

    void check_positions() {
        std::map<std::pair<double, double>, const ResearchNode*> taken;
        for (const ResearchNode& node : nodes_) {
            const std::optional<double> x = node.x.number();
            const std::optional<double> y = node.y.number();
            if (!x || !y || !std::isfinite(*x) || !std::isfinite(*y)) continue;
            const auto [first, is_new] = taken.try_emplace({*x, *y}, &node);
            if (is_new) continue;
            raise(reader_, roster_rule("research-overlap"), node.x,
                  Message("`{}` has the same position as `{}`", node.name.text(), first->second->name.text()))
                .note(first->second->x, "that node is placed here");
        }
    }

    /// A depth-first search, which reports each requirement that leads back to a node on its path.
    void check_cycles() {
        enum class State : std::uint8_t { unseen, on_path, done };
        struct Step {
            std::size_t node;
            std::vector<std::size_t> left;
        };
        std::vector<State> states(nodes_.size(), State::unseen);
        std::vector<Step> path;
        const auto enter = [&](std::size_t node) {
            states[node] = State::on_path;
            path.push_back({node, required_by(nodes_[node])});
        };
        for (std::size_t start = 0; start < nodes_.size(); ++start) {
            if (states[start] == State::unseen) enter(start);
            while (!path.empty()) {
                Step& step = path.back();
                if (step.left.empty()) {
                    states[step.node] = State::done;
                    path.pop_back();
                    continue;
                }
                const std::size_t next = step.left.back();
                step.left.pop_back();
                if (states[next] == State::on_path) report_cycle(nodes_[step.node], nodes_[next]);
                if (states[next] == State::unseen) enter(next);
            }
        }
    }

private:
    void add(Node block, Node name) {
        const auto [entry, is_new] = by_name_.try_emplace(lower(name.text()), nodes_.size());
        if (is_new) {
            nodes_.push_back({name, value_after(block, "requires"), value_after(block, "position"),
                              value_after(block, "position", 1)});
            return;
        }
        raise(reader_, name_rule("duplicate-name"), name, Message("there is already a research node `{}`", name.text()))
            .note(nodes_[entry->second].name, "it is first declared here");
    }

    [[nodiscard]] std::optional<std::size_t> find(std::string_view name) const {
        const auto found = by_name_.find(lower(name));
        return found != by_name_.end() ? std::optional(found->second) : std::nullopt;
    }

    [[nodiscard]] std::vector<std::size_t> required_by(const ResearchNode& node) const {
        const std::string names = node.requirements.text();
        std::vector<std::size_t> required;
        for (const std::string_view name : split(names, " \t")) {
            if (const std::optional<std::size_t> index = find(name)) required.push_back(*index);
        }
        return required;
    }

    void report_cycle(const ResearchNode& node, const ResearchNode& required) {
        const Rule& rule = roster_rule("research-cycle");
        if (&node == &required) {
            raise(reader_, rule, node.requirements, Message("`{}` requires itself", node.name.text()));
            return;
        }
        raise(reader_, rule, node.requirements,
              Message("`{}` requires `{}`, which in turn depends on it", node.name.text(), required.name.text()))
            .note(required.requirements, "the cycle goes on from here");
    }

    Reader& reader_;
    std::vector<ResearchNode> nodes_;
    std::unordered_map<std::string, std::size_t> by_name_;
};

/// The cards of the rosters that the battles of a conquest use. Empty if they are not all known.
std::vector<const NameTable*> conquest_cards(ModContext& mod) {
    const LoadedRosters loaded(mod.index);
    std::vector<const NameTable*> tables;
    for (const RootSymbols* settings : mod.index.roots_of("conquest settings")) {
        for (const Symbol& mode : settings->all()) {
            if (!mode.is("game mode", "conquest")) continue;
            const File* file = loaded.of_mode(settings->name(mode));
            const RootSymbols* roster = file != nullptr ? mod.index.root(*file) : nullptr;
            if (roster == nullptr || roster->is_incomplete) return {};
            tables.push_back(&mod.index.names_in(*roster, *mod.index.schema().name_kind("card")));
        }
    }
    return tables;
}

/// False if the army that the tree is named for does not exist, so that the game never reads it.
bool check_army_of(ModContext& mod, const RootSymbols& tree) {
    const NameKind& army = *mod.index.schema().name_kind("army");
    const std::optional<std::string_view> name =
        mod.index.schema().name_kind("research tree")->paths.front().name_in(tree.file->path);
    if (!name || !mod.can_check(army.plural, army.needs.value_or("")) ||
        mod.index.find_path(army, *name, nullptr) != nullptr)
        return true;
    mod.raise(roster_rule("unknown-army"), tree, Message("there is no army `{}` for this research tree", *name));
    return false;
}

void check_researched_units(ModContext& mod, const RootSymbols& tree, const std::vector<const NameTable*>& cards) {
    for (const Symbol& unit : tree.all()) {
        const auto has_it = [&](const NameTable* table) { return !table->find(tree.key(unit)).empty(); };
        if (!unit.is("card", "researched") || std::ranges::any_of(cards, has_it)) continue;
        Diagnostic& diagnostic = mod.raise(roster_rule("unknown-research"), tree, unit,
                                           Message("the conquest's roster has no card `{}`", tree.name(unit)));
        diagnostic.help = "add the card to that roster, or write `tech` before a node that is no unit";
        diagnostic.group = concat({"card\n", tree.key(unit)});
        if (!mod.index.resolves(tree, unit)) suggest_name(mod, diagnostic, tree, unit);
    }
}

}  // namespace

void check_research_tree(BlockContext& at) {
    if (!at.walk.reports()) return;
    ResearchTree tree(at);
    tree.check_positions();
    tree.check_cycles();
}

void check_research_links(ModContext& mod) {
    std::vector<const RootSymbols*> trees;
    for (const RootSymbols* root : mod.roots) {
        if (root->kind != nullptr && root->kind->name == "research tree" && check_army_of(mod, *root))
            trees.push_back(root);
    }
    constexpr std::string_view check = "the units of research trees";
    if (trees.empty() || !mod.can_check(check, "")) return;
    const std::vector<const NameTable*> cards = conquest_cards(mod);
    if (cards.empty()) return mod.skip(check, "the conquest's roster is missing or cannot be read in full");
    for (const RootSymbols* tree : trees) check_researched_units(mod, *tree, cards);
}

}  // namespace extkit::rosters
