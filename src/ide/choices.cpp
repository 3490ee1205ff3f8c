#include "ide/choices.hpp"

#include <algorithm>
#include <iterator>
#include <set>
#include <utility>

#include "base/disk.hpp"
#include "base/text.hpp"
#include "ide/keys.hpp"
#include "ide/names.hpp"
#include "schema/lookup.hpp"

namespace extkit::ide {
namespace {

bool is_bare_word(std::string_view text) {
    return !text.empty() && std::ranges::all_of(text, is_word_byte) &&
           (!is_digit(text.front()) || std::ranges::all_of(text, is_digit));
}

bool means_column(const ValuePosition& at, Node block, std::size_t column) {
    if (at.kind == ValuePosition::Kind::key) return false;
    std::size_t first = 0;
    if (!at.after.empty()) {
        while (first < column && !block.value(first).is(at.after)) ++first;
        ++first;
    }
    first += at.index;
    return at.kind == ValuePosition::Kind::value ? column == first : column >= first;
}

/// A flag or a handler is declared by each block that has it, and so is worth choosing among the known ones.
bool takes_known_name(const Binding& binding) {
    const NameKind& kind = *binding.kind;
    return !kind.is_internal && (!binding.declares || (kind.scope == NameKind::Scope::game && !kind.duplicate));
}

void add_table(const NameTable& table, std::string_view qualifier, std::vector<std::string>& names) {
    for (const std::string_view key : table.keys()) {
        const Declaration& first = table.find(key).front();
        if (first.symbol == nullptr) {
            names.emplace_back(key);
        } else if (qualifier.empty() || same_name(qualifier_of(*first.root, *first.symbol), qualifier)) {
            names.emplace_back(first.root->name(*first.symbol));
        }
    }
}

std::vector<std::string> known_names(View& view, const Binding& binding, std::string_view qualifier) {
    const NameKind& kind = *binding.kind;
    NameIndex& index = view.mod.checker().names();
    std::vector<std::string> names;
    for (const File* item : kind.matches_tags ? index.item_names().files() : std::vector<const File*>()) {
        std::string& tags = names.emplace_back(name_of(item->path));
        std::ranges::replace(tags, '.', ' ');
    }
    for (const PathPattern& pattern : kind.paths) {
        if (pattern.is_absolute()) continue;
        for (const auto& [key, file] : view.root().folder->files) {
            if (const auto name = pattern.name_in(key); name && file != &view.root()) names.emplace_back(*name);
        }
    }
    if (const RootSymbols* root = index.root(view.root())) {
        for (const NameTable* table : index.tables_for(*root, kind)) add_table(*table, qualifier, names);
    }
    // A script names the bones and places of whichever entity runs it.
    if (names.empty() && kind.scope == NameKind::Scope::root && binding.unknown.is_quiet) {
        for (const RootSymbols* root : own_roots_declaring(view.mod, kind))
            add_table(index.names_in(*root, kind), qualifier, names);
    }
    names.insert(names.end(), kind.built_in.begin(), kind.built_in.end());
    return names;
}

void add_variants(const Shape& variants, Node block, std::size_t column, bool is_in_quotes,
                  std::vector<ValueChoice>& choices) {
    for (std::size_t i = 0; i < column; ++i) {
        const auto is_value = [&](const std::string& word) { return block.value(i).is(word); };
        if (std::ranges::none_of(variants.skipped_words, is_value)) return;
    }
    if (!variants.keys || (is_in_quotes && variants.quoted != nullptr)) return;
    // Events and conditions, which have a noun of their own, are words. Extenders and brains are names in quotes.
    for (const std::string_view name : variants.keys->names())
        choices.push_back({std::string(name), "", !variants.unknown.noun.empty()});
}

void add_values_of(View& view, const Shape& shape, Node block, std::size_t column, bool is_in_quotes,
                   std::vector<ValueChoice>& choices) {
    const auto add_names = [&](const Binding& binding) {
        if (takes_known_name(binding))
            std::ranges::move(names_for(view, binding, block.items().front().text()), std::back_inserter(choices));
    };
    for (const Binding* binding : shape.bindings) {
        if (means_column(binding->at, block, column)) add_names(*binding);
    }
    // Only a rule knows where these stand, but all are written in quotes.
    for (const BlockCheck& check : shape.checks) {
        for (const Binding* binding : check.bindings) {
            if (is_in_quotes && !binding->declares && !binding->unknown.is_quiet) add_names(*binding);
        }
    }
    for (const Choice& choice : shape.choices) {
        if (!means_column(choice.at, block, column)) continue;
        for (const std::string& value : choice.values) choices.push_back({value, "", is_bare_word(value)});
    }
}

}  // namespace

std::vector<ValueChoice> names_for(View& view, const Binding& binding, std::string_view qualifier) {
    std::vector<ValueChoice> choices;
    for (const std::string& name :
         known_names(view, binding, binding.within == Binding::Within::key ? qualifier : "")) {
        std::string text = concat({binding.prefix, name, binding.suffix});
        const bool is_number = std::ranges::all_of(text, is_digit) || text.starts_with("0x");
        const bool is_bare = binding.spelt == Binding::Spelt::any
                                 ? is_number && binding.at.kind != ValuePosition::Kind::key
                                 : binding.spelt == Binding::Spelt::bare;
        choices.push_back({std::move(text), binding.kind->name, is_bare});
    }
    return choices;
}

std::vector<ValueChoice> values_at(View& view, std::span<const Node> blocks, std::size_t column, bool is_in_quotes) {
    const Shape* key = key_of(view, blocks);
    if (key == nullptr) return {};
    const Node block = blocks.back();
    std::vector<ValueChoice> choices;
    add_values_of(view, *key, block, column, is_in_quotes, choices);
    if (key->variants != nullptr) add_variants(*key->variants, block, column, is_in_quotes, choices);
    if (const Node value = variant_value(*key, block)) {
        if (const Shape* variant = match_key(*key->variants, value).shape())
            add_values_of(view, *variant, block, column, is_in_quotes, choices);
    }
    std::set<std::string> seen;
    std::erase_if(choices, [&](const ValueChoice& choice) { return !seen.insert(choice.text).second; });
    return choices;
}

}  // namespace extkit::ide
