// Files with very many mistakes, whose findings and suggestions must not take quadratic time or all memory.

#include <algorithm>

#include <fmt/format.h>

#include "diagnostics/finding_limits.hpp"
#include "extkit/check/check.hpp"
#include "support/catch.hpp"

using namespace extkit;

namespace {

/// `{0}` stands for a number that counts up.
std::string numbered(std::size_t count, std::string_view line) {
    std::string text;
    for (std::size_t i = 0; i < count; ++i) text += fmt::format(fmt::runtime(line), i);
    return text;
}

}  // namespace

TEST_CASE("one reading gives a bounded number of findings, and says so") {
    const Document document = read_text(numbered(most_findings + 50, "(include \"{0}\")\n"));
    REQUIRE(document.findings().size() == most_findings + 1);
    CHECK(document.findings().back().message == "after 10000 findings, the rest are left out");
    CHECK(document.findings().back().location.line == most_findings + 1);
    CHECK_FALSE(document.ok());
}

TEST_CASE("the rules on one root give a bounded number of findings") {
    const Document document = read_text("{a}");
    Reader reader(document);
    for (std::size_t i = 0; i < most_findings + 50; ++i)
        reader.unknown_key(document.root()["a"], {}, Severity::warning);
    REQUIRE(reader.findings().size() == most_findings + 1);
    CHECK(reader.findings().back().rule == "limit-exceeded");
    CHECK(has_errors(reader.findings()));
}

TEST_CASE("of many unknown macros among many known ones, the first get a suggestion") {
    const Document document = read_text(numbered(3000, "(define \"known{0}\")") + numbered(300, "(\"knovn{0}\")"));
    REQUIRE(document.findings().size() == 300);
    CHECK(document.findings().front().help.starts_with("did you mean `known0`?"));
    CHECK_FALSE(document.findings().back().fix);
}

TEST_CASE("a misspelt argument is found behind a closer one that is in use") {
    const Document document = read_text(R"((define "m" (+ %speed %speek)) ("m" speek(1) spead(2)))");
    REQUIRE(document.findings().size() == 1);
    CHECK(document.findings().front().help == "the call passes `spead`, which nothing uses; did you mean `speed`?");
}

TEST_CASE("a few candidates are searched however many findings came before") {
    STATIC_REQUIRE(is_worth_searching(0, 1'000'000'000));
    STATIC_REQUIRE(is_worth_searching(most_findings, 100));
    STATIC_REQUIRE_FALSE(is_worth_searching(1000, 100'000));
}

TEST_CASE("keys that the game's own entities have are known, wherever they stand among unknown ones") {
    const auto game = memory_files({{"entity/a.def", "{actor {Novel} {Chassis \"foot\" {Fresh}}}"}});
    const auto mod = memory_files({{"entity/b.def", "{actor " + numbered(50, "{{Novel}} {{Wrong{0}}} ") + "{Novel}}"}});
    const CheckResult result = check(Workspace({game, mod}), {"res:/entity/b.def"});
    CHECK(result.findings.size() == 50);
    for (const Finding& finding : result.findings) CHECK(finding.message.starts_with("an entity has no key `Wrong"));
}

TEST_CASE("a chart that is too costly to follow gets no finding that could be false") {
    const auto unreachable_among = [](std::size_t regions) {
        const std::string text = R"({Machine "m" {Parallel "p" )" +
                                 numbered(regions, R"({{State "s{0}" {{On "e{0}" {{To "s{0}"}}}}}})") +
                                 R"(} {Final "lost"}})";
        const CheckResult result = check(Workspace({memory_files({{"a.ext", text}})}), {"res:/"});
        return std::ranges::count(result.findings, "unreachable-state", &Finding::rule);
    };
    CHECK(unreachable_among(10) == 1);
    CHECK(unreachable_among(1600) == 0);
}
