#include "extkit/check/overrides.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

#include "base/encoding.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "check/jobs/readings.hpp"
#include "check/jobs/references.hpp"
#include "expand/tree.hpp"
#include "extkit/document/compare.hpp"
#include "extkit/report/document.hpp"
#include "workspace/file_kinds.hpp"

namespace extkit {
namespace {

/// Git and editors change line ends and marks without anybody meaning to.
bool is_same_content(const File& file, std::string a, std::string b) {
    for (std::string* text : {&a, &b}) {
        if (!is_extender_file(file.path)) break;
        if (text->starts_with(utf8_mark)) text->erase(0, utf8_mark.size());
        std::erase(*text, '\r');
    }
    return a == b;
}

const File* hidden_beneath(const File& file) {
    const File* hidden = file.hides;
    while (hidden != nullptr && hidden->layer == file.layer) hidden = hidden->hides;
    return hidden;
}

/// Finds the names that the layers beneath declare and the whole stack does not, and the override to blame for each.
class LostNames {
public:
    LostNames(Checker& checker, const std::unordered_map<std::string, Override*>& by_hidden_file)
        : index_(checker.names()), lower_(checker.names_beneath()), by_hidden_file_(by_hidden_file) {}

    void find() {
        std::vector<const File*> hidden;
        for (const auto& [name, row] : by_hidden_file_) {
            const File* file = lower_.layers().find_file("/" + row->path);
            if (file != nullptr && (is_extender_file(file->path) || lower_.schema().asks_for(file->path)))
                hidden.push_back(file);
        }
        for (const RootSymbols* root : lower_.roots(roots_reaching(lower_.includes(), hidden))) {
            if (root != nullptr && !root->is_fragment) find_in(*root);
        }
    }

private:
    /// The innermost hidden file on the way to a declaration.
    [[nodiscard]] Override* override_of(const RootSymbols& root, const Symbol& symbol) const {
        auto found = by_hidden_file_.find(root.place(symbol).name());
        for (const TraceStep* step = symbol.trace.get(); step != nullptr && found == by_hidden_file_.end();
             step = step->outer.get())
            found = by_hidden_file_.find(step->place.name());
        return found != by_hidden_file_.end() ? found->second : nullptr;
    }

    void find_in(const RootSymbols& old_root) {
        const File* file = index_.layers().find_file("/" + old_root.file->path);
        const RootSymbols* root = file != nullptr ? index_.root(*file) : nullptr;
        for (const Symbol& symbol : root != nullptr ? old_root.all() : std::span<const Symbol>()) {
            if (!symbol.declares() || symbol.kind().is_internal) continue;
            const NameKind& kind = *index_.schema().name_kind(symbol.kind().name);
            const auto declares = [&](const NameTable* table) { return !table->find(old_root.key(symbol)).empty(); };
            if (std::ranges::any_of(index_.tables_for(*root, kind), declares)) continue;
            if (Override* row = override_of(old_root, symbol))
                row->lost.push_back({kind.name, std::string(old_root.key(symbol))});
        }
    }

