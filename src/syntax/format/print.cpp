#include <algorithm>
#include <utility>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "syntax/format/lines.hpp"

namespace extkit::format {
namespace {

/// What new line breaks look like: as most of the old ones do.
std::string_view usual_line_end(std::string_view text) {
    std::size_t pairs = 0;
    std::size_t feeds = 0;
    for (std::size_t at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1)) {
        ++(at > 0 && text[at - 1] == '\r' ? pairs : feeds);
    }
    if (pairs > feeds) return "\r\n";
    return feeds == 0 && text.find('\r') != std::string_view::npos ? "\r" : "\n";
}

class Printer {
public:
    Printer(const Pieces& pieces, std::string_view source, std::size_t limit)
        : pieces_(pieces),
          source_(source),
          line_end_(usual_line_end(source)),
          is_utf8_(is_utf8(source)),
          limit_(limit) {}

    std::optional<std::string> run() {
        text_.reserve(source_.size() + source_.size() / 4);
        if (source_.starts_with(utf8_mark)) text_ = utf8_mark;
        add_gap({source_.data() + text_.size(), pieces_.front().start}, false);
        for (std::size_t i = 0; i < pieces_.size() && text_.size() <= limit_; ++i) {
            const Piece& piece = pieces_[i];
            if (piece.starts_line && i > 0) add_gap(gap_before(pieces_, i), true);
            if (piece.kind() == Piece::Kind::close) --depth_;
            if (piece.starts_line) start_line(i);
            if (!piece.text().empty()) lines_.back().end = i + 1;
            if (piece.opens()) ++depth_;
        }
        flush();
        if (text_.size() > limit_) return std::nullopt;
        return std::move(text_);
    }

private:
    /// Aligns and prints the lines that have been collected.
    void flush() {
        for (Line& line : lines_) line.code = joined(pieces_, line.first, line.end);
        align_columns(lines_, pieces_, is_utf8_);
        for (const Line& line : lines_) {
            if (text_.size() > limit_) break;
            text_.append(line.depth, '\t').append(line.code).append(line.comment).append(line.line_end);
        }
        lines_.clear();
    }

    void start_line(std::size_t index) {
        const Piece& piece = pieces_[index];
        const bool ends_something = piece.kind() == Piece::Kind::close || piece.text().empty();
        if (ends_something && !lines_.empty() && lines_.back().is_blank()) lines_.pop_back();
        if (piece.text().empty()) return;
        // A closer's line ends any table, so the lines before it are final unless its comment may align with theirs.
        if (ends_something && !lines_.empty() && (lines_.back().comment.empty() || lines_.back().depth != depth_))
            flush();
        // Scripts write `else` under the `{if` that it belongs to.
        const std::size_t outdent = depth_ > 0 && same_name(piece.text(), "else") ? 1 : 0;
        lines_.push_back({.depth = depth_ - outdent, .first = index, .end = index, .line_end = line_end_});
    }

    /// Takes in the comments and blank lines of a gap. Its first line is the rest of the line before, if there is one.
    void add_gap(std::string_view gap, bool after_code) {
        while (!gap.empty()) {
            const std::string_view content = gap.substr(0, gap.find_first_of("\r\n"));
            gap.remove_prefix(content.size());
            const std::string_view end = gap.substr(0, gap.starts_with("\r\n") ? 2 : 1);
            gap.remove_prefix(end.size());
            const std::string_view comment = content.substr(std::min(content.find(';'), content.size()));
            if (std::exchange(after_code, false)) {
                lines_.back().comment = comment;
                if (!end.empty()) lines_.back().line_end = end;
            } else if (!comment.empty()) {
                // Code that was switched off at the margin has brought its indentation along.
                const std::size_t depth = content.starts_with(";\t") ? 0 : depth_;
                lines_.push_back({.depth = depth, .comment = comment, .line_end = end.empty() ? line_end_ : end});
            } else if (!end.empty() && !lines_.empty() && !lines_.back().is_blank()) {
                // CR and then LF would be read back as one line end.
                lines_.push_back({.line_end = lines_.back().line_end == "\r" && end == "\n" ? "\r" : end});
            }
        }
    }

    const Pieces& pieces_;
    std::string_view source_;
    std::string_view line_end_;
    bool is_utf8_;
    std::size_t limit_;
    std::string text_;
    std::vector<Line> lines_;  ///< Those that are not printed yet.
    std::size_t depth_ = 0;
};

}  // namespace

std::string joined(const Pieces& pieces, std::size_t first, std::size_t end) {
    std::string text;
    for (std::size_t i = first; i < end; ++i) {
        if (i > first && pieces[i].spaced) text += ' ';
        text += pieces[i].text();
    }
    return text;
}

std::optional<std::string> print(const Pieces& pieces, std::string_view source, std::size_t limit) {
    return Printer(pieces, source, limit).run();
}

}  // namespace extkit::format
