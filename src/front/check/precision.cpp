// Precision qualifiers and their defaults (GLSL 4.60 and ESSL 3.20, section 4.7).

#include "front/check/declarations.h"
#include "front/sksl/coercion.h"

namespace sheen::front {
namespace {

constexpr diag::Error precision_not_applicable{"precision-not-applicable", "'{}' takes no precision qualifier"};
constexpr diag::Error missing_precision{"missing-precision", "'{}' has no default precision here"};
constexpr diag::Error invalid_default_precision{
    "invalid-default-precision", "a default precision is for 'float', 'int' or an opaque type, not for '{}'"};
constexpr diag::Error counter_not_highp{"counter-not-highp", "'atomic_uint' can only be 'highp'"};

/// The type whose `precision` statement covers `type`, or null if `type` has no precision.
const Type* precision_class(const Type* type) {
    if (type->is_opaque() && !type->is_ray_handle()) {
        return type;
    }
    if (!type->has_components()) {
        return nullptr;
    }
    if (type->scalar == ScalarKind::Float32) {
        return numeric_type(ScalarKind::Float32);
    }
    const bool is_int = type->scalar == ScalarKind::Int32 || type->scalar == ScalarKind::Uint32;
    return is_int ? numeric_type(ScalarKind::Int32) : nullptr;
}

bool is_lowp_by_default(const Language& language, ImageShape shape) {
    if (shape == ImageShape{.dimension = Dimension::D2, .is_shadow = true}) {
        return language.version == 100;  // GL_EXT_shadow_samplers.
    }
    return shape == ImageShape{Dimension::D2} || shape == ImageShape{Dimension::Cube} ||
           shape == ImageShape{Dimension::Rect} || shape == ImageShape{Dimension::External};
}

Precision predeclared_opaque_precision(const Language& language, const Type* type) {
    if (type->kind == TypeKind::AtomicCounter || type->kind == TypeKind::Sampler) {
        return Precision::High;
    }
    const bool is_sampled = type->kind == TypeKind::CombinedSampler || type->kind == TypeKind::Texture;
    const bool is_low = is_sampled && type->scalar == ScalarKind::Float32 && is_lowp_by_default(language, type->image);
    return is_low ? Precision::Low : Precision::None;
}

Precision predeclared_precision(const Language& language, const Type* type) {
    if (!language.is_es()) {
        return Precision::High;
    }
    if (type->is_opaque()) {
        return predeclared_opaque_precision(language, type);
    }
    if (language.stage != ShaderStage::Fragment) {
        return Precision::High;
    }
    return type->scalar == ScalarKind::Int32 ? Precision::Medium : Precision::None;
}

Precision default_precision(const Context& context, const Type* type) {
    Precision precision = context.scopes.default_precision(type);
    if (precision == Precision::None && type->kind == TypeKind::Texture) {
        precision = context.scopes.default_precision(opaque_type(TypeKind::CombinedSampler, type->scalar, type->image));
    }
    return precision != Precision::None ? precision : predeclared_precision(context.language, type);
}

void check_counter_precision(Context& context, Precision precision, const Type* type, Span span) {
    if (type->kind == TypeKind::AtomicCounter && precision != Precision::High && context.language.is_es()) {
        context.report(counter_not_highp, span);
    }
}

}  // namespace

Precision resolve_precision(Context& context, Precision written, const Type* type, Span span) {
    if (context.language.is_sksl()) {
        return sksl::precision_of(type);
    }
    const Type* element = innermost_element(type);
    const Type* covered = precision_class(element);
    if (covered == nullptr) {
        const bool is_sized_number = element->has_components() && element->scalar != ScalarKind::Bool;
        if (written != Precision::None && !element->is_error() && !is_sized_number) {
            context.report(precision_not_applicable, span, context.spell(element));
        }
        return Precision::None;
    }
    // Desktop OpenGL accepts the qualifiers, and gives them no meaning.
    if (!context.language.is_es() && !context.language.is_vulkan()) {
        return Precision::High;
    }
    if (written != Precision::None) {
        check_counter_precision(context, written, covered, span);
        return written;
    }
    const Precision precision = default_precision(context, covered);
    if (precision == Precision::None) {
        context.report(missing_precision, span, context.spell(element))
            .note({}, "qualify it, or write 'precision highp {};' above", context.spell(covered));
        context.scopes.set_default_precision(covered, Precision::High);
        return Precision::High;
    }
    return precision;
}

void declare_default_precision(Context& context, Precision precision, const Type* type, Span span) {
    if (type->is_error()) {
        return;
    }
    if (precision_class(type) != type) {
        context.report(invalid_default_precision, span, context.spell(type));
        return;
    }
    check_counter_precision(context, precision, type, span);
    context.scopes.set_default_precision(type, precision);
}

}  // namespace sheen::front
