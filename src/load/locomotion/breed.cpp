#include "load/locomotion/breed.hpp"

#include <string>

#include "base/text.hpp"
#include "expand/tree.hpp"
#include "load/locomotion/unit.hpp"
#include "workspace/store.hpp"

namespace extkit {

double read_speed_perk(Reader& reader, Node breed) {
    double factor = 1;
    for (const Node block : breed.blocks()) {
        if (block.is("perks") && block["speed"]) read_number(reader, block["speed"], factor);
    }
    return factor;
}

Document read_body(const Workspace& workspace, Node breed) {
    const std::string name = lower(breed["skin"].value(0).text()) + ".def";
    const File* skin = nullptr;
    for (const File* file : detail::Access::store(workspace).namesakes(name)) {
        if (file->path.starts_with("entity/") && (skin == nullptr || file->layer > skin->layer)) skin = file;
    }
    if (skin != nullptr) {
        Document body = workspace.read("res:/" + skin->path);
        // An error may be what hides the chassis, and has to be reported.
        if (!body.ok() || !chassis_blocks(unit_block(body)).empty()) return body;
    }
    return read_if_there(workspace, soldier_path);
}

}  // namespace extkit
