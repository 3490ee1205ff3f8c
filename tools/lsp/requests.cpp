#include "lsp/requests.hpp"

#include <algorithm>
#include <utility>

#include "base/disk.hpp"
#include "ide/features.hpp"
#include "lsp/diagnostics.hpp"
#include "lsp/ranges.hpp"

namespace extkit::lsp {
namespace {

template <typename Value, typename Convert>
Array array_of(const std::vector<Value>& values, Convert convert) {
    Array items;
    items.reserve(values.size());
    for (const Value& value : values) items.push_back(convert(value));
    return items;
}

template <typename Value>
Array array_of(const std::vector<Value>& values) {
    return array_of(values, [](const Value& value) { return to_json(value); });
}

Json markup(const std::string& markdown) {
    return Object{{"kind", "markdown"}, {"value", markdown}};
}

Json locations(const std::vector<ide::FileRange>& places) {
    return places.empty() ? Json() : Json(array_of(places));
}

Json definition(const Request& request) {
    return locations(ide::definition(request.view));
}

Json references(const Request& request) {
    return locations(ide::references(request.view, request.params["context"]["includeDeclaration"].is_true()));
}

Json prepare_rename(const Request& request) {
    const std::optional<ide::RenamePrompt> prompt = ide::rename_prompt(request.view);
    if (!prompt) return {};
    return Object{{"range", to_json(prompt->range)}, {"placeholder", prompt->name}};
}

bool lists(const Json& list, std::string_view word) {
    return std::ranges::count(list.items(), word, &Json::text) > 0;
}

Json rename_symbol(const Request& request) {
    const ide::Renaming renaming = ide::rename(request.view, request.params["newName"].text());
    const Json& abilities = request.client.abilities["workspace"]["workspaceEdit"];
    request.refusal = renaming.refusal;
    if (!renaming.moves.empty() && !lists(abilities["resourceOperations"], "rename"))
        request.refusal = "files would have to be renamed, which this editor cannot do; use `extkit rename`";
    if (renaming.moves.empty() && !abilities["documentChanges"].is_true()) {
        Object changes;
        for (const ide::Renaming::FileEdits& file : renaming.files) changes.push_back({file.uri, array_of(file.edits)});
        return Object{{"changes", std::move(changes)}};
    }
    Array changes = array_of(renaming.files, [](const ide::Renaming::FileEdits& file) -> Json {
        const Object document = {{"uri", file.uri}, {"version", file.version ? Json(*file.version) : Json()}};
        return Object{{"textDocument", document}, {"edits", array_of(file.edits)}};
    });
    for (const ide::Renaming::Move& move : renaming.moves)
        changes.emplace_back(Object{{"kind", "rename"}, {"oldUri", move.from}, {"newUri", move.to}});
    return Object{{"documentChanges", std::move(changes)}};
}

Json hover(const Request& request) {
    const std::optional<ide::Hover> found = ide::hover(request.view);
    if (!found) return {};
    return Object{{"contents", markup(found->markdown)}, {"range", to_json(found->range)}};
}

/// The protocol's `CompletionItemKind`.
int kind_number(ide::Completion::Kind kind) {
    using Kind = ide::Completion::Kind;
    switch (kind) {
        case Kind::macro: return 3;
        case Kind::argument: return 6;
        case Kind::key: return 10;
        case Kind::keyword: return 14;
        case Kind::file: return 17;
        case Kind::symbol: return 18;
        case Kind::folder: return 19;
        case Kind::choice: break;
    }
    return 20;
}

Json completion(const Request& request) {
    constexpr int snippet_format = 2;
    const bool takes_snippets =
        request.client.abilities["textDocument"]["completion"]["completionItem"]["snippetSupport"].is_true();
    const auto choices = ide::completions(request.view);
    if (!choices) return {};
    return array_of(*choices, [&](const ide::Completion& choice) {
        const bool is_snippet = takes_snippets && !choice.snippet.empty();
        ide::TextEdit edit = choice.edit;
        if (is_snippet) edit.text = choice.snippet;
        Json item = Object{{"label", choice.label}, {"kind", kind_number(choice.kind)}, {"textEdit", to_json(edit)}};
        if (is_snippet) item.add("insertTextFormat", snippet_format);
        if (!choice.detail.empty()) item.add("detail", choice.detail);
        if (!choice.markdown.empty()) {
            item.add("documentation", markup(choice.markdown));
        } else if (!choice.comment.empty()) {
            item.add("documentation", choice.comment);
        }
        return item;
    });
}

Json inlay_hints(const Request& request) {
    return array_of(ide::hints(request.view, read_range(request.params["range"])), [](const ide::Hint& hint) -> Json {
        constexpr int parameter = 2;
        return Object{{"position", to_json(hint.position)},
                      {"label", hint.label + ":"},
                      {"kind", parameter},
                      {"paddingRight", true}};
    });
}

Json code_actions(const Request& request) {
    const Json& only = request.params["context"]["only"];
    if (!only.items().empty() && !lists(only, "quickfix") && !lists(only, "")) return Array();
    const ide::Range range = read_range(request.params["range"]).value_or(ide::Range{});
    return array_of(ide::quick_fixes(request.view, range), [&](const ide::QuickFix& fix) -> Json {
        return Object{{"title", fix.title},
                      {"kind", "quickfix"},
                      {"diagnostics", Array(1, diagnostic(fix.finding))},
                      {"edit", Object{{"changes", Object{{request.view.uri, array_of(fix.edits)}}}}},
                      {"isPreferred", fix.is_safe}};
    });
}

Json formatting(const Request& request) {
    const ide::Formatting formatted = ide::formatting(request.view);
    if (formatted.refusal.empty()) return array_of(formatted.edits);
    const std::string name(name_of(request.view.parsed->source.name()));
    request.client.show(Client::Level::info, "`" + name + "` was not formatted: " + formatted.refusal);
    return {};
}

/// The protocol's `SymbolKind`.
int kind_number(ide::OutlineEntry::Kind kind) {
    using Kind = ide::OutlineEntry::Kind;
    switch (kind) {
        case Kind::include: return 1;
        case Kind::row: return 8;
        case Kind::define: return 12;
        case Kind::block: break;
    }
    return 23;
}

Json document_symbol(const ide::OutlineEntry& entry) {
    Json json = Object{{"name", entry.name},
                       {"kind", kind_number(entry.kind)},
                       {"range", to_json(entry.range)},
                       {"selectionRange", to_json(entry.name_range)}};
    if (!entry.children.empty()) json.add("children", array_of(entry.children, document_symbol));
    if (!entry.detail.empty()) json.add("detail", entry.detail);
    return json;
}

Json document_symbols(const Request& request) {
    return array_of(ide::outline(request.view), document_symbol);
}

Json folding_ranges(const Request& request) {
    return array_of(ide::folding(request.view), [](const ide::Fold& fold) {
        Json json = Object{{"startLine", fold.first_line}, {"endLine", fold.last_line}};
        if (fold.is_comment) json.add("kind", "comment");
        return json;
    });
}

/// Our own request: what the file yields, and the root that it was read through.
Json expansion(const Request& request) {
    return Object{{"text", ide::expansion(request.view)}, {"root", request.view.document().file()}};
}

constexpr Feature features[] = {
    {.method = "textDocument/definition", .answer = definition, .needs_position = true},
    {.method = "textDocument/references", .answer = references, .needs_position = true},
    {.method = "textDocument/prepareRename", .answer = prepare_rename, .needs_position = true},
    {.method = "textDocument/rename", .answer = rename_symbol, .needs_position = true},
    {.method = "textDocument/hover", .answer = hover, .needs_position = true},
    {.method = "textDocument/completion", .answer = completion, .needs_position = true},
    {.method = "textDocument/inlayHint", .answer = inlay_hints},
    {.method = "textDocument/codeAction", .answer = code_actions, .needs_findings = true},
    {.method = "textDocument/formatting", .answer = formatting},
    {.method = "textDocument/documentSymbol", .answer = document_symbols},
    {.method = "textDocument/foldingRange", .answer = folding_ranges},
    {.method = "extkit/expand", .answer = expansion},
};

}  // namespace

const Feature* find_feature(std::string_view method) {
    const Feature* found = std::ranges::find(features, method, &Feature::method);
    return found != std::end(features) ? found : nullptr;
}

}  // namespace extkit::lsp
