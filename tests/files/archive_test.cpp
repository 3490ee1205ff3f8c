#include "files/archive.hpp"

#include "support/catch.hpp"
#include "support/temp_folder.hpp"
#include "support/zip.hpp"

using namespace extkit;
using test::zip;

namespace {

constexpr std::size_t roomy = 128U << 20U;

std::string listing_of(const OpenedArchive& archive, std::string_view folder = "") {
    std::string names;
    for (const auto& entry : archive.files->list(folder).entries) names += entry.name + (entry.is_folder ? "/ " : " ");
    return names;
}

/// The bytes of an entry, or why there are none.
std::string entry_of(const OpenedArchive& archive, std::string_view path) {
    const FileSystem::Contents contents = archive.files->read(path, roomy);
    return contents.bytes + contents.error;
}

}  // namespace

TEST_CASE("stored and deflated entries are read, from Zip64 too") {
    const auto format = GENERATE(test::ZipFormat::classic, test::ZipFormat::zip64);
    const OpenedArchive archive = open_archive_bytes(
        zip({{"set/", ""}, {"set\\b.set", "{b}", false}, {"./set/a.set", "{a}"}, {"\xEC\xEE\xE4.ext", ""}}, format),
        "x.pak");
    CHECK(archive.error.empty());
    CHECK(listing_of(archive) == "set/ мод.ext ");
    CHECK(listing_of(archive, "set") == "a.set b.set ");
    CHECK(entry_of(archive, "set/a.set") == "{a}");
    CHECK(entry_of(archive, "set/b.set") == "{b}");
    CHECK(entry_of(archive, "set/c.set") == "the archive has no such entry");
    CHECK(archive.files->display_name("set/a.set") == "x.pak/set/a.set");
}

TEST_CASE("the start of an entry is read without the rest") {
    const bool deflated = GENERATE(false, true);
    std::string reported;
    const OpenedArchive archive = open_archive_bytes(zip({{"mesh", "EPLY" + std::string(5000, 'x'), deflated}}),
                                                     "x.pak", [&](const std::string& name) { reported += name; });
    CHECK(archive.files->read_start("mesh", 6).bytes == "EPLYxx");
    CHECK(archive.files->read_start("mesh", 9000).bytes.size() == 5004);
    CHECK(archive.files->read_start("other", 6).error == "the archive has no such entry");
    CHECK(reported.empty());
}

TEST_CASE("of a repeated entry the last wins") {
    const OpenedArchive archive = open_archive_bytes(zip({{"a", "first"}, {"b", ""}, {"a", "last"}}), "x.pak");
    CHECK(listing_of(archive) == "a b ");
    CHECK(entry_of(archive, "a") == "last");
}

TEST_CASE("the last entry wins in any letter case") {
    const auto [first, last] = GENERATE(std::pair("set/a", "set/A"), std::pair("set/A", "set/a"),
                                        std::pair("set/a", "SET/a"), std::pair("SET/a", "set/a"));
    const OpenedArchive archive = open_archive_bytes(zip({{first, "first"}, {last, "last"}}), "x.pak");
    CHECK(archive.files->list("").entries.size() == 1);
    CHECK(entry_of(archive, "set/a") == "last");
    CHECK(archive.files->display_name("set/a") == std::string("x.pak/") + last);
    CHECK(replaced_entries(*archive.files, "set/a") == std::vector{std::string("x.pak/") + first});
}

TEST_CASE("a damaged entry is refused, and its neighbour is still read") {
    const OpenedArchive archive =
        open_archive_bytes(zip({{.name = "a", .bytes = "{a}", .claimed_size = 9}, {"b", "{b}"}}), "x.pak");
    CHECK(entry_of(archive, "a") == "the archive is damaged: the entry does not unpack to its size");
    CHECK(entry_of(archive, "b") == "{b}");
}

TEST_CASE("an entry is read whatever its checksum, and a wrong one is reported once") {
    const bool deflated = GENERATE(false, true);
    std::string reported;
    const OpenedArchive archive =
        open_archive_bytes(zip({{.name = "zero", .bytes = "{z}", .deflated = deflated, .claimed_checksum = 0},
                                {.name = "wrong", .bytes = "{w}", .deflated = deflated, .claimed_checksum = 7}}),
                           "x.pak", [&](const std::string& name) { reported += name; });
    CHECK(entry_of(archive, "zero") + entry_of(archive, "wrong") + entry_of(archive, "wrong") == "{z}{w}{w}");
    CHECK(reported == "x.pak/wrong");
}

TEST_CASE("an entry that the game cannot unpack says how to pack it again") {
    const OpenedArchive archive = open_archive_bytes(zip({{.name = "a", .claimed_method = 14},
                                                          {.name = "b", .claimed_method = 9},
                                                          {.name = "c", .claims_encryption = true}}),
                                                     "x.pak");
    CHECK(entry_of(archive, "a") ==
          "it is packed with LZMA, which the game does not read; pack it again with Deflate or Store");
    CHECK(entry_of(archive, "b").starts_with("it is packed with Deflate64,"));
    CHECK(entry_of(archive, "c") == "it is encrypted; pack it again without a password");
}

TEST_CASE("an archive can be replaced while it is mounted, and is then never misread") {
    const test::TempFolder folder = {{"x.pak", zip({{"a", "{old}", false}})},
                                     {"new.pak", zip({{"a", "{new}", false}, {"b", ""}})}};
    const OpenedArchive used = open_archive(folder.path("x.pak"), "x.pak");
    const OpenedArchive unused = open_archive(folder.path("x.pak"), "x.pak");
    REQUIRE(entry_of(used, "a") == "{old}");
    std::filesystem::remove(to_path(folder.path("x.pak")));
    CHECK(entry_of(unused, "a") == "no such file or directory");
    std::filesystem::rename(to_path(folder.path("new.pak")), to_path(folder.path("x.pak")));
    CHECK(entry_of(used, "a") == "{old}");
    CHECK(entry_of(unused, "a") == "the archive has changed since it was listed; run the command again");
}

