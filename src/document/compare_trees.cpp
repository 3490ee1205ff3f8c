#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "base/disk.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"
#include "document/compare_files.hpp"
#include "document/meaning.hpp"
#include "expand/expand.hpp"
#include "expand/tree.hpp"
#include "workspace/file_kinds.hpp"

namespace extkit {
namespace {

using detail::Access;

/// The files at or below one folder, by their names below it.
class Version {
public:
    Version(const Workspace& workspace, std::string_view path) : store_(Access::store(workspace)) {
        const std::string& root = store_.tree().root;
        const std::string absolute = !path.starts_with("res:") && is_folder(path) ? absolute_path(path) : "";
        if (path.starts_with("res:")) {
            folder_ = index_path(path.substr(path.find(':') + 1));
        } else if (!absolute.empty() && is_within(absolute, root)) {
            folder_ = lower(to_utf8(path_below(absolute, root)));
        }
        for (const File* file : store_.files(path, detail::Store::Kinds::all)) {
            files_.emplace(is_within(file->path, folder_) ? path_below(file->path, folder_) : file->path, file);
        }
        for (const auto& [name, file] : files_) {
            if (file->hides != nullptr && file->hides->source == file->source)
                unlisted_[name] = "it hides " + code(file->hides->source_path) + ", which was left out";
        }
        if (!absolute.empty() && !root.empty() && absolute != root && is_within(root, absolute)) list_beside(absolute);
    }

    [[nodiscard]] const detail::Store& store() const { return store_; }
    [[nodiscard]] const std::map<std::string, const File*>& files() const { return files_; }
    /// The paths on disk of what a mod holds beside its resources, such as texts and pictures, by `../name`.
    [[nodiscard]] const std::map<std::string, std::string>& beside() const { return beside_; }
    /// Why some entries were left out, by their names.
    [[nodiscard]] const std::map<std::string, std::string>& unlisted() const { return unlisted_; }

    /// Its own file of that name, or the one that it inherits, or null.
    [[nodiscard]] const File* find(const std::string& name) const {
        const auto own = files_.find(name);
        return own != files_.end() ? own->second : store_.layers().find_file(join_path(folder_, name));
    }

    /// The same for a file in `beside` that the other version has at `other_path`. Empty if there is none.
    [[nodiscard]] std::string find_beside(const std::string& name, const std::string& other_path) const {
        if (const auto own = beside_.find(name); own != beside_.end()) return own->second;
        const auto holds_it = [&](const std::string& base) { return is_within(other_path, absolute_path(base)); };
        return std::ranges::any_of(store_.options().bases, holds_it) ? other_path : "";
    }

    [[nodiscard]] std::optional<Document> read(const File* file) const {
        if (file == nullptr) return std::nullopt;
        const detail::OpenedFile opened = store_.open_once(*file);
        if (!opened.parsed) return unreadable_document(file->display_name(), opened.error);
        return expand(store_, {.file = file,
                               .parsed = opened.parsed,
                               .flags = store_.options().flags,
                               .is_fragment = is_fragment_file(file->path)});
    }

private:
    void list_beside(const std::string& top) {
        std::set<std::string> mounted = {store_.tree().root};
        std::set<const FileSystem*> sources;
        for (const auto& [name, file] : files_) {
            mounted.insert(file->disk_path());
            if (!sources.insert(file->source).second || !file->disk_path().empty()) continue;
            // What an archive holds is compared, so how it is packed makes no difference.
            const std::string entry = absolute_path(file->display_name());
            if (is_within(entry, top)) mounted.insert(join_path(top, split(path_below(entry, top), "/").front()));
        }
        const auto name_for = [&top](const std::string& path) { return "../" + lower(to_utf8(path_below(path, top))); };
        for (std::vector<std::string> folders = {top}; !folders.empty();) {
            const std::string folder = std::move(folders.back());
            folders.pop_back();
            std::string error;
            for (const DiskEntry& entry : list_on_disk(folder, error)) {
                const std::string path = join_path(folder, entry.name);
                if (mounted.contains(path)) continue;
                if (entry.kind == DiskEntry::Kind::link || entry.name == ".git") {
                    unlisted_[name_for(path)] = entry.name == ".git" ? "it belongs to git" : "it is a link";
                } else if (entry.kind == DiskEntry::Kind::folder) {
                    folders.push_back(path);
                } else if (!beside_.emplace(name_for(path), path).second) {
                    unlisted_[name_for(path)] = "two files have this name in different letter case; one was left out";
                }
            }
            if (!error.empty()) unlisted_[name_for(folder)] = error;
        }
    }

