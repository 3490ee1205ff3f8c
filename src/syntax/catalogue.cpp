#include "syntax/catalogue.hpp"

#include <algorithm>
#include <utility>

#include "base/encoding.hpp"
#include "base/text.hpp"

namespace extkit {
namespace {

class CatalogueParser {
public:
    explicit CatalogueParser(std::string_view bytes) : rest_(bytes) {}

    Catalogue parse() {
        if (rest_.starts_with(utf8_mark)) take(utf8_mark.size());
        while (!rest_.empty()) {
            const char first = rest_.front();
            if (is_line_end(first)) line_has_string_ = false;
            if (is_line_end(first) || first == ' ' || first == '\t') {
                take(1);
            } else if (first == '#' || first == ';') {
                // gettext has no comments that start with `;`, but released mods do.
                const std::string_view comment = take_line();
                if (comment.starts_with("#,") && comment.find("fuzzy") != std::string_view::npos) next_is_fuzzy_ = true;
            } else if (first == '"') {
                read_string();
            } else {
                read_keyword();
            }
        }
        finish_entry();
        return std::move(result_);
    }

private:
    std::string_view take(std::size_t count) {
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    std::string_view take_line() { return take(rest_.find_first_of("\r\n")); }

    void report(std::string_view place, std::string message) {
        if (!std::exchange(entry_.is_damaged, true) && result_.mistakes.size() < Catalogue::most_mistakes)
            result_.mistakes.push_back({place, std::move(message)});
    }

    void read_string() {
        std::size_t end = 1;
        for (bool is_escaped = false; end < rest_.size() && !is_line_end(rest_[end]); ++end) {
            if (rest_[end] == '"' && !is_escaped) break;
            is_escaped = !is_escaped && rest_[end] == '\\';
        }
        if (end == rest_.size() || rest_[end] != '"') {
            report(take(end).substr(0, 1), line_has_string_ ? "there is a quote too many or too few on this line"
                                                            : "this string is not closed on its line");
            return;
        }
        const std::string_view string = take(end + 1);
        line_has_string_ = true;
        if (field_ == nullptr) return report(string, "this string follows no keyword");
        const char* const start = field_->written.empty() ? string.data() : field_->written.data();
        field_->written = {start, static_cast<std::size_t>(string.data() - start) + string.size()};
        field_->text += string.substr(1, string.size() - 2);
    }

    void read_keyword() {
        const std::string_view word = take(rest_.find_first_of(" \t\r\n\""));
        const bool is_first_form = word == "msgstr" || word == "msgstr[0]";
        if (word == "msgctxt") {
            finish_entry();
            start_field(word, entry_.context);
        } else if (word == "msgid") {
            if (entry_.original || entry_.translation) finish_entry();
            start_field(word, entry_.original);
        } else if (is_first_form && entry_.original && !entry_.translation) {
            start_field(word, entry_.translation);
        } else if (is_first_form || word == "msgid_plural" || word.starts_with("msgstr[")) {
            if (is_first_form || !entry_.original) report(word, code(word) + " has no `msgid` before it");
            start_field(word, unused_);
        } else {
            // A word that starts a line after a whole entry belongs to the next one.
            if (entry_.translation && !line_has_string_ && !entry_.is_damaged) finish_entry();
            report(word, code(word) + (line_has_string_ ? " stands outside the quotes of its string"
                                                        : " is not `msgctxt`, `msgid`, `msgstr` or a string"));
            take_line();
        }
    }

    void start_field(std::string_view keyword, std::optional<Catalogue::Field>& field) {
        finish_field();
        if (!entry_.context && !entry_.original) entry_.is_fuzzy = std::exchange(next_is_fuzzy_, false);
        keyword_ = keyword;
        field_ = &field.emplace();
    }

    void finish_field() {
        if (field_ != nullptr && field_->written.empty()) report(keyword_, code(keyword_) + " has no string after it");
        field_ = nullptr;
    }

    void finish_entry() {
        finish_field();
        if (entry_.context || entry_.original) {
            if (!entry_.translation)
                report(keyword_, entry_.original ? "this entry has no `msgstr`" : "this entry has no `msgid`");
            result_.entries.push_back(std::move(entry_));
        }
        entry_ = {};
    }

    std::string_view rest_;
    Catalogue result_;
    Catalogue::Entry entry_;
    std::optional<Catalogue::Field> unused_;  ///< For plural forms.
    Catalogue::Field* field_ = nullptr;       ///< The one that the next string continues.
    std::string_view keyword_;
    bool next_is_fuzzy_ = false;
    bool line_has_string_ = false;
};

}  // namespace

Catalogue parse_catalogue(std::string_view bytes) {
    return CatalogueParser(bytes).parse();
}

}  // namespace extkit
