#pragma once

// Verifies that an edit changes only what was requested, under every flag, before anything is written.

#include <memory>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "document/edit/outcome.hpp"
#include "expand/expand.hpp"

namespace extkit::edit {

/// Expands a file as a root of an edit, with `new_texts` in place of the files that they stand for.
Document read_root(const detail::Store& store, const File& file, std::shared_ptr<const ParsedFile> parsed,
                   std::span<const std::string> flags, const StandIns* new_texts = nullptr);

/// Adds to a plan each value that changes besides those that it writes, or an error if the edit must not be made.
class Verifier {
public:
    /// Unless `shared`, a change that was not asked for is an error. All arguments must outlive the verifier.
    Verifier(const detail::Store& store, const StandIns& new_texts, bool shared, EditPlan& plan)
        : store_(store), new_texts_(new_texts), shared_(shared), plan_(plan) {}

    /// `document` is the expansion of `file` that the requests point into. One of them must be written.
    void check_edited_file(const File& file, const std::shared_ptr<const ParsedFile>& parsed, const Document& document,
                           std::span<const ValueChange> requests);
    /// After the edited files: reads every other root of the layers, since any may include a changed file.
    void check_includers();

private:
    /// Which expansion a change was seen in.
    struct Reading {
        std::string root;  ///< Empty for the edited file.
        std::optional<std::vector<std::string>> flags;
    };

    void check_requests(const Outcome& outcome);
    void check_others(const Outcome& outcome, const Reading& reading);
    void list(const Change& change, const Reading& reading);
    void refuse(const Rule& rule, const ValueChange& request, const std::string& why, Note note,
                const Reading& reading);
    void warn_unverified(const std::string& file, const std::string& what);
    [[nodiscard]] bool is_from_other_root(const Change& change) const;
    [[nodiscard]] const ValueChange& likely_cause() const;

    const detail::Store& store_;
    const StandIns& new_texts_;
    std::vector<const File*> edited_;        ///< The roots so far.
    std::span<const ValueChange> requests_;  ///< Those of the last.
    bool shared_;
    EditPlan& plan_;
    std::set<std::string> known_rows_;   ///< Changes of the edited file, with the calls that led to them.
    std::set<std::string> known_texts_;  ///< Changes of any file, by where their block is written.
};

}  // namespace extkit::edit
