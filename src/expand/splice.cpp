#include "expand/splice.hpp"

#include <algorithm>
#include <iterator>

namespace extkit {
namespace {

bool is_plain_value(const Token& token) {
    return token.kind <= Token::Kind::string || token.kind == Token::Kind::operator_sign;
}

bool is_bracket(const Token& token) {
    return token.kind >= Token::Kind::open_block && token.kind <= Token::Kind::close_list;
}

template <char... bytes>
bool holds(std::string_view text) {
    return std::ranges::any_of(text, [](char c) { return ((c == bytes) || ...); });
}

}  // namespace

class Splicer::Pass {
public:
    Pass(Splicer& splicer, SyntaxTree& tree, const Body& body, std::span<const Match> matches)
        : splicer_(splicer),
          tree_(tree),
          body_(body),
          tokens_(body.syntax.tokens),
          matches_(matches),
          start_(static_cast<std::uint32_t>(body.text.data() - body.syntax.text.data())),
          shift_(0 - start_),
          next_(body.first) {}

    bool run() {
        tree_.tokens.resize(body_.last - body_.first);
        splicer_.moves_.assign(1, {body_.first, 0 - body_.first});
        while (copy_up_to_match()) {
            if (matches_.empty()) return finish();
            if (!fill_match()) break;
        }
        return false;
    }

private:
    /// Where the next match lies in the text of the body's tokens.
    [[nodiscard]] std::uint32_t match_offset() const {
        return matches_.empty() ? Token::none : start_ + matches_.front().offset;
    }

    std::string_view take_match() {
        const auto& [name, value] = *matches_.front().argument;
        matches_ = matches_.subspan(1);
        shift_ += static_cast<std::uint32_t>(value.size() - name.size() - 1);
        return value;
    }

    /// False for a form that reads differently by itself than within a define, or after a word has changed.
    [[nodiscard]] bool is_stable(std::uint32_t index) const {
        const Token& token = tokens_[index];
        switch (token.kind) {
            case Token::Kind::open_list:
                return !(body_.syntax.touches_previous(index) && is_plain_value(tokens_[index - 1])) &&
                       (tokens_[index + 1].kind != Token::Kind::word || body_.syntax.form(index) != Form::define);
            case Token::Kind::close_list: return token.partner != Token::none;
            case Token::Kind::argument: return !holds<'('>(body_.syntax.argument_value(token));
            default: return token.kind == Token::Kind::operator_sign;
        }
    }

    bool copy_up_to_match() {
        const std::uint32_t stop = match_offset();
        const std::uint32_t shift = shift_;
        const std::uint32_t first = body_.first;
        const Token* const tokens = tokens_.data();
        Token* copy = tree_.tokens.data() + count_;
        std::uint32_t index = next_;
        for (const std::uint32_t last = body_.last; index < last && tokens[index].end() <= stop; ++index) {
            const Token& token = tokens[index];
            *copy = {token.offset + shift, token.length,
                     token.partner == Token::none ? Token::none : token.partner - first, token.kind};
            if (token.kind > Token::Kind::close_block) {
                if (!is_stable(index)) return false;
                if (token.kind == Token::Kind::argument) copy->partner = token.partner;
            }
            ++copy;
        }
        count_ += index - next_;
        next_ = index;
        return true;
    }

    bool fill_match() {
        const bool is_in_comment = next_ == body_.last || match_offset() < tokens_[next_].offset;
        if (is_in_comment) return !holds<'\n', '\r'>(take_match());
        const Token& token = tokens_[next_];
        if (token.kind == Token::Kind::word) return parse_words();
        const bool is_argument = token.kind == Token::Kind::argument;
        if (is_argument ? !is_stable(next_) || match_offset() <= token.offset + token.partner
                        : token.kind != Token::Kind::string)
            return false;

        Token& copy = tree_.tokens[count_++] = token;
        copy.offset += shift_;
        while (match_offset() < token.end()) {
            const bool is_escaped = body_.syntax.text[match_offset() - 1] == '\\';
            const std::string_view value = take_match();
            if (is_argument ? holds<'(', ')'>(value) : is_escaped || holds<'"', '\\', '\n', '\r'>(value)) return false;
        }
        copy.length = token.end() + shift_ - copy.offset;
        ++next_;
        return true;
    }

