#pragma once

#include "eval/scalar.h"
#include "front/dialects/gate.h"
#include "front/dialects/promoted.h"

// Which extensions give which kinds of scalar.

namespace sheen::front {

/// Where values of this kind can be computed with, and held in any variable.
constexpr Gate arithmetic_gate(ScalarKind scalar) {
    switch (scalar) {
        case ScalarKind::Int8:
        case ScalarKind::Uint8:
            return with(Extension::EXT_shader_explicit_arithmetic_types_int8);
        case ScalarKind::Int16:
        case ScalarKind::Uint16:
            return with(Extension::EXT_shader_explicit_arithmetic_types_int16);
        case ScalarKind::Int64:
        case ScalarKind::Uint64:
            return with(Extension::EXT_shader_explicit_arithmetic_types_int64).or_with(Extension::ARB_gpu_shader_int64);
        case ScalarKind::BFloat16:
            return with(Extension::EXT_bfloat16);
        case ScalarKind::Float16:
            return with(Extension::EXT_shader_explicit_arithmetic_types_float16);
        case ScalarKind::Float64:
            return promoted::doubles.or_with(Extension::EXT_shader_explicit_arithmetic_types_float64);
        default:
            return always;
    }
}

/// Where values of this kind can at least be loaded, stored and converted.
constexpr Gate storage_gate(ScalarKind scalar) {
    const Gate gate = arithmetic_gate(scalar);
    if (bit_width(scalar) >= 32 || scalar == ScalarKind::BFloat16) {
        return gate;
    }
    return gate.or_with(bit_width(scalar) == 8 ? Extension::EXT_shader_8bit_storage
                                               : Extension::EXT_shader_16bit_storage);
}

/// Any one of the GL_EXT_shader_explicit_arithmetic_types family brings its conversions and its ranking of overloads.
constexpr bool has_explicit_arithmetic(const Language& language) {
    const ExtensionSet& enabled = language.enabled;
    return enabled.has(Extension::EXT_shader_explicit_arithmetic_types_int8) ||
           enabled.has(Extension::EXT_shader_explicit_arithmetic_types_int16) ||
           enabled.has(Extension::EXT_shader_explicit_arithmetic_types_int32) ||
           enabled.has(Extension::EXT_shader_explicit_arithmetic_types_int64) ||
           enabled.has(Extension::EXT_shader_explicit_arithmetic_types_float16) ||
           enabled.has(Extension::EXT_shader_explicit_arithmetic_types_float32) ||
           enabled.has(Extension::EXT_shader_explicit_arithmetic_types_float64);
}

}  // namespace sheen::front
