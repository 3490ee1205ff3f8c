#include "extkit/document/format.hpp"

#include <algorithm>
#include <array>
#include <utility>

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

/// Only an opener tells a reader that a file has angle brackets, so a `>` before the first is a mistake.
bool starts_with_closer(const SyntaxTree& tree) {
    const auto first = std::ranges::find_if(tree.tokens, [](const Token& token) {
        return token.kind == Token::Kind::open_block || token.kind == Token::Kind::close_block;
    });
    return first != tree.tokens.end() && first->kind == Token::Kind::close_block;
}

struct Conversion {
    std::string text;
    bool changes_arguments = false;
};

/// The text with every block in that style, including the blocks in the values of arguments.
Conversion convert_brackets(const SyntaxTree& tree, BracketStyle style) {
    Conversion result = {std::string(tree.text)};
    const std::string_view pair = style == BracketStyle::angle ? "<>" : "{}";
    const auto convert = [&](const Token& token, std::size_t start) {
        if (token.kind != Token::Kind::open_block && token.kind != Token::Kind::close_block) return false;
        const char bracket = token.kind == Token::Kind::open_block ? pair.front() : pair.back();
        return std::exchange(result.text[start + token.offset], bracket) != bracket;
    };
    for (const Token& token : tree.tokens) {
        convert(token, 0);
        if (token.kind != Token::Kind::argument) continue;
        const std::size_t start = token.offset + tree.argument_name(token).size() + 1;
        for (const Token& inner : parse(tree.argument_value(token), tree.brackets).tokens) {
            if (convert(inner, start)) result.changes_arguments = true;
        }
    }
    return result;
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

    // Tokens, documents and the formatter's pieces each take several times the size of the text, so each is dropped as
    // soon as it has been used.
    auto file = std::make_shared<ParsedFile>(to_utf8(name), std::move(bytes));
    const std::shared_ptr<const SourceFile> source = file->shared_source;
    const auto unchanged = [&](std::vector<Finding> errors) {
        return Formatted{std::string(source->bytes()), std::move(errors)};
    };
    const detail::Store nothing_else("", {}, {});
    bool has_findings = false;
    {
        const Document before = read_alone(nothing_else, file);
        if (std::vector<Finding> errors = reasons_to_refuse(file, before); !errors.empty())
            return unchanged(std::move(errors));
        has_findings = !before.findings().empty();
    }

    if (options.brackets == BracketStyle::angle && starts_with_closer(file->syntax))
        return unchanged(refusal("its first bracket closes a block, which cannot be written with angle brackets"));
    Conversion conversion;
    if (options.brackets != BracketStyle::keep) {
        conversion = convert_brackets(file->syntax, options.brackets);
        file->syntax.text = conversion.text;
    }
    std::optional<std::string> text = lay_out(file->syntax, limit);
    file.reset();
    if (!text) return unchanged(refusal("the formatted text would be too large, or would not mean the same"));
    if (!conversion.changes_arguments && !has_findings) return {std::move(*text), {}};

    const auto formatted = std::make_shared<const ParsedFile>(to_utf8(name), std::move(*text));
    const Document after = read_alone(nothing_else, formatted);
    if (conversion.changes_arguments) {
        const Document before =
            read_alone(nothing_else, std::make_shared<const ParsedFile>(to_utf8(name), std::string(source->bytes())));
        if (!compare(before.root(), after.root()).empty())
            return unchanged(refusal("a macro pastes an argument's brackets into a string, which would change"));
    }
    // Which `}` is the surplus one is inferred from the indentation, which formatting changes.
    if (!reasons_to_refuse(formatted, after).empty())
        return unchanged(refusal("once indented, a bracket that has no partner in this file would seem a mistake"));
    return {std::string(formatted->source.bytes()), {}};
}

}  // namespace extkit
