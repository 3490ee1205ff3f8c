// A block of handlers is shared, and it is usual for some of its entities to lack what it names. So a name is reported
// only if none of them has it. A wreck is the exception, because each entity needs its own.

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <unordered_map>
#include <utility>
#include <vector>

#include "base/suggest.hpp"
#include "base/text.hpp"
#include "check/rules/scripts/outline.hpp"
#include "check/rules/scripts/scripts.hpp"
#include "diagnostics/rules/scripts.hpp"

namespace extkit {
namespace {

/// Entities, by the classes that apply to them.
class ClassMembers {
public:
    ClassMembers(NameIndex& index, std::span<const RootSymbols* const> roots) {
        entities_.reserve(roots.size());
        for (const RootSymbols* root : roots) entities_.emplace_back(index, *root);
        for (const ScriptedEntity& entity : entities_) {
            for (const std::string& word : entity.words) by_word_[word].push_back(&entity);
            by_word_[""].push_back(&entity);
        }
    }
    ClassMembers(const ClassMembers&) = delete;
    ClassMembers& operator=(const ClassMembers&) = delete;

    const std::vector<const ScriptedEntity*>& of(const ScriptClass& script_class) {
        const auto [entry, is_new] = members_.try_emplace(&script_class);
        if (!is_new) return entry->second;
        std::string_view rarest;
        for (const std::string_view word : script_class.words) {
            if (by_word_[word].size() < by_word_[rarest].size()) rarest = word;
        }
        for (const ScriptedEntity* entity : by_word_[rarest]) {
            if (script_class.applies_to(*entity)) entry->second.push_back(entity);
        }
        return entry->second;
    }

private:
    std::vector<ScriptedEntity> entities_;
    std::unordered_map<std::string_view, std::vector<const ScriptedEntity*>> by_word_;  ///< The empty word has all.
    std::unordered_map<const ScriptClass*, std::vector<const ScriptedEntity*>> members_;
};

class ScriptClassChecker {
public:
    ScriptClassChecker(ModContext& mod, const RootSymbols& script, std::span<const RootSymbols* const> entities)
        : mod_(mod),
          script_(script),
          outline_(script),
          checks_script_(std::ranges::count(mod.roots, &script) > 0),
          checked_(mod.index, entities) {}

    void check() {
        // A macro puts one piece of text into many classes, and it is right if it is right for any of them.
        using Text = std::tuple<std::uint32_t, std::uint32_t, std::uint32_t>;
        std::map<Text, std::vector<const ScriptUse*>> by_text;
        for (const ScriptUse& use : outline_.uses()) {
            if (use.symbol->is("wreck suffix") && use.is_for_whole_class) check_own_wrecks(use);
            by_text[{use.symbol->file, use.symbol->offset, use.symbol->key}].push_back(&use);
        }
        for (const auto& [text, uses] : by_text) {
            const auto suspect = std::ranges::find_if(uses, [&](const ScriptUse* use) { return is_suspect(*use); });
            if (suspect == uses.end()) continue;
            const auto lacks = [&](const ScriptUse* use) { return all_lack(all(), *use); };
            if (std::ranges::all_of(uses, lacks) && !all().of(*(*suspect)->owner).empty()) report(**suspect);
        }
    }

    void check_event_limit(std::size_t limit) {
        std::map<const ScriptedEntity*, std::vector<const ScriptClass*>> classes;
        for (const auto& [symbol, script_class] : outline_.classes()) {
            for (const ScriptedEntity* entity : checked_.of(script_class)) classes[entity].push_back(&script_class);
        }
        std::vector<const ScriptedEntity*> last_with(script_.key_count());
        for (const auto& [entity, own] : classes) {
            std::size_t count = 0;
            for (const ScriptClass* script_class : own) {
                for (const Symbol* event : script_class->events) {
                    if (std::exchange(last_with[event->key], entity) != entity) ++count;
                }
            }
            if (count <= limit) continue;
            mod_.raise(script_rule("too-many-script-names"), *entity->root,
                       Message("scripts give `{}` {} events, and calls go astray beyond {}", entity->name,
                               std::to_string(count), std::to_string(limit)))
                .effect = Effect::silent;
        }
    }

private:
    /// This reads every entity of every layer.
    ClassMembers& all() {
        if (!all_) all_.emplace(mod_.index, mod_.index.roots_of("entity"));
        return *all_;
    }

