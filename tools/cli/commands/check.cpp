#include "extkit/report/check.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <map>
#include <optional>
#include <thread>

#include <fmt/format.h>

#include "base/disk.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/support/checked_trees.hpp"
#include "cli/support/preview.hpp"
#include "cli/support/reading.hpp"
#include "cli/support/writing.hpp"
#include "extkit/check/baseline.hpp"
#include "extkit/document/folders.hpp"
#include "extkit/report/findings.hpp"
#include "extkit/source/folder_watch.hpp"
#include "report/findings/check_summary.hpp"

namespace extkit::cli {
namespace {

/// Several threads format a batch each, and the batches are written in order.
void print_findings(std::span<const Finding> findings, bool is_short, unsigned threads, Output& out) {
    constexpr std::size_t batch = 128;
    std::array<std::string, 16> texts;
    const bool colour = out.colour();
    while (!findings.empty() && !out.closed()) {
        const std::span next = findings.first(std::min(findings.size(), batch * texts.size()));
        const std::size_t batches = (next.size() + batch - 1) / batch;
        for_each_parallel(batches, threads, [&](std::size_t number) {
            std::string& text = texts[number];
            text.clear();
            for (const Finding& finding : next.subspan(number * batch, std::min(batch, next.size() - number * batch)))
                text += is_short ? to_line(finding, colour) : to_text(finding, colour) + "\n";
        });
        for (const std::string& text : std::span(texts).first(batches)) out.write(text);
        findings = findings.subspan(next.size());
    }
}

/// The git repository that holds the first path; else the current folder.
std::string repository_of(const std::vector<std::string>& paths) {
    const std::string start = absolute_path(paths.empty() ? "." : paths.front());
    for (std::string_view folder = start; !folder.empty() && folder != parent_of(folder); folder = parent_of(folder)) {
        const std::string git = join_path(folder, ".git");
        if (is_folder(git) || is_file(git)) return std::string(folder);
    }
    return ".";
}

/// The game that `--base auto` would find, if the check lacked one.
std::string unnamed_install(const CheckResult& result, const CheckSettings& settings) {
    if (!awaits_base(result) || !settings.read.bases.empty()) return {};
    ReadOptions options = settings.read;
    options.bases = {std::string(auto_base)};
    const Workspace workspace(settings.paths.empty() ? "." : settings.paths.front(), options);
    const bool is_whole = std::ranges::count(workspace.findings(), "missing-base", &Finding::rule) == 0;
    return is_whole && !workspace.bases().empty() ? workspace.bases().front() : "";
}

void print(const CheckResult& result, const CheckSettings& settings, Console& console) {
    const std::string& format = settings.format;
    if (format == "json") return console.out.write(to_json(result));
    if (format == "sarif") return console.out.write(to_sarif(result, repository_of(settings.paths)));
    std::size_t shown = result.findings.size();
    if (format == "github") {
        console.out.write(to_github(result));
    } else if (format == "short" || settings.all) {
        print_findings(result.findings, format == "short", settings.threads, console.out);
    } else {
        const std::vector<const Finding*> first = first_findings_of_each_rule(result);
        for (const Finding* finding : first) console.out.write(to_text(*finding, console.out.colour()) + "\n");
        shown = first.size();
    }
    Output& output = format == "text" ? console.out : console.err;
    output.write(settings.all ? summary(result, output.colour())
                              : brief_summary(result, {shown, unnamed_install(result, settings)}, output.colour()));
}

Status status_of(const CheckResult& result, const std::string& fail_on) {
    const auto fails = [&](const Finding& finding) {
        if (fail_on == "fatal")
            return finding.severity == Severity::error ||
                   (finding.severity == Severity::warning && finding.effect == Effect::fatal);
        return fail_on == "note" || (fail_on == "warning" && finding.severity == Severity::warning) ||
               (fail_on != "never" && finding.severity == Severity::error);
    };
    return std::ranges::any_of(result.findings, fails) ? Status::failed : Status::ok;
}

Status preview_fixes(CheckedTrees& session, Console& console) {
    const std::vector<ChangedFile> files = session.plan_fixes().files;
    for (const ChangedFile& file : files)
        console.out.write(diff_for(console.out, file.target, file.before, file.after));
    console.note(files.empty() ? "no finding has a safe fix"
                               : fmt::format("--fix would change {}", counted(files.size(), "file")));
    return files.empty() ? Status::ok : Status::failed;
}

bool is_baseline(std::string_view bytes) {
    CheckResult nothing;
    return apply_baseline(nothing, bytes).error.empty();
}

/// Adds to each finding that `--fix` would have removed why it is still there.
void explain_unwritten(CheckResult& result, const std::vector<ChangedFile>& files,
                       const std::vector<Finding>& failures) {
    std::map<std::string_view, std::string_view> reasons;
    for (const Finding& failure : failures) {
        if (failure.severity == Severity::error) reasons.emplace(failure.location.file, failure.message);
    }
    const std::string other = code(reasons.begin()->first) + " cannot be written, so no file was changed";
    for (const ChangedFile& file : files) reasons.emplace(file.target, other);
    for (Finding& finding : result.findings) {
        const auto reason = reasons.find(finding.location.file);
        if (!finding.fix || !finding.fix->safe || reason == reasons.end()) continue;
        finding.message += fmt::format(" (not fixed: {})", reason->second);
    }
}

/// Writes the fixes and the baseline that were asked for, all or none. `result` stays true to what is on disk.
Status write_files(CheckedTrees& session, const CheckSettings& settings, const std::optional<OutputFile>& baseline,
                   CheckResult& result, Console& console) {
    auto [files, counts, fixed] = settings.fix ? session.plan_fixes() : PlannedFixes{.result = result};
    Transaction transaction;
    for (const ChangedFile& file : files) add_change(transaction, file);
    if (baseline) baseline->write(transaction, to_baseline(fixed, parent_of(settings.write_baseline)));
    if (const std::vector<Finding> failures = commit(transaction, console); has_errors(failures)) {
        explain_unwritten(result, files, failures);
        return Status::unusable;
    }
    result = std::move(fixed);
    for (std::size_t i = 0; i < files.size(); ++i)
        console.note(fmt::format("fixed {} in {}", counted(counts[i], "mistake"), files[i].target));
    if (baseline)
        console.note(
            fmt::format("wrote {} to {}", counted(result.findings.size(), "finding"), settings.write_baseline));
    return Status::ok;
}

Status hide_baseline(CheckResult& result, const std::string& path, Console& console) {
    const FileSystem::Contents file = read_from_disk(path, Limits().file_bytes);
    const BaselineUse use =
        file.error.empty() ? apply_baseline(result, file.bytes, parent_of(path)) : BaselineUse{.error = file.error};
    if (!use.error.empty()) {
        return console.fail(Status::unusable, fmt::format("cannot use the baseline {}: {}", code(path), use.error),
                            "delete it, and write it anew with --write-baseline");
    }
    const std::string stale =
        use.stale > 0 ? fmt::format(", and lists {} that this check did not find", use.stale) : "";
    console.note(fmt::format("the baseline hides {}{}", counted(use.hidden, "finding"), stale));
    return Status::ok;
}

Status check_once(CheckedTrees& session, const CheckSettings& settings, Console& console) {
    if (settings.diff) return preview_fixes(session, console);
    std::optional<OutputFile> baseline;
    if (!settings.write_baseline.empty()) {
        baseline = OutputFile::open(console, settings.write_baseline, "baseline", is_baseline);
        if (!baseline) return Status::unusable;
    }
    CheckResult result = session.run();
    const Status writing =
        settings.fix || baseline ? write_files(session, settings, baseline, result, console) : Status::ok;
    if (baseline) return writing;
    if (!settings.no_baseline && !session.baseline().empty() &&
        hide_baseline(result, session.baseline(), console) != Status::ok)
        return Status::unusable;
    print(result, settings, console);

    const auto was_named = [&](const Finding& finding) {
        return finding.rule == "unreadable-file" && std::ranges::count(settings.paths, finding.location.file) > 0;
    };
    return std::ranges::any_of(result.findings, was_named) ? Status::unusable
                                                           : std::max(writing, status_of(result, settings.fail_on));
}

Status watch(CheckedTrees& session, const CheckSettings& settings, Console& console) {
    using namespace std::chrono_literals;
    FolderWatch folders(session.watched());
    for (bool usable = true; !console.out.closed();) {
        if (console.out.colour()) console.out.write("\x1b[2J\x1b[H");
        if (usable) check_once(session, settings, console);
        console.note("watching for changes; press Ctrl+C to stop");
        std::vector<std::string> changed;
        while (changed.empty() && !console.out.closed()) {
            // Scanning a huge mod takes long, so wait longer between scans.
            const auto start = std::chrono::steady_clock::now();
            changed = folders.changes();
            std::this_thread::sleep_for(changed.empty() ? 200ms + (std::chrono::steady_clock::now() - start) * 4
                                                        : 50ms);
        }
        const bool starts_over = changed.size() > 50 || std::ranges::any_of(changed, [](const std::string& path) {
                                     return same_name(name_of(path), "extkit.ext");
                                 });
        if (starts_over || !usable) {
            usable = session.open(settings, console);
        } else {
            for (const std::string& path : changed) session.reload(path);
        }
    }
    return Status::ok;
}

}  // namespace

void add_check(Command& program) {
    Command& command = program.add_command("check", "Find the mistakes in files, folders or a whole mod");
    auto& settings = command.settings<CheckSettings>();
    command.describe(
        "Each file is checked through the files that include it. Name the game with --base to check names and "
        "references too.");
    command.argument("PATH", settings.paths, "Files, folders, or - for standard input; by default the current folder")
        .required(false);
    add_read_options(command, settings.read);
    add_format_option(command, settings.format, {"short", "sarif", "github"});
    command
        .option("--fail-on", "LEVEL", settings.fail_on,
                "What gives status 1; fatal adds the warnings that are likely to crash the game")
        .choices({"error", "fatal", "warning", "note", "never"});
    command.flag("--all", settings.all, "Show every finding and skipped check, not only the first of each rule");
    command.option("--exclude", "PATTERN", settings.excludes, "Leave out these files, such as backup or *_old.def");
    command.option("--rule", "NAME=LEVEL", settings.levels, "Make a rule off, a note, a warning or an error");
    command.option("--schema", "FILE", settings.schemas, "Further known keys");
    command.option("--baseline", "FILE", settings.baseline, "Report only what this baseline does not list");
    command.flag("--no-baseline", settings.no_baseline, "Also report what the baseline of extkit.ext lists")
        .excludes("--baseline");
    command.option("--write-baseline", "FILE", settings.write_baseline, "Accept all present findings");
    command.flag("--fix", settings.fix, "Fix the mistakes that have one safe repair");
    command.flag("--diff", settings.diff, "Show what --fix would change, and change nothing")
        .excludes("--write-baseline");
    command.flag("--watch", settings.watch, "Check again whenever a file changes")
        .excludes("--fix")
        .excludes("--diff")
        .excludes("--write-baseline");
    command.flag("--no-cache", settings.no_cache, "Read all archives again, and keep nothing for the next run");
    command.option("--threads", "N", settings.threads, "How many cores to use; by default all");
    command.example("extkit check my_mod --base \"C:/Games/Gates of Hell\"");
    command.example("extkit check my_mod --diff");
    command.example("extkit check human.ext --standalone");
    // It lives as long as the command, so the program can end without freeing it piece by piece.
    auto& session = command.settings<CheckedTrees>();
    command.on_run([&settings, &session](Console& console) {
        if (!session.open(settings, console)) return Status::unusable;
        return settings.watch ? watch(session, settings, console) : check_once(session, settings, console);
    });
}

}  // namespace extkit::cli
