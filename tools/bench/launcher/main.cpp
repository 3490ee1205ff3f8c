// launcher OUTPUT PROGRAM [ARGUMENT...]: runs a program and prints its exit status, seconds and peak bytes.
//
// Linux counts the memory of the process that starts a program towards the program's peak, so the starter must be tiny.
// The output goes to a real file, since grep stops at its first match when it writes to /dev/null.

#include <chrono>
#include <cstdio>

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int count, char** arguments) {
    if (count < 3) return 2;
    const int output = open(arguments[1], O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);

    const auto start = std::chrono::steady_clock::now();
    pid_t child = 0;
    int status = 0;
    rusage usage{};
    if (posix_spawnp(&child, arguments[2], &actions, nullptr, arguments + 2, environ) != 0) return 1;
    if (wait4(child, &status, 0, &usage) != child || !WIFEXITED(status)) return 1;
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    std::printf("%d %.9f %ld\n", WEXITSTATUS(status), elapsed.count(), usage.ru_maxrss * 1024);
}
