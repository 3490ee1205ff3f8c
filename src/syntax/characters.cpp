#include "syntax/characters.hpp"

#include "base/encoding.hpp"

namespace extkit {
namespace {

using Class = Character::Class;

constexpr std::u32string_view twin_letters = U"АВЕКМНОРСТХІаеорсухіѕјΑΒΕΖΗΙΚΜΝΟΡΤΥΧο";
constexpr std::string_view latin_letters = "ABEKMHOPCTXIaeopcyxisjABEZHIKMNOPTYXo";
static_assert(twin_letters.size() == latin_letters.size());

/// The full-width forms, from U+FF01 on, that a Chinese input method types.
constexpr std::string_view printable_ascii =
    "!\"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_`abcdefghijklmnopqrstuvwxyz{|}~";

bool is_one_of(char32_t point, std::u32string_view set) {
    return set.find(point) != std::u32string_view::npos;
}

Character letter(char32_t point, std::string_view alphabet) {
    const auto twin = twin_letters.find(point);
    return {Class::letter, alphabet, twin == std::u32string_view::npos ? "" : latin_letters.substr(twin, 1)};
}

}  // namespace

Character classify(char32_t code_point) {
    const auto within = [&](char32_t first, char32_t last) { return code_point >= first && code_point <= last; };
    if (is_one_of(code_point, U"“”„‟«»″‘’＂")) return {Class::quote, "curly quote", "\""};
    if (is_one_of(code_point, U"\u00A0\u2007\u202F")) return {Class::blank, "no-break space", " "};
    if (code_point == 0x3000) return {Class::blank, "full-width space", " "};
    if (within(0x2000, 0x200A)) return {Class::blank, "typographic space", " "};
    if (is_one_of(code_point, U"\f\v\u2028\u2029\x85")) return {Class::blank, "page or line separator", " "};
    if (code_point == 0xFEFF) return {Class::invisible, "byte order mark"};
    if (within(0x200B, 0x200F) || within(0x202A, 0x202E) || within(0x2060, 0x2069) || code_point == 0xAD) {
        return {Class::invisible, "zero-width character"};
    }
    if (code_point == 0) return {Class::invisible, "NUL byte"};
    if (code_point < 0x20 || code_point == 0x7F) return {Class::invisible, "control character"};
    if (within(0x2010, 0x2015) || code_point == 0x2212) return {Class::punctuation, "typographic dash", "-"};
    if (within(0xFF01, 0xFF5E))
        return {Class::punctuation, "full-width character", printable_ascii.substr(code_point - 0xFF01, 1)};
    if (within(0x0400, 0x052F)) return letter(code_point, "Cyrillic");
    if (within(0x0370, 0x03FF)) return letter(code_point, "Greek");
    if (within(0x00C0, 0x024F) && !is_one_of(code_point, U"×÷")) return letter(code_point, "accented");
    if (within(0x4E00, 0x9FFF)) return letter(code_point, "Chinese");
    return {};
}

std::optional<std::string> ascii_twin(std::string_view utf8) {
    std::string twin;
    while (!utf8.empty()) {
        const char32_t point = take_code_point(utf8);
        const Character character = classify(point);
        if (!character.ascii.empty() || character.kind == Class::invisible) {
            twin += character.ascii;
        } else if (point < 0x80) {
            twin += static_cast<char>(point);
        } else {
            return std::nullopt;
        }
    }
    return twin;
}

}  // namespace extkit
