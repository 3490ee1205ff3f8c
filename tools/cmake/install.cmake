# What `cmake --install` and CPack deliver. The components are `program`, `c` and `cxx`.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/extkit")

# Installs a library as extkit::NAME, and the pkg-config file `module`, which finds the prefix from its own place.
function(extkit_install_library target name component module summary requires other_libraries)
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
    install(TARGETS ${target} EXPORT ${target} COMPONENT ${component} INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
    install(EXPORT ${target} NAMESPACE extkit:: FILE ${name}-targets.cmake DESTINATION "${package_folder}"
        COMPONENT ${component})

    file(RELATIVE_PATH headers "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
    configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/extkit.pc.in" ${module}.pc @ONLY)
    install(FILES "${PROJECT_BINARY_DIR}/${module}.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig"
        COMPONENT ${component})
endfunction()

# The library is static, so whoever links it links these too.
set(modules ${extkit_system_packages})
list(REMOVE_ITEM modules Threads)
list(JOIN modules " " modules)
string(TOLOWER "${modules}" modules)
extkit_install_library(extkit_core extkit cxx extkit "${PROJECT_DESCRIPTION}" "extkit-runtime ${modules}" -pthread)
extkit_install_library(extkit_runtime runtime cxx extkit-runtime "The runtimes of extkit, without its parser" "" "")
install(DIRECTORY include/ TYPE INCLUDE COMPONENT cxx FILES_MATCHING PATTERN "*.hpp")

if(TARGET extkit_c)
    extkit_install_library(extkit_c c c extkit-c "The C interface of extkit" "" "")
    install(FILES include/extkit/extkit.h DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/extkit" COMPONENT c)
    if(MINGW)
        # From this, Visual Studio's `lib /def` makes an import library of its own kind.
        target_link_options(extkit_c PRIVATE "LINKER:--output-def,${PROJECT_BINARY_DIR}/extkit_c.def")
        install(FILES "${PROJECT_BINARY_DIR}/extkit_c.def" TYPE LIB COMPONENT c)
    endif()
endif()

configure_package_config_file("${CMAKE_CURRENT_LIST_DIR}/extkit-config.cmake.in" extkit-config.cmake
    INSTALL_DESTINATION "${package_folder}" NO_SET_AND_CHECK_MACRO)
write_basic_package_version_file(extkit-config-version.cmake COMPATIBILITY SameMajorVersion)
foreach(component IN ITEMS c cxx)
    install(FILES "${PROJECT_BINARY_DIR}/extkit-config.cmake" "${PROJECT_BINARY_DIR}/extkit-config-version.cmake"
        DESTINATION "${package_folder}" COMPONENT ${component})
endforeach()

if(EXTKIT_BUILD_TOOLS)
    install(TARGETS extkit COMPONENT program)
    install(FILES LICENSE README.md TYPE DOC COMPONENT program OPTIONAL)
    install(DIRECTORY docs samples TYPE DOC COMPONENT program PATTERN "build*" EXCLUDE PATTERN __pycache__ EXCLUDE)
endif()

if(PROJECT_IS_TOP_LEVEL)
    string(TOLOWER "extkit-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" CPACK_PACKAGE_FILE_NAME)
    set(CPACK_VERBATIM_VARIABLES ON)
    set(CPACK_STRIP_FILES ON)
    set(CPACK_GENERATOR TGZ)
    if(WIN32)
        set(CPACK_GENERATOR ZIP)
    endif()
    if(MINGW AND CMAKE_CROSSCOMPILING)
        # The static C++ libraries would suit no compiler but this one.
        set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};extkit;program;/" "${PROJECT_BINARY_DIR};extkit;c;/")
    endif()
    set(CPACK_SOURCE_GENERATOR TGZ)
    set(CPACK_SOURCE_IGNORE_FILES [[/\.git(/|$)]] /node_modules/ /__pycache__/ "^${PROJECT_SOURCE_DIR}/(build[^/]*|dist)/")
    include(CPack)
endif()
