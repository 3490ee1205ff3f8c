#include "extkit/document/writer.hpp"

#include <cstdint>
#include <optional>
#include <utility>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "diagnostics/rules/editing.hpp"
#include "document/blocks/snippet.hpp"
#include "extkit/document/workspace.hpp"
#include "syntax/format/layout.hpp"

namespace extkit {

/// The writer chooses where lines break. The formatter indents and aligns them.
struct Writer::State {
    struct Item {
        enum class Kind : std::uint8_t { open, close, value, lines };

        Kind kind = Kind::value;
        std::string text;
        bool is_tall = false;  ///< For `open` and `close`: the block has a line for each block in it.
    };

    struct OpenBlock {
        std::size_t item = 0;
        std::string key;
        std::size_t width = 0;
        std::size_t blocks = 0;
        bool has_values = false;
        bool is_deep = false;  ///< It holds comments, pasted text, or blocks in blocks.
    };

    void add(Item::Kind kind, std::string text) {
        if (!open.empty()) {
            open.back().width += text.size() + 1;
            open.back().is_deep |= kind == Item::Kind::lines;
        }
        items.push_back({kind, std::move(text)});
    }

    /// An error names the blocks that it is in, since there is no text to point at.
    [[nodiscard]] Finding error(std::string message) const {
        std::string path;
        for (const OpenBlock& block : open) path.append(path.empty() ? "" : "/").append(block.key);
        if (!path.empty()) message += ", in " + code(path);
        return make_finding(editing_rule("unwritable-value"), {.file = "<written text>"}, std::move(message));
    }

    [[nodiscard]] std::string joined() const {
        std::string text;
        std::vector<bool> tall = {true};
        const Item* last = nullptr;
        for (const Item& item : items) {
            const bool follows_line =
                last != nullptr && last->kind != Item::Kind::open && last->kind != Item::Kind::value;
            if (last != nullptr && tall.back() && (item.kind != Item::Kind::value || follows_line)) {
                const bool parts =
                    tall.size() == 1 && (last->is_tall || (item.is_tall && last->kind != Item::Kind::lines));
                text += parts ? "\n\n" : "\n";
            } else if (last != nullptr && item.kind != Item::Kind::close && last->text != "{") {
                text += ' ';
            }
            text += item.text;
            if (item.kind == Item::Kind::open) tall.push_back(item.is_tall);
            if (item.kind == Item::Kind::close) tall.pop_back();
            last = &item;
        }
        return text.empty() ? text : text + '\n';
    }

    std::vector<Item> items;
    std::vector<OpenBlock> open;
    std::vector<Finding> findings;
};

Writer::Writer() : state_(std::make_unique<State>()) {}
Writer::Writer(Writer&& other) noexcept = default;
Writer& Writer::operator=(Writer&& other) noexcept = default;
Writer::~Writer() = default;

Writer& Writer::open(std::string_view key, const std::vector<Literal>& values) {
    const Literal word = Literal::word(key);
    if (!word.ok()) fail(std::string(word.error()));
    if (state_->open.size() == Limits().nesting)
        fail("blocks are nested more than " + std::to_string(Limits().nesting) + " deep");
    state_->open.push_back({.item = state_->items.size(), .key = std::string(key)});
    state_->add(State::Item::Kind::open, concat({"{", key.empty() ? "" : word.spelling()}));
    for (const Literal& each : values) value(each);
    return *this;
}

Writer& Writer::close() {
    constexpr std::size_t widest_line = 80;
    if (state_->open.empty()) return fail("`close` is called with no block open");
    const State::OpenBlock block = std::move(state_->open.back());
    state_->open.pop_back();
    // `{On "hit" {Do "flinch"} {To "cover"}}` reads as a sentence, while the rows of a table get a line each.
    const bool is_table = block.blocks > 1 && (!block.has_values || state_->open.empty());
    const bool is_tall = block.is_deep || is_table || (block.blocks > 0 && block.width > widest_line);
    state_->items[block.item].is_tall = is_tall;
    state_->items.push_back({State::Item::Kind::close, "}", is_tall});
    if (!state_->open.empty()) {
        State::OpenBlock& parent = state_->open.back();
        parent.width += block.width + 1;
        parent.is_deep |= is_tall || block.blocks > 0;
        ++parent.blocks;
    }
    return *this;
}

Writer& Writer::block(std::string_view key, const std::vector<Literal>& values) {
    return open(key, values).close();
}

Writer& Writer::value(const Literal& value) {
    if (!value.ok()) return fail(std::string(value.error()));
    if (!state_->open.empty()) state_->open.back().has_values = true;
    state_->add(State::Item::Kind::value, std::string(value.spelling()));
    return *this;
}

Writer& Writer::comment(std::string_view text) {
    if (!is_utf8(text) || text.find('\0') != std::string_view::npos) return fail("a comment is not UTF-8 text");
    for (const std::string_view line : split(text, "\r\n")) state_->add(State::Item::Kind::lines, concat({"; ", line}));
    return *this;
}

Writer& Writer::paste(std::string_view text) {
    const edit::Snippet snippet(text);
    if (snippet.errors().empty()) {
        state_->add(State::Item::Kind::lines, snippet.in_style({}, ""));
    } else {
        state_->findings.push_back(snippet.errors().front());
    }
    return *this;
}

Writer& Writer::fail(std::string message) {
    state_->findings.push_back(state_->error(std::move(message)));
    return *this;
}

Loaded<std::string> Writer::text() const {
    if (!state_->findings.empty()) return {.findings = state_->findings};
    if (!state_->open.empty()) return {.findings = {state_->error("a block is opened and never closed")}};
    const std::string joined = state_->joined();
    std::optional<std::string> text = lay_out(parse(joined), Limits().file_bytes);
    if (!text) return {.findings = {state_->error("the text would be too large to read")}};
    return {std::move(*text), {}};
}

}  // namespace extkit
