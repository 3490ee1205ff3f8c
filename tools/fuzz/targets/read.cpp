#include <algorithm>
#include <map>
#include <string>
#include <utility>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "extkit/check/baseline.hpp"
#include "extkit/check/session.hpp"
#include "extkit/report/check.hpp"
#include "extkit/report/document.hpp"
#include "fuzz/targets/support.hpp"
#include "fuzz/targets/targets.hpp"
#include "syntax/syntax_tree.hpp"

namespace extkit::fuzz {
namespace {

using Files = std::map<std::string, std::string>;

constexpr std::string_view scripts_folder = "set/interaction_entity/";

struct Mod {
    Files base;
    Files own;
};

Mod unpack(std::string_view input) {
    constexpr std::string_view marker = "; file: ";
    constexpr std::string_view top = "resource/";
    Mod mod;
    std::string* text = &mod.own["entity/unit.def"];
    for (auto at = input.find(marker); at != std::string_view::npos; at = input.find(marker)) {
        *text += input.substr(0, at);
        input.remove_prefix(at + marker.size());
        std::string_view path = input.substr(0, input.find('\n'));
        input.remove_prefix(path.size());
        Files& layer = path.starts_with("base/") ? mod.base : mod.own;
        if (const auto start = path.find(top); start != std::string_view::npos) path.remove_prefix(start + top.size());
        text = &layer[std::string(path)];
    }
    *text += input;
    return mod;
}

void require_only_blanks_and_comments(std::string_view gap) {
    const auto is_blank = [](std::string_view text) {
        return text.find_first_not_of(" \t\r\n=") == std::string_view::npos;
    };
    for (const std::string_view comment : comments_in(gap)) {
        const auto start = static_cast<std::size_t>(comment.data() - gap.data());
        require(is_blank(gap.substr(0, start)), "only blanks and comments lie between tokens");
        gap.remove_prefix(start + comment.size());
    }
    require(is_blank(gap), "only blanks follow the last comment of a gap");
}

void require_lossless(std::string_view text) {
    const SyntaxTree tree = parse(text);
    std::string joined;
    for (std::size_t i = 0; i <= tree.tokens.size(); ++i) {
        const std::string_view gap = tree.gap_before(i);
        require_only_blanks_and_comments(gap.substr(i == 0 && gap.starts_with(utf8_mark) ? utf8_mark.size() : 0));
        joined += gap;
        if (i < tree.tokens.size()) joined += tree.spelling(i);
    }
    require(joined == text, "the syntax loses no byte");
}

void require_ordered_fixes(std::span<const Finding> findings) {
    for (const Finding& finding : findings) {
        if (!finding.fix) continue;
        std::uint32_t end = 0;
        for (const Edit& edit : finding.fix->edits) {
            require(edit.offset >= end, "the edits of a fix rise and do not overlap");
            end = edit.offset + edit.length;
        }
    }
}

void require_reports(CheckResult result) {
    require_printable(result.findings);
    require_ordered_fixes(result.findings);
    for (const std::string& report : {summary(result), to_json(result), to_sarif(result), to_github(result)})
        require_text(report);
    const BaselineUse use = apply_baseline(result, to_baseline(result));
    require(use.error.empty() && result.findings.empty(), "a baseline hides all that it was made from");
}

/// A caller's rule makes `check` expand every call and every round in full.
void require_same_as_plain(const Workspace& workspace, const CheckResult& result) {
    const CheckResult plain = check(workspace, {"res:/"}, {.rules = {[](Reader&) {}}, .threads = 1});
    // The two ways reach a limit at different points, and a caller's rules may have any names.
    const auto may_differ = [](const Finding& finding) {
        return finding.rule == "limit-exceeded" || finding.rule == "endless-recursion" ||
               finding.rule == "unused-ignore";
    };
    if (std::ranges::any_of(plain.findings, may_differ) || std::ranges::any_of(result.findings, may_differ)) return;
    require(to_json(result) == to_json(plain), "the shortcuts of `check` change no finding");
}

}  // namespace

void fuzz_read(std::string_view input) {
    require_lossless(input);
    const Mod mod = unpack(input);
    const Workspace workspace({memory_files(mod.base), memory_files(mod.own)}, small_limits());
    for (const std::string& path : workspace.files("res:/")) {
        const Document document = workspace.read(path);
        require(is_utf8(to_line(document.root())) && is_utf8(to_text(document.root())), "a document prints as UTF-8");
    }
    CheckSession session(workspace, {"res:/"}, {.threads = 1});
    CheckResult result = session.run();
    require_same_as_plain(workspace, result);
    require_reports(std::move(result));

    // An edit of a script leaves most of its sections unread.
    const auto part = mod.own.lower_bound(std::string(scripts_folder));
    if (part == mod.own.end() || !part->first.starts_with(scripts_folder)) return;
    session.set_text("res:/" + part->first, "\n" + part->second.substr(0, part->second.rfind("\n{")));
    require_same_as_plain(workspace, session.run());
}

}  // namespace extkit::fuzz
