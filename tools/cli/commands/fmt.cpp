#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "base/disk.hpp"
#include "base/json_writer.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/support/preview.hpp"
#include "cli/support/reading.hpp"
#include "cli/support/writing.hpp"
#include "extkit/document/format.hpp"
#include "report/output/terminal.hpp"

namespace extkit::cli {
namespace {

struct FmtSettings {
    std::vector<std::string> paths;
    FormatOptions options;
    bool check = false;
    bool preview = false;
    ReadOptions read;
    std::string format;

    [[nodiscard]] bool writes() const { return !check && !preview; }
};

class FormatRun {
public:
    FormatRun(const FmtSettings& settings, Console& console) : settings_(settings), console_(console) {}

    void add_path(const std::string& path) {
        if (path == "-") return add_input();
        const std::optional<Workspace> workspace = open_workspace(console_, path, settings_.read);
        if (!workspace) return worsen(Status::unusable);
        if (!is_folder(path) && (!is_file(path) || names_many_files(*workspace, path))) {
            return worsen(console_.fail(
                Status::unusable, "only loose files can be formatted, by their path on disk, and not " + code(path)));
        }
        for (const std::string& file : workspace->files(path)) {
            if (!file.starts_with("res:") && seen_.insert(absolute_path(file)).second) add_file(file);
        }
        worsen(print_findings(console_, workspace->findings()));
    }

    Status finish() {
        write();
        if (settings_.format == "json") {
            JsonWriter json;
            json.begin_object().field("files", files_).key("changed").array(changed_).key("refused").array(refused_);
            console_.out.write(json.end_object().finish());
        } else if (!seen_.empty() || (files_ == 0 && status_ == Status::ok)) {
            console_.err.write(
                fmt::format("{} of {} {}{}\n", changed_.size(), counted(files_, "file"),
                            settings_.writes() ? "reformatted" : "would change",
                            refused_.empty() ? "" : fmt::format("; {} left alone for errors", refused_.size())));
        }
        if (settings_.check && !changed_.empty()) worsen(Status::failed);
        return status_;
    }

private:
    void worsen(Status status) { status_ = std::max(status_, status); }

    /// The new bytes, unless the text is refused.
    std::optional<std::string> formatted(const std::string& name, const std::string& bytes) {
        ++files_;
        Formatted result = format_text(bytes, name, settings_.options);
        worsen(print_findings(console_, result.findings));
        if (result.ok()) return std::move(result.bytes);
        refused_.push_back(name);
        return std::nullopt;
    }

    void report_change(const std::string& name, std::string_view before, std::string_view after) {
        changed_.push_back(name);
        if (settings_.format != "text" || settings_.writes()) return;
        console_.out.write(settings_.preview ? diff_for(console_.out, name, before, after) : printable(name) + '\n');
    }

    void add_input() {
        const std::optional<std::string> before = read_input(console_);
        if (!before) return worsen(Status::unusable);
        const std::optional<std::string> after = formatted("<stdin>", *before);
        if (after && after != before) report_change("<stdin>", *before, *after);
        if (after && settings_.writes() && settings_.format == "text") console_.out.write(*after);
    }

    void add_file(const std::string& path) {
        FileSystem::Contents before = read_from_disk(path, settings_.read.limits.file_bytes);
        if (!before.error.empty())
            return worsen(console_.fail(Status::unusable, "cannot read " + code(path) + ": " + before.error));
        std::optional<std::string> after = formatted(path, before.bytes);
        if (!after || *after == before.bytes) return;
        if (!settings_.writes()) return report_change(path, before.bytes, *after);
        transaction_.replace(path, std::move(before.bytes), std::move(*after));
        to_write_.push_back(path);
    }

    void write() {
        const bool failed = has_errors(commit(transaction_, console_));
        std::vector<std::string>& outcome = failed ? refused_ : changed_;
        outcome.insert(outcome.end(), to_write_.begin(), to_write_.end());
        if (failed) worsen(Status::unusable);
    }

    Transaction transaction_;
    std::vector<std::string> to_write_;
    const FmtSettings& settings_;
    Console& console_;
    Status status_ = Status::ok;
    std::size_t files_ = 0;
    std::set<std::string> seen_;
    std::vector<std::string> changed_;
    std::vector<std::string> refused_;
};

}  // namespace

void add_fmt(Command& program) {
    Command& command = program.add_command("fmt", "Indent files and line up their tables");
    auto& settings = command.settings<FmtSettings>();
    command.describe(
        "Meaning, comments, the encoding and line ends stay. A file with a syntax error is left "
        "as it is.");
    command.argument("PATH", settings.paths, "Files and folders to change in place; `-` filters standard input");
    command.flag("--check", settings.check, "Write nothing; list the files that would change, with status 1");
    command.flag("--diff", settings.preview, "Write nothing; show the changes");
    command.choice("--brackets", "KIND", settings.options.brackets,
                   std::vector{BracketStyle::brace, BracketStyle::angle}, "Convert the brackets of blocks");
    add_read_options(command, settings.read);
    add_format_option(command, settings.format);
    command.example("extkit fmt my_mod");
    command.example("extkit fmt draft.ext --brackets brace --diff");
    command.on_run([&settings](Console& console) {
        FormatRun run(settings, console);
        for (const std::string& path : settings.paths) run.add_path(path);
        return run.finish();
    });
}

}  // namespace extkit::cli
