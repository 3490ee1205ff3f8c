#include "base/decimal.hpp"

#include <cmath>

#include "support/catch.hpp"

using extkit::parse_decimal;

TEST_CASE("a decimal number is read whole or not at all") {
    CHECK(parse_decimal("5.25") == 5.25);
    CHECK(parse_decimal("+3.") == 3);
    CHECK(parse_decimal("-1.5e+06") == -1500000);
    for (const char* text : {"", "+", "+-1", "1,5", "88mm", " 1"}) CHECK_FALSE(parse_decimal(text));
}

TEST_CASE("a decimal number out of range is infinite or zero") {
    CHECK(parse_decimal("1e999") == HUGE_VAL);
    CHECK(parse_decimal("-1e999") == -HUGE_VAL);
    CHECK(parse_decimal("1e-999") == 0);
}
