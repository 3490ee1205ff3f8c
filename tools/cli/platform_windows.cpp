#ifdef _WIN32

#include <algorithm>
#include <array>

#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
// Needs windows.h first.
#include <shellapi.h>

#include "base/disk_windows.hpp"
#include "base/encoding.hpp"
#include "cli/paths.hpp"
#include "cli/platform.hpp"

namespace extkit::cli::platform {
namespace {

/// Consoles refuse very large writes.
constexpr std::size_t chunk = 8192;

HANDLE handle(Stream stream) {
    return GetStdHandle(stream == Stream::out ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
}

std::wstring wide_of(std::string_view text) {
    std::wstring wide(text.size(), L'\0');
    wide.resize(static_cast<std::size_t>(MultiByteToWideChar(CP_UTF8, 0, text.data(), static_cast<int>(text.size()),
                                                             wide.data(), static_cast<int>(wide.size()))));
    return wide;
}

/// A console takes UTF-16 whatever its code page is. Returns how many bytes were written, or 0 on failure.
std::size_t write_to_console(HANDLE console, std::string_view text) {
    const std::string_view part = first_code_points(text, chunk);
    const std::wstring wide = wide_of(part);
    DWORD written = 0;
    return WriteConsoleW(console, wide.data(), static_cast<DWORD>(wide.size()), &written, nullptr) ? part.size() : 0;
}

std::size_t write_to_file(HANDLE file, std::string_view text) {
    DWORD written = 0;
    const auto size = static_cast<DWORD>(std::min<std::size_t>(text.size(), 1U << 30U));
    return WriteFile(file, text.data(), size, &written, nullptr) ? written : 0;
}

std::atomic<bool> is_deferring = false;
std::atomic<bool> is_interrupted = false;

/// Runs on a thread of its own. The process ends when it returns, so it waits for as long as that is deferred.
BOOL WINAPI defer_event(DWORD /*event*/) {
    is_interrupted = true;
    while (is_deferring) Sleep(10);
    return FALSE;
}

}  // namespace

// Handles are binary, and a failed write raises no signal.
void prepare_streams() {}

void fit_threads_to_memory_limits() {}  // Windows charges only for the memory that a thread uses.

void keep_freed_memory() {}  // The Windows heap has no such setting.

// What main() is given has lost every character outside the system's code page.
std::vector<std::string> arguments(int /*argc*/, char** /*argv*/) {
    int count = 0;
    const std::wstring line = wide_of(close_quoted_folders(utf8_of(GetCommandLineW())));
    wchar_t** const wide = CommandLineToArgvW(line.c_str(), &count);
    std::vector<std::string> words;
    for (int i = 1; i < count; ++i) words.push_back(utf8_of(wide[i]));
    LocalFree(static_cast<void*>(wide));
    return words;
}

bool is_terminal(Stream stream) {
    DWORD mode = 0;
    return GetConsoleMode(handle(stream), &mode) != 0;
}

bool has_own_window() {
    std::array<DWORD, 2> processes{};
    DWORD mode = 0;
    return is_terminal(Stream::out) && GetConsoleMode(GetStdHandle(STD_INPUT_HANDLE), &mode) &&
           GetConsoleProcessList(processes.data(), static_cast<DWORD>(processes.size())) == 1;
}

bool enable_colour(Stream stream) {
    DWORD mode = 0;
    return GetConsoleMode(handle(stream), &mode) &&
           SetConsoleMode(handle(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

std::error_code write(Stream stream, std::string_view text) {
    const auto write_some = is_terminal(stream) ? write_to_console : write_to_file;
    while (!text.empty()) {
        const std::size_t written = write_some(handle(stream), text);
        if (written == 0) {
            const DWORD error = GetLastError();
            if (error == ERROR_BROKEN_PIPE || error == ERROR_NO_DATA || error == ERROR_PIPE_NOT_CONNECTED) {
                return std::make_error_code(std::errc::broken_pipe);
            }
            return {static_cast<int>(error == 0 ? ERROR_WRITE_FAULT : error), std::system_category()};
        }
        text.remove_prefix(written);
    }
    return {};
}

std::size_t read(std::span<char> buffer) {
    DWORD count = 0;
    const auto size = static_cast<DWORD>(std::min(buffer.size(), chunk));
    return ReadFile(GetStdHandle(STD_INPUT_HANDLE), buffer.data(), size, &count, nullptr) ? count : 0;
}

// The handler is never removed, since removing it can wait for one that is running.
DeferredInterrupt::DeferredInterrupt() {
    [[maybe_unused]] static const BOOL installed = SetConsoleCtrlHandler(defer_event, TRUE);
    is_deferring = true;
}

DeferredInterrupt::~DeferredInterrupt() {
    is_deferring = false;
    if (is_interrupted) ExitProcess(CONTROL_C_EXIT);
}

const std::atomic<bool>& DeferredInterrupt::requested() {
    return is_interrupted;
}

}  // namespace extkit::cli::platform

#endif
