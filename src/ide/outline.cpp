#include <algorithm>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "ide/features.hpp"

namespace extkit::ide {
namespace {

using EntryKind = OutlineEntry::Kind;

/// Bounds the recursion, and a reply that an editor could not show anyway.
constexpr std::size_t deepest_symbol = 24;
constexpr std::size_t most_symbols = 20'000;
constexpr std::size_t longest_detail = 60;

/// The index of the last token of the block or list that opens at `index`, and ends before `limit` if it is unclosed.
std::uint32_t last_token(const SyntaxTree& syntax, std::uint32_t index, std::uint32_t limit) {
    const Token& opener = syntax.tokens[index];
    const std::uint32_t last = opener.opens_list() ? syntax.after_list(index) - 1 : opener.partner;
    return std::clamp(last, index, limit - 1);
}

class Outliner {
public:
    explicit Outliner(const View& view) : view_(view), syntax_(view.syntax()) {}

    /// The symbols among the tokens from `first` to before `limit`.
    std::vector<OutlineEntry> symbols(std::uint32_t first, std::uint32_t limit, std::size_t depth) {
        std::vector<OutlineEntry> found;
        for (std::uint32_t i = first; i + 1 < limit && depth < deepest_symbol && count_ < most_symbols; ++i) {
            const bool is_block = syntax_.tokens[i].kind == Token::Kind::open_block;
            const Role role = syntax_.tokens[i].opens_list() && i + 2 < limit ? role_of(syntax_, i + 2) : Role::other;
            if (!is_block && role != Role::defined_macro && role != Role::included_file) continue;
            const std::uint32_t last = last_token(syntax_, i, limit);
            ++count_;
            found.push_back(is_block ? block(i, last, depth) : directive(i, std::max(last, i + 2), role, depth));
            i = std::max(last, is_block ? i : i + 2);
        }
        return found;
    }

private:
    [[nodiscard]] bool is_value(std::uint32_t index, std::uint32_t last) const {
        return index <= last && syntax_.tokens[index].kind <= Token::Kind::string;
    }

    OutlineEntry block(std::uint32_t first, std::uint32_t last, std::size_t depth) {
        const bool has_key = is_value(first + 1, last);
        std::string name = has_key ? to_utf8(syntax_.spelling(first + 1)) : "{…}";
        std::uint32_t next = first + 2;
        if (has_key && is_value(next, last) && syntax_.tokens[next].kind == Token::Kind::string)
            name += " " + to_utf8(syntax_.spelling(next++));
        std::string detail;
        for (; has_key && is_value(next, last) && detail.size() < longest_detail; ++next)
            detail += (detail.empty() ? "" : " ") + to_utf8(syntax_.spelling(next));
        std::vector<OutlineEntry> children = symbols(first + 1, last + 1, depth + 1);
        const EntryKind kind = children.empty() ? EntryKind::row : EntryKind::block;
        OutlineEntry entry = symbol(name, kind, first, last, has_key ? first + 1 : first, std::move(children));
        entry.detail = std::move(detail);
        return entry;
    }

    OutlineEntry directive(std::uint32_t first, std::uint32_t last, Role role, std::size_t depth) {
        const bool is_define = role == Role::defined_macro;
        const std::string_view name = bare_name(syntax_, first + 2);
        // Editors refuse a blank name.
        OutlineEntry entry = symbol(to_utf8(trim(name).empty() ? syntax_.spelling(first + 2) : name),
                                    is_define ? EntryKind::define : EntryKind::include, first, last, first + 2,
                                    symbols(first + 3, last + 1, depth + 1));
        entry.detail = is_define ? "define" : "include";
        return entry;
    }

    [[nodiscard]] OutlineEntry symbol(const std::string& name, EntryKind kind, std::uint32_t first, std::uint32_t last,
                                      std::uint32_t label, std::vector<OutlineEntry> children) const {
        return {.name = name,
                .kind = kind,
                .range = view_.positions.range(syntax_.tokens[first].offset, syntax_.tokens[last].end()),
                .name_range = view_.range_of(label),
                .children = std::move(children)};
    }

    const View& view_;
    const SyntaxTree& syntax_;
    std::size_t count_ = 0;
};

void add_fold(std::vector<Fold>& folds, std::uint32_t first, std::uint32_t last, bool is_comment = false) {
    if (last > first) folds.push_back({first, last, is_comment});
}

void add_comment_folds(std::vector<Fold>& folds, const View& view, std::uint32_t index) {
    const SyntaxTree& syntax = view.syntax();
    std::vector<std::uint32_t> lines;
    for (const std::string_view comment : comments_in(syntax.gap_before(index))) {
        const std::uint32_t line = view.positions.line(comment.data() - syntax.text.data());
        if (index == 0 || line != view.positions.line(syntax.tokens[index - 1].end())) lines.push_back(line);
    }
    for (std::size_t first = 0, last = 0; first < lines.size(); first = ++last) {
        while (last + 1 < lines.size() && lines[last + 1] == lines[last] + 1) ++last;
        add_fold(folds, lines[first], lines[last], true);
    }
}

}  // namespace

std::vector<OutlineEntry> outline(const View& view) {
    return Outliner(view).symbols(0, static_cast<std::uint32_t>(view.syntax().tokens.size()), 0);
}

std::vector<Fold> folding(const View& view) {
    const SyntaxTree& syntax = view.syntax();
    std::vector<Fold> folds;
    for (std::uint32_t i = 0; i < syntax.tokens.size(); ++i) {
        add_comment_folds(folds, view, i);
        const Token& token = syntax.tokens[i];
        const bool opens = token.kind == Token::Kind::open_block || token.kind == Token::Kind::open_list;
        if (!opens || token.partner == Token::none) continue;
        // A closing bracket on a line of its own stays in sight.
        const std::uint32_t end = view.positions.line(syntax.tokens[token.partner].offset);
        add_fold(folds, view.positions.line(token.offset),
                 syntax.starts_line(token.partner) && end > 0 ? end - 1 : end);
    }
    add_comment_folds(folds, view, static_cast<std::uint32_t>(syntax.tokens.size()));
    return folds;
}

}  // namespace extkit::ide
