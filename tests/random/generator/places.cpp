#include <algorithm>

#include "generator/context.h"

namespace sheen::random {

namespace {

bool is_writable(const Context& context, const Variable& variable) {
    return variable.is_writable && (!context.is_pure || variable.home == Home::Local);
}

std::string index_below(Context& context, int count, int depth) {
    for (const Variable& variable : context.variables) {
        if (variable.limit != 0 && variable.limit <= count && context.dice.chance(60)) {
            return variable.text;
        }
    }
    const Base base = context.dice.pick({Base::Int, Base::Uint});
    const std::string value = expression(context, context.types.scalar(base), depth - 1).text;
    if (base == Base::Uint) {
        return join({value, " % ", std::to_string(count), "u"});
    }
    const std::string last = std::to_string(count - 1);
    return count == 3 ? join({"clamp(", value, ", 0, ", last, ")"}) : join({value, " & ", last});
}

std::string selector(Context& context, const Type& type, int index, int depth) {
    const int percent = type.kind == Kind::Array ? 55 : 15;
    if (type.kind == Kind::Struct || depth <= 0 || !context.dice.chance(percent)) {
        return type.selector(index);
    }
    context.charge(2 * type.scalar_count());
    return join({"[", index_below(context, type.count(), depth), "]"});
}

std::string swizzle(Dice& dice, int source_count, int count, bool is_written) {
    std::string letters("xyzw", source_count);
    std::string text = ".";
    for (int index = 0; index < count; ++index) {
        const int chosen = dice.below(letters.size());
        text += letters[chosen];
        letters.erase(chosen, is_written ? 1 : 0);
    }
    return text;
}

/// Local variables are the most likely.
template <typename Test>
std::optional<Variable> find_variable(Context& context, Test test) {
    std::vector<const Variable*> candidates;
    for (const Variable& variable : context.variables) {
        if (test(variable)) {
            candidates.insert(candidates.end(), variable.home == Home::Local ? 3 : 1, &variable);
        }
    }
    if (candidates.empty()) {
        return std::nullopt;
    }
    return *context.dice.pick(candidates);
}

Place place_in(Context& context, const Variable& variable, const Type* type, bool is_written, int depth) {
    context.charge(variable.home == Home::Memory ? 4 + 3 * type->scalar_count() : 0);
    return {select_part(context, {variable.text, variable.type}, type, is_written, depth), type, variable.text};
}

}  // namespace

bool holds(const Type* whole, const Type* part, bool is_written) {
    if (whole->kind == Kind::Vector && part->kind == Kind::Vector) {
        return whole->base == part->base && (!is_written || part->count() <= whole->count());
    }
    return whole == part || std::any_of(whole->parts.begin(), whole->parts.end(),
                                        [&](const Type* each) { return holds(each, part, is_written); });
}

std::string select_part(Context& context, const Expression& whole, const Type* type, bool is_written, int depth) {
    const Type& outer = *whole.type;
    if (&outer == type && (outer.kind != Kind::Vector || context.dice.chance(65))) {
        return whole.text;
    }
    if (outer.kind == Kind::Vector && type->kind == Kind::Vector) {
        return whole.text + swizzle(context.dice, outer.count(), type->count(), is_written);
    }
    int index = context.dice.below(outer.count());
    while (!holds(outer.parts[index], type, is_written)) {
        index = (index + 1) % outer.count();
    }
    const std::string text = whole.text + selector(context, outer, index, depth);
    return select_part(context, {text, outer.parts[index]}, type, is_written, depth);
}

std::optional<Place> find_place(Context& context, const Type* type, bool is_written, int depth) {
    const std::optional<Variable> variable = find_variable(context, [&](const Variable& each) {
        return (!is_written || is_writable(context, each)) && holds(each.type, type, is_written);
    });
    if (!variable) {
        return std::nullopt;
    }
    return place_in(context, *variable, type, is_written, depth);
}

Place any_target(Context& context, int depth) {
    const Variable variable = *find_variable(context, [&](const Variable& each) { return is_writable(context, each); });
    const Type* type = variable.type;
    while (!type->parts.empty() && context.dice.chance(type->kind == Kind::Vector ? 35 : 70)) {
        type = context.dice.pick(type->parts);
    }
    if (type->kind == Kind::Vector && context.dice.chance(40)) {
        type = context.types.vector(type->base, context.dice.between(2, type->count()));
    }
    return place_in(context, variable, type, true, depth);
}

}  // namespace sheen::random
