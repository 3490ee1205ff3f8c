#include "extkit/check/check.hpp"

#include "base/disk.hpp"
#include "check/driver/checker.hpp"
#include "diagnostics/rules/all.hpp"
#include "workspace/steam/user_folders.hpp"

namespace extkit {

CheckResult check(const Workspace& workspace, const std::vector<std::string>& paths, const CheckOptions& options) {
    return Checker(workspace, paths, options).run();
}

std::vector<const Rule*> all_rules() {
    std::vector<const Rule*> rules;
    for (const RuleTopic& topic : rule_topics()) {
        for (const Rule& rule : topic.rules) rules.push_back(&rule);
    }
    return rules;
}

const Rule* find_rule(std::string_view name) {
    return built_in_rule(name);
}

std::string user_cache_folder() {
    const std::string home = steam::cache_home();
    return home.empty() ? "" : join_path(home, "extkit");
}

}  // namespace extkit
