#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "harness/jobs.h"

// Jobs that trace rays. The scene is bound after the job's resources, at `scene_binding`, and its address is the
// push constant.

namespace sheen::execution {

constexpr uint32_t scene_binding = 9;

enum class Shape : uint8_t { Triangles, Boxes };

/// One geometry, which is not opaque, and its place in the scene.
struct Instance {
    Shape shape = Shape::Triangles;
    std::vector<float> points;             ///< Three for each triangle; the least and the greatest corner of each box.
    std::array<float, 12> transform = {};  ///< From object to world: three rows of four.
    uint32_t custom_index = 0;
    uint32_t mask = 0xFF;
    uint32_t record_offset = 0;
};

using Scene = std::vector<Instance>;

/// Hit record 0 is for triangles and has the any-hit shader, and 1 is for boxes. They share the closest-hit shader.
struct RayPipeline {
    Words generation;
    Words miss;
    Words callable;
    Words closest_hit;
    Words any_hit;
    Words intersection;
    Words triangle_record;  ///< What follows the handle in the shader record.
    Words box_record;
};

/// Runs one workgroup, and gives the contents of each resource.
std::vector<Words> dispatch_in_scene(const Words& module, const Scene& scene, const Inputs& inputs);

/// Launches `width` invocations, and gives the contents of each resource.
std::vector<Words> trace_rays(const RayPipeline& pipeline, const Scene& scene, const Inputs& inputs, uint32_t width);

}  // namespace sheen::execution
