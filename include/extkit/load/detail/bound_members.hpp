#pragma once

// Internal: how `BlockBinding` turns members of any type into functions that the library calls.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "extkit/document/writer.hpp"
#include "extkit/load/reader.hpp"

namespace extkit::detail {

struct BoundMember {
    std::string key;
    bool is_value = false;  ///< It is among the block's own values, and `key` only names it.
    bool is_required = false;
    std::pair<double, double> range = {-std::numeric_limits<double>::infinity(),
                                       std::numeric_limits<double>::infinity()};

    // A member that is values has these.
    std::size_t least = 1;
    std::size_t most = 1;
    bool is_flag = false;
    std::function<void(Reader&, std::span<const Node> values, void* object)> read_values;
    std::function<std::vector<Literal>(Writer&, const void* object)> values;
    std::function<bool(const void* object)> goes_without_saying;

    // One that is blocks has these. `write_blocks` returns whether there was any.
    std::function<void(Reader&, Node block, void* object)> read_block;
    std::function<bool(Writer&, const void* object)> write_blocks;
};

struct BoundMembers {
    void read(Reader& reader, Node block, void* object) const;
    void write(Writer& writer, std::string_view key, const void* object) const;

    std::vector<BoundMember> all;
    bool ignores_other_keys = false;
};

/// Each reports what it cannot read.
std::optional<double> read_bound_number(Reader& reader, Node value, double largest);
std::optional<std::int64_t> read_bound_integer(Reader& reader, Node value, std::int64_t least, std::uint64_t most);
std::optional<std::size_t> read_bound_choice(Reader& reader, Node value, std::span<const std::string> names);

enum class Holder : std::uint8_t { one, optional, array, vector };

template <typename Member>
struct Held {
    using Item = Member;
    static constexpr Holder holder = Holder::one;
};
template <typename Inner>
struct Held<std::optional<Inner>> {
    using Item = Inner;
    static constexpr Holder holder = Holder::optional;
};
template <typename Inner, std::size_t Count>
struct Held<std::array<Inner, Count>> {
    using Item = Inner;
    static constexpr Holder holder = Holder::array;
};
template <typename Inner>
struct Held<std::vector<Inner>> {
    using Item = Inner;
    static constexpr Holder holder = Holder::vector;
};

template <typename Member, typename Visit>
void for_each_held(const Member& member, Visit visit) {
    if constexpr (Held<Member>::holder == Holder::one) {
        visit(member);
    } else if constexpr (Held<Member>::holder == Holder::optional) {
        if (member) visit(*member);
    } else {
        for (const auto& item : member) visit(item);
    }
}

struct PlainCodec {
    template <typename Item>
    bool read(Reader& reader, Node value, Item& item) const {
        static_assert(std::is_arithmetic_v<Item> || std::is_same_v<Item, std::string>,
                      "an enum needs its names, and a struct a binding of its own");
        const auto keep = [&item](auto found) {
            if (found) item = static_cast<Item>(std::move(*found));
            return found.has_value();
        };
        using Bounds = std::numeric_limits<Item>;
        if constexpr (std::is_integral_v<Item>) {
            return keep(read_bound_integer(reader, value, Bounds::min(), Bounds::max()));
        } else if constexpr (std::is_floating_point_v<Item>) {
            return keep(read_bound_number(reader, value, Bounds::max()));
        } else {
            return keep(reader.name(value));
        }
    }

    template <typename Item>
    Literal write(Writer& writer, const Item& item) const {
        if constexpr (std::is_integral_v<Item>) {
            if (!std::in_range<std::int64_t>(+item))
                writer.fail(std::to_string(item) + " is too large for a whole number");
            return +item;
        } else {
            return item;
        }
    }
};

template <typename Member>
using NamesFor = std::vector<std::pair<std::string, typename Held<Member>::Item>>;

template <typename Enum>
class NameCodec {
public:
    explicit NameCodec(std::vector<std::pair<std::string, Enum>> names) {
        for (auto& [name, meaning] : names) {
            names_.push_back(std::move(name));
            meanings_.push_back(std::move(meaning));
        }
    }

