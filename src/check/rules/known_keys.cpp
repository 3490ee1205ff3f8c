#include "check/rules/known_keys.hpp"

#include <mutex>
#include <unordered_set>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "expand/expand.hpp"
#include "expand/tree.hpp"
#include "workspace/file_kinds.hpp"

namespace extkit {
namespace {

using detail::Access;

/// No block that refuses keys lies deeper.
constexpr int deepest_learnt = 4;

bool has_variants(Node block) {
    return block.is("extender") || block.is("brain");
}

std::string step_to(Node block) {
    return "/" + lower(block.key()) + (has_variants(block) ? ":" + lower(block.value(0).text()) : "");
}

/// The paths of the blocks in the entities of the lowest layer, such as `/extender:vitality/health/max`.
struct StockKeys {
    std::unordered_set<std::string> paths;

    explicit StockKeys(CheckRun& run) {
        if (run.store().layer_count() < 2) return;
        const detail::Store& stock = Access::store(run.lowest_layer());
        std::vector<const File*> files;
        for (const char* name : {"entity", "properties"}) {
            const Folder* folder = stock.layers().find_folder(name);
            for (const File* file :
                 folder != nullptr ? stock.layers().files_below(*folder) : std::vector<const File*>()) {
                if (extension_of(file->path) == "def" || extension_of(file->path) == "ext") files.push_back(file);
            }
        }
        std::mutex mutex;
        for_each_parallel(files.size(), run.options().threads, [&](std::size_t i) {
            const auto parsed = stock.open_once(*files[i]).parsed;
            if (!parsed) return;
            const Document document = expand_unworded(stock, {.file = files[i], .parsed = parsed, .is_fragment = true});
            std::unordered_set<std::string> own;
            collect(entity_block(document, files[i]->path), "", 1, own);
            const std::lock_guard lock(mutex);
            paths.merge(own);
        });
    }

    static void collect(Node parent, const std::string& path, int depth, std::unordered_set<std::string>& found) {
        for (const Node block : parent.blocks()) {
            const std::string& inner = *found.insert(path + step_to(block)).first;
            if (depth < deepest_learnt && !block.is("animation") && !block.is("fsm"))
                collect(block, inner, depth + 1, found);
        }
    }
};

/// Whether the user's schemas add the last of these blocks to what is built in.
bool user_schema_adds(CheckRun& run, const std::vector<Node>& way) {
    const auto knows = [&](const Schema& schema) {
        const SchemaKey* key = schema.shape("entity");
        for (const Node block : way) {
            if (key != nullptr) key = schema.find(*key, block.key());
            if (key != nullptr && !key->variants.empty() && block != way.back())
                key = Schema::find_variant(*key, block.value(0).text());
        }
        return key != nullptr;
    };
    struct BuiltIn : Schema {
        explicit BuiltIn(CheckRun& check) : Schema(check.game()) {}
    };
    return !run.options().schemas.empty() && knows(run.shared<GameSchema>()) && !knows(run.shared<BuiltIn>());
}

}  // namespace

Node entity_block(const Document& document, std::string_view path) {
    return extension_of(path) == "def" ? document.root().blocks().front() : document.root();
}

BaseGameKeys::BaseGameKeys(CheckRun& run, const Document& document)
    : run_(run), top_(entity_block(document, lower(document.file()))) {}

/// The blocks from one of the entity's down to `block`. Empty if `block` is not below the entity.
std::vector<Node> BaseGameKeys::way_to(Node block) {
    const detail::Tree& tree = *Access::tree(block);
    const auto holds_or_follows = [&](Node each) { return block.id() < tree.after(each.id()); };
    std::vector<Node> way;
    for (Node parent = top_; parent != block && way.size() < deepest_learnt;) {
        const std::size_t level = way.size();
        if (level < last_way_.size() && (*last_way_[level]).id() > block.id()) last_way_.resize(level);
        const auto start = level < last_way_.size() ? last_way_[level] : parent.blocks().begin();
        const auto holder = std::find_if(start, NodeRange::Iterator(), holds_or_follows);
        if (!*holder || (*holder).id() > block.id()) return {};
        if (level == last_way_.size() || holder != start) {
            last_way_.resize(level);
            last_way_.push_back(holder);
        }
        parent = way.emplace_back(*holder);
    }
    return !way.empty() && way.back() == block ? way : std::vector<Node>();
}

bool BaseGameKeys::knows(Node block) {
    if (run_.store().layer_count() < 2 && run_.options().schemas.empty()) return false;
    const std::vector<Node> way = way_to(block);
    if (way.empty()) return false;
    std::string path;
    for (const Node step : way) path += step_to(step);
    return user_schema_adds(run_, way) || run_.shared<StockKeys>().paths.contains(path);
}

}  // namespace extkit
