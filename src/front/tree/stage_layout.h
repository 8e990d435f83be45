#pragma once

#include <cstdint>

#include "base/optional_number.h"

namespace sheen::front {

enum class Primitive : uint8_t {
    None,
    Points,
    Lines,
    LinesAdjacency,
    LineStrip,
    Triangles,
    TrianglesAdjacency,
    TriangleStrip,
    Quads,
    Isolines,
};

enum class VertexSpacing : uint8_t { None, Equal, FractionalEven, FractionalOdd };
enum class VertexOrder : uint8_t { None, Clockwise, CounterClockwise };
enum class DepthLayout : uint8_t { None, Any, Greater, Less, Unchanged };
enum class Interlock : uint8_t { None, PixelOrdered, PixelUnordered, SampleOrdered, SampleUnordered };
enum class DerivativeGroup : uint8_t { None, Quads, Linear };

/// The layout qualifiers that speak of the whole stage, such as those of `layout(...) in;`.
struct StageLayout {
    Primitive input_primitive = Primitive::None;
    Primitive output_primitive = Primitive::None;
    VertexSpacing spacing = VertexSpacing::None;
    VertexOrder order = VertexOrder::None;
    DepthLayout depth = DepthLayout::None;
    Interlock interlock = Interlock::None;
    DerivativeGroup derivative_group = DerivativeGroup::None;
    bool post_depth_coverage = false;
    bool point_mode = false;
    bool has_subgroup_uniform_control_flow = false;
    bool reconverges_maximally = false;
    bool early_fragment_tests = false;
    bool quad_derivatives = false;
    bool full_quads = false;
    bool origin_upper_left = false;
    bool pixel_center_integer = false;
    bool uses_transform_feedback = false;
    bool primitive_culling = false;
    bool supports_advanced_blending = false;  ///< Any of the `blend_support_` qualifiers.
    OptionalNumber view_count;                ///< `num_views`.
    OptionalNumber invocations;
    OptionalNumber output_vertices;  ///< `vertices` or `max_vertices`.
    OptionalNumber output_primitives;
    OptionalNumber local_size[3];
    OptionalNumber local_size_id[3];
};

}  // namespace sheen::front
