#pragma once

#include "c_api/boundary.hpp"
#include "extkit/model/expression.hpp"

namespace extkit::c_api {

/// A string in it points into `value`.
inline extkit_value view_of_value(const machine::Value& value) {
    if (const auto* number = std::get_if<double>(&value)) {
        return {.type = EXTKIT_TYPE_NUMBER, .number = *number, .string = ""};
    }
    if (const auto* text = std::get_if<std::string>(&value))
        return {.type = EXTKIT_TYPE_STRING, .string = text->c_str()};
    return {.type = EXTKIT_TYPE_BOOLEAN, .boolean = std::get<bool>(value), .string = ""};
}

}  // namespace extkit::c_api
