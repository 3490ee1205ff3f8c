#include "extkit/check/dependencies.hpp"

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "base/disk.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"
#include "check/jobs/namesakes.hpp"
#include "check/jobs/readings.hpp"
#include "check/jobs/references.hpp"
#include "diagnostics/rules/macros.hpp"
#include "expand/tree.hpp"
#include "workspace/file_kinds.hpp"

namespace extkit {
namespace {

/// Whether the walk or a reader can find names in a file.
bool may_name_others(const Schema& schema, const File& file) {
    return is_extender_file(file.path) || schema.asks_for(file.path);
}

/// Follows includes and names from some roots, a level at a time so that each level is read in parallel.
class Reach {
public:
    /// With `follows_names`, also entities, items and all else that is no path.
    Reach(Checker& checker, bool follows_names)
        : checker_(checker), index_(checker.names()), follows_names_(follows_names) {}

    void start_at(const File& file) {
        seen_.insert(&file);
        open(file);
    }

    void run() {
        while (!waiting_.empty()) {
            for (const RootSymbols* root : index_.roots(std::exchange(waiting_, {}))) {
                if (root != nullptr) follow(*root);
            }
        }
    }

    [[nodiscard]] bool has(const File* file) const { return seen_.contains(file); }
    [[nodiscard]] const std::vector<const RootSymbols*>& roots() const { return roots_; }
    [[nodiscard]] Dependencies& found() { return found_; }

private:
    void open(const File& file) {
        if (may_name_others(index_.schema(), file) && opened_.insert(&file).second) waiting_.push_back(&file);
    }

    void need(const File& file, const std::string& by, bool opens) {
        if (seen_.insert(&file).second && follows_names_) found_.files.push_back({file.display_name(), by});
        if (opens) open(file);
    }

    void follow_includes(const RootSymbols& root) {
        std::set<const File*> left(root.reached.begin(), root.reached.end());
        for (std::vector<const File*> includers = {root.file}; !includers.empty();) {
            const File* includer = includers.back();
            includers.pop_back();
            std::vector<const File*> included = checker_.index().links(includer).includes;
            std::ranges::sort(included, {}, &File::path);
            for (const File* file : included) {
                if (left.erase(file) == 0) continue;
                if (!has(file)) need(*file, includer->display_name(), false);
                includers.push_back(file);
            }
        }
        // These have paths that are pasted together.
        std::vector<const File*> pasted(left.begin(), left.end());
        std::ranges::sort(pasted, {}, &File::path);
        for (const File* file : pasted) need(*file, root.file->display_name(), false);
    }

    void follow_use(const RootSymbols& root, const Symbol& use) {
        const NameKind& kind = use.kind();
        const std::string& by = root.place(use).name();
        std::vector<Declaration> declarations = index_.declarations(root, use);
        // A gun takes any ammunition that fits. Elsewhere one item is meant.
        if (kind.matches_tags && use.binding->label != "filling" && !declarations.empty()) {
            const File* best = index_.item_names().best(root.key(use));
            declarations = {best != nullptr ? Declaration{best} : declarations.front()};
        }
        for (const Declaration& each : declarations) {
            const File* holder = each.symbol != nullptr ? holder_named(*each.root, each.place().name()) : each.file;
            if (holder != nullptr) need(*holder, by, each.symbol == nullptr);
        }
        const bool is_optional = use.binding->unknown.over(kind.unknown).is_quiet || kind.typos_only;
        if (follows_names_ && declarations.empty() && !is_optional && !index_.resolves(root, use) &&
            missing_.emplace(kind.name, root.key(use)).second)
            found_.missing.push_back({kind.name, std::string(root.name(use)), root.place(use).location()});
    }

