// The condition of a trigger: numbered terms, and an expression that joins them.

#include <algorithm>
#include <optional>
#include <string>
#include <unordered_set>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "base/typo.hpp"
#include "check/rules/missions.hpp"
#include "diagnostics/rules/missions.hpp"
#include "diagnostics/rules/values.hpp"
#include "document/reporting.hpp"

namespace extkit {
namespace {

std::string_view without_leading_zeros(std::string_view number) {
    while (number.size() > 1 && number.front() == '0') number.remove_prefix(1);
    return number;
}

/// Reads an expression from the left, up to its first fault.
class TriggerExpression {
public:
    TriggerExpression(BlockContext& at, Node expression, Node terms)
        : at_(at), expression_(expression), text_(expression.text()) {
        for (const Node term : terms.blocks())
            numbers_.insert(without_leading_zeros(term.key().substr(0, term.key().find('.'))));
    }

    void check() {
        if (trim(text_).empty() || text_.find('%') != std::string::npos) return;
        while (next_token()) {
            if (std::optional<Message> fault = take_token()) {
                report(mission_rule("bad-trigger-expression"), std::move(*fault), token_);
                return;
            }
        }
        if (wants_operand_ || has_and_.size() > 1) {
            raise(at_.root.reader, mission_rule("bad-trigger-expression"), expression_,
                  wants_operand_ ? Message("`{}` ends where a term is expected", text_)
                                 : Message("`{}` has a bracket that is never closed", text_));
        } else if (!misleading_or_.empty()) {
            report(mission_rule("mixed-operators"),
                   Message("in `{}`, the `&` applies to all that follows it, and not just up to the `|`", text_),
                   misleading_or_);
        }
    }

private:
    bool next_token() {
        const std::size_t start = text_.find_first_not_of(" \t", end_);
        if (start == std::string::npos) return false;
        const auto is_letter = [](char c) { return !is_ascii(c) || (lower(c) >= 'a' && lower(c) <= 'z'); };
        const auto continues = [&](char c) {
            return is_digit(text_[start]) ? is_digit(c) : is_letter(text_[start]) && is_letter(c);
        };
        end_ = start + 1;
        while (end_ < text_.size() && continues(text_[end_])) ++end_;
        token_ = std::string_view(text_).substr(start, end_ - start);
        return true;
    }

    std::optional<Message> take_token() {
        const bool has_words = at_.root.run.game() != Game::as2;
        const bool is_and = token_ == "&" || (has_words && same_name(token_, "and"));
        const bool is_or = token_ == "|" || (has_words && same_name(token_, "or"));
        const bool is_number = is_digit(token_.front());
        const bool starts_operand = is_number || token_ == "(" || token_ == "!";
        if (!starts_operand && !is_and && !is_or && token_ != ")")
            return Message("an expression cannot hold `{}`", token_);
        if (starts_operand && !wants_operand_) return Message("`&` or `|` is missing before `{}`", token_);
        if (!starts_operand && wants_operand_) return Message("a term is missing before `{}`", token_);
        if (is_number && !at_.root.incomplete && !numbers_.contains(without_leading_zeros(token_)))
            return Message("this condition has no term `{}`", token_);
        if (token_ == ")" && has_and_.size() == 1) return Message("this `)` closes nothing");

        wants_operand_ = !is_number && token_ != ")";
        if (token_ == "(") has_and_.push_back(false);
        if (token_ == ")") has_and_.pop_back();
        if (is_and) has_and_.back() = true;
        // `1 | 2 & 3` groups from the right just as it would by the usual ranks, so only the other order misleads.
        if (is_or && has_and_.back() && misleading_or_.empty()) misleading_or_ = token_;
        return std::nullopt;
    }

    void report(const Rule& rule, Message message, std::string_view part) {
        raise(at_.root.reader, rule, expression_, std::move(message))
            .within(static_cast<std::size_t>(part.data() - text_.data()), part.size());
    }

    BlockContext& at_;
    Node expression_;
    std::string text_;
    std::unordered_set<std::string_view> numbers_;
    std::string_view token_;
    std::size_t end_ = 0;
    bool wants_operand_ = true;
    std::vector<bool> has_and_ = {false};  ///< For the whole, and for each open bracket.
    std::string_view misleading_or_;
};

}  // namespace

void check_trigger_condition(BlockContext& at) {
    if (!at.walk.reports() || Reader::has_error(at.block)) return;
    const Node terms = at.block["terms"];
    if (const Node type = at.block["type"]; type && !terms) {
        raise(at.root.reader, value_rule("missing-key"), type,
              "this is the condition of an `if` or a `case`, and that of a trigger needs `terms`")
            .help(concat({"write it as `{terms {\"1.", type.value(0).text(), "\" ...}}`"}));
        return;
    }
    // Terms that are misspelt, or have lost their braces, are reported as that.
    const auto is_misspelt = [](Node block) { return is_typo_of(block.key(), "terms"); };
    if (terms.value(0) || std::any_of(at.block.blocks().begin(), NodeRange::Iterator(), is_misspelt)) return;
    if (const Node expression = at.block["expression"].value(0); expression.kind() == Node::Kind::string)
        TriggerExpression(at, expression, terms).check();
}

}  // namespace extkit
