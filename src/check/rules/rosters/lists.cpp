#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "base/disk.hpp"
#include "base/text.hpp"
#include "base/typo.hpp"
#include "check/rules/name_advice.hpp"
#include "check/rules/rosters/loaded.hpp"
#include "check/rules/rosters/rules.hpp"
#include "diagnostics/rules/entities.hpp"
#include "diagnostics/rules/project.hpp"
#include "diagnostics/rules/rosters.hpp"
#include "workspace/store.hpp"

namespace extkit::rosters {
namespace {

/// All that a roster says under one name, since the game merges such cards.
struct MergedCard {
    const Symbol* name = nullptr;
    const Symbol* button = nullptr;
    const Symbol* own_entity = nullptr;  ///< What it stands for if it has no content.
    std::vector<const Symbol*> tags;
    std::vector<const Symbol*> members;
    bool has_content = false;
    bool has_fixed_price = false;
    bool is_price = false;
};

std::map<std::string_view, MergedCard> merge_cards(const RootSymbols& root) {
    std::map<std::string_view, MergedCard> cards;
    for (const Symbol& symbol : root.all()) {
        const Symbol* name = root.parent(symbol);
        if (name == nullptr || !name->is("card")) continue;
        MergedCard& card = cards[root.key(*name)];
        if (card.name == nullptr) card.name = name;
        if (symbol.is("button")) card.button = &symbol;
        if (symbol.is("entity", "own name")) card.own_entity = &symbol;
        if (symbol.is("card tag")) card.tags.push_back(&symbol);
        if (symbol.is("breed", "member")) card.members.push_back(&symbol);
        if (symbol.is("breed", "priced")) card.is_price = true;
        if (symbol.is("card", "has content")) card.has_content = true;
        if (symbol.is("card", "fixed price")) card.has_fixed_price = true;
    }
    return cards;
}

/// Such a name is reported as what it is.
bool has_placeholder(std::string_view name) {
    return name.find('%') != std::string_view::npos;
}

/// Where a card was asked for: at the outermost call, if a macro makes it.
FileRange origin_of(const RootSymbols& root, const Symbol& card) {
    FileRange place = root.place(card);
    for (const TraceStep* step = card.trace.get(); step != nullptr && step->kind != TraceStep::Kind::include;
         step = step->outer.get()) {
        if (step->kind == TraceStep::Kind::macro) place = step->place;
    }
    return place;
}

void check_duplicate_cards(ModContext& mod, const RootSymbols& root) {
    std::map<std::pair<std::string_view, const SourceFile*>, const Symbol*> firsts;
    for (const Symbol& card : root.all()) {
        // A bare key is more likely a block of another kind that has strayed into the file.
        if (!card.declares() || !card.is("card") || !card.is_in_string || has_placeholder(root.name(card))) continue;
        const FileRange origin = origin_of(root, card);
        const auto [first, is_new] = firsts.try_emplace({root.key(card), origin.file.get()}, &card);
        if (is_new || (first->second->rounds & card.rounds) == 0) continue;
        Diagnostic& diagnostic = mod.raise(roster_rule("duplicate-card"), root, card,
                                           Message("this file already has a card `{}`", root.name(card)));
        const FileRange written = root.place(*first->second);
        const bool is_own_line = written.file == origin.file && written != diagnostic.place;
        diagnostic.notes.push_back({"the first is here", is_own_line ? written : origin_of(root, *first->second)});
        diagnostic.group = concat({root.key(card), "\n", origin.name()});
    }
}

/// The rules for a roster that the game loads, and that could be read in full.
class ListChecker {
public:
    ListChecker(ModContext& mod, const LoadedRosters& loaded, const RootSymbols& root)
        : mod_(mod), root_(root), cards_(merge_cards(root)), is_addition_(loaded.is_only_added(root.file)) {
        if (!is_addition_) return;
        const NameKind& card = *mod.index.schema().name_kind("card");
        for (const File* file : loaded.bases()) {
            if (const RootSymbols* base = mod.index.root(*file)) beneath_.push_back(&mod.index.names_in(*base, card));
        }
    }

