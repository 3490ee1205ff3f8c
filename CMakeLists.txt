cmake_minimum_required(VERSION 3.21)
project(extkit VERSION 1.0.0 DESCRIPTION "Reads, checks and runs GEM engine .ext files" LANGUAGES C CXX)

option(EXTKIT_BUILD_TOOLS "Build the extkit program" ${PROJECT_IS_TOP_LEVEL})
option(EXTKIT_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(EXTKIT_WERROR "Treat compiler warnings as errors" OFF)
set(EXTKIT_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)

include(tools/cmake/targets.cmake)
include(tools/cmake/dependencies.cmake)

add_subdirectory(src)
if(EXTKIT_BUILD_TOOLS)
    add_subdirectory(tools)
endif()
if(EXTKIT_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
