#include <algorithm>
#include <set>
#include <unordered_set>

#include "base/text.hpp"
#include "ide/features.hpp"
#include "ide/macros.hpp"
#include "ide/names.hpp"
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
std::vector<Symbol> local_mentions(View& view, const std::vector<Node>& nodes) {
    const std::optional<Symbol> symbol = symbol_of(nodes);
    if (!symbol) return {};
    std::vector<Symbol> found = symbols_like(view.document(), *symbol);
    const std::string name = symbol->name.text();
    const bool is_the_games = symbol->kind == "stance" || symbol->kind == "request";
    std::erase_if(found,
                  [&](const Symbol& each) { return is_the_games ? !each.name.is(name) : each.name.text() != name; });
    return found;
}

/// One table of macros serves a root and all that it includes, so these are the files that can call one of `file`.
std::unordered_set<const File*> files_read_with(const IncludeGraph& index, const File* file) {
    std::unordered_set<const File*> found = index.reaching({file});
    for (std::vector<const File*> waiting(found.begin(), found.end()); !waiting.empty();) {
        const File* next = waiting.back();
        waiting.pop_back();
        for (const File* included : index.links(next).includes) {
            if (found.insert(included).second) waiting.push_back(included);
        }
    }
    return found;
}

std::vector<Mention> mentions_of_define(View& view, const Define& define) {
    const File* home = view.locator.file_named(define.place().file->source.name());
    if (home == nullptr) return {};
    std::vector<Mention> mentions = mentions_of_macro(view.mod.checker(), define.name());
    const std::unordered_set<const File*> files = files_read_with(view.mod.checker().index(), home);
    std::erase_if(mentions, [&](const Mention& mention) { return !files.contains(mention.holder); });
    return mentions;
}

}  // namespace

std::vector<FileRange> definition(View& view) {
    if (view.token == Token::none) return {};
    Places places;
    places.add(view.locator.locate(view.file_at(view.token)));
    for (const Define& define : defines_of(view, view.token)) places.add(view.locator.locate(define.place()));
    const std::vector<Node> nodes = view.nodes_under_cursor();
    for (const Symbol& symbol : local_mentions(view, nodes)) {
        if (symbol.declares) places.add(view.locator.locate(detail::place_of(symbol.name)));
    }
    for (const GameName& name : names_under_cursor(view, nodes)) {
        for (const Declaration& each : name.declarations) places.add(view.locator.locate(each.place()));
    }
    return places.finish();
}

std::vector<FileRange> references(View& view, bool with_declarations) {
    Places places;
    view.document();
    const auto add = [&](const std::vector<Mention>& mentions) {
        for (const Mention& mention : mentions) {
            if (with_declarations || !mention.declares) places.add(view.locator.locate(mention.place));
        }
    };
    // Where the cursor is on nothing, the file itself is meant.
    if (const File* target = view.token == Token::none ? &view.file : view.file_at(view.token)) {
        add(mentions_of_file(view.mod.checker(), *target));
        if (const auto name = view.token == Token::none ? name_of_file(view) : std::nullopt)
            add(mentions_of_name(view, *name));
        return places.finish();
    }
    for (const Define& define : defines_of(view, view.token)) add(mentions_of_define(view, define));
    const std::vector<Node> nodes = view.nodes_under_cursor();
    for (const GameName& name : names_under_cursor(view, nodes)) {
        if (name.symbol == nullptr) places.add(FileRange{view.uri, view.range_of(view.token)});
        add(mentions_of_name(view, name));
    }
    for (const Symbol& symbol : local_mentions(view, nodes)) {
        if (with_declarations || !symbol.declares) places.add(view.locator.locate(detail::place_of(symbol.name)));
    }
    return places.finish();
}

}  // namespace extkit::ide
