#include "lsp/server.hpp"

#include <algorithm>
#include <exception>
#include <limits>
#include <utility>

#include "base/disk.hpp"
#include "base/text.hpp"
#include "base/uri.hpp"
#include "extkit/version.hpp"
#include "lsp/mod_requests.hpp"
#include "lsp/ranges.hpp"
#include "lsp/requests.hpp"

namespace extkit::lsp {
namespace {

Json capabilities() {
    constexpr int incremental = 2;
    const Object folders = {{"supported", true}, {"changeNotifications", true}};
    const Object served = {{"schemes", Array(1, ide::archive_scheme)}};
    return Object{
        {"positionEncoding", "utf-16"},
        {"textDocumentSync", Object{{"openClose", true}, {"change", incremental}, {"save", true}}},
        {"definitionProvider", true},
        {"referencesProvider", true},
        {"renameProvider", Object{{"prepareProvider", true}}},
        {"workspaceSymbolProvider", true},
        {"hoverProvider", true},
        {"completionProvider", Object{{"triggerCharacters", Array{"{", "<", "(", "\"", "/"}}}},
        {"inlayHintProvider", true},
        {"codeActionProvider", Object{{"codeActionKinds", Array{"quickfix"}}}},
        {"documentFormattingProvider", true},
        {"documentSymbolProvider", true},
        {"foldingRangeProvider", true},
        {"workspace", Object{{"workspaceFolders", folders}, {"textDocumentContent", served}}},
    };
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
    : options_(std::move(options)), client_(std::move(write)), publisher_(client_), watchers_(client_) {}

void Server::receive(std::string_view bytes) {
    frames_.feed(bytes);
    while (const std::optional<std::string> body = has_exited_ ? std::nullopt : frames_.next()) handle(*body);
    if (stage_ == Stage::running && !has_exited_) publish();
}

void Server::publish() {
    const auto progress = [this](const std::string& anchor, std::size_t done, std::size_t total) {
        client_.show_progress(concat({"Checking ", name_of(anchor)}), done, total);
    };
    try {
        const bool has_checked = session_.check(progress);
        if (has_checked || publisher_.is_awaited()) publisher_.publish(session_);
        if (has_checked) watchers_.watch_also(session_.outer_paths());
        if (has_checked && client_.abilities["experimental"]["extkitStatus"].is_true())
            client_.notify("extkit/status", status_of(session_));
    } catch (const std::exception& error) {
        client_.warn_once(std::string("cannot check: ") + error.what());
    }
    client_.end_progress();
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
        client_.warn_once(method + " failed: " + error.what());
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
    session_.drop_stale_mods();
    handle_feature(id, method, params);
}

void Server::handle_feature(const Json& id, const std::string& method, const Json& params) {
    if (const ModFeature* feature = find_mod_feature(method)) {
        if (feature->needs_mods) publish();
        ModRequest request{session_, params};
        Json result = feature->answer(request);
        return answer(id, std::move(result), std::move(request.refusal));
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
    std::string refusal;
    Json result = view ? feature->answer({*view, params, client_, refusal}) : Json();
    answer(id, std::move(result), std::move(refusal));
}

void Server::handle_notification(const std::string& method, const Json& params) {
    has_exited_ = method == "exit";
    if (stage_ != Stage::running) return;
    const Json& file = params["textDocument"];
    const std::string& uri = file["uri"].text();
    if (method == "initialized") {
        watchers_.watch_open_folders();
        session_.open_folders();
    }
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
    client_.abilities = params["capabilities"];
    if (!client_.abilities["workspace"]["textDocumentContent"].is_null()) session_.use_archive_uris();
    for (const Json& folder : params["workspaceFolders"].items()) add_folder(folder["uri"], folder["name"].text());
    if (folders_.empty()) add_folder(params["rootUri"], "");
    configure(params["initializationOptions"]);
    return Object{{"capabilities", capabilities()}, {"serverInfo", Object{{"name", "extkit"}, {"version", version()}}}};
}

void Server::configure(const Json& settings) {
    settings_ = settings;
    client_.forget_messages();
    const auto read = [&](const std::string& folder) {
        ide::Settings found = read_settings(settings_, options_, folders_, folder);
        for (const std::string& problem : found.problems) client_.warn_once(problem);
        return found;
    };
    std::vector<ide::OpenFolder> folders;
    folders.reserve(folders_.size());
    for (const NamedFolder& folder : folders_) folders.push_back({folder.path, read(folder.path)});
    session_.configure(read(""), std::move(folders));
}

void Server::add_folder(const Json& uri, const std::string& name) {
    if (std::string path = path_in(uri); !path.empty()) folders_.push_back({std::move(path), name});
}

void Server::change_folders(const Json& event) {
    for (const Json& removed : event["removed"].items())
        std::erase_if(folders_, [&](const NamedFolder& folder) { return folder.path == path_in(removed["uri"]); });
    for (const Json& folder : event["added"].items()) add_folder(folder["uri"], folder["name"].text());
    configure(Json(settings_));
}

void Server::answer(const Json& id, Json result, std::string refusal) {
    if (!refusal.empty()) return refuse(id, Error::request_failed, std::move(refusal));
    Object members = {{"id", id}};
    members.push_back({"result", std::move(result)});
    client_.send(std::move(members));
}

void Server::refuse(const Json& id, Error error, std::string message) {
    client_.send({{"id", id}, {"error", Object{{"code", static_cast<int>(error)}, {"message", std::move(message)}}}});
}

}  // namespace extkit::lsp
