// Each item against the others: loops, names that repeat, and ballistics for rounds that do not fit.

#include "check/rules/items/items.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <unordered_set>
#include <vector>

#include "base/disk.hpp"
#include "base/text.hpp"
#include "check/rules/items/catalogue.hpp"
#include "diagnostics/rules/items.hpp"
#include "workspace/file_kinds.hpp"

namespace extkit {
namespace {

/// The same text for all names that have the same words.
std::string sorted_words(std::vector<std::string_view> words) {
    std::ranges::sort(words);
    words.erase(std::unique(words.begin(), words.end()), words.end());
    std::string text;
    for (const std::string_view word : words) text.append(word).push_back(' ');
    return text;
}

class ItemChecker {
public:
    ItemChecker(ModContext& mod, ItemCatalogue& catalogue) : mod_(mod), catalogue_(catalogue) {}

    void check(const RootSymbols& item) {
        check_name(item);
        // An item that only the game has could be the one that a query takes.
        if (!mod_.can_check("ammunition", "set/stuff")) return;
        check_loop(item, "from");
        if (mod_.run.game() == Game::as2) check_loop(item, "filling");
        check_parameters(item);
    }

private:
    void check_name(const RootSymbols& item) {
        if (first_by_words_.empty()) {
            for (const File* file : mod_.index.item_names().files())
                first_by_words_.try_emplace(sorted_words(ItemTable::tags_in(name_of(file->path))), file);
        }
        const std::string_view name = name_of(item.file->path);
        std::vector<std::string_view> words = ItemTable::tags_in(name);
        const bool is_backup = name.ends_with(".bak") || name.ends_with(".orig");
        if (is_backup) words.pop_back();
        const auto first = first_by_words_.find(sorted_words(words));
        if (first == first_by_words_.end() || first->second == item.file) return;
        Diagnostic& diagnostic = mod_.raise(item_rule("duplicate-item"), item,
                                            is_backup ? Message("the backup `{}` is loaded as an item", name)
                                                      : Message("there is already an item `{}`", name));
        diagnostic.notes.push_back({is_backup ? "it has all the tags of this one" : "this one sorts first",
                                    FileRange::start_of(first->second->display_name())});
        if (is_backup) diagnostic.help = "move it out of set/stuff/";
    }

    /// Follows the key `link` from item to item.
    void check_loop(const RootSymbols& item, std::string_view link) {
        const Symbol* const start = ItemCatalogue::last(item, "item", link);
        std::vector<const File*> others;
        const RootSymbols* current = &item;
        for (int steps = 0; current != nullptr && steps < ItemCatalogue::longest_chain; ++steps) {
            const Symbol* query = ItemCatalogue::last(*current, "item", link);
            const File* next = query != nullptr ? catalogue_.taken_by(current->key(*query)) : nullptr;
            if (next == item.file) return report_loop(item, *start, link, others);
            others.push_back(next);
            current = next != nullptr ? mod_.index.root(*next) : nullptr;
        }
    }

    void report_loop(const RootSymbols& item, const Symbol& start, std::string_view link,
                     const std::vector<const File*>& others) {
        Diagnostic& diagnostic =
            mod_.raise(item_rule("item-loop"), item, start,
                       others.empty() ? Message("`{}` takes this very item for `{}`", link, item.name(start))
                                      : Message("`{}` leads through `{}` back to this item", link, item.name(start)));
        std::string_view first = item.file->path;
        for (const File* other : others) {
            diagnostic.notes.push_back({"it passes through this item", FileRange::start_of(other->display_name())});
            first = std::min<std::string_view>(first, other->path);
        }
        if (!others.empty()) diagnostic.help = "let one of them name an item outside the loop";
        diagnostic.group = concat({link, "\n", first});
    }

    void check_parameters(const RootSymbols& item) {
        if (ItemCatalogue::last(item, "item trait", "round") == nullptr) return;
        const ItemTraits* gun = catalogue_.traits(*item.file);
        if (gun == nullptr || !gun->is_gun() || !catalogue_.has(gun->ammunition())) return;
        const Symbol* first = nullptr;
        for (const Symbol& round : item.all()) {
            if (!round.is("item trait", "round")) continue;
            if (catalogue_.has(item.key(round), gun->ammunition())) return;
            if (first == nullptr) first = &round;
        }
        // Its copies may take other rounds.
        if (first == nullptr || is_copied(*item.file)) return;
        Diagnostic& diagnostic = mod_.raise(item_rule("unused-parameters"), item, *first,
                                            Message("no round that this gun loads is `{}`", item.name(*first)));
        diagnostic.notes.push_back({Message("it takes `{}`", gun->ammunition()), gun->filling.place()});
        diagnostic.group = item.key(*first);
    }

    bool is_copied(const File& item) {
        if (!copied_) {
            copied_.emplace();
            for (const RootSymbols* root : mod_.index.roots(mod_.index.item_names().files())) {
                if (const Symbol* from = root != nullptr ? ItemCatalogue::last(*root, "item", "from") : nullptr)
                    copied_->insert(catalogue_.taken_by(root->key(*from)));
            }
        }
        return copied_->contains(&item);
    }

    ModContext& mod_;
    ItemCatalogue& catalogue_;
    std::map<std::string, const File*> first_by_words_;
    std::optional<std::unordered_set<const File*>> copied_;
};

void check_items(ModContext& mod) {
    ItemCatalogue catalogue(mod.index);
    ItemChecker checker(mod, catalogue);
    for (const RootSymbols* root : mod.roots) {
        if (root->kind == nullptr) continue;
        if (root->kind->name == "item" && is_item_file(root->file->path)) checker.check(*root);
        check_loads(mod, catalogue, *root);
    }
}

}  // namespace

Topic item_topic() {
    return {.rules = {item_rules}, .check_mod = check_items, .block_rules = item_block_rules()};
}

}  // namespace extkit
