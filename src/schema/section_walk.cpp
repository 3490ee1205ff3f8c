#include "schema/section_walk.hpp"

#include <memory>
#include <utility>

namespace extkit {
namespace {

bool are_same_steps(const TraceStep* a, const TraceStep* b) {
    while (a != nullptr && b != nullptr && a->place == b->place && a->name == b->name) {
        a = a->outer.get();
        b = b->outer.get();
    }
    return a == b;
}

}  // namespace

bool SectionWalk::reach(std::uint32_t block, std::size_t upsets, Tracer& tracer) {
    const auto symbol_count = static_cast<std::uint32_t>(symbols_.root().all().size());
    if (open_ != nullptr && block >= open_->last_node) {
        open_->last_symbol = symbol_count;
        if (upsets == upsets_) sections_.offer(*open_);
        open_ = nullptr;
    }
    while (next_ < sections_.all.size() && sections_.all[next_].last_node <= block) ++next_;
    if (next_ == sections_.all.size() || block < sections_.all[next_].first_node) return false;

    open_ = &sections_.all[next_++];
    upsets_ = upsets;
    open_->first_symbol = symbol_count;
    // As a rule the same includes lead here as before, and the symbols can keep their traces.
    Trace trace = tracer.trace(open_->file_frame);
    if (!open_->earlier || !are_same_steps(open_->file_trace.get(), trace.get())) open_->file_trace = std::move(trace);
    return true;
}

const std::vector<std::uint32_t>& SectionWalk::repeat(std::uint32_t position, std::uint32_t parent, Tracer& tracer) {
    const Section& section = sections_.all[position];
    const Section& earlier = earlier_->all[section.earlier.value_or(0)];
    const Trace file_trace = &section == open_ ? section.file_trace : tracer.trace(section.file_frame);
    repeated_.clear();
    rejoined_ = {};
    for (const Symbol& symbol : earlier_symbols_->all().first(earlier.last_symbol).subspan(earlier.first_symbol)) {
        const bool is_inner = symbol.parent != Symbol::none && symbol.parent >= earlier.first_symbol;
        const std::uint32_t new_parent = is_inner ? repeated_[symbol.parent - earlier.first_symbol] : parent;
        repeated_.push_back(symbols_.add_copy(*earlier_symbols_, symbol, new_parent,
                                              rejoined(symbol.trace, earlier.file_trace, file_trace)));
    }
    return repeated_;
}

Trace SectionWalk::rejoined(const Trace& trace, const Trace& old_end, const Trace& new_end) {
    if (old_end == new_end) return trace;
    std::vector<const TraceStep*> steps;
    const TraceStep* step = trace.get();
    for (; step != old_end.get() && !rejoined_.contains(step); step = step->outer.get()) steps.push_back(step);
    Trace joined = step == old_end.get() ? new_end : rejoined_.at(step);
    for (; !steps.empty(); steps.pop_back()) {
        const TraceStep& old = *steps.back();
        joined = rejoined_[&old] = std::make_shared<const TraceStep>(TraceStep{old.kind, old.name, old.place, joined});
    }
    return joined;
}

}  // namespace extkit
