# Each dependency is taken from the system when it is there, and fetched at a pinned version when it is not.
# Either way it goes by its usual target name. A fetched project's own CMake files are not run, so it adds no options,
# tests or install rules to the build, and its names stay within this folder.
include(FetchContent)
if(POLICY CMP0135)
    cmake_policy(SET CMP0135 NEW)
endif()

# What the installed library needs from the system, and the fetched code that it holds instead.
set(extkit_system_packages Threads)
set(extkit_bundled_objects "")

# Downloads a release from GitHub, and offers the headers in its folder `headers` as `target`. Sets `source` to its top.
function(extkit_fetch target name archive headers sha256)
    FetchContent_Declare(${name} URL "https://github.com/${archive}" URL_HASH SHA256=${sha256} SOURCE_SUBDIR not-added)
    FetchContent_MakeAvailable(${name})
    FetchContent_GetProperties(${name} SOURCE_DIR source)
    add_library(${target} INTERFACE IMPORTED)
    target_include_directories(${target} INTERFACE "${source}/${headers}")
    set(source "${source}" PARENT_SCOPE)
endfunction()

# Compiles sources of the fetched `dependency`, to go into our own library.
function(extkit_bundle name dependency)
    add_library(${name} OBJECT ${ARGN})
    target_link_libraries(${name} PRIVATE ${dependency})
    target_compile_options(${name} PRIVATE $<$<BOOL:${MSVC}>:/utf-8>)  # fmt refuses to compile without it.
    set_target_properties(${name} PROPERTIES UNITY_BUILD OFF CXX_STANDARD 20
        POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden)
    set(extkit_bundled_objects ${extkit_bundled_objects} "$<TARGET_OBJECTS:${name}>" PARENT_SCOPE)
endfunction()

# A project that includes ours may have the target already.
macro(extkit_find target)
    if(NOT TARGET ${target})
        find_package(${ARGN} QUIET)
    endif()
endmacro()

find_package(Threads REQUIRED)

extkit_find(taocpp::pegtl pegtl 3.2)
if(NOT TARGET taocpp::pegtl)
    extkit_fetch(taocpp::pegtl pegtl taocpp/PEGTL/archive/refs/tags/3.2.7.tar.gz include
        d6cd113d8bd14e98bcbe7b7f8fc1e1e33448dc359e8cd4cca30e034ec2f0642d)
endif()

extkit_find(nlohmann_json::nlohmann_json nlohmann_json 3.11)
if(NOT TARGET nlohmann_json::nlohmann_json)
    extkit_fetch(nlohmann_json::nlohmann_json json nlohmann/json/archive/refs/tags/v3.11.2.tar.gz include
        d69f9deb6a75e2580465c6c4c5111b89c4dc2fa94e3a85fcd2ffcd9a143d9273)
endif()

extkit_find(FastFloat::fast_float FastFloat)
if(NOT TARGET FastFloat::fast_float)
    extkit_fetch(FastFloat::fast_float fast_float fastfloat/fast_float/archive/refs/tags/v8.1.0.tar.gz include
        4bfabb5979716995090ce68dce83f88f99629bc17ae280eae79311c5340143e1)
endif()

extkit_find(fmt::fmt fmt 9)
if(TARGET fmt::fmt)
    list(APPEND extkit_system_packages fmt)
else()
    extkit_fetch(fmt::fmt fmt fmtlib/fmt/archive/refs/tags/12.2.0.tar.gz include
        8b852bb5aa6e7d8564f9e81394055395dd1d1936d38dfd3a17792a02bebd7af0)
    extkit_bundle(extkit_fmt fmt::fmt "${source}/src/format.cc")
endif()

extkit_find(ZLIB::ZLIB ZLIB)
if(TARGET ZLIB::ZLIB)
    list(APPEND extkit_system_packages ZLIB)
else()
    extkit_fetch(ZLIB::ZLIB zlib madler/zlib/releases/download/v1.3.1/zlib-1.3.1.tar.gz .
        9a93b2b7dfdac77ceba5a558a580e74667dd6fede4585b91eefb60f03b72df23)
    # The prefix keeps this zlib apart from one that the host program links.
    target_compile_definitions(ZLIB::ZLIB INTERFACE Z_PREFIX)
    set(files adler32 crc32 deflate inffast inflate inftrees trees zutil)
    list(TRANSFORM files REPLACE ".+" "${source}/\\0.c")
    extkit_bundle(extkit_zlib ZLIB::ZLIB ${files})
endif()

if(EXTKIT_BUILD_TOOLS)
    extkit_find(CLI11::CLI11 CLI11 2.1)
    if(NOT TARGET CLI11::CLI11)
        extkit_fetch(CLI11::CLI11 cli11 CLIUtils/CLI11/archive/refs/tags/v2.1.2.tar.gz include
            26291377e892ba0e5b4972cdfd4a2ab3bf53af8dac1f4ea8fe0d1376b625c8cb)
    endif()
endif()

if(EXTKIT_BUILD_TESTS)
    extkit_find(Catch2::Catch2WithMain Catch2)
    if(NOT TARGET Catch2::Catch2WithMain)
        extkit_fetch(Catch2::Catch2WithMain catch2 catchorg/Catch2/archive/refs/tags/v2.13.10.tar.gz single_include
            d54a712b7b1d7708bc7a819a8e6e47b2fde9536f487b89ccbca295072a7d9943)
        file(CONFIGURE OUTPUT catch_main.cpp CONTENT "#define CATCH_CONFIG_MAIN\n#include <catch2/catch.hpp>\n")
        add_library(extkit_catch_main STATIC "${PROJECT_BINARY_DIR}/catch_main.cpp")
        target_include_directories(extkit_catch_main SYSTEM PRIVATE "${source}/single_include")
        target_compile_features(extkit_catch_main PRIVATE cxx_std_20)
        target_compile_options(extkit_catch_main PRIVATE ${extkit_unoptimised})
        target_link_libraries(Catch2::Catch2WithMain INTERFACE extkit_catch_main)
    endif()
endif()
