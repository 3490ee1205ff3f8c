#include "base/text.hpp"
#include "diagnostics/rules/interactions.hpp"
#include "document/reporting.hpp"
#include "load/multitask/playbook_parts.hpp"

namespace extkit::multitask {

namespace {

void read_setting(PartsReader& parts, Node block, std::vector<Setting>& settings) {
    const std::string shape = "{" + std::string(block.key()) + R"( "object" "key" "value"})";
    const auto words = parts.is_leaf(block, 3, 3, shape) ? parts.words(block) : std::nullopt;
    if (words) settings.push_back({(*words)[0], (*words)[1], (*words)[2], block.id()});
}

void read_transfer(PartsReader& parts, Node block, Step& step) {
    if (!parts.is_leaf(block, 1, 1, "{" + std::string(block.key()) + R"( "surface"})")) return;
    if (const auto object = parts.word(block.value(0)))
        step.transfers.push_back({*object, block.is("take"), block.id()});
}

Step read_step(PartsReader& parts, Node block, bool in_loop) {
    Reader& reader = parts.reader();
    Step step{.origin = block.id()};
    if (reader.count(block, 2, 2, R"({Step "name" seconds})")) {
        step.name = parts.word(block.value(0)).value_or("");
        step.duration = reader.number(block.value(1)).value_or(0);
    }
    for (const Node inner : block.blocks()) {
        if (inner.is("set")) {
            read_setting(parts, inner, step.sets);
        } else if (inner.is("put") || inner.is("take")) {
            read_transfer(parts, inner, step);
        } else if (!inner.is("weight") && !inner.is("cooldown")) {
            constexpr std::string_view keys[] = {"Set", "Put", "Take", "Weight", "Cooldown"};
            parts.reject(inner, keys);
        } else if (!in_loop) {
            raise(reader, interaction_rule("malformed-playbook"), inner,
                  Message("`{}` has a meaning only in a `Loop`", inner.key()))
                .help("remove it: these steps run in order");
        } else if (inner.is("weight")) {
            parts.read_number(inner, "{Weight number}", step.weight);
        } else {
            parts.read_number(inner, "{Cooldown seconds}", step.cooldown);
        }
    }
    return step;
}

void read_steps(PartsReader& parts, Node block, std::vector<Step>& steps) {
    const bool repeats = block.is("repeat");
    const std::size_t values = repeats ? 1 : 0;
    const std::string shape = "{" + std::string(block.key()) + (repeats ? " times" : "") + " STEP...}";
    if (parts.reader().count(block, values, values, shape) && block.blocks().empty() && (repeats || block.is("loop"))) {
        raise(parts.reader(), interaction_rule("malformed-playbook"), block, Message("`{}` holds no step", block.key()))
            .help("add a {Step \"name\" seconds}; without this block the interaction just lasts");
    }
    for (const Node inner : block.blocks()) {
        constexpr std::string_view keys[] = {"Step"};
        if (inner.is("step")) {
            steps.push_back(read_step(parts, inner, block.is("loop")));
        } else {
            parts.reject(inner, keys);
        }
    }
}

void read_repeat(PartsReader& parts, Node block, Interaction& interaction) {
    if (!interaction.repeat.empty()) {
        raise(parts.reader(), interaction_rule("malformed-playbook"), block, "`Repeat` is given twice")
            .help("put the steps in one `Repeat`, or those that come first in `Begin`");
        return;
    }
    if (!block.value(1)) parts.read_count(block.value(0), interaction.times);
    read_steps(parts, block, interaction.repeat);
}

}  // namespace

std::optional<Interaction> read_interaction(PartsReader& parts, Node block) {
    const std::optional<std::string> name = parts.declared_name(block, R"({Interaction "name" ...})");
    if (!name) return std::nullopt;
    Interaction interaction{.name = *name, .origin = block.id()};
    for (const Node inner : block.blocks()) {
        if (inner.is("begin")) {
            read_steps(parts, inner, interaction.begin);
        } else if (inner.is("repeat")) {
            read_repeat(parts, inner, interaction);
        } else if (inner.is("loop")) {
            read_steps(parts, inner, interaction.loop);
        } else if (inner.is("end")) {
            read_steps(parts, inner, interaction.end);
        } else if (inner.is("requires")) {
            read_setting(parts, inner, interaction.requirements);
        } else if (inner.is("priority")) {
            parts.read_number(inner, "{Priority number}", interaction.priority);
        } else if (inner.is("mustrun")) {
            interaction.must_run = parts.is_leaf(inner, 0, 0, "{MustRun}");
        } else if (inner.is("urgent")) {
            interaction.urgent = parts.is_leaf(inner, 0, 0, "{Urgent}");
        } else if (inner.is("put") || inner.is("take")) {
            raise(parts.reader(), interaction_rule("malformed-playbook"), inner,
                  Message("`{}` has a meaning only in a step", inner.key()))
                .help("put it inside the {Step ...} at whose end it happens");
        } else if (inner.is("step")) {
            raise(parts.reader(), interaction_rule("malformed-playbook"), inner,
                  "a step cannot stand directly in an interaction")
                .help("put it in `Begin`, `Repeat`, `Loop` or `End`; {Repeat 1 {Step ...}} runs it once and ends");
        } else {
            constexpr std::string_view keys[] = {"Begin",    "Repeat",   "Loop",    "End",
                                                 "Requires", "Priority", "MustRun", "Urgent"};
            parts.read_part(inner, interaction.parts, keys);
        }
    }
    return interaction;
}

}  // namespace extkit::multitask
