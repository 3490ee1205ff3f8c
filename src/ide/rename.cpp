// Renaming as `extkit rename` does, but as edits for the editor to make.

#include "extkit/check/rename.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "base/disk.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"
#include "base/uri.hpp"
#include "ide/features.hpp"
#include "ide/macros.hpp"
#include "ide/names.hpp"

namespace extkit::ide {
namespace {

struct RenameTarget {
    std::string kind;
    std::string before;  ///< As `plan_rename` takes it.
    std::string shown;   ///< What the user edits.
    std::optional<GameName> name;
};

RenameTarget target_for(const File& file) {
    return {std::string(file_kind), "/" + file.path, to_utf8(name_of(file.source_path))};
}

std::optional<RenameTarget> rename_target(View& view) {
    if (view.token == Token::none) return std::nullopt;
    if (const File* file = view.file_at(view.token)) return target_for(*file);
    if (const std::vector<Define> defines = defines_of(view, view.token); !defines.empty()) {
        const std::string name(defines.front().name());
        return RenameTarget{std::string(macro_kind), name, to_utf8(name)};
    }
    const std::vector<GameName> names = names_under_cursor(view, view.nodes_under_cursor());
    if (names.empty()) return std::nullopt;
    const GameName& name = names.front();
    if (const File* file = file_at_path(name)) return target_for(*file);
    // An item is renamed by one of its tags.
    const std::string shown = name.kind->matches_tags ? to_utf8(word_under_cursor(view)) : name.written;
    return RenameTarget{name.kind->name, name.kind->matches_tags || same_name(name.key, shown) ? shown : name.key,
                        shown, name};
}

/// A name of a scene or an entity changes in the root at hand, or in the least folder with all the roots that see it.
std::string path_to_rename_in(View& view, const RenameTarget& target) {
    if (!target.name || target.name->kind->scope == NameKind::Scope::game) return "res:/";
    NameIndex& index = view.mod.checker().names();
    const RootSymbols* own = index.root(view.root());
    std::string_view path = view.root().path;
    for (const Mention& mention : mentions_of_name(view, *target.name)) {
        if (mention.root == nullptr ||
            (own != nullptr && std::ranges::count(index.scope_of(*own).roots, mention.root, &RootSymbols::file) > 0))
            continue;
        while (!is_within(mention.root->path, path)) path = parent_of(path);
    }
    return concat({"res:/", path});
}

std::string why_refused(const std::vector<Finding>& obstacles) {
    const Finding& first = obstacles.front();
    std::string text = first.message;
    if (const Location& at = first.location; !at.file.empty())
        text += fmt::format(" ({}{})", name_of(at.file), at.line > 0 ? fmt::format(", line {}", at.line) : "");
    if (!first.help.empty()) text += "; " + first.help;
    return obstacles.size() > 1 ? text + "; and " + counted(obstacles.size() - 1, "more obstacle") : text;
}

/// One edit for each line that differs, so that marks and folds stay. A new name adds no line.
std::vector<TextEdit> edits_by_line(const ChangedFile& file) {
    const std::string old_text = to_utf8(file.before);
    const std::string new_text = to_utf8(file.after);
    const std::vector<std::string_view> old_lines = split(old_text, "\r\n");
    const std::vector<std::string_view> new_lines = split(new_text, "\r\n");
    const Positions positions(old_text);
    std::vector<TextEdit> edits;
    for (std::size_t i = 0; i < std::min(old_lines.size(), new_lines.size()); ++i) {
        std::string_view from = old_lines[i];
        std::string_view to = new_lines[i];
        if (from == to) continue;
        while (!from.empty() && !to.empty() && first_code_points(from, 1) == first_code_points(to, 1)) {
            take_code_point(from);
            take_code_point(to);
        }
        // What is kept must start with a whole character.
        std::size_t kept = 0;
        for (std::size_t same = 1;
             same <= std::min(from.size(), to.size()) && from[from.size() - same] == to[to.size() - same]; ++same) {
            if (is_ascii(from[from.size() - same])) kept = same;
        }
        const auto start = static_cast<std::size_t>(from.data() - old_text.data());
        edits.push_back(
            {positions.range(start, start + from.size() - kept), std::string(to.substr(0, to.size() - kept))});
    }
    return edits;
}

void add_changed_file(View& view, const ChangedFile& file, const std::string& path, bool moves, Renaming& renaming) {
    const std::string on_disk = absolute_path(path);
    const Buffer* open = view.session.buffer_at(on_disk);
    if (open != nullptr && open->is_misread)
        renaming.refusal = code(name_of(path)) + " is open in the wrong encoding; reopen it first";
    const std::string uri = open != nullptr ? open->uri : uri_of_path(on_disk);
    if (file.before != file.after)
        renaming.files.push_back({uri, open != nullptr ? open->version : std::nullopt, edits_by_line(file)});
    if (moves) renaming.moves.push_back({uri, uri_of_path(absolute_path(file.target))});
}

}  // namespace

std::optional<RenamePrompt> rename_prompt(View& view) {
    std::optional<RenameTarget> target = rename_target(view);
    if (!target) return std::nullopt;
    const std::size_t inside = view.syntax().spelling(view.token).find(target->shown);
    const std::size_t start = view.syntax().tokens[view.token].offset + inside;
    const bool is_written =
        inside != std::string_view::npos && start <= view.cursor && view.cursor <= start + target->shown.size();
    const Range range =
        is_written ? view.positions.range(start, start + target->shown.size()) : view.range_of(view.token);
    return RenamePrompt{range, std::move(target->shown)};
}

Renaming rename(View& view, const std::string& after) {
    const std::optional<RenameTarget> target = rename_target(view);
    if (!target) return {.refusal = "there is no name here that can be renamed"};
    const std::string path = path_to_rename_in(view, *target);
    const Loaded<RenamePlan> plan = plan_rename(view.mod.check_session(), target->kind, target->before, after, path);
    if (!plan.ok()) return {.refusal = why_refused(plan.findings)};
    Renaming renaming;
    for (const ChangedFile& file : plan.value.changed) add_changed_file(view, file, file.target, false, renaming);
    for (const ChangedFile& file : plan.value.moved) add_changed_file(view, file, file.source, true, renaming);
    return renaming;
}

}  // namespace extkit::ide
