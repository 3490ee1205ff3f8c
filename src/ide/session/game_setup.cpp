#include "ide/session/game_setup.hpp"

#include <algorithm>
#include <utility>

#include "base/disk.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"
#include "check/game_guess.hpp"
#include "extkit/source/transaction.hpp"
#include "ide/session/findings.hpp"
#include "workspace/steam/installs.hpp"

namespace extkit::ide {
namespace {

constexpr std::string_view project_name = "extkit.ext";
constexpr std::string_view empty_project =
    "; Settings for extkit. The game does not read this file.\n{Project\n\t{Version 1}\n}\n";

/// The opening bracket of the first block with that key, or null.
const Token* block_with_key(const SyntaxTree& syntax, std::string_view key) {
    for (std::size_t i = 0; i + 1 < syntax.tokens.size(); ++i) {
        if (syntax.tokens[i].kind == Token::Kind::open_block && same_name(syntax.spelling(i + 1), key))
            return &syntax.tokens[i];
    }
    return nullptr;
}

/// Adds settings at the end of `{Project}`. Returns why it cannot, or an empty string.
std::string add_base_setting(std::string& bytes, const std::string& base, bool is_installed) {
    const SyntaxTree syntax = parse(bytes);
    const Token* project = block_with_key(syntax, "Project");
    if (project == nullptr || project->partner == Token::none || syntax.brackets != Brackets::braces)
        return "`extkit.ext` has no whole `{Project}` block; put that right first";
    if (block_with_key(syntax, "Base") != nullptr || block_with_key(syntax, "Standalone") != nullptr)
        return "`extkit.ext` says what lies beneath already; change it there, or use the setting `extkit.bases`";

    const std::string_view line_end = bytes.find("\r\n") != std::string::npos ? "\r\n" : "\n";
    const std::size_t end = syntax.tokens[project->partner].offset;
    std::string lines(is_line_end(bytes[end - 1]) ? "" : line_end);
    // `auto` holds on every machine, and brings the mods that this one requires.
    if (is_installed && block_with_key(syntax, "Game") == nullptr) lines += concat({"\t{Game ", base, "}", line_end});
    lines += concat({"\t{Base ", is_installed ? "auto" : '"' + base + '"', "}", line_end});
    const std::optional<std::string> encoded = is_utf8(bytes) ? lines : to_windows1251(lines);
    if (!encoded) return "`extkit.ext` is Windows-1251, which cannot hold that path; use the setting `extkit.bases`";
    bytes.insert(end, *encoded);
    return {};
}

std::string why_not_the_game(const std::string& folder, const std::string& anchor) {
    if (folder.starts_with("//") || folder.find('"') != std::string::npos)
        return "`extkit.ext` cannot hold a network path, or one with a quote; use the setting `extkit.bases`";
    if (std::string why = why_no_base(folder); !why.empty()) return why;
    if (!is_home(folder)) return "`" + folder + "` is not a game's folder; choose the one that holds `resource/`";
    if (real_path(folder) == real_path(anchor)) return "that is the mod itself; choose the folder of the game";
    return {};
}

}  // namespace

std::vector<ModStatus> statuses(const Session& session) {
    std::vector<ModStatus> all;
    for (const Mod* mod : session.mods()) {
        const detail::Store& store = mod->store();
        if (mod->anchor().empty() || !store.is_game_tree()) continue;
        const std::optional<Game> game = mod->game();
        ModStatus& status =
            all.emplace_back(ModStatus{mod->anchor(), std::string(game ? steam::title_of(*game) : ""),
                                       store.options().bases, !store.knows_all_layers(), mod->skipped()});
        for (Skipped& skipped : status.skipped) skipped.why = with_settings_for_options(std::move(skipped.why));
    }
    return all;
}

std::vector<InstalledGame> installed_games(const Mod& mod) {
    const bool is_known = mod.game() && is_sure_of_game(mod.store(), *mod.game());
    std::vector<InstalledGame> games;
    for (const steam::Install& install : steam::find_installs(mod.anchor(), steam::user_folders())) {
        const std::string id(to_string(install.game));
        if ((!is_known || install.game == mod.game()) && std::ranges::count(games, id, &InstalledGame::id) == 0)
            games.push_back({id, std::string(steam::title_of(install.game)), install.home});
    }
    return games;
}

std::string name_game(Session& session, const std::string& anchor, const std::string& base) {
    const bool is_installed = base == to_string(Game::as2) || base == to_string(Game::goh);
    const std::string value = is_installed ? base : absolute_path(base);
    if (std::string why = is_installed ? "" : why_not_the_game(value, anchor); !why.empty()) return why;

    const std::string existing = find_part(anchor, project_name);
    const std::string path = existing.empty() ? join_path(anchor, project_name) : existing;
    if (const Buffer* open = session.buffer_at(path); open != nullptr && open->bytes() != open->saved)
        return "`extkit.ext` has unsaved changes; save it first";
    const FileSystem::Contents before =
        existing.empty() ? FileSystem::Contents{std::string(empty_project)} : read_from_disk(path, largest_description);
    if (!before.error.empty()) return "cannot read `extkit.ext`: " + before.error;
    std::string after = before.bytes;
    if (std::string why = add_base_setting(after, value, is_installed); !why.empty()) return why;

    Transaction transaction;
    if (existing.empty()) {
        transaction.create(path, std::move(after));
    } else {
        transaction.replace(path, before.bytes, std::move(after));
    }
    if (const std::vector<Finding> findings = transaction.commit(); has_errors(findings))
        return findings.front().message;
    session.file_changed(path, existing.empty());
    return {};
}

}  // namespace extkit::ide
