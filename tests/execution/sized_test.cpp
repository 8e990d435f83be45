// Sized types and integer dot products.

#include <gtest/gtest.h>

#include <cstdint>
#include <string>
#include <vector>

#include "harness/jobs.h"

namespace sheen::execution {
namespace {

struct Case {
    std::string expression;
    int64_t expected;
};

/// `Z` in an expression is zero: once a constant, so that sheen folds it, and once a value from a buffer.
void expect_results(const std::vector<Case>& cases) {
    for (const std::string zero : {"0", "zero"}) {
        std::string source = R"(#version 450
            #extension GL_EXT_shader_explicit_arithmetic_types : require
            #extension GL_EXT_integer_dot_product : require
            layout(binding = 0) buffer Input { int zero; };
            layout(binding = 1) buffer Output { int64_t results[]; };
            int which(int16_t x) { return 16; }
            int which(int x) { return 32; }
            int label(int8_t x) { switch (x) { case 300: return 1; case 44: return 2; } return 3; }
            int element(uint8_t index) { int table[256]; table[200] = 7; return table[index]; }
            #define Z )";
        source.append(zero).append("\nvoid main() {\n");
        for (size_t index = 0; index < cases.size(); ++index) {
            source.append("results[").append(std::to_string(index)).append("] = int64_t(");
            source.append(cases[index].expression).append(");\n");
        }
        Dispatch job;
        job.inputs.resources = {{.binding = 0, .contents = {0}}, {.binding = 1, .contents = Words(2 * cases.size())}};
        job.inputs.needs_vulkan13 = true;
        const std::vector<int64_t> results = read_as<int64_t>(dispatch(source + "}\n", job)[1]);
        for (size_t index = 0; index < cases.size(); ++index) {
            EXPECT_EQ(results[index], cases[index].expected) << cases[index].expression << " where Z is " << zero;
        }
    }
}

TEST(SizedTypes, ArithmeticKeepsItsWidth) {
    SHEEN_SKIP_WITHOUT_NEW_DRIVER();
    expect_results({
        {"int8_t(Z + 127) + int8_t(1)", -128},
        {"int8_t(Z + 127) + 1", 128},
        {"uint8_t(Z + 200) + int8_t(100)", 44},
        {"uint8_t(Z + 200) + 100s", 300},
        {"uint16_t(Z + 1) << 15 << 1", 0},
        {"int16_t(Z - 32768) >> 15l", -1},
        {"uint(Z - 1) + 1l", 4294967296},
        {"uint64_t(int8_t(Z - 2))", -2},
        {"int16_t(uint8_t(Z - 2))", 254},
        {"(0xFFFFFFFFFFFFFFFFul + Z) / 2ul", INT64_MAX},
        {"float16_t(Z + 2048) + 1.0hf", 2048},
        {"float16_t(Z + 2048) + 1.0", 2049},
        {"which(int8_t(Z))", 32},
        {"which(int16_t(Z))", 16},
        {"label(int8_t(Z + 44))", 2},
        {"element(uint8_t(Z + 200))", 7},
    });
}

TEST(SizedTypes, BuiltinFunctions) {
    SHEEN_SKIP_WITHOUT_NEW_DRIVER();
    expect_results({
        {"min(uint8_t(Z + 200), uint8_t(100))", 100},
        {"min(int8_t(Z + 200), int8_t(100))", -56},
        {"abs(int64_t(Z) - 5000000000l)", 5000000000},
        {"sqrt(float16_t(Z + 144))", 12},
        {"pack32(i8vec4(Z + 1, -1, 3, 4))", 0x0403FF01},
        {"unpack8(Z + 0x0403FF01).y", -1},
        {"unpack16(0x0004000300020001ul + Z).z", 3},
        {"packUint2x32(uvec2(Z + 1, 2))", 0x200000001},
        {"packFloat2x16(f16vec2(Z + 1, -2))", 0xC0003C00},
        {"int16BitsToHalf(int16_t(Z + 0x4500))", 5},
        {"doubleBitsToInt64(double(Z + 1))", 0x3FF0000000000000},
        {"bitCount(0x700000003l + Z)", 5},
        {"bitCount(int8_t(Z - 2))", 7},
        {"findMSB(uint8_t(Z + 200))", 7},
        {"findMSB(int16_t(Z - 5))", 2},
        {"findLSB(uint16_t(Z))", -1},
        {"bitfieldReverse(i8vec2(Z + 3)).y", -64},
        {"bitfieldReverse(uint16_t(Z + 3))", 0xC000},
        {"bitfieldExtract(int8_t(Z + 0x60), int8_t(4), int8_t(3))", -2},
        {"bitfieldExtract(uint8_t(Z + 0xF0), 4, 4) << 8", -256},  // Promoted to `int`.
        {"bitfieldInsert(uint16_t(Z + 1), 7us, 13s, 3s)", 0xE001},
        {"findLSB(0x600000000ul + Z)", 33},
        {"findLSB(0x600000004ul + Z)", 2},
        {"findLSB(int64_t(Z))", -1},
        {"findMSB(0x600000004l + Z)", 34},
        {"findMSB(0x80000000l + Z)", 31},
        {"findMSB(-5l + Z)", 2},
        {"findMSB(i64vec2(Z - 1)).y", -1},
        {"findMSB(uint64_t(Z - 1))", 63},
    });
}

TEST(SizedTypes, IntegerDotProducts) {
    SHEEN_SKIP_WITHOUT_NEW_DRIVER();
    expect_results({
        {"dotEXT(u8vec4(Z + 255), u8vec4(255, 1, 0, 2))", 65790},
        {"dotEXT(u8vec2(Z + 200, 1), i8vec2(-1, 3))", -197},
        {"dotEXT(i16vec3(Z - 300), u16vec3(60000, 0, 1))", -18000300},
        {"dotEXT(i64vec2(Z + 100000), i64vec2(100000, -1))", 9999900000},
        {"dotPacked4x8EXT(Z + 0x01FF, 0x02FF)", 3},
        {"dotPacked4x8EXT(Z + 0x01FFu, 0x02FF)", -253},
        {"dotPacked4x8EXT(Z + 0x01FFu, 0x02FFu)", 65027},
        {"dotAccSatEXT(ivec2(Z + 2), ivec2(3), 1)", 13},
        {"dotAccSatEXT(ivec2(Z + 2), ivec2(3), 2147483640)", INT32_MAX},
        {"dotAccSatEXT(ivec2(Z - 2), uvec2(3), -2147483640)", INT32_MIN},
        {"dotPacked4x8AccSatEXT(Z + 0xFFu, 0xFFu, 0xFFFFFF00u)", UINT32_MAX},
    });
}

TEST(SizedTypes, StorageAloneLoadsStoresAndConverts) {
    SHEEN_SKIP_WITHOUT_NEW_DRIVER();
    const std::string source = R"(#version 450
        #extension GL_EXT_shader_8bit_storage : require
        #extension GL_EXT_shader_16bit_storage : require
        layout(binding = 0) buffer Input { int8_t i; uint8_t u; float16_t h; };
        layout(binding = 1) buffer Output { i16vec2 widened; f16vec2 halves; u8vec4 bytes; float sum; };
        void main() {
            widened = i16vec2(i, u);
            halves = f16vec2(1.0, u);
            bytes = u8vec4(i, h, 7, int(u) + 100);
            sum = float(i) + float(u) + float(h);
        })";
    Dispatch job;
    // -2, 200 and 5.0.
    job.inputs.resources = {{.binding = 0, .contents = {0x4500C8FE}}, {.binding = 1, .contents = Words(4)}};
    job.inputs.needs_vulkan13 = true;
    EXPECT_EQ(dispatch(source, job)[1], words(0x00C8FFFEU, 0x5A403C00U, 0x2C0705FEU, 203.0F));
}

}  // namespace
}  // namespace sheen::execution
