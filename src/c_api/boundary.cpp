#include "c_api/boundary.hpp"

#include <array>
#include <exception>
#include <new>

#include "base/text.hpp"
#include "extkit/version.hpp"

namespace extkit::c_api {
namespace {

// A fixed buffer, since it must hold "out of memory" and must have no destructor to run after the library is unloaded.
thread_local std::array<char, 2048> last_error{};

bool continues_character(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

}  // namespace

Failed fail(std::string_view why) noexcept {
    give_text(why, last_error.data(), count_of(last_error));
    return {};
}

Failed fail_to_find(std::string_view noun, const char* name) {
    return fail("there is no " + std::string(noun) + ' ' + code(text_of(name)));
}

void fail_with_exception() noexcept {
    try {
        throw;
    } catch (const std::bad_alloc&) {
        fail("out of memory");
    } catch (const std::exception& exception) {
        fail(exception.what());
    } catch (...) {
        fail("a callback threw an exception");
    }
}

std::uint32_t give_text(std::string_view text, char* buffer, std::uint32_t capacity) noexcept {
    if (buffer != nullptr && capacity > 0) {
        std::size_t length = std::min<std::size_t>(text.size(), capacity - 1);
        while (length > 0 && length < text.size() && continues_character(text[length])) --length;
        *std::copy_n(text.begin(), length, buffer) = '\0';
    }
    return count_of(text);
}

bool is_enum(std::int32_t value, std::int32_t last, std::string_view noun) {
    if (value >= 0 && value <= last) return true;
    return fail("there is no " + std::string(noun) + " with the number " + std::to_string(value));
}

bool is_sized(const void* given, std::size_t least, std::string_view name) {
    if (given == nullptr) return fail(code(name) + " is null");
    if (*static_cast<const std::uint32_t*>(given) >= least) return true;
    return fail("the `size` of " + code(name) + " is too small; set it to the size of the struct");
}

}  // namespace extkit::c_api

const char* extkit_version() {
    return extkit::version().data();
}

const char* extkit_last_error() {
    return extkit::c_api::last_error.data();
}
