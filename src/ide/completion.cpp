#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "base/disk.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"
#include "ide/choices.hpp"
#include "ide/features.hpp"
#include "ide/keys.hpp"
#include "ide/macros.hpp"
#include "ide/symbols.hpp"
#include "workspace/file_kinds.hpp"

namespace extkit::ide {
namespace {

using Item = Completion::Kind;

/// The rest of a call after its name, with a stop for the cursor at each value.
std::string argument_stops(std::string_view body) {
    std::string text;
    std::size_t stops = 0;
    bool takes_values = false;
    for (const std::string& name : placeholders_in(body)) {
        takes_values = takes_values || is_digit(name.front());
        if (!is_digit(name.front())) text += fmt::format(" {}(${})", name, ++stops);
    }
    return takes_values ? text + fmt::format(" args ${}", stops + 1) : text;
}

std::string escaped_for_snippet(std::string_view text) {
    std::string escaped;
    for (const char c : text) {
        if (c == '$' || c == '\\' || c == '}') escaped += '\\';
        escaped += c;
    }
    return escaped;
}

/// Works out what is being typed, and gathers what may take its place.
class Completer {
public:
    explicit Completer(View& view) : view_(view), syntax_(view.syntax()), start_(view.cursor), end_(view.cursor) {}

    std::optional<std::vector<Completion>> run() {
        if (!find_typed_token() || index_ == 0) return std::nullopt;
        const Role role = is_typed_ ? role_of(syntax_, index_) : Role::other;
        const std::vector<std::uint32_t> around = openers_around(syntax_, index_);
        if (role == Role::included_file || role == Role::extension_file) {
            offer_paths(role);
        } else if (syntax_.tokens[index_ - 1].opens_list()) {
            offer_forms();
        } else if (!around.empty() && syntax_.tokens[around.back()].opens_list()) {
            offer_arguments(around.back());
        } else if (!around.empty() && around.back() + 1 == index_) {
            offer_keys(around);
        } else if (!around.empty()) {
            offer_values(around.back());
        }
        return std::move(items_);
    }

private:
    /// False in a comment or in an argument's value, where nothing is offered.
    bool find_typed_token() {
        index_ = tokens_before(syntax_, view_.cursor);
        const std::uint32_t gap = index_ > 0 ? syntax_.tokens[index_ - 1].end() : 0;
        if (gap < view_.cursor) {
            const std::uint32_t from = std::max(gap, view_.positions.line_start(view_.cursor));
            return syntax_.text.substr(from, view_.cursor - from).find(';') == std::string_view::npos;
        }
        if (index_ == 0) return true;
        const Token& token = syntax_.tokens[index_ - 1];
        if (token.kind >= Token::Kind::open_block && token.kind <= Token::Kind::unclosed_list) return true;
        is_quoted_ = syntax_.spelling(token).starts_with('"');
        is_closed_ = token.kind == Token::Kind::string;
        if (token.kind == Token::Kind::argument || (is_closed_ && view_.cursor == token.end())) return false;
        is_typed_ = true;
        --index_;
        start_ = token.offset + (is_quoted_ ? 1 : 0);
        end_ = is_closed_ ? token.end() - 1 : is_quoted_ ? view_.cursor : token.end();
        return true;
    }

    Completion& offer(const std::string& label, Item kind, const std::string& text) {
        return items_.emplace_back(Completion{label, kind, {view_.positions.range(start_, end_), text}});
    }

    /// It replaces a closing quote too, which leaves the cursor after that.
    Completion& offer_string(const std::string& name, Item kind) {
        Completion& item = offer(name, kind, (is_quoted_ ? "" : "\"") + name + '"');
        if (is_closed_) item.edit.range.end = view_.positions.position(end_ + 1);
        return item;
    }

    Completion& offer_value(const std::string& text, Item kind, bool is_bare) {
        return is_bare && !is_quoted_ ? offer(text, kind, text) : offer_string(text, kind);
    }

    /// Whether the call that is being typed has arguments already.
    [[nodiscard]] bool has_arguments() const {
        const std::uint32_t next = index_ + (is_typed_ ? 1 : 0);
        return next < syntax_.after_list(index_ - 1) && next < syntax_.tokens.size() &&
               (syntax_.tokens[next].kind == Token::Kind::argument || syntax_.spelling(next) == "args");
    }

    void offer_forms() {
        if (!is_quoted_) {
            for (const char* word : {"define", "include", "mod"}) offer(word, Item::keyword, word);
        }
        for (const Define& define : defines_in_sight(view_)) {
            Completion& item = offer_string(to_utf8(define.name()), Item::macro);
            item.detail = define.signature();
            item.comment = define.comment();
            if (!has_arguments()) item.snippet = escaped_for_snippet(item.edit.text) + argument_stops(define.body());
        }
    }

