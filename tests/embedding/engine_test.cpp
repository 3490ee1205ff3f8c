// What an engine does with the public interface alone. docs/embedding.md quotes this file.

#include <array>
#include <map>
#include <memory>
#include <string>
#include <utility>

#include "extkit/extkit.hpp"
#include "support/catch.hpp"

namespace {

class Assets : public extkit::FileSystem {
public:
    std::map<std::string, std::string, std::less<>> files;

    Listing list(std::string_view /*folder*/) const override {
        Listing listing;
        for (const auto& [name, bytes] : files) listing.entries.push_back({name});
        return listing;
    }

    Contents read(std::string_view path, std::size_t limit) const override {
        const auto file = files.find(path);
        if (file == files.end()) return {.error = "it is gone"};
        if (file->second.size() > limit) return {.error = "it is too large"};
        return {.bytes = file->second};
    }
};

struct Jetpack {
    double thrust = 0;
    std::int64_t charges = 1;
};

Jetpack read_jetpack(extkit::Reader& reader, extkit::Node extender) {
    static constexpr std::array<std::string_view, 2> keys = {"thrust", "charges"};
    Jetpack jetpack;
    for (const extkit::Node block : extender.blocks()) {
        if (block.is("thrust")) {
            if (reader.count(block, 1, 1, "{thrust N}")) jetpack.thrust = reader.number(block.value(0)).value_or(0);
        } else if (block.is("charges")) {
            if (reader.count(block, 1, 1, "{charges N}")) jetpack.charges = reader.integer(block.value(0)).value_or(1);
        } else {
            reader.unknown_key(block, keys);
        }
    }
    return jetpack;
}

extkit::Loaded<Jetpack> load_jetpack(const extkit::Document& document) {
    extkit::Reader reader(document);
    return reader.finish(read_jetpack(reader, document.root().find("extender", "jetpack")));
}

constexpr extkit::Rule weak_jetpack{.name = "weak-jetpack", .help = "give it a thrust of at least 800"};

void check_jetpack(extkit::Reader& reader) {
    const extkit::Node thrust = reader.document().root().find("extender", "jetpack")["thrust"].value(0);
    if (thrust.number().value_or(800) < 800) reader.report(weak_jetpack, thrust, "this cannot lift a soldier");
}

std::shared_ptr<Assets> make_assets() {
    auto assets = std::make_shared<Assets>();
    assets->files["pack.inc"] = "(define \"pack\"\n\t{extender \"jetpack\" {thrust %0} {charges 3}}\n)\n";
    assets->files["trooper.ext"] = "(include \"pack.inc\")\n(\"pack\" args 500)\n";
    return assets;
}

}  // namespace

TEST_CASE("lookups chain safely") {
    const extkit::Document document = extkit::read_file("samples/human.ext");
    const extkit::Node run = document.root().find("chassis", "foot")["run"];
    const std::optional<double> speed = run["walk"].value(0).number();  // 4.8
    const std::optional<double> none = run["fly"]["high"].value(7).number();
    const auto sprints = extkit::Query("chassis[foot]/*/fast").find(document.root());
    CHECK(speed == 4.8);
    CHECK_FALSE(none);
    CHECK(sprints.size() == 3);
}

TEST_CASE("an engine reads its own files, and reloads one that has changed") {
    const std::shared_ptr<Assets> assets = make_assets();
    extkit::Workspace workspace({assets}, {.standalone = true});
    const extkit::Document before = workspace.read("res:/trooper.ext");

    assets->files["pack.inc"] = R"((define "pack" {extender "jetpack" {thrust (* %0 2)}}))";
    workspace.reload("res:/pack.inc");
    const extkit::Document after = workspace.read("res:/trooper.ext");

    CHECK(load_jetpack(before).value.thrust == 500);
    CHECK(load_jetpack(before).value.charges == 3);
    CHECK(load_jetpack(after).value.thrust == 1000);

    assets->files.erase("pack.inc");
    workspace.reload("res:/pack.inc");
    CHECK_FALSE(workspace.read("res:/trooper.ext").ok());
    assets->files["pack.inc"] = R"((define "pack" {extender "jetpack" {thrust %0}}))";
    workspace.reload("res:/pack.inc");
    CHECK(workspace.read("res:/trooper.ext").ok());
}

TEST_CASE("an engine's own blocks get located findings") {
    const std::shared_ptr<Assets> assets = make_assets();
    assets->files["trooper.ext"] = "(include \"pack.inc\")\n(\"pack\" args lots)\n";
    const auto wrong = load_jetpack(extkit::Workspace({assets}).read("res:/trooper.ext"));
    REQUIRE(wrong.findings.size() == 1);
    CHECK(extkit::to_line(wrong.findings[0]).starts_with("trooper.ext:2:14: error: expected a number"));

    const auto misspelt = load_jetpack(extkit::read_text("{extender \"jetpack\" {thurst 900}}"));
    REQUIRE(misspelt.findings.size() == 1);
    CHECK(misspelt.findings[0].help == "did you mean `thrust`?");
}

TEST_CASE("an engine's own rules are reported, weighed and ignored like ours") {
    const std::shared_ptr<Assets> assets = make_assets();
    extkit::Workspace workspace({assets}, {.standalone = true});
    extkit::CheckOptions options;
    options.rules.emplace_back(check_jetpack);
    options.schemas.push_back(extkit::read_text(R"(
        {Schema {Version 1} {Shape "entity" {Key "extender" {Variants "jetpack"}}}})"));
    const extkit::CheckResult result = extkit::check(workspace, {"res:/"}, options);
    REQUIRE(result.findings.size() == 1);
    CHECK(extkit::to_line(result.findings[0]).starts_with("trooper.ext:2:14: warning: this cannot lift a soldier"));

    options.levels["weak-jetpack"] = extkit::Severity::error;
    CHECK(extkit::has_errors(extkit::check(workspace, {"res:/"}, options).findings));

    workspace.set_text("res:/trooper.ext", "(include \"pack.inc\")\n(\"pack\" args 5) ; extkit: ignore weak-jetpack\n");
    CHECK(extkit::check(workspace, {"res:/"}, options).findings.empty());
}
