#include "extkit/source/transaction.hpp"

#include <algorithm>
#include <chrono>
#include <optional>
#include <random>
#include <thread>
#include <unordered_map>
#include <utility>

#include <fmt/format.h>

#include "base/disk.hpp"
#include "base/encoding.hpp"
#include "base/parallel.hpp"
#include "diagnostics/rules/editing.hpp"
#include "diagnostics/source_file.hpp"
#include "files/disk_writing.hpp"

namespace extkit {

struct PendingFile {
    std::string path;                   ///< As the caller gave it.
    std::optional<std::string> before;  ///< Nothing for a new file.
    std::string after;
    bool is_removed = false;

    std::string target;  ///< The path with its links followed.
    std::string staged;  ///< The temporary file, while there is one. For a removed file, that file itself.
    std::uint64_t hard_links = 0;
    bool is_in_place = false;
    std::string problem;
};

namespace {

using namespace std::chrono_literals;

/// Waiting for the disk to confirm a file takes far longer than writing it, so many wait at once.
constexpr unsigned staging_threads = 32;
constexpr auto longest_wait_for_lock = 60s;

bool holds(const std::string& path, std::string_view bytes) {
    const FileSystem::Contents now = read_from_disk(path, bytes.size());
    return now.error.empty() && now.bytes == bytes;
}

/// Why the file is not as the caller saw it, or nothing.
std::string find_conflict(const PendingFile& file) {
    if (file.before) return holds(file.target, *file.before) ? "" : "it has changed since it was read";
    return disk_writing::state_of(file.target).exists || is_link(file.target) ? "a file of that name is in the way"
                                                                              : "";
}

Finding write_error(std::string_view path, std::string message) {
    return make_finding(editing_rule("unwritable-file"), {.file = to_utf8(path)}, std::move(message));
}

/// One run of `Transaction::commit`. Whatever it has not finished, its destructor clears away.
class Commit {
public:
    Commit(std::vector<PendingFile> files, const std::atomic<bool>* stop) : files_(std::move(files)), stop_(stop) {
        std::random_device chance;
        stamp_ = fmt::format("{:08x}{:08x}", chance(), chance());
    }
    Commit(const Commit&) = delete;
    Commit& operator=(const Commit&) = delete;

    ~Commit() {
        for (const PendingFile& file : files_) {
            if (!file.staged.empty()) static_cast<void>(disk_writing::remove_file(file.staged));
        }
        for (; !made_folders_.empty(); made_folders_.pop_back())
            disk_writing::remove_empty_folder(made_folders_.back());
    }

    std::vector<Finding> run() {
        if (locate_all() && stage_all()) replace_all();
        for (const PendingFile& file : files_) {
            if (!file.problem.empty())
                findings_.push_back(write_error(file.path, "cannot write the file: " + file.problem));
        }
        return std::move(findings_);
    }

private:
    [[nodiscard]] bool is_stopped() const { return stop_ != nullptr && *stop_; }

    [[nodiscard]] bool has_problem() const {
        return std::ranges::any_of(files_, [](const PendingFile& file) { return !file.problem.empty(); });
    }

    bool may_go_on() {
        if (has_problem()) return false;
        if (is_stopped()) files_.front().problem = "the writing was interrupted";
        return files_.front().problem.empty();
    }

    std::string make_folders(std::string_view folder) {
        std::vector<std::string> missing;
        for (; !folder.empty() && folder != parent_of(folder); folder = parent_of(folder)) {
            if (disk_writing::state_of(std::string(folder)).exists) break;
            missing.emplace_back(folder);
        }
        std::string error;
        for (; !missing.empty() && error.empty(); missing.pop_back()) {
            if (disk_writing::make_folder(missing.back(), error)) made_folders_.push_back(missing.back());
        }
        return error;
    }

    std::string locate(PendingFile& file) {
        if (file.path.empty()) return "it is not on disk";
        if (!file.before) {
            const std::string path = from_path(to_path(file.path));
            if (std::string error = make_folders(parent_of(path)); !error.empty()) return error;
            const std::string folder = real_path(join_path(parent_of(path), "."));
            if (folder.empty()) return "its folder cannot be opened";
            file.target = join_path(folder, name_of(path));
            return find_conflict(file);
        }
        if (file.is_removed && is_link(file.path)) return "it is a symbolic link";
        file.target = real_path(file.path);
        const disk_writing::FileState state = disk_writing::state_of(file.target);
        file.hard_links = file.is_removed ? 0 : state.hard_links;
        return state.exists ? state.obstacle : "it is no longer there";
    }

    /// A link and its file, or two spellings of a path, are one file and are written once.
    bool locate_all() {
        std::unordered_map<std::string, std::size_t> by_target;
        for (PendingFile& file : std::exchange(files_, {})) {
            file.problem = locate(file);
            if (file.problem.empty()) {
                const auto [entry, is_new] = by_target.try_emplace(file.target, files_.size());
                if (!is_new) {
                    const PendingFile& twin = files_[entry->second];
                    if (twin.before == file.before && twin.after == file.after && twin.is_removed == file.is_removed)
                        continue;
                    file.problem = "it would be changed in two different ways";
                }
            }
            files_.push_back(std::move(file));
        }
        // Undoing cannot join hard links again, so those files go last.
        std::ranges::stable_sort(files_, {}, [](const PendingFile& file) { return file.hard_links > 1; });
        return may_go_on();
    }

