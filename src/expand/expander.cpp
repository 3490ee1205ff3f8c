#include "expand/expander.hpp"

#include <cmath>

#include <fmt/format.h>

#include "base/text.hpp"
#include "diagnostics/rules/macros.hpp"
#include "diagnostics/rules/syntax.hpp"
#include "expand/advice.hpp"
#include "syntax/doubled_parenthesis.hpp"
#include "workspace/file_kinds.hpp"

namespace extkit {
namespace {

using Kind = Token::Kind;

/// More than this, and the file is surely not in the extender format.
constexpr std::size_t most_mistakes = 100;

float apply(char operation, float left, float right) {
    switch (operation) {
        case '+': return left + right;
        case '-': return left - right;
        case '*': return left * right;
        default: return left / right;
    }
}

}  // namespace

Expander::Expander(const detail::Store& store, const Root& root, std::span<const TextRepair> repairs,
                   detail::Tree& tree, SectionUse sections)
    : store_(store),
      root_(root),
      limits_(store.options().limits),
      repairs_(repairs),
      tree_(tree),
      builder_(tree),
      log_(tree),
      mod_lists_{.are_kept = root.keeps_mod_lists},
      sections_(sections) {}

Balance Expander::run() {
    const ParsedFile& file = *root_.parsed;
    const auto count = static_cast<std::uint32_t>(file.syntax.tokens.size());
    tree_.name = file.source.name();
    tree_.root_file = root_.file;
    tree_.is_fragment = root_.is_fragment;
    tree_.placeholder_effect = root_.placeholder_effect;
    tree_.folds.least_nodes = root_.folds_blocks_from;
    tree_.files.push_back(root_.parsed);
    tree_.frames.push_back({.text = file.source.bytes().data(), .file = &file});
    tree_.nodes.reserve(count + 2);
    if (!file.wrong_encoding.empty()) {
        tree_.diagnostics.push_back(wrong_encoding(file));
        skip_to(0);
    }
    const Folder* folder = root_.file != nullptr ? root_.file->folder : &store_.layers().root();
    if (root_.file != nullptr && is_item_file(root_.file->path))
        presets_ = store_.layers().find_file(".presets", folder);

    push({.syntax = &file.syntax, .last = count, .folder = folder, .written = {&file, 0, count}});
    read_texts();
    abandon_sums();
    if (Sections* noted = std::exchange(sections_, {}).noted) noted->files = tree_.files;

    balance_.unclosed = builder_.depth();
    balance_.innermost_unclosed = builder_.innermost();
    balance_.ends_with_stray = nodes_at_stray_ == builder_.size();
    balance_.excused = log_.files_that_hide_brackets();
    builder_.finish();
    if (tree_.abandoned) builder_.mark_errors_from(0);
    return tree_.abandoned ? Balance() : std::move(balance_);
}

void Expander::read_texts() {
    while (!cursors_.empty()) {
        end_section_if_over();
        if (sections_.noted != nullptr && !open_section_ && builder_.depth() <= Section::depth) {
            if (begin_or_leave_out_section()) continue;
        } else if (sums_.empty() && presets_ == nullptr) {
            read_plain_tokens();
        }
        if (top().next < top().stop) {
            read_token();
        } else {
            pause();
        }
        if (tree_.abandoned) cursors_.clear();
    }
}

FrameRange Expander::range_at(std::uint32_t index) const {
    const Cursor& cursor = cursors_.back();
    return {cursor.frame, cursor.syntax->tokens[index].offset, cursor.syntax->tokens[index].length};
}

void Expander::push(Cursor cursor) {
    cursor.stop = cursor.last;
    cursor.first_node = builder_.size();
    cursor.holder = builder_.innermost();
    if (const auto repair = std::ranges::find(repairs_, cursor.written, &TextRepair::range); repair != repairs_.end()) {
        cursor.confined = true;
        if (!cursor.pasted && cursor.syntax == &cursor.written.file->syntax) cursor.repairs = repair->braces;
        if (!cursor.repairs.empty()) cursor.stop = cursor.repairs.front().position();
    }
    cursors_.push_back(std::move(cursor));
}

void Expander::pause() {
    Cursor& cursor = top();
    if (cursor.repairs.empty()) return pop();
    const BraceRepair& repair = cursor.repairs.front();
    if (cursor.next == repair.position()) {
        builder_.mark_error();
        if (repair.kind == BraceRepair::Kind::drop_closer) ++cursor.next;
        if (repair.kind == BraceRepair::Kind::add_opener) open_block(repair.block, 0);
        if (repair.kind == BraceRepair::Kind::add_closer) close_block(repair.block);
    }
    cursor.repairs = cursor.repairs.subspan(1);
    cursor.stop = cursor.repairs.empty() ? cursor.last : cursor.repairs.front().position();
}

void Expander::pop() {
    Cursor& cursor = top();
    if (cursor.confined && (cursor.surplus_openers > 0 || cursor.had_stray)) {
        builder_.mark_errors_from(cursor.first_node);
        distrust_mod_lists_from(cursor.first_node);
        memo_.forget_yields();
        for (; cursor.surplus_openers > 0 && builder_.depth() > 0; --cursor.surplus_openers) builder_.close();
    }
    const bool uneven = cursor.surplus_openers != 0 || cursor.had_stray;
    if (uneven || cursor.confined) ++upsets_;
    // The first few are enough to find the cause, and keep the search for duplicates short.
    if (uneven && balance_.uneven.size() < 100 &&
        std::ranges::find(balance_.uneven, cursor.written, &Balance::Text::range) == balance_.uneven.end()) {
        balance_.uneven.push_back({cursor.written, cursor.frame, cursor.surplus_openers});
    }
    // The items of a block must come from the text that opened it, or from calls within that, for it to be folded.
    if (cursor.holder != builder_.innermost()) ++unrepeatable_forms_;
    end_call();
    if (mod_depth_ == cursors_.size()) mod_depth_ = 0;
    if (cursor.pasted) spare_syntax_.push_back(std::move(cursor.pasted));
    cursors_.pop_back();
}

/// Nearly all tokens are values and plain brackets, which are copied here without the checks of `read_token`.
void Expander::read_plain_tokens() {
    Cursor& cursor = top();
    if (cursor.confined) return;
    const std::span tokens = std::span(cursor.syntax->tokens).first(cursor.stop);
    const std::size_t depth_before = builder_.depth();
    const std::size_t shallowest = sections_.noted != nullptr ? std::min(depth_before, Section::depth + 1) : 0;
    while (cursor.next < cursor.stop) {
        const std::size_t taken = builder_.add_plain(tokens.subspan(cursor.next), cursor.syntax->text.data(),
                                                     cursor.frame, shallowest, limits_.nesting);
        cursor.next += static_cast<std::uint32_t>(taken);
        if (taken == 0 || (cursor.next < cursor.stop && tokens[cursor.next].kind > Kind::close_block)) break;
    }
    cursor.surplus_openers += static_cast<long>(builder_.depth()) - static_cast<long>(depth_before);
}

void Expander::read_token() {
    const std::uint32_t index = top().next;
    const SyntaxTree& syntax = *top().syntax;
    const Token& token = syntax.tokens[index];
    // An item's presets follow its head: the values that open its outer block.
    if (presets_ != nullptr && (token.opens_list() || (builder_.depth() > 0 && token.kind > Kind::string)))
        return include_presets();

    ++top().next;
    switch (token.kind) {
        case Kind::word:
            return syntax.text[token.offset] == '%' ? add_placeholder(index) : add_value(Node::Kind::word, index);
        case Kind::integer:
        case Kind::real:
        case Kind::string: return add_value(node_kind(token.kind), index);
        case Kind::open_block:
            open_block(index, token.length);
            if (is_disabling(syntax.spelling(token))) builder_.disable();
            return;
        case Kind::close_block: return close_block(index);
        case Kind::open_list:
        case Kind::unclosed_list: return open_list(index);
        case Kind::close_list: return close_list(index);
        case Kind::foreign_word:
            // If an invalid character follows, the whole name is refused, and the error is reported at that character.
            if (!builder_.in_disabled_block() &&
                !(syntax.touches_previous(index + 1) && syntax.tokens[index + 1].kind == Kind::operator_sign))
                log_.add(diagnose(syntax, index), top().frame);
            builder_.mark_error();
            return add_value(Node::Kind::word, index);
        case Kind::operator_sign:
            return builder_.in_disabled_block() ? add_value(Node::Kind::word, index) : report_mistake(index);
        case Kind::argument: return;  // Its call has been reported already.
        case Kind::invalid: return report_mistake(index);
    }
}

/// An opener that a repair adds is not written anywhere, so its `length` is 0.
void Expander::open_block(std::uint32_t index, std::uint32_t length) {
    abandon_sums();
    if (builder_.depth() >= limits_.nesting) {
        give_up(macro_rule("limit-exceeded"), range_at(index),
                Message("blocks nest deeper than the limit of {} (nesting)", limits_.nesting));
    }
    builder_.open(top().frame, {.offset = top().syntax->tokens[index].offset, .length = length});
    ++top().surplus_openers;
}

void Expander::close_block(std::uint32_t index) {
    abandon_sums();
    Cursor& cursor = top();
    const bool refused = cursor.confined && cursor.surplus_openers <= 0;
    if (!refused) --cursor.surplus_openers;
    if (!refused && builder_.depth() > 0) return builder_.close();

    cursor.had_stray = true;
    nodes_at_stray_ = builder_.size();
    if (balance_.strays++ == 0) {
        const FrameRange at = range_at(index);
        balance_.first_stray = {
            .offset = at.offset, .length = at.length, .frame = at.frame & (detail::NodeData::most_frames - 1)};
    }
}

void Expander::close_list(std::uint32_t index) {
    if (!sums_.empty()) return close_sum();
    // What this `)` does depends on the text before it.
    note_unshareable();
    if (mod_depth_ == cursors_.size() && index == mod_end_) {
        mod_depth_ = 0;
        end_mod_list();
    } else if (expected_strays_ > 0) {
        --expected_strays_;
    } else if (!log_.hides_brackets(top().written.file)) {
        if (Diagnostic* diagnostic =
                log_.add(syntax_rule("stray-parenthesis"), range_at(index), "this `)` closes nothing")) {
            log_.offer_fix(*diagnostic, range_at(index), "", is_surely_doubled(*top().syntax, index));
        }
    }
}

void Expander::add_value(Node::Kind kind, std::uint32_t index) {
    const Token& token = top().syntax->tokens[index];
    const std::string_view spelling = top().syntax->spelling(token);
    if (sums_.empty()) {
        if (kind == Node::Kind::string && spelling[1] == '%' && !builder_.in_disabled_block())
            tree_.quoted_placeholders.push_back(builder_.size());
        return builder_.add(kind, top().frame, token);
    }
    if (kind == Node::Kind::integer || kind == Node::Kind::real) {
        const double number = detail::parse_number(spelling);
        const bool fits = std::abs(number) <= std::numeric_limits<float>::max();
        return add_operand(static_cast<float>(fits ? number : std::copysign(HUGE_VAL, number)));
    }
    if (!sums_.back().has_error)
        log_.add(macro_rule("bad-operand"), range_at(index),
                 Message("expected a number in arithmetic, found `{}`", spelling));
    add_operand(std::nullopt);
}

void Expander::add_placeholder(std::uint32_t index) {
    if (awaits_includer(index)) {
        builder_.mark_error();
        if (!sums_.empty()) return add_operand(std::nullopt);
        add_value(Node::Kind::word, index);
        return builder_.mark_errors_from(builder_.size() - 1);
    }
    if (sums_.empty()) {
        // A lone `%` is the per cent sign of some tables.
        if (!builder_.in_disabled_block() && range_at(index).length > 1) tree_.placeholders.push_back(builder_.size());
        return add_value(Node::Kind::word, index);
    }
    log_.add_unfilled_placeholder(range_at(index));
    add_operand(std::nullopt);
}

bool Expander::awaits_includer(std::uint32_t index) const {
    const FrameRange at = range_at(index);
    if (!root_.is_fragment || cursors_.back().syntax->spelling(index).find('%') >= at.length - 1) return false;
    const detail::Provenance written = tree_.place(at.frame, at.offset, at.length);
    return awaits_arguments(written.file) || tree_.frames[written.owner].kind == detail::Frame::Kind::root;
}

void Expander::add_operand(std::optional<float> value) {
    Sum& sum = sums_.back();
    if (!value) {
        sum.has_error = true;
    } else {
        sum.value = sum.value ? apply(sum.operation, *sum.value, *value) : *value;
    }
}

void Expander::close_sum() {
    Sum sum = sums_.back();
    sums_.pop_back();
    const FrameRange at{sum.frame, sum.opener.offset, sum.opener.length};
    if (!sum.has_error && !sum.value) log_.add(macro_rule("bad-operand"), at, "this arithmetic has no operand");
    if (sum.has_error) sum.value.reset();
    if (!sums_.empty()) return add_operand(sum.value);

    if (sum.value) {
        builder_.add_computed(*sum.value, sum.frame, sum.opener);
        if (std::isfinite(*sum.value)) return;
        if (!builder_.in_disabled_block())
            log_.add(macro_rule("division-by-zero"), at, "this arithmetic divides by zero or overflows");
    } else {
        builder_.add(Node::Kind::invalid, sum.frame, sum.opener);
    }
    builder_.mark_errors_from(builder_.size() - 1);
}

void Expander::abandon_sums() {
    if (sums_.empty()) return;
    const Sum& sum = sums_.front();
    const FrameRange at{sum.frame, sum.opener.offset, sum.opener.length};
    if (!tree_.abandoned && !sums_.back().has_error) {
        Diagnostic* diagnostic = log_.add(syntax_rule("unclosed-parenthesis"), at, "this arithmetic is never closed");
        if (diagnostic != nullptr && tree_.place(at.frame, at.offset, at.length).from_argument) {
            diagnostic->help =
                "the value of a named argument ends at its first `)`; pass arithmetic after `args`, or do it in the "
                "macro";
        }
    }
    expected_strays_ += sums_.size();
    sums_.clear();
    builder_.mark_error();
}

/// `{mass 70,5}` has a decimal comma if its key takes just one value.
void Expander::settle_decimal_comma(Mistake& mistake, std::uint32_t index) const {
    const SyntaxTree& syntax = *cursors_.back().syntax;
    if (!mistake.may_be_two_values || !mistake.fix || root_.listener == nullptr || index < 2) return;
    if (syntax.tokens[index - 2].kind != Kind::open_block ||
        !root_.listener->takes_one_value(syntax.spelling(index - 1)))
        return;
    mistake.fix->safe = true;
    mistake.help = mistake.fix->title;
}

void Expander::report_mistake(std::uint32_t index) {
    Mistake mistake = diagnose(*top().syntax, index);
    settle_decimal_comma(mistake, index);
    const std::size_t earlier_count = tree_.diagnostics.size();
    if (!awaits_includer(index)) log_.add(mistake, top().frame);
    if (!mistake.hides_brackets && sums_.empty())
        builder_.add(Node::Kind::invalid, top().frame, top().syntax->tokens[index]);
    lost_macros_ = lost_macros_ || mistake.hides_macros;
    skip_to(mistake.resume);
    if (tree_.diagnostics.size() > earlier_count && ++mistakes_ >= most_mistakes) {
        give_up(macro_rule("limit-exceeded"), range_at(index),
                Message("reading stops after {} syntax errors; is this an extender file?", most_mistakes));
    }
}

void Expander::report_flaws(std::uint32_t first, std::uint32_t last) {
    const SyntaxTree& syntax = *top().syntax;
    for (auto flaw = std::ranges::lower_bound(syntax.flaws, first);
         flaw != syntax.flaws.end() && *flaw < last && mistakes_ < most_mistakes;) {
        Mistake mistake = diagnose(syntax, *flaw);
        settle_decimal_comma(mistake, *flaw);
        const std::size_t earlier_count = tree_.diagnostics.size();
        if (!awaits_includer(*flaw)) log_.add(mistake, top().frame);
        mistakes_ += tree_.diagnostics.size() - earlier_count;
        flaw = std::lower_bound(flaw + 1, syntax.flaws.end(), mistake.resume);
    }
}

void Expander::skip_to(std::uint32_t index) {
    tree_.incomplete = true;
    builder_.mark_error();
    if (!sums_.empty()) add_operand(std::nullopt);
    if (!cursors_.empty()) top().next = std::min(index, top().last);
}

void Expander::give_up(const Rule& rule, FrameRange at, Message message) {
    if (!tree_.abandoned) log_.add(rule, at, std::move(message));
    tree_.incomplete = true;
    tree_.abandoned = true;
}

}  // namespace extkit
