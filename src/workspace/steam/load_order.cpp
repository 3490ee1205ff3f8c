#include "workspace/steam/load_order.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "base/disk.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"
#include "diagnostics/rules/files.hpp"
#include "diagnostics/source_file.hpp"
#include "workspace/installation.hpp"
#include "workspace/skipped_mods.hpp"

namespace extkit::steam {
namespace {

/// The package of the 64-bit Assault Squad 2 that mods can require.
constexpr std::string_view plus_name = "as64+";

/// `name` of `name:2`.
std::string_view without_number(std::string_view text) {
    const auto colon = text.rfind(':');
    const bool has_number = colon != std::string_view::npos && std::ranges::all_of(text.substr(colon + 1), is_digit);
    return has_number ? text.substr(0, colon) : text;
}

/// The names in `{options {mods "first:0" "second:0"}}`, without their patch counts.
std::vector<std::string> active_names(const std::string& options) {
    std::vector<std::string> names;
    if (options.empty()) return names;
    const Document document = read_description(options);
    for (const Node entry : entries_of(document)) {
        if (!entry.is("mods")) continue;
        for (const Node value : entry.values()) names.emplace_back(without_number(value.text()));
    }
    return names;
}

class LoadOrder {
public:
    explicit LoadOrder(const Install& install) : install_(install) {
        add_folder(find_entry(install.home, "mods"), "");
        for (const std::string& workshop : install.workshops) add_folder(workshop, "mod_");
        if (install.game == Game::as2) add_as2_names();
    }

    /// Lets a working copy stand in for the installed mod of the same folder name or Workshop id.
    void add_own(const std::string& home) {
        own_ = home;
        const std::string name = lower(name_of(home));
        std::set<std::string> copies = {real_path(home)};
        for (const std::string& alias : {name, "mod_" + name, "mod_" + info_of(home).file_id}) {
            if (const auto [entry, is_new] = homes_.try_emplace(alias, home); !is_new)
                copies.insert(real_path(entry->second));
        }
        for (auto& entry : homes_) {
            if (copies.contains(real_path(entry.second))) entry.second = home;
        }
    }

    /// In the order of mounting, before required mods are moved ahead.
    std::vector<std::string> active() {
        std::vector<std::string> homes;
        for (const std::string& name : active_names(install_.options)) {
            if (const std::string* home = find(name)) homes.push_back(*home);
        }
        if (install_.game == Game::goh) {
            std::ranges::stable_sort(homes, {}, [&](const std::string& home) {
                return std::pair(info_of(home).required.size(), info_of(home).priority);
            });
        }
        return homes;
    }

    /// Places a mod of the active list, unless the game skips it.
    void activate(const std::string& home) {
        if (home == own_ || is_loaded(home)) place(home);
    }

    /// Appends a mod after all that it requires. One that is already placed, or waiting in a cycle, stays as it is.
    void place(const std::string& home) {
        struct Waiting {
            std::string home;
            std::vector<std::string> required;
            std::size_t next = 0;
        };
        std::vector<Waiting> stack;
        const auto enter = [&](const std::string& mod) {
            if (seen_.insert(mod).second) {
                is_loaded(mod);
                stack.push_back({mod, required_by(mod)});
            } else if (std::ranges::count(stack, mod, &Waiting::home) > 0 && mod != stack.back().home) {
                report_unloadable(stack.back().home, code(name_of(stack.back().home)) + " and " + code(name_of(mod)) +
                                                         " require each other, so the game turns every mod off");
            }
        };
        for (enter(home); !stack.empty();) {
            if (Waiting& top = stack.back(); top.next < top.required.size()) {
                enter(top.required[top.next++]);
            } else {
                const auto position = top.home == plus_ ? placed_.homes.begin() : placed_.homes.end();
                placed_.homes.insert(position, std::move(top.home));
                stack.pop_back();
            }
        }
    }

    [[nodiscard]] const ModsBeneath& placed() const { return placed_; }

private:
    /// Names come from listing, so a `Require` cannot lead anywhere else.
    void add_folder(const std::string& folder, const std::string& prefix) {
        if (folder.empty()) return;
        std::string unlisted;
        for (const DiskEntry& entry : list_on_disk(folder, unlisted)) {
            const std::string home = join_path(folder, entry.name);
            if (!find_part(home, "mod.info").empty()) homes_.try_emplace(prefix + lower(entry.name), home);
        }
    }

