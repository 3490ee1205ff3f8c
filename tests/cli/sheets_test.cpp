#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include <nlohmann/json.hpp>

#include "base/csv.hpp"
#include "cli/run_extkit.hpp"
#include "support/catch.hpp"
#include "support/temp_folder.hpp"

using namespace extkit;
using test::run_extkit;
using test::says;

namespace {

std::string with_swap(std::string text, std::string_view old, std::string_view wanted) {
    const std::size_t at = text.find(old);
    REQUIRE(at != std::string::npos);
    return text.replace(at, old.size(), wanted);
}

struct SheetMod : test::TempFolder {
    using TempFolder::TempFolder;

    [[nodiscard]] test::Outcome run(std::vector<std::string> words, std::string_view input = {}) const {
        words.insert(words.begin() + 1, path("mod"));
        if (is_folder(path("game"))) words.insert(words.end(), {"--base", path("game")});
        return run_extkit(words, input);
    }

    [[nodiscard]] std::string sheet(std::vector<std::string> words) const {
        words.insert(words.begin(), {"get", "--format", "csv"});
        return run(words).out;
    }

    [[nodiscard]] test::Outcome bring_back(std::string_view csv, std::vector<std::string> words = {}) const {
        words.insert(words.begin(), {"set", "--from", "-"});
        return run(words, csv);
    }

    [[nodiscard]] nlohmann::json winning(std::string_view file, const std::string& query) const {
        const test::Outcome outcome = run_extkit({"get", path(file), query, "--effective", "--format", "json"});
        nlohmann::json values = nlohmann::json::array();
        const nlohmann::json answer = nlohmann::json::parse(outcome.out);
        for (const auto& match : answer.at("matches")) values.push_back(match.at("values").at(0));
        return values;
    }
};

constexpr std::string_view cards_path = "mod/resource/set/cards.set";
constexpr std::string_view cards =
    "(define \"card\" {\"%n\" {cost %c} {mass 1.125}})\r\n"
    "(\"card\" n(jeep) c(50)) ; cheap\r\n"
    "(\"card\" n(tank) c(450.0))\r\n";

}  // namespace

TEST_CASE("a sheet has a row a match and a cell a value, and its stamps keep their spelling") {
    const SheetMod mod = {{"mod/resource/set/a.set", "{range 6.50 -7}\n{mass 2}"}};
    const std::string sheet = mod.sheet({"range", "*"});
    const std::vector<CsvRow> rows = read_csv(sheet, ',');
    REQUIRE(rows.size() == 4);
    CHECK(sheet.starts_with("file,path,value 1,value 2,written at,stamp\nset/a.set,range,6.5,-7,"));
    CHECK(says(sheet, "\nset/a.set,mass,2,,"));
    CHECK(says(mod.sheet({"range", "--decimal", "comma"}), "\nset/a.set;range;\"6,5\";-7;"));
    CHECK(mod.run({"get", "mass", "absent"}).status == 1);

    // A sheet that a user has kept from version 1.
    CHECK(mod.bring_back("file,path,value 1,stamp\nset/a.set,mass,3,v1-db4e4084-34e2cf18\n").status == 0);
    CHECK(mod.read("mod/resource/set/a.set") == "{range 6.50 -7}\n{mass 3}");
}

TEST_CASE("only the changed cells come back, into the arguments that hold them") {
    const SheetMod mod = {{cards_path, cards}};
    const std::string sheet = mod.sheet({"**/cost|mass"});
    CHECK(says(mod.bring_back(sheet).err, "asks for no change"));
    CHECK(mod.read(cards_path) == cards);

    const std::string edited = with_swap(sheet, ",50,", ",55.00,");
    CHECK(mod.bring_back(edited).status == 0);
    CHECK(mod.read(cards_path) == with_swap(std::string(cards), "c(50)", "c(55)"));
    CHECK(says(mod.bring_back(edited).err, "asks for no change"));
}

TEST_CASE("a sheet may be sorted, cut, extended and saved with any separator") {
    const char separator = GENERATE(',', ';', '\t');
    const SheetMod mod = {{cards_path, cards}};
    std::vector<CsvRow> rows = read_csv(mod.sheet({"**/cost|mass"}), ',');
    rows.pop_back();
    rows[1].cells[2] = "1 234,5";
    rows[2].cells[2] = "1,125";
    rows[3].cells[2] = "450,00";
    std::reverse(rows.begin() + 1, rows.end());
    std::string saved = "\xEF\xBB\xBFMy costs\r\n\r\n";
    for (CsvRow& row : rows) {
        std::ranges::reverse(row.cells);
        row.cells.emplace_back("a \"note\"; mine");
        saved += csv_row(row.cells, separator);
    }
    CHECK(mod.bring_back(saved + "total\r\n").status == 0);
    CHECK(mod.read(cards_path) == with_swap(std::string(cards), "c(50)", "c(1234.5)"));
}

