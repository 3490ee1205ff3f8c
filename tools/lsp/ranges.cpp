#include "lsp/ranges.hpp"

namespace extkit::lsp {
namespace {

ide::Position position_of(const Json& position) {
    return {position["line"].count(), position["character"].count()};
}

}  // namespace

std::optional<ide::Position> read_position(const Json& position) {
    if (position.is_null()) return std::nullopt;
    return position_of(position);
}

std::optional<ide::Range> read_range(const Json& range) {
    if (range.is_null()) return std::nullopt;
    return ide::Range{position_of(range["start"]), position_of(range["end"])};
}

Json to_json(ide::Position position) {
    return Object{{"line", position.line}, {"character", position.character}};
}

Json to_json(ide::Range range) {
    return Object{{"start", to_json(range.start)}, {"end", to_json(range.end)}};
}

Json to_json(const ide::FileRange& place) {
    return Object{{"uri", place.uri}, {"range", to_json(place.range)}};
}

Json to_json(const ide::TextEdit& edit) {
    return Object{{"range", to_json(edit.range)}, {"newText", edit.text}};
}

}  // namespace extkit::lsp
