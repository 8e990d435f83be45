// Sources for OpenGL and WebGL, run on Vulkan.

#include <gtest/gtest.h>

#include <array>

#include "harness/linked.h"
#include "harness/pictures.h"

namespace sheen::execution {
namespace {

using Floats = std::vector<float>;

const CompileOptions for_gl = {.api = Api::OpenGl};

/// Runs a compute shader of GLSL 4.60 that passes floats to `put`.
Floats run(const std::string& source, Program program) {
    constexpr size_t most_values = 64;
    program.descriptors["Record"] = {{.contents = Words(1 + most_values)}};
    const Words record = dispatch_program(R"(#version 460
        layout(local_size_x = 1) in;
        layout(std430) buffer Record { uint put_count; float put_values[]; };
        void put(float value) { put_values[put_count++] = value; }
        )" + source,
                                          program)["Record"];
    return read_as<float>({record.begin() + 1, record.begin() + 1 + record[0]});
}

Resource solid_texture(float red) {
    return {.kind = ResourceKind::CombinedSampler, .contents = words(red, 0.0F, 0.0F, 0.0F)};
}

/// One triangle that covers the target, as the first attribute.
const Draw covering = {
    .attribute_count = 1,
    .vertices = words(-1.0F, -1.0F, 0.0F, 1.0F, 3.0F, -1.0F, 0.0F, 1.0F, -1.0F, 3.0F, 0.0F, 1.0F),
};

constexpr const char* placing_vertex = R"(#version 330
    in vec4 position;
    out vec2 place;
    void main() { place = position.xy; gl_Position = position; })";

TEST(OpenGl, LooseUniformsOfEveryShapeAreGathered) {
    const Program program = {for_gl,
                             {{"scale", words(2.0F)},
                              {"flags", words(0, 7, 0)},
                              {"turn", words(1.0F, 2.0F, 3.0F, 4.0F, 5.0F, 6.0F)},
                              {"weights", words(10.0F, 11.0F, 12.0F)},
                              {"lights[1].color", words(20.0F, 21.0F, 22.0F)},
                              {"lights[1].on", words(0, 1)},
                              {"wide", words(0.5)},
                              {"index", words(1)}}};
    EXPECT_EQ(run(R"(
        struct Light { vec3 color; bool on[2]; };
        uniform float scale; uniform bvec3 flags; uniform mat3x2 turn; uniform float weights[3];
        uniform Light lights[2]; uniform double wide; uniform int index; uniform float unset = 0.0;
        float shine(Light light) { return light.on[1] && !light.on[0] ? light.color.z : -1.0; }
        void main() {
            put(scale); put(float(flags == bvec3(false, true, false))); put(turn[index + 1].y);
            float copy[3] = weights;
            put(copy[2]); put(weights[index]); put(shine(lights[index])); put(float(wide)); put(unset);
        })",
                  program),
              (Floats{2, 1, 6, 12, 11, 22, 0.5, 0}));
}

TEST(OpenGl, SamplersLeaveTheirStructs) {
    const Program program = {
        for_gl,
        {{"layers[0].gain", words(100.0F)},
         {"layers[1].gain", words(200.0F)},
         {"layers[1].inner.bias", words(0.5F)},
         {"one", words(1)}},
        {{"layers.inner.maps", {solid_texture(1), solid_texture(2), solid_texture(3), solid_texture(4)}},
         {"layers.base", {solid_texture(5), solid_texture(6)}},
         {"lone.maps", {solid_texture(7), solid_texture(8)}},
         {"grid", {solid_texture(9), solid_texture(10), solid_texture(11), solid_texture(12)}}}};
    EXPECT_EQ(run(R"(
        struct Inner { sampler2D maps[2]; float bias; };
        struct Layer { Inner inner; float gain; sampler2D base; };
        uniform Layer layers[2]; uniform Inner lone; uniform sampler2D grid[2][2]; uniform int one;
        float red(sampler2D map) { return texture(map, vec2(0.5)).r; }
        float second(sampler2D maps[2]) { return red(maps[one]); }
        float from_inner(Inner inner) { return second(inner.maps) + inner.bias; }
        float from_layer(float before, Layer layer, float after) {
            return before * layer.gain + from_inner(layer.inner) + after * red(layer.base);
        }
        float doubled(Layer layer) { layer.gain *= 2.0; return layer.gain + red(layer.inner.maps[one]); }
        void main() {
            put(doubled(layers[one]));
            put(red(layers[1].inner.maps[0])); put(red(layers[one].base));
            put(from_layer(1.0, layers[0], 10.0)); put(from_layer(2.0, layers[one], 0.0));
            put(from_inner(lone)); put(second(grid[0])); put(second(grid[one])); put(red(grid[one][0]));
        })",
                  program),
              (Floats{404, 3, 6, 152, 404.5, 8, 10, 12, 11}));
}

