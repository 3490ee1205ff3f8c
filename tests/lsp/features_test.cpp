#include <algorithm>

#include "extkit/document/format.hpp"
#include "lsp/editor.hpp"
#include "support/catch.hpp"

namespace extkit::test {
namespace {

using lsp::Json;
using lsp::Object;

constexpr const char* edited_file = "resource/set/a.set";

struct OpenMod {
    TempFolder folder = {{edited_file, ""},
                         {"resource/set/lib/gaits.inc", "; A row.\n; In km/h.\n(define \"gait\" {%name %s 2 400})\n"},
                         {"resource/set/lib/pair.inc", "{pair %left %right}"},
                         {"resource/set/user.set", "(include \"lib/gaits.inc\")\n(\"gait\" name(a) s(1))"},
                         {"resource/set/stranger.set", "(define \"gait\") (\"gait\")"},
                         {"resource/set/stuff/rifle/mosin", "{item}"},
                         {"resource/set/stuff/rifle/rifle.ammo", "{item}"},
                         {"resource/set/breed/rus/sniper.set", R"({breed {inventory {item "Mosin"}}})"},
                         {"resource/entity/cart/cart.def", "{game_entity}"}};
    Editor editor{folder, R"({"standalone": true})"};

    /// The text starts on line 1.
    Editor& with(const std::string& text) {
        editor.type(edited_file, "(include \"lib/gaits.inc\")\n" + text);
        return editor;
    }
    Lines definition(const std::string& text) { return with(text).places("definition"); }
    std::string hover(const std::string& text) {
        return folder.relative(with(text).ask("hover")["contents"]["value"].text());
    }
    Lines choices(const std::string& text) { return each(with(text).ask("completion"), "label"); }
    std::string completed(const std::string& text, const std::string& label) {
        const Json items = with(text).ask("completion");
        for (const Json& item : items.items()) {
            if (item["label"].text() != label) continue;
            const std::string whole = editor.edited(lsp::Array(1, item["textEdit"]));
            return whole.substr(whole.find('\n') + 1);
        }
        return "not offered";
    }
};

}  // namespace

TEST_CASE_METHOD(OpenMod, "a call leads to the define that it reaches") {
    CHECK(definition(R"(("ga|it"))") == Lines{"resource/set/lib/gaits.inc 2:8"});
    CHECK(definition(R"((define "gait") ("gait"|) (define "gait"))") == Lines{"resource/set/a.set 1:8"});
    CHECK(definition(R"((mod "mp" (define "gait") ("ga|it")))") == Lines{"resource/set/a.set 1:18"});
    CHECK(definition(R"((define "never" ("ga|it")))") == Lines{"resource/set/lib/gaits.inc 2:8"});
    CHECK(definition(R"((define "call" (%0)) ("call" args "ga|it"))") == Lines{"resource/set/lib/gaits.inc 2:8"});
    CHECK(definition(R"(("no|thing"))").empty());
}

TEST_CASE_METHOD(OpenMod, "a path leads to its file, even one that is pasted together") {
    CHECK(definition(R"((include "LIB/pa|ir.inc" left(1)))") == Lines{"resource/set/lib/pair.inc 0:0"});
    CHECK(definition(R"((define "get" (include "lib/%0.inc")) ("get" args pa|ir))") ==
          Lines{"resource/set/lib/pair.inc 0:0"});
}

TEST_CASE_METHOD(OpenMod, "an item, a breed or an entity leads to its file") {
    CHECK(definition(R"({inventory {item "mo|sin"}})") == Lines{"resource/set/stuff/rifle/mosin 0:0"});
    CHECK(editor.places("references") == Lines{"resource/set/a.set 1:17", "resource/set/breed/rus/sniper.set 0:24"});
    CHECK(definition(R"({item "mosin" filling "am|mo rifle" 5})") == Lines{"resource/set/stuff/rifle/rifle.ammo 0:0"});
    CHECK(definition(R"((define "man" {Human "%side/%kind"}) ("man" side(rus) kind(sni|per)))") ==
          Lines{"resource/set/breed/rus/sniper.set 0:0"});
    CHECK(definition(R"({entity "ca|rt"})") == Lines{"resource/entity/cart/cart.def 0:0"});
}

TEST_CASE_METHOD(OpenMod, "states and constraints lead to their blocks") {
    const std::string machines = "{Machine \"a\" {State \"s\"}}\n{Machine \"b\" {State \"s\" {On \"s\" {To \"|s\"}}}}";
    CHECK(definition(machines) == Lines{"resource/set/a.set 2:20"});
    CHECK(editor.places("references") == Lines{"resource/set/a.set 2:36"});
    CHECK(definition(R"({Constraint "up"} {Interaction "i" {Any {Use u|p}}})") == Lines{"resource/set/a.set 1:12"});
    CHECK(definition(R"({FSM "human" {Start "id|le"} {State "Idle"}})") == Lines{"resource/set/a.set 1:35"});
    CHECK(definition(R"({Interaction "i"} {Scenario "s" {Queue "me" "|i"}})") == Lines{"resource/set/a.set 1:13"});
}

TEST_CASE_METHOD(OpenMod, "references are those in the files that are read together") {
    const Object all = {{"context", Object{{"includeDeclaration", true}}}};
    CHECK(with(R"(("ga|it"))").places("references", all) ==
          Lines{"resource/set/a.set 1:1", "resource/set/lib/gaits.inc 2:8", "resource/set/user.set 1:1"});
    CHECK(with(R"((include "lib/ga|its.inc"))").places("references") ==
          Lines{"resource/set/a.set 0:9", "resource/set/a.set 1:9", "resource/set/user.set 0:9"});
}

TEST_CASE_METHOD(OpenMod, "hovering shows what a call, an include or arithmetic yields") {
    CHECK(hover(R"(("gait" name(a) s(1)) ("ga|it" name(b) s(5)))") ==
          "`(\"gait\" name(…) s(…))`, defined in `gaits.inc`, line 3\n\n```text\nA row.\nIn km/h.\n```\n\n"
          "```gem-ext\n{b 5 2 400}\n```");
    CHECK(hover(R"((inc|lude "lib/pair.inc" left(1) right("```")))") ==
          "`resource/set/lib/pair.inc`\n\n````gem-ext\n{pair 1 \"```\"}\n````");
    CHECK(hover("{a (+ 1 (* |2 3))}") == "= `7.0`");
    CHECK(hover("; wa|lk").empty());
}

TEST_CASE_METHOD(OpenMod, "hovering over a speed row shows m/s and its playback rate") {
    const std::string row = "9 km/h = **2.5 m/s**, turning 400°/s\n\nPlayback rate **4.5** = S / A × As = 9 / 2 × 1";
    CHECK(hover(R"({Chassis "foot" {Run {Wa|lk 9 2 400}}})").starts_with(row));
    CHECK(hover(R"({Chassis "foot" {Run ("gait" name(Walk) s(|9))}})").starts_with(row));
    CHECK(hover(R"({Chassis "foot" {Run {Wa|lk 9 0 400}}})").find("no playback rate") != std::string::npos);
    CHECK(hover(R"({Chassis "foot" {Strafe {Le|ft 5 0 0 18 1.1 "a" "b"}}})")
              .starts_with("18 km/h = **5 m/s**, on paths under 5 m\n\nPlayback rate of the torso **1.1**"));
}

TEST_CASE_METHOD(OpenMod, "the schema explains keys and completes them") {
    const auto offers = [&](const std::string& name, const std::string& text, const char* label) {
        editor.type(name, text);
        return std::ranges::count(each(editor.ask("completion"), "label"), label) == 1;
    };
    const std::string cart = "resource/entity/cart/cart.def";
    CHECK(offers(cart, "{game_entity {ma|", "mass"));
    CHECK(offers(cart, R"({actor {Chassis "foot" {Run {|}}}})", "Sneak"));
    CHECK(!offers(cart, R"({actor {Chassis "foot" {Crawl {|}}}})", "Sneak"));
    CHECK(offers(cart, R"({actor {extender "|"}})", "vitality"));
    CHECK(offers(cart, R"({actor {extender "vitality" {|}}})", "Stamina"));
    CHECK(offers("resource/set/new.ext", R"({Machine "m" {State "s" {|}}})", "On"));
    CHECK(offers("extkit.ext", "{Project {|}}", "Baseline"));

    editor.type(cart, R"({game_entity (include "load.inc")})");
    folder.write("resource/entity/cart/load.inc", "{mass 5}");
    editor.type("resource/entity/cart/load.inc", "{ma|ss 5}");
    const std::string meaning = editor.ask("hover")["contents"]["value"].text();
    CHECK(meaning.starts_with("`{mass number}`: "));
    CHECK(meaning.ends_with("Unit: kg"));
}

TEST_CASE_METHOD(OpenMod, "inlay hints name the columns of speed rows") {
    const Json hints =
        with(R"({Chassis "foot" {Run {Walk (* 3 3) 2 400} ("gait" name(Fast) s(9))} {Injured 1}})").ask("inlayHint");
    REQUIRE(each(hints, "label") == Lines{"speed:", "animation:", "turn:"});
    CHECK(hints.items()[0]["position"]["character"].count() == 27);
}

TEST_CASE_METHOD(OpenMod, "macros and their arguments are completed") {
    CHECK(choices(R"((define "early") ("|") (define "late"))") == Lines{"early", "gait"});
    CHECK(choices("(|") == Lines{"define", "include", "mod", "gait"});
    CHECK(completed("{a (\"ga|}", "gait") == "{a (\"gait\"}");
    CHECK(completed(R"(("g|x"))", "gait") == R"(("gait"))");
    CHECK(choices(R"(("gait" name(a) |))") == Lines{"s"});
    CHECK(completed("(\"gait\" n|", "name") == "(\"gait\" name()");
    CHECK(choices(R"((include "lib/pair.inc" |))") == Lines{"left", "right"});
    CHECK(choices(R"(("gait" name(|)))").empty());
    CHECK(choices("; (|").empty());
}

TEST_CASE_METHOD(OpenMod, "paths and states are completed") {
    CHECK(choices(R"((include "|"))") == Lines{"breed/", "lib/", "stuff/", "stranger.set", "user.set"});
    CHECK(completed("(include \"/set/lib/p|", "pair.inc") == "(include \"/set/lib/pair.inc\"");
    CHECK(choices(R"((include "../../|"))").empty());
    CHECK(choices(R"({Machine "m" {State "a" {On "e" {To "|"}}} {Final "z"}})") == Lines{"a", "z"});
    CHECK(choices(R"({Interaction "i"} {Scenario "s" {Queue "me" |}})") == Lines{"i"});
}

TEST_CASE_METHOD(OpenMod, "formatting gives what fmt gives, and leaves a broken file alone") {
    for (const char* text : {"{a\r\n{b   \"ж\"}\r\n}\r\n{c}\r\n", "{a}\n\n\n\n{a}\n", "{a}", "  {a}\n", "{a}\n"}) {
        editor.type(edited_file, text);
        CHECK(editor.edited(editor.ask("formatting")) == format_text(text).bytes);
    }
    CHECK(with("{a   ").ask("formatting").is_null());
    REQUIRE(editor.notices.size() == 1);
    CHECK(editor.notices[0].starts_with("extkit: `a.set` was not formatted: line 2: "));
}

TEST_CASE_METHOD(OpenMod, "the outline and the folds follow the blocks") {
    const Json symbols =
        with("; a\n; b\n(define \"m\"\n{x})\n{Chassis \"foot\"\n{Injured 0.5}\n}\n{open {").ask("documentSymbol");
    REQUIRE(each(symbols, "name") == Lines{"lib/gaits.inc", "m", "Chassis \"foot\"", "open"});
    CHECK(each(symbols.items()[2]["children"], "detail") == Lines{"0.5"});
    CHECK(to_string(editor.ask("foldingRange")) ==
          R"([{"endLine": 2, "kind": "comment", "startLine": 1}, {"endLine": 4, "startLine": 3}, )"
          R"({"endLine": 6, "startLine": 5}])");
    CHECK(with(std::string(50'000, '{')).ask("documentSymbol").items().size() == 2);
}

TEST_CASE_METHOD(OpenMod, "a fragment is expanded as its includer reads it") {
    with(R"({outer (include "lib/pair.inc" left(1) right(2))})");
    editor.open("resource/set/lib/pair.inc");
    const Json expansion = editor.ask("extkit/expand");
    CHECK(expansion["text"].text() == "{pair 1 2}\n");
    CHECK(expansion["root"].text() == folder.path(edited_file));
    editor.close("resource/set/lib/pair.inc");
    CHECK(to_string(editor.ask("extkit/expand")) == to_string(expansion));
}

}  // namespace extkit::test
