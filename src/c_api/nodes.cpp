#include "base/encoding.hpp"
#include "c_api/boundary.hpp"
#include "c_api/reading.hpp"
#include "extkit/document/query.hpp"

using namespace extkit::c_api;
using extkit::Node;

namespace {

static_assert(numbered(Node::Kind::invalid, EXTKIT_NODE_INVALID));

extkit_node id_of(Node node) {
    return node ? node.id() : EXTKIT_NO_NODE;
}

Node node_of(const extkit_document* document, extkit_node node) {
    return document == nullptr ? Node() : document->value.node(node);
}

}  // namespace

int32_t extkit_node_kind(const extkit_document* document, extkit_node node) {
    return static_cast<int32_t>(node_of(document, node).kind());
}

uint32_t extkit_node_text(const extkit_document* document, extkit_node node, char* buffer, uint32_t capacity) {
    return guarded_text(document, buffer, capacity, [&] {
        const Node found = node_of(document, node);
        return found.kind() == Node::Kind::block ? extkit::to_utf8(found.key()) : found.text();
    });
}

int32_t extkit_node_number(const extkit_document* document, extkit_node node, double* number) {
    const std::optional<double> found = guarded([&] { return node_of(document, node).number(); });
    if (found && number != nullptr) *number = *found;
    return found.has_value();
}

uint32_t extkit_node_location(const extkit_document* document, extkit_node node, uint32_t* line, uint32_t* column,
                              char* buffer, uint32_t capacity) {
    const extkit::Location location = guarded([&] { return node_of(document, node).location(); });
    if (line != nullptr) *line = location.line;
    if (column != nullptr) *column = location.column;
    return give_text(location.file, buffer, capacity);
}

uint32_t extkit_node_length(const extkit_document* document, extkit_node node) {
    return guarded([&] { return node_of(document, node).location().length; });
}

extkit_node extkit_node_block(const extkit_document* document, extkit_node node, const char* key) {
    return id_of(guarded([&] { return node_of(document, node)[text_of(key)]; }));
}

extkit_node extkit_node_value(const extkit_document* document, extkit_node node, uint32_t index) {
    return id_of(node_of(document, node).value(index));
}

uint32_t extkit_node_blocks(const extkit_document* document, extkit_node node, extkit_node* blocks, uint32_t capacity) {
    return give_list(node_of(document, node).blocks(), blocks, capacity, id_of);
}

uint32_t extkit_node_values(const extkit_document* document, extkit_node node, extkit_node* values, uint32_t capacity) {
    return give_list(node_of(document, node).values(), values, capacity, id_of);
}

int32_t extkit_node_query(const extkit_document* document, extkit_node node, const char* query, extkit_node* blocks,
                          uint32_t capacity) {
    const auto find = [&] {
        const extkit::Query parsed(text_of(query));
        if (!parsed.ok()) {
            fail(parsed.error());
            return -1;
        }
        return static_cast<int32_t>(give_list(parsed.find(node_of(document, node)), blocks, capacity,
                                              [](const extkit::QueryMatch& match) { return match.block.id(); }));
    };
    return guarded(document, find, -1);
}
