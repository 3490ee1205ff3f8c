#include "report/document/values.hpp"

#include "base/encoding.hpp"
#include "expand/tree.hpp"

namespace extkit {

std::string value_text(Node value) {
    return value.kind() == Node::Kind::string ? to_utf8(detail::spelling_of(value)) : value.text();
}

std::string values_text(Node block) {
    std::string text;
    for (const Node value : block.values()) text.append(text.empty() ? "" : " ").append(value_text(value));
    return text;
}

std::string place_text(const Location& location) {
    return location.line == 0 ? location.file : location.file + ':' + std::to_string(location.line);
}

void write_values(JsonWriter& json, Node block) {
    json.begin_array();
    for (const Node value : block.values()) {
        if (value.integer()) {
            json.value(value.integer());
        } else if (value.number()) {
            json.value(value.number());
        } else {
            json.value(value.text());
        }
    }
    json.end_array();
}

void write_place(JsonWriter& json, const Location& location) {
    json.field("file", location.file).field("line", location.line).field("column", location.column);
}

}  // namespace extkit