    NameIndex& index_;
    NameIndex& lower_;
    const std::unordered_map<std::string, Override*>& by_hidden_file_;
};

/// A macro of a root's own file is seen by nothing else, so only those of included files can be missed.
void add_lost_macros(Checker& checker, const File& file, const ParsedFile& hidden, Override& row) {
    if (checker.index().includers(&file).empty()) return;
    std::set<std::string, std::less<>> kept;
    std::set<const File*> seen = {&file};
    for (std::vector<const File*> waiting = {&file}; !waiting.empty();) {
        const File* next = waiting.back();
        waiting.pop_back();
        if (const auto parsed = checker.shared().store().open_once(*next).parsed) {
            for (const auto& [name, token] : defines_in(parsed->syntax)) kept.emplace(name);
        }
        for (const File* included : checker.index().links(next).includes) {
            if (seen.insert(included).second) waiting.push_back(included);
        }
    }
    for (const auto& [name, token] : defines_in(hidden.syntax)) {
        if (!kept.contains(name)) row.lost.push_back({std::string(macro_kind), to_utf8(name)});
    }
}

/// A changed block is shown by its own values, and one that has come or gone as a whole.
std::string shown_value(const Difference& difference, Node block) {
    if (!block) return {};
    if (difference.kind != Difference::Kind::changed) return to_line(block);
    std::string text;
    for (const Node value : block.values()) text += (text.empty() ? "" : " ") + to_line(value);
    return text;
}

/// Compares three versions of one file: the game's before and after a patch, and the mod's.
class UndoneChanges {
public:
    UndoneChanges(Checker& checker, const File& file, std::shared_ptr<const ParsedFile> old_text,
                  std::shared_ptr<const ParsedFile> new_text)
        : checker_(checker), file_(file), old_{{&file, std::move(old_text)}}, new_{{&file, std::move(new_text)}} {}

    /// False if the file was not compared through all the roots that read it.
    bool find(std::vector<UndoneChange>& undone) {
        // The changes of a macro show only where it is called. Otherwise the file speaks for itself.
        constexpr std::size_t most_roots = 50;
        const bool has_macros = !defines_in(new_.at(&file_)->syntax).empty() ||
                                new_.at(&file_)->source.bytes().find("(\"") != std::string_view::npos;
        std::vector<const File*> roots =
            has_macros ? roots_reaching(checker_.index(), {&file_}) : std::vector<const File*>{&file_};
        const bool is_whole = roots.size() <= most_roots;
        roots.resize(std::min(roots.size(), most_roots));
        for (const File* root : roots) {
            std::vector<std::vector<std::string>> flag_sets = {checker_.shared().store().options().flags};
            for (std::size_t round = 0; round < flag_sets.size(); ++round) {
                const Document patched = read(*root, &new_, flag_sets[round]);
                compare_versions(read(*root, &old_, flag_sets[round]), patched, read(*root, nullptr, flag_sets[round]),
                                 undone);
                for (const std::string& flag :
                     round == 0 ? detail::Access::tree(patched).tested_flags : std::vector<std::string>())
                    flag_sets.emplace_back(flag_sets.front()).push_back(flag);
            }
        }
        return is_whole;
    }

private:
    Document read(const File& root, const StandIns* version, std::span<const std::string> flags) const {
        const detail::Store& store = checker_.shared().store();
        const auto parsed = version != nullptr && &root == &file_ ? version->at(&file_) : store.open_once(root).parsed;
        if (!parsed) return {};
        return expand_unworded(
            store, {.file = &root, .parsed = parsed, .flags = flags, .is_fragment = true, .stand_ins = version});
    }

    void compare_versions(const Document& old_game, const Document& patched, const Document& mod,
                          std::vector<UndoneChange>& undone) {
        // A block of the patched file is the same node in both comparisons, wherever the mod has moved its own.
        std::map<std::tuple<Difference::Kind, std::uint32_t, std::string>, int> in_mod;
        const auto identity = [](const Difference& each) {
            return std::tuple(each.kind, each.after.id(), shown_value(each, each.before));
        };
        for (const Difference& each : compare(mod.root(), patched.root())) ++in_mod[identity(each)];
        for (const Difference& change : compare(old_game.root(), patched.root())) {
            if (change.kind == Difference::Kind::moved || in_mod[identity(change)]-- <= 0) continue;
            UndoneChange found{change.path, shown_value(change, change.before), shown_value(change, change.after)};
            const Location place = (change.after ? change.after : change.before).location();
            if (seen_.emplace(place.file, place.offset, found.old_value, found.new_value).second)
                undone.push_back(std::move(found));
        }
    }