    /// The text into which the arguments of a call or an include are pasted.
    std::string_view text_called_by(std::uint32_t list) {
        if (role_of(syntax_, list + 1) == Role::called_macro) {
            const std::vector<Define> defines = defines_of(view_, list + 1);
            return defines.empty() ? std::string_view() : defines.front().body();
        }
        const File* file = role_of(syntax_, list + 2) == Role::included_file ? view_.file_at(list + 2) : nullptr;
        const auto parsed = file != nullptr ? view_.mod.store().open(*file).parsed : nullptr;
        return parsed ? parsed->source.bytes() : std::string_view();
    }

    void offer_arguments(std::uint32_t list) {
        std::set<std::string, std::less<>> given;
        for (std::uint32_t i = list; i < syntax_.after_list(list); ++i) {
            const Token& token = syntax_.tokens[i];
            if (token.kind == Token::Kind::argument) given.emplace(syntax_.argument_name(token));
            if (syntax_.spelling(i) == "args" && i < index_) return;
        }
        for (const std::string& name :
             is_quoted_ ? std::vector<std::string>() : placeholders_in(text_called_by(list))) {
            if (is_digit(name.front())) {
                if (given.emplace("args").second) offer("args", Item::keyword, "args ");
            } else if (!given.contains(name)) {
                offer(name, Item::argument, name + "()").snippet = name + "($1)";
            }
        }
    }

    void offer_paths(Role role) {
        const std::string_view typed = syntax_.text.substr(start_, view_.cursor - start_);
        const std::string_view written = typed.substr(0, typed.find_last_of("/\\") + 1);
        start_ += static_cast<std::uint32_t>(written.size());
        const auto path = path_in_layers(to_utf8(written));
        const Folder* folder =
            path ? view_.mod.store().layers().find_folder(index_path(*path, view_.file.folder->path)) : nullptr;
        if (folder == nullptr) return;
        for (const auto& entry : folder->folders) {
            if (!entry.first.starts_with('.')) offer(entry.first + "/", Item::folder, entry.first + "/");
        }
        for (const auto& [key, file] : folder->files) {
            const bool fits = role == Role::extension_file ? extension_of(key) == "ext" : is_extender_file(file->path);
            const std::string name = to_utf8(name_of(file->source_path));
            if (fits && file != &view_.file) offer(name, Item::file, name + (is_closed_ ? "" : "\""));
        }
    }

    void offer_keys(const std::vector<std::uint32_t>& around) {
        // The expander has to guess where an unclosed block belongs, so its parent is more reliable.
        const bool has_parent = around.size() > 1 && !syntax_.tokens[around[around.size() - 2]].opens_list();
        std::vector<Node> blocks = view_.nodes_at(syntax_.tokens[around[around.size() - (has_parent ? 2 : 1)]].offset);
        if (blocks.empty()) return;
        if (!has_parent) blocks.pop_back();
        const std::string_view typed = syntax_.text.substr(start_, view_.cursor - start_);
        for (const KeyChoice& key : keys_within(view_, blocks, is_quoted_)) {
            const std::size_t mark = key.after.empty() ? std::string_view::npos : typed.find(key.after);
            const std::string_view number =
                typed.substr(0, mark == std::string_view::npos ? 0 : mark + key.after.size());
            Completion& item = offer_value(to_utf8(number) + key.name, Item::key, !key.is_quoted);
            item.detail = key.detail;
            item.markdown = key.description;
        }
    }

    void offer_values(std::uint32_t opener) {
        const std::vector<Node> blocks = view_.nodes_at(syntax_.tokens[opener].offset);
        if (blocks.empty()) return;
        const std::uint32_t here = is_typed_ ? syntax_.tokens[index_].offset : view_.cursor;
        const auto column = static_cast<std::size_t>(std::ranges::count_if(blocks.back().values(), [&](Node value) {
            const detail::Provenance place = detail::place_of(value);
            return place.file != view_.parsed.get() || place.offset < here;
        }));
        for (const ValueChoice& choice : values_at(view_, blocks, column, is_quoted_))
            offer_value(choice.text, choice.kind.empty() ? Item::choice : Item::symbol, choice.is_bare).detail =
                choice.kind;
        const std::optional<Symbol> wanted = symbol_in(blocks, column);
        if (!wanted || wanted->declares) return;
        std::set<std::string> names;
        for (const Symbol& symbol : symbols_like(view_.document(), *wanted)) {
            if (symbol.declares && names.insert(symbol.name.text()).second)
                offer_string(symbol.name.text(), Item::symbol).detail = symbol.kind;
        }
    }

    View& view_;
    const SyntaxTree& syntax_;
    std::vector<Completion> items_;
    std::uint32_t index_ = 0;  ///< Of the token that is being typed, or that would be.
    std::uint32_t start_;      ///< The bytes that a choice replaces.
    std::uint32_t end_;
    bool is_typed_ = false;
    bool is_quoted_ = false;
    bool is_closed_ = false;
};

}  // namespace

std::optional<std::vector<Completion>> completions(View& view) {
    return Completer(view).run();
}

}  // namespace extkit::ide
