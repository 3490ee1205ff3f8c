// Copying a call that is like an earlier one gives what reading it again gives.

#include <algorithm>
#include <array>
#include <random>
#include <string>

#include "expand/expand.hpp"
#include "expand/tree.hpp"
#include "extkit/report/check.hpp"
#include "support/catch.hpp"
#include "support/findings.hpp"
#include "support/nodes.hpp"
#include "workspace/store.hpp"

using namespace extkit;

namespace {

/// Writes a script whose few macros call each other over and over, with few different arguments.
class RepetitiveScript {
public:
    explicit RepetitiveScript(unsigned seed) : chance_(seed) {}

    test::Files files() {
        std::string text = "(include \"defines.inc\")\n";
        for (std::size_t macro = 0; macro < macro_count; ++macro)
            text += "(define \"m" + std::to_string(macro) + "\"\n" + actions(macro, 2) + "{delay 1\n" +
                    actions(macro, 3) + "})\n";
        text += "{entities\n";
        for (const std::string entity : {"tank", "car", "tank"}) {
            text += "{\"" + entity + "\"\n";
            for (const std::string event : {"boom", "bang"})
                text += "{on \"" + event + "\"\n" + actions(macro_count, 4) + "}\n";
            text += "}\n";
        }
        const std::string folder = "set/interaction_entity/";
        return {{folder + "entity.set", text + "}"},
                {folder + "defines.inc",
                 R"((define "next" } {delay 2) (define "act" {call "first"}) (define "act" {call "bang"}))"},
                {folder + "other.inc", R"((define "act" {call "other"}))"},
                {folder + "part.inc", R"({call "%x"} ("act"))"}};
    }

private:
    static constexpr std::size_t macro_count = 4;

    /// They call only the first `callable` macros, so that none calls itself.
    std::string actions(std::size_t callable, std::size_t count) {
        std::string text;
        for (std::size_t i = 0; i < count; ++i) {
            const auto roll = chance_() % 100;
            if (roll < 50 && callable > 0) {
                const char* argument = callable < macro_count && chance_() % 2 == 0 ? "x(%x)" : pick(arguments);
                text += "(\"m" + std::to_string(chance_() % callable) + "\" " + argument + ")";
            } else {
                text += roll < 96 ? pick(usual) : pick(upsetting);
            }
            text += '\n';
        }
        return text;
    }

    const char* pick(const auto& choices) { return choices[chance_() % choices.size()]; }

    static constexpr std::array arguments = {"x(boom)", "x(boom)", "x(bom)", "x(hot)"};
    static constexpr std::array usual = {
        R"({call "%x"})",
        R"(("act"))",
        R"({delay (* 2 3) {set "%x" 1}})",
        R"({if "%x" {call "%x"} {call "late"} {set "cold" 1} {delet} {delay 1 {call "%x_too"}}})",
        R"((include "part.inc" x(boom)))",
        R"((include "part.inc" y(%x) x(%y)))",
        R"((include "defines.inc"))",
        R"((include "other.inc"))",
        R"({## ("act")})"};
    static constexpr std::array upsetting = {R"((define "act" {call "%x"}))",
                                             R"((mod "mp" ("act")))",
                                             R"((mod "mp" (include "defines.inc") ("act")))",
                                             R"(("absent"))",
                                             R"({delay %y})",
                                             R"((include "part.inc" xx(1)))",
                                             R"(("next"))",
                                             R"({call "%z"})",
                                             "{delay 7,5}",
                                             "{",
                                             "}"};

