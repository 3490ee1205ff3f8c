# The C interface: a shared library that holds all the rest and exports only what extkit.h declares.
add_library(extkit_c SHARED)
add_library(extkit::c ALIAS extkit_c)
extkit_configure(extkit_c)
extkit_add_folders(extkit_c "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_definitions(extkit_c PRIVATE EXTKIT_BUILDING_C_API)
target_include_directories(extkit_c PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
target_link_libraries(extkit_c PRIVATE "$<BUILD_INTERFACE:extkit_core>")
set_target_properties(extkit_c PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON
    INTERFACE_COMPILE_FEATURES "")  # Its users need no C++ compiler.

if(NOT PROJECT_IS_TOP_LEVEL AND NOT EXTKIT_INSTALL)
    set_target_properties(extkit_c PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

# Hidden visibility is not enough: the standard library's templates ask to be exported.
if(WIN32)
    set_target_properties(extkit_c PROPERTIES PREFIX "")
else()
    set_target_properties(extkit_c PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
    if(APPLE)
        target_link_options(extkit_c PRIVATE "LINKER:-exported_symbol,_extkit_*")
    else()
        target_link_options(extkit_c PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
        set_target_properties(extkit_c PROPERTIES LINK_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
    endif()
endif()
