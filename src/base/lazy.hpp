#pragma once

#include <memory>
#include <mutex>
#include <type_traits>
#include <utility>

namespace extkit {

/// Returns a function that gives what `compute` gives, and calls that only once. Its copies share the result, and
/// several threads may call them.
template <typename Compute>
auto lazily(Compute compute) {
    struct Kept {
        std::once_flag once;
        std::invoke_result_t<const Compute&> value;
    };
    return [ compute = std::move(compute), kept = std::make_shared<Kept>() ]() -> const auto& {
        std::call_once(kept->once, [&] { kept->value = compute(); });
        return kept->value;
    };
}

}  // namespace extkit
