#include "index/include_graph.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "base/packed_texts.hpp"
#include "base/text.hpp"
#include "workspace/file_kinds.hpp"

namespace extkit {
namespace {

constexpr char include_mark = 'i';
constexpr char extension_mark = 'e';

}  // namespace

void add_written_link(std::string& packed, const SyntaxTree& syntax, std::size_t index) {
    const std::span tokens(syntax.tokens);
    if (index == 0 || index + 1 == tokens.size() || tokens[index + 1].kind != Token::Kind::string) return;
    const bool is_include = tokens[index - 1].opens_list() && syntax.form(index - 1) == Form::include;
    if (!is_include &&
        (tokens[index - 1].kind != Token::Kind::open_block || !same_name(syntax.spelling(index), "extension")))
        return;
    if (const auto path = path_in_layers(to_utf8(decode_string(syntax.spelling(index + 1)))))
        pack_text(packed, (is_include ? include_mark : extension_mark) + *path);
}

std::string written_links(const SyntaxTree& syntax) {
    std::string packed;
    for (std::size_t index = 0; index < syntax.tokens.size(); ++index) {
        if (may_start_link(syntax.tokens[index])) add_written_link(packed, syntax, index);
    }
    return packed;
}

Links follow_links(const Layers& layers, const File& file, std::string_view written) {
    Links links;
    while (!written.empty()) {
        const std::string_view link = unpack_text(written);
        const bool is_include = link.starts_with(include_mark);
        const std::string_view path = link.substr(link.empty() ? 0 : 1);
        const File* named = layers.find_file(path, file.folder);
        if (named != nullptr) {
            if (named != &file) (is_include ? links.includes : links.extensions).push_back(named);
        } else {
            links.missing.push_back(index_path(path, file.folder->path));
        }
    }
    if (is_item_file(file.path)) {
        const auto presets = file.folder->files.find(".presets");
        if (presets != file.folder->files.end()) links.includes.push_back(presets->second);
        if (presets == file.folder->files.end()) links.missing.push_back(file.folder->path + "/.presets");
    }
    std::ranges::sort(links.includes);
    links.includes.erase(std::unique(links.includes.begin(), links.includes.end()), links.includes.end());
    return links;
}

bool IncludeGraph::set(const File* file, Links links) {
    if (links == this->links(file)) return false;
    Links& known = entries_[file].links;
    for (const File* included : known.includes) std::erase(entries_[included].includers, file);
    for (const File* extension : known.extensions) --entries_[extension].extended;
    known = std::move(links);
    for (const File* included : known.includes) entries_[included].includers.push_back(file);
    for (const File* extension : known.extensions) ++entries_[extension].extended;
    return true;
}

const IncludeGraph::Entry& IncludeGraph::entry(const File* file) const {
    static const Entry unknown;
    const auto found = entries_.find(file);
    return found != entries_.end() ? found->second : unknown;
}

std::span<const File* const> IncludeGraph::includers(const File* file) const {
    return entry(file).includers;
}

std::unordered_set<const File*> IncludeGraph::namers(const File* file) const {
    std::unordered_set<const File*> found(includers(file).begin(), includers(file).end());
    for (const auto& [other, known] : entries_) {
        if (std::ranges::count(known.links.extensions, file) > 0) found.insert(other);
    }
    return found;
}

bool IncludeGraph::is_extension(const File* file) const {
    return entry(file).extended > 0;
}

const Links& IncludeGraph::links(const File* file) const {
    return entry(file).links;
}

std::vector<const File*> IncludeGraph::linking_files() const {
    std::vector<const File*> files;
    for (const auto& [file, known] : entries_) {
        if (!known.links.empty()) files.push_back(file);
    }
    return files;
}

std::unordered_set<const File*> IncludeGraph::reaching(std::vector<const File*> files) const {
    std::unordered_set<const File*> found(files.begin(), files.end());
    while (!files.empty()) {
        const File* file = files.back();
        files.pop_back();
        for (const File* includer : includers(file)) {
            if (found.insert(includer).second) files.push_back(includer);
        }
    }
    return found;
}

}  // namespace extkit
