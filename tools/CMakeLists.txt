# The language server, apart from its streams.
add_library(extkit_lsp STATIC)
extkit_add_folders(extkit_lsp lsp)
extkit_configure(extkit_lsp)
target_include_directories(extkit_lsp PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(extkit_lsp PUBLIC extkit::extkit fmt::fmt PRIVATE nlohmann_json::nlohmann_json)

# The commands are a library apart from main(), so that the tests can run them in process.
add_library(extkit_cli STATIC)
extkit_add_folders(extkit_cli cli)
extkit_configure(extkit_cli)
target_include_directories(extkit_cli PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(extkit_cli PUBLIC extkit::extkit fmt::fmt PRIVATE extkit_lsp CLI11::CLI11)

add_executable(extkit cli/main.cpp)
extkit_configure(extkit)
target_link_libraries(extkit PRIVATE extkit_cli)
set_target_properties(extkit PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

add_subdirectory(fuzz EXCLUDE_FROM_ALL)
if(EXTKIT_BUILD_BENCHMARKS)
    add_subdirectory(bench)
endif()
