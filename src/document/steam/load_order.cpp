#include "document/steam/load_order.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "document/installation.hpp"
#include "source/disk.hpp"
#include "source/rules/files.hpp"
#include "source/source_file.hpp"
#include "source/text.hpp"

namespace extkit::steam {
namespace {

/// The names in `{options {mods "first:0" "second:0"}}`, without their patch counts.
std::vector<std::string> active_names(const std::string& options) {
    std::vector<std::string> names;
    if (options.empty()) return names;
    const Document document = read_description(options);
    for (const Node entry : entries_of(document)) {
        if (!entry.is("mods")) continue;
        for (const Node value : entry.values()) {
            const std::string text = value.text();
            names.push_back(text.substr(0, text.rfind(':')));
        }
    }
    return names;
}

class LoadOrder {
public:
    explicit LoadOrder(const Install& install) : install_(install) {
        add_folder(find_entry(install.home, "mods"), "");
        for (const std::string& workshop : install.workshops) add_folder(workshop, "mod_");
    }

    /// Lets a working copy stand in for the installed mod of the same folder name or Workshop id.
    void add_own(const std::string& home) {
        const std::string name = lower(name_of(home));
        const std::string real = real_path(home);
        for (auto& entry : homes_) {
            if (real_path(entry.second) == real) entry.second = home;
        }
        for (const std::string& alias : {name, "mod_" + name, "mod_" + info_of(home).file_id}) homes_[alias] = home;
    }

    /// In the order of mounting, before required mods are moved ahead.
    std::vector<std::string> active() {
        std::vector<std::string> homes;
        for (const std::string& name : active_names(install_.options)) {
            if (const std::string* home = find(name)) homes.push_back(*home);
        }
        if (install_.game == Game::goh)
            std::ranges::stable_sort(homes, {}, [&](const std::string& home) { return info_of(home).priority; });
        return homes;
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
            if (seen_.insert(mod).second) stack.push_back({mod, required_by(mod)});
        };
        for (enter(home); !stack.empty();) {
            if (Waiting& top = stack.back(); top.next < top.required.size()) {
                enter(top.required[top.next++]);
            } else {
                placed_.homes.push_back(std::move(top.home));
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
            if (const std::string* whole = find(requirement.name)) {
                required.push_back(*whole);
                continue;
            }
            std::erase_if(names, [&](std::string_view name) {
                const std::string* found = find(name);
                if (found != nullptr) required.push_back(*found);
                return found != nullptr;
            });
            if (!names.empty()) report_missing(requirement, names);
        }
        return required;
    }

    void report_missing(const Requirement& requirement, const std::vector<std::string_view>& names) {
        const std::string_view name = names.size() == 1 ? names.front() : requirement.name;
        Finding finding = make_finding(file_rule("missing-base"), requirement.location,
                                       "the required mod " + code(name) + " is not installed");
        finding.help = name.starts_with("mod_")
                           ? "subscribe to it in the Workshop, or name every layer with --base"
                           : "put it into the game's `mods` folder, or name every layer with --base";
        placed_.missing.push_back(std::move(finding));
    }

    const Install& install_;
    std::map<std::string, std::string> homes_;  // by the name that the game knows, in lower case
    std::map<std::string, ModInfo> infos_;
    std::set<std::string> seen_;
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
            if (std::ranges::count(order.placed().homes, home) == 0) order.place(mod);
        }
    }
    order.place(home);
    ModsBeneath beneath = order.placed();
    beneath.homes.erase(std::ranges::find(beneath.homes, home), beneath.homes.end());
    return beneath;
}

ModsBeneath active_mods(const Install& install) {
    LoadOrder order(install);
    for (const std::string& mod : order.active()) order.place(mod);
    return order.placed();
}

}  // namespace extkit::steam
