#include "check/jobs/references.hpp"

#include <algorithm>
#include <mutex>
#include <set>
#include <tuple>
#include <unordered_map>

#include "base/disk.hpp"
#include "base/encoding.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "check/jobs/readings.hpp"
#include "expand/tree.hpp"
#include "workspace/file_kinds.hpp"

namespace extkit {
namespace {

/// Collects mentions, each once however many roots read it. Thread-safe.
class MentionList {
public:
    void add(Mention mention) {
        const std::lock_guard lock(mutex_);
        const auto [entry, is_new] = positions_.try_emplace(
            {mention.place.name(), mention.place.offset, mention.declares, mention.written}, all_.size());
        if (is_new) return all_.push_back(std::move(mention));
        // Threads come in any order, and the answer must not depend on that.
        Mention& known = all_[entry->second];
        if (mention.root != nullptr && (known.root == nullptr || mention.root->path < known.root->path))
            known.root = mention.root;
    }

    void add_file(const File& file, std::string_view name) {
        add({&file, FileRange::start_of(file.display_name()), true, true, true, true, std::string(name)});
    }

    void add(const RootSymbols& root, const Symbol& symbol) {
        const FileRange place = root.place(symbol);
        const File*& holder = holders_[place.file.get()];
        if (holder == nullptr) holder = holder_named(root, place.name());
        add({holder, place, symbol.declares(), false, symbol.is_exact, symbol.is_in_string,
             std::string(root.name(symbol)), root.file});
    }

