#include "report/output/unified_diff.hpp"

#include <random>

#include "base/align.hpp"
#include "support/catch.hpp"

using namespace extkit;

TEST_CASE("a unified diff has a hunk for each distant change") {
    CHECK(unified_diff("a", "x\n", "x\n").empty());
    CHECK(unified_diff("a.ext", "1\n2\n3\n4\n5\n6\n7\n8\n9", "0\n1\n2\n3\n4\n5\n6\n7\n8\n\tnine\x1b\n") ==
          "--- a.ext\n+++ a.ext\n"
          "@@ -1,3 +1,4 @@\n+0\n 1\n 2\n 3\n"
          "@@ -6,4 +7,4 @@\n 6\n 7\n 8\n-9\n\\ No newline at end of file\n+\tnine\\x1b\n");
    CHECK(unified_diff("a", "", "\xF8\xE0\xE3\r\n") == "--- a\n+++ a\n@@ -0,0 +1,1 @@\n+шаг\r\n");
}

TEST_CASE("a patch has the file's own bytes, and names that git and patch can read") {
    CHECK(unified_patch("мой мод/a", "\xF8\r\n1", "\xF8\r\n2\x1b") ==
          "--- a/мой мод/a\t\n+++ b/мой мод/a\t\n@@ -1,2 +1,2 @@\n \xF8\r\n"
          "-1\n\\ No newline at end of file\n+2\x1b\n\\ No newline at end of file\n");
    CHECK(unified_patch("a\"\n", std::nullopt, "x\n") == "--- /dev/null\n+++ \"b/a\\042\\012\"\n@@ -0,0 +1,1 @@\n+x\n");
}

TEST_CASE("alignment pairs equal items in rising order") {
    std::mt19937 chance(1);
    for (int round = 0; round < 200; ++round) {
        std::vector<std::uint64_t> before(chance() % 30);
        std::vector<std::uint64_t> after(chance() % 30);
        for (std::uint64_t& item : before) item = chance() % 12;
        for (std::uint64_t& item : after) item = chance() % 12;
        Pair least;
        for (const Pair pair : align(before, after)) {
            REQUIRE((pair.before >= least.before && pair.after >= least.after));
            REQUIRE(before.at(pair.before) == after.at(pair.after));
            least = {pair.before + 1, pair.after + 1};
        }
        REQUIRE(align(before, before).size() == before.size());
    }
}
