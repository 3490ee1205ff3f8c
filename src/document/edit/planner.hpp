#pragma once

// Turns the requested changes of any number of roots into one verified plan.

#include <deque>
#include <memory>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "document/edit/patches.hpp"
#include "expand/expand.hpp"

namespace extkit::edit {

/// A file that is read as a root, and what is asked of it.
struct EditedRoot {
    const File* file = nullptr;
    bool named = false;  ///< The user gave its path on disk.
    std::shared_ptr<const ParsedFile> parsed;
    Document document;
    std::vector<QueryMatch> matches;    ///< Into `document`.
    std::vector<ValueChange> requests;  ///< Into `matches`.
};

/// How the bytes of one of a plan's files change.
struct PatchedFile {
    const File* file = nullptr;
    std::vector<Edit> edits;
};

class Planner {
public:
    explicit Planner(const detail::Store& store) : store_(store) {}

    /// Reads a file for the caller to add matches and requests to; each file once. The root lives as long as the
    /// planner. Null, with a finding, if the file cannot be read or has a syntax error.
    EditedRoot* add_root(const File& file, bool named);

    /// An error among these refuses the edit.
    std::vector<Finding>& findings() { return plan_.findings; }

    /// Each root is expanded with all the new texts at once, however many of its values change. Call it once.
    EditPlan finish(bool shared, std::string_view into);
    /// In place of `finish`, for patches that are verified already and are described by `plan`.
    EditPlan finish_with(EditPlan plan, std::vector<Patch> patches, std::string_view into);

    /// One for each file of the finished plan.
    [[nodiscard]] const std::vector<PatchedFile>& patched() const { return patched_; }

private:
    [[nodiscard]] StandIns new_texts(std::span<const Patch> patches) const;
    void mark_followers(EditedRoot& root) const;
    void verify(std::span<const Patch> patches, bool shared);
    void add_file(Patch& patch, std::string_view into);

    const detail::Store& store_;
    std::deque<EditedRoot> roots_;
    std::unordered_map<const ParsedFile*, const File*> files_;  ///< The roots and all that they include.
    EditPlan plan_;
    std::vector<PatchedFile> patched_;
};

}  // namespace extkit::edit
