#pragma once

#include <optional>
#include <string_view>

#include "extkit/document/workspace.hpp"
#include "extkit/load/reader.hpp"

namespace extkit {

struct CheckContext;

/// What a rule of `CheckOptions::context_rules` sees of one root. It is valid only during the call of the rule.
class RuleContext {
public:
    /// Internal.
    explicit RuleContext(CheckContext& context) : context_(context) {}
    RuleContext(const RuleContext&) = delete;
    RuleContext& operator=(const RuleContext&) = delete;

    /// It holds the expanded root, and takes the rule's findings.
    [[nodiscard]] Reader& reader() const;
    /// The root's path below `resource/`, in lower case, such as `entity/tank/tank.def`.
    [[nodiscard]] std::string_view path() const;
    /// Nothing if the game was neither given nor can be detected.
    [[nodiscard]] std::optional<Game> game() const;
    /// The layers in which the root is being checked. To learn whether a mod causes a finding in a lower layer, a check
    /// runs the rules once more without the top layer, so look files up here and not in a workspace of your own.
    [[nodiscard]] const Workspace& workspace() const;

    /// Reads and expands another file by its path below `resource/`. Nothing if no layer has it. Unlike with
    /// `Workspace::read`, a `CheckSession` runs the rules again when that file, or one that it includes, changes.
    [[nodiscard]] std::optional<Document> read(std::string_view path) const;

private:
    CheckContext& context_;
};

}  // namespace extkit
