#include "extkit/document/document.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <mutex>

#include <fmt/format.h>

#include "base/decimal.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"
#include "expand/nodes.hpp"
#include "expand/tracer.hpp"
#include "expand/tree.hpp"

namespace extkit {

using detail::Access;
using detail::NodeData;

namespace {

bool is_hexadecimal(std::string_view spelling) {
    return spelling.starts_with("0x");
}

/// The double with the same shortest digits as the float, so that 43.2 does not come out as 43.200001.
double widen(float number) {
    if (!std::isfinite(number)) return number;
    std::array<char, 32> digits{};
    return detail::parse_number(
        {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr});
}

}  // namespace

double detail::parse_number(std::string_view spelling) {
    if (!is_hexadecimal(spelling)) return parse_decimal(spelling).value_or(0);
    double number = 0;
    for (const char digit : spelling.substr(2))
        number = number * 16 + (is_digit(digit) ? digit - '0' : lower(digit) - 'a' + 10);
    return number;
}

NodeRange::Iterator& NodeRange::Iterator::operator++() {
    step(*this);
    return *this;
}

std::size_t NodeRange::size() const {
    return static_cast<std::size_t>(std::distance(begin(), end()));
}

Node::Kind Node::kind() const {
    return kind_of(*this);
}

std::string Node::text() const {
    if (kind() == Kind::none || kind() == Kind::block) return {};
    const NodeData& node = tree_->nodes[id_];
    if (!node.has(NodeData::computed)) {
        return kind() == Kind::string ? to_utf8(decode_string(tree_->spelling(node))) : to_utf8(tree_->spelling(node));
    }
    const auto value = std::bit_cast<float>(node.end);
    if (std::isnan(value)) return "nan";
    const std::string digits = fmt::format("{:.6g}", value);
    return digits.find_first_of(".ei") == std::string::npos ? digits + ".0" : digits;
}

std::optional<double> Node::number() const {
    if (kind() != Kind::integer && kind() != Kind::real) return std::nullopt;
    const NodeData& node = tree_->nodes[id_];
    return node.has(NodeData::computed) ? widen(std::bit_cast<float>(node.end))
                                        : detail::parse_number(tree_->spelling(node));
}

std::optional<std::int64_t> Node::integer() const {
    if (kind() != Kind::integer) return std::nullopt;
    std::string_view digits = tree_->spelling(tree_->nodes[id_]);
    const bool hexadecimal = is_hexadecimal(digits);
    digits.remove_prefix(hexadecimal ? 2 : (digits.starts_with('+') ? 1 : 0));
    std::int64_t value = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), value, hexadecimal ? 16 : 10).ec != std::errc())
        return std::nullopt;
    return value;
}

std::string_view Node::key() const {
    return key_of(*this);
}

bool Node::is(std::string_view name) const {
    if (kind() == Kind::block) {
        // Rules test every block for many keys, and the length alone rules out most. A string is longer by its two
        // quotes.
        const std::size_t length = id_ + 1 < tree_->nodes.size() ? tree_->nodes[id_ + 1].length : 0;
        return (length == name.size() || length == name.size() + 2 || name.empty()) && same_name(key(), name);
    }
    return (kind() == Kind::word || kind() == Kind::string) &&
           same_name(without_quotes(*tree_, tree_->nodes[id_]), name);
}

bool Node::disabled() const {
    return tree_ != nullptr && tree_->nodes[id_].has(NodeData::disabled);
}

NodeRange Node::items() const {
    return inside(*this, Access::Filter::all);
}

NodeRange Node::blocks() const {
    return inside(*this, Access::Filter::blocks);
}

NodeRange Node::values() const {
    return inside(*this, Access::Filter::values);
}

Node Node::value(std::size_t index) const {
    for (const Node each : values()) {
        if (index-- == 0) return each;
    }
    return {};
}

Node Node::operator[](std::string_view key) const {
    Node last;
    for (const Node block : blocks()) {
        if (block.is(key)) last = block;
    }
    return last;
}

Node Node::find(std::string_view key, std::string_view name) const {
    Node last;
    for (const Node block : blocks()) {
        if (block.is(key) && block.value(0).is(name)) last = block;
    }
    return last;
}

Location Node::location() const {
    if (tree_ == nullptr) return {};
    if (id_ == 0) return {.file = tree_->name};
    return detail::head_of(*this).location();
}

std::vector<Note> Node::trace() const {
    if (tree_ == nullptr || id_ == 0) return {};
    std::vector<Note> notes;
    append_trace(notes, Tracer(*tree_).trace(detail::frame_range_of(*this)));
    return notes;
}

Document::Document() {
    auto empty = std::make_shared<detail::Tree>();
    empty->nodes.push_back({.end = 1, .kind_bits = static_cast<std::uint32_t>(Node::Kind::block)});
    empty->frames.emplace_back();
    tree_ = std::move(empty);
}

Document::Document(std::shared_ptr<const detail::Tree> tree) : tree_(std::move(tree)) {}

Node Document::root() const {
    return Access::node(*tree_, 0);
}

Node Document::node(std::uint32_t id) const {
    return id < tree_->nodes.size() ? Access::node(*tree_, id) : Node();
}

const std::string& Document::file() const {
    return tree_->name;
}

const std::vector<Finding>& Document::findings() const {
    std::call_once(tree_->worded, [this] {
        for (const Diagnostic& diagnostic : tree_->diagnostics) tree_->findings.push_back(to_finding(diagnostic));
    });
    return tree_->findings;
}

bool Document::ok() const {
    return std::ranges::count(tree_->diagnostics, Severity::error, &Diagnostic::severity) == 0;
}

}  // namespace extkit
