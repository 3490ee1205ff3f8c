#include "check/rules/topics.hpp"

#include "check/rules/interactions.hpp"

namespace extkit {

void check_topics(CheckContext& context) {
    check_placeholders(context);
    check_keys(context);
    check_unit_lists(context);
    check_locomotion(context);
    check_interactions(context.reader, context.incomplete);
    check_machines(context);
    for (const auto& rule : context.run.options().rules) rule(context.reader);
}

}  // namespace extkit
