#include "check/game_guess.hpp"

#include <algorithm>
#include <vector>

#include "diagnostics/rules/entities.hpp"
#include "schema/schema.hpp"
#include "workspace/file_kinds.hpp"

namespace extkit {
namespace {

/// Whether the text has a key of an entity that the game of `schema` lacks and the other game has.
bool has_other_games_key(const SyntaxTree& syntax, const Schema& schema) {
    const Shape& entity = *schema.shape("entity");
    for (std::size_t index = 1; index < syntax.tokens.size(); ++index) {
        if (syntax.tokens[index - 1].kind != Token::Kind::open_block) continue;
        const Shape* key = entity.find(syntax.spelling(index));
        if (key != nullptr && key->is_of_other_game) return true;
    }
    return false;
}

/// Gates of Hell has added keys, and Assault Squad 2 has none of its own, so only the first can show this way.
bool uses_keys_of_goh(const detail::Store& store) {
    // A sample that is spread over the mod is enough, and one file may be a stray copy.
    constexpr std::size_t most_read = 200;
    constexpr std::size_t enough = 2;
    const Folder* entities = store.layers().find_folder("entity");
    if (entities == nullptr) return false;
    std::vector<const File*> files = store.layers().files_below(*entities);
    std::erase_if(files, [&](const File* file) {
        return file->layer + 1 < store.layer_count() || extension_of(file->path) != "def";
    });
    std::size_t found = 0;
    for (std::size_t i = 0; i < files.size() && found < enough; i += 1 + files.size() / most_read) {
        const detail::OpenedFile opened = store.open_once(*files[i]);
        if (opened.parsed && has_other_games_key(opened.parsed->syntax, *Schema::of(Game::as2))) ++found;
    }
    return found == enough;
}

}  // namespace

std::optional<Game> likely_game(const detail::Store& store) {
    if (const std::optional<Game> known = store.game()) return known;
    return uses_keys_of_goh(store) ? std::optional(Game::goh) : std::nullopt;
}

bool is_sure_of_game(const detail::Store& store, Game game) {
    if (store.options().game) return true;
    return store.game() == game && (store.knows_all_layers() || read_mod_info(store.tree().home).game == game);
}

void name_the_games(Diagnostic& diagnostic, std::optional<Game> checked) {
    if (diagnostic.rule != entity_rule("other-game-key").name) return;
    const bool is_goh = checked == Game::goh;
    diagnostic.message_suffix = is_goh ? ": Assault Squad 2 has it, and Gates of Hell does not"
                                       : ": Gates of Hell has it, and Assault Squad 2 does not";
    if (is_goh) diagnostic.help = "remove it, or say with --game as2 that the mod is for Assault Squad 2";
}

}  // namespace extkit
