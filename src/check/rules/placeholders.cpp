#include <algorithm>
#include <set>
#include <utility>

#include "base/text.hpp"
#include "check/rules/topics.hpp"
#include "diagnostics/rules/macros.hpp"
#include "diagnostics/rules/values.hpp"
#include "document/reporting.hpp"
#include "expand/advice.hpp"
#include "expand/tree.hpp"

namespace extkit {
namespace {

/// A macro that is called in a loop could otherwise yield millions.
constexpr std::size_t most_reported_placeholders = 1000;

/// A placeholder within a longer string, such as a list of tags, is too often left there on purpose to count.
bool is_quoted_placeholder(std::string_view string) {
    return string.size() > 3 && string[1] == '%' &&
           std::ranges::all_of(string.substr(2, string.size() - 3), is_word_byte);
}

bool passes_no_argument(const detail::Provenance& callee) {
    const auto& tokens = callee.file->syntax.tokens;
    const auto next = std::ranges::upper_bound(tokens, callee.offset, {}, &Token::offset);
    return callee.exact && next != tokens.end() && next->kind == Token::Kind::close_list;
}

void check_quoted_placeholders(CheckContext& context) {
    const detail::Tree& tree = detail::Access::tree(context.document());
    if (tree.quoted_placeholders.empty()) return;
    // The calls that have a finding, such as that of a misspelt argument.
    std::set<std::pair<const SourceFile*, std::uint32_t>> reported;
    for (const Diagnostic& diagnostic : tree.diagnostics)
        reported.emplace(diagnostic.place.file.get(), diagnostic.place.offset);

    detail::ReaderState& state = detail::ReaderState::of(context.reader);
    std::size_t count = 0;
    for (const std::uint32_t id : tree.quoted_placeholders) {
        if (count == most_reported_placeholders) break;
        const detail::NodeData& node = tree.nodes[id];
        if (node.frame == 0 || !is_quoted_placeholder(tree.spelling(node))) continue;
        const FrameRange placeholder{node.frame, node.offset + 1, node.length - 2};
        const detail::Provenance written = tree.place(placeholder);
        const detail::Frame& owner = tree.frames[written.owner];
        // An includer that is not known may fill what stands in a fragment's own text.
        if (owner.kind != detail::Frame::Kind::macro && owner.kind != detail::Frame::Kind::include) continue;
        if (context.is_fragment && written.file == tree.frames.front().file) continue;
        const detail::Provenance callee = tree.call_place(owner);
        if (!reported.emplace(callee.range().file.get(), callee.offset).second) continue;

        ++count;
        Diagnostic& diagnostic = state.diagnostics.emplace_back(unfilled_placeholder(
            tree, state.tracer, placeholder, passes_no_argument(callee) ? Severity::warning : Severity::note));
        diagnostic.rule = macro_rule("placeholder-in-string").name;
        diagnostic.effect = macro_rule("placeholder-in-string").effect;
        diagnostic.message_suffix = ", which is left as it is in a string";
        diagnostic.group = concat(
            {written.range().name(), "\n", tree.name_of(owner), tree.spelling(node), to_string(diagnostic.severity)});
    }
}

}  // namespace

void check_placeholders(CheckContext& context) {
    if (context.run.is_on(macro_rule("placeholder-in-string"))) check_quoted_placeholders(context);
    const auto& placeholders = detail::Access::tree(context.document()).placeholders;
    if (placeholders.size() > most_reported_placeholders) {
        context.run.skip("further unfilled placeholders in " + code(context.path),
                         "it has more than " + std::to_string(most_reported_placeholders));
    }
    for (std::size_t i = 0; i < std::min(placeholders.size(), most_reported_placeholders); ++i) {
        // The reader builds this finding, whichever rule meets the placeholder.
        raise(context.reader, value_rule("unfilled-placeholder"), context.document().node(placeholders[i]), {});
    }
}

}  // namespace extkit
