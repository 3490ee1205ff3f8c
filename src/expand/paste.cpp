#include "expand/paste.hpp"

#include <algorithm>
#include <functional>

#include "base/text.hpp"

namespace extkit {
namespace {

/// The longest name that `text` starts with.
const Argument* longest_prefix(std::span<const Argument> arguments, std::string_view text) {
    constexpr std::size_t few = 16;
    if (arguments.size() <= few && !text.empty()) {
        // A name sorts after its own prefixes.
        for (auto each = arguments.rbegin(); each != arguments.rend(); ++each) {
            if (each->name.front() == text.front() && text.starts_with(each->name)) return &*each;
        }
        return nullptr;
    }
    while (!text.empty()) {
        const auto after = std::ranges::upper_bound(arguments, text, {}, &Argument::name);
        if (after == arguments.begin()) break;
        const Argument& nearest = *std::prev(after);
        if (text.starts_with(nearest.name)) return &nearest;
        // Any shorter name that fits is a prefix of both.
        text = text.substr(0, static_cast<std::size_t>(std::ranges::mismatch(text, nearest.name).in1 - text.begin()));
    }
    return nullptr;
}

std::uint32_t distance(const char* from, const char* to) {
    return static_cast<std::uint32_t>(to - from);
}

/// Texts share large blocks, since most are a line or two and a root can have a million.
char* room_for(std::vector<RawVector<char>>& blocks, std::size_t size) {
    constexpr std::size_t usual_block = 16384;
    if (blocks.empty() || blocks.back().capacity() - blocks.back().size() < size)
        blocks.emplace_back().reserve(size > usual_block / 4 ? size : usual_block);
    RawVector<char>& block = blocks.back();
    block.resize(block.size() + size);
    return block.data() + block.size() - size;
}

}  // namespace

void sort_arguments(std::vector<Argument>& arguments) {
    std::ranges::sort(arguments, [](const Argument& a, const Argument& b) {
        const int order = a.name.compare(b.name);
        return order != 0 ? order < 0 : a.value.data() > b.value.data();
    });
    const auto same = [](const Argument& a, const Argument& b) { return a.name == b.name; };
    arguments.erase(std::unique(arguments.begin(), arguments.end(), same), arguments.end());
}

void find_placeholders(std::string_view text, std::vector<std::uint32_t>& offsets) {
    for (auto at = text.find('%'); at != std::string_view::npos; at = text.find('%', at + 1))
        offsets.push_back(static_cast<std::uint32_t>(at));
}

Placeholders::Found Placeholders::in(std::string_view text) {
    const auto [position, is_new] = positions_.find_or_add(
        mix(text.size(), std::hash<const void*>()(text.data())), entries_.size(), [&](std::uint32_t known) {
            return entries_[known].text.data() == text.data() && entries_[known].text.size() == text.size();
        });
    if (is_new) {
        Entry& entry = entries_.emplace_back(Entry{text, offsets_.size()});
        find_placeholders(text, offsets_);
        entry.count = offsets_.size() - entry.first;
        for (std::size_t i = entry.first + 1; i < offsets_.size() && !entry.has_glued; ++i)
            entry.has_glued = std::all_of(text.begin() + offsets_[i - 1] + 1, text.begin() + offsets_[i], is_word_byte);
    }
    const Entry& entry = entries_[position];
    return {std::span(offsets_).subspan(entry.first, entry.count), entry.has_glued};
}

bool needs_pass_for_each(const Placeholders::Found& placeholders, std::span<const Argument> arguments) {
    const auto has_placeholder = [](const Argument& each) {
        return std::ranges::find(each.value, '%') != each.value.end();
    };
    return arguments.size() > 1 && (placeholders.has_glued || std::ranges::any_of(arguments, has_placeholder));
}

std::size_t find_matches(std::string_view text, std::span<const std::uint32_t> offsets,
                         std::span<const Argument> arguments, std::vector<Match>& matches) {
    matches.clear();
    std::size_t size = text.size();
    std::size_t done = 0;
    for (const std::uint32_t at : offsets) {
        const Argument* argument = at >= done ? longest_prefix(arguments, text.substr(at + 1)) : nullptr;
        if (argument == nullptr) continue;
        matches.push_back({at, argument});
        size = size + argument->value.size() - argument->name.size() - 1;
        done = at + 1 + argument->name.size();
    }
    return size;
}

void paste(detail::Tree& tree, detail::Frame& frame, std::uint32_t source, std::string_view text,
           std::span<const Match> matches, std::size_t size) {
    const std::uint32_t text_offset = distance(tree.frames[source].text, text.data());
    const char* caller_text = tree.frames[frame.caller].text;
    char* const pasted = room_for(tree.pasted_texts, size);
    char* end = pasted;
    frame.first_piece = static_cast<std::uint32_t>(tree.pieces.size());
    tree.pieces.resize(tree.pieces.size() + 2 * matches.size() + 1);
    detail::Piece* piece = &tree.pieces[frame.first_piece];

    const auto append = [&](std::string_view bytes, std::uint32_t offset, bool is_argument) {
        *piece++ = {distance(pasted, end), offset, is_argument};
        end = std::ranges::copy(bytes, end).out;
    };
    std::uint32_t done = 0;
    for (const Match& match : matches) {
        const auto& [name, value] = *match.argument;
        append(text.substr(done, match.offset - done), text_offset + done, false);
        if (!value.empty()) append(value, distance(caller_text, value.data()), true);
        done = match.offset + 1 + static_cast<std::uint32_t>(name.size());
    }
    append(text.substr(done), text_offset + done, false);

    tree.pieces.resize(static_cast<std::size_t>(piece - tree.pieces.data()));
    frame.text = pasted;
    frame.file = nullptr;
    frame.source = source;
    frame.piece_count = static_cast<std::uint32_t>(tree.pieces.size()) - frame.first_piece;
}

}  // namespace extkit
