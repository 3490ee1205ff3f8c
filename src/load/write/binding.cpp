#include "extkit/load/binding.hpp"

#include <cmath>

#include <fmt/format.h>

#include "base/suggest.hpp"
#include "base/text.hpp"
#include "diagnostics/rules/values.hpp"
#include "document/reporting.hpp"

namespace extkit::detail {
namespace {

std::string range_text(const BoundMember& member) {
    const auto [least, most] = member.range;
    return std::isinf(most) ? fmt::format("at least {}", least) : fmt::format("from {} to {}", least, most);
}

bool is_outside(const BoundMember& member, double number) {
    return number < member.range.first || number > member.range.second;
}

void read_in_range(Reader& reader, const BoundMember& member, std::span<const Node> values, void* object) {
    bool fits = true;
    for (const Node value : values) {
        if (!value.number() || !is_outside(member, *value.number())) continue;
        reader
            .report(value_rule("wrong-type"), value,
                    fmt::format("{} is {}, and must be {}", code(member.key), value.text(), range_text(member)))
            .severity(Severity::error)
            .help("write a number in that range");
        fits = false;
    }
    if (fits) member.read_values(reader, values, object);
}

std::vector<Node> value_list(Node block) {
    const NodeRange values = block.values();
    return {values.begin(), values.end()};
}

void read_own_values(Reader& reader, const BoundMembers& members, Node block, void* object) {
    std::size_t least = 0;
    std::size_t most = 0;
    std::string shape = concat({"{", block.key()});
    for (const BoundMember& member : members.all) {
        if (!member.is_value) continue;
        least += member.least;
        most += std::min(member.most, SIZE_MAX - most);
        shape += ' ' + member.key;
    }
    if (most == 0 && members.ignores_other_keys) return;
    if (!reader.count(block, least, most, shape + " ...}")) return;
    const std::vector<Node> values = value_list(block);
    std::span<const Node> rest = values;
    for (const BoundMember& member : members.all) {
        if (!member.is_value || rest.size() < std::max<std::size_t>(member.least, 1)) continue;
        const std::size_t count = std::min(member.most, rest.size());
        read_in_range(reader, member, rest.first(count), object);
        rest = rest.subspan(count);
    }
}

void read_bound_field(Reader& reader, const BoundMember& member, Node block, void* object) {
    if (member.read_block) return member.read_block(reader, block, object);
    for (const Node inner : block.blocks()) reader.unknown_key(inner, {}).help(code(member.key) + " holds only values");
    const std::size_t least = member.is_flag ? 0 : member.most == 1 ? 1 : member.least;
    const std::string shape = concat({"{", member.key, member.most == 1 ? " value}" : " value...}"});
    if (reader.count(block, least, member.most, shape)) read_in_range(reader, member, value_list(block), object);
}

void add_bound_values(Writer& writer, const BoundMember& member, const void* object) {
    for (const Literal& value : member.values(writer, object)) {
        const bool is_number = value.kind() == Node::Kind::integer || value.kind() == Node::Kind::real;
        if (is_number && is_outside(member, parse_number(value.spelling())))
            writer.fail(
                fmt::format("{} is {}, and must be {}", code(member.key), value.spelling(), range_text(member)));
        if (member.is_value || !member.is_flag || value.spelling() != "1") writer.value(value);
    }
}

}  // namespace

void BoundMembers::read(Reader& reader, Node block, void* object) const {
    if (!block) return;
    read_own_values(reader, *this, block, object);
    std::vector<std::string_view> keys;
    for (const BoundMember& member : all) {
        if (!member.is_value) keys.emplace_back(member.key);
    }
    std::vector<std::string_view> misspelt;
    for (const Node inner : block.blocks()) {
        const auto member =
            std::ranges::find_if(all, [&](const BoundMember& each) { return !each.is_value && inner.is(each.key); });
        if (member != all.end()) {
            read_bound_field(reader, *member, inner, object);
        } else if (!ignores_other_keys) {
            reader.unknown_key(inner, keys);
            misspelt.push_back(closest(inner.key(), keys));
        }
    }
    for (const BoundMember& member : all) {
        // A typo is one mistake, although its key is missing too.
        if (member.is_value || !member.is_required || block[member.key] || std::ranges::count(misspelt, member.key) > 0)
            continue;
        reader
            .report(value_rule("missing-key"), block,
                    fmt::format("{} has no {}", block.key().empty() ? "this" : code(block.key()), code(member.key)))
            .severity(Severity::error)
            .help("add {" + member.key + " ...}");
    }
}

void BoundMembers::write(Writer& writer, std::string_view key, const void* object) const {
    writer.open(key);
    for (const BoundMember& member : all) {
        if (member.is_value && member.values) add_bound_values(writer, member, object);
    }
    for (const BoundMember& member : all) {
        if (member.is_value) continue;
        // An empty optional has no written form, but an empty list has one.
        const bool is_absent = member.write_blocks
                                   ? !member.write_blocks(writer, object)
                                   : member.most == 1 && member.least == 0 && member.values(writer, object).empty();
        if (is_absent && member.is_required) writer.fail(code(member.key) + " is required, and is empty");
        if (is_absent || member.write_blocks || (!member.is_required && member.goes_without_saying(object))) continue;
        add_bound_values(writer.open(member.key), member, object);
        writer.close();
    }
    writer.close();
}

std::optional<double> read_bound_number(Reader& reader, Node value, double largest) {
    const std::optional<double> number = reader.number(value);
    if (!number || std::abs(*number) <= largest) return number;
    reader.report(value_rule("wrong-type"), value, code(value.text()) + " is too large for a number")
        .help("write a smaller one");
    return std::nullopt;
}

std::optional<std::int64_t> read_bound_integer(Reader& reader, Node value, std::int64_t least, std::uint64_t most) {
    const std::optional<std::int64_t> number = reader.integer(value);
    if (!number || (*number >= least && std::cmp_less_equal(*number, most))) return number;
    reader
        .report(value_rule("wrong-type"), value,
                fmt::format("{} is not from {} to {}", code(value.text()), least, most))
        .severity(Severity::error)
        .help("write a number in that range");
    return std::nullopt;
}

std::optional<std::size_t> read_bound_choice(Reader& reader, Node value, std::span<const std::string> names) {
    const std::optional<std::string> name = reader.name(value);
    if (!name) return std::nullopt;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (same_name(names[i], *name)) return i;
    }
    const std::vector<std::string_view> choices(names.begin(), names.end());
    reader.report(value_rule("unknown-value"), value, code(*name) + " is none of the values that it takes")
        .severity(Severity::error)
        .help("write " + listed(choices))
        .suggest(names);
    return std::nullopt;
}

}  // namespace extkit::detail
