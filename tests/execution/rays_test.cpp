#include <gtest/gtest.h>

#include <cstddef>
#include <string>
#include <vector>

#include "harness/jobs.h"
#include "harness/program.h"
#include "harness/ray_jobs.h"

namespace sheen::execution {
namespace {

// Two triangles that lie behind each other at z = 2 and z = 4, and two boxes, of which the second reaches from
// (10, 0, 5) to (12, 2, 7). Every ray goes along z, and meets the triangles from behind.
Scene make_scene() {
    return {
        {Shape::Triangles,
         {0, 0, 1, 4, 0, 1, 0, 4, 1, 0, 0, 3, 4, 0, 3, 0, 4, 3},
         {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1},
         7,
         1,
         0},
        {Shape::Boxes, {50, 50, 50, 51, 51, 51, 0, 0, 0, 1, 1, 1}, {2, 0, 0, 10, 0, 2, 0, 0, 0, 0, 2, 5}, 9, 2, 1},
    };
}

constexpr const char* prelude = R"(#version 460
#extension GL_EXT_ray_query : require
#extension GL_EXT_ray_tracing : require
#extension GL_EXT_ray_cull_mask : require
#extension GL_EXT_ray_tracing_position_fetch : require
#extension GL_EXT_ray_flags_primitive_culling : require
struct Log { int count; float values[63]; };
layout(binding = 0) buffer Logs { Log logs[]; };
layout(binding = 9) uniform accelerationStructureEXT scene;
layout(push_constant) uniform Address { uvec2 scene_address; };
const vec3 ahead = vec3(0, 0, 1);
const vec3 before_triangles = vec3(1, 2, 0);
const vec3 before_box = vec3(11, 1, 0);
#define PUT_INTO(log) \
    void put(float value) { logs[log].values[logs[log].count++] = value; } \
    void put(vec2 value) { put(value.x); put(value.y); } \
    void put(vec3 value) { put(value.xy); put(value.z); } \
    void put(vec4 value) { put(value.xyz); put(value.w); }
)";

constexpr size_t log_words = 64;
constexpr double tolerance = 1e-5;

Inputs make_logs(size_t count) {
    return {.resources = {{.contents = Words(count * log_words)}}};
}

Values read_log(const Words& logs, size_t index) {
    const std::vector<float> values = read_as<float>(logs);
    Values log;
    for (size_t at = 0; at < logs.at(index * log_words); ++at) {
        log.push_back(values.at(index * log_words + 1 + at));
    }
    return log;
}

Values run_query(const std::string& source) {
    const Words module = compile("test.comp", prelude + ("PUT_INTO(0)\n" + source));
    return read_log(dispatch_in_scene(module, make_scene(), make_logs(1))[0], 0);
}

Words compile_stage(const char* name, const std::string& source) {
    return compile(name, prelude + ("PUT_INTO(gl_LaunchIDEXT.x)\nstruct Payload { int passed; float t; };\n" + source));
}

TEST(RayQuery, ConfirmsTheFartherTriangle) {
    SHEEN_SKIP_WITHOUT("VK_KHR_ray_tracing_position_fetch");
    const Values values = run_query(R"(
        void main() {
            rayQueryEXT query;
            rayQueryInitializeEXT(query, scene, gl_RayFlagsNoOpaqueEXT, 0xFF, before_triangles, 0.5, ahead, 100);
            while (rayQueryProceedEXT(query)) {
                if (rayQueryGetIntersectionTypeEXT(query, false) == gl_RayQueryCandidateIntersectionTriangleEXT &&
                    rayQueryGetIntersectionTEXT(query, false) > 3) {
                    rayQueryConfirmIntersectionEXT(query);
                }
            }
            put(float(rayQueryGetIntersectionTypeEXT(query, true) == gl_RayQueryCommittedIntersectionTriangleEXT));
            put(rayQueryGetIntersectionTEXT(query, true));
            put(rayQueryGetIntersectionPrimitiveIndexEXT(query, true));
            put(rayQueryGetIntersectionGeometryIndexEXT(query, true));
            put(rayQueryGetIntersectionInstanceCustomIndexEXT(query, true));
            put(rayQueryGetIntersectionBarycentricsEXT(query, true));
            put(float(rayQueryGetIntersectionFrontFaceEXT(query, true)));
            put(rayQueryGetRayTMinEXT(query));
            put(rayQueryGetRayFlagsEXT(query));
            put(rayQueryGetWorldRayOriginEXT(query));
            put(rayQueryGetWorldRayDirectionEXT(query));
            vec3 corners[3];
            rayQueryGetIntersectionTriangleVertexPositionsEXT(query, true, corners);
            put(corners[1]);
        })");
    EXPECT_EQ(difference(values, {1, 4, 1, 0, 7, 0.25, 0.5, 0, 0.5, 2, 1, 2, 0, 0, 0, 1, 4, 0, 3}, tolerance), "");
}

TEST(RayQuery, GeneratesAHitInABox) {
    SHEEN_SKIP_WITHOUT("VK_KHR_ray_query");
    const Values values = run_query(R"(
        rayQueryEXT query;
        void main() {
            rayQueryInitializeEXT(query, accelerationStructureEXT(scene_address), 0, 0xFF, before_box, 0, ahead, 100);
            while (rayQueryProceedEXT(query)) {
                if (rayQueryGetIntersectionPrimitiveIndexEXT(query, false) == 1) {
                    vec3 origin = rayQueryGetIntersectionObjectRayOriginEXT(query, false);
                    vec3 direction = rayQueryGetIntersectionObjectRayDirectionEXT(query, false);
                    put(origin);
                    put(float(rayQueryGetIntersectionCandidateAABBOpaqueEXT(query)));
                    rayQueryGenerateIntersectionEXT(query, -origin.z / direction.z);
                }
            }
            put(float(rayQueryGetIntersectionTypeEXT(query, true) == gl_RayQueryCommittedIntersectionGeneratedEXT));
            put(rayQueryGetIntersectionTEXT(query, true));
            put(rayQueryGetIntersectionInstanceIdEXT(query, true));
            put(rayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetEXT(query, true));
            put(rayQueryGetIntersectionObjectToWorldEXT(query, true) * vec4(1));
            put(rayQueryGetIntersectionWorldToObjectEXT(query, true)[3]);
        })");
    EXPECT_EQ(difference(values, {0.5, 0.5, -2.5, 0, 1, 5, 1, 1, 12, 2, 7, -5, 0, -2.5}, tolerance), "");
}

TEST(RayQuery, IsPassedByReference) {
    SHEEN_SKIP_WITHOUT("VK_KHR_ray_query");
    const Values values = run_query(R"(
        layout(primitive_culling);
        void trace(rayQueryEXT query, accelerationStructureEXT world, uint flags, uint mask, float start) {
            rayQueryInitializeEXT(query, world, gl_RayFlagsOpaqueEXT | flags, mask, before_triangles, start, ahead, 9);
            while (rayQueryProceedEXT(query)) {}
        }
        float distance_of(rayQueryEXT query) {
            bool is_miss = rayQueryGetIntersectionTypeEXT(query, true) == gl_RayQueryCommittedIntersectionNoneEXT;
            return is_miss ? -1 : rayQueryGetIntersectionTEXT(query, true);
        }
        void main() {
            rayQueryEXT queries[4];
            trace(queries[0], scene, 0, 1, 0);
            trace(queries[1], accelerationStructureEXT(scene_address), 0, 1, 3);
            trace(queries[2], scene, 0, 2, 0);
            trace(queries[3], scene, gl_RayFlagsSkipTrianglesEXT, 1, 0);
            for (int index = 0; index < 4; ++index) {
                put(distance_of(queries[index]));
            }
        })");
    EXPECT_EQ(difference(values, {2, 4, -1, -1}, tolerance), "");
}

constexpr const char* generation_source = R"(
    layout(location = 0) rayPayloadEXT float other;
    layout(location = 3) rayPayloadEXT Payload payload;
    layout(location = 3) callableDataEXT Call { float value; bool is_done; } call;
    void main() {
        const vec3 origins[] = {before_triangles, before_box, vec3(-5, 0, 0), before_triangles};
        other = 42;
        payload = Payload(gl_LaunchIDEXT.x == 3 ? -1 : 0, 0);
        traceRayEXT(scene, gl_RayFlagsNoOpaqueEXT, 0x13, 0, 0, 0, origins[gl_LaunchIDEXT.x], 0.5, ahead, 100, 3);
        call.value = payload.t;
        call.is_done = false;
        executeCallableEXT(0, 3);
        put(vec4(payload.passed, call.value, call.is_done, other));
    })";

