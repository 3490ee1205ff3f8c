// Finding a declaration by a part of its name.

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

#include "base/disk.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"
#include "ide/features.hpp"
#include "ide/names.hpp"

namespace extkit::ide {
namespace {

/// Gathers the declarations of one mod whose names hold the query.
class NameSearch {
public:
    NameSearch(Mod& mod, std::string_view query) : mod_(mod), query_(lower(query)) {}

    void add_kind(const NameKind& kind) {
        NameIndex& index = mod_.checker().names();
        if (kind.matches_tags) {
            for (const File* item : index.item_names().files()) add(kind.name, name_of(item->path), {item});
        } else if (kind.scope == NameKind::Scope::game) {
            add_table(kind, index.names(kind));
        } else {
            // Every model and mission of the game would have to be read for the others.
            for (const RootSymbols* root : own_roots_declaring(mod_, kind))
                add_table(kind, index.names_in(*root, kind));
        }
    }

    void add_macros() {
        for (const File* file : mod_.checker().scanned_files()) {
            // The macros that a base offers to a mod are in the files that others include.
            if (!mod_.is_own(*file) && mod_.checker().index().includers(file).empty()) continue;
            const std::string bytes = lower(mod_.store().read(*file).bytes);
            if (bytes.find("define") == std::string::npos || bytes.find(query_) == std::string::npos) continue;
            const auto parsed = mod_.store().open_once(*file).parsed;
            if (!parsed) continue;
            for (const auto& [name, token] : defines_in(parsed->syntax)) {
                if (const std::size_t at = lower(name).find(query_); at != std::string::npos)
                    keep(macro_kind, to_utf8(name), at, *file, parsed->range(token.offset, token.length));
            }
        }
    }

    /// The best first.
    void finish(Session& session, std::vector<FoundName>& found) {
        constexpr std::size_t most = 200;
        std::ranges::stable_sort(matches_, {}, &Match::rank);
        Locator locator(session, mod_);
        for (Match& match : std::span(matches_).first(std::min(matches_.size(), most))) {
            if (std::optional<FileRange> place = locator.locate(match.place))
                found.push_back({std::move(match.name), std::string(match.kind), std::move(*place)});
        }
    }

private:
    struct Match {
        std::tuple<bool, bool, bool, std::size_t> rank;
        std::string_view kind;
        std::string name;
        extkit::FileRange place;
    };

    void add_table(const NameKind& kind, const NameTable& table) {
        for (const std::string_view key : table.keys()) {
            for (const Declaration& each : table.find(key))
                add(kind.name, each.symbol != nullptr ? each.root->name(*each.symbol) : key, each);
        }
    }

    void add(std::string_view kind, std::string_view name, const Declaration& declaration) {
        if (const std::size_t at = lower(name).find(query_); at != std::string::npos)
            keep(kind, std::string(name), at, *declaration.file, declaration.place());
    }

    void keep(std::string_view kind, std::string name, std::size_t at, const File& file, extkit::FileRange place) {
        if (name.empty() || !seen_.emplace(kind, name, place.name(), place.offset).second) return;
        const std::tuple rank(name.size() != query_.size(), !mod_.is_own(file), at != 0, name.size());
        matches_.push_back({rank, kind, std::move(name), std::move(place)});
    }

    Mod& mod_;
    std::string query_;
    std::vector<Match> matches_;
    std::set<std::tuple<std::string_view, std::string, std::string, std::uint32_t>> seen_;
};

}  // namespace

std::vector<FoundName> find_names(Session& session, std::string_view query) {
    std::vector<FoundName> found;
    for (Mod* mod : session.mods()) {
        NameSearch search(*mod, query);
        for (const NameKind& kind : mod->checker().names().schema().name_kinds()) {
            if (!kind.is_internal) search.add_kind(kind);
        }
        search.add_macros();
        search.finish(session, found);
    }
    // Mods may share a base.
    std::set<std::tuple<std::string, std::string, std::string, Range>> seen;
    std::erase_if(found, [&](const FoundName& each) {
        return !seen.emplace(each.kind, each.name, each.place.uri, each.place.range).second;
    });
    return found;
}

}  // namespace extkit::ide
