#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <vector>

#include "eval/arithmetic.h"
#include "eval/convert.h"
#include "eval/functions.h"
#include "eval/linear_algebra.h"
#include "eval/packing.h"

namespace sheen::eval {
namespace {

using enum ScalarKind;

int64_t integers(Operator operation, ScalarKind kind, int64_t left, int64_t right) {
    return apply(operation, kind, Scalar::from_signed(left), Scalar::from_signed(right)).as_signed();
}

int64_t truncated(ScalarKind to, double value) {
    return convert(Float64, to, Scalar::from_double(value)).as_signed();
}

std::vector<Scalar> floats(std::initializer_list<float> values) {
    std::vector<Scalar> scalars;
    for (const float value : values) {
        scalars.push_back(Scalar::from_float(value));
    }
    return scalars;
}

TEST(Eval, IntegersWrap) {
    EXPECT_EQ(integers(Operator::Add, Int8, 127, 1), -128);
    EXPECT_EQ(integers(Operator::Subtract, Uint16, 0, 1), 65535);
    EXPECT_EQ(integers(Operator::Multiply, Int32, 65536, 32768), INT32_MIN);
    EXPECT_EQ(integers(Operator::Add, Int64, INT64_MAX, 1), INT64_MIN);
    EXPECT_EQ(negate(Uint8, {1}).bits, 255U);
    EXPECT_EQ(complement(Uint32, {1}).bits, 0xFFFFFFFEU);
    EXPECT_EQ(complement(Bool, {1}).bits, 0U);
    EXPECT_EQ(abs(Int16, Scalar::from_signed(INT16_MIN)).as_signed(), INT16_MIN);
}

TEST(Eval, DivisionIsTotal) {
    EXPECT_EQ(integers(Operator::Divide, Int32, -7, 2), -3);
    EXPECT_EQ(integers(Operator::Divide, Int32, INT32_MIN, -1), INT32_MIN);
    EXPECT_EQ(integers(Operator::Divide, Int64, INT64_MIN, -1), INT64_MIN);
    EXPECT_EQ(integers(Operator::Remainder, Int64, INT64_MIN, -1), 0);
    EXPECT_EQ(integers(Operator::Divide, Int32, 5, 0), INT32_MAX);
    EXPECT_EQ(integers(Operator::Divide, Int32, -5, 0), INT32_MIN);
    EXPECT_EQ(integers(Operator::Divide, Uint8, 5, 0), 255);
    EXPECT_EQ(integers(Operator::Modulo, Int32, -5, 0), -5);
    EXPECT_EQ(integers(Operator::Divide, Uint64, -1, 2), INT64_MAX);
}

TEST(Eval, RemainderAndModuloDifferInSign) {
    EXPECT_EQ(integers(Operator::Remainder, Int32, -7, 3), -1);
    EXPECT_EQ(integers(Operator::Modulo, Int32, -7, 3), 2);
    EXPECT_EQ(integers(Operator::Modulo, Int32, 7, -3), -2);
    EXPECT_EQ(integers(Operator::Modulo, Int32, 6, -3), 0);
    EXPECT_EQ(apply(Operator::Remainder, Float32, Scalar::from_float(-7), Scalar::from_float(3)),
              Scalar::from_float(-1));
    EXPECT_EQ(apply(Operator::Modulo, Float32, Scalar::from_float(-7), Scalar::from_float(3)), Scalar::from_float(2));
}

TEST(Eval, ShiftsTakeAnyCount) {
    EXPECT_EQ(integers(Operator::ShiftLeft, Int32, 1, 31), INT32_MIN);
    EXPECT_EQ(integers(Operator::ShiftLeft, Int32, 1, 33), 2);
    EXPECT_EQ(integers(Operator::ShiftRight, Int8, -128, -1), -1);
    EXPECT_EQ(integers(Operator::ShiftRight, Uint64, -1, 127), 1);
}

TEST(Eval, ComparisonsFollowTheKind) {
    const Scalar nan = round_float(Float16, NAN);
    EXPECT_TRUE(compare(Comparison::Less, Int64, {UINT64_MAX}, {0}));
    EXPECT_FALSE(compare(Comparison::Less, Uint64, {UINT64_MAX}, {0}));
    EXPECT_TRUE(compare(Comparison::Equal, Float16, {0x8000}, {0}));
    EXPECT_FALSE(compare(Comparison::GreaterEqual, Float16, nan, nan));
    EXPECT_TRUE(compare(Comparison::NotEqual, Float16, nan, nan));
}

TEST(Eval, FloatsSaturateToIntegers) {
    EXPECT_EQ(truncated(Int32, -2.9), -2);
    EXPECT_EQ(truncated(Int32, 1e30), INT32_MAX);
    EXPECT_EQ(truncated(Int8, -129), -128);
    EXPECT_EQ(truncated(Uint32, -1), 0);
    EXPECT_EQ(truncated(Int64, 0x1p63), INT64_MAX);
    EXPECT_EQ(truncated(Int64, -INFINITY), INT64_MIN);
    EXPECT_EQ(truncated(Uint64, 0x1p63), INT64_MIN);
    EXPECT_EQ(truncated(Int16, NAN), 0);
    EXPECT_EQ(truncated(Bool, -0.0), 0);
    EXPECT_EQ(truncated(Bool, 0.25), 1);
}

TEST(Eval, WideIntegersAreRoundedOnce) {
    const uint64_t tie = (uint64_t{1} << 60U) + (uint64_t{1} << 36U);
    EXPECT_EQ(convert(Uint64, Float32, {tie}), Scalar::from_float(0x1p60F));
    EXPECT_EQ(convert(Uint64, Float32, {tie + 1}), Scalar::from_float(0x1.000002p60F));
    EXPECT_EQ(convert(Int64, Float64, Scalar::from_signed(INT64_MIN)), Scalar::from_double(-0x1p63));
    EXPECT_EQ(convert(Uint64, BFloat16, {UINT64_MAX}).bits, 0x5F80U);
}

TEST(Eval, NarrowFloatsHaveTheirValues) {
    EXPECT_EQ(to_double(Float16, {0x0001}), 0x1p-24);
    EXPECT_EQ(to_double(Float16, {0x0400}), 0x1p-14);
    EXPECT_EQ(to_double(Float16, {0xC100}), -2.5);
    EXPECT_EQ(to_double(Float16, {0x7BFF}), 65504);
    for (uint32_t bits = 0; bits <= 0x7F80; ++bits) {
        ASSERT_EQ(to_double(BFloat16, {bits}), std::bit_cast<float>(bits << 16U));
    }
}

TEST(Eval, NarrowFloatsRoundToNearestEven) {
    for (const ScalarKind kind : {Float16, BFloat16}) {
        const uint64_t infinity = round_float(kind, INFINITY).bits;
        for (uint64_t bits = 0; bits + 1 < infinity; ++bits) {
            const double middle = (to_double(kind, {bits}) + to_double(kind, {bits + 1})) / 2;
            ASSERT_EQ(round_float(kind, std::nextafter(middle, 0)).bits, bits);
            ASSERT_EQ(round_float(kind, -middle).bits, 0x8000 + bits + bits % 2);
            ASSERT_EQ(round_float(kind, std::nextafter(middle, INFINITY)).bits, bits + 1);
        }
    }
    EXPECT_EQ(round_float(Float16, 65519.99).bits, 0x7BFFU);
    EXPECT_EQ(round_float(Float16, 65520).bits, 0x7C00U);
    EXPECT_EQ(round_float(Float16, -1e300).bits, 0xFC00U);
}

TEST(Eval, QuantizingFlushesSubnormals) {
    EXPECT_EQ(quantize_to_half(Scalar::from_float(-0x1p-15F)), Scalar::from_float(-0.0F));
    EXPECT_EQ(quantize_to_half(Scalar::from_float(2049)), Scalar::from_float(2048));
    EXPECT_EQ(quantize_to_half(Scalar::from_float(1e6F)), Scalar::from_float(INFINITY));
}

TEST(Eval, NanDoesNotDependOnTheHost) {
    EXPECT_EQ(apply(Operator::Divide, Float32, {}, {}).bits, 0x7FC00000U);
    EXPECT_EQ(apply(FloatFunction::Sqrt, Float16, {0xBC00}).bits, 0x7E00U);
    EXPECT_EQ(negate(Float32, {0x7FC00123}).bits, 0xFFC00123U);
}

TEST(Eval, EachStepIsRoundedButNotInsideFma) {
    EXPECT_EQ(dot(Float32, floats({0x1p24F, 1, -0x1p24F}), floats({1, 1, 1})), Scalar::from_float(0));
    const Scalar factor = Scalar::from_float(1 + 0x1p-13F);
    EXPECT_EQ(fma(Float32, factor, factor, Scalar::from_float(-1 - 0x1p-12F)), Scalar::from_float(0x1p-26F));
}

TEST(Eval, BitFields) {
    EXPECT_EQ(bitfield_extract(Int32, {0xF0}, {4}, {4}).as_signed(), -1);
    EXPECT_EQ(bitfield_extract(Uint32, {0xF0}, {4}, {4}).bits, 15U);
    EXPECT_EQ(bitfield_extract(Uint64, {UINT64_MAX}, {0}, {64}).bits, UINT64_MAX);
    EXPECT_EQ(bitfield_extract(Uint32, {7}, {32}, {0}).bits, 0U);
    EXPECT_EQ(bitfield_insert(Int32, {1}, {0xFF}, {28}, {99}).as_signed(), -0x0FFFFFFF);
    EXPECT_EQ(bitfield_insert(Uint32, {1}, {2}, Scalar::from_signed(-1), {4}).bits, 1U);
    EXPECT_EQ(bitfield_reverse(Int8, {1}).as_signed(), -128);
    EXPECT_EQ(bit_count(Int16, Scalar::from_signed(-1)).bits, 16U);
    EXPECT_EQ(find_lsb(Int32, {0}).as_signed(), -1);
    EXPECT_EQ(find_msb(Int32, Scalar::from_signed(-1)).as_signed(), -1);
    EXPECT_EQ(find_msb(Int32, Scalar::from_signed(-9)).as_signed(), 3);
    EXPECT_EQ(find_msb(Uint32, {0x80000000}).as_signed(), 31);
}

TEST(Eval, Packing) {
    EXPECT_EQ(pack(Packing::Unorm, floats({-1, 0.2F, 1, 7})).bits, 0xFFFF3300U);
    EXPECT_EQ(pack(Packing::Snorm, floats({-2, 1})).bits, 0x7FFF8001U);
    EXPECT_EQ(pack(Packing::Half, floats({1, -2})).bits, 0xC0003C00U);
    std::vector<Scalar> components(4);
    unpack(Packing::Snorm, {0x007F8180}, components);
    EXPECT_EQ(components, floats({-1, -1, 1, 0}));
    std::array<Scalar, 2> halves;
    bit_cast(Float64, std::array{Scalar::from_double(-2)}, Int32, halves);
    EXPECT_EQ(halves, (std::array{Scalar{}, Scalar::from_signed(-0x40000000)}));
}

TEST(Eval, Matrices) {
    const std::vector<Scalar> two_columns = floats({1, 2, 3, 4, 5, 6});
    std::vector<Scalar> result(3);
    multiply(Float32, two_columns, floats({1, 10}), 2, result);
    EXPECT_EQ(result, floats({41, 52, 63}));
    result.resize(2);
    multiply(Float32, floats({1, 10, 100}), two_columns, 3, result);
    EXPECT_EQ(result, floats({321, 654}));
    result.resize(6);
    transpose(two_columns, 3, result);
    EXPECT_EQ(result, floats({1, 4, 2, 5, 3, 6}));
    const std::vector<Scalar> square = floats({1, 2, 3, 0, 1, 4, 5, 6, 0});
    EXPECT_EQ(determinant(Float32, square, 3), Scalar::from_float(1));
    result.resize(9);
    inverse(Float32, square, 3, result);
    EXPECT_EQ(result, floats({-24, 18, 5, 20, -15, -4, -5, 4, 1}));
}

}  // namespace
}  // namespace sheen::eval
