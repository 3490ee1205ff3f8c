# One program a library, so that the runtime tests prove that the runtimes link without the parser.
function(extkit_add_tests target library)
    add_executable(${target})
    extkit_configure(${target})
    extkit_add_folders(${target} ${ARGN})
    target_include_directories(${target} PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
    target_link_libraries(${target} PRIVATE ${library} Catch2::Catch2WithMain)
    target_compile_options(${target} PRIVATE ${extkit_unoptimised})
    add_test(NAME ${target} COMMAND ${target} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
endfunction()

extkit_add_tests(runtime_tests extkit::runtime model runtime)
extkit_add_tests(library_tests extkit::extkit
    support architecture base diagnostics files syntax workspace expand document schema index load check ide report)
target_link_libraries(library_tests PRIVATE taocpp::pegtl fmt::fmt nlohmann_json::nlohmann_json ZLIB::ZLIB)

include(c_api/tests.cmake)
include(embedding/tests.cmake)

if(EXTKIT_BUILD_TOOLS)
    extkit_add_tests(cli_tests extkit_cli cli)
    target_link_libraries(cli_tests PRIVATE nlohmann_json::nlohmann_json)
    # What main() does about its streams shows only in the real program.
    add_dependencies(cli_tests extkit)
    target_compile_definitions(cli_tests PRIVATE EXTKIT_PROGRAM="$<TARGET_FILE:extkit>")
    extkit_add_tests(lsp_tests extkit_lsp support lsp)
    target_link_libraries(lsp_tests PRIVATE ZLIB::ZLIB)
endif()
