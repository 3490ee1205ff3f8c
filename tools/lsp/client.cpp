#include "lsp/client.hpp"

#include <utility>

#include <fmt/format.h>

#include "lsp/framing.hpp"

namespace extkit::lsp {

void Client::send(Object members) {
    members.insert(members.begin(), {"jsonrpc", "2.0"});
    write_(framed(to_string(Json(std::move(members)))));
}

void Client::notify(std::string_view method, Json params) {
    send({{"method", method}, {"params", std::move(params)}});
}

void Client::ask(std::string_view method, Json params) {
    send({{"id", fmt::format("extkit-{}", ++requests_)}, {"method", method}, {"params", std::move(params)}});
}

void Client::show(Level level, std::string message) {
    // VS Code makes links of a message's Markdown, and a mod must not be able to put one there.
    for (std::size_t at = message.find("]("); at != std::string::npos; at = message.find("](", at))
        message.insert(at + 1, " ");
    notify("window/showMessage", Object{{"type", static_cast<int>(level)}, {"message", "extkit: " + message}});
}

void Client::warn_once(const std::string& message) {
    if (said_.insert(message).second) show(Level::warning, message);
}

void Client::log_once(const std::string& message) {
    if (said_.insert(message).second)
        notify("window/logMessage", Object{{"type", static_cast<int>(Level::info)}, {"message", message}});
}

void Client::send_progress(Object value) {
    notify("$/progress", Object{{"token", progress_token_}, {"value", std::move(value)}});
}

void Client::show_progress(const std::string& title, std::size_t done, std::size_t total) {
    if (!abilities["window"]["workDoneProgress"].is_true()) return;
    if (title != progress_title_) end_progress();
    if (progress_token_.empty()) {
        progress_title_ = title;
        progress_token_ = fmt::format("progress-{}", requests_);
        percentage_ = 0;
        ask("window/workDoneProgress/create", Object{{"token", progress_token_}});
        send_progress({{"kind", "begin"}, {"title", title}, {"percentage", 0}});
    }
    if (total == 0 || done * 100 / total <= percentage_) return;
    percentage_ = done * 100 / total;
    send_progress(
        {{"kind", "report"}, {"message", fmt::format("{} of {} files", done, total)}, {"percentage", percentage_}});
}

void Client::end_progress() {
    if (!progress_token_.empty()) send_progress({{"kind", "end"}});
    progress_token_.clear();
}

}  // namespace extkit::lsp
