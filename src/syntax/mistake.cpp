#include "syntax/mistake.hpp"

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "diagnostics/rules/macros.hpp"
#include "diagnostics/rules/syntax.hpp"
#include "syntax/characters.hpp"

namespace extkit {
namespace {

using Kind = Token::Kind;
using Class = Character::Class;

bool is_value_piece(Kind kind) {
    return kind == Kind::word || kind == Kind::integer || kind == Kind::real || kind == Kind::operator_sign ||
           kind == Kind::foreign_word;
}

bool is_number(std::string_view text) {
    const SyntaxTree tree = parse(text);
    return tree.tokens.size() == 1 && (tree.tokens[0].kind == Kind::integer || tree.tokens[0].kind == Kind::real);
}

bool is_balanced(std::string_view text) {
    const auto count = [&](char c) { return std::ranges::count(text, c); };
    return count('{') == count('}') && count('(') == count(')') && count('[') == count(']');
}

std::string replaced(std::string_view text, char from, char to) {
    std::string result(text);
    std::ranges::replace(result, from, to);
    return result;
}

/// Looks at one run of touching tokens, trying the causes from the most specific on.
class Diagnosis {
public:
    Diagnosis(const SyntaxTree& tree, std::uint32_t index) : tree_(tree), first_(index), after_(index + 1) {
        if (tree.tokens[index].kind == Kind::operator_sign) widen();
        start_ = tree.tokens[first_].offset;
        text_ = tree.text.substr(start_, tree.tokens[after_ - 1].end() - start_);
    }

    Mistake explain() {
        if (text_.starts_with("<<<<<<<") || text_.starts_with(">>>>>>>")) return conflict();
        if (text_.front() == '"') return broken_string();
        if (text_ == ")") return early_end();
        if (std::string_view("{}<>").find(text_.front()) != std::string_view::npos) return other_bracket();
        if (same_name(text_, "#include") || same_name(text_, "#define")) return c_directive();
        if (auto comment = foreign_comment()) return *comment;
        if (auto odd = odd_character()) return *odd;
        if (auto number = misspelt_number()) return *number;
        if (text_.front() == '\'' || text_.front() == '`') return wrong_quotes(std::string(1, text_.front()));
        if (std::ranges::any_of(text_, [](char c) { return is_word_byte(c) && !is_digit(c); }) && !has_list_signs())
            return unquoted_name();
        return tree_.tokens[after_ - 1].kind == Kind::invalid ? invalid_character() : stray_operator();
    }

private:
    void widen() {
        const auto& tokens = tree_.tokens;
        const auto starts_comment = [&](std::size_t index) {
            const std::string_view rest = tree_.text.substr(tokens[index].offset);
            return rest.starts_with("//") || rest.starts_with("/*");
        };
        const bool is_comment = starts_comment(first_);
        while (!is_comment && tree_.touches_previous(first_) && is_value_piece(tokens[first_ - 1].kind)) --first_;
        while (tree_.touches_previous(after_) && is_value_piece(tokens[after_].kind)) ++after_;
    }

    [[nodiscard]] bool has_list_signs() const { return text_.find_first_of(",[]") != std::string_view::npos; }

    /// By default the rest of the block's line is skipped, so that prose or a list with commas is one mistake.
    [[nodiscard]] Mistake make(const Rule& rule, Message message, Message help = {}) const {
        std::uint32_t resume = after_;
        const auto& tokens = tree_.tokens;
        while (resume < tokens.size() && !tree_.starts_line(resume) &&
               (is_value_piece(tokens[resume].kind) || tokens[resume].kind == Kind::invalid ||
                tokens[resume].kind == Kind::string)) {
            ++resume;
        }
        return {&rule, std::move(message), start_, static_cast<std::uint32_t>(text_.size()), std::move(help), {},
                resume};
    }

