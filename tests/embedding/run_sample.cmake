# Runs `command`, which must succeed and print something that matches `expected`.
# CTest's own PASS_REGULAR_EXPRESSION would ignore the exit status.
execute_process(COMMAND ${command} RESULT_VARIABLE status OUTPUT_VARIABLE output)
if(NOT status STREQUAL "0")
    message(FATAL_ERROR "The sample ended with the status `${status}`. It printed:\n${output}")
elseif(NOT output MATCHES "${expected}")
    message(FATAL_ERROR "The sample's output does not match `${expected}`:\n${output}")
endif()
