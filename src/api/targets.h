#pragma once

#include <optional>

#include "sheen/options.h"
#include "write/glsl/target.h"

namespace sheen::api {

constexpr Target last_target = Target::Agsl;

/// Whether it has Vulkan's interface, with blocks, bindings and locations, in another language.
constexpr bool is_pipeline_language(Target target) {
    return target == Target::Hlsl || target == Target::Msl || target == Target::Wgsl;
}

constexpr bool is_effect_language(Target target) {
    return target == Target::Sksl || target == Target::Agsl;
}

/// Whether the interface is made to fit Vulkan's rules.
constexpr bool is_for_vulkan(const CompileOptions& options) {
    return is_pipeline_language(options.target) ||
           (options.target == Target::Spirv && options.target_environment != TargetEnvironment::OpenGl45);
}

constexpr Api api_of(const CompileOptions& options) {
    return options.shadertoy ? Api::WebGl2 : options.api;
}

/// For the module that describes a shader which is on its way to text.
void retarget_to_spirv(CompileOptions& options);

/// None for a target that is no version of GLSL or ESSL.
std::optional<write::GlslTarget> to_glsl_target(Target target);

}  // namespace sheen::api
