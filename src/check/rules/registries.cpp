#include "check/rules/registries.hpp"

#include <algorithm>
#include <string>
#include <unordered_map>

#include "base/text.hpp"
#include "diagnostics/rules/names.hpp"
#include "diagnostics/rules/registries.hpp"
#include "diagnostics/rules/values.hpp"
#include "document/reporting.hpp"

namespace extkit {
namespace {

/// `{Check "included by" PATH}`. A file that something includes is no root, so this runs only on the others.
void check_included_by(BlockContext& at) {
    const Node first = at.block.blocks().front();
    if (!at.walk.reports() || !first || at.check.arguments.empty()) return;
    const std::string& includer = at.check.arguments.front();
    if (at.root.run.layers().find_file(includer) == nullptr) return;
    raise(at.root.reader, registry_rule("unused-registry"), first,
          Message("`{}` does not include `{}`, so the game does not read it", includer, at.root.path));
}

void check_protected(BlockContext& at) {
    const Node first = at.block.blocks().front();
    if (!at.walk.reports() || !first || at.root.file.layer == 0) return;
    raise(at.root.reader, registry_rule("protected-file"), first, Message("a mod may not replace `{}`", at.root.path));
}

/// Of the blocks in this one the first that fits is taken, so a key that is repeated never is.
void check_first_match(BlockContext& at) {
    if (!at.walk.reports() || at.block.blocks().empty()) return;
    std::unordered_map<std::string, Node> seen;
    for (const Node block : at.block.blocks()) {
        const auto [entry, is_new] = seen.try_emplace(lower(block.key()), block);
        if (is_new) continue;
        Reader::Report report =
            raise(at.root.reader, name_rule("duplicate-name"), block,
                  Message("there is already a rule for `{}`, so this one is never used", block.key()));
        report.help("merge the two, or remove this one").note(entry->second, "this one is used");
        if (Diagnostic* diagnostic = diagnostic_of(report))
            diagnostic->group = concat({at.check.name, "\n", entry->first, "\n", diagnostic->place.name()});
    }
}

/// `{Check "requires named" KEY NAME}`: the block must hold `{KEY "NAME"}`.
void check_requires_named(BlockContext& at) {
    if (!at.walk.reports() || at.root.incomplete || at.check.arguments.size() != 2) return;
    const std::string& key = at.check.arguments[0];
    const std::string& name = at.check.arguments[1];
    if (at.block.find(key, name) || !at.block[key]) return;
    raise(at.root.reader, value_rule("missing-key"), at.block, Message("there is no {} `{}`", key, name))
        .help("add it; the game falls back on that one");
}

constexpr BlockRule registry_block_rules[] = {{"included by", check_included_by},
                                              {"protected", check_protected},
                                              {"first match", check_first_match},
                                              {"requires named", check_requires_named}};

}  // namespace

Topic registry_topic() {
    return {.block_rules = registry_block_rules};
}

}  // namespace extkit
