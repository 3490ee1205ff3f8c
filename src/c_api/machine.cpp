#include "extkit/load/machine.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <utility>

#include "base/text.hpp"
#include "c_api/findings.hpp"
#include "c_api/reading.hpp"
#include "c_api/values.hpp"
#include "extkit/load/snapshot.hpp"
#include "extkit/runtime/machine.hpp"
#include "model/machine_actions.hpp"
#include "report/machine/machine_words.hpp"

struct extkit_chart {
    extkit::machine::Chart value;
};

struct extkit_machine {
    extkit::machine::Instance value;
    std::vector<extkit_value> arguments;  ///< Preallocated for the largest call, since a callback must not throw.
    /// Reused by `set_all`. The values are copied before any callback can run and use it again.
    std::vector<extkit::machine::NamedValue> assignments;
};

namespace extkit::c_api {
namespace {

static_assert(numbered(machine::Status::failed, EXTKIT_STATUS_FAILED));
static_assert(numbered(machine::Trace::Kind::error, EXTKIT_TRACE_ERROR));

machine::Machine* pick_machine(std::vector<machine::Machine>& machines, const char* name) {
    if (!text_of(name).empty()) {
        const auto found = std::ranges::find(machines, text_of(name), &machine::Machine::name);
        if (found == machines.end()) return fail_to_find("machine", name);
        return &*found;
    }
    if (machines.size() == 1) return machines.data();
    return fail(machines.empty() ? "the document has no machine" : "the document has several machines; name one");
}

std::size_t most_arguments(const machine::Machine& model) {
    std::size_t most = 0;
    machine::for_each_action(model,
                             [&](const machine::Action& action) { most = std::max(most, action.arguments.size()); });
    return most;
}

void forward_calls(extkit_machine& run, extkit_call_function on_call, void* user) {
    run.arguments.reserve(most_arguments(run.value.chart().model()));
    run.value.on_call([&run, on_call, user](const machine::Call& call) {
        run.arguments.clear();
        for (const machine::Value& argument : call.arguments) run.arguments.push_back(view_of_value(argument));
        on_call(user, run.value.chart().calls()[call.id].c_str(), run.arguments.data(), count_of(run.arguments));
    });
}

bool has_no_fault(const extkit_machine& run) {
    const machine::Fault* fault = run.value.fault();
    if (fault == nullptr) return true;
    return fail(fault->message);
}

machine::Value take_value(const extkit_value& value) {
    if (value.type == EXTKIT_TYPE_NUMBER) return value.number;
    if (value.type == EXTKIT_TYPE_STRING) return std::string(text_of(value.string));
    return value.boolean != 0;
}

/// Fails unless the value can take the place of `held`.
bool take_named(const char* name, const extkit_value& value, const machine::Value& held, machine::NamedValue& taken) {
    if (!is_enum(value.type, EXTKIT_TYPE_BOOLEAN, "type")) return false;
    taken = {text_of(name), take_value(value)};
    const machine::Type type = machine::type_of(held);
    const bool is_number = type == machine::Type::number;
    if (machine::type_of(taken.value) == type && (!is_number || std::isfinite(value.number))) return true;
    return fail(code(taken.name) + (is_number ? " takes a finite " : " takes a ") + std::string(to_string(type)));
}

bool take_variable(const extkit_machine& run, const char* name, const extkit_value& value, machine::NamedValue& taken) {
    const machine::Value* held = run.value.get(text_of(name));
    if (held == nullptr) return fail_to_find("variable", name);
    return take_named(name, value, *held, taken);
}

bool has_named_values(const char* const* names, const extkit_value* values, std::uint32_t count) {
    if (count == 0 || (names != nullptr && values != nullptr)) return true;
    return fail("the names or the values are null");
}

std::int32_t send_fields(extkit_machine& run, std::string_view event, std::span<const char* const> names,
                         const extkit_value* values) {
    const machine::Chart& chart = run.value.chart();
    const machine::EventId id = chart.event(event);
    const auto declared = chart.fields(id);
    // On the stack, since a callback may send another event while this one is in use.
    std::array<machine::NamedValue, machine::most_fields> fields;
    if (names.size() > fields.size()) {
        fail("more fields are given than an event can have");
        return -1;
    }
    for (std::size_t i = 0; i < names.size(); ++i) {
        const auto field = std::ranges::find(declared, text_of(names[i]), &machine::Variable::name);
        if (field == declared.end()) fail("the event " + code(event) + " has no field " + code(text_of(names[i])));
        if (field == declared.end() || !take_named(names[i], values[i], field->value, fields[i])) return -1;
    }
    const bool taken = run.value.send(event, std::span(fields).first(names.size())) == machine::Sent::taken;
    return has_no_fault(run) ? std::int32_t{taken} : -1;
}

void forward_questions(machine::Instance& instance, extkit_answer_function on_function, void* user) {
    if (on_function == nullptr) return instance.on_function({});
    instance.on_function([&instance, on_function, user](const machine::Question& question) {
        const machine::Variable& function = instance.chart().model().functions[question.id];
        extkit_value answer = view_of_value(function.value);
        on_function(user, function.name.c_str(), &answer);
        return take_value(answer);
    });
}

void forward_traces(machine::Instance& instance, extkit_trace_function on_trace, void* user) {
    instance.on_trace({});
    instance.on_decision({});
    if (on_trace == nullptr) return;
    instance.on_trace([&instance, on_trace, user](const machine::Trace& trace) {
        const std::string name(trace.name);
        const std::string text = std::string(kind_in_words(trace)) + ' ' + in_words(trace, instance);
        const extkit_trace given{static_cast<std::int32_t>(trace.kind), 0, name.c_str(), "", text.c_str()};
        on_trace(user, &given);
    });
    instance.on_decision([&instance, on_trace, user](const machine::Decision& decision) {
        const machine::State& source = instance.chart().model().states[decision.source];
        const std::string text =
            (decision.taken ? "take " : "refuse ") + transition_in_words(source, *decision.transition);
        const extkit_trace given{
            .kind = decision.taken ? EXTKIT_TRACE_TAKE : EXTKIT_TRACE_REFUSE,
            .transition = static_cast<std::uint32_t>(decision.transition - source.transitions.data()),
            .name = source.name.c_str(),
            .guard = decision.transition->guard.text.c_str(),
            .text = text.c_str()};
        on_trace(user, &given);
    });
}

}  // namespace
}  // namespace extkit::c_api

