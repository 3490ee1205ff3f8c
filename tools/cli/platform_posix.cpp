#ifndef _WIN32

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>

#include <poll.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#include <pthread.h>
#include <sys/resource.h>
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

void fit_threads_to_memory_limits() {
#ifdef __GLIBC__
    rlimit addresses = {RLIM_INFINITY, RLIM_INFINITY};
    rlimit data = addresses;
    getrlimit(RLIMIT_AS, &addresses);
    getrlimit(RLIMIT_DATA, &data);
    if (addresses.rlim_cur != RLIM_INFINITY) {
        // glibc reserves 64 MiB of addresses for each thread's arena. Let the arenas take an eighth of the limit.
        constexpr rlim_t arena_size = 64 << 20;
        mallopt(M_ARENA_MAX, static_cast<int>(std::clamp<rlim_t>(addresses.rlim_cur / 8 / arena_size, 1, 256)));
    }
    if (addresses.rlim_cur == RLIM_INFINITY && data.rlim_cur == RLIM_INFINITY) return;
    // Both limits count a thread's whole stack, usually 8 MiB. extkit needs no more than the 1 MiB that Windows gives.
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0) return;
    if (pthread_attr_setstacksize(&attributes, 1 << 20) == 0) pthread_setattr_default_np(&attributes);
    pthread_attr_destroy(&attributes);
#endif
}

void keep_freed_memory() {
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 16 << 20);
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
        // A signal that `nohup` or a shell has ignored stays ignored.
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
