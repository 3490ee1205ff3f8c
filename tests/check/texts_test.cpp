#include <optional>
#include <string>
#include <vector>

#include "support/catch.hpp"
#include "support/findings.hpp"

using namespace extkit;
using test::brief;
using test::check_top;
using test::Files;

namespace {

const std::string default_texts = "localizations/default/interface/text/";
const std::string german_texts = "localizations/de/interface/text/";

std::string po_entry(const std::string& key, const std::string& original, const std::string& translation = "") {
    return "msgctxt \"" + key + "\"\nmsgid \"" + original + "\"\nmsgstr \"" + translation + "\"\n";
}

std::string text_findings(const std::vector<Files>& layers) {
    return brief(check_top(layers).findings);
}

std::string in_catalogue(const std::string& text) {
    return text_findings({{{default_texts + "a.pot", text}}});
}

std::string in_table(const std::string& text) {
    return text_findings({{{"interface/text/a.lng", text}}});
}

/// The findings of one rule, where the files are too short to satisfy the others.
std::vector<Finding> missing_texts(const std::vector<Files>& layers, std::optional<Game> game = Game::as2) {
    std::vector<std::string> paths;
    for (const auto& [path, text] : layers.back()) paths.push_back("res:/" + path);
    std::vector<Finding> findings = check(test::layered(layers, {.game = game}), paths).findings;
    std::erase_if(findings, [](const Finding& finding) { return finding.rule != "missing-text"; });
    return findings;
}

}  // namespace

TEST_CASE("a catalogue may have all that gettext and released mods write", "[texts]") {
    CHECK(in_catalogue("\xEF\xBB\xBF#, fuzzy\r\nmsgid \"\"\r\nmsgstr \"\"\r\n\"Language: en\\n\"\r\n\r\n;/// cars\n"
                       "msgctxt \"a\" # why\nmsgid \"\"\n\"say \\\"go\\\" \"\n\"\\\\\"\nmsgstr \"\"#, fuzzy\n"
                       "msgid \"\"\nmsgstr \"\"\n"
                       "msgctxt \"b\"\nmsgid \"gun\"\nmsgid_plural \"guns\"\nmsgstr[0] \"\"\nmsgstr[1] \"\"\n"
                       "#~ msgid \"old")
              .empty());
}

TEST_CASE("a mistake in a catalogue gives one finding, and reading goes on", "[texts]") {
    const std::string next = po_entry("z", "<oops");
    const std::string expected = " unclosed-markup@5";
    CHECK(in_catalogue("msgctxt \"a\"\"\nmsgid \"A\"\nmsgstr \"\"\n" + next) == "malformed-catalogue@1" + expected);
    CHECK(in_catalogue(po_entry("a", "the \"big\" one") + next) == "malformed-catalogue@2" + expected);
    CHECK(in_catalogue("msgctxt \"a\"\nmsgid \"A\nmsgstr \"\"\n" + next) == "malformed-catalogue@2" + expected);
    CHECK(in_catalogue("msgtxt \"a\"\nmsgid \"A\"\nmsgstr \"\"\n" + next) == "malformed-catalogue@1" + expected);
    CHECK(in_catalogue("msgctxt \"a\"\nmsgid \"A\"\n\n" + next) == "malformed-catalogue@2" + expected);
    CHECK(in_catalogue("msgctxt \"a\"\nmsgid\nmsgstr \"\"\n" + next) == "malformed-catalogue@2" + expected);
    CHECK(in_catalogue(po_entry("y", "Y") + "msgtxt \"a\"\nmsgid \"A\"\nmsgstr \"\"\n") == "malformed-catalogue@4");
}

TEST_CASE("an entry without a key, or a fuzzy one, is ignored", "[texts]") {
    CHECK(in_catalogue("msgid \"Cart\"\nmsgstr \"\"\n") == "ignored-text@1");
    CHECK(in_catalogue("#, c-format, fuzzy\n" + po_entry("a", "A") + po_entry("a", "B")) == "ignored-text@2");
}

