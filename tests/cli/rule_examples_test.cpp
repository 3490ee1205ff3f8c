#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "cli/rule_corrections.hpp"
#include "cli/run_extkit.hpp"
#include "extkit/check/check.hpp"
#include "support/catch.hpp"
#include "support/temp_folder.hpp"

using namespace extkit;

namespace {

/// The rules that `check` reports in an example. A line `; file: PATH` starts a file; text before one is an entity,
/// unless it starts with one of extkit's own blocks, whose keys are capitalised.
std::set<std::string> rules_in_example(std::string_view example) {
    constexpr std::string_view marker = "; file: ";
    const test::TempFolder folder;
    const auto first = std::min(example.find(marker), example.size());
    const bool is_own_block = example.size() > 1 && example[1] >= 'A' && example[1] <= 'Z';
    if (first > 0)
        folder.write(is_own_block ? "mod/resource/set/own.ext" : "mod/resource/entity/u/u.def",
                     example.substr(0, first));
    example.remove_prefix(first);
    while (!example.empty()) {
        const auto line_end = example.find('\n');
        const auto next = std::min(example.find(marker, line_end), example.size());
        folder.write(example.substr(marker.size(), line_end - marker.size()),
                     example.substr(line_end + 1, next - line_end - 1));
        example.remove_prefix(next);
    }
    const std::string beneath = is_folder(folder.path("base")) ? "--base=" + folder.path("base") : "--standalone";
    const auto report =
        nlohmann::json::parse(test::run_extkit({"check", folder.path("mod"), beneath, "--format", "json"}).out);
    std::set<std::string> rules;
    for (const auto& finding : report.at("findings")) rules.insert(finding.at("rule").get<std::string>());
    return rules;
}

}  // namespace

TEST_CASE("each rule's example triggers it, and its clean twin does not") {
    std::size_t examples = 0;
    for (const Rule* rule : all_rules()) {
        const std::string name(rule->name);
        INFO(name);
        CHECK(find_rule(name) == rule);
        CHECK_FALSE((rule->inferred && rule->severity == Severity::error));
        if (rule->example.empty()) continue;
        ++examples;
        std::set<std::string> others = rules_in_example(rule->example);
        CHECK(others.erase(name) == 1);

        const auto* correction = std::ranges::find(test::corrections, rule->name, &test::Correction::rule);
        if (correction == std::end(test::corrections)) FAIL("add a row for this rule to rule_corrections.hpp");
        std::string twin(rule->example);
        const auto at = correction->wrong.empty() ? twin.size() : twin.find(correction->wrong);
        REQUIRE(at != std::string::npos);
        twin.replace(at, correction->wrong.size(), correction->right);
        INFO(twin);
        // An example is too short to satisfy every other rule, but its twin may bring no new finding.
        std::vector<std::string> unexpected;
        for (const std::string& found : rules_in_example(twin)) {
            if (!others.contains(found)) unexpected.push_back(found);
        }
        CAPTURE(unexpected);
        CHECK(unexpected.empty());
    }
    CHECK(examples == std::size(test::corrections));
}
