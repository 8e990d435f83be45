// Indices and `.length()` (GLSL 4.60, sections 4.1.9 and 5.5 to 5.7).

#include "front/check/access.h"
#include "front/check/cooperative_operators.h"
#include "front/check/descriptors.h"
#include "front/check/expressions.h"
#include "front/check/narrow_types.h"
#include "front/check/nodes.h"
#include "front/check/version_rules.h"
#include "front/dialects/promoted.h"
#include "front/interface/interface.h"
#include "front/webgl/restrictions.h"

namespace sheen::front {
namespace {

constexpr diag::Error not_indexable{"not-indexable", "'{}' is not an array, a matrix or a vector, so it has no {}"};
constexpr diag::Error index_not_integer{"index-not-integer", "an index must be an integer, not '{}'"};
constexpr diag::Error negative_index{"negative-index", "index {} is negative"};
constexpr diag::Error index_out_of_range{"index-out-of-range", "index {} is past the end of '{}'"};
constexpr diag::Error variable_index_of_unsized{"variable-index-of-unsized",
                                                "an array without a declared size takes only constant indices"};
constexpr diag::Error unknown_method{"unknown-method", "there is no method '{}'; the only one is 'length'"};
constexpr diag::Error method_in_sksl{"method-in-sksl", "'{}' has no method '{}'; in SkSL only a child has one"};
constexpr diag::Error length_of_unsized{"length-of-unsized", "the length of this array is not known here"};

constexpr Gate array_length_gate = since(120, 300);
/// The length of an implicitly sized array is what the end of the source makes it, and is no constant expression.
constexpr Gate linked_length_gate =
    since(430, never).or_with(Extension::ARB_shader_storage_buffer_object).under({Rules::OpenGl});
constexpr Gate vector_length_gate = since(420, 310).or_with(Extension::ARB_shading_language_420pack);

bool is_indexable(const Type* type) {
    return type->is_array() || type->is_matrix() || type->is_vector() || type->is_cooperative_matrix();
}

/// How many elements an indexable type has, if that is settled.
std::optional<uint32_t> fixed_length(const Type* type) {
    if (type->is_cooperative_matrix()) {
        return std::nullopt;
    }
    if (!type->is_array()) {
        return type->is_matrix() ? type->columns : type->rows;
    }
    if (type->length->kind == LengthKind::Literal) {
        return type->length->value;
    }
    return std::nullopt;
}

bool is_implicitly_sized(const Type* type) {
    return type->is_array() && type->length->kind == LengthKind::Implicit;
}

bool check_constant_index(Context& context, const Type* type, int64_t index, Span span) {
    if (index < 0) {
        context.report(negative_index, span, index);
        return false;
    }
    const uint32_t bound = is_implicitly_sized(type) ? context.safety_limits.type_components : UINT32_MAX;
    if (index >= fixed_length(type).value_or(bound)) {
        context.report(index_out_of_range, span, index, context.spell(type));
        return false;
    }
    if (is_implicitly_sized(type) && index >= type->length->value) {
        type->length->value = static_cast<uint32_t>(index) + 1;
    }
    return true;
}

bool check_index_value(Context& context, const Expression* base, const Expression* index) {
    if (!index->type->is_scalar() || !is_integer(index->type->scalar)) {
        context.report(index_not_integer, index->span, context.spell(index->type));
        return false;
    }
    if (const std::optional<int64_t> value = integer_value(index)) {
        return check_constant_index(context, base->type, *value, index->span);
    }
    if (is_implicitly_sized(base->type) && !base->type->length->is_per_vertex) {
        if (is_descriptor_array(*base)) {
            base->type->length->kind = LengthKind::Runtime;
            return context.require(runtime_descriptor_arrays, index->span,
                                   "a variable index into an array of descriptors without a size");
        }
        context.report(variable_index_of_unsized, index->span).highlight(base->span);
        return false;
    }
    return true;
}

bool belongs_to_interface(const Variable* variable) {
    if (variable == nullptr) {
        return false;
    }
    const Storage storage = variable->qualifiers.storage;
    return storage != Storage::Local && storage != Storage::Global && !is_parameter(storage);
}

const Expression* make_length(Context& context, const Expression* array, Span span) {
    const bool is_specialized = array->type->length->kind == LengthKind::Specialization;
    auto* node = make_node<LengthExpression>(context, numeric_type(ScalarKind::Int32), span);
    node->array = array;
    add_operand(*node, *array);
    // Like a literal length, a specialized one is a constant, so the array is not evaluated (GLSL 4.60, section 4.1.9).
    node->constness = is_specialized ? Constness::Specialization : Constness::Runtime;
    node->has_side_effects = !is_specialized && array->has_side_effects;
    node->precision = Precision::High;
    return node;
}

/// GLSL 4.60 and ESSL 3.20, section 4.1.7. The first versions leave it to the driver to unroll loops.
void check_opaque_index(Context& context, const Type* element, Span span) {
    const Language& language = context.language;
    if (element->kind == TypeKind::Image && language.is_es() && !language.has_spirv_rules()) {
        context.require(since(110, never), span, "a variable index into an array of images");
    } else if (element->kind != TypeKind::Image && element->kind != TypeKind::AtomicCounter &&
               !predates(language, 130, 300)) {
        context.require(promoted::gpu_shader5, span, "a variable index into an array of samplers or textures");
    }
}

void check_array_index(Context& context, const IndexExpression& node) {
    const Type* element = innermost_element(node.type);
    const bool is_interface = belongs_to_interface(root_variable(node.base));
    if (!element->is_opaque()) {
        if (is_interface) {
            check_interface_index(context, node);
        }
    } else if (node.index->constness == Constness::Runtime && (is_interface || !context.language.has_spirv_rules())) {
        check_opaque_index(context, element, node.index->span);
    }
}

}  // namespace

const Expression* check_index(Context& context, const Expression* base, const Expression* index, Span span) {
    if (!check_read(context, index) || base->is_error()) {
        return make_error(context, span);
    }
    if (base->type->is_reference()) {
        const Expression* sum = check_binary(context, BinaryOperator::Add, base, index, span);
        // The node is new, and nothing else refers to it yet.
        const_cast<Expression*>(sum)->span = span;
        return sum;
    }
    if (!is_indexable(base->type)) {
        context.report(not_indexable, base->span, context.spell(base->type), "elements");
        return make_error(context, span);
    }
    if (index->is_error() || !check_index_value(context, base, index) ||
        (base->type->is_vector() && !check_narrow_use(context, base->type, span, "an index into"))) {
        note_use(base);
        return make_error(context, span);
    }
    if (is_held_to_appendix_a(context.language)) {
        check_restricted_index(context, *base, *index);
    }
    // SPIR-V reads every index as signed.
    index = promote_integer(context, index);
    auto* node = make_node<IndexExpression>(context, indexed_type(base->type), span);
    node->base = base;
    node->index = index;
    node->precision = base->type->is_cooperative_matrix() ? Precision::High : base->precision;
    add_operand(*node, *base);
    add_operand(*node, *index);
    if (base->type->is_array()) {
        check_array_index(context, *node);
    }
    return finish_node(context, node);
}

const Expression* check_method(Context& context, const Expression* base, const Identifier& name, Span span) {
    note_use(base);
    if (base->is_error()) {
        return make_error(context, span);
    }
    if (context.language.is_sksl()) {
        context.report(method_in_sksl, name.span, context.spell(base->type), name.text);
        return make_error(context, span);
    }
    if (name.text != "length") {
        context.report(unknown_method, name.span, name.text);
        return make_error(context, span);
    }
    if (!is_indexable(base->type)) {
        context.report(not_indexable, base->span, context.spell(base->type), "length");
        return make_error(context, span);
    }
    if (base->type->is_cooperative_matrix()) {
        return make_cooperative_length(context, base, span);
    }
    if (base->type->is_array()) {
        context.require(array_length_gate, name.span, "'.length()'");
    } else {
        context.require(vector_length_gate, name.span, "'.length()' on a vector or a matrix");
    }
    if (const std::optional<uint32_t> length = fixed_length(base->type)) {
        if (base->has_side_effects && base->type->is_array() && length_evaluates_operand(context.language)) {
            return make_length(context, base, span);
        }
        return make_scalar_constant(context, ScalarKind::Int32, Scalar::from_signed(*length), span);
    }
    // SPIR-V can tell only the length of an array at the end of a bound buffer.
    const bool is_unbounded =
        base->type->is_unsized_array() && (is_descriptor_array(*base) || root_reference(base) != nullptr);
    const bool is_left_to_linker =
        is_implicitly_sized(base->type) && !base->type->length->is_per_vertex && context.allows(linked_length_gate);
    if ((is_implicitly_sized(base->type) || is_unbounded) && !is_left_to_linker) {
        context.report(length_of_unsized, span);
        return make_error(context, span);
    }
    return make_length(context, base, span);
}

}  // namespace sheen::front
