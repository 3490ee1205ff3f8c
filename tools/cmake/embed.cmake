# Writes `output`, the C++ table of the `.ext` files in `folder` that `names` lists. It is run with `cmake -P`.
# The texts are arrays, since MSVC limits the length of a string literal.
set(texts "")
set(rows "")
set(number 0)
foreach(name IN LISTS names)
    math(EXPR number "${number} + 1")
    file(READ "${folder}/${name}.ext" hex HEX)
    string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${hex}")
    string(APPEND texts "constexpr char text_${number}[] = {${bytes}'\\0'};\n")
    string(APPEND rows "    {\"${name}\", {text_${number}, sizeof text_${number} - 1}},\n")
endforeach()
file(WRITE "${output}" "${texts}constexpr DataFile data_files[] = {\n${rows}};\n")
