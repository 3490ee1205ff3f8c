#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string_view>
#include <utility>

#include "extkit/check/check.hpp"
#include "extkit/document/edit.hpp"

namespace extkit {

namespace detail {
struct FixPlanData;
}

/// The safe fixes that `CheckSession::plan_fixes` found. It is immutable and cheap to copy, and its views are valid
/// while a copy lives.
class FixPlan {
public:
    /// The bytes of each file before and after, sorted by path. To write them, pass each to `add_change`, commit the
    /// transaction and reload them in the session. The commit fails if a file does not hold `before` on disk.
    [[nodiscard]] std::span<const ChangedFile> files() const;
    /// How many fixes go into the file with that `target`.
    [[nodiscard]] std::size_t fix_count(std::string_view target) const;
    /// What the check gives once the files are written.
    [[nodiscard]] const CheckResult& result() const;

private:
    friend class CheckSession;
    explicit FixPlan(std::shared_ptr<const detail::FixPlanData> data) : data_(std::move(data)) {}

    std::shared_ptr<const detail::FixPlanData> data_;
};

}  // namespace extkit
