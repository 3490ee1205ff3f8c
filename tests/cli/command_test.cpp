#include "cli/run_extkit.hpp"
#include "extkit/version.hpp"
#include "support/catch.hpp"

using namespace extkit;
using Words = std::vector<std::string>;

namespace {

struct Toy {
    std::string file;
    Words inputs;
    Words bases;
    std::optional<double> distance;
    unsigned seed = 0;
    std::string format = "text";
    bool quiet = false;

    test::Outcome run(const Words& arguments) {
        cli::Command program("toy", "A toy");
        cli::Command& command = program.add_command("fsm", "Machines").add_command("run", "Run a machine");
        command.argument("FILE", file, "The machine");
        command.argument("INPUT", inputs, "Events").required(false);
        command.option("--base", "PATH", bases, "A layer");
        command.option("--distance", "M", distance, "How far");
        command.option("--seed", "N", seed, "The seed").excludes("--quiet");
        command.option("--format", "FORMAT", format, "What to print").choices({"text", "json"});
        command.flag("--quiet", quiet, "Say nothing");
        command.example("toy fsm run a.ext go");
        command.on_run([](cli::Console&) { return cli::Status::failed; });
        return test::run_captured(program, arguments);
    }
};

std::string complaint(const Words& arguments) {
    const test::Outcome outcome = Toy().run(arguments);
    CHECK(outcome.status == 2);
    CHECK(outcome.out.empty());
    return outcome.err.substr(0, outcome.err.find('\n'));
}

}  // namespace

TEST_CASE("words reach their parameters as typed") {
    Toy toy;
    const test::Outcome outcome =
        toy.run({"fsm", "run", "--base", "a",          "-",   "-5",       "--base=b", "+10",     "a=2", "[x,y]",
                 "++",  "",    "run",    "--distance", "-.5", "--format", "JSON",     "--quiet", "--",  "--help"});
    CHECK(outcome.err.empty());
    CHECK(outcome.status == 1);
    CHECK(toy.file == "-");
    CHECK(toy.inputs == Words{"-5", "+10", "a=2", "[x,y]", "++", "", "run", "--help"});
    CHECK(toy.bases == Words{"a", "b"});
    CHECK(toy.distance == -0.5);
    CHECK(toy.format == "json");
    CHECK(toy.quiet);
}

TEST_CASE("a list keeps its order, and after `--` nothing is an option") {
    Toy toy;
    const test::Outcome outcome =
        toy.run({"fsm", "run", "[a]", "-.5", "fsm", "--seed", "1", "+1", "--", "--base=", "--", "-x"});
    CHECK(outcome.err.empty());
    CHECK(toy.file == "[a]");
    CHECK(toy.inputs == Words{"-.5", "fsm", "+1", "--base=", "--", "-x"});
}

TEST_CASE("wrong usage is named") {
    CHECK(complaint({"fsm", "run", "--quite"}) == "error: unknown option `--quite`; did you mean `--quiet`?");
    CHECK(complaint({"fms"}) == "error: unknown command `fms`; did you mean `fsm`?");
    CHECK(complaint({"--quiet", "fsm"}) == "error: a command must come before `--quiet`");
    CHECK(complaint({"fsm"}) == "Machines.");
    CHECK(complaint({"fsm", "run"}) == "error: FILE is required");

    const auto with = [](Words words) {
        words.insert(words.begin(), {"fsm", "run", "a.ext"});
        return complaint(words);
    };
    CHECK(with({"--distnace=3"}) == "error: unknown option `--distnace`; did you mean `--distance`?");
    CHECK(with({"--distance"}) == "error: `--distance` needs a value");
    CHECK(with({"--distance=", "3"}) == "error: --distance: `` is not a number");
    CHECK(with({"--distance", "1,5"}) == "error: --distance: `1,5` has a decimal comma; write `1.5`");
    CHECK(with({"--distance", "nan"}) == "error: --distance: `nan` is not a finite number");
    CHECK(with({"--distance", "1e999"}) == "error: --distance: `1e999` is out of range");
    CHECK(with({"--distance", "1", "--distance", "2"}) == "error: `--distance` is given more than once");
    CHECK(with({"--seed", "1.5"}) == "error: --seed: `1.5` is not a whole number");
    CHECK(with({"--seed", "-1"}) == "error: --seed: `-1` is not a whole number from 0 to 4294967295");
    CHECK(with({"--seed", "1", "--quiet"}) == "error: --seed excludes --quiet");
    CHECK(with({"--format", "jsno"}) == "error: --format: `jsno` is not text or json; did you mean `json`?");
}

TEST_CASE("help shows the form, the parameters and examples") {
    const test::Outcome outcome = Toy().run({"fsm", "run", "--help"});
    CHECK(outcome.status == 0);
    CHECK(outcome.out == R"(Run a machine.

Usage: toy fsm run [OPTIONS] FILE [INPUT...]

Arguments:
  FILE             The machine
  INPUT            Events

Options:
  --base PATH      A layer (repeatable)
  --distance M     How far
  --seed N         The seed
  --format FORMAT  What to print: text or json
  --quiet          Say nothing
  -h,--help        Show this page

Examples:
  toy fsm run a.ext go
)");
    CHECK(Toy().run({"fsm", "run", "--base", "--help"}).out == outcome.out);
    CHECK(Toy().run({"help", "fsm", "run"}).out == outcome.out);
}

TEST_CASE("the program prints its version") {
    CHECK(test::run_extkit({"--version"}).out == "extkit " + std::string(version()) + "\n");
}
