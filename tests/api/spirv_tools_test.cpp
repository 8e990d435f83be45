#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "c_fixture.h"
#include "sheen/spirv.h"

namespace {

using sheen::Result;
using sheen::Status;
using Words = std::vector<uint32_t>;

constexpr std::string_view shader = R"(OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main"
OpExecutionMode %main LocalSize 1 1 1
OpName %main "main"
%void = OpTypeVoid
%float = OpTypeFloat 32
%pair = OpTypeStruct %float %float
%signature = OpTypeFunction %void
%main = OpFunction %void None %signature
%40 = OpLabel
OpReturn
OpFunctionEnd
)";

Words assemble(std::string_view text, const sheen::AssembleOptions& options = {}) {
    const Result result = sheen::SpirvTools().assemble({"a.spvasm", text}, options);
    EXPECT_TRUE(result.ok()) << result.log;
    return result.spirv;
}

bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

TEST(SpirvTools, OneObjectDoesAllThreeAgainAndAgain) {
    sheen::SpirvTools tools;
    const Words words = assemble(shader);
    for (int round = 0; round < 3; ++round) {
        EXPECT_EQ(tools.validate({"a.spv", {}}).status, Status::InvalidInput);
        EXPECT_TRUE(tools.validate({"a.spv", words}).ok());
        const Result listing = tools.disassemble({"a.spv", words});
        EXPECT_TRUE(contains(listing.text, "       %main = OpFunction %void None %5\n")) << listing.text;
        EXPECT_EQ(tools.assemble({"a.spvasm", listing.text}).spirv, words);
    }
}

TEST(SpirvTools, EitherByteOrderGivesTheSameText) {
    const Words words = assemble(shader);
    Words swapped = words;
    for (uint32_t& word : swapped) {
        word = __builtin_bswap32(word);
    }
    sheen::SpirvTools tools;
    EXPECT_TRUE(tools.validate({"a.spv", swapped}).ok());
    EXPECT_EQ(tools.disassemble({"a.spv", swapped}).text, tools.disassemble({"a.spv", words}).text);
}

TEST(SpirvTools, AnUnknownEnvironmentIsAFaultOfTheOptions) {
    sheen::SpirvTools tools;
    EXPECT_EQ(tools.assemble({"a.spvasm", shader}, {.target_environment = "metal"}).status, Status::InvalidOptions);
    EXPECT_EQ(tools.validate({"a.spv", {}}, {.target_environment = "metal"}).status, Status::InvalidOptions);
}

TEST(SpirvTools, AnErrorIsAValueWithItsInstructionAsANote) {
    const Result result = sheen::SpirvTools().validate({"a.spv", assemble(shader)}, {.limits = {.struct_members = 1}});
    ASSERT_EQ(result.diagnostics.size(), 1U);
    EXPECT_EQ(result.diagnostics[0].position.file, "a.spv");
    ASSERT_FALSE(result.diagnostics[0].notes.empty());
    EXPECT_EQ(result.diagnostics[0].notes[0].message, "word 30: %_struct_4 = OpTypeStruct %float %float");
}

TEST(SpirvTools, TheLogHoldsNoControlCodeOfTheModule) {
    const std::string text = "OpExtension \"\x1b[2J\xff" + std::string(5000, 'x') + "\"\n";
    const Result result = sheen::SpirvTools().validate({"a.spv", assemble(std::string(shader) + text)});
    EXPECT_TRUE(contains(result.log, "OpExtension \"<U+001B>[2J<FF>xxx")) << result.log;
    EXPECT_FALSE(contains(result.log, "\x1b"));
    EXPECT_LT(result.log.size(), 2000U);
}

TEST(SpirvTools, NumbersThatSpirvDisLeavesOutSurvive) {
    const Words words = assemble(
        "%1 = OpTypeInt 128 0\n%2 = OpConstant %1 !1 !2 !3 !4\n"
        "%3 = OpTypeFloat 24\n%4 = OpConstant %3 !0x3f8000\n"
        "OpDecorate %4 FPMaxErrorDecorationINTEL 0.5\n");
    EXPECT_EQ(assemble(sheen::SpirvTools().disassemble({"a.spv", words}).text), words);
}

TEST(SpirvTools, NamesThatDoubleStayShort) {
    std::string text = "%0 = OpTypeBool\n";
    for (int level = 0; level < 64; ++level) {
        const std::string inner = " %" + std::to_string(level);
        text.append("%").append(std::to_string(level + 1)).append(" = OpTypeArray").append(inner).append(inner);
        text += '\n';
    }
    const Words words = assemble(text);
    const Result listing = sheen::SpirvTools().disassemble({"a.spv", words});
    EXPECT_LT(listing.text.size(), 1U << 20U);
    EXPECT_EQ(assemble(listing.text), words);
}

