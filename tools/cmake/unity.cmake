# With CMAKE_UNITY_BUILD the files of a folder are compiled together, so that headers are read and templates are
# instantiated once. Files that use the same private name go into different groups.

# The names that a file declares in its unnamed namespaces or as aliases. clang-format starts these in column 1.
function(extkit_private_names file result)
    file(READ "${file}" text)
    string(REGEX REPLACE "[][;]" "{" text "${text}")  # These would upset CMake's lists.
    string(REPLACE "{{nodiscard{{ " "" text "${text}")
    string(REGEX MATCHALL "\nusing [A-Za-z0-9_]+ =" aliases "${text}")
    string(REGEX MATCH "\nnamespace {\n.*\n}  // namespace\n" unnamed "${text}")
    string(REGEX MATCHALL "\n[A-Za-z][^\n({=]*" declarations "${unnamed}")
    list(APPEND declarations ${aliases})
    list(FILTER declarations EXCLUDE REGEX "^\n(namespace|template|public|protected|private|using [^=]*$)")
    list(TRANSFORM declarations REPLACE "( final| : .*| =| )+$" "")
    list(TRANSFORM declarations REPLACE "^.*[^A-Za-z0-9_]" "")
    set(${result} ${declarations} PARENT_SCOPE)
endfunction()

# Puts each source into the first group of its folder that has none of its private names.
function(extkit_group_sources target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
    # The macros of the system's headers must not reach other files.
    list(FILTER ARGN EXCLUDE REGEX "_(posix|windows)\\.cpp$")
    foreach(file IN LISTS ARGN)
        extkit_private_names("${file}" names)
        list(REMOVE_DUPLICATES names)
        file(RELATIVE_PATH path "${PROJECT_SOURCE_DIR}" "${file}")
        cmake_path(GET path PARENT_PATH folder)
        string(MAKE_C_IDENTIFIER "${folder}" folder)
        foreach(number RANGE 1 99)
            set(group ${folder}_${number})
            set(free_names "${names}")
            list(REMOVE_ITEM free_names ${names_in_${group}})
            if(free_names STREQUAL "${names}")
                break()
            endif()
        endforeach()
        list(APPEND names_in_${group} ${names})
        set_source_files_properties("${file}" PROPERTIES UNITY_GROUP ${group})
    endforeach()
endfunction()
