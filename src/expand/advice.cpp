#include "expand/advice.hpp"

#include <array>
#include <utility>

#include <fmt/format.h>

#include "base/disk.hpp"
#include "base/encoding.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "base/typo.hpp"
#include "diagnostics/finding_marks.hpp"
#include "diagnostics/rules/files.hpp"
#include "diagnostics/rules/values.hpp"
#include "syntax/characters.hpp"
#include "workspace/file_kinds.hpp"

namespace extkit {
namespace {

using detail::Frame;

std::optional<FileRange> find_define(const ParsedFile& file, std::string_view name) {
    const SyntaxTree& syntax = file.syntax;
    if (syntax.text.find(name) == std::string_view::npos) return std::nullopt;
    for (std::size_t index = 0; index + 2 < syntax.tokens.size(); ++index) {
        const Token& quoted = syntax.tokens[index + 2];
        if (quoted.length == name.size() + 2 && syntax.tokens[index].opens_list() &&
            syntax.form(index) == Form::define && syntax.spelling(quoted).substr(1, name.size()) == name) {
            return file.range(quoted.offset, quoted.length);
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

/// Of files that are sorted by path, the first whose path starts most like `path`. There must be one.
const File& most_alike(std::span<const File* const> files, std::string_view path) {
    const auto first_from = [&](std::string_view start) {
        return std::ranges::partition_point(files, [&](const File* file) { return file->path < start; });
    };
    const auto likeness = [&](const File* file) {
        return static_cast<std::size_t>(std::ranges::mismatch(file->path, path).in2 - path.begin());
    };
    const auto after = first_from(path);
    const std::size_t most =
        std::max(after != files.end() ? likeness(*after) : 0, after != files.begin() ? likeness(after[-1]) : 0);
    return **first_from(path.substr(0, most));
}

}  // namespace

Diagnostic wrong_encoding(const ParsedFile& file) {
    const bool binary = file.wrong_encoding == "binary";
    // Its first line cannot be shown as text.
    Diagnostic diagnostic(file_rule("wrong-encoding"), FileRange::start_of(file.source.name()),
                          binary ? Message("this is a binary file, not text")
                                 : Message("the file is saved as {}, which the game cannot read", file.wrong_encoding));
    if (binary) diagnostic.help = "restore the file if it is damaged, or give it the extension of its real format";
    return diagnostic;
}

Diagnostic unreadable_file(std::string name, std::string_view cause) {
    Message message("cannot read `{}`: {}", name, cause);
    return {file_rule("unreadable-file"), FileRange::whole_file(std::move(name)), std::move(message)};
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

bool point_at_lost_define(Diagnostic& diagnostic, const detail::Store& store, const detail::Tree& tree,
                          std::string_view name) {
    for (const File* file : tree.included) {
        for (const File* hidden = file->hides; hidden != nullptr; hidden = hidden->hides) {
            const auto opened = store.open(*hidden);
            const auto define = opened.parsed ? find_define(*opened.parsed, name) : std::nullopt;
            if (!define) continue;
            diagnostic.notes = {
                {"this file replaces the one that defines it", FileRange::start_of(file->display_name())},
                {"the hidden file defines it here", *define}};
            diagnostic.help = Message("copy the define of `{}` into `{}`", name, file->display_name());
            return true;
        }
    }
    for (const auto& file : tree.files) {
        if (const auto define = find_define(*file, name)) {
            diagnostic.notes = {{"this define has not run by then", *define}};
            diagnostic.help = "a macro must be defined before it is called, and outside mod lists that are off";
            return true;
        }
    }
    return false;
}

std::string nearest_file(const detail::Store& store, const Folder& folder, std::string_view path) {
    const std::string whole = index_path(path, folder.path);
    const std::string_view name = name_of(whole);
    const std::string written_folder(path.substr(0, path.find_last_of("/\\") + 1));
    const auto stem_of = [](std::string_view file) { return file.substr(0, file.rfind('.')); };

    std::string_view misspelt;
    if (const Folder* asked = store.layers().find_folder(parent_of(whole))) {
        const std::string dotted = std::string(name) + '.';
        for (auto file = asked->files.lower_bound(dotted);
             file != asked->files.end() && file->first.starts_with(dotted); ++file) {
            if (stem_of(file->first) == name) return written_folder + std::string(file->first);
        }
        misspelt = store.file_names(*asked).nearest(name, [&](std::string_view other) {
            const bool is_same_kind =
                extension_of(other) == extension_of(name) || (is_fragment_file(other) && is_fragment_file(name));
            // A shared extension would make different short names seem close.
            return is_same_kind && !closest(stem_of(name), std::array{stem_of(other)}).empty();
        });
    }
    const std::span namesakes = store.namesakes(name);
    if (!misspelt.empty() && namesakes.size() != 1) return written_folder + std::string(misspelt);
    return namesakes.empty() ? "" : "/" + most_alike(namesakes, whole).path;
}

void defer_to_base(Diagnostic& diagnostic, const detail::Store& store) {
    diagnostic.severity = store.is_game_tree() ? Severity::note : Severity::warning;
    if (store.is_game_tree()) diagnostic.effect = Effect::silent;
    diagnostic.help_suffix = base_advice;
}

Diagnostic unfilled_placeholder(const detail::Tree& tree, Tracer& tracer, FrameRange placeholder, Severity severity) {
    const std::string_view word(tree.frames[placeholder.frame].text + placeholder.offset, placeholder.length);
    const std::string_view name = word.substr(1);
    const detail::Provenance written = tree.place(placeholder);
    const Frame& owner = tree.frames[written.owner];

    Diagnostic diagnostic(value_rule("unfilled-placeholder"), written.range(), Message("nothing fills `{}`", word));
    diagnostic.severity = tree.is_fragment ? std::min(severity, Severity::warning) : severity;
    if (diagnostic.severity != Severity::error) diagnostic.effect = tree.placeholder_effect;
    if (owner.kind == Frame::Kind::root || owner.kind == Frame::Kind::presets) {
        diagnostic.help = "a placeholder is filled only in a macro, or in a file that is included with arguments";
        return diagnostic;
    }
    const detail::Provenance callee = tree.call_place(owner);
    diagnostic.trace = tracer.trace(owner.caller);
    diagnostic.notes = {{Message("`{}` is used here", word), std::exchange(diagnostic.place, callee.range())}};
    diagnostic.message = Message("`{}` needs the argument `{}`", tree.name_of(owner), name);
    if (!name.empty() && is_digit(name.front())) {
        diagnostic.help = "pass more values after `args`; they are counted from 0";
        return diagnostic;
    }
    diagnostic.help = Message("pass it as `{}(...)`; a call does not inherit the arguments of an outer one", name);
    if (const std::string_view misspelt = misspelt_argument(name, passed_names(callee), written); !misspelt.empty()) {
        diagnostic.help = Message("the call passes `{}`, which nothing uses; did you mean `{}`?", misspelt, name);
        const auto offset = static_cast<std::uint32_t>(misspelt.data() - callee.file->source.bytes().data());
        diagnostic.fix = Fix{"write " + code(name),
                             {{offset, static_cast<std::uint32_t>(misspelt.size()), std::string(name)}},
                             same_name(misspelt, name)};
    }
    return diagnostic;
}

}  // namespace extkit