    Checker& checker_;
    const File& file_;
    StandIns old_;
    StandIns new_;
    std::set<std::tuple<std::string, std::uint32_t, std::string, std::string>> seen_;
};

/// Fills in all of a row but its lost names of the schema. Returns what was not compared, and why.
std::string compare_override(Checker& checker, const File& file, const detail::Store* old_base, Override& row) {
    const detail::Store& store = checker.shared().store();
    const File& hidden = *hidden_beneath(file);
    const FileSystem::Contents own = store.read(file);
    const FileSystem::Contents beneath = hidden.source->read(hidden.source_path, store.options().limits.file_bytes);
    if (!own.error.empty() || !beneath.error.empty())
        return "it cannot be read: " + (own.error.empty() ? beneath.error : own.error);
    row.identical = is_same_content(file, own.bytes, beneath.bytes);
    if (row.identical) return {};
    const auto new_text =
        is_extender_file(file.path) ? std::make_shared<const ParsedFile>(row.hides, beneath.bytes) : nullptr;
    if (new_text) add_lost_macros(checker, file, *new_text, row);

    if (old_base == nullptr) return {};
    const File* old_file = old_base->layers().find_file("/" + file.path);
    if (old_file == nullptr) return "the old base has no such file";
    const FileSystem::Contents old = old_base->read(*old_file);
    if (!old.error.empty()) return "its old version cannot be read: " + old.error;
    if (is_same_content(file, old.bytes, beneath.bytes)) return {};
    if (!new_text) {
        row.undone.push_back({"", counted(old.bytes.size(), "byte"), counted(beneath.bytes.size(), "byte")});
        return {};
    }
    UndoneChanges changes(checker, file, std::make_shared<const ParsedFile>(old_file->display_name(), old.bytes),
                          new_text);
    return changes.find(row.undone) ? "" : "it was compared through only some of the many roots that read it";
}

}  // namespace

Loaded<Overrides> find_overrides(CheckSession& session, std::string_view path, std::string_view old_base) {
    Checker& checker = checker_of(session);
    const detail::Store& store = checker.shared().store();
    std::optional<detail::Store> old;
    if (!old_base.empty())
        old.emplace("", detail::Store::Sources(), ReadOptions{.bases = {std::string(old_base)}, .game = store.game()});

    std::vector<const File*> files = store.files(path, detail::Store::Kinds::all);
    std::erase_if(files, [&](const File* file) {
        return file->layer + 1 != store.layer_count() || hidden_beneath(*file) == nullptr ||
               checker.shared().is_excluded(*file);
    });
    std::ranges::sort(files, {}, &File::path);

    Loaded<Overrides> result;
    std::vector<Override>& rows = result.value.overrides;
    rows.resize(files.size());
    std::vector<std::string> reasons(files.size());
    for_each_parallel(files.size(), checker.shared().options().threads, [&](std::size_t i) {
        rows[i] = {files[i]->path, files[i]->display_name(), hidden_beneath(*files[i])->display_name()};
        reasons[i] = compare_override(checker, *files[i], old ? &*old : nullptr, rows[i]);
    });
    std::unordered_map<std::string, Override*> by_hidden_file;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (!rows[i].identical) by_hidden_file[rows[i].hides] = &rows[i];
        if (!reasons[i].empty()) result.value.skipped.push_back({rows[i].path, std::move(reasons[i])});
    }
    if (!by_hidden_file.empty()) LostNames(checker, by_hidden_file).find();
    for (Override& row : rows) {
        const auto order = [](const LostName& lost) { return std::tie(lost.kind, lost.name); };
        std::ranges::sort(row.lost, {}, order);
        const auto same = [&](const LostName& a, const LostName& b) { return order(a) == order(b); };
        row.lost.erase(std::unique(row.lost.begin(), row.lost.end(), same), row.lost.end());
    }
    result.findings = store.layers().findings();
    if (old) std::ranges::copy(old->layers().findings(), std::back_inserter(result.findings));
    return result;
}

}  // namespace extkit