    /// Whether the entities that are being checked leave a reason to read all others.
    bool is_suspect(const ScriptUse& use) {
        if (!all_lack(checked_, use)) return false;
        const std::vector<const ScriptedEntity*>& members = checked_.of(*use.owner);
        if (use.symbol->is("wreck suffix")) return checks_script_ && members.empty();
        if (checks_script_) return true;
        const bool is_call = use.symbol->is("handler");
        return std::ranges::any_of(members, [&](const ScriptedEntity* entity) {
            return (is_call && mod_.checks_whole_mod) || use.owner->has_word(entity->name);
        });
    }

    bool all_lack(ClassMembers& entities, const ScriptUse& use) {
        if (!use.is_for_whole_class) return false;
        const Symbol& symbol = *use.symbol;
        const auto [entry, is_new] = answers_.try_emplace({&entities, use.owner, &symbol.kind(), symbol.key});
        if (!is_new) return entry->second;
        if (symbol.is("handler") && !is_call_to_stranger(use)) return false;
        return entry->second = std::ranges::all_of(entities.of(*use.owner),
                                                   [&](const ScriptedEntity* entity) { return lacks(*entity, use); });
    }

    /// A handler that nobody has is another rule's, and one of a related class is a hook for those that want it.
    [[nodiscard]] bool is_call_to_stranger(const ScriptUse& use) const {
        const auto is_related = [&](const ScriptClass* other) {
            return other->words.empty() ||
                   std::ranges::any_of(other->words, [&](std::string_view word) { return use.owner->has_word(word); });
        };
        const auto handlers = outline_.handlers(script_.key(*use.symbol));
        return !handlers.empty() && !use.owner->words.empty() && std::ranges::none_of(handlers, is_related);
    }

    /// False if that is not certain.
    bool lacks(const ScriptedEntity& entity, const ScriptUse& use) {
        const NameKind& kind = use.symbol->kind();
        const std::string_view key = script_.key(*use.symbol);
        if (!entity.is_complete || key.find('%') != std::string_view::npos) return false;
        if (use.symbol->is("handler")) {
            return std::ranges::none_of(outline_.handlers(key),
                                        [&](const ScriptClass* other) { return other->applies_to(entity); });
        }
        if (use.symbol->is("wreck suffix")) {
            const NameKind& entities = *mod_.index.schema().name_kind("entity");
            return !entity.name.ends_with(key) && mod_.index.names(entities).find(concat({entity.name, key})).empty();
        }
        if (!kind.needs_file.empty()) {
            const Scope& scope = mod_.index.scope_of(*entity.root);
            if (!use.owner->has_word(entity.name) || !scope.is_complete || scope.find(kind.needs_file) == nullptr)
                return false;
        }
        return std::ranges::all_of(mod_.index.tables_for(*entity.root, kind),
                                   [&](const NameTable* table) { return table->find(key).empty(); });
    }

