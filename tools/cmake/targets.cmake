# What every target of ours has in common.

# For test code, which would take far longer to optimise than to run.
if(MINGW)
    set(extkit_unoptimised -O1)  # Its ar and ld crawl over the many sections of code that has nothing inlined.
elseif(NOT MSVC)
    set(extkit_unoptimised -O0)
endif()

# Adds all C++ sources at or below the given folders, but for `main.cpp`: a layer is a folder, so there is no list to
# keep in step. A unity build compiles the files of a folder or a layer together, so their private names must differ.
function(extkit_add_folders target)
    list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    target_sources(${target} PRIVATE ${sources})
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    # Parsing these is half of the time that a file takes by itself.
    if(EXTKIT_PRECOMPILE AND NOT CMAKE_UNITY_BUILD)
        target_precompile_headers(${target} PRIVATE <algorithm> <array> <chrono> <cmath> <filesystem> <functional> <map>
            <memory> <mutex> <optional> <random> <set> <span> <sstream> <string> <unordered_map> <unordered_set> <vector>)
    endif()
    # The macros of the system's headers must not reach other files.
    list(FILTER sources EXCLUDE REGEX "_(posix|windows)\\.cpp$")
    foreach(source IN LISTS sources)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(RELATIVE_PATH folder BASE_DIRECTORY "${PROJECT_SOURCE_DIR}")
        if(EXTKIT_UNITY_BY_LAYER)
            # Most layers have so few tests that they share one group.
            string(REGEX MATCH "^(tests/check|tests/load|tests|[^/]+/[^/]+)" folder "${folder}")
        endif()
        string(MAKE_C_IDENTIFIER "${folder}" group)
        set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${group})
    endforeach()
endfunction()

# Sets the language level, warnings and sanitizers, and opens the private headers.
function(extkit_configure target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/src" "${PROJECT_SOURCE_DIR}")
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /utf-8 /permissive- /bigobj /Zc:__cplusplus
            $<$<BOOL:${EXTKIT_WERROR}>:/WX>)
        target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS NOMINMAX)
    else()
        target_compile_options(${target} PRIVATE
            -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
            $<$<BOOL:${EXTKIT_WERROR}>:-Werror>
            # GCC 12 reports overlaps that cannot happen inside std::string (GCC bug 105329).
            $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>
            # A group of files can have more sections than a plain COFF object holds.
            $<$<BOOL:${MINGW}>:-Wa,-mbig-obj>
            # Files that are compiled together would shadow each other's private names.
            $<$<BOOL:${CMAKE_UNITY_BUILD}>:-Wno-shadow>)
    endif()
    if(EXTKIT_SANITIZE)
        target_compile_options(${target} PRIVATE
            -fsanitize=${EXTKIT_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
        target_link_options(${target} PUBLIC -fsanitize=${EXTKIT_SANITIZE})
    endif()
endfunction()

# Builds the `.ext` files of `folder` into the target, through `source`, which includes "built_in_data.inc".
# After an edit to one of the files, only that source is compiled again.
function(extkit_embed target source folder)
    file(GLOB files CONFIGURE_DEPENDS "${folder}/*.ext")
    list(TRANSFORM files REPLACE "^.*/(.*)\\.ext$" "\\1" OUTPUT_VARIABLE names)
    list(SORT names)
    set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed.cmake")
    set(table "${CMAKE_CURRENT_BINARY_DIR}/generated/built_in_data.inc")
    add_custom_command(OUTPUT "${table}" DEPENDS "${script}" ${files} VERBATIM
        COMMAND "${CMAKE_COMMAND}" "-Dfolder=${folder}" "-Dnames=${names}" "-Doutput=${table}" -P "${script}")
    add_custom_target(extkit_data DEPENDS "${table}")
    add_dependencies(${target} extkit_data)
    set_source_files_properties("${source}" PROPERTIES OBJECT_DEPENDS "${table}" SKIP_UNITY_BUILD_INCLUSION ON)
    target_include_directories(${target} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")
endfunction()

# Gives `source`, which includes "source_digest.inc", a digest of all files in the other arguments, which are folders.
# It comes after `extkit_embed`, and is made together with that.
function(extkit_digest source)
    list(TRANSFORM ARGN APPEND "/*.?pp" OUTPUT_VARIABLE code)
    list(TRANSFORM ARGN APPEND "/*.ext" OUTPUT_VARIABLE data)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${code} ${data})
    set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/digest.cmake")
    set(list "${CMAKE_CURRENT_BINARY_DIR}/generated/digested_files.txt")
    set(digest "${CMAKE_CURRENT_BINARY_DIR}/generated/source_digest.inc")
    file(CONFIGURE OUTPUT "${list}" CONTENT "@files@" @ONLY NEWLINE_STYLE UNIX)
    add_custom_command(OUTPUT "${digest}" DEPENDS "${script}" "${list}" ${files} VERBATIM
        COMMAND "${CMAKE_COMMAND}" "-Dlist=${list}" "-Doutput=${digest}" -P "${script}")
    add_custom_target(extkit_source_digest DEPENDS "${digest}")
    add_dependencies(extkit_data extkit_source_digest)
    set_source_files_properties("${source}" PROPERTIES OBJECT_DEPENDS "${digest}" SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
