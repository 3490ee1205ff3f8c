#include <QBuffer>
#include <QCoreApplication>
#include <QScxmlStateMachine>
#include <array>
#include <memory>

#include "bench/machine.hpp"

namespace extkit::bench {
namespace {

constexpr const char* flat = R"(
    <state id="a"><transition event="next" target="b"/><transition event="jump" target="c"/></state>
    <state id="b"><transition event="next" target="c"/><transition event="jump" target="d"/></state>
    <state id="c"><transition event="next" target="d"/><transition event="jump" target="a"/></state>
    <state id="d"><transition event="next" target="a"/><transition event="jump" target="b"/></state>)";

constexpr const char* nested = R"(
    <state id="left"><transition event="jump" target="right"/><state id="left_middle">
        <state id="a"><transition event="next" target="b"/></state>
        <state id="b"><transition event="next" target="a"/></state></state></state>
    <state id="right"><transition event="jump" target="left"/><state id="right_middle">
        <state id="c"><transition event="next" target="d"/></state>
        <state id="d"><transition event="next" target="c"/></state></state></state>)";

/// It has no data model, which is Qt's quickest kind of chart.
std::unique_ptr<QScxmlStateMachine> load(const char* states) {
    QByteArray text = R"(<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0" datamodel="null">)";
    QBuffer buffer(&text.append(states).append("</scxml>"));
    buffer.open(QIODevice::ReadOnly);
    return std::unique_ptr<QScxmlStateMachine>(QScxmlStateMachine::fromData(&buffer));
}

void send_all(benchmark::State& state, const char* states) {
    int argument_count = 0;
    const QCoreApplication application(argument_count, nullptr);
    std::size_t entries = 0;
    const std::unique_ptr<QScxmlStateMachine> machine = load(states);
    machine->start();
    QCoreApplication::processEvents();
    for (const char* leaf : {"a", "b", "c", "d"})
        machine->connectToState(leaf, [&](bool entered) { entries += entered ? 1 : 0; });
    const std::array<QString, 2> names = {"next", "jump"};
    for ([[maybe_unused]] const auto iteration : state) {
        // One turn of the event loop serves the whole batch.
        for (const Signal signal : event_mix()) machine->submitEvent(names[static_cast<std::size_t>(signal)]);
        QCoreApplication::processEvents();
    }
    finish_machine(state, entries);
}

BENCHMARK_CAPTURE(send_all, flat, flat)->Name("machine/flat/qt");
BENCHMARK_CAPTURE(send_all, nested, nested)->Name("machine/nested/qt");

}  // namespace
}  // namespace extkit::bench
