#include <algorithm>
#include <span>

#include <fmt/format.h>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/support/reading.hpp"
#include "report/document/differences.hpp"

namespace extkit::cli {
namespace {

struct DiffSettings {
    std::string before;
    std::string after;
    ReadOptions read;
    std::string format;
};

Status compare_files(const DiffSettings& settings, const Workspace& old_tree, const Workspace& new_tree,
                     DifferenceReport& report, Console& console) {
    const std::optional<Document> before = read_document(console, old_tree, settings.before);
    const std::optional<Document> after = before ? read_document(console, new_tree, settings.after) : std::nullopt;
    if (!before || !after) return Status::unusable;
    const auto add = [&report](const FileComparison& file) { report.add(file); };
    if (!compare_documents(old_tree, *before, new_tree, *after, add)) return Status::ok;
    const Status status = print_findings(console, before->findings());
    return std::max(status, print_findings(console, after->findings()));
}

void warn_of_partial(const std::vector<std::string>& names, Console& console) {
    if (names.empty()) return;
    console.warn(fmt::format("{} could not be expanded in full and may differ in more, such as {}",
                             counted(names.size(), "changed file"), code(names.back())),
                 "name the layers beneath with --base; --format json lists the files under `partial`");
}

void warn_of_skipped(const DifferenceReport& report, Console& console) {
    constexpr std::size_t most_named = 20;
    const std::span skipped(report.skipped());
    for (const auto& [name, why] : skipped.first(std::min(skipped.size(), most_named)))
        console.warn(fmt::format("{} was not compared in full: {}", name, why));
    if (skipped.size() > most_named)
        console.warn(fmt::format("and {} more", skipped.size() - most_named),
                     "--format json lists all under `skipped`");
}

Status diff(const DiffSettings& settings, Console& console) {
    if (settings.before == "-" && settings.after == "-")
        return console.fail(Status::unusable, "only one side can be standard input");
    const std::optional<Workspace> old_tree = open_workspace(console, settings.before, settings.read);
    const std::optional<Workspace> new_tree =
        old_tree ? open_workspace(console, settings.after, settings.read) : std::nullopt;
    if (!old_tree || !new_tree) return Status::unusable;
    const bool folders = names_many_files(*old_tree, settings.before);
    if (folders != names_many_files(*new_tree, settings.after)) {
        const bool opens = folders ? read_document(console, *new_tree, settings.after).has_value()
                                   : read_document(console, *old_tree, settings.before).has_value();
        return opens ? console.fail(Status::unusable, "give two files or two folders") : Status::unusable;
    }

    DifferenceReport report;
    Status status = Status::ok;
    if (folders) {
        compare_trees(*old_tree, settings.before, *new_tree, settings.after,
                      [&report](const FileComparison& file) { report.add(file); });
    } else {
        status = compare_files(settings, *old_tree, *new_tree, report, console);
        if (status == Status::unusable) return status;
    }
    console.out.write(settings.format == "json" ? report.json() : report.text(folders, console.out.colour()));
    warn_of_partial(report.partial(), console);
    warn_of_skipped(report, console);
    for (const Workspace& tree : {*old_tree, *new_tree})
        status = std::max(status, print_findings(console, tree.findings()));
    return report.empty() ? status : Status::failed;
}

}  // namespace

void add_diff(Command& program) {
    Command& command = program.add_command("diff", "Show what differs in meaning between two files or two trees");
    auto& settings = command.settings<DiffSettings>();
    command.describe(
        "Both sides are expanded first, under each flag, so layout, comments and the use of macros make no difference. "
        "Files of other formats are compared by their bytes. A line starts "
        "with ~ for changed, + for added, - for removed and > for moved. The status is 1 if anything differs.");
    command.argument("OLD", settings.before, "A file or a folder");
    command.argument("NEW", settings.after, "The same, in its other version");
    add_read_options(command, settings.read);
    add_format_option(command, settings.format);
    command.example("extkit diff old_game new_game");
    command.example("extkit diff res:/properties/human.ext my_mod/resource/properties/human.ext --base game");
    command.on_run([&settings](Console& console) { return diff(settings, console); });
}

}  // namespace extkit::cli