constexpr const char* miss_source = R"(
    layout(location = 0) rayPayloadInEXT Payload payload;
    void main() {
        put(gl_WorldRayOriginEXT + gl_WorldRayDirectionEXT);
        put(vec3(gl_RayTminEXT, gl_IncomingRayFlagsEXT, gl_CullMaskEXT));
        payload.t = gl_RayTmaxEXT;
    })";

constexpr const char* callable_source = R"(
    layout(location = 0) callableDataInEXT Call { float value; bool is_done; };
    void main() {
        value = 10 * value + gl_LaunchSizeEXT.x;
        is_done = true;
    })";

constexpr const char* closest_hit_source = R"(
    rayPayloadInEXT Payload payload;
    hitAttributeEXT vec2 attributes;
    layout(shaderRecordEXT, std430) readonly buffer Record { float first; vec2 second; };
    void main() {
        put(attributes);
        put(vec4(gl_InstanceID, gl_InstanceCustomIndexEXT, gl_PrimitiveID, gl_HitKindEXT));
        put(vec3(first, second));
        put(gl_ObjectToWorld3x4EXT[2]);
        put(gl_WorldToObjectEXT[3]);
        if (gl_HitKindEXT == gl_HitKindBackFacingTriangleEXT) {
            put(gl_HitTriangleVertexPositionsEXT[2]);
        }
        payload.t = (gl_HitTEXT + gl_RayTmaxEXT) / 2;
    })";

