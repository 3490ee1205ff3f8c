#include "report/machine/enums.hpp"

#include <algorithm>
#include <unordered_set>

#include <fmt/format.h>

#include "base/text.hpp"

namespace extkit {
namespace {

/// The keywords of C++, and names that common headers and compilers take for themselves.
constexpr std::string_view reserved =
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t class compl"
    " concept const consteval constexpr constinit const_cast continue co_await co_return co_yield decltype default"
    " delete do double dynamic_cast else enum explicit export extern false float for friend goto if inline int long"
    " mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public register"
    " reinterpret_cast requires return short signed sizeof static static_assert static_cast struct switch template this"
    " thread_local throw true try typedef typeid typename typeof union unsigned using virtual void volatile wchar_t"
    " while xor xor_eq errno stdin stdout stderr linux unix i386 near far small interface std NULL EOF TRUE FALSE NAN"
    " INFINITY ERROR IN OUT DELETE ";

std::string identifier(std::string_view name) {
    if (name == "*") return "other";
    std::string result;
    for (const char c : name) {
        if (is_word_byte(c) && c != '_') {
            result += c;
        } else if (!result.empty() && result.back() != '_') {
            result += '_';
        }
    }
    if (result.ends_with('_')) result.pop_back();
    if (result.empty()) return "unnamed";
    if (is_digit(result[0])) result.insert(0, "n");
    return reserved.find(' ' + result + ' ') == std::string_view::npos ? result : result + '_';
}

/// A name that is already a valid identifier is kept; other names get a different one if they collide.
std::vector<std::string> identifiers(const std::vector<std::string_view>& names) {
    std::vector<std::string> result;
    std::unordered_set<std::string> taken;
    for (const std::string_view name : names) {
        if (result.emplace_back(identifier(name)) == name) taken.emplace(name);
    }
    for (std::size_t id = 0; id < names.size(); ++id) {
        if (result[id] == names[id]) continue;
        while (!taken.insert(result[id]).second)
            result[id] += fmt::format("{}{}", result[id].ends_with('_') ? "" : "_", id);
    }
    return result;
}

std::string literal(std::string_view text) {
    std::string result = "\"";
    for (const char c : text) {
        const bool plain = c >= ' ' && c <= '~' && c != '"' && c != '\\' && c != '?';
        result += plain ? std::string(1, c) : fmt::format("\\{:03o}", static_cast<unsigned char>(c));
    }
    return result + '"';
}

}  // namespace

std::string to_header(std::string_view name, std::span<const Enumeration> enumerations) {
    // The suffix keeps it clear of `main`, `time` and the host's own names.
    const std::string space = identifier(std::string(name) + "_fsm");
    std::string text =
        "// Written by `extkit fsm graph --format cpp`. The values are the runtime's ids, so write it again after an "
        "edit.\n"
        "#pragma once\n\n#include <cstdint>\n\nnamespace " +
        space + " {\n";
    for (const Enumeration& each : enumerations) {
        if (each.names.empty()) continue;
        text += fmt::format("\nenum class {} : std::uint32_t {{\n", each.type);
        std::size_t id = 0;
        for (const std::string& word : identifiers(each.names)) text += fmt::format("    {} = {},\n", word, id++);
        text += fmt::format("}};\n\ninline constexpr const char* {}[] = {{\n", each.table);
        for (const std::string_view written : each.names) text += "    " + literal(written) + ",\n";
        text += "};\n";
    }
    return text + "\n}  // namespace " + space + "\n";
}

}  // namespace extkit