    std::mt19937 chance_;
};

struct Reading {
    std::string description;  ///< Every node with its place and the calls that lead to it, and then the findings.
    bool has_copies = false;
    bool has_folds = false;
    bool is_abandoned = false;
};

Reading read_script(const test::Files& files, bool copies, const Limits& limits = {}) {
    const Workspace workspace = test::layered({files}, {.limits = limits});
    const detail::Store& store = detail::Access::store(workspace);
    const File& file = *store.find("res:/set/interaction_entity/entity.set");
    const Document document = expand(
        store,
        {.file = &file, .parsed = store.open(file).parsed, .copies_repeated_calls = copies, .folds_blocks_from = 3});
    const detail::Tree& tree = detail::Access::tree(document);

    Reading reading{.description = test::described_nodes(document),
                    .has_folds = !tree.folds.originals.empty(),
                    .is_abandoned = tree.abandoned};
    std::string& text = reading.description;
    for (std::uint32_t frame = 1; frame < tree.frames.size(); ++frame) {
        const std::uint32_t first = tree.frames[frame].first_alike;
        reading.has_copies = reading.has_copies || (first != 0 && first != frame);
    }
    // A mistake is reported for each call that has it, so a call with one is never copied.
    for (const Finding& finding : document.findings())
        text += finding.message + "@" + std::to_string(finding.location.line) + "\n";
    return reading;
}

}  // namespace

TEST_CASE("a copied call has the nodes, places and traces of one that is read") {
    std::size_t with_copies = 0;
    std::size_t with_folds = 0;
    for (unsigned seed = 0; seed < 100; ++seed) {
        const test::Files files = RepetitiveScript(seed).files();
        INFO(files.at("set/interaction_entity/entity.set"));
        const Reading copied = read_script(files, true);
        const Reading plain = read_script(files, false);
        REQUIRE(copied.description == plain.description);
        REQUIRE_FALSE(plain.has_copies);
        if (copied.has_copies) ++with_copies;
        if (copied.has_folds) ++with_folds;
    }
    CHECK(with_copies > 80);
    CHECK(with_folds > 30);
}

TEST_CASE("a copied call passes a limit at the same place as one that is read") {
    std::size_t stopped_after_copies = 0;
    for (unsigned seed = 0; seed < 120; ++seed) {
        const test::Files files = RepetitiveScript(seed).files();
        const std::array<Limits, 4> limits = {
            {{.calls = 40 + seed}, {.expanded_bytes = 20'000 + seed * 200}, {.depth = 3 + seed % 3}, {.nesting = 4}}};
        const Limits& limit = limits[seed % limits.size()];
        INFO(seed << " " << files.at("set/interaction_entity/entity.set"));
        const Reading copied = read_script(files, true, limit);
        REQUIRE(copied.description == read_script(files, false, limit).description);
        if (copied.is_abandoned && copied.has_copies) ++stopped_after_copies;
    }
    CHECK(stopped_after_copies > 30);
}

TEST_CASE("calls that differ only in the name of an argument are not alike") {
    std::string text = R"((define "m" {%a %b}))";
    for (int call = 0; call < 20'000; ++call) text += "(\"m\" a(1) b(2) x" + std::to_string(call) + "(3))";
    const test::Files files = {{"set/interaction_entity/entity.set", text}};
    CHECK_FALSE(read_script(files, true).has_copies);
}

TEST_CASE("a check that copies calls and skips their blocks equals one that reads and walks them all") {
    // A caller's rule sees a plain expansion.
    const CheckOptions in_full{.rules = {[](Reader&) {}}, .threads = 1};
    for (unsigned seed = 1000; seed < 1150; ++seed) {
        const test::Files files = RepetitiveScript(seed).files();
        INFO(files.at("set/interaction_entity/entity.set"));
        const CheckResult expected = test::check_top({files}, in_full);
        REQUIRE_FALSE(expected.findings.empty());
        REQUIRE(to_json(test::check_top({files}, {.threads = 1})) == to_json(expected));
    }
}

TEST_CASE("a large block that a script repeats is held once") {
    std::string text = R"((define "all" {delay 1)";
    for (int action = 0; action < 500; ++action) text += R"({call "boom"})";
    text += R"(}) {entities {"tank" {on "boom")";
    for (int call = 0; call < 1000; ++call) text += R"(("all"))";
    const Workspace workspace = test::layered({{{"entity.set", text + "}}}"}}});
    const detail::Store& store = detail::Access::store(workspace);
    const File& file = *store.find("res:/entity.set");
    const Document document = expand(
        store,
        {.file = &file, .parsed = store.open(file).parsed, .copies_repeated_calls = true, .folds_blocks_from = 32});
    CHECK(detail::Access::tree(document).nodes.size() < 4000);
    CHECK(document.root()["entities"]["tank"]["on"]["delay"].blocks().size() == 500);
}
