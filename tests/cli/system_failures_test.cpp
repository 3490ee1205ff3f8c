// Full disks, killed processes and closed pipes, which only POSIX lets a test arrange.

#ifndef _WIN32

#include <array>
#include <csignal>

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/run_extkit.hpp"
#include "support/catch.hpp"
#include "support/temp_folder.hpp"

using namespace extkit;
namespace fs = std::filesystem;

namespace {

/// Returns how a child that runs `work` has ended, as `waitpid` reports it.
template <typename Work>
int in_child(Work work) {
    const pid_t child = fork();
    if (child == 0) _exit(work());
    int status = 0;
    waitpid(child, &status, 0);
    return status;
}

/// Lets the command write only a few bytes to a file, and calls `when_full` in the middle of that.
int run_without_room(const std::vector<std::string>& words, void (*when_full)(int)) {
    return in_child([&] {
        const rlimit room = {8, 8};
        setrlimit(RLIMIT_FSIZE, &room);
        std::signal(SIGXFSZ, when_full);
        const test::Outcome outcome = test::run_extkit(words);
        return (outcome.out + outcome.err).find("file too large") != std::string::npos ? outcome.status : 0;
    });
}

/// Starts the real program with `output` as its standard output, and its standard error in `log`.
int explain_into(int output, const std::string& log) {
    return in_child([&] {
        std::signal(SIGPIPE, SIG_DFL);
        dup2(output, STDOUT_FILENO);
        dup2(creat(log.c_str(), 0600), STDERR_FILENO);
        return execl(EXTKIT_PROGRAM, "extkit", "explain", nullptr);
    });
}

}  // namespace

TEST_CASE("set, fmt and --fix leave the old file or the new one, with its permissions") {
    const int command = GENERATE(0, 1, 2);
    const std::string old_text = command == 2 ? "{a 1}\n// a comment\n" : "{a   1}\n{b 2}\n";
    const test::TempFolder folder = {{"a.ext", old_text}};
    const std::string path = folder.path("a.ext");
    const fs::perms unusual = fs::perms::owner_all | fs::perms::group_write;
    fs::permissions(path, unusual);
    const std::vector<std::vector<std::string>> commands = {
        {"set", path, "a", "5"}, {"fmt", path}, {"check", path, "--fix"}};
    const std::vector<std::string>& words = commands.at(command);
    CAPTURE(words.front());

    SECTION("when all goes well") {
        CHECK(test::run_extkit(words).status == 0);
        CHECK(folder.read("a.ext") != old_text);
    }
    SECTION("when the disk is full") {
        const int status = run_without_room(words, SIG_IGN);
        CHECK((WIFEXITED(status) && WEXITSTATUS(status) != 0));
        CHECK(folder.read("a.ext") == old_text);
        CHECK(std::distance(fs::directory_iterator(folder.path()), fs::directory_iterator()) == 1);
    }
    SECTION("when killed in the middle of writing") {
        CHECK(WIFSIGNALED(run_without_room(words, [](int) { std::raise(SIGKILL); })));
        CHECK(folder.read("a.ext") == old_text);
        CHECK(test::run_extkit(words).status == 0);
    }
    CHECK(fs::status(path).permissions() == unusual);
}

TEST_CASE("an interrupted fmt changes no file and leaves none behind") {
    const auto interrupt = GENERATE(
        +[](int) { std::raise(SIGINT); }, +[](int) { std::raise(SIGTERM); });
    // Only the second is too large, so the signal comes in the middle of the writing.
    const test::TempFolder folder = {{"a.ext", "{a  1}"}, {"b.ext", "{b  1 2 3 4 5}"}};
    const int status = in_child([&] {
        std::signal(SIGINT, SIG_DFL);
        std::signal(SIGTERM, SIG_DFL);
        const rlimit room = {8, 8};
        setrlimit(RLIMIT_FSIZE, &room);
        std::signal(SIGXFSZ, interrupt);
        return test::run_extkit({"fmt", folder.path()}).status;
    });
    CHECK(WIFSIGNALED(status));
    CHECK(folder.read("a.ext") == "{a  1}");
    CHECK(std::distance(fs::directory_iterator(folder.path()), fs::directory_iterator()) == 2);
}

TEST_CASE("fmt writes more files than it may have open") {
    const test::TempFolder folder;
    for (int i = 0; i < 200; ++i) folder.write(std::to_string(i) + "/a.ext", "{a  1}");
    CHECK(in_child([&] {
              const rlimit descriptors = {64, 64};
              setrlimit(RLIMIT_NOFILE, &descriptors);
              return test::run_extkit({"fmt", folder.path()}).status;
          }) == 0);
    CHECK(test::run_extkit({"fmt", folder.path(), "--check"}).status == 0);
}

TEST_CASE("a closed pipe ends the program quietly") {
    const test::TempFolder folder;
    std::array<int, 2> ends{};
    REQUIRE(pipe(ends.data()) == 0);
    close(ends[0]);
    CHECK(explain_into(ends[1], folder.path("log")) == 0);
    close(ends[1]);
    CHECK(folder.read("log").empty());
}

TEST_CASE("any other failure to write the output is reported") {
    const test::TempFolder folder = {{"out", ""}};
    const int read_only = open(folder.path("out").c_str(), O_RDONLY);
    const int status = explain_into(read_only, folder.path("log"));
    close(read_only);
    CHECK((WIFEXITED(status) && WEXITSTATUS(status) == 2));
    CHECK(folder.read("log").starts_with("error: cannot write the output: "));
}

#endif