TEST(OpenGl, AtomicCountersLieInABufferAtTheirOffsets) {
    const Program program = {for_gl,
                             {{"one", words(1)}},
                             {{"gl_AtomicCounterBlock_0", {{.contents = words(10, 20, 30, 40)}}},
                              {"gl_AtomicCounterBlock_1", {{.contents = words(5)}}},
                              {"Seen", {{.contents = Words(2)}}}}};
    auto buffers = dispatch_program(R"(#version 460
        layout(local_size_x = 1) in;
        layout(binding = 0, offset = 8) uniform atomic_uint pair[2];
        layout(binding = 0, offset = 0) uniform atomic_uint first;
        layout(binding = 1) uniform atomic_uint other;
        layout(std430, binding = 0) buffer Seen { uint seen[2]; };
        uniform int one;
        uint bump(atomic_uint counter) { return atomicCounterIncrement(counter); }
        void main() {
            seen[0] = bump(first) + bump(pair[one]);
            memoryBarrierAtomicCounter();
            seen[1] = atomicCounterDecrement(other);
            atomicCounterAdd(pair[0], 3u);
        })",
                                    program);
    EXPECT_EQ(buffers["gl_AtomicCounterBlock_0"], words(11, 20, 33, 41));
    EXPECT_EQ(buffers["gl_AtomicCounterBlock_1"], words(4));
    EXPECT_EQ(buffers["Seen"], words(50, 4));
}

TEST(OpenGl, RectanglesAreAddressedInTexels) {
    Resource texture = {.kind = ResourceKind::CombinedSampler, .shape = {.width = 4, .height = 2}};
    for (int texel = 0; texel < 8; ++texel) {
        append_words(texture.contents, std::array{static_cast<float>(texel), 0.0F, 0.0F, 0.0F});
    }
    EXPECT_EQ(run(R"(
        uniform sampler2DRect map;
        float at(sampler2DRect from, vec2 place) { return texture(from, place).r; }
        void main() {
            put(at(map, vec2(2.5, 0.5))); put(textureProj(map, vec3(3.0, 3.0, 2.0)).r);
            put(textureOffset(map, vec2(0.5), ivec2(2, 1)).r); put(texelFetch(map, ivec2(3, 1)).r);
            put(texelFetchOffset(map, ivec2(0), ivec2(1, 0)).r); put(textureSize(map).x);
            put(textureGather(map, vec2(2.0, 1.0)).w);
        })",
                  {for_gl, {}, {{"map", {texture}}}}),
              (Floats{2, 5, 6, 7, 1, 4, 1}));
}

TEST(OpenGl, TheVertexIdIncludesItsBaseAndTheInstanceIdDoesNot) {
    const char* vertex = R"(#version 330
        flat out ivec2 ids;
        void main() {
            int corner = gl_VertexID - 8;
            ids = ivec2(gl_VertexID - corner, gl_InstanceID);
            gl_Position = vec4(vec2(corner & 1, corner >> 1) * 4.0 - 1.0, 0, 1);
        })";
    const char* fragment = "#version 330\nflat in ivec2 ids; out vec4 color; void main() { color = vec4(ids, 0, 0); }";
    const Words picture = draw_program({.vertex = vertex, .fragment = fragment}, {for_gl},
                                       {.instance_count = 3, .first_vertex = 8, .first_instance = 5});
    EXPECT_EQ(pixel(picture, 1, 1), (Floats{8, 2, 0, 0}));
}