    [[nodiscard]] Mistake replace(const Rule& rule, Message message, const std::string& replacement, bool safe) const {
        Mistake mistake = make(rule, std::move(message), Message("write `{}`", replacement));
        mistake.fix = Fix{mistake.help.text(), {{start_, mistake.length, replacement}}, safe};
        return mistake;
    }

    [[nodiscard]] std::uint32_t first_token_from(std::size_t offset) const {
        return static_cast<std::uint32_t>(std::ranges::lower_bound(tree_.tokens, offset, {}, &Token::offset) -
                                          tree_.tokens.begin());
    }

    /// As far as the line goes, but not so far that a file of one line takes quadratic time.
    [[nodiscard]] std::string_view rest_of_line() const {
        const std::string_view rest = tree_.text.substr(start_, 2000);
        return rest.substr(0, rest.find_first_of("\r\n"));
    }

    [[nodiscard]] Mistake conflict() const {
        Mistake mistake = make(syntax_rule("merge-conflict"), "a merge conflict was left in the file");
        mistake.length = 7;
        const auto is_start = [&](std::uint32_t flaw) { return tree_.spelling(flaw).starts_with("<<<<<<<"); };
        const auto self = std::ranges::lower_bound(tree_.flaws, first_);
        const auto nearby = std::min<std::ptrdiff_t>(self - tree_.flaws.begin(), 100);
        mistake.continues_earlier = text_.front() == '>' && std::any_of(self - nearby, self, is_start);
        mistake.resume = after_;
        mistake.hides_brackets = true;
        return mistake;
    }

    [[nodiscard]] Mistake broken_string() const {
        const std::string_view line = rest_of_line();
        Mistake mistake = make(syntax_rule("unclosed-string"), "this quote has no partner on its line");
        if (line.find("\\\"") != std::string_view::npos) {
            mistake.message = "the string does not end, because a backslash protects its closing quote";
            mistake.help = "write `/` in paths, or double the backslash";
        } else if (to_utf8(line).find("”") != std::string::npos) {
            mistake.message = "the string ends with a curly quote, which does not close it";
            mistake.help = "type a straight quote: `\"`";
        }
        mistake.hides_brackets = true;
        return mistake;
    }

    [[nodiscard]] Mistake early_end() const {
        Mistake mistake = make(macro_rule("malformed-arguments"), std::string(early_end_message), "remove the `)`");
        mistake.fix = Fix{"remove it", {{start_, 1, ""}}, true};
        return mistake;
    }

    [[nodiscard]] Mistake other_bracket() const {
        const bool is_angle = text_.front() == '<' || text_.front() == '>';
        Mistake mistake =
            make(syntax_rule("mixed-brackets"), is_angle ? "an angle bracket in a file that is written with braces"
                                                         : "a brace in a file that is written with angle brackets");
        mistake.hides_brackets = true;
        return mistake;
    }

    [[nodiscard]] Mistake c_directive() const {
        const char* const form = same_name(text_, "#include") ? "`(include \"file\")`" : "`(define \"name\" body)`";
        Mistake mistake = make(macro_rule("malformed-directive"), Message("`{}` is not a directive here", text_),
                               Message("write {}", form));
        mistake.hides_macros = true;
        return mistake;
    }

