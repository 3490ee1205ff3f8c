#include "load/sheet/cells.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "base/decimal.hpp"
#include "base/encoding.hpp"
#include "base/numbers.hpp"
#include "base/printable.hpp"
#include "base/text.hpp"

namespace extkit::sheet {
namespace {

constexpr std::string_view decimal_digits = "0123456789";

bool is_letter_byte(char c) {
    return !is_ascii(c) || (is_word_byte(c) && !is_digit(c));
}

/// Such as `mar-1` or `okt 5`. Every language has its own months, so any word of three letters or more may be one.
bool may_be_date(std::string_view text) {
    const std::size_t word = std::min(text.find_first_of("0123456789 -./,"), text.size());
    return word >= 3 && text.substr(0, word).find('_') == std::string_view::npos &&
           text.find_first_not_of("0123456789 -./,", word) == std::string_view::npos &&
           text.find_first_of(decimal_digits) != std::string_view::npos;
}

/// A spreadsheet knows these in its own language, and saves them in capitals or in English.
bool is_truth_value(std::string_view text) {
    constexpr std::string_view words[] = {"true",  "false",      "wahr", "falsch", "vrai",   "faux",  "verdadero",
                                          "falso", "verdadeiro", "vero", "waar",   "onwaar", "prawda"};
    return std::ranges::any_of(words, [text](std::string_view word) { return same_name(word, text); });
}

/// Whether a spreadsheet saves the number as it was given. It keeps only the digits that fit a cell.
bool survives_as_number(std::string_view spelling) {
    constexpr std::size_t widest = 11;
    if (spelling.starts_with('-')) spelling.remove_prefix(1);
    const bool has_leading_zero = spelling.size() > 1 && spelling[0] == '0' && is_digit(spelling[1]);
    return spelling.size() <= widest && !has_leading_zero && std::isfinite(parse_decimal(spelling).value_or(NAN));
}

/// With the signs that locales use in numbers replaced by ASCII ones. A blank stands for any mark between groups.
std::string in_ascii_signs(std::string_view text) {
    constexpr std::pair<char32_t, char> signs[] = {{0x00A0, ' '}, {0x202F, ' '}, {0x2009, ' '}, {0x2019, ' '},
                                                   {'\'', ' '},   {0x066C, ' '}, {0x066B, ','}, {0x2212, '-'}};
    std::string result;
    while (!text.empty()) {
        const char32_t c = take_code_point(text);
        const auto* const sign = std::ranges::find(signs, c, &std::pair<char32_t, char>::first);
        append_utf8(result, sign != std::end(signs) ? static_cast<char32_t>(sign->second) : c);
    }
    return result;
}

/// The digits of `1,234,567`, or of India's `12,34,567`. Nothing if the marks are not where such marks go.
std::optional<std::string> without_groups(std::string_view whole, std::string_view marks) {
    const std::vector<std::string_view> groups = split(whole, marks);
    std::string digits;
    for (const std::string_view group : groups) digits += group;
    if (digits.find_first_not_of(decimal_digits) != std::string::npos) return std::nullopt;
    if (digits.size() == whole.size()) return digits;
    if (groups.size() < 2 || digits.size() + groups.size() - 1 != whole.size() || digits.starts_with('0') ||
        groups.front().size() > 3 || groups.back().size() != 3) {
        return std::nullopt;
    }
    const auto is_inner = [](std::string_view group) { return group.size() == 2 || group.size() == 3; };
    return std::all_of(groups.begin() + 1, groups.end(), is_inner) ? std::optional(digits) : std::nullopt;
}

std::optional<double> number_with_mark(std::string_view text, char decimal, std::string_view group_marks) {
    const std::string_view sign = text.substr(0, text.starts_with('-') || text.starts_with('+') ? 1 : 0);
    text.remove_prefix(sign.size());
    const std::size_t end = std::min({text.find(decimal), text.find_first_of("eE"), text.size()});
    const std::optional<std::string> whole = without_groups(text.substr(0, end), group_marks);
    if (!whole) return std::nullopt;
    std::string rest(text.substr(end));
    if (rest.starts_with(decimal)) rest.front() = '.';
    const std::optional<double> number = parse_decimal(concat({sign, *whole, rest}));
    return number && std::isfinite(*number) ? number : std::nullopt;
}

}  // namespace

std::string text_cell(std::string_view text) {
    const std::string shown = printable(text);
    const bool is_safe = !shown.empty() && (is_letter_byte(shown[0]) || shown[0] == '/') && trim(shown) == shown &&
                         !may_be_date(shown) && !is_truth_value(shown) && !number_in(shown).read(DecimalMark::point);
    return is_safe ? shown : '\'' + shown;
}

std::string_view cell_text(std::string_view cell) {
    const std::string_view trimmed = trim(cell);
    // The blanks after a `'` belong to the text.
    return trimmed.starts_with('\'') ? cell.substr(cell.find('\'') + 1) : trimmed;
}

std::string value_cell(Node value) {
    const std::string text = value.text();
    if (!value.number() || !survives_as_number(text)) return value.number() ? '\'' + text : text_cell(text);
    return full_number(parse_decimal(text).value_or(0));
}

std::optional<double> CellNumber::read(DecimalMark mark) const {
    return with_point && (mark == DecimalMark::point || !with_comma) ? with_point : with_comma;
}

CellNumber number_in(std::string_view cell) {
    if (trim(cell).starts_with('\'')) return {};
    const std::string signs = in_ascii_signs(cell);
    const std::string_view text = trim(signs);
    return {number_with_mark(text, '.', ", "), number_with_mark(text, ',', ". ")};
}

std::string cell_identity(std::string_view cell, std::optional<DecimalMark> mark) {
    // An export has no marks between groups, so the mark of an untouched number is its decimal mark.
    const DecimalMark own = cell.find(',') != std::string_view::npos ? DecimalMark::comma : DecimalMark::point;
    const std::optional<double> number = number_in(cell).read(mark.value_or(own));
    return number ? 'n' + full_number(*number) : concat({"t", cell_text(cell)});
}

}  // namespace extkit::sheet
