#include "expand/balance.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "diagnostics/rules/syntax.hpp"
#include "expand/tracer.hpp"

namespace extkit {
namespace {

class Describer {
public:
    Describer(const ParsedFile& file, RepairPlan& plan)
        : file_(file), source_(file.source), syntax_(file.syntax), plan_(plan) {}

    [[nodiscard]] Diagnostic describe(const BraceRepair& repair) const {
        switch (repair.kind) {
            case BraceRepair::Kind::add_closer: return lost_closer(repair);
            case BraceRepair::Kind::add_opener: return lost_opener(repair);
            default: return surplus_closer(repair);
        }
    }

private:
    [[nodiscard]] char opener() const { return syntax_.brackets == Brackets::angles ? '<' : '{'; }
    [[nodiscard]] char closer() const { return syntax_.brackets == Brackets::angles ? '>' : '}'; }
    [[nodiscard]] FileRange locate(std::uint32_t index) const {
        return file_.range(syntax_.tokens[index].offset, syntax_.tokens[index].length);
    }

    /// The opener with its key.
    [[nodiscard]] std::string_view head(std::uint32_t block) const {
        const bool has_key =
            syntax_.touches_previous(block + 1) && syntax_.tokens[block + 1].kind <= Token::Kind::string;
        const std::uint32_t start = syntax_.tokens[block].offset;
        return syntax_.text.substr(start, syntax_.tokens[has_key ? block + 1 : block].end() - start);
    }

    /// A block of several lines gets its closer on a line of its own, after any comment.
    [[nodiscard]] Edit insertion(const BraceRepair& repair) const {
        const std::uint32_t start = syntax_.tokens[repair.block].offset;
        const std::uint32_t end = syntax_.tokens[repair.at - 1].end();
        const std::string_view text = syntax_.text;
        const std::string_view gap = syntax_.gap_before(repair.at);
        const auto line_end = gap.find_first_of("\r\n");
        if (source_.line_of(start) == source_.line_of(end) || line_end == std::string_view::npos)
            return {end, 0, std::string(1, closer())};
        const std::size_t line_start = text.find_last_of("\r\n", start) + 1;
        const std::string_view indent = text.substr(line_start, text.find_first_not_of(" \t", line_start) - line_start);
        const std::string_view line_break = gap.substr(line_end, gap.substr(line_end).starts_with("\r\n") ? 2 : 1);
        return {end + static_cast<std::uint32_t>(line_end), 0, fmt::format("{}{}{}", line_break, indent, closer())};
    }

    [[nodiscard]] Diagnostic lost_closer(const BraceRepair& repair) const {
        const std::string_view block = head(repair.block);
        Diagnostic diagnostic(syntax_rule("unclosed-block"),
                              file_.range(syntax_.tokens[repair.block].offset, block.size()),
                              Message("`{}` is never closed", block));
        if (const Token& last = syntax_.tokens[repair.at - 1];
            last.kind == Token::Kind::close_list && last.partner == Token::none) {
            diagnostic.help = Message("a block ends with `{}`, not `)`", closer());
            diagnostic.notes.push_back({"this `)` closes nothing", locate(repair.at - 1)});
            plan_.mistyped_closers.push_back(locate(repair.at - 1));
            diagnostic.fix =
                Fix{fmt::format("write `{}`", closer()), {{last.offset, 1, std::string(1, closer())}}, false};
            return diagnostic;
        }
        const FileRange end = file_.range(syntax_.tokens[repair.at - 1].end(), 0);
        diagnostic.help = end.line() == diagnostic.place.line()
                              ? Message("add `{}` at column {}", closer(), end.location().column)
                              : Message("add `{}` after line {}", closer(), end.line());
        diagnostic.notes.push_back({Message("going by the indentation, its `{}` belongs after this", closer()), end});
        diagnostic.fix = Fix{fmt::format("add the `{}`", closer()), {insertion(repair)}, false};
        return diagnostic;
    }

    [[nodiscard]] Diagnostic lost_opener(const BraceRepair& repair) const {
        Diagnostic diagnostic(syntax_rule("surplus-brace"), locate(repair.block),
                              Message("`{}` has no `{}` before it", syntax_.spelling(repair.block), opener()));
        diagnostic.help = Message("add the `{}`", opener());
        if (const FileRange end = locate(repair.at); end.line() != diagnostic.place.line())
            diagnostic.notes.push_back({"the block ends here", end});
        diagnostic.fix =
            Fix{diagnostic.help.text(), {{syntax_.tokens[repair.block].offset, 0, std::string(1, opener())}}, false};
        return diagnostic;
    }

