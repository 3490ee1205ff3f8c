#include "check/rules/call_rules.hpp"

#include <algorithm>
#include <bitset>
#include <utility>

#include "base/text.hpp"
#include "base/typo.hpp"
#include "diagnostics/rules/macros.hpp"
#include "diagnostics/rules/values.hpp"

namespace extkit {
namespace {

/// Where `part`, a view of the text of `frame`, lies in it.
FrameRange range_in(const detail::Tree& tree, std::uint32_t frame, std::string_view part) {
    return {frame, static_cast<std::uint32_t>(part.data() - tree.frames[frame].text),
            static_cast<std::uint32_t>(part.size())};
}

/// The `%` at `offset` with the word that follows it.
std::string_view placeholder_at(std::string_view text, std::size_t offset) {
    std::size_t end = offset + 1;
    while (end < text.size() && is_word_byte(text[end])) ++end;
    return text.substr(offset, end - offset);
}

void note_placeholder(Diagnostic& diagnostic, const detail::Tree& tree, const Call& call,
                      std::string_view placeholder) {
    diagnostic.notes.push_back(
        {Message("`{}` is used here", placeholder), tree.place(range_in(tree, call.source, placeholder)).range()});
}

constexpr std::size_t most_judged_arguments = 64;
using UsedArguments = std::bitset<most_judged_arguments>;

UsedArguments used_arguments(const Call& call) {
    UsedArguments used;
    for (const Match& match : call.matches) used.set(static_cast<std::size_t>(match.argument - call.arguments.data()));
    return used;
}

/// `m` for `m3`. Empty for a name that has no number, and for a positional one.
std::string_view series_of(std::string_view name) {
    const std::size_t length = name.find_last_not_of("0123456789") + 1;
    return length < name.size() ? name.substr(0, length) : std::string_view();
}

/// Warns of the first argument of a numbered series that lies beyond all those that the text uses.
void check_dropped_argument(DiagnosticLog& log, const Call& call, const UsedArguments& used) {
    const auto order = [](std::string_view name) { return std::pair(name.size(), name); };
    for (std::size_t i = 0; i < call.arguments.size(); ++i) {
        const auto& [name, value] = call.arguments[i];
        const std::string_view series = used[i] ? "" : series_of(name);
        if (series.empty() || trim(value).empty() || trim(value) == "0" || value.find('%') != std::string_view::npos)
            continue;
        std::string_view last;
        for (auto at = call.text.find('%'); at != std::string_view::npos; at = call.text.find('%', at + 1)) {
            const std::string_view other = placeholder_at(call.text, at).substr(1);
            if (series_of(other) == series && order(other) > order(last)) last = other;
        }
        if (last.empty() || order(last) > order(name)) continue;
        const detail::Tree& tree = log.tree();
        const FrameRange passed = range_in(tree, call.frame.caller, name);
        // A macro that forwards all that it gets may do so on purpose.
        if (tree.place(range_in(tree, call.frame.caller, value)).from_argument) continue;
        if (Diagnostic* raised = log.add(
                macro_rule("dropped-argument"), passed,
                Message("`{}` has no place for `{}`, so `{}` is lost", tree.name_of(call.frame), name, trim(value)))) {
            raised->notes.push_back({Message("the last that it uses is `%{}`", last),
                                     tree.place(range_in(tree, call.source, last)).range()});
        }
        return;
    }
}

/// Warns of an argument that nothing uses and that is a typo of a placeholder that nothing fills.
bool check_misspelt_argument(DiagnosticLog& log, const Call& call, const UsedArguments& used) {
    const detail::Tree& tree = log.tree();
    for (auto at = call.text.find('%'); at != std::string_view::npos; at = call.text.find('%', at + 1)) {
        const std::string_view placeholder = placeholder_at(call.text, at);
        const std::string_view name = placeholder.substr(1);
        for (std::size_t i = 0; i < call.arguments.size(); ++i) {
            const std::string_view passed = call.arguments[i].name;
            if (used[i] || !is_typo_of(passed, name) || std::ranges::count(call.arguments, name, &Argument::name) > 0)
                continue;
            if (Diagnostic* raised = log.add(value_rule("unfilled-placeholder"), call.callee(),
                                             Message("`{}` needs the argument `{}`", tree.name_of(call.frame), name))) {
                raised->effect = tree.placeholder_effect;
                raised->help = Message("the call passes `{}`, which nothing uses; did you mean `{}`?", passed, name);
                note_placeholder(*raised, tree, call, placeholder);
                log.offer_fix(*raised, range_in(tree, call.frame.caller, passed), std::string(name), false);
            }
            return true;
        }
    }
    return false;
}

enum class Surroundings : std::uint8_t { code, string, comment_or_unknown };

Surroundings surroundings_of(std::string_view text, std::size_t start) {
    constexpr std::size_t longest_line = 1024;
    std::string_view before = text.substr(0, start).substr(std::max(start, longest_line) - longest_line);
    before.remove_prefix(before.find_last_of("\r\n") + 1);
    if (before.size() == longest_line || before.find(';') != std::string_view::npos)
        return Surroundings::comment_or_unknown;
    return std::ranges::count(before, '"') % 2 != 0 ? Surroundings::string : Surroundings::code;
}

/// `%side_tank` and `"%0x"` build names on purpose. A number that is glued to a value of its own does not, and nor
/// does `m1` in the place of `%m10`, even in a string.
bool is_eaten(std::string_view text, const Match& match, std::string_view placeholder) {
    const auto& [name, value] = *match.argument;
    const std::string_view series = series_of(name);
    if (!series.empty() && series == series_of(placeholder.substr(1)))
        return surroundings_of(text, match.offset) != Surroundings::comment_or_unknown;
    if (!is_digit(value.front()) || !(is_digit(value.back()) || is_digit(placeholder[1 + name.size()]))) return false;
    const std::size_t end = match.offset + placeholder.size();
    return surroundings_of(text, match.offset) == Surroundings::code &&
           (match.offset == 0 || !is_word_byte(text[match.offset - 1])) && (end == text.size() || text[end] != '%');
}

/// `bon(x)` for `"%bone"`: the name has lost its last letter, and the text uses it nowhere as it is.
const Match* find_shortened_argument(const Call& call) {
    const auto name_at = [&](const Match& match) { return placeholder_at(call.text, match.offset).substr(1); };
    const auto first = std::ranges::find_if(call.matches, [&](const Match& match) {
        const std::string_view meant = name_at(match);
        return is_typo_of(match.argument->name, meant) && meant.back() != '_' && !match.argument->value.empty() &&
               call.text.substr(0, match.offset).ends_with('"') &&
               call.text.substr(match.offset + 1 + meant.size()).starts_with('"');
    });
    if (first == call.matches.end()) return nullptr;
    const bool has_other_use = std::ranges::any_of(call.matches, [&](const Match& match) {
        return match.argument == first->argument && name_at(match) != name_at(*first);
    });
    return has_other_use ? nullptr : &*first;
}

/// Warns of matches that fill only the start of a longer placeholder.
void check_eaten_placeholders(DiagnosticLog& log, const Call& call) {
    const auto is_followed_by_word = [&](const Match& match) {
        const std::size_t end = match.offset + 1 + match.argument->name.size();
        return end < call.text.size() && is_word_byte(call.text[end]);
    };
    if (std::ranges::none_of(call.matches, is_followed_by_word)) return;
    const Match* const shortened = find_shortened_argument(call);
    for (const Match& match : call.matches) {
        const auto& [name, value] = *match.argument;
        const std::string_view placeholder = placeholder_at(call.text, match.offset);
        if (placeholder.size() <= 1 + name.size() || value.empty()) continue;
        if (&match != shortened && !is_eaten(call.text, match, placeholder)) continue;

        Diagnostic* raised = log.add(macro_rule("eaten-placeholder"), call.callee(),
                                     Message("the argument `{}` fills the start of `{}`, which becomes `{}{}`", name,
                                             placeholder, value, placeholder.substr(1 + name.size())));
        if (raised == nullptr) continue;
        raised->help = &match == shortened ? Message("did you mean `{}`?", placeholder.substr(1))
                                           : Message("pass `{}` as well", placeholder.substr(1));
        note_placeholder(*raised, log.tree(), call, placeholder);
    }
}

}  // namespace

CallRules::CallRules(CheckRun& run, const ParsedFile* awaits_arguments)
    : run_(run),
      awaits_arguments_(awaits_arguments),
      checks_brackets_(run.is_on(macro_rule("bracket-in-argument"))),
      checks_spelling_(run.is_on(value_rule("unfilled-placeholder"))),
      checks_eaten_(run.is_on(macro_rule("eaten-placeholder"))) {}

void CallRules::on_arguments(DiagnosticLog& log, const SyntaxTree& syntax, std::uint32_t frame, std::uint32_t list) {
    const std::uint32_t closer = syntax.tokens[list].partner;
    for (std::uint32_t index = list + 2; checks_brackets_ && index < closer; ++index) {
        const Token& token = syntax.tokens[index];
        if (token.kind != Token::Kind::argument) continue;
        // A form in a value is closed by the `)` that is left over after the call, and then works or fails by itself.
        const std::string_view value = syntax.argument_value(token);
        if (value.find('(') == std::string_view::npos || trim(value).starts_with('(')) continue;

        const FrameRange argument{frame, token.offset, token.length};
        log.note_hidden_brackets(argument);
        Diagnostic* raised = log.add(
            macro_rule("bracket-in-argument"), argument,
            Message("the value of `{}` ends at the first `)`, so it is `{}`", syntax.argument_name(token), value));
        if (raised == nullptr) return;
        // Arguments that were meant for this call may follow its `)`, up to the end of the line.
        std::uint32_t last = closer;
        while (last + 1 < syntax.tokens.size() && !syntax.starts_line(last + 1) &&
               (syntax.tokens[last + 1].kind == Token::Kind::close_list ||
                (syntax.tokens[last + 1].kind == Token::Kind::word && syntax.touches_previous(last + 2) &&
                 syntax.tokens[last + 2].opens_list()))) {
            last = syntax.tokens[last + 1].kind == Token::Kind::word ? syntax.after_list(last + 2) - 1 : last + 1;
        }
        const std::uint32_t start = syntax.tokens[list].offset;
        raised->explains = log.tree().place(frame, start, syntax.tokens[last].end() - start).range();
        return;
    }
}

void CallRules::on_call(DiagnosticLog& log, const Call& call) {
    if (call.depth <= misspelt_depth_) misspelt_depth_ = no_depth;
    if (call.arguments.empty() || call.body_file == awaits_arguments_) return;
    if (call.is_only_pass && call.arguments.size() <= most_judged_arguments) {
        const UsedArguments used = used_arguments(call);
        const bool has_unused = used.count() < call.arguments.size();
        if (has_unused && checks_spelling_ && check_misspelt_argument(log, call, used)) {
            misspelt_depth_ = std::min(misspelt_depth_, call.depth);
        } else if (has_unused) {
            check_dropped_argument(log, call, used);
        }
    }
    if (checks_eaten_ && call.depth < misspelt_depth_) check_eaten_placeholders(log, call);
}

bool CallRules::takes_one_value(std::string_view key) const {
    const Shape* known = run_.schema().shape("entity")->find(key);
    return known != nullptr && known->takes && known->takes->size() == 1 && !known->takes->front().repeats;
}

}  // namespace extkit
