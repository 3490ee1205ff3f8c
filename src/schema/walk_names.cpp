#include <algorithm>
#include <array>
#include <charconv>
#include <string>

#include "base/encoding.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "document/reporting.hpp"
#include "schema/section_walk.hpp"
#include "schema/walk.hpp"

namespace extkit {
namespace {

bool is_text(Node value) {
    return kind_of(value) == Node::Kind::string || kind_of(value) == Node::Kind::word;
}

/// In `{head cap-42}` the name is only the first piece, which `split-name` reports.
bool is_split(const detail::Tree& tree, Node value) {
    if (kind_of(value) != Node::Kind::word || value.id() + 1 == tree.nodes.size()) return false;
    const detail::NodeData& word = tree.nodes[value.id()];
    const detail::NodeData& next = tree.nodes[value.id() + 1];
    return next.kind() == Node::Kind::integer && next.frame == word.frame && next.offset == word.offset + word.length;
}

/// The `text()` of a value. Nearly all are plain ASCII, and need no copy in `storage`.
std::string_view text_of(Node value, std::string& storage) {
    std::string_view spelling = detail::spelling_of(value);
    // Only a backslash becomes 0 in the difference, and so borrows a high bit.
    std::uint64_t high_bits = 0;
    for_each_word(spelling,
                  [&](std::uint64_t word) { high_bits |= word | ((word ^ every_byte('\\')) - every_byte(1)); });
    if ((high_bits & every_byte(0x80)) != 0 || kind_of(value) == Node::Kind::real) return storage = value.text();
    return kind_of(value) == Node::Kind::string ? spelling.substr(1, spelling.size() - 2) : spelling;
}

bool is_among(std::string_view name, const std::vector<std::string>& names) {
    return std::ranges::any_of(names, [&](const std::string& each) { return same_name(each, name); });
}

}  // namespace

void Walk::yield_from(const Binding& binding, Node block) {
    if (!wants(binding)) return;
    if (binding.at.kind == ValuePosition::Kind::key) return yield_value(binding, block, *first_item(block));
    auto value = first_value_at(block, binding.at);
    if (binding.at.kind == ValuePosition::Kind::run) return yield_run(binding, block, value);
    for (; *value; step(value)) {
        yield_value(binding, block, *value);
        if (binding.at.kind == ValuePosition::Kind::value) break;
    }
}

void Walk::yield_value(const Binding& binding, Node block, Node value) {
    if (!is_text(value) && kind_of(value) != Node::Kind::integer && kind_of(value) != Node::Kind::real) return;
    if (binding.spelt != Binding::Spelt::any &&
        (binding.spelt == Binding::Spelt::quoted) != (kind_of(value) == Node::Kind::string))
        return;
    // An error beside a value may have changed what it stands for. That of a nested block has not.
    if (!binding.declares && has_error(block) && block.blocks().empty()) return;
    if (is_split(tree_, value)) return;

    std::string storage;
    const std::string_view text = text_of(value, storage);
    const auto yield_name = [&](std::string_view name) {
        if (!binding.until.empty()) name = name.substr(0, name.find_first_of(binding.until));
        if (const std::size_t affixes = binding.prefix.size() + binding.suffix.size(); affixes > 0) {
            if (name.size() < affixes || !name.starts_with(binding.prefix) || !name.ends_with(binding.suffix)) return;
            name = name.substr(binding.prefix.size(), name.size() - affixes);
        }
        yield_part(binding, value, text, name);
    };
    if (binding.separators.empty()) return yield_name(text);
    for (const std::string_view part : split(text, binding.separators)) yield_name(part);
}

void Walk::yield_run(const Binding& binding, Node block, NodeRange::Iterator first) {
    if (has_error(block) && block.blocks().empty()) return;
    std::string text;
    std::string storage;
    Node last;
    for (auto next = first; is_text(*next) && (!last || (*next).id() == last.id() + 1); step(next)) {
        if (kind_of(*next) == Node::Kind::word && is_among(detail::spelling_of(*next), binding.stops)) break;
        if (is_split(tree_, *next)) return;
        if (last) text += ' ';
        text += text_of(*next, storage);
        last = *next;
    }
    if (last) add_symbol(binding, *first, detail::frame_range_of(*first), text);
}

void Walk::yield(const Binding& binding, Node value, std::size_t offset, std::size_t length) {
    if (!wants(binding) || !value || is_split(tree_, value)) return;
    std::string storage;
    const std::string_view text = text_of(value, storage);
    if (offset <= text.size()) yield_part(binding, value, text, text.substr(offset, length));
}

void Walk::yield_part(const Binding& binding, Node value, std::string_view text, std::string_view name) {
    const auto offset = static_cast<std::size_t>(name.data() - text.data());
    FrameRange range = detail::frame_range_of(value);
    if (kind_of(value) == Node::Kind::string) {
        // Of a path that is pasted together, the last name is the one that an argument usually gives.
        const bool is_pasted = tree_.frames[range.frame].file == nullptr && name.find('/') != std::string_view::npos;
        const auto narrow = [&](std::size_t skipped) {
            if (text.data() != detail::spelling_of(value).data() + 1)
                return detail::range_within(value, offset + skipped, name.size() - skipped).value_or(range);
            return FrameRange{range.frame, static_cast<std::uint32_t>(range.offset + 1 + offset + skipped),
                              static_cast<std::uint32_t>(std::max<std::size_t>(name.size() - skipped, 1))};
        };
        if (is_pasted && !tree_.place(narrow(0)).exact) {
            range = narrow(name.rfind('/') + 1);
        } else if (name.size() < text.size()) {
            range = narrow(0);
        }
    }
    add_symbol(binding, value, range, name);
}

void Walk::yield_as(const Binding& binding, Node at, std::string_view name) {
    if (wants(binding) && at) add_symbol(binding, at, detail::frame_range_of(at), name);
}

void Walk::add_symbol(const Binding& binding, Node value, FrameRange range, std::string_view name) {
    // An empty name means none. A placeholder that is a word is reported as such, and an includer may fill any other.
    if (name.empty() || (name.front() <= ' ' && trim(name).empty()) || value.id() == 0) return;
    if (!binding.except.empty() && is_among(name, binding.except)) return;
    if (kind_of(value) != Node::Kind::block && has_error(value) && !binding.declares) return;
    if ((tree_.is_fragment || kind_of(value) == Node::Kind::word) && name.find('%') != std::string_view::npos) return;

    SymbolWriter::Named named{binding, name, {}, parent_};
    if (binding.within == Binding::Within::key) named.qualifier = qualifier_ = (*first_item(block_)).text();
    if (binding.within == Binding::Within::parent && parent_ != Symbol::none) {
        const RootSymbols& root = options_.symbols->root();
        named.qualifier = qualifier_ = root.key(root.all()[parent_]);
    }
    // An id is the same in hexadecimal.
    std::array<char, 24> digits;
    if (const auto number = name.size() > 1 && name[0] == '0' && name[1] == 'x' ? value.integer() : std::nullopt)
        named.key = {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), *number).ptr};

    const std::uint32_t position = options_.symbols->add(named, detail::ReaderState::of(reader_).tracer, tree_, range,
                                                         kind_of(value) == Node::Kind::string);
    if (binding.is_parent) parent_ = position;
    note_meeting(position);
}

void Walk::note_meeting(std::uint32_t symbol) const {
    if (records_trail()) options_.trail->symbols.push_back(symbol);
    if (options_.sections != nullptr) options_.sections->meet(symbol);
}

}  // namespace extkit
