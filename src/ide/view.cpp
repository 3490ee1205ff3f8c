#include "ide/view.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "expand/expand.hpp"
#include "workspace/file_kinds.hpp"

namespace extkit::ide {

using detail::Access;

View::View(Session& owner, Mod& home, const File& shown, const Buffer& buffer, std::shared_ptr<const ParsedFile> text)
    : session(owner),
      mod(home),
      locator(owner, home),
      file(shown),
      uri(buffer.uri),
      parsed(std::move(text)),
      positions(parsed->source.bytes()),
      is_packed(buffer.is_packed) {}

std::optional<View> View::of(Session& session, const std::string& address, std::optional<Position> position) {
    const Buffer place = session.place_of(address);
    Mod& mod = session.mod_at(place.anchor);
    const File* file = mod.file_named(place.path);
    if (file == nullptr || (place.is_packed && !file->disk_path().empty())) return std::nullopt;
    auto parsed = mod.store().open(*file).parsed;
    if (!parsed) return std::nullopt;
    View view(session, mod, *file, place, std::move(parsed));
    if (const Buffer* open = session.buffer(address)) view.is_misread = open->is_misread;
    if (position) {
        view.cursor = view.positions.offset(*position);
        view.token = token_at(view.syntax(), view.cursor);
    }
    return view;
}

Range View::range_of(std::uint32_t index) const {
    return positions.range(syntax().tokens[index].offset, syntax().tokens[index].end());
}

bool View::covers(const detail::Provenance& place, std::uint32_t offset) const {
    return place.file == parsed.get() && offset >= place.offset && offset < place.offset + place.length;
}

std::vector<std::string> View::flags() const {
    std::vector<std::string> names = mod.store().options().flags;
    for (const std::uint32_t opener : openers_around(syntax(), tokens_before(syntax(), cursor))) {
        if (!syntax().tokens[opener].opens_list() || opener + 3 >= syntax().tokens.size() ||
            syntax().form(opener) != Form::mod)
            continue;
        if (syntax().spelling(opener + 2) == "not") {
            std::erase(names, bare_name(syntax(), opener + 3));
        } else {
            names.emplace_back(bare_name(syntax(), opener + 2));
        }
    }
    return names;
}

const File& View::root() {
    if (root_ != nullptr) return *root_;
    mod.checker().update_index();
    root_ = mod.root_for(&file);
    if (!mod.store().open(*root_).parsed) root_ = &file;
    return *root_;
}

const Document& View::document() {
    if (document_) return *document_;
    const File& top = root();
    const bool is_fragment = is_fragment_file(top.path) && !mod.checker().index().is_extension(&top);
    const std::vector<std::string> names = flags();
    return document_.emplace(expand(mod.store(), {.file = &top,
                                                  .parsed = mod.store().open(top).parsed,
                                                  .flags = names,
                                                  .is_fragment = is_fragment,
                                                  .records_macro_uses = true}));
}

/// A node that is pasted together is written in several places.
bool View::is_written_at(const detail::NodeData& node, std::uint32_t offset) {
    const detail::Tree& all = tree();
    const detail::Provenance place = all.place(node);
    if (place.exact) return covers(place, offset);
    const detail::Frame& frame = all.frames[node.frame];
    for (std::uint32_t i = 0; i < frame.piece_count; ++i) {
        const detail::Piece* piece = &all.pieces[frame.first_piece + i];
        const std::uint32_t start = std::max(piece->start, node.offset);
        const std::uint32_t end =
            std::min(i + 1 < frame.piece_count ? piece[1].start : Token::none, node.offset + node.length);
        if (start < end && covers(all.place(node.frame, start, end - start), offset)) return true;
    }
    return false;
}

std::vector<Node> View::nodes_at(std::uint32_t offset) {
    const detail::Tree& all = tree();
    std::uint32_t id = 1;
    while (id < all.nodes.size() && !is_written_at(all.nodes[id], offset)) ++id;
    std::vector<Node> chain;
    for (std::uint32_t each = 1; id < all.nodes.size() && each <= id;) {
        const bool holds_it = id < all.after(each);
        if (holds_it) chain.push_back(Access::node(all, each));
        each = holds_it ? each + 1 : all.after(each);
    }
    return chain;
}

std::vector<Node> View::nodes_under_cursor() {
    if (token == Token::none) return {};
    const Token& under = syntax().tokens[token];
    if (under.kind != Token::Kind::argument) return nodes_at(std::min(cursor, under.end() - 1));
    // Anywhere in `item(rifle)` means its value.
    const std::uint32_t value = under.offset + under.partner + 1;
    return nodes_at(std::clamp(cursor, value, std::max(value, under.end() - 2)));
}

const File* View::file_at(std::uint32_t index) {
    // Only a reading shows where a path leads that has an argument in it, or stands in a macro's body.
    for (const detail::Frame& frame : tree().frames) {
        if (frame.kind != detail::Frame::Kind::include) continue;
        const detail::Provenance place = tree().call_place(frame);
        if (place.file == parsed.get() && token_at(syntax(), place.offset) == index)
            return mod.file_named(file_of(tree(), frame)->source.name());
    }
    const File* named = named_file(mod, file, syntax(), index);
    return named == nullptr && role_of(syntax(), index) == Role::extension_file
               ? named_file(mod, root(), syntax(), index)
               : named;
}

const File* named_file(const Mod& mod, const File& file, const SyntaxTree& syntax, std::uint32_t index) {
    const Role role = role_of(syntax, index);
    if ((role != Role::included_file && role != Role::extension_file) ||
        syntax.tokens[index].kind != Token::Kind::string)
        return nullptr;
    const auto path = path_in_layers(to_utf8(decode_string(syntax.spelling(index))));
    return path ? mod.store().layers().find_file(*path, file.folder) : nullptr;
}

const ParsedFile* file_of(const detail::Tree& tree, const detail::Frame& frame) {
    const detail::Frame* source = &frame;
    while (source->file == nullptr) source = &tree.frames[source->source];
    return source->file;
}

}  // namespace extkit::ide
