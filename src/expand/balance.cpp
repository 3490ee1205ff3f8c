#include "expand/balance.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "diagnostics/rules/syntax.hpp"

namespace extkit {
namespace {

class Describer {
public:
    explicit Describer(const ParsedFile& file) : source_(file.source), syntax_(file.syntax) {}

    [[nodiscard]] Finding describe(const BraceRepair& repair) const {
        switch (repair.kind) {
            case BraceRepair::Kind::add_closer: return lost_closer(repair);
            case BraceRepair::Kind::add_opener: return lost_opener(repair);
            default: return surplus_closer(repair);
        }
    }

private:
    [[nodiscard]] char opener() const { return syntax_.brackets == Brackets::angles ? '<' : '{'; }
    [[nodiscard]] char closer() const { return syntax_.brackets == Brackets::angles ? '>' : '}'; }
    [[nodiscard]] Location locate(std::uint32_t index) const {
        return source_.locate(syntax_.tokens[index].offset, syntax_.tokens[index].length);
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

    [[nodiscard]] Finding lost_closer(const BraceRepair& repair) const {
        const std::string_view block = head(repair.block);
        Finding finding = make_finding(syntax_rule("unclosed-block"),
                                       source_.locate(syntax_.tokens[repair.block].offset, block.size()),
                                       code(block) + " is never closed");
        if (const Token& last = syntax_.tokens[repair.at - 1];
            last.kind == Token::Kind::close_list && last.partner == Token::none) {
            finding.help = fmt::format("a block ends with `{}`, not `)`", closer());
            finding.notes.push_back({"this `)` closes nothing", locate(repair.at - 1)});
            finding.fix = Fix{fmt::format("write `{}`", closer()), {{last.offset, 1, std::string(1, closer())}}, false};
            return finding;
        }
        const Location end = source_.locate(syntax_.tokens[repair.at - 1].end(), 0);
        finding.help = fmt::format("add `{}` after line {}", closer(), end.line);
        if (end.line == finding.location.line) {
            finding.help = fmt::format("add `{}` at column {}", closer(), end.column);
        }
        finding.notes.push_back({fmt::format("going by the indentation, its `{}` belongs after this", closer()), end});
        finding.fix = Fix{fmt::format("add the `{}`", closer()), {insertion(repair)}, false};
        return finding;
    }

    [[nodiscard]] Finding lost_opener(const BraceRepair& repair) const {
        Finding finding =
            make_finding(syntax_rule("surplus-brace"), locate(repair.block),
                         fmt::format("{} has no `{}` before it", code(syntax_.spelling(repair.block)), opener()));
        finding.help = fmt::format("add the `{}`", opener());
        if (const Location end = locate(repair.at); end.line != finding.location.line)
            finding.notes.push_back({"the block ends here", end});
        finding.fix = Fix{finding.help, {{syntax_.tokens[repair.block].offset, 0, std::string(1, opener())}}, false};
        return finding;
    }

    [[nodiscard]] Finding surplus_closer(const BraceRepair& repair) const {
        for (const std::string_view comment : comments_in(syntax_.gap_before(repair.at + 1))) {
            if (repair.block == Token::none ||
                std::ranges::count(comment, opener()) <= std::ranges::count(comment, closer()))
                continue;
            const auto offset = static_cast<std::size_t>(comment.data() - syntax_.text.data()) + comment.find(opener());
            Finding finding =
                make_finding(syntax_rule("surplus-brace"), source_.locate(offset, 1),
                             fmt::format("this `{}` is commented out, but its `{}` is not", opener(), closer()));
            finding.help = fmt::format("to switch a whole block off, write `{}##` and no `;`", opener());
            return finding;
        }
        const std::string message =
            repair.block == Token::none
                ? fmt::format("this `{}` closes no block", closer())
                : fmt::format("one `{}` too many: going by the indentation, this one ends {} early", closer(),
                              code(head(repair.block)));
        Finding finding = make_finding(syntax_rule("surplus-brace"), locate(repair.at), message);
        finding.help = fmt::format("remove the `{}`", closer());
        finding.fix = Fix{finding.help, {{syntax_.tokens[repair.at].offset, 1, ""}}, false};
        return finding;
    }

    const SourceFile& source_;
    const SyntaxTree& syntax_;
};

/// For balance that was lost in a way that no single text shows, such as through an argument.
Finding plain_finding(const detail::Tree& tree, const Balance& balance) {
    const detail::NodeData& node = balance.strays > 0 ? balance.first_stray : tree.nodes[balance.innermost_unclosed];
    Finding finding =
        balance.strays > 0
            ? make_finding(syntax_rule("surplus-brace"), tree.place(node).location(), "this bracket closes no block")
            : make_finding(syntax_rule("unclosed-block"), tree.place(node).location(), "this block is never closed");
    finding.notes = tree.trace(node.frame, node.offset, node.length);
    return finding;
}

/// Working mods ship with one `}` left over at the end, so the game is not known to refuse that. But if the indentation
/// blames an earlier one, some blocks have ended up outside their parent.
void excuse_final_closer(const detail::Tree& tree, const Balance& balance, RepairPlan& plan) {
    const auto adds_opener = [](const TextRepair& text) {
        return !text.braces.empty() && text.braces.front().kind == BraceRepair::Kind::add_opener;
    };
    if (std::ranges::any_of(plan.repairs, adds_opener)) return;
    const Location stray = tree.place(balance.first_stray).location();
    for (Finding& finding : plan.findings) {
        finding.severity = Severity::warning;
        if (finding.location.line == stray.line && finding.location.file == stray.file) finding.effect = Effect::silent;
    }
    plan.game_reads_it = true;
}

}  // namespace

RepairPlan plan_repairs(const detail::Tree& tree, const Balance& balance) {
    const long total = static_cast<long>(balance.unclosed) - static_cast<long>(balance.strays);
    const auto uneven_in = [&](auto has_sign) {
        return std::ranges::any_of(balance.uneven, has_sign, &Balance::Text::surplus_openers);
    };
    // One text may close what another opens. Then only as much is wrong as is left over.
    const bool shares_blocks =
        total != 0 && uneven_in([](long n) { return n > 0; }) && uneven_in([](long n) { return n < 0; });
    auto left = static_cast<std::size_t>(std::abs(total));

    RepairPlan plan;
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
            Finding& finding = plan.findings.emplace_back(Describer(*text->range.file).describe(brace));
            std::ranges::move(tree.trace(text->frame), std::back_inserter(finding.notes));
            const bool open_at_end =
                brace.kind == BraceRepair::Kind::add_closer && brace.at == text->range.last && text->frame == 0;
            if (open_at_end && tree.is_fragment && lower(tree.name).ends_with(".inc")) {
                finding.severity = Severity::warning;
                finding.help += ", unless the file that includes this one closes it";
            }
            explained = true;
        }
    }
    if (!explained) plan.findings.push_back(plain_finding(tree, balance));
    if (balance.unclosed == 0 && balance.strays == 1 && balance.ends_with_stray && balance.excused.empty())
        excuse_final_closer(tree, balance, plan);
    return plan;
}

}  // namespace extkit
