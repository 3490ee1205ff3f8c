#include <map>
#include <set>

#include "document/expand.hpp"
#include "document/file_kinds.hpp"
#include "document/tree.hpp"
#include "extkit/document/compare.hpp"
#include "source/disk.hpp"
#include "source/encoding.hpp"
#include "source/text.hpp"

namespace extkit {
namespace {

/// The files at or below one folder, by their names below it.
class Version {
public:
    Version(const Workspace& workspace, std::string_view path) : store_(detail::Access::store(workspace)) {
        const std::string& root = store_.tree().root;
        if (path.starts_with("res:")) {
            folder_ = index_path(path.substr(path.find(':') + 1));
        } else if (is_folder(path) && is_within(absolute_path(path), root)) {
            folder_ = lower(to_utf8(path_below(absolute_path(path), root)));
        }
        for (const File* file : store_.files(path)) {
            files_.emplace(is_within(file->path, folder_) ? path_below(file->path, folder_) : file->path, file);
        }
    }

    [[nodiscard]] const std::map<std::string, const File*>& files() const { return files_; }

    [[nodiscard]] std::optional<Document> read(const std::string& name) const {
        const auto own = files_.find(name);
        const File* const file =
            own != files_.end() ? own->second : store_.layers().find_file(join_path(folder_, name));
        if (file == nullptr) return std::nullopt;
        const detail::OpenedFile opened = store_.open_once(*file);
        if (!opened.parsed) return unreadable_document(file->display_name(), opened.error);
        return expand(store_, {.file = file,
                               .parsed = opened.parsed,
                               .flags = store_.options().flags,
                               .is_fragment = is_fragment_file(file->path)});
    }

private:
    const detail::Store& store_;
    std::string folder_;
    std::map<std::string, const File*> files_;
};

bool same_texts(const detail::Tree& a, const detail::Tree& b) {
    const auto root_text = [](const detail::Tree& tree) {
        return tree.frames.empty() || tree.frames.front().file == nullptr ? std::optional<std::string_view>()
                                                                          : tree.frames.front().file->source.bytes();
    };
    return root_text(a) && root_text(a) == root_text(b);
}

bool may_hide_differences(const Document& before, const Document& after) {
    const detail::Tree& a = detail::Access::tree(before);
    const detail::Tree& b = detail::Access::tree(after);
    return (a.incomplete || b.incomplete) && !same_texts(a, b);
}

}  // namespace

void compare_trees(const Workspace& before, std::string_view before_path, const Workspace& after,
                   std::string_view after_path, const std::function<void(const FileComparison&)>& report) {
    const Version old_version(before, before_path);
    const Version new_version(after, after_path);
    std::set<std::pair<bool, std::string>> names;
    for (const Version* version : {&old_version, &new_version}) {
        for (const auto& [name, file] : version->files()) names.emplace(!is_fragment_file(name), name);
    }
    for (const auto& [is_root, name] : names) {
        FileComparison file = {name, old_version.read(name), new_version.read(name)};
        if (file.before && file.after) {
            file.differences = compare(file.before->root(), file.after->root());
            file.partial = may_hide_differences(*file.before, *file.after);
            if (file.differences.empty() && !file.partial) continue;
        }
        report(file);
    }
}

}  // namespace extkit
