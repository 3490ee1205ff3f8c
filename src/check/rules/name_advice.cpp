#include "check/rules/name_advice.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/disk.hpp"
#include "base/encoding.hpp"
#include "base/lazy.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "base/typo.hpp"
#include "expand/advice.hpp"
#include "syntax/characters.hpp"
#include "workspace/file_kinds.hpp"

namespace extkit {
namespace {

/// A name in the same folder that is spelt alike, or else a file of that very name in another folder.
std::string nearest_path(const detail::Store& store, const RootSymbols& root, const Symbol& use, bool surely) {
    const NameKind& kind = use.kind();
    const std::string_view name = root.name(use);
    const std::string_view written_folder = name.substr(0, name.find_last_of("/\\") + 1);
    const std::string own = lower(name.substr(written_folder.size()));
    const std::vector<std::string> paths = NameIndex::paths_for(kind, name);
    for (std::size_t i = 0; i < paths.size(); ++i) {
        const std::optional<std::string> path = path_in_layers(paths[i]);
        const std::string whole = path ? index_path(*path, root.file->folder->path) : "";
        const std::string_view suffix = kind.paths[i].name_suffix();
        const Folder* folder =
            path && suffix.find('/') == std::string_view::npos ? store.layers().find_folder(parent_of(whole)) : nullptr;
        if (folder == nullptr || !name_of(whole).ends_with(own + std::string(suffix))) continue;

        const std::string_view prefix = name_of(whole).substr(0, name_of(whole).size() - own.size() - suffix.size());
        const auto name_in = [&](std::string_view file) {
            return file.substr(prefix.size(), file.size() - prefix.size() - suffix.size());
        };
        const auto stem_of = [&](std::string_view file) {
            return suffix.empty() ? file.substr(0, file.rfind('.')) : file;
        };
        const std::string_view meant = store.file_names(*folder).nearest(name_of(whole), [&](std::string_view file) {
            if (file.size() <= prefix.size() + suffix.size() || !file.starts_with(prefix) || !file.ends_with(suffix))
                return false;
            if (suffix.empty() && extension_of(file) != extension_of(own)) return false;
            // The extension would make unlike short names seem close.
            return surely ? is_typo_of(stem_of(own), stem_of(name_in(file)))
                          : !closest(stem_of(own), std::array{stem_of(name_in(file))}).empty();
        });
        if (!meant.empty()) return concat({written_folder, name_in(meant)});
    }
    for (std::size_t i = 0; i < paths.size() && !surely; ++i) {
        const std::optional<std::string> path = path_in_layers(paths[i]);
        const std::string_view suffix = kind.paths[i].name_suffix();
        if (!path || kind.paths[i].is_absolute() || !kind.paths[i].has_name()) continue;
        const std::string meant = nearest_file(store, *root.file->folder, *path);
        if (meant.size() > suffix.size() && meant.ends_with(suffix))
            return meant.substr(0, meant.size() - suffix.size());
    }
    return {};
}

/// Everything that a search needs from the index, so that it can run later and on any thread.
class NameSearch {
public:
    NameSearch(ModContext& mod, const RootSymbols& root, const Symbol& use)
        : store_(&mod.run.store()), root_(&root), use_(&use) {
        if (use.kind().matches_tags) {
            items_ = &mod.index.items();
        } else if (!use.kind().is_path()) {
            tables_ = mod.index.tables_for(root, use.kind());
            for (const NameTable* table : tables_) static_cast<void>(table->spellings());
        }
    }

