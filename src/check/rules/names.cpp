#include "check/rules/names.hpp"

#include <algorithm>

#include "base/disk.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "expand/tree.hpp"
#include "files/layers.hpp"
#include "workspace/file_kinds.hpp"
#include "workspace/store.hpp"

namespace extkit {
namespace {

std::vector<const File*> files_in(const CheckRun& run, std::string_view path) {
    const Folder* folder = run.layers().find_folder(path);
    return folder != nullptr ? run.layers().files_below(*folder) : std::vector<const File*>();
}

std::vector<std::string_view> tags_of(const File& item) {
    return split(name_of(item.path), ". ");
}

/// What an item's own text says, in lower case.
struct ItemText {
    std::string from;
    std::string tags;
};

ItemText read_item(const SyntaxTree& syntax) {
    ItemText item;
    for (std::size_t index = 0; index + 2 < syntax.tokens.size(); ++index) {
        if (syntax.tokens[index].kind != Token::Kind::open_block) continue;
        const std::string_view key = syntax.spelling(index + 1);
        if (!same_name(key, "tag") && !same_name(key, "from")) continue;
        std::string& list = same_name(key, "tag") ? item.tags : item.from;
        for (std::size_t value = index + 2;
             value < syntax.tokens.size() && syntax.tokens[value].kind <= Token::Kind::string; ++value) {
            list += " " + lower(syntax.spelling(value));
        }
    }
    return item;
}

}  // namespace

DeclaredTags::DeclaredTags(CheckRun& run) {
    constexpr int longest_chain = 16;
    constexpr std::string_view separators = " \t.\"";
    std::vector<const File*> files = files_in(run, "set/stuff");
    std::erase_if(files, [](const File* file) { return !is_item_file(file->path); });
    std::vector<ItemText> texts(files.size());
    for_each_parallel(files.size(), run.options().threads, [&](std::size_t i) {
        if (const auto parsed = run.store().open_once(*files[i]).parsed) texts[i] = read_item(parsed->syntax);
    });
    run.depend_on(files);

    std::unordered_map<const File*, std::size_t> numbers;
    for (std::size_t i = 0; i < files.size(); ++i) numbers[files[i]] = i;
    std::vector<std::size_t> parents(files.size(), files.size());
    for (std::size_t i = 0; i < files.size(); ++i) {
        const std::vector<const File*> found = run.shared<ItemNames>().find(split(texts[i].from, separators));
        if (!found.empty()) parents[i] = numbers[found.front()];
    }
    for (std::size_t i = 0; i < files.size(); ++i) {
        const auto add = [&](const std::vector<std::string_view>& tags) {
            for (const std::string_view tag : tags) {
                std::vector<std::size_t>& items = items_by_tag_[std::string(tag)];
                if (items.empty() || items.back() != i) items.push_back(i);
            }
        };
        add(tags_of(*files[i]));
        int steps = 0;
        for (std::size_t source = i; source < files.size() && steps++ < longest_chain; source = parents[source])
            add(split(texts[source].tags, separators));
    }
}

bool DeclaredTags::matches(std::span<const std::string_view> tags) const {
    std::vector<const std::vector<std::size_t>*> lists;
    for (const std::string_view tag : tags) {
        const auto items = items_by_tag_.find(tag);
        if (items == items_by_tag_.end()) return false;
        lists.push_back(&items->second);
    }
    std::ranges::sort(lists, {}, [](const auto* items) { return items->size(); });
    return !lists.empty() && std::ranges::any_of(*lists.front(), [&](std::size_t item) {
        return std::ranges::all_of(lists, [&](const auto* items) { return std::ranges::binary_search(*items, item); });
    });
}

ItemNames::ItemNames(CheckRun& run) {
    for (const File* file : files_in(run, "set/stuff")) {
        if (!is_item_file(file->path)) continue;
        const Item& item = items_.emplace_back(Item{file, tags_of(*file)});
        for (const std::string_view tag : item.tags) by_tag_[tag].push_back(&item);
    }
    std::vector<std::string_view> tags;
    tags.reserve(by_tag_.size());
    for (const auto& [tag, items] : by_tag_) tags.push_back(tag);
    tags_ = SpellingIndex(tags);
}

template <typename Visit>
void ItemNames::for_each_with(std::span<const std::string_view> tags, Visit visit) const {
    const std::vector<const Item*>* fewest = nullptr;
    for (const std::string_view tag : tags) {
        const auto items = by_tag_.find(tag);
        if (items == by_tag_.end()) return;
        if (fewest == nullptr || items->second.size() < fewest->size()) fewest = &items->second;
    }
    if (fewest == nullptr) return;
    for (const Item* item : *fewest) {
        const auto has = [item](std::string_view tag) {
            return std::ranges::find(item->tags, tag) != item->tags.end();
        };
        if (tags.size() == 1 || std::ranges::all_of(tags, has)) visit(*item);
    }
}

std::vector<const File*> ItemNames::find(std::span<const std::string_view> tags) const {
    std::vector<const File*> found;
    for_each_with(tags, [&](const Item& item) { found.push_back(item.file); });
    return found;
}

std::string_view ItemNames::nearest_tag(std::span<const std::string_view> tags, std::size_t index) const {
    std::vector<std::string_view> tried(tags.begin(), tags.end());
    tried[index] = {};
    if (std::ranges::any_of(tried, [&](std::string_view tag) { return !tag.empty() && !by_tag_.contains(tag); }))
        return {};
    return tags_.nearest(tags[index], [&](std::string_view tag) {
        tried[index] = tag;
        return std::ranges::count(tried, tag) == 1 && !find(tried).empty();
    });
}

const File* FileNames::find(std::string_view name) const {
    const auto found = files_.find(name);
    return found != files_.end() ? found->second : nullptr;
}

void FileNames::add(std::string_view name, const File* file) {
    if (!files_.emplace(name, file).second) return;
    names_.push_back(name);
    by_folder_[parent_of(name)].push_back(name_of(name));
}

std::string_view FileNames::nearest(std::string_view name) const {
    const auto folder = by_folder_.find(parent_of(name));
    if (folder == by_folder_.end()) return {};
    std::unique_lock lock(mutex_);
    const SpellingIndex& spellings = spellings_.try_emplace(folder->first, folder->second).first->second;
    lock.unlock();
    return spellings.nearest(name_of(name));
}

EntityNames::EntityNames(CheckRun& run) {
    for (const File* file : files_in(run, "entity")) {
        const std::string_view name = name_of(file->path);
        if (extension_of(name) == "def") add(name.substr(0, name.rfind('.')), file);
    }
}

BreedNames::BreedNames(CheckRun& run) {
    constexpr std::string_view folder = "set/breed";
    for (const File* file : files_in(run, folder)) {
        const std::string_view name = path_below(file->path, folder);
        if (extension_of(name) == "set") add(name.substr(0, name.rfind('.')), file);
    }
}

DeclaredNames::DeclaredNames(CheckRun& run, std::string_view check, std::string_view file, std::string_view entry_key)
    : path(file) {
    if (!run.can_check(check, file)) return;
    const std::optional<Document> document = run.read(file);
    if (!document || !document->ok() || detail::Access::tree(*document).incomplete) {
        run.skip(check, code(file) + " cannot be read in full");
        return;
    }
    for (const Node list : document->root().blocks()) {
        for (const Node entry : list.blocks()) {
            if (entry_key.empty() || entry.is(entry_key))
                names.push_back(entry_key.empty() ? entry.items().front().text() : entry.value(0).text());
        }
    }
}

bool DeclaredNames::contains(std::string_view name) const {
    return std::ranges::any_of(names, [&](const std::string& known) { return same_name(known, name); });
}

AbilityLevels::AbilityLevels(CheckRun& run) {
    constexpr std::string_view folder = "set/ability";
    if (!run.can_check("perk levels", folder)) return;
    for (const File* file : files_in(run, folder)) {
        const std::optional<Document> document =
            extension_of(file->path) == "set" ? run.read(file->path) : std::nullopt;
        if (!document || !document->ok()) continue;
        for (const Node ability : document->root().blocks()) {
            for (const Node level : ability.blocks()) {
                if (level.is("level")) levels[lower(ability.key())].push_back(level.value(0).text());
            }
        }
    }
}

}  // namespace extkit