TEST_CASE("a number is read in any locale, and a doubtful one is refused") {
    const auto written = [](const std::string& cell, std::vector<std::string> words = {}) {
        const SheetMod mod = {{"mod/resource/set/a.set", "{a 9}"}};
        const std::string sheet = with_swap(mod.sheet({"a", "--decimal", "comma"}), ";9;", ';' + cell + ';');
        const test::Outcome outcome = mod.bring_back(sheet, std::move(words));
        return outcome.status == 0 ? mod.read("mod/resource/set/a.set") : outcome.err;
    };
    CHECK(written("0,125") == "{a 0.125}");
    CHECK(written("2.5") == "{a 2.5}");
    CHECK(written("1.234,5") == "{a 1234.5}");
    CHECK(written("1,234.5") == "{a 1234.5}");
    CHECK(written("1'234.5") == "{a 1234.5}");
    CHECK(written("12,34,567") == "{a 1234567}");
    CHECK(written("1\u00A0234") == "{a 1234}");
    CHECK(written("\u22121,5E+02") == "{a -150}");
    CHECK(says(written("1,250"), "may mean 1250 or 1.25"));
    CHECK(says(written("1.250"), "[ambiguous-number]"));
    CHECK(written("1,250", {"--decimal", "comma"}) == "{a 1.25}");
    CHECK(written("1.250", {"--decimal", "comma"}) == "{a 1250}");
    for (const char* cell : {"01. Mai", "01.05.2026", "5%", "#REF!", "=A1*2", "nan", "1e999", "1.2.3"})
        CHECK(says(written(cell), "no plain number"));
    CHECK(says(written(""), "cannot remove a value"));
}

TEST_CASE("a fraction that a spreadsheet has taken for thousands is refused") {
    const SheetMod mod = {{"mod/resource/set/a.set", "{a 1.125 1.5}"}};
    const std::string sheet = mod.sheet({"a"});
    CHECK(says(mod.bring_back(with_swap(sheet, ",1.125,", ",1125,")).err, "without its decimal mark"));
    CHECK(mod.bring_back(with_swap(sheet, ",1.125,1.5,", ",1.375,15,")).status == 0);
    CHECK(mod.read("mod/resource/set/a.set") == "{a 1.375 15}");
}

TEST_CASE("text stays text in a cell") {
    const std::string text = R"({a "=1+2" "007" "1-2" "mar-1" true Wahr "" "'x" 0x10 1234567890123 "a\nb" plain 5})";
    const SheetMod mod = {{"mod/resource/set/a.set", text}};
    const std::string sheet = mod.sheet({"a"});
    CHECK(says(sheet, R"(,'=1+2,'007,'1-2,'mar-1,'true,'Wahr,',''x,'0x10,'1234567890123,a\nb,plain,5,)"));
    // Editing a cell may take its `'` away.
    const std::string edited = with_swap(with_swap(with_swap(sheet, "'007", "008"), "'1-2", "1-2"), "'0x10", "0x11");
    CHECK(mod.bring_back(edited).status == 0);
    CHECK(mod.read("mod/resource/set/a.set") == with_swap(with_swap(text, "007", "008"), "0x10", "0x11"));
}

TEST_CASE("letters that a code page may have changed are refused") {
    const SheetMod mod = {{"mod/resource/set/a.set", "{a \"\xC6\xF3\xEA\"}"}};
    const std::string sheet = mod.sheet({"a"});
    CHECK(says(mod.bring_back(with_swap(sheet, "Жук", "???")).err, "CSV UTF-8"));
    CHECK(says(mod.bring_back(with_swap(sheet, "Жук", "K\xE4r")).err, "CSV UTF-8"));
    CHECK(mod.bring_back(with_swap(sheet, "Жук", "Жуки")).status == 0);
    CHECK(mod.read("mod/resource/set/a.set") == "{a \"\xC6\xF3\xEA\xE8\"}");
}

