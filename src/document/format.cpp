#include "extkit/document/format.hpp"

#include <algorithm>
#include <array>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "diagnostics/rules/editing.hpp"
#include "document/syntax_errors.hpp"
#include "expand/expand.hpp"
#include "extkit/document/compare.hpp"
#include "syntax/format/layout.hpp"
#include "syntax/lost_brace.hpp"

namespace extkit {
namespace {

/// Reading the text alone, as a fragment, gives the same messages as `check`.
Document read_alone(const detail::Store& nothing_else, std::shared_ptr<const ParsedFile> file) {
    return expand(nothing_else, {.parsed = std::move(file), .is_fragment = true});
}

/// The game forgives one `}` too many at the end. If it is really an earlier one, only the indentation shows that.
std::vector<Finding> early_closers(const ParsedFile& file, const Document& document) {
    std::vector<Finding> errors;
    if (document.findings().empty()) return errors;
    const RawVector<Token>& tokens = file.syntax.tokens;
    const auto is_closer = [](const Token& token) { return token.kind == Token::Kind::close_block; };
    for (const BraceRepair& repair : find_brace_repairs(file.syntax, 0, static_cast<std::uint32_t>(tokens.size()))) {
        if (repair.kind == BraceRepair::Kind::add_closer) continue;
        if (repair.kind == BraceRepair::Kind::drop_closer &&
            std::none_of(tokens.begin() + repair.at + 1, tokens.end(), is_closer))
            continue;
        // The expander reports nothing for a closer whose opener comes from a macro.
        for (const Finding& finding : document.findings()) {
            if (finding.location.offset != tokens[repair.position()].offset) continue;
            errors.emplace_back(finding).severity = Severity::error;
        }
    }
    return errors;
}

std::vector<Finding> reasons_to_refuse(const std::shared_ptr<const ParsedFile>& file, const Document& document) {
    std::vector<Finding> errors = syntax_errors(document);
    return errors.empty() ? early_closers(*file, document) : errors;
}

/// The text, with the blocks in the values of its arguments in that style.
std::string with_converted_arguments(const SyntaxTree& tree, BracketStyle style) {
    std::string text(tree.text);
    if (style == BracketStyle::keep) return text;
    const std::string_view pair = style == BracketStyle::angle ? "<>" : "{}";
    for (const Token& token : tree.tokens) {
        if (token.kind != Token::Kind::argument) continue;
        const std::size_t start = token.offset + tree.argument_name(token).size() + 1;
        for (const Token& inner : parse(tree.argument_value(token), tree.brackets).tokens) {
            if (inner.kind == Token::Kind::open_block) text[start + inner.offset] = pair.front();
            if (inner.kind == Token::Kind::close_block) text[start + inner.offset] = pair.back();
        }
    }
    return text;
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
    const detail::Store nothing_else("", {}, {});
    const Document before = read_alone(nothing_else, file);
    if (std::vector<Finding> errors = reasons_to_refuse(file, before); !errors.empty())
        return {std::move(bytes), std::move(errors)};

    SyntaxTree tree = file->syntax;
    const std::string source = with_converted_arguments(tree, options.brackets);
    const bool arguments_changed = source != tree.text;
    tree.text = source;
    std::optional<std::string> text = lay_out(tree, brackets_of(options.brackets), limit);
    if (!text) return {std::move(bytes), refusal("the formatted text would be too large, or would not mean the same")};
    if (!arguments_changed && before.findings().empty()) return {std::move(*text), {}};

    const auto formatted = std::make_shared<const ParsedFile>(to_utf8(name), *text);
    const Document after = read_alone(nothing_else, formatted);
    if (arguments_changed && !compare(before.root(), after.root()).empty())
        return {std::move(bytes), refusal("a macro pastes an argument's brackets into a string, which would change")};
    // Which `}` is the surplus one is inferred from the indentation, which formatting changes.
    if (!reasons_to_refuse(formatted, after).empty())
        return {std::move(bytes),
                refusal("once indented, a bracket that has no partner in this file would seem a mistake")};
    return {std::move(*text), {}};
}

}  // namespace extkit
