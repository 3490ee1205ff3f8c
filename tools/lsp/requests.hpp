#pragma once

// The protocol's requests about one file.

#include <string_view>

#include "ide/view.hpp"
#include "lsp/json.hpp"

namespace extkit::lsp {

struct Request {
    ide::View& view;
    const Json& params;
    const Json& client;  ///< What the editor can do.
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
