#include "check/rules/mod_folder.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "base/disk.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"
#include "base/typo.hpp"
#include "diagnostics/rules/entities.hpp"
#include "diagnostics/rules/folder.hpp"
#include "diagnostics/rules/values.hpp"
#include "document/reporting.hpp"
#include "workspace/file_kinds.hpp"
#include "workspace/skipped_mods.hpp"
#include "workspace/store.hpp"
#include "workspace/text_folders.hpp"

namespace extkit {
namespace {

void check_mod_deletion(BlockContext& at) {
    const Node path = at.block.value(0);
    if (!at.walk.reports() || trim(path.text()).empty() || index_path(path.text()).starts_with("resource/")) return;
    Reader::Report report = raise(at.root.reader, value_rule("unknown-value"), path,
                                  Message("`{}` is not below `resource/`, so nothing is deleted", path.text()));
    report.help("start the path with `resource/`").severity(Severity::warning);
    if (Diagnostic* diagnostic = diagnostic_of(report)) diagnostic->effect = Effect::silent;
}

constexpr BlockRule mod_info_block_rules[] = {{"deletion", check_mod_deletion}};

class ModFolderChecker {
public:
    explicit ModFolderChecker(const CheckRun& run) : run_(run) {}

    std::vector<Finding> check(const std::string& path) {
        if (is_home(path)) check_home(path);
        for (const File* file : run_.store().files(path, detail::Store::Kinds::all)) {
            if (run_.is_excluded(*file) || !run_.store().is_for_the_game(*file)) continue;
            check_place(*file);
            check_extension(*file);
        }
        return std::move(findings_);
    }

private:
    void check_home(const std::string& path) {
        const std::string home = absolute_path(path);
        const bool is_installed = same_name(name_of(parent_of(home)), "mods");
        const std::string description = find_part(path, "mod.info");
        if (description.empty()) return report_no_description(path, is_installed);
        check_resource_spelling(path, description);

        const ModInfo info = read_mod_info(home);
        // A mistake in its syntax is reported as that.
        if (!run_.game() || (info.is_broken && has_errors(read_description(description).findings()))) return;
        const std::string why = why_skipped(*run_.game(), is_installed ? name_of(home) : "", info);
        if (why.empty()) return;
        Finding finding = skipped_mod(home, why);
        finding.location.file = to_utf8(description);
        // `--base auto` may have said so already.
        if (std::ranges::count(run_.layers().findings(), finding.message, &Finding::message) == 0)
            findings_.push_back(std::move(finding));
    }

    void report_no_description(const std::string& path, bool is_installed) {
        // What has nothing beneath it may be the game itself.
        if (!is_installed && run_.store().layer_count() < 2) return;
        Finding& finding = findings_.emplace_back(skipped_mod(absolute_path(path), "it has no `mod.info`"));
        finding.location.file = to_utf8(path);
        finding.help = "put a `mod.info` beside `resource/`";
        if (!find_entry(path, "mod.info.txt").empty()) finding.help = "rename `mod.info.txt` to `mod.info`";
        if (!is_installed) finding.severity = Severity::note;
    }

    /// A mod that has texts needs no `resource/`, so only a misspelt one shows that it should have one.
    void check_resource_spelling(const std::string& path, const std::string& description) {
        if (!find_entry(path, "resource").empty()) return;
        std::string unlisted;
        for (const DiskEntry& entry : list_on_disk(path, unlisted)) {
            if (!same_name(entry.name, "resources") && !is_typo_of(lower(entry.name), "resource")) continue;
            findings_.push_back(make_finding(entity_rule("no-resource-folder"), {.file = to_utf8(description)},
                                             "the game reads `resource`, and nothing in " + code(entry.name)));
        }
    }

    /// Reports the first of the files that are misplaced for one reason.
    void report_misplaced(const File& file, std::string message, std::string help) {
        if (!reasons_.insert(message).second) return;
        add(folder_rule("misplaced-file"), file, std::move(message)).help = std::move(help);
    }

    void check_place(const File& file) {
        if (file.path.starts_with("resource/")) {
            report_misplaced(file, "the game looks for nothing in `resource/resource/`",
                             "move all that is in the inner `resource` up by one folder");
        } else if (is_text_file(file) && !language_of(file.path).empty() && path_among_texts(file.path).empty()) {
            report_misplaced(file, "the game looks for no texts in " + code(parent_of(file.path)),
                             "move them into `localizations/<language>/interface/text/`");
        }
    }

    static bool is_text_file(const File& file) {
        const std::string_view extension = extension_of(file.path);
        return extension == "lng" || extension == "pot" || extension == "po";
    }

    void check_extension(const File& file) {
        const std::string_view extension = extension_of(file.path);
        if (extension == "txt") check_added_extension(file);
        if ((extension != "po" && extension != "pot") || language_of(file.path).empty()) return;
        const FileKind* as_template =
            run_.schema().kind_of_file(extension == "po" ? concat({file.path, "t"}) : file.path);
        if (as_template == nullptr) return;
        const std::string_view wanted = as_template->name == "text catalogue" ? "pot" : "po";
        if (extension == wanted) return;
        // Translators keep templates and drafts beside the files that the game reads.
        add(folder_rule("wrong-extension"), file,
            concat({"for the language ", code(language_of(file.path)), " the game reads `.", wanted, "` files, not `.",
                    extension, "`"}))
            .severity = Severity::note;
    }

    void check_added_extension(const File& file) {
        const std::string_view meant = std::string_view(file.path).substr(0, file.path.rfind('.'));
        if (extension_of(meant).empty() || (!is_extender_file(name_of(meant)) && !run_.schema().asks_for(meant)))
            return;
        // Beside the file itself, it is a spare copy.
        if (const File* own = run_.layers().find_file(meant); own != nullptr && own->layer == file.layer) return;
        add(folder_rule("wrong-extension"), file,
            "the game does not take " + code(name_of(file.path)) + " for " + code(name_of(meant)));
    }

    Finding& add(const Rule& rule, const File& file, std::string message) {
        return findings_.emplace_back(make_finding(rule, {.file = file.display_name()}, std::move(message)));
    }

    const CheckRun& run_;
    std::vector<Finding> findings_;
    std::set<std::string> reasons_;
};

}  // namespace

Topic mod_info_topic() {
    return {.block_rules = mod_info_block_rules};
}

std::vector<Finding> check_mod_folder(const CheckRun& run, const std::string& path) {
    return ModFolderChecker(run).check(path);
}

}  // namespace extkit