    /// Whether the next token may be the name of a form, or stand among the named arguments of a call.
    [[nodiscard]] bool is_in_head_of_form() const {
        const auto kind_before = [&](std::uint32_t steps) {
            return steps <= count_ ? tree_.tokens[count_ - steps].kind : Token::Kind::close_block;
        };
        const Token::Kind last = kind_before(1);
        if (last != Token::Kind::word && last != Token::Kind::string)
            return last == Token::Kind::open_list || last == Token::Kind::argument;
        return kind_before(2) == Token::Kind::open_list || tree_.spelling(count_ - 1).front() == '%' ||
               (last == Token::Kind::string && kind_before(2) == Token::Kind::word &&
                kind_before(3) == Token::Kind::open_list);
    }

    /// Parses the placeholder again, together with the values that touch it.
    bool parse_words() {
        std::uint32_t first = tokens_[next_].offset + shift_;
        for (; count_ > 0 && tree_.tokens[count_ - 1].end() == first; first = tree_.tokens[--count_].offset) {
            const Token& before = tree_.tokens[count_ - 1];
            if (before.kind == Token::Kind::open_block && before.length > 1) return false;
            if (!is_plain_value(before)) break;
        }
        if (is_in_head_of_form()) return false;
        do {
            ++next_;
        } while (next_ < body_.last && body_.syntax.touches_previous(next_) && is_plain_value(tokens_[next_]));
        const std::uint32_t end = tokens_[next_ - 1].end();
        while (match_offset() < end) {
            if (holds<';', '\xEF'>(take_match())) return false;
        }

        SyntaxTree& words = splicer_.words_;
        parse_into(words, tree_.text.substr(first, end + shift_ - first), Brackets::braces);
        tree_.tokens.resize(count_ + words.tokens.size() + (body_.last - next_));
        for (const Token& token : words.tokens) {
            if (!is_plain_value(token)) return false;
            tree_.tokens[count_] = token;
            tree_.tokens[count_++].offset += first;
        }
        if (count_ - next_ != splicer_.moves_.back().shift) splicer_.moves_.push_back({next_, count_ - next_});
        return true;
    }

    bool finish() {
        const std::vector<Move>& moves = splicer_.moves_;
        for (Token& token : moves.size() > 1 ? std::span(tree_.tokens) : std::span<Token>()) {
            if (!is_bracket(token) || token.partner == Token::none) continue;
            const std::uint32_t partner = token.partner + body_.first;
            token.partner = partner + std::prev(std::ranges::upper_bound(moves, partner, {}, &Move::index))->shift;
        }
        return true;
    }

    Splicer& splicer_;
    SyntaxTree& tree_;
    const Body& body_;
    std::span<const Token> tokens_;
    std::span<const Match> matches_;  ///< Those that are still to be filled.
    std::uint32_t start_;
    std::uint32_t shift_;  ///< From an offset of the body's tokens to the pasted text. It may wrap around.
    std::uint32_t next_;
    std::uint32_t count_ = 0;
};

bool Splicer::splice(SyntaxTree& tree, std::string_view pasted, Brackets brackets, const Body& body,
                     std::span<const Match> matches) {
    const auto flaw = std::ranges::lower_bound(body.syntax.flaws, body.first);
    if (flaw != body.syntax.flaws.end() && *flaw < body.last) return false;
    // Angle brackets can join into the marker of a merge conflict.
    if (brackets == Brackets::angles || brackets == Brackets::either) return false;
    tree.text = pasted;
    tree.brackets = brackets;
    tree.flaws.clear();
    return Pass(*this, tree, body, matches).run();
}

}  // namespace extkit
