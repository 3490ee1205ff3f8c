#include "lsp/editor.hpp"

#include <iterator>

#include <fmt/format.h>

#include "base/uri.hpp"
#include "lsp/ranges.hpp"

namespace extkit::test {
namespace {

using lsp::Array;
using lsp::Json;
using lsp::Object;

std::string start_of(const Json& holder) {
    const Json& start = holder["range"]["start"];
    return fmt::format("{}:{}", start["line"].count(), start["character"].count());
}

}  // namespace

Editor::Editor(const TempFolder& folder, std::string_view settings, std::string_view abilities, const Lines& folders)
    : folder_(folder), server_({}, [this](std::string_view bytes) { replies_.feed(bytes); }) {
    Array opened;
    for (const std::string& name : folders) opened.emplace_back(Object{{"uri", uri(name)}, {"name", name}});
    request("initialize", Object{{"rootUri", uri("")},
                                 {"workspaceFolders", opened},
                                 {"capabilities", lsp::parse_json(abilities).value()},
                                 {"initializationOptions", lsp::parse_json(settings).value()}});
    notify("initialized", {});
}

Json Editor::last(const std::string& method) const {
    return received.contains(method) ? std::prev(received.upper_bound(method))->second : Json();
}

std::string Editor::uri(const std::string& name) const {
    return uri_of_path(folder_.path(name));
}

std::vector<Json> Editor::send(std::string_view bytes) {
    server_.receive(bytes);
    std::vector<Json> messages;
    while (const auto body = replies_.next()) {
        const Json& message = messages.emplace_back(lsp::parse_json(*body).value());
        const Json& params = message["params"];
        if (message["method"].text() == "textDocument/publishDiagnostics")
            diagnostics[params["uri"].text()] = params["diagnostics"];
        if (message["method"].text() == "window/showMessage")
            (params["type"].count() == 2 ? warnings : notices).push_back(folder_.relative(params["message"].text()));
        received.emplace(message["method"].text(), params);
    }
    return messages;
}

void Editor::notify(std::string_view method, const Json& params) {
    send(lsp::framed(to_string(Json(Object{{"method", method}, {"params", params}}))));
}

Json Editor::request(std::string_view method, const Json& params) {
    const Json message = Object{{"id", 1}, {"method", method}, {"params", params}};
    for (const Json& reply : send(lsp::framed(to_string(message)))) {
        if (reply["id"].count() == 1) return reply["error"].is_null() ? reply["result"] : reply;
    }
    return Object{{"error", "no reply"}};
}

void Editor::open(const std::string& name) {
    type(name, folder_.read(name));
}

void Editor::type(const std::string& name, std::string text) {
    const std::size_t mark = std::min(text.find('|'), text.size());
    text.erase(mark, 1);
    cursor_ = lsp::to_json(ide::Positions(text).position(mark));
    current_ = name;
    if (texts_.insert_or_assign(name, text).second) {
        notify("textDocument/didOpen", Object{{"textDocument", Object{{"uri", uri(name)}, {"text", text}}}});
    } else {
        notify("textDocument/didChange", Object{{"textDocument", Object{{"uri", uri(name)}}},
                                                {"contentChanges", Array(1, Object{{"text", text}})}});
    }
}

void Editor::save() {
    folder_.write(current_, texts_.at(current_));
    notify("textDocument/didSave", Object{{"textDocument", Object{{"uri", uri(current_)}}}});
}

void Editor::close(const std::string& name) {
    texts_.erase(name);
    notify("textDocument/didClose", Object{{"textDocument", Object{{"uri", uri(name)}}}});
}

void Editor::report_on_disk(const std::string& name, int type) {
    notify("workspace/didChangeWatchedFiles",
           Object{{"changes", Array(1, Object{{"uri", uri(name)}, {"type", type}})}});
}

Json Editor::ask(std::string_view method, Object further) {
    further.push_back({"textDocument", Object{{"uri", uri(current_)}}});
    further.push_back({"position", cursor_});
    return request(method.starts_with("extkit") ? std::string(method) : fmt::format("textDocument/{}", method),
                   further);
}

Lines Editor::places(std::string_view method, Object further) {
    const Json found = ask(method, std::move(further));
    Lines lines;
    for (const Json& place : found.items())
        lines.push_back(folder_.relative(path_of_uri(place["uri"].text()).value()) + " " + start_of(place));
    return lines;
}

Lines Editor::findings(const std::string& name) {
    Lines lines;
    for (const Json& finding : diagnostics[uri(name)].items())
        lines.push_back(finding["code"].text() + " " + start_of(finding));
    return lines;
}

std::string Editor::edited(const Json& edits) const {
    ide::Buffer buffer{.text = texts_.at(current_)};
    for (auto edit = edits.items().rbegin(); edit != edits.items().rend(); ++edit)
        buffer.apply({lsp::read_range((*edit)["range"]), (*edit)["newText"].text()});
    return buffer.text;
}

Lines each(const Json& list, std::string_view member) {
    Lines texts;
    for (const Json& item : list.items()) texts.push_back(item[member].text());
    return texts;
}

}  // namespace extkit::test
