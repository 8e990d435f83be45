#include "front/check/references.h"

#include <optional>

#include "front/check/access.h"
#include "front/check/conversions.h"
#include "front/check/expressions.h"
#include "front/check/nodes.h"
#include "front/interface/interface.h"

namespace sheen::front {
namespace {

constexpr diag::Error reference_not_defined{"reference-not-defined",
                                            "'{}' is only declared so far, and this needs its members"};
constexpr diag::Error reference_conversion{
    "reference-conversion",
    "cannot make '{}' from this; a reference converts to and from one other reference, 'uint64_t' or 'uvec2'"};
constexpr diag::Error reference_operands{"reference-operands", "'{}' cannot combine '{}' and '{}': {}"};
constexpr diag::Error reference_without_size{"reference-without-size",
                                             "'{}' needs the size of '{}', which has the unsized array '{}'"};
constexpr diag::Error coherent_reference_target{
    "coherent-reference-target",
    "a reference that is more coherent than its block needs the Vulkan memory model, and so SPIR-V 1.3"};

bool check_is_defined(Context& context, const Type* reference, Span span) {
    const Struct& block = *reference->element->structure;
    if (block.members.empty()) {
        note_declaration(context.report(reference_not_defined, span, block.name.text), block.name);
    }
    return !block.members.empty();
}

const Expression* make_unary(Context& context, UnaryOperator operation, const Type* type, const Expression* operand,
                             Span span) {
    auto* node = make_node<UnaryExpression>(context, type, span);
    node->operation = operation;
    node->operand = operand;
    node->constness = Constness::Runtime;
    node->precision = type->has_components() ? Precision::High : Precision::None;
    add_operand(*node, *operand);
    return finish_node(context, node);
}

/// The older memory model can call only a type's members coherent, not one reference of that type.
void note_coherence(Context& context, const Expression& reference) {
    const Variable* holder = root_variable(&reference);
    if (holder == nullptr || !holder->qualifiers.modifiers.has_any(coherence_modifiers) || is_block(holder->type)) {
        return;
    }
    for (const Member& member : reference.type->element->structure->members) {
        if (member.qualifiers.modifiers.has_any(coherence_modifiers) || context.unit.uses_vulkan_memory_model()) {
            continue;
        }
        context.unit.needs_vulkan_memory_model = true;
        if (context.language.spirv_version < 0x10300) {
            context.report(coherent_reference_target, reference.span)
                .note({}, "make the block itself 'coherent', or compile with '--target-env=vulkan1.1' or later");
        }
    }
}

bool is_integer_scalar(const Type* type) {
    return type->is_scalar() && is_integer(type->scalar);
}

/// Why the operator does not apply, or nothing if it does.
std::string_view find_misfit(BinaryOperator operation, const Type* left, const Type* right) {
    if (operation == BinaryOperator::Add) {
        return is_integer_scalar(left) || is_integer_scalar(right) ? "" : "only an integer can be added to a reference";
    }
    if (operation == BinaryOperator::Subtract) {
        const bool fits = left->is_reference() && (left == right || is_integer_scalar(right));
        return fits ? "" : "only an integer or a reference of the same type can be taken from a reference";
    }
    return "convert the reference to 'uint64_t' or 'uvec2' first";
}

bool check_has_size(Context& context, const Type* reference, std::string_view spelling, Span span) {
    if (!check_is_defined(context, reference, span)) {
        return false;
    }
    Struct& block = *reference->element->structure;
    if (block.reference_size != 0) {
        return true;
    }
    for (const Member& member : block.members) {
        if (member.type->is_unsized_array()) {
            note_declaration(context.report(reference_without_size, span, spelling, block.name.text, member.name.text),
                             member.name);
            return false;
        }
    }
    settle_reference_size(context, block);
    return true;
}

std::optional<uint64_t> known_value(const Expression* expression);

/// One link of `reference + 1 - 2`, given the value of its left side.
std::optional<uint64_t> known_step(const BinaryExpression& link, std::optional<uint64_t> left) {
    const std::optional<uint64_t> right = known_value(link.right);
    if (!left || !right) {
        return std::nullopt;
    }
    const uint64_t size = link.type->element->structure->reference_size;
    if (link.right->type->is_reference()) {
        return *right + *left * size;
    }
    return link.operation == BinaryOperator::Add ? *left + *right * size : *left - *right * size;
}

/// The steps of a chain add up in any order, so it is walked from its end, in a loop.
std::optional<uint64_t> known_chain(const BinaryExpression* link) {
    std::optional<uint64_t> steps = 0;
    while (steps && link->operation != BinaryOperator::Comma) {
        const auto* earlier = link->left->get_if<BinaryExpression>();
        if (earlier == nullptr || !earlier->type->is_reference()) {
            const std::optional<uint64_t> first = known_step(*link, known_value(link->left));
            return first ? std::optional(*first + *steps) : std::nullopt;
        }
        steps = known_step(*link, steps);
        link = earlier;
    }
    return std::nullopt;
}

/// The address in a reference that is made of constants, or the bits of a constant that may be part of one. SPIR-V has
/// no constant pointers, so a reference is folded only where it becomes a number again.
std::optional<uint64_t> known_value(const Expression* expression) {
    if (const auto* constant = expression->get_if<ConstantExpression>()) {
        const std::span<const Scalar> parts = constant->value.components;
        return expression->type->is_vector() ? parts[0].bits | (parts[1].bits << 32U) : parts[0].bits;
    }
    if (!expression->type->is_reference()) {
        return std::nullopt;
    }
    if (const Expression* operand = operand_of(*expression, UnaryOperator::Reinterpret)) {
        return known_value(operand);
    }
    if (const auto* choice = expression->get_if<ConditionalExpression>()) {
        const std::optional<uint64_t> condition = known_value(choice->condition);
        const std::optional<uint64_t> if_true = known_value(choice->if_true);
        const std::optional<uint64_t> if_false = known_value(choice->if_false);
        if (!condition || !if_true || !if_false) {
            return std::nullopt;
        }
        return *condition != 0 ? if_true : if_false;
    }
    const auto* link = expression->get_if<BinaryExpression>();
    return link != nullptr ? known_chain(link) : std::nullopt;
}

const Expression* make_address_constant(Context& context, const Type* type, uint64_t address, Span span) {
    const std::span<Scalar> parts = context.arena.make_array<Scalar>(type->rows);
    parts.back().bits = address >> 32U;
    parts.front().bits = type->is_scalar() ? address : address & UINT32_MAX;
    return make_constant(context, type, {.components = parts}, span);
}

const Expression* widen(Context& context, const Expression* operand) {
    return operand->type->is_reference() ? operand : convert_components(context, operand, ScalarKind::Int64);
}

}  // namespace

const Expression* dereference(Context& context, const Expression* reference) {
    if (!check_read(context, reference) || !check_is_defined(context, reference->type, reference->span)) {
        return make_error(context, reference->span);
    }
    note_coherence(context, *reference);
    return make_unary(context, UnaryOperator::Dereference, reference->type->element, reference, reference->span);
}

const Expression* check_reference_constructor(Context& context, const Type* type, Expressions arguments, Span span) {
    const Type* other = type->is_reference() ? arguments[0]->type : type;
    const bool is_pair = other == numeric_type(ScalarKind::Uint32, 2);
    if (arguments.size() != 1 || (!other->is_reference() && !is_pair && other != numeric_type(ScalarKind::Uint64))) {
        context.report(reference_conversion, span, context.spell(type));
        return make_error(context, span);
    }
    if (is_pair) {
        context.require(with(Extension::EXT_buffer_reference_uvec2), span,
                        "a conversion between a reference and 'uvec2'");
    }
    if (const std::optional<uint64_t> address = type->is_reference() ? std::nullopt : known_value(arguments[0])) {
        return make_address_constant(context, type, *address, span);
    }
    return make_unary(context, UnaryOperator::Reinterpret, type, arguments[0], span);
}

const Type* fit_reference_operands(Context& context, BinaryOperator operation, std::string_view spelling,
                                   const Expression*& left, const Expression*& right, Span sign) {
    if (const std::string_view misfit = find_misfit(operation, left->type, right->type); !misfit.empty()) {
        context
            .report(reference_operands, sign, spelling, context.spell(left->type), context.spell(right->type), misfit)
            .highlight(left->span)
            .highlight(right->span);
        return nullptr;
    }
    const Type* reference = left->type->is_reference() ? left->type : right->type;
    if (!context.require(with(Extension::EXT_buffer_reference2), sign, "arithmetic on a reference") ||
        !check_has_size(context, reference, spelling, sign)) {
        return nullptr;
    }
    left = widen(context, left);
    right = widen(context, right);
    if (left->is_error() || right->is_error()) {
        return nullptr;
    }
    return left->type == right->type ? numeric_type(ScalarKind::Int64) : reference;
}

}  // namespace sheen::front
