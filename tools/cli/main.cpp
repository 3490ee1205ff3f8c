#include <cstdlib>
#include <new>

#include "cli/commands.hpp"
#include "cli/desktop.hpp"
#include "cli/platform.hpp"

namespace extkit::cli {
namespace {

bool colour_is_wanted() {
    const char* const no_colour = std::getenv("NO_COLOR");
    return no_colour == nullptr || *no_colour == '\0';
}

/// Writes until a write fails, and remembers why.
class StandardOutput final : public Output {
public:
    explicit StandardOutput(platform::Stream stream)
        : stream_(stream),
          is_terminal_(platform::is_terminal(stream)),
          colour_(is_terminal_ && colour_is_wanted() && platform::enable_colour(stream)) {}

    void write(std::string_view text) override {
        if (!error_) error_ = platform::write(stream_, text);
    }
    [[nodiscard]] bool closed() const override { return static_cast<bool>(error_); }
    [[nodiscard]] bool is_terminal() const override { return is_terminal_; }
    [[nodiscard]] bool colour() const override { return colour_; }
    [[nodiscard]] std::error_code error() const { return error_; }

private:
    platform::Stream stream_;
    bool is_terminal_;
    bool colour_;
    std::error_code error_;
};

class StandardInput final : public Input {
public:
    std::size_t read(std::span<char> buffer) override { return platform::read(buffer); }
};

Status run_on_standard_streams(const Command& command, int argc, char** argv) {
    platform::prepare_streams();
    platform::fit_threads_to_memory_limits();
    platform::keep_freed_memory();
    StandardInput in;
    StandardOutput out(platform::Stream::out);
    StandardOutput err(platform::Stream::err);
    Console console = {in, out, err};
    try {
        const Status status = launch(command, platform::arguments(argc, argv), console, platform::has_own_window());
        // A reader such as `head` that has seen enough is no failure.
        if (!out.error() || out.error() == std::errc::broken_pipe) return status;
        return console.fail(Status::unusable, "cannot write the output: " + out.error().message());
    } catch (const std::bad_alloc&) {
        err.write("error: out of memory\n");
        return Status::unusable;
    }
}

}  // namespace
}  // namespace extkit::cli

int main(int argc, char** argv) {
    const extkit::cli::Command& command = extkit::cli::program();
    // Nothing is buffered, and the system takes the memory back far sooner than destructors would.
    std::_Exit(static_cast<int>(extkit::cli::run_on_standard_streams(command, argc, argv)));
}
