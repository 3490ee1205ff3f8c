#include "report/document/document_json.hpp"

#include "base/text.hpp"
#include "document/walk.hpp"

namespace extkit {

void write_items(JsonWriter& json, Node block) {
    std::uint32_t key = 0;
    json.begin_array();
    for (const Node top : block.items()) {
        walk_in_order(
            top,
            [&](Node item, std::size_t) {
                if (item.id() == key) return;
                switch (item.kind()) {
                    case Node::Kind::block:
                        json.begin_object();
                        if (const Node first = item.items().front();
                            first.kind() == Node::Kind::word || first.kind() == Node::Kind::string) {
                            key = first.id();
                            json.field("key", lower(first.text()));
                        }
                        if (item.disabled()) json.field("disabled", true);
                        json.key("items").begin_array();
                        break;
                    case Node::Kind::string: json.value(item.text()); break;
                    case Node::Kind::word: json.begin_object().field("word", item.text()).end_object(); break;
                    default: item.integer() ? json.value(item.integer()) : json.value(item.number());
                }
            },
            [&](Node) { json.end_array().end_object(); });
    }
    json.end_array();
}

}  // namespace extkit
