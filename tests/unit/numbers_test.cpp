#include "base/numbers.h"

#include <gtest/gtest.h>

#include <cmath>
#include <cstdlib>
#include <limits>
#include <string>

#include "base/hash.h"
#include "front/preprocess/number.h"

namespace sheen {
namespace {

front::Number read(std::string_view text) {
    Arena arena;
    diag::Diagnostics diagnostics(arena, {});
    const front::Token token{text.data(), static_cast<uint32_t>(text.size()), 1, {}, front::TokenKind::Number};
    const front::Number number = front::read_number(token, {.version = 450}, diagnostics);
    EXPECT_EQ(number.is_valid, !diagnostics.has_errors()) << text;
    return number;
}

TEST(Numbers, IntegersOverflowAtSixtyFourBits) {
    EXPECT_EQ(parse_integer("18446744073709551615", 10).value, UINT64_MAX);
    EXPECT_FALSE(parse_integer("18446744073709551615", 10).overflows);
    EXPECT_TRUE(parse_integer("18446744073709551616", 10).overflows);
    EXPECT_TRUE(parse_integer("100000000000000000000", 16).overflows);
    EXPECT_EQ(parse_integer("178", 8).length, 2U);
}

TEST(Numbers, FloatsAgreeWithTheCLibrary) {
    for (uint64_t round = 1; round < 20000; ++round) {
        const uint64_t random = mix_hash(mix_hash(0, round), round);
        std::string text = std::to_string(mix_hash(random, 1) >> (random % 64));
        text.insert((random >> 8U) % (text.size() + 1), ".");
        if (round % 2 == 0) {
            text += "e" + std::to_string(static_cast<int>((random >> 16U) % 700) / (round % 4 == 0 ? 1 : 7) - 65);
        }
        ASSERT_EQ(parse_float<float>(text).value, std::strtof(text.c_str(), nullptr)) << text;
        ASSERT_EQ(parse_float<double>(text).value, std::strtod(text.c_str(), nullptr)) << text;
    }
}

TEST(Numbers, ADistantDigitBreaksATie) {
    const std::string halfway = "16777217." + std::string(5000, '0');
    EXPECT_EQ(parse_float<float>(halfway).value, 16777216.0F);
    EXPECT_EQ(parse_float<float>(halfway + "1").value, 16777218.0F);
}

TEST(Numbers, LongMantissasCancelLongExponents) {
    const std::string zeros(2'000'000, '0');
    EXPECT_EQ(parse_float<double>("0." + zeros + "25e2000001").value, 2.5);
    EXPECT_EQ(parse_float<double>("25" + zeros + "e-2000001").value, 2.5);
    EXPECT_EQ(parse_float<float>("1e" + zeros + "2").value, 100.0F);
}

TEST(Numbers, FloatsLeaveTheirRangeAtBothEnds) {
    EXPECT_EQ(parse_float<float>("3.4028235e38").value, std::numeric_limits<float>::max());
    EXPECT_EQ(parse_float<float>("1e-45").value, std::numeric_limits<float>::denorm_min());
    EXPECT_EQ(parse_float<double>("5e-324").value, std::numeric_limits<double>::denorm_min());
    EXPECT_TRUE(std::isinf(parse_float<float>("3.4028236e38").value));
    EXPECT_EQ(parse_float<double>("1e99999999999999999999999").range, FloatRange::TooLarge);
    EXPECT_EQ(parse_float<double>("1e-99999999999999999999999").range, FloatRange::TooSmall);
    EXPECT_EQ(parse_float<double>("0e99999999999999999999999").range, FloatRange::Fits);
}

TEST(Numbers, LiteralsHaveTheirTypeAndValue) {
    struct Case {
        const char* text;
        ScalarKind kind;
        Scalar value;
    };
    const Case cases[] = {
        {"0", ScalarKind::Int32, {0}},
        {"017", ScalarKind::Int32, {15}},
        {"0X1f", ScalarKind::Int32, {31}},
        {"0xFFFFFFFF", ScalarKind::Int32, Scalar::from_signed(-1)},
        {"2147483648", ScalarKind::Int32, Scalar::from_signed(INT32_MIN)},
        {"4294967295U", ScalarKind::Uint32, {UINT32_MAX}},
        {"09.", ScalarKind::Float32, Scalar::from_float(9.0F)},
        {".5f", ScalarKind::Float32, Scalar::from_float(0.5F)},
        {"1E+2F", ScalarKind::Float32, Scalar::from_float(100.0F)},
        {"0.1lf", ScalarKind::Float64, Scalar::from_double(0.1)},
    };
    for (const Case& item : cases) {
        EXPECT_EQ(read(item.text).kind, item.kind) << item.text;
        EXPECT_EQ(read(item.text).value, item.value) << item.text;
    }
    for (const char* text : {"0x100000000", "040000000000", "08", "1lf", "1e", "0xg", "1uu"}) {
        EXPECT_FALSE(read(text).is_valid) << text;
    }
}

}  // namespace
}  // namespace sheen
