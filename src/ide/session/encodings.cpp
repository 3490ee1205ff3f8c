#include "ide/session/encodings.hpp"

#include <algorithm>
#include <unordered_set>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "diagnostics/rules/files.hpp"
#include "diagnostics/source_file.hpp"

namespace extkit::ide {
namespace {

/// The longest stretches of a text that have no ASCII.
std::vector<std::string_view> foreign_words(std::string_view text) {
    std::vector<std::string_view> words;
    while (true) {
        text.remove_prefix(ascii_length(text));
        if (text.empty()) return words;
        words.push_back(text.substr(0, std::ranges::find_if(text, is_ascii) - text.begin()));
        text.remove_prefix(words.back().size());
    }
}

/// The first character of a text that saving over this Windows-1251 file would lose. Empty if there is none.
std::string_view first_unsavable(std::string_view text, std::string_view saved) {
    for (std::string_view word : foreign_words(text)) {
        while (!word.empty()) {
            const std::string_view character = first_code_points(word, 1);
            const std::optional<std::string> byte = to_windows1251(character);
            // U+FFFD stands for the one byte that has no letter, and else for text that the editor could not read.
            if (!byte || (character == "\xEF\xBF\xBD" && saved.find(*byte) == std::string_view::npos)) return character;
            word.remove_prefix(character.size());
        }
    }
    return {};
}

ShownFinding wrong_encoding_at(const Buffer& buffer, std::string_view place, std::string message, std::string help) {
    ShownFinding shown{.finding = make_finding(file_rule("wrong-encoding"), {.file = buffer.path}, std::move(message)),
                       .uri = buffer.uri};
    shown.finding.help = std::move(help);
    const auto start = static_cast<std::size_t>(place.data() - buffer.text.data());
    shown.range = Positions(buffer.text).range(start, start + place.size());
    return shown;
}

}  // namespace

Encoding encoding_of(std::string_view bytes) {
    if (!wide_encoding_of(bytes).empty()) return Encoding::wide;
    if (bytes.starts_with(utf8_mark)) return Encoding::utf8_with_mark;
    if (ascii_length(bytes) == bytes.size()) return Encoding::ascii;
    return is_utf8(bytes) ? Encoding::utf8 : Encoding::windows1251;
}

std::string part_to_utf8(std::string_view part, std::string_view whole) {
    if (ascii_length(part) == part.size() || !is_utf8(part) || is_utf8(whole)) return to_utf8(part);
    std::string text;
    for (std::size_t i = 0; i < part.size(); ++i) text += to_utf8(part.substr(i, 1));
    return text;
}

bool looks_misread(std::string_view text, std::string_view saved) {
    const Encoding encoding = encoding_of(saved);
    const std::vector<std::string_view> shown = foreign_words(text);
    if (shown.empty() || (encoding != Encoding::utf8 && encoding != Encoding::windows1251)) return false;
    const std::unordered_set<std::string_view> in_sight(shown.begin(), shown.end());
    const std::string meant = to_utf8(saved);
    // Code pages share some signs, and the editor may have unsaved changes, so the greater part decides.
    std::size_t kept = 0;
    std::size_t lost = 0;
    for (const std::string_view word : foreign_words(meant)) (in_sight.contains(word) ? kept : lost) += word.size();
    return lost > kept;
}

std::optional<ShownFinding> encoding_finding(const Buffer& buffer) {
    const std::string_view text = buffer.text;
    const Encoding encoding = encoding_of(buffer.saved);
    if (encoding == Encoding::wide) {
        return wrong_encoding_at(
            buffer, text.substr(0, text.find_first_of("\r\n")),
            fmt::format("the file is saved as {}, which the game cannot read", wide_encoding_of(buffer.saved)),
            "save the file as UTF-8");
    }
    if (buffer.is_misread) {
        const std::string_view name = encoding == Encoding::utf8 ? "UTF-8" : "Windows-1251";
        return wrong_encoding_at(
            buffer, foreign_words(text).front(),
            fmt::format("this file is {}, but the editor has read it in another encoding; saving can destroy its text",
                        name),
            fmt::format("do not save; reopen the file as {}", name));
    }
    const std::string_view lost = encoding == Encoding::windows1251 ? first_unsavable(text, buffer.saved) : "";
    if (lost.empty()) return std::nullopt;
    return wrong_encoding_at(
        buffer, lost, fmt::format("this file is Windows-1251, which has no {}; saving would lose it", code(lost)),
        "remove it, or save the file as UTF-8");
}

}  // namespace extkit::ide
