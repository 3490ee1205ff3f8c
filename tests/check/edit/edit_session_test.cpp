#include "extkit/check/edit_session.hpp"

#include "extkit/report/edits.hpp"
#include "support/catch.hpp"
#include "support/findings.hpp"
#include "support/temp_folder.hpp"

namespace extkit::test {
namespace {

/// A session over `a.ext` and its neighbours in memory.
struct Editing {
    explicit Editing(const std::string& text, EditOptions options = {}, const std::string& included = "")
        : session(layered({{{"a.ext", text}, {"b.inc", included}}}), std::move(options)) {}

    /// The text of the first changed file, or else the rule that refused.
    [[nodiscard]] std::string after(const Loaded<std::vector<ChangedValue>>& edit) const {
        return edit.ok() ? session.files().at(0).after : edit.findings.back().rule;
    }

    EditSession session;
};

constexpr const char* edited = "res:/a.ext";

std::string inserted(const std::string& text, const char* query, const char* block,
                     Placement placement = Placement::inside) {
    Editing editing(text);
    return editing.after(editing.session.insert(edited, query, block, placement));
}

std::string removed(const std::string& text, const char* query) {
    Editing editing(text);
    return editing.after(editing.session.remove(edited, query));
}

std::string replaced(const std::string& text, const char* query, const char* block) {
    Editing editing(text);
    return editing.after(editing.session.replace(edited, query, block));
}

}  // namespace

TEST_CASE("inserted text takes the indentation, line ends and brackets of its neighbours", "[session]") {
    CHECK(inserted("{a\r\n  {b 1} ; why\r\n\r\n}\r\n", "a", "{c\n\t{d}\n}") ==
          "{a\r\n  {b 1} ; why\r\n  {c\r\n    {d}\r\n  }\r\n\r\n}\r\n");
    CHECK(inserted("{a\r\t{b}\r}", "a", "\n    {c\n        {d}\n    }\n") == "{a\r\t{b}\r\t{c\r\t\t{d}\r\t}\r}");
    CHECK(inserted("<a <b>>", "a", "{c \"{\"}") == "<a <b> <c \"{\">>");
    CHECK(inserted("{a\n\t{b}}", "a", "{c}") == "{a\n\t{b}\n\t{c}}");
    CHECK(inserted("{a 1}", "a", "{c} ; why") == "{a 1\n\t{c} ; why\n}");
    CHECK(inserted("{a\n}", "a", "{c}") == "{a\n\t{c}\n}");
    CHECK(inserted("{a}\n; of b\n{b}", "b", "{c}", Placement::before) == "{a}\n{c}\n; of b\n{b}");
    CHECK(inserted("\xEF\xBB\xBF{a}", "a", "{c}", Placement::before) == "\xEF\xBB\xBF{c}\n{a}");
    CHECK(inserted("{a} ; of a\n{b}", "a", "{c}", Placement::after) == "{a} ; of a\n{c}\n{b}");
    CHECK(inserted("{a {b} {d}}", "a/b", "{c}", Placement::after) == "{a {b} {c} {d}}");
    CHECK(inserted("{a {b} {d}}", "a/b", "{c} ; why", Placement::after) == "{a {b}\n\t{c} ; why\n\t{d}}");
    CHECK(inserted("{a} ; end", "", "{c}") == "{a} ; end\n{c}");
    CHECK(inserted("", "", "{c}") == "{c}\n");
    CHECK(inserted("{a}\n}\n", "", "{c}") == "{a}\n{c}\n}\n");
}

TEST_CASE("inserted text takes the encoding of the whole file", "[session]") {
    CHECK(inserted("{a} ; \xE6\xE6", "a", "{b \"\xD1\x8F\"}") == "{a {b \"\xFF\"}} ; \xE6\xE6");
    CHECK(inserted("{a} ; \xD0\xB6", "a", "{b \"\xD1\x8F\"}") == "{a {b \"\xD1\x8F\"}} ; \xD0\xB6");
    CHECK(inserted("{a} ; \xE6\xE6", "a", "{b \"\xE4\xB8\xAD\"}") == "bad-edit");

    Editing editing("{a \"\xE6\xE6\"}\n{b \"x\"}\n");
    REQUIRE(editing.session.remove(edited, "a").ok());
    CHECK(editing.after(editing.session.set(edited, "b", {"\xD1\x8F"})) == "{b \"\xFF\"}\n");
    REQUIRE(editing.session.set(edited, "b", {"x"}).ok());
    CHECK(editing.after(editing.session.replace(edited, "b", "{c \"\xD1\x8F\"}")) == "{c \"\xFF\"}\n");
}

TEST_CASE("removing and replacing keep every other byte", "[session]") {
    CHECK(removed("{a\r\n\t{b\r\n\t\t{b}\r\n\t}\r\n\t{c}\r\n}", "**/b") == "{a\r\n\t{c}\r\n}");
    CHECK(removed("{a\n\t{b} ; why\n}", "a/b") == "{a\n\t; why\n}");
    CHECK(removed("{a {b} {c} {b}}", "a/b") == "{a {c}}");
    CHECK(removed("{a x{b}y}", "a/b") == "{a x y}");
    CHECK(removed("{a}\n{b}", "b") == "{a}");
    CHECK(replaced("{a\n\t{b 1} ; why\n}", "a/b", "{c\n  {d}\n}") == "{a\n\t{c\n\t\t{d}\n\t} ; why\n}");
    CHECK(replaced("{a {b}}", "a/b", "{c} ; why") == "{a {c} ; why\n}");
}

TEST_CASE("an edit that cannot be made exactly is refused", "[session]") {
    for (const char* text : {"{b", "{b}}", "b 1", " ", "{b \"\xE6\"}"}) CHECK(inserted("{a}", "a", text) == "bad-edit");
    CHECK(inserted("{a}", "a", "(include \"nowhere.inc\")") == "missing-include");
    CHECK(inserted("{a}", "b", "{c}") == "no-match");
    CHECK(inserted("{a}", "a[", "{c}") == "bad-edit");
    CHECK(inserted("{a", "a", "{c}") == "unclosed-block");
    CHECK(removed("{a}", "") == "bad-edit");
    CHECK(removed("(define \"m\" {a})\n(\"m\")", "a") == "shared-value");
    CHECK(removed("(define \"m\" {a %x})\n(\"m\" x({b}))", "a/b") == "bad-edit");
    CHECK(inserted("(define \"m\" {x 1})\n{a {b}\n(mod \"mp\" (\"m\"))}", "a/b", "(define \"m\" {x 2})",
                   Placement::after) == "bad-edit");
}

TEST_CASE("a shared edit changes a macro or an included file once", "[session]") {
    Editing macro("(define \"m\" {a})\n(\"m\") (\"m\")", {.shared = true});
    CHECK(macro.after(macro.session.insert(edited, "a", "{b}")) == "(define \"m\" {a {b}})\n(\"m\") (\"m\")");
    Editing included("(include \"b.inc\")", {.shared = true}, "{a}\n{b}\n");
    CHECK(included.after(included.session.remove(edited, "a")) == "{b}\n");
}

TEST_CASE("a file that is only in memory cannot be committed, and is named", "[session]") {
    Editing editing("{a 1}");
    REQUIRE(editing.session.insert(edited, "a", "{b}").ok());
    const std::vector<Finding> findings = editing.session.commit().findings;
    REQUIRE(brief(findings) == "unwritable-file@0");
    CHECK(findings[0].location.file == "a.ext");
}

TEST_CASE("a block that would take the presets of an item is refused", "[session]") {
    EditSession session(layered({{{"set/stuff/gun/a", "{item}"}, {"set/stuff/gun/.presets", "{preset}"}}}));
    REQUIRE(session.read("res:/set/stuff/gun/a").root()["item"]["preset"]);
    CHECK_FALSE(session.insert("res:/set/stuff/gun/a", "item", "{first}", Placement::before).ok());
    CHECK(session.insert("res:/set/stuff/gun/a", "item", "{last}").ok());
    CHECK(session.replace("res:/set/stuff/gun/a", "item", "{weapon}").ok());
}

TEST_CASE("nodes stay usable while other edits move their text", "[session]") {
    Editing editing("(define \"m\" {row %x})\n{a fast \"s\"}\n(\"m\" x(1))\n(\"m\" x(2))\n{gone}\n");
    EditSession& session = editing.session;
    const Document document = session.read(edited);
    const Node root = document.root();
    REQUIRE(session.insert(edited, root["a"], "{first}", Placement::before).ok());
    REQUIRE(session.set(edited, root["a"], {"slow", "12", "a \"b\""}).ok());
    REQUIRE(session.remove(edited, root["gone"]).ok());
    const auto change = session.set(edited, root["row"].value(0), {2.5});
    CHECK(editing.after(change) ==
          "(define \"m\" {row %x})\n{first}\n{a slow \"12\" \"a \\\"b\\\"\"}\n(\"m\" x(1))\n(\"m\" x(2.5))\n");
    CHECK(change.value.at(0).path == "row#2");

    CHECK(editing.after(session.remove(edited, root["gone"])) == "no-match");
    CHECK(editing.after(session.remove(edited, root["never"])) == "no-match");
    CHECK(editing.after(session.remove(edited, read_text("{a}").root()["a"])) == "no-match");
    CHECK(editing.after(session.remove(edited, root["a"].value(0))) == "bad-edit");
}

TEST_CASE("a session previews and commits edits of several files", "[session]") {
    const TempFolder folder = {{"human.ext", "{Chassis \"foot\"\n\t{Run {Walk 5 2 300}}\n\t{Swim}\n}\n"},
                               {"dog.ext", "{mass 9}"}};
    const std::string path = folder.path("human.ext");
    const extkit::Workspace workspace(path);
    extkit::EditSession edit(workspace);
    const bool is_staged = edit.set(path, "chassis[foot]/run/walk", {6, 1.8, 400}).ok() &&
                           edit.insert(path, "chassis[foot]", "{Injured 0.5}").ok() &&
                           edit.remove(path, "chassis[foot]/swim").ok();
    const std::string preview = extkit::to_diff(edit.files());
    REQUIRE(is_staged);
    CHECK(preview.find("-\t{Swim}\n") != std::string::npos);
    CHECK(workspace.read(path).root()["chassis"]["swim"]);
    REQUIRE(edit.set(folder.path("dog.ext"), "mass", {10}).ok());

    SECTION("all together") {
        CHECK(edit.commit().value.size() == 2);
        CHECK(folder.read("human.ext") == "{Chassis \"foot\"\n\t{Run {Walk 6 1.8 400}}\n\t{Injured 0.5}\n}\n");
        CHECK(edit.files().empty());
        REQUIRE(edit.set(folder.path("dog.ext"), "mass", {11}).ok());
        CHECK(edit.commit().value.size() == 1);
        CHECK(folder.read("dog.ext") == "{mass 11}");
    }
    SECTION("or not at all") {
        folder.write("human.ext", "; saved meanwhile");
        CHECK(edit.commit().findings.back().rule == "unwritable-file");
        CHECK(folder.read("dog.ext") == "{mass 9}");
        CHECK(edit.files().size() == 2);
    }
}

TEST_CASE("a commit refuses a new error, reports a new warning and lets old ones be", "[session]") {
    const std::string text =
        "{Machine \"m\"\n{State \"a\" {On \"go\" {To \"b\"}}}\n{State \"b\"}\n}\n{Machine \"old\" {State \"x\" {On "
        "\"go\" {To \"y\"}}}}\n";
    const TempFolder folder = {{"m.ext", text}};
    const std::string path = folder.path("m.ext");
    EditSession session{Workspace(path)};
    REQUIRE(session.remove(path, "machine[m]/state[b]").ok());
    CHECK(brief(session.commit().findings) == "unknown-state@2");
    CHECK(folder.read("m.ext") == text);

    REQUIRE(session.insert(path, "machine[m]", "{State \"b\"}\n{State \"island\"}").ok());
    const auto done = session.commit();
    CHECK(done.ok());
    CHECK(brief(done.findings) == "unreachable-state@4");
}

TEST_CASE("staged text is saved with its edits, and a base's file as a copy", "[session]") {
    const TempFolder folder = {{"game/resource/properties/a.ext", "{mass 1}"},
                               {"mod/resource/properties/b.ext", "{mass 1}"}};
    const std::string own = folder.path("mod/resource/properties/b.ext");
    const std::string fresh = folder.path("mod/resource/properties/c.ext");
    Workspace workspace(folder.path("mod"), {.bases = {folder.path("game")}});
    workspace.set_text(own, "{mass 2} ; unsaved");
    workspace.set_text(fresh, "{mass 2}");
    CHECK(brief(EditSession(workspace).remove("res:/properties/a.ext", "mass").findings) == "inherited-file@0");

    EditSession session(workspace, {.into = folder.path("mod")});
    for (const std::string& path : {own, fresh, std::string("res:/properties/a.ext")})
        REQUIRE(session.set(path, "mass", {3}).ok());
    REQUIRE(session.commit().ok());
    CHECK(folder.read("mod/resource/properties/b.ext") == "{mass 3} ; unsaved");
    CHECK(folder.read("mod/resource/properties/c.ext") == "{mass 3}");
    CHECK(folder.read("game/resource/properties/a.ext") == "{mass 1}");
    REQUIRE(session.set("res:/properties/a.ext", "mass", {4}).ok());
    REQUIRE(session.commit().ok());
    CHECK(folder.read("mod/resource/properties/a.ext") == "{mass 4}");
}

TEST_CASE("staged text is not saved over what was written since the session began", "[session]") {
    const TempFolder folder = {{"a.ext", "{mass 1}"}};
    Workspace workspace(folder.path());
    workspace.set_text(folder.path("a.ext"), "{mass 2}");
    EditSession session(workspace);
    folder.write("a.ext", "; saved meanwhile");
    REQUIRE(session.set(folder.path("a.ext"), "mass", {3}).ok());
    CHECK_FALSE(session.commit().ok());
    CHECK(folder.read("a.ext") == "; saved meanwhile");
}

TEST_CASE("an edit cannot rest on staged text that is not saved with it", "[session]") {
    const TempFolder folder = {{"a.set", "(include \"b.inc\") {a}"}, {"b.inc", ""}};
    Workspace workspace(folder.path(), {.standalone = true});
    workspace.set_text(folder.path("b.inc"), "(define \"m\" {b})");
    EditSession session(workspace);
    REQUIRE(session.insert(folder.path("a.set"), "a", "(\"m\")").ok());
    CHECK_FALSE(session.commit().ok());
    CHECK(folder.read("a.set") == "(include \"b.inc\") {a}");
}

TEST_CASE("an edit does not leave a Windows-1251 file that passes for UTF-8", "[session]") {
    CHECK(removed("{a \"\xCD\xB3\"} {b \"\xEF\xF0\"}", "b") == "bad-edit");
    CHECK(removed("{a} {b \"\xEF\xF0\"}", "b") == "{a}");
}

}  // namespace extkit::test
