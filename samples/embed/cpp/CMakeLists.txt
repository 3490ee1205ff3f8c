cmake_minimum_required(VERSION 3.21)
project(embed LANGUAGES CXX)

# extkit comes from an installed package, or from git with -DEXTKIT_GIT_URL=... and, if need be, -DEXTKIT_GIT_TAG=...
if(EXTKIT_GIT_URL)
    set(EXTKIT_GIT_TAG HEAD CACHE STRING "The commit, tag or branch of extkit")
    include(FetchContent)
    FetchContent_Declare(extkit GIT_REPOSITORY "${EXTKIT_GIT_URL}" GIT_TAG "${EXTKIT_GIT_TAG}")
    FetchContent_MakeAvailable(extkit)
else()
    find_package(extkit 1 REQUIRED)
endif()

add_executable(embed main.cpp)
target_link_libraries(embed PRIVATE extkit::extkit)
