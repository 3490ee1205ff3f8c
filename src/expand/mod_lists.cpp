// Noting a mod list as it is read, and reading one that was off by itself.

#include <algorithm>
#include <utility>

#include "expand/expander.hpp"

namespace extkit {

ExpanderState Expander::state() const {
    return {.macros = macros_.all().size(),
            .replacements = macros_.replacements(),
            .upsets = upsets_ + log_.attempts() + balance_.strays,
            .expected_strays = expected_strays_,
            .sums = sums_.size(),
            .block = builder_.innermost(),
            .lost_macros = lost_macros_,
            .incomplete = tree_.incomplete};
}

void Expander::add_macro(const Macro& macro) {
    const std::size_t count = macros_.all().size();
    const std::uint64_t replacements = macros_.replacements();
    macros_.define(macro);
    note_unshareable();
    if (tree_.frames[macro.frame].file == nullptr) ++unrepeatable_forms_;
    if (!outer_texts_) {
        if (mod_lists_.are_kept) mod_lists_.defines.push_back(macro);
        return;
    }
    if (macros_.all().size() == count) {
        if (flag_macros_.names.contains(macro.name)) flag_macros_.replacements += macros_.replacements() - replacements;
        return;
    }
    // Where a macro may come from elsewhere, a near miss decides how an unknown one is reported.
    const bool may_be_near_miss = unknown_macros_ > 0 && (root_.is_fragment || !store_.knows_all_layers());
    // Such a macro bears on the text after the list, so there is no use in reading on.
    if (may_be_near_miss || mod_lists_.unknown_macros.contains(macro.name)) tree_.abandoned = true;
    flag_macros_.names.insert(macro.name);
    ++flag_macros_.count;
}

void Expander::begin_mod_list(std::string flag, bool is_on, std::uint32_t first, std::uint32_t last) {
    constexpr std::size_t most_holders = 1U << 18U;
    ++unrepeatable_forms_;
    if (!mod_lists_.are_kept || outer_texts_) return;
    mod_lists_.holder_count += builder_.holders().size();
    if (mod_lists_.holder_count > most_holders) {
        mod_lists_ = {};
        return;
    }
    Cursor& cursor = top();
    if (cursor.pasted) kept_syntax_.push_back(std::move(cursor.pasted));
    mod_lists_.all.push_back({.flag = std::move(flag),
                              .is_on = is_on,
                              .syntax = cursor.syntax,
                              .first_token = first,
                              .last_token = last,
                              .frame = cursor.frame,
                              .folder = cursor.folder,
                              .written = cursor.written,
                              .outer_texts = cursors_.size() - 1,
                              .defines = mod_lists_.defines.size(),
                              .state = state(),
                              .holders = {builder_.holders().begin(), builder_.holders().end()},
                              .is_in_disabled_block = builder_.in_disabled_block(),
                              .holder_had_error = builder_.has_error(),
                              .first_node = builder_.size()});
    const bool holds_repair = !cursor.repairs.empty() && cursor.stop <= last + 1;
    if (holds_repair || !sums_.empty()) ++upsets_;
}

void Expander::end_mod_list() {
    if (!mod_lists_.are_kept || outer_texts_) return;
    ModList& list = mod_lists_.all.back();
    list.last_node = builder_.size();
    list.is_self_contained = list.state == state() && list.holder_had_error == builder_.has_error();
}

void Expander::distrust_mod_lists_from(std::uint32_t node) {
    for (auto list = mod_lists_.all.rbegin(); list != mod_lists_.all.rend() && list->first_node >= node; ++list)
        list->is_self_contained = false;
}

void Expander::start_rereading() {
    if (!first_reading_) first_reading_ = {calls_, bytes_, tree_.diagnostics.size(), tree_.incomplete};
    calls_ = first_reading_->calls;
    bytes_ = first_reading_->bytes;
    tree_.diagnostics.erase(tree_.diagnostics.begin() + static_cast<std::ptrdiff_t>(first_reading_->diagnostics),
                            tree_.diagnostics.end());
    tree_.incomplete = first_reading_->incomplete;
    tree_.abandoned = false;
    tree_.placeholders.clear();
    tree_.quoted_placeholders.clear();
    tree_.folds.unfolded.clear();
    builder_.restart();
    sums_.clear();
    macros_ = {};
    flag_macros_ = {};
    inert_calls_ = {};
    memo_.forget_yields();
    open_calls_.clear();
    replayed_defines_ = 0;
}

std::uint32_t Expander::append(std::span<const detail::NodeData> nodes, std::uint32_t first) {
    builder_.append(nodes, builder_.size() - first);  // The shift wraps around when nodes move to the front.
    return builder_.size();
}

std::optional<std::uint32_t> Expander::read_content(const ModList& list, std::span<const std::uint32_t> holders) {
    for (; replayed_defines_ < list.defines; ++replayed_defines_) {
        const Macro& macro = mod_lists_.defines[replayed_defines_];
        macros_.define(macro);
        if (!flag_macros_.names.empty()) flag_macros_.names.erase(macro.name);
    }
    lost_macros_ = list.state.lost_macros;
    expected_strays_ = list.state.expected_strays;
    outer_texts_ = list.outer_texts;
    builder_.reopen(holders, list.is_in_disabled_block);

    // The builder keeps overwriting the end of the innermost open block.
    const std::uint32_t holders_end = tree_.nodes[holders.back()].end;
    const auto shared_state = [&] {
        ExpanderState shared = state();
        shared.macros -= flag_macros_.count;
        shared.replacements -= flag_macros_.replacements;
        return shared;
    };
    const ExpanderState before = shared_state();
    cursors_.push_back({.syntax = list.syntax,
                        .next = list.first_token,
                        .stop = list.last_token,
                        .last = list.last_token,
                        .frame = list.frame,
                        .folder = list.folder,
                        .written = list.written,
                        .first_node = builder_.size(),
                        .holder = builder_.innermost()});
    mod_depth_ = cursors_.size();
    mod_end_ = list.last_token;
    read_texts();
    if (tree_.abandoned || shared_state() != before) return std::nullopt;
    tree_.nodes[holders.back()].end = holders_end;
    return builder_.size();
}

}  // namespace extkit
