#include "lower/builtin_subgroup.h"
#include "lower/expressions.h"
#include "lower/memory_operands.h"
#include "lower/operand_stack.h"
#include "lower/references.h"
#include "lower/types.h"
#include "lower/variables.h"

// Variables, and the elements, members and components of anything.

namespace sheen::lower {
namespace {

using front::Constness;
using front::Expression;
using front::ExpressionKind;
using spirv::Op;

/// What an element, a member or a swizzle is taken from, or null for any other expression.
const Expression* base_of(const Expression& expression) {
    switch (expression.kind) {
        case ExpressionKind::Index:
            return expression.as<front::IndexExpression>().base;
        case ExpressionKind::Member:
            return expression.as<front::MemberExpression>().base;
        case ExpressionKind::Swizzle:
            return expression.as<front::SwizzleExpression>().base;
        case ExpressionKind::Unary:
            return front::access_base(&expression);
        default:
            return nullptr;
    }
}

OptionalNumber constant_index(const front::IndexExpression& index) {
    const auto* constant = index.index->get_if<front::ConstantExpression>();
    return constant == nullptr ? OptionalNumber() : static_cast<uint32_t>(constant->value.components[0].bits);
}

/// SPIR-V can index an array or a matrix by a variable only through a pointer.
bool has_dynamic_index(const Expression& expression) {
    for (const Expression* step = &expression; step != nullptr; step = base_of(*step)) {
        const auto* index = step->get_if<front::IndexExpression>();
        if (index != nullptr && !index->base->type->is_vector() && !constant_index(*index)) {
            return true;
        }
    }
    return false;
}

/// Whether a value says where something lies, as opposed to being that thing, which may be a reference.
bool is_pointer(const Context& context, ir::ValueId value) {
    const ir::Type& type = context.module.type_of(value);
    return type.kind == ir::TypeKind::Pointer && !type.is_address();
}

bool is_dereference(const Expression& expression) {
    return front::operand_of(expression, front::UnaryOperator::Dereference) != nullptr;
}

/// Whether a part is read through the pointer to its whole.
bool takes_no_step(const Expression& part) {
    return part.kind == ExpressionKind::Swizzle && (part.type->is_vector() || base_of(part)->type->is_scalar());
}

/// Gathers the steps from a variable to a place into one access chain.
class Path {
public:
    explicit Path(Context& context) : context_(context), builder_(context.builder), steps_(context) {}

    Place walk_to(const Expression& expression) {
        walk(expression);
        place_.type = expression.type;
        place_.pointer = steps_.view()[0].value();
        if (steps_.view().size() > 1) {
            const ir::TypeId type = context_.types.pointer(context_.module.type_of(place_.pointer).storage, target_);
            place_.pointer = builder_.emit(Op::AccessChain, type, steps_.view());
            if (is_non_uniform_) {
                context_.module[place_.pointer].flags.add(ir::Flag::NonUniform);
                context_.has_non_uniform = true;
            }
        }
        if (is_through_reference_) {
            qualify_referenced(expression);
        }
        if (context_.unit.uses_vulkan_memory_model()) {
            const MemoryOperands asked =
                memory_model_operands(context_, expression, context_.module.type_of(place_.pointer).storage);
            place_.memory.mask |= asked.mask;
            place_.memory.scope = asked.scope;
        }
        return place_;
    }

private:
    /// What lies behind a reference has no variable to carry its qualifiers, so each access does.
    void qualify_referenced(const Expression& expression) {
        place_.memory.alignment = alignment_of(context_, expression);
        const front::Modifiers modifiers = front::access_modifiers(&expression);
        if (modifiers.has(front::Modifier::Volatile)) {
            place_.memory.mask = spirv::MemoryAccess::Volatile;
        }
        if (modifiers.has(front::Modifier::Precise) || has_precise_member(context_, expression.type)) {
            context_.precise_roots.push_back(context_.arena, steps_.view()[0].value());
        }
    }

