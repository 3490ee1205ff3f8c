#include "base/json_parser.hpp"

#include <string>

#include "support/catch.hpp"

namespace extkit::test {

TEST_CASE("JSON may nest 100 deep, and brackets in strings do not count") {
    const auto nested = [](std::size_t depth) { return std::string(depth, '[') + std::string(depth, ']'); };
    CHECK(parse_shallow_json(nested(100)).has_value());
    CHECK(!parse_shallow_json(nested(101)).has_value());
    CHECK(parse_shallow_json(R"("\")" + nested(200) + '"').has_value());
    CHECK(!parse_shallow_json(R"(["\\", )" + nested(200) + ']').has_value());
    CHECK(!parse_shallow_json("{").has_value());
}

}  // namespace extkit::test
