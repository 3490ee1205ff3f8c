#include <fmt/format.h>

#include "base/disk.hpp"
#include "extkit/report/document.hpp"
#include "ide/features.hpp"
#include "ide/keys.hpp"
#include "ide/macros.hpp"
#include "ide/markdown.hpp"
#include "ide/names.hpp"
#include "ide/speed_rows.hpp"
#include "ide/texts.hpp"

namespace extkit::ide {
namespace {

constexpr std::size_t most_bytes_shown = 16'000;

void add_paragraph(std::string& text, const std::string& paragraph) {
    if (!paragraph.empty()) text += (text.empty() ? "" : "\n\n") + paragraph;
}

std::string describe_yield(View& view, std::uint32_t name) {
    const auto nodes = yield_of(view, name);
    if (!nodes) return {};
    return nodes->empty() ? "It yields nothing here." : code_block(to_text(*nodes, most_bytes_shown));
}

std::string describe_macro(View& view, std::uint32_t name) {
    const std::vector<Define> defines = defines_of(view, name);
    if (defines.empty()) return {};
    const Define& define = defines.front();
    const SourceFile& source = define.place().file->source;
    std::string text = fmt::format("{}, defined in {}, line {}", inline_code(define.signature()),
                                   inline_code(name_of(source.name())), source.line_of(define.place().offset));
    if (const std::string comment = define.comment(); !comment.empty())
        add_paragraph(text, code_block(comment, "text"));
    const std::string yield = describe_yield(view, name);
    const bool is_call = role_of(view.syntax(), name) != Role::defined_macro;
    add_paragraph(text, yield.empty() && is_call ? code_block(define.body()) : yield);
    return text;
}

std::string describe_file(const File* file) {
    if (file == nullptr) return {};
    std::string text = inline_code(file->display_name());
    if (file->hides != nullptr) text += ", which hides " + inline_code(file->hides->display_name());
    return text;
}

/// The result of the outermost arithmetic around the cursor.
std::string describe_sum(View& view) {
    for (const std::uint32_t opener : openers_around(view.syntax(), view.token + 1)) {
        const Token& token = view.syntax().tokens[opener];
        if (token.kind != Token::Kind::open_list || view.syntax().form(opener) != Form::arithmetic) continue;
        const std::vector<Node> nodes = view.nodes_at(token.offset);
        return nodes.empty() || !nodes.back().number() ? "" : "= " + inline_code(to_line(nodes.back()));
    }
    return {};
}

std::string describe_declarations(const GameName& name) {
    if (name.declarations.empty()) return {};
    const Declaration& first = name.declarations.front();
    const std::size_t more = name.declarations.size() - 1;
    const std::string others = more > 0 ? fmt::format(" and {} more", more) : "";
    if (first.symbol == nullptr) return describe_file(first.file) + others;
    return fmt::format("The {} {}, declared in {}, line {}{}", plain_text(name.kind->name), inline_code(name.written),
                       inline_code(name_of(first.place().name())), first.place().line(), others);
}

std::string describe_text(View& view, const std::vector<GameName>& names) {
    for (const GameName& name : names) {
        if (const std::string text = text_for(view.mod.checker().names(), name); !text.empty())
            return code_block(text, "text");
    }
    return {};
}

std::string describe_names(View& view, const std::vector<Node>& nodes) {
    const std::vector<GameName> names = names_under_cursor(view, nodes);
    if (names.empty()) {
        // The word that opens a unit's file stands for the unit.
        const std::optional<GameName> own = nodes.size() <= 2 ? name_of_file(view) : std::nullopt;
        return own ? describe_text(view, {*own}) : "";
    }
    std::string text = describe_text(view, names);
    add_paragraph(text, describe_declarations(names.front()));
    return text;
}

std::string describe_nodes(View& view) {
    std::vector<Node> nodes = view.nodes_under_cursor();
    if (nodes.empty()) return describe_sum(view);
    std::string text = describe_sum(view);
    add_paragraph(text, describe_names(view, nodes));
    if (nodes.back().kind() != Node::Kind::block) nodes.pop_back();
    if (nodes.empty()) return text;
    add_paragraph(text, describe_speed_row(view, nodes.back()));
    add_paragraph(text, describe_key(view, nodes));
    return text;
}

/// The quoted name of the call or include whose word or argument is under the cursor; else the token itself.
std::uint32_t name_for(const View& view) {
    const std::vector<std::uint32_t> around = openers_around(view.syntax(), view.token + 1);
    if (around.empty() || !view.syntax().tokens[around.back()].opens_list()) return view.token;
    if (role_of(view.syntax(), around.back() + 1) == Role::called_macro) return around.back() + 1;
    return role_of(view.syntax(), around.back() + 2) == Role::included_file ? around.back() + 2 : view.token;
}

}  // namespace

std::optional<Hover> hover(View& view) {
    if (view.token == Token::none) return std::nullopt;
    const std::uint32_t name = name_for(view);
    std::string text;
    if (role_of(view.syntax(), name) == Role::other || name != view.token) text = describe_nodes(view);
    if (const File* file = view.file_at(name)) {
        add_paragraph(text, describe_file(file));
        add_paragraph(text, describe_yield(view, name));
    } else {
        add_paragraph(text, describe_macro(view, name));
    }
    if (text.empty()) return std::nullopt;
    return Hover{std::move(text), view.range_of(view.token)};
}

}  // namespace extkit::ide