using namespace extkit::c_api;

extkit_chart* extkit_chart_load(const extkit_document* document, const char* name, extkit_findings** findings) {
    clear_findings(findings);
    return guarded(document, [&] {
        auto loaded = load_machines(document->value);
        auto* model = accept_load(loaded.findings, findings) ? pick_machine(loaded.value, name) : nullptr;
        return model == nullptr ? nullptr : new extkit_chart{extkit::machine::Chart(std::move(*model))};
    });
}

void extkit_chart_free(extkit_chart* chart) {
    delete chart;
}

extkit_machine* extkit_machine_create(const extkit_chart* chart, extkit_call_function on_call, void* user) {
    return guarded(chart, [&] {
        auto run = std::make_unique<extkit_machine>(extkit_machine{extkit::machine::Instance(chart->value)});
        if (on_call != nullptr) forward_calls(*run, on_call, user);
        return run.release();
    });
}

int32_t extkit_machine_on_function(extkit_machine* machine, extkit_answer_function on_function, void* user) {
    return guarded(machine, [&] {
        forward_questions(machine->value, on_function, user);
        return true;
    });
}

int32_t extkit_machine_on_trace(extkit_machine* machine, extkit_trace_function on_trace, void* user) {
    return guarded(machine, [&] {
        forward_traces(machine->value, on_trace, user);
        return true;
    });
}

