#include <algorithm>
#include <utility>

#include "base/suggest.hpp"
#include "base/text.hpp"
#include "base/typo.hpp"
#include "diagnostics/rules/entities.hpp"
#include "diagnostics/rules/values.hpp"
#include "document/reporting.hpp"
#include "schema/walk.hpp"

namespace extkit {
namespace {

/// `{#key` has lost its key, and `single-hash` reports that.
bool has_tag(Node at) {
    return at.kind() == Node::Kind::block && detail::spelling_of(at).size() > 2;
}

std::vector<std::string_view> listed_keys(const Shape& table) {
    return table.keys ? table.keys->names() : std::vector<std::string_view>();
}

std::string_view surely_meant(std::string_view written, const std::vector<std::string_view>& known) {
    const auto found = std::ranges::find_if(known, [&](std::string_view name) { return is_typo_of(written, name); });
    return found != known.end() ? *found : std::string_view();
}

}  // namespace

const LearnedKeys* Walk::base_keys() {
    ++outside_looks_;
    return options_.base_keys ? &options_.base_keys() : nullptr;
}

const Shape* Walk::check_word(const Shape& words, Node word) {
    return look_up(words, word, words.name).shape();
}

/// `noun` is what a variant is called, unless its shape has a word of its own. It is empty for the key of a block.
KeyMatch Walk::look_up(const Shape& holder, Node at, std::string_view noun) {
    const KeyMatch match = match_key(holder, at);
    if (options_.learns != nullptr) options_.learns->add(match);
    const KeyPolicy& policy = match.table->unknown;
    if (match.is_known() || !options_.reports || policy.mode <= KeyPolicy::Mode::open) return match;

    const bool is_block = at.kind() == Node::Kind::block;
    if (Reader::has_error(is_block ? at : block_) || has_tag(at)) return match;
    // An unfilled placeholder is reported as such.
    if ((!is_block || at.items().front().kind() == Node::Kind::string) &&
        match.name.find('%') != std::string_view::npos)
        return match;

    if (!policy.noun.empty()) noun = policy.noun;
    if (match.has_wrong_case) {
        if (!base_has(match)) {
            report_key(match, at,
                       Message("letter case matters here, so `{}` is not `{}`", match.name, match.listed->name))
                .suggest(std::span(&match.listed->name, 1));
        }
    } else if (policy.mode == KeyPolicy::Mode::closed) {
        report_unknown(match, at, noun);
    } else {
        report_typo(match, at, noun);
    }
    return match;
}

void Walk::report_unknown(const KeyMatch& match, Node at, std::string_view noun) {
    const Level& level = levels_.back();
    const bool is_block = at.kind() == Node::Kind::block;
    std::vector<std::string_view> known = listed_keys(*match.table);
    if (is_block && level.is_loose) {
        if (file_.also != nullptr && file_.also->find(match.name) != nullptr) return;
        if (file_.also != nullptr) report_typo({file_.also, match.name}, at, noun);
        constexpr std::size_t shortest_telling = 5;
        if (match.name.size() < shortest_telling || closest(match.name, known).empty()) return;
    }
    if (base_has(match)) return;
    if (match.listed != nullptr) {
        raise(reader_, entity_rule("other-game-key"), at,
              Message("the {} `{}` belongs to the other game", noun.empty() ? "key" : noun, match.name));
        return;
    }
    const bool is_outermost = levels_.size() == (file_.is_single_block ? 2 : 1);
    const Message message = match.name.empty() ? Message("this block has no key")
                            : !noun.empty()    ? Message("there is no {} `{}`", noun, match.name)
                            : is_outermost     ? Message("{} has no key `{}`", with_article(file_.name), match.name)
                            : level.block.id() == 0
                                ? Message("{} does not start with `{}`", with_article(file_.name), match.name)
                                : Message("`{}` has no key `{}`", level.block.key(), match.name);
    Reader::Report unknown = report_key(match, at, message);
    constexpr std::size_t most_listed = 12;
    if (!known.empty() && known.size() <= most_listed && match.table->unknown.rule.help.empty())
        unknown.help("expected " + listed(known));
    if (const LearnedKeys* learned = base_keys())
        std::ranges::copy(learned->unlisted(match.table_identity()), std::back_inserter(known));
    unknown.suggest(known);
}

void Walk::report_typo(const KeyMatch& match, Node at, std::string_view noun) {
    if (match.listed != nullptr) return;
    std::string_view meant = match.table->keys ? surely_meant(match.name, match.table->keys->names()) : "";
    if (meant.empty() && match.table->unknown.learns && base_keys() != nullptr)
        meant = surely_meant(match.name, base_keys()->unlisted(match.table_identity()));
    if (meant.empty() || base_has(match)) return;
    report_key(match, at, Message("unknown {} `{}`", noun.empty() ? "key" : noun, match.name))
        .suggest(std::span(&meant, 1));
}

Reader::Report Walk::report(const RuleChoice& choice, const Rule& usual, Node at, Message message) {
    Reader::Report raised = raise(reader_, choice.rule != nullptr ? *choice.rule : usual, at, std::move(message));
    if (Diagnostic* diagnostic = diagnostic_of(raised)) choice.adjust(*diagnostic);
    return raised;
}

Reader::Report Walk::report_key(const KeyMatch& match, Node at, Message message) {
    const bool is_part = at.kind() == Node::Kind::block && match.name.size() < at.key().size();
    Reader::Report raised = report(match.table->unknown.rule, value_rule("unknown-key"),
                                   is_part ? at.items().front() : at, std::move(message));
    return is_part ? raised.within(at.key().size() - match.name.size(), match.name.size()) : raised;
}

void Walk::check_required_keys(Node block, const Shape& shape) {
    ++outside_looks_;
    if (tree_.incomplete || tree_.is_fragment) return;
    for (const RequiredKey& required : shape.required) {
        // A key that is misspelt is reported as that.
        const auto is_there = [&](Node inner) {
            return required.any_of.empty() || std::ranges::any_of(required.any_of, [&](const std::string& key) {
                       return inner.is(key) || is_typo_of(inner.key(), key);
                   });
        };
        if (std::any_of(block.blocks().begin(), NodeRange::Iterator(), is_there)) continue;
        std::string keys;
        for (const std::string& key : required.any_of) keys += (keys.empty() ? "" : " or ") + code(key);
        const std::string holder = block.id() == 0 ? "this file" : code(block.key());
        report(required.rule, value_rule("missing-key"), block,
               keys.empty() ? Message("{} is empty", holder) : Message("{} has no {}", holder, keys));
    }
}

void Walk::report_actor_key(Node block) {
    const Node type = std::exchange(levels_.back().plain_type, {});
    raise(reader_, entity_rule("actor-key"), block,
          Message("only an actor takes `{}`, and this is `{}`", block.key(), type.text()))
        .note(type, "the type is set here");
}

}  // namespace extkit
