#include "check/rules/model/models.hpp"

#include <algorithm>
#include <string>
#include <unordered_set>
#include <vector>

#include "base/disk.hpp"
#include "base/text.hpp"
#include "check/rules/name_advice.hpp"
#include "diagnostics/rules/models.hpp"
#include "diagnostics/rules/names.hpp"
#include "document/reporting.hpp"

namespace extkit {
namespace {

bool is_any_of(Node node, std::span<const std::string> names) {
    return std::ranges::any_of(names, [&](const std::string& name) { return node.is(name); });
}

/// Whether the block holds one of the keys that are the check's arguments.
bool holds_listed_key(const BlockContext& at) {
    for (const Node inner : at.block.blocks()) {
        if (is_any_of(inner, at.check.arguments)) return true;
    }
    return false;
}

void yield_binding(BlockContext& at, bool declares, Node value, std::string_view label = {}) {
    const auto found = std::ranges::find_if(at.check.bindings, [&](const Binding* binding) {
        return binding->declares == declares && binding->label == label;
    });
    if (found != at.check.bindings.end()) at.walk.yield(**found, value);
}

/// A block declares its name if it holds one of the listed keys, and otherwise refers to it.
void read_declared_with(BlockContext& at) {
    yield_binding(at, holds_listed_key(at), at.block.value(0));
}

/// A block's name is also that of its file, unless it holds one of the listed keys.
void read_named_for_itself(BlockContext& at) {
    if (!holds_listed_key(at)) yield_binding(at, false, at.block.value(0));
}

/// The name that a block refers to is the argument followed by the block's value.
void read_prefixed(BlockContext& at) {
    const Node value = at.block.value(0);
    if (value && !at.check.arguments.empty() && !at.check.bindings.empty())
        at.walk.yield_as(*at.check.bindings.front(), value, at.check.arguments.front() + value.text());
}

/// The arguments are a type of chassis and the bones that it needs. The last type that an entity names is its own.
void read_wheeled_chassis(BlockContext& at) {
    const std::vector<std::string>& arguments = at.check.arguments;
    if (arguments.empty() || at.check.bindings.empty()) return;
    Node type;
    for (const Node block : at.block.blocks()) {
        if (block.is("chassis") && block.value(0)) type = block.value(0);
    }
    if (!type || !type.is(arguments.front())) return;
    for (const std::string& bone : std::span(arguments).subspan(1))
        at.walk.yield_as(*at.check.bindings.front(), type, bone);
}

/// A link joins two of an entity's doors and places. It usually leads from a door to a place.
void read_boarding_links(BlockContext& at) {
    const Binding* door = at.binding("door");
    const Binding* place = at.binding("place");
    if (door == nullptr || place == nullptr) return;
    std::unordered_set<std::string> doors;
    std::vector<Node> links;
    for (const Node boarder : at.block.blocks()) {
        if (!boarder.is("boarder")) continue;
        for (const Node block : boarder.blocks()) {
            if ((block.is("door") || block.is("node")) && block.value(0)) doors.insert(lower(block.value(0).text()));
            if (block.is("link") && block.value(1)) links.push_back(block);
        }
    }
    for (const Node link : links) {
        const bool ends_at_door = doors.contains(lower(link.value(1).text()));
        const bool starts_at_door = !ends_at_door || doors.contains(lower(link.value(0).text()));
        at.walk.yield(starts_at_door ? *door : *place, link.value(0));
        at.walk.yield(ends_at_door ? *door : *place, link.value(1));
    }
}

/// `{bone [type] "name" ...}`.
struct BoneBlock {
    explicit BoneBlock(Node block) : name(block.value(0)) {
        if (name && name.kind() == Node::Kind::word && block.value(1)) {
            type = name;
            name = block.value(1);
        }
        for (const Node inner : block.blocks()) {
            if (inner.is("limits")) limits = inner;
            if (inner.is("speed")) speed = inner;
        }
    }