    void walk(const Expression& expression) {
        const Expression* base = base_of(expression);
        if (base == nullptr || expression.constness != Constness::Runtime) {
            start(expression);
            return;
        }
        walk(*base);
        if (const auto* member = expression.get_if<front::MemberExpression>()) {
            step_to(member->index);
        } else if (const auto* index = expression.get_if<front::IndexExpression>()) {
            walk_index(*index);
        } else if (expression.kind == ExpressionKind::Unary) {
            is_non_uniform_ = true;
        } else {
            walk_swizzle(expression.as<front::SwizzleExpression>());
        }
    }

    void start(const Expression& root) {
        const auto* variable = root.get_if<front::VariableExpression>();
        ir::ValueId pointer =
            variable != nullptr ? binding_of(context_, *variable->variable) : lower_value(context_, root);
        is_through_reference_ = is_dereference(root);
        if (!is_through_reference_ && !is_pointer(context_, pointer)) {
            pointer = put_in_memory(root, pointer);
        }
        steps_.add(pointer);
        target_ = context_.module.type_of(pointer).element;
    }

    ir::ValueId put_in_memory(const Expression& root, ir::ValueId value) {
        if (context_.module.is_constant(value) || context_.module[value].block == context_.module.globals) {
            const ir::ValueId table = table_of(context_, value);
            const auto* constant = root.get_if<front::ConstantExpression>();
            if (constant != nullptr && constant->origin != nullptr && context_.module.declaration(table) == nullptr) {
                context_.module.declare(table, constant->origin->name.text);
            }
            return table;
        }
        const ir::ValueId temporary = builder_.local_variable(builder_.type_of(value));
        builder_.store(temporary, value);
        return temporary;
    }

    void step_to(uint32_t index) {
        steps_.add(builder_.int_constant(static_cast<int32_t>(index)));
        target_ = context_.types.part(target_, index);
    }

    void walk_index(const front::IndexExpression& index) {
        ir::ValueId position = lower_value(context_, *index.index);
        if (context_.types[target_].kind == ir::TypeKind::Scalar) {
            // Every component of `scalar.xxx` is the scalar.
            place_.component_count = 0;
            return;
        }
        if (place_.component_count != 0) {
            position = unswizzle(index, position);
            place_.component_count = 0;
        }
        steps_.add(position);
        target_ = context_.types[target_].element;
    }

    /// The component of the vector that `v.zyx[position]` names.
    ir::ValueId unswizzle(const front::IndexExpression& index, ir::ValueId position) {
        if (const OptionalNumber known = constant_index(index)) {
            return builder_.int_constant(place_.components[*known]);
        }
        StackedOperands components(context_);
        for (unsigned at = 0; at < place_.component_count; ++at) {
            components.add(builder_.int_constant(place_.components[at]));
        }
        const ir::ValueId table =
            builder_.composite(context_.types.numeric(ScalarKind::Int32, place_.component_count), components.view());
        return builder_.emit(Op::VectorExtractDynamic, context_.types.numeric(ScalarKind::Int32), {table, position});
    }

    void walk_swizzle(const front::SwizzleExpression& swizzle) {
        if (swizzle.type->is_vector()) {
            place_.component_count = swizzle.type->rows;
            for (unsigned at = 0; at < place_.component_count; ++at) {
                place_.components[at] = swizzle.components[at];
            }
        } else if (swizzle.base->type->is_vector()) {
            step_to(swizzle.components[0]);
        }
    }

