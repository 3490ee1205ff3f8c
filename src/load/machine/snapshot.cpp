#include "extkit/load/snapshot.hpp"

#include <algorithm>
#include <charconv>
#include <limits>
#include <utility>

#include "base/json_parser.hpp"
#include "base/text.hpp"

namespace extkit {
namespace {

using Json = nlohmann::json;
using machine::Time;

constexpr std::string_view machine_format = "extkit machine snapshot";
constexpr std::string_view stance_format = "extkit stance snapshot";
constexpr int stance_version = 1;

/// Reads the members of objects, and remembers the first that is missing or of the wrong kind.
class Fields {
public:
    [[nodiscard]] const std::string& error() const { return error_; }

    std::string text(const Json& object, const char* key) { return as_text(member(object, key), key); }

    bool flag(const Json& object, const char* key) {
        const Json& value = member(object, key);
        return expect(value.is_boolean(), key, "true or false") && value.get<bool>();
    }

    std::int64_t count(const Json& object, const char* key,
                       std::int64_t most = std::numeric_limits<std::int64_t>::max()) {
        const Json& value = member(object, key);
        const bool fits = value.is_number_unsigned() && value.get<std::uint64_t>() <= static_cast<std::uint64_t>(most);
        return expect(fits, key, "a whole number in range") ? value.get<std::int64_t>() : 0;
    }

    /// It is written as text, since many readers of JSON would round such a number.
    std::uint64_t bits(const Json& object, const char* key) {
        const std::string digits = text(object, key);
        const char* end = digits.data() + digits.size();
        std::uint64_t number = 0;
        const auto parsed = std::from_chars(digits.data(), end, number);
        expect(parsed.ec == std::errc() && parsed.ptr == end, key, "the digits of a number of 64 bits");
        return number;
    }

    std::vector<machine::Variable> named_values(const Json& object, const char* key) {
        std::vector<machine::Variable> all;
        for (const Json& item : list(object, key)) all.push_back({text(item, "name"), value(item, "value")});
        return all;
    }

    const Json& list(const Json& object, const char* key) { return as_list(member(object, key), key); }

    std::vector<std::string> texts(const Json& list, const char* key) {
        std::vector<std::string> all;
        for (const Json& item : as_list(list, key)) all.push_back(as_text(item, key));
        return all;
    }

    machine::Value value(const Json& object, const char* key) {
        const Json& value = member(object, key);
        if (value.is_boolean()) return value.get<bool>();
        if (value.is_number()) return value.get<double>();
        return as_text(value, key);
    }

    static const Json& member(const Json& object, const char* key) {
        const auto found = object.find(key);
        return found == object.end() ? nothing() : *found;
    }

private:
    static const Json& nothing() {
        static const Json null;
        return null;
    }

    bool expect(bool holds, const char* key, std::string_view what) {
        if (!holds && error_.empty()) error_ = "it is damaged: " + code(key) + " must hold " + std::string(what);
        return holds;
    }

    std::string as_text(const Json& value, const char* key) {
        return expect(value.is_string(), key, "text") ? value.get<std::string>() : std::string();
    }

    const Json& as_list(const Json& value, const char* key) {
        return expect(value.is_array(), key, "a list") ? value : nothing();
    }

