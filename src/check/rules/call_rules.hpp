#pragma once

#include <cstddef>

#include "check/context.hpp"
#include "expand/listener.hpp"

namespace extkit {

/// The rules about calls that expand, but probably not as meant. One serves one root.
class CallRules final : public ExpansionListener {
public:
    /// An includer that is not known may paste its own arguments into `awaits_arguments`, if that is not null.
    CallRules(CheckRun& run, const ParsedFile* awaits_arguments);

    void on_arguments(DiagnosticLog& log, const SyntaxTree& syntax, std::uint32_t frame, std::uint32_t list) override;
    void on_call(DiagnosticLog& log, const Call& call) override;
    [[nodiscard]] bool overlooks_mistakes() const override { return misspelt_depth_ != no_depth; }
    [[nodiscard]] bool takes_one_value(std::string_view key) const override;

private:
    static constexpr std::size_t no_depth = static_cast<std::size_t>(-1);

    CheckRun& run_;
    const ParsedFile* awaits_arguments_;
    bool checks_brackets_;
    bool checks_spelling_;
    bool checks_eaten_;
    /// The depth of a call with a misspelt argument. Placeholders within it are expected to go wrong.
    std::size_t misspelt_depth_ = no_depth;
};

}  // namespace extkit
