#include "cli/support/writing.hpp"

#include <utility>

#include <fmt/format.h>

#include "base/disk.hpp"
#include "base/text.hpp"
#include "cli/platform.hpp"
#include "cli/support/reading.hpp"

namespace extkit::cli {

std::vector<Finding> commit(Transaction& transaction, Console& console) {
    const platform::DeferredInterrupt interrupt;
    std::vector<Finding> findings = transaction.commit(&platform::DeferredInterrupt::requested());
    print_findings(console, findings);
    return findings;
}

std::optional<OutputFile> OutputFile::open(Console& console, const std::string& path, std::string_view kind,
                                           bool (*is_of_kind)(std::string_view bytes)) {
    OutputFile file;
    file.path_ = path;
    if (real_path(path).empty()) return file;
    FileSystem::Contents old = read_from_disk(path, Limits().file_bytes);
    if (!old.error.empty()) {
        console.fail(Status::unusable, fmt::format("cannot write the {} to {}: {}", kind, code(path), old.error));
        return std::nullopt;
    }
    // Scripts reserve a name by making an empty file.
    if (!old.bytes.empty() && !is_of_kind(old.bytes)) {
        console.fail(Status::unusable,
                     fmt::format("{} is not a {} that this release reads, so it is not replaced", code(path), kind),
                     "name another file, or delete this one first");
        return std::nullopt;
    }
    file.before_ = std::move(old.bytes);
    return file;
}

void OutputFile::write(Transaction& transaction, std::string bytes) const {
    if (before_) return transaction.replace(path_, *before_, std::move(bytes));
    transaction.create(path_, std::move(bytes));
}

}  // namespace extkit::cli
