#include <gtest/gtest.h>

#include <cstring>

#include "c_fixture.h"
#include "sheen/edit.h"

namespace sheen {
namespace {

using Words = std::vector<uint32_t>;

constexpr std::string_view example = R"(
    OpCapability Shader OpCapability Int8 OpCapability Int64 OpCapability Float64
    OpMemoryModel Logical GLSL450
    OpEntryPoint Vertex %main "main" %20 %21 %22 %23 %24
    OpName %1 "small" OpName %2 "large" OpName %3 "ratio" OpName %4 "flag" OpName %5 "number"
    OpDecorate %1 SpecId 0 OpDecorate %2 SpecId 1 OpDecorate %3 SpecId 2 OpDecorate %4 SpecId 3 OpDecorate %5 SpecId 3
    OpDecorate %6 SpecId 4 OpDecorate %7 SpecId 4
    OpDecorate %10 DescriptorSet 0 OpDecorate %10 Binding 1
    OpDecorate %group Binding 2 %group = OpDecorationGroup OpGroupDecorate %group %12
    OpDecorate %20 Location 0 OpDecorate %22 BuiltIn PointSize
    OpDecorate %30 Block OpMemberDecorate %30 0 Location 4 OpMemberDecorate %30 1 Location 2
    OpDecorate %31 Block OpMemberDecorate %31 0 Location 9
    %int8 = OpTypeInt 8 1 %uint = OpTypeInt 32 0 %uint64 = OpTypeInt 64 0
    %float = OpTypeFloat 32 %double = OpTypeFloat 64 %bool = OpTypeBool
    %1 = OpSpecConstant %int8 1 %2 = OpSpecConstant %uint64 1 %3 = OpSpecConstant %double 1
    %4 = OpSpecConstantFalse %bool %5 = OpSpecConstant %uint 0
    %6 = OpSpecConstant %uint 0 %7 = OpSpecConstant %uint64 0
    %sampler = OpTypeSampler %to_sampler = OpTypePointer UniformConstant %sampler
    %10 = OpVariable %to_sampler UniformConstant %11 = OpVariable %to_sampler UniformConstant
    %12 = OpVariable %to_sampler UniformConstant
    %30 = OpTypeStruct %float %float %31 = OpTypeStruct %float
    %to_float = OpTypePointer Output %float %to_30 = OpTypePointer Output %30 %to_31 = OpTypePointer Output %31
    %20 = OpVariable %to_float Output %21 = OpVariable %to_30 Output %22 = OpVariable %to_float Output
    %23 = OpVariable %to_31 Output %24 = OpVariable %to_31 Output
    %void = OpTypeVoid %action = OpTypeFunction %void
    %main = OpFunction %void None %action %start = OpLabel OpReturn OpFunctionEnd)";

class Editing : public test::CTest {
protected:
    static void expect_lines(std::span<const uint32_t> words, std::initializer_list<std::string_view> lines) {
        EXPECT_EQ(SpirvTools().validate({"a.spv", words}).log, "");
        const std::string text = SpirvTools().disassemble({"a.spv", words}, {.friendly_names = false}).text;
        for (const std::string_view line : lines) {
            EXPECT_NE(text.find(std::string(line) + "\n"), std::string::npos) << line << " is not in\n" << text;
        }
    }

    static void expect_error(const Result& result, std::string_view words) {
        EXPECT_EQ(result.status, Status::InvalidInput);
        EXPECT_TRUE(result.spirv.empty());
        EXPECT_NE(result.log.find(words), std::string::npos) << result.log;
    }

