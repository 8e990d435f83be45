#include "lift/lift.h"

#include "lift/declarations.h"
#include "lift/decorations.h"
#include "lift/for_text.h"
#include "passes/legalize/rewriting.h"
#include "spirv/binary/opcode_kinds.h"

namespace sheen::lift {
namespace {

using spirv::Capability;
using spirv::Instruction;
using spirv::Op;

void lift_capability(Context& context, Capability capability) {
    if (capability == Capability::Kernel || capability == Capability::Addresses || capability == Capability::Linkage) {
        const auto number = static_cast<uint32_t>(capability);
        context.refuse("the capability {}", enumerant_name(spirv::OperandKind::Capability, number));
    }
    context.module.require(capability);
}

/// The lines that the sets of debug information state are read elsewhere.
void drop_extended(Context& context, const Instruction& instruction) {
    if (is_debug_set(context, instruction.word(3))) {
        return;
    }
    const std::string_view set = context.view.definition(instruction.word(3)).text(2);
    if (!context.view.is_non_semantic(instruction.word(3))) {
        context.refuse("instructions of '{}' outside functions", set);
    } else if (context.result.dropped.empty()) {
        context.result.dropped = diag::format_text(context.arena, "the instructions of '{}' outside functions", set);
    }
}

void lift_declaration(Context& context, const Instruction& instruction) {
    const Op op = instruction.op;
    if (op == Op::TypeForwardPointer || spirv::is_type_declaration(op)) {
        lift_type(context, instruction);
    } else if (op == Op::Undef || spirv::is_constant_declaration(op)) {
        lift_constant(context, instruction);
    } else {
        context.refuse("the instruction {}", opcode_name(instruction));
    }
}

void lift_global(Context& context, const Instruction& instruction) {
    context.builder.span = context.span_of(instruction);
    switch (instruction.op) {
        case Op::TypePointer:
            return lift_pointer_type(context, instruction);
        case Op::TypeBool:
        case Op::TypeInt:
        case Op::TypeFloat:
            return lift_scalar_type(context, instruction);
        case Op::TypeVector:
        case Op::TypeMatrix:
            return lift_vector_or_matrix_type(context, instruction);
        case Op::Constant:
            return lift_number(context, instruction);
        case Op::Variable:
            return lift_variable(context, instruction);
        case Op::Capability:
            return lift_capability(context, instruction.word_as<Capability>(1));
        case Op::Extension:
            return context.module.require_extension(instruction.text(1));
        case Op::MemoryModel:
            context.module.memory_model = instruction.word_as<spirv::MemoryModel>(2);
            return;
        case Op::ExtInst:
        case Op::ExtInstWithForwardRefsKHR:
            return drop_extended(context, instruction);
        case Op::ExtInstImport:
            context.facts(instruction.result).is_glsl_set = instruction.text(2) == "GLSL.std.450";
            return;
        case Op::DecorateId:
        case Op::DecorateString:
            context.facts(instruction.word(1)).is_decorated = true;
            return;
        case Op::GroupDecorate:
            for (const ResultId target : instruction.words_from(2)) {
                context.facts(target).is_decorated = true;
            }
            return;
        case Op::Nop:
        case Op::EntryPoint:
        case Op::ExecutionMode:
        case Op::ExecutionModeId:
        case Op::String:
        case Op::Source:
        case Op::SourceContinued:
        case Op::SourceExtension:
        case Op::ModuleProcessed:
        case Op::Line:
        case Op::NoLine:
        case Op::MemberDecorateString:
        case Op::DecorationGroup:
        case Op::GroupMemberDecorate:
            // These are read where they apply.
            return;
        default:
            return lift_declaration(context, instruction);
    }
}

void lift_globals(Context& context) {
    context.builder.position = {context.module.globals};
    const std::span<const Instruction> all = context.view.instructions();
    spirv::InstructionsWith function_ends = context.view.all(Op::FunctionEnd);
    for (size_t index = 0; index < all.size() && !context.has_failed(); ++index) {
        const Op op = all[index].op;
        // Those of members come mixed with the others, so no branch tells them apart.
        if (op >= Op::Name && op <= Op::MemberName) {
            context.facts(all[index].word(1)).is_named |= op == Op::Name;
        } else if (op >= Op::Decorate && op <= Op::MemberDecorate) {
            context.facts(all[index].word(1)).is_decorated |= op == Op::Decorate;
        } else if (op == Op::Function) {
            index = (*function_ends).index;
            ++function_ends;
        } else {
            lift_global(context, all[index]);
        }
    }
}

bool is_only_in_opengl(const ir::Module& module, ir::ValueId variable) {
    const spirv::StorageClass storage = module.type_of(variable).storage;
    if (storage == spirv::StorageClass::UniformConstant) {
        return !passes::is_handle(module.types[passes::innermost_content(module, variable)]);
    }
    if (storage == spirv::StorageClass::AtomicCounter) {
        return true;
    }
    const OptionalNumber builtin = passes::decoration_number(module, variable, spirv::Decoration::BuiltIn);
    return (builtin && *builtin == static_cast<uint32_t>(spirv::BuiltIn::VertexId)) ||
           (builtin && *builtin == static_cast<uint32_t>(spirv::BuiltIn::InstanceId) &&
            passes::execution_model_of(module) == spirv::ExecutionModel::Vertex);
}

bool has_opengl_variable(const ir::Module& module) {
    for (const ir::ValueId id : ir::InstructionsOf(module, module.globals)) {
        if (module[id].opcode == ir::Native::Variable && is_only_in_opengl(module, id)) {
            return true;
        }
    }
    return false;
}

bool is_for_opengl(const Context& context) {
    const ir::Module& module = context.module;
    return (context.may_be_for_opengl && has_opengl_variable(module)) ||
           passes::find_execution_mode(module, spirv::ExecutionMode::OriginLowerLeft) != nullptr ||
           passes::find_execution_mode(module, spirv::ExecutionMode::PixelCenterInteger) != nullptr;
}

void lift_module(Context& context, spirv::Outline& outline, diag::Sources& sources) {
    const OptionalNumber choice = context.options.entry_point;
    const spirv::EntryPointView* chosen = choice ? &outline.entry_points()[*choice] : nullptr;
    if (chosen != nullptr) {
        leave_out_others(context, outline, *chosen);
    }
    if (!context.annotations.is_complete()) {
        context.refuse("a module with {}", spirv::Annotations::limits);
    }
    lift_lines(context, sources);
    find_block_uses(context);
    lift_globals(context);
    if (outline.entry_points().empty()) {
        context.refuse("a module without an entry point");
    }
    if (!context.has_failed()) {
        lift_functions(context, outline);
    }
    if (!context.has_failed()) {
        spill_escaping_values(context);
    }
    for (const spirv::EntryPointView& entry_point : outline.entry_points()) {
        if (!context.has_failed() && (chosen == nullptr || chosen == &entry_point)) {
            lift_entry_point(context, entry_point);
        }
    }
    if (!context.has_failed()) {
        lift_waiting_decorations(context);
        context.result.is_for_opengl = is_for_opengl(context);
    }
    if (!context.has_failed() && context.options.is_for_text) {
        fit_for_text(context);
    }
}

}  // namespace

Lifted lift(Arena& arena, spirv::IndexedModule& input, const LiftOptions& options, diag::Sources& sources,
            ir::Module& module) {
    module.clear();
    module.source.is_lifted = true;
    Context context(arena, input, options, module);
    lift_module(context, input.outline, sources);
    return context.result;
}

}  // namespace sheen::lift
