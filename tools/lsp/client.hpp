#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "lsp/json.hpp"

namespace extkit::lsp {

/// The editor, as the server speaks to it.
class Client {
public:
    using Write = std::function<void(std::string_view bytes)>;
    enum class Level : std::uint8_t { warning = 2, info = 3 };

    explicit Client(Write write) : write_(std::move(write)) {}

    Json abilities;

    void send(Object members);
    void notify(std::string_view method, Json params);
    /// A request whose answer is not needed.
    void ask(std::string_view method, Json params);

    void show(Level level, std::string message);
    /// Each is silent if it has said the same since `forget_messages`.
    void warn_once(const std::string& message);
    void log_once(const std::string& message);
    void forget_messages() { said_.clear(); }

    /// Starts a progress bar, or moves the one that is running. It does nothing in an editor that has none.
    void show_progress(const std::string& title, std::size_t done, std::size_t total);
    void end_progress();

private:
    void send_progress(Object value);

    Write write_;
    std::set<std::string> said_;
    std::uint32_t requests_ = 0;
    std::string progress_title_;
    std::string progress_token_;  ///< Empty if no bar is running.
    std::size_t percentage_ = 0;
};

}  // namespace extkit::lsp
