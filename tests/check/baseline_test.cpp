#include "extkit/check/baseline.hpp"

#include <cstddef>
#include <string>

#include "support/catch.hpp"

using namespace extkit;

// A reader that takes quadratic time needs over a billion steps for this.
TEST_CASE("a baseline of very many entries is read whole") {
    constexpr std::size_t entries = 50'000;
    std::string baseline = R"({"version": 1, "findings": [)";
    for (std::size_t i = 0; i < entries; ++i) {
        baseline += i == 0 ? "" : ",";
        baseline += R"({"file": "resource/a.def", "rule": "unknown-key", "text": "{k)" + std::to_string(i) + R"(}"})";
    }
    baseline += "]}";
    CheckResult result;
    for (const std::size_t key : {entries - 1, entries}) {
        Finding& finding = result.findings.emplace_back();
        finding.rule = "unknown-key";
        finding.location.file = "mod/resource/a.def";
        finding.location.excerpt = "{k" + std::to_string(key) + "}";
    }

    const BaselineUse use = apply_baseline(result, baseline, "mod");
    CHECK(use.error.empty());
    CHECK(use.hidden == 1);
    CHECK(use.stale == entries - 1);
    REQUIRE(result.findings.size() == 1);
    CHECK(result.findings.front().location.excerpt == "{k50000}");
}
