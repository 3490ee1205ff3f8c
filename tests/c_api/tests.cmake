extkit_add_tests(c_api_tests extkit::c c_api)

# Windows looks for a DLL beside the program.
if(WIN32)
    add_custom_command(TARGET c_api_tests POST_BUILD VERBATIM
        COMMAND "${CMAKE_COMMAND}" -E copy_if_different "$<TARGET_FILE:extkit_c>" "$<TARGET_FILE_DIR:c_api_tests>")
endif()

if(MINGW)
    set(list_exports "${CMAKE_OBJDUMP};-p")
elseif(UNIX AND NOT APPLE)
    set(list_exports "${CMAKE_NM};--dynamic;--defined-only")
endif()
if(list_exports)
    add_test(NAME c_api_exports COMMAND "${CMAKE_COMMAND}" "-Dlist_exports=${list_exports}"
        "-Dlibrary=$<TARGET_FILE:extkit_c>" "-Dheader=${PROJECT_SOURCE_DIR}/include/extkit/extkit.h"
        -P "${CMAKE_CURRENT_LIST_DIR}/exports.cmake")
endif()
