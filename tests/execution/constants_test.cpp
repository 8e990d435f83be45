#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "harness/program.h"

namespace sheen::execution {
namespace {

/// `K(x)` marks an operand that is a literal the first time, and unknown to the compiler the second.
struct Case {
    std::string type;
    std::string expression;
    Values expected;
};

void expect_cases(const std::string& source, const Inputs& inputs, const std::vector<Case>& cases, double tolerance) {
    Values values = run_program(source, inputs);
    for (const Case& one : cases) {
        ASSERT_GE(values.size(), one.expected.size()) << one.expression;
        const auto end = values.begin() + std::ssize(one.expected);
        EXPECT_EQ(difference({values.begin(), end}, one.expected, tolerance), "") << one.expression;
        values.erase(values.begin(), end);
    }
    EXPECT_EQ(values, Values());
}

/// A global `const` compiles only if its initialiser is a constant expression.
std::string as_globals(const std::string& qualifier, const std::vector<Case>& cases) {
    std::string globals;
    std::string body;
    for (size_t index = 0; index < cases.size(); ++index) {
        const std::string name = "case" + std::to_string(index);
        globals.append(qualifier).append(cases[index].type).append(" " + name + " = ");
        globals.append(cases[index].expression).append(";\n");
        body += "put(" + name + ");\n";
    }
    return globals + "void main() {\n" + body + "}";
}

/// Vulkan lets a device's functions be less exact than folding is.
void expect_folded_and_run(const std::vector<Case>& cases, double folded_tolerance = 0, double run_tolerance = 0) {
    {
        SCOPED_TRACE("folded");
        expect_cases("#define K(x) (x)\n" + as_globals("const ", cases), {}, cases, folded_tolerance);
    }
    SCOPED_TRACE("run");
    expect_cases("#define K(x) ((x) + zero)\n" + as_globals("", cases), {}, cases, run_tolerance);
}

TEST(FoldedAndRun, IntegerOperators) {
    expect_folded_and_run({
        {"ivec3", "K(ivec3(7, -7, 2147483647)) + 1", {8, -6, INT32_MIN}},
        {"uvec2", "3u - K(uvec2(1, 4))", {2, UINT32_MAX}},
        {"ivec2", "K(ivec2(-7, 65536)) * ivec2(3, 65536)", {-21, 0}},
        {"ivec2", "K(ivec2(-7, 7)) / 2", {-3, 3}},
        {"uint", "K(0xFFFFFFF9u) / 2u", {0x7FFFFFFC}},
        {"ivec2", "17 % K(ivec2(5, 17))", {2, 0}},
        {"uint", "K(0xFFFFFFFFu) % 10u", {5}},
        {"ivec2", "K(ivec2(-16, 16)) >> 2u", {-4, 4}},
        {"uvec2", "K(uvec2(0x80000000u, 1)) >> ivec2(31, 0)", {1, 1}},
        {"int", "K(3) << 30", {-0x40000000}},
        {"ivec3", "ivec3(K(12) & 10, K(12) | 10, K(12) ^ 10)", {8, 14, 6}},
        {"ivec2", "ivec2(~K(5), -K(5))", {-6, -5}},
        {"uint", "-K(1u)", {UINT32_MAX}},
        {"bvec4", "bvec4(K(-1) < 1, K(-1) < 1u, K(2) >= 2, K(2u) > 2u)", {1, 0, 1, 0}},
        {"bvec3", "bvec3(K(1) == 1 ^^ true, !(K(1) <= 0), K(ivec2(1, 2)) != ivec2(1, 3))", {0, 1, 1}},
        {"int", "K(2) > 1 ? K(10) - 3 - 2 : 0", {5}},
    });
}

TEST(FoldedAndRun, ConversionsAndConstructors) {
    expect_folded_and_run({
        {"ivec2", "ivec2(K(vec2(2.9, -2.9)))", {2, -2}},
        {"uint", "uint(K(3e9))", {3e9}},
        {"vec2", "vec2(K(-1), K(0xFFFFFF00u))", {-1, 0xFFFFFF00}},
        // A driver may skip the rounding of a float that is only widened again, so these look at its bits.
        {"uint", "floatBitsToUint(K(16777217))", {0x4B800000}},
        {"uint", "floatBitsToUint(float(K(0.1lf)))", {0x3DCCCCCD}},
        {"double", "K(0.1)", {0.1F}},
        {"double", "K(0.1lf) + 0.2lf", {0.1 + 0.2}},
        {"int", "int(K(0xFFFFFFFEu))", {-2}},
        {"bvec4", "bvec4(K(0.5), K(0), K(2u), K(0.0lf))", {1, 0, 1, 0}},
        {"vec3", "vec3(bvec2(K(ivec2(0, 5))), true)", {0, 1, 1}},
        {"vec3", "vec3(K(2))", {2, 2, 2}},
        {"ivec3", "ivec3(K(1.5), K(mat2(2, 3, 4, 5)))", {1, 2, 3}},
        {"float", "float(K(ivec3(4, 5, 6)))", {4}},
        {"mat2x3", "mat2x3(K(2))", {2, 0, 0, 0, 2, 0}},
        {"mat3", "mat3(K(mat2(1, 2, 3, 4)))", {1, 2, 0, 3, 4, 0, 0, 0, 1}},
        {"dmat3x2", "dmat3x2(K(mat2x3(1, 2, 3, 4, 5, 6)))", {1, 2, 4, 5, 0, 0}},
        {"mat2", "mat2(K(1), K(ivec2(2, 3)), K(vec2(4, 5)))", {1, 2, 3, 4}},
        {"vec3", "K(mat2(1, 2, 3, 4))[1].yxy", {4, 3, 4}},
        {"int", "int[](K(1), 2, 3)[K(2)]", {3}},
    });
}

TEST(FoldedAndRun, Matrices) {
    expect_folded_and_run({
        {"vec3", "K(mat2x3(1, 2, 3, 4, 5, 6)) * vec2(1, 10)", {41, 52, 63}},
        {"vec2", "vec3(1, 10, 100) * K(mat2x3(1, 2, 3, 4, 5, 6))", {321, 654}},
        {"mat2", "K(mat3x2(1, 2, 3, 4, 5, 6)) * mat2x3(1, 0, 1, 0, 2, 0)", {6, 8, 6, 8}},
        {"mat2", "2.0 * K(mat2(1, 2, 3, 4)) - mat2(1)", {1, 4, 6, 7}},
        {"mat2", "8.0 / K(mat2(1, 2, 4, 8))", {8, 4, 2, 1}},
        {"mat2", "-K(mat2(1, 2, 4, 8)) / mat2(2, 2, 2, 4) + 1", {0.5, 0, -1, -1}},
        {"mat2", "matrixCompMult(K(mat2(1, 2, 3, 4)), mat2(5, 6, 7, 8))", {5, 12, 21, 32}},
        {"mat2x3", "outerProduct(K(vec3(1, 2, 3)), vec2(1, 10))", {1, 2, 3, 10, 20, 30}},
        {"mat3x2", "transpose(K(mat2x3(1, 2, 3, 4, 5, 6)))", {1, 4, 2, 5, 3, 6}},
        {"float", "determinant(K(mat4(2, 0, 0, 1, 0, 3, 0, 0, 0, 1, 4, 0, 5, 0, 0, 1)))", {-36}},
        {"mat2", "inverse(K(mat2(1, 2, 3, 4)))", {-2, 1, 1.5, -0.5}},
        {"mat3", "inverse(K(mat3(1, 2, 3, 0, 1, 4, 5, 6, 0)))", {-24, 18, 5, 20, -15, -4, -5, 4, 1}},
    });
}

TEST(FoldedAndRun, TranscendentalFunctions) {
    const std::vector<Case> cases = {
        {"vec2", "vec2(radians(K(90.0)), degrees(K(1.0)))", {std::numbers::pi / 2, 180 / std::numbers::pi}},
        {"vec3", "vec3(sin(K(0.5)), cos(K(0.5)), tan(K(0.5)))", {std::sin(0.5), std::cos(0.5), std::tan(0.5)}},
        {"vec3", "vec3(asin(K(0.3)), acos(K(0.3)), atan(K(0.3)))", {std::asin(0.3), std::acos(0.3), std::atan(0.3)}},
        {"float", "atan(K(1.0), -2.0)", {std::atan2(1, -2)}},
        {"vec3", "vec3(sinh(K(0.5)), cosh(K(0.5)), tanh(K(0.5)))", {std::sinh(0.5), std::cosh(0.5), std::tanh(0.5)}},
        {"vec3", "vec3(asinh(K(2)), acosh(K(2)), atanh(K(0.5)))", {std::asinh(2), std::acosh(2), std::atanh(0.5)}},
        {"vec2", "pow(K(vec2(2, 9)), vec2(3, 0.5))", {8, 3}},
        {"vec4", "vec4(exp(K(2)), log(K(3)), exp2(K(3)), log2(K(32)))", {std::exp(2), std::log(3), 8, 5}},
        {"vec2", "vec2(sqrt(K(2)), inversesqrt(K(16)))", {std::sqrt(2), 0.25}},
    };
    expect_folded_and_run(cases, 2e-7, 1e-3);
}

TEST(FoldedAndRun, CommonFunctions) {
    expect_folded_and_run({
        {"vec4", "vec4(abs(K(-1.5)), abs(K(-2)), sign(K(-0.5)), sign(K(7)))", {1.5, 2, -1, 1}},
        {"vec4", "vec4(floor(K(-1.5)), trunc(K(-1.5)), ceil(K(1.25)), fract(K(-1.25)))", {-2, -1, 2, 0.75}},
        {"vec3", "vec3(round(K(1.75)), roundEven(K(vec2(2.5, 3.5))))", {2, 2, 4}},
        {"vec2", "mod(K(vec2(-7, 7.5)), 4.0)", {1, 3.5}},
        {"ivec2", "min(K(ivec2(-1, 5)), 2)", {-1, 2}},
        {"uvec2", "max(K(uvec2(-1, 1)), 2u)", {UINT32_MAX, 2}},
        {"vec3", "clamp(K(vec3(-1, 0.5, 3)), 0.0, 1.0)", {0, 0.5, 1}},
        {"ivec2", "clamp(K(ivec2(-9, 9)), ivec2(-2), ivec2(3))", {-2, 3}},
        {"vec2", "mix(K(vec2(0, 8)), vec2(4, 0), 0.25)", {1, 6}},
        {"ivec2", "mix(K(ivec2(1, 2)), ivec2(3, 4), bvec2(true, false))", {3, 2}},
        {"vec3", "step(2.0, K(vec3(1, 2, 3)))", {0, 1, 1}},
        {"vec3", "smoothstep(2.0, 6.0, K(vec3(1, 3, 7)))", {0, 0.15625, 1}},
        {"bvec2", "isnan(intBitsToFloat(K(ivec2(0x7FC00000, 0x7F800000))))", {1, 0}},
        {"bvec2", "isinf(uintBitsToFloat(K(uvec2(0x7FC00000, 0xFF800000))))", {0, 1}},
        {"dvec2", "dvec2(floatBitsToInt(K(-2.0)), floatBitsToUint(K(-2.0)))", {-0x40000000, 0xC0000000}},
        {"vec3", "vec3(fma(K(2.0), 3.0, 4.0), ldexp(K(vec2(3)), ivec2(2, -1)))", {10, 12, 1.5}},
    });
}

TEST(FoldedAndRun, GeometricFunctions) {
    const std::vector<Case> cases = {
        {"vec3", "vec3(length(K(vec2(3, 4))), length(K(-2.0)), distance(K(vec2(1)), vec2(6, 13)))", {5, 2, 13}},
        {"vec2", "vec2(dot(K(vec3(1, 2, 3)), vec3(4, 5, 6)), dot(K(2.0), 3.0))", {32, 6}},
        {"vec3", "cross(K(vec3(1, 2, 3)), vec3(4, 5, 7))", {-1, 5, -3}},
        {"vec3", "vec3(normalize(K(vec2(3, -4))), normalize(K(-3.0)))", {0.6, -0.8, -1}},
        {"vec2", "faceforward(K(vec2(1, 2)), vec2(1, 0), vec2(1, 1))", {-1, -2}},
        {"vec2", "reflect(K(vec2(1, -2)), vec2(0, 1))", {1, 2}},
        {"vec2", "refract(K(vec2(0.6, -0.8)), vec2(0, 1), 0.5)", {0.3, -std::sqrt(0.91)}},
        {"vec2", "refract(K(vec2(0.6, -0.8)), vec2(0, 1), 2.0)", {0, 0}},
    };
    expect_folded_and_run(cases, 2e-7, 1e-5);
}

TEST(FoldedAndRun, RelationsAndBits) {
    expect_folded_and_run({
        {"bvec3", "lessThan(K(ivec3(-1, 2, 3)), ivec3(2))", {1, 0, 0}},
        {"bvec3", "lessThanEqual(K(uvec3(-1, 2, 1)), uvec3(2))", {0, 1, 1}},
        {"bvec3", "greaterThan(K(vec3(1, 2, 3)), vec3(2))", {0, 0, 1}},
        {"bvec3", "not(greaterThanEqual(K(dvec3(1, 2, 3)), dvec3(2)))", {1, 0, 0}},
        {"bvec4", "bvec4(equal(K(vec2(1, 2)), vec2(2)), notEqual(bvec2(K(ivec2(0, 2))), bvec2(true)))", {0, 1, 1, 0}},
        {"bvec2", "bvec2(any(bvec2(K(ivec2(0, 1)))), all(bvec2(K(ivec2(0, 1)))))", {1, 0}},
        {"ivec3", "ivec3(bitfieldExtract(K(ivec2(0xF0, 0x70)), 4, 4), bitfieldExtract(K(0xF0u), 4, 4))", {-1, 7, 15}},
        {"uvec2", "bitfieldInsert(K(uvec2(0xFFFF, 0)), uvec2(0x12), 4, 4)", {0xFF2F, 0x20}},
        {"uint", "bitfieldReverse(K(6u))", {0x60000000}},
        {"ivec4", "ivec4(bitCount(K(uvec2(7, -1))), findLSB(K(ivec2(0, 12))))", {3, 32, -1, 2}},
        {"ivec4", "ivec4(findMSB(K(ivec3(-1, -9, 9))), findMSB(K(0xFFFFFFFFu)))", {-1, 3, 3, 31}},
    });
}

TEST(FoldedAndRun, Packing) {
    expect_folded_and_run({
        {"uint", "packUnorm4x8(K(vec4(-1, 0.2, 1, 7)))", {0xFFFF3300}},
        {"uint", "packSnorm4x8(K(vec4(-2, 0.2, 1, 0)))", {0x007F1981}},
        {"uvec2", "uvec2(packUnorm2x16(K(vec2(0.2, 1))), packSnorm2x16(K(vec2(-1, 1))))", {0xFFFF3333, 0x7FFF8001}},
        {"uint", "packHalf2x16(K(vec2(1, -2)))", {0xC0003C00}},
        {"vec4", "unpackUnorm4x8(K(0xFF0000FFu))", {1, 0, 0, 1}},
        {"vec4", "unpackSnorm4x8(K(0x007F8180u))", {-1, -1, 1, 0}},
        {"vec4", "vec4(unpackUnorm2x16(K(0xFFFFu)), unpackSnorm2x16(K(0x7FFF8000u)))", {1, 0, -1, 1}},
        {"vec2", "unpackHalf2x16(K(0xC1003800u))", {0.5, -2.5}},
        {"double", "packDouble2x32(K(uvec2(1, 0x3FF00000)))", {1 + 0x1p-52}},
        {"uvec2", "unpackDouble2x32(K(-2.0lf))", {0, 0xC0000000}},
    });
}

constexpr const char* specialization_constants = R"(
    layout(constant_id = 0) const int N = 3;
    layout(constant_id = 1) const uint U = 4u;
    layout(constant_id = 2) const bool B = false;
    layout(constant_id = 3) const float F = 0.5;
    layout(constant_id = 4) const double D = 0.25;
    struct Pair { int whole; vec2 parts; };
)";

std::vector<Case> specialization_cases(int n, unsigned u, bool b, double f, double d) {
    const auto values = [](auto... each) {
        return Values{static_cast<double>(each)...};
    };
    return {
        {"ivec4", "ivec4(N + 1, 2 - N, N * N, N / 2)", values(n + 1, 2 - n, n * n, n / 2)},
        {"ivec4", "ivec4(-N, ~N, N >> 1, N << 2u)", values(-n, ~n, n >> 1, n * 4)},
        {"uvec4", "uvec4(U / 3u, U % 7u, U >> 1, U + N)", values(u / 3, u % 7, u >> 1U, u + n)},
        {"ivec3", "ivec3(N & 6, N | 6, N ^ 6)", values(n & 6, n | 6, n ^ 6)},
        {"bvec4", "bvec4(N < 1, U >= 5u, N == 3, U != 4u)", values(n < 1, u >= 5, n == 3, u != 4)},
        {"bvec4", "bvec4(!B, B && N < 0, B || U < 2u, B ^^ true)", values(!b, b && n < 0, b || u < 2, !b)},
        {"ivec3", "ivec3(B, U, bool(N - 3))", values(b, static_cast<int>(u), n != 3)},
        {"uvec2", "uvec2(ivec2(N, 1) * 2).yx", values(2, static_cast<unsigned>(2 * n))},
        {"vec2", "B ? vec2(F, 1) : vec2(D)", b ? values(f, 1) : values(d, d)},
        {"double", "F", values(f)},
        {"bvec2", "bvec2(ivec2(N, 1) == ivec2(3, 1), bvec2(B) != bvec2(true))", values(n == 3, !b)},
        {"mat2", "mat2(F)", values(f, 0, 0, f)},
        {"dmat3x2", "+dmat3x2(mat2(F, 1, D, true))", values(f, 1, d, 1, 0, 0)},
        {"vec3", "vec3(dmat2(D, 1, 2, 3))", values(d, 1, 2)},
        {"ivec3", "N.xxx * ivec3(bvec2(B, U), 2.5)", values(b ? n : 0, n, 2 * n)},
        {"ivec2", "-ivec2(N, 8) >> uvec2(1, U & 1u)", values(-n >> 1, -8)},
        {"vec2", "mat2(F, 1, vec2(2, F))[1]", values(2, f)},
        {"float", "Pair[](Pair(1, vec2(2)), Pair(N, vec2(3, F)))[1].parts.y", values(f)},
    };
}

TEST(Specialization, ExpressionsHaveTheirDefaults) {
    const std::vector<Case> cases = specialization_cases(3, 4, false, 0.5, 0.25);
    expect_cases(specialization_constants + as_globals("const ", cases), {}, cases, 0);
}

TEST(Specialization, ExpressionsFollowTheGivenValues) {
    const std::vector<Case> cases = specialization_cases(-7, 0xFFFFFFF0, true, 2.5, 8);
    const Inputs inputs{
        .specializations = {{0, words(-7)}, {1, words(0xFFFFFFF0)}, {2, words(1)}, {3, words(2.5F)}, {4, words(8.0)}}};
    expect_cases(specialization_constants + as_globals("const ", cases), inputs, cases, 0);
}

TEST(Specialization, DefaultsAreNeverFoldedIn) {
    const std::string source = std::string(specialization_constants) + R"(
        const int size = 2 * N;
        const int table[3] = int[](10, 20, 30);
        void main() {
            int squares[size + 1];
            for (int i = 0; i < squares.length(); ++i) squares[i] = i * i;
            put(squares[size]);
            put(squares.length());
            put(table[N - 4]);
            put(F * N + max(N, 1));
            if (B) put(1); else put(2);
            switch (N) { case 3: put(3); break; case 5: put(5); }
        })";
    EXPECT_EQ(run_program(source, {.specializations = {{0, words(5)}, {2, words(1)}}}),
              (Values{100, 11, 20, 7.5, 1, 5}));
}

