#pragma once

#include "base/stage.h"
#include "front/dialects/gate.h"

// Where the words, variables and functions of ray tracing and ray queries exist.

namespace sheen::front {

constexpr Gate ray_tracing_gate = with(Extension::EXT_ray_tracing).under({Rules::Vulkan});
constexpr Gate ray_query_gate = with(Extension::EXT_ray_query).under({Rules::Vulkan});
constexpr Gate either_ray_gate = ray_tracing_gate.or_with(Extension::EXT_ray_query);
constexpr Gate position_fetch_gate = with(Extension::EXT_ray_tracing_position_fetch).under({Rules::Vulkan});
constexpr Gate primitive_culling_gate = with(Extension::EXT_ray_flags_primitive_culling).under({Rules::Vulkan});

/// Those that can trace a ray, and those that can call a callable shader.
constexpr StageSet tracing_stages = {ShaderStage::RayGeneration, ShaderStage::ClosestHit, ShaderStage::Miss};
constexpr StageSet calling_stages = tracing_stages | StageSet{ShaderStage::Callable};

/// Those that run for a hit, for a primitive whether it is hit or not, and for a ray.
constexpr StageSet hit_stages = {ShaderStage::AnyHit, ShaderStage::ClosestHit};
constexpr StageSet primitive_stages = hit_stages | StageSet{ShaderStage::Intersection};
constexpr StageSet traced_stages = primitive_stages | StageSet{ShaderStage::Miss};

}  // namespace sheen::front
