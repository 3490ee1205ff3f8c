#pragma once

// Checking files, folders and whole mods against every rule.

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "extkit/document/workspace.hpp"
#include "extkit/load/reader.hpp"

namespace extkit {

class RuleContext;

struct CheckOptions {
    /// Patterns of files to leave out, matched against the path below the root or any suffix of it, in any letter case.
    /// `*` and `?` stay within a name, `**` does not, and a folder stands for all in it.
    std::vector<std::string> excludes;
    /// Another severity for a rule, by its name. `std::nullopt` switches the rule off.
    std::map<std::string, std::optional<Severity>> levels;
    /// Further known keys, in the form of the built-in schema.
    std::vector<Document> schemas;
    /// The caller's own rules. Each is called for every root, from several threads at once, and must not throw.
    std::vector<std::function<void(Reader&)>> rules;
    /// Is called with the number of files read so far, by one thread at a time.
    std::function<void(std::size_t done, std::size_t total)> progress;
    /// 0 means one thread per core. The result is the same for any number.
    unsigned threads = 0;
    /// Like `rules`, for rules that need the game, the root's path or other files. See `extkit/check/rule_context.hpp`.
    std::vector<std::function<void(const RuleContext&)>> context_rules;
    /// Reports a wrong name at each place that has it, as an editor wants, rather than once with its count.
    bool each_place = false;
    /// Where to keep what was learnt from archives for later runs, such as `user_cache_folder()`. Empty for nowhere.
    /// Whatever the folder holds, and whether or not it can be written, the result is the same.
    std::string cache_folder;
};

/// The folder `extkit` in this user's cache folder. It need not exist. Empty if the system names none.
[[nodiscard]] std::string user_cache_folder();

/// Sets the level of a rule from a user's word: `off`, `note`, `warning` or `error`, in any letter case. For any other
/// word it changes nothing and returns false.
[[nodiscard]] bool set_level(CheckOptions& options, std::string_view rule, std::string_view level);

/// A check that did not run, so that an empty report cannot mislead.
struct Skipped {
    std::string check;
    std::string why;
};

struct CheckResult {
    std::size_t files = 0;          ///< The number of files checked, including fragments.
    std::vector<Finding> findings;  ///< Sorted by file and place. A mistake in a shared file appears once.
    std::vector<Skipped> skipped;
};

/// Checks the files at or below `paths`, each through the roots that include it in any layer. A finding in a lower
/// layer is kept only if it is not there without the top one. Safe to call from several threads.
[[nodiscard]] CheckResult check(const Workspace& workspace, const std::vector<std::string>& paths,
                                const CheckOptions& options = {});

/// Every built-in rule. They live as long as the program.
[[nodiscard]] std::vector<const Rule*> all_rules();

/// The built-in rule of that name, or null.
[[nodiscard]] const Rule* find_rule(std::string_view name);

/// The name of the built-in rule that `name` is most likely a misspelling of, or an empty view.
[[nodiscard]] std::string_view nearest_rule(std::string_view name);

}  // namespace extkit
