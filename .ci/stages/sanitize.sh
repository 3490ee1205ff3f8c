# The tests with Clang, under AddressSanitizer and UndefinedBehaviorSanitizer. Each file is compiled alone, which
# also shows a missing #include or a shadowed name.
need_build_tools
need clang libclang-rt-dev
configure sanitize
build build-sanitize
ctest --preset sanitize
