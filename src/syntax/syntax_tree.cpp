#include "syntax/syntax_tree.hpp"

#include <array>

#include "base/encoding.hpp"
#include "base/text.hpp"

namespace extkit {
std::string_view wrong_encoding_of(std::string_view bytes) {
    if (const std::string_view wide = wide_encoding_of(bytes); !wide.empty()) return wide;
    // One stray NUL is an invalid character in a text; several near the start are no text at all.
    const std::string_view start = bytes.substr(0, 1024);
    if (start.find('\0') == std::string_view::npos) return {};
    const std::string_view before_padding = start.substr(0, start.find_last_not_of('\0') + 1);
    return std::ranges::count(before_padding, '\0') > 2 ? "binary" : "";
}

std::string_view SyntaxTree::gap_before(std::size_t index) const {
    const std::size_t start = index == 0 ? 0 : tokens[index - 1].end();
    return text.substr(start, (index < tokens.size() ? tokens[index].offset : text.size()) - start);
}

bool SyntaxTree::starts_line(std::size_t index) const {
    return index == 0 || std::ranges::any_of(gap_before(index), is_line_end);
}

Form SyntaxTree::form(std::size_t index) const {
    if (index + 1 >= tokens.size()) return Form::unknown;
    const Token& head = tokens[index + 1];
    if (head.kind == Token::Kind::string) return Form::call;
    if (head.kind == Token::Kind::operator_sign) return Form::arithmetic;
    if (head.kind != Token::Kind::word) return Form::unknown;
    const std::string_view word = spelling(head);
    if (same_name(word, "define")) return Form::define;
    if (same_name(word, "include")) return Form::include;
    if (same_name(word, "mod")) return Form::mod;
    return word.front() == '%' ? Form::placeholder : Form::unknown;
}

std::uint32_t SyntaxTree::after_list(std::size_t index) const {
    const Token& opener = tokens[index];
    return opener.kind == Token::Kind::open_list ? opener.partner + 1 : opener.partner;
}

std::string decode_string(std::string_view spelling) {
    std::string value(spelling.substr(1, spelling.size() - 2));
    if (value.find('\\') == std::string::npos) return value;
    // The engine replaces each escape throughout, one after the other, so `\\n` ends up as a line feed.
    constexpr std::array<std::pair<char, char>, 5> escapes = {
        {{'\\', '\\'}, {'"', '"'}, {'n', '\n'}, {'r', '\r'}, {'t', '\t'}}};
    for (const auto& [letter, meaning] : escapes) {
        std::size_t kept = 0;
        for (std::size_t i = 0; i < value.size(); ++i) {
            const bool escaped = value[i] == '\\' && value[i + 1] == letter;
            value[kept++] = escaped ? meaning : value[i];
            if (escaped) ++i;
        }
        value.resize(kept);
    }
    return value;
}

std::string encode_string(std::string_view text) {
    std::string result = "\"";
    for (const char c : text) {
        if (c == '"' || c == '\\' || is_line_end(c)) result += '\\';
        result += c == '\n' ? 'n' : c == '\r' ? 'r' : c;
    }
    return result + '"';
}

ParsedFile::ParsedFile(std::string name, std::string bytes)
    : shared_source(std::make_shared<const SourceFile>(std::move(name), std::move(bytes))),
      source(*shared_source),
      wrong_encoding(wrong_encoding_of(source.bytes())) {
    if (wrong_encoding.empty()) parse_into(syntax, source.bytes());
}

}  // namespace extkit
