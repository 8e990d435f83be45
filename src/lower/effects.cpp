#include "lower/effects.h"

#include "front/builtins/intrinsic.h"
#include "lower/builtin_operands.h"
#include "lower/effect_formulas.h"
#include "lower/variables.h"

namespace sheen::lower {
namespace {

using front::Intrinsic;
using front::ProgramKind;
using front::TypeKind;
using ir::Native;
using ir::ValueId;
using spirv::Op;
using spirv::StorageClass;

ir::TypeId floats(Context& context, unsigned count) {
    return context.types.numeric(ScalarKind::Float32, count);
}

ValueId add_global(Context& context, StorageClass storage, ir::TypeId type, std::string_view name, Span span,
                   std::span<const ir::Decoration> decorations = {}) {
    const ValueId variable = context.module.add(Native::Variable, context.types.pointer(storage, type), {}, span);
    context.module.insert(variable, context.module.globals);
    context.module.declare(variable, name, decorations);
    return variable;
}

ValueId add_uniform(Context& context, ir::TypeId type, std::string_view name, Span span) {
    return add_global(context, StorageClass::UniformConstant, type, name, span);
}

/// A builder at the start of a new function.
ir::Builder add_function(Context& context, std::string_view name, ir::TypeId result, Span span) {
    ir::Builder builder(context.module);
    builder.function = context.module.add_function(name, result);
    builder.position = {context.module[builder.function].body};
    builder.span = span;
    return builder;
}

ValueId add_parameter(ir::Builder& builder, unsigned count, std::string_view name) {
    const ValueId parameter = builder.emit(Native::Parameter, builder.types.numeric(ScalarKind::Float32, count));
    builder.module.declare(parameter, name);
    return parameter;
}

ValueId texture_size(Context& context, ir::Builder& builder, ValueId texture) {
    if (!context.effect.can_query_textures) {
        const std::string_view name = context.module.declaration(texture)->name;
        const std::string_view size_name = diag::format_text(context.arena, "sheen_Size_{}", name);
        return builder.load(add_uniform(context, floats(context, 2), size_name, builder.span));
    }
    context.module.require(spirv::Capability::ImageQuery);
    const ValueId sampled = builder.load(texture);
    const ValueId image = builder.emit(Op::Image, context.module.type_of(sampled).element, {sampled});
    const ir::TypeId type = context.types.numeric(ScalarKind::Int32, 2);
    return builder.convert(builder.emit(Op::ImageQuerySizeLod, type, {image, builder.int_constant(0)}),
                           ScalarKind::Float32);
}

/// Level 0 needs no derivatives, so `eval` may stand in any branch.
ValueId sample_at_pixel(Context& context, ir::Builder& builder, ValueId texture, ValueId position) {
    const ValueId size = texture_size(context, builder, texture);
    const ValueId coordinates = builder.emit(Op::FDiv, floats(context, 2), {position, size});
    const ValueId sampled = builder.load(texture);
    if (!context.effect.can_query_textures) {
        return builder.emit(Op::ImageSampleImplicitLod, floats(context, 4), {sampled, coordinates});
    }
    return builder.emit(Op::ImageSampleExplicitLod, floats(context, 4),
                        {sampled, coordinates, ir::literal(spirv::ImageOperands::Lod), builder.float_constant(0.0F)});
}

ValueId evaluate(Context& context, ir::Builder& builder, const front::Variable& child) {
    const ValueId uniform = binding_of(context, child);
    if (child.type->kind == TypeKind::Shader) {
        return sample_at_pixel(context, builder, uniform, add_parameter(builder, 2, "position"));
    }
    if (child.type->kind == TypeKind::ColorFilter) {
        return apply_color_matrix(builder, uniform, add_parameter(builder, 4, "color"));
    }
    const ValueId source = add_parameter(builder, 4, "source");
    return blend_colors(builder, uniform, source, add_parameter(builder, 4, "destination"));
}

ir::FunctionId eval_function(Context& context, const front::Variable& child) {
    if (context.effect.evals.empty()) {
        context.effect.evals = context.arena.make_array<ir::FunctionId>(context.unit.variable_count);
    }
    ir::FunctionId& function = context.effect.evals[child.index];
    if (!function) {
        const std::string_view name = diag::format_text(context.arena, "{}_eval", child.name.text);
        ir::Builder builder = add_function(context, name, floats(context, 4), child.name.span);
        builder.emit(Op::ReturnValue, {}, {evaluate(context, builder, child)});
        function = builder.function;
    }
    return function;
}

ir::FunctionId transfer_function(Context& context, bool is_to_linear, Span span) {
    ir::FunctionId& function = is_to_linear ? context.effect.to_linear : context.effect.from_linear;
    if (!function) {
        const std::string_view name = is_to_linear ? "toLinearSrgb" : "fromLinearSrgb";
        ir::Builder builder = add_function(context, name, floats(context, 3), span);
        const ValueId color = add_parameter(builder, 3, "color");
        const ValueId result = is_to_linear ? srgb_to_linear(builder, color) : linear_to_srgb(builder, color);
        builder.emit(Op::ReturnValue, {}, {result});
        function = builder.function;
    }
    return function;
}

ValueId read_pixel_center(Context& context, ir::Builder& builder) {
    const ir::Decoration builtin[] = {{spirv::Decoration::BuiltIn, static_cast<uint32_t>(spirv::BuiltIn::FragCoord)}};
    const ValueId input =
        add_global(context, StorageClass::Input, floats(context, 4), "gl_FragCoord", builder.span, builtin);
    constexpr uint8_t components[] = {0, 1};
    return builder.swizzle(builder.load(input), components);
}

ValueId mirror(Context& context, ir::Builder& builder, ValueId pixel) {
    const ValueId x = builder.extract(pixel, 0);
    const ValueId height =
        builder.load(add_uniform(context, floats(context, 1), "sheen_FramebufferHeight", builder.span));
    const ir::Operand parts[] = {x, builder.emit(Op::FSub, floats(context, 1), {height, builder.extract(pixel, 1)})};
    return builder.composite(floats(context, 2), parts);
}

ValueId read_input(Context& context, ir::Builder& builder, std::string_view name, ValueId position) {
    const ValueId texture = add_uniform(context, lower_child_type(context, TypeKind::Shader), name, builder.span);
    return sample_at_pixel(context, builder, texture, position);
}

void add_main_arguments(Context& context, ir::Builder& builder, OperandList& operands) {
    const ProgramKind kind = context.unit.language.program_kind;
    const ValueId pixel = read_pixel_center(context, builder);
    const ValueId position = context.effect.is_mirrored ? mirror(context, builder, pixel) : pixel;
    operands.add(kind == ProgramKind::Shader ? position : read_input(context, builder, "sheen_Source", position));
    if (kind == ProgramKind::Blender) {
        // It is a copy of the target, and so has the target's order of rows.
        operands.add(read_input(context, builder, "sheen_Destination", pixel));
    }
}

}  // namespace

ir::TypeId lower_child_type(Context& context, TypeKind kind) {
    if (kind == TypeKind::Shader) {
        return context.types.sampled_image(context.types.image(ScalarKind::Float32, {.dimension = spirv::Dim::D2}));
    }
    const uint32_t length = kind == TypeKind::ColorFilter ? color_matrix_size : blend_weight_count;
    return context.types.array(floats(context, 1), context.builder.uint_constant(length));
}

ValueId lower_effect_call(Context& context, const front::BuiltinCallExpression& call) {
    OperandList operands;
    if (call.intrinsic == Intrinsic::EvalChild) {
        operands.add(eval_function(context, *front::root_variable(call.arguments[0])));
        operands.add_values(context, call.arguments.subspan(1));
    } else {
        operands.add(transfer_function(context, call.intrinsic == Intrinsic::ToLinearSrgb, call.span));
        operands.add_values(context, call.arguments);
    }
    return context.builder.emit(Native::Call, result_type(context, call), operands.all());
}

ir::FunctionId wrap_effect(Context& context, ir::FunctionId effect) {
    context.module[effect].name = "effect_main";
    const Span span = context.unit.entry_point->name.span;
    ir::Builder builder = add_function(context, "main", context.types.void_type(), span);
    OperandList operands;
    operands.add(effect);
    add_main_arguments(context, builder, operands);
    const ir::Decoration location[] = {{spirv::Decoration::Location, 0}};
    const ValueId output =
        add_global(context, StorageClass::Output, floats(context, 4), "sheen_FragColor", span, location);
    builder.store(output, builder.emit(Native::Call, floats(context, 4), operands.all()));
    builder.emit(Op::Return, {});
    return builder.function;
}

}  // namespace sheen::lower
