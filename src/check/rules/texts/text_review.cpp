// Each text of the files being checked, against the others of its language and the one that it replaces.

#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "base/disk.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"
#include "check/rules/texts/texts.hpp"
#include "diagnostics/rules/files.hpp"
#include "diagnostics/rules/texts.hpp"
#include "workspace/text_folders.hpp"

namespace extkit {
namespace {

struct Text {
    const RootSymbols* root = nullptr;
    const Symbol* declaration = nullptr;
    const Symbol* wording = nullptr;   ///< Null if its entry is damaged.
    const Symbol* original = nullptr;  ///< The `msgid`, where a `msgstr` is shown.

    [[nodiscard]] std::string_view key() const { return root->key(*declaration); }
    /// With the quotes. Empty for no symbol, and for what a macro has pasted together.
    [[nodiscard]] std::string_view written(const Symbol* symbol) const {
        if (symbol == nullptr) return {};
        for (const TraceStep* step = symbol->trace.get(); step != nullptr; step = step->outer.get()) {
            if (step->kind != TraceStep::Kind::include) return {};
        }
        return root->place(*symbol).file->bytes().substr(symbol->offset, symbol->length);
    }
    [[nodiscard]] std::string_view written() const { return written(wording); }
};

std::vector<Text> texts_in(const RootSymbols* root) {
    std::vector<Text> texts;
    if (root == nullptr) return texts;
    for (const Symbol& symbol : root->all()) {
        if (symbol.binding->label == "key") texts.push_back({root, &symbol});
        if (texts.empty()) continue;
        if (symbol.is("wording", "shown")) texts.back().wording = &symbol;
        if (symbol.is("wording", "original")) texts.back().original = &symbol;
    }
    return texts;
}

/// `%1%`, `%2%` and so on.
std::set<std::string_view> placeholders_in(std::string_view text) {
    std::set<std::string_view> found;
    for (std::size_t start = text.find('%'); start != std::string_view::npos; start = text.find('%', start + 1)) {
        const std::size_t end = text.find_first_not_of("0123456789", start + 1);
        if (end == std::string_view::npos || end == start + 1 || text[end] != '%') continue;
        found.insert(text.substr(start, end + 1 - start));
        start = end;
    }
    return found;
}

std::size_t find_unclosed_markup(std::string_view text) {
    for (std::size_t at = text.find('<'); at != std::string_view::npos;) {
        const std::size_t end = text.substr(at).starts_with("<<") ? at + 1 : text.find('>', at);
        if (end == std::string_view::npos) return at;
        at = text.find('<', end + 1);
    }
    return std::string_view::npos;
}

class TextReview {
public:
    explicit TextReview(ModContext& mod) : mod_(mod) {
        for (const char* name : {"text", "translation"}) {
            if (const NameKind* kind = mod.index.schema().name_kind(name))
                kinds_.insert(kinds_.end(), kind->declared_in.begin(), kind->declared_in.end());
        }
    }

    TextKeys run() {
        for (const RootSymbols* root : mod_.roots_together(kinds_)) {
            // An edit of a text file has all roots judged. After any other, only the keys that are lost are needed.
            if (!mod_.is_partial() || root->file->hides != nullptr) review(*root);
        }
        return std::move(lost_);
    }

private:
    using TextsByKey = std::unordered_map<std::string_view, Text>;

    struct Language {
        TextsByKey shown;    ///< The text that wins each key.
        TextsByKey beneath;  ///< The same without the top layer.
    };

    /// Whether the game follows the rules of Gates of Hell for a key that is given twice.
    [[nodiscard]] bool keeps_first(const RootSymbols& root) const {
        return mod_.run.game() == Game::goh || !root.kind->reader.empty() || !language_of(root.file->path).empty();
    }

    void add_texts(TextsByKey& table, const RootSymbols& root) const {
        const bool first_wins = keeps_first(root);
        for (const Text& text : texts_in(&root)) {
            Text& known = table[text.key()];
            if (known.root != &root || !first_wins) known = text;
        }
    }

    const Language& language(std::string_view code) {
        const auto [entry, is_new] = languages_.try_emplace(code);
        if (!is_new) return entry->second;
        std::vector<const File*> files;
        for (const FileKind* kind : kinds_) {
            std::ranges::copy_if(mod_.index.files_of(*kind), std::back_inserter(files),
                                 [&](const File* file) { return language_of(file->path) == code; });
        }
        std::vector<const RootSymbols*> roots = mod_.index.roots(files);
        std::erase(roots, nullptr);
        // How Gates of Hell orders the files of several layers is not known, so a mod is taken to come last.
        std::ranges::sort(roots, {}, [&](const RootSymbols* root) {
            return std::pair(keeps_first(*root) ? root->file->layer : 0, std::string_view(root->file->path));
        });
        for (const RootSymbols* root : roots) {
            add_texts(entry->second.shown, *root);
            if (root->file->layer + 1 < mod_.run.store().layer_count()) add_texts(entry->second.beneath, *root);
        }
        return entry->second;
    }

    /// What the file beneath says, which a mod often copies with its mistakes.
    struct Replaced {
        const RootSymbols* root = nullptr;
        TextsByKey shown;
        std::set<std::pair<std::string_view, std::string_view>> wordings;

        [[nodiscard]] bool has(const Text& text) const { return wordings.contains({text.key(), text.written()}); }
    };

