#include "extkit/load/effective.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <unordered_map>
#include <utility>

#include "base/text.hpp"
#include "diagnostics/rules/editing.hpp"
#include "document/query_steps.hpp"
#include "document/step_names.hpp"
#include "expand/expand.hpp"
#include "expand/tree.hpp"
#include "index/extensions.hpp"
#include "index/item_table.hpp"
#include "load/locomotion/unit.hpp"
#include "load/replaced_blocks.hpp"
#include "workspace/file_kinds.hpp"

namespace extkit {

/// Reads each file that others build on once.
class AncestorFiles {
public:
    explicit AncestorFiles(Workspace workspace) : workspace_(std::move(workspace)) {}

    [[nodiscard]] const detail::Store& store() const { return detail::Access::store(workspace_); }

    const Document& read(const File& file) {
        if (const auto known = documents_.find(&file); known != documents_.end()) return known->second;
        const detail::OpenedFile opened = store().open_once(file);
        return documents_[&file] =
                   opened.parsed
                       ? expand(store(), {.file = &file, .parsed = opened.parsed, .flags = store().options().flags})
                       : unreadable_document(file.display_name(), opened.error);
    }

    /// The item that the words of a `from` name, or null.
    const File* find_item(std::string_view words) {
        if (!items_) {
            const Folder* const folder = store().layers().find_folder(items_folder);
            std::vector<const File*> files;
            if (folder != nullptr) files = store().layers().files_below(*folder);
            std::erase_if(files, [](const File* file) { return !is_item_file(file->path); });
            std::ranges::sort(files, {}, &File::path);
            items_.emplace(files);
        }
        return items_->best(lower(words));
    }

private:
    Workspace workspace_;
    std::unordered_map<const File*, Document> documents_;
    std::optional<ItemTable> items_;
};

namespace {

using detail::Access;

bool is_item_document(const Document& document) {
    const File* const file = Access::tree(document).root_file;
    return file != nullptr && is_item_file(file->path);
}

/// The block that holds the keys of the item or unit, or the root.
Node body_of(const Document& document) {
    const Node first = document.root().blocks().front();
    return first && is_item_document(document) ? first : unit_block(document);
}

/// The step that leads from the root to the body, with its slash. Empty if they are the same.
std::string path_to_body(const Document& document, Node body) {
    const std::vector<Node> blocks = blocks_of(document.root());
    const auto found = std::ranges::find(blocks, body);
    return found == blocks.end() ? "" : step_names(blocks)[static_cast<std::size_t>(found - blocks.begin())] + '/';
}

/// What is left of a query once it has reached `body`. An inherited block counts as if it stood there.
std::vector<Query> queries_within(const Query& query, const Document& document, Node body) {
    if (body == document.root()) return {query};
    const std::vector<detail::QueryStep> steps = detail::parse_query(query.text()).steps;
    const auto from_step = [&](std::size_t first) {
        std::string text;
        for (std::size_t i = first; i < steps.size(); ++i) text.append(i == first ? "" : "/").append(steps[i].spelling);
        return Query(text);
    };
    std::vector<Query> queries;
    std::size_t outer = 0;
    while (outer < steps.size() && steps[outer].any_depth) ++outer;
    if (outer > 0) queries.push_back(query);
    if (outer + 1 < steps.size()) {
        const std::vector<QueryMatch> tops = Query(steps[outer].spelling).find(document.root());
        if (std::ranges::count(tops, body, &QueryMatch::block) > 0) queries.push_back(from_step(outer + 1));
    }
    return queries;
}

/// A root and all that it builds on, in the order in which the game reads their blocks.
class Lineage {
public:
    Lineage(AncestorFiles& ancestors, const Document& document, std::vector<Finding>& findings)
        : ancestors_(ancestors), findings_(findings) {
        seen_.insert(Access::tree(document).root_file);
        enter(document);
        while (!open_.empty()) {
            Reading& reading = open_.back();
            const Node block = *reading.next;
            if (!block) {
                open_.pop_back();
                continue;
            }
            ++reading.next;
            replaced_.add(reading.body, block);
            if (!block.is("extension") || !block.value(0)) continue;
            const File* const file = find_extension(ancestors_.store(), *reading.document, block);
            if (file == nullptr) warn(block, "no layer has the extension " + code(block.value(0).text()));
            if (file != nullptr && seen_.insert(file).second) enter(inherit(*file, block));
        }
    }

    [[nodiscard]] const std::vector<const Document*>& inherited() const { return inherited_; }
    [[nodiscard]] bool is_replaced(Node block) const { return replaced_.contains(block); }

private:
    struct Reading {
        const Document* document = nullptr;
        Node body;
        NodeRange::Iterator next;
    };

    /// Opens a document, and above it those of its chain of `from`, which are read before it.
    void enter(const Document& first) {
        for (const Document* document = &first; document != nullptr;) {
            const Node body = body_of(*document);
            open_.push_back({document, body, body.blocks().begin()});
            document = is_item_document(*document) && body.is("from") ? base_of(body) : nullptr;
        }
    }

    const Document* base_of(Node from) {
        std::string words;
        for (const Node value : from.values()) {
            if (value.number()) break;
            words.append(words.empty() ? "" : " ").append(value.text());
        }
        const File* const file = ancestors_.find_item(words);
        if (file != nullptr && seen_.insert(file).second) return &inherit(*file, from);
        warn(from, file == nullptr ? "no layer has the item " + code(words) : code(words) + " leads back to itself");
        return nullptr;
    }

    const Document& inherit(const File& file, Node cause) {
        const Document& document = ancestors_.read(file);
        if (!document.ok()) warn(cause, code(file.path) + " has errors, and is read only in part");
        inherited_.push_back(&document);
        return document;
    }

    void warn(Node at, std::string message) {
        findings_.push_back(make_finding(editing_rule("unread-ancestor"), at.location(), std::move(message)));
    }

    AncestorFiles& ancestors_;
    std::vector<Finding>& findings_;
    std::vector<Reading> open_;
    std::set<const File*> seen_;
    std::vector<const Document*> inherited_;
    ReplacedBlocks replaced_;
};

}  // namespace

struct EffectiveValues::State {
    AncestorFiles ancestors;
};

EffectiveValues::EffectiveValues(const Workspace& workspace)
    : state_(std::make_unique<State>(State{AncestorFiles(workspace)})) {}
EffectiveValues::EffectiveValues(EffectiveValues&& other) noexcept = default;
EffectiveValues& EffectiveValues::operator=(EffectiveValues&& other) noexcept = default;
EffectiveValues::~EffectiveValues() = default;

Loaded<std::vector<QueryMatch>> EffectiveValues::find(const Document& document, const Query& query) {
    Loaded<std::vector<QueryMatch>> result = {query.find(document.root()), {}};
    const Node own = body_of(document);
    if (result.value.empty() && !own.is("from") && !own["extension"]) return result;

    const Lineage lineage(state_->ancestors, document, result.findings);
    const std::vector<Query> queries = queries_within(query, document, own);
    for (const Document* ancestor : lineage.inherited()) {
        const Node body = body_of(*ancestor);
        std::set<std::uint32_t> found;
        for (const Query& inner : queries) {
            for (const QueryMatch& match : inner.find(body)) {
                if (found.insert(match.block.id()).second)
                    result.value.push_back({match.block, path_to_body(*ancestor, body) + match.path});
            }
        }
    }
    std::erase_if(result.value, [&](const QueryMatch& match) { return lineage.is_replaced(match.block); });
    return result;
}

}  // namespace extkit
