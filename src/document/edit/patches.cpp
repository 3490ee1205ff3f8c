#include "document/edit/patches.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "diagnostics/apply_edits.hpp"
#include "diagnostics/rules/editing.hpp"
#include "expand/tree.hpp"

namespace extkit::edit {
namespace {

using detail::Access;
using detail::Provenance;

/// Where all of a value is written. It is not `exact` if the value was pasted together.
Provenance whole_place(Node value) {
    Provenance place = detail::place_of(value);
    if (!Access::data(value).has(detail::NodeData::computed)) return place;
    const RawVector<Token>& tokens = place.file->syntax.tokens;
    const auto opener = std::ranges::lower_bound(tokens, place.offset, {}, &Token::offset);
    if (opener != tokens.end() && opener->offset == place.offset && opener->kind == Token::Kind::open_list) {
        place.length = tokens[opener->partner].end() - place.offset;
    } else {
        place.exact = false;
    }
    return place;
}

Finding finding_at(const Rule& rule, const ValueChange& request, std::string message) {
    Finding finding = make_finding(rule, request.value.location(), std::move(message));
    finding.notes = request.value.trace();
    return finding;
}

/// Takes the blanks before a value away with it, unless they start its line.
Edit removal(const Provenance& place) {
    const std::string_view bytes = place.file->source.bytes();
    const std::size_t before = bytes.substr(0, place.offset).find_last_not_of(" \t");
    const bool mid_line = before != std::string_view::npos && !is_line_end(bytes[before]);
    const auto start = mid_line ? static_cast<std::uint32_t>(before + 1) : place.offset;
    return {start, place.offset + place.length - start, {}};
}

/// In `{mass-1}` the sign alone separates the value from its key, so a new value may need a blank.
void keep_tokens_apart(Edit& edit, std::string_view bytes) {
    const auto joins = [](std::string_view left, std::string_view right) {
        const auto is_part = [](char c) { return is_word_byte(c) || c == '.' || !is_ascii(c); };
        return !left.empty() && !right.empty() && (is_part(left.back()) || left.back() == '%') &&
               is_part(right.front());
    };
    const std::string_view before = bytes.substr(0, edit.offset);
    const std::string_view after = bytes.substr(edit.offset + edit.length);
    if (joins(edit.replacement.empty() ? before : edit.replacement, after)) edit.replacement += ' ';
    if (joins(before, edit.replacement)) edit.replacement.insert(0, 1, ' ');
}

class Patcher {
public:
    Patcher(std::span<const ValueChange> requests, bool shared, EditPlan& plan)
        : requests_(requests), shared_(shared), plan_(plan) {
        for (const ValueChange& request : requests) {
            const Provenance place = detail::place_of(request.value);
            if (request.is_written() && place.owner == 0) owned_.emplace(place.file, place.offset);
        }
    }

    void add(const ValueChange& request) {
        const Provenance place = whole_place(request.value);
        if (!place.exact) return refuse(request, "is pasted together by a macro, so no one place holds it");
        if (!shared_ && !owned_.contains({place.file, place.offset})) return refuse_shared(request, place);

        const std::string_view old = place.file->source.bytes().substr(place.offset, place.length);
        const std::optional<std::string> text = encode_like(place.file->source.bytes(), request.text);
        if (!text) return refuse(request, "cannot hold " + code(request.text) + ", since its file is in Windows-1251");

        Edit edit = {place.offset, place.length, *text};
        if (request.kind == ValueChange::Kind::multiply) edit.replacement = fmt::format("(* {} {})", old, *text);
        const std::string after = to_utf8(edit.replacement);
        if (request.kind == ValueChange::Kind::append) edit = {place.offset + place.length, 0, ' ' + *text};
        if (request.kind == ValueChange::Kind::remove) edit = removal(place);
        keep_tokens_apart(edit, place.file->source.bytes());

        // A macro that is called twice yields two requests for one place.
        const bool appends = request.kind == ValueChange::Kind::append;
        const auto known =
            edits_of(place.file).try_emplace({edit.offset, appends ? 0 : 1, appends ? request.index : 0}, edit).first;
        if (known->second.replacement != edit.replacement) {
            return refuse(request, fmt::format("is used twice, and would need two different values, {} and {}",
                                               code(trim(known->second.replacement)), code(trim(edit.replacement))));
        }
        plan_.values.push_back({request.match->path, request.index + 1, std::string(request.name), place.location(),
                                appends ? "" : to_utf8(old), after});
    }

    std::vector<Patch> finish() {
        std::vector<Patch> patches;
        for (const auto& [file, by_place] : files_) {
            std::vector<Edit> edits;
            for (const auto& [place, edit] : by_place) edits.push_back(edit);
            if (std::optional<std::string> bytes = apply_edits(file->source.bytes(), edits)) {
                patches.push_back({file, std::move(*bytes), std::move(edits)});
            } else {
                plan_.findings.push_back(make_finding(editing_rule("bad-edit"), {.file = file->source.name()},
                                                      "one value to change is written inside another"));
            }
        }
        return patches;
    }

private:
    /// By offset; at one offset, appended values come first and in their order.
    using Edits = std::map<std::tuple<std::uint32_t, int, std::size_t>, Edit>;

    Edits& edits_of(const ParsedFile* file) {
        const auto found = std::ranges::find(files_, file, &std::pair<const ParsedFile*, Edits>::first);
        return found != files_.end() ? found->second : files_.emplace_back(file, Edits()).second;
    }

    void refuse(const ValueChange& request, const std::string& why) {
        if (has_errors(plan_.findings)) return;
        plan_.findings.push_back(finding_at(editing_rule("bad-edit"), request, subject(request) + ' ' + why));
    }

    /// Once for each macro or included file.
    void refuse_shared(const ValueChange& request, const Provenance& place) {
        const detail::Tree& tree = *Access::tree(request.value);
        const detail::Frame& owner = tree.frames[place.owner];
        const std::string home = (owner.kind == detail::Frame::Kind::macro ? "the macro " : "the included file ") +
                                 code(tree.name_of(owner));
        if (!reported_.insert(home).second) return;
        plan_.findings.push_back(
            finding_at(editing_rule("shared-value"), request, subject(request) + " is written in " + home));
        if (const ValueChange* own = own_override(request))
            plan_.findings.back().help +=
                "; to change only the file's own, later value, ask for " + code(own->match->path);
    }

    /// Returns the last request for a later block with the same key that the file itself writes, or null.
    [[nodiscard]] const ValueChange* own_override(const ValueChange& shared) const {
        for (const ValueChange* later = &requests_.back(); later->match != shared.match; --later) {
            if (Access::tree(later->value) != Access::tree(shared.value)) continue;
            if (later->match->block.is(shared.match->block.key()) && whole_place(later->value).owner == 0) return later;
        }
        return nullptr;
    }

    std::span<const ValueChange> requests_;
    bool shared_;
    EditPlan& plan_;
    std::vector<std::pair<const ParsedFile*, Edits>> files_;
    /// The places that a root writes itself. Another root of the edit may ask for them too, through an include.
    std::set<std::pair<const ParsedFile*, std::uint32_t>> owned_;
    std::set<std::string> reported_;
};

}  // namespace

std::vector<Patch> patches_for(std::span<const ValueChange> requests, bool shared, EditPlan& plan) {
    Patcher patcher(requests, shared, plan);
    for (const ValueChange& request : requests) {
        if (request.is_written()) patcher.add(request);
    }
    return patcher.finish();
}

}  // namespace extkit::edit
