#include "workspace/store.hpp"

#include <algorithm>

#include "base/disk.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"
#include "diagnostics/rules/files.hpp"
#include "workspace/file_kinds.hpp"
#include "workspace/game_tree.hpp"
#include "workspace/steam/auto_bases.hpp"
#include "workspace/text_folders.hpp"

namespace extkit::detail {
namespace {

constexpr std::string_view index_prefix = "res:";
/// Offsets into a text have 32 bits.
constexpr std::size_t largest_text = 1U << 31U;

bool is_archive_name(std::string_view path) {
    return lower(extension_of(path)) == "pak";
}

/// A user's path below a root, as a path of the index. An archive's entries lie where the archive does.
std::string indexed(std::string_view below_root) {
    std::string path;
    for (const std::string_view name : split(below_root, "/")) {
        if (!is_archive_name(name)) path = join_path(path, lower(to_utf8(name)));
    }
    return path;
}

/// The same for an absolute path that belongs to the tree at `root`.
std::string indexed(std::string_view absolute, std::string_view root) {
    return indexed(path_in_tree(absolute, root).value_or(""));
}

/// Names a file in a way that outlasts the layers.
std::string identity(const File& file) {
    std::string path = file.disk_path();
    return path.empty() ? std::string(index_prefix) + file.path : path;
}

}  // namespace

Store::Store(std::string path, Sources sources, ReadOptions options, std::shared_ptr<ArchiveOpener> archives)
    : path_(path.starts_with(index_prefix) ? "" : std::move(path)),
      sources_(std::move(sources)),
      options_(std::move(options)) {
    options_.limits.file_bytes = std::min(options_.limits.file_bytes, largest_text);
    options_.limits.expanded_bytes = std::min(options_.limits.expanded_bytes, largest_text);
    replace_auto_base();
    build(std::move(archives));
}

TreeLayout Store::find_top_tree() const {
    if (!options_.root.empty()) return tree_at(options_.root);
    return path_.empty() ? TreeLayout() : find_tree(path_);
}

void Store::replace_auto_base() {
    std::vector<std::string>& bases = options_.bases;
    const auto position = std::ranges::find(bases, auto_base) - bases.begin();
    if (std::erase(bases, auto_base) == 0) return;
    steam::AutoBases found = steam::find_bases(find_top_tree(), options_.game, steam::user_folders());
    bases.insert(bases.begin() + position, found.bases.begin(), found.bases.end());
    missing_bases_ = std::move(found.missing);
    unloadable_mods_ = std::move(found.unloadable);
    if (found.game) options_.game = found.game;
    // The tree is the game itself.
    if (bases.empty() && missing_bases_.empty()) options_.standalone = true;
}

void Store::build(std::shared_ptr<ArchiveOpener> archives) {
    archives_ = std::move(archives);
    ++generation_;
    stacks_ = std::make_shared<Stacks>();
    mount_all(options_.game);
    // The game may show only in the files, once they are mounted.
    if (!options_.game && has_as2_only_parts_ && game() == Game::goh) mount_all(Game::goh);
    if (!options_.game && layers_->find_folder(goh_texts) != nullptr && game() == Game::as2) mount_all(Game::as2);
}

void Store::mount_all(std::optional<Game> game) {
    layers_ = std::make_shared<Layers>(archives_);
    mounted_game_ = game;
    has_as2_only_parts_ = false;
    layer_count_ = 0;
    disk_roots_.clear();
    mounted_bases_.clear();
    opened_.clear();
    unindexed_.clear();
    all_files_.reset();
    by_name_.reset();
    file_names_.clear();

    const bool has_tree = !options_.root.empty() || !path_.empty();
    tree_ = find_top_tree();
    for (const Finding& finding : missing_bases_) layers_->add_finding(finding);
    for (const Finding& finding : unloadable_mods_) layers_->add_finding(finding);
    for (const std::string& base : options_.bases) {
        if (is_folder(base)) {
            // Naming the tree itself as a base is harmless.
            if (const TreeLayout tree = tree_at(base); !same_path(tree.root, tree_.root))
                mount_on_disk(base, tree, game);
        } else if (is_file(base)) {
            disk_roots_.push_back({absolute_path(base), Spelling(base), layer_count_});
            layers_->mount(layers_->archive(base, from_path(to_path(base))).files, layer_count_++);
        } else {
            layers_->add_finding(make_finding(file_rule("unreadable-file"), {.file = to_utf8(base)},
                                              "the base " + code(base) + " does not exist"));
        }
        if (mounted_bases_.size() < layer_count_) mounted_bases_.push_back(base);
    }
    for (const auto& source : sources_) layers_->mount(source, layer_count_++);
    if (!has_tree) return;
    const bool path_is_inside =
        !path_.empty() && is_within(absolute_path(path_), tree_.home.empty() ? tree_.root : tree_.home);
    mount_on_disk(path_is_inside || options_.root.empty() ? path_ : options_.root, tree_, game);
}

void Store::mount_on_disk(const std::string& typed, const TreeLayout& tree, std::optional<Game> game) {
    disk_roots_.push_back({tree.root, Spelling(typed), layer_count_});
    const auto declared =
        mount_tree(*layers_, tree, disk_roots_.back().spelling, {layer_count_++, game, knows_all_layers()});
    if (!declared_game_) declared_game_ = declared;
    if (!game && !as2_only_parts(tree.home).empty()) has_as2_only_parts_ = true;
}

bool Store::is_game_tree() const {
    return !tree_.home.empty() ||
           holds_game_folders([&](std::string_view name) { return layers_->find_folder(name) != nullptr; });
}

bool Store::is_for_the_game(const File& file) const {
    return (!tree_.home.empty() && file.path != "extkit.ext") || file.layer + 1 < layer_count_;
}

std::optional<Game> Store::game() const {
    if (mounted_game_) return mounted_game_;
    const auto detected = detect_game(*layers_);
    return detected ? detected : declared_game_;
}

const Store::DiskRoot* Store::root_of(const std::string& absolute) const {
    const DiskRoot* nearest = nullptr;
    for (const DiskRoot& root : disk_roots_) {
        if (path_in_tree(absolute, root.path) && (nearest == nullptr || root.path.size() >= nearest->path.size()))
            nearest = &root;
    }
    return nearest;
}

const File* Store::find_indexed(const std::string& absolute) const {
    const DiskRoot* root = root_of(absolute);
    if (root == nullptr) return nullptr;
    const File* near_match = nullptr;
    for (const File* file = layers_->find_file(indexed(absolute, root->path)); file != nullptr; file = file->hides) {
        if (file->layer != root->layer) continue;
        if (same_path(file->disk_path(), absolute)) return file;
        if (near_match == nullptr && same_name(absolute_path(file->display_name()), absolute)) near_match = file;
    }
    return near_match;
}

const File* Store::keep_unindexed(const std::string& absolute, std::string_view typed) const {
    const std::lock_guard lock(mutex_);
    const File*& kept = unindexed_[absolute];
    if (kept != nullptr) return kept;
    const DiskRoot* root = root_of(absolute);
    File file{.path = root != nullptr ? indexed(absolute, root->path) : indexed(name_of(absolute)),
              .source_path = std::string(name_of(absolute)),
              .layer = root != nullptr ? root->layer : std::max<std::size_t>(layer_count_, 1) - 1};
    file.folder = layers_->find_folder(parent_of(file.path));
    if (file.folder == nullptr) file.folder = &layers_->root();
    return kept = &layers_->keep(std::move(file), std::make_shared<DiskFolder>(parent_of(absolute), Spelling(typed)));
}

const File* Store::find(std::string_view path) const {
    if (path.starts_with(index_prefix)) return layers_->find_file(path.substr(index_prefix.size()));
    const std::string absolute = absolute_path(path);
    if (const File* file = find_indexed(absolute)) return file;
    if (is_file(absolute) || texts_.contains(absolute)) return keep_unindexed(absolute, path);
    return disk_roots_.empty() && !sources_.empty() ? layers_->find_file(path) : nullptr;
}

std::vector<const File*> Store::files(std::string_view path, Kinds kinds) const {
    const bool in_index = path.starts_with(index_prefix);
    const bool is_archive = !in_index && is_archive_name(path) && is_file(path);
    if (const File* file = is_archive ? nullptr : find(path)) return {file};

    const std::string absolute = in_index ? "" : absolute_path(path);
    const bool whole_tree =
        !in_index && !tree_.root.empty() &&
        (is_within(tree_.root, absolute) || (is_archive && same_path(parent_of(absolute), tree_.home)));
    const DiskRoot* root = whole_tree ? &disk_roots_.back() : root_of(absolute);
    if (!in_index && root == nullptr) return {};
    const Folder* folder = layers_->find_folder(in_index     ? index_path(path.substr(index_prefix.size()))
                                                : whole_tree ? ""
                                                             : indexed(absolute, root->path));
    if (folder == nullptr) return {};

    std::vector<const File*> found;
    if (const std::string info = whole_tree && same_path(absolute, tree_.home) ? find_part(absolute, "mod.info") : "";
        !info.empty()) {
        found.push_back(keep_unindexed(info, root->spelling(info)));
    }
    const std::string archive_name = is_archive ? root->spelling(absolute) : "";
    const auto lies_beneath = [&](const Folder& inner) { return !in_index && layers_->shares(inner, root->layer); };
    for (const File* file : layers_->files_below(*folder, lies_beneath)) {
        if (kinds == Kinds::extender && !is_extender_file(file->path)) continue;
        while (!in_index && file != nullptr && file->layer != root->layer) file = file->hides;
        if (file != nullptr && (!is_archive || is_within(file->display_name(), archive_name))) found.push_back(file);
    }
    return found;
}

std::span<const File* const> Store::all_files() const {
    const std::lock_guard lock(mutex_);
    if (!all_files_) all_files_ = layers_->files_below(layers_->root());
    return *all_files_;
}

std::span<const File* const> Store::namesakes(std::string_view name) const {
    // Outside a game tree the root may be a home folder, which is too large to search.
    if (!is_game_tree()) return {};
    const std::span files = all_files();
    const std::lock_guard lock(mutex_);
    if (!by_name_) by_name_.emplace(files);
    return by_name_->find(name);
}

const SpellingIndex& Store::file_names(const Folder& folder) const {
    const std::lock_guard lock(mutex_);
    const auto [entry, is_new] = file_names_.try_emplace(&folder);
    if (is_new) {
        std::vector<std::string_view> names;
        names.reserve(folder.files.size());
        for (const auto& [name, file] : folder.files) names.push_back(name);
        entry->second = SpellingIndex(names);
    }
    return entry->second;
}

std::string Store::path_of(const File& file) {
    return file.disk_path().empty() ? std::string(index_prefix) + "/" + file.path
                                    : file.source->display_name(file.source_path);
}

FileSystem::Contents Store::read(const File& file) const {
    const auto text = texts_.empty() ? texts_.end() : texts_.find(identity(file));
    FileSystem::Contents contents = text != texts_.end()
                                        ? FileSystem::Contents{text->second}
                                        : file.source->read(file.source_path, options_.limits.file_bytes);
    if (contents.bytes.size() > options_.limits.file_bytes) contents.error = too_large(options_.limits.file_bytes);
    return contents;
}

OpenedFile Store::open_once(const File& file) const {
    return find_or_parse(file, false);
}

OpenedFile Store::find_or_parse(const File& file, bool will_be_kept) const {
    {
        const std::lock_guard lock(mutex_);
        if (const auto known = opened_.find(&file); known != opened_.end()) return known->second;
    }
    std::pair key(file.layer, file.display_name());
    if (is_lower_stack_ || file.layer + 1 < layer_count_) {
        const std::lock_guard lock(stacks_->mutex);
        const auto kept = stacks_->parsed.find(key);
        if (auto parsed = kept != stacks_->parsed.end() && !is_staged(file) ? kept->second.lock() : nullptr)
            return {std::move(parsed), {}};
    }
    FileSystem::Contents contents = read(file);
    if (!contents.error.empty()) return {nullptr, std::move(contents.error)};
    auto parsed = std::make_shared<ParsedFile>(std::move(key.second), std::move(contents.bytes));
    if (will_be_kept) parsed->syntax.tokens.shrink_to_fit();
    return {std::move(parsed), {}};
}

OpenedFile Store::open(const File& file) const {
    OpenedFile opened = find_or_parse(file, true);
    std::unique_lock lock(mutex_);
    const auto [entry, is_new] = opened_.try_emplace(&file, std::move(opened));
    opened = entry->second;
    lock.unlock();
    if (is_new && opened.parsed && (is_lower_stack_ || file.layer + 1 < layer_count_) && !is_staged(file)) {
        const std::lock_guard shared(stacks_->mutex);
        stacks_->parsed[{file.layer, opened.parsed->source.name()}] = opened.parsed;
    }
    return opened;
}

std::shared_ptr<Store> Store::lowest(std::size_t count) const {
    const std::lock_guard lock(stacks_->mutex);
    if (std::shared_ptr<Store> known = stacks_->by_count[count].lock()) return known;
    ReadOptions options = options_;
    options.root.clear();
    options.standalone = true;
    options.game = game();
    options.bases = mounted_bases_;
    options.bases.resize(std::min(count, mounted_bases_.size()));
    Sources sources = sources_;
    sources.resize(std::min(count - options.bases.size(), sources.size()));
    auto store = std::make_shared<Store>("", std::move(sources), std::move(options), archives_);
    store->layers_->share(layers_, count);
    store->stacks_ = stacks_;
    store->is_lower_stack_ = true;
    stacks_->by_count[count] = store;
    return store;
}

std::shared_ptr<Store> Store::fork() const {
    auto copy = std::make_shared<Store>(path_, sources_, options_);
    copy->texts_ = texts_;
    copy->missing_bases_ = missing_bases_;
    copy->unloadable_mods_ = unloadable_mods_;
    if (!missing_bases_.empty() || !unloadable_mods_.empty()) copy->build();
    return copy;
}

bool Store::is_staged(const File& file) const {
    return !texts_.empty() && texts_.contains(identity(file));
}

std::vector<const File*> Store::staged_files() const {
    std::vector<const File*> staged;
    for (const auto& [path, text] : texts_) {
        if (const File* file = find(path)) staged.push_back(file);
    }
    return staged;
}

void Store::reload(std::string_view path) {
    const File* file = find(path);
    texts_.erase(file != nullptr ? identity(*file) : absolute_path(path));
    const bool is_indexed = file != nullptr && layers_->find_file(file->path) == file;
    if (is_indexed &&
        (file->disk_path().empty() ? file->source->read(file->source_path, options_.limits.file_bytes).error.empty()
                                   : is_file(file->disk_path()))) {
        opened_.erase(file);
        if (file->layer + 1 < layer_count_) stacks_ = std::make_shared<Stacks>();
    } else {
        build();
    }
}

void Store::set_text(std::string_view path, std::string text) {
    const File* file = find(path);
    texts_.insert_or_assign(file != nullptr ? identity(*file) : absolute_path(path), std::move(text));
    opened_.erase(file);
}

}  // namespace extkit::detail
