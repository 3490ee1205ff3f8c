#pragma once

// The requests that concern no one text, and the status of the mods.

#include <string>
#include <string_view>

#include "ide/session/session.hpp"
#include "lsp/json.hpp"

namespace extkit::lsp {

struct ModRequest {
    ide::Session& session;
    const Json& params;
    std::string refusal;  ///< If this is set, it is the answer.
};

struct ModFeature {
    std::string_view method;
    Json (*answer)(ModRequest& request);
    bool needs_mods = false;  ///< They are opened by the check, which must then come first.
};

/// Null if there is no such method.
const ModFeature* find_mod_feature(std::string_view method);

/// The parameters of the notification `extkit/status`.
Json status_of(const ide::Session& session);

}  // namespace extkit::lsp
