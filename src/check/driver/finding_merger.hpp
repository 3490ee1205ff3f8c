#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "check/driver/finding_key.hpp"
#include "check/driver/ignores.hpp"
#include "extkit/check/check.hpp"

namespace extkit {

/// Joins the findings of many roots into one report: each once, at the level that the user wants, in a fixed order.
class FindingMerger {
public:
    explicit FindingMerger(const CheckOptions& options) : options_(options) {}

    /// Add all of these before any finding. Those of a file that is being checked are reported if nothing needs them.
    void add_ignores(const std::vector<Ignore>& ignores, bool report_unused);

    /// `flag` is the one that had to be on, if any. Findings that say the same and have one `cause` are told once.
    /// The finding and the flag must live until `finish`.
    void add(const Finding& finding, std::string_view flag = {}, const Location* cause = nullptr);

    [[nodiscard]] std::vector<Finding> finish();

private:
    struct IgnoreUse {
        const Ignore* ignore = nullptr;
        bool settled = false;
    };
    struct Merged {
        const Finding* finding = nullptr;
        std::string_view flag;
        Severity severity = Severity::note;
        std::size_t roots = 1;
    };

    bool is_ignored_at(std::string_view rule, const Location& location);
    [[nodiscard]] std::vector<Finding> unused_ignores() const;

    const CheckOptions& options_;
    std::unordered_map<std::string, std::vector<IgnoreUse>> ignores_;  // by file
    std::unordered_map<FindingKey, std::size_t, FindingKey::Hash> told_;
    std::vector<Merged> merged_;
};

/// The order of a report: by file and place.
bool precedes(const Finding& a, const Finding& b);

}  // namespace extkit
