// The real program under `ulimit -v` and `ulimit -d`. Sanitizers reserve too much memory to start under either.

#ifdef __has_feature
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define EXTKIT_SANITIZED
#endif
#endif

#if defined(__linux__) && !defined(EXTKIT_SANITIZED) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)

#include <fstream>
#include <iterator>
#include <string>
#include <vector>

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/catch.hpp"
#include "support/temp_folder.hpp"

using namespace extkit;

namespace {

struct LimitedRun {
    int status = 0;      ///< -1 if a signal ended the program.
    std::string output;  ///< Standard output and standard error together.
};

LimitedRun run_with_limit(decltype(RLIMIT_AS) resource, rlim_t bytes, std::vector<std::string> words) {
    const test::TempFolder folder = {{"log", ""}};
    const std::string log = folder.path("log");
    words.insert(words.begin(), "extkit");
    std::vector<char*> arguments;
    arguments.reserve(words.size() + 1);
    for (std::string& word : words) arguments.push_back(word.data());
    arguments.push_back(nullptr);

    const pid_t child = fork();
    if (child == 0) {
        const rlimit limit = {bytes, bytes};
        const int file = creat(log.c_str(), 0600);
        if (dup2(file, STDOUT_FILENO) >= 0 && dup2(file, STDERR_FILENO) >= 0 && setrlimit(resource, &limit) == 0)
            execv(EXTKIT_PROGRAM, arguments.data());
        _exit(127);
    }
    int status = 0;
    REQUIRE(waitpid(child, &status, 0) == child);
    std::ifstream output(log, std::ios::binary);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, {std::istreambuf_iterator<char>(output), {}}};
}

std::string repeated_text(const std::string& text, int times) {
    std::string result;
    for (int i = 0; i < times; ++i) result += text;
    return result;
}

}  // namespace

TEST_CASE("fmt needs memory for only a small multiple of the file", "[memory]") {
    constexpr int entities = 20'000;
    const std::string entity = "{Entity \"birch_tree\" 0x8001\n {Position 1200.5 -340.25 8}\n {Tags \"forest\"}\n}\n";
    const std::string tidy = "{Entity \"birch_tree\" 0x8001\n\t{Position 1200.5 -340.25 8}\n\t{Tags \"forest\"}\n}\n";
    const test::TempFolder folder = {{"0.mi", repeated_text(entity, entities)}};
    constexpr rlim_t for_the_program = 8 << 20;

    const LimitedRun run =
        run_with_limit(RLIMIT_DATA, for_the_program + 14 * entity.size() * entities, {"fmt", folder.path("0.mi")});
    INFO(run.output);
    REQUIRE(run.status == 0);
    std::ifstream file(folder.path("0.mi"), std::ios::binary);
    const bool is_formatted = std::string(std::istreambuf_iterator<char>(file), {}) == repeated_text(tidy, entities);
    CHECK(is_formatted);
}

TEST_CASE("many threads under a memory limit report what one thread reports", "[memory]") {
    const auto resource = GENERATE(RLIMIT_AS, RLIMIT_DATA);
    const test::TempFolder folder = {{"a.mi", "{a 1,5}\n"}};
    const std::string text = repeated_text("{a 1 2 3 4 5 6 7 8}\n", 1000);
    for (int i = 0; i < 64; ++i) std::ofstream(folder.path(std::to_string(i) + ".mi")) << text;
    const auto check_with = [&](const std::string& threads) {
        return run_with_limit(resource, 256 << 20, {"check", folder.path(""), "--standalone", "--threads", threads});
    };

    const LimitedRun alone = check_with("1");
    REQUIRE(alone.output.find("[decimal-comma]") != std::string::npos);
    const LimitedRun together = check_with("64");
    CHECK(together.status == 1);
    CHECK(together.output == alone.output);
}

#endif
