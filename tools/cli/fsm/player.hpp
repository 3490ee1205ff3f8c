#pragma once

// Either kind of machine, as `fsm run` drives it: words in, a log out.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/json_writer.hpp"
#include "cli/fsm/fsm.hpp"

namespace extkit::cli {

/// What one input has led to.
struct StepLog {
    static constexpr std::size_t longest = 10'000;

    struct Entry {
        double time = 0;
        std::string_view kind;  ///< Such as `exit` or `do`.
        std::string text;
    };

    std::vector<Entry> entries;
    std::size_t omitted = 0;

    /// `text` is called only if there is room.
    template <typename Text>
    void add(double time, std::string_view kind, Text text) {
        if (entries.size() < longest) {
            entries.push_back({time, kind, std::string(text())});
        } else {
            ++omitted;
        }
    }
};

class Player {
public:
    Player() = default;
    Player(const Player&) = delete;
    Player& operator=(const Player&) = delete;
    virtual ~Player() = default;

    virtual void start() = 0;
    /// Instead of `start`. Returns why the snapshot is refused, or nothing.
    virtual std::string resume(std::string_view snapshot) = 0;
    /// Empty if the machine has failed.
    [[nodiscard]] virtual std::string snapshot() const = 0;

    /// Returns what is wrong with an input, or nothing. Only a valid input may be fed.
    [[nodiscard]] virtual std::string input_error(std::string_view input) const = 0;
    virtual void feed(std::string_view input) = 0;

    /// Why it has stopped, once it has.
    [[nodiscard]] virtual std::optional<Finding> failure() const { return std::nullopt; }
    [[nodiscard]] virtual bool done() const { return false; }

    [[nodiscard]] virtual double time() const = 0;
    /// A time in words, such as `10 s`.
    [[nodiscard]] virtual std::string moment(double time) const = 0;
    /// Where it is now, on one line.
    [[nodiscard]] virtual std::string summary() const = 0;
    /// The same as members of the step's object.
    virtual void write_state(JsonWriter& json) const = 0;
    /// What could be typed now, on one line.
    [[nodiscard]] virtual std::string choices() const = 0;

    /// What has happened since the last call.
    StepLog take_log() { return std::exchange(log_, {}); }

protected:
    StepLog& log() { return log_; }

private:
    StepLog log_;
};

/// `console` gets the warnings, and must outlive the player.
std::unique_ptr<Player> chart_player(const machine::Chart& chart, const Document& document, Console& console,
                                     std::uint64_t seed);

struct StanceOptions {
    std::optional<stance::StateId> from;
    std::optional<stance::SubsetId> subset;
    bool stepwise = false;  ///< Only `+N` moves the unit on, by one state an update.
};

/// The graph must have a start.
std::unique_ptr<Player> stance_player(const stance::Graph& graph, const StanceOptions& options);

/// "a, b, c".
std::string comma_separated(const std::vector<std::string_view>& names);

}  // namespace extkit::cli
