#include "extkit/runtime/multitask_scheduler.hpp"

namespace extkit::multitask {

std::string_view to_string(Cause cause) {
    switch (cause) {
        case Cause::conflict: return "conflict";
        case Cause::occupied: return "occupied";
        case Cause::requirement: return "requirement";
        case Cause::impossible: return "impossible";
        case Cause::unreachable: return "unreachable";
        case Cause::cancelled: return "cancelled";
        case Cause::moved: return "moved";
        case Cause::limit: return "limit";
        case Cause::changed: return "changed";
    }
    return "";
}

std::string_view to_string(EventKind kind) {
    switch (kind) {
        case EventKind::start: return "start";
        case EventKind::step: return "step";
        case EventKind::wait: return "wait";
        case EventKind::end: return "end";
        case EventKind::fail: return "fail";
        case EventKind::walk: return "walk";
        case EventKind::posture: return "posture";
        case EventKind::call: return "call";
        case EventKind::stop: return "stop";
    }
    return "";
}

std::string_view to_string(Stall::Kind kind) {
    switch (kind) {
        case Stall::Kind::deadlock: return "deadlock";
        case Stall::Kind::runaway: return "runaway";
        case Stall::Kind::brain: return "brain";
    }
    return "";
}

}  // namespace extkit::multitask
