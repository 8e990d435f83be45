#pragma once

#include <array>
#include <cstdint>

#include "ir/opcode.h"

namespace sheen::write::text {

/// Nine instructions in ten are of a few kinds about which little has to be found out.
enum class InstructionKind : uint8_t {
    Other,
    Load,
    Store,
    Chain,
    Arithmetic,  ///< It has no effects, and evaluates all of its operands, which are numbers.
    Part,        ///< It has no effects, and takes components or a member from its first operand.
};

inline constexpr auto instruction_kinds = [] {
    using Glsl = spirv::GlslStd450;
    using spirv::Op;
    std::array<InstructionKind, ir::OpcodePlace::count> table = {};
    const auto fill = [&](ir::OpcodePlace first, ir::OpcodePlace last, InstructionKind kind) {
        for (unsigned place = first.index(); place <= last.index(); ++place) {
            table[place] = kind;
        }
    };
    fill(Op::Load, Op::Load, InstructionKind::Load);
    fill(Op::Store, Op::Store, InstructionKind::Store);
    fill(Op::AccessChain, Op::InBoundsAccessChain, InstructionKind::Chain);
    fill(Op::VectorShuffle, Op::VectorShuffle, InstructionKind::Part);
    fill(Op::CompositeExtract, Op::CompositeExtract, InstructionKind::Part);
    fill(Op::ConvertFToU, Op::FConvert, InstructionKind::Arithmetic);
    fill(Op::SNegate, Op::Dot, InstructionKind::Arithmetic);
    fill(Op::IEqual, Op::BitCount, InstructionKind::Arithmetic);
    fill(Glsl::Round, Glsl::MatrixInverse, InstructionKind::Arithmetic);
    fill(Glsl::FMin, Glsl::Fma, InstructionKind::Arithmetic);
    fill(Glsl::Length, Glsl::Refract, InstructionKind::Arithmetic);
    return table;
}();

inline InstructionKind kind_of(ir::Opcode opcode) {
    return instruction_kinds[ir::OpcodePlace(opcode).index()];
}

}  // namespace sheen::write::text
