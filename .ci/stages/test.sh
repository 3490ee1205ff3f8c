# The README's two commands, with GCC, optimised, and with warnings as errors.
need_build_tools
configure default -DEXTKIT_WERROR=ON
tools/test
tools/run speeds samples/human.ext
