#include "extkit/load/speeds.hpp"

#include <algorithm>
#include <iterator>
#include <mutex>
#include <utility>

#include "base/disk.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "document/reporting.hpp"
#include "expand/expand.hpp"
#include "expand/tree.hpp"
#include "load/first_findings.hpp"
#include "load/locomotion/animations.hpp"
#include "load/locomotion/breed.hpp"
#include "load/locomotion/foot_chassis.hpp"
#include "load/locomotion/grip.hpp"
#include "load/locomotion/locomotion.hpp"
#include "load/locomotion/unit.hpp"
#include "load/locomotion/vehicle_chassis.hpp"
#include "workspace/game_tree.hpp"
#include "workspace/store.hpp"

namespace extkit {
namespace {

GaitSpeed speed_of(const FootUnit& unit, Method method, Gait mode) {
    GaitSpeed speed{method, mode, unit.chassis.speed(method, mode), unit.scales.at(method, mode)};
    if (const GaitRow* row = unit.chassis.find(method, mode)) {
        speed.animation = row->animation;
        speed.turn = row->turn;
        speed.rate = playback_rate(*row, speed.scale.value);
    }
    return speed;
}

void add_foot_rows(UnitSpeeds& speeds, const FootUnit& unit, Node block) {
    speeds.injured = unit.chassis.injured;
    speeds.quadruped = unit.chassis.quadruped;
    for (const Method method : {Method::run, Method::crawl, Method::swim}) {
        for (const Gait mode : modes_of(method)) {
            // A row that is written but cannot be read must not pass for one that is not written.
            if (unit.chassis.find(method, mode) != nullptr || !writes_row(block, method, mode))
                speeds.rows.push_back(speed_of(unit, method, mode));
        }
    }
    for (std::size_t i = 0; i < std::min(unit.chassis.strafe.size(), max_strafe_rows); ++i) {
        const StrafeRow& row = unit.chassis.strafe[i];
        const StrafeScales& scales = unit.scales.strafe[i];
        speeds.strafe.push_back(
            {row, scales, playback_rate(row, scales.upper.value), playback_rate(row, scales.lower.value)});
    }
}

/// An animal's As is in its model, which is not read, so only a soldier gets a grip.
void add_stock_rows(UnitSpeeds& speeds, const FootUnit& unit, Node block, const File* file, const StockFeet& feet) {
    const bool soldier = is_soldier(block).value_or(!unit.chassis.quadruped);
    const std::optional<FootUnit> stock = feet.counterpart(file, soldier);
    if (!stock) return;
    for (GaitSpeed& row : speeds.rows) {
        const GaitSpeed original = speed_of(*stock, row.method, row.mode);
        row.stock = StockSpeed{original.speed, original.animation, original.rate};
        const GaitRow* written = unit.chassis.find(row.method, row.mode);
        if (soldier && written != nullptr) row.grip = feet.grip(*written, row.scale, *stock);
    }
    for (StrafeSpeed& each : speeds.strafe) {
        const StrafeRow* original = stock_strafe_row(each.row, stock->chassis);
        if (original == nullptr) continue;
        const auto index = static_cast<std::size_t>(original - stock->chassis.strafe.data());
        each.stock = StockSpeed{original->speed, std::nullopt,
                                playback_rate(*original, stock->scales.strafe.at(index).lower.value)};
        if (soldier) each.grip = feet.grip(each.row, each.scales.lower, *stock);
    }
}

/// The perk leaves A alone, so the clip follows the speed and the grip stays.
void apply_speed_perk(UnitSpeeds& speeds, double perk, double stock_perk) {
    const auto multiply = [](std::optional<double>& value, double factor) {
        if (value) *value *= factor;
    };
    const auto multiply_stock = [&](std::optional<StockSpeed>& stock) {
        if (!stock) return;
        stock->speed *= stock_perk;
        multiply(stock->rate, stock_perk);
    };
    speeds.speed_perk = perk;
    for (GaitSpeed& row : speeds.rows) {
        row.speed *= perk;
        multiply(row.turn, perk);
        multiply(row.rate, perk);
        multiply_stock(row.stock);
    }
    for (StrafeSpeed& each : speeds.strafe) {
        each.row.speed *= perk;
        multiply(each.upper_rate, perk);
        multiply(each.lower_rate, perk);
        multiply_stock(each.stock);
    }
}

VehicleSpeed speed_of(const VehicleChassis& chassis) {
    return {.type = chassis.type,
            .starting = chassis.starting,
            .ordered = {{Gait::slow, chassis.speeds.slow},
                        {Gait::normal, chassis.speeds.normal},
                        {Gait::fast, chassis.speeds.fast}},
            .max_speed = chassis.drive.max_speed,
            .turn = chassis.drive.turn_rate()};
}

bool is_whole_mod(std::string_view folder) {
    return !folder.starts_with("res:") &&
           (is_home(folder) || is_game_root(folder) || !find_entry(folder, "mod.info").empty());
}

/// Reads the units of one workspace.
class SpeedLoader {
public:
    SpeedLoader(const Workspace& workspace, const SpeedOptions& options)
        : workspace_(workspace), store_(detail::Access::store(workspace)), options_(options), game_(store_.game()) {}

    Loaded<SpeedTable> load_document(const Document& document) {
        Reader reader(document);
        std::vector<std::optional<UnitSpeeds>> units = {unit_block(document).is("breed") ? read_breed(reader)
                                                                                         : read_unit(reader)};
        findings_.add(0, reader);
        return finish(std::move(units));
    }

