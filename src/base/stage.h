#pragma once

#include <cstdint>
#include <string_view>

#include "base/enum_set.h"

namespace sheen {

/// The pipeline stage that a shader is written for.
enum class ShaderStage : uint8_t {
    Vertex,
    TessellationControl,
    TessellationEvaluation,
    Geometry,
    Fragment,
    Compute,
    Task,
    Mesh,
    RayGeneration,
    Intersection,
    AnyHit,
    ClosestHit,
    Miss,
    Callable,
};

using StageSet = EnumSet<ShaderStage, uint16_t>;

/// The stages whose invocations form workgroups.
constexpr StageSet workgroup_stages = {ShaderStage::Compute, ShaderStage::Task, ShaderStage::Mesh};

constexpr StageSet ray_tracing_stages = {ShaderStage::RayGeneration, ShaderStage::Intersection, ShaderStage::AnyHit,
                                         ShaderStage::ClosestHit,    ShaderStage::Miss,         ShaderStage::Callable};

/// The stage as prose names it: "tessellation control".
std::string_view describe(ShaderStage stage);

}  // namespace sheen
