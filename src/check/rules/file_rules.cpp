#include "check/rules/file_rules.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>
#include <utility>

#include <fmt/format.h>

#include "base/text.hpp"
#include "diagnostics/rules/macros.hpp"
#include "diagnostics/rules/syntax.hpp"
#include "index/include_graph.hpp"
#include "syntax/mistake.hpp"

namespace extkit {
namespace {

using Kind = Token::Kind;

constexpr std::size_t kind_count = static_cast<std::size_t>(Kind::invalid) + 1;

/// By kind and length: the tokens at which a link or a mistake may start. The last length stands for all greater ones.
constexpr auto notable_lengths = [] {
    std::array<std::array<bool, 16>, kind_count> table{};
    for (std::uint32_t length = 0; length < table.front().size(); ++length) {
        table[static_cast<std::size_t>(Kind::open_list)][length] = true;
        table[static_cast<std::size_t>(Kind::open_block)][length] = length > 1;
        table[static_cast<std::size_t>(Kind::word)][length] = may_start_link({.length = length});
    }
    return table;
}();

class FileRules {
public:
    explicit FileRules(const ParsedFile& file) : file_(file), syntax_(file.syntax), tokens_(file.syntax.tokens) {}

    CheckedFile run(bool for_the_game) {
        if (for_the_game && syntax_.brackets == Brackets::angles) angle_brackets();
        std::string links;
        std::uint32_t glued_at = Token::none;
        std::uint32_t quiet_until = 0;
        for (std::uint32_t index = 0; index < tokens_.size(); ++index) {
            const Token& token = tokens_[index];
            if (!is_notable(token, std::exchange(glued_at, token.kind <= Kind::real ? token.end() : Token::none)))
                continue;
            if (may_start_link(token)) add_written_link(links, syntax_, index);
            if (token.kind == Kind::open_list) {
                list(index);
            } else if (token.kind == Kind::open_block) {
                if (token.length == 1 || index < quiet_until) continue;
                if (!is_disabling(syntax_.spelling(token)))
                    single_hash(token);
                else if (token.partner != Token::none)
                    quiet_until = token.partner;
            } else if (token.kind <= Kind::integer && index >= quiet_until) {
                if (syntax_.touches_previous(index) && tokens_[index - 1].kind <= Kind::real &&
                    tokens_[index - 1].kind != token.kind) {
                    quiet_until = split_name(index - 1);
                } else if (token.length == std::string_view("include").size() &&
                           is_misbracketed_include(syntax_, index)) {
                    add(macro_rule("malformed-directive"), token.offset, token.length,
                        "an include stands in parentheses")
                        .help = Message("write `{}`", fmt::format("(include {})", syntax_.spelling(index + 1)));
                }
            }
        }
        return {std::move(diagnostics_), std::move(links)};
    }

private:
    /// False for most tokens, with no branch on their kind. `glued_at` is the end of the one before, if that is a
    /// value.
    static bool is_notable(const Token& token, std::uint32_t glued_at) {
        const std::size_t length = std::min<std::size_t>(token.length, notable_lengths.front().size() - 1);
        const std::uint32_t start_of_value = token.kind <= Kind::integer ? token.offset : Token::none - 1;
        return notable_lengths[static_cast<std::size_t>(token.kind)][length] || start_of_value == glued_at;
    }

    Diagnostic& add(const Rule& rule, std::uint32_t offset, std::size_t length, Message message) {
        return diagnostics_.emplace_back(rule, file_.range(offset, length), std::move(message));
    }

    void angle_brackets() {
        Fix fix{"convert the file to braces", {}, syntax_.flaws.empty()};
        for (const Token& token : tokens_) {
            if (token.kind == Kind::open_block) fix.edits.push_back({token.offset, 1, "{"});
            if (token.kind == Kind::close_block) fix.edits.push_back({token.offset, 1, "}"});
            if (token.kind != Kind::argument) continue;
            for (const Token& inner : parse(syntax_.argument_value(token), Brackets::angles).tokens) {
                if (inner.kind != Kind::open_block && inner.kind != Kind::close_block) continue;
                fix.edits.push_back(
                    {token.offset + token.partner + 1 + inner.offset, 1, inner.kind == Kind::open_block ? "{" : "}"});
            }
        }
        add(syntax_rule("angle-brackets"), fix.edits.front().offset, 1,
            "the game reads only braces, not angle brackets")
            .fix = fix;
    }

    void single_hash(const Token& token) {
        const std::string_view opener = syntax_.spelling(token);
        if (opener.size() < 3 || !is_word_byte(opener[2])) return;
        Diagnostic& diagnostic =
            add(syntax_rule("single-hash"), token.offset, token.length,
                Message("one `#` does not disable a block: it stays on, and loses its key `{}`", opener.substr(2)));
        diagnostic.fix = Fix{"disable the block with `##`", {{token.offset + 1, 0, "#"}}, false};
    }

