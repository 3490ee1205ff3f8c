// Adding or dropping one `}` leaves all blocks as they are except those around it: each of these trades its closer for
// its neighbour's in the chain, and its later children change parent. So the misfit of every candidate is a running
// sum down the tree, and all are compared in linear time. Only changes of misfit count, which makes the choice immune
// to sloppy indentation elsewhere in the file.

#include "syntax/lost_brace.hpp"

#include <algorithm>
#include <limits>
#include <tuple>

#include "syntax/indentation.hpp"

namespace extkit {
namespace {

constexpr std::uint32_t none = Token::none;
constexpr std::size_t most_repairs = 8;

struct Item {
    enum class Role : std::uint8_t { opener, closer, value };
    Role role = Role::value;
    std::uint32_t token = 0;
    Position position;
    bool is_word = false;
    bool is_number = false;
    std::uint32_t parent = none;
    std::uint32_t closer = none;
};
using Role = Item::Role;

std::vector<Item> outline(const SyntaxTree& tree, std::uint32_t first, std::uint32_t last) {
    const std::vector<Position> positions = positions_of(tree, first, last);
    std::vector<Item> items;
    for (std::uint32_t index = first; index < last;) {
        const Token& token = tree.tokens[index];
        Item item{Role::value, index, positions[index - first],
                  token.kind == Token::Kind::word || token.kind == Token::Kind::string};
        item.is_number = token.kind == Token::Kind::integer || token.kind == Token::Kind::real;
        if (token.kind == Token::Kind::open_block) item.role = Role::opener;
        if (token.kind == Token::Kind::close_block) item.role = Role::closer;
        items.push_back(item);
        index = token.opens_list() && tree.form(index) != Form::mod ? tree.after_list(index) : index + 1;
    }
    return items;
}

class Search {
public:
    Search(std::vector<Item> items, std::uint32_t last) : items_(std::move(items)), last_(last) {}

    std::vector<BraceRepair> run() {
        std::vector<BraceRepair> repairs;
        while (repairs.size() < most_repairs) {
            const std::uint32_t stray = pair_up();
            const auto unclosed = std::ranges::find_if(
                items_, [](const Item& item) { return item.role == Role::opener && item.closer == none; });
            if (stray != none) {
                repairs.push_back(drop_closer(stray));
            } else if (unclosed != items_.end()) {
                repairs.push_back(add_closer(static_cast<std::uint32_t>(unclosed - items_.begin())));
            } else {
                break;
            }
        }
        return repairs;
    }

private:
    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(items_.size()); }
    [[nodiscard]] const Position& at(std::uint32_t item) const { return items_[item].position; }

    /// Pairs up to the first closer that has no opener, and returns that.
    std::uint32_t pair_up() {
        std::uint32_t open = none;
        for (std::uint32_t index = 0; index < size(); ++index) {
            Item& item = items_[index];
            item.parent = open;
            item.closer = none;
            if (item.role == Role::opener) open = index;
            if (item.role != Role::closer) continue;
            if (open == none) return index;
            items_[open].closer = index;
            open = items_[open].parent;
        }
        return none;
    }

    /// How badly a closer suits an opener.
    [[nodiscard]] int pair_misfit(std::uint32_t opener, std::uint32_t closer) const {
        if (opener == none || closer == none || at(opener).line == at(closer).line) return 0;
        if (!at(closer).first) return at(closer).indent >= at(opener).indent ? 4 : 8;
        return at(closer).indent == at(opener).indent ? 0 : 6;
    }

    /// How badly an item suits a parent, or the top level.
    [[nodiscard]] int child_misfit(std::uint32_t parent, std::uint32_t child) const {
        const Position& place = at(child);
        if (!place.first) {
            // `{a 1 {b 2}` in a row of blocks: a block after a number, within one line, is unusual.
            const bool follows_number = items_[child].role == Role::opener && child > 0 && items_[child - 1].is_number;
            return follows_number && items_[child].parent == parent ? 2 : 0;
        }
        if (parent == none) return place.indent > at(0).indent ? 4 : 0;
        if (place.indent <= at(parent).indent) return place.indent == at(parent).indent ? 4 : 6;
        return place.indent > at(parent).indent + 4 ? 1 : 0;
    }

    /// How unlikely it is that a closer for `opener` stood before the item `next`.
    [[nodiscard]] int insertion_misfit(std::uint32_t opener, std::uint32_t next) const {
        if (next == opener + 1) return 5;
        const bool at_line_end = next == size() || at(next).first;
        if (!at_line_end && items_[next].role == Role::value) return 20;
        const bool goes_on =
            at_line_end && next < size() && items_[next].role != Role::closer && at(next).indent > at(opener).indent;
        if (goes_on && at(opener).first) return 3;
        if (at(next - 1).line == at(opener).line) return at_line_end ? 0 : 1;
        if (!at_line_end) return 4;
        return next == size() || at(next).after_empty_line ? 0 : 1;
    }

