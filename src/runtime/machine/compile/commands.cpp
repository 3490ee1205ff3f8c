#include "runtime/machine/compile/commands.hpp"

#include <algorithm>
#include <utility>

#include "model/machine_actions.hpp"

namespace extkit::machine {

Commands CommandMaker::make(const std::vector<Action>& actions, Site& site) {
    Commands commands;
    commands.reserve(actions.size());
    add(actions, site, 0, commands);
    return commands;
}

Time CommandMaker::delay(double seconds, const Expression& computed, Origin origin, Site& site, Formula& formula) {
    if (!computed.terms.empty()) {
        formula = compile_formula(table_, computed, site, Type::number, "a delay must be");
        return Time(0);
    }
    const bool fits = seconds >= 0 && seconds <= longest_seconds;
    if (!fits) fail(Problem::Kind::structure, origin, "a delay must be from 0 to 1000000000 seconds");
    return from_seconds(seconds);
}

void CommandMaker::add(const std::vector<Action>& actions, Site& site, std::size_t depth, Commands& commands) {
    for (const Action& action : actions) {
        if (action.kind == Action::Kind::when) {
            add_choice(action, site, depth, commands);
        } else {
            commands.push_back(command(action, site));
        }
    }
}

void CommandMaker::add_choice(const Action& action, Site& site, std::size_t depth, Commands& commands) {
    if (depth == deepest_when) {
        fail(Problem::Kind::structure, action.origin,
             "`When` is nested more than " + std::to_string(deepest_when) + " deep");
        return;
    }
    const auto skip_to_end = [&](std::size_t from) {
        commands[from].subject = static_cast<std::uint32_t>(commands.size() - from - 1);
    };
    const std::size_t test = commands.size();
    commands.push_back({.action = &action,
                        .value = compile_formula(table_, action.value, site, Type::boolean, "a condition must be")});
    add(action.then, site, depth + 1, commands);
    if (action.otherwise.empty()) return skip_to_end(test);
    const std::size_t jump = commands.size();
    commands.emplace_back();
    skip_to_end(test);
    add(action.otherwise, site, depth + 1, commands);
    skip_to_end(jump);
}

Command CommandMaker::command(const Action& action, Site& site) {
    Command command{.action = &action};
    if (action.name.empty()) {
        fail(Problem::Kind::structure, action.origin, "this action needs a name");
        return command;
    }
    switch (action.kind) {
        case Action::Kind::when: break;
        case Action::Kind::call: resolve_call(command, site); break;
        case Action::Kind::set: resolve_assignment(command, site); break;
        case Action::Kind::raise: resolve_event(command, site); break;
        case Action::Kind::cancel: command.send_id = intern(action.name, send_ids_, table_.send_ids); break;
        case Action::Kind::send:
            resolve_event(command, site);
            command.delay = delay(action.delay, action.computed_delay, action.origin, site, command.value);
            if (!action.id.empty()) command.send_id = intern(action.id, send_ids_, table_.send_ids);
    }
    return command;
}

void CommandMaker::resolve_call(Command& command, Site& site) {
    const Action& action = *command.action;
    command.call = {intern(action.name, call_ids_, table_.calls), action.name, action.arguments};
    if (action.computed_arguments.empty()) return;
    if (action.computed_arguments.size() != action.arguments.size()) {
        fail(Problem::Kind::structure, action.origin, "there must be one computed argument for each argument, or none");
        return;
    }
    command.subject = static_cast<std::uint32_t>(table_.arguments.size());
    for (std::size_t place = 0; place < action.arguments.size(); ++place) {
        const Expression* expression = computed_argument(action, place);
        if (expression == nullptr) {
            table_.arguments.push_back(action.arguments[place]);
            continue;
        }
        command.computed.push_back({place, compile_formula(table_, *expression, site, std::nullopt, {})});
        const Type type = command.computed.back().formula.type;
        table_.arguments.push_back(type == Type::number   ? Value(0.0)
                                   : type == Type::string ? Value(std::string())
                                                          : Value(false));
    }
}

void CommandMaker::resolve_assignment(Command& command, Site& site) {
    const Action& action = *command.action;
    const auto found = table_.variable_ids.find(action.name);
    if (found == table_.variable_ids.end()) {
        fail(Problem::Kind::unknown_variable, action.origin, "there is no variable " + ticked(action.name)).name =
            action.name;
        return;
    }
    command.subject = found->second;
    const Type type = type_of(table_.model.variables[found->second].value);
    command.value = compile_formula(table_, action.value, site, type, ticked(action.name) + " holds");
}

void CommandMaker::resolve_event(Command& command, Site& site) {
    const Action& action = *command.action;
    command.subject = table_.events.find(action.name);
    const Layout& layout = table_.layout(command.subject);
    for (const FieldValue& field : action.fields) {
        const std::size_t place = layout.find(field.name);
        if (place == layout.fields.size()) {
            Problem& problem = fail(Problem::Kind::unknown_field, field.origin,
                                    "the event " + ticked(action.name) + " has no field " + ticked(field.name));
            problem.name = field.name;
            problem.related = layout.origin;
        } else if (std::ranges::count(command.computed, place, &ComputedValue::place) > 0) {
            fail(Problem::Kind::structure, field.origin, "the field " + ticked(field.name) + " is given twice");
        } else {
            const std::string purpose = "the field " + ticked(field.name) + " holds";
            command.computed.push_back(
                {place, compile_formula(table_, field.value, site, layout.slots[place].type, purpose)});
        }
    }
}

std::uint32_t CommandMaker::intern(std::string_view name, Ids& ids, std::vector<std::string>& names) {
    const auto [entry, fresh] = ids.emplace(name, static_cast<std::uint32_t>(names.size()));
    if (fresh) names.emplace_back(name);
    return entry->second;
}

Problem& CommandMaker::fail(Problem::Kind kind, Origin origin, std::string message) {
    return table_.problems.emplace_back(Problem{.kind = kind, .message = std::move(message), .origin = origin});
}

}  // namespace extkit::machine
