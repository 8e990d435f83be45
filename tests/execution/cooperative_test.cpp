#include <gtest/gtest.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "harness/jobs.h"

namespace sheen::execution {
namespace {

// The driver's matrices have 8 rows and 8 columns.
constexpr size_t side = 8;
constexpr size_t cells = side * side;

const char* const preamble = R"(#version 450
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_KHR_cooperative_matrix : require
layout(local_size_x = 8) in;
layout(constant_id = 0) const int N = 4;
#define MATRIX(T, USE) coopmat<T, gl_ScopeSubgroup, N, N, gl_MatrixUse##USE>
#define ROWS gl_CooperativeMatrixLayoutRowMajor
#define COLUMNS gl_CooperativeMatrixLayoutColumnMajor
)";

const char* const float_buffers = R"(
layout(binding = 0) buffer Source { float source[]; };
layout(binding = 1) buffer Target { float target[]; };
)";

/// From -6 to 6, with no symmetry between rows and columns.
int sample(size_t index) {
    return static_cast<int>((index * 7 + index / side * 3) % 13) - 6;
}

float cell(size_t row, size_t column) {
    return static_cast<float>(sample(row * side + column));
}

template <typename Value>
Words samples(size_t count) {
    Words all;
    for (size_t index = 0; index < count; ++index) {
        append_words(all, static_cast<Value>(sample(index)));
    }
    return all;
}

Words run(const std::string& body, const Words& source, size_t result_count) {
    Dispatch job;
    job.inputs.resources = {{.binding = 0, .contents = source}, {.binding = 1, .contents = Words(result_count)}};
    job.inputs.specializations = {{.id = 0, .value = words(static_cast<int32_t>(side))}};
    job.inputs.needs_vulkan13 = true;
    return dispatch(preamble + body, job)[1];
}

TEST(Cooperative, MultipliesMatricesOfASpecializedSize) {
    SHEEN_SKIP_WITHOUT("VK_KHR_cooperative_matrix");
    const std::string body = std::string(float_buffers) + R"(
shared float16_t tile[64];
void main() {
    for (uint i = gl_LocalInvocationIndex; i < 64; i += 8) {
        tile[i] = float16_t(source[i]);
    }
    barrier();
    MATRIX(float16_t, A) a;
    MATRIX(float16_t, B) b;
    MATRIX(float, Accumulator) c;
    coopMatLoad(a, tile, 0, N, ROWS);
    coopMatLoad(b, tile, 0, N, COLUMNS);
    coopMatLoad(c, source, 0, N, ROWS);
    coopMatStore(coopMatMulAdd(a, b, c), target, 0, N, ROWS);
})";
    const std::vector<float> result = read_as<float>(run(body, samples<float>(cells), cells));
    for (size_t index = 0; index < cells; ++index) {
        float expected = cell(index / side, index % side);
        for (size_t step = 0; step < side; ++step) {
            expected += cell(index / side, step) * cell(index % side, step);
        }
        EXPECT_EQ(result[index], expected) << index;
    }
}

TEST(Cooperative, MultipliesSignedBytes) {
    SHEEN_SKIP_WITHOUT("VK_KHR_cooperative_matrix");
    const std::string body = R"(
layout(binding = 0) buffer Source { uint source[]; };
layout(binding = 1) buffer Target { int target[]; };
void main() {
    MATRIX(int8_t, A) a;
    MATRIX(int8_t, B) b;
    coopMatLoad(a, source, 0, 2, ROWS);
    coopMatLoad(b, source, 0, 2, ROWS);
    coopMatStore(coopMatMulAdd(a, b, MATRIX(int, Accumulator)(-5)) * 3, target, 0, N, COLUMNS);
})";
    Words bytes(cells / 4);
    for (size_t index = 0; index < cells; ++index) {
        bytes[index / 4] |= uint32_t{static_cast<uint8_t>(sample(index))} << (index % 4 * 8);
    }
    const std::vector<int32_t> result = read_as<int32_t>(run(body, bytes, cells));
    for (size_t index = 0; index < cells; ++index) {
        int expected = -5;
        for (size_t step = 0; step < side; ++step) {
            expected += sample(index % side * side + step) * sample(step * side + index / side);
        }
        EXPECT_EQ(result[index], expected * 3) << index;
    }
}

