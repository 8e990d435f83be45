#include "spirv/validate/extended_role.h"

#include "spirv/grammar/generated/extended_enums.h"

namespace sheen::spirv::validate {
namespace {

/// The sets number the instructions that they share alike.
bool is_local(ShaderDebugInfo instruction) {
    switch (instruction) {
        case ShaderDebugInfo::DebugScope:
        case ShaderDebugInfo::DebugNoScope:
        case ShaderDebugInfo::DebugDeclare:
        case ShaderDebugInfo::DebugValue:
        case ShaderDebugInfo::DebugLine:
        case ShaderDebugInfo::DebugNoLine:
        case ShaderDebugInfo::DebugFunctionDefinition:
            return true;
        default:
            return false;
    }
}

}  // namespace

ExtendedRole ExtendedRoles::of_extended(const Instruction& instruction) {
    if (instruction.word(3) != import_) {
        import_ = instruction.word(3);
        set_ = module_.extended_set(import_);
        is_non_semantic_ = module_.is_non_semantic(import_);
    }
    const bool is_debug = set_ == ExtendedSet::DebugInfo || set_ == ExtendedSet::OpenClDebugInfo ||
                          set_ == ExtendedSet::ShaderDebugInfo100 || set_ == ExtendedSet::ShaderDebugInfo;
    return {is_non_semantic_, is_debug, is_debug && is_local(instruction.word_as<ShaderDebugInfo>(4))};
}

}  // namespace sheen::spirv::validate
