#include "check/topics.hpp"

namespace extkit {

void check_topics(CheckContext& context) {
    check_placeholders(context);
    check_locomotion(context);
    for (const auto& rule : context.run.options().rules) rule(context.reader);
}

}  // namespace extkit
