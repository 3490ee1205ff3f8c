#pragma once

#include <set>
#include <string>

#include "lsp/client.hpp"

namespace extkit::lsp {

/// Has the editor report changes on disk, if it can.
class Watchers {
public:
    explicit Watchers(Client& client) : client_(client) {}

    void watch_open_folders();
    /// Replaces the folders and files that are watched besides.
    void watch_also(std::set<std::string> paths);

private:
    [[nodiscard]] const Json& ability() const { return client_.abilities["workspace"]["didChangeWatchedFiles"]; }
    void start(std::string_view id, Array watchers);

    Client& client_;
    bool has_started_ = false;
    std::set<std::string> outer_;
};

}  // namespace extkit::lsp