    BraceRepair add_closer(std::uint32_t outermost) {
        // For each block, what it costs that its children from here on move up to its parent.
        std::vector<int> moving(size(), 0);
        const auto moving_cost = [&](std::uint32_t child) {
            const std::uint32_t parent = items_[child].parent;
            return child_misfit(items_[parent].parent, child) - child_misfit(parent, child);
        };
        for (std::uint32_t index = outermost + 1; index < size(); ++index) {
            if (items_[index].role != Role::closer) moving[items_[index].parent] += moving_cost(index);
        }
        std::vector<int> chain(size(), 0);
        int least = std::numeric_limits<int>::max();
        std::uint32_t best_block = outermost;
        std::uint32_t best_next = size();
        std::uint32_t block = outermost;
        for (std::uint32_t next = outermost + 1; next <= size(); ++next) {
            const int misfit = chain[block] + moving[block] + insertion_misfit(block, next);
            if (misfit < least) std::tie(least, best_block, best_next) = std::tie(misfit, block, next);
            if (next == size()) break;
            const Item& item = items_[next];
            if (item.role == Role::closer) {
                block = items_[block].parent;
                continue;
            }
            moving[block] -= moving_cost(next);
            if (item.role != Role::opener) continue;
            chain[next] =
                chain[block] + moving[block] + pair_misfit(block, item.closer) - pair_misfit(next, item.closer);
            block = next;
        }
        const BraceRepair repair{BraceRepair::Kind::add_closer, best_next < size() ? items_[best_next].token : last_,
                                 items_[best_block].token};
        items_.insert(items_.begin() + best_next, Item{Role::closer, repair.at, at(best_block)});
        return repair;
    }

    BraceRepair drop_closer(std::uint32_t stray) {
        int least = surplus_misfit(none, stray);
        std::uint32_t best = stray;
        std::vector<int> chain(stray, 0);
        std::vector<std::uint32_t> later_lines;  // The siblings that would move into a block, for each open block.
        std::vector<std::size_t> marks;
        std::vector<int> moving(stray, 0);
        // Backwards, so that the later siblings of a block are known when it is reached.
        for (std::uint32_t index = stray; index-- > 0;) {
            const Item& item = items_[index];
            if (item.role == Role::closer) {
                moving[item.parent] = adoption_misfit(item.parent, later_lines, marks.empty() ? 0 : marks.back());
                marks.push_back(later_lines.size());
                continue;
            }
            if (item.role == Role::opener) {
                later_lines.resize(marks.back());
                marks.pop_back();
            }
            if (item.position.first) later_lines.push_back(index);
        }
        for (std::uint32_t block = 0; block < stray; ++block) {
            const Item& item = items_[block];
            if (item.role != Role::opener) continue;
            const std::uint32_t taken = item.parent == none ? stray : items_[item.parent].closer;
            chain[block] = (item.parent == none ? 0 : chain[item.parent]) + moving[block] + pair_misfit(block, taken) -
                           pair_misfit(block, item.closer);
            const int misfit = chain[block] + surplus_misfit(block, item.closer);
            if (misfit < least) std::tie(least, best) = std::tie(misfit, item.closer);
        }
        BraceRepair repair{BraceRepair::Kind::drop_closer, items_[best].token,
                           best == stray ? none : items_[items_[best].parent].token};
        if (const std::uint32_t key = orphan_key(best); key != none) {
            items_.insert(items_.begin() + key, Item{Role::opener, items_[key].token, at(key)});
            items_[key + 1].position.first = false;
            return {BraceRepair::Kind::add_opener, repair.at, items_[key].token};
        }
        items_.erase(items_.begin() + best);
        return repair;
    }

    /// What it costs that `block` adopts its later siblings. The nearest ones are enough, and keep this linear.
    [[nodiscard]] int adoption_misfit(std::uint32_t block, const std::vector<std::uint32_t>& lines,
                                      std::size_t first) const {
        int misfit = 0;
        for (std::size_t i = std::max(first, lines.size() - std::min<std::size_t>(lines.size(), 16)); i < lines.size();
             ++i) {
            misfit += child_misfit(block, lines[i]) - child_misfit(items_[block].parent, lines[i]);
        }
        return misfit;
    }

    /// How unlikely it is that this closer is the surplus one.
    [[nodiscard]] int surplus_misfit(std::uint32_t opener, std::uint32_t closer) const {
        // A key without its `{` is better evidence than any number of lines.
        if (orphan_key(closer) != none) return -1000;
        return opener == none ? 0 : 1;
    }

    /// The key that has lost its `{`: a word that starts a line within the block, indented as the closer's line is.
    [[nodiscard]] std::uint32_t orphan_key(std::uint32_t closer) const {
        const std::uint32_t parent = items_[closer].parent;
        // A closer that suits its opener has not lost one; the word would be an `else`.
        if (parent != none && pair_misfit(parent, closer) == 0) return none;
        const std::uint32_t reach = parent == none ? closer : 2000;
        for (std::uint32_t index = closer; index-- > 0 && index != parent && closer - index <= reach;) {
            const Item& item = items_[index];
            if (item.parent != parent || item.role == Role::closer || !item.position.first) continue;
            if (item.position.indent > at(closer).indent) continue;
            return item.is_word && item.position.indent == at(closer).indent ? index : none;
        }
        return none;
    }

    std::vector<Item> items_;
    std::uint32_t last_;
};

}  // namespace

std::vector<BraceRepair> find_brace_repairs(const SyntaxTree& tree, std::uint32_t first, std::uint32_t last) {
    return Search(outline(tree, first, last), last).run();
}

}  // namespace extkit
