#include "schema/schema.hpp"

#include <algorithm>

#include "base/built_in_data.hpp"
#include "schema/draft.hpp"
#include "schema/read_schema.hpp"

namespace extkit {
namespace {

const std::vector<Document>& built_in_documents() {
    static const std::vector<Document> documents = [] {
        const Workspace nothing_else("", {.standalone = true});
        std::vector<Document> all;
        for (const DataFile& file : built_in_data()) {
            Document document = nothing_else.read_text(std::string(file.text), std::string(file.name) + ".ext");
            if (document.root()["Schema"] || !document.ok()) all.push_back(std::move(document));
        }
        return all;
    }();
    return documents;
}

std::shared_ptr<const Schema> build_schema(std::optional<Game> game, std::span<const Document> extra) {
    auto schema = std::make_shared<Schema>();
    SchemaDraft draft(*schema);
    read_schemas(draft, built_in_documents(), game, false);
    read_schemas(draft, extra, game, true);
    draft.finish();
    return schema;
}

template <int Key>
const std::shared_ptr<const Schema>& kept_schema(std::optional<Game> game) {
    static const std::shared_ptr<const Schema> schema = build_schema(game, {});
    return schema;
}

template <typename Map>
auto found_or_null(const Map& map, std::string_view name) {
    const auto found = map.find(name);
    return found != map.end() ? found->second : nullptr;
}

}  // namespace

std::shared_ptr<const Schema> Schema::of(std::optional<Game> game, std::span<const Document> extra) {
    if (!extra.empty()) return build_schema(game, extra);
    return !game ? kept_schema<0>(game) : game == Game::as2 ? kept_schema<1>(game) : kept_schema<2>(game);
}

const Shape* Schema::shape(std::string_view name) const {
    return found_or_null(shapes_by_name_, name);
}

const NameKind* Schema::name_kind(std::string_view name) const {
    return found_or_null(name_kinds_by_name_, name);
}

const FileKind* Schema::file_kind(std::string_view name) const {
    return found_or_null(file_kinds_by_name_, name);
}

const FileKind* Schema::kind_of_file(std::string_view path) const {
    for (const auto& [pattern, kind] : patterns_for(path)) {
        if (pattern->matches(path)) return kind;
    }
    return nullptr;
}

bool Schema::asks_for(std::string_view path) const {
    return std::ranges::any_of(patterns_for(path), [&](const FilePattern& each) {
        return each.pattern->has_fixed_end() && each.pattern->matches(path);
    });
}

const TypeWord* entity_type(Node word) {
    if (word.kind() != Node::Kind::word) return nullptr;
    static const std::vector<TypeWord>& types = Schema::of(std::nullopt)->shape("entity")->types;
    const auto found = std::ranges::find_if(types, [&](const TypeWord& type) { return word.is(type.name); });
    return found != types.end() ? &*found : nullptr;
}

}  // namespace extkit
