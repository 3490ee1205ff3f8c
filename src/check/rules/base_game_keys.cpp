#include "check/rules/base_game_keys.hpp"

#include <algorithm>
#include <vector>

#include "base/parallel.hpp"
#include "check/rules/topics.hpp"
#include "expand/expand.hpp"
#include "workspace/file_kinds.hpp"

namespace extkit {
namespace {

/// Kinds of file share what is learned if the same keys stand in the outer block of one and at the top of the other.
const void* family_of(const FileKind& kind) {
    const Shape& keys = kind.is_single_block && kind.shape->any_key != nullptr ? *kind.shape->any_key : *kind.shape;
    return keys.keys ? static_cast<const void*>(keys.keys.get()) : &kind;
}

std::vector<const File*> files_of_family(const Schema& schema, const Layers& layers, const void* family) {
    std::vector<const File*> files;
    for (const FileKind& kind : schema.file_kinds()) {
        for (const PathPattern& pattern :
             family_of(kind) == family ? std::span(kind.paths) : std::span<const PathPattern>()) {
            const Folder* folder = layers.find_folder(pattern.fixed_folder());
            for (const File* file : folder != nullptr ? layers.files_below(*folder) : std::vector<const File*>()) {
                if (pattern.matches(file->path) && schema.kind_of_file(file->path) == &kind) files.push_back(file);
            }
        }
    }
    return files;
}

void learn_from(CheckRun& run, const detail::Store& game, const File& file, LearnedKeys& keys) {
    const auto parsed = game.open_once(file).parsed;
    if (!parsed) return;
    // Text under a flag is learned with all flags off and then with all on, which leaves out only mixtures.
    std::vector<std::string> flags;
    for (int round = 0; round < 2 && (round == 0 || !flags.empty()); ++round) {
        Reader reader(expand_unworded(game, {.file = &file, .parsed = parsed, .flags = flags, .is_fragment = true}));
        const detail::Tree& tree = detail::Access::tree(reader.document());
        CheckContext context{reader, run, file, file.path, true, tree.incomplete};
        context.kind = run.schema().kind_of_file(file.path);
        context.reports = false;
        context.learns = &keys;
        check_topics(context);
        flags = std::vector(tree.tested_flags);
    }
}

}  // namespace

const LearnedKeys& BaseGameKeys::of(const FileKind& kind) const {
    std::unique_lock lock(mutex_);
    Entry& entry = entries_[family_of(kind)];
    lock.unlock();
    std::call_once(entry.learned, [&] {
        const detail::Store& game = detail::Access::store(run_.lowest_layer());
        const std::vector<const File*> files = files_of_family(run_.schema(), game.layers(), family_of(kind));
        std::mutex merging;
        for_each_parallel(files.size(), run_.options().threads, [&](std::size_t i) {
            LearnedKeys own;
            learn_from(run_, game, *files[i], own);
            const std::lock_guard merge_lock(merging);
            entry.keys.merge(std::move(own));
        });
    });
    return entry.keys;
}

bool KnownKeys::knows(Node block) {
    const bool has_base = context_.run.store().layer_count() > 1;
    if (context_.kind == nullptr || (!has_base && context_.run.options().schemas.empty())) return false;
    if (!matches_) {
        auto& matches = matches_.emplace();
        Reader unheard(context_.document());
        const auto note = [&](Node each, const KeyMatch& match) { matches.emplace(each.id(), match); };
        Walk(unheard, *context_.kind, {.reports = false, .on_block = note}).run();
    }
    const auto found = matches_->find(block.id());
    if (found == matches_->end()) return false;
    const KeyMatch& match = found->second;
    return (match.is_known() && match.listed->is_users) ||
           (has_base && context_.run.shared<BaseGameKeys>().of(*context_.kind).has(match));
}

}  // namespace extkit
