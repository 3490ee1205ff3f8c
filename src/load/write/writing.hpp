#pragma once

// What the writers of models share.

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "extkit/document/workspace.hpp"
#include "extkit/document/writer.hpp"
#include "extkit/model/machine.hpp"

namespace extkit {

/// `walk` as the key `Walk`.
inline std::string capitalised(std::string_view name) {
    std::string key(name);
    key.front() = static_cast<char>(key.front() - 'a' + 'A');
    return key;
}

template <typename List>
std::vector<Literal> literals_of(const List& values) {
    return std::vector<Literal>(values.begin(), values.end());
}

/// The writer's text, with the findings that `load(document)` gives for it.
template <typename Load>
Loaded<std::string> checked_text(const Writer& writer, Load load) {
    Loaded<std::string> written = writer.text();
    if (written.ok())
        written.findings =
            load(Workspace("", {.standalone = true}).read_text(written.value, "<written text>")).findings;
    return written;
}

void add_machine(Writer& writer, const machine::Machine& machine);

/// A number, or a string that parses to the same terms. If there is none, the writer fails.
Literal expression_literal(Writer& writer, const machine::Expression& expression);

}  // namespace extkit
