#include "document/edit/value_changes.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

#include <fmt/format.h>

#include "base/suggest.hpp"
#include "base/text.hpp"
#include "diagnostics/rules/editing.hpp"
#include "document/edit/columns.hpp"
#include "expand/tree.hpp"

namespace extkit::edit {
namespace {

constexpr int most_decimals = 9;

/// From 1; 0 if the text is no such number.
std::size_t column_number(std::string_view column) {
    std::size_t number = 0;
    const char* const end = column.data() + column.size();
    return std::from_chars(column.data(), end, number).ptr == end ? number : 0;
}

/// `invalid` unless the text is one token and nothing else.
Token::Kind token_kind(std::string_view text) {
    const SyntaxTree tree = parse(text);
    return tree.tokens.size() == 1 && tree.tokens[0].length == text.size() ? tree.tokens[0].kind : Token::Kind::invalid;
}

bool is_number(Token::Kind kind) {
    return kind == Token::Kind::integer || kind == Token::Kind::real;
}

/// Twelve digits hide binary rounding errors and keep the full precision of the game's 32-bit numbers.
std::string number_text(double number) {
    return number == std::trunc(number) && std::abs(number) < 1e18 ? fmt::format("{:.0f}", number + 0.0)
                                                                   : fmt::format("{:.12g}", number);
}

class RequestBuilder {
public:
    RequestBuilder(const Document& document, const ValueEdit& edit, std::vector<Finding>& findings)
        : shapes_(document.root()), edit_(edit), findings_(findings) {}

    /// Returns whether the edit applies to this block.
    bool add(const QueryMatch& match) {
        match_ = &match;
        shape_ = shapes_.of(match.block);
        if (edit_.column.empty()) {
            set_all();
            return true;
        }
        const std::size_t number = column_number(edit_.column);
        const std::size_t index = number > 0 ? number - 1 : find_column(shape_, edit_.column);
        const Node value = match.block.value(index);
        if (!value || (number == 0 && index == shape_.size()) || (edit_.times && !value.number())) return false;
        if (edit_.times) {
            scale(index, *edit_.times);
        } else {
            set(index, value, edit_.values.front());
        }
        if (number == 0 && !shape_[index].drags.empty()) drag(find_column(shape_, shape_[index].drags), value);
        return true;
    }

    void add(const NewValue& wanted) {
        match_ = wanted.match;
        shape_ = shapes_.of(match_->block);
        const Node old = match_->block.value(wanted.index);
        set(wanted.index, old, wanted.text);
        if (warn_of_fraction(wanted.index, old, wanted.text))
            findings_.back().help = "the game stops if this field takes only whole numbers";
    }

    std::vector<ValueChange> take() { return std::move(requests_); }

private:
    void add_request(ValueChange::Kind kind, std::size_t index, Node value, std::string text) {
        requests_.push_back(
            {kind, match_, index, index < shape_.size() ? shape_[index].name : "", value, std::move(text)});
    }

    void refuse(Node at, std::string message) {
        if (!has_errors(findings_))
            findings_.push_back(make_finding(editing_rule("bad-edit"), at.location(), std::move(message)));
    }

    [[nodiscard]] bool number_replaces_name(std::span<const Node> values) const {
        for (std::size_t i = 0; i < std::min(values.size(), edit_.values.size()); ++i) {
            if (!values[i].number() && is_number(token_kind(edit_.values[i]))) return true;
        }
        return false;
    }

    void set_all() {
        const NodeRange range = match_->block.values();
        const std::vector<Node> values(range.begin(), range.end());
        const std::size_t count = edit_.values.size();
        if (!shape_.empty() && count != shape_.size()) {
            return refuse(match_->block, fmt::format("{} takes {}, not {}; --column changes just one",
                                                     code(match_->path), counted(shape_.size(), "value"), count));
        }
        if (count < values.size() && number_replaces_name(values)) {
            const auto number = std::ranges::find_if(values, [](Node value) { return value.number().has_value(); });
            return refuse(match_->block,
                          fmt::format("{} has {}, and a number would replace a name; --column {} changes just one",
                                      code(match_->path), counted(values.size(), "value"),
                                      number == values.end() ? 1 : number - values.begin() + 1));
        }
        const Node last = values.empty() ? match_->block.items().front() : values.back();
        if (!last || last.kind() == Node::Kind::block)
            return refuse(match_->block, "a block without a key takes no values");
        for (std::size_t i = 0; i < std::max(count, values.size()); ++i) {
            if (i >= count) {
                add_request(ValueChange::Kind::remove, i, values[i], {});
            } else if (i >= values.size()) {
                add_request(ValueChange::Kind::append, i, last,
                            spelt(edit_.values[i], values.empty() || last.number() ? Node() : last));
            } else {
                set(i, values[i], edit_.values[i]);
            }
        }
    }

    /// Returns the new value as it goes into the file, in the style of `old`.
    std::string spelt(const std::string& text, Node old) {
        const Token::Kind kind = token_kind(text);
        if (kind == Token::Kind::string) return text;
        if (is_number(kind) && !std::isfinite(detail::parse_number(text)))
            refuse(match_->block, code(text) + " is out of range");
        if (old.number() && !is_number(kind) && (kind != Token::Kind::word || !shape_.empty())) {
            refuse(old, code(text) + " is not a number as the game writes them, such as `0.5`");
        }
        return old.kind() != Node::Kind::string && (is_number(kind) || kind == Token::Kind::word) ? text
                                                                                                  : encode_string(text);
    }

