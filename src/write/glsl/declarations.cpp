#include "write/glsl/declarations.h"

#include "passes/legalize/rewriting.h"
#include "write/glsl/bodies.h"
#include "write/glsl/builtin_variables.h"
#include "write/glsl/execution_modes.h"
#include "write/glsl/features.h"
#include "write/glsl/resources.h"
#include "write/glsl/specialization.h"
#include "write/glsl/state.h"
#include "write/glsl/types.h"
#include "write/glsl/varyings.h"

namespace sheen::write::glsl {
namespace {

using ir::Native;
using ir::ValueId;
using spirv::StorageClass;

void declare_private(Context& context, ValueId id) {
    const ir::Instruction& variable = context.module[id];
    const bool has_initializer = !variable.operands.empty();
    const bool is_shared = context.module.type_of(id).storage == StorageClass::Workgroup;
    if (is_shared && has_initializer) {
        refuse(context, "initializers of shared variables");
    }
    context.out << (is_shared ? "shared " : "");
    context.out << (has_initializer && !context.state.usage[id.index()].may_be_written ? "const " : "");
    write_typed_name(context, context.module.type_of(id).element, context.names[id],
                     variable.flags.has(ir::Flag::Relaxed));
    if (has_initializer) {
        context.out << " = ";
        write_value(context, variable.operands[0].value());
    }
    context.out << ";\n";
}

void declare_variable(Context& context, ValueId id) {
    const ir::Module& module = context.module;
    const ir::Struct* structure = module.types[passes::innermost_content(module, id)].structure;
    switch (module.type_of(id).storage) {
        case StorageClass::Input:
        case StorageClass::Output:
            declare_varying(context, id);
            break;
        case StorageClass::UniformConstant:
        case StorageClass::AtomicCounter:
        case StorageClass::Uniform:
        case StorageClass::StorageBuffer:
            declare_resource(context, id);
            break;
        case StorageClass::Private:
        case StorageClass::Workgroup:
            if (structure != nullptr && structure->role != ir::StructRole::Plain) {
                refuse(context, "blocks in shared memory");
                break;
            }
            declare_private(context, id);
            break;
        default:
            refuse(context, "this kind of storage");
            break;
    }
}

/// An operand may be written in place, as a constructor.
void declare_operand_structs(Context& context, ValueId id) {
    for (const ir::Operand& operand : context.module[id].operands) {
        if (operand.is_value()) {
            declare_structs(context, context.module[operand.value()].type);
        }
    }
}

/// An empty line stands wherever the kind of declaration changes.
void declare_globals(Context& context) {
    const ir::Module& module = context.module;
    StorageClass previous = StorageClass::Function;
    for (const ValueId id : ir::InstructionsOf(module, module.globals)) {
        const bool is_variable = module[id].opcode == Native::Variable;
        if (!is_variable) {
            declare_operand_structs(context, id);
        }
        if (context.state.usage[id.index()].is_builtin || (!is_variable && context.names[id].empty())) {
            continue;
        }
        const StorageClass storage = is_variable ? module.type_of(id).storage : StorageClass::Private;
        if (storage != previous) {
            context.out.separate();
        }
        previous = storage;
        context.span = module.span(id);
        declare_structs(context, module[id].type);
        if (is_variable) {
            declare_variable(context, id);
        } else {
            declare_derived_constant(context, id);
        }
    }
}

void declare_local_structs(Context& context) {
    const ir::Module& module = context.module;
    for (const ValueId id : context.state.first_of_types) {
        context.span = module.span(id);
        declare_structs(context, module[id].type);
    }
}

}  // namespace

void write_declarations(Context& context) {
    write_specialization_macros(context);
    write_execution_modes(context);
    context.out.separate();
    redeclare_builtins(context);
    declare_globals(context);
    declare_local_structs(context);
    context.out.separate();
}

}  // namespace sheen::write::glsl
