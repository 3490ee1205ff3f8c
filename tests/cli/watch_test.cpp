// `check --watch` never ends by itself, so the real program runs as a child process.

#ifndef _WIN32

#include <array>
#include <csignal>
#include <filesystem>
#include <string>

#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/catch.hpp"
#include "support/temp_folder.hpp"

namespace {

class WatchingProgram {
public:
    explicit WatchingProgram(const std::string& folder) {
        REQUIRE(pipe(pipe_.data()) == 0);
        child_ = fork();
        REQUIRE(child_ >= 0);
        if (child_ == 0) {
            dup2(pipe_[1], STDOUT_FILENO);
            dup2(pipe_[1], STDERR_FILENO);
            _exit(execl(EXTKIT_PROGRAM, "extkit", "check", folder.c_str(), "--standalone", "--watch", nullptr));
        }
        close(pipe_[1]);
    }
    WatchingProgram(const WatchingProgram&) = delete;
    WatchingProgram& operator=(const WatchingProgram&) = delete;
    ~WatchingProgram() {
        kill(child_, SIGKILL);
        waitpid(child_, nullptr, 0);
        close(pipe_[0]);
    }

    /// What the program prints until it next waits for a change. The time limit only keeps a failure from hanging.
    std::string next_report() {
        std::string report;
        pollfd source = {.fd = pipe_[0], .events = POLLIN};
        char byte = 0;
        while (!report.ends_with("watching for changes")) {
            if (poll(&source, 1, 60'000) != 1 || read(source.fd, &byte, 1) != 1) FAIL("it stopped after: " << report);
            report += byte;
        }
        return report;
    }

private:
    std::array<int, 2> pipe_{};
    pid_t child_ = 0;
};

}  // namespace

TEST_CASE("check --watch reports again after a file is changed, added or deleted") {
    using extkit::to_path;
    const extkit::test::TempFolder folder = {{"mod/resource/entity/u.def", R"({actor (include "hull.inc")})"},
                                             {"mod/resource/entity/hull.inc", "{mass 70}"}};
    // A file is moved into place, so that the program never sees half of it.
    const auto save = [&](const std::string& name, std::string_view text) {
        folder.write("draft", text);
        std::filesystem::rename(to_path(folder.path("draft")), to_path(folder.path(name)));
    };
    WatchingProgram program(folder.path("mod"));
    const auto check_next_report = [&](std::string_view part) {
        const std::string report = program.next_report();
        INFO(report);
        CHECK(report.find(part) != std::string::npos);
    };
    check_next_report("2 files: no findings");

    save("mod/resource/entity/hull.inc", "{mass 70,5}");
    check_next_report("[decimal-comma]");

    std::filesystem::remove(to_path(folder.path("mod/resource/entity/hull.inc")));
    check_next_report("[missing-include]");

    save("mod/resource/entity/hull.inc", "{mass 70.5}");
    check_next_report("2 files: no findings");

    save("mod/extkit.ext", "{Project {Ignor}}");
    check_next_report("Ignor");

    save("mod/extkit.ext", "{Project}");
    check_next_report("2 files: no findings");
}

#endif
