#include "check/jobs/namesakes.hpp"

#include <algorithm>
#include <optional>

#include "base/disk.hpp"
#include "base/text.hpp"

namespace extkit {
namespace {

/// A pattern such as `%(*)` with its name filled in. The `*` stands for any text.
class FilledPattern {
public:
    FilledPattern(std::string_view pattern, std::string_view name)
        : offset_(pattern.find('%')),
          text_(concat({pattern.substr(0, offset_), name, pattern.substr(offset_ + 1)})),
          star_(text_.find('*', offset_ + name.size())) {}

    [[nodiscard]] std::size_t offset() const { return offset_; }
    [[nodiscard]] bool is_exact() const { return star_ == std::string::npos; }
    [[nodiscard]] std::string_view head() const { return std::string_view(text_).substr(0, star_); }
    [[nodiscard]] bool matches(std::string_view text) const {
        if (is_exact()) return text == text_;
        return text.size() + 1 >= text_.size() && text.starts_with(head()) &&
               text.ends_with(std::string_view(text_).substr(star_ + 1));
    }

private:
    std::size_t offset_;
    std::string text_;
    std::size_t star_;
};

void add_namesake_files(const Layers& layers, std::string_view pattern, std::string_view name,
                        std::vector<NamesakeFound>& found) {
    const FilledPattern whole(pattern.substr(1), name);
    const std::string_view path = parent_of(whole.head());
    const Folder* folder = layers.find_folder(path);
    if (folder == nullptr || whole.offset() <= path.size()) return;
    const std::string_view start = name_of(whole.head());
    for (auto file = folder->files.lower_bound(start); file != folder->files.end() && file->first.starts_with(start);
         ++file) {
        if (whole.matches(file->second->path))
            found.push_back({nullptr, std::string(file->first), file->second, whole.offset() - path.size() - 1});
    }
}

void add_namesake_names(NameIndex& index, const NameKind& kind, const FilledPattern& pattern,
                        std::vector<NamesakeFound>& found) {
    const NameTable& table = index.names(kind);
    const std::vector<std::string_view> only = {pattern.head()};
    for (const std::string_view key : pattern.is_exact() ? only : table.keys()) {
        const std::span<const Declaration> declarations =
            pattern.matches(key) ? table.find(key) : std::span<const Declaration>();
        if (!declarations.empty())
            found.push_back({&kind, std::string(key),
                             declarations.front().symbol == nullptr ? declarations.front().file : nullptr,
                             pattern.offset()});
    }
}

std::vector<NamesakeFound> find_namesakes(NameIndex& index, const NameKind& kind, std::string_view name,
                                          bool files_only) {
    std::vector<NamesakeFound> found;
    for (const NameKind::Namesake& namesake : kind.namesakes) {
        if (namesake.kind == nullptr) {
            add_namesake_files(index.layers(), namesake.pattern, name, found);
        } else if (!files_only || !namesake.kind->paths.empty()) {
            add_namesake_names(index, *namesake.kind, FilledPattern(namesake.pattern, name), found);
        }
    }
    return found;
}

}  // namespace

std::vector<NamesakeFound> namesakes_of(NameIndex& index, const NameKind& kind, std::string_view name) {
    return find_namesakes(index, kind, name, false);
}

bool is_namesake(const NameKind& kind, std::string_view name, const NameKind& other_kind, std::string_view other) {
    const std::vector<std::string> paths =
        other_kind.is_path() ? NameIndex::paths_for(other_kind, other) : std::vector<std::string>();
    return std::ranges::any_of(kind.namesakes, [&](const NameKind::Namesake& namesake) {
        const FilledPattern pattern(namesake.pattern, name);
        if (namesake.kind != nullptr) return namesake.kind == &other_kind && pattern.matches(other);
        return std::ranges::any_of(paths, [&](const std::string& path) { return pattern.matches(path); });
    });
}

std::vector<const File*> files_named_after(NameIndex& index, const File& file) {
    std::vector<const File*> files;
    for (const NameKind& kind : index.schema().name_kinds()) {
        for (const PathPattern& pattern : kind.namesakes.empty() ? std::span<const PathPattern>() : kind.paths) {
            const std::optional<std::string_view> name = pattern.name_in(file.path);
            for (const NamesakeFound& each :
                 name ? find_namesakes(index, kind, *name, true) : std::vector<NamesakeFound>()) {
                if (each.file != nullptr) files.push_back(each.file);
            }
        }
    }
    return files;
}

}  // namespace extkit
