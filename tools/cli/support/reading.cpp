#include "cli/support/reading.hpp"

#include <array>

#include "base/disk.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"
#include "extkit/document/folders.hpp"
#include "extkit/report/findings.hpp"

namespace extkit::cli {
namespace {

bool is_on_disk(std::string_view path) {
    return is_file(path) || is_folder(path);
}

/// Whether the path leads into an archive, as `x.pak/entry` does.
bool is_in_archive(std::string_view path) {
    const std::size_t at = lower(path).find(".pak/");
    return at != std::string::npos && is_file(path.substr(0, at + 4));
}

std::string missing_path(std::string_view path, const ReadOptions& options) {
    for (const std::string& base : options.bases) {
        if (base != auto_base && !is_on_disk(base))
            return "cannot open the base " + code(base) + ": there is no such folder or archive";
    }
    if (!options.root.empty() && !is_folder(options.root)) {
        return "cannot open the root " + code(options.root) + ": there is no such folder";
    }
    if (path == "-" || path.starts_with("res:") || is_on_disk(path) || is_in_archive(path)) return {};
    return "cannot open " + code(path) + ": there is no such file or folder";
}

bool names_no_place(std::string_view path) {
    return path == "-" || path.starts_with("res:");
}

/// For a path that names no place, the layers are those given, or else the tree around the current folder.
std::string_view stand_in_place(const ReadOptions& options) {
    if (!options.root.empty()) return "";
    const bool only_auto = options.bases.size() == 1 && options.bases.front() == auto_base;
    return options.bases.empty() || (only_auto && !find_mod_folder(".").empty()) ? "." : "";
}

bool is_unreadable(const Document& document) {
    const std::vector<Finding>& findings = document.findings();
    return !findings.empty() && findings.front().rule == "unreadable-file" && findings.front().location.line == 0;
}

}  // namespace

bool can_open(Console& console, std::string_view path, const ReadOptions& options) {
    const std::string problem = missing_path(path, options);
    if (!problem.empty()) console.fail(Status::unusable, problem);
    return problem.empty();
}

std::string root_key(std::string_view path, const ReadOptions& options) {
    return names_no_place(path) || !options.root.empty() ? "" : find_root(path);
}

std::optional<Project> open_project(Console& console, std::string_view path, const ReadOptions& options) {
    const std::string_view place = !options.root.empty() ? options.root : names_no_place(path) ? "." : path;
    auto [project, findings] = load_project(place, options);
    if (print_findings(console, findings) != Status::ok) return std::nullopt;
    if (names_no_place(path) && !project.file.empty() && options.bases.empty()) project.read.root = find_root(place);
    return project;
}

Workspace workspace_for(Console& console, std::string_view path, const ReadOptions& options) {
    Workspace workspace(names_no_place(path) ? stand_in_place(options) : path, options);
    if (std::ranges::count(options.bases, auto_base) > 0) {
        for (const std::string& base : workspace.bases()) console.note("using the base " + to_utf8(base));
    }
    return workspace;
}

bool names_many_files(const Workspace& workspace, std::string_view path) {
    if (path.starts_with("res:")) return !workspace.contains(path) && !workspace.files(path).empty();
    return is_folder(path) || lower(path).ends_with(".pak");
}

std::optional<Workspace> open_workspace(Console& console, std::string_view path, const ReadOptions& options) {
    const std::optional<Project> project =
        can_open(console, path, options) ? open_project(console, path, options) : std::nullopt;
    if (!project) return std::nullopt;
    return workspace_for(console, path, project->read);
}

std::optional<Document> read_document(Console& console, const Workspace& workspace, std::string_view file) {
    if (file == "-") {
        std::optional<std::string> text = read_input(console);
        if (!text) return std::nullopt;
        return workspace.read_text(std::move(*text), "<stdin>");
    }
    if (is_folder(file)) {
        console.fail(Status::unusable, code(file) + " is a folder, and a file is needed here");
        return std::nullopt;
    }
    Document document = workspace.read(file);
    if (!is_unreadable(document)) return document;
    print_findings(console, document.findings());
    return std::nullopt;
}

std::optional<Document> read_document(Console& console, std::string_view file, const ReadOptions& options) {
    const std::optional<Workspace> workspace = open_workspace(console, file, options);
    if (!workspace) return std::nullopt;
    std::optional<Document> document = read_document(console, *workspace, file);
    print_findings(console, workspace->findings());
    return document;
}

Status print_findings(Console& console, std::span<const Finding> findings) {
    for (const Finding& finding : findings) console.err.write(to_text(finding, console.err.colour()));
    return has_errors(findings) ? Status::failed : Status::ok;
}

std::optional<std::string> read_input(Console& console, std::size_t limit) {
    std::string text;
    std::array<char, 16384> buffer{};
    while (const std::size_t count = console.in.read(buffer)) {
        text.append(buffer.data(), count);
        if (text.size() > limit) {
            console.fail(Status::unusable, "cannot read standard input: " + too_large(limit));
            return std::nullopt;
        }
    }
    return text;
}

}  // namespace extkit::cli
