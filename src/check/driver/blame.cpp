#include "check/driver/blame.hpp"

#include <algorithm>
#include <map>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "base/position_table.hpp"
#include "workspace/store.hpp"

namespace extkit {

/// The files that roots have read, by the names that diagnostics give them.
class FilesByName {
public:
    /// Null if neither `root` nor an earlier root has read a file of that name.
    const File* find(const std::string& name, const FileState& root) {
        if (!files_.contains(name)) {
            add(root.file);
            for (const File* file : root.outcome->symbols.reached) add(file);
        }
        const auto found = files_.find(name);
        return found != files_.end() ? found->second : nullptr;
    }

private:
    void add(const File* file) {
        if (named_.insert(file).second) files_.emplace(file->display_name(), file);
    }

    std::unordered_map<std::string, const File*> files_;
    std::unordered_set<const File*> named_;
};

class TargetFiles {
public:
    explicit TargetFiles(std::span<FileState* const> targets) : targets_(targets) {
        for (std::size_t i = 0; i < targets.size(); ++i) {
            positions_.find_or_add(hash_of(targets[i]->name), i, [](std::uint32_t) { return false; });
            top_layer_ = std::max(top_layer_, targets[i]->file->layer);
        }
    }

    [[nodiscard]] std::size_t top_layer() const { return top_layer_; }
    [[nodiscard]] bool hold(const FileRange& place) const {
        const auto is_it = [&](std::uint32_t known) { return targets_[known]->name == place.name(); };
        return positions_.find(place.file->name_hash(), is_it).has_value();
    }

    [[nodiscard]] bool lead_to(const Occurrence& occurrence) const {
        for (const TraceStep* step = occurrence.trace.get(); step != nullptr; step = step->outer.get()) {
            if (hold(step->place)) return true;
        }
        return std::ranges::any_of(occurrence.diagnostic->notes, [&](const auto& note) { return hold(note.place); });
    }

    /// The first place that explains an occurrence, if that lies in a target.
    [[nodiscard]] const FileRange* cause_of(const Occurrence& occurrence) const {
        const std::vector<RelatedPlace>& notes = occurrence.diagnostic->notes;
        const FileRange* first = !notes.empty()     ? &notes.front().place
                                 : occurrence.trace ? &occurrence.trace->place
                                                    : nullptr;
        return first != nullptr && hold(*first) ? first : nullptr;
    }

private:
    std::span<FileState* const> targets_;
    PositionTable positions_;
    std::size_t top_layer_ = 0;
};

namespace {

/// An occurrence in a lower layer.
struct Beneath {
    const Occurrence* occurrence = nullptr;
    const FileState* root = nullptr;
    const File* file = nullptr;
    /// How many of the lowest layers hold its file, its root and all that leads from one to the other.
    std::size_t layers_involved = 0;
};

std::size_t layers_involved(const Occurrence& occurrence, const FileState& root, const File& file, FilesByName& files) {
    std::size_t highest = std::max(root.file->layer, file.layer);
    for (const TraceStep* step = occurrence.trace.get(); step != nullptr; step = step->outer.get()) {
        if (const File* passed = files.find(step->place.name(), root)) highest = std::max(highest, passed->layer);
    }
    return highest + 1;
}

/// Those that the lowest `count` layers do not have by themselves, and those that they have.
std::pair<std::vector<Beneath>, std::vector<Beneath>> split_by_presence(const std::vector<Beneath>& all,
                                                                        LowerLayers& lower) {
    std::vector<const File*> files;
    files.reserve(all.size());
    for (const Beneath& each : all) files.push_back(each.file);
    lower.check(files);
    std::pair<std::vector<Beneath>, std::vector<Beneath>> split;
    for (const Beneath& each : all) (lower.has(*each.occurrence) ? split.second : split.first).push_back(each);
    return split;
}

}  // namespace

struct Blame::Known {
    TargetFiles targets;
    FilesByName files;
};

Blame::Blame(std::span<FileState* const> targets) : known_(std::make_unique<Known>(Known{TargetFiles(targets)})) {}

Blame::~Blame() = default;

void Blame::add_diagnostics(FindingMerger& merger, const CheckRun& run, std::span<FileState* const> roots,
                            const std::function<LowerLayers&(std::size_t count)>& lower_layers) {
    const TargetFiles& asked = known_->targets;
    FilesByName& files = known_->files;
    const std::size_t base_count = run.store().layer_count() - 1;
    std::vector<Beneath> beneath;
    for (const FileState* root : roots) {
        const SourceFile* last_file = nullptr;
        bool is_in_target = false;
        root->for_each_occurrence([&](const Occurrence& each) {
            const FileRange& place = each.place();
            if (std::exchange(last_file, place.file.get()) != place.file.get()) is_in_target = asked.hold(place);
            const File* other = is_in_target ? nullptr : files.find(place.name(), *root);
            if (other != nullptr && run.is_excluded(*other)) return;
            if (other != nullptr && asked.top_layer() == base_count && other->layer < base_count) {
                beneath.push_back({&each, root, other, layers_involved(each, *root, *other, files)});
            } else if (is_in_target || root->is_target || (other != nullptr && asked.lead_to(each))) {
                merger.add(each, {.flag = root->outcome->flag_of(each), .is_unloaded = root->is_unloaded});
            }
        });
    }
    if (beneath.empty()) return;

    const auto add = [&](const Beneath& each, bool comes_from_bases) {
        // One change of a macro in a mod can break hundreds of calls beneath it, and is still one mistake.
        const Diagnostic& diagnostic = *each.occurrence->diagnostic;
        const FileRange* cause = comes_from_bases && !diagnostic.notes.empty() ? &diagnostic.notes.front().place
                                                                               : asked.cause_of(*each.occurrence);
        merger.add(*each.occurrence, {each.root->outcome->flag_of(*each.occurrence), cause, comes_from_bases,
                                      each.root->is_unloaded, each.root->file});
    };
    const auto [caused, inherited] = split_by_presence(beneath, lower_layers(base_count));
    for (const Beneath& each : caused) add(each, false);

    // What is absent from the layers that are involved in it comes from a base above them, which replaces a file.
    std::map<std::size_t, std::vector<Beneath>> by_count;
    for (const Beneath& each : inherited) {
        if (each.layers_involved < base_count) by_count[each.layers_involved].push_back(each);
    }
    for (const auto& [count, suspects] : by_count) {
        for (const Beneath& each : split_by_presence(suspects, lower_layers(count)).first) add(each, true);
    }
}

}  // namespace extkit
