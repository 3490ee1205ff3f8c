#include <charconv>
#include <cmath>
#include <limits>
#include <utility>

#include <fmt/format.h>

#include "base/json_parser.hpp"
#include "base/text.hpp"
#include "extkit/load/multitask_snapshot.hpp"
#include "extkit/load/snapshot.hpp"
#include "load/multitask/snapshot_fields.hpp"

namespace extkit {

namespace {

using Json = nlohmann::json;
using multitask::Bits;
using multitask::Point;

constexpr std::string_view scheduler_format = "extkit scheduler snapshot";
constexpr int scheduler_version = 1;

class WorldWriter {
public:
    template <typename Value>
    void operator()(const char* key, const Value& value) {
        object_[key] = json_of(value);
    }

    template <typename Value>
    static Json json_of(const Value& value) {
        if constexpr (std::is_arithmetic_v<Value> || std::is_same_v<Value, std::string>) {
            return value;
        } else {
            WorldWriter writer;
            describe(value, writer);
            return std::move(writer.object_);
        }
    }

private:
    static Json json_of(Point point) { return Json::array({point.x, point.y}); }
    static Json json_of(Bits<const std::uint64_t> value) { return fmt::format("{:016x}", *value.number); }
    static Json json_of(const machine::Value& value) {
        return std::visit([](const auto& held) { return Json(held); }, value);
    }
    /// A brain is a statechart's own snapshot, with its own version.
    static Json json_of(const machine::Snapshot& brain) { return parse_shallow_json(to_json(brain)).value_or(Json()); }

    template <typename Item>
    static Json json_of(const std::optional<Item>& maybe) {
        return maybe ? json_of(*maybe) : Json();
    }

    template <typename Item>
    static Json json_of(const std::vector<Item>& items) {
        Json list = Json::array();
        for (const Item& item : items) list.push_back(json_of(item));
        return list;
    }

    Json object_ = Json::object();
};

/// Reads the members of one object, and keeps the first that is missing or of the wrong kind in `error`.
class WorldReader {
public:
    WorldReader(const Json& object, std::string& error) : object_(object), error_(error) {}

    template <typename Value>
    void operator()(const char* key, Value&& value) {
        key_ = key;
        const auto found = object_.find(key);
        if (error_.empty() && expect(found != object_.end(), "is missing")) read(*found, value);
    }

private:
    bool expect(bool holds, std::string_view otherwise) {
        if (!holds && error_.empty()) error_ = fmt::format("it is damaged: {} {}", code(key_), otherwise);
        return holds;
    }

    void read(const Json& json, bool& flag) {
        flag = expect(json.is_boolean(), "must be true or false") && json.get<bool>();
    }

    void read(const Json& json, std::string& text) {
        if (expect(json.is_string(), "must hold text")) text = json.get<std::string>();
    }

    void read(const Json& json, double& number) {
        constexpr double largest = 1e15;
        if (expect(json.is_number() && std::abs(json.get<double>()) <= largest, "must hold a number in range"))
            number = json.get<double>();
    }

    /// A counter needs room to count on.
    template <typename Count>
    void read_count(const Json& json, Count& count) {
        constexpr std::uint64_t most =
            std::min<std::uint64_t>(std::numeric_limits<Count>::max(), std::uint64_t{1} << 63U);
        if (expect(json.is_number_unsigned() && json.get<std::uint64_t>() <= most, "must hold a whole number in range"))
            count = json.get<Count>();
    }
    void read(const Json& json, std::uint32_t& count) { read_count(json, count); }
    void read(const Json& json, std::uint64_t& count) { read_count(json, count); }

    void read(const Json& json, Bits<std::uint64_t>& value) {
        std::string text;
        read(json, text);
        const char* end = text.data() + text.size();
        expect(text.size() == 16 && std::from_chars(text.data(), end, *value.number, 16).ptr == end,
               "must hold 16 hexadecimal digits");
    }

    void read(const Json& json, Point& point) {
        if (!expect(json.is_array() && json.size() == 2, "must hold x and y")) return;
        read(json[0], point.x);
        read(json[1], point.y);
    }

    void read(const Json& json, machine::Value& value) {
        if (json.is_boolean()) {
            value = json.get<bool>();
        } else if (json.is_number()) {
            value = json.get<double>();
        } else if (expect(json.is_string(), "must hold a number, text, true or false")) {
            value = json.get<std::string>();
        }
    }

    void read(const Json& json, machine::Snapshot& brain) {
        const std::string refusal = from_json(json.dump(-1, ' ', false, Json::error_handler_t::replace), brain);
        if (!refusal.empty()) error_ = "one of its brains cannot be read: " + refusal;
    }

    template <typename Item>
    void read(const Json& json, std::optional<Item>& maybe) {
        if (json.is_null()) return;
        maybe = Item();
        read(json, *maybe);
    }

    template <typename Item>
    void read(const Json& json, std::vector<Item>& items) {
        if (!expect(json.is_array(), "must hold a list")) return;
        for (std::size_t i = 0; i < json.size() && error_.empty(); ++i) read(json[i], items.emplace_back());
    }

    template <typename Saved>
    void read(const Json& json, Saved& saved) {
        WorldReader inner(json, error_);
        if (expect(json.is_object(), "must hold an object")) describe(saved, inner);
    }

    const Json& object_;
    std::string& error_;
    const char* key_ = "";
};

}  // namespace

std::string to_json(const multitask::Snapshot& snapshot) {
    Json json = WorldWriter::json_of(snapshot.world());
    json["format"] = scheduler_format;
    json["version"] = scheduler_version;
    return json.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string from_json(std::string_view text, multitask::Snapshot& snapshot) {
    const std::optional<Json> json = parse_shallow_json(text);
    if (!json) return "it is not JSON, is cut short or nests too deep";
    std::string error;
    WorldReader reader(*json, error);
    std::string format;
    reader("format", format);
    if (format != scheduler_format) return "it is no snapshot of a scheduler";
    std::uint32_t version = 0;
    reader("version", version);
    if (error.empty() && (version < 1 || version > scheduler_version))
        return fmt::format("it has version {}, and this extkit reads version {}", version, scheduler_version);
    auto world = std::make_shared<multitask::SavedWorld>();
    describe(*world, reader);
    if (error.empty()) snapshot = multitask::Snapshot(std::move(world));
    return error;
}

}  // namespace extkit