    Replaced replaced_by(const File& file) {
        const File* hidden = file.hides;
        while (hidden != nullptr && hidden->layer == file.layer) hidden = hidden->hides;
        Replaced replaced{hidden != nullptr ? mod_.index.root(*hidden) : nullptr};
        if (replaced.root != nullptr) add_texts(replaced.shown, *replaced.root);
        for (const Text& text : texts_in(replaced.root)) replaced.wordings.emplace(text.key(), text.written());
        return replaced;
    }

    void review(const RootSymbols& root) {
        mod_.can_check("texts that replace the game's",
                       language_of(root.file->path).empty() ? texts_folder : goh_texts);
        const Language& own = language(language_of(root.file->path));
        const Replaced replaced = replaced_by(*root.file);
        if (replaced.root != nullptr && !root.is_incomplete) check_lost(root, *replaced.root, own);
        for (const Text& text : texts_in(&root)) {
            check_repeated(text, own, replaced);
            if (text.written().empty() || replaced.has(text)) continue;
            check_wording(text);
            if (const Text original = original_of(text, own, replaced); !original.written().empty())
                compare_placeholders(text, original);
        }
    }

    void check_lost(const RootSymbols& root, const RootSymbols& hidden, const Language& own) {
        TextKeys lost;
        const Symbol* first = nullptr;
        for (const Text& text : texts_in(&hidden)) {
            if (!own.shown.contains(text.key()) && lost.insert(text.key()).second && first == nullptr)
                first = text.declaration;
        }
        if (first == nullptr) return;
        mod_.raise(text_rule("lost-texts"), root,
                   Message("this file replaces the whole `{}` beneath it, and lacks {} of that, such as `{}`",
                           name_of(root.file->path), counted(lost.size(), "text"), hidden.name(*first)))
            .notes.push_back({"the first text that is lost", hidden.place(*first)});
        lost_.merge(lost);
    }

    void check_repeated(const Text& text, const Language& own, const Replaced& replaced) {
        const auto found = own.shown.find(text.key());
        if (found == own.shown.end() || found->second.declaration == text.declaration) return;
        const Text& winner = found->second;
        // A file that is hidden itself is compared with nothing, and texts under different flags never meet.
        if (winner.root == text.root ? (winner.declaration->rounds & text.declaration->rounds) == 0
                                     : mod_.index.layers().find_file(text.root->file->path) != text.root->file)
            return;
        const bool is_same = !text.written().empty() && winner.written() == text.written();
        const bool is_from_base = winner.root->file->layer < text.root->file->layer;
        if ((is_same && is_from_base) || (replaced.has(text) && (is_from_base || replaced.has(winner)))) return;

        const std::string_view name = text.root->name(*text.declaration);
        Diagnostic& diagnostic = mod_.raise(text_rule("duplicate-text"), *text.root, *text.declaration,
                                            is_same ? Message("`{}` is given twice, in the same words", name)
                                                    : Message("`{}` is given twice, and this text is not shown", name));
        diagnostic.notes.push_back({"the game shows this one", winner.root->place(*winner.declaration)});
        diagnostic.group = concat({language_of(text.root->file->path), "\n", text.key(), is_same ? "\n" : ""});
        if (is_same) diagnostic.severity = Severity::note;
        if (keeps_first(*text.root)) diagnostic.effect = Effect::silent;
        if (is_from_base) diagnostic.help = "files are read by name, so give yours a name that sorts after that one";
    }

    void check_wording(const Text& text) {
        const std::string_view written = text.written();
        if (!is_utf8(written)) {
            Diagnostic& diagnostic = mod_.raise(file_rule("wrong-encoding"), *text.root, *text.wording,
                                                "this text is not UTF-8, so the game cannot show its letters");
            diagnostic.severity = Severity::warning;
            diagnostic.effect = Effect::silent;
            diagnostic.group = diagnostic.place.name();
        }
        if (const std::size_t at = find_unclosed_markup(written); at != std::string_view::npos) {
            FileRange& place = mod_.raise(text_rule("unclosed-markup"), *text.root, *text.wording,
                                          "this `<` is never closed, so the rest of the text is not shown")
                                   .place;
            place.offset += static_cast<std::uint32_t>(at);
            place.length = 1;
        }
    }

    /// It has no wording if there is none.
    Text original_of(const Text& text, const Language& own, const Replaced& replaced) {
        if (text.original != nullptr) return {text.root, text.declaration, text.original};
        std::vector<const TextsByKey*> tables = {&replaced.shown, &own.beneath};
        if (text.declaration->is("translation")) tables.push_back(&language(default_language).shown);
        for (const TextsByKey* table : tables) {
            if (const auto found = table->find(text.key()); found != table->end()) return found->second;
        }
        return {};
    }

    void compare_placeholders(const Text& text, const Text& original) {
        const std::set<std::string_view> has = placeholders_in(text.written());
        const std::set<std::string_view> had = placeholders_in(original.written());
        std::vector<std::string_view> changed;
        std::ranges::set_symmetric_difference(had, has, std::back_inserter(changed));
        if (changed.empty()) return;
        mod_.raise(text_rule("changed-placeholder"), *text.root, *text.wording,
                   had.contains(changed.front())
                       ? Message("this text lacks the `{}` of its original", changed.front())
                       : Message("this text has `{}`, which its original lacks", changed.front()))
            .notes.push_back({"the original", original.root->place(*original.wording)});
    }

    ModContext& mod_;
    std::vector<const FileKind*> kinds_;
    std::map<std::string_view, Language> languages_;
    TextKeys lost_;
};

}  // namespace

TextKeys review_texts(ModContext& mod) {
    if (!mod.is_partial()) return TextReview(mod).run();
    ModContext unheard = mod;
    return TextReview(unheard).run();
}

}  // namespace extkit
