#include "extkit/load/reader.hpp"

#include <cmath>

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "diagnostics/finding_limits.hpp"
#include "diagnostics/rules/values.hpp"
#include "expand/advice.hpp"
#include "expand/tree.hpp"
#include "syntax/characters.hpp"

namespace extkit {
namespace {

using detail::Access;

bool is_placeholder(Node value) {
    return value.kind() == Node::Kind::word && detail::spelling_of(value).starts_with('%') &&
           detail::spelling_of(value).size() > 1;
}

std::string described(Node value) {
    switch (value.kind()) {
        case Node::Kind::block: return "a block";
        case Node::Kind::string: return "the string " + code(detail::spelling_of(value));
        case Node::Kind::word: return "the word " + code(value.text());
        default: return code(value.text());
    }
}

/// The fix that gives a word, a string or a block's key another text, if a file holds just the old one.
std::optional<Fix> renaming(Node name, std::string_view text, const Finding& finding) {
    const detail::Provenance place = detail::place_of(name);
    const std::string_view written = place.file->source.bytes().substr(place.offset, place.length);
    const bool quoted = name.kind() == Node::Kind::string && place.exact;
    const bool fits = quoted || name.kind() == Node::Kind::string || std::ranges::all_of(text, is_word_byte);
    if (place.file->source.name() != finding.location.file || (!place.exact && written != name.text()))
        return std::nullopt;
    if (!std::ranges::all_of(text, is_ascii) && !is_utf8(place.file->source.bytes())) return std::nullopt;
    std::string replacement = quoted || !fits ? fmt::format("\"{}\"", text) : std::string(text);
    return Fix{"write " + code(replacement), {{place.offset, place.length, replacement}}, false};
}

}  // namespace

Finding* Reader::Report::finding() const {
    return reader_ != nullptr ? &reader_->findings_[index_] : nullptr;
}

Reader::Report& Reader::Report::help(std::string text) {
    if (Finding* target = finding()) target->help = std::move(text);
    return *this;
}

Reader::Report& Reader::Report::note(Node at, std::string message) {
    if (Finding* target = finding(); target != nullptr && at) {
        target->notes.insert(target->notes.begin() + static_cast<std::ptrdiff_t>(notes_++),
                             {std::move(message), at.location()});
    }
    return *this;
}

Reader::Report& Reader::Report::suggest(std::span<const std::string_view> names) {
    Finding* target = finding();
    const Node name = at_.kind() == Node::Kind::block ? at_.items().front() : at_;
    if (target == nullptr || !name || !is_worth_searching(index_, names.size())) return *this;
    const std::string written = part_.empty() ? name.text() : part_;
    if (const std::string_view meant = closest(ascii_twin(written).value_or(written), names);
        !meant.empty() && meant != written) {
        target->help = did_you_mean(written, meant);
        if (part_.empty()) target->fix = renaming(name, meant, *target);
    }
    return *this;
}

Reader::Report& Reader::Report::suggest(std::span<const std::string> names) {
    if (finding() == nullptr || !is_worth_searching(index_, names.size())) return *this;
    return suggest(std::vector<std::string_view>(names.begin(), names.end()));
}

Reader::Report& Reader::Report::within(std::size_t offset, std::size_t length) {
    Finding* target = finding();
    const std::string text = at_.text();
    if (target == nullptr || offset > text.size()) return *this;
    part_ = text.substr(offset, length);
    const std::string_view written = detail::spelling_of(at_);
    // After an escape the text no longer lines up with its spelling, and the whole string is meant.
    if (to_utf8(written) != '"' + text + '"') return *this;
    const auto width = [&](std::string_view part) {
        return static_cast<std::uint32_t>(is_utf8(written) ? part.size() : count_code_points(part));
    };
    const detail::Tree& tree = *Access::tree(at_);
    const detail::NodeData& node = Access::data(at_);
    const std::uint32_t start = node.offset + 1 + width(std::string_view(text).substr(0, offset));
    const std::uint32_t size = std::max(width(part_), 1U);
    target->location = tree.place(node.frame, start, size).location();
    target->notes.resize(notes_);
    std::ranges::move(tree.trace(node.frame, start, size), std::back_inserter(target->notes));
    return *this;
}

Reader::Report& Reader::Report::severity(Severity level) {
    if (Finding* target = finding()) target->severity = level;
    return *this;
}

Reader::Reader(Document document) : document_(std::move(document)) {}

bool Reader::spoilt(Node node) {
    return node && (node.kind() == Node::Kind::invalid || Access::data(node).has(detail::NodeData::has_error));
}

Reader::Report Reader::report(const Rule& rule, Node at, std::string message) {
    Report report;
    if (spoilt(at) || findings_.size() > most_findings) return report;
    if (findings_.size() == most_findings) {
        findings_.push_back(too_many_findings(at ? at.location() : Location{.file = document_.file()}));
        return report;
    }
    const Node name = at.kind() == Node::Kind::block ? at.items().front() : at;
    if (is_placeholder(name) && at.id() != 0) {
        // Whatever is wrong with it, the cause is the missing argument.
        const detail::NodeData& word = Access::data(name);
        findings_.push_back(unfilled_placeholder(*Access::tree(name), {word.frame, word.offset, word.length},
                                                 std::max(rule.severity, Severity::warning)));
        return report;
    }
    findings_.push_back(
        make_finding(rule, at ? at.location() : Location{.file = document_.file()}, std::move(message)));
    findings_.back().notes = at.trace();
    report.reader_ = this;
    report.index_ = findings_.size() - 1;
    report.at_ = at;
    return report;
}

std::optional<double> Reader::number(Node value) {
    const std::optional<double> found = value.number();
    if (!value || (found && std::isfinite(*found))) return found;
    if (found) {
        report(value_rule("wrong-type"), value, code(value.text()) + " is too large for a number")
            .help("write a smaller one");
        return std::nullopt;
    }
    Report wrong = report(value_rule("wrong-type"), value, "expected a number, found " + described(value));
    const SyntaxTree inner = parse(value.kind() == Node::Kind::string
                                       ? detail::spelling_of(value).substr(1, detail::spelling_of(value).size() - 2)
                                       : "");
    const bool is_quoted_number = inner.tokens.size() == 1 && (inner.tokens[0].kind == Token::Kind::integer ||
                                                               inner.tokens[0].kind == Token::Kind::real);
    wrong.help(is_quoted_number ? "write the number without quotes" : "write a number, such as `5` or `1.8`");
    return std::nullopt;
}

std::optional<std::int64_t> Reader::integer(Node value) {
    if (const auto found = value.integer(); found || !value) return found;
    Report wrong = report(value_rule("wrong-type"), value, "expected a whole number, found " + described(value));
    if (value.kind() == Node::Kind::real) wrong.help("write it without a point; arithmetic never gives a whole number");
    if (value.kind() == Node::Kind::integer) wrong.help("write a smaller one");
    return std::nullopt;
}

std::optional<std::string> Reader::name(Node value) {
    if (value.kind() == Node::Kind::string || (value.kind() == Node::Kind::word && !is_placeholder(value)))
        return value.text();
    if (value)
        report(value_rule("wrong-type"), value, "expected a name, found " + described(value))
            .help("write the name in quotes");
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
            report(value_rule("value-count"), value, {});
            return false;
        }
    }
    // A surplus value that a call has passed is a mistake of that call.
    const Node surplus = found > most ? block.value(most) : Node();
    const bool was_passed =
        surplus && !spoilt(block) && detail::place_of(surplus).owner != detail::place_of(block).owner;
    report(value_rule("value-count"), was_passed ? surplus : block,
           fmt::format("{} takes {}, but has {}", code(block.key()), wanted, found))
        .help("write " + code(shape))
        .severity(severity);
    return false;
}

Reader::Report Reader::unknown_key(Node block, std::span<const std::string_view> known, Severity severity) {
    constexpr std::size_t most_listed = 16;
    Report unknown = report(value_rule("unknown-key"), block,
                            block.key().empty() ? "this block has no key" : "unknown key " + code(block.key()));
    if (!known.empty() && known.size() <= most_listed) unknown.help("expected " + listed(known));
    return unknown.severity(severity).suggest(known);
}

std::vector<Finding> Reader::take_all() {
    std::vector<Finding> all = document_.findings();
    std::ranges::move(findings_, std::back_inserter(all));
    findings_.clear();
    return all;
}

}  // namespace extkit
