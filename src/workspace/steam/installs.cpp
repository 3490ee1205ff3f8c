#include "workspace/steam/installs.hpp"

#include <algorithm>
#include <array>

#include "base/disk.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"
#include "workspace/installation.hpp"

namespace extkit::steam {
namespace {

struct App {
    Game game;
    std::string_view title;
    std::string_view id;
    std::string_view folder;    ///< Under `steamapps/common`, unless its manifest says otherwise.
    std::string_view settings;  ///< The folder that holds `profiles/`.
};

constexpr std::array<App, 2> apps = {{
    {Game::as2, "Assault Squad 2", "244450", "Men of War Assault Squad 2", "men of war - assault squad 2"},
    {Game::goh, "Gates of Hell", "400750", "Call to Arms - Gates of Hell", "gates of hell"},
}};

const App& app_of(Game game) {
    return *std::ranges::find(apps, game, &App::game);
}

/// `folder/path` as it is spelt on disk, or empty if it is not there.
std::string find_below(std::string folder, std::string_view path) {
    for (const std::string_view name : split(path, "/")) {
        if (!folder.empty()) folder = find_entry(folder, name);
    }
    return folder;
}

struct Setting {
    std::string key;
    std::string value;
};

/// The `"key" "value"` lines of one of Steam's files, at any depth. Values are taken as paths.
std::vector<Setting> settings_in(const std::string& file) {
    constexpr std::size_t largest_file = 4U << 20U;
    std::vector<Setting> settings;
    const std::string text = to_utf8(read_from_disk(file, largest_file).bytes);
    for (const std::string_view line : split(text, "\r\n")) {
        const std::vector<std::string_view> parts = split(trim(line), "\"");
        if (parts.size() != 3) continue;
        std::string value;
        for (std::size_t at = 0; at < parts[2].size(); ++at) {
            if (parts[2].substr(at).starts_with(R"(\\)")) ++at;
            value += parts[2][at] == '\\' ? '/' : parts[2][at];
        }
        settings.push_back({lower(parts[0]), std::move(value)});
    }
    return settings;
}

/// The `steamapps` folders.
std::vector<std::string> libraries_of(std::string_view near, const UserFolders& user) {
    std::vector<std::string> libraries;
    const auto add = [&](std::string_view folder) {
        const std::string library = find_entry(absolute_path(folder), "steamapps");
        const auto is_same = [&](const std::string& known) { return real_path(known) == real_path(library); };
        if (!library.empty() && std::ranges::none_of(libraries, is_same)) libraries.push_back(library);
    };
    if (const std::size_t at = lower(near).rfind("/steamapps/"); at != std::string::npos) add(near.substr(0, at + 1));
    for (const std::string& folder : user.steam) add(folder);
    for (const std::string& library : std::vector(libraries)) {
        for (const Setting& setting : settings_in(join_path(library, "libraryfolders.vdf"))) {
            // Until 2021 the key was a number.
            const bool is_path = setting.key == "path" || std::ranges::all_of(setting.key, is_digit);
            if (is_path && to_path(setting.value).is_absolute()) add(setting.value);
        }
    }
    return libraries;
}

std::string home_of(const App& app, const std::string& library) {
    std::string folder(app.folder);
    for (const Setting& setting : settings_in(join_path(library, "appmanifest_" + std::string(app.id) + ".acf"))) {
        if (setting.key == "installdir") folder = setting.value;
    }
    const std::string home = find_below(library, "common/" + folder);
    // Steam leaves the folder behind when a game is moved or removed.
    return !home.empty() && is_home(home) ? home : "";
}

/// The folders in which the game may keep its profiles and logs. Those that do not exist are empty.
std::array<std::string, 4> settings_folders(const App& app, const UserFolders& user, const std::string& library) {
    const std::string proton =
        find_below(library, "compatdata/" + std::string(app.id) + "/pfx/drive_c/users/steamuser");
    std::array folders = {find_below(user.documents, "My Games"), find_below(user.local_data, "digitalmindsoft"),
                          find_below(proton, "Documents/My Games"),
                          find_below(proton, "AppData/Local/digitalmindsoft")};
    for (std::string& folder : folders) folder = find_below(folder, app.settings);
    return folders;
}

/// Returns the options file of the profile that was played last.
std::string newest_options(const App& app, const UserFolders& user, const std::string& library) {
    std::string newest;
    std::uint64_t newest_time = 0;
    for (const std::string& folder : settings_folders(app, user, library)) {
        const std::string profiles = find_below(folder, "profiles");
        if (profiles.empty()) continue;
        std::string unlisted;
        for (const DiskEntry& profile : list_on_disk(profiles, unlisted)) {
            const std::string file = find_below(profiles, profile.name + "/options.set");
            const std::uint64_t time = status_on_disk(file).written;
            if (time <= newest_time) continue;
            newest = file;
            newest_time = time;
        }
    }
    return newest;
}

}  // namespace

std::string_view title_of(Game game) {
    return app_of(game).title;
}

std::vector<Install> find_installs(std::string_view near, const UserFolders& user) {
    const std::vector<std::string> libraries = libraries_of(near, user);
    std::vector<Install> installs;
    for (const App& app : apps) {
        std::vector<std::string> workshops;
        for (const std::string& library : libraries) {
            std::string workshop = find_below(library, join_path("workshop/content", app.id));
            if (!workshop.empty()) workshops.push_back(std::move(workshop));
        }
        for (const std::string& library : libraries) {
            std::string home = home_of(app, library);
            if (!home.empty())
                installs.push_back({app.game, std::move(home), workshops, newest_options(app, user, library)});
        }
    }
    return installs;
}

std::string newest_log(std::optional<Game> game, std::string_view near, const UserFolders& user) {
    std::vector<std::string> libraries = libraries_of(near, user);
    libraries.emplace_back();  // For a game outside Steam.
    std::string newest;
    std::uint64_t newest_time = 0;
    for (const App& app : apps) {
        if (game && app.game != *game) continue;
        for (const std::string& library : libraries) {
            for (const std::string& folder : settings_folders(app, user, library)) {
                std::string file = find_below(folder, "log/game.log");
                const std::uint64_t time = status_on_disk(file).written;
                if (time <= newest_time) continue;
                newest = std::move(file);
                newest_time = time;
            }
        }
    }
    return newest;
}

Install install_at(std::string home, Game game, const UserFolders& user) {
    return {game, std::move(home), {}, newest_options(app_of(game), user, "")};
}

}  // namespace extkit::steam
