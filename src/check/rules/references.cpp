#include "check/rules/references.hpp"

#include <functional>

#include <fmt/format.h>

#include "base/disk.hpp"
#include "base/text.hpp"
#include "base/typo.hpp"
#include "check/rules/names.hpp"
#include "diagnostics/rules/entities.hpp"
#include "diagnostics/rules/values.hpp"
#include "document/reporting.hpp"
#include "expand/advice.hpp"
#include "expand/tree.hpp"
#include "workspace/file_kinds.hpp"

namespace extkit {
namespace {

/// Asks once a run whether names of one kind can be checked.
template <const char* check, const char* folder>
struct Checkable {
    bool yes;
    explicit Checkable(CheckRun& run) : yes(run.can_check(check, folder)) {}
};
constexpr char items_check[] = "items", items_folder[] = "set/stuff";
constexpr char entities_check[] = "entities", entities_folder[] = "entity";
constexpr char breeds_check[] = "breeds", breeds_folder[] = "set/breed";

bool is_name(Node value) {
    return value.kind() == Node::Kind::string || value.kind() == Node::Kind::word;
}

/// An empty name means none, and in a fragment an includer may still fill a placeholder.
bool is_settled(const CheckContext& context, std::string_view name) {
    return !trim(name).empty() && !(context.is_fragment && name.find('%') != std::string_view::npos);
}

void hint_at_placeholder(Reader::Report& report, std::string_view name) {
    if (name.find('%') != std::string_view::npos)
        report.help("no argument has filled the placeholder in it; pass one in the call");
}

/// Searches for what was meant when the finding is worded. `nearest` gives the text to write, or an empty string.
void suggest_later(const Reader::Report& report, Node value, std::string inputs, bool offers_fix,
                   std::function<std::string()> nearest) {
    Diagnostic* diagnostic = diagnostic_of(report);
    if (diagnostic == nullptr) return;
    const auto renaming = offers_fix ? std::optional(Renaming(value, diagnostic->place)) : std::nullopt;
    diagnostic->suggestion = {std::move(inputs),
                              [=, written = value.text(), nearest = std::move(nearest)](Finding& finding) {
                                  const std::string meant = nearest();
                                  if (meant.empty()) return;
                                  finding.help = did_you_mean(written, meant);
                                  if (renaming) finding.fix = renaming->to(meant);
                              }};
}

/// `text` with its one misspelt tag put right, or an empty string.
std::string nearest_item(const ItemNames& items, std::string text) {
    const std::string lowered = lower(text);
    const std::vector<std::string_view> tags = split(lowered, " \t.");
    // Trying each tag of a long list in turn would take quadratic time.
    for (std::size_t i = 0; i < tags.size() && tags.size() <= 8; ++i) {
        if (const std::string_view meant = items.nearest_tag(tags, i); !meant.empty())
            return text.replace(static_cast<std::size_t>(tags[i].data() - lowered.data()), tags[i].size(), meant);
    }
    return {};
}

/// Checks the run of names from `first` on, which together are the tags of one item. Returns the value after them.
NodeRange::Iterator check_item(CheckContext& context, NodeRange::Iterator first, const Rule& rule) {
    std::vector<Node> values;
    std::string text;
    auto next = first;
    for (; is_name(*next) && !((*next).kind() == Node::Kind::word && ((*next).is("filled") || (*next).is("filling")));
         ++next) {
        if (!values.empty() && (*next).id() != values.back().id() + 1) break;
        text += (values.empty() ? "" : " ") + (*next).text();
        values.push_back(*next);
    }
    const std::string lowered = lower(text);
    const std::vector<std::string_view> tags = split(lowered, " \t.");
    const ItemNames& items = context.run.shared<ItemNames>();
    if (!is_settled(context, text) || tags.empty() || !items.find(tags).empty()) return next;
    if (context.run.shared<DeclaredTags>().matches(tags)) return next;

    for (const std::string_view word : {"filled", "filling"}) {
        if (values.size() == 1 || !is_typo_of(values.back().text(), word)) continue;
        raise(context.reader, rule, values.back(), Message("`{}` is taken for a tag of the item", values.back().text()))
            .suggest(std::span(&word, 1));
        return next;
    }
    Reader::Report report = raise(
        context.reader, rule, values.front(),
        tags.size() == 1 ? Message("there is no item `{}`", text) : Message("no item has all the tags `{}`", text));
    hint_at_placeholder(report, text);
    suggest_later(report, values.front(), text, values.size() == 1,
                  [&items, text] { return nearest_item(items, text); });
    return next;
}

/// `{item "mp40" filling "ammo pistol" 32}` names two items.
void check_items(CheckContext& context, Node block) {
    const Rule& rule = block.is("from") ? entity_rule("unknown-pattern") : entity_rule("unknown-item");
    if (!context.run.is_on(rule) || !context.run.shared<Checkable<items_check, items_folder>>().yes) return;
    const NodeRange values = block.values();
    auto next = check_item(context, values.begin(), rule);
    if ((*next).is("filling")) check_item(context, ++next, rule);
}

void check_file(CheckContext& context, Node value) {
    const std::string written = value.text();
    const std::optional<std::string> path = path_in_layers(written);
    const Layers& layers = context.run.layers();
    if (!is_name(value) || !is_settled(context, written) || !path ||
        layers.find_file(*path, context.file.folder) != nullptr)
        return;
    // The folder of the template that holds it serves too, as for the stance graph beside `human.ext`.
    for (const File* file : detail::Access::tree(context.document()).included) {
        if (layers.find_file(*path, file->folder) == nullptr) continue;
        const std::string name = file->display_name();
        const auto is_there = [&](const Note& note) { return note.location.file == name; };
        if (detail::place_of(value).file->source.name() == name || std::ranges::any_of(value.trace(), is_there)) return;
    }

    Reader::Report report =
        raise(context.reader, entity_rule("missing-extension"), value, Message("cannot find `{}`", written));
    suggest_later(report, value, context.file.folder->path, true,
                  [&store = context.run.store(), folder = context.file.folder, path] {
                      return nearest_file(store, *folder, *path);
                  });
    // A fragment's path may start at the folder of an includer.
    if (context.run.store().knows_all_layers() && (!context.is_fragment || path->starts_with('/'))) return;
    if (Diagnostic* diagnostic = diagnostic_of(report)) {
        diagnostic->severity = Severity::warning;
        diagnostic->help = "if it comes from the game or another mod, name that with --base";
    }
}

void check_declared(CheckContext& context, const DeclaredNames& declared, const Rule& rule, std::string_view what,
                    Node value) {
    const std::string name = value.text();
    if (declared.names.empty() || !is_name(value) || !is_settled(context, name) || declared.contains(name)) return;
    Reader::Report report = raise(context.reader, rule, value, Message("{} has no {} `{}`", declared.path, what, name));
    hint_at_placeholder(report, name);
    report.suggest(declared.names);
}

void check_perks(CheckContext& context, Node perks) {
    const auto& abilities = context.run.shared<AbilityLevels>().levels;
    for (const Node perk : perks.blocks()) {
        const Node level = perk.value(0);
        for (const auto& known : abilities) {
            if (is_typo_of(perk.key(), known.first) && !abilities.contains(lower(perk.key())))
                report_misspelt_key(context, perk, known.first);
        }
        const auto ability = is_name(level) ? abilities.find(lower(perk.key())) : abilities.end();
        if (ability == abilities.end() || (context.is_fragment && level.text().starts_with('%'))) continue;
        if (std::ranges::any_of(ability->second, [&](const std::string& known) { return level.is(known); })) continue;
        const std::vector<std::string_view> levels(ability->second.begin(), ability->second.end());
        raise(context.reader, entity_rule("unknown-perk-level"), level,
              Message("`{}` has no level `{}`, so the soldier gets its top one", perk.key(), level.text()))
            .help(levels.size() <= 20 ? "its levels are " + listed(levels, "and")
                                      : fmt::format("its levels run from {} to {}", levels.front(), levels.back()));
    }
}

void check_file_name(CheckContext& context, const FileNames& names, const Rule& rule, std::string_view what, Node value,
                     std::size_t offset, std::size_t length) {
    const std::string name = value.text().substr(offset, length);
    const std::string path = index_path(name);
    if (!is_settled(context, name) || names.find(path) != nullptr) return;
    // Of a path, the last name is the one that an argument usually gives.
    const std::size_t folder = name.find_last_of("/\\") + 1;
    Reader::Report report = raise(context.reader, rule, value, Message("there is no {} `{}`", what, name));
    if (value.kind() == Node::Kind::string) report.within(offset + folder, name.size() - folder);
    hint_at_placeholder(report, name);

    suggest_later(report, value, {}, false, [&names, path] {
        const std::string_view meant = names.nearest(path);
        return meant.empty() ? std::string() : join_path(parent_of(path), meant);
    });
}

}  // namespace

void report_misspelt_key(CheckContext& context, Node block, std::string_view meant) {
    Rule rule = value_rule("unknown-key");
    rule.effect = Effect::silent;
    raise(context.reader, rule, block, Message("unknown key `{}`", block.key())).suggest(std::span(&meant, 1));
}

void check_entity_name(CheckContext& context, Node value, std::size_t offset, std::size_t length) {
    if (!context.run.is_on(entity_rule("unknown-entity")) ||
        !context.run.shared<Checkable<entities_check, entities_folder>>().yes)
        return;
    check_file_name(context, context.run.shared<EntityNames>(), entity_rule("unknown-entity"), "entity", value, offset,
                    length);
}

void check_breed_name(CheckContext& context, Node value, std::size_t offset, std::size_t length) {
    if (!context.run.is_on(entity_rule("unknown-breed")) ||
        !context.run.shared<Checkable<breeds_check, breeds_folder>>().yes)
        return;
    check_file_name(context, context.run.shared<BreedNames>(), entity_rule("unknown-breed"), "breed", value, offset,
                    length);
}

void check_reference(CheckContext& context, Reference kind, Node block) {
    CheckRun& run = context.run;
    const Node value = block.value(0);
    // In `{head cap-42}` the name is only the first piece, and `split-name` tells of that.
    const bool is_split = value.kind() == Node::Kind::word && block.value(1).kind() == Node::Kind::integer &&
                          detail::spelling_of(value).data() + detail::spelling_of(value).size() ==
                              detail::spelling_of(block.value(1)).data();
    if (is_split || (kind != Reference::perks && Reader::has_error(block) && !block.is("from"))) return;
    switch (kind) {
        case Reference::none: return;
        case Reference::file: return check_file(context, value);
        case Reference::item: return check_items(context, block);
        case Reference::entity:
            return is_name(value) ? check_entity_name(context, value, 0, std::string::npos) : void();
        case Reference::pather:
            return check_declared(context, run.shared<PatherNames>(), entity_rule("unknown-pather"), "profile", value);
        case Reference::vision:
            return check_declared(context, run.shared<VisionNames>(), entity_rule("unknown-vision"), "vision", value);
        case Reference::obstacle:
            return check_declared(context, run.shared<ObstacleNames>(), entity_rule("unknown-obstacle"), "obstacle",
                                  value);
        case Reference::perks: return check_perks(context, block);
    }
}

}  // namespace extkit