TEST_CASE("texts are UTF-8", "[texts]") {
    CHECK(in_catalogue(po_entry("a", "\xD2\xE0\xED\xEA") + po_entry("b", "\xC4\xE0")) == "wrong-encoding@2");
    CHECK(in_catalogue(std::string("\xFF\xFEm\0s\0g\0", 8)) == "wrong-encoding@1");
    CHECK(in_table("{tags\n{\"a\" \"\xD2\xE0\xED\xEA\"}}") == "wrong-encoding@2");
    CHECK(in_table("; \xD2\xE0\xED\xEA\n{tags {\"a\" \"Tank\"}}").empty());
    CHECK(in_table("{tags {\"a\" \"\xD0\x94\xD0\xB0\"}}").empty());
}

TEST_CASE("a text table is a `tags` block", "[texts]") {
    CHECK(in_table(R"({texts {"a" "A"}})") == "unknown-key@1");
}

TEST_CASE("the texts that a table includes are checked too", "[texts]") {
    CHECK(text_findings({{{"interface/text/a.lng", R"({tags (include "b.inc")})"},
                          {"interface/text/b.inc", "\n{\"a\" \"<A\"}"}}}) == "unclosed-markup@2");
}

TEST_CASE("markup must be closed", "[texts]") {
    CHECK(in_table(R"({tags {"a" "<c(ff0000)>red</c> at <<20 m, or >5"}})").empty());
    CHECK(in_table(R"({tags {"a" "<c(ff0000)>red</c"}})") == "unclosed-markup@1");
}

TEST_CASE("of two texts with one key, the one that is not shown is reported", "[texts]") {
    CHECK(in_table("{tags\n{\"a\" \"A\"}\n{\"A\" \"B\"}}") == "duplicate-text@2");
    CHECK(in_catalogue(po_entry("a", "A") + po_entry("a", "B")) == "duplicate-text@4");
    CHECK(in_table(R"({tags {"a" {"x" "A"}} {"a" {"y" "B"}} {"b" "B" {"x" "C"}}})").empty());

    const Files game = {{"interface/text/desc.lng", R"({tags {"entity" {"jeep" "Jeep"}}})"}};
    const std::string renamed = R"({tags {"desc" {"entity" {"jeep" "Car"}}}})";
    CHECK(text_findings({game, {{"interface/text/#mine.lng", renamed}}}) == "duplicate-text@1");
    CHECK(text_findings({game, {{"interface/text/desc/entity.lng", R"({tags {"jeep" "Car"}})"}}}).empty());
}

TEST_CASE("the mistakes of a copied text file are not the mod's", "[texts]") {
    const Files game = {{"interface/text/a.lng", R"({tags {"a" "<A"} {"a" "B"}})"}};
    CHECK(text_findings({game, game}).empty());
}

TEST_CASE("languages neither hide nor repeat each other", "[texts]") {
    const Files game = {{default_texts + "a.pot", po_entry("a", "A") + po_entry("b", "B")}};
    CHECK(text_findings({game,
                         {{german_texts + "a.po", po_entry("a", "A", "Ah")},
                          {"localizations/fr/interface/text/a.po", po_entry("a", "A", "Oh")},
                          {default_texts + "0.pot", po_entry("a", "Mine")}}})
              .empty());
}

TEST_CASE("a text file that replaces the game's must keep its keys", "[texts]") {
    const Files game = {{"interface/text/desc.lng", R"({tags {"jeep" "Jeep"} {"tank" "Tank"} {"gun" "Gun"}})"}};
    Files mod = {{"interface/text/desc.lng", R"({tags {"JEEP" "Car"}})"}};
    const CheckResult result = check_top({game, mod});
    REQUIRE(brief(result.findings) == "lost-texts@1");
    CHECK(result.findings[0].message.find("2 texts") != std::string::npos);

    mod["interface/text/#rest.lng"] = R"({tags {"desc" {"tank" "Tank"} {"gun" "Gun"}}})";
    CHECK(text_findings({game, mod}).empty());
}

TEST_CASE("a text keeps the placeholders of its original", "[texts]") {
    const auto translated = [](const std::string& text) {
        return text_findings({{{german_texts + "a.po", po_entry("a", "%1% hit %2%", text)}}});
    };
    CHECK(translated("%2%%1%, 5% oder 10%").empty());
    CHECK(translated("").empty());
    CHECK(translated("%1% traf %2") == "changed-placeholder@3");
    CHECK(translated("%1% %2% %3%") == "changed-placeholder@3");

    const Files game = {{default_texts + "a.pot", po_entry("mp/left", "%1% left")}};
    CHECK(text_findings({game, {{default_texts + "b.pot", po_entry("mp/left", "Gone")}}}) == "changed-placeholder@2");
    CHECK(text_findings({game, {{german_texts + "mp.lng", R"({tags {"left" "Fort"}})"}}}) == "changed-placeholder@1");
}

