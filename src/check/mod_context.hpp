#pragma once

// What a rule over the whole mod can see. Such rules run on one thread, after all roots have been read.

#include <cstddef>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "check/context.hpp"
#include "index/name_index.hpp"

namespace extkit {

/// What those rules give.
struct ModResults {
    /// A diagnostic and the root that it was found through, if any.
    struct Raised {
        const RootSymbols* root = nullptr;
        std::uint32_t round = 0;                 ///< See `Occurrence::round`.
        std::shared_ptr<Diagnostic> diagnostic;  ///< Several roots may share one, so its own trace is not used.
        Trace trace;
        FileRange other_place;  ///< See `Occurrence::other_place`.
    };

    std::deque<Raised> raised;
    std::map<std::string, std::string, std::less<>> skipped;
};

/// After an edit the rules may be given only the roots that it has changed, and what they raised on the others is kept.
/// That is done only if the index has not been asked for a changed root. So a rule that judges one root by another
/// must take the other from the index or from `roots_together`.
class ModContext : public ModResults {
public:
    CheckRun& run;
    NameIndex& index;
    /// The roots to judge now: `all_roots`, or some of them.
    std::span<const RootSymbols* const> roots;
    /// The targets, and the roots that include one, sorted by path. Use only their files and kinds.
    std::span<const RootSymbols* const> all_roots;
    /// The files that the user asked about.
    std::span<const File* const> targets;
    /// Whether the user asked about the top layer as a whole.
    bool checks_whole_mod = false;
    /// The index of only the lowest so many layers, which must be fewer than all. Threads may use different ones at
    /// once.
    std::function<NameIndex&(std::size_t count)> index_beneath;
    /// False where only the rule and the place of each diagnostic will be looked at.
    bool gives_advice = true;

    [[nodiscard]] bool is_partial() const { return roots.size() < all_roots.size(); }
    /// Those of `all_roots` that have one of these kinds, for a rule that judges by all of them at once.
    std::vector<const RootSymbols*> roots_together(std::span<const FileKind* const> kinds);

    /// One that lies in a lower layer is reported only if the mod is its cause.
    Diagnostic& raise(const Rule& rule, const RootSymbols& root, const Symbol& symbol, Message message);
    /// What `raised` has at `position` holds for this symbol too, at its own place.
    void raise_again(std::size_t position, const RootSymbols& root, const Symbol& symbol);
    /// At the start of a root's own file.
    Diagnostic& raise(const Rule& rule, const RootSymbols& root, Message message);
    /// For what belongs to no root, such as a folder. It is always reported.
    Diagnostic& raise(const Rule& rule, FileRange place, Message message);

    /// Names a check that could not be made. The first reason for each is kept.
    void skip(std::string_view check, std::string_view why) { skipped.try_emplace(std::string(check), why); }
    /// Whether the lowest layer is known to be the lowest, and has the file or folder at `path`. If not, it lists
    /// `check` as skipped.
    bool can_check(std::string_view check, std::string_view path);
};

}  // namespace extkit
