#include "schema/walk.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "base/typo.hpp"
#include "diagnostics/rules/entities.hpp"
#include "diagnostics/rules/values.hpp"
#include "document/reporting.hpp"

namespace extkit {
namespace {

const TypeWord* type_named(const Shape& shape, Node item) {
    if (kind_of(item) != Node::Kind::word) return nullptr;
    const auto found = std::ranges::find_if(shape.types, [&](const TypeWord& type) { return item.is(type.name); });
    return found != shape.types.end() ? &*found : nullptr;
}

}  // namespace

NodeRange::Iterator first_value_at(Node block, const ValuePosition& at) {
    NodeRange::Iterator value = first_value(block);
    if (!at.after.empty()) {
        while (*value && !(kind_of(*value) == Node::Kind::word && (*value).is(at.after))) ++value;
        if (*value) ++value;
    }
    for (std::size_t skipped = 0; skipped < at.index && *value; ++skipped) step(value);
    return value;
}

Walk::Walk(Reader& reader, const FileKind& file, WalkOptions options)
    : reader_(reader), tree_(detail::Access::tree(reader.document())), file_(file), options_(std::move(options)) {}

void Walk::run() {
    block_ = reader_.document().root();
    levels_.push_back({.block = block_, .shape = file_.shape});
    const bool goes_on = apply(*file_.shape, block_);
    levels_.clear();
    if (goes_on) enter(block_, *file_.shape);
    while (!levels_.empty()) {
        if (levels_.back().step != Level::none) end_step();
        const Node block = *levels_.back().next;
        if (!block) {
            leave();
            continue;
        }
        step(levels_.back().next);
        if (levels_.size() == 1 && file_.is_single_block) levels_.back().next = {};
        if (levels_.back().is_on_trail) {
            if (options_.difference == nullptr) begin_step(block);
            if (options_.difference != nullptr && repeats_step(block)) continue;
        }
        if (options_.sections != nullptr && repeats_section(block)) continue;
        visit(block);
    }
    if (options_.sections != nullptr) reach_section(tree_.nodes.front().end);
    if (file_.is_single_block && options_.reports) check_single_block();
}

void Walk::enter(Node block, const Shape& shape) {
    if (options_.reports && !shape.required.empty()) check_required_keys(block, shape);
    if (!shape.has_keys()) return;
    Level level{block, &shape, first_block(block), parent_};
    const TypeWord* type = nullptr;
    if (!shape.types.empty()) {
        // The last word wins, so that a template can override the one that opens the file.
        Node word;
        for (const Node item : block.items()) {
            if (const TypeWord* named = type_named(shape, item)) std::tie(type, word) = std::tie(named, item);
        }
        ++outside_looks_;
        const bool is_whole = block.id() != 0;
        if (is_whole && options_.reports) check_type_words(block, shape);
        if (type != nullptr && type->is_unchecked) return;
        if (is_whole && type != nullptr && !type->is_actor && !tree_.incomplete) level.plain_type = word;
    }
    level.is_loose = block.id() == 0 && tree_.is_fragment && type == nullptr;
    level.is_on_trail = is_on_trail(level);
    levels_.push_back(level);
}

void Walk::visit(Node block) {
    const KeyMatch match = look_up(*levels_.back().shape, block, {});
    if (options_.on_block) options_.on_block(block, match);
    const Shape* shape = match.shape();
    if (shape == nullptr) return;
    block_ = block;
    parent_ = levels_.back().parent;
    if (shape->actors_only && levels_.back().plain_type && options_.reports) report_actor_key(block);
    if (!apply(*shape, block)) return;
    if (const Node value = variant_value(*shape, block)) {
        const KeyMatch variant = look_up(*shape->variants, value, shape->name);
        if (variant.shape() != nullptr && !apply(*variant.shape(), block)) return;
        shape = inner_shape(*shape, variant);
    }
    if (shape == nullptr || (options_.entered_shapes != nullptr && !(*options_.entered_shapes)[shape->id])) return;
    // Most blocks hold only values.
    if (!shape->has_keys() && shape->required.empty()) return;
    if (!enter_or_pass_over(block, *shape)) enter(block, *shape);
}

bool Walk::apply(const Shape& shape, Node block) {
    if (shape.takes && !check_values(block, shape)) return false;
    if (const Node value = shape.blocks_only && options_.reports && !has_error(block) ? *first_value(block) : Node()) {
        report(*shape.blocks_only, value_rule("stray-value"), value,
               block.id() == 0
                   ? Message("`{}` stands outside all blocks", value.text())
                   : Message("`{}` stands loose in `{}`, which holds only blocks", value.text(), block.key()));
    }
    for (const Choice& choice : shape.choices) check_choice(block, choice);
    for (const Binding* binding : shape.bindings) yield_from(*binding, block);
    for (const BlockCheck& check : shape.checks) {
        if (options_.run_check) options_.run_check(*this, check, block);
    }
    return true;
}

bool Walk::check_values(Node block, const Shape& shape) {
    const std::vector<ValueType>& wanted = *shape.takes;
    const auto least = static_cast<std::size_t>(std::ranges::count(wanted, false, &ValueType::optional));
    const std::size_t most = !wanted.empty() && wanted.back().repeats ? static_cast<std::size_t>(-1) : wanted.size();
    std::size_t found = 0;
    for (auto next = first_value(block); *next; step(next)) ++found;
    if (found < least || found > most) return reader_.count(block, least, most, usage_of(shape), Severity::warning);

    std::size_t index = 0;
    for (auto next = first_value(block); *next; step(next)) {
        const Node value = *next;
        const ValueType::Kind kind = wanted[std::min(index++, wanted.size() - 1)].kind;
        // A number of a few digits is finite, which saves reading it.
        const bool is_plain = kind_of(value) == Node::Kind::integer && detail::spelling_of(value).size() < 18;
        if (is_plain) continue;
        if (kind == ValueType::Kind::number && !reader_.number(value)) return false;
        if (kind == ValueType::Kind::integer && !reader_.integer(value)) return false;
    }
    return true;
}

void Walk::check_choice(Node block, const Choice& choice) {
    const bool is_key = choice.at.kind == ValuePosition::Kind::key;
    for (auto next = is_key ? first_item(block) : first_value_at(block, choice.at); *next; step(next)) {
        const Node value = *next;
        const auto is_value = [&](const std::string& known) {
            return value.is(known) || detail::spelling_of(value) == known;
        };
        if (std::ranges::none_of(choice.values, is_value)) {
            const std::string text = value.text();
            if (options_.learns != nullptr) options_.learns->add(&choice, text);
            const auto is_meant = [&](const std::string& known) { return is_typo_of(text, known); };
            const bool is_wrong = options_.reports && !has_error(block) && text.find('%') == std::string::npos &&
                                  (!choice.typos_only || std::ranges::any_of(choice.values, is_meant));
            if (is_wrong && (base_keys() == nullptr || !base_keys()->has(&choice, text, false))) {
                constexpr std::size_t most_listed = 16;
                Reader::Report wrong = report(choice.rule, value_rule("unknown-value"), value,
                                              Message("`{}` does not take `{}`", block.key(), text));
                const std::vector<std::string_view> known(choice.values.begin(), choice.values.end());
                if (known.size() <= most_listed && choice.rule.help.empty()) wrong.help("expected " + listed(known));
                // One operator is not a misspelling of another.
                if (text.find_first_not_of("<>=!") != std::string::npos) wrong.suggest(known);
            }
        }
        if (choice.at.kind != ValuePosition::Kind::each) break;
    }
}

void Walk::check_type_words(Node block, const Shape& shape) {
    for (const Node item : block.items()) {
        if (kind_of(item) != Node::Kind::word || type_named(shape, item) != nullptr || has_error(block)) continue;
        std::vector<std::string_view> types;
        types.reserve(shape.types.size());
        for (const TypeWord& type : shape.types) types.push_back(type.name);
        raise(reader_, entity_rule("unknown-entity-type"), item,
              Message("`{}` is not a type of {}", item.text(), file_.name))
            .help(item == *first_item(block) ? "write " + listed(types) : "if it is a comment, start it with `;`")
            .suggest(types);
        return;
    }
}

void Walk::check_single_block() {
    const Node root = reader_.document().root();
    auto blocks = root.blocks().begin();
    const Node outer = *blocks;
    if (!outer || !*++blocks || has_error(root) || has_error(outer)) return;
    raise(reader_, entity_rule("outside-block"), *blocks, "this stands after the end of the file's outer block")
        .note(outer, "that block opens here");
}

}  // namespace extkit
