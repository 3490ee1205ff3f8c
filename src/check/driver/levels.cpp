#include "check/driver/levels.hpp"

#include "base/suggest.hpp"
#include "base/text.hpp"

namespace extkit {

LevelSetting read_level_setting(std::string_view rule, std::string_view word) {
    LevelSetting setting{.knows_rule = find_rule(rule) != nullptr};
    for (const Severity severity : {Severity::note, Severity::warning, Severity::error}) {
        if (same_name(word, to_string(severity))) setting.level = severity;
    }
    setting.knows_level = setting.level || same_name(word, "off");
    return setting;
}

bool set_level(CheckOptions& options, std::string_view rule, std::string_view level) {
    const LevelSetting setting = read_level_setting(rule, level);
    if (setting.knows_level) options.levels[std::string(rule)] = setting.level;
    return setting.knows_level;
}

std::string_view nearest_rule(std::string_view name) {
    Suggester suggester(name);
    for (const Rule* rule : all_rules()) suggester.offer(rule->name);
    return suggester.best();
}

}  // namespace extkit