    [[nodiscard]] std::string nearest(bool surely) const {
        if (use_->kind().is_path()) return nearest_path(*store_, *root_, *use_, surely);
        const std::string key = ascii_twin(root_->key(*use_)).value_or(std::string(root_->key(*use_)));
        // An id that looks like another has nothing to do with it.
        if (qualifier_of(*root_, *use_).empty() && std::ranges::all_of(key, is_digit)) return {};
        if (items_ != nullptr) {
            const std::string meant = items_->nearest(key);
            return !surely || is_typo_of(key, meant) ? meant : "";
        }
        const std::string_view qualifier = qualifier_of(*root_, *use_);
        const std::size_t start = qualifier.empty() ? 0 : qualifier.size() + 1;
        const auto accepts = [&](std::string_view other) {
            if (other.size() <= start || other.substr(0, start) != std::string_view(key).substr(0, start)) return false;
            return surely ? is_typo_of(key.substr(start), other.substr(start))
                          : start == 0 || !closest(key.substr(start), std::array{other.substr(start)}).empty();
        };
        Suggester best(key);
        for (const NameTable* table : tables_) {
            if (const std::string_view near = table->spellings().nearest(key, accepts); !near.empty()) best.offer(near);
        }
        for (const std::string& known : use_->kind().built_in) {
            if (accepts(known)) best.offer(known);
        }
        for (const NameTable* table : tables_) {
            const std::span<const Declaration> found = table->find(best.best());
            if (!found.empty() && found.front().symbol != nullptr)
                return std::string(found.front().root->name(*found.front().symbol));
        }
        return std::string(best.best());
    }

    /// All that its qualifier has, if those are few enough to list.
    [[nodiscard]] std::vector<std::string_view> siblings() const {
        constexpr std::size_t most_listed = 20;
        const std::string_view qualifier = qualifier_of(*root_, *use_);
        std::vector<std::string_view> names;
        for (const NameTable* table : tables_) {
            for (const std::string_view key : qualifier.empty() ? std::span<const std::string_view>() : table->keys()) {
                if (key.size() > qualifier.size() && is_within(key, qualifier))
                    names.push_back(path_below(key, qualifier));
            }
        }
        if (names.size() > most_listed) names.clear();
        return names;
    }

private:
    const detail::Store* store_;
    const RootSymbols* root_;
    const Symbol* use_;
    const ItemTable* items_ = nullptr;
    std::vector<const NameTable*> tables_;
};

std::optional<Fix> renaming_fix(const Symbol& use, const FileRange& place, const std::string& meant) {
    if (!use.is_exact || (!std::ranges::all_of(meant, is_ascii) && !is_utf8(place.file->bytes()))) return std::nullopt;
    const bool has_quotes = place.file->bytes()[place.offset] == '"';
    const bool needs_quotes = has_quotes || (!use.is_in_string && !std::ranges::all_of(meant, is_word_byte));
    const std::string replacement = needs_quotes ? '"' + meant + '"' : meant;
    return Fix{"write " + code(replacement), {{place.offset, place.length, replacement}}, false};
}

}  // namespace

std::string nearest_name(ModContext& mod, const RootSymbols& root, const Symbol& use, bool surely) {
    return NameSearch(mod, root, use).nearest(surely);
}

void suggest_name(ModContext& mod, Diagnostic& diagnostic, const RootSymbols& root, const Symbol& use) {
    // A diagnostic that outlasts an edit is worded again.
    const auto advice =
        lazily([search = NameSearch(mod, root, use)] { return std::pair(search.siblings(), search.nearest(false)); });
    diagnostic.suggestion.apply = [advice, &root, &use](Finding& finding, const FileRange& place) {
        const auto& [siblings, meant] = advice();
        if (!siblings.empty()) finding.help = "it has " + listed(siblings, "and");
        if (meant.empty() || meant == root.name(use)) return;
        if (siblings.empty()) finding.help = did_you_mean(root.name(use), meant);
        // A name in a binary file cannot be edited, but the file that it asks for can be put there.
        if (place.length == FileRange::no_length && use.kind().is_path())
            finding.help = "if " + code(meant) + " is meant, copy it beside this file as " + code(root.name(use));
        finding.fix = renaming_fix(use, place, meant);
    };
}

}  // namespace extkit