    Node type;
    Node name;
    Node limits;
    Node speed;
};

bool can_judge_bone(const BlockContext& at, const BoneBlock& bone) {
    return at.walk.reports() && bone.name && !Reader::has_error(at.block);
}

void check_bone_speed(BlockContext& at, const BoneBlock& bone) {
    if (!bone.speed || !bone.speed.value(0) || bone.speed.value(0).number() != 0.0) return;
    raise(at.root.reader, model_rule("invalid-bone"), bone.speed,
          Message("the bone `{}` has a `speed` of 0", bone.name.text()))
        .help("give it a speed above 0; to hold it still, write `{limits 0 0}`");
}

/// A bone of a skeleton. The arguments are the types of joint.
void read_bone(BlockContext& at) {
    const BoneBlock bone(at.block);
    yield_binding(at, true, bone.name, bone.type ? "joint" : "fixed");
    if (!can_judge_bone(at, bone)) return;
    if (bone.type && !is_any_of(bone.type, at.check.arguments)) {
        const std::vector<std::string_view> types(at.check.arguments.begin(), at.check.arguments.end());
        raise(at.root.reader, model_rule("invalid-bone"), bone.type,
              Message("`{}` is not a type of bone", bone.type.text()))
            .help("expected " + listed(types))
            .suggest(types);
    } else if (const Node motion = bone.limits ? bone.limits : bone.speed; motion && !bone.type) {
        raise(at.root.reader, model_rule("invalid-bone"), motion,
              Message("the bone `{}` has no type, so it takes no `{}`", bone.name.text(), motion.key()));
    } else {
        check_bone_speed(at, bone);
    }
}

/// The arguments are the types of joint that move along one axis.
void check_two_limits(BlockContext& at) {
    const BoneBlock bone(at.block);
    if (!can_judge_bone(at, bone) || !bone.type || !bone.limits || bone.limits.values().size() != 1 ||
        !is_any_of(bone.type, at.check.arguments))
        return;
    raise(at.root.reader, model_rule("invalid-bone"), bone.limits,
          Message("the `limits` of the bone `{}` have only one number", bone.name.text()))
        .help("write the lower and the upper limit, or neither for a bone that turns freely");
}

/// A bone outside a skeleton, which changes one of the model's unless it has a type or one of the listed keys.
void read_bone_settings(BlockContext& at) {
    const BoneBlock bone(at.block);
    if (bone.type || holds_listed_key(at)) return yield_binding(at, true, bone.name);
    yield_binding(at, false, bone.name, bone.limits || bone.speed ? "motion" : "settings");
    if (can_judge_bone(at, bone)) check_bone_speed(at, bone);
}

bool changes_bone(const Symbol& symbol) {
    return symbol.is("bone", "settings") || symbol.is("bone", "motion");
}

/// The declaration of a bone that has no type. Null if it has one, or if a file repeats the name.
const Declaration* fixed_bone(ModContext& mod, const RootSymbols& root, const Symbol& use) {
    const Declaration* fixed = nullptr;
    for (const NameTable* table : mod.index.tables_for(root, use.kind())) {
        const std::span<const Declaration> found = table->find(root.key(use));
        if (found.empty()) continue;
        if (found.size() > 1 || !found.front().symbol->is("bone", "fixed")) return nullptr;
        fixed = &found.front();
    }
    return fixed;
}

void check_moved_bones(ModContext& mod, const RootSymbols& root) {
    for (const Symbol& use : root.all()) {
        const Declaration* fixed = use.is("bone", "motion") ? fixed_bone(mod, root, use) : nullptr;
        if (fixed == nullptr) continue;
        mod.raise(model_rule("invalid-bone"), root, use,
                  Message("the bone `{}` has no type, so it takes no `limits` or `speed`", root.name(use)))
            .notes.push_back({"the model declares it here", fixed->place()});
    }
}

/// `first` is the first bone that the entity changes.
void check_bone_follows_model(ModContext& mod, const RootSymbols& root, const Symbol& first) {
    const auto brings_bones = [&](const Symbol& symbol) {
        return (symbol.rounds & first.rounds) != 0 &&
               (symbol.binding->joins || (symbol.is("bone") && symbol.declares()));
    };
    const auto model = std::ranges::find_if(root.all(), brings_bones);
    // Symbols are in the order of the text only among those that need no flag.
    if (model == root.all().end() || &*model < &first || (model->rounds & first.rounds & 1U) == 0) return;
    mod.raise(model_rule("bone-before-model"), root, first,
              Message("the bone `{}` is changed before the model is read", root.name(first)))
        .notes.push_back({"the model is read here", root.place(*model)});
}

/// Many entities need no model, so only one that changes a bone is known to lack it.
void check_has_model(ModContext& mod, const RootSymbols& root, const Symbol& first) {
    const Scope& scope = mod.index.scope_of(root);
    if (!scope.is_complete || scope.roots.size() > 1 || !mod.index.names_in(root, first.kind()).keys().empty() ||
        !mod.can_check("models", "entity"))
        return;
    const std::string_view name = name_of(root.file->path);
    Diagnostic& diagnostic =
        mod.raise(model_rule("missing-model-file"), root,
                  Message("this entity has no `Extension`, and there is no `{}.mdl`", name.substr(0, name.rfind('.'))));
    diagnostic.help = "name its model with `{Extension \"name.mdl\"}`";
    diagnostic.notes.push_back({"it needs a model for this bone", root.place(first)});
}

/// An extension beside an entity, such as its `crew.ext`, is the entity's own text and no template.
void check_own_extension(ModContext& mod, const RootSymbols& root, const RootSymbols& extension) {
    for (const Symbol& use : extension.all()) {
        const NameKind& kind = use.kind();
        if (use.declares() || kind.scope != NameKind::Scope::root || !RootSymbols::is_own_text(use)) continue;
        const RuleChoice choice = use.binding->unknown.over(kind.unknown.over({.rule = &name_rule("unknown-name")}));
        const auto declares = [&](const NameTable* table) { return !table->find(extension.key(use)).empty(); };
        if (choice.is_quiet || !mod.run.is_on(*choice.rule) || kind.typos_only || mod.index.resolves(extension, use) ||
            (!kind.needs_file.empty() && mod.index.scope_of(root).find(kind.needs_file) == nullptr) ||
            std::ranges::any_of(mod.index.tables_for(root, kind), declares))
            continue;
        Diagnostic& diagnostic =
            mod.raise(*choice.rule, extension, use,
                      Message("`{}` has no {} `{}`", name_of(root.file->path), kind.name, extension.name(use)));
        choice.adjust(diagnostic);
        diagnostic.group = concat({kind.name, "\n", extension.key(use), "\n", diagnostic.place.name()});
        suggest_name(mod, diagnostic, extension, use);
    }
}

void check_own_extensions(ModContext& mod, const RootSymbols& root) {
    const Scope& scope = mod.index.scope_of(root);
    if (!scope.is_complete) return;
    for (const RootSymbols* joined : scope.roots) {
        if (joined->kind != nullptr && joined->kind->is_part && joined->file->folder == root.file->folder)
            check_own_extension(mod, root, *joined);
    }
}

void check_entities_against_models(ModContext& mod) {
    for (const RootSymbols* root : mod.roots) {
        if (root->kind == nullptr || root->kind->name != "entity" || root->is_incomplete) continue;
        check_own_extensions(mod, *root);
        const auto first = std::ranges::find_if(root->all(), changes_bone);
        if (first == root->all().end()) continue;
        check_has_model(mod, *root, *first);
        check_bone_follows_model(mod, *root, *first);
        check_moved_bones(mod, *root);
    }
}

constexpr BlockRule model_block_rules[] = {
    {"declared with", read_declared_with},     {"named for itself", read_named_for_itself}, {"prefixed", read_prefixed},
    {"wheeled chassis", read_wheeled_chassis}, {"boarding links", read_boarding_links},     {"bone", read_bone},
    {"two limits", check_two_limits},          {"bone settings", read_bone_settings},
};

}  // namespace

Topic model_topic() {
    return {.rules = {model_rules},
            .check_mod = check_entities_against_models,
            .block_rules = model_block_rules,
            .readers = model_file_readers()};
}

}  // namespace extkit
