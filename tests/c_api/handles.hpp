#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "extkit/extkit.h"

namespace extkit::test {

/// Owns a handle, converts to it, and frees it at the end of a test.
template <typename Handle>
class Owned {
public:
    Owned(Handle* handle, void (*release)(Handle*)) : handle_(handle, release) {}
    operator Handle*() const { return handle_.get(); }
    [[nodiscard]] bool is_null() const { return handle_ == nullptr; }

private:
    std::unique_ptr<Handle, void (*)(Handle*)> handle_;
};

inline Owned<extkit_document> document_of(std::string_view text) {
    return {extkit_read_text(text.data(), static_cast<uint32_t>(text.size())), extkit_document_free};
}

inline Owned<extkit_document> document_at(const char* path) {
    return {extkit_read_file(path, nullptr), extkit_document_free};
}

/// Calls a function that fills a buffer twice: for the length, and for the text.
template <typename Function, typename... Arguments>
std::string text_from(Function function, const Arguments&... arguments) {
    std::string text(function(arguments..., nullptr, 0), '?');
    function(arguments..., text.data(), static_cast<uint32_t>(text.size() + 1));
    return text;
}

using Texts = std::vector<std::string>;

inline Texts texts_at(const char* const* texts, uint32_t count) {
    return {texts, texts + count};
}

inline std::string last_error() {
    return extkit_last_error();
}

}  // namespace extkit::test
