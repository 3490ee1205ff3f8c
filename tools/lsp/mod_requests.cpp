#include "lsp/mod_requests.hpp"

#include <algorithm>
#include <utility>

#include "base/disk.hpp"
#include "base/encoding.hpp"
#include "base/uri.hpp"
#include "ide/features.hpp"
#include "ide/session/encodings.hpp"
#include "ide/session/game_setup.hpp"
#include "lsp/ranges.hpp"
#include "lsp/settings.hpp"

namespace extkit::lsp {
namespace {

Json workspace_symbols(ModRequest& request) {
    constexpr int function = 12;
    constexpr int object = 19;
    Array symbols;
    for (const ide::FoundName& found : ide::find_names(request.session, request.params["query"].text())) {
        symbols.emplace_back(Object{{"name", found.name},
                                    {"kind", found.kind == "macro" ? function : object},
                                    {"containerName", found.kind},
                                    {"location", to_json(found.place)}});
    }
    return symbols;
}

Json packed_text(ModRequest& request) {
    const std::string& uri = request.params["uri"].text();
    const auto view = ide::read_archive_uri(uri) ? ide::View::of(request.session, uri, std::nullopt) : std::nullopt;
    if (!view) {
        request.refusal = "the mod's layers no longer have this file";
        return {};
    }
    const std::string_view bytes = view->parsed->source.bytes();
    return Object{{"text", to_utf8(bytes.substr(bytes.starts_with(utf8_mark) ? utf8_mark.size() : 0))}};
}

/// It reads only the one file, so it is quick even before the first check.
Json encoding_on_disk(ModRequest& request) {
    const FileSystem::Contents contents = read_from_disk(path_in(request.params["uri"]), Limits().file_bytes);
    if (!contents.error.empty()) return {};
    switch (ide::encoding_of(contents.bytes)) {
        case ide::Encoding::ascii: return "ascii";
        case ide::Encoding::utf8: return "utf8";
        case ide::Encoding::utf8_with_mark: return "utf8bom";
        case ide::Encoding::windows1251: return "windows1251";
        case ide::Encoding::wide: break;
    }
    return {};
}

/// The open mod whose folder the request names, or null.
const ide::Mod* requested_mod(ModRequest& request) {
    const std::string folder = path_in(request.params["uri"]);
    for (const ide::Mod* mod : request.session.mods()) {
        if (!folder.empty() && same_path(mod->anchor(), folder)) return mod;
    }
    request.refusal = "no mod is open at that folder";
    return nullptr;
}

Json games_in_steam(ModRequest& request) {
    const ide::Mod* mod = requested_mod(request);
    if (mod == nullptr) return {};
    Array games;
    for (const ide::InstalledGame& game : ide::installed_games(*mod))
        games.emplace_back(Object{{"id", game.id}, {"title", game.title}, {"folder", game.folder}});
    return games;
}

Json set_game(ModRequest& request) {
    const std::string& game = request.params["game"].text();
    if (const ide::Mod* mod = requested_mod(request))
        request.refusal = ide::name_game(request.session, std::string(mod->anchor()), path_of_uri(game).value_or(game));
    return {};
}

constexpr ModFeature mod_features[] = {
    {.method = "workspace/symbol", .answer = workspace_symbols, .needs_mods = true},
    {.method = "workspace/textDocumentContent", .answer = packed_text},
    {.method = "extkit/encoding", .answer = encoding_on_disk},
    {.method = "extkit/games", .answer = games_in_steam, .needs_mods = true},
    {.method = "extkit/setGame", .answer = set_game, .needs_mods = true},
};

}  // namespace

const ModFeature* find_mod_feature(std::string_view method) {
    const ModFeature* found = std::ranges::find(mod_features, method, &ModFeature::method);
    return found != std::end(mod_features) ? found : nullptr;
}

Json status_of(const ide::Session& session) {
    Array mods;
    for (const ide::ModStatus& status : ide::statuses(session)) {
        Array skipped;
        for (const Skipped& each : status.skipped)
            skipped.emplace_back(Object{{"check", each.check}, {"why", each.why}});
        mods.emplace_back(Object{{"uri", uri_of_path(status.folder)},
                                 {"game", status.game},
                                 {"bases", Array(status.bases.begin(), status.bases.end())},
                                 {"needsGame", status.needs_game},
                                 {"skipped", std::move(skipped)}});
    }
    return Object{{"mods", std::move(mods)}};
}

}  // namespace extkit::lsp
