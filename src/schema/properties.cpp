#include "schema/properties.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "diagnostics/rules/all.hpp"
#include "diagnostics/rules/project.hpp"
#include "document/reporting.hpp"

namespace extkit {
namespace {

constexpr std::array<std::string_view, 3> value_type_names = {"number", "integer", "name"};
constexpr std::array<std::string_view, 3> effect_names = {"silent", "logged", "fatal"};
constexpr std::array<std::string_view, 3> severity_names = {"note", "warning", "error"};
constexpr std::array<std::string_view, 2> scope_names = {"game", "root"};
constexpr std::array<std::string_view, 4> position_names = {"key", "value", "each", "run"};
constexpr std::array<std::string_view, 3> within_names = {"nothing", "key", "parent"};
constexpr std::array<std::string_view, 3> spelt_names = {"any", "quoted", "bare"};
constexpr std::array<std::string_view, 5> rule_properties = {"Rule", "Severity", "Effect", "Help", "Quiet"};

}  // namespace

std::string PropertyReader::text(Node block) {
    const std::string shape = concat({"{", block.key(), " \"text\"}"});
    return reader_.count(block, 1, 1, shape) ? block.value(0).text() : "";
}

std::vector<std::string> PropertyReader::texts(Node block) {
    std::vector<std::string> all;
    for (const Node value : block.values()) all.push_back(value.text());
    return all;
}

std::size_t PropertyReader::index_of(Node at, std::string_view word, std::span<const std::string_view> names) {
    const auto found = std::ranges::find(names, lower(word));
    if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
    raise(reader_, project_rule("bad-settings"), at, Message("`{}` means nothing here", word))
        .help("expected " + listed(names));
    return 0;
}

RuleChoice PropertyReader::rule_choice(Node block, std::initializer_list<std::string_view> known) {
    RuleChoice choice;
    for (const Node property : block.blocks()) {
        if (property.is("Rule")) {
            choice.rule = built_in_rule(text(property));
            if (choice.rule == nullptr && property.value(0))
                raise(reader_, project_rule("bad-settings"), property.value(0),
                      Message("there is no rule `{}`", property.value(0).text()));
        } else if (property.is("Severity")) {
            choice.severity = static_cast<Severity>(index_of(property, text(property), severity_names));
        } else if (property.is("Effect")) {
            choice.effect = static_cast<Effect>(index_of(property, text(property), effect_names));
        } else if (property.is("Help")) {
            choice.help = text(property);
        } else if (property.is("Quiet")) {
            choice.is_quiet = true;
        } else if (std::ranges::none_of(known, [&](std::string_view name) { return property.is(name); })) {
            std::vector<std::string_view> all(known);
            all.insert(all.end(), rule_properties.begin(), rule_properties.end());
            reader_.unknown_key(property, all);
        }
    }
    return choice;
}

std::vector<ValueType> PropertyReader::value_types(Node takes) {
    std::vector<ValueType> types;
    for (const Node value : takes.values()) {
        const std::string words = value.text();
        for (const std::string_view word : split(words, " ")) {
            const std::size_t kind = index_of(value, word.substr(0, word.find_first_of("?*+")), value_type_names);
            types.push_back({static_cast<ValueType::Kind>(kind), word.ends_with('?') || word.ends_with('*'),
                             word.ends_with('*') || word.ends_with('+')});
        }
    }
    return types;
}

/// `{At 1}`, `{At key}`, `{At each}`, `{At each 1}` or `{At run}`, and `{After "word"}`.
ValuePosition PropertyReader::position(Node block) {
    ValuePosition at{.after = block["After"].value(0).text()};
    for (const Node value : block["At"].values()) {
        if (const auto index = value.integer(); index && *index >= 0) {
            at.index = static_cast<std::size_t>(*index);
        } else {
            at.kind = static_cast<ValuePosition::Kind>(index_of(value, value.text(), position_names));
        }
    }
    return at;
}

Choice PropertyReader::choice(Node one_of) {
    return {position(one_of), texts(one_of), rule_choice(one_of, {"At", "After", "Spelling"}),
            static_cast<bool>(one_of["Spelling"])};
}

KeyPolicy PropertyReader::key_policy(Node block, const KeyPolicy& earlier) {
    using Mode = KeyPolicy::Mode;
    // A shape that is closed reports typos anyway.
    if (block.is("Spelling") && earlier.mode == Mode::closed && is_first_version_) return earlier;
    KeyPolicy policy{.mode = block.is("Closed")     ? Mode::closed
                             : block.is("Spelling") ? Mode::typos
                                                    : Mode::open,
                     .rule = rule_choice(block, {"Noun", "After", "Learn"}),
                     .noun = block["Noun"].value(0).text(),
                     .after = block["After"].value(0).text(),
                     .learns = static_cast<bool>(block["Learn"])};
    if (const Node effect = block.value(0)) {
        policy.rule.effect = static_cast<Effect>(index_of(effect, effect.text(), effect_names));
    } else if (!policy.rule.effect && policy.rule.rule == nullptr) {
        policy.rule.effect = policy.mode == Mode::closed ? Effect::fatal : Effect::silent;
    }
    return policy;
}

const Binding* PropertyReader::binding(Node block) {
    const std::string kind = text(block);
    Binding* binding = kind.empty() ? nullptr : draft_.add_binding();
    if (binding == nullptr) return nullptr;
    const auto text_of = [&](std::string_view key) { return block[key] ? text(block[key]) : ""; };
    binding->declares = block.is("Declares");
    binding->kind = &draft_.name_kind(kind, mention(block.value(0)), false);
    binding->unknown = rule_choice(block, {"As", "At", "After", "Spelt", "Prefix", "Suffix", "Until", "Split", "Stop",
                                           "Except", "Within", "Parent", "Joins", "OwnText"});
    binding->label = text_of("As");
    binding->at = position(block);
    binding->prefix = text_of("Prefix");
    binding->suffix = text_of("Suffix");
    binding->until = text_of("Until");
    binding->separators = text_of("Split");
    binding->stops = texts(block["Stop"]);
    binding->except = texts(block["Except"]);
    binding->is_parent = static_cast<bool>(block["Parent"]);
    binding->joins = static_cast<bool>(block["Joins"]);
    binding->own_text_only = static_cast<bool>(block["OwnText"]);
    if (const Node spelt = block["Spelt"])
        binding->spelt = static_cast<Binding::Spelt>(index_of(spelt, text(spelt), spelt_names));
    if (const Node within = block["Within"])
        binding->within = static_cast<Binding::Within>(index_of(within, text(within), within_names));
    return binding;
}

BlockCheck PropertyReader::block_check(Node block) {
    BlockCheck check{.arguments = texts(block)};
    if (reader_.count(block, 1, static_cast<std::size_t>(-1), "{Check \"name\" ...}")) {
        check.name = check.arguments.front();
        check.arguments.erase(check.arguments.begin());
    }
    for (const Node property : block.blocks()) {
        if (!property.is("Declares") && !property.is("Refers")) {
            reader_.unknown_key(property, std::array<std::string_view, 2>{"Declares", "Refers"});
        } else if (const Binding* yielded = binding(property)) {
            check.bindings.push_back(yielded);
        }
    }
    return check;
}

void PropertyReader::read_namesakes(Node property, NameKind& kind) {
    const bool is_file = property.is("NamesakeFile");
    const NameKind* other = nullptr;
    for (const Node value : property.values()) {
        if (!is_file && other == nullptr) {
            other = &draft_.name_kind(value.text(), mention(value), false);
        } else if (std::string pattern = lower(value.text()); pattern.find('%') == std::string::npos) {
            raise(reader_, project_rule("bad-settings"), value, "this pattern has no `%` to stand for the name");
        } else {
            if (is_file && !pattern.starts_with('/')) pattern.insert(0, 1, '/');
            kind.namesakes.push_back({other, std::move(pattern)});
        }
    }
}

void PropertyReader::read_name_property(Node property, NameKind& kind) {
    if (property.is("About") || property.is("Plural")) {
        (property.is("About") ? kind.about : kind.plural) = text(property);
    } else if (property.is("Scope")) {
        kind.scope = static_cast<NameKind::Scope>(index_of(property, text(property), scope_names));
    } else if (property.is("Path")) {
        for (const Node path : property.values()) {
            const PathPattern pattern(path.text());
            const bool is_fallback = !pattern.is_absolute() && !pattern.has_wildcards() && kind.is_path();
            if (pattern.has_name() || is_fallback) kind.paths.push_back(pattern);
            if (!pattern.has_name() && !is_fallback)
                raise(reader_, project_rule("bad-settings"), path, "this path has no `%` to stand for the name");
        }
    } else if (property.is("Alias") && reader_.count(property, 2, 2, R"({Alias "written" "meant"})")) {
        kind.aliases.push_back({property.value(0).text(), property.value(1).text()});
    } else if (property.is("BuiltIn")) {
        for (const Node name : property.values()) kind.built_in.push_back(name.text());
    } else if (property.is("Namesake") || property.is("NamesakeFile")) {
        read_namesakes(property, kind);
    } else if (property.is("OnlyByName")) {
        for (const Node path : property.values()) kind.only_by_name.emplace_back(path.text());
    } else if (property.is("Needs")) {
        kind.needs = lower(property.value(0).text());
    } else if (property.is("NeedsFile")) {
        kind.needs_file = lower(text(property));
    } else if (property.is("Unique")) {
        kind.duplicate = rule_choice(property);
        kind.unique_in_parent = property.value(0).is("parent");
    }
    kind.is_internal = kind.is_internal || property.is("Internal");
    kind.case_matters = kind.case_matters || property.is("Case");
    kind.matches_tags = kind.matches_tags || property.is("Tags");
    kind.any_includer = kind.any_includer || property.is("AnyIncluder");
    kind.typos_only = kind.typos_only || property.is("Spelling");
}

void PropertyReader::read_name_kind(Node block) {
    const std::string name = text(block);
    if (name.empty()) return;
    NameKind& kind = draft_.name_kind(name, mention(block.value(0)), true);
    kind.unknown = rule_choice(block, {"About", "Plural", "Scope", "Path", "Alias", "BuiltIn", "Needs", "NeedsFile",
                                       "Unique", "Case", "Tags", "AnyIncluder", "Spelling", "Namesake", "NamesakeFile",
                                       "OnlyByName", "Internal"})
                       .over(kind.unknown);
    for (const Node property : block.blocks()) read_name_property(property, kind);
}

}  // namespace extkit
