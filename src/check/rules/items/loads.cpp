// Weapons against the ammunition that they are handed out with.

#include <algorithm>
#include <vector>

#include "base/text.hpp"
#include "check/rules/items/catalogue.hpp"
#include "check/rules/items/items.hpp"
#include "diagnostics/rules/items.hpp"

namespace extkit {
namespace {

/// One `{item ...}` or `{weapon ...}`.
struct HandedOut {
    const Symbol* item = nullptr;
    const Symbol* load_word = nullptr;  ///< `filled` or `filling`.
    const Symbol* load = nullptr;
};

std::vector<HandedOut> handed_out_by(const RootSymbols& root) {
    std::vector<HandedOut> all;
    for (const Symbol& symbol : root.all()) {
        if (symbol.is("item", "wanted")) all.push_back({.item = &symbol});
        const bool is_load = symbol.is("item", "load");
        if (!is_load && !symbol.is("item trait", "loaded")) continue;
        const auto given = std::ranges::lower_bound(all, root.parent(symbol), {}, &HandedOut::item);
        if (given != all.end() && given->item == root.parent(symbol))
            (is_load ? given->load : given->load_word) = &symbol;
    }
    return all;
}

void note_filling(Diagnostic& diagnostic, const ItemTraits& gun) {
    diagnostic.notes.push_back({Message("it takes `{}`", gun.ammunition()), gun.filling.place()});
}

void check_load(ModContext& mod, ItemCatalogue& catalogue, const RootSymbols& root, const HandedOut& given) {
    const ItemTraits* weapon = catalogue.meant_by(root.key(*given.item));
    // Working mods write `filled` after items that are no weapons.
    if (weapon == nullptr || !weapon->is_weapon) return;
    const std::string_view name = root.name(*given.item);
    if (weapon->filling.symbol == nullptr) {
        if (root.key(*given.load_word) != "filled") return;
        Diagnostic& diagnostic = mod.raise(item_rule("nothing-to-load"), root, *given.item,
                                           Message("`{}` is to be `filled`, but it has no `filling`", name));
        diagnostic.notes.push_back({"this is the item", FileRange::start_of(weapon->file->display_name())});
        diagnostic.group = weapon->file->path;
        return;
    }
    if (given.load == nullptr) return;
    const std::string_view load = root.key(*given.load);
    // Ammunition that does not exist is reported as that.
    if (catalogue.has(load, weapon->ammunition()) || !catalogue.has(load) || !catalogue.has(weapon->ammunition()))
        return;
    Diagnostic& diagnostic = mod.raise(item_rule("wrong-ammunition"), root, *given.load,
                                       Message("`{}` does not fit `{}`", root.name(*given.load), name));
    note_filling(diagnostic, *weapon);
    diagnostic.group = concat({weapon->file->path, "\n", load});
}

bool share_a_tag(std::string_view one, std::string_view other) {
    const std::vector<std::string_view> tags = ItemTable::tags_in(one);
    const std::vector<std::string_view> others = ItemTable::tags_in(other);
    return std::ranges::find_first_of(tags, others) != tags.end();
}

/// Holds a soldier's guns against the rest of his kit.
void check_kit(ModContext& mod, ItemCatalogue& catalogue, const RootSymbols& root, const std::vector<HandedOut>& kit) {
    // Nobody carries more, and each gun is held against each other item.
    constexpr std::size_t largest_kit = 256;
    if (kit.size() > largest_kit) return;
    std::vector<std::pair<const HandedOut*, const ItemTraits*>> guns;
    std::vector<const Symbol*> others;
    bool knows_all = !root.is_incomplete && !root.is_fragment;
    for (const HandedOut& given : kit) {
        const ItemTraits* traits = catalogue.meant_by(root.key(*given.item));
        if (traits != nullptr && traits->is_gun()) guns.emplace_back(&given, traits);
        if (traits == nullptr || !traits->is_weapon) others.push_back(given.item);
        // What is unknown, or is loaded, may be another gun.
        if (traits == nullptr && (given.load_word != nullptr || !catalogue.has(root.key(*given.item))))
            knows_all = false;
    }
    for (const auto& [given, traits] : guns) {
        const ItemTraits& gun = *traits;
        if (!catalogue.has(gun.ammunition())) continue;
        const std::string_view name = root.name(*given->item);
        const auto fits = [&](const Symbol* other) { return catalogue.has(root.key(*other), gun.ammunition()); };
        if (std::ranges::any_of(others, fits)) {
            if (given->load_word != nullptr || gun.is_preloaded) continue;
            mod.raise(item_rule("unloaded-gun"), root, *given->item,
                      Message("`{}` is not `filled`, so the soldier starts with it empty", name))
                .group = gun.file->path;
            continue;
        }
        // Rounds are told from other kit by a tag, such as `ammo`, that the gun asks for too.
        const auto rounds = std::ranges::find_if(
            others, [&](const Symbol* other) { return share_a_tag(root.key(*other), gun.ammunition()); });
        if (guns.size() > 1 || !knows_all || rounds == others.end()) continue;
        // If it is loaded with them, that has been reported.
        if (given->load != nullptr && catalogue.has(root.key(*given->load), root.key(**rounds))) continue;
        Diagnostic& diagnostic = mod.raise(
            item_rule("unusable-rounds"), root, **rounds,
            Message("`{}` does not fit `{}`, and the soldier has no rounds that do", root.name(**rounds), name));
        note_filling(diagnostic, gun);
        diagnostic.group = concat({gun.file->path, "\n", root.key(**rounds)});
    }
}

}  // namespace

void check_loads(ModContext& mod, ItemCatalogue& catalogue, const RootSymbols& root) {
    const std::vector<HandedOut> all = handed_out_by(root);
    if (all.empty() || !mod.can_check("ammunition", "set/stuff")) return;
    for (const HandedOut& given : all) {
        if (given.load_word != nullptr) check_load(mod, catalogue, root, given);
    }
    if (root.kind->name == "breed") check_kit(mod, catalogue, root, all);
}

}  // namespace extkit
