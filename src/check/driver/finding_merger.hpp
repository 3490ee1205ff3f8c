#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/position_table.hpp"
#include "check/driver/diagnostic_pool.hpp"
#include "check/driver/ignores.hpp"
#include "extkit/check/check.hpp"

namespace extkit {

struct File;

/// Filters the diagnostics of many roots, merges their duplicates, and only then formats them: each once, at the level
/// that the user wants, in a fixed order. All that is added must live until `finish`.
class FindingMerger {
public:
    /// `expected` is about how many will be added.
    explicit FindingMerger(const CheckOptions& options, std::size_t expected = 0)
        : options_(options), positions_(expected) {
        merged_.reserve(expected + expected / 8);
    }

    /// Add all of these first. With `report_unused`, one that hides nothing is reported.
    void add_ignores(const std::vector<Ignore>& ignores, bool report_unused);

    struct Circumstances {
        std::string_view flag;             ///< The one that had to be on, if any.
        const FileRange* cause = nullptr;  ///< Diagnostics that say the same and have one cause are merged.
        bool comes_from_bases = false;     ///< It is there only because the bases are combined.
        bool is_unloaded = false;          ///< The game never reads the root, so this is no crash.
        const File* root = nullptr;        ///< With `cause`. Those of one root must be added one after the other.
    };

    void add(const Occurrence& occurrence, const Circumstances& circumstances) {
        add(Sighting{occurrence.diagnostic.get(), &occurrence.place(), &occurrence.trace}, circumstances);
    }
    void add(const Diagnostic& diagnostic, const Circumstances& circumstances) {
        add(Sighting{&diagnostic, &diagnostic.place, &diagnostic.trace}, circumstances);
    }
    /// Adds a finding about the layers or the settings, which is already formatted.
    void add(const Finding& finding);

    [[nodiscard]] std::vector<Finding> finish();

private:
    struct IgnoreUse {
        const Ignore* ignore = nullptr;
        bool settled = false;
    };

    struct Sighting {
        const Diagnostic* diagnostic = nullptr;
        const FileRange* place = nullptr;
        const Trace* trace = nullptr;
    };

    static constexpr std::uint32_t no_group = static_cast<std::uint32_t>(-1);

    struct Merged {
        Sighting shown;
        const FileRange* cause = nullptr;
        const File* last_root = nullptr;
        std::string_view flag;
        Severity severity = Severity::note;
        bool comes_from_bases = false;
        bool is_unloaded = false;  ///< In all of its roots.
        std::uint32_t roots = 1;
        std::uint32_t group = no_group;  ///< A position in `groups_`.
    };

    static constexpr std::size_t most_shown = 3;

    /// The places of one wrong name.
    struct Group {
        std::array<Merged*, 1 + most_shown> firsts{};  ///< In order, as far as it has so many.
        std::size_t count = 0;
        Severity severity = Severity::note;
        std::array<const FileRange*, most_shown> other_places{};

        void add(Merged& merged);
    };

    void add(const Sighting& sighting, const Circumstances& circumstances);
    /// Nothing if the rule is off.
    [[nodiscard]] std::optional<Severity> level_of(std::string_view rule, Severity raised) const;
    bool is_ignored_at(std::string_view rule, const std::string& file, const auto& line);
    bool is_ignored(const Sighting& sighting);
    void add_unused_ignores();
    void drop_consequences();
    void merge_groups();
    [[nodiscard]] Finding word(const Merged& merged) const;

    const CheckOptions& options_;
    std::unordered_map<std::string, std::vector<IgnoreUse>> ignores_;  ///< By file.
    PositionTable positions_;
    std::vector<Merged> merged_;
    std::vector<Group> groups_;
    std::vector<const Diagnostic*> causes_;  ///< Those that explain others, even if they are ignored themselves.
    std::vector<Finding> worded_;
};

/// The order of a report: by file and place.
bool precedes(const Finding& a, const Finding& b);

}  // namespace extkit
