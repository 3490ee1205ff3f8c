#include <array>

#include <fmt/format.h>

#include "base/disk.hpp"
#include "base/encoding.hpp"
#include "base/lazy.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "base/typo.hpp"
#include "diagnostics/finding_limits.hpp"
#include "diagnostics/finding_marks.hpp"
#include "diagnostics/rules/macros.hpp"
#include "diagnostics/rules/syntax.hpp"
#include "expand/advice.hpp"
#include "expand/expander.hpp"
#include "syntax/lost_parenthesis.hpp"
#include "workspace/file_kinds.hpp"

namespace extkit {
namespace {

using detail::Frame;
using Kind = Token::Kind;

std::string_view unquoted(std::string_view string) {
    return string.substr(1, string.size() - 2);
}

bool has_flaw(const SyntaxTree& syntax, std::uint32_t first, std::uint32_t last) {
    const auto flaw = std::ranges::lower_bound(syntax.flaws, first);
    return flaw != syntax.flaws.end() && *flaw < last;
}

/// Whether the token begins a value that can be passed after the `args` of `list`.
bool is_positional_value(const SyntaxTree& syntax, std::uint32_t list, std::uint32_t index) {
    const Kind kind = syntax.tokens[index].kind;
    // Released mods pass an operator, for a body such as `(%0 1 %1)`; one that is part of a name stays a mistake.
    if (kind == Kind::operator_sign) {
        return !syntax.touches_previous(index) &&
               (index + 1 == syntax.tokens[list].partner || !syntax.touches_previous(index + 1));
    }
    if (kind == Kind::open_block) return is_passed_block(syntax, list, index);
    return kind <= Kind::string || kind == Kind::foreign_word || kind == Kind::open_list;
}

/// Whether a word and a list stand here as `name(value)` does, though no call holds them.
bool is_loose_argument(const SyntaxTree& syntax, std::uint32_t index, std::uint32_t last) {
    return index + 1 < last && syntax.tokens[index].kind == Kind::word &&
           syntax.tokens[index + 1].kind == Kind::open_list && syntax.touches_previous(index + 1);
}

bool is_stray_parenthesis(const SyntaxTree& syntax, std::uint32_t index, std::uint32_t last) {
    return index < last && syntax.tokens[index].kind == Kind::close_list && syntax.tokens[index].partner == Token::none;
}

std::size_t tokens_in(const detail::Tree& tree) {
    std::size_t count = 0;
    for (const auto& file : tree.files) count += file->syntax.tokens.size();
    return count;
}

/// The tokens of the file in which a macro's body was written, even if the define was read from pasted text.
TextRange written_range(const detail::Tree& tree, const Macro& macro) {
    if (const ParsedFile* file = tree.frames[macro.frame].file) return {file, macro.first, macro.last};
    const detail::Provenance opener = tree.place(macro.frame, macro.syntax->tokens[macro.first - 3].offset, 1);
    const auto& tokens = opener.file->syntax.tokens;
    const auto list = std::ranges::lower_bound(tokens, opener.offset, {}, &Token::offset);
    const auto index = static_cast<std::uint32_t>(list - tokens.begin());
    if (list == tokens.end() || list->kind != Kind::open_list || list->partner < index + 3) return {opener.file, 0, 0};
    return {opener.file, index + 3, list->partner};
}

Suggestion suggest_file(const detail::Store& store, const Folder& folder, const std::string& path,
                        const detail::Provenance& written) {
    const auto nearest = lazily([&store, &folder, path] { return nearest_file(store, folder, path); });
    const auto apply = [nearest, written](Finding& finding, const FileRange& /*place*/) {
        const std::string& meant = nearest();
        if (meant.empty()) return;
        finding.help = fmt::format("did you mean {}?", code(meant));
        const std::string quoted = fmt::format("\"{}\"", meant);
        if (written.exact)
            finding.fix = Fix{"write " + code(quoted), {{written.offset, written.length, quoted}}, false};
    };
    return {concat({folder.path, "\n", path}), apply};
}

/// Whether the layers hold a file that differs from the absent one by a typo, or by an extension added to its name.
bool has_mistyped_twin(const detail::Store& store, const Folder& folder, std::string_view path) {
    const std::string whole = index_path(path, folder.path);
    const std::string meant = nearest_file(store, folder, path);
    if (meant.empty()) return false;
    const std::string twin = index_path(meant, folder.path);
    if (twin.starts_with(whole + '.')) return true;
    if (parent_of(twin) != parent_of(whole)) return is_typo_of(parent_of(whole), parent_of(twin));
    const auto stem_of = [](std::string_view file) { return name_of(file).substr(0, name_of(file).rfind('.')); };
    return is_typo_of(stem_of(whole), stem_of(twin)) || is_typo_of(extension_of(whole), extension_of(twin));
}

}  // namespace

void Expander::open_list(std::uint32_t index) {
    const SyntaxTree& syntax = *top().syntax;
    const Form form = syntax.form(index);
    if (form == Form::arithmetic) {
        if (sums_.size() >= limits_.nesting) {
            return give_up(macro_rule("limit-exceeded"), range_at(index),
                           Message("arithmetic nests deeper than the limit of {} (nesting)", limits_.nesting));
        }
        Token opener = syntax.tokens[index];
        opener.length = syntax.tokens[index + 1].end() - opener.offset;
        sums_.push_back({.operation = syntax.spelling(index + 1).front(), .frame = top().frame, .opener = opener});
        top().next = index + 2;
        return;
    }
    if (form == Form::define) return define(index);
    if (syntax.tokens[index].kind == Kind::unclosed_list) {
        // A broken token within it has most likely swallowed the `)`.
        const std::uint32_t after = syntax.after_list(index);
        const bool has_cause = form != Form::mod && has_flaw(syntax, index + 1, after);
        report_flaws(has_cause ? index + 1 : index, has_cause ? after : index + 1);
        lost_macros_ = lost_macros_ || form != Form::call;
        return skip_to(after);
    }
    if (form == Form::call) return call(index);
    if (form == Form::include) return include(index);
    if (form == Form::mod) return mod_list(index);
    unknown_directive(index);
}

void Expander::unknown_directive(std::uint32_t index) {
    const SyntaxTree& syntax = *top().syntax;
    const std::uint32_t head = index + 1;
    const std::string_view word = syntax.spelling(head);
    if (awaits_includer(head)) {
        // An includer passes the name.
    } else if (word.front() == '%') {
        log_.add_unfilled_placeholder(range_at(head));
    } else if (syntax.tokens[head].kind == Kind::invalid) {
        report_flaws(head, head + 1);
    } else if (Diagnostic* diagnostic =
                   log_.add(macro_rule("unknown-directive"), range_at(head), Message("`{}` cannot follow `(`", word))) {
        constexpr std::array<std::string_view, 3> directives = {"define", "include", "mod"};
        if (macros_.find(word) != nullptr) {
            diagnostic->help = Message("a macro is called by its name in quotes: `(\"{}\")`", to_utf8(word));
            log_.offer_fix(*diagnostic, range_at(head), fmt::format("\"{}\"", word), true);
        } else if (const std::string_view meant = closest(word, directives); !meant.empty()) {
            diagnostic->help = Message("did you mean `{}`?", meant);
            log_.offer_fix(*diagnostic, range_at(head), std::string(meant), false);
        } else if (word.size() > 1 && (word.front() == '-' || word.front() == '+')) {
            diagnostic->help =
                Message("put a space after the operator: `({} {} ...)`", word.front(), to_utf8(word.substr(1)));
        }
    }
    lost_macros_ = true;
    if (index > 0 && is_loose_argument(syntax, index - 1, top().last)) return skip_loose_arguments(index - 1);
    skip_to(syntax.after_list(index));
}

bool Expander::has_quoted_name(std::uint32_t list, std::uint32_t name) {
    const SyntaxTree& syntax = *top().syntax;
    const std::uint32_t after = syntax.after_list(list);
    if (name < after && syntax.tokens[name].kind == Kind::string) return true;

    if (name >= after) {
        report_flaws(list, list + 1);
    } else if (syntax.tokens[name].kind == Kind::invalid) {
        report_flaws(name, name + 1);
    } else if (syntax.spelling(name).front() == '%') {
        if (!awaits_includer(name)) log_.add_unfilled_placeholder(range_at(name));
    } else if (Diagnostic* diagnostic =
                   log_.add(macro_rule("malformed-directive"), range_at(name),
                            Message("`{}` must be followed by a name in quotes", syntax.spelling(list + 1)))) {
        if (syntax.tokens[name].kind == Kind::word)
            log_.offer_fix(*diagnostic, range_at(name), fmt::format("\"{}\"", syntax.spelling(name)), false);
    }
    lost_macros_ = true;
    skip_to(after);
    return false;
}

void Expander::define(std::uint32_t index) {
    if (!has_quoted_name(index, index + 2)) return;
    Cursor& cursor = top();
    const SyntaxTree& syntax = *cursor.syntax;
    cursor.next = syntax.after_list(index);
    const bool broken = !syntax.flaws.empty() && has_flaw(syntax, index, cursor.next);
    if (broken) report_flaws(has_flaw(syntax, index + 1, cursor.next) ? index + 1 : index, cursor.next);
    if (cursor.pasted) kept_syntax_.push_back(std::move(cursor.pasted));
    add_macro({unquoted(syntax.spelling(index + 2)), &syntax, cursor.frame, index + 3, cursor.next - 1, broken});
    if (root_.records_macro_uses) record_use(range_at(index + 2), *macros_.find(unquoted(syntax.spelling(index + 2))));
}

void Expander::record_use(FrameRange name, const Macro& macro) {
    if (macro.syntax == nullptr) return;
    const Token& defined = macro.syntax->tokens[macro.first - 1];
    tree_.macro_uses.push_back(
        {tree_.place(name.frame, name.offset, name.length), tree_.place(macro.frame, defined.offset, defined.length)});
}

void Expander::mod_list(std::uint32_t index) {
    const SyntaxTree& syntax = *top().syntax;
    const bool negated = syntax.spelling(index + 2) == "not";
    const std::uint32_t name = index + (negated ? 3 : 2);
    if (!has_quoted_name(index, name)) return;
    if (mod_depth_ != 0) {
        log_.add(macro_rule("nested-mod"), range_at(index + 1), "a mod list cannot stand inside another that is on");
        lost_macros_ = true;
        return skip_to(syntax.after_list(index));
    }
    const std::string flag = decode_string(syntax.spelling(name));
    if (tested_flags_.insert(flag).second) tree_.tested_flags.push_back(flag);
    const bool is_on = (std::ranges::find(root_.flags, flag) != root_.flags.end()) != negated;
    begin_mod_list(flag, is_on, name + 1, syntax.tokens[index].partner);
    if (!is_on) {
        top().next = syntax.after_list(index);
        report_flaws(name, top().next);
        return end_mod_list();
    }
    top().next = name + 1;
    mod_depth_ = cursors_.size();
    mod_end_ = syntax.tokens[index].partner;
}

bool Expander::read_arguments(std::uint32_t list, std::uint32_t first) {
    const SyntaxTree& syntax = *top().syntax;
    const std::uint32_t closer = syntax.tokens[list].partner;
    top().next = closer + 1;
    arguments_.clear();

    std::uint32_t index = first;
    for (; index < closer && syntax.tokens[index].kind == Kind::argument; ++index) {
        const Token& token = syntax.tokens[index];
        arguments_.push_back({syntax.argument_name(token), syntax.argument_value(token)});
    }
    if (root_.listener != nullptr && index > first) root_.listener->on_arguments(log_, syntax, top().frame, list);
    const bool positional = index < closer && syntax.spelling(index) == "args";
    if (positional) ++index;
    for (std::size_t position = 0; positional && index < closer; ++position) {
        const Token& token = syntax.tokens[index];
        if (!is_positional_value(syntax, list, index)) break;
        index = token.kind == Kind::open_list || token.kind == Kind::open_block ? token.partner + 1 : index + 1;
        if (position == position_names_.size()) position_names_.push_back(std::to_string(position));
        arguments_.push_back({position_names_[position],
                              syntax.text.substr(token.offset, syntax.tokens[index - 1].end() - token.offset)});
    }
    if (index < closer) {
        report_bad_argument(list, index, positional);
        return false;
    }
    sort_arguments(arguments_);
    return !ends_early(closer);
}

/// `("m" a(1)) b(2))`: what follows the call's `)` looks like more arguments, and either reaches a `)` that closes
/// nothing or cannot be read in any other way.
bool Expander::ends_early(std::uint32_t closer) {
    const SyntaxTree& syntax = *top().syntax;
    std::uint32_t next = closer + 1;
    bool unreadable = false;
    // The bound keeps a row of valid calls, each touching a word, from taking quadratic time.
    constexpr int most_tried = 256;
    for (int tried = 0; tried < most_tried && is_loose_argument(syntax, next, top().last); ++tried) {
        unreadable = unreadable || syntax.form(next + 1) == Form::unknown;
        next = syntax.after_list(next + 1);
    }
    const bool is_surplus = next > closer + 1 && is_stray_parenthesis(syntax, next, top().last);
    if (!is_surplus && !unreadable) return false;
    if (Diagnostic* diagnostic =
            log_.add(macro_rule("malformed-arguments"), range_at(closer), std::string(early_end_message))) {
        diagnostic->help = is_surplus ? "remove the `)`" : "move the `)` to after the last argument";
        if (is_surplus) log_.offer_fix(*diagnostic, range_at(closer), "", true);
    }
    skip_loose_arguments(closer + 1);
    return true;
}

/// Skips to `index`, and then over any arguments that a mistake has cut off from their call, with that call's `)`.
void Expander::skip_loose_arguments(std::uint32_t index) {
    const SyntaxTree& syntax = *top().syntax;
    while (is_loose_argument(syntax, index, top().last)) {
        index = syntax.after_list(index + 1);
        if (is_stray_parenthesis(syntax, index, top().last)) ++index;
    }
    skip_to(index);
}

void Expander::report_bad_argument(std::uint32_t list, std::uint32_t index, bool positional) {
    const SyntaxTree& syntax = *top().syntax;
    const Token& token = syntax.tokens[index];
    const std::string_view word = syntax.spelling(token);
    const std::uint32_t after = syntax.after_list(list);
    if (awaits_includer(index)) {
        // An includer passes further arguments.
    } else if (token.kind == Kind::invalid || token.kind == Kind::operator_sign) {
        log_.add(diagnose(syntax, index), top().frame);
    } else if (word.front() == '%') {
        log_.add_unfilled_placeholder(range_at(index));
    } else if (syntax.starts_line(index) && token.kind > Kind::string) {
        // The call has lost its `)`, and taken a stray one further on.
        FrameRange opener = range_at(list);
        opener.length = syntax.tokens[list + 1].end() - opener.offset;
        log_.add(syntax_rule("unclosed-parenthesis"), opener,
                 Message("`{}` is never closed", syntax.text.substr(opener.offset, opener.length)));
        ++expected_strays_;
        return skip_to(index);
    } else if (Diagnostic* diagnostic = log_.add(
                   macro_rule("malformed-arguments"), range_at(index),
                   Message("`{}`{}", word, positional ? " cannot be passed after `args`" : " is not an argument"))) {
        if (positional) {
            diagnostic->help = "a block that is passed must open and close within the call";
        } else if (same_name(word, "args")) {
            diagnostic->help = "write `args` in lower case";
            log_.offer_fix(*diagnostic, range_at(index), "args", true);
        } else if (token.kind == Kind::word && syntax.tokens[index + 1].kind == Kind::open_list) {
            diagnostic->help = Message("the `(` must touch the name: `{}(...)`", word);
            log_.offer_fix(*diagnostic, {top().frame, token.offset, syntax.tokens[index + 1].end() - token.offset},
                           std::string(word) + "(", syntax.gap_before(index + 1).find(';') == std::string_view::npos);
        }
    }
    lost_macros_ = lost_macros_ || syntax.form(list) == Form::include;
    skip_loose_arguments(after);
}

void Expander::soften_if_unsure(Diagnostic& diagnostic, const std::function<bool()>& has_near_miss) const {
    if (!store_.knows_all_layers() && root_.defers_to_base && store_.is_game_tree() && !has_near_miss()) {
        defer_to_base(diagnostic, store_);
    } else if (builder_.in_disabled_block()) {
        diagnostic.severity = Severity::warning;
        diagnostic.message_suffix = "; the game may or may not mind that in a disabled block";
    } else if (!store_.knows_all_layers()) {
        diagnostic.severity = Severity::warning;
        diagnostic.help_suffix = base_advice;
    }
}

void Expander::call(std::uint32_t index) {
    if (!read_arguments(index, index + 2)) return;
    const FrameRange name_range = range_at(index + 1);
    const std::string_view name = unquoted(top().syntax->spelling(index + 1));
    const Macro* macro = macros_.find(name);
    if (macro != nullptr && root_.records_macro_uses) record_use(name_range, *macro);
    if (macro != nullptr && !macro->broken) {
        const bool is_wanted = !root_.wanted_depth || builder_.depth() <= *root_.wanted_depth || !sums_.empty();
        if (!is_wanted && inert_calls_.is_inert(macros_, *macro, arguments_)) return;
        note_callee(*macro);
        return enter({.syntax = macro->syntax,
                      .next = macro->first,
                      .last = macro->last,
                      .folder = top().folder,
                      .written = written_range(tree_, *macro),
                      .has_pasted_define = tree_.frames[macro->frame].file == nullptr},
                     {.name_offset = name_range.offset, .name_length = name_range.length, .kind = Frame::Kind::macro},
                     macro->frame, macro->body());
    }
    skip_to(top().next);
    if (macro == nullptr && mod_lists_.are_kept) mod_lists_.unknown_macros.insert(name);
    if (macro == nullptr && !lost_macros_) report_unknown_macro(name_range, name);
}

void Expander::report_unknown_macro(FrameRange at, std::string_view name) {
    const bool advises = is_worth_searching(unknown_macros_++, tokens_in(tree_));
    const std::string_view meant = advises ? nearest_macro(macros_, name, root_.is_fragment) : "";
    // One missing define is one mistake, however many calls it has.
    add_macro({.name = name, .broken = true});
    if (lost_macros_ || (root_.is_fragment && meant.empty())) return;

    Diagnostic* diagnostic = log_.add(macro_rule("unknown-macro"), at, Message("the macro `{}` is not defined", name));
    if (diagnostic == nullptr) return;
    const bool has_lost_define = advises && point_at_lost_define(*diagnostic, store_, tree_, name);
    if (!has_lost_define && !meant.empty()) {
        diagnostic->help = Message("{}{}", did_you_mean(name, meant),
                                   same_name(meant, name) ? " Letter case matters in macro names" : "");
        log_.offer_fix(*diagnostic, at, fmt::format("\"{}\"", meant), same_name(meant, name) && !root_.is_fragment);
    }
    if (root_.is_fragment) diagnostic->severity = Severity::warning;
    soften_if_unsure(*diagnostic,
                     [&] { return has_lost_define || (advises && !nearest_macro(macros_, name, true).empty()); });
}

void Expander::include(std::uint32_t index) {
    if (!has_quoted_name(index, index + 2) || !read_arguments(index, index + 3)) return;
    const FrameRange path_range = range_at(index + 2);
    const std::string_view written = top().syntax->spelling(index + 2);
    const std::string path = to_utf8(decode_string(written));
    const std::optional<std::string> inside = path_in_layers(path);
    if (const File* file = inside ? store_.layers().find_file(*inside, top().folder) : nullptr) {
        return enter_file(
            *file, {.name_offset = path_range.offset, .name_length = path_range.length, .kind = Frame::Kind::include});
    }
    lost_macros_ = true;
    skip_to(top().next);
    if (awaits_includer(index + 2)) return;
    if (!inside) {
        log_.add(macro_rule("unfollowed-include"), path_range, Message("`{}` lies outside the layers", path));
        return;
    }
    Diagnostic* diagnostic =
        log_.add(macro_rule("missing-include"), path_range, Message("cannot find `{}`", unquoted(written)));
    if (diagnostic == nullptr) return;
    const bool has_escape = path.find_first_of("\t\n\r") != std::string::npos;
    if (has_escape) {
        std::string slashed(written);
        std::ranges::replace(slashed, '\\', '/');
        diagnostic->help = Message("{}`{}`", R"(`\t`, `\n` and `\r` are escapes even in a path; write )", slashed);
        log_.offer_fix(*diagnostic, path_range, slashed, true);
    } else if (index_path(*inside, top().folder->path).starts_with("..")) {
        diagnostic->help = "the path leads out of the tree; if that starts higher up, say where with --root";
    } else {
        diagnostic->suggestion = suggest_file(store_, *top().folder, *inside, tree_.place(path_range));
    }
    soften_if_unsure(*diagnostic, [&] { return has_escape || has_mistyped_twin(store_, *top().folder, *inside); });
}

}  // namespace extkit
