#pragma once

// The small parts of a schema document: rule choices, positions, value types, bindings and kinds of name.

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "schema/draft.hpp"

namespace extkit {

/// Reads the properties of one `{Schema}` block, and reports those that mean nothing.
class PropertyReader {
public:
    PropertyReader(SchemaDraft& draft, Reader& reader, bool is_first_version)
        : draft_(draft), reader_(reader), is_first_version_(is_first_version) {}

    [[nodiscard]] SchemaDraft::Mention mention(Node node) const { return {&reader_, node, is_first_version_}; }
    /// The first value of a block that must have one. An empty string if it has none.
    std::string text(Node block);
    static std::vector<std::string> texts(Node block);
    /// Reports each block of `block` that is none of `known` and no part of a rule choice.
    RuleChoice rule_choice(Node block, std::initializer_list<std::string_view> known = {});

    std::vector<ValueType> value_types(Node takes);
    Choice choice(Node one_of);
    KeyPolicy key_policy(Node block, const KeyPolicy& earlier);
    /// Null if it cannot be read.
    const Binding* binding(Node block);
    BlockCheck block_check(Node block);
    void read_name_kind(Node block);

private:
    /// The place of `word` in `names`. If it is not there, 0 and a finding.
    std::size_t index_of(Node at, std::string_view word, std::span<const std::string_view> names);
    ValuePosition position(Node block);
    void read_namesakes(Node property, NameKind& kind);
    void read_name_property(Node property, NameKind& kind);

    SchemaDraft& draft_;
    Reader& reader_;
    bool is_first_version_;
};

}  // namespace extkit
