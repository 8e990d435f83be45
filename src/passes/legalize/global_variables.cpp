#include "passes/legalize/global_variables.h"

#include <algorithm>

namespace sheen::passes {

using ir::Native;
using ir::TypeKind;
using ir::ValueId;
using spirv::Decoration;
using spirv::ExecutionModel;
using spirv::StorageClass;

bool is_placed_inline(const ir::Module& module, ValueId variable) {
    return std::ranges::any_of(module.inline_decorations, [&](const ir::InlineDecoration& decoration) {
        const auto kind = static_cast<Decoration>(decoration.number);
        return decoration.target == ir::Operand(variable) &&
               (kind == Decoration::BuiltIn || kind == Decoration::Location || kind == Decoration::Binding);
    });
}

namespace {

ArenaVector<ir::Decoration> decorations_but(ir::Module& module, ValueId value, Decoration kind) {
    ArenaVector<ir::Decoration> decorations;
    decorations.reserve(module.arena, decorations_on(module, value).size() + 1);
    for (const ir::Decoration& decoration : decorations_on(module, value)) {
        if (decoration.kind != kind) {
            decorations.push_back(module.arena, decoration);
        }
    }
    return decorations;
}

}  // namespace

void remove_decoration(ir::Module& module, ValueId value, Decoration kind) {
    if (find_decoration(decorations_on(module, value), kind) != nullptr) {
        module.adopt_declaration(value, {declared_name(module, value), decorations_but(module, value, kind).span()});
    }
}

void set_decoration(ir::Module& module, ValueId value, Decoration kind, OptionalNumber number) {
    ArenaVector<ir::Decoration> decorations = decorations_but(module, value, kind);
    decorations.push_back(module.arena, {kind, number});
    module.adopt_declaration(value, {declared_name(module, value), decorations.span()});
}

std::string_view declared_name(const ir::Module& module, ValueId value) {
    const ir::Declaration* declaration = module.declaration(value);
    return declaration != nullptr ? declaration->name : std::string_view();
}

std::string_view linking_name(const ir::Module& module, ValueId variable) {
    const ir::Struct* block = interface_block_of(module, variable);
    return block != nullptr ? block->name : declared_name(module, variable);
}

bool is_builtin_variable(const ir::Module& module, ValueId variable) {
    const ir::Struct* block = interface_block_of(module, variable);
    if (block == nullptr) {
        return is_decorated(module, variable, Decoration::BuiltIn);
    }
    return !block->members.empty() && has_decoration(&block->members.front().declaration, Decoration::BuiltIn);
}

bool is_arrayed_by_vertex(const ir::Module& module, ValueId variable) {
    if (module.types[pointee_of(module, variable)].kind != TypeKind::Array ||
        is_decorated(module, variable, Decoration::Patch)) {
        return false;
    }
    const bool is_input = module.type_of(variable).storage == StorageClass::Input;
    switch (execution_model_of(module)) {
        case ExecutionModel::TessellationControl:
            return true;
        case ExecutionModel::TessellationEvaluation:
        case ExecutionModel::Geometry:
            return is_input;
        case ExecutionModel::MeshEXT:
        case ExecutionModel::MeshNV:
            return !is_input;
        default:
            return is_decorated(module, variable, Decoration::PerVertexKHR);
    }
}

OptionalNumber known_length(const ir::Module& module, ir::TypeId array) {
    ValueId length = module.types[array].length;
    if (length && module[length].opcode == Native::SpecializationConstant) {
        length = module[length].operands[0].value();
    }
    return length && module.is_constant(length) ? static_cast<uint32_t>(module.scalar(length).bits) : OptionalNumber();
}

const ir::ExecutionMode* find_execution_mode(const ir::Module& module, spirv::ExecutionMode mode) {
    const std::span<const ir::ExecutionMode> modes = module.entry_points.front().modes;
    const auto found = std::ranges::find(modes, mode, &ir::ExecutionMode::mode);
    return found == modes.end() ? nullptr : &*found;
}

std::span<const ValueId> globals_in(ir::Module& module, StorageClass storage) {
    constexpr size_t usual_count = 16;
    ArenaVector<ValueId> variables;
    variables.reserve(module.arena, usual_count);
    for (const ValueId id : ir::InstructionsOf(module, module.globals)) {
        if (module[id].opcode == Native::Variable) {
            // To take it back costs less than a branch that cannot be predicted.
            variables.push_back(module.arena, id);
            variables.truncate(variables.size() - static_cast<uint32_t>(module.type_of(id).storage != storage));
        }
    }
    return variables.span();
}

ValueId add_global_variable(ir::Module& module, StorageClass storage, ir::TypeId type, std::string_view name, Span span,
                            ValueId before) {
    const ValueId variable = module.add(Native::Variable, module.types.pointer(storage, type), {}, span);
    module.insert(variable, module.globals, before);
    module.declare(variable, name);
    return variable;
}

void list_entry_variables(ir::Module& module) {
    assert(module.entry_points.size() == 1);
    ArenaVector<ValueId> variables;
    for (const ValueId id : ir::InstructionsOf(module, module.globals)) {
        if (module[id].opcode == Native::Variable) {
            variables.push_back(module.arena, id);
        }
    }
    module.entry_points.front().variables = variables.span();
}

void unlist_removed_variables(ir::Module& module) {
    for (ir::EntryPoint& entry_point : module.entry_points) {
        const std::span<ValueId> variables = module.arena.copy(entry_point.variables);
        const auto is_gone = [&](ValueId id) {
            return module[id].block != module.globals;
        };
        entry_point.variables = {variables.begin(), std::remove_if(variables.begin(), variables.end(), is_gone)};
    }
}

BuiltinPlace find_builtin(ir::Module& module, StorageClass storage, spirv::BuiltIn builtin) {
    const OptionalNumber wanted = static_cast<uint32_t>(builtin);
    for (const ValueId variable : ir::InstructionsOf(module, module.globals)) {
        if (module[variable].opcode != Native::Variable || module.type_of(variable).storage != storage) {
            continue;
        }
        if (decoration_number(module, variable, Decoration::BuiltIn) == wanted) {
            return {variable};
        }
        const ir::Struct* block = interface_block_of(module, variable);
        for (uint32_t index = 0; block != nullptr && index < block->members.size(); ++index) {
            if (decoration_number(block->members[index].declaration.decorations, Decoration::BuiltIn) == wanted) {
                return {variable, index};
            }
        }
    }
    return {};
}

ValueId need_builtin(ir::Module& module, StorageClass storage, spirv::BuiltIn builtin, ir::TypeId type,
                     std::string_view name) {
    if (const ValueId known = find_builtin(module, storage, builtin).variable) {
        return known;
    }
    const ValueId variable = add_global_variable(module, storage, type, name, {});
    set_decoration(module, variable, Decoration::BuiltIn, static_cast<uint32_t>(builtin));
    list_entry_variables(module);
    return variable;
}

ValueId NeededInput::load(ir::Builder& builder, ir::TypeId type) {
    if (!variable_) {
        variable_ = need_builtin(builder.module, StorageClass::Input, builtin_, type, name_);
    }
    return builder.load(variable_);
}

ir::Builder build_at_entry(ir::Module& module) {
    ir::Builder builder(module);
    builder.function = module.entry_points.front().function;
    const ir::BlockId body = module[builder.function].body;
    builder.position = {body, module[body].first};
    builder.span = module.span(module[body].first);
    return builder;
}

}  // namespace sheen::passes
