# Nothing here is built unless it is asked for by name.
add_library(extkit_fuzz_targets STATIC)
extkit_add_folders(extkit_fuzz_targets targets)
extkit_configure(extkit_fuzz_targets)
target_include_directories(extkit_fuzz_targets PUBLIC "${PROJECT_SOURCE_DIR}/tools")
target_link_libraries(extkit_fuzz_targets PUBLIC extkit::extkit)

add_executable(extkit_replay replay.cpp)
extkit_configure(extkit_replay)
target_link_libraries(extkit_replay PRIVATE extkit_fuzz_targets)

if(EXTKIT_BUILD_FUZZERS)
    add_executable(extkit_fuzz fuzzer.cpp)
    extkit_configure(extkit_fuzz)
    target_link_libraries(extkit_fuzz PRIVATE extkit_fuzz_targets)
    target_link_options(extkit_fuzz PRIVATE -fsanitize=fuzzer)
endif()
