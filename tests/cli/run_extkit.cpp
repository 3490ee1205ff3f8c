#include "cli/run_extkit.hpp"

#include "cli/commands.hpp"
#include "cli/desktop.hpp"

namespace extkit::test {
namespace {

class Capture final : public cli::Output {
public:
    explicit Capture(std::string& text, bool is_terminal = false) : text_(text), is_terminal_(is_terminal) {}
    [[nodiscard]] bool is_terminal() const override { return is_terminal_; }
    void write(std::string_view text) override { text_ += text; }

private:
    std::string& text_;
    bool is_terminal_;
};

class Feed final : public cli::Input {
public:
    explicit Feed(std::string_view text) : rest_(text) {}
    std::size_t read(std::span<char> buffer) override {
        const std::size_t count = rest_.copy(buffer.data(), buffer.size());
        rest_.remove_prefix(count);
        return count;
    }

private:
    std::string_view rest_;
};

Outcome capture(const cli::Command::Action& action, std::string_view input, bool on_terminal = false) {
    Outcome outcome;
    Feed in(input);
    Capture out(outcome.out, on_terminal);
    Capture err(outcome.err);
    cli::Console console = {in, out, err};
    outcome.status = static_cast<int>(action(console));
    return outcome;
}

}  // namespace

Outcome run_captured(const cli::Command& program, const std::vector<std::string>& arguments, std::string_view input) {
    return capture([&](cli::Console& console) { return cli::run(program, arguments, console); }, input);
}

Outcome run_on_terminal(const std::vector<std::string>& arguments) {
    return capture([&](cli::Console& console) { return cli::run(cli::program(), arguments, console); }, {}, true);
}

Outcome launch_extkit(const std::vector<std::string>& arguments, bool own_window) {
    return capture([&](cli::Console& console) { return cli::launch(cli::program(), arguments, console, own_window); },
                   "\n");
}

Outcome run_extkit(const std::vector<std::string>& arguments, std::string_view input) {
    return run_captured(cli::program(), arguments, input);
}

}  // namespace extkit::test
