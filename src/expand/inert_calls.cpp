#include "expand/inert_calls.hpp"

#include <algorithm>
#include <optional>
#include <string_view>
#include <vector>

namespace extkit {
namespace {

/// Whether it can be pasted anywhere without adding a bracket or hiding one.
bool is_harmless(std::string_view value) {
    bool is_in_quotes = false;
    for (const char c : value) {
        switch (c) {
            case '"': is_in_quotes = !is_in_quotes; break;
            case '{':
            case '}':
            case '<':
            case '>':
            case '(':
            case ')':
            case ';':
            case '\\':
            case '\n':
            case '\r': return false;
            default: break;
        }
    }
    return !is_in_quotes;
}

/// The macros that a body calls. Nothing if it may do more than call them with harmless arguments.
std::optional<std::vector<const Macro*>> callees_of(const MacroTable& macros, const Macro& macro) {
    const SyntaxTree& syntax = *macro.syntax;
    std::vector<const Macro*> callees;
    std::uint32_t call_end = 0;
    for (std::uint32_t index = macro.first; index < macro.last; ++index) {
        const Token& token = syntax.tokens[index];
        const bool is_argument = token.kind == Token::Kind::argument;
        if (is_argument || (index < call_end && token.kind != Token::Kind::open_list)) {
            if (!is_harmless(is_argument ? syntax.argument_value(token) : syntax.spelling(token))) return std::nullopt;
        } else if (token.kind >= Token::Kind::open_block && token.kind <= Token::Kind::close_list) {
            if (token.partner == Token::none || index < call_end) return std::nullopt;
        }
        const Form form = token.kind == Token::Kind::open_list ? syntax.form(index) : Form::arithmetic;
        if (form == Form::arithmetic || form == Form::mod) continue;
        const std::string_view name = syntax.spelling(index + 1);
        if (form != Form::call || name.find('%') != std::string_view::npos) return std::nullopt;
        const Macro* callee = callees.emplace_back(macros.find(name.substr(1, name.size() - 2)));
        if (callee == nullptr || callee->broken) return std::nullopt;
        call_end = token.partner;
    }
    return callees;
}

}  // namespace

bool InertCalls::is_inert(const MacroTable& macros, const Macro& macro, std::span<const Argument> arguments) {
    return std::ranges::all_of(arguments, is_harmless, &Argument::value) && has_inert_body(macros, macro);
}

bool InertCalls::has_inert_body(const MacroTable& macros, const Macro& macro) {
    if (replacements_ != macros.replacements()) known_ = {};
    replacements_ = macros.replacements();
    const auto key_of_body = [](const Macro& each) { return &each.syntax->tokens[each.first]; };
    struct Open {
        const Macro* macro = nullptr;
        std::vector<const Macro*> callees;
    };
    // A body counts as not inert until all that it calls is known to be, which also settles a cycle.
    std::vector<Open> open;
    for (const Macro* next = &macro;;) {
        if (const auto [entry, is_new] = known_.try_emplace(key_of_body(*next), false); is_new) {
            std::optional<std::vector<const Macro*>> callees = callees_of(macros, *next);
            if (!callees) return false;
            open.push_back({next, std::move(*callees)});
        } else if (!entry->second) {
            return false;
        }
        for (; !open.empty() && open.back().callees.empty(); open.pop_back())
            known_[key_of_body(*open.back().macro)] = true;
        if (open.empty()) return true;
        next = open.back().callees.back();
        open.back().callees.pop_back();
    }
}

}  // namespace extkit
