#pragma once

// What every function of the C interface needs: error handling, buffers, enums and structs that can grow.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

#include "extkit/extkit.h"

namespace extkit::c_api {

/// Turns into the NULL or 0 of whatever function returns it.
struct Failed {
    template <typename Result>
    requires std::is_scalar_v<Result>
    operator Result() const { return Result(); }
};

/// Sets `extkit_last_error`.
Failed fail(std::string_view why) noexcept;
/// "there is no scene `yard`".
Failed fail_to_find(std::string_view noun, const char* name);
/// For a `catch (...)` block.
void fail_with_exception() noexcept;

/// Runs `work`, and gives `failure` if it throws.
template <typename Work, typename Result = std::invoke_result_t<Work>>
Result guarded(Work work, std::type_identity_t<Result> failure = {}) noexcept {
    try {
        return work();
    } catch (...) {
        fail_with_exception();
        return failure;
    }
}

/// The same for work on a handle. A null handle comes from an earlier failure, whose message is kept.
template <typename Work, typename Result = std::invoke_result_t<Work>>
Result guarded(const void* handle, Work work, const std::type_identity_t<Result>& failure = {}) noexcept {
    return handle == nullptr ? failure : guarded(work, failure);
}

inline std::string_view text_of(const char* text) {
    return text == nullptr ? "" : text;
}

inline std::string take_bytes(const char* bytes, std::uint32_t length) {
    return bytes == nullptr ? std::string() : std::string(bytes, length);
}

template <typename List>
std::uint32_t count_of(const List& list) {
    return static_cast<std::uint32_t>(list.size());
}

std::uint32_t give_text(std::string_view text, char* buffer, std::uint32_t capacity) noexcept;

/// Gives the text that `work` makes of a handle. A failure leaves an empty text in the buffer.
template <typename Work>
std::uint32_t guarded_text(const void* handle, char* buffer, std::uint32_t capacity, Work work) noexcept {
    return give_text(guarded(handle, work), buffer, capacity);
}

template <typename List, typename Item, typename Convert>
std::uint32_t give_list(const List& list, Item* items, std::uint32_t capacity, Convert convert) {
    std::uint32_t count = 0;
    for (const auto& item : list) {
        if (items != nullptr && count < capacity) items[count] = convert(item);
        ++count;
    }
    return count;
}

/// Fails unless `value` is from 0 to `last`.
bool is_enum(std::int32_t value, std::int32_t last, std::string_view noun);

/// For asserting that C and C++ number an enum alike.
template <typename Enum>
constexpr bool numbered(Enum value, int number) {
    return static_cast<int>(value) == number;
}

/// Fails unless the caller's struct is there and has a `size` of at least `least`.
bool is_sized(const void* given, std::size_t least, std::string_view name);

/// The size that each caller-allocated struct had in the first release. Do not change it when a field is added.
template <typename Struct>
inline constexpr std::size_t first_size = 0;
template <>
inline constexpr std::size_t first_size<extkit_read_options> = offsetof(extkit_read_options, threads) + 4;
template <>
inline constexpr std::size_t first_size<extkit_situation> = offsetof(extkit_situation, slowdown) + sizeof(double);
template <>
inline constexpr std::size_t first_size<extkit_vitals> = offsetof(extkit_vitals, since_update) + sizeof(double);
template <>
inline constexpr std::size_t first_size<extkit_motion> = offsetof(extkit_motion, turn) + sizeof(double);
template <>
inline constexpr std::size_t first_size<extkit_strafe> = offsetof(extkit_strafe, lower) + sizeof(const char*);
template <>
inline constexpr std::size_t first_size<extkit_edit_options> = offsetof(extkit_edit_options, into) +
                                                               sizeof(const char*);
template <>
inline constexpr std::size_t first_size<extkit_selection> = offsetof(extkit_selection, document) + sizeof(const void*);

template <typename Struct>
bool is_sized(const Struct* given, std::string_view name) {
    static_assert(first_size<Struct> != 0);
    return is_sized(given, first_size<Struct>, name);
}

/// The caller's struct, with zeros for the fields that it was built without.
template <typename Struct>
std::optional<Struct> take_struct(const Struct* given, std::string_view name) {
    if (!is_sized(given, name)) return std::nullopt;
    Struct whole{};
    std::memcpy(&whole, given, std::min<std::size_t>(given->size, sizeof whole));
    return whole;
}

/// Fills as many fields as the caller's version of the struct has. The struct must have passed `is_sized`.
template <typename Struct>
void give_struct(Struct whole, Struct* given) {
    whole.size = given->size;
    std::memcpy(given, &whole, std::min<std::size_t>(given->size, sizeof whole));
}

}  // namespace extkit::c_api