    bool read(Reader& reader, Node value, Enum& item) const {
        const std::optional<std::size_t> index = read_bound_choice(reader, value, names_);
        if (index) item = meanings_[*index];
        return index.has_value();
    }

    Literal write(Writer& writer, const Enum& item) const {
        const auto found = std::find(meanings_.begin(), meanings_.end(), item);
        if (found != meanings_.end()) return Literal::word(names_[static_cast<std::size_t>(found - meanings_.begin())]);
        writer.fail("a value has no name in its binding");
        return "";
    }

private:
    std::vector<std::string> names_;
    std::vector<Enum> meanings_;
};

template <typename Member, typename Codec>
void read_held(Reader& reader, std::span<const Node> values, const Codec& codec, Member& member) {
    using Item = typename Held<Member>::Item;
    std::vector<Item> items;
    for (const Node value : values) {
        if (Item item{}; codec.read(reader, value, item)) items.push_back(std::move(item));
    }
    if (items.size() != values.size()) return;
    if constexpr (Held<Member>::holder == Holder::vector) {
        member = std::move(items);
    } else if constexpr (Held<Member>::holder == Holder::array) {
        std::move(items.begin(), items.end(), member.begin());
    } else if constexpr (std::is_same_v<Item, bool>) {
        member = items.empty() || items.front();
    } else if (!items.empty()) {
        member = std::move(items.front());
    }
}

template <typename Struct, typename Member, typename Codec>
BoundMember bind_values(std::string key, Member Struct::*member, const Codec& codec) {
    using Item = typename Held<Member>::Item;
    constexpr Holder holder = Held<Member>::holder;
    BoundMember bound;
    bound.key = std::move(key);
    if constexpr (holder == Holder::array) bound.least = bound.most = std::tuple_size_v<Member>;
    if constexpr (holder == Holder::optional || holder == Holder::vector) bound.least = 0;
    if constexpr (holder == Holder::vector) bound.most = SIZE_MAX;
    bound.is_flag = std::is_same_v<Item, bool> && (holder == Holder::one || holder == Holder::optional);
    bound.read_values = [member, codec](Reader& reader, std::span<const Node> values, void* object) {
        read_held(reader, values, codec, static_cast<Struct*>(object)->*member);
    };
    bound.values = [member, codec](Writer& writer, const void* object) {
        std::vector<Literal> values;
        for_each_held(static_cast<const Struct*>(object)->*member,
                      [&](const Item& item) { values.push_back(codec.write(writer, item)); });
        return values;
    };
    bound.goes_without_saying = [member](const void* object) {
        constexpr bool can_be_empty =
            holder == Holder::optional || holder == Holder::vector || std::is_same_v<Member, bool>;
        const Member& held = static_cast<const Struct*>(object)->*member;
        return can_be_empty && held == Member() && Struct().*member == held;
    };
    return bound;
}

template <typename Inner, typename Struct, typename Member>
BoundMember bind_blocks(std::string key, Member Struct::*member, const BoundMembers& inner) {
    static_assert(std::is_same_v<typename Held<Member>::Item, Inner> && Held<Member>::holder != Holder::array,
                  "the member must be the struct of the inner binding, an optional one or a vector of them");
    BoundMember bound;
    bound.read_block = [member, inner](Reader& reader, Node block, void* object) {
        Member& held = static_cast<Struct*>(object)->*member;
        if constexpr (Held<Member>::holder == Holder::vector) {
            inner.read(reader, block, &held.emplace_back());
        } else if constexpr (Held<Member>::holder == Holder::optional) {
            if (!held) held = Inner();
            inner.read(reader, block, &*held);
        } else {
            inner.read(reader, block, &held);
        }
    };
    bound.write_blocks = [key, member, inner](Writer& writer, const void* object) {
        bool has_any = false;
        for_each_held(static_cast<const Struct*>(object)->*member, [&](const Inner& item) {
            inner.write(writer, key, &item);
            has_any = true;
        });
        return has_any;
    };
    bound.key = std::move(key);
    return bound;
}

}  // namespace extkit::detail
