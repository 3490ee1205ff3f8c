#include "source/replace_file.hpp"

#include "support/catch.hpp"
#include "support/temp_folder.hpp"

#ifndef _WIN32
#include <csignal>

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

using namespace extkit;
namespace fs = std::filesystem;

namespace {

std::ptrdiff_t count_files(const test::TempFolder& folder) {
    return std::distance(fs::directory_iterator(to_path(folder.path())), fs::directory_iterator());
}

}  // namespace

TEST_CASE("edits change their bytes and no others") {
    CHECK(apply_edits("{a 1 2}", std::vector<Edit>{{3, 1, "10"}, {6, 0, " 3"}}) == "{a 10 2 3}");
    CHECK_FALSE(apply_edits("abc", std::vector<Edit>{{0, 2, ""}, {1, 1, ""}}));
    CHECK_FALSE(apply_edits("abc", std::vector<Edit>{{2, 2, ""}}));
}

TEST_CASE("a file is replaced or made, and nothing is left beside it") {
    const test::TempFolder folder = {{"a.ext", "old"}};
    CHECK(replace_file(folder.path("a.ext"), "new").empty());
    CHECK(folder.read("a.ext") == "new");
    CHECK(count_files(folder) == 1);
    CHECK(replace_file(folder.path("мод/b.ext"), "made").empty());
    CHECK(folder.read("мод/b.ext") == "made");
    CHECK(replace_file(folder.path("мод"), "") == "it is not a regular file");
}

TEST_CASE("a read-only file is left alone") {
    const test::TempFolder folder = {{"a.ext", "old"}};
    fs::permissions(to_path(folder.path("a.ext")), fs::perms::owner_read);
    CHECK(replace_file(folder.path("a.ext"), "new") == "it is read-only");
    CHECK(folder.read("a.ext") == "old");
    fs::permissions(to_path(folder.path("a.ext")), fs::perms::owner_all);
}

#ifndef _WIN32

namespace {

/// Replaces the file in a process that may write only half of the new bytes, and returns how that process ended.
int replace_without_room(const std::string& path, void (*when_full)(int)) {
    const pid_t child = fork();
    if (child == 0) {
        const rlimit room = {1000, 1000};
        setrlimit(RLIMIT_FSIZE, &room);
        std::signal(SIGXFSZ, when_full);
        _exit(replace_file(path, std::string(2000, 'x')).empty() ? 0 : 1);
    }
    int status = 0;
    waitpid(child, &status, 0);
    return status;
}

}  // namespace

TEST_CASE("permissions and links outlive a replacement") {
    const test::TempFolder folder = {{"a.ext", "old"}};
    const fs::perms unusual = fs::perms::owner_all | fs::perms::group_write;
    fs::permissions(folder.path("a.ext"), unusual);
    fs::create_symlink("a.ext", folder.path("link.ext"));
    CHECK(replace_file(folder.path("link.ext"), "new").empty());
    CHECK(folder.read("a.ext") == "new");
    CHECK(fs::is_symlink(folder.path("link.ext")));
    CHECK(fs::status(folder.path("a.ext")).permissions() == unusual);
}

TEST_CASE("a full disk leaves the old file whole") {
    const test::TempFolder folder = {{"a.ext", "old"}};
    const int status = replace_without_room(folder.path("a.ext"), SIG_IGN);
    CHECK((WIFEXITED(status) && WEXITSTATUS(status) == 1));
    CHECK(folder.read("a.ext") == "old");
    CHECK(count_files(folder) == 1);
}

TEST_CASE("a process that is killed while it writes leaves the old file whole") {
    const test::TempFolder folder = {{"a.ext", "old"}};
    const int status = replace_without_room(folder.path("a.ext"), [](int) { std::raise(SIGKILL); });
    CHECK(WIFSIGNALED(status));
    CHECK(folder.read("a.ext") == "old");
}

#endif
