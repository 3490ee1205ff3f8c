#pragma once

// The protocol's requests about one file.

#include <string>
#include <string_view>

#include "ide/view.hpp"
#include "lsp/client.hpp"

namespace extkit::lsp {

struct Request {
    ide::View& view;
    const Json& params;
    Client& client;
    std::string& refusal;  ///< If this is set, it is the answer.
};

struct Feature {
    std::string_view method;
    Json (*answer)(const Request& request);  ///< Gives null where it has nothing to say.
    bool needs_position = false;
    bool needs_findings = false;
};

/// Null if there is no such method.
const Feature* find_feature(std::string_view method);

}  // namespace extkit::lsp