    void check() {
        // A roster without a single such card does not price its squads by their members.
        const bool has_prices =
            is_addition_ || std::ranges::any_of(cards_, [](const auto& entry) { return entry.second.is_price; });
        for (const auto& [key, card] : cards_) {
            if (has_prices) check_prices(card);
            // A card that changes one beneath need not repeat all of it.
            if (card.button == nullptr || is_beneath(key)) continue;
            check_own_entity(card);
            check_button(*card.button);
            check_army(card);
        }
    }

private:
    [[nodiscard]] bool is_beneath(std::string_view card) const {
        return std::ranges::any_of(beneath_, [&](const NameTable* table) { return !table->find(card).empty(); });
    }

    /// Whether the layers have all names of a kind. If not, its check is listed as skipped.
    bool knows_all(const NameKind& kind) {
        const auto [entry, is_new] = known_kinds_.try_emplace(&kind);
        if (is_new) entry->second = mod_.can_check(kind.plural, kind.needs.value_or(""));
        return entry->second;
    }

    void check_prices(const MergedCard& card) {
        for (const Symbol* member : card.members) {
            const std::string_view breed = root_.key(*member);
            if (cards_.contains(breed) || is_beneath(breed) || has_placeholder(breed)) continue;
            // A breed that does not exist is reported as that.
            if (!mod_.index.resolves(root_, *member) && knows_all(member->kind())) continue;
            Diagnostic& diagnostic =
                mod_.raise(roster_rule("unpriced-breed"), root_, *member,
                           Message("the roster has no price for the breed `{}`", root_.name(*member)));
            if (card.has_fixed_price) diagnostic.severity = Severity::note;
            diagnostic.group = concat({breed, card.has_fixed_price ? "\nfixed" : ""});
        }
    }

    void check_own_entity(const MergedCard& card) {
        const Symbol* entity = card.own_entity;
        if (entity == nullptr || card.has_content || has_placeholder(root_.name(*entity)) ||
            !knows_all(entity->kind()) || mod_.index.resolves(root_, *entity))
            return;
        Diagnostic& diagnostic = mod_.raise(
            entity_rule("unknown-entity"), root_, *entity,
            Message("there is no entity `{}`, which a card without `content` stands for", root_.name(*entity)));
        diagnostic.effect = Effect::logged;
        diagnostic.group = concat({"entity\n", root_.key(*entity), "\n"});
        suggest_name(mod_, diagnostic, root_, *entity);
    }

    void check_button(const Symbol& button) {
        const NameKind& kind = button.kind();
        if (has_placeholder(root_.name(button)) || !knows_all(kind) || mod_.index.resolves(root_, button)) return;
        const NameTable& buttons = mod_.index.names(kind);
        if (buttons.keys().empty()) return;
        if (!buttons.is_complete()) {
            mod_.skip(kind.plural, "some game modes cannot be read in full, so only typos were sought");
            if (nearest_name(mod_, root_, button, true).empty()) return;
        }
        Diagnostic& diagnostic = mod_.raise(roster_rule("unknown-button"), root_, button,
                                            Message("no budget has the button `{}`", root_.name(button)));
        diagnostic.group = root_.key(button);
        suggest_name(mod_, diagnostic, root_, button);
    }

