#include "cli/support/block_edits.hpp"

#include <algorithm>
#include <iterator>
#include <set>
#include <utility>

#include "cli/support/reading.hpp"

namespace extkit::cli {
namespace {

class BlockEditor {
public:
    BlockEditor(const Workspace& workspace, const BlockRequest& request, EditOptions options)
        : session_(workspace, std::move(options)), request_(request) {}

    void edit(const std::string& path, const Selection& selection) {
        if (!plan_.ok()) return;
        const Placement placement = request_.before  ? Placement::before
                                    : request_.after ? Placement::after
                                                     : Placement::inside;
        auto [values, findings] = !request_.text     ? session_.remove(path, selection)
                                  : request_.removes ? session_.replace(path, selection, *request_.text)
                                                     : session_.insert(path, selection, *request_.text, placement);
        std::ranges::move(values, std::back_inserter(plan_.values));
        std::ranges::move(findings, std::back_inserter(plan_.findings));
    }

    /// A block of an included file is edited through that file, if that is among `files`. False if nothing matches.
    bool edit_all(const Workspace& workspace, const std::vector<std::string>& files, const Query& query) {
        std::vector<std::pair<const std::string*, Document>> documents;
        for (const std::string& file : files) {
            Document document = workspace.read(file);
            if (!query.find(document.root()).empty()) documents.emplace_back(&file, std::move(document));
        }
        std::set<std::pair<std::string, std::uint32_t>> done;
        for (const bool own_only : {true, false}) {
            for (const auto& [file, document] : documents) {
                const std::vector<QueryMatch> matches = query.find(document.root());
                // From the end, so that a block is edited before the one that holds it, and keeps its line.
                for (auto match = matches.rbegin(); match != matches.rend(); ++match) {
                    const Location place = match->block.location();
                    if (own_only && place.file != document.file()) continue;
                    if (done.emplace(place.file, place.offset).second) edit(*file, match->block);
                }
            }
        }
        std::ranges::stable_sort(plan_.values, {}, [](const ChangedValue& value) {
            return std::pair(std::string_view(value.location.file), value.location.offset);
        });
        return !documents.empty();
    }

    EditPlan finish() {
        if (plan_.ok()) std::ranges::move(session_.check(), std::back_inserter(plan_.findings));
        if (!plan_.ok()) return {.findings = std::move(plan_.findings)};
        plan_.files = session_.files();
        return std::move(plan_);
    }

private:
    EditSession session_;
    const BlockRequest& request_;
    EditPlan plan_;
};

}  // namespace

EditPlan plan_blocks(const Workspace& workspace, const std::vector<std::string>& paths, const std::string& query,
                     const BlockRequest& request, EditOptions options) {
    std::vector<std::string> files;
    for (const std::string& path : paths) {
        if (names_many_files(workspace, path)) {
            std::ranges::move(workspace.files(path), std::back_inserter(files));
        } else {
            files.push_back(path);
        }
    }
    BlockEditor editor(workspace, request, std::move(options));
    if (files.size() <= 1 || !editor.edit_all(workspace, files, Query(query))) {
        // Without a match anywhere, this says where the query fails in the first file.
        editor.edit(files.empty() ? paths.front() : files.front(), query);
    }
    return editor.finish();
}

}  // namespace extkit::cli
