// What an editor needs of the C interface: files in memory, the index, formatting and the length of a place.

#include <array>
#include <map>

#include "c_api/handles.hpp"
#include "support/catch.hpp"

namespace extkit::test {
namespace {

Owned<extkit_workspace> workspace_in_memory(const std::map<std::string, std::string>& files) {
    std::vector<const char*> paths;
    std::vector<const char*> bytes;
    std::vector<uint32_t> lengths;
    for (const auto& [path, text] : files) {
        paths.push_back(path.c_str());
        bytes.push_back(text.data());
        lengths.push_back(static_cast<uint32_t>(text.size()));
    }
    const auto count = static_cast<uint32_t>(files.size());
    return {extkit_workspace_from_memory(paths.data(), bytes.data(), lengths.data(), count, nullptr),
            extkit_workspace_free};
}

Owned<extkit_workspace> van_in_memory() {
    return workspace_in_memory({{"properties/parts.inc", R"((define "weight" {mass %0}))"},
                                {"entity/van/van.def", R"({game_entity (include "/properties/parts.inc")
("weight" args 1200)})"}});
}

}  // namespace

TEST_CASE("C: files in memory include each other, and a value has the length of its place") {
    const auto workspace = van_in_memory();
    const Owned van(extkit_workspace_read(workspace, "res:/entity/van/van.def"), extkit_document_free);
    const extkit_node entity = extkit_node_block(van, EXTKIT_ROOT, "game_entity");
    const extkit_node mass = extkit_node_value(van, extkit_node_block(van, entity, "mass"), 0);
    CHECK(text_from(extkit_node_text, van, mass) == "1200");
    CHECK(extkit_node_length(van, mass) == 4);
    CHECK(extkit_node_length(van, EXTKIT_NO_NODE) == 0);

    std::array<const char*, 2> files{};
    REQUIRE(extkit_workspace_files(workspace, "res:/entity", files.data(), 2) == 1);
    const Owned listed(extkit_workspace_read(workspace, files[0]), extkit_document_free);
    CHECK(extkit_node_block(listed, EXTKIT_ROOT, "game_entity") == entity);
}

TEST_CASE("C: files in memory need plain paths") {
    CHECK(workspace_in_memory({{"../a.set", ""}}).is_null());
    CHECK(last_error() == "`../a.set` is not a path such as `set/a.set`");
    CHECK(extkit_workspace_from_memory(nullptr, nullptr, nullptr, 1, nullptr) == nullptr);
    CHECK_FALSE(workspace_in_memory({}).is_null());
}

TEST_CASE("C: the index finds names, and follows changes") {
    const auto workspace = van_in_memory();
    const char* name = nullptr;
    REQUIRE(extkit_workspace_declared_names(workspace, "entity", &name, 1) == 1);
    const extkit_symbol* symbol = nullptr;
    REQUIRE(extkit_workspace_find_name(workspace, name, "entity", &symbol, 1) == 1);
    CHECK(symbol->name == std::string("van"));
    REQUIRE(extkit_workspace_find_name(workspace, "weight", nullptr, &symbol, 1) == 1);
    CHECK(symbol->kind == std::string("macro"));
    CHECK(symbol->declaration_count == 1);
    REQUIRE(symbol->use_count == 1);
    CHECK(symbol->uses[0]->line == 2);

    REQUIRE(extkit_workspace_set_text(workspace, "res:/entity/van/van.def", "{game_entity}", 13));
    REQUIRE(extkit_workspace_find_name(workspace, "weight", "macro", &symbol, 1) == 1);
    CHECK(symbol->use_count == 0);

    CHECK(extkit_workspace_name_kinds(workspace, nullptr, 0) > 2);
    CHECK(extkit_workspace_find_name(workspace, "van", "entyti", nullptr, 0) == -1);
    CHECK(last_error() == "there is no kind of name `entyti`; did you mean `entity`?");
    CHECK(extkit_workspace_name_kinds(nullptr, nullptr, 0) == -1);
}

TEST_CASE("C: formatting lays a text out, or refuses it with findings") {
    std::array<char, 16> buffer{};
    CHECK(extkit_format("{a   1}", 7, EXTKIT_BRACKETS_ANGLE, nullptr, buffer.data(), 16) == 6);
    CHECK(buffer.data() == std::string("<a 1>\n"));

    extkit_findings* found = nullptr;
    CHECK(extkit_format("{a", 2, EXTKIT_BRACKETS_KEEP, &found, buffer.data(), 16) == -1);
    const Owned findings(found, extkit_findings_free);
    CHECK(buffer[0] == '\0');
    REQUIRE(extkit_findings_count(findings) == 1);
    CHECK(extkit_findings_at(findings, 0)->rule == std::string("unclosed-block"));
    CHECK(extkit_format("", 0, 3, nullptr, nullptr, 0) == -1);
}

}  // namespace extkit::test