    void check_army(const MergedCard& card) {
        const NameKind& kind = *mod_.index.schema().name_kind("army");
        if (!knows_all(kind)) return;
        const NameTable& armies = mod_.index.names(kind);
        std::string tags;
        for (const Symbol* tag : card.tags) {
            if (has_placeholder(root_.name(*tag))) return;
            if (!armies.find(root_.key(*tag)).empty()) return check_button_icon(*card.button, root_.key(*tag));
            tags += concat({tags.empty() ? "" : " ", root_.name(*tag)});
        }
        Diagnostic& diagnostic = mod_.raise(
            roster_rule("card-without-army"), root_, *card.name,
            tags.empty() ? Message("`{}` has no tags, and so no army", root_.name(*card.name))
                         : Message("none of the tags `{}` of `{}` is an army", tags, root_.name(*card.name)));
        // The cards of a missing army usually fill a file of their own.
        diagnostic.group = origin_of(root_, *card.name).name();
        for (const Symbol* tag : card.tags) {
            const std::string_view written = root_.key(*tag);
            const std::string_view meant =
                armies.spellings().nearest(written, [&](std::string_view army) { return is_typo_of(written, army); });
            if (!meant.empty()) diagnostic.help = Message("did you mean `{}` for `{}`?", meant, written);
        }
    }

    void check_button_icon(const Symbol& button, std::string_view army) {
        const NameKind& icon = *mod_.index.schema().name_kind("unit icon");
        const std::string_view name = root_.key(button);
        if (!knows_all(icon) || has_placeholder(name) || !mod_.index.resolves(root_, button)) return;
        const std::string own = concat({name, "(", army, ")"});
        if (!sought_icons_.insert(own).second || mod_.index.find_path(icon, own, nullptr) != nullptr ||
            mod_.index.find_path(icon, name, nullptr) != nullptr)
            return;
        mod_.raise(roster_rule("missing-picture"), root_, button,
                   Message("there is no unit icon `{}` or `{}` for this button", own, name))
            .group = concat({"button\n", name});
    }

    ModContext& mod_;
    const RootSymbols& root_;
    std::map<std::string_view, MergedCard> cards_;
    bool is_addition_;
    std::vector<const NameTable*> beneath_;  ///< The cards of the rosters that it may be added to.
    std::unordered_map<const NameKind*, bool> known_kinds_;
    std::set<std::string> sought_icons_;
};

/// Whether a roster that no game mode loads is surely left unread. The engine may know one of the game's own by name,
/// so that counts only if the game loads it through a mode.
bool is_surely_unloaded(ModContext& mod, const RootSymbols& root, std::optional<LoadedRosters>& loaded_by_game) {
    const NameKind& mode = *mod.index.schema().name_kind("game mode");
    if (root.is_fragment || mod.run.store().layer_count() < 2 ||
        !mod.run.why_unchecked(mode.needs.value_or("")).empty())
        return false;
    const File* lowest = root.file;
    while (lowest->hides != nullptr) lowest = lowest->hides;
    if (lowest->layer > 0) return true;
    NameIndex& game = mod.index_beneath(1);
    if (!loaded_by_game) loaded_by_game.emplace(game);
    return loaded_by_game->contains(game.layers().find_file(root.file->path));
}

}  // namespace

void check_lists(ModContext& mod) {
    std::vector<const RootSymbols*> lists;
    for (const RootSymbols* root : mod.roots) {
        if (root->kind == nullptr) continue;
        if (root->kind->name == "roster") lists.push_back(root);
        if (root->kind->name == "roster" || root->kind->name == "part of a roster") check_duplicate_cards(mod, *root);
    }
    if (lists.empty()) return;

    const LoadedRosters loaded(mod.index);
    std::optional<LoadedRosters> loaded_by_game;
    for (const RootSymbols* root : lists) {
        if (!loaded.contains(root->file)) {
            if (!loaded.is_complete() || !is_surely_unloaded(mod, *root, loaded_by_game)) continue;
            Diagnostic& note =
                mod.raise(project_rule("unloaded-file"), *root,
                          Message("no game mode loads `{}`, and no roster includes it", name_of(root->file->path)));
            note.help = "include it in a roster such as `common.set`, or name it in a preset's `apply`";
        } else if (root->is_incomplete) {
            mod.skip("prices, buttons and armies of cards", code(root->file->path) + " cannot be read in full");
        } else {
            ListChecker(mod, loaded, *root).check();
        }
    }
}

}  // namespace extkit::rosters