    void report(const ScriptUse& use) {
        const Symbol& symbol = *use.symbol;
        const std::vector<const ScriptedEntity*>& members = all().of(*use.owner);
        const ScriptedEntity& example = *(checked_.of(*use.owner).empty() ? members : checked_.of(*use.owner)).front();
        const std::string_view name = script_.name(symbol);
        const bool is_call = symbol.is("handler");
        if (symbol.is("wreck suffix")) {
            mod_.raise(script_rule("missing-wreck"), script_, symbol,
                       Message("no entity of this block has a wreck such as `{}{}`", example.name, name));
            return;
        }
        Diagnostic& diagnostic =
            mod_.raise(is_call ? script_rule("unhandled-call") : script_rule("missing-part"), script_, symbol,
                       members.size() == 1 ? Message("`{}` has no {} `{}`", example.name, symbol.kind().name, name)
                                           : Message("no entity of the block `{}` has the {} `{}`",
                                                     script_.name(*use.owner->symbol), symbol.kind().name, name));
        diagnostic.group = concat({symbol.kind().name, "\n", script_.key(symbol)});
        diagnostic.notes.push_back({"the block applies to this entity", example.root->start()});
        if (is_call) {
            const Symbol& other = *outline_.handlers(script_.key(symbol)).front()->symbol;
            diagnostic.notes.push_back({"this block has such a handler", script_.place(other)});
            return;
        }
        Suggester suggester(name);
        for (const NameTable* table : mod_.index.tables_for(*example.root, symbol.kind())) {
            for (const std::string_view known : table->keys()) suggester.offer(known);
        }
        if (!suggester.best().empty()) diagnostic.help = Message("did you mean `{}`?", suggester.best());
    }

    void check_own_wrecks(const ScriptUse& use) {
        for (const ScriptedEntity* entity : checked_.of(*use.owner)) {
            // An entity that replaces one of the game's has the wreck that the game gave it, or never needed one.
            if (entity->root->file->hides != nullptr || !lacks(*entity, use) || !outline_.reaches(*entity, use))
                continue;
            const std::string wreck = concat({entity->name, script_.key(*use.symbol)});
            if (!missing_wrecks_.insert(wreck).second) continue;
            Diagnostic& diagnostic = mod_.raise(script_rule("missing-wreck"), *entity->root,
                                                Message("there is no entity `{}` to be this one's wreck", wreck));
            diagnostic.notes.push_back(
                {Message("the script for `{}` asks for it here", script_.name(*use.owner->symbol)),
                 script_.place(*use.symbol)});
        }
    }

    ModContext& mod_;
    const RootSymbols& script_;
    const ScriptOutline outline_;
    const bool checks_script_;
    ClassMembers checked_;
    std::optional<ClassMembers> all_;
    std::map<std::tuple<const ClassMembers*, const ScriptClass*, const NameKind*, std::uint32_t>, bool> answers_;
    std::set<std::string> missing_wrecks_;
};

}  // namespace

void check_script_classes(ModContext& mod) {
    constexpr std::string_view rules[] = {"unhandled-call", "missing-part", "missing-wreck", "too-many-script-names"};
    if (std::ranges::none_of(rules, [&](std::string_view rule) { return mod.run.is_on(rule); })) return;
    const bool has_work = std::ranges::any_of(mod.roots, [](const RootSymbols* root) {
        return root->kind != nullptr && !root->is_fragment &&
               (root->kind->name == "entity" || root->kind->name == "entity script");
    });
    const FileKind* script_kind = mod.index.schema().file_kind("entity script");
    if (!has_work || script_kind == nullptr || mod.index.files_of(*script_kind).empty()) return;
    constexpr std::string_view check = "what scripts need of their entities";
    if (!mod.can_check(check, "entity")) return;
    for (const RootSymbols* script : mod.index.roots_of(*script_kind)) {
        if (script->is_incomplete) {
            mod.skip(check, code(script->file->path) + " cannot be read in full");
            continue;
        }
        std::vector<const RootSymbols*> entities =
            mod.roots_together(std::array{mod.index.schema().file_kind("entity")});
        std::erase_if(entities, [](const RootSymbols* root) { return root->is_fragment; });
        ScriptClassChecker checker(mod, *script, entities);
        checker.check();
        if (const auto limit = script_name_limit(*script_kind, "script event")) checker.check_event_limit(*limit);
    }
}

}  // namespace extkit
