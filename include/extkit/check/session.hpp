#pragma once

// A check that is kept up to date while files change, for an editor, a build server or an engine that reloads assets.

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "extkit/check/check.hpp"
#include "extkit/check/fixes.hpp"
#include "extkit/index/names.hpp"

namespace extkit {

namespace detail {
struct SessionAccess;
}

/// Keeps what it has found, so that after a change it reads again only what the change affects.
///
/// Use a session on one thread at a time. It shares its state with the workspace that it was given, so report every
/// change to the session, which passes it on. A session that was moved from can only be assigned to or destroyed.
class CheckSession {
public:
    /// Reads nothing yet.
    CheckSession(Workspace workspace, std::vector<std::string> paths, CheckOptions options = {});
    CheckSession(CheckSession&& other) noexcept;
    CheckSession& operator=(CheckSession&& other) noexcept;
    ~CheckSession();

    /// Gives what `check` would give now. A path that cannot be read is among the findings.
    [[nodiscard]] CheckResult run();

    /// Reports that a file has changed, appeared or gone. It also discards the file's unsaved text.
    void reload(std::string_view path);
    /// Lets an unsaved text stand in for a file until that is reloaded.
    void set_text(std::string_view path, std::string text);
    /// Checks other paths from now on. What is known of the layers is kept.
    void set_paths(std::vector<std::string> paths);

    /// The files that include this one directly, sorted, as paths that `Workspace::read` takes. Outside a game tree
    /// they are sought only among the session's paths.
    [[nodiscard]] std::vector<std::string> includers(std::string_view path);
    /// The roots through which `run` checks this file, in the same form; the file itself if it is a root.
    [[nodiscard]] std::vector<std::string> roots(std::string_view path);

    /// The kinds of name that the schema knows, and `macro`, sorted.
    [[nodiscard]] std::vector<std::string> name_kinds();
    /// The names of a kind that any layer declares, sorted. Empty for an unknown kind, for `macro`, and for a kind
    /// whose names are paths from the file that uses them.
    [[nodiscard]] std::vector<std::string> declared_names(std::string_view kind);
    /// Where a name is declared and used in all layers, for one kind or for each that has it. A name that belongs to a
    /// scene or an entity is sought in all of them. Only the files that can hold such a name are read, once.
    [[nodiscard]] std::vector<NamePlaces> find_name(std::string_view name, std::string_view kind = {});

    /// The files and folders of the top layer on disk whose changes matter, for a `FolderWatch` or your own watcher.
    [[nodiscard]] std::vector<std::string> watched_paths() const;

    /// Works out the safe fixes in the top layer's loose files on disk, and those that they bring to light. It writes
    /// nothing, and the session goes on seeing the files as they are.
    [[nodiscard]] FixPlan plan_fixes();

private:
    friend detail::SessionAccess;
    struct State;
    std::unique_ptr<State> state_;
};

/// Joins the results of several checks, such as one for each mod, in the usual order. A finding that they share through
/// a common base is kept once.
[[nodiscard]] CheckResult merge_results(std::vector<CheckResult> results);

}  // namespace extkit
