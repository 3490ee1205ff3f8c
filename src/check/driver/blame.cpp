#include "check/driver/blame.hpp"

#include <algorithm>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "workspace/store.hpp"

namespace extkit {
namespace {

/// The files that roots have read, by the names that diagnostics give them.
class FilesByName {
public:
    /// Null if neither `root` nor an earlier root has read a file of that name.
    const File* find(const std::string& name, const FileState& root) {
        if (!files_.contains(name)) {
            add(root.file);
            for (const File* file : root.outcome->reached) add(file);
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

class Targets {
public:
    explicit Targets(std::span<FileState* const> targets) {
        for (const FileState* target : targets) {
            names_.insert(target->name);
            top_layer_ = std::max(top_layer_, target->file->layer);
        }
    }

    [[nodiscard]] std::size_t top_layer() const { return top_layer_; }
    [[nodiscard]] bool hold(const FileRange& place) const { return names_.contains(place.name()); }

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
    std::unordered_set<std::string_view> names_;
    std::size_t top_layer_ = 0;
};

}  // namespace

void add_blamed_diagnostics(FindingMerger& merger, const CheckRun& run, std::span<FileState* const> targets,
                            std::span<FileState* const> roots, const std::function<LowerLayers&()>& lower_layers) {
    const Targets asked(targets);
    const bool checks_top_layer = asked.top_layer() + 1 == run.store().layer_count();
    FilesByName files;
    std::vector<std::pair<const Occurrence*, const RootOutcome*>> beneath;
    std::vector<const File*> files_beneath;
    for (const FileState* root : roots) {
        for (const Occurrence& each : root->outcome->occurrences) {
            const FileRange& place = each.diagnostic->place;
            const bool is_in_target = asked.hold(place);
            const File* other = is_in_target ? nullptr : files.find(place.name(), *root);
            if (other != nullptr && run.is_excluded(*other)) continue;
            if (other != nullptr && checks_top_layer && other->layer < asked.top_layer()) {
                beneath.emplace_back(&each, &*root->outcome);
                files_beneath.push_back(other);
            } else if (is_in_target || root->is_target || (other != nullptr && asked.lead_to(each))) {
                merger.add(*each.diagnostic, each.trace, root->outcome->flag_of(each));
            }
        }
    }
    if (beneath.empty()) return;

    LowerLayers& lower = lower_layers();
    lower.check(files_beneath);
    for (const auto& [each, outcome] : beneath) {
        // One change of a macro in the mod can break hundreds of calls beneath it, and is still one mistake.
        if (!lower.has(*each->diagnostic))
            merger.add(*each->diagnostic, each->trace, outcome->flag_of(*each), asked.cause_of(*each));
    }
}

}  // namespace extkit
