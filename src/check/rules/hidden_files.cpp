#include "check/rules/hidden_files.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/disk.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"
#include "diagnostics/rules/files.hpp"
#include "diagnostics/rules/folder.hpp"
#include "diagnostics/source_file.hpp"
#include "files/archive.hpp"
#include "workspace/text_folders.hpp"

namespace extkit {
namespace {

/// The end of `path`, from the first name in which it differs from `other`.
std::string_view differing_end(std::string_view path, std::string_view other) {
    const auto same = static_cast<std::size_t>(std::ranges::mismatch(path, other).in1 - path.begin());
    return path.substr(path.substr(0, same).rfind('/') + 1);
}

/// Whether a `.pak` hides a loose file with other contents. Authors keep what they have packed, and a patch is meant to
/// replace files.
bool hides_loose_edit(const File& winner, const File& hidden) {
    constexpr std::size_t most_compared = 64U << 20U;
    const std::string archive = lower(winner.source->display_name(""));
    if (hidden.disk_path().empty() || !(archive.ends_with(".pak") || archive.ends_with(".pak/"))) return false;
    return winner.source->read(winner.source_path, most_compared).bytes !=
           hidden.source->read(hidden.source_path, most_compared).bytes;
}

}  // namespace

void HiddenFiles::look_behind(const File& file) {
    for (const std::string& loser : replaced_entries(*file.source, file.source_path))
        report_loser(file.display_name(), loser);
    compare_folders(file);
    for (const File* hidden = file.hides; hidden != nullptr && hidden->layer == file.layer; hidden = hidden->hides) {
        if (hidden->source == file.source && same_name(hidden->source_path, file.source_path)) {
            report_loser(file.display_name(), hidden->display_name());
        } else if (unchecked_.insert(hidden->display_name()).second && hides_loose_edit(file, *hidden)) {
            findings_.push_back(make_finding(folder_rule("hidden-file"), {.file = hidden->display_name()},
                                             "the game loads " +
                                                 code(differing_end(file.display_name(), hidden->display_name())) +
                                                 " in place of this file, and the two differ"));
        }
    }
}

void HiddenFiles::look_in_home(const std::string& home) {
    std::string unlisted;
    for (const DiskEntry& entry : list_on_disk(home, unlisted)) {
        const std::string name = lower(entry.name);
        const bool is_part = name == "resource" || name == as2_texts || name == goh_texts || name == "mod.info" ||
                             name.ends_with(".pak") || name.ends_with(".pat");
        const std::string mounted = is_part ? find_entry(home, name) : "";
        if (const std::string path = join_path(home, entry.name); is_part && !same_path(mounted, path))
            report_loser(to_utf8(mounted), to_utf8(path));
    }
}

void HiddenFiles::report_loser(const std::string& winner, const std::string& loser) {
    if (!unchecked_.insert(loser).second) return;
    const std::string first = code(differing_end(loser, winner));
    const std::string second = code(differing_end(winner, loser));
    findings_.push_back(make_finding(
        file_rule("same-path"), {.file = loser},
        loser == winner
            ? fmt::format("the archive holds {} more than once, and only the last was checked", first)
            : fmt::format("{0} and {1} differ only in letter case, so {0} was not checked", first, second)));
}

void HiddenFiles::compare_folders(const File& file) {
    for (std::string_view folder = parent_of(file.source_path);
         !folder.empty() && folders_.emplace(file.source, folder).second; folder = parent_of(folder)) {
        const std::string& other = spellings_.try_emplace({file.source, lower(folder)}, folder).first->second;
        // Where only the folders above differ, those are reported.
        if (name_of(other) == name_of(folder)) continue;
        findings_.push_back(
            make_finding(file_rule("same-path"), {.file = to_utf8(file.source->display_name(folder))},
                         fmt::format("the folders {} and {} differ only in letter case, and were checked as one",
                                     code(name_of(folder)), code(name_of(other)))));
    }
}

void HiddenFiles::add_skipped(std::vector<Skipped>& skipped) const {
    if (unchecked_.empty()) return;
    constexpr std::size_t most_names = 20;
    std::vector<std::string_view> names(unchecked_.begin(), unchecked_.end());
    const std::string rest = fmt::format("{} more", names.size() - std::min(names.size(), most_names));
    if (names.size() > most_names) {
        names.resize(most_names);
        names.emplace_back(rest);
    }
    skipped.push_back({"hidden files", "the same mod has another file at the path of " + listed(names, "and")});
}

}  // namespace extkit