/// A picture of `gl_FragCoord.xy`, the clip-space y and its derivative.
Words draw_coordinates(const std::string& layout, bool flip_y, bool has_height) {
    Program program = {{.api = Api::OpenGl, .flip_y = flip_y}};
    if (has_height) {
        program.uniforms["sheen_FramebufferHeight"] = words(4.0F);
    }
    const std::string fragment = "#version 330\n" + layout + R"(
        in vec2 place; out vec4 color;
        void main() { color = vec4(gl_FragCoord.xy, place.y, dFdy(place.y)); })";
    return draw_program({.vertex = placing_vertex, .fragment = fragment}, program, covering);
}

TEST(OpenGl, FragmentCoordinatesKeepTheirOriginAndCentre) {
    const std::string from_top = "layout(origin_upper_left) in vec4 gl_FragCoord;";
    const Floats bottom_row = {1.5, 0.5, -0.75, 0.5};
    EXPECT_EQ(pixel(draw_coordinates("", false, false), 1, 0), bottom_row);
    EXPECT_EQ(pixel(draw_coordinates("", true, true), 1, 3), bottom_row);
    const Floats bottom_row_from_top = {1.5, 3.5, -0.75, 0.5};
    EXPECT_EQ(pixel(draw_coordinates(from_top, false, true), 1, 0), bottom_row_from_top);
    EXPECT_EQ(pixel(draw_coordinates(from_top, true, false), 1, 3), bottom_row_from_top);
    EXPECT_EQ(pixel(draw_coordinates("layout(pixel_center_integer) in vec4 gl_FragCoord;", true, true), 1, 3),
              (Floats{1, 0, -0.75, 0.5}));
}

TEST(OpenGl, PointCoordinatesStartAtTheTopOfThePicture) {
    const Stages<std::string> sources = {
        .vertex = "void main() { gl_Position = vec4(0, 0, 0, 1); gl_PointSize = 4.0; }",
        .fragment = "precision highp float; void main() { gl_FragColor = vec4(gl_PointCoord, 0, 0); }"};
    const Draw point = {.topology = Topology::Points, .vertex_count = 1};
    const Floats top_left = {0.125, 0.125, 0, 0};
    EXPECT_EQ(pixel(draw_program(sources, {{.api = Api::WebGl1}}, point), 0, 3), top_left);
    EXPECT_EQ(pixel(draw_program(sources, {{.api = Api::WebGl1, .flip_y = true}}, point), 0, 0), top_left);
}

TEST(OpenGl, TheFragmentColourGoesToEveryDrawBuffer) {
    const Stages<std::string> sources = {.vertex = "attribute vec4 position; void main() { gl_Position = position; }",
                                         .fragment = R"(#extension GL_EXT_draw_buffers : require
        void main() { gl_FragColor = vec4(1, 2, 3, 4); if (gl_FragCoord.x < 1.0) return; gl_FragColor.x = 5.0; })"};
    Draw job = covering;
    job.color_location = 3;
    const Words picture = draw_program(sources, {{.api = Api::WebGl1, .extensions = {"GL_EXT_draw_buffers"}}}, job);
    EXPECT_EQ(pixel(picture, 0, 0), (Floats{1, 2, 3, 4}));
    EXPECT_EQ(pixel(picture, 1, 0), (Floats{5, 2, 3, 4}));
}

TEST(Linking, StagesFitWhateverTheyDeclareAndInWhateverOrder) {
    const char* vertex = R"(#version 300 es
        struct Pair { float low; vec2 high; };
        uniform float shared_gain; uniform vec2 only_vertex; uniform sampler2D second;
        in vec4 position;
        out mat2 a_matrix; out float b_unread; out Pair pair; out float list[2]; out float unwritten;
        void main() {
            a_matrix = mat2(1, 2, 3, 4); b_unread = 9.0; pair = Pair(shared_gain, only_vertex);
            list = float[](0.0, texture(second, vec2(0)).r); gl_Position = position;
        })";
    const char* fragment = R"(#version 300 es
        precision highp float;
        struct Pair { float low; vec2 high; };
        uniform sampler2D first; uniform sampler2D second; uniform mat3 only_fragment; uniform float shared_gain;
        in float unwritten; in float list[2]; in vec3 a_undeclared; in Pair pair; in mat2 a_matrix;
        out vec4 color;
        void main() {
            color = round(vec4(a_matrix[1].x + unwritten, pair.low * shared_gain + pair.high.y,
                list[1] + texture(second, vec2(0)).r + texture(first, vec2(0)).r, only_fragment[0].y));
        })";
    const Program program = {
        {.api = Api::WebGl2},
        {{"shared_gain", words(3.0F)}, {"only_vertex", words(0.0F, 20.0F)}, {"only_fragment", words(0.0F, 8.0F)}},
        {{"first", {solid_texture(1)}}, {"second", {solid_texture(50)}}}};
    EXPECT_EQ(pixel(draw_program({.vertex = vertex, .fragment = fragment}, program, covering), 2, 2),
              (Floats{3, 29, 101, 8}));
}

