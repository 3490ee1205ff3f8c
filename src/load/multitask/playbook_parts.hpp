#pragma once

// Reads the parts of constraints, and the small blocks of fixed shape that the rest of a playbook is made of.

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "extkit/load/reader.hpp"
#include "extkit/model/playbook.hpp"

namespace extkit::multitask {

inline constexpr std::size_t any_count = SIZE_MAX;

class PartsReader {
public:
    explicit PartsReader(Reader& reader) : reader_(reader) {}

    [[nodiscard]] Reader& reader() { return reader_; }

    /// Adds a part. If `block` is none, it is reported as neither that nor one of `other_keys`. A part that cannot be
    /// read stands in the list as one that allows anything, to avoid follow-on errors.
    void read_part(Node block, std::vector<Part>& parts, std::span<const std::string_view> other_keys = {});
    /// Adds all the blocks in `block` as parts.
    void read_parts(Node block, std::vector<Part>& parts);

    /// Whether it has from `least` to `most` values and no blocks. If not, that is reported.
    bool is_leaf(Node block, std::size_t least, std::size_t most, std::string_view shape);
    /// A name, or a number as it is spelt: the value of a channel or a property.
    std::optional<std::string> word(Node value);
    /// All the values of a block from `first` on, as words. Nothing if one is not.
    std::optional<std::vector<std::string>> words(Node block, std::size_t first = 0);
    /// The same as numbers.
    std::optional<std::vector<double>> numbers(Node block, std::size_t first = 0);
    /// Those of a block that holds just `count` numbers.
    std::optional<std::vector<double>> only_numbers(Node block, std::size_t count, std::string_view shape);
    /// Reads a block that holds just one number. If it does not, `target` stays as it is.
    void read_number(Node block, std::string_view shape, double& target);
    /// Reads a whole number that is not negative.
    void read_count(Node value, std::uint32_t& target);

    /// The name of a block that others refer to. If it has none, `lost_a_name` becomes true.
    std::optional<std::string> declared_name(Node block, std::string_view shape);
    /// Reports that a block has none of the `known` keys. It may have been meant to declare a name.
    void reject(Node block, std::span<const std::string_view> known);
    [[nodiscard]] bool lost_a_name() const { return lost_a_name_; }

private:
    using What = decltype(Part::what);

    std::optional<What> read_channel(Node block);
    std::optional<What> read_hold(Node block);
    std::optional<What> read_free(Node block);
    std::optional<What> read_circle(Node block);
    std::optional<What> read_cone(Node block);
    std::optional<What> read_polygon(Node block);
    std::optional<What> read_facing(Node block);
    template <typename Named>
    std::optional<What> read_named(Node block);
    template <typename Group>
    std::optional<What> read_group(Node block);
    std::optional<Hand> read_hand(Node value);

    Reader& reader_;
    std::size_t depth_ = 0;
    bool lost_a_name_ = false;
};

/// Each gives nothing if the block has no name.
std::optional<Interaction> read_interaction(PartsReader& parts, Node block);
std::optional<Scene> read_scene(PartsReader& parts, Node block);
std::optional<Scenario> read_scenario(PartsReader& parts, Node block);

}  // namespace extkit::multitask
