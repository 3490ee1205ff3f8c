#include <array>

#include "c_api/handles.hpp"
#include "support/catch.hpp"

namespace extkit::test {
namespace {

Owned<extkit_machine> create_guard(extkit_call_function on_call = nullptr, void* user = nullptr) {
    const Owned chart(extkit_chart_load(document_at("samples/machines/guard.ext"), nullptr, nullptr),
                      extkit_chart_free);
    return {extkit_machine_create(chart, on_call, user), extkit_machine_free};
}

double number_in(const extkit_machine* machine, const char* variable) {
    extkit_value value{};
    extkit_machine_get(machine, variable, &value);
    return value.number;
}

}  // namespace

TEST_CASE("C: an event carries fields, and a call computed arguments") {
    std::string wound;
    const auto on_call = [](void* user, const char*, const extkit_value* arguments, uint32_t count) {
        if (count == 2) *static_cast<std::string*>(user) = arguments[0].string + std::to_string(arguments[1].number);
    };
    const auto guard = create_guard(on_call, &wound);
    REQUIRE(extkit_machine_start(guard));
    const char* fields[] = {"damage", "part"};
    const extkit_value values[] = {{.type = EXTKIT_TYPE_NUMBER, .number = 30},
                                   {.type = EXTKIT_TYPE_STRING, .string = "arm"}};
    CHECK(extkit_machine_send_fields(guard, "hit", fields, values, 2) == 1);
    CHECK(wound.starts_with("arm70"));

    CHECK(extkit_machine_send_fields(guard, "hit", fields, values + 1, 1) == -1);
    CHECK(last_error() == "`damage` takes a finite number");
    CHECK(extkit_machine_send_fields(guard, "die", fields, values, 1) == -1);
    CHECK(last_error() == "the event `die` has no field `damage`");
    CHECK(extkit_machine_send_fields(guard, "hit", nullptr, values, 1) == -1);
    CHECK(extkit_machine_send_fields(guard, "sneeze", nullptr, nullptr, 0) == 0);
    CHECK(number_in(guard, "hp") == 70);
}

TEST_CASE("C: several variables are set at once, or none") {
    const auto guard = create_guard();
    std::array names{"hp", "armor"};
    const extkit_value values[] = {{.number = 1}, {.number = 2}};
    CHECK_FALSE(extkit_machine_set_all(guard, names.data(), values, 2));
    CHECK(last_error() == "there is no variable `armor`");
    CHECK(number_in(guard, "hp") == 100);
    names[1] = "armour";
    CHECK(extkit_machine_set_all(guard, names.data(), values, 2));
    CHECK(number_in(guard, "hp") == 1);
    CHECK(number_in(guard, "armour") == 2);
}

TEST_CASE("C: the host answers functions, and sees what is taken and refused") {
    const auto guard = create_guard();
    extkit_machine_start(guard);
    Texts lines;
    const auto on_trace = [](void* user, const extkit_trace* trace) {
        static_cast<Texts*>(user)->emplace_back(trace->text);
        if (trace->kind != EXTKIT_TRACE_REFUSE) return;
        static_cast<Texts*>(user)->push_back(trace->name + std::to_string(trace->transition) + trace->guard);
    };
    const auto on_function = [](void*, const char* name, extkit_value* answer) {
        answer->boolean = name == std::string("can_see") ? 1 : 0;
    };
    REQUIRE(extkit_machine_on_trace(guard, on_trace, &lines));
    REQUIRE(extkit_machine_on_function(guard, on_function, nullptr));
    extkit_machine_set_all(guard, nullptr, nullptr, 0);
    CHECK(lines == Texts{"take watching: always [can_see()] -> chasing", "exit watching", "enter chasing",
                         "refuse chasing: always [not can_see()] -> watching", "chasing0not can_see()"});

    lines.clear();
    extkit_machine_on_trace(guard, nullptr, nullptr);
    extkit_machine_on_function(guard, nullptr, nullptr);
    extkit_machine_advance(guard, 0.1);
    CHECK(extkit_machine_in(guard, "watching"));
    CHECK(lines.empty());
}

TEST_CASE("C: the seed decides the draws") {
    const auto saved_with = [](uint64_t seed) {
        const auto guard = create_guard();
        extkit_machine_seed(guard, seed);
        extkit_machine_start(guard);
        return text_from(extkit_machine_save, guard);
    };
    CHECK(saved_with(1) == saved_with(1));
    CHECK(saved_with(1) != saved_with(2));
}

}  // namespace extkit::test
