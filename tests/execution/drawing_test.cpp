#include <gtest/gtest.h>

#include <array>

#include "harness/program.h"

namespace sheen::execution {
namespace {

using Pixel = std::array<double, 4>;

/// `shade` gives the pixel whose centre is at (x, y), where the 4 by 4 target runs from 0 to 4.
template <typename Shade>
std::string compare_picture(const Words& picture, Shade shade) {
    Values expected;
    for (int row = 0; row < 4; ++row) {
        for (int column = 0; column < 4; ++column) {
            const Pixel pixel = shade(column + 0.5, row + 0.5);
            expected.insert(expected.end(), pixel.begin(), pixel.end());
        }
    }
    const std::vector<float> actual = read_as<float>(picture);
    return difference({actual.begin(), actual.end()}, expected, 1e-4);
}

/// One triangle that covers the target. `place` is in pixels.
constexpr const char* covering_triangle = R"(#version 450
    layout(location = 0) out vec2 place;
    void main() {
        place = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 8.0;
        gl_Position = vec4(place / 2.0 - 1.0, 0.25, 1);
    })";

constexpr const char* passing_fragment = R"(#version 450
    layout(location = 0) in vec4 given;
    layout(location = 0) out vec4 color;
    void main() { color = given; })";

TEST(Drawing, FragmentsKnowWhereTheyAre) {
    const char* fragment = R"(#version 310 es
        precision highp float;
        layout(location = 0) out vec4 color;
        void main() { color = vec4(gl_FragCoord.xyz, gl_FrontFacing ? 1 : 2); })";
    const Words picture = draw({.vertex = covering_triangle, .fragment = fragment});
    EXPECT_EQ(compare_picture(picture, [](double x, double y) { return Pixel{x, y, 0.25, 2}; }), "");
}

TEST(Drawing, InterpolationFollowsItsQualifier) {
    const char* vertex = R"(#version 450
        layout(location = 0) in vec4 position;
        layout(location = 0) out float perspective;
        layout(location = 1) out Block { noperspective float linear; flat float first; flat int whole; } block;
        void main() {
            gl_Position = position;
            perspective = block.linear = float(gl_VertexIndex == 1);
            block.first = 5 + gl_VertexIndex;
            block.whole = -7 - gl_VertexIndex;
        })";
    const char* fragment = R"(#version 450
        layout(location = 0) in float perspective;
        layout(location = 1) in Block { noperspective float linear; flat float first; flat int whole; };
        layout(location = 0) out vec4 color;
        void main() { color = vec4(perspective, linear, first, whole); })";
    const Draw job{.attribute_count = 1,
                   .vertices = words(std::array<float, 12>{-1, -1, 0, 1, 6, -2, 0, 2, -1, 3, 0, 1})};
    const auto shade = [](double x, double) {
        const double weight = x / 8;
        return Pixel{weight / 2 / (1 - weight / 2), weight, 5, -7};
    };
    EXPECT_EQ(compare_picture(draw({.vertex = vertex, .fragment = fragment}, job), shade), "");
}

TEST(Drawing, VaryingsMeetByLocationAndComponent) {
    const char* vertex = R"(#version 450
        struct Pair { float a; vec2 b; };
        layout(location = 0) out mat2 matrix;
        layout(location = 2) out Pair pair;
        layout(location = 4, component = 2) out vec2 upper;
        layout(location = 4, component = 0) out float lower[2];
        void main() {
            gl_Position = vec4(vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4.0 - 1.0, 0, 1);
            matrix = mat2(1, 2, 3, 4);
            pair = Pair(5, vec2(6, 7));
            upper = vec2(8, 9);
            lower = float[](10, 11);
        })";
    const char* fragment = R"(#version 450
        layout(location = 1) in vec2 column;
        layout(location = 3) in vec2 member;
        layout(location = 4, component = 2) in vec2 upper;
        layout(location = 5) in float element;
        layout(location = 0) out vec4 color;
        void main() { color = vec4(column.x, member.y, upper.y, element); })";
    const Words picture = draw({.vertex = vertex, .fragment = fragment});
    EXPECT_EQ(compare_picture(picture, [](double, double) { return Pixel{3, 7, 9, 11}; }), "");
}

TEST(Drawing, DiscardAndDerivatives) {
    const char* fragment = R"(#version 450
        layout(location = 0) in vec2 place;
        layout(location = 0) out vec4 color;
        float unless_diagonal() { if (int(place.x) == int(place.y)) discard; return 1.0; }
        void main() {
            float plane = 3.0 * place.x - 5.0 * place.y;
            color.xyz = vec3(dFdx(plane), dFdyFine(plane), fwidth(plane));
            color.w = unless_diagonal();
        })";
    const Words picture = draw({.vertex = covering_triangle, .fragment = fragment});
    EXPECT_EQ(compare_picture(picture, [](double x, double y) { return x == y ? Pixel{} : Pixel{3, -5, 8, 1}; }), "");
}