    /// Returns the token after the name.
    std::uint32_t split_name(std::uint32_t first) {
        std::uint32_t after = first + 1;
        while (syntax_.touches_previous(after) && tokens_[after].kind <= Kind::real) ++after;
        const bool has_operator = (syntax_.touches_previous(after) && tokens_[after].kind == Kind::operator_sign) ||
                                  (syntax_.touches_previous(first) && tokens_[first - 1].kind == Kind::operator_sign);
        const std::uint32_t start = tokens_[first].offset;
        const std::string_view name = syntax_.text.substr(start, tokens_[after - 1].end() - start);
        // `{mass-1}` is a key with its value, and what a placeholder becomes is not known here.
        // Stock data passes `args 1a`, which the game may take for one value.
        const bool is_passed = first < call_end_ && tokens_[first].kind != Kind::word;
        if (has_operator || is_passed || name.find('%') < name.size() - 1 || first == 0 ||
            tokens_[first - 1].kind == Kind::open_block)
            return after;

        Diagnostic& diagnostic = add(syntax_rule("split-name"), start, name.size(),
                                     Message("`{}` is read as `{}` and `{}`", name, syntax_.spelling(first),
                                             name.substr(tokens_[first].length)));
        if (tokens_[first].kind != Kind::word) {
            const bool has_letter_o = name.find_first_not_of("0123456789.oO") == std::string_view::npos;
            diagnostic.help =
                has_letter_o ? Message("that is the letter O, not a zero")
                             : Message("a number takes no unit or suffix, and a name needs quotes: `\"{}\"`", name);
            return after;
        }
        diagnostic.help = Message("put it in quotes: `\"{}\"`", name);
        diagnostic.fix = Fix{
            "put it in quotes", {{start, static_cast<std::uint32_t>(name.size()), fmt::format("\"{}\"", name)}}, false};
        return after;
    }

    void list(std::uint32_t index) {
        const Form form = syntax_.form(index);
        const bool is_outermost = index >= body_end_;
        if (form == Form::call || form == Form::include) arguments(index + (form == Form::call ? 2 : 3));
        if (form == Form::call) call_end_ = tokens_[index].partner;
        if (form == Form::define || form == Form::mod) body_end_ = std::max(body_end_, tokens_[index].partner);
        // Any call or include may use, through other macros, what has been defined so far.
        const bool runs = is_outermost || index < mod_end_;
        if (form == Form::mod && is_outermost) mod_end_ = tokens_[index].partner;
        if (runs && (form == Form::call || form == Form::include) && !unused_.empty()) unused_.clear();
        if (form == Form::define && is_outermost && tokens_[index + 2].kind == Kind::string) define(index);
    }

    void arguments(std::uint32_t first) {
        const auto is_argument = [&](std::size_t at) {
            return at < tokens_.size() && tokens_[at].kind == Kind::argument;
        };
        passed_.clear();
        for (std::uint32_t index = first; is_argument(index); ++index)
            passed_.emplace_back(syntax_.argument_name(tokens_[index]), index);
        std::ranges::sort(passed_);
        for (std::size_t i = 1; i < passed_.size(); ++i) {
            if (passed_[i].first != passed_[i - 1].first) continue;
            const Token& lost = tokens_[passed_[i - 1].second];
            const Token& kept = tokens_[passed_[i].second];
            const std::string_view value = trim(syntax_.argument_value(lost));
            if (value.empty() || value == trim(syntax_.argument_value(kept))) continue;
            add(macro_rule("repeated-argument"), kept.offset, kept.length,
                Message("`{}` is passed twice, so `{}` is lost", passed_[i].first, value))
                .notes.push_back({"it is first passed here", file_.range(lost.offset, lost.length)});
        }
    }

    void define(std::uint32_t index) {
        const auto [earlier, is_new] = unused_.try_emplace(syntax_.spelling(index + 2), index);
        const std::uint32_t before = std::exchange(earlier->second, index);
        if (is_new || same_tokens(before, index)) return;
        const Token& name = tokens_[index + 2];
        Diagnostic& diagnostic = add(macro_rule("redefined-macro"), name.offset, name.length,
                                     Message("`{}` is defined again, differently, before it is ever called",
                                             earlier->first.substr(1, name.length - 2)));
        diagnostic.notes.push_back({"this first define is lost", file_.range(tokens_[before + 2].offset, name.length)});
    }

    [[nodiscard]] bool same_tokens(std::uint32_t a, std::uint32_t b) const {
        const std::uint32_t count = tokens_[a].partner - a;
        if (count != tokens_[b].partner - b) return false;
        for (std::uint32_t i = 2; i < count; ++i) {
            if (syntax_.spelling(a + i) != syntax_.spelling(b + i)) return false;
        }
        return true;
    }

    const ParsedFile& file_;
    const SyntaxTree& syntax_;
    const RawVector<Token>& tokens_;
    std::vector<Diagnostic> diagnostics_;
    std::unordered_map<std::string_view, std::uint32_t> unused_;
    std::vector<std::pair<std::string_view, std::uint32_t>> passed_;  ///< The names and tokens of one call.
    std::uint32_t body_end_ = 0;
    std::uint32_t mod_end_ = 0;
    std::uint32_t call_end_ = 0;
};

}  // namespace

CheckedFile check_file(const ParsedFile& file, bool for_the_game) {
    return FileRules(file).run(for_the_game);
}

}  // namespace extkit
