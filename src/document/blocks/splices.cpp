#include "document/blocks/splices.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "base/text.hpp"

namespace extkit::edit {
namespace {

constexpr std::size_t no_place = std::string_view::npos;

Edit splice(std::size_t start, std::size_t end, std::string text) {
    return {static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(end - start), std::move(text)};
}

}  // namespace

std::size_t Splicer::end_of_line(std::size_t offset) const {
    return std::min(bytes_.find_first_of("\r\n", offset), bytes_.size());
}

bool Splicer::ends_line(std::size_t token) const {
    return token + 1 == file_.tokens.size() || file_.starts_line(token + 1);
}

/// The last of the items from `first` to before `end` that starts a line, or `no_place`.
std::size_t Splicer::last_line_starter(std::size_t first, std::size_t end) const {
    std::size_t found = no_place;
    for (std::size_t i = first; i < end; ++i) {
        if (file_.starts_line(i)) found = i;
        const Token& token = file_.tokens[i];
        const bool opens = token.kind == Token::Kind::open_block || token.kind == Token::Kind::open_list;
        if (opens && token.partner != Token::none) i = token.partner;
    }
    return found;
}

/// That of its line, and one level more if the block that holds it opens on that line.
std::string Splicer::indent_of(std::size_t block) const {
    const std::string_view indent = indent_at(bytes_, file_.tokens[block].offset);
    for (std::size_t i = block; !file_.starts_line(i); --i) {
        const Token& earlier = file_.tokens[i - 1];
        if (earlier.kind == Token::Kind::open_block && earlier.partner > block) return concat({indent, style_.indent});
    }
    return std::string(indent);
}

std::string Splicer::new_line(std::string_view indent) const {
    return concat({style_.line_end, indent});
}

Edit Splicer::line_at(std::size_t offset, std::string_view indent, const Snippet& text) const {
    return splice(offset, offset, new_line(indent) + text.in_style(style_, indent));
}

/// A new line after the last one before `offset` that is not blank.
Edit Splicer::line_above(std::size_t offset, std::string_view indent, const Snippet& text) const {
    return line_at(end_of_line(bytes_.substr(0, offset).find_last_not_of(" \t\r\n")), indent, text);
}

Edit Splicer::inside(std::size_t block, const Snippet& text) const {
    const std::size_t closer = file_.tokens[block].partner;
    const std::string_view outer = indent_at(bytes_, file_.tokens[block].offset);
    const std::size_t neighbour = last_line_starter(block + 1, closer);
    const std::string indent = neighbour != no_place ? std::string(indent_at(bytes_, file_.tokens[neighbour].offset))
                                                     : concat({outer, style_.indent});
    if (file_.starts_line(closer)) return line_above(file_.tokens[closer].offset, indent, text);

    const std::size_t end = file_.tokens[closer - 1].end();
    if (neighbour == no_place && text.fits_in_line()) return splice(end, end, ' ' + text.in_style(style_, indent));
    Edit edit = line_at(end, indent, text);
    if (neighbour == no_place || text.ends_in_comment()) edit.replacement += new_line(outer);
    return edit;
}

Edit Splicer::before(std::size_t block, const Snippet& text) const {
    const std::size_t start = file_.tokens[block].offset;
    const std::string indent = indent_of(block);
    const std::string styled = text.in_style(style_, indent);
    if (!file_.starts_line(block)) return splice(start, start, styled + (text.fits_in_line() ? " " : new_line(indent)));

    // The comment lines right above a block belong to it. Those that open the file belong to the file.
    std::size_t line = line_start_at(bytes_, start);
    while (block > 0) {
        const std::size_t above = line_start_at(bytes_, line - (bytes_.substr(0, line).ends_with("\r\n") ? 2 : 1));
        if (above < file_.tokens[block - 1].end() || !trim(bytes_.substr(above, line - above)).starts_with(';')) break;
        line = above;
    }
    return splice(line, line, concat({indent, styled, style_.line_end}));
}

Edit Splicer::after(std::size_t block, const Snippet& text) const {
    const std::size_t closer = file_.tokens[block].partner;
    const std::size_t end = file_.tokens[closer].end();
    const std::string indent = indent_of(block);
    if (!file_.starts_line(block) && text.fits_in_line()) return splice(end, end, ' ' + text.in_style(style_, indent));
    if (ends_line(closer)) return line_at(end_of_line(end), indent, text);
    Edit edit = line_at(end, indent, text);
    if (!text.ends_in_comment()) return edit;
    edit.replacement += new_line(indent);
    edit.length = file_.tokens[closer + 1].offset - edit.offset;
    return edit;
}

Edit Splicer::at_end(std::size_t count, const Snippet& text) const {
    const std::size_t neighbour = last_line_starter(0, count);
    const std::string_view indent = neighbour != no_place ? indent_at(bytes_, file_.tokens[neighbour].offset) : "";
    const std::size_t end = count < file_.tokens.size() ? file_.tokens[count].offset : bytes_.size();
    const std::size_t start = line_start_at(bytes_, std::min<std::size_t>(end, bytes_.find_first_of("\r\n")));
    if (trim(bytes_.substr(start, end - start)).empty())
        return splice(start, start, text.in_style(style_, "") + new_line(""));
    if (count == file_.tokens.size() || file_.starts_line(count)) return line_above(end, indent, text);
    Edit edit = line_at(end, indent, text);
    edit.replacement += style_.line_end;
    return edit;
}

Edit Splicer::replacement(std::size_t block, const Snippet& text) const {
    const Token& opener = file_.tokens[block];
    const std::string_view indent = indent_at(bytes_, opener.offset);
    Edit edit = splice(opener.offset, file_.tokens[opener.partner].end(), text.in_style(style_, indent));
    if (text.ends_in_comment() && !ends_line(opener.partner)) edit.replacement += new_line(indent);
    return edit;
}

Edit Splicer::removal(std::size_t block) const {
    const std::size_t start = file_.tokens[block].offset;
    const std::size_t end = file_.tokens[file_.tokens[block].partner].end();
    const std::size_t next = std::min(bytes_.find_first_not_of(" \t", end), bytes_.size());
    if (!file_.starts_line(block)) {
        const bool joins = next == end && next < bytes_.size() && !is_line_end(bytes_[next]) &&
                           std::string_view("{}<>)").find(bytes_[next]) == no_place;
        return splice(bytes_.substr(0, start).find_last_not_of(" \t") + 1, end, joins ? " " : "");
    }
    if (next < bytes_.size() && !is_line_end(bytes_[next])) return splice(start, next, "");
    const std::size_t line = line_start_at(bytes_, start);
    if (next < bytes_.size()) return splice(line, next + (bytes_.substr(next).starts_with("\r\n") ? 2 : 1), "");
    // The file had no line end after its last line, and gets none.
    const std::string_view above = bytes_.substr(0, line);
    return splice(line - (above.ends_with("\r\n") ? 2 : !above.empty() && is_line_end(above.back()) ? 1 : 0), next, "");
}

}  // namespace extkit::edit
