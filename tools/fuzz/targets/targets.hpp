#pragma once

// Each target takes any bytes, and aborts if the library violates an invariant.

#include <array>
#include <string_view>

namespace extkit::fuzz {

/// A mod: the text of a `.def`, then more files, each after a line `; file: PATH` as in the rules' examples.
void fuzz_read(std::string_view input);
void fuzz_format(std::string_view input);
void fuzz_archive(std::string_view input);
void fuzz_catalogue(std::string_view input);
/// A query on the first line, then a document.
void fuzz_query(std::string_view input);
void fuzz_expression(std::string_view input);
void fuzz_snapshot(std::string_view input);
void fuzz_chassis(std::string_view input);
void fuzz_playbook(std::string_view input);
/// A scheduler's snapshot, for a household that the target holds.
void fuzz_world(std::string_view input);
void fuzz_machine(std::string_view input);
void fuzz_stance(std::string_view input);
/// The start of a mesh or of a picture.
void fuzz_header(std::string_view input);

struct Target {
    std::string_view name;  ///< Also that of its folder in `seeds/`.
    void (*run)(std::string_view input);
};

inline constexpr std::array<Target, 13> targets = {{
    {"read", fuzz_read},
    {"format", fuzz_format},
    {"archive", fuzz_archive},
    {"catalogue", fuzz_catalogue},
    {"header", fuzz_header},
    {"query", fuzz_query},
    {"expression", fuzz_expression},
    {"snapshot", fuzz_snapshot},
    {"chassis", fuzz_chassis},
    {"playbook", fuzz_playbook},
    {"world", fuzz_world},
    {"machine", fuzz_machine},
    {"stance", fuzz_stance},
}};

/// Null if there is none of that name.
constexpr const Target* find_target(std::string_view name) {
    for (const Target& target : targets) {
        if (target.name == name) return &target;
    }
    return nullptr;
}

}  // namespace extkit::fuzz
