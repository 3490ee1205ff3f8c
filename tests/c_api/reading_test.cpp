#include <array>

#include "c_api/handles.hpp"
#include "support/catch.hpp"

namespace extkit::test {

TEST_CASE("C: a document is walked by chains of lookups") {
    const auto document = document_of("{Chassis \"foot\"\n\t{Run {Walk (* 2 3) 1.5} {Fast 9}}\n}");
    const extkit_node chassis = extkit_node_block(document, EXTKIT_ROOT, "chassis");
    const extkit_node run = extkit_node_block(document, chassis, "run");
    const extkit_node walk = extkit_node_block(document, run, "WALK");
    double number = 0;
    CHECK(extkit_node_number(document, extkit_node_value(document, walk, 0), &number));
    CHECK(number == 6);
    CHECK(text_from(extkit_node_text, document, walk) == "Walk");
    CHECK(text_from(extkit_node_text, document, extkit_node_value(document, chassis, 0)) == "foot");
    CHECK(extkit_node_kind(document, extkit_node_value(document, chassis, 0)) == EXTKIT_NODE_STRING);
    CHECK(extkit_node_values(document, walk, nullptr, 0) == 2);

    std::array<extkit_node, 2> room{7, 7};
    CHECK(extkit_node_blocks(document, run, room.data(), 1) == 2);
    CHECK(room == std::array<extkit_node, 2>{walk, 7});

    uint32_t line = 0;
    uint32_t column = 0;
    CHECK(text_from(extkit_node_location, document, extkit_node_value(document, walk, 1), &line, &column) == "<text>");
    CHECK(line == 2);
    CHECK(column == 21);

    const extkit_node nothing = extkit_node_value(document, extkit_node_block(document, chassis, "swim"), 0);
    CHECK(nothing == EXTKIT_NO_NODE);
    CHECK(extkit_node_kind(document, nothing) == EXTKIT_NODE_NONE);
    CHECK_FALSE(extkit_node_number(document, nothing, &number));
    CHECK(text_from(extkit_node_location, document, nothing, &line, nullptr).empty());
    CHECK(line == 0);
}

TEST_CASE("C: a query finds blocks, and a bad one says why") {
    const auto document = document_at("samples/human.ext");
    std::array<extkit_node, 4> found{};
    REQUIRE(extkit_node_query(document, EXTKIT_ROOT, "chassis[foot]/*/fast", found.data(), 4) == 3);
    CHECK(text_from(extkit_node_text, document, extkit_node_value(document, found[1], 0)) == "3.6");
    CHECK(extkit_node_query(document, EXTKIT_ROOT, "chassis/fly", found.data(), 4) == 0);
    CHECK(extkit_node_query(document, EXTKIT_ROOT, "chassis[foot", found.data(), 4) == -1);
    CHECK(last_error().find(']') != std::string::npos);
}

TEST_CASE("C: a short buffer gets whole characters and a NUL") {
    const auto document = document_of("{name \"шаг\"}");
    const extkit_node name = extkit_node_value(document, extkit_node_block(document, EXTKIT_ROOT, "name"), 0);
    std::string buffer = "?????";
    CHECK(extkit_node_text(document, name, buffer.data(), 4) == 6);
    CHECK(buffer == std::string("ш\0??", 5));
}

TEST_CASE("C: findings have their places and notes, and outlive their document") {
    const Owned findings(extkit_document_findings(document_of("(define \"a\" (\"b\"))\n(\"a\")")),
                         extkit_findings_free);
    REQUIRE(extkit_findings_count(findings) == 1);
    CHECK_FALSE(extkit_findings_ok(findings));
    const extkit_finding& finding = *extkit_findings_at(findings, 0);
    CHECK(finding.severity == EXTKIT_SEVERITY_ERROR);
    CHECK(finding.line == 1);
    REQUIRE(finding.note_count == 1);
    CHECK(extkit_findings_note(findings, 0, 0)->line == 2);
    CHECK(text_from(extkit_findings_text, findings, 0U).find(finding.message) != std::string::npos);
    CHECK(text_from(extkit_findings_json, findings).find(finding.rule) != std::string::npos);
    CHECK(extkit_findings_at(findings, 1) == nullptr);
    CHECK(extkit_findings_note(findings, 0, 1) == nullptr);
}

TEST_CASE("C: a workspace checks an unsaved text until the file is reloaded") {
    const char* path = "samples/human.ext";
    const extkit_read_options options{.size = sizeof options, .game = EXTKIT_GAME_GOH, .standalone = 1};
    const Owned workspace(extkit_workspace_open(path, &options), extkit_workspace_free);
    const auto check = [&] { return Owned(extkit_workspace_check(workspace, path), extkit_findings_free); };
    CHECK(extkit_findings_ok(check()));
    REQUIRE(extkit_workspace_set_text(workspace, path, "{a {b}", 6));
    CHECK(extkit_findings_at(check(), 0)->rule == std::string("unclosed-block"));
    REQUIRE(extkit_workspace_reload(workspace, path));
    CHECK(extkit_findings_ok(check()));
}

TEST_CASE("C: options carry flags and bases") {
    const std::array flags{"winter"};
    const std::array bases{"no such folder"};
    const extkit_read_options options{
        .size = sizeof options, .base_count = 1, .bases = bases.data(), .flags = flags.data(), .flag_count = 1};
    const Owned workspace(extkit_workspace_open("samples", &options), extkit_workspace_free);
    const std::string_view text = "(mod \"winter\" {snow})";
    extkit_workspace_set_text(workspace, "samples/new.ext", text.data(), static_cast<uint32_t>(text.size()));
    const Owned document(extkit_workspace_read(workspace, "samples/new.ext"), extkit_document_free);
    CHECK(extkit_node_block(document, EXTKIT_ROOT, "snow") != EXTKIT_NO_NODE);
    CHECK(extkit_findings_count(Owned(extkit_workspace_findings(workspace), extkit_findings_free)) == 1);
}

TEST_CASE("C: a struct without its size is refused") {
    const extkit_read_options options{};
    CHECK(extkit_read_file("samples/human.ext", &options) == nullptr);
    CHECK(last_error() == "the `size` of `options` is too small; set it to the size of the struct");
}

TEST_CASE("C: null handles fail, and keep the message of the first failure") {
    CHECK(extkit_locomotion_load(document_at("no such file.ext"), nullptr, nullptr) == nullptr);
    const std::string first = last_error();
    CHECK(first.starts_with("no such file.ext: error: "));

    std::string buffer = "?";
    CHECK(extkit_findings_json(nullptr, buffer.data(), 1) == 0);
    CHECK(buffer[0] == '\0');
    CHECK_FALSE(extkit_findings_ok(nullptr));
    CHECK(extkit_findings_at(nullptr, 0) == nullptr);
    CHECK(extkit_workspace_read(nullptr, nullptr) == nullptr);
    CHECK(extkit_workspace_check(nullptr, nullptr) == nullptr);
    CHECK(extkit_node_block(nullptr, EXTKIT_ROOT, nullptr) == EXTKIT_NO_NODE);
    CHECK(extkit_node_blocks(nullptr, EXTKIT_ROOT, nullptr, 9) == 0);
    CHECK(extkit_node_query(nullptr, EXTKIT_ROOT, nullptr, nullptr, 9) == -1);
    CHECK_FALSE(extkit_locomotion_advance(nullptr, nullptr, nullptr, 1, nullptr));
    CHECK(extkit_machine_create(extkit_chart_load(nullptr, nullptr, nullptr), nullptr, nullptr) == nullptr);
    CHECK(extkit_machine_send(nullptr, nullptr) == -1);
    CHECK(extkit_machine_status(nullptr) == EXTKIT_STATUS_FAILED);
    CHECK(extkit_solver_create(extkit_playbook_load(nullptr, nullptr), nullptr, nullptr) == nullptr);
    CHECK(extkit_solver_fits(nullptr, nullptr, 1) == EXTKIT_VERDICT_UNDECIDED);
    CHECK(extkit_scheduler_advance(nullptr, 1) == -1);
    CHECK(extkit_scheduler_event(nullptr, 0) == nullptr);
    extkit_scheduler_free(nullptr);
    CHECK(last_error() == first);
}

}  // namespace extkit::test
