// Noting the sections of a root, and leaving out those that an earlier reading has.

#include <algorithm>
#include <functional>
#include <utility>

#include "base/hash.hpp"
#include "expand/expander.hpp"

namespace extkit {

void Expander::note_callee(const Macro& macro) {
    if (sections_.noted == nullptr) return;
    const bool is_in_file = tree_.frames[macro.frame].file != nullptr;
    callees_.push_back(is_in_file ? static_cast<std::uint32_t>(&macro - macros_.all().data()) : unshareable);
}

void Expander::note_unshareable() {
    if (sections_.noted != nullptr) callees_.push_back(unshareable);
}

std::optional<Section> Expander::section_at_cursor() const {
    const Cursor& cursor = cursors_.back();
    if (builder_.depth() != Section::depth || cursor.next >= cursor.stop) return std::nullopt;
    const Token::Kind kind = cursor.syntax->tokens[cursor.next].kind;
    if (kind != Token::Kind::open_block &&
        (kind != Token::Kind::open_list || cursor.syntax->form(cursor.next) != Form::call))
        return std::nullopt;
    if (!yields_plainly() || (root_.listener != nullptr && root_.listener->overlooks_mistakes())) return std::nullopt;

    // The key starts with an address, so that no mod can choose two texts that have the same one.
    const std::uint64_t start = mix(mix(0, std::hash<const void*>()(cursor.written.file)), cursor.next);
    Section section{.key = start, .open_texts = cursors_.size(), .first_node = builder_.size()};
    for (const std::uint32_t holder : builder_.holders().subspan(1)) {
        if (holder + 1 == builder_.size() || tree_.nodes[holder + 1].kind() == Node::Kind::block) return std::nullopt;
        section.key = mix(section.key, hash_of(tree_.spelling(tree_.nodes[holder + 1])));
    }
    for (auto text = cursors_.rbegin(); !text->has_pasted_define; ++text) {
        section.key = mix(section.key, std::hash<const void*>()(text->written.file));
        section.file_frame = text->frame;
        const detail::Frame& frame = tree_.frames[text->frame];
        if (frame.file != nullptr) return section;
        section.key = mix(section.key, std::uint64_t{text->written.first} << 32U | frame.name_offset);
    }
    return std::nullopt;
}

bool Expander::reads_as(const Section& earlier) const {
    const auto is_same = [&](const Sections::Callee& callee) {
        const Macro* macro = macros_.find(callee.name);
        return macro != nullptr && !macro->broken && &macro->syntax->tokens[macro->first] == callee.body;
    };
    // One that may pass a limit is read, so that the finding has its place.
    return cursors_.size() <= earlier.open_texts && !passes_call_limit(earlier.calls, earlier.frames) &&
           bytes_ + earlier.bytes <= limits_.expanded_bytes &&
           std::ranges::all_of(sections_.earlier->callees_of(earlier), is_same);
}

bool Expander::begin_or_leave_out_section() {
    std::optional<Section> section = section_at_cursor();
    if (!section) return false;
    // A copy of the text around it would have no sections, and no later reading could leave anything out of it.
    ++unrepeatable_forms_;
    const Section* earlier = sections_.earlier != nullptr ? sections_.earlier->find(section->key) : nullptr;
    if (earlier != nullptr && reads_as(*earlier)) {
        leave_out(*earlier, *section);
        return true;
    }
    section->calls = calls_;
    section->bytes = bytes_;
    section->frames = frame_count();
    open_section_ = {.start = std::move(*section),
                     .first_token = top().next,
                     .first_callee = callees_.size(),
                     .quoted_placeholders = tree_.quoted_placeholders.size(),
                     .state = state(),
                     .side_effects = side_effects()};
    return false;
}

void Expander::leave_out(const Section& earlier, const Section& here) {
    Sections& noted = *sections_.noted;
    builder_.add_stand_in(top().frame, top().syntax->tokens[top().next], static_cast<std::uint32_t>(noted.all.size()));
    top().next += earlier.tokens;
    calls_ += earlier.calls;
    bytes_ += earlier.bytes;
    folded_frames_ += earlier.frames;

    Section& section = noted.all.emplace_back(earlier);
    section.first_node = here.first_node;
    section.last_node = builder_.size();
    section.file_frame = here.file_frame;
    section.earlier = static_cast<std::uint32_t>(&earlier - sections_.earlier->all.data());
    const std::span<const Sections::Callee> callees = sections_.earlier->callees_of(earlier);
    section.first_callee = static_cast<std::uint32_t>(noted.callees.size());
    noted.callees.insert(noted.callees.end(), callees.begin(), callees.end());
    section.last_callee = static_cast<std::uint32_t>(noted.callees.size());
}

void Expander::end_section_if_over() {
    if (!open_section_) return;
    const std::size_t texts = open_section_->start.open_texts;
    if (cursors_.size() > texts || (cursors_.size() == texts && builder_.depth() > Section::depth)) return;
    end_section(std::move(*open_section_));
    open_section_.reset();
}

void Expander::end_section(OpenSection open) {
    Section& section = open.start;
    const std::span callees = std::span(callees_).subspan(open.first_callee);
    if (cursors_.size() != section.open_texts || open.state != state() || open.side_effects != side_effects() ||
        open.quoted_placeholders != tree_.quoted_placeholders.size() || std::ranges::count(callees, unshareable) > 0)
        return;
    section.last_node = builder_.size();
    for (std::uint32_t id = section.first_node; id < section.last_node; id = tree_.after(id)) {
        if (tree_.nodes[id].kind() != Node::Kind::block) return;
    }
    section.tokens = top().next - open.first_token;
    section.calls = calls_ - section.calls;
    section.bytes = bytes_ - section.bytes;
    section.frames = frame_count() - section.frames;

    Sections& noted = *sections_.noted;
    section.first_callee = static_cast<std::uint32_t>(noted.callees.size());
    last_callers_.resize(macros_.all().size());
    for (const std::uint32_t callee : callees) {
        if (std::exchange(last_callers_[callee], noted.all.size() + 1) == noted.all.size() + 1) continue;
        const Macro& macro = macros_.all()[callee];
        noted.callees.push_back({macro.name, &macro.syntax->tokens[macro.first]});
    }
    section.last_callee = static_cast<std::uint32_t>(noted.callees.size());
    noted.all.push_back(std::move(section));
}

}  // namespace extkit
