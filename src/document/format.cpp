#include "extkit/document/format.hpp"

#include <array>

#include "document/expand.hpp"
#include "document/syntax_errors.hpp"
#include "source/encoding.hpp"
#include "source/rules/editing.hpp"
#include "source/text.hpp"
#include "syntax/format/layout.hpp"
#include "syntax/mistake.hpp"

namespace extkit {
namespace {

/// Reading the text alone, as a fragment, gives the same messages as `check`.
std::vector<Finding> reasons_to_refuse(const std::shared_ptr<const ParsedFile>& file) {
    const detail::Store nothing_else("", {}, {});
    std::vector<Finding> errors = syntax_errors(expand(nothing_else, {.parsed = file, .is_fragment = true}));
    if (errors.empty() && !file->syntax.flaws.empty()) {
        const Mistake mistake = diagnose(file->syntax, file->syntax.flaws.front());
        errors.push_back(
            make_finding(*mistake.rule, file->source.locate(mistake.offset, mistake.length), mistake.message));
        errors.back().severity = Severity::error;
    }
    return errors;
}

std::vector<Finding> unconverted_arguments(const ParsedFile& file, Brackets wanted) {
    std::vector<Finding> findings;
    if (wanted == Brackets::undecided || wanted == file.syntax.brackets) return findings;
    for (const Token& token : file.syntax.tokens) {
        if (token.kind != Token::Kind::argument) continue;
        const Brackets kept = parse(file.syntax.argument_value(token)).brackets;
        if (kept == wanted || kept == Brackets::undecided) continue;
        findings.push_back(
            make_finding(editing_rule("unconverted-argument"), file.source.locate(token.offset, token.length),
                         "the argument " + code(file.syntax.argument_name(token)) +
                             (kept == Brackets::angles ? " keeps its angle brackets" : " keeps its braces")));
    }
    return findings;
}

Brackets brackets_of(BracketStyle style) {
    if (style == BracketStyle::keep) return Brackets::undecided;
    return style == BracketStyle::brace ? Brackets::braces : Brackets::angles;
}

}  // namespace

std::string_view to_string(BracketStyle style) {
    static constexpr std::array<std::string_view, 3> names = {"keep", "brace", "angle"};
    return names.at(static_cast<std::size_t>(style));
}

Formatted format_text(std::string bytes, std::string_view name, FormatOptions options) {
    const std::size_t limit = Limits().file_bytes;
    const auto refusal = [name](std::string message) {
        return std::vector{make_finding(editing_rule("bad-edit"), {.file = to_utf8(name)}, std::move(message))};
    };
    if (bytes.size() > limit) return {std::move(bytes), refusal("the text is too large to format")};

    const auto file = std::make_shared<const ParsedFile>(to_utf8(name), bytes);
    if (std::vector<Finding> errors = reasons_to_refuse(file); !errors.empty())
        return {std::move(bytes), std::move(errors)};
    std::optional<std::string> text = lay_out(file->syntax, brackets_of(options.brackets), limit);
    if (!text) return {std::move(bytes), refusal("the formatted text would be too large, or would not mean the same")};
    return {std::move(*text), unconverted_arguments(*file, brackets_of(options.brackets))};
}

}  // namespace extkit