TEST(Linking, VulkanStagesMeetThroughBlocksAndLocationsThatOnlyOneGives) {
    const char* vertex = R"(#version 450
        in vec4 position;
        out Data { float one; vec2 two; } data; layout(location = 0) out float given; out float loose;
        uniform Gain { float gain; };
        void main() { data.one = gain; data.two = vec2(2); given = 3.0; loose = 4.0; gl_Position = position; })";
    const char* geometry = R"(#version 450
        layout(triangles) in; layout(triangle_strip, max_vertices = 3) out;
        in float loose[]; in float given[]; in Data { float one; vec2 two; } corners[];
        out vec2 late; out vec2 early;
        void main() {
            for (int index = 0; index < 3; ++index) {
                early = vec2(corners[index].one, corners[index].two.y); late = vec2(given[index], loose[index]);
                gl_Position = gl_in[index].gl_Position; EmitVertex();
            }
        })";
    const char* fragment = R"(#version 450
        uniform sampler2D map; layout(binding = 0) uniform Gain { float gain; };
        layout(location = 5) in vec2 early; in vec2 late; out vec4 color;
        void main() { color = round(vec4(early, late) * gain + texture(map, vec2(0))); })";
    const Program program = {
        .descriptors = {{"Gain", {{.kind = ResourceKind::UniformBuffer, .contents = words(10.0F)}}},
                        {"map", {solid_texture(1)}}}};
    const Words picture =
        draw_program({.vertex = vertex, .geometry = geometry, .fragment = fragment}, program, covering);
    EXPECT_EQ(pixel(picture, 2, 2), (Floats{101, 20, 30, 40}));
}

constexpr const char* depth_fragment = R"(#version 450
    in vec2 place; out vec4 color;
    void main() { color = vec4(place.y, gl_FragCoord.z, 0, 0); })";

TEST(Position, IsFlippedAndRemappedAtEveryExit) {
    const char* vertex = R"(#version 450
        in vec4 position; out vec2 place;
        void main() {
            place = position.xy; gl_Position = vec4(position.xy, 0.75, 1) * 2.0;
            if (position.y > 0.0) { return; }
        })";
    const Stages<std::string> sources = {.vertex = vertex, .fragment = depth_fragment};
    EXPECT_EQ(pixel(draw_program(sources, {for_gl}, covering), 0, 0), (Floats{-0.75, 0.75, 0, 0}));
    EXPECT_EQ(pixel(draw_program(sources, {{.api = Api::OpenGl, .flip_y = true, .remap_depth = true}}, covering), 0, 0),
              (Floats{0.75, 0.875, 0, 0}));
    EXPECT_EQ(pixel(draw_program(sources, {{.remap_depth = true}}, covering), 0, 0), (Floats{-0.75, 0.5, 0, 0}));
}

TEST(Position, IsChangedOnceByTheLastStageAtEachVertex) {
    const char* geometry = R"(#version 450
        layout(triangles) in; layout(triangle_strip, max_vertices = 3) out;
        out vec2 place;
        void emit(int index) { place = gl_in[index].gl_Position.xy; gl_Position = gl_in[index].gl_Position; EmitVertex(); }
        void main() { emit(0); emit(1); emit(2); })";
    const Words picture = draw_program({.vertex = "#version 450\nin vec4 at; void main() { gl_Position = at; }",
                                        .geometry = geometry,
                                        .fragment = depth_fragment},
                                       {{.api = Api::OpenGl, .flip_y = true, .remap_depth = true}}, covering);
    EXPECT_EQ(pixel(picture, 0, 0), (Floats{0.75, 0.5, 0, 0}));
}

