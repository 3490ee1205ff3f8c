#include "schema/declaring_shapes.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace extkit {
namespace {

bool any_declares(const std::vector<const Binding*>& bindings, const NameKind& kind) {
    return std::ranges::any_of(bindings, [&](const Binding* each) { return each->declares && each->kind == &kind; });
}

bool has_declaring_check(const Shape& shape, const NameKind& kind) {
    return std::ranges::any_of(shape.checks,
                               [&](const BlockCheck& check) { return any_declares(check.bindings, kind); });
}

/// The shapes that a key or a variant can have in this table.
void add_keys_of(const Shape* table, std::set<const Shape*>& keys) {
    for (const Shape* each : {table, table != nullptr ? table->quoted : nullptr}) {
        if (each != nullptr && each->any_key != nullptr) keys.insert(each->any_key);
        if (each != nullptr && each->keys) keys.insert(each->keys->all().begin(), each->keys->all().end());
    }
}

std::optional<std::size_t> deepest_declaration(const NameKind& kind, const std::vector<bool>& leads_there) {
    // A shape that can hold itself has no bound.
    constexpr std::size_t most_levels = 8;
    std::set<const Shape*> level;
    for (const FileKind* file : kind.declared_in) level.insert(file->shape);
    for (std::size_t depth = 0; depth < most_levels; ++depth) {
        std::set<const Shape*> variants;
        for (const Shape* shape : level) add_keys_of(shape->variants, variants);
        level.merge(variants);
        std::set<const Shape*> inner;
        for (const Shape* shape : level) {
            // A check may read any part of its block.
            if (has_declaring_check(*shape, kind)) return std::nullopt;
            add_keys_of(shape, inner);
        }
        std::erase_if(inner, [&](const Shape* shape) { return !leads_there[shape->id]; });
        if (inner.empty()) return depth;
        level = std::move(inner);
    }
    return std::nullopt;
}

}  // namespace

DeclaringShapes::DeclaringShapes(const Schema& schema, const NameKind& kind) : surrounding(schema.shapes().size()) {
    std::vector<bool> leads_there(surrounding.size());
    for (const Shape& shape : schema.shapes())
        leads_there[shape.id] = any_declares(shape.bindings, kind) || has_declaring_check(shape, kind);
    const auto leads = [&](const Shape* shape) { return shape != nullptr && leads_there[shape->id]; };
    const auto surrounds = [&](const Shape* table) { return table != nullptr && surrounding[table->id]; };
    for (bool has_grown = true; std::exchange(has_grown, false);) {
        for (const Shape& shape : schema.shapes()) {
            if (surrounds(&shape)) continue;
            surrounding[shape.id] = leads(shape.any_key) || surrounds(shape.quoted) ||
                                    (shape.keys && std::ranges::any_of(shape.keys->all(), leads));
            if (!surrounds(&shape) && (leads(&shape) || !surrounds(shape.variants))) continue;
            leads_there[shape.id] = true;
            has_grown = true;
        }
    }
    depth = deepest_declaration(kind, leads_there);
}

}  // namespace extkit
