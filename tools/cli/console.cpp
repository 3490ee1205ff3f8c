#include "cli/console.hpp"

#include <string>

#include "report/output/terminal.hpp"

namespace extkit::cli {
namespace {

void say(Output& to, std::string_view label, Style style, std::string_view message, std::string_view help) {
    std::string text = styled(label, style, to.colour()) + ' ' + printable(message) + '\n';
    if (!help.empty()) text += "  " + styled("help:", Style::cyan, to.colour()) + ' ' + printable(help) + '\n';
    to.write(text);
}

}  // namespace

Status Console::fail(Status status, std::string_view message, std::string_view help) {
    say(err, "error:", Style::red, message, help);
    return status;
}

void Console::warn(std::string_view message, std::string_view help) {
    say(err, "warning:", Style::yellow, message, help);
}

void Console::note(std::string_view message) {
    say(err, "note:", Style::cyan, message, {});
}

}  // namespace extkit::cli
