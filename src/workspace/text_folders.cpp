#include "workspace/text_folders.hpp"

#include "base/disk.hpp"
#include "base/text.hpp"

namespace extkit {
namespace {

std::string_view first_name(std::string_view path) {
    return path.substr(0, path.find('/'));
}

}  // namespace

std::string_view language_of(std::string_view path) {
    return is_within(path, goh_texts) ? first_name(path_below(path, goh_texts)) : std::string_view();
}

std::string_view path_among_texts(std::string_view path) {
    if (is_within(path, goh_texts)) path = path_below(path_below(path, goh_texts), language_of(path));
    return is_within(path, texts_folder) ? path_below(path, texts_folder) : std::string_view();
}

std::optional<std::string> path_in_tree(std::string_view path, std::string_view root) {
    if (is_within(path, root)) return std::string(path_below(path, root));
    if (!same_name(name_of(root), "resource") || !is_within(path, parent_of(root))) return std::nullopt;
    const std::string_view inside = path_below(path, parent_of(root));
    const std::string_view part = first_name(inside);
    if (same_name(part, goh_texts)) return std::string(inside);
    if (same_name(part, as2_texts)) return join_path(texts_folder, path_below(inside, part));
    return std::nullopt;
}

}  // namespace extkit
