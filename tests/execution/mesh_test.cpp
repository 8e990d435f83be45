#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "harness/jobs.h"

namespace sheen::execution {
namespace {

constexpr const char* preamble = R"(#version 460
    #extension GL_EXT_mesh_shader : require
    struct Payload { uint first_row; uint total; float shades[2]; };
)";

/// The two tasks each ask for two rows of the target. Nothing runs after a launch, even in a function.
constexpr const char* task = R"(
    layout(local_size_x = 4) in;
    taskPayloadSharedEXT Payload payload;
    shared uint first_row;
    void launch(uint rows) {
        if (rows > 0) {
            EmitMeshTasksEXT(1, rows, 1);
        }
        payload.total = 0;
    }
    void main() {
        uint id = gl_LocalInvocationIndex;
        if (id == 3) {
            first_row = 2 * gl_WorkGroupID.x;
            payload.total = 100 * gl_WorkGroupID.x;
        }
        barrier();
        atomicAdd(payload.total, id + 1);
        if (id < 2) {
            payload.shades[id] = 0.5 + float(first_row + id);
            payload.first_row = first_row;
        }
        barrier();
        launch(gl_NumWorkGroups.x);
        EmitMeshTasksEXT(0, 0, 0);
    })";

/// Each invocation makes a small triangle around the centre of one pixel of its row. The diagonal is culled.
constexpr const char* mesh = R"(
    layout(local_size_x = 4) in;
    layout(triangles, max_vertices = 12, max_primitives = 4) out;
    taskPayloadSharedEXT Payload payload;
    layout(location = 0) out float across[];
    layout(location = 1) perprimitiveEXT out uint total[];
    layout(location = 2) perprimitiveEXT out Cell { vec2 shade; } cells[];
    void main() {
        SetMeshOutputsEXT(across.length(), total.length());
        uint column = gl_LocalInvocationID.x;
        uint row = payload.first_row + gl_WorkGroupID.y;
        const vec2 corners[] = {vec2(0.25, 0.25), vec2(1, 0.25), vec2(0.25, 1)};
        for (uint corner = 0; corner < 3; ++corner) {
            vec2 place = vec2(column, row) + corners[corner];
            gl_MeshVerticesEXT[4 * corner + column].gl_Position = vec4(place / 2 - 1, 0, 1);
            across[4 * corner + column] = place.x;
        }
        gl_PrimitiveTriangleIndicesEXT[column] = column + uvec3(0, 4, 8);
        // Storing the comparison itself stops lavapipe's code generator.
        gl_MeshPrimitivesEXT[column].gl_CullPrimitiveEXT = false;
        if (column == row) {
            gl_MeshPrimitivesEXT[column].gl_CullPrimitiveEXT = true;
        }
        gl_MeshPrimitivesEXT[column].gl_PrimitiveID = int(10 * row + column);
        total[column] = payload.total + column;
        cells[column].shade = vec2(payload.shades[gl_WorkGroupID.y], column);
    })";

constexpr const char* fragment = R"(
    layout(location = 0) in float across;
    layout(location = 1) perprimitiveEXT in uint total;
    layout(location = 2) perprimitiveEXT in Cell { vec2 shade; } cell;
    layout(location = 0) out vec4 color;
    void main() { color = vec4(across, total, cell.shade.x * cell.shade.y, gl_PrimitiveID); })";

TEST(Mesh, ATaskHandsItsPayloadToMeshesWithPerPrimitiveOutputs) {
    SHEEN_SKIP_WITHOUT("VK_EXT_mesh_shader");
    const std::string start = preamble;
    const std::vector<float> picture =
        read_as<float>(draw({.task = start + task, .mesh = start + mesh, .fragment = start + fragment},
                            {.inputs = {.needs_vulkan13 = true}, .instance_count = 2}));
    ASSERT_EQ(picture.size(), 64U);
    size_t next = 0;
    for (int row = 0; row < 4; ++row) {
        for (int column = 0; column < 4; ++column) {
            const double total = (row < 2 ? 0 : 100) + 1 + 2 + 3 + 4 + column;
            for (const double value : {column + 0.5, total, (row + 0.5) * column, 10.0 * row + column}) {
                EXPECT_NEAR(picture[next], row == column ? 0 : value, 1e-4) << "row " << row << ", column " << column;
                ++next;
            }
        }
    }
}

}  // namespace
}  // namespace sheen::execution
