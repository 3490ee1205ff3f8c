#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace extkit::c_api {

/// Owns what the pointers in C structs point to, at addresses that never change, until it is cleared.
class Keeper {
public:
    template <typename Value>
    const Value* keep(Value value) {
        auto kept = std::make_shared<const Value>(std::move(value));
        kept_.push_back(kept);
        return kept.get();
    }

    const char* text(std::string_view view) { return view.empty() ? "" : keep(std::string(view))->c_str(); }

    /// An array of what `convert` makes of each item.
    template <typename List, typename Convert>
    auto array(const List& list, Convert convert) {
        std::vector<decltype(convert(*list.begin()))> items;
        items.reserve(list.size());
        for (const auto& item : list) items.push_back(convert(item));
        return items.empty() ? nullptr : keep(std::move(items))->data();
    }

    template <typename List>
    const char* const* texts(const List& list) {
        return array(list, [this](std::string_view view) { return text(view); });
    }

    void clear() { kept_.clear(); }

private:
    std::vector<std::shared_ptr<const void>> kept_;
};

}  // namespace extkit::c_api
