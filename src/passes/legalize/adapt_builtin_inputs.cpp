#include "passes/legalize/adapt_builtin_inputs.h"

#include "passes/legalize/global_variables.h"
#include "passes/legalize/pointer_uses.h"

namespace sheen::passes {
namespace {

using ir::TypeId;
using ir::ValueId;
using spirv::BuiltIn;
using spirv::ExecutionMode;
using spirv::Op;
using spirv::StorageClass;

ValueId find_input(ir::Module& module, BuiltIn builtin) {
    return find_builtin(module, StorageClass::Input, builtin).variable;
}

bool is_interpolation(ir::Opcode opcode) {
    using enum spirv::GlslStd450;
    return opcode == InterpolateAtCentroid || opcode == InterpolateAtSample || opcode == InterpolateAtOffset;
}

/// Only an input can be interpolated, so the whole of it is, and the result is adapted.
template <typename Adapt>
void adapt_interpolation(ir::Builder& builder, const PointerUse& use, const Adapt& adapt) {
    ir::Module& module = builder.module;
    const ir::Instruction old = module[use.user];
    const std::span<ir::Operand> operands = module.arena.copy(ir::Operands(old.operands));
    operands[0] = use.variable;
    ValueId value = adapt(builder, builder.emit(old.opcode, pointee_of(module, use.variable), operands));
    if (!use.steps.empty()) {
        value = builder.emit(Op::VectorExtractDynamic, old.type, {value, use.steps[0]});
    }
    module.replace(use.user, value);
}

/// Makes the code read a private variable in place of an input. It starts as `adapt(builder, value of the input)`.
template <typename Adapt>
void adapt_input(ir::Module& module, ValueId input, const Adapt& adapt) {
    const std::span<const PointerUse> uses = find_pointer_uses(module, {&input, input ? 1U : 0U});
    if (uses.empty()) {
        return;
    }
    const ValueId copy = add_global_variable(module, StorageClass::Private, pointee_of(module, input),
                                             declared_name(module, input), module.span(input));
    ir::Builder builder(module);
    for (const PointerUse& use : uses) {
        build_before(builder, use.user);
        if (is_interpolation(module[use.user].opcode)) {
            adapt_interpolation(builder, use, adapt);
            continue;
        }
        const ValueId pointer = follow_steps(builder, copy, use.steps);
        module[use.user].operands[use.operand] = pointer;
    }
    ir::Builder entry = build_at_entry(module);
    entry.store(copy, adapt(entry, entry.load(input)));
}

void rename_builtin(ir::Module& module, ValueId input, BuiltIn builtin) {
    if (input) {
        set_decoration(module, input, spirv::Decoration::BuiltIn, static_cast<uint32_t>(builtin));
    }
}

/// `gl_VertexID` includes the base vertex, as Vulkan's index does, but `gl_InstanceID` leaves out the base instance.
void adapt_vertex_inputs(ir::Module& module) {
    rename_builtin(module, find_input(module, BuiltIn::VertexId), BuiltIn::VertexIndex);
    const ValueId instance = find_input(module, BuiltIn::InstanceId);
    rename_builtin(module, instance, BuiltIn::InstanceIndex);
    adapt_input(module, instance, [&](ir::Builder& builder, ValueId index) {
        const TypeId type = builder.type_of(index);
        const ValueId base = need_builtin(module, StorageClass::Input, BuiltIn::BaseInstance, type, "gl_BaseInstance");
        return builder.emit(Op::ISub, type, {index, builder.load(base)});
    });
}

/// The vector with `extent - y` for its y.
ValueId mirror(ir::Builder& builder, ValueId vector, ValueId extent) {
    const ValueId y = builder.emit(Op::FSub, builder.type_of(extent), {extent, builder.extract(vector, 1)});
    return builder.emit(Op::CompositeInsert, builder.type_of(vector), {y, vector, ir::literal(1)});
}

void mirror_unit_square(ir::Module& module, BuiltIn builtin) {
    adapt_input(module, find_input(module, builtin), [](ir::Builder& builder, ValueId value) {
        return mirror(builder, value, builder.float_constant(1.0F));
    });
}

bool may_read_y(ir::Module& module, ValueId vector) {
    bool reads_y = false;
    for (const PointerUse& use : find_pointer_uses(module, {&vector, 1})) {
        reads_y = reads_y || use.steps.empty() || !module.is_constant(use.steps[0].value()) ||
                  module.scalar(use.steps[0].value()).bits == 1;
    }
    return reads_y;
}

void adapt_fragment_coordinates(ir::Module& module, bool is_flipped) {
    const ValueId input = find_input(module, BuiltIn::FragCoord);
    const bool counts_from_top = find_execution_mode(module, ExecutionMode::OriginUpperLeft) != nullptr;
    const bool has_integer_centers = find_execution_mode(module, ExecutionMode::PixelCenterInteger) != nullptr;
    const bool is_mirrored = input && counts_from_top != is_flipped && may_read_y(module, input);
    if (!is_mirrored && !has_integer_centers) {
        return;
    }
    ValueId height;
    adapt_input(module, input, [&](ir::Builder& builder, ValueId value) {
        if (is_mirrored && !height) {
            height =
                add_global_variable(module, StorageClass::UniformConstant, builder.types.numeric(ScalarKind::Float32),
                                    "sheen_FramebufferHeight", builder.span);
        }
        if (is_mirrored) {
            value = mirror(builder, value, builder.load(height));
        }
        if (has_integer_centers) {
            const TypeId type = builder.type_of(value);
            const ValueId half = builder.float_constant(0.5F);
            const ValueId zero = builder.float_constant(0.0F);
            const ir::Operand center[] = {half, half, zero, zero};
            value = builder.emit(Op::FSub, type, {value, builder.composite(type, center)});
        }
        return value;
    });
}

void adapt_fragment_inputs(ir::Module& module, bool is_flipped) {
    adapt_fragment_coordinates(module, is_flipped);
    use_vulkan_modes(module);
    if (is_flipped) {
        mirror_unit_square(module, BuiltIn::SamplePosition);
        reverse_vertical_directions(module);
    } else {
        // It alone counts from the top of OpenGL's picture, which is the last row.
        mirror_unit_square(module, BuiltIn::PointCoord);
    }
}

}  // namespace

void reverse_vertical_directions(ir::Module& module) {
    ir::Builder builder(module);
    const uint32_t count = module.value_count();
    for (uint32_t index = 0; index < count; ++index) {
        const ir::Instruction instruction = module[ValueId(index)];
        const Op op = instruction.opcode.as_spirv();
        if (!instruction.block) {
            continue;
        }
        build_before(builder, ValueId(index));
        if (op == Op::DPdy || op == Op::DPdyFine || op == Op::DPdyCoarse) {
            instruction.operands[0] = builder.emit(Op::FNegate, instruction.type, {instruction.operands[0]});
        } else if (instruction.opcode == spirv::GlslStd450::InterpolateAtOffset) {
            const ValueId offset = instruction.operands[1].value();
            instruction.operands[1] = mirror(builder, offset, builder.zero(module.type_of(offset).element));
        }
    }
}

void use_vulkan_modes(ir::Module& module) {
    ArenaVector<ir::ExecutionMode> modes;
    for (ir::ExecutionMode mode : module.entry_points.front().modes) {
        if (mode.mode == ExecutionMode::OriginLowerLeft) {
            mode.mode = ExecutionMode::OriginUpperLeft;
        }
        if (mode.mode != ExecutionMode::PixelCenterInteger) {
            modes.push_back(module.arena, mode);
        }
    }
    module.entry_points.front().modes = modes.span();
}

void adapt_builtin_inputs(ir::Module& module, bool is_flipped) {
    if (execution_model_of(module) == spirv::ExecutionModel::Vertex) {
        adapt_vertex_inputs(module);
    } else if (execution_model_of(module) == spirv::ExecutionModel::Fragment) {
        adapt_fragment_inputs(module, is_flipped);
    }
    list_entry_variables(module);
}

}  // namespace sheen::passes
