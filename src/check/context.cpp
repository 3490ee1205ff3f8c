#include "check/context.hpp"

#include <algorithm>

#include "base/glob.hpp"
#include "base/text.hpp"
#include "check/game_guess.hpp"
#include "diagnostics/rules/entities.hpp"
#include "expand/tree.hpp"
#include "workspace/store.hpp"

namespace extkit {

using detail::Access;

CheckRun::CheckRun(Workspace workspace, const CheckOptions& options)
    : workspace_(std::move(workspace)),
      options_(options),
      game_(likely_game(store())),
      schema_(Schema::of(game_, options.schemas)),
      deletions_(read_mod_info(store().tree().home).deletions) {
    for (const auto& [rule, level] : options.levels) {
        if (!level) rules_off_.insert(rule);
    }
    if (game_ && !is_sure_of_game(store(), *game_) && rules_off_.emplace(entity_rule("other-game-key").name).second)
        skip("keys of the other game", "only the mod's own files suggest its game; name that with --game");
}

bool CheckRun::is_any_on(std::span<const Rule> rules) const {
    return std::ranges::any_of(rules, [this](const Rule& rule) { return is_on(rule); });
}

bool CheckRun::is_excluded(const File& file) const {
    return std::ranges::any_of(options_.excludes,
                               [&](const std::string& pattern) { return matches_glob(pattern, file.path); });
}

const detail::Store& CheckRun::store() const {
    return Access::store(workspace_);
}

const Layers& CheckRun::layers() const {
    return store().layers();
}

CheckRun::Slot& CheckRun::slot_for(const void* key) {
    const std::lock_guard lock(mutex_);
    return slots_[key];
}

std::optional<Document> CheckRun::read(std::string_view path) {
    const File* file = layers().find_file(path);
    if (file == nullptr) return std::nullopt;
    Document document = workspace_.read("res:/" + file->path);
    const std::lock_guard lock(mutex_);
    read_.insert(file);
    read_.insert(Access::tree(document).included.begin(), Access::tree(document).included.end());
    return document;
}

bool CheckRun::has_read(const File* file) const {
    const std::lock_guard lock(mutex_);
    return read_.contains(file);
}

const Workspace& CheckRun::lowest_layer() {
    const std::lock_guard lock(mutex_);
    if (!lowest_layer_) lowest_layer_ = store().layer_count() > 1 ? Access::workspace(store().lowest(1)) : workspace_;
    return *lowest_layer_;
}

std::string CheckRun::why_unchecked(std::string_view path) {
    if (!store().knows_all_layers()) return "the game's files are not among the layers; name them with --base";
    const Layers& lowest = Access::store(lowest_layer()).layers();
    if (lowest.find_folder(path) != nullptr || lowest.find_file(path) != nullptr) return {};
    return "the lowest layer has no " + code(path);
}

bool CheckRun::can_check(std::string_view check, std::string_view path) {
    std::string why = why_unchecked(path);
    if (why.empty()) return true;
    skip(check, std::move(why));
    return false;
}

void CheckRun::skip(std::string_view check, std::string why) {
    const std::lock_guard lock(mutex_);
    // If there are several reasons, the same one is kept whichever thread comes first.
    const auto [entry, is_new] = skipped_.try_emplace(std::string(check), why);
    if (!is_new && why < entry->second) entry->second = std::move(why);
}

std::vector<Skipped> CheckRun::skipped() const {
    const std::lock_guard lock(mutex_);
    std::vector<Skipped> all;
    all.reserve(skipped_.size());
    for (const auto& [check, why] : skipped_) all.push_back({check, why});
    return all;
}

}  // namespace extkit