    [[nodiscard]] std::optional<Mistake> foreign_comment() const {
        const std::string_view line = rest_of_line();
        const bool ruler =
            tree_.starts_line(first_) && text_.size() > 2 && text_.find_first_not_of("-*+_~") == std::string_view::npos;
        const bool hash = line.starts_with('#') &&
                          (tree_.starts_line(first_) || text_.find_first_not_of('#') == std::string_view::npos);
        std::string_view marker;
        for (const std::string_view known : {"//", "/*", "--", "；"}) {
            if (line.starts_with(known)) marker = known;
        }
        if (marker.empty() && !ruler && !hash) return std::nullopt;
        if (marker.empty()) marker = line.substr(0, hash ? 1 : 2);

        Mistake mistake = make(syntax_rule("foreign-comment"), Message("`{}` does not start a comment", marker));
        mistake.length = static_cast<std::uint32_t>(marker.size());
        std::size_t end = start_ + line.size();
        if (marker == "/*") {
            const auto closing = tree_.text.find("*/", start_ + 2);
            end = closing == std::string_view::npos ? tree_.text.size() : closing + 2;
            mistake.help = "start each line of a comment with `;`, or disable a block by writing `{## ...}`";
        } else {
            // A comment at the end of a line may be followed by the bracket that closes its block.
            const bool is_comment = !hash || line.size() == 1 || !is_word_byte(line[1]);
            const bool safe = is_comment && (tree_.starts_line(first_) || is_balanced(line));
            mistake.fix = Fix{"start the comment with `;`", {{start_, ruler ? 0 : mistake.length, ";"}}, safe};
        }
        mistake.resume = first_token_from(end);
        mistake.hides_brackets = !is_balanced(tree_.text.substr(start_, end - start_));
        return mistake;
    }

    [[nodiscard]] std::optional<Mistake> odd_character() const {
        const std::string text = to_utf8(text_);
        char32_t point = 'a';
        for (std::string_view rest = text; !rest.empty() && point >= 0x20 && point < 0x7F;)
            point = take_code_point(rest);
        if (point >= 0x20 && point < 0x7F) return std::nullopt;

        const Character character = classify(point);
        std::string shown;
        append_utf8(shown, point);
        const std::string number = fmt::format("U+{:04X}", static_cast<std::uint32_t>(point));
        if (character.kind == Class::quote) return wrong_quotes(shown);
        if (character.kind == Class::letter)
            return foreign_letter(text, fmt::format("{} letter `{}` ({})", character.name, shown, number));
        if (character.kind == Class::other) {
            return make(syntax_rule("invalid-character"),
                        Message("`{}` ({}) can stand only in a string or a comment", shown, number));
        }
        const bool visible = character.kind == Class::punctuation;
        Mistake mistake = make(
            visible ? syntax_rule("lookalike-character") : syntax_rule("invisible-character"),
            visible
                ? Message("the {} `{}` ({}) only looks like `{}`", character.name, shown, number, character.ascii)
                : Message("a {} ({}) stands here, which the game does not take for a blank", character.name, number));
        mistake.hides_brackets = visible && character.ascii.find_first_of("{}()<>;") != std::string_view::npos;
        if (const auto twin = ascii_twin(text)) {
            mistake.help = visible                   ? Message("write `{}`", *twin)
                           : character.ascii.empty() ? "delete it"
                                                     : "replace it with a plain space";
            mistake.fix = Fix{mistake.help.text(), {{start_, mistake.length, *twin}}, true};
        }
        return mistake;
    }

    [[nodiscard]] Mistake foreign_letter(const std::string& text, const std::string& letter) const {
        const bool accepted = tree_.tokens[first_].kind == Kind::foreign_word && after_ == first_ + 1;
        const Rule& rule = accepted ? syntax_rule("non-ascii-word") : syntax_rule("lookalike-character");
        const Message message("`{}` holds the {}", text, letter);
        const auto twin = ascii_twin(text);
        const bool mixed = std::ranges::any_of(text, is_word_byte);
        Mistake mistake = twin && mixed
                              ? replace(rule, message, *twin, true)
                              : make(rule, message, "words are ASCII: put text in quotes, or start a comment with `;`");
        if (twin && mixed) mistake.help = Message("write `{}`, all in Latin letters", *twin);
        return mistake;
    }

