#include "document/edit/verifier.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "base/text.hpp"
#include "diagnostics/rules/editing.hpp"
#include "document/edit/origin_chain.hpp"
#include "document/flag_rounds.hpp"
#include "expand/tree.hpp"
#include "workspace/file_kinds.hpp"

namespace extkit::edit {
namespace {

using detail::Access;

std::string place_key(const detail::Provenance& place) {
    return fmt::format("{}:{}\n", place.file->source.name(), place.offset);
}

/// A key that is equal in all expansions in which the text of one block changes in the same way.
std::string text_key(const Change& change) {
    return fmt::format("{}{}\n{}\n{}\n", place_key(detail::place_of(change.block)), change.column,
                       expanded_text(change.before), expanded_text(change.after));
}

/// Like `text_key`, but different for each call of a macro.
std::string row_key(const Change& change) {
    std::string key = text_key(change);
    for (const detail::Provenance& place : origin_chain(change.block)) key += place_key(place);
    return key;
}

}  // namespace

Document read_root(const detail::Store& store, const File& file, std::shared_ptr<const ParsedFile> parsed,
                   std::span<const std::string> flags, const StandIns* new_texts) {
    if (new_texts != nullptr && new_texts->contains(&file)) parsed = new_texts->at(&file);
    return expand(store, {.file = &file,
                          .parsed = std::move(parsed),
                          .flags = flags,
                          .is_fragment = is_fragment_file(file.path),
                          .stand_ins = new_texts});
}

void Verifier::check_edited_file(const File& file, const std::shared_ptr<const ParsedFile>& parsed,
                                 const Document& document, std::span<const ValueChange> requests) {
    edited_.push_back(&file);
    requests_ = requests;
    FlagRounds rounds(store_.options().flags);
    while (plan_.ok() && rounds.next()) {
        const Document before = rounds.is_first() ? document : read_root(store_, file, parsed, rounds.flags());
        const Document after = read_root(store_, file, parsed, rounds.flags(), &new_texts_);
        const Outcome outcome = outcome_of(before, after);
        if (rounds.is_first() && !outcome.damage) check_requests(outcome);
        check_others(outcome, {.flags = rounds.is_first() ? std::nullopt : std::optional(rounds.flags())});
        rounds.learn(before);
        rounds.learn(after);
    }
    if (plan_.ok() && !rounds.untried().empty()) warn_unverified(document.file(), "under " + rounds.untried());
}

void Verifier::check_includers() {
    // Outside a game tree the root may be a home folder, which is too large to search.
    if (!store_.is_game_tree() && !store_.tree().root.empty())
        return warn_unverified(edited_.front()->display_name(), "in other files, since this is no game tree");
    const auto is_changed = [this](const File* file) { return new_texts_.contains(file); };
    const std::set<const File*> checked(edited_.begin(), edited_.end());
    for (const File* file : store_.files("res:/")) {
        if (checked.contains(file) || is_fragment_file(file->path) || !plan_.ok()) continue;
        const detail::OpenedFile opened = store_.open_once(*file);
        if (!opened.parsed) {
            warn_unverified(file->display_name(), "in this file: " + opened.error);
            continue;
        }
        FlagRounds rounds(store_.options().flags);
        while (plan_.ok() && rounds.next()) {
            const Document before = read_root(store_, *file, opened.parsed, rounds.flags());
            if (is_changed(file) || std::ranges::any_of(Access::tree(before).included, is_changed)) {
                const Document after = read_root(store_, *file, opened.parsed, rounds.flags(), &new_texts_);
                check_others(outcome_of(before, after),
                             {before.file(), rounds.is_first() ? std::nullopt : std::optional(rounds.flags())});
            }
            rounds.learn(before);
        }
        if (plan_.ok() && !rounds.untried().empty()) warn_unverified(file->display_name(), "under " + rounds.untried());
    }
}

void Verifier::check_requests(const Outcome& outcome) {
    const std::vector<const Change*> changes = changes_for(requests_, outcome);
    for (std::size_t i = 0; i < requests_.size(); ++i) {
        const ValueChange& request = requests_[i];
        const Change* const change = changes[i];
        if (!is_as_requested(request, change)) {
            const std::string result = expanded_text(change != nullptr ? change->after : request.value);
            const std::string wanted = request.kind == ValueChange::Kind::multiply
                                           ? fmt::format("{:.7g}", scaled_value(request))
                                       : request.kind == ValueChange::Kind::keep ? expanded_text(request.value)
                                                                                 : request.text;
            return refuse(editing_rule("bad-edit"), request,
                          fmt::format("{} would become {} and not {}, since it depends on another value that changes",
                                      subject(request), code(result), code(wanted)),
                          {"in this block", request.match->block.location()}, {});
        }
        if (change == nullptr) continue;
        if (request.follows) list(*change, {});
        known_rows_.insert(row_key(*change));
        known_texts_.insert(text_key(*change));
    }
}

void Verifier::check_others(const Outcome& outcome, const Reading& reading) {
    if (outcome.damage) {
        return refuse(editing_rule("bad-edit"), likely_cause(), "the new text would not read back as written here",
                      *outcome.damage, reading);
    }
    for (const Change& change : outcome.changes) {
        const bool is_new_text = known_texts_.insert(text_key(change)).second;
        if (reading.root.empty() ? !known_rows_.insert(row_key(change)).second : !is_new_text) continue;
        if (!shared_ && !is_from_other_root(change)) {
            const ValueChange& cause = likely_cause();
            return refuse(editing_rule("shared-value"), cause,
                          subject(cause) + " is an argument, and the edit would change other values too",
                          {"such as one of this block", change.block.location()}, reading);
        }
        list(change, reading);
    }
}

void Verifier::list(const Change& change, const Reading& reading) {
    plan_.effects.push_back(
        {.value = {change.path, change.column, change.column == 0 ? "key" : "", change.block.location(),
                   expanded_text(change.before), expanded_text(change.after)},
         .root = reading.root,
         .flags = reading.flags});
}

void Verifier::refuse(const Rule& rule, const ValueChange& request, const std::string& why, Note note,
                      const Reading& reading) {
    if (!plan_.ok()) return;
    if (!reading.root.empty()) note.message += ", for " + code(reading.root);
    if (reading.flags) note.message += ", " + with_flags(*reading.flags);
    plan_.findings.push_back(make_finding(rule, request.value.location(), why));
    plan_.findings.back().notes.push_back(std::move(note));
}

void Verifier::warn_unverified(const std::string& file, const std::string& what) {
    plan_.findings.push_back(
        make_finding(editing_rule("unverified-edit"), {.file = file}, "the edit was not verified " + what));
}

/// Whether the value is written in an included file that the same edit changes as a root of its own.
bool Verifier::is_from_other_root(const Change& change) const {
    if (!change.before) return false;
    const std::string& name = detail::place_of(change.before).file->source.name();
    return std::ranges::any_of(new_texts_, [&](const auto& text) {
        return text.first != edited_.back() && text.second->source.name() == name;
    });
}

const ValueChange& Verifier::likely_cause() const {
    const auto found = std::ranges::find_if(requests_, [](const ValueChange& request) {
        return request.is_written() && detail::place_of(request.value).from_argument;
    });
    return found != requests_.end() ? *found : *std::ranges::find_if(requests_, &ValueChange::is_written);
}

}  // namespace extkit::edit
