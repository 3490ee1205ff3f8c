#include "document/blocks/snippet.hpp"

#include <algorithm>
#include <map>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "diagnostics/rules/editing.hpp"
#include "syntax/mistake.hpp"

namespace extkit::edit {
namespace {

std::string_view commonest_line_end(std::string_view bytes) {
    std::size_t pairs = 0;
    for (auto at = bytes.find("\r\n"); at != std::string_view::npos; at = bytes.find("\r\n", at + 2)) ++pairs;
    const auto alone = [&](char c) { return static_cast<std::size_t>(std::ranges::count(bytes, c)) - pairs; };
    const std::size_t feeds = alone('\n');
    const std::size_t returns = alone('\r');
    return feeds >= pairs && feeds >= returns ? "\n" : pairs >= returns ? "\r\n" : "\r";
}

/// What a line most often adds to the indentation of the line before it.
std::string_view commonest_indent(const SyntaxTree& file) {
    std::map<std::string_view, std::size_t> steps;
    std::string_view last;
    for (std::size_t i = 0; i < file.tokens.size(); ++i) {
        if (!file.starts_line(i)) continue;
        const std::string_view indent = indent_at(file.text, file.tokens[i].offset);
        if (indent.size() > last.size() && indent.starts_with(last)) ++steps[indent.substr(last.size())];
        last = indent;
    }
    const auto most = std::ranges::max_element(steps, {}, [](const auto& step) { return step.second; });
    return most == steps.end() ? "\t" : most->first;
}

}  // namespace

FileStyle::FileStyle(const SyntaxTree& file)
    : line_end(commonest_line_end(file.text)), indent(commonest_indent(file)), brackets(file.brackets) {}

std::size_t line_start_at(std::string_view bytes, std::size_t offset) {
    const std::size_t end = bytes.substr(0, offset).find_last_of("\r\n");
    if (end != std::string_view::npos) return end + 1;
    return bytes.starts_with(utf8_mark) ? std::min(offset, utf8_mark.size()) : 0;
}

std::string_view indent_at(std::string_view bytes, std::size_t offset) {
    const std::string_view line = bytes.substr(line_start_at(bytes, offset));
    return line.substr(0, line.find_first_not_of(" \t"));
}

Snippet::Snippet(std::string_view utf8)
    : file_("<new text>", std::string(utf8.starts_with(utf8_mark) ? utf8.substr(utf8_mark.size()) : utf8)) {
    find_errors();
    if (!errors_.empty()) return;
    split_lines();
    has_lines_ = lines_.size() > 1;
    const std::string_view tail = file_.syntax.gap_before(file_.syntax.tokens.size());
    ends_in_comment_ = tail.find(';') != std::string_view::npos;
}

void Snippet::find_errors() {
    const SyntaxTree& syntax = file_.syntax;
    const auto refuse = [this](std::size_t offset, std::size_t length, std::string message) {
        errors_.push_back(
            make_finding(editing_rule("bad-edit"), file_.source.locate(offset, length), std::move(message)));
    };
    const std::string_view bytes = file_.source.bytes();
    if (!is_utf8(bytes) || !file_.wrong_encoding.empty()) return refuse(0, 0, "the new text is not UTF-8");
    if (trim(bytes).empty()) return refuse(0, 0, "the new text is empty");
    if (!syntax.flaws.empty()) {
        const Mistake mistake = diagnose(syntax, syntax.flaws.front());
        errors_.push_back(to_finding({*mistake.rule, file_.range(mistake.offset, mistake.length), mistake.message}));
        errors_.back().severity = Severity::error;
        return;
    }
    for (std::size_t i = 0; i < syntax.tokens.size(); i = syntax.tokens[i].partner + std::size_t{1}) {
        const Token& token = syntax.tokens[i];
        const std::string what = code(syntax.spelling(token));
        if (token.kind == Token::Kind::close_block || token.kind == Token::Kind::close_list)
            return refuse(token.offset, token.length, "this " + what + " of the new text closes nothing");
        if (token.kind != Token::Kind::open_block && token.kind != Token::Kind::open_list)
            return refuse(token.offset, token.length, what + " is outside any block; write it as in `{mass 80}`");
        if (token.partner == Token::none)
            return refuse(token.offset, token.length, "this " + what + " of the new text is never closed");
    }
}

void Snippet::split_lines() {
    const std::string_view bytes = file_.source.bytes();
    const RawVector<Token>& tokens = file_.syntax.tokens;
    const std::size_t first = line_start_at(bytes, bytes.find_first_not_of(" \t\r\n"));
    const std::size_t last = bytes.find_last_not_of(" \t\r\n") + 1;
    std::vector<std::size_t> widths;
    for (std::size_t start = first; start < last;) {
        const std::size_t end = std::min(bytes.find_first_of("\r\n", start), last);
        const auto token = std::ranges::upper_bound(tokens, start, {}, &Token::end);
        const bool is_in_token = token != tokens.end() && token->offset < start;
        const std::size_t blanks = std::min(bytes.find_first_not_of(" \t", start), end) - start;
        // Text that was cut out of a file has lost the indentation of its first line.
        if (!is_in_token && start + blanks < end && (start > first || blanks > 0)) widths.push_back(blanks);
        lines_.push_back({start, end, blanks, is_in_token});
        start = end + (bytes.substr(end).starts_with("\r\n") ? 2 : 1);
    }
    if (widths.empty()) return;
    std::ranges::sort(widths);
    const bool closes_in_margin = !tokens.empty() && file_.syntax.starts_line(tokens.size() - 1);
    margin_ = closes_in_margin || lines_.front().blanks > 0 ? widths.front() : 0;
    const auto deeper = std::ranges::upper_bound(widths, margin_);
    step_ = deeper == widths.end() ? 0 : *deeper - margin_;
}

std::string Snippet::in_style(const FileStyle& style, std::string_view indent) const {
    std::string bytes(file_.source.bytes());
    if (style.brackets != Brackets::undecided) {
        const std::string_view pair = style.brackets == Brackets::angles ? "<>" : "{}";
        for (const Token& token : file_.syntax.tokens) {
            if (token.kind == Token::Kind::open_block) bytes[token.offset] = pair.front();
            if (token.kind == Token::Kind::close_block) bytes[token.offset] = pair.back();
        }
    }
    std::string text;
    for (const Line& line : lines_) {
        const bool is_first = &line == &lines_.front();
        if (!is_first) text += style.line_end;
        const std::size_t start = line.start + (line.is_in_token ? 0 : line.blanks);
        if (!is_first && !line.is_in_token && start < line.end) {
            const std::size_t extra = line.blanks - margin_;
            const std::size_t levels = step_ == 0 ? 0 : extra / step_;
            text += indent;
            for (std::size_t level = 0; level < levels; ++level) text += style.indent;
            text.append(extra - levels * step_, ' ');
        }
        text.append(bytes, start, line.end - start);
    }
    return text;
}

}  // namespace extkit::edit
