#include "cli/command.hpp"

#include <algorithm>
#include <array>

namespace extkit::cli {

bool Parameter::takes_paths() const {
    constexpr std::array<std::string_view, 6> path_names = {"PATH", "FILE", "DIR", "MOD", "OLD", "NEW"};
    return std::ranges::count(path_names, std::string_view(kind == Kind::argument ? name : placeholder)) > 0;
}

Parameter& Parameter::required(bool yes) {
    is_required = yes;
    return *this;
}

Parameter& Parameter::choices(std::vector<std::string> words) {
    allowed = std::move(words);
    return *this;
}

Parameter& Parameter::excludes(std::string other) {
    rivals.push_back(std::move(other));
    return *this;
}

Command& Command::add_command(std::string name, std::string summary) {
    return commands_.emplace_back(std::move(name), std::move(summary));
}

Parameter& Command::flag(std::string name, bool& target, std::string help) {
    const auto store = [&target](std::string_view /*word*/) {
        target = true;
        return std::string();
    };
    return add(Parameter::Kind::flag, std::move(name), {}, std::move(help), store, true);
}

Parameter& Command::add(Parameter::Kind kind, std::string name, std::string placeholder, std::string help,
                        Parameter::Store store, bool repeats) {
    parameters_.push_back({kind, std::move(name), std::move(placeholder), std::move(help), std::move(store), repeats});
    return parameters_.back();
}

}  // namespace extkit::cli
