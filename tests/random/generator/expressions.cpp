#include <algorithm>
#include <bit>
#include <cstdlib>

#include "generator/contents.h"
#include "generator/context.h"

namespace sheen::random {

namespace {

std::string literal(Base base, uint32_t bits) {
    if (base == Base::Bool) {
        return bits != 0 ? "true" : "false";
    }
    if (base == Base::Uint) {
        return std::to_string(bits) + "u";
    }
    if (base == Base::Int) {
        const std::string digits = bits == 0x80000000U ? "-2147483647 - 1" : std::to_string(static_cast<int32_t>(bits));
        return digits[0] == '-' ? join({"(", digits, ")"}) : digits;
    }
    constexpr const char* fractions[] = {".0", ".25", ".5", ".75"};
    const int quarters = static_cast<int>(std::bit_cast<float>(bits) * 4);
    const std::string digits = std::to_string(std::abs(quarters) / 4) + fractions[std::abs(quarters) % 4];
    return quarters < 0 ? join({"(-", digits, ")"}) : digits;
}

std::string power_of_two(int exponent) {
    return std::to_string(1 << exponent) + ".0";
}

/// No built-in function rounds or clamps a matrix.
std::string fit_matrix(Context& context, const Expression& value) {
    const Type& type = *value.type;
    std::string columns;
    for (int index = 0; index < type.count(); ++index) {
        columns += join({index == 0 ? "" : ", ", "mod(floor(m", type.selector(index), "), 32.0)"});
    }
    context.helpers[type.name] =
        join({type.name, " fit(", type.name, " m) { return ", type.name, "(", columns, "); }\n"});
    return join({"fit(", value.text, ")"});
}

bool has_bools(const Type* type) {
    return type->is_aggregate() ? std::any_of(type->parts.begin(), type->parts.end(), has_bools)
                                : type->base == Base::Bool;
}

/// A vector's arguments are scalars and shorter vectors.
Expression constructor(Context& context, const Type* type, int depth) {
    std::string arguments;
    for (int index = 0; index < type->count();) {
        const int count = type->kind == Kind::Vector ? context.dice.between(1, std::min(type->count() - index, 2)) : 1;
        const Type* part = count == 1 ? type->parts[index] : context.types.vector(type->base, count);
        arguments += index == 0 ? "" : ", ";
        // glslang writes an invalid module if such an argument comes straight from a block, where a bool is a uint.
        const bool is_spelled_out = part->is_aggregate() && has_bools(part);
        arguments += is_spelled_out ? constructor(context, part, depth - 1).text : storable(context, part, depth - 1);
        index += count;
    }
    return {join({type->name, "(", arguments, ")"}), type};
}

Expression leaf(Context& context, const Type* type, int depth) {
    if (context.dice.chance(type->base == Base::Bool ? 95 : 82)) {
        if (const std::optional<Place> place = find_place(context, type, false, depth)) {
            return {place->text, type};
        }
        if (type->kind != Kind::Scalar) {
            return constructor(context, type, 0);
        }
        if (type->base == Base::Bool || type->base == Base::Float) {
            return operation(context, type, 0);
        }
    }
    return constant(context, type);
}

std::optional<Expression> repeat_earlier(Context& context, const Type* type) {
    std::vector<const Expression*> candidates;
    for (const Expression& each : context.earlier) {
        if (each.type == type) {
            candidates.push_back(&each);
        }
    }
    if (candidates.empty()) {
        return std::nullopt;
    }
    const Expression* chosen = context.dice.pick(candidates);
    context.charge(chosen->cost);
    return *chosen;
}

std::optional<Expression> call_pure_function(Context& context, const Type* type, int depth) {
    for (const Function& function : context.functions) {
        if (function.is_pure && holds(function.result, type, false) && context.dice.chance(60)) {
            const Expression result{*call(context, function, depth - 1), function.result};
            return Expression{select_part(context, result, type, false, depth - 1), type};
        }
    }
    return std::nullopt;
}

/// A part of a value that is in no variable.
std::optional<Expression> extract(Context& context, const Type* type, int depth) {
    const Type* outer = context.dice.pick(context.palette);
    if (outer->parts.empty() || outer->scalar_count() > 8 || !holds(outer, type, false)) {
        return std::nullopt;
    }
    const Expression whole = expression(context, outer, depth - 1);
    return Expression{select_part(context, whole, type, false, depth - 1), type, whole.range};
}

Expression compound(Context& context, const Type* type, int depth) {
    const int roll = context.dice.below(100);
    if (roll < 20) {
        const auto value = roll < 8 ? call_pure_function(context, type, depth) : extract(context, type, depth);
        if (value) {
            return *value;
        }
    }
    if (!type->parts.empty() && context.dice.chance(type->is_aggregate() ? 60 : 20)) {
        return constructor(context, type, type->is_aggregate() ? depth - 1 : depth);
    }
    if (type->is_aggregate()) {
        context.charge(type->scalar_count());
        return {join({"(", expression(context, context.types.scalar(Base::Bool), depth - 1).text, " ? ",
                      leaf(context, type, 0).text, " : ", leaf(context, type, 0).text, ")"}),
                type};
    }
    return operation(context, type, depth);
}

}  // namespace

Expression constant(Context& context, const Type* type) {
    if (type->kind == Kind::Scalar) {
        return {literal(type->base, random_scalar(context.dice, type->base)), type, {4, 2}};
    }
    std::string arguments;
    if (!type->is_aggregate() && context.dice.chance(35)) {
        arguments = constant(context, context.types.scalar(type->base)).text;
    } else {
        for (const Type* part : type->parts) {
            arguments += join({arguments.empty() ? "" : ", ", constant(context, part).text});
        }
    }
    return {join({type->name, "(", arguments, ")"}), type, {4, 2}};
}

Expression expression(Context& context, const Type* type, int depth) {
    if (context.dice.chance(12)) {
        if (const std::optional<Expression> again = repeat_earlier(context, type)) {
            return *again;
        }
    }
    if (depth <= 0 || context.dice.chance(type->is_aggregate() ? 50 : 12)) {
        return leaf(context, type, depth);
    }
    const int cost_before = context.cost;
    Expression value = compound(context, type, depth);
    value.cost = (context.cost - cost_before) / context.repeats;
    constexpr size_t longest_repeated = 80;
    if (value.text.size() <= longest_repeated) {
        context.earlier.push_back(value);
    }
    return value;
}

Expression fit(Context& context, Expression value, Range range) {
    const bool is_too_fine = value.range.fraction > range.fraction;
    const bool is_too_large = value.range.magnitude > range.magnitude;
    if (!value.type->is_floating() || (!is_too_fine && !is_too_large)) {
        return value;
    }
    context.charge(2 * value.type->scalar_count());
    if (value.type->kind == Kind::Matrix) {
        return {fit_matrix(context, value), value.type, {5, 0}};
    }
    if (is_too_fine) {
        value.text = join({context.dice.pick({"floor(", "ceil(", "trunc(", "roundEven("}), value.text, ")"});
        value.range.fraction = 0;
    }
    if (is_too_large) {
        const std::string limit = power_of_two(range.magnitude);
        value.text = context.dice.chance(50) ? join({"mod(", value.text, ", ", limit, ")"})
                                             : join({"clamp(", value.text, ", -", limit, ", ", limit, ")"});
        value.range.magnitude = range.magnitude;
    }
    return value;
}

std::string storable(Context& context, const Type* type, int depth) {
    return fit(context, expression(context, type, depth), stored_range).text;
}

}  // namespace sheen::random
