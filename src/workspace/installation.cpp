#include "workspace/installation.hpp"

#include <array>
#include <utility>

#include "base/disk.hpp"
#include "base/text.hpp"
#include "diagnostics/rules/files.hpp"
#include "diagnostics/source_file.hpp"
#include "workspace/game_tree.hpp"
#include "workspace/patch.hpp"
#include "workspace/text_folders.hpp"

namespace extkit {
namespace {

std::string find_folder(std::string_view folder, std::string_view name) {
    std::string path = find_entry(folder, name);
    return !path.empty() && is_folder(path) ? path : "";
}

/// It is asked of every folder above a path, so it lists none of them, and knows only the usual letter case.
bool looks_like_root(std::string_view folder) {
    return holds_game_folders([&](std::string_view name) { return is_folder(join_path(folder, name)); });
}

void report_unread_parts(const Layers& layers, const std::string& home, const Spelling& spelling) {
    for (const std::string& path : as2_only_parts(home)) {
        layers.add_finding(make_finding(
            file_rule("unread-part"), {.file = spelling(path)},
            "Gates of Hell never reads " + code(name_of(path)) + " here, so its files are not loaded or checked"));
    }
}

void report_unread_languages(const Layers& layers, const std::string& name) {
    Finding finding =
        make_finding(file_rule("unread-part"), {.file = name},
                     "Assault Squad 2 never reads " + code(name_of(name)) + ", so its files are not loaded or checked");
    finding.help = "put `.lng` files straight into `localization/`";
    layers.add_finding(std::move(finding));
}

bool is_folder_of_texts(std::string_view folder) {
    return same_name(name_of(folder), as2_texts) || same_name(name_of(folder), goh_texts);
}

void mount_home(Layers& layers, const TreeLayout& tree, const Spelling& spelling, const MountOptions& options) {
    const std::size_t layer = options.layer;
    const bool is_goh = options.game == Game::goh;
    if (is_goh) report_unread_parts(layers, tree.home, spelling);
    const auto archive = [&](const std::string& path) { return layers.archive(path, spelling(path)).files; };
    if (const std::string path = find_part(tree.home, "resource.pak"); !path.empty() && !is_goh) {
        const auto files = archive(path);
        const auto top = files->list("").entries;
        const bool wrapped = top.size() == 1 && same_name(top.front().name, "resource");
        layers.mount(files, layer, wrapped ? top.front().name : "");
    }
    if (!find_part(tree.home, name_of(tree.root)).empty()) {
        layers.mount(std::make_shared<DiskFolder>(tree.root, spelling), layer);
    } else if (is_folder(tree.root)) {
        layers.refuse_link(spelling(tree.root), "it is a link that leads out of the mod; name its target with --root");
    }
    for (int number = 1;; ++number) {
        const std::string path = find_part(tree.home, std::to_string(number) + ".pat");
        if (path.empty()) break;
        mount_patch(layers, {path, spelling(path), number}, layer, options.knows_all_layers);
    }
    if (const std::string path = find_part(tree.home, goh_texts); !path.empty() && is_folder(path)) {
        if (options.game == Game::as2) {
            report_unread_languages(layers, spelling(path));
        } else {
            layers.mount(std::make_shared<DiskFolder>(path, spelling), layer, "", goh_texts);
        }
    }
    if (is_goh) return;
    if (const std::string path = find_part(tree.home, "localization.pak"); !path.empty())
        layers.mount(archive(path), layer, "", texts_folder);
    if (const std::string path = find_part(tree.home, as2_texts); !path.empty() && is_folder(path)) {
        layers.mount(std::make_shared<DiskFolder>(path, spelling), layer, "", texts_folder);
    }
}

}  // namespace

std::string find_part(const std::string& home, std::string_view name) {
    std::string path = find_entry(home, name);
    return path.empty() || !is_link(path) || really_within(path, home) ? path : "";
}

bool is_home(std::string_view folder) {
    if (!find_folder(folder, "resource").empty() || !find_entry(folder, "resource.pak").empty()) return true;
    // A translation has nothing but texts.
    return !find_entry(folder, "mod.info").empty() && !looks_like_root(folder) &&
           (!find_folder(folder, as2_texts).empty() || !find_folder(folder, goh_texts).empty());
}

TreeLayout tree_at(std::string_view folder) {
    const std::string path = absolute_path(folder);
    if (same_name(name_of(path), "resource")) return {path, std::string(parent_of(path))};
    if (!is_home(path)) return {path, ""};
    const std::string resource = find_folder(path, "resource");
    return {resource.empty() ? join_path(path, "resource") : resource, path};
}

TreeLayout find_tree(std::string_view path) {
    const std::string whole = absolute_path(path);
    const bool names_folder = is_folder(whole);
    const std::string_view start = names_folder ? whole : parent_of(whole);
    const bool is_part_of_home = same_name(name_of(whole), "mod.info") || same_name(name_of(whole), "resource.pak");
    if ((names_folder || is_part_of_home) && is_home(start)) return tree_at(start);

    std::vector<std::string_view> above;
    for (std::string_view folder = start; !folder.empty() && (above.empty() || folder != above.back());
         folder = parent_of(folder)) {
        if (same_name(name_of(folder), "resource")) return tree_at(folder);
        if (is_folder_of_texts(folder) && is_home(parent_of(folder))) return tree_at(parent_of(folder));
        above.push_back(folder);
    }
    const auto holder = std::ranges::find_if(above, looks_like_root);
    return {std::string(holder != above.end() ? *holder : start), ""};
}

Document read_description(const std::string& path) {
    return Workspace("", {.standalone = true}).read_text(read_from_disk(path, largest_description).bytes, path);
}

std::vector<Node> entries_of(const Document& description) {
    std::vector<Node> entries;
    for (const Node block : description.root().blocks()) {
        entries.push_back(block);
        entries.insert(entries.end(), block.blocks().begin(), block.blocks().end());
    }
    return entries;
}

ModInfo read_mod_info(std::string_view home) {
    ModInfo info;
    const std::string path = home.empty() ? "" : find_part(std::string(home), "mod.info");
    if (path.empty()) return info;
    const Document description = read_description(path);
    info.is_broken = description.root().blocks().empty() || has_errors(description.findings());
    for (const Node entry : entries_of(description)) {
        const std::string value = entry.value(0).text();
        if (const std::string target = index_path(value); entry.is("delete") && target.starts_with("resource/")) {
            info.deletions.emplace_back(path_below(target, "resource"));
        }
        if (entry.is("require")) {
            for (const Node name : entry.values()) {
                if (!trim(name.text()).empty()) info.required.push_back({name.text(), name.location()});
            }
        }
        if (entry.is("Name")) info.title = value;
        if (entry.is("MinGameVersion")) info.min_version = value;
        if (entry.is("MaxGameVersion")) info.max_version = value;
        if (entry.is("FileId")) info.file_id = value;
        if (entry.is("Priority")) info.priority = entry.value(0).integer().value_or(info.priority);
        // Assault Squad 2 has versions 3.x, and Gates of Hell 1.x.
        if (entry.is("MinGameVersion") && value.starts_with("3.")) info.game = Game::as2;
        if (entry.is("MinGameVersion") && value.starts_with("1.")) info.game = Game::goh;
    }
    return info;
}

std::optional<Game> mount_tree(Layers& layers, const TreeLayout& tree, const Spelling& spelling,
                               const MountOptions& options) {
    if (tree.home.empty()) {
        layers.mount(std::make_shared<DiskFolder>(tree.root, spelling), options.layer);
        return std::nullopt;
    }
    const ModInfo info = read_mod_info(tree.home);
    for (const std::string& path : info.deletions) layers.remove(path);
    mount_home(layers, tree, spelling, options);
    if (const std::string core = join_path(find_part(tree.home, "as64"), "core");
        core != "core" && !find_part(std::string(parent_of(core)), "core").empty()) {
        mount_home(layers, {join_path(core, "resource"), core}, spelling, options);
        return Game::as2;
    }
    return !info.game && is_folder(join_path(tree.home, goh_texts)) ? Game::goh : info.game;
}

std::vector<std::string> as2_only_parts(const std::string& home) {
    std::vector<std::string> parts;
    if (home.empty()) return parts;
    for (const char* name : {"resource.pak", "localization.pak", "localization"}) {
        if (std::string path = find_part(home, name); !path.empty()) parts.push_back(std::move(path));
    }
    return parts;
}

std::optional<Game> detect_game(const Layers& layers) {
    const auto has = [&](const char* path) {
        return layers.find_folder(path) != nullptr || layers.find_file(path) != nullptr;
    };
    if (std::ranges::any_of(std::array{"set/dynamic_campaign", "set/multiplayer/units/conquest", "set/tp_control.set"},
                            has))
        return Game::goh;
    if (has("set/small.firearms.accuracy")) return Game::as2;
    return std::nullopt;
}

}  // namespace extkit
