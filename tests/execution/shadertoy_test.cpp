// The examples for Shadertoy draw in CanvasKit, as SkSL, what they draw on lavapipe.

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <filesystem>
#include <map>
#include <set>

#include "harness/canvaskit.h"
#include "harness/scripts.h"
#include "harness/translate.h"
#include "sheen/pipeline.h"

namespace sheen::execution {
namespace {

constexpr unsigned size = 32;
constexpr unsigned channel_size = 4;

std::vector<float> value_of(const std::string& uniform) {
    const std::map<std::string, std::vector<float>> values = {{"iResolution", {size, size, 1}},
                                                              {"iTime", {0.7F}},
                                                              {"iFrame", {1}},
                                                              {"iMouse", {10, 20, 0, 0}},
                                                              {"iChannel0_size", {channel_size, channel_size}}};
    return values.contains(uniform) ? values.at(uniform) : std::vector<float>();
}

/// Its rows count from the top.
uint8_t channel_byte(unsigned x, unsigned y, unsigned component) {
    return component == 3 ? 255 : static_cast<uint8_t>((70 * x + 50 * y * (component + 1)) % 256);
}

SkiaDraw make_skia_job(const std::string& source, Optimization optimization) {
    const Result effect =
        translate("toy.glsl", source,
                  {.target = Target::Agsl, .optimization = optimization, .max_iterations = 16, .shadertoy = true});
    SkiaDraw job = {.source = effect.text, .size = size};
    for (const TargetResource& resource : effect.resources) {
        std::ranges::copy(value_of(resource.name), std::back_inserter(job.uniforms));
        if (resource.kind == TargetResourceKind::Texture) {
            SkiaImage image = {channel_size, channel_size, {}, true};
            for (unsigned index = 0; index < 4 * channel_size * channel_size; ++index) {
                image.pixels.push_back(channel_byte(index / 4 % channel_size, index / 4 / channel_size, index % 4));
            }
            job.children.push_back({image});
        }
    }
    return job;
}

/// As on Shadertoy, a texture's first row is its lowest.
Resource make_channel(uint32_t binding) {
    Resource channel = {
        binding, ResourceKind::CombinedSampler, {}, {.width = channel_size, .height = channel_size}, true};
    for (unsigned index = 0; index < 4 * channel_size * channel_size; ++index) {
        const uint8_t byte =
            channel_byte(index / 4 % channel_size, channel_size - 1 - index / 4 / channel_size, index % 4);
        append_words(channel.contents, static_cast<float>(byte) / 255);
    }
    return channel;
}

std::vector<float> draw_on_lavapipe(const std::string& source) {
    const PipelineInput input = {{"toy.glsl", source}, {.shadertoy = true}};
    const PipelineResult reflected = PipelineReflector().reflect({&input, 1});
    const reflection::PipelineModule& module = reflected.pipeline.modules.at(0);
    Words uniforms(64);
    for (const auto& member : module.module.descriptor_bindings[0].block->members) {
        const std::vector<float> values = value_of(std::string(member.name));
        std::ranges::transform(values, uniforms.begin() + member.offset / 4, [&](float value) {
            return member.name == "iFrame" ? static_cast<uint32_t>(value) : std::bit_cast<uint32_t>(value);
        });
    }
    Stages<Words> modules;
    modules.vertex = compile("cover.vert", covering_shader);
    modules.fragment = module.spirv;
    return read_as<float>(draw_modules(
        modules, {.inputs = {{{0, ResourceKind::UniformBuffer, uniforms}, make_channel(1)}}, .size = size}));
}

void expect_same_picture(const Picture& picture, const std::vector<float>& expected) {
    ASSERT_EQ(picture.size(), expected.size());
    for (size_t index = 0; index < expected.size(); ++index) {
        ASSERT_NEAR(picture[index], 255 * std::clamp(expected[index], 0.0F, 1.0F), 2)
            << "pixel " << index / 4 << ", channel " << index % 4;
    }
}

void expect_to_draw_alike(const std::vector<std::string>& sources) {
    std::vector<SkiaDraw> jobs;
    for (const std::string& source : sources) {
        jobs.push_back(make_skia_job(source, Optimization::None));
        jobs.push_back(make_skia_job(source, Optimization::Speed));
    }
    const std::vector<SkiaResult> drawn = draw_in_canvaskit(jobs);
    for (size_t index = 0; index < jobs.size(); ++index) {
        const Picture& picture = drawn[index].picture;
        SCOPED_TRACE(sources[index / 2] + "\n" + jobs[index].source);
        expect_same_picture(picture, draw_on_lavapipe(sources[index / 2]));
        EXPECT_GT(std::set(picture.begin(), picture.end()).size(), 4);
    }
}

TEST(Shadertoy, TheExamplesDrawAlikeInSkia) {
    SHEEN_SKIP_WITHOUT_CANVASKIT();
    std::vector<std::string> sources;
    for (const std::filesystem::path& file : std::filesystem::directory_iterator(SHEEN_SHADERTOY_FOLDER)) {
        sources.push_back(read_file(file));
    }
    ASSERT_GE(sources.size(), 10);
    expect_to_draw_alike(sources);
}

TEST(Shadertoy, EdgeCasesComputeRightlyInSkia) {
    SHEEN_SKIP_WITHOUT_CANVASKIT();
    const std::string start = R"(
        vec2 global;
        float list[2];
        float change(float value) { global.x = 5.0; return value; }
        float change(float values[2]) { list[0] = 5.0; return values[0]; }
        vec2 swapped(vec2 value) { return vec2(value.y, value.x); }
        bool holds(float one, vec3 v) {)";
    const std::string end = R"(}
        void mainImage(out vec4 color, vec2 at) { color = vec4(holds(float(iFrame), vec3(iFrame, 2, 3))); })";
    const std::vector<std::string> bodies = {
        "v = vec3(v.z, v.x, v.y); return v == vec3(3, 1, 2);",
        "v = vec3(7, v.xy) * 1.0; return v == vec3(7, 1, 2);",
        "v.yz = v.xy; return v == vec3(1, 1, 2);",
        "global = v.xy; global = swapped(global); return global == vec2(2, 1);",
        "global = v.xy; return change(global.x * 2.0) == 2.0;",
        "list[0] = one; return change(list) == 1.0;",
        "return isnan((one - 1.0) / (one - 1.0)) && !isnan(one);",
        "float zero = 0.0; return isinf(one / zero);",
        "int x = 2000000000 * iFrame; return x % 2147483647 == x && (7 & -iFrame) == 7;",
        "do { v.x++; if (one > 0.0) continue; v.x = 9.0; } while (false); return v.x == 2.0;",
        "bool again = one < 0.0; do { v.x++; if (one > 0.0) continue; v.x = 9.0; } while (again); return v.x == 2.0;",
        "return (v / vec3(one, 0, 1)).y > 1e38 && one / (0.0 * one) > 1e38;",
        "float far = 1.0 / 0.0; return far * one > 3.4e38 && -far * one < -3.4e38;",
        "int x = -77777 * iFrame; return (x ^ 12345) == (-77777 ^ 12345) && (x | 90) == (-77777 | 90) && ~x == 77776;",
        "ivec2 x = ivec2(-6, 0x7fffffff) * iFrame; return (x & ivec2(1 << 31, -3)) == ivec2(1 << 31, 0x7ffffffd);",
        "int x = -5 * iFrame; return x >> iFrame == -3 && x >> 31 == -1 && -x >> 31 == 0 && x << (iFrame + 2) == -40;",
        "return one * 1e-40 * 1e30 > 0.99e-10 && one * -1e-40 * 1e30 > -1.01e-10;",
        "ivec2 i = ivec2(v); i = i.yx << 0; return i == ivec2(2, 1);",
        "uvec2 u = uvec2(v); u = uvec2(ivec2(u.y, u.x)); return u == uvec2(2, 1);",
        "uint u = 4000000000u; return u * 3u == 3410065408u && u + u == 3705032704u && -u == 294967296u;",
        "uint u = 0x80000081u * uint(iFrame); return float(u) == 2147483904.0 && uint(3e9 * one) == 3000000000u;",
    };
    std::vector<SkiaDraw> jobs;
    for (const std::string& body : bodies) {
        const std::string source = std::string(start).append(body).append(end);
        jobs.push_back(make_skia_job(source, Optimization::None));
        jobs.push_back(make_skia_job(source, Optimization::Speed));
    }
    const std::vector<SkiaResult> drawn = draw_in_canvaskit(jobs);
    for (size_t index = 0; index < jobs.size(); ++index) {
        EXPECT_EQ(drawn[index].picture.at(0), 255) << jobs[index].source;
    }
}

TEST(Shadertoy, LoopsWithProvedBoundsRunToTheirEnds) {
    SHEEN_SKIP_WITHOUT_CANVASKIT();
    const std::string start = R"(
        int rounds, steps = 20, unset;
        void repeat(int count) { for (int i = 0; i < count; i++) rounds++; }
        void mainImage(out vec4 color, vec2 at) {)";
    const std::vector<std::pair<std::string, int>> loops = {
        {"for (int i = min(iFrame, 0); i < 30; i++) rounds++;", 30},
        {"repeat(3); repeat(40); repeat(2);", 45},
        {"for (int i = -steps; i <= steps; i++) rounds++;", 41},
        {"if (iFrame > 0) steps = 50; for (int i = 0; i < steps; i++) rounds++;", 50},
        {"if (iFrame < 0) unset = 29; for (int i = unset; i < 30; i++) rounds++;", 30},
        {"for (int i = 0; i < 20; i++) for (int j = 0; j < i; j++) rounds++;", 190},
        {"for (float size = 1.0; size < 1e6; size += size) rounds++;", 20},
        {"for (int i = 0; float(i) < 24.5; i = 1 + i) rounds++;", 25},
        {"for (float t = 0.0; t < 10.0; t += max(-at.x, 0.25)) rounds++;", 40},
        {"int i = 0; while (at.x > 0.0 && i++ < 33) rounds++;", 33},
        {"for (uint i = 0u; i < 40u; i++) rounds++;", 40},
        {"for (uint i = 0xFFFFFFE0u; i > 5u && rounds < 200; i++, rounds++);", 32},
    };
    std::vector<SkiaDraw> jobs;
    for (const auto& [loop, rounds] : loops) {
        const std::string source = start + loop + "color = vec4(rounds) / 255.0; }";
        jobs.push_back(make_skia_job(source, Optimization::None));
        jobs.push_back(make_skia_job(source, Optimization::Speed));
    }
    const std::vector<SkiaResult> drawn = draw_in_canvaskit(jobs);
    for (size_t index = 0; index < jobs.size(); ++index) {
        EXPECT_EQ(drawn[index].picture.at(0), loops[index / 2].second) << jobs[index].source;
    }
}

TEST(Shadertoy, MainImageMayHaveOtherForms) {
    SHEEN_SKIP_WITHOUT_CANVASKIT();
    expect_to_draw_alike({
        "void mainImage(inout vec4 color, const in vec2 at) { color.xy += at / 32.0; }",
        "#define mainImage(O, u) O.xy = u / iResolution.xy // No line break follows.",
        "void mainImage(out vec4 color, vec2 at) { color = at.xyxy / 32.0; }\n"
        "#define mainImage other\n"
        "void mainImage(out vec4 color, vec2 at) { color = vec4(0); }",
    });
}

TEST(Shadertoy, UnsignedArithmeticIsExact) {
    SHEEN_SKIP_WITHOUT_CANVASKIT();
    const std::string start = R"(
        uvec3 mixed(uvec3 v) {
            v = v * 2891336453u + 12345u;
            v += v.yzx * v.zxy;
            return v ^ v >> 15;
        }
        void mainImage(out vec4 color, vec2 at) {
            uvec3 x = mixed(uvec3(at, iFrame));
            uvec3 y = mixed(x) >> uvec3(0, at - 0.5) | uvec3(0, 1, 2);
            uvec3 result = uvec3()";
    const std::string end = "); color.rgb = vec3(result * 2654435761u >> 24) / 255.0; }";
    std::vector<std::string> sources;
    for (const char* value :
         {"x / y", "x % y", "x / 1000u + x % 0xF0000001u", "y + (x << (y & 31u))", "x >> 1 ^ ~x >> 31u",
          "min(x, y) + 3u * max(x, y) + clamp(x, 1000000000u, 3000000000u)", "vec3(x) * 0.999",
          "uvec3(lessThan(x, y)) + 2u * uvec3(greaterThanEqual(x.yzx, x)) + uint(x.y > y.x) + 4u * uint(x.z <= y.x)",
          "ivec3(x) >> 3", "x[y.x % 3u]"}) {
        sources.push_back(std::string(start).append(value).append(end));
    }
    expect_to_draw_alike(sources);
}

TEST(Shadertoy, LongChainsOfElseIfAreCut) {
    SHEEN_SKIP_WITHOUT_CANVASKIT();
    std::string assignments;
    std::string returns;
    std::string cases;
    for (int index = 0; index < 70; ++index) {
        const std::string number = std::to_string(index);
        assignments.append("if (key <= ")
            .append(number)
            .append(") { key += 2; shade = ")
            .append(number)
            .append("; } else ");
        returns.append("if (key <= ").append(number).append(") return ").append(number).append("; else ");
        cases.append("case ").append(number).append(": shade = ").append(number).append("; break;");
    }
    const std::string start = "int pick(int key) { int shade = 80;";
    const std::string end =
        "} void mainImage(out vec4 c, vec2 at) { c.r = float(pick(int(at.x + at.y * 2.0)) % 9) / 9.0; }";
    expect_to_draw_alike({start + assignments + "shade++; return shade;" + end, start + returns + "return 71;" + end,
                          start + "switch (key) {" + cases + "} return shade;" + end});
}

TEST(Shadertoy, ArraysAndOblongMatricesAreValues) {
    SHEEN_SKIP_WITHOUT_CANVASKIT();
    const std::string start = R"(
        struct Holder { mat3x2 matrix; float weight; };
        const mat2x3 fixedMatrix = mat2x3(0.1, 0.2, 0.3, 0.4, 0.5, 0.6);
        float[2] pair(vec2 at) { if (at.x > 0.5) return float[2](at.y, 0.3); return float[2](at.x, at.y); }
        float[2] same(float values[2]) { return values; }
        Holder hold(mat2x3 matrix) { return Holder(transpose(matrix), 0.5); }
        void mainImage(out vec4 color, vec2 at) {
            at /= 32.0;
            mat2x3 m = outerProduct(vec3(at, 0.5), at.yx) + fixedMatrix * 0.5;)";
    std::vector<std::string> sources;
    for (const char* body : {
             "float a[2] = pair(at); a = same(pair(vec2(a[1], a[0]))); color.rgb = vec3(a[0], a[1], pair(at.yx)[0]);",
             "color.rgb = m * at;",
             "color.rg = vec3(at, 0.3) * m;",
             "m *= mat2(at, 0.1, 0.2); m[int(at.x * 2.0)].y = 0.7; color.rgb = (m * hold(m).matrix)[1];",
             "color.rgb = mat3(-m)[2] * 0.1 + mat4x3(m / 2.0)[1] + float(m == fixedMatrix) + 0.2 * float(m == m);",
             "m = at.x > 0.5 ? m : fixedMatrix; color.rgb = matrixCompMult(m, m)[0];",
         }) {
        sources.push_back(std::string(start).append(body).append("}"));
    }
    expect_to_draw_alike(sources);
}

TEST(Shadertoy, LookupsTakeOffsets) {
    SHEEN_SKIP_WITHOUT_CANVASKIT();
    expect_to_draw_alike(
        {"void mainImage(out vec4 color, vec2 at) {"
         "color = textureOffset(iChannel0, at / 128.0 + vec2(0.2, 0.4), ivec2(1, -1)); }"});
}

TEST(Shadertoy, AnEffectDeclaresTheUniformsThatTheSourceReads) {
    const std::string source = R"(
        float unreached() { return iDate.x; }
        void mainImage(out vec4 color, vec2 at) {
            vec4 unused = texture(iChannel1, vec2(iTime));
            color = vec4(min(iFrame, 0));
        })";
    for (const Optimization optimization : {Optimization::None, Optimization::Speed}) {
        std::string names;
        const CompileOptions options = {.target = Target::Agsl, .optimization = optimization, .shadertoy = true};
        for (const TargetResource& resource : translate("toy.glsl", source, options).resources) {
            names += resource.name + " ";
        }
        EXPECT_EQ(names, "iResolution iTime iFrame iChannel1 iChannel1_size ");
    }
}

TEST(Shadertoy, TheOriginIsAtTheLowerLeft) {
    const std::vector<float> pixels = draw_on_lavapipe("void mainImage(out vec4 color, vec2 at) { color = at.xyxy; }");
    EXPECT_EQ(pixels[0], 0.5F);
    EXPECT_EQ(pixels[1], size - 0.5F);
}

}  // namespace
}  // namespace sheen::execution
