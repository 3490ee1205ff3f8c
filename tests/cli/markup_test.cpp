// Control characters and markup in names stay text, in every format of every command.

#include <algorithm>

#include <nlohmann/json.hpp>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/run_extkit.hpp"
#include "support/catch.hpp"
#include "support/temp_folder.hpp"

using namespace extkit;

namespace {

// Escape, bell, the one-character CSI, a tag, an entity, a quote, and a line that a program could take for its own.
constexpr std::string_view odd_name = "odd\x1b[2J\a\xC2\x9B<mark>&x;\"\n::forged";
constexpr std::string_view odd_spelling = "odd\x1b[2J\a\xC2\x9B<mark>&x;\\\"\\n::forged";

/// Each `@` stands for the name.
std::string filled(std::string_view text, std::string_view name) {
    std::string result;
    for (const char c : text) result += c == '@' ? name : std::string_view(&c, 1);
    return result;
}

constexpr std::string_view markup_unit = R"({actor {"@" "@"}
{Chassis "foot" {Run {Walk 5 4 360} {Normal 9 9 360} {"@" 1}} {Strafe {Forth 9 0 0 5 1 "@" "@"}}}})";
constexpr std::string_view playbook = R"(
{Interaction "@" {Channel "@" "@"} {Hold "@"} {Circle "o@" 1} {Repeat 1 {Step "@" 1}}}
{Interaction "b" {Channel "@" "b"} {Repeat 1 {Step "b" 1}}}
{Scene "@" {Floor 0 0 5 5} {Object "o@" {Position 3 3}} {Actor "@" {Position 1 1}}}
{Scenario "@" {Duration 9} {Queue "@" "@" "b"}})";
constexpr std::string_view chart = R"({Machine "@" {Var "v" "@"}
{State "@" {Enter {Do "@" "@"}} {On "go" {To "b@"}}} {State "b@" {On "go" {To "@"}}}})";
constexpr std::string_view stances = R"({FSM "@" {Start "a"} {Request "go" {priority 1}} {Request "@" {priority 2}}
{State "a" {to "@"}} {State "@" {to "a"} {tag "go"} {tag "@"}} {subset "@"}})";

struct Use {
    std::string_view words;  ///< A word with a dot names a file of the folder.
    std::string_view formats;
};

constexpr Use uses[] = {
    {"check unit.def broken.ext", "text short json sarif github"},
    {"check fixable.ext --diff", "text"},
    {"expand unit.def", "json"},
    {"get unit.def **", "text json"},
    {"set chart.ext machine/var w new --diff", "text json"},
    {"diff unit.def chart.ext", "text json"},
    {"fmt unit.def --diff", "text"},
    {"fmt broken.ext --check", "text json"},
    {"speeds unit.def", "text json csv svg"},
    {"move unit.def --distance 5 --strafe forth", "text json svg"},
    {"compat playbook.ext", "text json svg"},
    {"compat playbook.ext @", "text json svg"},
    {"compat playbook.ext @ b", "text json svg"},
    {"simulate playbook.ext", "text json svg"},
    {"fsm run chart.ext go", "text json"},
    {"fsm run stances.ext go", "text json"},
    {"fsm route stances.ext --from a --request go", "text json"},
    {"fsm graph chart.ext", "text json dot mermaid cpp"},
    {"fsm graph stances.ext", "text json dot mermaid cpp"},
    {"explain @", "text"},
};

void check_plain(const std::string& text) {
    CHECK(is_utf8(text));
    CHECK(std::ranges::none_of(text, [](char c) { return is_ascii(c) && c < ' ' && !is_line_end(c) && c != '\t'; }));
    CHECK(text.find("\xC2\x9B") == std::string::npos);
}

void check_format(std::string_view format, const std::string& text) {
    if (format == "json" || format == "sarif") CHECK(nlohmann::json::accept(text));
    if (format == "svg" || format == "mermaid") {
        CHECK(text.find("<mark>") == std::string::npos);
        CHECK(text.find("&x;") == std::string::npos);
    }
    if (format == "dot" || format == "cpp") CHECK(text.find(";\"\\n") == std::string::npos);
    // A quoted field of CSV may hold a line end.
    if (format != "csv") CHECK(text.find("\n::forged") == std::string::npos);
}

}  // namespace

TEST_CASE("control characters and markup in names stay text") {
#ifdef _WIN32
    const std::string place = "odd&x;/";
#else
    const std::string place = std::string(odd_name) + '/';
#endif
    const test::TempFolder folder;
    const std::pair<const char*, std::string_view> files[] = {{"unit.def", markup_unit},
                                                              {"playbook.ext", playbook},
                                                              {"chart.ext", chart},
                                                              {"stances.ext", stances},
                                                              {"broken.ext", R"(("@") (include "@") {a "@" $)"},
                                                              {"fixable.ext", "{k \"@\"}\n// a comment"}};
    for (const auto& [name, text] : files) folder.write(place + name, filled(text, odd_spelling));

    for (const Use& use : uses) {
        std::vector<std::string> words;
        for (const std::string_view word : split(use.words, " ")) {
            const bool is_file = word.find('.') != std::string_view::npos;
            words.push_back(is_file ? folder.path(place + std::string(word)) : filled(word, odd_name));
        }
        words.insert(words.end(), {"--format", ""});
        for (const std::string_view format : split(use.formats, " ")) {
            words.back() = format;
            // Elsewhere a diff is a patch, with the file's own bytes.
            const bool on_terminal = format == "text" && use.words.ends_with("--diff");
            const test::Outcome outcome = on_terminal ? test::run_on_terminal(words) : test::run_extkit(words);
            CAPTURE(use.words, format, outcome.out, outcome.err);
            CHECK((outcome.out + outcome.err).find("odd") != std::string::npos);
            check_plain(outcome.out);
            check_plain(outcome.err);
            check_format(format, outcome.out);
            check_format("text", outcome.err);
        }
    }
}

TEST_CASE("expand spells control characters out for a terminal, and gives a pipe the file's own text") {
    struct Terminal final : cli::Output {
        std::string shown;
        void write(std::string_view text) override { shown += text; }
        [[nodiscard]] bool is_terminal() const override { return true; }
    };
    struct Silence final : cli::Input {
        std::size_t read(std::span<char> /*buffer*/) override { return 0; }
    };
    const test::TempFolder folder = {{"a.ext", "{a \"\x1b[2J\"}"}};
    const std::vector<std::string> words = {"expand", folder.path("a.ext"), "--format", GENERATE("text", "line")};
    Silence keyboard;
    Terminal terminal;
    cli::Console console = {keyboard, terminal, terminal};
    CHECK(cli::run(cli::program(), words, console) == cli::Status::ok);
    CHECK(terminal.shown == "{a \"\\x1b[2J\"}\n");
    CHECK(test::run_extkit(words).out == "{a \"\x1b[2J\"}\n");
}
