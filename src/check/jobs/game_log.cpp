#include "extkit/check/game_log.hpp"

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include "base/disk.hpp"
#include "base/text.hpp"
#include "check/jobs/log_parser.hpp"
#include "expand/tree.hpp"
#include "workspace/steam/installs.hpp"
#include "workspace/store.hpp"

namespace extkit {
namespace {

/// A path of the log as the index spells it. A relative one starts at `folder`.
std::string logged_index_path(std::string_view logged, std::string_view folder) {
    constexpr std::string_view resource = "/resource/";
    std::string path = lower(logged);
    std::ranges::replace(path, '\\', '/');
    if (const std::size_t at = path.find(resource); at != std::string::npos) path.erase(0, at + resource.size() - 1);
    return index_path(path, folder);
}

/// Only the index is asked, so a log cannot name a file outside the layers.
const File* find_logged_file(const Layers& layers, std::string_view path) {
    if (const File* file = layers.find_file(path)) return file;
    // A path may run on past the file that refers to it, as in `a.def/a.mdl`.
    for (std::string_view outer = parent_of(path); outer != parent_of(outer); outer = parent_of(outer)) {
        if (const File* referrer = layers.find_file(outer)) {
            const File* file = layers.find_file(path_below(path, outer), referrer->folder);
            return file != nullptr ? file : referrer;
        }
    }
    return nullptr;
}

bool names_file_of_mod(const LogEntry& entry, const detail::Store& store) {
    std::vector<std::string_view> words = split(entry.message, " \t\"'(),");
    words.push_back(entry.file);
    return std::ranges::any_of(words, [&](std::string_view word) {
        const File* file = find_logged_file(store.layers(), logged_index_path(word, ""));
        return file != nullptr && file->layer + 1 == store.layer_count();
    });
}

/// `store` is null if there are no layers.
void drop_routine_entries(detail::LogContents& log, const detail::Store* store) {
    std::vector<LogEntry> entries = std::exchange(log.entries, {});
    const std::vector<detail::LogMarks> marks = std::exchange(log.marks, {});
    for (std::size_t i = 0; i < entries.size(); ++i) {
        if (marks[i].is_routine && (store == nullptr || !names_file_of_mod(entries[i], *store))) {
            log.dropped += entries[i].count;
        } else {
            log.entries.push_back(std::move(entries[i]));
            log.marks.push_back(marks[i]);
            if (marks[i].is_routine) log.marks.back().is_warning = true;
        }
    }
}

void locate_log_entry(LogEntry& entry, const Layers& layers) {
    if (const File* file = find_logged_file(layers, logged_index_path(entry.file, "")))
        entry.file = file->display_name();
}

/// Returns the files that were found, as paths to check.
std::vector<std::string> locate_log_frames(std::vector<LogFrame>& frames, const Layers& layers) {
    std::vector<std::string> paths;
    std::string folder;
    for (LogFrame& frame : frames) {
        if (detail::is_macro_frame(frame)) continue;
        const std::string path = logged_index_path(frame.name, folder);
        const File* file = find_logged_file(layers, path);
        folder = parent_of(file != nullptr ? file->path : path);
        if (file == nullptr) continue;
        frame.file = file->display_name();
        paths.push_back("res:/" + file->path);
    }
    return paths;
}

/// Whether the game's message has the name that a finding is about, which is the first that it quotes.
bool is_named_in(std::string_view message, const Finding& finding) {
    const std::size_t start = finding.message.find('`');
    if (start == std::string::npos) return false;
    const std::string name = lower(finding.message.substr(start + 1, finding.message.find('`', start + 1) - start - 1));
    const std::string said = lower(message);
    return std::ranges::any_of(std::array{"'", "\""},
                               [&](std::string_view quote) {
                                   return said.find(concat({quote, name, quote})) != std::string::npos;
                               }) ||
           std::ranges::count(split(said, " "), name) > 0;
}

std::vector<Finding> find_crash_causes(const detail::LogContents& log, std::vector<std::string> paths,
                                       const Workspace& workspace, const CheckOptions& options) {
    const std::vector<const Rule*>& rules = log.crash->rules;
    const bool has_files = !paths.empty();
    if (!has_files) {
        if (rules.empty() || !log.frames.empty()) return {};
        const TreeLayout& tree = detail::Access::store(workspace).tree();
        paths.push_back(tree.root.empty() ? "res:/" : tree.root);
    }
    const auto fits_message = [&](const Finding& finding) {
        return std::ranges::count(rules, finding.rule, &Rule::name) > 0;
    };
    std::vector<Finding> findings = check(workspace, paths, options).findings;
    std::erase_if(findings, [&](const Finding& finding) {
        const bool is_grave = finding.severity == Severity::error ||
                              (finding.severity == Severity::warning && finding.effect == Effect::fatal);
        return !fits_message(finding) && !(has_files && is_grave);
    });
    const auto is_named = [&](const Finding& finding) {
        return fits_message(finding) && is_named_in(log.crash->message, finding);
    };
    if (std::ranges::any_of(findings, is_named))
        std::erase_if(findings, [&](const Finding& finding) { return fits_message(finding) && !is_named(finding); });
    // The game stops at the first mistake that it reads, so ties stay in the order of their lines.
    const auto rank = [&](const Finding& finding) {
        const auto frame =
            std::ranges::find(log.frames.rbegin(), log.frames.rend(), finding.location.file, &LogFrame::file);
        const bool is_on_line = frame != log.frames.rend() && frame->line == finding.location.line;
        return std::tuple(!fits_message(finding), frame - log.frames.rbegin(), !is_on_line,
                          finding.severity != Severity::error);
    };
    std::ranges::stable_sort(findings, {}, rank);
    return findings;
}

}  // namespace

GameLog::GameLog(std::string_view bytes) {
    detail::LogContents log = detail::parse_game_log(bytes);
    drop_routine_entries(log, nullptr);
    contents_ = std::make_shared<const detail::LogContents>(std::move(log));
}

GameLog::GameLog(std::string_view bytes, const Workspace& workspace, const CheckOptions& options) {
    const detail::Store& store = detail::Access::store(workspace);
    detail::LogContents log = detail::parse_game_log(bytes);
    log.has_layers = true;
    drop_routine_entries(log, &store);
    for (LogEntry& entry : log.entries) locate_log_entry(entry, store.layers());
    if (log.crash) {
        locate_log_entry(*log.crash, store.layers());
        std::vector<std::string> paths = locate_log_frames(log.frames, store.layers());
        log.findings = find_crash_causes(log, std::move(paths), workspace, options);
    }
    contents_ = std::make_shared<const detail::LogContents>(std::move(log));
}

const std::vector<LogEntry>& GameLog::entries() const {
    return contents_->entries;
}

const LogEntry* GameLog::crash() const {
    return contents_->crash ? &*contents_->crash : nullptr;
}

const std::vector<LogFrame>& GameLog::frames() const {
    return contents_->frames;
}

const std::vector<Finding>& GameLog::findings() const {
    return contents_->findings;
}

std::string find_game_log(std::optional<Game> game) {
    return steam::newest_log(game, absolute_path("."), steam::user_folders());
}

}  // namespace extkit