    const detail::Store& store_;
    std::string folder_;
    std::map<std::string, const File*> files_;
    std::map<std::string, std::string> beside_;
    std::map<std::string, std::string> unlisted_;
};

/// A digest of the tokens of each macro that the root file of a document defines, by name.
std::map<std::string, Digest> macros_of(const Document& document) {
    std::map<std::string, Digest> macros;
    const detail::Tree& tree = Access::tree(document);
    if (tree.files.empty()) return macros;
    const SyntaxTree& syntax = tree.files.front()->syntax;
    for (std::uint32_t i = 0; i + 2 < syntax.tokens.size(); ++i) {
        if (syntax.tokens[i].kind != Token::Kind::open_list || syntax.spelling(i + 1) != "define" ||
            syntax.tokens[i + 2].kind != Token::Kind::string)
            continue;
        Digest& digest = macros[decode_string(syntax.spelling(i + 2))];
        const std::uint32_t end = syntax.after_list(i);
        for (i += 2; i + 1 < end; ++i) digest = combine(digest, text_digest('t', syntax.spelling(i + 1)));
    }
    return macros;
}

class TreeComparison {
public:
    TreeComparison(const Version& before, const Version& after, const ComparisonReport& report)
        : before_(before), after_(after), report_(report) {}

    void run() {
        std::set<std::pair<bool, std::string>> names;
        std::map<std::string, std::string> beside;
        std::map<std::string, std::string> unlisted;
        for (const Version* version : {&before_, &after_}) {
            for (const auto& [name, file] : version->files()) names.emplace(!is_fragment_file(name), name);
            beside.insert(version->beside().begin(), version->beside().end());
            unlisted.insert(version->unlisted().begin(), version->unlisted().end());
        }
        for (const auto& [is_root, name] : names) compare_file(name);
        for (const auto& [name, path] : beside) compare_beside(name, path);
        for (const auto& [name, why] : unlisted) skip(name, why);
        for (const auto& [name, macro] : changed_macros_) {
            if (!called_.contains(macro))
                skip(name, "the macro " + code(macro) + " differs, but no compared file calls it");
        }
    }

private:
    void compare_file(const std::string& name) {
        const File* const old_file = before_.find(name);
        const File* const new_file = after_.find(name);
        const File* const either = new_file != nullptr ? new_file : old_file;
        if (!is_extender_file(either->path)) return compare_foreign(name, old_file, new_file);
        FileComparison file = {name, before_.read(old_file), after_.read(new_file)};
        if (!file.before || !file.after) return report_(file);
        note_changed_macros(name, macros_of(*file.before), macros_of(*file.after));
        compare_under_flags(before_.store(), after_.store(), std::move(file), report_,
                            [this](const Document& document) { note_calls(Access::tree(document)); });
    }

    void compare_foreign(const std::string& name, const File* before, const File* after) {
        if (before == nullptr || after == nullptr) return report_presence(name, before != nullptr);
        // A base that lies beneath both sides is large, and need not be read.
        const bool on_disk = !before_.store().tree().root.empty() && !after_.store().tree().root.empty();
        if (on_disk && before->display_name() == after->display_name()) return;
        compare_bytes(name, before->source->read(before->source_path, most_bytes()),
                      after->source->read(after->source_path, most_bytes()));
    }

    void compare_beside(const std::string& name, const std::string& path) {
        const std::string before = before_.find_beside(name, path);
        const std::string after = after_.find_beside(name, path);
        if (before.empty() || after.empty()) return report_presence(name, !before.empty());
        if (before != after)
            compare_bytes(name, read_from_disk(before, most_bytes()), read_from_disk(after, most_bytes()));
    }

    void compare_bytes(const std::string& name, const FileSystem::Contents& before, const FileSystem::Contents& after) {
        if (!before.error.empty() || !after.error.empty())
            return skip(name, before.error.empty() ? after.error : before.error);
        if (before.bytes != after.bytes)
            report_({.name = name, .before = Document(), .after = Document(), .bytes_differ = true});
    }

    void report_presence(const std::string& name, bool is_gone) {
        FileComparison file = {.name = name};
        (is_gone ? file.before : file.after) = Document();
        report_(file);
    }

    void skip(const std::string& name, const std::string& why) {
        report_({.name = name, .before = Document(), .after = Document(), .skipped = why});
    }

    void note_changed_macros(const std::string& name, std::map<std::string, Digest> before,
                             const std::map<std::string, Digest>& after) {
        for (const auto& [macro, digest] : after) {
            if (const auto old = before.extract(macro); !old || old.mapped() != digest)
                changed_macros_.emplace(name, macro);
        }
        for (const auto& [macro, digest] : before) changed_macros_.emplace(name, macro);
    }

    void note_calls(const detail::Tree& tree) {
        for (const detail::Frame& frame : tree.frames) {
            if (frame.kind == detail::Frame::Kind::macro && !called_.contains(tree.name_of(frame)))
                called_.emplace(tree.name_of(frame));
        }
    }

    [[nodiscard]] std::size_t most_bytes() const { return after_.store().options().limits.file_bytes; }

    const Version& before_;
    const Version& after_;
    const ComparisonReport& report_;
    std::set<std::pair<std::string, std::string>> changed_macros_;  ///< File and macro.
    std::set<std::string, std::less<>> called_;
};

}  // namespace

void compare_trees(const Workspace& before, std::string_view before_path, const Workspace& after,
                   std::string_view after_path, const std::function<void(const FileComparison&)>& report) {
    const Version old_version(before, before_path);
    const Version new_version(after, after_path);
    TreeComparison(old_version, new_version, report).run();
}

}  // namespace extkit