TEST_CASE("the layers beneath a mod see an archive as the mod has listed it") {
    const test::TempFolder folder = {{"x.pak", zip({{"a", "{old}"}})}, {"new.pak", zip({{"a", "{new}"}, {"b", ""}})}};
    ArchiveOpener opener;
    REQUIRE(listing_of(opener.open(folder.path("x.pak"), "x.pak", {})) == "a ");
    std::filesystem::remove(to_path(folder.path("x.pak")));
    std::filesystem::rename(to_path(folder.path("new.pak")), to_path(folder.path("x.pak")));
    const OpenedArchive again = opener.open(folder.path("x.pak"), "x.pak", {});
    CHECK(listing_of(again) == "a ");
    CHECK(entry_of(again, "a") == "the archive has changed since it was listed; run the command again");
}

TEST_CASE("an archive that cannot be opened is not called damaged") {
    const test::TempFolder folder;
    const OpenedArchive archive = open_archive(folder.path("x.pak"), "x.pak");
    CHECK(archive.is_unreadable);
    CHECK(archive.error == "no such file or directory");
}

#ifdef __linux__

TEST_CASE("archives hold no descriptors") {
    const auto descriptors = [] { return std::distance(std::filesystem::directory_iterator("/proc/self/fd"), {}); };
    const test::TempFolder folder = {{"x.pak", zip({{"a", "{a}"}})}};
    const auto before = descriptors();
    const OpenedArchive archive = open_archive(folder.path("x.pak"), "x.pak");
    CHECK(entry_of(archive, "a") == "{a}");
    CHECK(descriptors() == before);
}

#endif

TEST_CASE("an archive that is cut anywhere says so") {
    const std::string whole = zip({{"a", "{a}"}, {"b", "{b}"}});
    for (std::size_t size = 0; size < whole.size(); ++size) {
        CAPTURE(size);
        CHECK_FALSE(open_archive_bytes(whole.substr(0, size), "x.pak").error.empty());
    }
}

TEST_CASE("an entry cannot lead out of its archive") {
    const std::string name = GENERATE("../a", "..\\a", "/a", "\\a", "set/../../a", "./../a", "C:/a", "c:a");
    const OpenedArchive archive = open_archive_bytes(zip({{name, "{a}"}, {"b", "{b}"}}), "x.pak");
    CHECK(archive.error.ends_with("leads out of it and is ignored"));
    CHECK(listing_of(archive) == "b ");
}

TEST_CASE("an entry that lies too deep is ignored") {
    std::string name = "a";
    for (int level = 0; level < 33; ++level) name += "/a";
    const OpenedArchive archive = open_archive_bytes(zip({{name, ""}, {"b", ""}}), "x.pak");
    CHECK(archive.error.ends_with("lies over 32 folders deep and is ignored"));
    CHECK(listing_of(archive) == "b ");
}

TEST_CASE("bytes in front of an archive, and after it, do no harm") {
    const OpenedArchive archive = open_archive_bytes("stub" + zip({{"a", "{a}"}}) + "a comment", "x.pak");
    CHECK(archive.error.empty());
    CHECK(entry_of(archive, "a") == "{a}");
}

TEST_CASE("entries and directories that are larger than the read buffer are read whole") {
    std::vector<test::Packed> entries;
    std::string text;
    for (unsigned i = 0; i < 20'000; ++i) text += std::to_string(i * 2654435761U);
    entries.reserve(602);
    for (int i = 0; i < 600; ++i) entries.push_back({std::to_string(i), std::to_string(i), false});
    entries.insert(entries.end(), {{"deflated", text}, {"stored", text, false}});
    const OpenedArchive archive = open_archive_bytes(zip(entries), "x.pak");
    CHECK(archive.files->list("").entries.size() == 602);
    CHECK(entry_of(archive, "599") == "599");
    CHECK((entry_of(archive, "deflated") == text && entry_of(archive, "stored") == text));
}

TEST_CASE("a zip bomb is refused without being inflated") {
    const std::string blanks(2U << 20U, ' ');
    SECTION("one that packs too well") {
        CHECK(entry_of(open_archive_bytes(zip({{"a", blanks}}), "x.pak"), "a") ==
              "it inflates to over 500 times its size, as a zip bomb does");
    }
    SECTION("one that claims a terabyte") {
        const std::string bytes = zip({{.name = "a", .claimed_size = 1ULL << 40U}}, test::ZipFormat::zip64);
        CHECK(entry_of(open_archive_bytes(bytes, "x.pak"), "a").find("limit") != std::string::npos);
    }
    SECTION("one that claims less than it holds") {
        const std::string bytes = zip({{.name = "a", .bytes = blanks, .claimed_size = 10}});
        CHECK(entry_of(open_archive_bytes(bytes, "x.pak"), "a").starts_with("the archive is damaged"));
    }
    SECTION("one whose entries share their data") {
        const std::string bytes = zip({{.name = "a", .bytes = blanks, .aliases = 9}});
        const OpenedArchive archive = open_archive_bytes(bytes, "x.pak");
        CHECK(archive.error == "its entries overlap, as those of a zip bomb do");
        CHECK(listing_of(archive).empty());
    }
}
