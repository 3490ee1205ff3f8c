#include "check/rules/hidden_files.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/disk.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"
#include "diagnostics/rules/files.hpp"
#include "diagnostics/source_file.hpp"
#include "files/archive.hpp"

namespace extkit {
namespace {

/// The end of `path`, from the first name in which it differs from `other`.
std::string_view differing_end(std::string_view path, std::string_view other) {
    const auto same = static_cast<std::size_t>(std::ranges::mismatch(path, other).in1 - path.begin());
    return path.substr(path.substr(0, same).rfind('/') + 1);
}

}  // namespace

void HiddenFiles::look_behind(const File& file) {
    for (const std::string& loser : replaced_entries(*file.source, file.source_path))
        report_loser(file.display_name(), loser);
    compare_folders(file);
    for (const File* hidden = file.hides; hidden != nullptr && hidden->layer == file.layer; hidden = hidden->hides) {
        if (hidden->source == file.source && same_name(hidden->source_path, file.source_path)) {
            report_loser(file.display_name(), hidden->display_name());
        } else {
            unchecked_.insert(hidden->display_name());
        }
    }
}

void HiddenFiles::look_in_home(const std::string& home) {
    std::string unlisted;
    for (const DiskEntry& entry : list_on_disk(home, unlisted)) {
        const std::string name = lower(entry.name);
        const bool is_part = name == "resource" || name == "localization" || name == "mod.info" ||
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
