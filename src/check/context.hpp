#pragma once

// What a rule can see.

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>

#include "check/driver/diagnostic_pool.hpp"
#include "extkit/check/check.hpp"
#include "schema/schema.hpp"

namespace extkit {

struct File;
class Layers;
class LearnedKeys;
class SectionWalk;
class SymbolWriter;
struct FlagDifference;
struct Trail;

/// Whether the caller has added rules of its own.
inline bool has_own_rules(const CheckOptions& options) {
    return !options.rules.empty() || !options.context_rules.empty();
}

/// What all roots of one check share. Thread-safe.
class CheckRun {
public:
    CheckRun(Workspace workspace, const CheckOptions& options);

    [[nodiscard]] const Workspace& workspace() const { return workspace_; }
    [[nodiscard]] const detail::Store& store() const;
    [[nodiscard]] const Layers& layers() const;
    [[nodiscard]] const CheckOptions& options() const { return options_; }
    /// Nothing if it is not known; a rule that holds for one game only is then silent.
    [[nodiscard]] std::optional<Game> game() const { return game_; }

    /// That of the game, with the user's own merged over it.
    [[nodiscard]] const Schema& schema() const { return *schema_; }
    /// The paths below `resource/` that the top layer's `mod.info` deletes.
    [[nodiscard]] const std::vector<std::string>& deletions() const { return deletions_; }

    /// Whether the options leave a rule on. One that is off need not run.
    [[nodiscard]] bool is_on(std::string_view rule) const { return !rules_off_.contains(rule); }
    [[nodiscard]] bool is_on(const Rule& rule) const { return is_on(rule.name); }
    [[nodiscard]] bool is_any_on(std::span<const Rule> rules) const;
    [[nodiscard]] bool is_excluded(const File& file) const;
    [[nodiscard]] DiagnosticPool& diagnostic_pool() { return diagnostic_pool_; }

    /// The one `T` of this run, built as `T(run)` by the first thread that asks. Building it may ask for others.
    template <typename T>
    const T& shared() {
        static constexpr char key = 0;
        Slot& slot = slot_for(&key);
        std::call_once(slot.built, [&] { slot.value = std::make_shared<const T>(*this); });
        return *static_cast<const T*>(slot.value.get());
    }

    /// Reads a file of the index, such as `set/pather.set`, for a shared value. Empty if there is none. A later change
    /// of it, or of what it includes, makes the whole check run again.
    [[nodiscard]] std::optional<Document> read(std::string_view path);
    [[nodiscard]] bool has_read(const File* file) const;

    /// Whether the names declared at `path`, a file or folder of the index, can be checked. That requires all layers to
    /// be known and the lowest to have `path`. If not, lists `check` as skipped.
    bool can_check(std::string_view check, std::string_view path);
    /// The reason that `can_check` would give, or an empty string. Any layer has the empty path.
    [[nodiscard]] std::string why_unchecked(std::string_view path);
    void skip(std::string_view check, std::string why);
    [[nodiscard]] std::vector<Skipped> skipped() const;

    /// The lowest layer by itself.
    [[nodiscard]] const Workspace& lowest_layer();

private:
    struct Slot {
        std::once_flag built;
        std::shared_ptr<const void> value;
    };
    Slot& slot_for(const void* key);

    Workspace workspace_;
    const CheckOptions& options_;
    std::optional<Game> game_;
    std::shared_ptr<const Schema> schema_;
    std::vector<std::string> deletions_;
    std::set<std::string, std::less<>> rules_off_;
    DiagnosticPool diagnostic_pool_;
    mutable std::mutex mutex_;
    std::map<const void*, Slot> slots_;
    std::set<const File*> read_;
    std::map<std::string, std::string, std::less<>> skipped_;
    std::optional<Workspace> lowest_layer_;
};

/// One expanded root.
struct CheckContext {
    Reader& reader;
    CheckRun& run;
    const File& file;
    std::string_view path;  ///< In the index: lower case, below `resource/`.
    /// Nothing includes this `.inc` or `.ext`, so it may be only a part of something.
    bool is_fragment = false;
    /// Some text could not be read, such as a missing include, so what seems absent may be there.
    bool incomplete = false;
    const FileKind* kind = nullptr;  ///< Null if no schema describes the file.
    /// False if the root is read only for its names or its keys, and nothing that is raised on it is reported.
    bool reports = true;
    SymbolWriter* symbols = nullptr;
    LearnedKeys* learns = nullptr;
    Trail* trail = nullptr;  ///< These four are for the walk. See `WalkOptions`.
    const FlagDifference* difference = nullptr;
    const std::vector<bool>* entered_shapes = nullptr;
    SectionWalk* sections = nullptr;
    /// Set by `check_topics` if a topic has looked into a folded block. Its loaders take ids for the order of the text,
    /// so what they have raised does not hold.
    bool needs_plain_tree = false;

    [[nodiscard]] const Document& document() const { return reader.document(); }
};

}  // namespace extkit
