#include "ide/texts.hpp"

#include "check/jobs/namesakes.hpp"
#include "ide/session/encodings.hpp"

namespace extkit::ide {
namespace {

/// A catalogue may write one text as several strings.
std::string wording_at(const extkit::FileRange& place) {
    const std::string_view written = place.file->bytes().substr(place.offset, place.length);
    const SyntaxTree syntax = parse(written);
    std::string bytes;
    for (const Token& token : syntax.tokens) {
        if (token.kind == Token::Kind::string) bytes += decode_string(syntax.spelling(token));
    }
    return part_to_utf8(written.starts_with('"') ? bytes : written, place.file->bytes());
}

std::string text_with_key(NameIndex& index, const NameKind& kind, std::string_view key) {
    const std::span<const Declaration> found = index.names(kind).find(key);
    if (found.empty() || found.back().root == nullptr) return {};
    // The highest layer comes last.
    const RootSymbols& root = *found.back().root;
    for (const extkit::Symbol& symbol : root.all()) {
        if (symbol.is("wording", "shown") && root.key(symbol) == key) return wording_at(root.place(symbol));
    }
    return {};
}

}  // namespace

std::string text_for(NameIndex& index, const GameName& name) {
    const NameKind* texts = index.schema().name_kind("text");
    if (name.kind == texts) return text_with_key(index, *texts, name.key);
    for (const NamesakeFound& each : namesakes_of(index, *name.kind, name.key)) {
        if (each.kind != nullptr && each.kind == texts) return text_with_key(index, *texts, each.name);
    }
    return {};
}

}  // namespace extkit::ide