int32_t extkit_machine_seed(extkit_machine* machine, uint64_t seed) {
    return guarded(machine, [&] {
        machine->value.seed(seed);
        return true;
    });
}

int32_t extkit_machine_start(extkit_machine* machine) {
    return guarded(machine, [&] {
        machine->value.start();
        return has_no_fault(*machine);
    });
}

int32_t extkit_machine_advance(extkit_machine* machine, double seconds) {
    return guarded(machine, [&] {
        machine->value.advance(extkit::machine::from_seconds(seconds));
        return has_no_fault(*machine);
    });
}

int32_t extkit_machine_send(extkit_machine* machine, const char* event) {
    const auto send = [&] {
        const int32_t taken = machine->value.send(text_of(event));
        return has_no_fault(*machine) ? taken : -1;
    };
    return guarded(machine, send, -1);
}

int32_t extkit_machine_send_fields(extkit_machine* machine, const char* event, const char* const* fields,
                                   const extkit_value* values, uint32_t count) {
    const auto send = [&] {
        return has_named_values(fields, values, count) ? send_fields(*machine, text_of(event), {fields, count}, values)
                                                       : -1;
    };
    return guarded(machine, send, -1);
}

int32_t extkit_machine_set(extkit_machine* machine, const char* variable, const extkit_value* value) {
    return guarded(machine, [&]() -> bool {
        if (value == nullptr) return fail("`value` is null");
        extkit::machine::NamedValue taken;
        if (!take_variable(*machine, variable, *value, taken)) return false;
        machine->value.set(taken.name, std::move(taken.value));
        return has_no_fault(*machine);
    });
}

int32_t extkit_machine_set_all(extkit_machine* machine, const char* const* variables, const extkit_value* values,
                               uint32_t count) {
    return guarded(machine, [&]() -> bool {
        if (!has_named_values(variables, values, count)) return false;
        auto& taken = machine->assignments;
        taken.resize(count);
        for (uint32_t i = 0; i < count; ++i) {
            if (!take_variable(*machine, variables[i], values[i], taken[i])) return false;
        }
        machine->value.set(taken);
        return has_no_fault(*machine);
    });
}

int32_t extkit_machine_get(const extkit_machine* machine, const char* variable, extkit_value* value) {
    return guarded(machine, [&]() -> bool {
        const extkit::machine::Value* held = machine->value.get(text_of(variable));
        if (held == nullptr) return fail_to_find("variable", variable);
        if (value != nullptr) *value = view_of_value(*held);
        return true;
    });
}

int32_t extkit_machine_status(const extkit_machine* machine) {
    return machine == nullptr ? int32_t{EXTKIT_STATUS_FAILED} : static_cast<int32_t>(machine->value.status());
}

int32_t extkit_machine_in(const extkit_machine* machine, const char* state) {
    return guarded(machine, [&] { return machine->value.in(text_of(state)); });
}

uint32_t extkit_machine_active(const extkit_machine* machine, const char** states, uint32_t capacity) {
    return guarded(machine, [&] {
        const auto& all = machine->value.chart().model().states;
        return give_list(machine->value.active(), states, capacity, [&](auto id) { return all[id].name.c_str(); });
    });
}

uint32_t extkit_machine_save(const extkit_machine* machine, char* buffer, uint32_t capacity) {
    return guarded_text(machine, buffer, capacity, [&] {
        const auto snapshot = machine->value.save();
        if (!snapshot) fail("only a machine that is running or done can be saved, and not from a callback");
        return snapshot ? extkit::to_json(*snapshot) : "";
    });
}

int32_t extkit_machine_restore(extkit_machine* machine, const char* json) {
    return guarded(machine, [&]() -> bool {
        extkit::machine::Snapshot snapshot;
        std::string error = extkit::from_json(text_of(json), snapshot);
        if (error.empty()) error = machine->value.restore(snapshot).error;
        if (error.empty()) return true;
        return fail(error);
    });
}

void extkit_machine_free(extkit_machine* machine) {
    delete machine;
}
