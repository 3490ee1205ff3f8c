#include "document/edit/columns.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "extkit/document/query.hpp"

namespace extkit::edit {
namespace {

constexpr Column gait_row[] = {{"speed"}, {"animation"}, {"turn"}};
// A gait's clip follows its speed by itself, but a strafe row states its rate.
constexpr Column strafe_row[] = {{"distance"}, {"mask", false}, {"value", false}, {"speed", true, "playback"},
                                 {"playback"}, {"upper"},       {"lower"}};
constexpr Column vehicle_speed[] = {{"speed"}};

struct KnownRow {
    std::string_view query;
    std::span<const Column> shape;
};

constexpr KnownRow known_rows[] = {
    {"**/run|crawl|swim/sneak|spot|walk|slow|normal|fast|bow", gait_row},
    {"**/strafe/forth|back|left|right", strafe_row},
    {"**/chassis/speed|locomotion/slow|normal|fast|maxspeed|maxspeedatmaxturn", vehicle_speed},
};

}  // namespace

RowShapes::RowShapes(Node top) {
    for (const KnownRow& row : known_rows) {
        for (const QueryMatch& match : Query(row.query).find(top)) shapes_.emplace(match.block.id(), row.shape);
    }
}

std::span<const Column> RowShapes::of(Node block) const {
    const auto found = shapes_.find(block.id());
    return found == shapes_.end() ? std::span<const Column>() : found->second;
}

std::size_t find_column(std::span<const Column> shape, std::string_view name) {
    const auto found =
        std::ranges::find_if(shape, [name](const Column& column) { return same_name(column.name, name); });
    return static_cast<std::size_t>(found - shape.begin());
}

std::vector<std::string_view> column_names() {
    std::vector<std::string_view> names;
    for (const KnownRow& row : known_rows) {
        for (const Column& column : row.shape) {
            if (std::ranges::find(names, column.name) == names.end()) names.push_back(column.name);
        }
    }
    return names;
}

}  // namespace extkit::edit
