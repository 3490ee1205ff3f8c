// A file that ends early is never reported, since repositories keep stubs in place of large binaries.

#include <algorithm>
#include <initializer_list>
#include <string>
#include <utility>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "check/rules/model/headers.hpp"
#include "check/rules/model/models.hpp"
#include "diagnostics/rules/models.hpp"
#include "expand/advice.hpp"

namespace extkit {
namespace {

constexpr std::size_t magic_size = 4;

/// Empty if it cannot be read, which is reported.
std::string first_bytes(ForeignFile& foreign, std::size_t count) {
    FileSystem::Contents contents = foreign.file.source->read_start(foreign.file.source_path, count);
    if (!contents.error.empty())
        foreign.diagnostics.push_back(unreadable_file(foreign.file.display_name(), contents.error));
    return std::move(contents.bytes);
}

Diagnostic& raise_on_file(ForeignFile& foreign, const Rule& rule, Message message) {
    return foreign.diagnostics.emplace_back(rule, FileRange::whole_file(foreign.file.display_name()),
                                            std::move(message));
}

void check_magic(ForeignFile& foreign, std::string_view bytes, std::initializer_list<std::string_view> magics) {
    if (bytes.size() < magic_size || std::ranges::count(magics, bytes.substr(0, magic_size)) > 0) return;
    raise_on_file(foreign, model_rule("wrong-file-format"),
                  Message("this is not {} of the game: it does not start with `{}`", with_article(foreign.kind.name),
                          *magics.begin()));
}

void read_mesh_file(ForeignFile& foreign) {
    const std::string bytes = first_bytes(foreign, mesh_header_size);
    check_magic(foreign, bytes, {"EPLY", "BPLY"});
    const Binding* binding = foreign.binding("material file");
    if (binding == nullptr) return;
    foreign.start();
    for (const std::string_view material : mesh_materials(bytes)) {
        const std::string name = is_utf8(material) ? std::string(material) : to_utf8(material);
        if (foreign.writer) foreign.writer->add({.binding = *binding, .name = name}, 0, FileRange::no_length);
    }
}

void read_volume_file(ForeignFile& foreign) {
    if (foreign.reports) check_magic(foreign, first_bytes(foreign, magic_size), {"EVLM"});
}

void read_animation_file(ForeignFile& foreign) {
    if (foreign.reports) check_magic(foreign, first_bytes(foreign, magic_size), {"EANM"});
}

void read_dds_file(ForeignFile& foreign) {
    const Rule& rule = model_rule("unsupported-texture");
    if (!foreign.reports || foreign.run.game() != Game::as2 || !foreign.run.is_on(rule)) return;
    const std::string bytes = first_bytes(foreign, dds_header_size);
    const std::optional<DdsHeader> header = dds_header(bytes);
    if (!header) return;
    if (header->format == "DX10") {
        raise_on_file(foreign, rule, "Assault Squad 2 cannot read a picture with a `DX10` header");
    } else if (header->format == "ATI2" || header->format == "BC5U" || header->format == "BC5S") {
        raise_on_file(foreign, rule, "Assault Squad 2 cannot read a picture that is compressed as `BC5`");
    } else if (header->format.starts_with("DXT") && (header->width % 4 != 0 || header->height % 4 != 0)) {
        raise_on_file(foreign, rule,
                      Message("this picture is {} by {}, but the sides of a compressed one must divide by 4",
                              std::to_string(header->width), std::to_string(header->height)))
            .help = "resize it, or save it without compression";
    }
}

}  // namespace

std::span<const FileReader> model_file_readers() {
    static constexpr FileReader readers[] = {{"mesh", read_mesh_file},
                                             {"volume", read_volume_file},
                                             {"animation", read_animation_file},
                                             {"dds", read_dds_file}};
    return readers;
}

}  // namespace extkit
