# The tests with Clang, under AddressSanitizer and UndefinedBehaviorSanitizer.
need_build_tools
need clang libclang-rt-dev
configure sanitize
build build-sanitize
ctest --preset sanitize