TEST_CASE("a card needs a name where the game's texts are known", "[texts]") {
    const Files roster = {
        {"set/multiplayer/units/a.set",
         "{\"smgs(usa)\" {cost 1}}\n{\"jeep\" {cost 1}}\n{\"mp/usa/smg\" {cost 1}}\n{\"cart\" {cost 1}}"}};
    const Files as2 = {
        {"interface/text/desc.lng", R"-({tags {"squad" {"smgs(usa)" "SMG"}} {"entity" {"Jeep" "Jeep"}}})-"}};
    const Files goh = {
        {default_texts + "a.pot", po_entry("desc/squad/smgs(usa)", "SMG") + po_entry("desc/entity/jeep", "Jeep")}};
    CHECK(brief(missing_texts({as2, roster})) == "missing-text@4");
    CHECK(brief(missing_texts({goh, roster}, Game::goh)) == "missing-text@4");
    CHECK(missing_texts({{{"set/a.set", "{a}"}}, roster}).empty());
}

TEST_CASE("a new soldier or item without a name is a note", "[texts]") {
    const Files game = {
        {"interface/text/desc.lng", R"({tags {"human" {"mp" {"cook" "Cook"}}} {"ammo" {"shell he" "HE"}}})"},
        {"set/breed/old.set", "{breed}"},
        {"set/stuff/flare.pattern", R"({item {desc "desc/ammo/shell he"}})"}};
    CHECK(missing_texts({game,
                         {{"set/breed/mp/cook.set", "{breed}"},
                          {"set/breed/old.set", "{breed}"},
                          {"set/stuff/shell.he.ammo", "{item}"},
                          {"set/stuff/red", R"({from "flare pattern"})"}}})
              .empty());
    const std::vector<Finding> findings =
        missing_texts({game, {{"set/breed/mp/baker.set", "{breed}"}, {"set/stuff/shell.ap.ammo", "{item}"}}});
    REQUIRE(findings.size() == 2);
    CHECK(findings[0].message.find("`desc/human/mp/baker`") != std::string::npos);
    CHECK(findings[1].message.find("`desc/ammo/shell ap`") != std::string::npos);
    CHECK(findings[1].severity == Severity::note);
}

TEST_CASE("an army, a map and a mission need the texts that they name", "[texts]") {
    const Files game = {
        {"interface/text/#all.lng",
         R"({tags {"mp" {"army" {"red" "Red"}}} {"mission" {"single" {"ford" {"name" "Ford"} {"go" "Go"}}}}})"}};
    const auto mod = [](const std::string& army, const std::string& map) {
        return Files{{"set/multiplayer/armies/a.set", "{army {title \"mp/army/" + army + "\"}}"},
                     {"map/single/" + map + "/map", "\n{map}"},
                     {"map/single/" + map + "/0.mi", "{mission {Helpers {tasks\n\n{\"a\" {desc \"$/go\"}}}}}"}};
    };
    CHECK(missing_texts({game, mod("red", "ford")}).empty());
    CHECK(missing_texts({game, {{"set/multiplayer/armies/a.set", R"({army {title "Red Army"}})"}}}).empty());
    CHECK(brief(missing_texts({game, mod("blue", "ford")})) == "missing-text@1");
    CHECK(brief(missing_texts({game, mod("red", "hill")})) == "missing-text@3 missing-text@2");
}

TEST_CASE("a damage report names a text, or has its own words", "[texts]") {
    const Files game = {{"interface/text/component.lng", R"({tags {"gun_broken" "Gun broken"}})"}};
    const auto reporting = [&](const std::string& text) {
        const std::string script = R"({"tank" {on spawn {damage_report "gun" ")" + text + "\"}}}";
        return brief(missing_texts({game, {{"set/interaction_entity/tank.set", script}}}));
    };
    CHECK(reporting("component/gun_broken").empty());
    CHECK(reporting("<c(ff0000)>Jammed</c>").empty());
    CHECK(reporting("component/gun_brkoen") == "missing-text@1");
}
