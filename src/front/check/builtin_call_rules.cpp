#include "front/check/builtin_call_rules.h"

#include "front/builtins/function_table.h"
#include "front/builtins/resource_limits.h"
#include "front/builtins/texture_parts.h"
#include "front/check/nodes.h"
#include "front/check/scoped_atomics.h"
#include "front/check/subgroup_calls.h"
#include "front/dialects/promoted.h"
#include "front/interface/invocation_order.h"
#include "front/tree/image_format.h"

namespace sheen::front {
namespace {

constexpr diag::Error argument_not_constant{"argument-not-constant",
                                            "the argument '{}' of '{}' must be a constant expression"};
constexpr diag::Error texel_offset_range{"texel-offset-range", "the texel offset {} is outside the range {} to {}"};
constexpr diag::Error gather_component_range{"gather-component-range",
                                             "the component to gather must be 0, 1, 2 or 3, not {}"};
constexpr diag::Error negative_stream{"negative-stream", "there is no stream {}; streams are numbered from 0"};
constexpr diag::Error bias_outside_fragment{
    "bias-outside-fragment", "'{}' takes {} only in a fragment shader; other stages have no implicit level of detail"};
constexpr diag::Error interpolant_not_input{
    "interpolant-not-input", "the first argument of '{}' must be a floating-point input, or part of one"};
constexpr diag::Error interpolant_width{"interpolant-width", "'{}' takes an input of 32-bit floats, not '{}'"};
constexpr diag::Error interpolant_per_vertex{"interpolant-per-vertex",
                                             "'{}' cannot take a 'pervertexEXT' input, which is not interpolated"};
constexpr diag::Error interpolant_selection{"interpolant-selection",
                                            "in ESSL, '{}' cannot take {}; select from its result instead"};
constexpr diag::Error atomic_memory{"atomic-memory", "the first argument of '{}' must be a buffer or shared variable"};
constexpr diag::Error image_access{"image-access", "'{}' cannot {} an image that is '{}'"};
constexpr diag::Error atomic_image_format{"atomic-image-format", "'{}' needs an image declared with 'layout({})'"};
constexpr diag::Error misplaced_barrier{"misplaced-barrier",
                                        "in a tessellation control shader, 'barrier' cannot be called {}"};

constexpr Gate variable_gather_offsets = promoted::gpu_shader5;
constexpr Gate float_image_exchange = since(450, 310).or_with(Extension::EXT_shader_atomic_float);

struct Call {
    const Identifier& name;
    const Signature& signature;
    Expressions arguments;

