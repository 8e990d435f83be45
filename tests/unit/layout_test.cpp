#include "layout/layout.h"

#include <gtest/gtest.h>

namespace sheen::layout {
namespace {

TEST(Layout, ThreeComponentsAlignAsFour) {
    EXPECT_EQ(vector_extent(Rules::Std430, 4, 1), (Extent{4, 4}));
    EXPECT_EQ(vector_extent(Rules::Std430, 2, 2), (Extent{4, 4}));
    EXPECT_EQ(vector_extent(Rules::Std430, 4, 3), (Extent{12, 16}));
    EXPECT_EQ(vector_extent(Rules::Std140, 8, 3), (Extent{24, 32}));
    EXPECT_EQ(vector_extent(Rules::Scalar, 4, 3), (Extent{12, 4}));
}

TEST(Layout, OnlyStd140RoundsStridesUp) {
    const Extent number = {4, 4};
    EXPECT_EQ(array_stride(Rules::Std140, number), 16U);
    EXPECT_EQ(array_extent(Rules::Std140, number, 3), (Extent{48, 16}));
    EXPECT_EQ(array_extent(Rules::Std430, number, 3), (Extent{12, 4}));
    EXPECT_EQ(array_extent(Rules::Std430, {12, 16}, 3), (Extent{48, 16}));
}

TEST(Layout, ScalarArraysEndWithTheirLastElement) {
    const Extent double_and_float = {12, 8};
    EXPECT_EQ(array_stride(Rules::Scalar, double_and_float), 16U);
    EXPECT_EQ(array_extent(Rules::Scalar, double_and_float, 2), (Extent{28, 8}));
    EXPECT_EQ(array_extent(Rules::Scalar, double_and_float, 0), (Extent{0, 8}));
}

TEST(Layout, ScalarFillsTheGapAfterThreeComponents) {
    StructPlacer placer(Rules::Std140);
    EXPECT_EQ(placer.place({4, 4}), 0U);
    EXPECT_EQ(placer.place({12, 16}), 16U);
    EXPECT_EQ(placer.place({4, 4}), 28U);
    EXPECT_EQ(placer.extent(), (Extent{32, 16}));
}

Extent pair_and_number(Rules rules) {
    StructPlacer placer(rules);
    placer.place(vector_extent(rules, 4, 2));
    placer.place(vector_extent(rules, 2, 1));
    return placer.extent();
}

TEST(Layout, StructsArePaddedByTheirRules) {
    EXPECT_EQ(pair_and_number(Rules::Std140), (Extent{16, 16}));
    EXPECT_EQ(pair_and_number(Rules::Std430), (Extent{16, 8}));
    EXPECT_EQ(pair_and_number(Rules::Scalar), (Extent{10, 4}));
}

TEST(Layout, MembersOutOfOrderKeepTheFurthestEnd) {
    StructPlacer placer(Rules::Std430);
    placer.place_at(32, {4, 4});
    placer.place_at(0, {4, 4});
    EXPECT_EQ(placer.next_offset(), 4U);
    EXPECT_EQ(placer.extent(), (Extent{36, 4}));
}

TEST(Layout, SizesSaturate) {
    for (const Rules rules : {Rules::Std140, Rules::Std430, Rules::Scalar}) {
        const Extent huge = array_extent(rules, {16, 16}, UINT64_MAX);
        EXPECT_EQ(huge.size, too_large);
        EXPECT_EQ(array_extent(rules, huge, uint64_t{1} << 16U).size, too_large);
        StructPlacer placer(rules);
        placer.place_at(UINT64_MAX, {UINT64_MAX, 4});
        EXPECT_EQ(placer.place(huge), too_large);
        EXPECT_EQ(placer.extent().size, too_large);
    }
}

}  // namespace
}  // namespace sheen::layout
