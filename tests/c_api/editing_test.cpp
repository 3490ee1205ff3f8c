#include <array>
#include <string>

#include "c_api/handles.hpp"
#include "support/catch.hpp"

namespace {

using namespace extkit::test;

/// A session over text that stands in for a file, so that nothing is written by mistake.
struct StagedEdit {
    explicit StagedEdit(const std::string& text) {
        extkit_workspace_set_text(workspace, path, text.data(), static_cast<uint32_t>(text.size()));
        edit = {extkit_edit_open(workspace, nullptr), extkit_edit_free};
    }

    [[nodiscard]] extkit_selection query(const char* text) const {
        return {.size = sizeof(extkit_selection), .path = path, .query = text};
    }

    const char* path = "samples/not_on_disk.ext";
    Owned<extkit_workspace> workspace{extkit_workspace_open("samples", nullptr), extkit_workspace_free};
    Owned<extkit_edit> edit{nullptr, extkit_edit_free};
};

}  // namespace

TEST_CASE("C sets, inserts, replaces and removes in one session", "[c_api][edit]") {
    const StagedEdit staged("{Chassis \"foot\"\n\t{Run {Walk 5 2 300}}\n\t{Swim}\n\t{Crawl}\n}\n");
    const Owned<extkit_document> first(extkit_edit_read(staged.edit, staged.path), extkit_document_free);
    const std::array<extkit_value, 3> values = {{{.number = 6}, {.number = 1.8}, {.number = 400}}};
    const extkit_selection walk = staged.query("chassis[foot]/run/walk");
    const extkit_selection chassis = staged.query("chassis[foot]");
    const extkit_selection swim = staged.query("chassis[foot]/swim");
    extkit_selection crawl = staged.query(nullptr);
    crawl.document = first;
    crawl.node = extkit_node_block(first, extkit_node_block(first, EXTKIT_ROOT, "chassis"), "crawl");

    CHECK(extkit_edit_set(staged.edit, &walk, values.data(), 3, nullptr));
    CHECK(extkit_edit_insert(staged.edit, &chassis, "{Injured 2}", EXTKIT_PLACEMENT_INSIDE, nullptr));
    CHECK(extkit_edit_remove(staged.edit, &swim, nullptr));
    CHECK(extkit_edit_replace(staged.edit, &crawl, "{Quadruped}", nullptr));
    CHECK(text_from(extkit_edit_diff, staged.edit)
              .ends_with("+\t{Run {Walk 6 1.8 400}}\n+\t{Quadruped}\n+\t{Injured 2}\n+}\n"));

    const Owned<extkit_findings> found(extkit_edit_check(staged.edit), extkit_findings_free);
    REQUIRE(extkit_findings_count(found) == 1);
    CHECK(std::string(extkit_findings_at(found, 0)->rule) == "injured-out-of-range");
}

TEST_CASE("C says why an edit or a commit is refused", "[c_api][edit]") {
    const StagedEdit staged("{Machine \"m\" {State \"a\" {On \"go\" {To \"b\"}}} {State \"b\"}}\n");
    const extkit_selection missing = staged.query("nothing");
    extkit_findings* why = nullptr;
    CHECK_FALSE(extkit_edit_remove(staged.edit, &missing, &why));
    const Owned<extkit_findings> kept(why, extkit_findings_free);
    CHECK(std::string(extkit_findings_at(kept, 0)->rule) == "no-match");

    const extkit_selection state = staged.query("machine/state[b]");
    const extkit_value truth = {.type = EXTKIT_TYPE_BOOLEAN};
    CHECK_FALSE(extkit_edit_set(staged.edit, &state, &truth, 1, nullptr));
    CHECK(last_error() == "a value in a file is a number or a string");
    CHECK_FALSE(extkit_edit_insert(staged.edit, &state, "{Enter}", 7, nullptr));
    CHECK_FALSE(extkit_edit_remove(staged.edit, nullptr, nullptr));
    CHECK_FALSE(extkit_edit_remove(nullptr, &state, nullptr));

    REQUIRE(extkit_edit_remove(staged.edit, &state, nullptr));
    CHECK_FALSE(extkit_edit_commit(staged.edit, nullptr));
    CHECK(last_error().find("unknown-state") != std::string::npos);
}
