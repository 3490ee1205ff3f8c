#pragma once

#include <memory>
#include <string>
#include <vector>

#include "ide/session/positions.hpp"

namespace extkit::ide {

/// A finding with its places in the editor's terms.
struct ShownFinding {
    struct Related {
        FileRange place;
        std::string message;
    };

    Finding finding;
    std::string uri;  ///< Empty if it has no place, as for a base that does not exist.
    Range range;
    std::vector<Related> related;
    bool is_announced = false;  ///< It is about the layers themselves, and worth a message to the user.
};

/// One that outlasts an edit keeps its address, which spares comparing thousands of them at each keystroke.
using ShownFindings = std::vector<std::shared_ptr<const ShownFinding>>;

}  // namespace extkit::ide
