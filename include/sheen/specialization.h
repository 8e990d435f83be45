#pragma once

#include <cstdint>
#include <string>
#include <type_traits>
#include <utility>

#include "sheen/export.h"

namespace sheen {

/// A value for one specialization constant, as `--set NAME=VALUE` or `--set ID=VALUE` gives it.
///
///     std::vector<sheen::SpecializationValue> values = {{"TAPS", 9}, {"GAIN", "0.5"}, {3, true}};
///
/// A number is kept as text that loses none of it. The constant's type decides how the text is read, and a value that
/// does not fit that type fails the call. Of several values for one constant, the last counts.
struct SpecializationValue {
    std::string constant;  ///< A name, or a `constant_id` in decimal digits.
    std::string value;     ///< "true", "false", "-12", "0xff", "0.5", "1e-3", "inf" or "nan".

    SpecializationValue() = default;

    template <typename Value>
    SpecializationValue(std::string name, const Value& given) : constant(std::move(name)), value(spell(given)) {}

    template <typename Value>
    SpecializationValue(uint32_t constant_id, const Value& given)
        : constant(std::to_string(constant_id)), value(spell(given)) {}

private:
    SHEEN_API static std::string spell_float(double number);

    template <typename Value>
    static std::string spell(const Value& given) {
        if constexpr (std::is_same_v<Value, bool>) {
            return given ? "true" : "false";
        } else if constexpr (std::is_integral_v<Value>) {
            return std::to_string(given);
        } else if constexpr (std::is_floating_point_v<Value>) {
            return spell_float(static_cast<double>(given));
        } else {
            return std::string(given);
        }
    }
};

}  // namespace sheen
