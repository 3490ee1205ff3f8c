#include "extkit/load/extensions.hpp"

#include "expand/tree.hpp"
#include "index/extensions.hpp"
#include "load/locomotion/unit.hpp"

namespace extkit {

std::vector<std::string> find_extensions(const Workspace& workspace, const Document& document) {
    std::vector<std::string> paths;
    for (const File* file : find_extensions(detail::Access::store(workspace), document, unit_block(document)))
        paths.push_back("res:/" + file->path);
    return paths;
}

}  // namespace extkit