    void set(std::size_t index, Node old, const std::string& wanted) {
        std::string text = spelt(wanted, old);
        const Token::Kind kind = token_kind(text);
        // `5` for `5.0` is no change in a known row, but elsewhere it may be the fix for an integer field.
        const bool same_kind = !shape_.empty() || (kind == Token::Kind::integer) == (old.kind() == Node::Kind::integer);
        const bool same_number = is_number(kind) && same_kind && old.number() == detail::parse_number(text);
        const bool same_string =
            kind == Token::Kind::string && old.kind() == Node::Kind::string && old.text() == decode_string(text);
        if (same_number || same_string || text == detail::spelling_of(old))
            return add_request(ValueChange::Kind::keep, index, old, {});
        add_request(ValueChange::Kind::replace, index, old, std::move(text));
    }

    void drag(std::size_t index, Node leader) {
        if (!match_->block.value(index).number() || leader.number().value_or(0) == 0) return;
        if (edit_.times) return scale(index, *edit_.times);
        const std::string& text = edit_.values.front();
        if (!is_number(token_kind(text))) return;
        constexpr int ratio_decimals = 4;
        scale(index, detail::parse_number(text) / leader.number().value_or(1), ratio_decimals);
    }

    void scale(std::size_t index, double factor, std::optional<int> usual_decimals = {}) {
        const Node old = match_->block.value(index);
        const std::string_view spelling = detail::spelling_of(old);
        double number = old.number().value_or(0) * factor;
        if (factor == 1) return;
        if (!(std::abs(number) <= std::numeric_limits<float>::max()))
            return refuse(old, "the result is too large for the game");
        if (spelling.starts_with("0x"))
            return refuse(old, code(spelling) + " is a colour or an id, which is not scaled");
        if (detail::Access::data(old).has(detail::NodeData::computed)) {
            add_request(ValueChange::Kind::multiply, index, old, number_text(factor));
            if (edit_.decimals) requests_.back().rounding = 0.5 / std::pow(10.0, *edit_.decimals);
            return;
        }
        if (const std::optional<int> decimals = edit_.decimals ? edit_.decimals : usual_decimals) {
            number = std::round(number * std::pow(10.0, *decimals)) / std::pow(10.0, *decimals);
        }
        if (number == old.number()) return add_request(ValueChange::Kind::keep, index, old, {});
        std::string text = (spelling.starts_with('+') && number > 0 ? "+" : "") + number_text(number);
        warn_of_fraction(index, old, text);
        add_request(ValueChange::Kind::replace, index, old, std::move(text));
    }

    /// Returns whether it did, which is once at most.
    bool warn_of_fraction(std::size_t index, Node old, std::string_view text) {
        const bool takes_fraction = index < shape_.size() && shape_[index].takes_fraction;
        if (old.kind() != Node::Kind::integer || token_kind(text) != Token::Kind::real || takes_fraction ||
            !findings_.empty()) {
            return false;
        }
        findings_.push_back(make_finding(editing_rule("new-fraction"), old.location(),
                                         code(detail::spelling_of(old)) + " becomes " + code(text)));
        return true;
    }

    RowShapes shapes_;
    const ValueEdit& edit_;
    std::vector<Finding>& findings_;
    std::vector<ValueChange> requests_;
    const QueryMatch* match_ = nullptr;
    std::span<const Column> shape_;
};

}  // namespace

std::string subject(const ValueChange& request) {
    return fmt::format("value {} of {}", request.index + 1, code(request.match->path));
}

double scaled_value(const ValueChange& request) {
    return request.value.number().value_or(0) * detail::parse_number(request.text);
}

std::string problem_with(const ValueEdit& edit) {
    if (edit.values.empty() == !edit.times) return "give either new values or a factor";
    if (edit.times && edit.column.empty()) return "a factor needs a column";
    if (edit.times && !std::isfinite(*edit.times)) return "the factor is not a finite number";
    if (edit.decimals && (!edit.times || *edit.decimals < 0 || *edit.decimals > most_decimals)) {
        return fmt::format("decimals go with a factor, and run from 0 to {}", most_decimals);
    }
    if (edit.column.empty()) return {};
    if (edit.values.size() > 1) return "a column takes one value";
    const std::vector<std::string_view> names = column_names();
    if (column_number(edit.column) > 0 || std::ranges::find(names, lower(edit.column)) != names.end()) return {};
    const std::string_view near = closest(edit.column, names);
    return "there is no column " + code(edit.column) +
           (near.empty() ? "; give a number from 1, or " + listed(names) : "; did you mean " + code(near) + '?');
}

std::vector<ValueChange> value_changes_for(const Document& document, std::span<const QueryMatch> matches,
                                           const ValueEdit& edit, std::vector<Finding>& findings) {
    RequestBuilder builder(document, edit, findings);
    bool applies = false;
    for (const QueryMatch& match : matches) applies = builder.add(match) || applies;
    if (!applies) {
        findings.push_back(
            make_finding(editing_rule("no-match"), matches.front().block.location(),
                         fmt::format("the query finds {}, but no {} in a column {}", counted(matches.size(), "block"),
                                     edit.times ? "number" : "value", code(edit.column))));
        findings.back().help = "end the query at the rows themselves, as in `chassis[foot]/*/*`";
    }
    return builder.take();
}

std::vector<ValueChange> value_changes_for(const Document& document, std::span<const NewValue> values,
                                           std::vector<Finding>& findings) {
    const ValueEdit no_options;
    RequestBuilder builder(document, no_options, findings);
    for (const NewValue& value : values) builder.add(value);
    return builder.take();
}

}  // namespace extkit::edit
