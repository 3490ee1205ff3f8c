# The typed models and the runtimes. They link without the parser and need only the standard library.
add_library(extkit_runtime STATIC version.cpp)
add_library(extkit::runtime ALIAS extkit_runtime)
extkit_configure(extkit_runtime)
extkit_add_folders(extkit_runtime model runtime)
target_include_directories(extkit_runtime PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS EXTKIT_VERSION="${PROJECT_VERSION}")

# Everything from bytes to reports.
add_library(extkit_core STATIC)
add_library(extkit::extkit ALIAS extkit_core)
extkit_configure(extkit_core)
extkit_add_folders(extkit_core base diagnostics files syntax workspace expand document schema index load check ide report)
extkit_embed(extkit_core base/built_in_data.cpp "${PROJECT_SOURCE_DIR}/grammar/schema")
extkit_digest(base/release.cpp "${CMAKE_CURRENT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/grammar" "${PROJECT_SOURCE_DIR}/include")
target_sources(extkit_core PRIVATE ${extkit_bundled_objects})
# The installed library needs only the compiled libraries that it has not taken in.
target_link_libraries(extkit_core PUBLIC extkit_runtime PRIVATE
    "$<BUILD_INTERFACE:taocpp::pegtl;nlohmann_json::nlohmann_json;FastFloat::fast_float;fmt::fmt;ZLIB::ZLIB>")
foreach(package IN LISTS extkit_system_packages)
    target_link_libraries(extkit_core PRIVATE ${package}::${package})
endforeach()

set_target_properties(extkit_runtime extkit_core PROPERTIES
    POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

add_subdirectory(c_api)