TEST_CASE("an edited row whose file has changed is refused by name, and an untouched one undoes nothing") {
    const SheetMod mod = {{cards_path, cards}, {"mod/resource/set/z.set", "{cost 7}"}};
    const std::string sheet = with_swap(mod.sheet({"**/cost"}), ",7,", ",8,");
    const std::string newer = with_swap(std::string(cards), "450.0", "500");
    mod.write(cards_path, newer);

    const test::Outcome refused = mod.bring_back(with_swap(sheet, ",50,", ",60,"));
    CHECK(refused.status == 1);
    CHECK(says(refused.err, "<stdin>:2:1: error: `jeep/cost` of `set/cards.set`: its file has changed"));
    CHECK(mod.read("mod/resource/set/z.set") == "{cost 7}");

    CHECK(mod.bring_back(sheet).status == 0);
    CHECK(mod.read("mod/resource/set/z.set") == "{cost 8}");
    CHECK(mod.read(cards_path) == newer);
}

TEST_CASE("a damaged or foreign sheet is refused with its cause") {
    const SheetMod mod = {{cards_path, cards}, {"outside.set", "{cost 1}"}};
    const std::string sheet = with_swap(mod.sheet({"**/cost"}), ",50,", ",60,");
    const auto refusal = [&](const std::string& csv) { return mod.bring_back(csv).err; };
    CHECK(says(refusal("name,cost\njeep,5\n"), "no row has the headings"));
    CHECK(says(refusal(with_swap(sheet, ",v1-", ",v2-")), "version 2 of the format"));
    CHECK(says(refusal(with_swap(sheet, ",60,", ",60,5,")), "not under their headings"));
    CHECK(says(refusal(with_swap(sheet, ",60,", ",\"60,")), "never closed"));
    CHECK(says(refusal(with_swap(sheet, "written at", "Value 1")), "two columns"));
    CHECK(says(refusal(with_swap(sheet, "jeep/cost", "tank/cost")), "that of another row"));
    CHECK(says(refusal(with_swap(sheet, "\nset/cards.set", "\n../../outside.set")), "no such file"));
    CHECK(says(refusal(sheet + "set/cards.set,jeep/mass,2\n"), "has no stamp"));
    CHECK(mod.read(cards_path) == cards);
    CHECK(mod.run({"set", "--from", mod.path("absent.csv")}).status == 2);
}

TEST_CASE("a shared value in a sheet needs --shared, and edits from several roots are combined") {
    const SheetMod mod = {{"mod/resource/set/a.set", "(include \"both.inc\")"},
                          {"mod/resource/set/b.set", "(include \"both.inc\")"},
                          {"mod/resource/set/both.inc", "{x 1} {y 2}"}};
    const std::string sheet =
        with_swap(with_swap(mod.sheet({"*"}), "a.set,x,1,", "a.set,x,10,"), "b.set,y,2,", "b.set,y,20,");
    CHECK(says(mod.bring_back(sheet).err, "[shared-value]"));
    CHECK(says(mod.bring_back(with_swap(sheet, "b.set,x,1,", "b.set,x,11,"), {"--shared"}).err, "`10` and `11`"));
    CHECK(mod.bring_back(sheet, {"--shared"}).status == 0);
    CHECK(mod.read("mod/resource/set/both.inc") == "{x 10} {y 20}");
}

TEST_CASE("an inherited value in a sheet is changed where it is written, and never in a base") {
    const SheetMod mod = {{"game/resource/set/stuff/gun.pattern", "{weapon {mass 4}}"},
                          {"mod/resource/set/stuff/small", "{from \"pattern gun\" {range 9}}"}};
    const std::string sheet = with_swap(mod.sheet({"**/mass", "--effective"}), ",4,", ",5,");
    CHECK(says(mod.bring_back(sheet).err, "inherited from `set/stuff/gun.pattern`"));
    CHECK(says(mod.bring_back(sheet, {"--shared"}).err, "[inherited-file]"));
    CHECK(mod.bring_back(sheet, {"--shared", "--into", mod.path("mod")}).status == 0);
    CHECK(mod.read("mod/resource/set/stuff/gun.pattern") == "{weapon {mass 5}}");
    CHECK(mod.read("game/resource/set/stuff/gun.pattern") == "{weapon {mass 4}}");
}