    void follow_missing_includes(const File& root) {
        for_each_reading(checker_, root, {}, [&](const Document& document) {
            for (const Diagnostic& each : detail::Access::tree(document).diagnostics) {
                if (each.rule != macro_rule("missing-include").name) continue;
                const Location location = each.place.location();
                std::string path(each.place.file->bytes().substr(each.place.offset, each.place.length));
                std::erase(path, '"');
                if (missing_.emplace(file_kind, path).second)
                    found_.missing.push_back({std::string(file_kind), to_utf8(path), location});
            }
        });
    }

    void follow(const RootSymbols& root) {
        roots_.push_back(&root);
        follow_includes(root);
        if (follows_names_ && root.is_incomplete) follow_missing_includes(*root.file);
        const std::string name = root.file->display_name();
        for (const RootSymbols* joined : index_.scope_of(root).roots) {
            if (joined != &root) need(*joined->file, name, true);
        }
        std::set<std::pair<const Binding*, std::uint32_t>> followed;
        for (const Symbol& use : root.all()) {
            const bool leads_on =
                use.kind().is_path() ||
                (follows_names_ && use.kind().scope == NameKind::Scope::game && !use.kind().is_internal);
            if (!use.declares() && leads_on && followed.emplace(use.binding, use.key).second) follow_use(root, use);
        }
        for (const File* file : follows_names_ ? files_named_after(index_, *root.file) : std::vector<const File*>())
            need(*file, name, true);
    }

    Checker& checker_;
    NameIndex& index_;
    bool follows_names_;
    std::unordered_set<const File*> seen_;
    std::unordered_set<const File*> opened_;
    std::vector<const File*> waiting_;
    std::vector<const RootSymbols*> roots_;
    std::set<std::pair<std::string, std::string>> missing_;
    Dependencies found_;
};

/// Whether the engine reads a file only when another names it.
bool is_loaded_by_name(const Schema& schema, const File& file) {
    const FileKind* kind = schema.kind_of_file(file.path);
    const std::vector<PathPattern>& patterns = schema.name_kind(file_kind)->only_by_name;
    return (kind != nullptr && kind->is_unloaded) ||
           std::ranges::any_of(patterns, [&](const PathPattern& pattern) { return pattern.matches(file.path); });
}

/// `hull#winter.dds` is a skin of `hull.tga`, and the engine picks among them.
std::string_view family_name(const File& file) {
    return name_of(file.path).substr(0, name_of(file.path).find_first_of(".#"));
}

/// Decides on files that no include or name reaches. The schema does not know every key, so a file is given the benefit
/// of the doubt if a file that is in use beside it has its name anywhere, or is a picture of the same name.
class Doubts {
public:
    Doubts(const detail::Store& store, const Schema& schema, const Reach& reach)
        : store_(store), schema_(schema), reach_(reach) {}

    bool speak_for(const File& file) {
        const auto [entry, is_new] = texts_.try_emplace(file.folder);
        for (const auto& [name, other] : file.folder->files) {
            const bool is_used = reach_.has(other) || other->layer < file.layer;
            if (is_new && is_used && is_extender_file(other->path)) entry->second += lower(store_.read(*other).bytes);
        }
        const std::string_view family = family_name(file);
        for (auto other = file.folder->files.lower_bound(family);
             other != file.folder->files.end() && other->first.starts_with(family); ++other) {
            const bool is_used = reach_.has(other->second) || other->second->layer < file.layer;
            if (is_used && family_name(*other->second) == family && are_alternatives(*other->second, file)) return true;
        }
        const std::string& text = entry->second;
        return text.find(concat({name_of(file.path), "\""})) != std::string::npos ||
               (is_named_without_extension(file) && text.find(concat({family, "\""})) != std::string::npos);
    }

private:
    [[nodiscard]] static bool may_name(const NameKind& kind, const File& file) {
        return kind.is_path() && std::ranges::any_of(kind.paths, [&](const PathPattern& pattern) {
                   return !pattern.is_absolute() && !pattern.name_suffix().empty() &&
                          file.path.ends_with(pattern.name_suffix());
               });
    }

