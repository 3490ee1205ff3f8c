#pragma once

#include "extkit/document/workspace.hpp"
#include "extkit/extkit.h"

struct extkit_workspace {
    extkit::Workspace value;
    unsigned threads = 0;
};

struct extkit_document {
    extkit::Document value;
};
