#include "syntax/token_collector.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "syntax/lost_parenthesis.hpp"

namespace extkit {
namespace {

using Kind = Token::Kind;

/// The engine finds the end of a macro body by lexing it, raw values included.
bool holds_invalid_token(std::string_view value) {
    const auto is_harmless = [](char c) { return is_word_byte(c) || c == ' ' || c == '%' || c == '-' || c == '/'; };
    if (std::ranges::all_of(value, is_harmless)) return false;
    // A value holds no `)`, so it cannot contain an argument, and this function does not recurse further.
    return std::ranges::any_of(parse(value, Brackets::either).tokens,
                               [](const Token& token) { return token.kind == Kind::invalid; });
}

}  // namespace

void TokenCollector::make_room() {
    const std::size_t added = count();
    tree_.tokens.resize(std::max(tree_.tokens.capacity(), 2 * added + 1));
    tokens_ = tree_.tokens.data();
    next_ = tokens_ + added;
    room_end_ = tokens_ + tree_.tokens.size();
}

bool TokenCollector::accepts(Brackets pair, bool opening) {
    if (tree_.brackets != Brackets::undecided) return tree_.brackets == Brackets::either;
    if (opening) tree_.brackets = pair;
    return opening || pair == Brackets::braces;
}

void TokenCollector::open_list(const char* first, const char* last) {
    lists_.push_back({.index = count()});
    add(Kind::open_list, first, last);
}

void TokenCollector::begin_define() {
    OpenList& list = lists_.back();
    list.is_define = true;
    list.outer_block = std::exchange(innermost_block_, Token::none);
    ++open_defines_;
}

void TokenCollector::close_list(const char* first, const char* last) {
    const bool is_spare = spare_list_ends_ > 0 && last_token().kind == Kind::close_list;
    spare_list_ends_ = is_spare ? spare_list_ends_ - 1 : 0;
    if (lists_.empty() || is_spare) return add(Kind::close_list, first, last);

    const OpenList list = lists_.back();
    lists_.pop_back();
    spare_list_ends_ = list.swallowed;
    if (list.is_define) {
        abandon_open_blocks();
        innermost_block_ = list.outer_block;
        --open_defines_;
    }
    tokens_[list.index].partner = count();
    add(Kind::close_list, first, last, list.index);
}

void TokenCollector::argument(const char* first, const char* last) {
    add(Kind::argument, first, last, static_cast<std::uint32_t>(std::find(first, last, '(') - first));
    if (lists_.size() < 2) return;
    const std::string_view value = tree_.argument_value(last_token());
    lists_.back().swallowed += static_cast<std::uint32_t>(std::ranges::count(value, '('));
    if (open_defines_ > 0 && holds_invalid_token(value)) tree_.flaws.push_back(count() - 1);
}

bool TokenCollector::early_end(const char* first, const char* last) {
    if (!seeks_early_ends_ || lists_.back().swallowed > 0) return false;
    took_early_end_ = true;
    add_flaw(first, last);
    return true;
}

void TokenCollector::foreign_letters(const char* first, const char* last) {
    if (count() > 0 && last_token().kind == Kind::word && tree_.text.data() + last_token().end() == first) {
        extend(Kind::foreign_word, last);
    } else {
        add(Kind::foreign_word, first, last);
    }
}

void TokenCollector::junk(const char* first, const char* last) {
    // `5,25` and `hull.mdl` are each one mistake, and its cause shows only in the whole.
    while (count() > 0 && tree_.text.data() + last_token().end() == first) {
        const Kind kind = last_token().kind;
        const bool joins = kind == Kind::word || kind == Kind::integer || kind == Kind::real ||
                           kind == Kind::foreign_word || kind == Kind::operator_sign;
        if (!joins) break;
        first = tree_.text.data() + last_token().offset;
        --next_;
    }
    add_flaw(first, last);
}

void TokenCollector::add_flaw(const char* first, const char* last) {
    tree_.flaws.push_back(count());
    add(Kind::invalid, first, last);
}

void TokenCollector::conflict_start(const char* first, const char* last) {
    in_conflict_ = true;
    add_flaw(first, last);
}

bool TokenCollector::conflict_end(const char* first, const char* last) {
    if (!std::exchange(in_conflict_, false) && tree_.brackets != Brackets::braces) return false;
    add_flaw(first, last);
    return true;
}

bool TokenCollector::has_list_end_after(const char* position) {
    if (last_list_end_ == nullptr) {
        const auto last = tree_.text.rfind(')');
        last_list_end_ = tree_.text.data() + (last == std::string_view::npos ? 0 : last);
    }
    return position <= last_list_end_;
}

void TokenCollector::abandon_open_blocks() {
    while (innermost_block_ != Token::none)
        innermost_block_ = std::exchange(tokens_[innermost_block_].partner, Token::none);
}

void TokenCollector::finish() {
    tree_.tokens.resize(count());
    abandon_open_blocks();
    if (lists_.empty()) return;
    for (const OpenList& list : lists_) {
        innermost_block_ = list.outer_block;
        abandon_open_blocks();
    }
    repair_lost_parentheses(tree_);
}

}  // namespace extkit
