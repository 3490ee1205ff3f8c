#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "ide/session/session.hpp"
#include "lsp/diagnostics.hpp"
#include "lsp/framing.hpp"
#include "lsp/settings.hpp"
#include "lsp/watchers.hpp"

namespace extkit::lsp {

/// The language server, apart from its streams. No input ends it but the protocol's `exit`. For one thread.
class Server {
public:
    using Write = Client::Write;

    /// `options` are those of the command line.
    Server(ReadOptions options, Write write);
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;

    /// Handles the messages that these bytes complete, and only then checks what they changed. So the keystrokes that
    /// pile up during one check cost one more, however many they are.
    void receive(std::string_view bytes);

    [[nodiscard]] bool has_exited() const { return has_exited_; }
    [[nodiscard]] bool was_shut_down() const { return stage_ == Stage::shut_down; }

private:
    enum class Stage : std::uint8_t { fresh, running, shut_down };
    enum class Error : std::int32_t {
        not_json = -32700,
        invalid_request = -32600,
        unknown_method = -32601,
        invalid_params = -32602,
        internal = -32603,
        not_initialized = -32002,
        request_failed = -32803,
    };

    void publish();
    void handle(std::string_view body);
    void handle_request(const Json& id, const std::string& method, const Json& params);
    void handle_feature(const Json& id, const std::string& method, const Json& params);
    void handle_notification(const std::string& method, const Json& params);
    Json initialize(const Json& params);
    void configure(const Json& settings);
    void add_folder(const Json& uri, const std::string& name);
    void change_folders(const Json& event);

    void answer(const Json& id, Json result, std::string refusal = {});
    void refuse(const Json& id, Error error, std::string message);

    ReadOptions options_;
    Client client_;
    FrameReader frames_;
    Stage stage_ = Stage::fresh;
    bool has_exited_ = false;
    Json settings_;
    std::vector<NamedFolder> folders_;
    ide::Session session_;
    Publisher publisher_;
    Watchers watchers_;
};

}  // namespace extkit::lsp
