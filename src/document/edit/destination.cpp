#include "document/edit/destination.hpp"

#include "base/disk.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"
#include "diagnostics/rules/editing.hpp"
#include "extkit/document/edit.hpp"
#include "workspace/game_tree.hpp"

namespace extkit {
namespace {

/// `folder/path`, through the folders that are there already in whatever letter case.
std::string path_in(std::string folder, std::string_view path) {
    for (const std::string_view name : split(path, "/")) {
        const std::string existing = find_entry(folder, name);
        folder = join_path(folder, existing.empty() ? name : name_of(existing));
    }
    return folder;
}

std::string resource_folder(std::string_view mod) {
    std::string folder = from_path(to_path(mod));
    while (folder.size() > 1 && folder.back() == '/') folder.pop_back();
    return is_game_root(folder) && find_entry(folder, "resource").empty() ? folder : path_in(folder, "resource");
}

}  // namespace

std::optional<std::string> edit::destination_of(const detail::Store& store, const File& file, bool named,
                                                std::string_view into) {
    const std::string on_disk = file.disk_path();
    if (!into.empty()) {
        const bool is_own = !on_disk.empty() && is_within(on_disk, absolute_path(into));
        return is_own ? detail::Store::path_of(file) : path_in(resource_folder(into), file.path);
    }
    const bool has_tree = !store.tree().root.empty();
    const bool in_top_layer =
        file.layer + 1 == store.layer_count() && (has_tree || file.layer >= store.options().bases.size());
    if (!on_disk.empty() && (named || in_top_layer)) return detail::Store::path_of(file);
    if (in_top_layer && !has_tree) return "";
    return std::nullopt;
}

std::optional<Finding> edit::find_hidden_copy(const File& file, const std::string& target, std::string_view into) {
    if (into.empty() || !file.disk_path().empty()) return std::nullopt;
    constexpr std::string_view ending = ".pak";
    const std::string name = file.display_name();
    const std::size_t end = lower(name).rfind(ending);
    if (end == std::string::npos) return std::nullopt;
    const std::string archive = name.substr(0, end + ending.size());
    const std::string packed = lower(absolute_path(archive));
    const std::string loose = lower(absolute_path(target));
    if (!is_within(packed, lower(absolute_path(into))) || !is_within(loose, parent_of(packed))) return std::nullopt;
    const std::string_view below = path_below(loose, parent_of(packed));
    if (below.substr(0, below.find('/')) > name_of(packed)) return std::nullopt;
    return make_finding(editing_rule("hidden-copy"), {.file = to_utf8(target)},
                        "the game will not read this copy, since " + code(name_of(archive)) + " of the same mod wins");
}

void add_change(Transaction& transaction, const ChangedFile& change) {
    if (to_utf8(change.target) != change.source) return transaction.create(change.target, change.after);
    transaction.replace(change.target, change.before, change.after);
}

std::optional<Finding> write_change(const ChangedFile& change) {
    Transaction transaction;
    add_change(transaction, change);
    std::vector<Finding> findings = transaction.commit();
    if (!has_errors(findings)) return std::nullopt;
    if (change.target.empty()) findings.front().location.file = change.source;
    return std::move(findings.front());
}

}  // namespace extkit
