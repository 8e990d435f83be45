#include <algorithm>

#include "generator/context.h"

namespace sheen::random {

namespace {

std::optional<std::string> call_for_result(Context& context, const Type* type) {
    for (const Function& function : context.functions) {
        if (function.result != nullptr && holds(function.result, type, false) && context.dice.chance(60)) {
            const std::optional<std::string> text = call(context, function, 1);
            return text ? std::optional(select_part(context, {*text, function.result}, type, false, 0)) : std::nullopt;
        }
    }
    return std::nullopt;
}

std::string change(Context& context, const Place& place) {
    Dice& dice = context.dice;
    context.charge(place.type->scalar_count());
    if (!place.type->is_integer()) {
        return join({"(", place.text, " = ", storable(context, place.type, 1), ")"});
    }
    if (place.root.starts_with("words[") && dice.chance(50)) {
        const char* name = dice.pick({"atomicAdd(", "atomicXor(", "atomicMax(", "atomicExchange("});
        return join({name, place.text, ", ", storable(context, place.type, 1), ")"});
    }
    switch (dice.below(4)) {
        case 0:
            return join({"(", place.text, dice.pick({"++", "--"}), ")"});
        case 1:
            return join({"(", dice.pick({"++", "--"}), place.text, ")"});
        default:
            return join({"(", place.text, dice.pick({" = ", " += ", " -= ", " ^= ", " *= ", " |= "}),
                         storable(context, place.type, 1), ")"});
    }
}

std::string one_effect(Context& context, const Type* type) {
    if (context.dice.chance(35)) {
        if (const std::optional<std::string> text = call_for_result(context, type)) {
            return *text;
        }
    }
    if (type == context.types.scalar(Base::Bool) && context.dice.chance(80)) {
        const Type* number = context.types.scalar(context.dice.pick({Base::Int, Base::Uint}));
        return join({"(", one_effect(context, number), context.dice.pick({" < ", " > ", " != "}),
                     constant(context, number).text, ")"});
    }
    const std::optional<Place> place = find_place(context, type, true, 1);
    return place ? change(context, *place) : storable(context, type, 1);
}

}  // namespace

std::string with_effects(Context& context, const Type* type, int depth) {
    Dice& dice = context.dice;
    const Type* truth = context.types.scalar(Base::Bool);
    const auto operand = [&](const Type* wanted) {
        return dice.chance(60) ? with_effects(context, wanted, depth - 1) : storable(context, wanted, 1);
    };
    if (depth <= 0 || dice.chance(25)) {
        return one_effect(context, type);
    }
    context.charge(3);
    if (type == truth && dice.chance(75)) {
        return join({"(", operand(truth), dice.pick({" && ", " || "}), with_effects(context, truth, depth - 1), ")"});
    }
    if (dice.chance(25)) {
        return join({"(", one_effect(context, dice.pick(context.palette)), ", ", operand(type), ")"});
    }
    return join({"(", operand(truth), " ? ", operand(type), " : ", operand(type), ")"});
}

std::string condition(Context& context) {
    const Type* truth = context.types.scalar(Base::Bool);
    if (context.dice.chance(20)) {
        return with_effects(context, truth, 2);
    }
    return expression(context, truth, context.dice.between(1, 2)).text;
}

std::optional<std::string> call(Context& context, const Function& function, int depth) {
    if (context.is_pure && !function.is_pure) {
        return std::nullopt;
    }
    std::string arguments;
    std::vector<std::string> written;
    for (const Parameter& parameter : function.parameters) {
        arguments += arguments.empty() ? "" : ", ";
        if (parameter.direction == Direction::In) {
            arguments += storable(context, parameter.type, depth);
            continue;
        }
        // The order in which results are copied out is undefined, so no two may overlap.
        const std::optional<Place> place = find_place(context, parameter.type, true, depth);
        const std::string root = place ? place->root.substr(0, place->root.find('[')) : "";
        if (!place || std::find(written.begin(), written.end(), root) != written.end()) {
            return std::nullopt;
        }
        written.push_back(root);
        arguments += place->text;
    }
    context.charge(function.cost);
    return join({function.name, "(", arguments, ")"});
}

}  // namespace sheen::random
