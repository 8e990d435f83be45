#include "spirv/grammar/grammar.h"

#include <gtest/gtest.h>

namespace sheen::spirv {
namespace {

/// `find` takes a name or a number.
template <typename Row, typename Find>
void expect_found(const Row& row, uint32_t number, Find find) {
    EXPECT_EQ(find(number), &row) << row.name.view();
    EXPECT_EQ(find(row.name.view()), &row) << row.name.view();
    for (const Text alias : row.aliases) {
        EXPECT_EQ(find(alias.view()), &row) << alias.view();
    }
}

TEST(Grammar, FindsEveryInstruction) {
    ASSERT_GT(all_instructions().size(), 800U);
    for (const InstructionInfo& info : all_instructions()) {
        expect_found(info, info.opcode, [](auto key) { return find_instruction(key); });
    }
}

TEST(Grammar, FindsEveryEnumerant) {
    for (unsigned index = 0; index < operand_kind_count; ++index) {
        const auto kind = static_cast<OperandKind>(index);
        for (const EnumerantInfo& info : operand_kind_info(kind).enumerants) {
            expect_found(info, info.value, [&](auto key) { return find_enumerant(kind, key); });
        }
    }
}

TEST(Grammar, FindsEveryExtendedInstruction) {
    for (unsigned index = 0; index < extended_set_count; ++index) {
        const auto set = static_cast<ExtendedSet>(index);
        EXPECT_EQ(find_extended_set(extended_set_info(set).name.view()), set);
        for (const InstructionInfo& info : extended_set_info(set).instructions) {
            expect_found(info, info.opcode, [&](auto key) { return find_extended_instruction(set, key); });
        }
    }
    EXPECT_EQ(find_extended_set("NonSemantic.ClspvReflection.5"), ExtendedSet::ClspvReflection);
}

TEST(Grammar, PutsWhatEveryShaderHasFirst) {
    for (size_t row = 0; row < shader_baseline_rows; ++row) {
        const Availability& needs = tables::availabilities[row];
        EXPECT_TRUE(needs.is_core_in(0x10000) && needs.last_version == no_version) << row;
        for (const Capability capability : needs.capabilities) {
            EXPECT_TRUE(capability == Capability::Shader || capability == Capability::Matrix) << row;
        }
    }
}

TEST(Grammar, FindsEveryExtension) {
    for (unsigned index = 0; index < spirv_extension_count; ++index) {
        const auto extension = static_cast<SpirvExtension>(index);
        EXPECT_EQ(find_extension(extension_name(extension)), extension);
    }
    EXPECT_EQ(extension_name(SpirvExtension::KHR_multiview), "SPV_KHR_multiview");
}

TEST(Grammar, FindsNothingElse) {
    EXPECT_EQ(find_instruction(9), nullptr);
    EXPECT_EQ(find_instruction(UINT32_MAX), nullptr);
    EXPECT_EQ(find_instruction("Shader"), nullptr);
    EXPECT_EQ(find_enumerant(OperandKind::Dim, "Shader"), nullptr);
    EXPECT_EQ(find_enumerant(OperandKind::ImageOperands, 3), nullptr);
    EXPECT_EQ(find_enumerant(OperandKind::IdRef, 0), nullptr);
    EXPECT_EQ(find_extended_instruction(ExtendedSet::GlslStd450, 0), nullptr);
    EXPECT_FALSE(find_extended_set("GLSL.std.4500"));
    EXPECT_FALSE(find_extension(""));
    EXPECT_EQ(find_generator(0xFFFF), nullptr);
}

TEST(Grammar, DescribesOperands) {
    const InstructionInfo& load = instruction_info(Op::Load);
    EXPECT_TRUE(load.has_type && load.has_result);
    EXPECT_EQ(load.instruction_class, InstructionClass::Memory);
    ASSERT_EQ(load.operands.size(), 4U);
    EXPECT_EQ(load.operands[2].name.view(), "Pointer");
    EXPECT_EQ(load.operands[3].kind, OperandKind::MemoryAccess);
    EXPECT_EQ(load.operands[3].quantifier, Quantifier::Optional);
    EXPECT_EQ(find_enumerant(OperandKind::ImageOperands, "Grad")->parameters.size(), 2U);
    EXPECT_EQ(operand_kind_info(OperandKind::PairIdRefLiteralInteger).parts[1].kind, OperandKind::LiteralInteger);
}

TEST(Grammar, DescribesAvailability) {
    const Availability& buffer_block = find_enumerant(OperandKind::Decoration, "BufferBlock")->availability();
    EXPECT_TRUE(buffer_block.is_core_in(0x10300));
    EXPECT_FALSE(buffer_block.is_core_in(0x10400));
    EXPECT_EQ(buffer_block.capabilities[0], Capability::Shader);
    const Availability& terminate = instruction_info(Op::TerminateInvocation).availability();
    EXPECT_EQ(terminate.first_version, 0x10600U);
    EXPECT_EQ(terminate.extensions[0], SpirvExtension::KHR_terminate_invocation);
    EXPECT_EQ(find_generator(7)->tool.view(), "SPIR-V Tools Assembler");
}

}  // namespace
}  // namespace sheen::spirv
