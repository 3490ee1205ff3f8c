#include "extkit/document/query.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <set>
#include <span>

#include "base/encoding.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "document/query_steps.hpp"
#include "document/step_names.hpp"

namespace extkit {
namespace {

using detail::NameChoice;
using detail::NamePattern;
using detail::QueryStep;
using Steps = std::span<const QueryStep>;

bool fits_wildcard(std::string_view pattern, std::string_view text) {
    const std::string_view head = pattern.substr(0, pattern.find('*'));
    const std::string_view tail = pattern.substr(pattern.rfind('*') + 1);
    if (text.size() < head.size() + tail.size() || !text.starts_with(head) || !text.ends_with(tail)) return false;
    text = text.substr(head.size(), text.size() - head.size() - tail.size());
    for (const std::string_view part : split(pattern.substr(head.size(), pattern.rfind('*') - head.size()), "*")) {
        const std::size_t at = text.find(part);
        if (at == std::string_view::npos) return false;
        text.remove_prefix(at + part.size());
    }
    return true;
}

bool fits(const NameChoice& choice, std::string_view utf8) {
    return std::any_of(choice.begin(), choice.end(), [utf8](const NamePattern& pattern) {
        return pattern.has_wildcard ? fits_wildcard(pattern.text, lower(utf8)) : same_name(pattern.text, utf8);
    });
}

bool passes(const QueryStep& step, Node block) {
    const std::string_view key = block.key();
    if (!(is_utf8(key) ? fits(step.keys, key) : fits(step.keys, to_utf8(key)))) return false;
    for (std::size_t i = 0; i < step.values.size(); ++i) {
        const Node value = block.value(i);
        if (!value || !fits(step.values[i], value.text())) return false;
    }
    return true;
}

/// Walks the tree once, whatever the number of `**`, with the set of steps that could come next at each level.
class Search {
public:
    explicit Search(Steps steps) : steps_(steps) {}

    std::vector<QueryMatch> run(Node top) {
        std::vector<QueryMatch> matches;
        enter(top, with_skips(1));
        while (!levels_.empty()) {
            Level& level = levels_.back();
            if (level.next == level.blocks.size()) {
                levels_.pop_back();
                continue;
            }
            const Node block = level.blocks[level.next++];
            const Bits reached = advance(level, block);
            if ((reached & bit(steps_.size())) != 0) matches.push_back({block, path()});
            enter(block, reached);
        }
        return matches;
    }

private:
    using Bits = std::uint64_t;

    struct Level {
        std::vector<Node> blocks;
        Bits due = 0;
        std::size_t next = 0;
        std::vector<std::size_t> passed;  ///< How many blocks have passed each step that has a position.
        std::vector<std::string> names;   ///< Filled for the first match.
    };

    static Bits bit(std::size_t step) { return Bits{1} << step; }

    /// `**` may stand for no step at all.
    [[nodiscard]] Bits with_skips(Bits due) const {
        for (std::size_t i = 0; i < steps_.size(); ++i) {
            if ((due & bit(i)) != 0 && steps_[i].any_depth) due |= bit(i + 1);
        }
        return due;
    }

    void enter(Node parent, Bits due) {
        due &= ~bit(steps_.size());
        if (due != 0 && !parent.blocks().empty()) levels_.push_back({blocks_of(parent), due});
    }

    Bits advance(Level& level, Node block) const {
        Bits reached = 0;
        for (Bits rest = level.due; rest != 0; rest &= rest - 1) {
            const auto i = static_cast<std::size_t>(std::countr_zero(rest));
            if (steps_[i].any_depth) {
                reached |= bit(i);
            } else if (passes(steps_[i], block) && is_in_position(level, i)) {
                reached |= bit(i + 1);
            }
        }
        return with_skips(reached);
    }

    bool is_in_position(Level& level, std::size_t step) const {
        if (steps_[step].position == 0) return true;
        level.passed.resize(steps_.size());
        return ++level.passed[step] == steps_[step].position;
    }

    std::string path() {
        std::string text;
        for (Level& level : levels_) {
            if (level.names.empty()) level.names = step_names(level.blocks);
            text.append(text.empty() ? "" : "/").append(level.names[level.next - 1]);
        }
        return text;
    }

    Steps steps_;
    std::vector<Level> levels_;
};

std::string spelling_of(Steps steps) {
    std::string text;
    for (const QueryStep& step : steps) text.append(text.empty() ? "" : "/").append(step.spelling);
    return text;
}

std::string offer(const QueryStep& step, const std::set<std::string>& present) {
    constexpr std::size_t most_listed = 12;
    std::vector<std::string_view> names(present.begin(), present.end());
    if (names.empty()) return {};
    const std::string_view near = closest(step.spelling, names);
    if (!near.empty()) return "; did you mean " + code(near) + '?';
    const std::string more = std::to_string(names.size() - std::min(names.size(), most_listed)) + " more";
    if (names.size() > most_listed) {
        names.resize(most_listed);
        names.emplace_back(more);
    }
    return ", only " + listed(names, "and");
}

/// The alternatives to `step`: the blocks with the same key if there are any, else the other keys.
std::set<std::string> alternatives(const QueryStep& step, const std::vector<QueryMatch>& parents) {
    std::set<std::string> keys;
    std::set<std::string> namesakes;
    for (const QueryMatch& parent : parents) {
        const std::vector<Node> blocks = blocks_of(parent.block);
        const std::vector<std::string> names = step_names(blocks);
        for (std::size_t i = 0; i < blocks.size(); ++i) {
            const std::string key = lower(to_utf8(blocks[i].key()));
            keys.insert(key);
            if (fits(step.keys, key)) namesakes.insert(names[i]);
        }
    }
    return namesakes.empty() ? keys : namesakes;
}

}  // namespace

Query::Query(std::string_view text) : steps_(std::make_shared<detail::QuerySteps>(detail::parse_query(text))) {}

const std::string& Query::error() const {
    return steps_->error;
}

const std::string& Query::text() const {
    return steps_->text;
}

std::vector<QueryMatch> Query::find(Node top) const {
    return Search(steps_->steps).run(top);
}

std::string Query::explain_miss(Node top) const {
    if (!ok()) return error();
    const std::string deeper = "**/" + text();
    const std::size_t found_deeper = Query(deeper).find(top).size();
    if (found_deeper > 0)
        return "it is not at the top level; " + code(deeper) + " finds " + counted(found_deeper, "block");

    const Steps steps = steps_->steps;
    std::vector<QueryMatch> parents = {{top, {}}};
    for (std::size_t i = 0; i < steps.size(); ++i) {
        std::vector<QueryMatch> reached = Search(steps.first(i + 1)).run(top);
        if (steps[i].any_depth) reached.insert(reached.end(), parents.begin(), parents.end());
        if (reached.empty()) {
            const std::string place = i == 0 ? "the top level" : code(spelling_of(steps.first(i)));
            return place + " has no " + code(steps[i].spelling) + offer(steps[i], alternatives(steps[i], parents));
        }
        parents = std::move(reached);
    }
    return "there are no blocks";
}

}  // namespace extkit
