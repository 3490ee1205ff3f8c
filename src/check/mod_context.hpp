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

#include "check/context.hpp"
#include "index/name_index.hpp"

namespace extkit {

class ModContext {
public:
    /// A diagnostic and the root that it was found through, if any.
    struct Raised {
        const RootSymbols* root = nullptr;
        std::uint32_t round = 0;                 ///< See `Occurrence::round`.
        std::shared_ptr<Diagnostic> diagnostic;  ///< Several roots may share one, so its own trace is not used.
        Trace trace;
        FileRange other_place;  ///< See `Occurrence::other_place`.
    };

    CheckRun& run;
    NameIndex& index;
    /// The roots that are being checked: the targets, and those that include one. Sorted by path.
    std::span<const RootSymbols* const> roots;
    /// The files that the user asked about.
    std::span<const File* const> targets;
    /// Whether the user asked about the top layer as a whole.
    bool checks_whole_mod = false;
    /// The index of only the lowest so many layers, which must be fewer than all.
    std::function<NameIndex&(std::size_t count)> index_beneath;
    /// False where only the rule and the place of each diagnostic will be looked at.
    bool gives_advice = true;

    std::deque<Raised> raised;
    std::map<std::string, std::string, std::less<>> skipped;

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
