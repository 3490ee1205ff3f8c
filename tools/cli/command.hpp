#pragma once

// How a command says what it takes. It is a plain description, which parser.cpp hands to CLI11.
//
//     void add_walk(Command& program) {
//         Command& command = program.add_command("walk", "Time a walk");
//         auto& settings = command.settings<WalkSettings>();
//         command.argument("FILE", settings.file, "The unit");
//         command.option("--distance", "M", settings.distance, "In metres").required();
//         add_read_options(command, settings.read);
//         add_format_option(command, settings.format, {"svg"});
//         command.example("extkit walk human.ext --distance 300");
//         command.on_run([&settings](Console& console) { return walk(settings, console); });
//     }

#include <cstdint>
#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "cli/console.hpp"
#include "cli/values.hpp"

namespace extkit::cli {

/// An argument, an option or a flag.
struct Parameter {
    enum class Kind : std::uint8_t { argument, option, flag };
    /// Takes one word, and returns what is wrong with it, or nothing.
    using Store = std::function<std::string(std::string_view word)>;

    Kind kind = Kind::option;
    std::string name;         ///< `FILE` or `--base`.
    std::string placeholder;  ///< What --help calls the value of an option.
    std::string help;
    Store store;
    bool repeats = false;
    bool is_required = false;
    std::vector<std::string> allowed;
    std::vector<std::string> rivals;

    /// Stores all the words that were given for it, and returns what is wrong with them, or nothing. Wildcards are
    /// expanded if --help calls its value PATH, FILE, DIR, MOD, OLD or NEW.
    [[nodiscard]] std::string take(const std::vector<std::string>& words) const;

    Parameter& required(bool yes = true);
    /// Takes only these words, in any letter case, and lists them in --help.
    Parameter& choices(std::vector<std::string> words);
    /// It is wrong usage to give this together with the option `other`.
    Parameter& excludes(std::string other);
};

/// The program, a command, or a group of commands such as `fsm`.
class Command {
public:
    using Action = std::function<Status(Console&)>;

    Command(std::string name, std::string summary) : name_(std::move(name)), summary_(std::move(summary)) {}

    Command& add_command(std::string name, std::string summary);

    /// A place for the parameters to fill, which lives as long as the command.
    template <typename Settings>
    Settings& settings() {
        const auto made = std::make_shared<Settings>();
        settings_.push_back(made);
        return *made;
    }

    /// A positional argument, required unless `.required(false)` follows. A target is a string, a double, an integer,
    /// or a `std::optional` or `std::vector` of one. A vector comes last, and takes the remaining words.
    template <typename Target>
    Parameter& argument(const std::string& name, Target& target, const std::string& help) {
        return add(Parameter::Kind::argument, name, {}, help, into(target), is_list<Target>).required();
    }

    /// An option that takes one value. Into a vector, it may be repeated.
    template <typename Target>
    Parameter& option(const std::string& name, const std::string& placeholder, Target& target,
                      const std::string& help) {
        return add(Parameter::Kind::option, name, placeholder, help, into(target), is_list<Target>);
    }

    /// An option that takes the `to_string` of one of `values`, into an enum or an optional one.
    template <typename Target, typename Enum>
    Parameter& choice(const std::string& name, const std::string& placeholder, Target& target,
                      const std::vector<Enum>& values, const std::string& help) {
        std::vector<std::string> words;
        words.reserve(values.size());
        for (const Enum value : values) words.emplace_back(to_string(value));
        const auto store = [&target, values](std::string_view word) {
            for (const Enum value : values) {
                if (to_string(value) == word) target = value;
            }
            return std::string();
        };
        return add(Parameter::Kind::option, name, placeholder, help, store, false).choices(std::move(words));
    }

    Parameter& flag(std::string name, bool& target, std::string help);

    /// The general form, for a value that has a syntax of its own.
    Parameter& add(Parameter::Kind kind, std::string name, std::string placeholder, std::string help,
                   Parameter::Store store, bool repeats);

    /// A paragraph for --help, after the summary.
    void describe(std::string paragraph) { paragraphs_.push_back(std::move(paragraph)); }
    void example(std::string line) { examples_.push_back(std::move(line)); }
    void on_run(Action action) { action_ = std::move(action); }

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] const std::string& summary() const { return summary_; }
    [[nodiscard]] const std::vector<std::string>& paragraphs() const { return paragraphs_; }
    [[nodiscard]] const std::vector<std::string>& examples() const { return examples_; }
    [[nodiscard]] const std::list<Parameter>& parameters() const { return parameters_; }
    [[nodiscard]] const std::list<Command>& commands() const { return commands_; }
    [[nodiscard]] const Action& action() const { return action_; }

private:
    template <typename Target>
    static Parameter::Store into(Target& target) {
        return [&target](std::string_view word) { return read_value(word, target); };
    }

    std::string name_;
    std::string summary_;
    std::vector<std::string> paragraphs_;
    std::vector<std::string> examples_;
    // Lists, so that the references handed out stay valid.
    std::list<Parameter> parameters_;
    std::list<Command> commands_;
    std::vector<std::shared_ptr<void>> settings_;
    Action action_;
};

/// Fills the parameters of the command that `arguments` name and runs it, or prints help or what is wrong.
Status run(const Command& program, const std::vector<std::string>& arguments, Console& console);

}  // namespace extkit::cli
