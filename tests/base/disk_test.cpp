#include "base/disk.hpp"

#include "support/catch.hpp"

using namespace extkit;

TEST_CASE("a Windows path has one spelling") {
    CHECK(usual_windows_path("c:/Mods/a") == "C:/Mods/a");
    CHECK(usual_windows_path("//?/d:/a") == "D:/a");
    CHECK(usual_windows_path("//?/UNC/server/share") == "//server/share");
    CHECK(usual_windows_path("//server/share") == "//server/share");
}

TEST_CASE("paths are compared in the way of their system") {
    CHECK(is_within("c:/mods/A/b", "C:/Mods/a", LetterCase::ignored));
    CHECK_FALSE(is_within("c:/mods/ab", "C:/Mods/a", LetterCase::ignored));
    CHECK_FALSE(is_within("/mods/A/b", "/mods/a", LetterCase::counts));
    CHECK(same_path("c:/a", "C:/A", LetterCase::ignored));
    CHECK_FALSE(same_path("/a", "/A", LetterCase::counts));
}

TEST_CASE("an absolute path has no dots and no final slash") {
    const std::string here = absolute_path(".");
    CHECK(absolute_path(here + "/mod/../game/./") == here + "/game");
    CHECK(absolute_path(here + "/game/.") == here + "/game");
    CHECK(absolute_path("mod/../game") == here + "/game");
}
