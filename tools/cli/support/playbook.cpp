#include "cli/support/playbook.hpp"

#include <algorithm>

#include "base/suggest.hpp"
#include "base/text.hpp"
#include "extkit/load/playbook.hpp"

namespace extkit::cli {

namespace {

std::string those_there(const std::vector<std::string_view>& names) {
    constexpr std::size_t most_listed = 20;
    if (names.empty()) return "the file has none";
    return "the file has " + listed(std::span(names).first(std::min(names.size(), most_listed)), "and") +
           (names.size() > most_listed ? ", among others" : "");
}

}  // namespace

std::optional<multitask::Definition> load_definition(Console& console, const Document& document) {
    Loaded<multitask::Playbook> loaded = load_playbook(document);
    if (print_findings(console, loaded.findings) != Status::ok) return std::nullopt;
    return multitask::Definition(std::move(loaded.value));
}

bool is_known(Console& console, std::string_view noun, std::string_view name,
              const std::vector<std::string_view>& names) {
    if (std::find(names.begin(), names.end(), name) != names.end()) return true;
    const std::string_view meant = closest(name, names);
    console.fail(Status::unusable, "there is no " + std::string(noun) + " " + code(name),
                 meant.empty() ? those_there(names) : "did you mean " + code(meant) + "?");
    return false;
}

bool choose(Console& console, std::string_view noun, std::string& name, const std::vector<std::string_view>& names) {
    if (!name.empty()) return is_known(console, noun, name, names);
    if (names.size() == 1) name = names.front();
    if (names.size() <= 1) return true;
    console.fail(Status::unusable, "say which " + std::string(noun) + " with --" + std::string(noun),
                 those_there(names));
    return false;
}

}  // namespace extkit::cli