// The nearer triangle is always ignored, and a payload below zero asks to stop at the other one.
constexpr const char* any_hit_source = R"(
    rayPayloadInEXT Payload payload;
    void ignore_nearer() {
        if (gl_PrimitiveID == 0) {
            ignoreIntersectionEXT;
        }
    }
    void main() {
        ignore_nearer();
        if (payload.passed < 0) {
            terminateRayEXT;
        }
        payload.passed += 5;
    })";

// Lavapipe keeps the old gl_RayTmaxEXT after a report, so only the file tests show that it is read as volatile.
constexpr const char* intersection_source = R"(
    hitAttributeEXT vec2 attributes;
    void main() {
        if (gl_PrimitiveID == 1) {
            attributes = gl_ObjectRayOriginEXT.xz;
            put(gl_RayTmaxEXT);
            put(float(reportIntersectionEXT(200, 1)));
            put(float(reportIntersectionEXT(-gl_ObjectRayOriginEXT.z / gl_ObjectRayDirectionEXT.z, 17)));
        }
    })";

TEST(RayPipeline, RunsAllSixStages) {
    SHEEN_SKIP_WITHOUT("VK_KHR_ray_tracing_position_fetch");
    const RayPipeline pipeline = {
        .generation = compile_stage("test.rgen", generation_source),
        .miss = compile_stage("test.rmiss", miss_source),
        .callable = compile_stage("test.rcall", callable_source),
        .closest_hit = compile_stage("test.rchit", closest_hit_source),
        .any_hit = compile_stage("test.rahit", any_hit_source),
        .intersection = compile_stage("test.rint", intersection_source),
        .triangle_record = words(20.0F, 21.0F, 22.0F, 23.0F),
        .box_record = words(30.0F, 31.0F, 32.0F, 33.0F),
    };
    const Words logs = trace_rays(pipeline, make_scene(), make_logs(4), 4)[0];
    const Values triangle = {0.25, 0.5, 0, 7, 1, 255, 20, 22, 23, 0, 0, 1, 1, 0, 0, -1, 0, 4, 3, 5, 44, 1, 42};
    const Values box = {100, 0, 1, 0.5, -2.5, 1, 9, 1, 17, 30, 32, 33, 0, 0, 2, 5, -5, 0, -2.5, 0, 54, 1, 42};
    const Values miss = {-5, 0, 1, 0.5, 2, 0x13, 0, 1004, 1, 42};
    const Values terminated = {0.25, 0.5, 0, 7, 1, 255, 20, 22, 23, 0, 0, 1, 1, 0, 0, -1, 0, 4, 3, -1, 44, 1, 42};
    EXPECT_EQ(difference(read_log(logs, 0), triangle, tolerance), "");
    EXPECT_EQ(difference(read_log(logs, 1), box, tolerance), "");
    EXPECT_EQ(difference(read_log(logs, 2), miss, tolerance), "");
    EXPECT_EQ(difference(read_log(logs, 3), terminated, tolerance), "");
}

}  // namespace
}  // namespace sheen::execution
