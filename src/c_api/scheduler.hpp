#pragma once

#include <string>
#include <vector>

#include "c_api/keeper.hpp"
#include "extkit/extkit.h"
#include "extkit/runtime/multitask_scheduler.hpp"

struct extkit_scheduler {
    extkit::multitask::Scheduler value;
    extkit::multitask::Definition definition;
    std::vector<extkit_event> events;
    std::string changes;
    extkit::c_api::Keeper of_events;
    extkit::c_api::Keeper of_actor;
    extkit::c_api::Keeper of_object;
    extkit::c_api::Keeper of_variable;
};
