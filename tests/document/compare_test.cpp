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

TEST_CASE("what the game treats as equal is not a difference") {
    CHECK(differences("{Run {Walk 5 0.3 up 0x10} {## Fast 1}} ; a",
                      "(define \"w\" {walk +5.0 (* 0.1 %0) UP 16})\n{RUN (\"w\" args 3)}")
              .empty());
}

TEST_CASE("differences are reported by path, in document order") {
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

TEST_CASE("every digit of a number counts") {
    CHECK(differences("{a 1234567.8}", "{a 1234567.9}") == Lines{"changed a"});
    CHECK(differences("{a 0.12345678}", "{a 0.12345679}") == Lines{"changed a"});
    CHECK(differences("{a 12345678 1.50 -0.0}", "{a 12345678.0 15e-1 0}").empty());
}

TEST_CASE("trees are compared under each flag and by bytes, and what is left out is named") {
    const auto tree = [](const std::string& n) {
        return Workspace({memory_files({{"a.set", "{mass " + n + "} (mod \"mp\" {cost " + n + "})"},
                                        {"body.ply", "EPLY" + n},
                                        {"m.inc", "(define \"unused\" {a " + n + "})"},
                                        {"same.dds", "DDS"}})});
    };
    Lines lines;
    compare_trees(tree("1"), "res:/", tree("2"), "res:/", [&lines](const FileComparison& file) {
        for (const Difference& difference : file.differences)
            lines.push_back(difference.path + (file.flags ? " with " + file.flags->at(0) : ""));
        if (file.bytes_differ) lines.push_back(file.name);
        if (!file.skipped.empty()) lines.push_back(file.skipped);
    });
    CHECK(lines ==
          Lines{"mass", "cost with mp", "body.ply", "the macro `unused` differs, but no compared file calls it"});
}

TEST_CASE("each of many flags is tried, and untried combinations are named") {
    std::string flags;
    for (int i = 0; i < 20; ++i) flags += "(mod \"f" + std::to_string(i) + "\")";
    const Workspace workspace({memory_files({})});
    Lines lines;
    compare_documents(workspace, workspace.read_text(flags + "(mod \"last\" {a 1})"), workspace,
                      workspace.read_text(flags + "(mod \"last\" {a 2})"), [&lines](const FileComparison& file) {
                          lines.push_back(file.flags ? file.flags->at(0) : file.skipped);
                      });
    CHECK(lines == Lines{"last", "it was not read under some combinations of flags"});
}