    /// A Workshop mod goes by its title too, unless a folder has that name.
    void add_as2_names() {
        for (const auto& [name, home] : std::map(homes_)) {
            const bool is_subscribed = std::ranges::count(install_.workshops, parent_of(home)) > 0;
            if (is_subscribed && !info_of(home).title.empty()) homes_.try_emplace(lower(info_of(home).title), home);
        }
        const std::string as64 = find_part(install_.home, "as64");
        if (!as64.empty()) plus_ = find_part(as64, "plus");
        if (!plus_.empty()) homes_.try_emplace(std::string(plus_name), plus_);
    }

    /// Reports a mod that the game skips, once.
    bool is_loaded(const std::string& home) {
        // A working copy may have any name, and be unfinished.
        if (home == plus_ || (home == own_ && !same_path(parent_of(parent_of(home)), install_.home))) return true;
        const std::string why = why_skipped(install_.game, name_of(home), info_of(home));
        if (!why.empty() && skipped_.insert(home).second) placed_.unloadable.push_back(skipped_mod(home, why));
        return why.empty();
    }

    void report_unloadable(const std::string& home, std::string message) {
        placed_.unloadable.push_back(make_finding(file_rule("unloadable-mod"),
                                                  {.file = to_utf8(join_path(home, "mod.info"))}, std::move(message)));
    }

    [[nodiscard]] const std::string* find(std::string_view name) const {
        auto found = homes_.find(lower(name));
        if (found == homes_.end()) found = homes_.find("mod_" + lower(name));
        return found == homes_.end() ? nullptr : &found->second;
    }

    const ModInfo& info_of(const std::string& home) {
        if (!infos_.contains(home)) infos_.emplace(home, read_mod_info(home));
        return infos_.at(home);
    }

    std::vector<std::string> required_by(const std::string& home) {
        std::vector<std::string> required;
        for (const Requirement& requirement : info_of(home).required) {
            // Some mods put several names into one string.
            std::vector<std::string_view> names = split(requirement.name, " ");
            if (const std::string* whole = find(without_number(requirement.name))) {
                required.push_back(*whole);
                continue;
            }
            std::erase_if(names, [&](std::string_view name) {
                const std::string* found = find(without_number(name));
                if (found != nullptr) required.push_back(*found);
                return found != nullptr;
            });
            if (!names.empty()) report_missing(requirement, names);
        }
        return required;
    }

    void report_missing(const Requirement& requirement, const std::vector<std::string_view>& names) {
        const std::string_view name = without_number(names.size() == 1 ? names.front() : requirement.name);
        Finding finding = make_finding(file_rule("missing-base"), requirement.location,
                                       "the required mod " + code(name) + " is not installed");
        finding.help = name.starts_with("mod_")
                           ? "subscribe to it in the Workshop, or name every layer with --base"
                           : "put it into the game's `mods` folder, or name every layer with --base";
        if (same_name(name, plus_name)) finding.help = "it comes with the 64-bit Assault Squad 2, as `as64/plus`";
        placed_.missing.push_back(std::move(finding));
    }

    const Install& install_;
    std::map<std::string, std::string> homes_;  // By the name that the game knows, in lower case.
    std::map<std::string, ModInfo> infos_;
    std::string own_;
    std::string plus_;
    std::set<std::string> seen_;
    std::set<std::string> skipped_;
    ModsBeneath placed_;
};

}  // namespace

ModsBeneath mods_beneath(const std::string& home, const Install& install) {
    LoadOrder order(install);
    order.add_own(home);
    const std::vector<std::string> active = order.active();
    if (std::ranges::count(active, home) > 0) {
        for (const std::string& mod : active) {
            // An earlier mod that requires this one moves it ahead.
            if (std::ranges::count(order.placed().homes, home) == 0) order.activate(mod);
        }
    }
    order.place(home);
    ModsBeneath beneath = order.placed();
    beneath.homes.erase(std::ranges::find(beneath.homes, home), beneath.homes.end());
    return beneath;
}

ModsBeneath active_mods(const Install& install) {
    LoadOrder order(install);
    for (const std::string& mod : order.active()) order.activate(mod);
    return order.placed();
}

}  // namespace extkit::steam