TEST(Cooperative, ComputesOnEachComponent) {
    SHEEN_SKIP_WITHOUT("VK_KHR_cooperative_matrix");
    const std::string body = std::string(float_buffers) + R"(
#define M MATRIX(float, Accumulator)
const M four = M(4);
void square(inout M value) { value *= value; }
void main() {
    M values[2];
    coopMatLoad(values[0], source, 0, N, ROWS);
    values[1] = values[0];
    square(values[1]);
    M result = (0.5 * values[1] - values[0]) / four + -values[0];
    for (int i = 0; i < result.length(); ++i) {
        result[i] += abs(values[0][i]) + four[i];
    }
    coopMatStore(result, target, 0, N, ROWS);
    coopMatStore(M(MATRIX(int, Accumulator)(values[0] * 0.5)), target, 64, N, ROWS);
})";
    const std::vector<float> result = read_as<float>(run(body, samples<float>(cells), 2 * cells));
    for (size_t index = 0; index < cells; ++index) {
        const auto x = static_cast<float>(sample(index));
        const int truncated_half = sample(index) / 2;
        EXPECT_EQ(result[index], (0.5F * x * x - x) / 4 - x + std::max(x, -x) + 4) << index;
        EXPECT_EQ(result[cells + index], static_cast<float>(truncated_half)) << index;
    }
}

TEST(Cooperative, CallsFunctionsToReduceAndForEachElement) {
    SHEEN_SKIP_WITHOUT("VK_NV_cooperative_matrix2");
    const std::string body = "#extension GL_NV_cooperative_matrix2 : require" + std::string(float_buffers) + R"(
float add(const in float a, const in float b) { return a + b; }
float blend(const in uint row, const in uint column, const in float x, const in float y, const in float scale) {
    return x * scale + y + float(100 * row + 1000 * column);
}
void main() {
    MATRIX(float, Accumulator) values, sums;
    coopMatLoad(values, source, 0, N, ROWS);
    coopMatReduceNV(sums, values, gl_CooperativeMatrixReduceRowNV, add);
    coopMatPerElementNV(values, values, blend, sums, 0.5);
    coopMatStore(values, target, 0, N, ROWS);
})";
    const std::vector<float> result = read_as<float>(run(body, samples<float>(cells), cells));
    for (size_t index = 0; index < cells; ++index) {
        const size_t row = index / side;
        const size_t column = index % side;
        float expected = cell(row, column) * 0.5F + static_cast<float>(100 * row + 1000 * column);
        for (size_t step = 0; step < side; ++step) {
            expected += cell(row, step);
        }
        EXPECT_EQ(result[index], expected) << index;
    }
}

TEST(Cooperative, ChangesTheUseOfAnAccumulatorAndTransposesIt) {
    SHEEN_SKIP_WITHOUT("VK_NV_cooperative_matrix2");
    const std::string body = "#extension GL_NV_cooperative_matrix2 : require" + std::string(float_buffers) + R"(
void main() {
    MATRIX(float, Accumulator) values;
    MATRIX(float16_t, B) b;
    coopMatLoad(values, source, 0, N, ROWS);
    coopMatTransposeNV(b, MATRIX(float16_t, Accumulator)(values));
    coopMatStore(coopMatMulAdd(MATRIX(float16_t, A)(values), b, MATRIX(float, Accumulator)(0)), target, 0, N, ROWS);
})";
    const std::vector<float> result = read_as<float>(run(body, samples<float>(cells), cells));
    for (size_t index = 0; index < cells; ++index) {
        float expected = 0;
        for (size_t step = 0; step < side; ++step) {
            expected += cell(index / side, step) * cell(index % side, step);
        }
        EXPECT_EQ(result[index], expected) << index;
    }
}

}  // namespace
}  // namespace sheen::execution
