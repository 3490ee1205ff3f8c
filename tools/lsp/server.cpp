#include "lsp/server.hpp"

#include <algorithm>
#include <exception>
#include <limits>

#include "base/disk.hpp"
#include "base/text.hpp"
#include "base/uri.hpp"
#include "extkit/version.hpp"
#include "lsp/ranges.hpp"
#include "lsp/requests.hpp"
#include "lsp/settings.hpp"

namespace extkit::lsp {
namespace {

Json capabilities() {
    constexpr int incremental = 2;
    const Object folders = {{"supported", true}, {"changeNotifications", true}};
    return Object{
        {"positionEncoding", "utf-16"},
        {"textDocumentSync", Object{{"openClose", true}, {"change", incremental}, {"save", true}}},
        {"definitionProvider", true},
        {"referencesProvider", true},
        {"hoverProvider", true},
        {"completionProvider", Object{{"triggerCharacters", Array{"{", "<", "(", "\"", "/"}}}},
        {"inlayHintProvider", true},
        {"codeActionProvider", Object{{"codeActionKinds", Array{"quickfix"}}}},
        {"documentFormattingProvider", true},
        {"documentSymbolProvider", true},
        {"foldingRangeProvider", true},
        {"workspace", Object{{"workspaceFolders", folders}}},
    };
}

std::string folder_of(const Json& uri) {
    const std::optional<std::string> path = path_of_uri(uri.text());
    return path ? absolute_path(*path) : "";
}

std::optional<std::int32_t> version_of(const Json& file) {
    using Bounds = std::numeric_limits<std::int32_t>;
    if (file["version"].kind() != Json::Kind::number) return std::nullopt;
    return static_cast<std::int32_t>(std::clamp<double>(file["version"].number(), Bounds::min(), Bounds::max()));
}

std::vector<ide::TextChange> changes_of(const Json& params) {
    std::vector<ide::TextChange> changes;
    for (const Json& each : params["contentChanges"].items()) {
        if (each["text"].kind() == Json::Kind::string)
            changes.push_back({read_range(each["range"]), each["text"].text()});
    }
    return changes;
}

void report_file_events(const Json& events, ide::Session& session) {
    constexpr std::uint32_t file_was_changed = 2;
    for (const Json& event : events.items()) {
        if (const auto path = path_of_uri(event["uri"].text()))
            session.file_changed(absolute_path(*path), event["type"].count() != file_was_changed);
    }
}

}  // namespace

Server::Server(ReadOptions options, Write write)
    : options_(std::move(options)), write_(std::move(write)), publisher_([this](std::string_view method, Json params) {
          send({{"method", method}, {"params", std::move(params)}});
      }) {}

void Server::receive(std::string_view bytes) {
    frames_.feed(bytes);
    while (const std::optional<std::string> body = has_exited_ ? std::nullopt : frames_.next()) handle(*body);
    if (stage_ == Stage::running && !has_exited_) publish();
}

void Server::publish() {
    try {
        publisher_.publish(session_);
    } catch (const std::exception& error) {
        publisher_.warn(std::string("cannot check: ") + error.what());
    }
}

void Server::handle(std::string_view body) {
    const std::optional<Json> message = parse_json(body);
    if (!message) return refuse({}, Error::not_json, "the message is not JSON");
    const Json& id = (*message)["id"];
    const std::string& method = (*message)["method"].text();
    const bool is_request = id.kind() == Json::Kind::number || id.kind() == Json::Kind::string;
    const bool is_answer = std::ranges::any_of(
        message->members(), [](const Json::Member& each) { return each.name == "result" || each.name == "error"; });
    if (method.empty()) {
        if (!is_answer) refuse(is_request ? id : Json(), Error::invalid_request, "the message has no method");
        return;
    }
    try {
        if (is_request) return handle_request(id, method, (*message)["params"]);
        handle_notification(method, (*message)["params"]);
    } catch (const std::exception& error) {
        if (is_request) return refuse(id, Error::internal, error.what());
        publisher_.warn(method + " failed: " + error.what());
    }
}

void Server::handle_request(const Json& id, const std::string& method, const Json& params) {
    if (stage_ == Stage::fresh) {
        if (method == "initialize") return answer(id, initialize(params));
        return refuse(id, Error::not_initialized, "`initialize` must come first");
    }
    if (stage_ == Stage::shut_down) return refuse(id, Error::invalid_request, "the server has been shut down");
    if (method == "initialize") return refuse(id, Error::invalid_request, "the server is initialized already");
    if (method == "shutdown") {
        publish();
        stage_ = Stage::shut_down;
        return answer(id, {});
    }
    const Feature* feature = find_feature(method);
    if (feature == nullptr) return refuse(id, Error::unknown_method, "there is no method " + code(method));

    const std::string& uri = params["textDocument"]["uri"].text();
    if (uri.empty()) return refuse(id, Error::invalid_params, "`textDocument.uri` is missing");
    if (feature->needs_position && params["position"]["line"].kind() != Json::Kind::number)
        return refuse(id, Error::invalid_params, "`position` is missing");
    // Fixes are those of the findings that the editor shows.
    if (feature->needs_findings) publish();
    std::optional<ide::View> view = ide::View::of(session_, uri, read_position(params["position"]));
    answer(id, view ? feature->answer({*view, params, client_}) : Json());
}

void Server::handle_notification(const std::string& method, const Json& params) {
    has_exited_ = method == "exit";
    if (stage_ != Stage::running) return;
    const Json& file = params["textDocument"];
    const std::string& uri = file["uri"].text();
    if (method == "initialized") ask_to_watch_files();
    if (method == "textDocument/didOpen") session_.open(uri, file["text"].text(), version_of(file));
    if (method == "textDocument/didChange") session_.change(uri, changes_of(params), version_of(file));
    if (method == "textDocument/didSave") session_.save(uri);
    if (method == "textDocument/didClose") session_.close(uri);
    if (method == "workspace/didChangeWatchedFiles") report_file_events(params["changes"], session_);
    if (method == "workspace/didChangeWorkspaceFolders") change_folders(params["event"]);
    if (const Json& settings = params["settings"]["extkit"]; method == "workspace/didChangeConfiguration" &&
                                                             !settings.is_null() &&
                                                             to_string(settings) != to_string(settings_)) {
        configure(settings);
    }
    if ((method == "textDocument/didOpen" || method == "textDocument/didChange") && session_.buffer(uri) != nullptr)
        publisher_.expect(uri);
}

Json Server::initialize(const Json& params) {
    stage_ = Stage::running;
    client_ = params["capabilities"];
    for (const Json& folder : params["workspaceFolders"].items()) folders_.push_back(folder_of(folder["uri"]));
    if (folders_.empty()) folders_.push_back(folder_of(params["rootUri"]));
    configure(params["initializationOptions"]);
    return Object{{"capabilities", capabilities()}, {"serverInfo", Object{{"name", "extkit"}, {"version", version()}}}};
}

void Server::configure(const Json& settings) {
    settings_ = settings;
    std::erase(folders_, "");
    ide::Settings read = read_settings(settings_, options_, folders_.empty() ? "." : folders_.front());
    for (const std::string& problem : read.problems) publisher_.warn(problem);
    session_.configure(std::move(read), folders_);
}

void Server::change_folders(const Json& event) {
    for (const Json& folder : event["removed"].items()) std::erase(folders_, folder_of(folder["uri"]));
    for (const Json& folder : event["added"].items()) folders_.push_back(folder_of(folder["uri"]));
    configure(Json(settings_));
}

void Server::ask_to_watch_files() {
    if (!client_["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"].is_true()) return;
    // Items have no extension, and any file may be one that another names.
    const Object everything = {{"globPattern", "**/*"}};
    const Object registration = {{"id", "files"},
                                 {"method", "workspace/didChangeWatchedFiles"},
                                 {"registerOptions", Object{{"watchers", Array{everything}}}}};
    send({{"id", "watch"},
          {"method", "client/registerCapability"},
          {"params", Object{{"registrations", Array{registration}}}}});
}

void Server::send(Object members) {
    members.insert(members.begin(), {"jsonrpc", "2.0"});
    write_(framed(to_string(Json(std::move(members)))));
}

void Server::answer(const Json& id, Json result) {
    Object members = {{"id", id}};
    members.push_back({"result", std::move(result)});
    send(std::move(members));
}

void Server::refuse(const Json& id, Error error, std::string message) {
    send({{"id", id}, {"error", Object{{"code", static_cast<int>(error)}, {"message", std::move(message)}}}});
}

}  // namespace extkit::lsp