    std::vector<Mention> take() {
        std::vector<Mention> sorted;
        sorted.reserve(all_.size());
        for (const auto& [key, position] : positions_) sorted.push_back(std::move(all_[position]));
        return sorted;
    }

private:
    std::mutex mutex_;
    std::vector<Mention> all_;
    std::map<std::tuple<std::string, std::uint32_t, bool, std::string>, std::size_t> positions_;
    std::unordered_map<const SourceFile*, const File*> holders_;
};

/// Calls `visit` with each symbol of a kind of name in the roots of some kinds of file.
template <typename Visit>
void visit_symbols(NameIndex& index, const std::vector<const FileKind*>& file_kinds, const NameKind& kind,
                   Visit visit) {
    for (const FileKind* each : file_kinds) {
        for (const RootSymbols* root : index.all_roots_of(*each)) {
            for (const Symbol& symbol : root->all()) {
                if (&symbol.kind() == &kind) visit(*root, symbol);
            }
        }
    }
}

std::string_view between_quotes(const SyntaxTree& syntax, const Token& token) {
    return syntax.spelling(token).substr(1, token.length - 2);
}

/// A name that the expander has met, at the place in a file that it came from.
Mention mention_at(const detail::Tree& tree, const detail::Provenance& written, const File& root,
                   std::string_view name) {
    const std::string& holder = written.file->source.name();
    const auto included = std::ranges::find(tree.included, holder, &File::display_name);
    std::string_view text = written.file->source.bytes().substr(written.offset, written.length);
    if (text.size() >= 2 && text.front() == '"' && text.back() == '"') text = text.substr(1, text.size() - 2);
    return {included != tree.included.end() ? *included : &root,
            written.range(),
            false,
            false,
            text == name,
            true,
            to_utf8(name),
            &root,
            written.from_argument};
}

NamePlaces to_name_places(std::string_view kind, std::string name, const std::vector<Mention>& mentions) {
    NamePlaces places{std::string(kind), std::move(name)};
    const Mention* last = nullptr;
    for (const Mention& mention : mentions) {
        const Mention* previous = std::exchange(last, &mention);
        if (previous != nullptr && previous->declares == mention.declares &&
            previous->place.offset == mention.place.offset && previous->holder == mention.holder)
            continue;
        if (mention.declares) places.declarations.push_back(mention.place.location());
        if (!mention.declares) places.uses.push_back({mention.place.location(), mention.is_exact});
    }
    return places;
}

}  // namespace

std::vector<Mention> mentions_of(Checker& checker, const NameKind& kind, std::string_view name,
                                 const std::function<bool(const File& root)>& accepts) {
    NameIndex& index = checker.names();
    const std::string key = kind.case_matters ? std::string(name) : lower(name);
    const auto is_accepted = [&](const RootSymbols& root) {
        return kind.scope == NameKind::Scope::game || !accepts || accepts(*root.file);
    };
    MentionList mentions;
    const std::vector<const File*> items =
        kind.matches_tags ? index.item_names().find(key) : std::vector<const File*>();
    for (const File* item : items) mentions.add_file(*item, key);
    for (const Declaration& each : kind.paths.empty() ? std::span<const Declaration>() : index.names(kind).find(key)) {
        if (each.symbol == nullptr) mentions.add_file(*each.file, key);
    }
    visit_symbols(index, kind.declared_in, kind, [&](const RootSymbols& root, const Symbol& symbol) {
        if (symbol.declares() && root.key(symbol) == key && is_accepted(root)) mentions.add(root, symbol);
    });

    // An item goes by many names, so a use counts if it has all the same tags.
    const std::vector<std::string_view> tags = ItemTable::tags_in(key);
    const auto has_tags = [&](std::string_view query) {
        if (query.find(tags.front()) == std::string_view::npos) return false;
        const std::vector<std::string_view> asked = ItemTable::tags_in(query);
        return std::ranges::all_of(tags, [&](std::string_view tag) { return std::ranges::count(asked, tag) > 0; });
    };
    visit_symbols(index, kind.used_in, kind, [&](const RootSymbols& root, const Symbol& symbol) {
        const bool is_same = kind.matches_tags && !tags.empty() ? has_tags(root.key(symbol)) : root.key(symbol) == key;
        if (symbol.declares() || !is_same || !is_accepted(root)) return;
        mentions.add(root, symbol);
        if (const File* file = kind.is_path() ? index.find_path(root, symbol) : nullptr) mentions.add_file(*file, key);
    });
    return mentions.take();
}

std::vector<std::pair<std::string_view, Token>> defines_in(const SyntaxTree& syntax) {
    std::vector<std::pair<std::string_view, Token>> defines;
    for (std::size_t index = 0; index + 2 < syntax.tokens.size(); ++index) {
        const Token& name = syntax.tokens[index + 2];
        if (syntax.tokens[index].opens_list() && name.kind == Token::Kind::string && syntax.form(index) == Form::define)
            defines.emplace_back(between_quotes(syntax, name), name);
    }
    return defines;
}

std::vector<Mention> mentions_of_macro(Checker& checker, std::string_view name) {
    const CheckRun& run = checker.shared();
    const std::vector<const File*> files = checker.scanned_files();
    const std::string quoted = concat({"\"", name, "\""});
    MentionList mentions;
    for_each_parallel(files.size(), run.options().threads, [&](std::size_t i) {
        if (run.store().read(*files[i]).bytes.find(quoted) == std::string::npos) return;
        const auto parsed = run.store().open_once(*files[i]).parsed;
        for (std::size_t index = 1; parsed && index < parsed->syntax.tokens.size(); ++index) {
            const SyntaxTree& syntax = parsed->syntax;
            const Token& token = syntax.tokens[index];
            if (syntax.spelling(token) != quoted) continue;
            const bool defines =
                index > 1 && syntax.tokens[index - 2].opens_list() && syntax.form(index - 2) == Form::define;
            if (defines || syntax.tokens[index - 1].opens_list())
                mentions.add(
                    {files[i], parsed->range(token.offset, token.length), defines, false, true, true, to_utf8(name)});
        }
    });

    // A name that comes from an argument, or is pasted together, shows only when the roots are read.
    std::vector<Mention> written = mentions.take();
    MentionList all;
    std::vector<const File*> holders;
    for (Mention& mention : written) {
        if (mention.declares) holders.push_back(mention.holder);
        all.add(std::move(mention));
    }
    const std::vector<const File*> roots = roots_reaching(checker.index(), holders);
    for_each_parallel(roots.size(), run.options().threads, [&](std::size_t i) {
        for_each_reading(checker, *roots[i], {}, [&](const Document& document) {
            const detail::Tree& tree = detail::Access::tree(document);
            for (const detail::Frame& frame : tree.frames) {
                if (frame.kind != detail::Frame::Kind::macro || tree.name_of(frame) != name) continue;
                if (const detail::Provenance call = tree.call_place(frame); call.from_argument)
                    all.add(mention_at(tree, call, *roots[i], name));
            }
        });
    });
    return all.take();
}

std::vector<Mention> mentions_of_file(Checker& checker, const File& file) {
    NameIndex& index = checker.names();
    MentionList mentions;
    mentions.add_file(file, file.path);
    for (const NameKind& kind : index.schema().name_kinds()) {
        const auto may_name_it = [&](const PathPattern& pattern) {
            return is_within(file.path, pattern.is_absolute() ? pattern.fixed_folder() : "") &&
                   file.path.ends_with(pattern.name_suffix());
        };
        if (!kind.is_path() || std::ranges::none_of(kind.paths, may_name_it)) continue;
        const std::string_view stem = name_of(file.path).substr(0, name_of(file.path).find_first_of(".#"));
        visit_symbols(index, kind.used_in, kind, [&](const RootSymbols& root, const Symbol& symbol) {
            const std::string_view key = root.key(symbol);
            const std::string_view last = key.substr(key.find_last_of("/\\") + 1);
            const bool is_alike = name_of(file.path).find(last) != std::string_view::npos || last.starts_with(stem);
            if (is_alike && index.find_path(root, symbol) == &file) mentions.add(root, symbol);
        });
    }

    // An include is met through a root, since its path may be pasted together.
    std::vector<const File*> includers(checker.index().includers(&file).begin(),
                                       checker.index().includers(&file).end());
    const auto may_lead_here = [&](const std::string& path) {
        return path.find('%') != std::string::npos &&
               file.path.starts_with(std::string_view(path).substr(0, path.find('%')));
    };
    for (const File* other : is_extender_file(file.path) ? checker.scanned_files() : std::vector<const File*>()) {
        if (std::ranges::any_of(checker.index().links(other).missing, may_lead_here)) includers.push_back(other);
    }
    const std::vector<const File*> roots = roots_reaching(checker.index(), includers);
    const std::string name = file.display_name();
    for_each_parallel(roots.size(), checker.shared().options().threads, [&](std::size_t i) {
        for_each_reading(checker, *roots[i], {}, [&](const Document& document) {
            const detail::Tree& tree = detail::Access::tree(document);
            for (const detail::Frame& frame : tree.frames) {
                if (frame.kind == detail::Frame::Kind::include && frame.file != nullptr &&
                    frame.file->source.name() == name)
                    mentions.add(mention_at(tree, tree.call_place(frame), *roots[i], tree.name_of(frame)));
            }
        });
    });
    return mentions.take();
}

std::vector<const File*> files_called(Checker& checker, std::string_view name) {
    const detail::Store& store = checker.shared().store();
    const std::string path = index_path(name.starts_with("res:") ? name.substr(4) : name);
    std::vector<const File*> files;
    for (const File* file : store.namesakes(name_of(path))) {
        if (file->path == path || (!name.starts_with('/') && file->path.ends_with("/" + path))) files.push_back(file);
    }
    if (const File* typed = files.empty() && is_file(name) ? store.find(name) : nullptr) files.push_back(typed);
    return files;
}

std::vector<NamePlaces> find_name(Checker& checker, std::string_view name, std::string_view kind) {
    std::vector<NamePlaces> found;
    const auto is_asked = [&](std::string_view each) { return kind.empty() || same_name(each, kind); };
    for (const NameKind& each : checker.names().schema().name_kinds()) {
        // Without a kind, a path is listed once, as a file.
        const bool is_file_path = each.is_path() && each.paths.front().name_suffix().empty();
        if (!is_asked(each.name) || each.name == file_kind || (kind.empty() && (is_file_path || each.is_internal)))
            continue;
        found.push_back(to_name_places(each.name, each.case_matters ? std::string(name) : lower(name),
                                       mentions_of(checker, each, name)));
    }
    if (is_asked(macro_kind))
        found.push_back(to_name_places(macro_kind, std::string(name), mentions_of_macro(checker, name)));
    for (const File* file : is_asked(file_kind) ? files_called(checker, name) : std::vector<const File*>())
        found.push_back(to_name_places(file_kind, file->path, mentions_of_file(checker, *file)));
    std::erase_if(found, [](const NamePlaces& places) { return places.declarations.empty() && places.uses.empty(); });
    std::ranges::stable_sort(found, {}, &NamePlaces::kind);
    return found;
}

std::vector<std::string> declared_names(NameIndex& index, const NameKind& kind) {
    std::set<std::string, std::less<>> names;
    if (kind.matches_tags) {
        for (const File* item : index.item_names().files()) names.emplace(name_of(item->path));
    } else {
        for (const std::string_view key : index.names(kind).keys()) names.emplace(key);
    }
    return {names.begin(), names.end()};
}

}  // namespace extkit
