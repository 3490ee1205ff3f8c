#include <limits>

#include "base/csv.hpp"
#include "base/json_writer.hpp"
#include "base/numbers.hpp"
#include "report/output/svg.hpp"
#include "report/output/table.hpp"
#include "report/output/terminal.hpp"
#include "support/catch.hpp"

using namespace extkit;

namespace {
constexpr double infinity = std::numeric_limits<double>::infinity();
}

TEST_CASE("JSON breaks its outer levels into lines") {
    JsonWriter json;
    json.begin_object().field("files", 2).field("ok", true).key("none").array(std::vector<int>{});
    json.key("rows").begin_array().begin_object().field("mode", "walk");
    json.key("values").array(std::vector{5.25, 400.0}).end_object().end_array().end_object();
    CHECK(json.finish() == R"({
  "files": 2,
  "ok": true,
  "none": [],
  "rows": [
    {"mode": "walk", "values": [5.25, 400]}
  ]
}
)");
}

TEST_CASE("JSON is valid whatever it is given") {
    JsonWriter json(0);
    json.begin_array().value("a\"\\\n\x1b").value("\xF8\xE0\xE3").value(infinity).value(infinity * 0);
    json.value(std::optional<double>()).value(1e300).end_array();
    CHECK(json.finish() == "[\"a\\\"\\\\\\n\\u001b\", \"шаг\", null, null, null, 1e+300]\n");
}

TEST_CASE("numbers are short for people") {
    CHECK(short_number(400) == "400");
    CHECK(short_number(400, 0) == "400");
    CHECK(short_number(2.916666) == "2.917");
    CHECK(short_number(-1e-12) == "0");
    CHECK(short_number(0.000123) == "0.00012");
    CHECK(short_number(1e300) == "1e+300");
    CHECK(short_number(infinity) == "-");
    CHECK(fixed_number(-0.001, 2) == "0.00");
    CHECK(full_number(0.1 + 0.2) == "0.30000000000000004");
}

TEST_CASE("text cannot steer a terminal") {
    CHECK(printable("a\x1b[2J\tb\n") == "a\\x1b[2J\\tb\\n");
    const std::string right_to_left_override = {'\xE2', '\x80', '\xAE'};
    CHECK(printable(right_to_left_override + "шаг\xC2\x9B") == "\\u202eшаг\\x9b");
    CHECK(styled("a", Style::red, true) == "\x1b[31ma\x1b[0m");
    CHECK(styled("a", Style::red, false) == "a");
}

TEST_CASE("table columns line up by code points") {
    Table table({{"gait"}, {"speed", Align::right}});
    table.add_row({"шаг", "5.25", "slow"});
    table.add_row({"sprint\n"});
    CHECK(table.text() == "gait      speed\nшаг        5.25  slow\nsprint\\n\n");
}

TEST_CASE("CSV keeps text as text and numbers as numbers") {
    CHECK(csv_row({"", "a,\"b\"", "-1.5", "-1+A1", " =A1", "@x"}) == ",\"a,\"\"b\"\"\",-1.5,'-1+A1,' =A1,'@x\n");
}

TEST_CASE("SVG escapes text and holds only finite numbers") {
    Svg svg;
    svg.open("g", {{"id", "\"x"}});
    svg.rect(1.234, infinity, -3, 4, {.fill = palette::blue, .tooltip = "a&b"});
    svg.text(0, 0, "<b>\x01", {});
    const std::string picture = svg.finish(10, 10, "t");
    CHECK(picture.substr(picture.find("<g")) == R"(<g id="&quot;x">
<rect x="1.23" y="0" width="0" height="4" fill="#0072b2"><title>a&amp;b</title></rect>
<text x="0" y="0" font-size="12" fill="#222222">&lt;b&gt;\x01</text>
</g>
</svg>
)");
}

TEST_CASE("labels and ticks fit their room") {
    CHECK(fitted_text("walk", 100) == "walk");
    CHECK(text_width(fitted_text("a very long name of a unit", 60)) <= 60);
    CHECK(tick_step(87, 10) == 10);
    CHECK(tick_step(130, 10) == 20);
    CHECK(tick_step(0, 10) == 1);
}
