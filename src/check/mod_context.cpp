#include "check/mod_context.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace extkit {
namespace {

std::uint32_t first_round_of(const Symbol& symbol) {
    return static_cast<std::uint32_t>(std::countr_zero(symbol.rounds));
}

}  // namespace

std::vector<const RootSymbols*> ModContext::roots_together(std::span<const FileKind* const> kinds) {
    std::vector<const File*> files;
    for (const RootSymbols* root : all_roots) {
        if (std::ranges::count(kinds, root->kind) > 0) files.push_back(root->file);
    }
    return index.roots(files);
}

Diagnostic& ModContext::raise(const Rule& rule, const RootSymbols& root, const Symbol& symbol, Message message) {
    raised.push_back({&root, first_round_of(symbol),
                      std::make_shared<Diagnostic>(rule, root.place(symbol), std::move(message)), symbol.trace});
    return *raised.back().diagnostic;
}

void ModContext::raise_again(std::size_t position, const RootSymbols& root, const Symbol& symbol) {
    raised.push_back({&root, first_round_of(symbol), raised[position].diagnostic, symbol.trace, root.place(symbol)});
}

Diagnostic& ModContext::raise(const Rule& rule, const RootSymbols& root, Message message) {
    raised.push_back({&root, 0, std::make_shared<Diagnostic>(rule, root.start(), std::move(message)), nullptr});
    return *raised.back().diagnostic;
}

Diagnostic& ModContext::raise(const Rule& rule, FileRange place, Message message) {
    raised.push_back({nullptr, 0, std::make_shared<Diagnostic>(rule, std::move(place), std::move(message)), nullptr});
    return *raised.back().diagnostic;
}

bool ModContext::can_check(std::string_view check, std::string_view path) {
    std::string why = run.why_unchecked(path);
    if (why.empty()) return true;
    skip(check, why);
    return false;
}

}  // namespace extkit