TEST_CASE("the effective values of an item come through its chain of from") {
    using nlohmann::json;
    const SheetMod mod = {
        {"resource/set/stuff/gun.pattern",
         R"({weapon {tag "a"} {mass 1} {speed 2} {entity "old"} {table {5 1} {9 2}} {parameters "ap" {range 3}}})"},
        {"resource/set/stuff/mid", R"({from "gun pattern" {mass 5} {parameters "he" {range 4}}})"},
        {"resource/set/stuff/top", R"({from "mid" {tag "b"} {mass 6} {mass 7} {entity "new"} {table {6 3}}})"},
        {"resource/set/stuff/loop", R"({from "loop" {mass 1}})"},
        {"resource/set/stuff/orphan", R"({from "absent" {mass 1}})"}};
    const auto top = [&](const std::string& query) { return mod.winning("resource/set/stuff/top", query); };
    CHECK(top("**/mass") == json{7});
    CHECK(top("from/speed") == json{2});
    CHECK(top("**/entity") == json{"new"});
    CHECK(top("**/entity[old]").empty());
    CHECK(top("**/tag") == json::array({"b", "a"}));
    CHECK(top("**/range") == json{4, 3});
    CHECK(top("**/table/*") == json{3});
    const auto warning = [&](const std::string& item) {
        return run_extkit({"get", mod.path("resource/set/stuff/" + item), "**/mass", "--effective"}).err;
    };
    CHECK(says(warning("loop"), "leads back to itself"));
    CHECK(says(warning("orphan"), "no layer has the item `absent`"));
}

TEST_CASE("an extension counts where it stands, and a later block changes only the keys that it names") {
    using nlohmann::json;
    const SheetMod mod = {{"resource/entity/more.ext", R"({mass 2} {hearingBias 2} {extension "more.ext"})"},
                          {"resource/entity/a.def", R"({actor {mass 1} {extension "more.ext"} {hearingBias 3}
                              {chassis "foot" {run {walk 4} {fast 5}}} {chassis "foot" {run {fast 6}}}})"}};
    CHECK(mod.winning("resource/entity/a.def", "actor/mass") == json{2});
    CHECK(mod.winning("resource/entity/a.def", "**/hearingbias") == json{3});
    CHECK(mod.winning("resource/entity/a.def", "**/run/*") == json{4, 6});
}

TEST_CASE("set takes a folder or several files, and changes all or none") {
    const SheetMod mod = {{"mod/resource/set/a.set", "{cost 1} (include \"c.inc\")"},
                          {"mod/resource/set/b.set", "{cost 2}"},
                          {"mod/resource/set/c.inc", "{cost 3}"},
                          {"mod/resource/set/d.set", "{cost} {other 4}"}};
    const auto file = [&](const std::string& name) { return "mod/resource/set/" + name; };
    const auto all = [&] { return mod.read(file("a.set")) + mod.read(file("b.set")) + mod.read(file("c.inc")); };
    CHECK(mod.run({"set", "cost", "--column", "1", "--times", "2"}).status == 0);
    CHECK(all() == "{cost 2} (include \"c.inc\"){cost 4}{cost 6}");
    CHECK(run_extkit({"set", mod.path(file("b.set")), mod.path(file("a.set")), "cost", "9"}).status == 1);
    CHECK(all() == "{cost 2} (include \"c.inc\"){cost 4}{cost 6}");
    CHECK(run_extkit({"set", mod.path(file("b.set")), mod.path(file("c.inc")), "cost", "9"}).status == 0);
    CHECK(all() == "{cost 2} (include \"c.inc\"){cost 9}{cost 9}");
    CHECK(says(mod.run({"set", "absent", "1"}).err, "nothing matches in 4 files"));
    CHECK(mod.run({"set"}).status == 2);
}

TEST_CASE("a price in a roster that another includes has one row") {
    const SheetMod mod({{"mod/resource/set/all.set", R"((include "cars.set") {"boat" {cost 2}})"},
                        {"mod/resource/set/cars.set", R"({"cart" {cost 5}})"}});
    const std::string sheet = mod.sheet({"**/cost"});
    CHECK(says(sheet, "set/cars.set,cart/cost,5"));
    CHECK(says(sheet, "set/all.set,boat/cost,2"));
    CHECK_FALSE(says(sheet, "set/all.set,cart/cost"));
    CHECK(mod.bring_back(with_swap(sheet, "cost,5", "cost,6")).status == 0);
    CHECK(mod.read("mod/resource/set/cars.set") == R"({"cart" {cost 6}})");
}
