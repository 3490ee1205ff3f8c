#include "ide/session/findings.hpp"

#include <utility>

namespace extkit::ide {
namespace {

/// Editors show no more than this, and most findings in such a file have one cause.
constexpr std::size_t most_for_a_file = 1000;

const Location& shown_at(const Finding& finding, const Mod& mod, Session& session, Locator& locator) {
    const auto is_in_sight = [&](const Location& location) {
        const Locator::Text* text = locator.text_of(location.file);
        return text != nullptr && (mod.is_own(*text->file) || session.buffer(text->uri) != nullptr);
    };
    if (is_in_sight(finding.location)) return finding.location;
    for (const Note& note : finding.notes) {
        if (is_in_sight(note.location)) return note.location;
    }
    return finding.location;
}

}  // namespace

ShownFinding show_finding(const Finding& finding, const Location& at, Locator& locator) {
    ShownFinding shown{.finding = &finding, .range = locator.locate(at).value_or(FileRange{}).range};
    const auto relate = [&](const Location& location, const std::string& message) {
        if (std::optional<FileRange> place = locator.locate(location))
            shown.related.push_back({std::move(*place), message});
    };
    if (&at != &finding.location) relate(finding.location, "it goes wrong here");
    for (const Note& note : finding.notes) relate(note.location, note.message);
    return shown;
}

ShownFindings shown_findings(Session& session, const Mod& mod) {
    ShownFindings shown;
    Locator locator(session, mod);
    for (const Finding& finding : mod.result().findings) {
        const Location& at = shown_at(finding, mod, session, locator);
        const bool is_archive = at.line == 0 && at.file.ends_with(".pak");
        const Locator::Text* text = is_archive ? nullptr : locator.text_of(at.file);
        if (text == nullptr) {
            shown.without_place.push_back(&finding);
        } else if (std::vector<ShownFinding>& list = shown.by_uri[text->uri]; list.size() < most_for_a_file) {
            list.push_back(show_finding(finding, at, locator));
        }
    }
    return shown;
}

}  // namespace extkit::ide
