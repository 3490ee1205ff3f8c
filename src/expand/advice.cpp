#include "expand/advice.hpp"

#include <array>
#include <bitset>
#include <utility>

#include <fmt/format.h>

#include "base/disk.hpp"
#include "base/encoding.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "base/typo.hpp"
#include "diagnostics/rules/files.hpp"
#include "diagnostics/rules/macros.hpp"
#include "diagnostics/rules/values.hpp"
#include "syntax/characters.hpp"
#include "workspace/file_kinds.hpp"

namespace extkit {
namespace {

using detail::Frame;

std::optional<Location> find_define(const ParsedFile& file, std::string_view name) {
    const SyntaxTree& syntax = file.syntax;
    if (syntax.text.find(name) == std::string_view::npos) return std::nullopt;
    for (std::size_t index = 0; index + 2 < syntax.tokens.size(); ++index) {
        const Token& quoted = syntax.tokens[index + 2];
        if (quoted.length == name.size() + 2 && syntax.tokens[index].opens_list() &&
            syntax.form(index) == Form::define && syntax.spelling(quoted).substr(1, name.size()) == name) {
            return file.source.locate(quoted.offset, quoted.length);
        }
    }
    return std::nullopt;
}

/// The named arguments of a call, as written in a file.
std::vector<std::string_view> passed_names(const detail::Provenance& callee) {
    constexpr std::size_t most_names = 256;
    const SyntaxTree& syntax = callee.file->syntax;
    std::vector<std::string_view> names;
    auto token = std::ranges::upper_bound(syntax.tokens, callee.offset, {}, &Token::offset);
    for (; token != syntax.tokens.end() && token->kind == Token::Kind::argument && names.size() < most_names; ++token)
        names.push_back(syntax.argument_name(*token));
    return names;
}

/// The passed name that is most like `name`, of those that the text around its placeholder does not use.
std::string_view misspelt_argument(std::string_view name, std::vector<std::string_view> passed,
                                   const detail::Provenance& placeholder) {
    constexpr std::size_t reach = 32'768;
    constexpr int most_tries = 16;
    const std::string_view around =
        placeholder.file->source.bytes().substr(std::max<std::size_t>(placeholder.offset, reach) - reach, 2 * reach);
    for (int tries = 0; tries < most_tries; ++tries) {
        const std::string_view near = closest(name, passed);
        if (near.empty() || around.find("%" + std::string(near)) == std::string_view::npos) return near;
        std::erase(passed, near);
    }
    return {};
}

std::uint32_t offset_in(const Frame& frame, std::string_view text) {
    return static_cast<std::uint32_t>(text.data() - frame.text);
}

/// Whether the placeholder of this length stands as a value of its own, rather than as a part of a name.
bool stands_alone(std::string_view text, std::size_t start, std::size_t end) {
    constexpr std::size_t longest_line = 1024;
    std::string_view before = text.substr(0, start).substr(std::max(start, longest_line) - longest_line);
    before.remove_prefix(before.find_last_of("\r\n") + 1);
    if (before.size() == longest_line) return false;
    if (before.find(';') != std::string_view::npos || std::ranges::count(before, '"') % 2 != 0) return false;
    return (start == 0 || !is_word_byte(text[start - 1])) && (end == text.size() || text[end] != '%');
}

}  // namespace

Finding wrong_encoding(const ParsedFile& file) {
    const bool binary = file.wrong_encoding == "binary";
    Finding finding =
        make_finding(file_rule("wrong-encoding"), {.file = file.source.name(), .line = 1, .column = 1},
                     binary ? "this is a binary file, not text"
                            : fmt::format("the file is saved as {}, which the game cannot read", file.wrong_encoding));
    if (binary) finding.help = "restore the file if it is damaged, or give it the extension of its real format";
    return finding;
}

std::string_view nearest_macro(const MacroTable& macros, std::string_view name, bool surely) {
    const std::string latin = ascii_twin(to_utf8(name)).value_or(std::string(name));
    Suggester suggester(latin);
    for (const Macro& macro : macros.all()) {
        if (macro.syntax != nullptr && (!surely || is_typo_of(latin, macro.name))) suggester.offer(macro.name);
    }
    return suggester.best();
}

std::string did_you_mean(std::string_view written, std::string_view meant) {
    const std::string text = to_utf8(written);
    for (std::string_view rest = text; !rest.empty() && std::ranges::all_of(meant, is_ascii);) {
        const std::string_view shown = first_code_points(rest, 1);
        const Character character = classify(take_code_point(rest));
        if (character.kind == Character::Class::letter)
            return fmt::format("`{}` is a {} letter; did you mean {}?", shown, character.name, code(meant));
    }
    return fmt::format("did you mean {}?", code(meant));
}

bool warn_of_misspelt_argument(FindingLog& log, const detail::Tree& tree, const Frame& call, std::uint32_t source,
                               std::string_view text, std::span<const Argument> arguments,
                               std::span<const Match> matches) {
    constexpr std::size_t most_arguments = 64;
    std::bitset<most_arguments> used;
    if (arguments.size() > most_arguments) return false;
    for (const Match& match : matches) used.set(static_cast<std::size_t>(match.argument - arguments.data()));
    if (used.count() == arguments.size()) return false;

    for (auto at = text.find('%'); at != std::string_view::npos; at = text.find('%', at + 1)) {
        const std::string_view rest = text.substr(at + 1);
        const std::string_view name =
            rest.substr(0, static_cast<std::size_t>(std::ranges::find_if_not(rest, is_word_byte) - rest.begin()));
        for (std::size_t i = 0; i < arguments.size(); ++i) {
            if (used[i] || !is_typo_of(arguments[i].name, name) ||
                std::ranges::count(arguments, name, &Argument::name) > 0)
                continue;
            const FrameRange callee{call.caller, call.name_offset, call.name_length};
            if (Finding* finding =
                    log.add(value_rule("unfilled-placeholder"), callee,
                            fmt::format("{} needs the argument {}", code(tree.name_of(call)), code(name)))) {
                finding->help = fmt::format("the call passes {}, which nothing uses; did you mean {}?",
                                            code(arguments[i].name), code(name));
                const detail::Provenance place = tree.place(source, offset_in(tree.frames[source], rest) - 1,
                                                            static_cast<std::uint32_t>(name.size() + 1));
                finding->notes.insert(finding->notes.begin(),
                                      {fmt::format("`%{}` is used here", name), place.location()});
                const FrameRange passed{call.caller, offset_in(tree.frames[call.caller], arguments[i].name),
                                        static_cast<std::uint32_t>(arguments[i].name.size())};
                log.offer_fix(*finding, passed, std::string(name), false);
            }
            return true;
        }
    }
    return false;
}

bool point_at_lost_define(Finding& finding, const detail::Store& store, const detail::Tree& tree,
                          std::string_view name) {
    for (const File* file : tree.included) {
        for (const File* hidden = file->hides; hidden != nullptr; hidden = hidden->hides) {
            const auto opened = store.open(*hidden);
            const auto define = opened.parsed ? find_define(*opened.parsed, name) : std::nullopt;
            if (!define) continue;
            finding.notes.insert(finding.notes.begin(), {{"this file replaces the one that defines it",
                                                          {.file = file->display_name(), .line = 1, .column = 1}},
                                                         {"the hidden file defines it here", *define}});
            finding.help = fmt::format("copy the define of {} into {}", code(name), code(file->display_name()));
            return true;
        }
    }
    for (const auto& file : tree.files) {
        if (const auto define = find_define(*file, name)) {
            finding.notes.insert(finding.notes.begin(), {"this define has not run by then", *define});
            finding.help = "a macro must be defined before it is called, and outside mod lists that are off";
            return true;
        }
    }
    return false;
}

std::string nearest_file(const detail::Store& store, const Folder& folder, std::string_view path) {
    const std::string whole = index_path(path, folder.path);
    const std::string_view name = name_of(whole);
    const std::string_view written_folder = path.substr(0, path.find_last_of("/\\") + 1);

    // Of files with that very name, the one whose folder is most like the one that was asked for.
    const File* namesake = nullptr;
    std::ptrdiff_t likeness = -1;
    for (const File* file : store.namesakes(name)) {
        const auto shared = std::ranges::mismatch(file->path, whole).in2 - whole.begin();
        if (shared > likeness) std::tie(namesake, likeness) = std::tie(file, shared);
    }
    const Folder* asked = store.layers().find_folder(parent_of(whole));
    Suggester suggester(name);
    if (asked != nullptr) {
        for (const auto& [other, file] : asked->files) {
            if (other.substr(0, other.rfind('.')) == name) return std::string(written_folder) + std::string(other);
            if (extension_of(other) != extension_of(name) && !(is_fragment_file(other) && is_fragment_file(name)))
                continue;
            // The extension would make unlike short names seem close.
            const std::size_t stem = std::min(name.rfind('.'), name.size());
            if (!closest(name.substr(0, stem), std::array{other.substr(0, other.rfind('.'))}).empty())
                suggester.offer(other);
        }
    }
    if (!suggester.best().empty() && (namesake == nullptr || store.namesakes(name).size() > 1)) {
        return std::string(written_folder) + std::string(suggester.best());
    }
    return namesake != nullptr ? "/" + namesake->path : "";
}

Finding unfilled_placeholder(const detail::Tree& tree, FrameRange placeholder, Severity severity) {
    const std::string_view word(tree.frames[placeholder.frame].text + placeholder.offset, placeholder.length);
    const std::string_view name = word.substr(1);
    const detail::Provenance written = tree.place(placeholder.frame, placeholder.offset, placeholder.length);
    const Frame& owner = tree.frames[written.owner];
    Finding finding =
        make_finding(value_rule("unfilled-placeholder"), written.location(), "nothing fills " + code(word));
    finding.severity = tree.is_fragment ? std::min(severity, Severity::warning) : severity;
    if (owner.kind == Frame::Kind::root || owner.kind == Frame::Kind::presets) {
        finding.help = "a placeholder is filled only in a macro, or in a file that is included with arguments";
        return finding;
    }

    const detail::Provenance callee = tree.call_place(owner);
    finding.notes = tree.trace(owner.caller);
    finding.notes.insert(finding.notes.begin(),
                         {code(word) + " is used here", std::exchange(finding.location, callee.location())});
    finding.message = fmt::format("{} needs the argument {}", code(tree.name_of(owner)), code(name));
    if (!name.empty() && is_digit(name.front())) {
        finding.help = "pass more values after `args`; they are counted from 0";
        return finding;
    }
    finding.help =
        fmt::format("pass it as `{}(...)`; a call does not inherit the arguments of an outer one", to_utf8(name));
    if (const std::string_view misspelt = misspelt_argument(name, passed_names(callee), written); !misspelt.empty()) {
        finding.help =
            fmt::format("the call passes {}, which nothing uses; did you mean {}?", code(misspelt), code(name));
        const auto offset = static_cast<std::uint32_t>(misspelt.data() - callee.file->source.bytes().data());
        finding.fix = Fix{"write " + code(name),
                          {{offset, static_cast<std::uint32_t>(misspelt.size()), std::string(name)}},
                          same_name(misspelt, name)};
    }
    return finding;
}

void warn_of_eaten_placeholders(FindingLog& log, const detail::Tree& tree, const Frame& call, std::uint32_t source,
                                std::string_view text, std::span<const Match> matches) {
    const FrameRange callee{call.caller, call.name_offset, call.name_length};
    for (const Match& match : matches) {
        const auto& [name, value] = *match.argument;
        const std::size_t filled = match.offset + 1 + name.size();
        std::size_t end = filled;
        while (end < text.size() && is_word_byte(text[end])) ++end;
        // `%side_tank` and `"%0x"` build names on purpose. A number glued to a value does not.
        const bool glues_number =
            !value.empty() && (is_digit(value.back()) || is_digit(text[std::min(filled, text.size() - 1)]));
        if (end == filled || !glues_number || !is_digit(value.front()) || !stands_alone(text, match.offset, end))
            continue;

        const std::string_view placeholder = text.substr(match.offset, end - match.offset);
        Finding* finding = log.add(
            macro_rule("eaten-placeholder"), callee,
            fmt::format("the argument {} fills the start of {}, which becomes {}", code(name), code(placeholder),
                        code(std::string(value) + std::string(text.substr(filled, end - filled)))));
        if (finding == nullptr) continue;
        finding->help = fmt::format("pass {} as well", code(placeholder.substr(1)));
        const detail::Provenance used = tree.place(source, offset_in(tree.frames[source], placeholder),
                                                   static_cast<std::uint32_t>(placeholder.size()));
        finding->notes.insert(finding->notes.begin(), {code(placeholder) + " is used here", used.location()});
    }
}

}  // namespace extkit
