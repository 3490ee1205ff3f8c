#include "document/compare_files.hpp"

#include <map>
#include <set>
#include <utility>

#include "document/flag_rounds.hpp"
#include "document/meaning.hpp"
#include "expand/expand.hpp"
#include "expand/tree.hpp"
#include "workspace/file_kinds.hpp"

namespace extkit {
namespace {

using detail::Access;

/// Nothing if the file could not be read.
std::optional<std::string_view> root_text(const Document& document) {
    const detail::Tree& tree = Access::tree(document);
    if (tree.frames.empty() || tree.frames.front().file == nullptr) return std::nullopt;
    return tree.frames.front().file->source.bytes();
}

bool may_hide_differences(const Document& before, const Document& after) {
    return (Access::tree(before).incomplete || Access::tree(after).incomplete) &&
           !(root_text(before) && root_text(before) == root_text(after));
}

Document read_again(const detail::Store& store, const Document& document, std::span<const std::string> flags) {
    const detail::Tree& tree = Access::tree(document);
    if (tree.files.empty()) return document;
    return expand(
        store, {.file = tree.root_file, .parsed = tree.files.front(), .flags = flags, .is_fragment = tree.is_fragment});
}

/// Whether its name says that it is something else, such as a mesh or a script.
bool is_foreign(const Document& document) {
    const File* const file = Access::tree(document).root_file;
    return file != nullptr && !extension_of(file->path).empty() && !is_extender_file(file->path);
}

}  // namespace

void compare_under_flags(const detail::Store& before, const detail::Store& after, FileComparison file,
                         const ComparisonReport& report, const std::function<void(const Document&)>& observe) {
    const Document old_document = file.before.value_or(Document());
    const Document new_document = file.after.value_or(Document());
    std::set<std::pair<std::string, std::size_t>> reported;
    bool was_partial = false;
    FlagRounds rounds(after.options().flags);
    while (rounds.next()) {
        const Document a = rounds.is_first() ? old_document : read_again(before, old_document, rounds.flags());
        const Document b = rounds.is_first() ? new_document : read_again(after, new_document, rounds.flags());
        FileComparison round = {.name = file.name, .before = a, .after = b};
        if (!rounds.is_first()) round.flags = rounds.flags();
        std::map<std::string, std::size_t> occurrences;
        for (Difference& difference : compare(a.root(), b.root())) {
            const std::string key = identity_of(difference);
            if (reported.emplace(key, occurrences[key]++).second) round.differences.push_back(std::move(difference));
        }
        round.partial = !was_partial && may_hide_differences(a, b);
        was_partial = was_partial || round.partial;
        if (!round.differences.empty() || round.partial) report(round);
        for (const Document* document : {&a, &b}) {
            observe(*document);
            rounds.learn(*document);
        }
    }
    if (rounds.untried().empty()) return;
    file.skipped = "it was not read under " + rounds.untried();
    report(file);
}

bool compare_documents(const Workspace& before, const Document& old_document, const Workspace& after,
                       const Document& new_document, const std::function<void(const FileComparison&)>& report) {
    FileComparison file = {new_document.file(), old_document, new_document};
    const bool foreign = is_foreign(old_document) && is_foreign(new_document);
    bool differs = false;
    if (!foreign || (old_document.ok() && new_document.ok())) {
        const auto pass_on = [&](const FileComparison& round) {
            differs = differs || !round.differences.empty();
            report(round);
        };
        compare_under_flags(Access::store(before), Access::store(after), file, pass_on, [](const Document&) {});
    }
    if (!foreign || differs) return true;
    file.bytes_differ = root_text(old_document) != root_text(new_document);
    if (file.bytes_differ) report(file);
    return false;
}

}  // namespace extkit
