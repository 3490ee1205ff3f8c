#pragma once

#include "extkit/extkit.h"
#include "extkit/runtime/multitask.hpp"

struct extkit_playbook {
    extkit::multitask::Definition value;
};
