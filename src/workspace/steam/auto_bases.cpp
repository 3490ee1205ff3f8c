#include "workspace/steam/auto_bases.hpp"

#include <algorithm>

#include "base/disk.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"
#include "diagnostics/rules/files.hpp"
#include "diagnostics/source_file.hpp"
#include "workspace/steam/load_order.hpp"

namespace extkit::steam {
namespace {

std::optional<Game> game_of(const TreeLayout& tree) {
    if (tree.home.empty()) return std::nullopt;
    Layers layers;
    const std::optional<Game> declared = mount_tree(layers, tree, Spelling(tree.home), {});
    const std::optional<Game> detected = detect_game(layers);
    return detected ? detected : declared;
}

bool holds(const Install& install, const std::string& path) {
    // A mod is often a link in `mods` to a folder elsewhere.
    const std::string parent(parent_of(path));
    const auto is_above = [&](const std::string& folder) {
        return really_within(path, folder) || really_within(parent, folder);
    };
    return is_above(install.home) || std::ranges::any_of(install.workshops, is_above);
}

/// The copy of a game that the tree lies in, which need not be Steam's.
std::optional<Install> install_around(const TreeLayout& tree, const std::vector<Install>& installs,
                                      std::optional<Game> game, const UserFolders& user) {
    if (tree.home.empty()) return std::nullopt;
    for (const Install& install : installs) {
        if (holds(install, tree.home)) return install;
    }
    const std::string_view mods = parent_of(tree.home);
    const std::string home(parent_of(mods));
    if (!same_name(name_of(mods), "mods") || !is_home(home)) return std::nullopt;
    if (!game) game = game_of(tree_at(home));
    return install_at(home, game ? *game : game_of(tree).value_or(Game::as2), user);
}

AutoBases nothing_found(const TreeLayout& tree, const std::string& why, std::string_view help) {
    const std::string& place = tree.home.empty() ? tree.root : tree.home;
    Finding finding =
        make_finding(file_rule("missing-base"), {.file = to_utf8(place.empty() ? auto_base : place)}, why);
    finding.help = help;
    return {.missing = {std::move(finding)}};
}

AutoBases bases_in(const Install& install, const TreeLayout& tree) {
    AutoBases found = {.game = install.game};
    if (!tree.home.empty() && real_path(tree.home) == real_path(install.home)) return found;
    ModsBeneath mods;
    if (tree.root.empty()) mods = active_mods(install);
    if (!tree.home.empty()) mods = mods_beneath(tree.home, install);
    found.bases = std::move(mods.homes);
    found.bases.insert(found.bases.begin(), install.home);
    found.missing = std::move(mods.missing);
    found.unloadable = std::move(mods.unloadable);
    return found;
}

}  // namespace

AutoBases find_bases(const TreeLayout& tree, std::optional<Game> game, const UserFolders& user) {
    std::vector<Install> installs = find_installs(tree.root, user);
    const auto keep_only = [&installs](std::optional<Game> wanted) {
        std::erase_if(installs, [&](const Install& install) { return wanted && install.game != wanted; });
    };
    keep_only(game);
    if (const std::optional<Install> around = install_around(tree, installs, game, user))
        return bases_in(*around, tree);

    if (!game) game = game_of(tree);
    keep_only(game);
    if (installs.empty()) {
        return nothing_found(tree, "cannot find " + std::string(game ? title_of(*game) : "the game") + " in Steam",
                             "name the game's folder with --base, or set EXTKIT_STEAM to Steam's folder");
    }
    if (installs.front().game != installs.back().game) {
        return nothing_found(tree, "both games are installed, and nothing says which one is meant",
                             "add --game as2 or --game goh, or put a `MinGameVersion` into `mod.info`");
    }
    return bases_in(installs.front(), tree);
}

}  // namespace extkit::steam
