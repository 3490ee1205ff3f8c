#pragma once

#include <cstddef>
#include <span>
#include <string_view>

namespace extkit::cli {

/// The exit status. A larger one is worse, so `std::max` joins them.
enum class Status {
    ok = 0,        ///< Warnings are allowed.
    failed = 1,    ///< Errors in the input, or a "no" answer.
    unusable = 2,  ///< Wrong usage, or a file that cannot be opened or written.
};

/// Standard output or standard error.
class Output {
public:
    virtual ~Output() = default;

    /// Writes the bytes as they are and at once. Pass users' text through `printable` first.
    virtual void write(std::string_view text) = 0;

    /// Whether nothing more can be written, so that long work may stop early.
    [[nodiscard]] virtual bool closed() const { return false; }
    [[nodiscard]] virtual bool is_terminal() const { return false; }
    [[nodiscard]] virtual bool colour() const { return false; }
};

/// Standard input.
class Input {
public:
    virtual ~Input() = default;

    /// Waits for some bytes and says how many came: 0 at the end.
    virtual std::size_t read(std::span<char> buffer) = 0;
};

/// What a command talks through. Results go to `out`, and everything else to `err`.
struct Console {
    Input& in;
    Output& out;
    Output& err;

    /// Prints `error: message` to `err`, made printable, and returns `status`.
    Status fail(Status status, std::string_view message, std::string_view help = {});
    void warn(std::string_view message, std::string_view help = {});
    void note(std::string_view message);
};

}  // namespace extkit::cli