    const Words words_ = SpirvTools().assemble({"a.spvasm", example}, {"spv1.3", true}).spirv;
    const Binary module_{"a.spv", words_};
    Editor editor_;
};

TEST_F(Editing, NumbersStayExact) {
    const Result result =
        editor_.specialize(module_, {.values = {{"small", -128}, {"large", UINT64_MAX}, {2, 0.1 + 0.2}, {3, true}}});
    expect_lines(result.spirv, {" -128", " 18446744073709551615", " 0.30000000000000004", "OpDecorate %6 SpecId 4"});
}

TEST_F(Editing, MapEntriesAreSortedAndAligned) {
    const SpecializationInfo info =
        editor_.make_specialization_info(module_, {.values = {{"number", 7}, {"large", 5}, {"small", -2}, {1, 6}}});
    std::vector<size_t> entries;
    for (const SpecializationMapEntry& entry : info.map_entries) {
        entries.insert(entries.end(), {entry.constant_id, entry.offset, entry.size});
    }
    EXPECT_EQ(entries, (std::vector<size_t>{0, 0, 1, 1, 8, 8, 3, 16, 4}));
    const uint32_t expected[] = {0xFE, 0, 6, 0, 7};
    ASSERT_EQ(info.data.size(), sizeof expected);
    EXPECT_EQ(std::memcmp(info.data.data(), expected, sizeof expected), 0);
}

TEST_F(Editing, WrongValuesGiveNoMapEntries) {
    const SpecializationInfo mixed = editor_.make_specialization_info(module_, {.values = {{4, 1}}});
    expect_error(mixed, "[mixed-constant-sizes]");
    EXPECT_TRUE(mixed.map_entries.empty());
    expect_error(editor_.make_specialization_info(module_, {.values = {{"other", 1}}}), "'other'");
    EXPECT_TRUE(editor_.make_specialization_info(module_, {{{"other", 1}}, true}).ok());
}

TEST_F(Editing, BindingsAndLocationsMove) {
    const Result result = editor_.remap(module_, {{{10, 3, 4}, {11, 5, 6}}, {{20, 1}, {21, 12}}});
    expect_lines(result.spirv, {"%10 DescriptorSet 3", "%10 Binding 4", "%11 DescriptorSet 5", "%11 Binding 6",
                                "%20 Location 1", "%30 0 Location 14", "%30 1 Location 12"});
}

TEST_F(Editing, WhatCannotMoveIsRefused) {
    expect_error(editor_.remap(module_, {.bindings = {{999, 0, 0}}}), "[cannot-remap]");
    expect_error(editor_.remap(module_, {.bindings = {{20, 0, 0}}}), "not a resource");
    expect_error(editor_.remap(module_, {.bindings = {{12, 0, 0}}}), "decoration group");
    expect_error(editor_.remap(module_, {.locations = {{10, 0}}}), "not an input or an output");
    expect_error(editor_.remap(module_, {.locations = {{22, 0}}}), "built-in");
    expect_error(editor_.remap(module_, {.locations = {{23, 0}}}), "shares");
    expect_error(editor_.remap(module_, {.locations = {{21, UINT32_MAX}}}), "out of range");
}

TEST_F(Editing, ADamagedModuleGetsAVerdict) {
    for (size_t at = 0; at < words_.size(); ++at) {
        Words damaged = words_;
        damaged[at] = at % 2 == 0 ? damaged[at] + 1 : UINT32_MAX;
        const Result frozen = editor_.specialize({"a.spv", damaged}, {.freeze_all = true});
        const Result moved = editor_.remap({"a.spv", damaged}, {{{10, 3, 4}}, {{21, 12}}});
        EXPECT_LE(std::max(frozen.status, moved.status), Status::InvalidInput) << at;
    }
}

TEST_F(Editing, ThroughC) {
    EXPECT_EQ(sheen_options_set_constant(options(), "flag", nullptr), SHEEN_INVALID_OPTIONS);
    sheen_options_set_constant(options(), "flag", "true");
    sheen_options_set_constant_int(options(), "0", -3);
    sheen_options_set_constant_uint(options(), "large", UINT64_MAX);
    sheen_options_set_constant_float(options(), "ratio", 2.5);
    sheen_options_set_freeze_all(options(), 1);
    const uint32_t* words = words_.data();
    const size_t count = words_.size();
    expect_lines(test::module_of(keep(sheen_specialize(compiler(), "a", words, count, options()))),
                 {" -3", " 18446744073709551615", " 2.5"});
    expect_lines(test::module_of(keep(sheen_change_binding(compiler(), "a", words, count, 10, 7, 8, nullptr))),
                 {"%10 DescriptorSet 7", "%10 Binding 8"});
    expect_lines(test::module_of(keep(sheen_change_location(compiler(), "a", words, count, 20, 7, nullptr))),
                 {"%20 Location 7"});

    sheen_options_set_constant(options(), "elsewhere", "1");
    sheen_options_set_allow_unknown_constants(options(), 1);
    const sheen_result* info = keep(sheen_make_specialization_info(compiler(), "a", words, count, options()));
    ASSERT_EQ(sheen_result_map_entry_count(info), 4U);
    EXPECT_EQ(sheen_result_map_entries(info)[3].offset, 24U);
    EXPECT_EQ(sheen_result_specialization_data_size(info), 28U);
    EXPECT_EQ(*static_cast<const int8_t*>(sheen_result_specialization_data(info)), -3);
}

}  // namespace
}  // namespace sheen
