#ifndef _WIN32

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>

#include <poll.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "cli/platform.hpp"

namespace extkit::cli::platform {
namespace {

int descriptor(Stream stream) {
    return stream == Stream::out ? STDOUT_FILENO : STDERR_FILENO;
}

/// After a failed call: whether to try again. A parent may have left the descriptor non-blocking.
bool wait_to_retry(int file, short event) {
    if (errno != EAGAIN) return errno == EINTR;
    pollfd request = {file, event, 0};
    return ::poll(&request, 1, -1) >= 0 || errno == EINTR;
}

struct Interrupt {
    int number = 0;
    struct sigaction earlier = {};
};

// A signal handler can reach nothing but globals.
std::array<Interrupt, 3> interrupts = {{{SIGINT}, {SIGTERM}, {SIGHUP}}};
std::atomic<int> deferred_signal = 0;
std::atomic<bool> is_interrupted = false;

void defer_signal(int number) {
    deferred_signal = number;
    is_interrupted = true;
}

}  // namespace

void prepare_streams() {
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

void keep_freed_memory() {
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 128 << 20);
    mallopt(M_TOP_PAD, 4 << 20);
#endif
}

std::vector<std::string> arguments(int argc, char** argv) {
    return {argv + (argc > 0 ? 1 : 0), argv + argc};
}

bool is_terminal(Stream stream) {
    return ::isatty(descriptor(stream)) == 1;
}

bool has_own_window() {
    return false;
}

bool enable_colour(Stream /*stream*/) {
    const char* const terminal = std::getenv("TERM");
    return terminal == nullptr || std::string_view(terminal) != "dumb";
}

std::error_code write(Stream stream, std::string_view text) {
    while (!text.empty()) {
        const ssize_t written = ::write(descriptor(stream), text.data(), text.size());
        if (written >= 0) {
            text.remove_prefix(static_cast<std::size_t>(written));
        } else if (!wait_to_retry(descriptor(stream), POLLOUT)) {
            return {errno, std::generic_category()};
        }
    }
    return {};
}

std::size_t read(std::span<char> buffer) {
    while (true) {
        const ssize_t count = ::read(STDIN_FILENO, buffer.data(), buffer.size());
        if (count >= 0) return static_cast<std::size_t>(count);
        if (!wait_to_retry(STDIN_FILENO, POLLIN)) return 0;
    }
}

DeferredInterrupt::DeferredInterrupt() {
    struct sigaction deferring = {};
    deferring.sa_handler = defer_signal;
    deferring.sa_flags = SA_RESTART;
    sigemptyset(&deferring.sa_mask);
    for (Interrupt& interrupt : interrupts) {
        ::sigaction(interrupt.number, nullptr, &interrupt.earlier);
        // What `nohup` or a shell has switched off stays off.
        if (interrupt.earlier.sa_handler != SIG_IGN) ::sigaction(interrupt.number, &deferring, nullptr);
    }
}

DeferredInterrupt::~DeferredInterrupt() {
    for (const Interrupt& interrupt : interrupts) ::sigaction(interrupt.number, &interrupt.earlier, nullptr);
    if (is_interrupted.exchange(false)) std::raise(deferred_signal);
}

const std::atomic<bool>& DeferredInterrupt::requested() {
    return is_interrupted;
}

}  // namespace extkit::cli::platform

#endif