    [[nodiscard]] Diagnostic surplus_closer(const BraceRepair& repair) const {
        for (const std::string_view comment : comments_in(syntax_.gap_before(repair.at + 1))) {
            if (repair.block == Token::none ||
                std::ranges::count(comment, opener()) <= std::ranges::count(comment, closer()))
                continue;
            const auto offset = static_cast<std::size_t>(comment.data() - syntax_.text.data()) + comment.find(opener());
            Diagnostic diagnostic(syntax_rule("surplus-brace"), file_.range(offset, 1),
                                  Message("this `{}` is commented out, but its `{}` is not", opener(), closer()));
            diagnostic.help = Message("to switch a whole block off, write `{}##` and no `;`", opener());
            return diagnostic;
        }
        const Message message = repair.block == Token::none
                                    ? Message("this `{}` closes no block", closer())
                                    : Message("one `{}` too many: going by the indentation, this one ends `{}` early",
                                              closer(), head(repair.block));
        Diagnostic diagnostic(syntax_rule("surplus-brace"), locate(repair.at), message);
        diagnostic.help = Message("remove the `{}`", closer());
        diagnostic.fix = Fix{diagnostic.help.text(), {{syntax_.tokens[repair.at].offset, 1, ""}}, false};
        return diagnostic;
    }

    const ParsedFile& file_;
    const SourceFile& source_;
    const SyntaxTree& syntax_;
    RepairPlan& plan_;
};

/// Reports an imbalance that no single text accounts for, such as one that came from an argument.
Diagnostic plain_imbalance(const detail::Tree& tree, const Balance& balance, Tracer& tracer) {
    const detail::NodeData& node = balance.strays > 0 ? balance.first_stray : tree.nodes[balance.innermost_unclosed];
    const FrameRange at{node.frame, node.offset, node.length};
    return balance.strays > 0 ? tracer.diagnostic(syntax_rule("surplus-brace"), at, "this bracket closes no block")
                              : tracer.diagnostic(syntax_rule("unclosed-block"), at, "this block is never closed");
}

/// Working mods ship with one `}` left over at the end, so the game is not known to refuse that. But if the indentation
/// points to an earlier one, some blocks have ended up outside their parent.
void excuse_final_closer(const detail::Tree& tree, const Balance& balance, RepairPlan& plan) {
    const auto adds_opener = [](const TextRepair& text) {
        return !text.braces.empty() && text.braces.front().kind == BraceRepair::Kind::add_opener;
    };
    if (std::ranges::any_of(plan.repairs, adds_opener)) return;
    const FileRange stray = tree.place(balance.first_stray).range();
    for (Diagnostic& diagnostic : plan.diagnostics) {
        diagnostic.severity = Severity::warning;
        if (diagnostic.place.line() == stray.line() && diagnostic.place.name() == stray.name())
            diagnostic.effect = Effect::silent;
    }
    plan.game_reads_it = true;
}

}  // namespace

RepairPlan plan_repairs(const detail::Tree& tree, const Balance& balance) {
    const long total = static_cast<long>(balance.unclosed) - static_cast<long>(balance.strays);
    const auto uneven_in = [&](auto has_sign) {
        return std::ranges::any_of(balance.uneven, has_sign, &Balance::Text::surplus_openers);
    };
    // One text may close what another opens. Then only the remainder is an error.
    const bool shares_blocks =
        total != 0 && uneven_in([](long n) { return n > 0; }) && uneven_in([](long n) { return n < 0; });
    auto left = static_cast<std::size_t>(std::abs(total));

    RepairPlan plan;
    Tracer tracer(tree);
    bool explained = !balance.excused.empty();
    for (auto text = balance.uneven.rbegin(); text != balance.uneven.rend(); ++text) {
        if (shares_blocks && (left == 0 || text->surplus_openers * total <= 0)) continue;
        TextRepair& repair = plan.repairs.emplace_back(TextRepair{text->range, {}});
        if (balance.excused.contains(text->range.file)) continue;
        repair.braces = find_brace_repairs(text->range.file->syntax, text->range.first, text->range.last);
        if (shares_blocks && repair.braces.size() > left) repair.braces.resize(left);
        if (shares_blocks) left -= repair.braces.size();
        std::ranges::stable_sort(repair.braces, {}, &BraceRepair::position);
        for (const BraceRepair& brace : repair.braces) {
            Diagnostic& diagnostic = plan.diagnostics.emplace_back(Describer(*text->range.file, plan).describe(brace));
            diagnostic.trace = tracer.trace(text->frame);
            const bool open_at_end =
                brace.kind == BraceRepair::Kind::add_closer && brace.at == text->range.last && text->frame == 0;
            if (open_at_end && tree.is_fragment && lower(tree.name).ends_with(".inc")) {
                diagnostic.severity = Severity::warning;
                diagnostic.help_suffix = ", unless the file that includes this one closes it";
            }
            explained = true;
        }
    }
    if (!explained) plan.diagnostics.push_back(plain_imbalance(tree, balance, tracer));
    if (balance.unclosed == 0 && balance.strays == 1 && balance.ends_with_stray && balance.excused.empty())
        excuse_final_closer(tree, balance, plan);
    return plan;
}

}  // namespace extkit
