#include "extkit/load/reader.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "diagnostics/finding_limits.hpp"
#include "diagnostics/rules/values.hpp"
#include "document/reporting.hpp"
#include "expand/advice.hpp"
#include "expand/nodes.hpp"
#include "syntax/characters.hpp"

namespace extkit {
namespace {

using detail::Access;
using detail::ReaderState;

bool is_placeholder(Node value) {
    return value.kind() == Node::Kind::word && detail::spelling_of(value).starts_with('%') &&
           detail::spelling_of(value).size() > 1;
}

Reader::Report report_wrong_type(Reader& reader, Node value, std::string_view wanted) {
    const auto expected = [&] {
        switch (value.kind()) {
            case Node::Kind::block: return Message("expected {}, found a block", wanted);
            case Node::Kind::string:
                return Message("expected {}, found the string `{}`", wanted, detail::spelling_of(value));
            case Node::Kind::word: return Message("expected {}, found the word `{}`", wanted, value.text());
            default: return Message("expected {}, found `{}`", wanted, value.text());
        }
    };
    return raise(reader, value_rule("wrong-type"), value, expected());
}

/// Keeps the names that can be close to `written`, and chooses among them when the finding is formatted.
template <typename Name>
void suggest_among(Diagnostic& diagnostic, const std::string& written, std::span<const Name> names,
                   const std::optional<Renaming>& renaming) {
    const std::string latin = ascii_twin(written).value_or(written);
    const Suggester sieve(latin);
    std::string candidates;
    for (const std::string_view name : names) {
        if (sieve.may_be_close(name)) candidates.append(name) += '\n';
    }
    if (candidates.empty()) return;
    Suggestion earlier = std::move(diagnostic.suggestion);
    diagnostic.suggestion.inputs = concat({earlier.inputs, written, "\n", candidates});
    diagnostic.suggestion.apply = [=, first = std::move(earlier.apply)](Finding& finding, const FileRange& place) {
        if (first) first(finding, place);
        const std::string_view meant = closest(latin, split(candidates, "\n"));
        if (meant.empty() || meant == written) return;
        finding.help = did_you_mean(written, meant);
        if (renaming) finding.fix = renaming->to(meant);
    };
}

}  // namespace

FileRange range_of(Node node) {
    if (node.id() == 0) return FileRange::whole_file(Access::tree(node)->name);
    return detail::head_of(node).range();
}

Renaming::Renaming(Node name, const FileRange& reported) : is_string_(name.kind() == Node::Kind::string) {
    const detail::Provenance place = detail::place_of(name);
    const std::string_view written = place.file->source.bytes().substr(place.offset, place.length);
    has_quotes_ = is_string_ && place.exact;
    if (place.file->source.name() == reported.name() && (place.exact || written == name.text())) place_ = place.range();
}

std::optional<Fix> Renaming::to(std::string_view text) const {
    if (!place_.file || (!std::ranges::all_of(text, is_ascii) && !is_utf8(place_.file->bytes()))) return std::nullopt;
    const bool needs_quotes = has_quotes_ || (!is_string_ && !std::ranges::all_of(text, is_word_byte));
    const std::string replacement = needs_quotes ? fmt::format("\"{}\"", text) : std::string(text);
    return Fix{"write " + code(replacement), {{place_.offset, place_.length, replacement}}, false};
}

Diagnostic* Reader::Report::diagnostic() const {
    if (reader_ == nullptr) return nullptr;
    ReaderState& state = *reader_->state_;
    if (state.findings.size() > index_) state.findings.resize(index_);
    return &state.diagnostics[index_];
}

Reader::Report& Reader::Report::help(std::string text) {
    if (Diagnostic* target = diagnostic()) {
        // A suggestion that was asked for earlier still gives its fix.
        if (target->suggestion.apply || text.empty()) {
            target->suggestion.inputs += '\0' + text;
            target->suggestion.apply = [text, first = std::move(target->suggestion.apply)](Finding& finding,
                                                                                           const FileRange& place) {
                if (first) first(finding, place);
                finding.help = text;
            };
        }
        target->help = std::move(text);
    }
    return *this;
}

Reader::Report& Reader::Report::note(Node at, std::string message) {
    if (Diagnostic* target = diagnostic(); target != nullptr && at)
        target->notes.push_back({std::move(message), range_of(at)});
    return *this;
}

template <typename Name>
Reader::Report& Reader::Report::suggest_any(std::span<const Name> names) {
    Diagnostic* target = diagnostic();
    const Node name = at_.kind() == Node::Kind::block ? at_.items().front() : at_;
    if (target == nullptr || !name || !is_worth_searching(index_, names.size())) return *this;
    suggest_among(*target, part_.empty() ? name.text() : part_, names,
                  part_.empty() ? std::optional(Renaming(name, target->place)) : std::nullopt);
    return *this;
}

Reader::Report& Reader::Report::suggest(std::span<const std::string_view> names) {
    return suggest_any(names);
}

Reader::Report& Reader::Report::suggest(std::span<const std::string> names) {
    return suggest_any(names);
}

Reader::Report& Reader::Report::within(std::size_t offset, std::size_t length) {
    Diagnostic* target = diagnostic();
    const std::string text = at_.text();
    if (target == nullptr || offset > text.size()) return *this;
    part_ = text.substr(offset, length);
    if (const std::optional<FrameRange> range = detail::range_within(at_, offset, part_.size())) {
        target->place = Access::tree(at_)->place(*range).range();
        target->trace = reader_->state_->tracer.trace(*range);
    }
    return *this;
}

Reader::Report& Reader::Report::severity(Severity level) {
    if (Diagnostic* target = diagnostic()) target->severity = level;
    return *this;
}

Reader::Reader(Document document)
    : document_(std::move(document)), state_(std::make_unique<ReaderState>(Access::tree(document_))) {}

Reader::Reader(const Reader& other)
    : document_(other.document_), state_(std::make_unique<ReaderState>(*other.state_)) {}

Reader& Reader::operator=(const Reader& other) {
    return *this = Reader(other);
}

Reader::Reader(Reader&& other) noexcept = default;
Reader& Reader::operator=(Reader&& other) noexcept = default;
Reader::~Reader() = default;

bool Reader::has_error(Node node) {
    return extkit::has_error(node);
}

Reader::Report ReaderState::raise(Reader& reader, const Rule& rule, Node at, Message message) {
    ReaderState& state = of(reader);
    Reader::Report report;
    if (Reader::has_error(at) || state.diagnostics.size() > most_findings) return report;
    FileRange place = range_of(at ? at : reader.document().root());
    if (state.diagnostics.size() == most_findings) {
        state.diagnostics.push_back(too_many_findings(std::move(place)));
        return report;
    }
    const Node name = at.kind() == Node::Kind::block ? at.items().front() : at;
    if (is_placeholder(name) && at.id() != 0) {
        // Whatever is wrong with it, the cause is the missing argument.
        state.diagnostics.push_back(unfilled_placeholder(*Access::tree(name), state.tracer,
                                                         detail::frame_range_of(name),
                                                         std::max(rule.severity, Severity::warning)));
        return report;
    }
    if (state.knows_key && rule.name == value_rule("unknown-key").name && at.kind() == Node::Kind::block &&
        state.knows_key(at)) {
        ++state.known_keys;
        return report;
    }
    Diagnostic& raised = state.diagnostics.emplace_back(rule, std::move(place), std::move(message));
    if (at && at.id() != 0) {
        // A rule may point into another document than the one that it is reading.
        const bool is_own = Access::tree(at) == &Access::tree(reader.document());
        raised.trace = is_own ? state.tracer.trace(detail::frame_range_of(at))
                              : Tracer(*Access::tree(at)).trace(detail::frame_range_of(at));
    }
    report.reader_ = &reader;
    report.index_ = state.diagnostics.size() - 1;
    report.at_ = at;
    return report;
}

Reader::Report Reader::report(const Rule& rule, Node at, std::string message) {
    return raise(*this, rule, at, std::move(message));
}

std::optional<double> Reader::number(Node value) {
    const std::optional<double> found = value.number();
    if (!value || (found && std::isfinite(*found))) return found;
    if (found) {
        raise(*this, value_rule("wrong-type"), value, Message("`{}` is too large for a number", value.text()))
            .help("write a smaller one");
        return std::nullopt;
    }
    const std::string_view spelling = detail::spelling_of(value);
    const SyntaxTree inner = parse(value.kind() == Node::Kind::string ? spelling.substr(1, spelling.size() - 2) : "");
    const bool is_quoted_number = inner.tokens.size() == 1 && (inner.tokens[0].kind == Token::Kind::integer ||
                                                               inner.tokens[0].kind == Token::Kind::real);
    report_wrong_type(*this, value, "a number")
        .help(is_quoted_number ? "write the number without quotes" : "write a number, such as `5` or `1.8`");
    return std::nullopt;
}

std::optional<std::int64_t> Reader::integer(Node value) {
    if (const auto found = value.integer(); found || !value) return found;
    Report wrong = report_wrong_type(*this, value, "a whole number");
    if (value.kind() == Node::Kind::real) wrong.help("write it without a point; arithmetic never gives a whole number");
    if (value.kind() == Node::Kind::integer) wrong.help("write a smaller one");
    return std::nullopt;
}

std::optional<std::string> Reader::name(Node value) {
    if (value.kind() == Node::Kind::string || (value.kind() == Node::Kind::word && !is_placeholder(value)))
        return value.text();
    if (value) report_wrong_type(*this, value, "a name").help("write the name in quotes");
    return std::nullopt;
}

bool Reader::count(Node block, std::size_t least, std::size_t most, std::string_view shape, Severity severity) {
    const std::size_t found = block.values().size();
    if (found >= least && found <= most) return true;
    std::string wanted = least == most   ? counted(least, "value")
                         : found < least ? "at least " + counted(least, "value")
                                         : "at most " + counted(most, "value");
    if (most == 0) wanted = "no value";
    for (const Node value : block.values()) {
        if (found > most && is_placeholder(value)) {
            raise(*this, value_rule("value-count"), value, {});
            return false;
        }
    }
    // A surplus value that a call has passed is a mistake of that call.
    const Node surplus = found > most ? block.value(most) : Node();
    const bool was_passed =
        surplus && !has_error(block) && detail::place_of(surplus).owner != detail::place_of(block).owner;
    raise(*this, value_rule("value-count"), was_passed ? surplus : block,
          Message("`{}` takes {}, but has {}", block.key(), wanted, found))
        .help("write " + code(shape))
        .severity(severity);
    return false;
}

Reader::Report Reader::unknown_key(Node block, std::span<const std::string_view> known, Severity severity) {
    constexpr std::size_t most_listed = 16;
    Report unknown =
        raise(*this, value_rule("unknown-key"), block,
              block.key().empty() ? Message("this block has no key") : Message("unknown key `{}`", block.key()));
    if (!known.empty() && known.size() <= most_listed) unknown.help("expected " + listed(known));
    return unknown.severity(severity).suggest(known);
}

const std::vector<Finding>& Reader::findings() const {
    while (state_->findings.size() < state_->diagnostics.size())
        state_->findings.push_back(to_finding(state_->diagnostics[state_->findings.size()]));
    return state_->findings;
}

std::vector<Finding> Reader::take_all() {
    std::vector<Finding> all = document_.findings();
    all.insert(all.end(), findings().begin(), findings().end());
    state_->findings.clear();
    state_->diagnostics.clear();
    return all;
}

}  // namespace extkit
