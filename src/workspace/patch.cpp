#include "workspace/patch.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "base/disk.hpp"
#include "base/text.hpp"
#include "diagnostics/rules/files.hpp"
#include "diagnostics/source_file.hpp"
#include "workspace/installation.hpp"

namespace extkit {
namespace {

void report_patch(const Layers& layers, Location location, std::string message, Severity severity = Severity::error) {
    Finding finding = make_finding(file_rule("bad-patch"), std::move(location), std::move(message));
    finding.severity = severity;
    layers.add_finding(std::move(finding));
}

void run_delete(Layers& layers, const std::string& path) {
    if (path.ends_with('/') || path.ends_with('\\')) {
        layers.remove(path);
    } else {
        layers.remove_file(path);
    }
}

void run_remap(Layers& layers, Node line, bool knows_all_layers) {
    if (!line.value(1)) return report_patch(layers, line.location(), "`remap` needs two paths");
    const std::string from = line.value(0).text();
    const Location place = line.value(0).location();
    if (const File* file = layers.find_file(from)) {
        layers.move(*file, line.value(1).text());
    } else if (layers.find_folder(index_path(from)) != nullptr) {
        // What the game does with a folder is not known.
        report_patch(layers, place, code(from) + " is a folder, and was not moved", Severity::warning);
    } else if (knows_all_layers) {
        report_patch(layers, place, "there is no file " + code(from) + " to remap");
    } else {
        report_patch(layers, place, code(from) + " was not remapped: it may be in a layer beneath", Severity::note);
    }
}

}  // namespace

void mount_patch(Layers& layers, const PatchArchive& patch, std::size_t layer, bool knows_all_layers) {
    const OpenedArchive archive = layers.archive(patch.disk_path, patch.name);
    layers.mount(archive.files, layer);
    const std::vector<FileSystem::Entry> top = archive.files->list("").entries;
    const auto entry = std::ranges::find_if(
        top, [](const FileSystem::Entry& each) { return !each.is_folder && lower(each.name).ends_with(".patch"); });
    if (entry == top.end()) {
        if (archive.error.empty())
            report_patch(layers, {.file = patch.name}, code(name_of(patch.name)) + " holds no `.patch` file");
        return;
    }
    const std::string name = archive.files->display_name(entry->name);
    FileSystem::Contents contents = archive.files->read(entry->name, largest_description);
    if (!contents.error.empty()) return report_patch(layers, {.file = name}, "cannot read it: " + contents.error);

    const Document document = Workspace("", {.standalone = true}).read_text(std::move(contents.bytes), name);
    const std::vector<Node> lines = entries_of(document);
    if (lines.empty()) report_patch(layers, {.file = name}, "it has no `{Patch ...}` block");
    for (const Node line : lines) {
        if (line.is("id") && line.value(0).integer() != patch.number) {
            report_patch(layers, line.location(),
                         fmt::format("the `id` of {} must be {}", code(name_of(patch.name)), patch.number));
        }
        if (line.is("delete")) run_delete(layers, line.value(0).text());
        if (line.is("remap")) run_remap(layers, line, knows_all_layers);
    }
}

}  // namespace extkit
