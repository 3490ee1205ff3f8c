#include "extkit/document/compare.hpp"

#include "extkit/document/workspace.hpp"
#include "support/catch.hpp"

using namespace extkit;
using Lines = std::vector<std::string>;

namespace {

Lines differences(std::string before, std::string after) {
    const Document old_version = read_text(std::move(before));
    const Document new_version = read_text(std::move(after));
    Lines lines;
    for (const Difference& difference : compare(old_version.root(), new_version.root())) {
        lines.push_back(std::string(to_string(difference.kind)) + ' ' + difference.path);
    }
    return lines;
}

}  // namespace

TEST_CASE("what the game cannot tell apart is no difference") {
    CHECK(differences("{Run {Walk 5 0.3 up 0x10} {## Fast 1}} ; a",
                      "(define \"w\" {walk +5.0 (* 0.1 %0) UP 16})\n{RUN (\"w\" args 3)}")
              .empty());
}

TEST_CASE("differences are told by path, in document order") {
    CHECK(differences("{Chassis \"foot\" {Run {Walk 5} {Slow 6} {Fast 9}}} {Mass 70}",
                      "{Chassis \"foot\" {Run {Walk 4} {Fast 9} {Bow 9}}} {Mass 71}") ==
          Lines{"changed chassis[foot]/run/walk", "removed chassis[foot]/run/slow", "added chassis[foot]/run/bow",
                "changed mass"});
    CHECK(differences("human {a}", "actor {a}") == Lines{"changed "});
    CHECK(differences("{skin \"a\"}", "{skin \"A\"}") == Lines{"changed skin"});
    CHECK(differences("{id 123456789012}", "{id 123456789013}") == Lines{"changed id"});
}

TEST_CASE("blocks of one key are paired by their names and contents") {
    CHECK(differences("{item \"a\" 1} {item \"b\" 2}", "{item \"new\" 1} {item \"a\" 1} {item \"b\" 3}") ==
          Lines{"added item[new]", "changed item[b]"});
    CHECK(differences("{row 1} {row 2} {row 3}", "{row 2} {row 3}") == Lines{"removed row#1"});
    CHECK(differences("{h \"x\" 1 {p 1}} {h \"x\" 2 {p 2}}", "{h \"x\" 2 {p 3}}") ==
          Lines{"removed h[x]#1", "changed h[x]/p"});
}

TEST_CASE("order is meaning") {
    CHECK(differences("{a} {b} {c}", "{b} {c} {a}") == Lines{"moved a"});
    CHECK(differences("{if wet {a} else {b}}", "{if wet {a} {b} else}") == Lines{"moved if[wet]/b"});
}
