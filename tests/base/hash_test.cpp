#include "base/hash.hpp"

#include <string>

#include "base/text.hpp"
#include "support/catch.hpp"

using namespace extkit;

TEST_CASE("packed names are equal when the names are the same but for the case of ASCII letters") {
    for (std::size_t size = 1; size <= 16; ++size) {
        for (std::size_t position = 0; position < size; ++position) {
            for (const char written : {'a', 'Z', '@', '[', '\xE0'}) {
                std::string name(size, 'm');
                name[position] = written;
                std::string other = name;
                // This bit is all that tells the two cases of a letter apart.
                other[position] = static_cast<char>(written ^ 0x20);
                INFO(name << " " << other);
                REQUIRE(PackedName(name).is_whole());
                REQUIRE((PackedName(name) == PackedName(other)) == same_name(name, other));
                REQUIRE_FALSE(PackedName(name) == PackedName(name + "m"));
            }
        }
    }
    CHECK_FALSE(PackedName(std::string(17, 'm')).is_whole());
}

TEST_CASE("every byte of a text counts in its hash") {
    for (std::size_t size = 1; size <= 40; ++size) {
        const std::string text(size, 'm');
        for (std::size_t position = 0; position < size; ++position) {
            std::string other = text;
            other[position] = 'n';
            REQUIRE(hash_of(text) != hash_of(other));
        }
    }
}
