#include "front/check/parameterized_types.h"

#include <cstdint>

#include "front/check/access.h"
#include "front/check/conversions.h"
#include "front/check/fold.h"
#include "front/check/fold_parts.h"
#include "front/check/nodes.h"

namespace sheen::front {
namespace {

constexpr diag::Error type_parameter_count{"type-parameter-count", "the parameters of '{}' are {}"};
constexpr diag::Error invalid_type_parameter{"invalid-type-parameter", "this parameter of '{}' must be {}"};
constexpr diag::Error invalid_component_type{"invalid-component-type",
                                             "the components of a 'coopmat' must be scalar numbers, not '{}'"};
constexpr diag::Error parameterized_in_memory{
    "parameterized-in-memory", "'{}' cannot be '{}': a '{}' lives only in plain variables and parameters"};

constexpr uint32_t most_tensor_dimensions = 5;
constexpr uint32_t last_clamp_mode = 4;
constexpr size_t first_permutation_index = 2;

/// Numbers that are put together to be interned, which makes equal lists one `Name`.
class Key {
public:
    explicit Key(Context& context) : context_(context) {}

    template <typename Number>
    void add(Number number) {
        words_.push_back(context_.arena, static_cast<uint64_t>(number));
    }

    void add_address(const void* address) {
        add(reinterpret_cast<uintptr_t>(address));
    }

    Name intern() {
        const std::span<const uint64_t> words = words_.span();
        return context_.names.intern({reinterpret_cast<const char*>(words.data()), words.size_bytes()});
    }

private:
    Context& context_;
    ArenaVector<uint64_t> words_;
};

/// Adds what tells a node from others of its kind and type. Returns whether its operands must follow.
bool describe_node(const Expression& node, Key& key) {
    if (const auto* name = node.get_if<VariableExpression>()) {
        key.add(name->variable->index);
        return false;
    }
    if (node.kind == ExpressionKind::Constant && node.type->is_scalar()) {
        key.add(node.as<ConstantExpression>().value.components[0].bits);
        return false;
    }
    switch (node.kind) {
        case ExpressionKind::Unary:
            key.add(node.as<UnaryExpression>().operation);
            return true;
        case ExpressionKind::Binary:
            key.add(node.as<BinaryExpression>().operation);
            return true;
        case ExpressionKind::Swizzle:
            for (const uint8_t component : node.as<SwizzleExpression>().components) {
                key.add(component);
            }
            return true;
        case ExpressionKind::Conditional:
        case ExpressionKind::Conversion:
            return true;
        default:
            key.add_address(&node);
            return false;
    }
}

/// `N / 2` must give one type wherever it is written.
Name identity_of(Context& context, const Expression& expression) {
    Key key(context);
    ArenaVector<const Expression*> pending;
    pending.push_back(context.arena, &expression);
    while (!pending.empty()) {
        const Expression& node = *pending.back();
        pending.pop_back();
        key.add(node.kind);
        key.add_address(node.type);
        const Expression* storage[3];
        for (const Expression* operand : describe_node(node, key) ? operands_of(node, storage) : Expressions()) {
            pending.push_back(context.arena, operand);
        }
    }
    return key.intern();
}

bool is_word(const Type* type) {
    return type == numeric_type(ScalarKind::Int32) || type == numeric_type(ScalarKind::Uint32);
}

/// The same bits by another name or with another sign, or null.
const Expression* renamed_value(const Expression& expression) {
    if (const auto* name = expression.get_if<VariableExpression>()) {
        return name->variable->qualifiers.layout.constant_id ? nullptr : name->variable->initializer;
    }
    const auto* conversion = expression.get_if<ConversionExpression>();
    const bool keeps_bits = conversion != nullptr && is_word(conversion->type) && is_word(conversion->operand->type);
    return keeps_bits ? conversion->operand : nullptr;
}

class TypeMaker {
public:
    TypeMaker(Context& context, TypeKind kind, Expressions arguments, Span span)
        : context_(context), arguments_(arguments), span_(span) {
        type_.kind = kind;
    }

    const Type* make(const Type* component) {
        if (!check_count()) {
            return error_type();
        }
        for (const Expression* argument : arguments_) {
            if (!read(argument)) {
                return error_type();
            }
        }
        if (type_.is_cooperative_matrix()) {
            type_.element = component;
            type_.scalar = component->scalar;
        }
        const bool is_sound = type_.is_cooperative_matrix() ? check_matrix() : complete_tensor();
        return is_sound ? intern() : error_type();
    }

private:
    bool check_count() {
        const size_t count = arguments_.size();
        if (type_.is_cooperative_matrix()) {
            return expect_count(count == 4, "a component type, a scope, the rows, the columns and a use");
        }
        if (type_.kind == TypeKind::TensorLayout) {
            return expect_count(count == 1 || count == 2, "the number of dimensions and, if wanted, a clamp mode");
        }
        return expect_view_count(count >= 1);
    }

    bool expect_view_count(bool holds) {
        return expect_count(holds, "the number of dimensions and, if wanted, a 'bool' and an index for each dimension");
    }

    bool expect_count(bool holds, std::string_view parameters) {
        if (!holds) {
            context_.report(type_parameter_count, span_, parameterized_word(type_.kind), parameters);
        }
        return holds;
    }

