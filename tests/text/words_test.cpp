#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <cstdlib>
#include <random>
#include <string>

#include "write/text/literals.h"
#include "write/text/names.h"

namespace sheen::write::text {
namespace {

template <typename Float>
std::string literal(Float value) {
    std::string text;
    Output out(text);
    write_float(out, value);
    return text;
}

TEST(Literals, FloatsAreShort) {
    EXPECT_EQ(literal(1.0F), "1.0");
    EXPECT_EQ(literal(-0.0F), "-0.0");
    EXPECT_EQ(literal(0.1F), "0.1");
    EXPECT_EQ(literal(0.00001F), "0.00001");
    EXPECT_EQ(literal(1.5e-7F), "1.5e-7");
    EXPECT_EQ(literal(43758.547F), "43758.547");
    EXPECT_EQ(literal(1200.0F), "1200.0");
    EXPECT_EQ(literal(1e20F), "1e20");
    EXPECT_EQ(literal(0.1), "0.1");
}

TEST(Literals, FloatsReadBackDirectlyAndThroughADouble) {
    std::mt19937 random(1);
    for (unsigned round = 0; round < 20000; ++round) {
        const float value = round == 0 ? 7.038531e-26F : std::bit_cast<float>(static_cast<uint32_t>(random()));
        if (std::isfinite(value)) {
            const std::string text = literal(value);
            ASSERT_EQ(std::strtof(text.c_str(), nullptr), value) << text;
            ASSERT_EQ(static_cast<float>(std::strtod(text.c_str(), nullptr)), value) << text;
        }
    }
}

TEST(Literals, TheLowestIntegerIsADifference) {
    std::string text;
    Output out(text);
    write_signed(out, INT32_MIN, 32);
    EXPECT_EQ(text, "(-2147483647 - 1)");
}

bool is_reserved(std::string_view word) {
    return word == "float" || word.starts_with("gl_");
}

TEST(Names, AreLegal) {
    Arena arena;
    Names names(arena, is_reserved);
    EXPECT_EQ(names.invent("float"), "float_1");
    EXPECT_EQ(names.invent("gl_Thing"), "xgl_Thing");
    EXPECT_EQ(names.invent("a__b.c"), "a_b_c");
    EXPECT_EQ(names.invent("shade(vf3;"), "shade");
    EXPECT_EQ(names.invent("7"), "x7");
    EXPECT_EQ(names.invent("end_"), "end_");
    EXPECT_EQ(names.invent("end_"), "end_1");
    EXPECT_EQ(names.invent("gl"), "gl");
    EXPECT_EQ(names.invent("gl"), "gl1");
}

TEST(Names, AreUniqueUntilTheirScopeEnds) {
    Arena arena;
    Names names(arena, is_reserved);
    EXPECT_TRUE(names.take("i_1"));
    EXPECT_FALSE(names.take("i_1"));
    EXPECT_EQ(names.invent("i"), "i");
    const uint32_t scope = names.open_scope();
    EXPECT_EQ(names.invent("i"), "i_2");
    EXPECT_EQ(names.invent("i"), "i_3");
    names.close_scope(scope);
    EXPECT_EQ(names.invent("i"), "i_2");
}

}  // namespace
}  // namespace sheen::write::text
