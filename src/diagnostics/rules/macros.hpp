#pragma once

#include "diagnostics/rules/table.hpp"

namespace extkit {

/// Mistakes in defines, calls, includes, mod lists and arithmetic.
inline constexpr Rule macro_rules[] = {
    {.name = "unknown-macro",
     .severity = Severity::error,
     .effect = Effect::fatal,
     .help = "define it, or include the file that does, before this call",
     .explanation =
         "A macro is known from its define to the end of the root file, and its name is case-sensitive. With neither "
         "`--base` nor `--standalone` the game's own files may define it, so this is a warning, and in a game tree "
         "only a note unless it is a typo of a known macro.",
     .example = "{actor\n\t(define \"heavy_hull\" {mass 9})\n\t(\"heavy_hul\")\n}",
     .game_message = "define not found|define <name> not found"},
    {.name = "missing-include",
     .severity = Severity::error,
     .effect = Effect::fatal,
     .help = "a path starts at the folder of the file that holds it, or at `resource/` if it begins with `/`",
     .explanation = "No layer has the file, and there is no search path. With neither `--base` nor `--standalone` this "
                    "is a warning, and in a game tree only a note unless it is a typo of a file that is there. "
                    "Unknown macros after it are not reported.",
     .example = "{actor (include \"crew.inc\")}",
     .game_message = "File not found"},
    {.name = "unfollowed-include",
     .severity = Severity::note,
     .effect = Effect::silent,
     .help = "extkit reads only inside the layers, so the macros of that file are not checked",
     .explanation = "A path that starts with `//`, `!` or `@` points into the game's or the user's folder.",
     .example = "{actor (include \"@options.inc\")}"},
    {.name = "endless-recursion",
     .severity = Severity::error,
     .effect = Effect::fatal,
     .help = "break the cycle",
     .explanation = "A file includes itself, or a macro calls itself, directly or through others. The game does not "
                    "notice, and dies without a message.",
     .example = "{actor (define \"m\" (\"m\")) (\"m\")}"},
    {.name = "limit-exceeded",
     .severity = Severity::error,
     .effect = Effect::fatal,
     .help = "simplify the file; a program that embeds extkit can raise the limit in `Limits`",
     .explanation =
         "Blocks nest too deeply, or macros yield too many calls or too much text. Reading of this root stops."},
    {.name = "unknown-directive",
     .severity = Severity::error,
     .effect = Effect::fatal,
     .help = "after `(` comes `define`, `include`, `mod`, a macro name in quotes, or one of `+ - * /`",
     .explanation = "There are no other parenthesised forms: no loop, no condition and no plain list.",
     .example = "{actor (inclde \"crew.inc\")}",
     .game_message = "Invalid control block!|Identifier expected!"},
    {.name = "malformed-directive",
     .severity = Severity::error,
     .effect = Effect::fatal,
     .help = "put the name in quotes",
     .explanation = "`define`, `include` and `mod` are followed by a string.",
     .example = "{actor (define hull {mass 9})}",
     .game_message = "String expected!"},
    {.name = "malformed-arguments",
     .severity = Severity::error,
     .effect = Effect::fatal,
     .help = "write named arguments as `name(value)`, or positional ones after the word `args`",
     .explanation = "The `(` must touch the argument's name, and `args` is written in lower case.",
     .example = "{actor\n\t(define \"m\" {mass %0})\n\t(\"m\" 70)\n}",
     .game_message = "'(' required|')' required|Identifier expected!"},
    {.name = "nested-mod",
     .severity = Severity::error,
     .effect = Effect::fatal,
     .help = "close the outer mod list first",
     .explanation = "An active mod list cannot hold another, not even through a macro or an include.",
     .example = "{actor (mod not \"mp\" (mod not \"coop\" {mass 70}))}",
     .game_message = "Nested mods not supported"},
    {.name = "bad-operand",
     .severity = Severity::error,
     .effect = Effect::fatal,
     .help = "arithmetic takes numbers and further arithmetic only",
     .explanation = "An operand is a word, a string or a block, or there is none.",
     .example = "{actor {mass (* 2 heavy)}}",
     .game_message = "Number expected!"},
    {.name = "division-by-zero",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "check the divisor, and the argument that it comes from",
     .explanation = "The game does not check its arithmetic, and goes on with an infinite value.",
     .example = "{actor {Turn (/ 1 0)}}"},
    {.name = "eaten-placeholder",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "pass the longer argument too, or rename one of them",
     .explanation = "Arguments are pasted as plain text. If only `r(1)` is passed, `%r2` becomes `12`.",
     .example = "{actor\n\t(define \"m\" {mass %r2} {props \"%r\"})\n\t(\"m\" r(1))\n}"},
    {.name = "placeholder-in-string",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "pass the argument, or an empty value if none is wanted",
     .explanation = "A string is nothing but a `%name` that no argument filled, so it names nothing. Mods leave such "
                    "strings on purpose for optional parts, so this is only a note unless the call passes no "
                    "argument at all.",
     .example = "{actor\n\t(define \"m\" {props \"%kind\"})\n\t(\"m\")\n}",
     .inferred = true},
    {.name = "repeated-argument",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "rename one of them, or remove the first",
     .explanation = "A call passes one name twice with different values, and only the last is pasted. Usually an "
                    "argument was copied and its number not raised.",
     .example = "{actor\n\t(define \"m\" {props \"%a\"})\n\t(\"m\" a(flesh) a(wood))\n}"},
    {.name = "dropped-argument",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "call a macro that has room for it, or remove the argument",
     .explanation = "A call passes more of a numbered series of arguments than the macro uses, as when a squad of "
                    "three kinds of soldier is made with the template for two. The rest is lost.",
     .example = "{actor\n\t(define \"m\" {props \"%p1\"})\n\t(\"m\" p1(flesh) p2(wood))\n}"},
    {.name = "bracket-in-argument",
     .severity = Severity::warning,
     .effect = Effect::fatal,
     .help = "a value ends at its first `)`; pass arithmetic after `args`, or do it in the macro",
     .explanation = "The value of a named argument is raw text up to the first `)`, so `x((+ 1 2))` passes `(+ 1 2`, "
                    "and a value that has lost its `)` swallows the next argument.",
     .example = "{actor\n\t(define \"m\" {props \"%a\"})\n\t(\"m\" a(flesh b(2))\n}",
     .game_message = "Block terminator expected!"},
    {.name = "redefined-macro",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "rename one of them, or remove the first",
     .explanation = "One file defines a name twice with different bodies and no call between, so the first is never "
                    "used. Usually a define was copied and not renamed.",
     .example = "{actor\n\t(define \"light\" {mass 1})\n\t(define \"light\" {mass 9})\n}"},
};

consteval const Rule& macro_rule(std::string_view name) {
    return rule_in(macro_rules, name);
}

}  // namespace extkit