    [[nodiscard]] Mistake wrong_quotes(const std::string& quote) const {
        const bool curly = !is_ascii(quote.front());
        Mistake mistake = make(syntax_rule("wrong-quotes"),
                               Message("the {} quote {} does not make a string", curly ? "curly" : "single", quote));
        const std::string_view stretch = tree_.text.substr(start_, tree_.tokens[mistake.resume - 1].end() - start_);
        const auto repaired = curly ? ascii_twin(to_utf8(stretch)) : replaced(stretch, quote.front(), '"');
        mistake.hides_brackets =
            !repaired || !parse(*repaired).flaws.empty() || (repaired->size() > 2 && repaired->starts_with("\"\""));
        if (!mistake.hides_brackets) {
            mistake.length = static_cast<std::uint32_t>(stretch.size());
            mistake.help = Message("write `{}`, with straight double quotes", *repaired);
            mistake.fix = Fix{"use straight double quotes", {{start_, mistake.length, *repaired}}, true};
        }
        return mistake;
    }

    [[nodiscard]] bool has_number_beside() const {
        const auto is_numeric = [&](std::size_t index) {
            return index < tree_.tokens.size() && std::ranges::any_of(tree_.spelling(index).substr(0, 2), is_digit) &&
                   tree_.tokens[index].kind != Kind::word && tree_.tokens[index].kind != Kind::string;
        };
        return (first_ > 0 && is_numeric(first_ - 1)) || is_numeric(after_);
    }

    [[nodiscard]] std::optional<Mistake> misspelt_number() const {
        const Rule& rule = syntax_rule("malformed-number");
        if (const std::string pointed = replaced(text_, ',', '.');
            text_.back() != ',' && pointed != text_ && is_number(pointed)) {
            // `1,000` may be a thousand, and `6,2` two values, unless the row shows that blanks separate its values.
            const bool is_fraction = text_.starts_with("0,") && text_ != "0,0";
            const bool may_group = text_.size() - text_.find(',') == 4;
            const bool is_clear = is_fraction || (!may_group && has_number_beside());
            Mistake mistake =
                replace(syntax_rule("decimal-comma"), Message("`{}` has a decimal comma", text_), pointed, is_clear);
            mistake.may_be_two_values = !is_clear && !may_group;
            if (!is_clear) {
                mistake.help = may_group ? Message("write `{}`, or leave the comma out if it groups thousands", pointed)
                                         : Message("write `{}`, or a space if these are two values", pointed);
            }
            return mistake;
        }
        const std::size_t digits = text_.front() == '-' || text_.front() == '+' ? 1 : 0;
        const std::string zeroed = std::string(text_).insert(digits, "0");
        if (text_.substr(digits).starts_with('.') && text_.size() > digits + 1 && is_number(zeroed)) {
            return replace(rule, Message("`{}` is not a number without a digit before its point", text_), zeroed, true);
        }
        if (text_.size() > 1 && is_digit(text_.front()) &&
            text_.find_first_not_of("0123456789.") == std::string_view::npos) {
            return make(rule, Message("`{}` has more than one point", text_),
                        "a number has one point; put a version in quotes");
        }
        return std::nullopt;
    }

    [[nodiscard]] Mistake unquoted_name() const {
        const char sign = *std::ranges::find_if(text_, [](char c) { return !is_word_byte(c) && c != '%'; });
        const bool joins_names = std::string_view("-./:").find(sign) != std::string_view::npos &&
                                 is_word_byte(text_.front()) && is_word_byte(text_.back());
        if (!joins_names && tree_.tokens[after_ - 1].kind == Kind::invalid) return invalid_character();
        Mistake mistake =
            replace(syntax_rule("unquoted-name"), Message("`{}` needs quotes, because `{}` ends a word", text_, sign),
                    '"' + std::string(text_) + '"', false);
        return mistake;
    }

    [[nodiscard]] Mistake invalid_character() const {
        const auto index = text_.find_first_of("!#$&',:?@[\\]^`|~");
        const char sign = index == std::string_view::npos ? '.' : text_[index];
        Message help;
        if (sign == ',') help = "values are separated by spaces alone";
        if (sign == ':') help = "a comment starts with `;`, and a key is followed by a space";
        if (sign == '[' || sign == ']') help = "a block is written with braces: `{key value}`";
        if (sign == '#') help = "to disable a block, write `{##` with no space after the brace";
        Mistake mistake =
            make(syntax_rule("invalid-character"), Message("`{}` can stand only in a string or a comment", sign), help);
        // On the keyboard, these characters share a key with a brace or are next to one.
        const std::string_view stretch = tree_.text.substr(start_, tree_.tokens[mistake.resume - 1].end() - start_);
        mistake.hides_brackets = sign == '|' || !is_balanced(stretch);
        return mistake;
    }

