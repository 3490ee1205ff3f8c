#pragma once

// The answers to the protocol's requests about one file. Each gives null where it has nothing to say.

#include "lsp/view.hpp"

namespace extkit::lsp {

Json definition(View& view, const Json& params);
Json references(View& view, const Json& params);
Json hover(View& view, const Json& params);
Json completion(View& view, const Json& params);
Json inlay_hints(View& view, const Json& params);
Json quick_fixes(View& view, const Json& params);
Json formatting(View& view, const Json& params);
Json outline(View& view, const Json& params);
Json folding(View& view, const Json& params);

/// `extkit/expand`, our own request: `{"text", "root"}`, what the file yields and the root that it was read through.
Json expansion(View& view, const Json& params);

}  // namespace extkit::lsp