    /// The name ends in `.temp`, which the game is documented not to load, in case a killed process leaves it behind.
    [[nodiscard]] std::string temporary_name(const PendingFile& file) const {
        return join_path(parent_of(file.target), fmt::format("extkit-{}-{}.temp", stamp_, &file - files_.data()));
    }

    std::string stage(PendingFile& file, std::string_view bytes) const {
        std::string path = temporary_name(file);
        std::string error = disk_writing::write_new_file(path, bytes, file.target);
        if (error.empty()) file.staged = std::move(path);
        return error;
    }

    bool stage_all() {
        std::atomic<bool> failed = false;
        for_each_parallel(files_.size(), staging_threads, [&](std::size_t index) {
            if (failed || is_stopped()) return;
            PendingFile& file = files_[index];
            if (!file.is_removed) file.problem = stage(file, file.after);
            if (!file.problem.empty()) failed = true;
        });
        return may_go_on();
    }

    bool wait_for(disk_writing::Lock& lock) {
        std::vector<std::string_view> targets;
        targets.reserve(files_.size());
        for (const PendingFile& file : files_) targets.emplace_back(file.target);
        const auto deadline = std::chrono::steady_clock::now() + longest_wait_for_lock;
        while (may_go_on() && !lock.try_acquire(targets)) {
            if (std::chrono::steady_clock::now() > deadline)
                files_.front().problem = "another program has been writing there for over a minute";
            std::this_thread::sleep_for(5ms);
        }
        return may_go_on();
    }

    static std::string move_into_place(PendingFile& file) {
        std::string error = disk_writing::move_over(file.staged, file.target);
        if (error.empty()) file.staged.clear();
        return error;
    }

    /// The file is deleted with the other temporary files, and until then can be put back.
    std::string set_aside(PendingFile& file) const {
        std::string path = temporary_name(file);
        std::string error = disk_writing::move_over(file.target, path);
        if (error.empty()) file.staged = std::move(path);
        return error;
    }

    void replace_all() {
        disk_writing::Lock lock;
        if (!wait_for(lock)) return;
        for (PendingFile& file : files_) file.problem = find_conflict(file);
        if (!may_go_on()) return;
        for (PendingFile& file : files_) {
            // An editor takes no lock, and the last of many files was compared a while ago.
            file.problem = find_conflict(file);
            if (file.problem.empty()) file.problem = file.is_removed ? set_aside(file) : move_into_place(file);
            if (!file.problem.empty()) return undo_all();
            file.is_in_place = true;
            if (file.hard_links > 1) {
                findings_.push_back(make_finding(editing_rule("parted-hard-link"), {.file = to_utf8(file.path)},
                                                 "the file was a hard link, and is now a copy of its own"));
            }
        }
        made_folders_.clear();
    }

    std::string undo(PendingFile& file) const {
        if (file.is_removed) {
            const std::string kept = file.staged;
            const std::string error =
                disk_writing::state_of(file.target).exists ? "its name is taken" : move_into_place(file);
            file.staged.clear();
            return error.empty() ? error : error + "; it is now " + kept;
        }
        if (!holds(file.target, file.after)) return "it has changed again";
        if (!file.before) return disk_writing::remove_file(file.target);
        const std::string error = stage(file, *file.before);
        return error.empty() ? move_into_place(file) : error;
    }

    void undo_all() {
        for (PendingFile& file : files_) {
            const std::string error = file.is_in_place ? undo(file) : "";
            if (error.empty()) continue;
            findings_.push_back(write_error(file.path, "the file was written, and cannot be restored: " + error));
            findings_.back().help = "look at this file, since the change that it belongs to was given up";
        }
    }

    std::vector<PendingFile> files_;
    const std::atomic<bool>* stop_;
    std::string stamp_;
    std::vector<std::string> made_folders_;
    std::vector<Finding> findings_;
};

}  // namespace

struct Transaction::Changes {
    std::vector<PendingFile> files;
};

Transaction::Transaction() = default;
Transaction::Transaction(Transaction&& other) noexcept = default;
Transaction& Transaction::operator=(Transaction&& other) noexcept = default;
Transaction::~Transaction() = default;

Transaction::Changes& Transaction::changes() {
    if (!changes_) changes_ = std::make_unique<Changes>();
    return *changes_;
}

void Transaction::replace(std::string path, std::string before, std::string after) {
    changes().files.push_back({.path = std::move(path), .before = std::move(before), .after = std::move(after)});
}

void Transaction::create(std::string path, std::string bytes) {
    changes().files.push_back({.path = std::move(path), .after = std::move(bytes)});
}

void Transaction::remove(std::string path, std::string before) {
    changes().files.push_back({.path = std::move(path), .before = std::move(before), .is_removed = true});
}

std::vector<Finding> Transaction::commit(const std::atomic<bool>* stop) {
    if (changes().files.empty()) return {};
    return Commit(std::exchange(changes_->files, {}), stop).run();
}

}  // namespace extkit
