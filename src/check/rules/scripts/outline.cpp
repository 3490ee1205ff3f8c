#include "check/rules/scripts/outline.hpp"

#include <algorithm>
#include <set>

#include "base/disk.hpp"
#include "base/text.hpp"

namespace extkit {
namespace {

/// A model has no props, and is by far the larger file to read.
bool joins_more_than_model(NameIndex& index, const RootSymbols& root) {
    return std::ranges::any_of(root.all(), [&](const Symbol& symbol) {
        const File* file = symbol.binding->joins ? index.find_path(root, symbol) : nullptr;
        const FileKind* kind = file != nullptr ? index.schema().kind_of_file(file->path) : nullptr;
        return file != nullptr && (kind == nullptr || kind->name != "model");
    });
}

ScriptClass read_script_class(const RootSymbols& script, const Symbol& symbol) {
    ScriptClass read{&symbol, split(script.key(symbol), " \t")};
    const std::vector<std::string>& of_every_entity = symbol.kind().built_in;
    std::erase_if(read.words, [&](std::string_view word) { return std::ranges::count(of_every_entity, word) > 0; });
    std::ranges::sort(read.words);
    return read;
}

}  // namespace

ScriptedEntity::ScriptedEntity(NameIndex& index, const RootSymbols& definition) : root(&definition) {
    const std::string_view file_name = name_of(definition.file->path);
    name = file_name.substr(0, file_name.rfind('.'));
    std::set<std::string, std::less<>> props;
    for (const RootSymbols* part :
         joins_more_than_model(index, definition) ? index.scope_of(definition).roots : std::vector{&definition}) {
        is_complete = is_complete && !part->is_incomplete;
        for (const Symbol& symbol : part->all()) {
            if (!symbol.is("prop") || !symbol.declares()) continue;
            // `-name` takes away a prop that a template has given.
            const std::string_view prop = part->key(symbol);
            if (prop.starts_with('-')) {
                props.erase(std::string(prop.substr(1)));
            } else {
                props.emplace(prop);
            }
        }
    }
    props.insert(name);
    words.assign(props.begin(), props.end());
}

bool ScriptClass::applies_to(const ScriptedEntity& entity) const {
    return std::ranges::all_of(words, [&](std::string_view word) {
        return std::binary_search(entity.words.begin(), entity.words.end(), word);
    });
}

bool ScriptClass::has_word(std::string_view word) const {
    return std::ranges::binary_search(words, word);
}

ScriptOutline::ScriptOutline(const RootSymbols& script) : script_(script) {
    for (const Symbol& symbol : script.all()) {
        if (symbol.is("script class")) classes_.emplace(&symbol, read_script_class(script, symbol));
        const bool is_handler = symbol.is("handler");
        const bool is_use =
            !symbol.declares() && (symbol.kind().scope == NameKind::Scope::root || symbol.is("handler", "call"));
        if (symbol.is("script event")) add_event(symbol);
        if (!is_use && !is_handler) continue;

        ScriptUse use{&symbol};
        bool is_on_another = false;
        for (const Symbol* outer = script.parent(symbol); outer != nullptr; outer = script.parent(*outer)) {
            if (outer->is("script branch")) {
                use.is_for_whole_class = false;
                is_on_another = is_on_another || outer->is("script branch", "another");
            } else if (outer->is("script event")) {
                use.event = outer;
            } else if (const auto found = classes_.find(outer); found != classes_.end()) {
                use.owner = &found->second;
            }
        }
        if (use.owner == nullptr || use.event == nullptr) continue;
        if (symbol.declares()) {
            handlers_[script.key(symbol)].push_back(use.owner);
        } else if (is_handler && !is_on_another) {
            callers_[concat({"\"", script.key(symbol), "\""})].push_back(use);
        }
        if (is_use) uses_.push_back(use);
    }
}

void ScriptOutline::add_event(const Symbol& event) {
    const auto owner = classes_.find(script_.parent(event));
    if (owner == classes_.end()) return;
    owner->second.events.push_back(&event);
    if (event.is("script event", "overload")) overloads_[script_.key(event)].push_back(&owner->second);
}

bool ScriptOutline::reaches(const ScriptedEntity& entity, const ScriptUse& use) const {
    std::set<std::string_view> seen;
    for (std::vector pending{&use}; !pending.empty();) {
        const ScriptUse& step = *pending.back();
        pending.pop_back();
        if (!step.owner->applies_to(entity) || is_overloaded(step, entity)) continue;
        const auto callers = callers_.find(std::string(script_.key(*step.event)));
        // What no script calls is raised by the engine, a mission or another entity.
        if (callers == callers_.end()) return true;
        if (!seen.insert(callers->first).second) continue;
        for (const ScriptUse& caller : callers->second) pending.push_back(&caller);
    }
    return false;
}

std::span<const ScriptClass* const> ScriptOutline::handlers(std::string_view key) const {
    const auto found = handlers_.find(key);
    return found != handlers_.end() ? std::span(found->second) : std::span<const ScriptClass* const>();
}

bool ScriptOutline::is_overloaded(const ScriptUse& use, const ScriptedEntity& entity) const {
    const auto found = overloads_.find(script_.key(*use.event));
    return found != overloads_.end() && std::ranges::any_of(found->second, [&](const ScriptClass* other) {
               return other->symbol > use.owner->symbol && other->applies_to(entity);
           });
}

}  // namespace extkit
