#include "ide/macros.hpp"

#include <algorithm>
#include <map>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "extkit/report/document.hpp"
#include "ide/features.hpp"

namespace extkit::ide {
namespace {

using detail::Frame;
using detail::Provenance;

bool is_same_place(const Provenance& a, const Provenance& b) {
    return a.file == b.file && a.offset == b.offset;
}

/// For a call that is never read, as in the body of a macro that nothing calls.
std::vector<Define> defines_named(View& view, std::string_view name) {
    std::vector<Define> found;
    const auto search = [&](const ParsedFile& file) {
        for (std::uint32_t i = 0; i < file.syntax.tokens.size(); ++i) {
            const Token& token = file.syntax.tokens[i];
            if (role_of(file.syntax, i) == Role::defined_macro && bare_name(file.syntax, i) == name)
                found.emplace_back(Provenance{&file, token.offset, token.length});
        }
    };
    search(*view.parsed);
    for (const auto& file : view.tree().files) {
        if (file != view.parsed) search(*file);
    }
    return found;
}

/// Pasting arguments makes further frames for the same call, and a frame's caller always precedes it.
std::vector<Node> yield_of_frame(const detail::Tree& tree, std::size_t first) {
    const Frame& call = tree.frames[first];
    std::vector<bool> is_within(tree.frames.size());
    for (std::size_t i = first; i < tree.frames.size(); ++i) {
        const Frame& frame = tree.frames[i];
        is_within[i] = is_within[frame.caller] || (frame.caller == call.caller &&
                                                   frame.name_offset == call.name_offset && frame.kind == call.kind);
    }
    std::vector<Node> nodes;
    for (std::uint32_t id = 1; id < tree.nodes.size();) {
        const bool is_yielded = is_within[tree.nodes[id].frame];
        if (is_yielded) nodes.push_back(detail::Access::node(tree, id));
        id = is_yielded ? tree.after(id) : id + 1;
    }
    return nodes;
}

}  // namespace

Define::Define(const Provenance& name) : place_(name), token_(token_at(name.file->syntax, name.offset)) {}

std::string_view Define::name() const {
    return is_written_out() ? bare_name(place_.file->syntax, token_) : std::string_view();
}

std::string_view Define::body() const {
    if (!is_written_out()) return {};
    const SyntaxTree& syntax = place_.file->syntax;
    const Token& last = syntax.tokens[std::max(syntax.after_list(token_ - 2) - 1, token_)];
    const std::uint32_t start = syntax.tokens[token_].end();
    return syntax.text.substr(start, (last.kind == Token::Kind::close_list ? last.offset : last.end()) - start);
}

std::string Define::comment() const {
    return is_written_out() ? comment_above(place_.file->syntax, token_ - 2) : "";
}

std::string Define::signature() const {
    std::string named;
    std::vector<std::string> positional;
    for (const std::string& each : placeholders_in(body())) {
        if (is_digit(each.front())) {
            positional.push_back(" %" + each);
        } else {
            named += " " + each + "(…)";
        }
    }
    std::ranges::sort(positional, {}, [](const std::string& each) { return std::pair(each.size(), each); });
    std::string text = "(\"" + to_utf8(name()) + "\"" + named + (positional.empty() ? "" : " args");
    for (const std::string& each : positional) text += each;
    return text + ")";
}

std::vector<Define> defines_of(View& view, std::uint32_t index) {
    std::vector<Define> found;
    for (const detail::MacroUse& use : view.tree().macro_uses) {
        if (use.name.file != view.parsed.get() || token_at(view.syntax(), use.name.offset) != index) continue;
        const auto is_known = [&](const Define& each) { return is_same_place(each.place(), use.definition); };
        if (std::ranges::none_of(found, is_known)) found.emplace_back(use.definition);
    }
    const Role role = role_of(view.syntax(), index);
    if (!found.empty() || (role != Role::called_macro && role != Role::defined_macro)) return found;
    return defines_named(view, bare_name(view.syntax(), index));
}

std::vector<Define> defines_in_sight(View& view) {
    const std::vector<std::uint32_t> around = openers_around(view.syntax(), tokens_before(view.syntax(), view.cursor));
    // A body runs when it is called, and can then reach what is defined below it.
    const bool runs_later = std::ranges::any_of(around, [&](std::uint32_t opener) {
        return view.syntax().tokens[opener].opens_list() && role_of(view.syntax(), opener + 2) == Role::defined_macro;
    });
    std::map<std::string_view, Define> latest;
    for (const detail::MacroUse& use : view.tree().macro_uses) {
        if (!runs_later && use.name.file == view.parsed.get() && use.name.offset > view.cursor &&
            is_same_place(use.name, use.definition))
            break;
        if (const Define define(use.definition); !define.name().empty()) latest.insert_or_assign(define.name(), define);
    }
    std::vector<Define> defines;
    defines.reserve(latest.size());
    for (const auto& entry : latest) defines.push_back(entry.second);
    return defines;
}

std::optional<std::vector<Node>> yield_of(View& view, std::uint32_t index) {
    const detail::Tree& tree = view.tree();
    for (std::size_t i = 1; i < tree.frames.size(); ++i) {
        if (tree.frames[i].kind != Frame::Kind::macro && tree.frames[i].kind != Frame::Kind::include) continue;
        const Provenance place = tree.call_place(tree.frames[i]);
        if (place.file == view.parsed.get() && token_at(view.syntax(), place.offset) == index)
            return yield_of_frame(tree, i);
    }
    return std::nullopt;
}

std::string to_text(const std::vector<Node>& nodes, std::size_t most_bytes) {
    std::string text;
    bool after_value = false;
    for (const Node node : nodes) {
        if (text.size() > most_bytes) break;
        const bool is_value = node.kind() != Node::Kind::block;
        if (is_value && after_value) text.back() = ' ';
        text += is_value ? to_line(node) + "\n" : extkit::to_text(node);
        after_value = is_value;
    }
    return text;
}

std::string expansion(View& view) {
    const detail::Tree& tree = view.tree();
    const auto own = std::ranges::find(tree.frames, view.parsed.get(), &Frame::file);
    const bool is_included = own != tree.frames.begin() && own != tree.frames.end();
    return is_included ? to_text(yield_of_frame(tree, own - tree.frames.begin()))
                       : extkit::to_text(view.document().root());
}

}  // namespace extkit::ide
