#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "ir/builder.h"
#include "ir/printer.h"
#include "ir/verifier.h"
#include "write/spirv/writer.h"

namespace sheen::ir {
namespace {

using spirv::Op;

class IrTest : public testing::Test {
protected:
    IrTest() {
        builder.function = module.add_function("f", int_type);
        builder.position = {module[builder.function].body};
    }

    std::string text() const {
        std::string printed;
        print(module, printed);
        return printed;
    }

    /// The operands of every instruction with this opcode in the written module.
    std::vector<std::vector<uint32_t>> written(Op op) {
        Arena arena;
        diag::Diagnostics diagnostics(arena, {});
        std::vector<uint32_t> words;
        write::SpirvWriter().write(module, {}, diagnostics, words);
        std::vector<std::vector<uint32_t>> found;
        for (size_t at = 5; at < words.size(); at += words[at] >> 16U) {
            if ((words[at] & 0xFFFFU) == static_cast<uint32_t>(op)) {
                found.emplace_back(words.data() + at + 1, words.data() + at + (words[at] >> 16U));
            }
        }
        return found;
    }

    Module module;
    Builder builder{module};
    TypeId int_type = module.types.numeric(ScalarKind::Int32);
};

TEST_F(IrTest, EqualConstantsAndTypesAreOne) {
    std::vector<ValueId> constants(1000);
    for (size_t index = 0; index < constants.size(); ++index) {
        constants[index] = builder.uint_constant(static_cast<uint32_t>(index));
    }
    for (size_t index = 0; index < constants.size(); ++index) {
        EXPECT_EQ(builder.uint_constant(static_cast<uint32_t>(index)), constants[index]);
    }
    EXPECT_NE(builder.int_constant(1), constants[1]);
    EXPECT_NE(builder.float_constant(0.0F), builder.float_constant(-0.0F));
    EXPECT_EQ(module.types.array(int_type, constants[2], 4), module.types.array(int_type, constants[2], 4));
    EXPECT_NE(module.types.array(int_type, constants[2], 4), module.types.array(int_type, constants[2], 16));
}

TEST_F(IrTest, InsertsRemovesAndReplaces) {
    const ValueId removed = builder.emit(Op::Undef, int_type);
    const ValueId replaced = builder.emit(Op::Undef, int_type);
    builder.emit(Op::ReturnValue, {}, {replaced});
    module.remove(removed);
    builder.position.before = replaced;
    module.replace(replaced, builder.emit(Op::SNegate, int_type, {builder.int_constant(2)}));
    EXPECT_EQ(verify(module), "");
    EXPECT_EQ(text(), "\nfunction f.0: i32\n  %1: i32 = SNegate 2\n  %2: i32 = Alias %1\n  ReturnValue %2\n");
}

TEST_F(IrTest, VerifierWantsATerminator) {
    builder.emit(Op::Undef, int_type);
    EXPECT_EQ(verify(module), "A block lacks a terminator");
}

TEST_F(IrTest, VerifierRefusesAStoreOfAnotherType) {
    builder.store(builder.local_variable(int_type), builder.uint_constant(0));
    EXPECT_EQ(verify(module), "Store differs from its pointer's type");
}

TEST_F(IrTest, VerifierRefusesAValueThatEscapesItsRegion) {
    const Position outer = builder.position;
    const BlockId block = module.add_block();
    const ValueId region = builder.emit(Native::Breakable, {}, {block});
    builder.position = {block};
    const ValueId inner = builder.emit(Op::Undef, int_type);
    builder.emit(Native::Exit, {}, {region});
    builder.position = outer;
    builder.emit(Op::ReturnValue, {}, {inner});
    EXPECT_EQ(verify(module), "ReturnValue uses a value that is not visible");
}

TEST_F(IrTest, VerifierMatchesExitsWithResults) {
    const BlockId block = module.add_block();
    const ValueId region = builder.emit(Native::Breakable, {}, {block});
    builder.emit(Op::ReturnValue, {}, {builder.emit(Native::Result, int_type)});
    builder.position = {block};
    builder.emit(Native::Exit, {}, {region});
    EXPECT_EQ(verify(module), "Exit passes too few values");
}

TEST_F(IrTest, BreakableBlockIsASwitchWithAPhiOfItsExits) {
    const BlockId block = module.add_block();
    const BlockId early = module.add_block();
    const BlockId late = module.add_block();
    const ValueId region = builder.emit(Native::Breakable, {}, {block});
    builder.emit(Op::ReturnValue, {}, {builder.emit(Native::Result, int_type)});
    builder.position = {block};
    const ValueId choice = builder.emit(Native::If, {}, {builder.bool_constant(true), early, late});
    builder.emit(Native::Exit, {}, {region, builder.int_constant(2)});
    builder.position = {early};
    builder.emit(Native::Exit, {}, {region, builder.int_constant(1)});
    builder.position = {late};
    builder.emit(Native::Exit, {}, {choice});

    const auto switches = written(Op::Switch);
    ASSERT_EQ(switches.size(), 1U);
    EXPECT_EQ(switches[0].size(), 2U);
    const auto phis = written(Op::Phi);
    ASSERT_EQ(phis.size(), 1U);
    ASSERT_EQ(phis[0].size(), 6U);
    EXPECT_NE(phis[0][2], phis[0][4]);
    EXPECT_NE(phis[0][3], phis[0][5]);
}

TEST_F(IrTest, NarrowUnsignedIntegersWidenWithoutTheirSign) {
    const ValueId narrow = builder.emit(Op::Undef, module.types.numeric(ScalarKind::Uint8));
    const ValueId wide = builder.convert(narrow, ScalarKind::Int64);
    builder.emit(Op::ReturnValue, {}, {builder.convert(wide, ScalarKind::Int32)});
    EXPECT_EQ(text(),
              "\nfunction f.0: i32\n  %1: u8 = Undef\n  %2: u64 = UConvert %1\n  %3: i64 = Bitcast %2\n"
              "  %4: i32 = SConvert %3\n  ReturnValue %4\n");
    const std::vector<std::vector<uint32_t>> capabilities = {{static_cast<uint32_t>(spirv::Capability::Shader)},
                                                             {static_cast<uint32_t>(spirv::Capability::Int64)},
                                                             {static_cast<uint32_t>(spirv::Capability::Int8)}};
    EXPECT_EQ(written(Op::Capability), capabilities);
}

TEST(Effects, UnlistedOpcodesAreAssumedToDoEverything) {
    EXPECT_TRUE(effects_of(Op::IAdd).empty());
    EXPECT_EQ(effects_of(Op::FMul), Effects{Effect::Contracts});
    EXPECT_EQ(effects_of(Op::DPdx), Effects{Effect::Convergent});
    EXPECT_EQ(effects_of(Op::GroupNonUniformElect), Effects{Effect::Convergent});
    EXPECT_EQ(effects_of(Op::ImageSparseSampleImplicitLod), Effects{Effect::Convergent});
    EXPECT_TRUE(effects_of(Op::ImageSparseSampleExplicitLod).empty());
    EXPECT_EQ(effects_of(Op::RayQueryGetIntersectionTKHR), Effects{Effect::Reads});
    EXPECT_EQ(effects_of(Op::ReadClockKHR), (Effects{Effect::Reads, Effect::Writes}));
    EXPECT_EQ(effects_of(Op::ControlBarrier), (Effects{Effect::Reads, Effect::Writes, Effect::Convergent}));
}

}  // namespace
}  // namespace sheen::ir