TEST(Robust, AnIndexOutOfRangeIsClamped) {
    const Program program = {
        {.api = Api::OpenGl, .robust = true},
        {{"high", words(1000)}, {"low", words(-7)}, {"table", words(1.0F, 2.0F, 3.0F)}, {"after", words(99.0F)}},
        {{"Open", {{.contents = words(0.0F, 30.0F, 31.0F)}}}, {"maps", {solid_texture(40), solid_texture(41)}}}};
    EXPECT_EQ(run(R"(
        uniform int high, low; uniform float table[3]; uniform float after; uniform sampler2D maps[2];
        layout(std430) buffer Open { float head; float tail[]; };
        void main() {
            put(table[high]); put(table[low]); put(table[uint(low)]);
            mat2 matrix = mat2(4, 5, 6, 7);
            put(matrix[high][low]); put((matrix[0] * 2.0)[high]);
            float local[2] = float[](10, 11);
            local[high] = 12.0;
            put(local[0]); put(local[1]); put(tail[high]); put(tail[low]); put(tail[9]);
            put(texture(maps[high], vec2(0)).r);
            for (int i = 2; i <= 3; ++i) { put(table[i]); }
            for (int i = 0; i < 3; ++i) { i += high; put(table[i]); }
            for (int i = -1; i < 0; ++i) { put(table[i]); }
            for (int i = 0; i < 3; ++i) { frexp(1024.0, i); put(table[i]); }
        })",
                  program),
              (Floats{3, 1, 3, 6, 10, 10, 12, 31, 30, 31, 41, 3, 3, 3, 1, 3}));
}

TEST(Robust, VariablesStartAtZeroEachTime) {
    const Program program = {{.api = Api::OpenGl, .robust = true}, {{"one", words(1)}}};
    EXPECT_EQ(run(R"(
        uniform int one;
        struct Bag { float items[9]; mat2 matrix; };
        Bag global; shared float common_value;
        void leave(out float value) { if (one == 1) { return; } value = 3.0; }
        float fall() { if (one == 0) { return 4.0; } }
        void main() {
            for (int turn = 0; turn < 2 * one; ++turn) {
                float sum; Bag bag;
                sum += 1.0; bag.items[one] += 2.0;
                put(sum); put(bag.items[one]);
                switch (turn) { case 0: float skipped = 5.0; case 1: put(skipped); }
            }
            float given = 6.0;
            leave(given);
            put(given); put(fall()); put(global.matrix[one].x); put(common_value);
        })",
                  program),
              (Floats{1, 2, 5, 1, 2, 0, 0, 0, 0, 0}));
}

TEST(Robust, OutputsStartAtZeroInEveryStage) {
    const Stages<std::string> sources = {
        .vertex = "#version 450\nin vec4 at; out float a; void main() { gl_Position = at; a += 1.0; }",
        .control = R"(#version 450
            layout(vertices = 3) out; in float a[]; out float b[]; patch out float c;
            void main() {
                gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
                b[gl_InvocationID] += a[0] + 1.0;
                if (gl_InvocationID == 1) {
                    c += 3.0; gl_TessLevelInner[0] = gl_TessLevelOuter[0] = gl_TessLevelOuter[1] = gl_TessLevelOuter[2] = 1.0;
                }
            })",
        .evaluation = R"(#version 450
            layout(triangles) in; in float b[]; patch in float c; flat out vec3 d;
            void main() {
                gl_Position = mat3x4(gl_in[0].gl_Position, gl_in[1].gl_Position, gl_in[2].gl_Position) * gl_TessCoord;
                d.xy = vec2(b[2], c);
            })",
        .fragment = "#version 450\nflat in vec3 d; out vec4 color; void main() { color.xyz += d; }"};
    Draw job = covering;
    job.topology = Topology::Patches;
    EXPECT_EQ(pixel(draw_program(sources, {{.api = Api::OpenGl, .robust = true}}, job), 1, 1), (Floats{2, 3, 0, 0}));
}

}  // namespace
}  // namespace sheen::execution
