extkit_add_tests(embedding_tests extkit::extkit embedding)

# Each public header compiles alone, as in an engine without exceptions and RTTI. Once a checkout is enough.
if(NOT EXTKIT_SANITIZE AND NOT CMAKE_CROSSCOMPILING)
    add_library(lone_headers OBJECT)
    file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/include"
        "${PROJECT_SOURCE_DIR}/include/*.hpp")
    foreach(header IN LISTS headers)
        file(CONFIGURE OUTPUT "lone/${header}.cpp" CONTENT "#include <${header}>\n")
        target_sources(lone_headers PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/lone/${header}.cpp")
    endforeach()
    target_include_directories(lone_headers PRIVATE "${PROJECT_SOURCE_DIR}/include")
    target_compile_features(lone_headers PRIVATE cxx_std_20)
    target_compile_options(lone_headers PRIVATE ${extkit_unoptimised}
        "$<IF:$<BOOL:${MSVC}>,/EHs-c-;/GR-,-fno-exceptions;-fno-rtti>")
    set_target_properties(lone_headers PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
endif()

# Runs a sample from the top of the checkout. It must succeed, and what it prints must match `expected`.
function(extkit_test_sample name expected program)
    set(command ${CMAKE_CROSSCOMPILING_EMULATOR} "$<TARGET_FILE:${program}>" ${ARGN})
    add_test(NAME ${name} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" COMMAND "${CMAKE_COMMAND}" "-Dcommand=${command}"
        "-Dexpected=${expected}" -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/run_sample.cmake")
endfunction()

set(samples "${PROJECT_SOURCE_DIR}/samples/embed")
set(walk_rate "(^|\n)1\\.06667\r?\n")

foreach(sample IN ITEMS cpp game_loop)
    add_executable(sample_${sample} "${samples}/${sample}/main.cpp")
    extkit_configure(sample_${sample})
    target_link_libraries(sample_${sample} PRIVATE extkit::extkit)
    target_compile_options(sample_${sample} PRIVATE ${extkit_unoptimised})
endforeach()
# The sample also shows that the library serves a program that is built without these.
if(NOT MSVC AND NOT EXTKIT_SANITIZE)
    target_compile_options(sample_game_loop PRIVATE -fno-exceptions -fno-rtti)
endif()
extkit_test_sample(sample_cpp "${walk_rate}" sample_cpp samples/human.ext)
extkit_test_sample(sample_game_loop "saved.*loaded.*plays chew.*plays wave.*dance. is new.*plays twirl.*with novel"
    sample_game_loop samples/embed/game_loop/household.ext samples/embed/game_loop/edited.ext)

add_executable(sample_c "${samples}/c/main.c")
target_link_libraries(sample_c PRIVATE extkit::c)
set_target_properties(sample_c PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
if(NOT MSVC)
    target_compile_options(sample_c PRIVATE -Wall -Wextra -Wpedantic $<$<BOOL:${EXTKIT_WERROR}>:-Werror>)
endif()
if(EXTKIT_SANITIZE)
    set_target_properties(sample_c PROPERTIES LINKER_LANGUAGE CXX)  # The library needs the sanitizers' C++ parts.
endif()
extkit_test_sample(sample_c "${walk_rate}" sample_c samples/human.ext)

find_package(Python3 3.9 QUIET COMPONENTS Interpreter)
if(Python3_FOUND AND NOT EXTKIT_SANITIZE AND NOT CMAKE_CROSSCOMPILING)
    extkit_test_sample(sample_python "${walk_rate}" Python3::Interpreter "${samples}/python/embed.py"
        "$<TARGET_FILE:extkit_c>" samples/human.ext)
endif()
