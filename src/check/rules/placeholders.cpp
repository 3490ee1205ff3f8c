#include "base/text.hpp"
#include "check/rules/topics.hpp"
#include "diagnostics/rules/values.hpp"
#include "document/reporting.hpp"
#include "expand/tree.hpp"

namespace extkit {

void check_placeholders(CheckContext& context) {
    // A macro that is called in a loop could otherwise yield millions.
    constexpr std::size_t most_reported = 1000;
    const auto& placeholders = detail::Access::tree(context.document()).placeholders;
    if (placeholders.size() > most_reported) {
        context.run.skip("further unfilled placeholders in " + code(context.path),
                         "it has more than " + std::to_string(most_reported));
    }
    for (std::size_t i = 0; i < std::min(placeholders.size(), most_reported); ++i) {
        // The reader builds this finding, whichever rule meets the placeholder.
        raise(context.reader, value_rule("unfilled-placeholder"), context.document().node(placeholders[i]), {});
    }
}

}  // namespace extkit