TEST(Drawing, ImplicitLevelsOfDetail) {
    const char* fragment = R"(#version 450
        layout(binding = 0) uniform sampler2D image;
        layout(location = 0) in vec2 place;
        layout(location = 0) out vec4 color;
        void main() {
            color.x = texture(image, place / 4.0).r;
            color.y = texture(image, place / 4.0, 1.0).r;
            color.z = textureProjOffset(image, vec3(place, 4), ivec2(0, -4)).r;
            color.w = round(textureQueryLod(image, place).y);
        })";
    const Resource image = counting_texture(0, ResourceKind::CombinedSampler);
    const auto shade = [](double x, double y) {
        const double column = x - 0.5;
        return Pixel{4 * column + 16 * (y - 0.5), 64.0 + (x > 2 ? 4 : 0) + (y > 2 ? 8 : 0), 4 * column, 2};
    };
    EXPECT_EQ(compare_picture(draw({.vertex = covering_triangle, .fragment = fragment}, {{{image}}}), shade), "");
}

TEST(Drawing, InstancedPointsAndClipDistances) {
    const char* vertex = R"(#version 450
        layout(location = 0) in mat2x4 attributes;
        layout(location = 0) out vec4 given;
        void main() {
            gl_Position = vec4((vec2(gl_VertexIndex, gl_InstanceIndex) + 0.5) / 2.0 - 1.0, 0, 1);
            gl_PointSize = 1.0;
            gl_ClipDistance[0] = 1.0;
            gl_ClipDistance[1] = 2.5 - gl_InstanceIndex;
            given = attributes * vec2(0, 1);
        })";
    const Draw job{.topology = Topology::Points,
                   .vertex_count = 4,
                   .instance_count = 4,
                   .attribute_count = 2,
                   .vertices = counting_floats(32)};
    const auto shade = [](double x, double y) {
        return y > 3 ? Pixel{} : Pixel{8 * x, 8 * x + 1, 8 * x + 2, 8 * x + 3};
    };
    EXPECT_EQ(compare_picture(draw({.vertex = vertex, .fragment = passing_fragment}, job), shade), "");
}

TEST(Drawing, GeometryInvocationsEmitStrips) {
    const char* geometry = R"(#version 450
        layout(triangles, invocations = 2) in;
        layout(triangle_strip, max_vertices = 4) out;
        layout(location = 0) in vec2 place[];
        layout(location = 0) out vec4 given;
        void main() {
            for (int corner = 0; corner < 4; ++corner) {
                gl_Position = vec4(gl_InvocationID - 1 + corner / 2, corner % 2 - 1, 0, 1);
                given = vec4(gl_InvocationID, place[1].x, gl_in[2].gl_Position.y, gl_in.length());
                EmitVertex();
            }
            EndPrimitive();
        })";
    const Words picture = draw({.vertex = covering_triangle, .geometry = geometry, .fragment = passing_fragment});
    const auto shade = [](double x, double y) {
        return y > 2 ? Pixel{} : Pixel{x > 2 ? 1.0 : 0.0, 8, 3, 3};
    };
    EXPECT_EQ(compare_picture(picture, shade), "");
}

TEST(Drawing, TessellationPassesVertexAndPatchData) {
    const char* control = R"(#version 450
        layout(vertices = 2) out;
        layout(location = 0) in vec2 place[];
        layout(location = 0) out float extent[];
        layout(location = 1) patch out float total;
        void main() {
            extent[gl_InvocationID] = place[gl_InvocationID + 1][gl_InvocationID] / (2 - gl_InvocationID);
            gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
            barrier();
            if (gl_InvocationID == 0) {
                total = extent[0] + extent[1] + gl_PatchVerticesIn;
                gl_TessLevelOuter = float[](2, 2, 2, 2);
                gl_TessLevelInner[0] = gl_TessLevelInner[1] = 2;
            }
        })";
    const char* evaluation = R"(#version 450
        layout(quads, equal_spacing, ccw) in;
        layout(location = 0) in float extent[];
        layout(location = 1) patch in float total;
        layout(location = 0) out vec4 given;
        void main() {
            gl_Position = vec4(gl_TessCoord.xy * 2.0 - 1.0, 0, 1);
            given = vec4(gl_TessCoord.xy * vec2(extent[0], extent[1]), total, gl_in[1].gl_Position.x);
        })";
    const Words picture =
        draw({.vertex = covering_triangle, .control = control, .evaluation = evaluation, .fragment = passing_fragment},
             {.topology = Topology::Patches});
    EXPECT_EQ(compare_picture(picture, [](double x, double y) { return Pixel{x, 2 * y, 15, 3}; }), "");
}

}  // namespace
}  // namespace sheen::execution