    [[nodiscard]] bool is_named_without_extension(const File& file) const {
        return std::ranges::any_of(schema_.name_kinds(), [&](const NameKind& kind) { return may_name(kind, file); });
    }

    [[nodiscard]] bool are_alternatives(const File& a, const File& b) const {
        return std::ranges::any_of(schema_.name_kinds(),
                                   [&](const NameKind& kind) { return may_name(kind, a) && may_name(kind, b); });
    }

    const detail::Store& store_;
    const Schema& schema_;
    const Reach& reach_;
    std::unordered_map<const Folder*, std::string> texts_;
};

std::uint64_t size_of_file(const detail::Store& store, const File& file) {
    std::error_code error;
    const std::string path = file.disk_path();
    const std::uint64_t size = path.empty() ? 0 : std::filesystem::file_size(to_path(path), error);
    return path.empty() || error ? store.read(file).bytes.size() : size;
}

std::vector<Skipped> describe_passed_over(const std::map<std::string, std::size_t>& by_kind, std::size_t incomplete) {
    std::vector<Skipped> skipped;
    std::string kinds;
    for (const auto& [kind, count] : by_kind)
        kinds += concat({kinds.empty() ? "" : ", ", kind, " (", std::to_string(count), ")"});
    if (!kinds.empty()) skipped.push_back({kinds, "the engine may load such files by itself"});
    if (incomplete > 0)
        skipped.push_back({"what " + counted(incomplete, "file") + " may name",
                           "they cannot be read in full, so a file that is listed may be in use"});
    return skipped;
}

}  // namespace

Loaded<Dependencies> find_dependencies(CheckSession& session, std::string_view path) {
    Checker& checker = checker_of(session);
    const File* file = checker.shared().store().find(path);
    if (file == nullptr) return {{}, checker.shared().workspace().read(path).findings()};
    Reach reach(checker, true);
    reach.start_at(*file);
    reach.run();
    return {std::move(reach.found()), {}};
}

UnusedFiles find_unused(CheckSession& session, std::string_view path) {
    Checker& checker = checker_of(session);
    const detail::Store& store = checker.shared().store();
    const Schema& schema = checker.shared().schema();

    // What the engine may load by itself is in use, and so is what replaces a file beneath or is included from there.
    Reach reach(checker, false);
    const auto is_start = [&](const File& file) { return !is_loaded_by_name(schema, file) || file.hides != nullptr; };
    std::vector<const File*> starts;
    for (const File* file : store.layers().files_below(store.layers().root())) {
        if (file->layer + 1 == store.layer_count()) starts.push_back(file);
    }
    for (const File* file : roots_reaching(checker.index(), starts)) {
        if (file->layer + 1 < store.layer_count() || is_start(*file)) reach.start_at(*file);
    }
    reach.run();
    // The engine may load a file that only an unused one includes.
    for (const File* file : starts) {
        if (is_start(*file) && !reach.has(file)) reach.start_at(*file);
    }
    reach.run();

    UnusedFiles result;
    std::map<std::string, std::size_t> passed_over;
    Doubts doubts(store, schema, reach);
    for (const File* file : store.files(path, detail::Store::Kinds::all)) {
        if (!is_loaded_by_name(schema, *file)) {
            const std::string_view extension = is_item_file(file->path) ? "" : extension_of(file->path);
            ++passed_over[is_item_file(file->path) ? "items"
                          : extension.empty()      ? "no extension"
                                                   : concat({".", extension})];
        } else if (!is_start(*file) && !reach.has(file) && !checker.shared().is_excluded(*file) &&
                   !doubts.speak_for(*file)) {
            result.unused.push_back({file->display_name(), size_of_file(store, *file)});
        }
    }
    std::ranges::sort(result.unused, {}, &UnusedFile::file);
    result.skipped = describe_passed_over(
        passed_over, static_cast<std::size_t>(std::ranges::count(reach.roots(), true, &RootSymbols::is_incomplete)));
    return result;
}

}  // namespace extkit
