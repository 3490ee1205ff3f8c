# Each dependency is taken from the system when it is there, and fetched at a pinned version when it is not.
include(FetchContent)
if(POLICY CMP0135)
    cmake_policy(SET CMP0135 NEW)
endif()

# Downloads a tagged release and adds it to the build, outside `all` and our install.
function(extkit_fetch name repository tag)
    FetchContent_Declare(${name} URL "https://github.com/${repository}/archive/refs/tags/${tag}.tar.gz"
        SOURCE_SUBDIR added-below)
    FetchContent_MakeAvailable(${name})
    set(CMAKE_POSITION_INDEPENDENT_CODE ON)
    set(CMAKE_POLICY_VERSION_MINIMUM 3.5)
    set(BUILD_SHARED_LIBS OFF)
    add_subdirectory("${${name}_SOURCE_DIR}" "${${name}_BINARY_DIR}" EXCLUDE_FROM_ALL)
endfunction()

find_package(Threads REQUIRED)

find_package(pegtl 3.2 QUIET)
if(NOT TARGET taocpp::pegtl)
    extkit_fetch(pegtl taocpp/PEGTL 3.2.7)
endif()

find_package(fmt 9 QUIET)
if(NOT TARGET fmt::fmt)
    extkit_fetch(fmt fmtlib/fmt 9.1.0)
endif()

find_package(nlohmann_json 3.11 QUIET)
if(NOT TARGET nlohmann_json::nlohmann_json)
    extkit_fetch(json nlohmann/json v3.11.2)
endif()

find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
    pkg_check_modules(minizip QUIET IMPORTED_TARGET minizip)
endif()

if(EXTKIT_BUILD_TOOLS)
    find_package(CLI11 2.1 QUIET)
    if(NOT TARGET CLI11::CLI11)
        extkit_fetch(cli11 CLIUtils/CLI11 v2.1.2)
    endif()
endif()

if(EXTKIT_BUILD_TESTS)
    find_package(Catch2 QUIET)
    if(NOT TARGET Catch2::Catch2WithMain)
        extkit_fetch(catch2 catchorg/Catch2 v3.5.4)
    endif()
endif()
