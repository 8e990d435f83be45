#include <algorithm>

#include "base/fixed_text.h"
#include "write/glsl/calls.h"
#include "write/glsl/features.h"

// The functions of GL_KHR_shader_subgroup, GL_ARB_shader_group_vote and GL_ARB_shader_ballot.

namespace sheen::write::glsl {
namespace {

using spirv::GroupOperation;
using spirv::Op;

struct Row {
    Op opcode;
    FixedText<16> name;  ///< After `subgroup` and the kind of scan.
    Feature feature = Feature::SubgroupArithmetic;
};

constexpr Row rows[] = {
    {Op::GroupNonUniformElect, "Elect", Feature::SubgroupBasic},
    {Op::GroupNonUniformAll, "All", Feature::SubgroupVote},
    {Op::GroupNonUniformAny, "Any", Feature::SubgroupVote},
    {Op::GroupNonUniformAllEqual, "AllEqual", Feature::SubgroupVote},
    {Op::GroupNonUniformBroadcast, "Broadcast", Feature::SubgroupBallot},
    {Op::GroupNonUniformBroadcastFirst, "BroadcastFirst", Feature::SubgroupBallot},
    {Op::GroupNonUniformBallot, "Ballot", Feature::SubgroupBallot},
    {Op::GroupNonUniformInverseBallot, "InverseBallot", Feature::SubgroupBallot},
    {Op::GroupNonUniformBallotBitExtract, "BallotBitExtract", Feature::SubgroupBallot},
    {Op::GroupNonUniformBallotBitCount, "BitCount", Feature::SubgroupBallot},
    {Op::GroupNonUniformBallotFindLSB, "BallotFindLSB", Feature::SubgroupBallot},
    {Op::GroupNonUniformBallotFindMSB, "BallotFindMSB", Feature::SubgroupBallot},
    {Op::GroupNonUniformShuffle, "Shuffle", Feature::SubgroupShuffle},
    {Op::GroupNonUniformShuffleXor, "ShuffleXor", Feature::SubgroupShuffle},
    {Op::GroupNonUniformShuffleUp, "ShuffleUp", Feature::SubgroupRelative},
    {Op::GroupNonUniformShuffleDown, "ShuffleDown", Feature::SubgroupRelative},
    {Op::GroupNonUniformRotateKHR, "Rotate", Feature::SubgroupRotate},
    {Op::GroupNonUniformQuadBroadcast, "QuadBroadcast", Feature::SubgroupQuad},
    {Op::GroupNonUniformQuadSwap, "QuadSwap", Feature::SubgroupQuad},
    {Op::GroupNonUniformIAdd, "Add"},
    {Op::GroupNonUniformFAdd, "Add"},
    {Op::GroupNonUniformIMul, "Mul"},
    {Op::GroupNonUniformFMul, "Mul"},
    {Op::GroupNonUniformSMin, "Min"},
    {Op::GroupNonUniformUMin, "Min"},
    {Op::GroupNonUniformFMin, "Min"},
    {Op::GroupNonUniformSMax, "Max"},
    {Op::GroupNonUniformUMax, "Max"},
    {Op::GroupNonUniformFMax, "Max"},
    {Op::GroupNonUniformBitwiseAnd, "And"},
    {Op::GroupNonUniformBitwiseOr, "Or"},
    {Op::GroupNonUniformBitwiseXor, "Xor"},
    {Op::GroupNonUniformLogicalAnd, "And"},
    {Op::GroupNonUniformLogicalOr, "Or"},
    {Op::GroupNonUniformLogicalXor, "Xor"},
};

/// By `GroupOperation`.
constexpr FixedText<9> scan_names[] = {"", "Inclusive", "Exclusive", "Clustered"};
constexpr FixedText<10> directions[] = {"Horizontal", "Vertical", "Diagonal"};

Feature feature_of_type(ScalarKind kind) {
    switch (bit_width(kind)) {
        case 8:
            return Feature::SubgroupInt8;
        case 16:
            return is_float(kind) ? Feature::SubgroupFloat16 : Feature::SubgroupInt16;
        default:
            return kind == ScalarKind::Int64 || kind == ScalarKind::Uint64 ? Feature::SubgroupInt64 : Feature::Always;
    }
}

void write_row(Context& context, const Row& row, ir::Operands operands) {
    const ir::Module& module = context.module;
    const bool has_operation = !operands.empty() && !operands[0].is_value();
    auto operation = has_operation ? static_cast<GroupOperation>(operands[0].word) : GroupOperation::Reduce;
    operands = operands.subspan(has_operation ? 1 : 0);
    const bool is_clustered = operation == GroupOperation::ClusteredReduce;
    if (row.opcode == Op::GroupNonUniformRotateKHR && operands.size() == 3) {
        operation = GroupOperation::ClusteredReduce;
    }
    if (operation > GroupOperation::ClusteredReduce) {
        refuse(context, "partitioned subgroup operations");
        return;
    }
    std::string_view direction;
    if (row.opcode == Op::GroupNonUniformQuadSwap) {
        if (!module.is_constant(operands[1].value())) {
            refuse(context, "swaps in a quad whose direction is not constant");
            return;
        }
        direction = directions[module.scalar(operands[1].value()).bits % std::size(directions)].view();
        operands = operands.first(1);
    }
    // Before SPIR-V 1.5, and so in OpenGL, a broadcast takes only a constant.
    const bool is_shuffle = row.opcode == Op::GroupNonUniformBroadcast && !module.is_constant(operands[1].value());
    require(context, Feature::SubgroupBasic);
    require(context, is_clustered ? Feature::SubgroupClustered : row.feature);
    require(context, is_shuffle ? Feature::SubgroupShuffle : Feature::Always);
    require(context, operands.empty() ? Feature::Always : feature_of_type(module.type_of(operands[0].value()).scalar));
    const std::string_view name = diag::format_text(
        context.arena, "subgroup{}{}{}{}", row.opcode == Op::GroupNonUniformBallotBitCount ? "Ballot" : "",
        scan_names[static_cast<size_t>(operation)].view(), is_shuffle ? "Shuffle" : row.name.view(), direction);
    CallWriter(context, name).add(operands).close();
}

bool write_vote(Context& context, const ir::Instruction& instruction) {
    const Op op = instruction.opcode.as_spirv();
    if (op == Op::SubgroupBallotKHR) {
        require(context, Feature::Ballot);
        require(context, Feature::Int64);
        context.out << "uvec4(unpackUint2x32(";
        CallWriter(context, "ballotARB").add(instruction.operands).close();
        context.out << "), 0u, 0u)";
        return true;
    }
    if (op != Op::SubgroupAnyKHR && op != Op::SubgroupAllKHR && op != Op::SubgroupAllEqualKHR) {
        return false;
    }
    require(context, Feature::GroupVote);
    const std::string_view name = diag::format_text(
        context.arena, "{}{}{}", op == Op::SubgroupAnyKHR ? "anyInvocation" : "allInvocations",
        op == Op::SubgroupAllEqualKHR ? "Equal" : "", is_core(context.target, Feature::GroupVote) ? "" : "ARB");
    CallWriter(context, name).add(instruction.operands).close();
    return true;
}

}  // namespace

bool write_subgroup_call(Context& context, const ir::Instruction& instruction) {
    const Row* row = std::find_if(std::begin(rows), std::end(rows),
                                  [&](const Row& other) { return instruction.opcode == other.opcode; });
    if (row == std::end(rows)) {
        return write_vote(context, instruction);
    }
    // The first operand is the scope, which is always the subgroup.
    write_row(context, *row, instruction.operands.subspan(1));
    return true;
}

}  // namespace sheen::write::glsl