class CTools : public sheen::test::CTest {
public:
    using Job = decltype(sheen_validate);

    const sheen_result* run(Job* job, const Words& words) {
        return keep(job(compiler(), "a.spv", words.data(), words.size(), options()));
    }

    Words assemble_shader() {
        return sheen::test::module_of(
            keep(sheen_assemble(compiler(), "a.spvasm", shader.data(), shader.size(), options())));
    }
};

TEST_F(CTools, TheEnvironmentReachesTheAssemblerAndTheValidator) {
    sheen_options_set_module_environment(options(), "vulkan1.1");
    sheen_options_set_preserve_numeric_ids(options(), 1);
    const Words words = assemble_shader();
    EXPECT_EQ(words, assemble(shader, {.target_environment = "spv1.3", .preserve_numeric_ids = true}));
    EXPECT_EQ(sheen_result_status(run(sheen_validate, words)), SHEEN_SUCCESS);
    sheen_options_set_module_environment(options(), "vulkan1.0");
    EXPECT_EQ(sheen_result_status(run(sheen_validate, words)), SHEEN_INVALID_INPUT);
}

TEST_F(CTools, EachDisassemblySwitchReachesItsOption) {
    using Options = sheen::DisassembleOptions;
    const std::pair<sheen_disassemble_switch, bool Options::*> switches[] = {
        {SHEEN_DISASSEMBLE_HEADER, &Options::header},
        {SHEEN_DISASSEMBLE_INDENT, &Options::indent},
        {SHEEN_DISASSEMBLE_FRIENDLY_NAMES, &Options::friendly_names},
        {SHEEN_DISASSEMBLE_NESTED_INDENT, &Options::nested_indent},
        {SHEEN_DISASSEMBLE_OFFSETS, &Options::offsets},
        {SHEEN_DISASSEMBLE_COMMENTS, &Options::comments},
        {SHEEN_DISASSEMBLE_COLOR, &Options::color},
    };
    const Words words = assemble_shader();
    Options same;
    for (const auto& [which, member] : switches) {
        same.*member = !(same.*member);
        sheen_options_set_disassemble_switch(options(), which, same.*member ? 1 : 0);
        EXPECT_EQ(sheen_result_text(run(sheen_disassemble, words)),
                  sheen::SpirvTools().disassemble({"a.spv", words}, same).text);
    }
}

TEST_F(CTools, LimitsAndSwitchesReachTheValidator) {
    sheen_options_set_module_environment(options(), "vulkan1.0");
    std::string text(shader);
    text.replace(text.find("%void ="), 0,
                 "OpDecorate %pair Block\nOpMemberDecorate %pair 0 Offset 0\nOpMemberDecorate %pair 1 Offset 6\n");
    text.replace(text.find("%signature ="), 0,
                 "%pointer = OpTypePointer PushConstant %pair\n%constants = OpVariable %pointer PushConstant\n");
    const Words words = assemble(text, {.target_environment = "vulkan1.0"});
    EXPECT_EQ(sheen_result_status(run(sheen_validate, words)), SHEEN_INVALID_INPUT);
    sheen_options_set_validate_switch(options(), SHEEN_VALIDATE_SKIP_BLOCK_LAYOUT, 1);
    EXPECT_EQ(sheen_result_status(run(sheen_validate, words)), SHEEN_SUCCESS);
    sheen_options_set_module_limit(options(), SHEEN_MODULE_LIMIT_STRUCT_MEMBERS, 1);
    EXPECT_EQ(sheen_result_status(run(sheen_validate, words)), SHEEN_INVALID_INPUT);
}

TEST_F(CTools, NullArgumentsAndUnknownConstantsAreRefused) {
    EXPECT_EQ(sheen_options_set_module_environment(options(), nullptr), SHEEN_INVALID_OPTIONS);
    EXPECT_EQ(sheen_options_set_preserve_numeric_ids(nullptr, 1), SHEEN_INVALID_OPTIONS);
    EXPECT_EQ(sheen_options_set_disassemble_switch(options(), -1, 1), SHEEN_INVALID_OPTIONS);
    EXPECT_EQ(sheen_options_set_validate_switch(options(), 1000, 1), SHEEN_INVALID_OPTIONS);
    EXPECT_EQ(sheen_options_set_module_limit(nullptr, SHEEN_MODULE_LIMIT_ID_BOUND, 1), SHEEN_INVALID_OPTIONS);
    sheen_result* result = sheen_validate(nullptr, "a.spv", nullptr, 5, nullptr);
    EXPECT_EQ(sheen_result_status(result), SHEEN_INVALID_OPTIONS);
    sheen_result_destroy(result);
    EXPECT_EQ(sheen_result_status(run(sheen_disassemble, {})), SHEEN_INVALID_INPUT);
}

}  // namespace