    /// Null if there is no such parameter, or if it is optional and was left out.
    const Expression* argument(std::string_view parameter) const {
        for (size_t index = 0; index < arguments.size(); ++index) {
            if (parameters_of(signature)[index].name() == parameter) {
                return arguments[index];
            }
        }
        return nullptr;
    }
};

void note_declaration(const diag::Report& report, const Variable* variable) {
    if (variable != nullptr && variable->name.span && !variable->name.text.empty()) {
        report.note(variable->name.span, "'{}' is declared here", variable->name.text);
    }
}

bool check_constant_arguments(Context& context, const Call& call) {
    const std::span<const Parameter> parameters = parameters_of(call.signature);
    for (size_t index = 0; index < call.arguments.size(); ++index) {
        const Expression& argument = *call.arguments[index];
        if (parameters[index].must_be_constant && argument.constness == Constness::Runtime) {
            context.report(argument_not_constant, argument.span, parameters[index].name(), call.name.text);
            return false;
        }
    }
    return true;
}

/// A bias and a clamp both change the level of detail that the derivatives give.
bool check_implicit_level(Context& context, const Call& call, TextureParts parts) {
    if (context.language.stage == ShaderStage::Fragment || parts.has_any({TexturePart::Lod, TexturePart::Grad})) {
        return true;
    }
    const bool is_clamp = parts.has(TexturePart::Clamp);
    const Expression* change = call.argument(is_clamp ? "lodClamp" : "bias");
    if (change == nullptr) {
        return true;
    }
    if (context.allows(workgroup_derivatives)) {
        note_workgroup_derivative(context, change->span);
        return true;
    }
    const diag::Report report =
        context.report(bias_outside_fragment, change->span, call.name.text, is_clamp ? "a clamp" : "a bias");
    if (workgroup_derivatives.stages.has(context.language.stage)) {
        report.note({}, "'#extension GL_KHR_compute_shader_derivatives : require' gives this stage one");
    }
    return false;
}

bool check_texel_offset(Context& context, const Call& call) {
    // A specialization constant's value is not known yet.
    const auto* offset = call.argument("offset")->get_if<ConstantExpression>();
    if (offset == nullptr) {
        return true;
    }
    const int32_t least = context.resource_limits.min_program_texel_offset;
    const int32_t most = context.resource_limits.max_program_texel_offset;
    for (const Scalar component : offset->value.components) {
        if (component.as_signed() < least || component.as_signed() > most) {
            context.report(texel_offset_range, offset->span, component.as_signed(), least, most);
            return false;
        }
    }
    return true;
}

bool check_gather(Context& context, const Call& call) {
    const Expression* offset = call.argument("offset");
    if (offset != nullptr && offset->constness == Constness::Runtime &&
        !context.require(variable_gather_offsets, offset->span, "an offset that is not constant")) {
        return false;
    }
    const Expression* component = call.argument("comp");
    const int64_t value = component != nullptr ? integer_value(component).value_or(0) : 0;
    if (value < 0 || value > 3) {
        context.report(gather_component_range, component->span, value);
        return false;
    }
    return true;
}

bool check_texture_read(Context& context, const Call& call) {
    const TextureParts parts = parts_of(call.signature.intrinsic);
    if (parts.has(TexturePart::Gather)) {
        return check_gather(context, call);
    }
    return (!parts.has(TexturePart::Offset) || check_texel_offset(context, call)) &&
           check_implicit_level(context, call, parts);
}

bool check_stream(Context& context, const Call& call) {
    const int64_t stream = integer_value(call.arguments[0]).value_or(0);
    if (stream < 0) {
        context.report(negative_stream, call.arguments[0]->span, stream);
    }
    return stream >= 0;
}

/// What ESSL 3.20 forbids an interpolant to be (section 8.14.2), or null.
const char* describe_selection(const Expression* interpolant) {
    while (const auto* element = interpolant->get_if<IndexExpression>()) {
        interpolant = element->base;
    }
    if (interpolant->kind == ExpressionKind::Swizzle) {
        return "a swizzle";
    }
    const auto* member = interpolant->get_if<MemberExpression>();
    return member != nullptr && !member->base->type->structure->is_block ? "a member of a struct" : nullptr;
}

bool check_interpolant(Context& context, const Call& call) {
    const Expression* interpolant = call.arguments[0];
    const Variable* variable = root_variable(interpolant);
    if (variable == nullptr || variable->qualifiers.storage != Storage::Input || !is_float(interpolant->type->scalar)) {
        note_declaration(context.report(interpolant_not_input, interpolant->span, call.name.text), variable);
        return false;
    }
    if (interpolant->type->scalar != ScalarKind::Float32) {
        context.report(interpolant_width, interpolant->span, call.name.text, context.spell(interpolant->type));
        return false;
    }
    if (variable->qualifiers.has(Modifier::PerVertex)) {
        note_declaration(context.report(interpolant_per_vertex, interpolant->span, call.name.text), variable);
        return false;
    }
    if (!context.language.is_es()) {
        // glslc takes a swizzle in every version.
        return interpolant->kind != ExpressionKind::Swizzle || context.language.has_spirv_rules() ||
               context.require(since(440, never), interpolant->span, "interpolating a swizzle");
    }
    const char* selection = describe_selection(interpolant);
    if (selection != nullptr) {
        context.report(interpolant_selection, interpolant->span, call.name.text, selection);
    }
    return selection == nullptr;
}

bool check_atomic_memory(Context& context, const Call& call) {
    const Variable* variable = root_variable(call.arguments[0]);
    const Storage storage = variable != nullptr ? variable->qualifiers.storage : Storage::Local;
    if (root_reference(call.arguments[0]) != nullptr || storage == Storage::Buffer || storage == Storage::Shared ||
        storage == Storage::TaskPayload) {
        return true;
    }
    note_declaration(context.report(atomic_memory, call.arguments[0]->span, call.name.text), variable);
    return false;
}

bool check_image_access(Context& context, const Call& call) {
    const Expression* image = call.arguments[0];
    const Parameter& parameter = parameters_of(call.signature)[0];
    const Modifiers modifiers = access_modifiers(image);
    const bool bad_read = modifiers.has(Modifier::WriteOnly) && !parameter.is_write_only;
    const bool bad_write = modifiers.has(Modifier::ReadOnly) && !parameter.is_read_only;
    if (bad_read || bad_write) {
        const diag::Report report = context.report(image_access, image->span, call.name.text,
                                                   bad_read ? "read" : "write", bad_read ? "writeonly" : "readonly");
        note_declaration(report, root_variable(image));
    }
    return !bad_read && !bad_write;
}

struct AtomicFormat {
    ImageFormat format;
    const char* name;
};

AtomicFormat atomic_format_of(ScalarKind texel) {
    if (is_float(texel)) {
        return {ImageFormat::R32f, "r32f"};
    }
    if (bit_width(texel) == 64) {
        return is_signed_integer(texel) ? AtomicFormat{ImageFormat::R64i, "r64i"}
                                        : AtomicFormat{ImageFormat::R64ui, "r64ui"};
    }
    return is_signed_integer(texel) ? AtomicFormat{ImageFormat::R32i, "r32i"}
                                    : AtomicFormat{ImageFormat::R32ui, "r32ui"};
}

bool check_atomic_format(Context& context, const Call& call) {
    const Expression* image = call.arguments[0];
    const Variable* variable = root_variable(image);
    const AtomicFormat needed = atomic_format_of(image->type->scalar);
    if (variable != nullptr && variable->qualifiers.layout.format == needed.format) {
        return true;
    }
    const diag::Report report = context.report(atomic_image_format, image->span, call.name.text, needed.name);
    if (variable != nullptr && is_parameter(variable->qualifiers.storage)) {
        report.note(variable->name.span, "a parameter has no format; name the uniform itself");
    } else {
        note_declaration(report, variable);
    }
    return false;
}

/// glslc has it wherever there are image atomics.
bool check_float_exchange(Context& context, const Call& call) {
    return call.signature.intrinsic != Intrinsic::ImageAtomicExchange || !is_float(call.arguments[0]->type->scalar) ||
           context.language.has_spirv_rules() ||
           context.require(float_image_exchange, call.name.span, "'imageAtomicExchange' on an image of floats");
}

/// Why a call at this place may not run exactly once in each invocation, or null.
const char* describe_misplacement(const Context& context) {
    if (context.function == nullptr || context.function->name.text != "main") {
        return "outside 'main'";
    }
    if (context.control_flow_depth != 0) {
        return "inside a branch or a loop";
    }
    return context.has_seen_return ? "after a 'return'" : nullptr;
}

/// GLSL 4.60, section 8.16.
bool check_barrier(Context& context, const Call& call) {
    if (context.language.stage != ShaderStage::TessellationControl) {
        return true;
    }
    const char* place = describe_misplacement(context);
    if (place != nullptr) {
        context.report(misplaced_barrier, call.name.span, place);
    }
    return place == nullptr;
}

}  // namespace

bool check_builtin_rules(Context& context, const Identifier& name, const Signature& signature, Expressions arguments) {
    const Call call = {name, signature, arguments};
    if (!check_constant_arguments(context, call)) {
        return false;
    }
    if (signature.intrinsic == Intrinsic::Texture || !parts_of(signature.intrinsic).empty()) {
        return check_texture_read(context, call);
    }
    if (is_subgroup_operation(signature.intrinsic)) {
        return check_subgroup_call(context, name, signature, arguments);
    }
    switch (signature.intrinsic) {
        case Intrinsic::DFdx:
        case Intrinsic::DFdy:
        case Intrinsic::DFdxFine:
        case Intrinsic::DFdyFine:
        case Intrinsic::DFdxCoarse:
        case Intrinsic::DFdyCoarse:
        case Intrinsic::Fwidth:
        case Intrinsic::FwidthFine:
        case Intrinsic::FwidthCoarse:
        case Intrinsic::TextureQueryLod:
            if (context.language.stage != ShaderStage::Fragment) {
                note_workgroup_derivative(context, name.span);
            }
            return true;
        case Intrinsic::BeginInvocationInterlock:
            return check_interlock_call(context, name, true, describe_misplacement(context));
        case Intrinsic::EndInvocationInterlock:
            return check_interlock_call(context, name, false, describe_misplacement(context));
        case Intrinsic::AtomicAdd:
        case Intrinsic::AtomicMin:
        case Intrinsic::AtomicMax:
        case Intrinsic::AtomicAnd:
        case Intrinsic::AtomicOr:
        case Intrinsic::AtomicXor:
        case Intrinsic::AtomicExchange:
        case Intrinsic::AtomicCompSwap:
        case Intrinsic::AtomicLoad:
        case Intrinsic::AtomicStore:
            return check_atomic_memory(context, call) && check_atomic_operands(context, name, signature, arguments);
        case Intrinsic::ControlBarrier:
        case Intrinsic::ScopedMemoryBarrier:
            return check_scoped_barrier(context, name, signature, arguments);
        case Intrinsic::ImageLoad:
        case Intrinsic::SparseImageLoad:
        case Intrinsic::ImageStore:
            return check_image_access(context, call);
        case Intrinsic::ImageAtomicAdd:
        case Intrinsic::ImageAtomicMin:
        case Intrinsic::ImageAtomicMax:
        case Intrinsic::ImageAtomicAnd:
        case Intrinsic::ImageAtomicOr:
        case Intrinsic::ImageAtomicXor:
        case Intrinsic::ImageAtomicExchange:
        case Intrinsic::ImageAtomicCompSwap:
        case Intrinsic::ImageAtomicLoad:
        case Intrinsic::ImageAtomicStore:
            return check_image_access(context, call) && check_atomic_format(context, call) &&
                   check_float_exchange(context, call) && check_atomic_operands(context, name, signature, arguments);
        case Intrinsic::EmitStreamVertex:
        case Intrinsic::EndStreamPrimitive:
            return check_stream(context, call);
        case Intrinsic::InterpolateAtCentroid:
        case Intrinsic::InterpolateAtSample:
        case Intrinsic::InterpolateAtOffset:
            return check_interpolant(context, call);
        case Intrinsic::Barrier:
            return check_barrier(context, call);
        default:
            return true;
    }
}

}  // namespace sheen::front
