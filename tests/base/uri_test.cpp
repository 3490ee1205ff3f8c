#include "base/uri.hpp"

#include "support/catch.hpp"

namespace extkit::test {

TEST_CASE("URIs and paths convert both ways") {
    CHECK(path_of_uri("file:///c%3A/My%20mod/%D0%B6.def") == "C:/My mod/ж.def");
    CHECK(path_of_uri("file://localhost/a/100%") == "/a/100%");
    CHECK(path_of_uri("file://host/share/a") == "//host/share/a");
    CHECK(!path_of_uri("untitled:a"));
    CHECK(!path_of_uri("file:///a%00b"));
    CHECK(uri_of_path("C:/My mod/ж#.def") == "file:///C:/My%20mod/%D0%B6%23.def");
    CHECK(uri_of_path("//host/share/a") == "file://host/share/a");
    CHECK(uri_of_path("a:b/c d") == "a%3Ab/c%20d");
}

}  // namespace extkit::test
