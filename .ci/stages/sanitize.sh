# The tests with Clang, under AddressSanitizer and UndefinedBehaviorSanitizer. Each file is compiled alone, which
# also shows a shadowed name, or a missing #include other than of the precompiled standard headers.
need_build_tools
need clang libclang-rt-dev
configure sanitize
build build-sanitize
ctest --preset sanitize
