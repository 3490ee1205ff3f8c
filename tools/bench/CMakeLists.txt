find_package(benchmark REQUIRED)
find_package(ZLIB REQUIRED)

add_executable(extkit_bench_launcher launcher/main.cpp)
extkit_configure(extkit_bench_launcher)

file(GLOB sources CONFIGURE_DEPENDS *.cpp harness/*.cpp)
add_executable(extkit_bench ${sources})
extkit_configure(extkit_bench)
# Apart, so that no baseline is compiled with another or with what it is compared to.
set_target_properties(extkit_bench PROPERTIES UNITY_BUILD OFF)
target_include_directories(extkit_bench PRIVATE "${PROJECT_SOURCE_DIR}/tools")
target_link_libraries(extkit_bench PRIVATE extkit_cli extkit_lsp benchmark::benchmark ZLIB::ZLIB)
target_compile_definitions(extkit_bench PRIVATE
    EXTKIT_PROGRAM="$<TARGET_FILE:extkit>" EXTKIT_LAUNCHER="$<TARGET_FILE:extkit_bench_launcher>")
add_dependencies(extkit_bench extkit extkit_bench_launcher)

# A baseline is one file in baselines/. Without its library, its rows say that they were not measured.
function(extkit_add_baseline name found)
    if(found)
        target_sources(extkit_bench PRIVATE baselines/${name}.cpp)
        target_link_libraries(extkit_bench PRIVATE ${ARGN})
    else()
        message(NOTICE "The ${name} baseline is left out: its library was not found")
    endif()
endfunction()

find_package(RapidJSON QUIET)
extkit_add_baseline(rapidjson "${RapidJSON_FOUND}")
# RapidJSON 1.1.0 has an ill-formed template that is never used, and that Clang refuses from version 19 on.
set_source_files_properties(baselines/rapidjson.cpp PROPERTIES
    COMPILE_OPTIONS $<$<CXX_COMPILER_ID:Clang>:-fdelayed-template-parsing>)
find_package(simdjson QUIET)
extkit_add_baseline(simdjson "${simdjson_FOUND}" simdjson::simdjson)
find_package(Boost 1.81 QUIET CONFIG)
extkit_add_baseline(boost_msm "${Boost_FOUND}" Boost::headers)
extkit_add_baseline(boost_geometry "${Boost_FOUND}" Boost::headers)
find_package(Qt6 QUIET COMPONENTS Scxml)
extkit_add_baseline(qt_scxml "${Qt6Scxml_FOUND}" Qt6::Scxml)
