#include "extkit/load/machine.hpp"

#include <memory>
#include <utility>

#include "base/text.hpp"
#include "c_api/findings.hpp"
#include "c_api/reading.hpp"
#include "c_api/values.hpp"
#include "extkit/load/snapshot.hpp"
#include "extkit/runtime/machine.hpp"

struct extkit_chart {
    extkit::machine::Chart value;
};

struct extkit_machine {
    extkit::machine::Instance value;
    std::vector<extkit_value> arguments;  ///< Preallocated for the largest call, since a callback must not throw.
};

namespace extkit::c_api {
namespace {

static_assert(numbered(machine::Status::failed, EXTKIT_STATUS_FAILED));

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
    const auto measure = [&](const std::vector<machine::Action>& actions) {
        for (const machine::Action& action : actions) most = std::max(most, action.arguments.size());
    };
    measure(model.initial.actions);
    for (const machine::State& state : model.states) {
        for (const auto* actions :
             {&state.initial.actions, &state.enter, &state.exit, &state.pause, &state.resume, &state.update}) {
            measure(*actions);
        }
        for (const machine::Transition& transition : state.transitions) measure(transition.actions);
    }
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

int32_t extkit_machine_set(extkit_machine* machine, const char* variable, const extkit_value* value) {
    return guarded(machine, [&]() -> bool {
        if (value == nullptr) return fail("`value` is null");
        const extkit::machine::Value* held = machine->value.get(text_of(variable));
        if (held == nullptr) return fail_to_find("variable", variable);
        if (!is_enum(value->type, EXTKIT_TYPE_BOOLEAN, "type")) return false;
        if (machine->value.set(text_of(variable), take_value(*value))) return has_no_fault(*machine);
        const extkit::machine::Type type = extkit::machine::type_of(*held);
        return fail(extkit::code(text_of(variable)) +
                    (type == extkit::machine::Type::number ? " takes a finite " : " takes a ") +
                    std::string(to_string(type)));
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
