#include "schema/draft.hpp"

#include <algorithm>
#include <iterator>
#include <limits>

#include "base/text.hpp"
#include "diagnostics/rules/project.hpp"
#include "document/reporting.hpp"

namespace extkit {
namespace {

/// A mod brings its own schema, so what it can make extkit do is bounded. Past these, shapes inherit nothing more.
constexpr int longest_inheritance = 32;
constexpr std::size_t most_inherited = 1'000'000;
constexpr std::size_t most_ids = std::numeric_limits<std::uint16_t>::max();

template <typename T>
void append_all(std::vector<T>& own, const std::vector<T>& inherited) {
    own.insert(own.end(), inherited.begin(), inherited.end());
}

void inherit_properties(Shape& shape, const Shape& parent) {
    if (shape.about.empty()) shape.about = parent.about;
    if (shape.unit.empty()) shape.unit = parent.unit;
    if (!shape.takes) shape.takes = parent.takes;
    if (!shape.blocks_only) shape.blocks_only = parent.blocks_only;
    if (shape.unknown.mode == KeyPolicy::Mode::unset) shape.unknown = parent.unknown;
    if (shape.types.empty()) shape.types = parent.types;
    shape.case_matters = shape.case_matters || parent.case_matters;
    append_all(shape.choices, parent.choices);
    append_all(shape.bindings, parent.bindings);
    append_all(shape.checks, parent.checks);
    append_all(shape.required, parent.required);
    append_all(shape.skipped_words, parent.skipped_words);
}

void add_once(std::vector<const FileKind*>& kinds, const FileKind& kind) {
    if (kinds.empty() || kinds.back() != &kind) kinds.push_back(&kind);
}

}  // namespace

Shape& SchemaDraft::add_shape(std::string name) {
    links_.emplace_back();
    Shape& shape = schema_.shapes_.emplace_back();
    shape.id = static_cast<std::uint32_t>(links_.size() - 1);
    shape.name = std::move(name);
    return shape;
}

void SchemaDraft::note(Described& described, const Mention& at, bool describes) {
    if (described.first.reader == nullptr || (describes && !described.is_described)) described.first = at;
    described.is_described = described.is_described || describes;
}

Shape& SchemaDraft::named_shape(const std::string& name, const Mention& at, bool describes) {
    Shape*& shape = schema_.shapes_by_name_[lower(name)];
    if (shape == nullptr) shape = &add_shape(lower(name));
    note(named_shapes_[shape->id], at, describes);
    return *shape;
}

NameKind& SchemaDraft::name_kind(const std::string& name, const Mention& at, bool describes) {
    NameKind*& kind = schema_.name_kinds_by_name_[lower(name)];
    if (kind == nullptr && schema_.name_kinds_.size() == most_ids) kind = &schema_.name_kinds_.back();
    if (kind == nullptr) {
        const auto id = static_cast<std::uint16_t>(schema_.name_kinds_.size());
        kind = &schema_.name_kinds_.emplace_back(NameKind{.id = id, .name = lower(name), .plural = lower(name) + "s"});
    }
    note(name_kinds_[kind->id], at, describes);
    return *kind;
}

FileKind& SchemaDraft::file_kind(const std::string& name) {
    FileKind*& kind = schema_.file_kinds_by_name_[lower(name)];
    if (kind == nullptr) kind = &schema_.file_kinds_.emplace_back(FileKind{.name = lower(name)});
    return *kind;
}

bool SchemaDraft::is_described(const std::string& shape) const {
    const Shape* known = schema_.shape(lower(shape));
    return known != nullptr && named_shapes_.at(known->id).is_described;
}

bool SchemaDraft::is_name_described(const std::string& kind) const {
    const NameKind* known = schema_.name_kind(lower(kind));
    return known != nullptr && name_kinds_.at(known->id).is_described;
}

bool SchemaDraft::inherits(const Shape& shape, std::string_view parent) const {
    return std::ranges::any_of(links_[shape.id].parents, [&](const auto& each) { return each.first->name == parent; });
}

std::pair<Shape&, bool> SchemaDraft::key(Shape& parent, std::string name) {
    Shape*& key = keys_[{parent.id, lower(name)}];
    if (key == nullptr) {
        key = &add_shape(std::move(name));
        links_[parent.id].keys.push_back(key);
        return {*key, true};
    }
    if (name != key->name && std::ranges::count(key->other_spellings, name) == 0)
        key->other_spellings.push_back(std::move(name));
    return {*key, false};
}

Shape& SchemaDraft::part(const Shape*& part, std::string_view name) {
    if (part == nullptr) part = &add_shape(std::string(name));
    return schema_.shapes_[part->id];
}

Binding* SchemaDraft::add_binding() {
    if (schema_.bindings_.size() == most_ids) return nullptr;
    return &schema_.bindings_.emplace_back(Binding{.id = static_cast<std::uint16_t>(schema_.bindings_.size())});
}

void SchemaDraft::inherit(Shape& shape, const Shape& parent, bool everything) {
    links_[shape.id].parents.emplace_back(&parent, everything);
}

void SchemaDraft::inherit_part(const Shape*& own, const Shape* inherited) {
    if (own == nullptr || inherited == nullptr || own == inherited) {
        if (own == nullptr) own = inherited;
        return;
    }
    // Either may be shared with other shapes, so a third stands for both.
    constexpr std::size_t cost_of_a_shape = 16;
    inherited_ += cost_of_a_shape;
    Shape& both = add_shape(own->name);
    inherit(both, *own, true);
    inherit(both, *inherited, true);
    own = &both;
}

void SchemaDraft::link_keys(Shape& shape) {
    const Links& links = links_[shape.id];
    std::vector<std::shared_ptr<const KeyTable>> tables;
    for (const auto& [parent, everything] : links.parents) {
        if (parent->keys) tables.push_back(parent->keys);
    }
    if (links.keys.empty() && tables.size() <= 1) {
        if (!tables.empty()) shape.keys = tables.front();
        return;
    }
    std::vector<const Shape*> keys = links.keys;
    for (const auto& table : tables) {
        inherited_ += table->all().size();
        if (inherited_ < most_inherited) append_all(keys, table->all());
    }
    shape.keys = std::make_shared<const KeyTable>(keys);
}

void SchemaDraft::link(std::uint32_t id, int depth) {
    Links& links = links_[id];
    if (links.state != Links::unlinked || depth > longest_inheritance) return;
    links.state = Links::linking;
    Shape& shape = schema_.shapes_[id];
    for (const auto& [parent, everything] : links.parents) {
        link(parent->id, depth + 1);
        inherited_ += parent->bindings.size() + parent->choices.size() + parent->checks.size() +
                      parent->required.size() + parent->skipped_words.size();
        if (links_[parent->id].state != Links::linked || inherited_ >= most_inherited) continue;
        if (shape.any_key == nullptr) shape.any_key = parent->any_key;
        inherit_part(shape.quoted, parent->quoted);
        if (!everything) continue;
        inherit_part(shape.variants, parent->variants);
        inherit_properties(shape, *parent);
    }
    link_keys(shape);
    links.state = Links::linked;
}

std::vector<bool> SchemaDraft::trace_file_kinds() {
    std::vector<bool> reached(links_.size());
    for (FileKind& file : schema_.file_kinds_) {
        const auto add_binding_of = [&](const Binding* binding) {
            NameKind& kind = schema_.name_kinds_[binding->kind->id];
            add_once(binding->declares ? kind.declared_in : kind.used_in, file);
            if (binding->within == Binding::Within::parent) file.has_names_within_parents = true;
        };
        std::vector<bool> seen(links_.size());
        std::vector<const Shape*> waiting = {file.shape};
        if (file.also != nullptr) reached[file.also->id] = true;
        while (!waiting.empty()) {
            const Shape* shape = waiting.back();
            waiting.pop_back();
            if (shape == nullptr || seen[shape->id]) continue;
            seen[shape->id] = reached[shape->id] = true;
            std::ranges::for_each(shape->bindings, add_binding_of);
            for (const BlockCheck& check : shape->checks) std::ranges::for_each(check.bindings, add_binding_of);
            if (shape->keys) append_all(waiting, shape->keys->all());
            waiting.insert(waiting.end(), {shape->any_key, shape->quoted, shape->variants});
        }
    }
    // What is inherited is used too, as is what other code checks.
    std::vector<std::uint32_t> waiting;
    for (std::uint32_t id = 0; id < reached.size(); ++id) {
        if (reached[id]) waiting.push_back(id);
    }
    while (!waiting.empty()) {
        const Links& links = links_[waiting.back()];
        const Shape& used = schema_.shapes_[waiting.back()];
        waiting.pop_back();
        const auto reach = [&](const Shape* shape) {
            if (shape == nullptr) return;
            if (!reached[shape->id]) waiting.push_back(shape->id);
            reached[shape->id] = true;
        };
        for (const auto& [parent, everything] : links.parents) reach(parent);
        std::ranges::for_each(links.keys, reach);
        for (const Shape* part : {used.any_key, used.quoted, used.variants}) reach(part);
    }
    return reached;
}

void SchemaDraft::report_loose_ends(const std::vector<bool>& reached) {
    const auto report_undescribed = [](const Described& described, std::string_view what, const auto& known) {
        const auto& [reader, node, is_lenient] = described.first;
        std::vector<std::string_view> names;
        for (const auto& entry : known) {
            if (!node.is(entry.first)) names.push_back(entry.first);
        }
        raise(*reader, project_rule("bad-settings"), node, Message("no schema has the {} `{}`", what, node.text()))
            .severity(is_lenient ? Severity::warning : Severity::error)
            .suggest(names);
    };
    constexpr std::size_t most_reported = 100;
    std::size_t reported = 0;
    for (const auto& [id, described] : named_shapes_) {
        if ((described.is_described && reached[id]) || ++reported > most_reported) continue;
        if (!described.is_described) {
            report_undescribed(described, "shape", schema_.shapes_by_name_);
            continue;
        }
        std::vector<std::string_view> used;
        for (const auto& [name, shape] : schema_.shapes_by_name_) {
            if (reached[shape->id]) used.push_back(name);
        }
        raise(*described.first.reader, project_rule("unused-shape"), described.first.node,
              Message("no kind of file uses the shape `{}`, so it checks nothing", schema_.shapes_[id].name))
            .suggest(used);
    }
    for (const auto& [id, described] : name_kinds_) {
        if (!described.is_described && ++reported <= most_reported)
            report_undescribed(described, "kind of name", schema_.name_kinds_by_name_);
    }
}

void SchemaDraft::finish() {
    // Linking may add shapes.
    for (std::uint32_t id = 0; id < links_.size(); ++id) link(id, 0);
    report_loose_ends(trace_file_kinds());

    std::vector<Schema::FilePattern> patterns;
    for (auto kind = schema_.file_kinds_.rbegin(); kind != schema_.file_kinds_.rend(); ++kind) {
        for (const PathPattern& pattern : kind->paths) patterns.push_back({&pattern, &*kind});
    }
    std::ranges::stable_sort(patterns, std::greater<>(),
                             [](const Schema::FilePattern& each) { return each.pattern->fixed_length(); });
    for (std::size_t byte = 0; byte < schema_.file_patterns_.size(); ++byte) {
        std::ranges::copy_if(patterns, std::back_inserter(schema_.file_patterns_[byte]),
                             [&](const auto& each) { return each.pattern->may_end_with(static_cast<char>(byte)); });
    }
    for (Reader& reader : readers_) append_all(schema_.findings_, reader.finish(0).findings);
}

}  // namespace extkit
