cmake_minimum_required(VERSION 3.21)
project(embed LANGUAGES C)

# extkit comes from an installed package, or from git with -DEXTKIT_GIT_URL=... and, if need be, -DEXTKIT_GIT_TAG=...
if(EXTKIT_GIT_URL)
    set(EXTKIT_GIT_TAG HEAD CACHE STRING "The commit, tag or branch of extkit")
    include(FetchContent)
    FetchContent_Declare(extkit GIT_REPOSITORY "${EXTKIT_GIT_URL}" GIT_TAG "${EXTKIT_GIT_TAG}")
    FetchContent_MakeAvailable(extkit)
else()
    find_package(extkit 1 REQUIRED COMPONENTS c)
endif()

add_executable(embed main.c)
target_link_libraries(embed PRIVATE extkit::c)

if(WIN32)
    add_custom_command(TARGET embed POST_BUILD VERBATIM
        COMMAND "${CMAKE_COMMAND}" -E copy_if_different "$<TARGET_FILE:extkit::c>" "$<TARGET_FILE_DIR:embed>")
endif()
