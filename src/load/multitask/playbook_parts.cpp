#include "load/multitask/playbook_parts.hpp"

#include <cmath>

#include "base/text.hpp"
#include "diagnostics/rules/interactions.hpp"
#include "document/reporting.hpp"
#include "model/playbook_checks.hpp"

namespace extkit::multitask {

namespace {

bool is_number(Node value) {
    return value.number().has_value();
}

std::string shape_of(Node block, std::string_view rest) {
    return "{" + std::string(block.key()) + " " + std::string(rest) + "}";
}

}  // namespace

bool PartsReader::is_leaf(Node block, std::size_t least, std::size_t most, std::string_view shape) {
    const Node inner = block.blocks().front();
    if (!inner) return reader_.count(block, least, most, shape);
    raise(reader_, interaction_rule("malformed-playbook"), inner, Message("`{}` cannot hold a block", block.key()))
        .help("write " + code(shape) + ", and close it before this block");
    lost_a_name_ = true;
    return false;
}

std::optional<std::string> PartsReader::word(Node value) {
    return is_number(value) ? value.text() : reader_.name(value);
}

std::optional<std::vector<std::string>> PartsReader::words(Node block, std::size_t first) {
    std::vector<std::string> found;
    std::size_t index = 0;
    for (const Node value : block.values()) {
        if (index++ < first) continue;
        std::optional<std::string> text = word(value);
        if (!text) return std::nullopt;
        found.push_back(std::move(*text));
    }
    return found;
}

std::optional<std::vector<double>> PartsReader::numbers(Node block, std::size_t first) {
    std::vector<double> found;
    std::size_t index = 0;
    for (const Node value : block.values()) {
        if (index++ < first) continue;
        const std::optional<double> number = reader_.number(value);
        if (!number) return std::nullopt;
        found.push_back(*number);
    }
    return found;
}

std::optional<std::vector<double>> PartsReader::only_numbers(Node block, std::size_t count, std::string_view shape) {
    return is_leaf(block, count, count, shape) ? numbers(block) : std::nullopt;
}

void PartsReader::read_number(Node block, std::string_view shape, double& target) {
    if (const auto found = only_numbers(block, 1, shape)) target = found->front();
}

void PartsReader::read_count(Node value, std::uint32_t& target) {
    const std::optional<double> number = reader_.number(value);
    if (!number) return;
    if (*number >= 0 && *number <= 1e9 && *number == std::floor(*number)) {
        target = static_cast<std::uint32_t>(*number);
        return;
    }
    raise(reader_, interaction_rule("malformed-playbook"), value, Message("`{}` is not a count", value.text()))
        .help("write a whole number from 0 to 1000000000");
}

std::optional<std::string> PartsReader::declared_name(Node block, std::string_view shape) {
    reader_.count(block, 1, 1, shape);
    std::optional<std::string> name = word(block.value(0));
    lost_a_name_ = lost_a_name_ || !name;
    return name;
}

void PartsReader::reject(Node block, std::span<const std::string_view> known) {
    reader_.unknown_key(block, known);
    lost_a_name_ = true;
}

std::optional<PartsReader::What> PartsReader::read_channel(Node block) {
    const bool invented = block.is("channel");
    if (!is_leaf(block, invented ? 2 : 1, any_count,
                 shape_of(block, invented ? R"("name" "value"...)" : R"("value"...)"))) {
        return std::nullopt;
    }
    std::optional<std::vector<std::string>> values = words(block);
    if (!values) return std::nullopt;
    std::string name(block.key());
    if (invented) {
        name = values->front();
        values->erase(values->begin());
    }
    const bool built_in = same_name(name, "posture") || same_name(name, "gaze");
    return Channel{built_in ? lower(name) : name, std::move(*values)};
}

std::optional<Hand> PartsReader::read_hand(Node value) {
    for (const Hand hand : {Hand::left, Hand::right, Hand::either, Hand::both}) {
        if (value.is(to_string(hand))) return hand;
    }
    constexpr std::string_view hands[] = {"left", "right", "either", "both"};
    raise(reader_, interaction_rule("malformed-playbook"), value, Message("`{}` is not a hand", value.text()))
        .help("write " + listed(hands))
        .suggest(hands);
    return std::nullopt;
}

std::optional<PartsReader::What> PartsReader::read_hold(Node block) {
    if (!is_leaf(block, 1, 2, R"({Hold "item" left|right|both})")) return std::nullopt;
    const std::optional<std::string> item = word(block.value(0));
    const std::optional<Hand> hand = block.value(1) ? read_hand(block.value(1)) : Hand::either;
    if (!item || !hand) return std::nullopt;
    return Hold{*item, *hand};
}

std::optional<PartsReader::What> PartsReader::read_free(Node block) {
    const auto hand = is_leaf(block, 1, 1, "{Free left|right|either|both}") ? read_hand(block.value(0)) : std::nullopt;
    if (!hand) return std::nullopt;
    return Free{*hand};
}

std::optional<PartsReader::What> PartsReader::read_circle(Node block) {
    if (is_number(block.value(0))) {
        const auto values = only_numbers(block, 3, "{Circle x y radius}");
        if (!values) return std::nullopt;
        return Circle{"", {(*values)[0], (*values)[1]}, (*values)[2]};
    }
    if (!is_leaf(block, 2, 2, R"({Circle "object" radius})")) return std::nullopt;
    const std::optional<std::string> object = reader_.name(block.value(0));
    const std::optional<double> radius = reader_.number(block.value(1));
    if (!object || !radius) return std::nullopt;
    return Circle{*object, {}, *radius};
}

std::optional<PartsReader::What> PartsReader::read_cone(Node block) {
    if (!is_leaf(block, 4, 4, R"({Cone "object" near far angle})")) return std::nullopt;
    const std::optional<std::string> object = reader_.name(block.value(0));
    const auto values = object ? numbers(block, 1) : std::nullopt;
    if (!object || !values) return std::nullopt;
    return Cone{*object, (*values)[0], (*values)[1], (*values)[2]};
}

std::optional<PartsReader::What> PartsReader::read_polygon(Node block) {
    const auto values = is_leaf(block, 6, any_count, "{Polygon x y x y x y...}") ? numbers(block) : std::nullopt;
    if (!values) return std::nullopt;
    if (values->size() % 2 != 0) {
        raise(reader_, interaction_rule("bad-geometry"), block, "the polygon has an odd number of coordinates")
            .help("give an x and a y for each corner");
        return std::nullopt;
    }
    Polygon polygon;
    for (std::size_t i = 0; i < values->size(); i += 2) polygon.corners.push_back({(*values)[i], (*values)[i + 1]});
    return polygon;
}

std::optional<PartsReader::What> PartsReader::read_facing(Node block) {
    if (!is_leaf(block, 2, 2, R"({Facing "object"|heading degrees})")) return std::nullopt;
    const Node aim = block.value(0);
    const std::optional<std::string> object = is_number(aim) ? "" : reader_.name(aim);
    const std::optional<double> heading = is_number(aim) ? reader_.number(aim) : 0;
    const std::optional<double> tolerance = reader_.number(block.value(1));
    if (!object || !heading || !tolerance) return std::nullopt;
    return Facing{*object, *heading, *tolerance};
}

template <typename Named>
std::optional<PartsReader::What> PartsReader::read_named(Node block) {
    const auto name = is_leaf(block, 1, 1, shape_of(block, R"("name")")) ? word(block.value(0)) : std::nullopt;
    if (!name) return std::nullopt;
    return Named{*name};
}

template <typename Group>
std::optional<PartsReader::What> PartsReader::read_group(Node block) {
    if (depth_ + 1 == deepest_parts) {
        raise(reader_, interaction_rule("malformed-playbook"), block, "parts are nested more than 64 deep");
        return std::nullopt;
    }
    if (!reader_.count(block, 0, 0, shape_of(block, "PART..."))) return std::nullopt;
    Group group;
    ++depth_;
    read_parts(block, group.parts);
    --depth_;
    return group;
}

void PartsReader::read_part(Node block, std::vector<Part>& parts, std::span<const std::string_view> other_keys) {
    using Read = std::optional<What> (PartsReader::*)(Node);
    static constexpr std::pair<std::string_view, Read> kinds[] = {
        {"Posture", &PartsReader::read_channel},  {"Gaze", &PartsReader::read_channel},
        {"Channel", &PartsReader::read_channel},  {"Hold", &PartsReader::read_hold},
        {"Free", &PartsReader::read_free},        {"Circle", &PartsReader::read_circle},
        {"Cone", &PartsReader::read_cone},        {"Polygon", &PartsReader::read_polygon},
        {"Slot", &PartsReader::read_named<Slot>}, {"Sight", &PartsReader::read_named<Sight>},
        {"Facing", &PartsReader::read_facing},    {"Surface", &PartsReader::read_named<Surface>},
        {"Any", &PartsReader::read_group<Any>},   {"All", &PartsReader::read_group<All>},
        {"Use", &PartsReader::read_named<Use>},
    };
    for (const auto& kind : kinds) {
        if (block.is(kind.first)) return parts.push_back({(this->*kind.second)(block).value_or(All{}), block.id()});
    }
    std::vector<std::string_view> known(other_keys.begin(), other_keys.end());
    for (const auto& kind : kinds) known.push_back(kind.first);
    reject(block, known);
    parts.push_back({All{}, block.id()});
}

void PartsReader::read_parts(Node block, std::vector<Part>& parts) {
    for (const Node inner : block.blocks()) read_part(inner, parts);
}

}  // namespace extkit::multitask
