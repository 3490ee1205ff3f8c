#include "base/json_writer.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "report/document/values.hpp"
#include "report/multitask/compat.hpp"
#include "report/output/table.hpp"
#include "report/output/terminal.hpp"

namespace extkit::multitask {

namespace {

/// A block of values as it reads after macros, which the line that it comes from may not show.
std::string spelt(Node block) {
    constexpr std::size_t longest = 80;
    std::string text = "{" + std::string(block.key());
    for (const Node value : block.values()) {
        if (text.size() > longest) return text + " ...}";
        text += value.kind() == Node::Kind::string ? " \"" + value.text() + "\"" : " " + value.text();
    }
    return text + "}";
}

std::vector<std::string> line_of(const Document& document, Origin origin, std::string owner) {
    const Node block = document.node(origin);
    const Location location = block.location();
    return {location.file + ":" + std::to_string(location.line), std::move(owner), spelt(block)};
}

std::string hands_of(const Witness& witness) {
    if (witness.left == witness.right) return witness.left.empty() ? "both free" : witness.left + " in both";
    const auto one = [](const std::string& item, const std::string& hand) {
        return item.empty() ? hand + " free" : item + " in the " + hand;
    };
    return one(witness.left, "left") + ", " + one(witness.right, "right");
}

std::optional<std::string_view> unless_empty(const std::string& text) {
    return text.empty() ? std::nullopt : std::optional<std::string_view>(text);
}

void write_witness(JsonWriter& json, const Witness& witness) {
    json.begin_object().key("channels").begin_object();
    for (const auto& [channel, value] : witness.channels) json.field(channel, value);
    json.end_object().key("hands").begin_object();
    json.field("left", unless_empty(witness.left)).field("right", unless_empty(witness.right)).end_object();
    json.key("position").array(std::array{witness.position.x, witness.position.y}).field("heading", witness.heading);
    if (!witness.slot_object.empty()) {
        json.key("slot")
            .begin_object()
            .field("kind", witness.slot_kind)
            .field("object", witness.slot_object)
            .end_object();
    }
    json.key("targets").begin_array();
    for (const Target& target : witness.targets) {
        json.begin_object().field("interaction", target.interaction).field("name", target.name);
        json.field("object", target.object).end_object();
    }
    json.end_array().end_object();
}

void write_conflict(JsonWriter& json, const Conflict& conflict, const Document& document) {
    json.begin_object().key("interactions").array(conflict.interactions).key("parts").array(conflict.parts);
    json.key("clashes").begin_array();
    for (const Clash& clash : conflict.clashes) {
        json.begin_object().field("owner", clash.owner).field("imposed", clash.imposed);
        write_place(json, document.node(clash.origin).location());
        json.end_object();
    }
    json.end_array().key("missing").array(conflict.missing).key("oneself").array(conflict.oneself).end_object();
}

}  // namespace

std::string in_words(std::span<const std::string> names) {
    return listed(std::vector<std::string_view>(names.begin(), names.end()), "and");
}

std::string headline(const Conflict& conflict) {
    const std::string names = in_words(conflict.interactions);
    const std::string over = conflict.parts.empty() ? "" : " over " + in_words(conflict.parts);
    if (!conflict.missing.empty()) return names + " cannot hold: the scene has no " + in_words(conflict.missing);
    if (!conflict.oneself.empty()) {
        return names + " cannot hold: " + conflict.oneself.front() +
               " is the actor itself, and an actor cannot be its own object";
    }
    if (conflict.interactions.size() == 1) return names + " cannot hold even alone," + over;
    return names + " clash" + over + (conflict.interactions.size() > 2 ? ", though any fewer of them fit" : "");
}

std::vector<std::pair<std::string, std::string>> witness_rows(const Witness& witness) {
    std::vector<std::pair<std::string, std::string>> rows(witness.channels.begin(), witness.channels.end());
    rows.emplace_back("hands", hands_of(witness));
    rows.emplace_back("position", short_number(witness.position.x) + ", " + short_number(witness.position.y));
    if (!witness.slot_object.empty()) rows.emplace_back("slot", witness.slot_kind + " of " + witness.slot_object);
    rows.emplace_back("heading", short_number(witness.heading, 1));
    for (const Target& target : witness.targets) {
        if (target.name != target.object) rows.emplace_back(target.name, target.object + ", for " + target.interaction);
    }
    return rows;
}

std::string answer_text(const Answer& answer, std::span<const std::string> names, const Document& document,
                        bool colour) {
    const std::string subject = printable(in_words(names));
    if (answer.verdict == Verdict::undecided) {
        return styled("undecided", Style::yellow, colour) + ": the search for " + subject + " reached its limit\n";
    }
    std::string text;
    if (answer.witness) {
        text = styled("compatible", Style::green, colour) + ": this state satisfies " + subject + "\n";
        Table table({{}, {}});
        for (const auto& [label, value] : witness_rows(*answer.witness)) table.add_row({label, value});
        text += table.text(colour, 2);
    } else {
        text =
            styled("not compatible", Style::red, colour) + ": " + counted(answer.conflicts.size(), "conflict") + "\n";
    }
    for (const Conflict& conflict : answer.conflicts) {
        Table table({{}, {}, {}});
        for (const Clash& clash : conflict.clashes) {
            table.add_row(line_of(document, clash.origin, clash.owner + (clash.imposed ? " imposes" : "")));
        }
        text += "\n" + styled(printable(headline(conflict)), Style::bold, colour) + "\n" + table.text(colour, 2);
    }
    if (answer.unmet.empty()) return text;
    Table table({{}, {}, {}});
    for (const Unmet& unmet : answer.unmet)
        table.add_row(line_of(document, unmet.requirement.origin, unmet.interaction));
    return text + "\n" + styled("required at the start, and not met by the scene as it stands", Style::bold, colour) +
           "\n" + table.text(colour, 2);
}

std::string answer_json(const Answer& answer, bool cut_short, const Document& document) {
    JsonWriter json;
    const auto finish = [&] {
        json.key("limits").begin_array();
        if (cut_short) json.value("search");
        return json.end_array().end_object().finish();
    };
    json.begin_object().key("compatible");
    if (answer.verdict == Verdict::undecided) {
        json.null().field("error", "the search reached its limit");
        return finish();
    }
    json.value(answer.witness.has_value());
    if (answer.witness) {
        write_witness(json.key("witness"), *answer.witness);
    } else {
        json.key("conflicts").begin_array();
        for (const Conflict& conflict : answer.conflicts) write_conflict(json, conflict, document);
        json.end_array();
    }
    json.key("unmet").begin_array();
    for (const Unmet& unmet : answer.unmet) {
        const Setting& wanted = unmet.requirement;
        json.begin_object().field("interaction", unmet.interaction).field("object", wanted.object);
        write_place(json.field("key", wanted.key).field("value", wanted.value),
                    document.node(wanted.origin).location());
        json.end_object();
    }
    json.end_array();
    return finish();
}

}  // namespace extkit::multitask
