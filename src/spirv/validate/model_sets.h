#pragma once

#include "spirv/validate/validator.h"

namespace sheen::spirv::validate {

constexpr ModelSet ray_tracing_models = {Model::RayGeneration, Model::Intersection, Model::AnyHit,
                                         Model::ClosestHit,    Model::Miss,         Model::Callable};

/// The shader stages that are launched as workgroups, and may share memory.
constexpr ModelSet workgroup_models = {Model::GlCompute, Model::TaskNv, Model::MeshNv, Model::Task, Model::Mesh};

}  // namespace sheen::spirv::validate
