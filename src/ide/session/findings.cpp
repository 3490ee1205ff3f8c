#include "ide/session/findings.hpp"

#include <utility>

#include "base/disk.hpp"
#include "base/text.hpp"
#include "base/uri.hpp"

namespace extkit::ide {
namespace {

const Location& shown_at(const Finding& finding, const Mod& mod, Session& session, Locator& locator) {
    const auto is_in_sight = [&](const Location& location) {
        const File* file = locator.file_named(location.file);
        return file != nullptr && (mod.is_own(*file) || session.buffer_at(location.file) != nullptr);
    };
    if (is_in_sight(finding.location)) return finding.location;
    for (const Note& note : finding.notes) {
        if (is_in_sight(note.location)) return note.location;
    }
    return finding.location;
}

/// For a folder, an archive or an entry that cannot be read: the nearest thing on disk, if there is one.
std::string uri_on_disk(const std::string& name) {
    constexpr std::string_view archive_end = ".pak/";
    const std::size_t end = lower(name).find(archive_end);
    const std::string path = end == std::string::npos ? name : name.substr(0, end + archive_end.size() - 1);
    return to_path(path).is_absolute() && (is_file(path) || is_folder(path)) ? uri_of_path(path) : "";
}

ShownFinding show_finding(Finding finding, const Mod& mod, Session& session, Locator& locator) {
    ShownFinding shown{.finding = std::move(finding)};
    const Finding& own = shown.finding;
    const Location& at = shown_at(own, mod, session, locator);
    const bool is_archive = at.line == 0 && lower(at.file).ends_with(".pak");
    if (std::optional<FileRange> place = is_archive ? std::nullopt : locator.locate(at)) {
        shown.uri = std::move(place->uri);
        shown.range = place->range;
    } else {
        shown.uri = uri_on_disk(at.file);
        shown.is_announced = shown.uri.empty() || own.severity == Severity::error;
    }
    const auto relate = [&](const Location& location, const std::string& message) {
        if (std::optional<FileRange> place = locator.locate(location))
            shown.related.push_back({std::move(*place), message});
    };
    if (&at != &own.location) relate(own.location, "it goes wrong here");
    for (const Note& note : own.notes) relate(note.location, note.message);
    shown.finding.help = with_settings_for_options(own.help);
    return shown;
}

}  // namespace

ShownFindings show_findings(Session& session, const Mod& mod, std::vector<Finding> findings) {
    ShownFindings shown;
    shown.reserve(findings.size());
    Locator locator(session, mod);
    for (Finding& finding : findings)
        shown.push_back(std::make_shared<const ShownFinding>(show_finding(std::move(finding), mod, session, locator)));
    return shown;
}

std::string with_settings_for_options(std::string advice) {
    // An option with a value comes before the bare one.
    constexpr std::pair<std::string_view, std::string_view> settings[] = {
        {"--game as2", R"(`"extkit.game": "as2"`)"}, {"--game goh", R"(`"extkit.game": "goh"`)"},
        {"--game", "the setting `extkit.game`"},     {"--base", "the setting `extkit.bases`"},
        {"--flag", "the setting `extkit.flags`"},    {"--exclude", "the setting `extkit.exclude`"},
    };
    for (const auto& [option, setting] : settings) {
        for (std::size_t at = advice.find(option); at != std::string::npos; at = advice.find(option, at))
            advice.replace(at, option.size(), setting);
    }
    return advice;
}

}  // namespace extkit::ide
