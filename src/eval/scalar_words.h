#pragma once

#include "base/fixed_text.h"
#include "eval/scalar.h"

// What GLSL calls each kind of scalar.

namespace sheen {

struct ScalarWords {
    FixedText<11> scalar;
    FixedText<4> prefix;  ///< Of vectors, matrices and opaque types.
};

/// In the order of `ScalarKind`.
inline constexpr ScalarWords scalar_words[scalar_kind_count] = {
    {"bool", "b"},        {"int8_t", "i8"}, {"uint8_t", "u8"},  {"int16_t", "i16"},  {"uint16_t", "u16"},
    {"int", "i"},         {"uint", "u"},    {"int64_t", "i64"}, {"uint64_t", "u64"}, {"bfloat16_t", "bf16"},
    {"float16_t", "f16"}, {"float", ""},    {"double", "d"},
};

constexpr const ScalarWords& words_of(ScalarKind scalar) {
    return scalar_words[static_cast<unsigned>(scalar)];
}

}  // namespace sheen