TEST(Specialization, CompositesAreIndexedAtRunTime) {
    const std::string source = std::string(specialization_constants) + R"(
        const Pair pairs[2] = {{N, vec2(1, F)}, {-N, vec2(F, 2)}};
        const ivec3 triple = ivec3(N, 1, 2);
        void main() {
            put(pairs[one].whole);
            put(pairs[zero].parts[one]);
            put(pairs[N - 4].parts.yx[N - 5]);
            put(triple.zyx[one + 1]);
            put(mat2(F)[one]);
            put(pairs[0] == pairs[one]);
            put((B ? pairs[1] : pairs[0]).whole);
        })";
    const Inputs inputs{.specializations = {{0, words(5)}, {2, words(1)}, {3, words(2.5F)}}};
    EXPECT_EQ(run_program(source, inputs), (Values{-5, 2.5, 2, 5, 0, 2.5, 0, -5}));
}

TEST(Specialization, SizedArraysPassThroughCalls) {
    const std::string source = std::string(specialization_constants) + R"(
        void fill(out int list[N]) { for (int i = 0; i < list.length(); ++i) list[i] = i + one; }
        int sum(int list[N]) { int total = 0; for (int i = 0; i < N; ++i) total += list[i]; return total; }
        void main() {
            int lists[2][N];
            fill(lists[one]);
            put(sum(lists[1]));
        })";
    EXPECT_EQ(run_program(source, {.specializations = {{0, words(6)}}}), (Values{21}));
}

TEST(Specialization, WorkgroupSize) {
    const char* source = R"(#version 450
        layout(local_size_x_id = 7, local_size_y = 2) in;
        layout(binding = 0) buffer Result { uvec3 size; uint invocations; uint length; };
        shared uint slots[gl_WorkGroupSize.x * gl_WorkGroupSize.y];
        void main() {
            atomicAdd(invocations, 1u);
            size = gl_WorkGroupSize;
            length = slots.length();
        })";
    const Inputs inputs{.resources = {{.contents = Words(5)}}, .specializations = {{7, words(5)}}};
    EXPECT_EQ(dispatch(source, {inputs})[0], words(5, 2, 1, 10, 10));
}

}  // namespace
}  // namespace sheen::execution
