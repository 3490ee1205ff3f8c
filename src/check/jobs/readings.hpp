#pragma once

// What the jobs share: the checker behind a session, and reading roots once more for what symbols do not keep.

#include <functional>
#include <span>
#include <vector>

#include "check/driver/checker.hpp"
#include "expand/expand.hpp"
#include "extkit/check/session.hpp"

namespace extkit {

struct detail::SessionAccess {
    static Checker& checker(CheckSession& session);
};

/// The checker of a session, with its include graph up to date.
inline Checker& checker_of(CheckSession& session) {
    Checker& checker = detail::SessionAccess::checker(session);
    checker.update_index();
    return checker;
}

/// The files that nothing includes, among these and all that include them. Sorted by path.
std::vector<const File*> roots_reaching(const IncludeGraph& includes, std::vector<const File*> files);

/// Expands a file as a root, with no flag and then with each that it tests. `how` gives further options.
void for_each_reading(Checker& checker, const File& root, Root how, const std::function<void(const Document&)>& visit);

/// The file, of a root and those that it includes, that has this name in findings. Null if there is none.
const File* holder_named(const RootSymbols& root, const std::string& name);

/// Whether a file can be written: it is a loose file of the top layer.
bool is_own_loose_file(const detail::Store& store, const File& file);

}  // namespace extkit
