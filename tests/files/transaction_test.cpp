#include "extkit/source/transaction.hpp"

#include <future>
#include <thread>

#include "diagnostics/apply_edits.hpp"
#include "files/disk_writing.hpp"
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

/// The findings of a commit, a line each.
std::string outcome_of(Transaction& transaction, const test::TempFolder& folder,
                       const std::atomic<bool>* stop = nullptr) {
    std::string text;
    for (const Finding& finding : transaction.commit(stop))
        text += finding.location.file + ": " + finding.message + '\n';
    return folder.relative(text);
}

bool replace_old(const std::string& path, std::string bytes) {
    Transaction transaction;
    transaction.replace(path, "old", std::move(bytes));
    return transaction.commit().empty();
}

}  // namespace

TEST_CASE("edits change their bytes and no others") {
    CHECK(apply_edits("{a 1 2}", std::vector<Edit>{{3, 1, "10"}, {6, 0, " 3"}}) == "{a 10 2 3}");
    CHECK_FALSE(apply_edits("abc", std::vector<Edit>{{0, 2, ""}, {1, 1, ""}}));
    CHECK_FALSE(apply_edits("abc", std::vector<Edit>{{2, 2, ""}}));
}

TEST_CASE("a transaction writes all its files or none, and leaves nothing beside them") {
    const test::TempFolder folder = {{"a.ext", "old"}, {"b.ext", "old"}};
    Transaction transaction;
    transaction.replace(folder.path("a.ext"), "old", "new");
    transaction.create(folder.path("мод/deep/c.ext"), "made");
    transaction.replace(folder.path("b.ext"), "old", "new");
    const auto check_refusal = [&](const std::string& expected, bool stopped = false) {
        const std::ptrdiff_t files = count_files(folder);
        const std::atomic<bool> stop = stopped;
        CHECK(outcome_of(transaction, folder, &stop) == expected);
        CHECK(folder.read("a.ext") == "old");
        CHECK(count_files(folder) == files);
    };

    SECTION("all is well") {
        transaction.replace(folder.path("./a.ext"), "old", "new");
        CHECK(outcome_of(transaction, folder).empty());
        CHECK(folder.read("a.ext") + folder.read("b.ext") + folder.read("мод/deep/c.ext") == "newnewmade");
        CHECK(count_files(folder) == 3);
        CHECK(transaction.commit().empty());
    }
    SECTION("one is read-only") {
        fs::permissions(to_path(folder.path("b.ext")), fs::perms::owner_read);
        check_refusal("b.ext: cannot write the file: it is read-only\n");
        fs::permissions(to_path(folder.path("b.ext")), fs::perms::owner_all);
    }
    SECTION("one has changed") {
        folder.write("b.ext", GENERATE("odd", "older", ""));
        check_refusal("b.ext: cannot write the file: it has changed since it was read\n");
    }
    SECTION("one is gone") {
        fs::remove(to_path(folder.path("b.ext")));
        check_refusal("b.ext: cannot write the file: it is no longer there\n");
    }
    SECTION("one is in the way") {
        folder.write("мод/deep/c.ext", "mine");
        check_refusal("мод/deep/c.ext: cannot write the file: a file of that name is in the way\n");
    }
    SECTION("one is changed twice") {
        transaction.replace(folder.path("b.ext"), "old", "other");
        check_refusal("b.ext: cannot write the file: it would be changed in two different ways\n");
    }
    SECTION("it is stopped") {
        check_refusal("a.ext: cannot write the file: the writing was interrupted\n", true);
    }
    SECTION("the last cannot be moved into place, so the others are restored") {
        // Only the move finds out that a name is too long.
        const std::string name(300, 'n');
        transaction.create(folder.path(name), "made");
        CHECK(outcome_of(transaction, folder).starts_with(name + ": cannot write the file: "));
        CHECK(folder.read("a.ext") + folder.read("b.ext") == "oldold");
        CHECK(count_files(folder) == 2);
    }
}

TEST_CASE("a file is written at a path of more than 260 characters") {
    const test::TempFolder folder;
    const std::string outer = folder.path(std::string(150, 'a'));
    const std::string path = outer + '/' + std::string(150, 'b') + "/c.ext";
    Transaction transaction;
    transaction.create(path, "old");
    CHECK(transaction.commit().empty());
    CHECK(replace_old(path, "new"));
    CHECK(read_from_disk(path, 10).bytes == "new");
    CHECK(disk_writing::remove_file(path).empty());
    disk_writing::remove_empty_folder(std::string(parent_of(path)));
}

TEST_CASE("transactions with a file in common exclude each other") {
    const test::TempFolder folder = {{"x/a.ext", "old"}, {"y/b.ext", "old"}};
    const std::string a = real_path(folder.path("x/a.ext"));
    const std::string b = real_path(folder.path("y/b.ext"));
    using Files = std::vector<std::string_view>;
    const auto is_free = [](const Files& files) {
        return std::async(std::launch::async, [&] { return disk_writing::Lock().try_acquire(files); }).get();
    };
    for (const Files& held : {Files{a}, Files{a, b}}) {
        disk_writing::Lock lock;
        while (!lock.try_acquire(held)) std::this_thread::yield();
        CHECK_FALSE(is_free({a}));
        CHECK_FALSE(is_free({b, a}));
    }

    std::vector<std::future<bool>> writers;
    for (const char* text : {"0", "1", "2", "3"})
        writers.push_back(std::async(std::launch::async, replace_old, a, text));
    std::string winners;
    for (std::size_t i = 0; i < writers.size(); ++i) winners += writers[i].get() ? std::to_string(i) : "";
    CHECK(folder.read("x/a.ext") == winners);
}

TEST_CASE("breaking a hard link is reported") {
    const test::TempFolder folder = {{"a.ext", "old"}};
    fs::create_hard_link(to_path(folder.path("a.ext")), to_path(folder.path("b.ext")));
    Transaction transaction;
    transaction.replace(folder.path("a.ext"), "old", "new");
    CHECK(outcome_of(transaction, folder) == "a.ext: the file was a hard link, and is now a copy of its own\n");
    CHECK(folder.read("a.ext") + folder.read("b.ext") == "newold");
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
        _exit(replace_old(path, std::string(2000, 'x')) ? 0 : 1);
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
    CHECK(replace_old(folder.path("link.ext"), "new"));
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

TEST_CASE("a transaction's findings name their rules") {
    const test::TempFolder folder = {{"a.ext", "old"}};
    fs::create_hard_link(to_path(folder.path("a.ext")), to_path(folder.path("b.ext")));
    const auto rule_of_replacing = [&] {
        Transaction transaction;
        transaction.replace(folder.path("a.ext"), "old", "new");
        return transaction.commit().at(0).rule;
    };
    CHECK(rule_of_replacing() == "parted-hard-link");
    CHECK(rule_of_replacing() == "unwritable-file");
}

TEST_CASE("a file is removed with the other changes, or not at all") {
    const test::TempFolder folder({{"a", "1"}, {"b", "2"}});
    Transaction transaction;
    transaction.remove(folder.path("a"), "1");
    transaction.remove(folder.path("b"), "older");
    CHECK(has_errors(transaction.commit()));
    CHECK(folder.read("a") + folder.read("b") == "12");

    transaction.create(folder.path("c"), "1");
    transaction.remove(folder.path("a"), "1");
    CHECK(transaction.commit().empty());
    CHECK(folder.read("c") == "1");
    CHECK(count_files(folder) == 2);
}
