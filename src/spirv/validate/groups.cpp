// Group and non-uniform instructions (SPIR-V 1.6, sections 3.3.21 and 3.3.24).

#include "spirv/validate/scopes.h"
#include "spirv/validate/signatures.h"

namespace sheen::spirv::validate {
namespace {

using namespace patterns;
using enum Op;

constexpr Pattern scope = unchecked;
constexpr Pattern operation = unchecked;
constexpr Pattern ballot = unsigned_integers.vector(4);
constexpr Pattern event = declared_by(TypeEvent);
constexpr Pattern copied = numbers.pointer_in({StorageClass::Workgroup, StorageClass::CrossWorkgroup});

// clang-format off
constexpr Signature group_rows[] = {
    {{GroupAll, GroupAny}, boolean, {scope, boolean}},
    {{GroupBroadcast}, numbers_or_bools, {scope, result_type}},
    {{GroupIAdd, GroupUMin, GroupSMin, GroupUMax, GroupSMax}, integers, {scope, operation, result_type}},
    {{GroupFAdd, GroupFMin, GroupFMax}, floats, {scope, operation, result_type}},
    {{GroupAsyncCopy}, event, {scope, copied, copied.same(Same::Type, 2), integer, integer, event}},
    {{GroupWaitEvents}, unchecked, {scope, integer32, event.pointer().or_untyped()}},
};

constexpr Signature non_uniform_rows[] = {
    {{GroupNonUniformElect}, boolean, {scope}},
    {{GroupNonUniformAll, GroupNonUniformAny}, boolean, {scope, boolean}},
    {{GroupNonUniformAllEqual}, boolean, {scope, numbers_or_bools}},
    {{GroupNonUniformBroadcastFirst}, numbers_or_bools, {scope, result_type}},
    {{GroupNonUniformBroadcast, GroupNonUniformShuffle, GroupNonUniformShuffleXor, GroupNonUniformShuffleUp,
      GroupNonUniformShuffleDown, GroupNonUniformQuadBroadcast},
     numbers_or_bools, {scope, result_type, unsigned_integer}},
    {{GroupNonUniformQuadSwap}, numbers_or_bools, {scope, result_type, unsigned_integer.constant()}},
    {{GroupNonUniformRotateKHR}, numbers_or_bools, {scope, result_type, unsigned_integer, unsigned_integer.constant()}},

    {{GroupNonUniformBallot}, ballot, {scope, boolean}},
    {{GroupNonUniformInverseBallot}, boolean, {scope, ballot}},
    {{GroupNonUniformBallotBitExtract}, boolean, {scope, ballot, unsigned_integer}},
    {{GroupNonUniformBallotBitCount}, unsigned_integer, {scope, operation, ballot}},
    {{GroupNonUniformBallotFindLSB, GroupNonUniformBallotFindMSB}, unsigned_integer, {scope, ballot}},

    {{GroupNonUniformIAdd, GroupNonUniformIMul, GroupNonUniformSMin, GroupNonUniformSMax, GroupNonUniformBitwiseAnd,
      GroupNonUniformBitwiseOr, GroupNonUniformBitwiseXor},
     integers, {scope, operation, result_type}},
    {{GroupNonUniformUMin, GroupNonUniformUMax}, unsigned_integers, {scope, operation, result_type}},
    {{GroupNonUniformFAdd, GroupNonUniformFMul, GroupNonUniformFMin, GroupNonUniformFMax},
     floats, {scope, operation, result_type}},
    {{GroupNonUniformLogicalAnd, GroupNonUniformLogicalOr, GroupNonUniformLogicalXor},
     bools, {scope, operation, result_type}},
};
// clang-format on

bool check_asynchronous_copy(Validator& validator, const Instruction& instruction) {
    const StorageClass destination = type_at(validator, instruction, 2).storage;
    if (destination == type_at(validator, instruction, 3).storage) {
        return validator.fail(instruction,
                              "OpGroupAsyncCopy copies between Workgroup and CrossWorkgroup storage, but both of its "
                              "pointers are into {}",
                              spell(destination));
    }
    const Pattern size = integer.bits(validator.addressing_model() == AddressingModel::Physical64 ? 64 : 32);
    return check_position(validator, instruction, 4, size) && check_position(validator, instruction, 5, size);
}

/// The operand after the value is a cluster's size, or the ballot of a partition.
bool check_reduction(Validator& validator, const Instruction& instruction) {
    const auto kind = instruction.word_as<GroupOperation>(4);
    const bool is_partitioned = kind >= GroupOperation::PartitionedReduceEXT;
    if (id_at(instruction, 4) != 0) {
        return check_position(validator, instruction, 4,
                              is_partitioned ? integers.vector(4) : unsigned_integer.constant());
    }
    return (!is_partitioned && kind != GroupOperation::ClusteredReduce) ||
           validator.fail(instruction, "the group operation {} needs {} as its last operand",
                          spell(OperandKind::GroupOperation, instruction.word(4)),
                          is_partitioned ? "a ballot" : "a cluster size");
}

bool check_ballot_count(Validator& validator, const Instruction& instruction) {
    return !validator.is_vulkan() || instruction.word_as<GroupOperation>(4) <= GroupOperation::ExclusiveScan ||
           validator.fail(instruction, Vuid{"StandaloneSpirv-OpGroupNonUniformBallotBitCount-04685"},
                          "in Vulkan, the bits of a ballot are counted by Reduce, InclusiveScan or ExclusiveScan, "
                          "but not by {}",
                          spell(OperandKind::GroupOperation, instruction.word(4)));
}

bool check_rotation(Validator& validator, const Instruction& instruction) {
    const uint64_t cluster_size = validator.constant_value(id_at(instruction, 4)).value_or(1);
    return std::has_single_bit(cluster_size) ||
           validator.fail(instruction, "a cluster's size must be a power of two, but is {}", cluster_size);
}

bool check_beyond_signature(Validator& validator, const Instruction& instruction) {
    switch (instruction.op) {
        case GroupAsyncCopy:
            return check_asynchronous_copy(validator, instruction);
        case GroupNonUniformBroadcast:
        case GroupNonUniformQuadBroadcast:
            return validator.version() >= 0x10500 ||
                   check_position(validator, instruction, 3, unsigned_integer.constant());
        case GroupNonUniformBallotBitCount:
            return check_ballot_count(validator, instruction);
        case GroupNonUniformRotateKHR:
            return check_rotation(validator, instruction);
        default:
            return instruction.op < GroupNonUniformIAdd || instruction.op > GroupNonUniformLogicalXor ||
                   check_reduction(validator, instruction);
    }
}

}  // namespace

bool concerns_groups(Op op) {
    return find_signature<group_rows>(op).has_value() || find_signature<non_uniform_rows>(op).has_value();
}

bool check_groups(Validator& validator, const Instruction& instruction) {
    const std::optional<SignatureView> non_uniform = find_signature<non_uniform_rows>(instruction.op);
    const bool has_valid_scope = !non_uniform || check_execution_scope(validator, instruction, id_at(instruction, 1));
    const SignatureView signature = non_uniform ? *non_uniform : *find_signature<group_rows>(instruction.op);
    return check_signature(validator, instruction, signature) && check_beyond_signature(validator, instruction) &&
           has_valid_scope;
}

}  // namespace sheen::spirv::validate
