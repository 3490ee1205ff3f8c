#pragma once

// One declaration that says how a struct is read from a block and written as one.

#include <limits>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "extkit/load/detail/bound_members.hpp"

namespace extkit {

/// Built once, by a chain of calls; after that it is immutable, and any thread may use it.
///
///     const auto jetpack = BlockBinding<Jetpack>()
///                              .field("Thrust", &Jetpack::thrust).required().range(0, 5000)
///                              .field("Nozzle", &Jetpack::nozzles, nozzle);
///
/// A member is a number, a `std::string`, a `bool`, an enum with names, or a `std::optional`, `std::array` or
/// `std::vector` of one. A `bool` is 0 or 1, and the key alone, as in `{Silent}`, means 1. A member with a binding of
/// its own is a struct, an optional one, or a vector with an item for each block. Keys ignore letter case, and a later
/// block wins. An optional member and a vector of structs should start empty, since no text can empty them.
template <typename Struct>
class BlockBinding {
public:
    /// The block `{key values...}`.
    template <typename Member>
    BlockBinding& field(std::string key, Member Struct::*member) {
        return add(detail::bind_values(std::move(key), member, detail::PlainCodec()));
    }

    /// The same for an enum, with the word for each of its values.
    template <typename Member>
    BlockBinding& field(std::string key, Member Struct::*member, detail::NamesFor<Member> names) {
        return add(detail::bind_values(std::move(key), member, detail::NameCodec(std::move(names))));
    }

    /// The block `{key ...}` as another binding reads it, which is copied.
    template <typename Member, typename Inner>
    BlockBinding& field(std::string key, Member Struct::*member, const BlockBinding<Inner>& inner) {
        return add(detail::bind_blocks<Inner>(std::move(key), member, inner.members_));
    }

    /// The next of the block's own values, which messages call `name`. Only the last may be optional or a vector.
    template <typename Member>
    BlockBinding& value(std::string name, Member Struct::*member) {
        field(std::move(name), member).members_.all.back().is_value = true;
        return *this;
    }

    /// The last field must be there.
    BlockBinding& required() {
        if (!members_.all.empty()) members_.all.back().is_required = true;
        return *this;
    }

    /// The numbers of the last field or value lie from `least` to `most`.
    BlockBinding& range(double least, double most = std::numeric_limits<double>::infinity()) {
        if (!members_.all.empty()) members_.all.back().range = {least, most};
        return *this;
    }

    /// Other keys are no error, as when the struct takes only a part of a block of the game.
    BlockBinding& ignore_other_keys() {
        members_.ignores_other_keys = true;
        return *this;
    }

    /// Reads `block` over `start`, and reports every mistake at its place. A member that is absent or wrong stays as it
    /// was, and an empty node reads as nothing, without a finding.
    [[nodiscard]] Struct read(Reader& reader, Node block, Struct start = {}) const {
        members_.read(reader, block, &start);
        return start;
    }

    /// The same with the findings of `document`, which `block` belongs to.
    [[nodiscard]] Loaded<Struct> load(const Document& document, Node block) const {
        Reader reader(document);
        return reader.finish(read(reader, block));
    }

    /// Adds the block `{key ...}`, which reads back as `object`. A value that would not makes the writer fail.
    void write(Writer& writer, std::string_view key, const Struct& object) const {
        members_.write(writer, key, &object);
    }

private:
    template <typename Other>
    friend class BlockBinding;

    BlockBinding& add(detail::BoundMember member) {
        members_.all.push_back(std::move(member));
        return *this;
    }

    detail::BoundMembers members_;
};

}  // namespace extkit
