#include <charconv>
#include <utility>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "document/query_steps.hpp"
#include "grammar/query.hpp"

namespace extkit::detail {
namespace {

namespace rules = grammar::query;

struct Builder {
    QuerySteps query;
    QueryStep step;

    void add(NamePattern pattern) {
        (step.values.empty() ? step.keys : step.values.back()).push_back(std::move(pattern));
    }

    void fail(const char* at, std::string_view wanted) {
        if (!query.error.empty()) return;
        const std::string_view before(query.text.data(), static_cast<std::size_t>(at - query.text.data()));
        const std::string_view rest = std::string_view(query.text).substr(before.size());
        query.error = "expected " + std::string(wanted);
        if (rest.empty()) {
            query.error += " at the end";
        } else {
            query.error += " at character " + std::to_string(count_code_points(before) + 1) + ", found " +
                           code(first_code_points(rest, 1));
        }
    }
};

std::string unescaped(std::string_view text) {
    std::string result;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '\\' && i + 1 < text.size() && (text[i + 1] == '"' || text[i + 1] == '\\')) ++i;
        result += text[i];
    }
    return result;
}

template <typename Rule>
constexpr std::string_view wanted = "a key, `*` or `**`";
template <>
constexpr std::string_view wanted<rules::closing_quote> = "a closing `\"`";
template <>
constexpr std::string_view wanted<rules::key> = "a key";
template <>
constexpr std::string_view wanted<rules::value> = "a value";
template <>
constexpr std::string_view wanted<rules::close_filter> = "`]`";
template <>
constexpr std::string_view wanted<rules::ordinal> = "a number from 1";
template <>
constexpr std::string_view wanted<rules::end_of_path> = "`/`";

template <typename Rule>
struct Action : tao::pegtl::nothing<Rule> {};

template <typename Rule>
struct Action<rules::missing<Rule>> {
    static void apply(const auto& in, Builder& builder) { builder.fail(in.begin(), wanted<Rule>); }
};

template <>
struct Action<rules::quoted_text> {
    static void apply(const auto& in, Builder& builder) { builder.add({lower(unescaped(in.string_view())), false}); }
};

template <>
struct Action<rules::bare_key> {
    static void apply(const auto& in, Builder& builder) {
        builder.add({lower(trim(in.string_view())), in.string_view().find('*') != std::string_view::npos});
    }
};

template <>
struct Action<rules::bare_value> : Action<rules::bare_key> {};

template <>
struct Action<rules::open_filter> {
    static void apply0(Builder& builder) { builder.step.values.emplace_back(); }
};

template <>
struct Action<rules::ordinal> {
    static void apply(const auto& in, Builder& builder) {
        std::from_chars(in.begin(), in.end(), builder.step.position);
    }
};

template <>
struct Action<rules::any_depth> {
    static void apply0(Builder& builder) { builder.step.any_depth = true; }
};

template <>
struct Action<rules::step> {
    static void apply(const auto& in, Builder& builder) {
        builder.step.spelling = in.string();
        builder.query.steps.push_back(std::exchange(builder.step, {}));
    }
};

}  // namespace

QuerySteps parse_query(std::string_view text) {
    Builder builder;
    QuerySteps& query = builder.query;
    query.text = to_utf8(text);
    tao::pegtl::memory_input<tao::pegtl::tracking_mode::lazy> input(query.text.data(), query.text.size(), "query");
    tao::pegtl::parse<rules::path, Action>(input, builder);
    if (query.error.empty() && query.steps.size() > QuerySteps::most) {
        query.error = "a query may have at most " + counted(QuerySteps::most, "step");
    }
    if (!query.error.empty()) query.steps.clear();
    return std::move(query);
}

}  // namespace extkit::detail
