#include "base/encoding.hpp"

#include <random>

#include "support/catch.hpp"

using namespace extkit;
using namespace std::string_view_literals;

TEST_CASE("text that is not UTF-8 is read as Windows-1251") {
    CHECK(to_utf8("\xF8\xE0\xE3 \xB8") == "шаг ё");
    CHECK(to_utf8("шаг 步 😀") == "шаг 步 😀");
    CHECK(to_windows1251("шаг ё") == "\xF8\xE0\xE3 \xB8");
    CHECK_FALSE(to_windows1251("步"));
}

TEST_CASE("overlong forms, surrogates and cut sequences are not UTF-8") {
    for (const auto bytes : {"\xC0\x80"sv, "\xE0\x80\x80"sv, "\xED\xA0\x80"sv, "\xF4\x90\x80\x80"sv, "\xD0"sv}) {
        CHECK_FALSE(is_utf8(bytes));
    }
}

TEST_CASE("any bytes become valid UTF-8") {
    std::mt19937 random(1);
    for (int round = 0; round < 2000; ++round) {
        std::string bytes(random() % 12, ' ');
        for (char& c : bytes) c = static_cast<char>(random());
        REQUIRE(is_utf8(to_utf8(bytes)));
    }
}

TEST_CASE("wide encodings are named with or without a mark") {
    CHECK(wide_encoding_of("\xFF\xFE{\0"sv) == "UTF-16");
    CHECK(wide_encoding_of("{\0a\0"sv) == "UTF-16");
    CHECK(wide_encoding_of("\xFF\xFE\0\0"sv) == "UTF-32");
    CHECK(wide_encoding_of("{a 1}").empty());
}