    Context& context_;
    ir::Builder& builder_;
    StackedOperands steps_;  ///< The variable, then the indices.
    ir::TypeId target_;
    Place place_;
    bool is_non_uniform_ = false;
    bool is_through_reference_ = false;
};

ir::ValueId take_part(Context& context, const Expression& expression, ir::ValueId base) {
    ir::Builder& builder = context.builder;
    if (const auto* member = expression.get_if<front::MemberExpression>()) {
        return builder.extract(base, member->index);
    }
    if (const auto* swizzle = expression.get_if<front::SwizzleExpression>()) {
        return builder.swizzle(base, std::span(swizzle->components, expression.type->rows));
    }
    const auto& index = expression.as<front::IndexExpression>();
    if (const OptionalNumber known = constant_index(index)) {
        return builder.extract(base, *known);
    }
    const ir::ValueId position = lower_value(context, *index.index);
    return builder.emit(Op::VectorExtractDynamic, lower_type(context, expression.type), {base, position});
}

}  // namespace

ir::ValueId relayout(Context& context, ir::ValueId value, ir::TypeId type) {
    if (context.builder.type_of(value) == type) {
        return value;
    }
    if (context.types[type].is_aggregate()) {
        return context.builder.emit(ir::Native::Relayout, type, {value});
    }
    return context.builder.convert(value, context.types[type].scalar);
}

bool is_in_memory(Context& context, const Expression& expression) {
    const Expression* root = &expression;
    while (const Expression* base = base_of(*root)) {
        root = base;
    }
    const auto* variable = root->get_if<front::VariableExpression>();
    return variable != nullptr ? is_pointer(context, binding_of(context, *variable->variable)) : is_dereference(*root);
}

ir::ValueId lower_access(Context& context, const Expression& expression) {
    const Expression* base = base_of(expression);
    // `nonuniformEXT(scalar).x` and `nonuniformEXT(vector).xy` have no access chain that could carry the mark.
    const bool is_of_value = base != nullptr && (base->kind == ExpressionKind::Swizzle ||
                                                 (base->kind == ExpressionKind::Unary && takes_no_step(expression)));
    if (!is_of_value && (is_in_memory(context, expression) || has_dynamic_index(expression))) {
        return load(context, lower_place(context, expression));
    }
    if (base == nullptr) {
        return binding_of(context, *expression.as<front::VariableExpression>().variable);
    }
    return take_part(context, expression, lower_value(context, *base));
}

Place lower_place(Context& context, const Expression& expression) {
    return Path(context).walk_to(expression);
}

ir::ValueId lower_pointer(Context& context, const Expression& expression) {
    const Place place = lower_place(context, expression);
    assert(place.component_count == 0);
    return place.pointer;
}

ir::ValueId load(Context& context, const Place& place) {
    if (front::is_ray_query(place.type)) {
        return place.pointer;
    }
    ir::ValueId value =
        place.memory.empty() ? context.builder.load(place.pointer) : load_through(context, place.pointer, place.memory);
    if (place.type->scalar == ScalarKind::Uint64 && place.type->has_components() &&
        context.module.type_of(value).scalar == ScalarKind::Uint32) {
        value = pack_ballot(context, value);
    }
    if (place.component_count != 0) {
        value = context.builder.swizzle(value, std::span(place.components, place.component_count));
    }
    if (front::innermost_element(place.type)->is_opaque()) {
        return value;
    }
    return relayout(context, value, lower_type(context, place.type));
}

void store(Context& context, const Place& place, ir::ValueId value) {
    ir::Builder& builder = context.builder;
    const ir::TypeId target = context.module.type_of(place.pointer).element;
    if (place.type->has_components()) {
        value = convert(context, value, place.type->scalar);
    }
    if (place.component_count == 0) {
        value = relayout(context, value, target);
        return place.memory.empty() ? builder.store(place.pointer, value)
                                    : store_through(context, place.pointer, value, place.memory);
    }
    if (!place.memory.empty()) {
        return store_components(context, place, builder.convert(value, context.types[target].scalar));
    }
    ir::Operand operands[6] = {place.pointer, builder.convert(value, context.types[target].scalar)};
    for (unsigned index = 0; index < std::size(place.components); ++index) {
        operands[2 + index] = ir::literal(place.components[index]);
    }
    builder.emit(ir::Native::StoreSwizzle, {}, ir::Operands(operands, 2U + place.component_count));
}

}  // namespace sheen::lower
