#pragma once

// The process's own arguments and streams, which differ between systems.

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

namespace extkit::cli::platform {

enum class Stream : std::uint8_t { out, err };

/// Makes a closed pipe or a full disk an error of the write instead of the end of the process.
void prepare_streams();

/// If the process has a memory limit, keeps threads from using it up with memory that they only reserve.
void fit_threads_to_memory_limits();

/// Asks the allocator to keep freed memory for the next file, instead of handing it back and faulting it in again.
void keep_freed_memory();

/// The arguments after the program's name, as UTF-8.
std::vector<std::string> arguments(int argc, char** argv);

bool is_terminal(Stream stream);

/// Whether the terminal was opened for this process alone, and so closes with it.
bool has_own_window();

/// Switches a terminal's escape codes on, and says whether it has them.
bool enable_colour(Stream stream);

/// Writes all of the UTF-8 text. A reader that has gone is `std::errc::broken_pipe`.
std::error_code write(Stream stream, std::string_view text);

/// Reads some bytes of standard input; none at its end.
std::size_t read(std::span<char> buffer);

/// While one lives, Ctrl+C or a request to terminate only sets a flag, and takes effect in the destructor.
/// There must be only one at a time.
class DeferredInterrupt {
public:
    DeferredInterrupt();
    DeferredInterrupt(const DeferredInterrupt&) = delete;
    DeferredInterrupt& operator=(const DeferredInterrupt&) = delete;
    ~DeferredInterrupt();

    static const std::atomic<bool>& requested();
};

}  // namespace extkit::cli::platform