    [[nodiscard]] Mistake stray_operator() const {
        const bool is_sign =
            (text_ == "-" || text_ == "+") && after_ < tree_.tokens.size() && is_digit(tree_.spelling(after_).front());
        return make(syntax_rule("stray-operator"), Message("`{}` stands outside arithmetic", text_),
                    is_sign ? "a sign must touch its number; arithmetic is written `(- 5 2)`" : "");
    }

    const SyntaxTree& tree_;
    std::uint32_t first_;
    std::uint32_t after_;
    std::uint32_t start_ = 0;
    std::string_view text_;
};

Mistake unclosed_list(const SyntaxTree& tree, std::uint32_t index) {
    const Token& opener = tree.tokens[index];
    const Form form = tree.form(index);
    const std::uint32_t head = std::min(
        index + (form == Form::define || form == Form::include || form == Form::mod ? 2 : 1), opener.partner - 1);
    const std::uint32_t length = tree.tokens[head].end() - opener.offset;
    Mistake mistake{&syntax_rule("unclosed-parenthesis"),
                    Message("`{}` is never closed", tree.text.substr(opener.offset, length)), opener.offset, length};
    mistake.resume = opener.partner;
    if (form == Form::unknown && opener.partner < tree.tokens.size() && tree.tokens[index + 1].kind == Kind::word) {
        mistake.help = "a block opens with `{`, not `(`";
        mistake.fix = Fix{"write `{`", {{opener.offset, 1, "{"}}, false};
        mistake.hides_brackets = true;
        return mistake;
    }
    mistake.fix = Fix{"add the `)`", {{tree.tokens[opener.partner - 1].end(), 0, ")"}}, false};
    for (std::uint32_t inner = index + 1; inner < opener.partner && form != Form::define && form != Form::mod;
         ++inner) {
        const Token& token = tree.tokens[inner];
        if (token.kind != Kind::argument || tree.argument_value(token).find_first_of("(\n") == std::string_view::npos)
            continue;
        mistake.help = Message("the value of `{}` runs on to the next `)`; it may be the one that lost its own",
                               tree.argument_name(token));
        mistake.hides_brackets = true;
        mistake.fix.reset();
    }
    return mistake;
}

}  // namespace

bool is_misbracketed_include(const SyntaxTree& tree, std::uint32_t index) {
    if (tree.tokens[index].length != std::string_view("include").size() || !same_name(tree.spelling(index), "include"))
        return false;
    if (index + 1 == tree.tokens.size() || (index > 0 && tree.tokens[index - 1].opens_list())) return false;
    // Scripts have a key of that name, so only a file name shows that an include was meant.
    const std::string path = lower(tree.spelling(index + 1));
    return path.ends_with(".inc\"") || path.ends_with(".ext\"") || path.ends_with(".set\"");
}

Mistake diagnose(const SyntaxTree& tree, std::uint32_t index) {
    const Token& token = tree.tokens[index];
    if (token.kind == Kind::unclosed_list) return unclosed_list(tree, index);
    if (token.kind != Kind::argument) {
        Mistake mistake = Diagnosis(tree, index).explain();
        // The cause may lie in touching tokens before this one, as in `/*a*/*`, and reading must still move on.
        mistake.resume = std::max(mistake.resume, index + 1);
        return mistake;
    }
    return {&syntax_rule("invalid-character"),
            Message("the value of `{}` has a character that cannot stand in a macro body", tree.spelling(token)),
            token.offset,
            token.length,
            "the game reads a whole body as tokens to find its end; pass such a value in from outside the define",
            {},
            index + 1};
}

}  // namespace extkit
