// Pipe instructions (SPIR-V 1.6, section 3.3.23).

#include "spirv/validate/signatures.h"

namespace sheen::spirv::validate {
namespace {

using namespace patterns;
using enum Op;

constexpr Pattern scope = unchecked;
constexpr Pattern any_pipe = declared_by(TypePipe);
constexpr Pattern reservation = declared_by(TypeReserveId);
constexpr Pattern packet = any_type.pointer_in({StorageClass::Generic}).or_untyped();
constexpr Pattern sizes = integer32.repeated();

constexpr Signature rows[] = {
    {{ReadPipe, WritePipe}, integer32, {any_pipe, packet, sizes}},
    {{ReservedReadPipe, ReservedWritePipe}, integer32, {any_pipe, reservation, integer32, packet, sizes}},
    {{ReserveReadPipePackets, ReserveWritePipePackets}, reservation, {any_pipe, sizes}},
    {{CommitReadPipe, CommitWritePipe}, unchecked, {any_pipe, reservation, sizes}},
    {{GroupReserveReadPipePackets, GroupReserveWritePipePackets}, reservation, {scope, any_pipe, sizes}},
    {{GroupCommitReadPipe, GroupCommitWritePipe}, unchecked, {scope, any_pipe, reservation, sizes}},
    {{GetNumPipePackets, GetMaxPipePackets}, integer32, {any_pipe, sizes}},
    {{IsValidReserveId}, boolean, {reservation}},
    {{ConstantPipeStorage}, declared_by(TypePipeStorage), {}},
    {{CreatePipeFromPipeStorage}, any_pipe, {}},
};

bool require_access(Validator& validator, const Instruction& instruction, bool may_read, bool may_write) {
    const bool has_scope = instruction.op >= GroupReserveReadPipePackets;
    const uint32_t given = type_at(validator, instruction, has_scope ? 2 : 1).declaration->word(2);
    const auto access = static_cast<AccessQualifier>(given);
    return (may_read && access == AccessQualifier::ReadOnly) || (may_write && access == AccessQualifier::WriteOnly) ||
           validator.fail(instruction, "{} cannot use a {} pipe", spell(instruction.op),
                          spell(OperandKind::AccessQualifier, given));
}

}  // namespace

bool concerns_pipes(Op op) {
    return find_signature<rows>(op).has_value();
}

bool check_pipes(Validator& validator, const Instruction& instruction) {
    if (!check_signature(validator, instruction, *find_signature<rows>(instruction.op))) {
        return false;
    }
    switch (instruction.op) {
        case ReadPipe:
        case ReservedReadPipe:
        case ReserveReadPipePackets:
        case CommitReadPipe:
        case GroupReserveReadPipePackets:
        case GroupCommitReadPipe:
            return require_access(validator, instruction, true, false);
        case WritePipe:
        case ReservedWritePipe:
        case ReserveWritePipePackets:
        case CommitWritePipe:
        case GroupReserveWritePipePackets:
        case GroupCommitWritePipe:
            return require_access(validator, instruction, false, true);
        case GetNumPipePackets:
        case GetMaxPipePackets:
            return require_access(validator, instruction, true, true);
        default:
            return true;
    }
}

}  // namespace sheen::spirv::validate
