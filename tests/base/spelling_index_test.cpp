#include "base/spelling_index.hpp"

#include <random>
#include <string>
#include <vector>

#include "base/suggest.hpp"
#include "support/catch.hpp"

using namespace extkit;

TEST_CASE("among thousands of names, one typo gets the suggestion that a full search gives") {
    std::mt19937 chance(7);
    const auto letter = [&] { return "abcdE_1"[chance() % 7]; };
    std::vector<std::string> names(3000);
    for (std::string& name : names) {
        for (auto length = 4 + chance() % 6; length > 0; --length) name += letter();
    }
    const std::vector<std::string_view> views(names.begin(), names.end());
    const SpellingIndex index(views);
    for (int round = 0; round < 60; ++round) {
        std::string word = names[chance() % names.size()];
        const std::size_t at = chance() % (word.size() - 1);
        switch (round % 4) {
            case 0: word.erase(at, 1); break;
            case 1: word.insert(at, 1, letter()); break;
            case 2: word[at] = letter(); break;
            default: std::swap(word[at], word[at + 1]);
        }
        INFO(word);
        CHECK(index.nearest(word) == closest(word, views));
    }
}

TEST_CASE("a suggestion is chosen among the names that the filter accepts") {
    const SpellingIndex index({"rifle", "rifles", "pistol"});
    CHECK(index.nearest("rifel") == "rifle");
    CHECK(index.nearest("riflee", [](std::string_view name) { return name != "rifle"; }) == "rifles");
    CHECK(index.nearest("cannon").empty());
}