    bool expect(bool holds, size_t index, std::string_view demand) {
        if (!holds) {
            const Span span = index < arguments_.size() ? arguments_[index]->span : span_;
            context_.report(invalid_type_parameter, span, parameterized_word(type_.kind), demand);
        }
        return holds;
    }

    bool read(const Expression* argument) {
        const size_t index = parameters_.size();
        const bool is_bool = type_.is_bool_parameter(index);
        const ScalarKind scalar = argument->type->scalar;
        const bool fits = argument->type->is_scalar() && (is_bool ? scalar == ScalarKind::Bool : is_integer(scalar));
        if (!expect(fits && argument->constness != Constness::Runtime, index,
                    is_bool ? "a constant 'bool'" : "a constant integer") ||
            !expect(integer_value(argument).value_or(0) <= INT32_MAX, index, "less than 2147483648")) {
            return false;
        }
        if (!is_bool && !is_word(argument->type)) {
            argument = convert_components(context_, argument, ScalarKind::Uint32);
        }
        TypeParameter parameter = {.value =
                                       static_cast<uint32_t>(default_value(context_, *argument).components[0].bits)};
        if (argument->constness == Constness::Specialization) {
            parameter.expression = argument;
            // A chain of names has no bound, and past this length it just gives another type.
            for (uint32_t steps = 0; steps < context_.safety_limits.expression_depth; ++steps) {
                const Expression* renamed = renamed_value(*argument);
                if (renamed == nullptr) {
                    break;
                }
                argument = renamed;
            }
            parameter.identity = identity_of(context_, *argument);
        }
        parameters_.push_back(context_.arena, parameter);
        return true;
    }

    bool is_at_most(size_t index, uint32_t most) {
        return parameters_[index].is_specialized() || parameters_[index].value <= most;
    }

    /// The specification leaves the scope and the size to the device.
    bool check_matrix() {
        return expect(is_at_most(3, static_cast<uint32_t>(MatrixUse::Accumulator)), 3,
                      "gl_MatrixUseA, gl_MatrixUseB or gl_MatrixUseAccumulator");
    }

    bool complete_tensor() {
        const uint32_t rank = parameters_[0].value;
        if (!expect(rank >= 1 && rank <= most_tensor_dimensions, 0, "from 1 to 5")) {
            return false;
        }
        if (parameters_.size() == 1) {
            parameters_.push_back(context_.arena, {});
        }
        if (type_.kind == TypeKind::TensorLayout) {
            return expect(is_at_most(1, last_clamp_mode), 1, "a gl_CooperativeMatrixClampMode constant");
        }
        return expect_view_count(parameters_.size() <= first_permutation_index + rank) && complete_permutation(rank);
    }

    bool complete_permutation(uint32_t rank) {
        uint32_t seen = 0;
        for (uint32_t dimension = 0; dimension < rank; ++dimension) {
            const size_t index = first_permutation_index + dimension;
            if (index == parameters_.size()) {
                parameters_.push_back(context_.arena, {.value = dimension});
            }
            const TypeParameter& parameter = parameters_[index];
            if (parameter.is_specialized()) {
                continue;
            }
            if (!expect(parameter.value < rank && (seen & (1U << parameter.value)) == 0, index,
                        "the index of a dimension that no other names")) {
                return false;
            }
            seen |= 1U << parameter.value;
        }
        return true;
    }

    const Type* intern() {
        Key key(context_);
        key.add(type_.kind);
        key.add_address(type_.element);
        for (const TypeParameter& parameter : parameters_) {
            key.add(parameter.value);
            key.add(parameter.identity.index());
        }
        const Name name = key.intern();
        if (context_.parameterized_types.get(name) == nullptr) {
            type_.parameters = parameters_.span();
            context_.parameterized_types.set(context_.arena, name, context_.arena.make(type_));
        }
        return context_.parameterized_types.get(name);
    }

    Context& context_;
    Expressions arguments_;
    Span span_;
    ParameterizedType type_;
    ArenaVector<TypeParameter> parameters_;
};

bool is_component(const Type* type) {
    return type->kind == TypeKind::Spirv || (type->is_scalar() && type->scalar != ScalarKind::Bool);
}

}  // namespace

const Type* check_parameterized_type(Context& context, TypeKind kind, const Type* component, Expressions arguments,
                                     Span span) {
    bool is_sound = component == nullptr || !component->is_error();
    for (const Expression* argument : arguments) {
        is_sound = check_read(context, argument) && !argument->is_error() && is_sound;
    }
    if (!is_sound) {
        return error_type();
    }
    if (component != nullptr && !is_component(component)) {
        context.report(invalid_component_type, span, context.spell(component));
        return error_type();
    }
    if (kind == TypeKind::CooperativeMatrix) {
        // SPV_KHR_cooperative_matrix demands it.
        context.unit.needs_vulkan_memory_model = true;
    }
    return TypeMaker(context, kind, arguments, span).make(component);
}

bool check_parameterized_storage(Context& context, const Identifier& name, const Type* type, Storage storage) {
    if (type->has_components() || storage == Storage::Local || storage == Storage::Global ||
        !contents_of(type).has(Content::Parameterized)) {
        return true;
    }
    context.report(parameterized_in_memory, name.span, name.text, spell(storage), context.spell(type));
    return false;
}

}  // namespace sheen::front
