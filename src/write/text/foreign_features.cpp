#include "write/text/foreign_features.h"

#include "base/arena_vector.h"
#include "diag/diagnostics.h"
#include "spirv/grammar/grammar.h"

namespace sheen::write::text {
namespace {

using ir::Native;
using ir::TypeKind;
using ir::ValueId;

/// What is wrong with the type or with any of its parts, if anything.
std::string_view fault_of(const ir::Type& type, std::span<const std::string_view> faults) {
    switch (type.kind) {
        case TypeKind::CooperativeMatrix:
        case TypeKind::TensorAddressing:
            return "cooperative matrices";
        case TypeKind::Inline:
            return "inline SPIR-V";
        case TypeKind::AccelerationStructure:
        case TypeKind::RayQuery:
            return "ray queries";
        case TypeKind::Struct:
            for (const ir::Member& member : type.structure->members) {
                if (!faults[member.type.index()].empty()) {
                    return faults[member.type.index()];
                }
            }
            return "";
        case TypeKind::Pointer:
            return type.is_address() ? "buffer references" : faults[type.element.index()];
        case TypeKind::Array:
            return faults[type.element.index()];
        default:
            return type.scalar == ScalarKind::BFloat16 ? "'bfloat16_t'" : "";
    }
}

/// Whether `fault_of` may find fault with any type.
bool has_foreign_type(const ir::Types& types) {
    constexpr EnumSet<TypeKind> foreign = {TypeKind::CooperativeMatrix, TypeKind::TensorAddressing, TypeKind::Inline,
                                           TypeKind::AccelerationStructure, TypeKind::RayQuery};
    for (uint32_t index = 0; index < types.size(); ++index) {
        const ir::Type& type = types[ir::TypeId(index)];
        if (foreign.has(type.kind) || type.storage == spirv::StorageClass::PhysicalStorageBuffer) {
            return true;
        }
    }
    return types.has(ScalarKind::BFloat16);
}

std::string_view enumerant_name(spirv::OperandKind kind, uint32_t value) {
    const spirv::EnumerantInfo* info = spirv::find_enumerant(kind, value);
    return info != nullptr ? info->name.view() : "?";
}

}  // namespace

std::span<const Fault> find_foreign_features(const ir::Module& module, Arena& arena) {
    ArenaVector<Fault> found;
    if (module.memory_model == spirv::MemoryModel::Vulkan) {
        found.push_back(arena, {module.span(module[module[module.entry_points[0].function].body].first),
                                "the Vulkan memory model"});
    }
    for (const ir::InlineDecoration& decoration : module.inline_decorations) {
        found.push_back(arena, {decoration.span, "inline SPIR-V"});
    }
    if (!module.may_have({Native::Inline, Native::InlineExtended}) && !has_foreign_type(module.types)) {
        return found.span();
    }
    const std::span<std::string_view> faults = arena.make_array<std::string_view>(module.types.size());
    for (uint32_t index = 0; index < faults.size(); ++index) {
        faults[index] = fault_of(module.types[ir::TypeId(index)], faults);
    }
    for (uint32_t index = 0; index < module.value_count(); ++index) {
        const ir::Instruction& instruction = module[ValueId(index)];
        if (instruction.opcode == Native::Inline || instruction.opcode == Native::InlineExtended) {
            found.push_back(arena, {module.span(ValueId(index)), "inline SPIR-V and 'debugPrintfEXT'"});
        } else if (instruction.block && instruction.type && !faults[instruction.type.index()].empty()) {
            found.push_back(arena, {module.span(ValueId(index)), faults[instruction.type.index()]});
        }
    }
    return found.span();
}

std::string_view describe(Arena& arena, spirv::BuiltIn builtin) {
    return diag::format_text(arena, "the built-in '{}'",
                             enumerant_name(spirv::OperandKind::BuiltIn, static_cast<uint32_t>(builtin)));
}

std::string_view describe(Arena& arena, spirv::ExecutionMode mode) {
    return diag::format_text(arena, "the execution mode '{}'",
                             enumerant_name(spirv::OperandKind::ExecutionMode, static_cast<uint32_t>(mode)));
}

}  // namespace sheen::write::text
