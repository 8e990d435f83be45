#include "passes/analysis/variable_accesses.h"

#include <algorithm>

#include "passes/analysis/walk.h"

namespace sheen::passes {
namespace {

using ir::Native;
using ir::TypeKind;
using ir::ValueId;
using spirv::Op;

constexpr uint64_t many_leaves = 1U << 30U;

bool is_private_variable(const ir::Module& module, ValueId id) {
    return module[id].opcode == Native::Variable && module.type_of(id).storage == spirv::StorageClass::Private;
}

bool is_volatile_variable(const ir::Module& module, ValueId id) {
    const ir::Declaration* declaration = module.declaration(id);
    return declaration != nullptr &&
           std::any_of(declaration->decorations.begin(), declaration->decorations.end(),
                       [](const ir::Decoration& each) { return each.kind == spirv::Decoration::Volatile; });
}

bool is_volatile_access(const ir::Instruction& access) {
    const size_t mask = access.opcode == Op::Load ? 1 : 2;
    return access.operands.size() > mask &&
           (access.operands[mask].word & static_cast<uint32_t>(spirv::MemoryAccess::Volatile)) != 0;
}

class Survey {
public:
    Survey(const ir::Module& module, Arena& arena)
        : module_(module), arena_(arena), owners_(arena.make_array<OptionalNumber>(module.value_count())) {}

    std::span<VariableAccesses> run() {
        for (const ValueId id : ir::InstructionsOf(module_, module_.globals)) {
            visit(id, {});
            if (is_private_variable(module_, id)) {
                add(id);
            }
        }
        for (uint32_t index = 0; index < module_.function_count(); ++index) {
            const ir::FunctionId function(index);
            for (const ValueId id : ir::InstructionsOf(module_, module_[function].variables)) {
                visit(id, function);
                add(id);
            }
            walk(module_, module_[function].body, [&](ValueId id) { visit(id, function); });
        }
        for (const ir::InlineDecoration& decoration : module_.inline_decorations) {
            if (VariableAccesses* variable = owner_of(decoration.target)) {
                variable->escapes = true;
            }
        }
        return variables_.span();
    }

private:
    void add(ValueId id) {
        owners_[id.index()] = variables_.size();
        variables_.push_back(arena_, {.variable = id, .escapes = is_volatile_variable(module_, id)});
    }

    VariableAccesses* owner_of(ir::Operand operand) const {
        return operand.is_value() && owners_[operand.word] ? &variables_[*owners_[operand.word]] : nullptr;
    }

    void visit(ValueId id, ir::FunctionId function) {
        const ir::Operands operands = module_[id].operands;
        for (size_t index = 0; index < operands.size(); ++index) {
            if (VariableAccesses* variable = owner_of(operands[index])) {
                variable->is_shared = variable->is_shared || (variable->function && variable->function != function);
                variable->function = function;
                variable->escapes = index != 0 || !note_use(id, *variable) || variable->escapes;
            }
        }
    }

    /// Returns whether the instruction is of a kind that is understood.
    bool note_use(ValueId id, VariableAccesses& variable) {
        const ir::Instruction& user = module_[id];
        if (is_access_chain(user.opcode)) {
            owners_[id.index()] = owners_[variable.variable.index()];
            variable.chains.push_back(arena_, id);
            return true;
        }
        const bool stores = user.opcode == Op::Store || user.opcode == Native::StoreSwizzle;
        if (!stores && user.opcode != Op::Load && user.opcode != Native::Declare) {
            return false;
        }
        variable.accesses.push_back(arena_, id);
        variable.store_count += stores ? 1 : 0;
        return !user.opcode.is_spirv() || !is_volatile_access(user);
    }

    const ir::Module& module_;
    Arena& arena_;
    std::span<OptionalNumber> owners_;  ///< By pointer: its place in `variables_`.
    ArenaVector<VariableAccesses> variables_;
};

TypeSummary summarize(const ir::Module& module, ir::TypeId id, std::span<const TypeSummary> known) {
    const ir::Type& type = module.types[id];
    if (type.kind == TypeKind::Array) {
        const TypeSummary& element = known[type.element.index()];
        const uint64_t leaves = uint64_t{element.leaf_count} * count_parts(module, id).value_or(many_leaves);
        return {static_cast<uint32_t>(std::min(leaves, many_leaves)), element.is_plain && type.length, true};
    }
    if (type.kind != TypeKind::Struct) {
        return {1, type.is_address() || (type.kind >= TypeKind::Scalar && type.kind <= TypeKind::CooperativeMatrix)};
    }
    TypeSummary whole = {.is_plain = true};
    for (const ir::Member& member : type.structure->members) {
        const TypeSummary& part = known[member.type.index()];
        whole.leaf_count = static_cast<uint32_t>(std::min(uint64_t{whole.leaf_count} + part.leaf_count, many_leaves));
        whole.is_plain = whole.is_plain && part.is_plain;
        whole.has_array = whole.has_array || part.has_array;
    }
    return whole;
}

}  // namespace

std::span<VariableAccesses> find_variable_accesses(const ir::Module& module, Arena& arena) {
    return has_own_variables(module) ? Survey(module, arena).run() : std::span<VariableAccesses>();
}

bool has_own_variables(const ir::Module& module) {
    for (uint32_t index = 0; index < module.function_count(); ++index) {
        if (module[module[ir::FunctionId(index)].variables].first) {
            return true;
        }
    }
    for (const ValueId id : ir::InstructionsOf(module, module.globals)) {
        if (is_private_variable(module, id)) {
            return true;
        }
    }
    return false;
}

void list_indices(const ir::Module& module, ValueId pointer, Arena& arena, ArenaVector<ir::Operand>& indices) {
    const uint32_t first = indices.size();
    for (; is_access_chain(module[pointer].opcode); pointer = module[pointer].operands[0].value()) {
        const ir::Operands operands = module[pointer].operands;
        for (size_t index = operands.size() - 1; index > 0; --index) {
            indices.push_back(arena, operands[index]);
        }
    }
    std::reverse(indices.begin() + first, indices.end());
}

OptionalNumber count_parts(const ir::Module& module, ir::TypeId type) {
    const ir::Type& whole = module.types[type];
    switch (whole.kind) {
        case TypeKind::Vector:
        case TypeKind::Matrix:
            return whole.count;
        case TypeKind::Struct:
            return static_cast<uint32_t>(whole.structure->members.size());
        case TypeKind::Array:
            if (whole.length && module.is_constant(whole.length)) {
                return static_cast<uint32_t>(std::min(module.scalar(whole.length).bits, many_leaves));
            }
            return {};
        default:
            return {};
    }
}

OptionalNumber fixed_index(const ir::Module& module, ir::TypeId type, ValueId index) {
    if (module[index].opcode != Native::Constant) {
        return {};
    }
    const uint64_t number = module.scalar(index).bits;
    return number < count_parts(module, type).value_or(0) ? static_cast<uint32_t>(number) : OptionalNumber();
}

std::span<const TypeSummary> summarize_types(const ir::Module& module, Arena& arena) {
    const std::span<TypeSummary> summaries = arena.make_array<TypeSummary>(module.types.size());
    for (uint32_t index = 0; index < summaries.size(); ++index) {
        summaries[index] = summarize(module, ir::TypeId(index), summaries);
    }
    return summaries;
}

void remove_variable(ir::Module& module, const VariableAccesses& variable) {
    for (const ValueId chain : variable.chains) {
        module.remove(chain);
    }
    module.remove(variable.variable);
}

}  // namespace sheen::passes
