#include "check/jobs/readings.hpp"

#include <algorithm>
#include <string>

#include "expand/tree.hpp"
#include "workspace/file_kinds.hpp"

namespace extkit {

std::vector<const File*> roots_reaching(const IncludeGraph& includes, std::vector<const File*> files) {
    std::vector<const File*> roots;
    for (const File* file : includes.reaching(std::move(files))) {
        if (includes.includers(file).empty()) roots.push_back(file);
    }
    std::ranges::sort(roots, {}, &File::path);
    return roots;
}

void for_each_reading(Checker& checker, const File& root, Root how, const std::function<void(const Document&)>& visit) {
    constexpr std::size_t most_readings = 33;
    const detail::Store& store = checker.shared().store();
    how.file = &root;
    how.is_fragment = is_fragment_file(root.path) && !checker.index().is_extension(&root);
    const bool stands_in = how.stand_ins != nullptr && how.stand_ins->contains(&root);
    how.parsed = stands_in ? how.stand_ins->at(&root) : store.open_once(root).parsed;
    std::vector<std::string> tested;
    for (std::size_t reading = 0; how.parsed && reading <= tested.size() && reading < most_readings; ++reading) {
        std::vector<std::string> flags = store.options().flags;
        if (reading > 0) flags.push_back(tested[reading - 1]);
        how.flags = flags;
        const Document document = expand_unworded(store, how);
        for (const std::string& flag : detail::Access::tree(document).tested_flags) {
            if (tested.size() < most_readings && std::ranges::count(tested, flag) == 0) tested.push_back(flag);
        }
        visit(document);
    }
}

const File* holder_named(const RootSymbols& root, const std::string& name) {
    if (root.file->display_name() == name) return root.file;
    const auto found = std::ranges::find(root.reached, name, &File::display_name);
    return found != root.reached.end() ? *found : nullptr;
}

bool is_own_loose_file(const detail::Store& store, const File& file) {
    return file.layer + 1 == store.layer_count() && !file.disk_path().empty();
}

}  // namespace extkit