    Loaded<SpeedTable> load_folder(std::string_view folder) {
        std::vector<std::string> paths = workspace_.files(folder);
        std::erase_if(paths, [](const std::string& path) {
            return !lower(path).ends_with(".def") && !lower(path).ends_with(".ext");
        });
        const File* soldier = is_whole_mod(folder) ? store_.find(soldier_path) : nullptr;
        const bool inherits = soldier != nullptr && std::ranges::count(paths, detail::Store::path_of(*soldier)) == 0;
        if (inherits) paths.emplace(paths.begin(), soldier_path);

        std::vector<std::optional<UnitSpeeds>> units(paths.size());
        for_each_parallel(paths.size(), options_.threads, [&](std::size_t i) {
            Reader reader(read_unworded(paths[i]));
            units[i] = read_unit(reader);
            if (units[i]) units[i]->inherited = inherits && i == 0;
            // Whatever is wrong with other files is for `check`, unless it may hide a unit.
            const bool has_error = !reader.document().ok() || error_count(reader) > 0;
            if (units[i] || (has_error && lower(paths[i]).ends_with(".def"))) findings_.add(i, reader);
        });
        return finish(std::move(units));
    }

private:
    [[nodiscard]] Document read_unworded(const std::string& path) const {
        const File* file = store_.find(path);
        const auto parsed = file != nullptr ? store_.open_once(*file).parsed : nullptr;
        if (!parsed) return workspace_.read(path);
        return expand_unworded(store_, {.file = file, .parsed = parsed, .flags = store_.options().flags});
    }

    /// Goes by the name, since a caller's document may be older than the workspace's files. Null for mere text.
    [[nodiscard]] const File* file_of(const Document& document) const {
        const std::string& name = document.file();
        if (const File* file = store_.find(name)) return file;
        for (const File* file : store_.namesakes(lower(name.substr(name.find_last_of("/\\") + 1)))) {
            if (file->display_name() == name) return file;
        }
        return nullptr;
    }

    /// Null if no layer lies beneath. It is built for the first foot unit, since most files hold none.
    const StockFeet* stock_feet() {
        if (store_.layer_count() < 2) return nullptr;
        std::call_once(has_stock_, [&] {
            stock_.emplace(workspace_, detail::Access::workspace(store_.lowest(1)),
                           read_if_there(workspace_, soldier_animations_path), game_.value_or(Game::as2));
        });
        return &*stock_;
    }

    [[nodiscard]] double stock_speed_perk(const Document& breed) {
        const StockFeet* feet = stock_feet();
        if (feet == nullptr) return 1;
        Reader unheard(feet->original(file_of(breed)));
        return read_speed_perk(unheard, unit_block(unheard.document()));
    }

    [[nodiscard]] std::optional<UnitSpeeds> read_breed(Reader& reader) {
        const Node breed = unit_block(reader.document());
        std::optional<UnitSpeeds> speeds = read_unit(reader);
        if (!speeds) {
            Reader body(read_body(workspace_, breed));
            speeds = read_unit(body);
            findings_.add(1, body);
            if (!speeds) return std::nullopt;
            speeds->body = std::exchange(speeds->file, reader.document().file());
        }
        apply_speed_perk(*speeds, read_speed_perk(reader, breed), stock_speed_perk(reader.document()));
        return speeds;
    }

    [[nodiscard]] std::optional<UnitSpeeds> read_unit(Reader& reader) {
        const Node block = unit_block(reader.document());
        UnitSpeeds speeds{.file = reader.document().file(), .game = game_ ? *game_ : guess_game(block)};
        std::optional<FootUnit> foot = read_foot_unit(reader, block, options_.animations, speeds.game);
        if (foot) {
            if (options_.adjust_scales) options_.adjust_scales(foot->scales);
            add_foot_rows(speeds, *foot, block);
            if (const StockFeet* feet = stock_feet())
                add_stock_rows(speeds, *foot, block, file_of(reader.document()), *feet);
        }
        for (const VehicleChassis& chassis : read_vehicle_chassis(reader, block, speeds.game))
            speeds.vehicles.push_back(speed_of(chassis));
        if (!foot && speeds.vehicles.empty()) return std::nullopt;
        return speeds;
    }

    [[nodiscard]] Loaded<SpeedTable> finish(std::vector<std::optional<UnitSpeeds>> read) const {
        std::vector<UnitSpeeds> units;
        for (std::optional<UnitSpeeds>& unit : read) {
            if (unit) units.push_back(std::move(*unit));
        }
        Loaded<SpeedTable> loaded{SpeedTable(std::move(units)), workspace_.findings()};
        std::ranges::move(findings_.finish(), std::back_inserter(loaded.findings));
        return loaded;
    }

    const Workspace& workspace_;
    const detail::Store& store_;
    const SpeedOptions& options_;
    std::optional<Game> game_;  ///< Nothing if the files do not say.
    FirstFindings findings_;
    std::once_flag has_stock_;
    std::optional<StockFeet> stock_;
};

}  // namespace

SpeedTable::SpeedTable(std::vector<UnitSpeeds> units)
    : units_(std::make_shared<const std::vector<UnitSpeeds>>(std::move(units))) {}

std::span<const UnitSpeeds> SpeedTable::units() const {
    return units_ ? std::span(*units_) : std::span<const UnitSpeeds>();
}

Loaded<SpeedTable> load_speeds(const Workspace& workspace, std::string_view path, const SpeedOptions& options) {
    SpeedLoader loader(workspace, options);
    const bool is_many = is_folder(path) || (!workspace.contains(path) && !workspace.files(path).empty());
    return is_many ? loader.load_folder(path) : loader.load_document(workspace.read(path));
}

Loaded<SpeedTable> load_speeds(const Workspace& workspace, const Document& document, const SpeedOptions& options) {
    return SpeedLoader(workspace, options).load_document(document);
}

}  // namespace extkit
