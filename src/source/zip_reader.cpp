#include "source/zip_reader.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include <unzip.h>

namespace extkit {

/// minizip reads the directory a byte at a time and seeks before each entry, so both must stay within a buffer.
class ZipReader::Input {
public:
    explicit Input(std::unique_ptr<std::istream> stream) : stream_(std::move(stream)) {
        stream_->seekg(0, std::ios::end);
        size = static_cast<std::uint64_t>(std::max<std::streamoff>(stream_->tellg(), 0));
    }

    std::size_t read(char* out, std::size_t count) {
        if (count == 1 && position - window_start_ < window_size_) {
            *out = window_[position++ - window_start_];
            return 1;
        }
        std::size_t done = 0;
        while (done < count && (position - window_start_ < window_size_ || refill())) {
            const auto start = static_cast<std::size_t>(position - window_start_);
            const std::size_t piece = std::min(count - done, window_size_ - start);
            std::memcpy(out + done, window_.data() + start, piece);
            done += piece;
            position += piece;
        }
        return done;
    }

    std::uint64_t size = 0;
    std::uint64_t position = 0;

private:
    bool refill() {
        if (position >= size) return false;
        stream_->clear();
        stream_->seekg(static_cast<std::streamoff>(position));
        stream_->read(window_.data(), static_cast<std::streamsize>(window_.size()));
        window_start_ = position;
        window_size_ = static_cast<std::size_t>(stream_->gcount());
        return window_size_ > 0;
    }

    std::unique_ptr<std::istream> stream_;
    std::array<char, 16384> window_{};
    std::uint64_t window_start_ = 0;
    std::size_t window_size_ = 0;
};

namespace {

ZipReader::Input& input_of(void* stream) {
    return *static_cast<ZipReader::Input*>(stream);
}

zlib_filefunc64_def callbacks_for(ZipReader::Input& input) {
    zlib_filefunc64_def calls{};
    calls.opaque = &input;
    calls.zopen64_file = [](void* opaque, const void*, int) { return opaque; };
    calls.zread_file = [](void*, void* stream, void* out, uLong count) {
        return static_cast<uLong>(input_of(stream).read(static_cast<char*>(out), count));
    };
    calls.ztell64_file = [](void*, void* stream) -> ZPOS64_T { return input_of(stream).position; };
    calls.zseek64_file = [](void*, void* stream, ZPOS64_T offset, int origin) -> long {
        ZipReader::Input& source = input_of(stream);
        if (origin == ZLIB_FILEFUNC_SEEK_CUR) offset += source.position;
        if (origin == ZLIB_FILEFUNC_SEEK_END) offset += source.size;
        source.position = offset;
        return 0;
    };
    calls.zclose_file = [](void*, void*) { return 0; };
    calls.zerror_file = [](void*, void*) { return 0; };
    return calls;
}

}  // namespace

ZipReader::ZipReader(std::unique_ptr<std::istream> stream) : input_(std::make_unique<Input>(std::move(stream))) {
    zlib_filefunc64_def calls = callbacks_for(*input_);
    zip_ = unzOpen2_64("", &calls);
}

ZipReader::~ZipReader() {
    if (zip_ != nullptr) unzClose(zip_);
}

std::uint64_t ZipReader::size() const {
    return input_->size;
}

bool ZipReader::read_directory(std::vector<ZipEntry>& entries) {
    unz_global_info64 archive{};
    if (unzGetGlobalInfo64(zip_, &archive) != UNZ_OK) return false;
    if (archive.number_entry == 0) return true;
    std::array<char, 1024> name{};  // The game cuts names at this length too.
    int status = unzGoToFirstFile(zip_);
    for (; status == UNZ_OK; status = unzGoToNextFile(zip_)) {
        unz_file_info64 info{};
        unz64_file_pos place{};
        if (unzGetCurrentFileInfo64(zip_, &info, name.data(), name.size() - 1, nullptr, 0, nullptr, 0) != UNZ_OK ||
            unzGetFilePos64(zip_, &place) != UNZ_OK) {
            return false;
        }
        entries.push_back(
            {name.data(), info.uncompressed_size, info.compressed_size, place.pos_in_zip_directory, place.num_of_file});
    }
    return status == UNZ_END_OF_LIST_OF_FILE || entries.size() == archive.number_entry;
}

FileSystem::Contents ZipReader::read(const ZipEntry& entry) {
    const unz64_file_pos place{entry.directory_offset, entry.number};
    if (!is_open() || unzGoToFilePos64(zip_, &place) != UNZ_OK || unzOpenCurrentFile(zip_) != UNZ_OK) {
        return {.error = "the archive is damaged, or packs it in a way other than store or deflate"};
    }
    std::string bytes(static_cast<std::size_t>(entry.size), '\0');
    std::size_t filled = 0;
    while (filled < bytes.size()) {
        const auto wanted = static_cast<unsigned>(std::min<std::size_t>(bytes.size() - filled, 1U << 30U));
        const int count = unzReadCurrentFile(zip_, bytes.data() + filled, wanted);
        if (count <= 0) break;
        filled += static_cast<std::size_t>(count);
    }
    if (unzCloseCurrentFile(zip_) != UNZ_OK || filled < bytes.size()) {
        return {.error = "the archive is damaged or encrypted: the entry does not match its checksum"};
    }
    return {.bytes = std::move(bytes)};
}

}  // namespace extkit
