#include <charconv>
#include <cstddef>
#include <string>
#include <unordered_set>

#include "check/rules/scripts/scripts.hpp"
#include "diagnostics/rules/scripts.hpp"

namespace extkit {
namespace {

void check_name_limit(ModContext& mod, const RootSymbols& root, const NameKind& kind, std::size_t limit) {
    std::unordered_set<std::string_view> names;
    const Symbol* first_over = nullptr;
    for (const Symbol& symbol : root.all()) {
        // Text under a `mod` flag is left out, since not all flags are on together.
        if (&symbol.kind() != &kind || (symbol.rounds & 1U) == 0) continue;
        if (names.insert(root.key(symbol)).second && names.size() == limit + 1) first_over = &symbol;
    }
    if (first_over == nullptr) return;
    mod.raise(script_rule("too-many-script-names"), root, *first_over,
              Message("the scripts name {} {}, and `{}` is the first over the limit of {}",
                      std::to_string(names.size()), kind.plural, root.name(*first_over), std::to_string(limit)));
}

}  // namespace

std::optional<std::size_t> script_name_limit(const FileKind& file, std::string_view kind) {
    for (const BlockCheck& check : file.shape->checks) {
        if (check.name != name_limit_check || check.arguments.size() != 2 || check.arguments[0] != kind) continue;
        const std::string& number = check.arguments[1];
        std::size_t limit = 0;
        if (std::from_chars(number.data(), number.data() + number.size(), limit).ec == std::errc()) return limit;
    }
    return std::nullopt;
}

void check_script_limits(ModContext& mod) {
    for (const RootSymbols* root : mod.roots) {
        if (!is_entity_script(*root)) continue;
        for (const NameKind& kind : mod.index.schema().name_kinds()) {
            if (kind.scope != NameKind::Scope::game) continue;
            if (const auto limit = script_name_limit(*root->kind, kind.name))
                check_name_limit(mod, *root, kind, *limit);
        }
    }
}

}  // namespace extkit