    std::string error_;
};

void read(const Json& json, Fields& fields, machine::Snapshot& snapshot) {
    snapshot.machine = fields.text(json, "machine");
    snapshot.time = Time(fields.count(json, "time_us"));
    for (const Json& level : fields.list(json, "stack")) snapshot.stack.push_back(fields.texts(level, "stack"));
    for (const Json& memory : fields.list(json, "history")) {
        snapshot.history.push_back(
            {fields.text(memory, "state"), fields.texts(fields.member(memory, "remembered"), "remembered")});
    }
    snapshot.variables = fields.named_values(json, "variables");
    if (json.contains("random")) snapshot.random = fields.bits(json, "random");
    for (const Json& saved : fields.list(json, "timers")) {
        machine::Snapshot::Timer& timer = snapshot.timers.emplace_back();
        if (saved.contains("state")) {
            timer.state = fields.text(saved, "state");
            timer.index = static_cast<std::uint32_t>(fields.count(saved, "index", 0xFFFF'FFFF));
            timer.delay = Time(fields.count(saved, "delay_us"));
            if (saved.contains("computed_delay")) timer.computed_delay = fields.text(saved, "computed_delay");
        } else {
            timer.event = fields.text(saved, "event");
            timer.id = fields.text(saved, "id");
            if (saved.contains("fields")) timer.fields = fields.named_values(saved, "fields");
        }
        const bool fired = !timer.state.empty() && saved.contains("remaining_us") && saved["remaining_us"].is_null();
        if (!fired) timer.remaining = Time(fields.count(saved, "remaining_us"));
    }
}

void read(const Json& json, Fields& fields, stance::Snapshot& snapshot) {
    snapshot.type = fields.text(json, "type");
    snapshot.updates = fields.count(json, "updates");
    snapshot.state = fields.text(json, "state");
    snapshot.subset = fields.text(json, "subset");
    snapshot.serving = fields.text(json, "serving");
    snapshot.queue = fields.texts(fields.member(json, "queue"), "queue");
    for (const Json& request : fields.list(json, "requests")) {
        snapshot.requests.push_back({fields.text(request, "name"), fields.flag(request, "pending"),
                                     fields.flag(request, "held"), fields.flag(request, "switched"),
                                     fields.count(request, "age")});
    }
}

template <typename Snapshot>
std::string parse(std::string_view text, std::string_view format, int newest, Snapshot& snapshot) {
    const std::optional<Json> whole = parse_shallow_json(text);
    if (!whole) return "it is not JSON, is cut short or nests too deep";
    const Json& json = *whole;
    Fields fields;
    const std::string written = fields.text(json, "format");
    if (written != format) {
        return written == machine_format  ? "it is of a statechart, not of a stance graph"
               : written == stance_format ? "it is of a stance graph, not of a statechart"
                                          : "it is no extkit snapshot";
    }
    const std::int64_t version = fields.count(json, "version");
    if (fields.error().empty() && (version < 1 || version > newest)) {
        return "it has version " + std::to_string(version) + ", and this extkit reads " +
               (newest == 1 ? "version " : "versions up to ") + std::to_string(newest);
    }
    Snapshot parsed;
    read(json, fields, parsed);
    if (fields.error().empty()) snapshot = std::move(parsed);
    return fields.error();
}

std::string stamped(Json json, std::string_view format, int version) {
    json["format"] = format;
    json["version"] = version;
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

/// Version 2 added the fields of events, computed delays and `random()`.
int version_for(const machine::Snapshot& snapshot) {
    const auto is_plain = [](const auto& timer) { return timer.fields.empty() && timer.computed_delay.empty(); };
    return !snapshot.random && std::ranges::all_of(snapshot.timers, is_plain) ? 1 : 2;
}

Json json_of(const std::vector<machine::Variable>& variables) {
    Json json = Json::array();
    for (const auto& variable : variables) {
        const Json value = std::visit([](const auto& held) { return Json(held); }, variable.value);
        json.push_back({{"name", variable.name}, {"value", value}});
    }
    return json;
}

Json json_of(const machine::Snapshot::Timer& timer) {
    Json json = timer.state.empty()
                    ? Json{{"event", timer.event}, {"id", timer.id}}
                    : Json{{"state", timer.state}, {"index", timer.index}, {"delay_us", timer.delay.count()}};
    json["remaining_us"] = timer.remaining ? Json(timer.remaining->count()) : Json();
    if (!timer.fields.empty()) json["fields"] = json_of(timer.fields);
    if (!timer.computed_delay.empty()) json["computed_delay"] = timer.computed_delay;
    return json;
}

}  // namespace

std::string to_json(const machine::Snapshot& snapshot) {
    Json json{{"machine", snapshot.machine}, {"time_us", snapshot.time.count()}, {"stack", snapshot.stack}};
    json["history"] = json["timers"] = Json::array();
    for (const auto& memory : snapshot.history) {
        json["history"].push_back({{"state", memory.state}, {"remembered", memory.remembered}});
    }
    json["variables"] = json_of(snapshot.variables);
    if (snapshot.random) json["random"] = std::to_string(*snapshot.random);
    for (const auto& timer : snapshot.timers) json["timers"].push_back(json_of(timer));
    return stamped(std::move(json), machine_format, version_for(snapshot));
}

std::string to_json(const stance::Snapshot& snapshot) {
    Json json{{"type", snapshot.type},     {"updates", snapshot.updates}, {"state", snapshot.state},
              {"subset", snapshot.subset}, {"serving", snapshot.serving}, {"queue", snapshot.queue}};
    json["requests"] = Json::array();
    for (const auto& request : snapshot.requests) {
        json["requests"].push_back({{"name", request.name},
                                    {"pending", request.pending},
                                    {"held", request.held},
                                    {"switched", request.switched},
                                    {"age", request.age}});
    }
    return stamped(std::move(json), stance_format, stance_version);
}

std::string from_json(std::string_view text, machine::Snapshot& snapshot) {
    return parse(text, machine_format, snapshot_version, snapshot);
}

std::string from_json(std::string_view text, stance::Snapshot& snapshot) {
    return parse(text, stance_format, stance_version, snapshot);
}

}  // namespace extkit
