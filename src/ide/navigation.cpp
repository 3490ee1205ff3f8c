#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "ide/features.hpp"
#include "ide/game_names.hpp"
#include "ide/macros.hpp"
#include "ide/symbols.hpp"

namespace extkit::ide {
namespace {

/// Locations, each once.
class Places {
public:
    void add(std::optional<FileRange> place) {
        if (place && seen_.emplace(place->uri, place->range).second) all_.push_back(std::move(*place));
    }
    std::vector<FileRange> finish() { return std::move(all_); }

private:
    std::vector<FileRange> all_;
    std::set<std::pair<std::string, Range>> seen_;
};

/// The mentions of the state, constraint or the like that is under the cursor.
std::vector<Symbol> mentions_of(View& view, const std::vector<Node>& nodes) {
    const std::optional<Symbol> symbol = symbol_of(nodes);
    if (!symbol) return {};
    std::vector<Symbol> found = symbols_like(view.document(), *symbol);
    const std::string name = symbol->name.text();
    const bool is_the_games = symbol->kind == "stance" || symbol->kind == "request";
    std::erase_if(found,
                  [&](const Symbol& each) { return is_the_games ? !each.name.is(name) : each.name.text() != name; });
    return found;
}

std::vector<const File*> by_path(const std::unordered_set<const File*>& files) {
    std::vector<const File*> sorted(files.begin(), files.end());
    std::ranges::sort(sorted, {}, &File::path);
    return sorted;
}

/// One table of macros serves a root and all that it includes, so these are the files that can call one of `file`.
std::vector<const File*> files_read_with(const IncludeGraph& index, const File* file) {
    std::unordered_set<const File*> found = index.reaching({file});
    for (std::vector<const File*> waiting(found.begin(), found.end()); !waiting.empty();) {
        const File* next = waiting.back();
        waiting.pop_back();
        for (const File* included : index.links(next).includes) {
            if (found.insert(included).second) waiting.push_back(included);
        }
    }
    return by_path(found);
}

template <typename Test>
void add_tokens(View& view, const std::vector<const File*>& files, Places& places, Test is_wanted) {
    for (const File* file : files) {
        const auto parsed = view.mod.store().open_once(*file).parsed;
        for (std::uint32_t i = 0; parsed && i < parsed->syntax.tokens.size(); ++i) {
            const Token& token = parsed->syntax.tokens[i];
            if (is_wanted(*file, parsed->syntax, i)) places.add(view.locator.locate(file, token.offset, token.end()));
        }
    }
}

void add_calls(View& view, const Define& define, bool with_defines, Places& places) {
    const File* home = view.mod.file_named(define.place().file->source.name());
    if (home == nullptr) return;
    add_tokens(view, files_read_with(view.mod.checker().index(), home), places,
               [&](const File&, const SyntaxTree& syntax, std::uint32_t i) {
                   const Role role = role_of(syntax, i);
                   return (role == Role::called_macro || (with_defines && role == Role::defined_macro)) &&
                          bare_name(syntax, i) == define.name();
               });
}

void add_includes(View& view, const File* target, Places& places) {
    add_tokens(view, by_path(view.mod.checker().index().namers(target)), places,
               [&](const File& file, const SyntaxTree& syntax, std::uint32_t i) {
                   return named_file(view.mod, file, syntax, i) == target;
               });
}

/// Any file can name an item or an entity, so all are searched.
void add_mentions(View& view, std::string_view name, Places& places) {
    add_tokens(view, view.mod.store().files("res:/"), places,
               [&](const File&, const SyntaxTree& syntax, std::uint32_t i) { return mentions_name(syntax, i, name); });
}

}  // namespace

std::vector<FileRange> definition(View& view) {
    if (view.token == Token::none) return {};
    Places places;
    places.add(view.locator.locate(view.file_at(view.token)));
    for (const Define& define : defines_of(view, view.token)) places.add(view.locator.locate(define.place()));
    const std::vector<Node> nodes = view.nodes_under_cursor();
    for (const Symbol& symbol : mentions_of(view, nodes)) {
        if (symbol.declares) places.add(view.locator.locate(detail::place_of(symbol.name)));
    }
    for (const File* file : files_named_by(view, nodes)) places.add(view.locator.locate(file));
    return places.finish();
}

std::vector<FileRange> references(View& view, bool with_declarations) {
    Places places;
    view.document();
    // Where the cursor is on nothing, the file itself is meant.
    if (const File* target = view.token == Token::none ? &view.file : view.file_at(view.token)) {
        add_includes(view, target, places);
        return places.finish();
    }
    for (const Define& define : defines_of(view, view.token)) add_calls(view, define, with_declarations, places);
    const std::vector<Node> nodes = view.nodes_under_cursor();
    if (!files_named_by(view, nodes).empty()) add_mentions(view, word_under_cursor(view), places);
    for (const Symbol& symbol : mentions_of(view, nodes)) {
        if (with_declarations || !symbol.declares) places.add(view.locator.locate(detail::place_of(symbol.name)));
    }
    return places.finish();
}

}  // namespace extkit::ide
