#include "files/archive.hpp"

#include <string>

#include "base/encoding.hpp"
#include "files/layers.hpp"
#include "fuzz/targets/support.hpp"
#include "fuzz/targets/targets.hpp"

namespace extkit::fuzz {

void fuzz_archive(std::string_view input) {
    constexpr std::size_t limit = 4U << 20U;
    const OpenedArchive archive = open_archive_bytes(std::string(input), "a.pak");
    require(is_utf8(archive.error), "an archive's error is UTF-8");

    Layers layers;
    layers.mount(archive.files, 0);
    for (const File* file : layers.files_below(layers.root())) {
        require(('/' + file->path + '/').find("/../") == std::string::npos, "no entry leads out of the archive");
        require(layers.find_file(file->path) == file, "a listed entry can be found");
        const FileSystem::Contents contents = file->source->read(file->source_path, limit);
        require(contents.bytes.size() <= limit, "an entry stays within the limit");
        require(contents.error.empty() || contents.bytes.empty(), "a damaged entry gives no bytes");
    }
    require_printable(layers.findings());
}

}  // namespace extkit::fuzz
