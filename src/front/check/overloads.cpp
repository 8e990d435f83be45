#include "front/check/overloads.h"

#include <algorithm>

#include "base/arena_vector.h"
#include "front/check/conversions.h"
#include "front/dialects/sized_types.h"

namespace sheen::front {
namespace {

constexpr Gate ranked_conversions =
    promoted::doubles.or_with(Extension::ARB_gpu_shader5).or_with(Extension::ARB_gpu_shader_int64);

bool takes_exactly(const Function& function, Expressions arguments) {
    if (function.parameters.size() != arguments.size()) {
        return false;
    }
    for (size_t index = 0; index < arguments.size(); ++index) {
        const Type* type = function.parameters[index]->type;
        if (type != arguments[index]->type && !same_type(type, arguments[index]->type)) {
            return false;
        }
    }
    return true;
}

bool takes_exactly(const Signature& signature, Expressions arguments, Binding& binding) {
    if (!signature.takes(arguments.size())) {
        return false;
    }
    const std::span<const Parameter> parameters = parameters_of(signature);
    for (size_t index = 0; index < arguments.size(); ++index) {
        if (!match(signature, parameters[index].type, *arguments[index]->type, binding)) {
            return false;
        }
    }
    return true;
}

bool takes(Context& context, const Overload& overload, Expressions arguments) {
    if (arguments.size() < overload.required_count() || arguments.size() > overload.parameter_count()) {
        return false;
    }
    for (size_t index = 0; index < arguments.size(); ++index) {
        if (!fits(context, overload, index, *arguments[index])) {
            return false;
        }
    }
    return true;
}

/// Conversions keep the shape, so only the generic scalar has to be tried in every way.
void add_viable(Context& context, const Signature& signature, ScalarKinds kinds, Expressions arguments,
                ArenaVector<Overload>& viable) {
    if (!signature.takes(arguments.size())) {
        return;
    }
    Overload overload = nearest_overload(signature, arguments);
    for (ScalarKinds untried = signature.scalars & kinds; !untried.empty(); untried.remove(overload.binding.scalar)) {
        overload.binding.scalar = untried.first();
        if (takes(context, overload, arguments)) {
            viable.push_back(context.arena, overload);
        }
    }
}

ArenaVector<Overload> find_viable(Context& context, const OverloadSet& overloads, Expressions arguments) {
    ArenaVector<Overload> viable;
    for (Function* function = overloads.first_function; function != nullptr; function = function->next_overload) {
        const Overload overload = {.function = function};
        if (function->file == context.file && takes(context, overload, arguments)) {
            viable.push_back(context.arena, overload);
        }
    }
    const ScalarKinds kinds = overload_kinds(context.language);
    for (const Signature& signature : overloads.signatures) {
        if (context.allows(signature.gate())) {
            add_viable(context, signature, kinds, arguments, viable);
        }
    }
    return viable;
}

/// What happens to one argument's components on the way in, or out.
struct Conversion {
    ScalarKind from;
    ScalarKind to;

    bool is_exact() const {
        return from == to;
    }

    bool is_promotion() const {
        return is_float(from) ? to == ScalarKind::Float64 : bit_width(from) < 32 && to == ScalarKind::Int32;
    }
};

/// What makes one conversion better than another, when neither is exact.
enum class Ranking : uint8_t {
    Core,      ///< A promotion, or else `float` before `double`.
    Explicit,  ///< GL_EXT_shader_explicit_arithmetic_types: only a promotion.
    Nearest,   ///< An integer before a float, and then fewer bits.
};

Conversion conversion_of(Context& context, const Overload& overload, size_t index, const Expression& argument) {
    const ScalarKind given = argument.type->scalar;
    const ScalarKind taken = overload.parameter_type(context.arena, index)->scalar;
    return overload.direction(index) == Direction::Out ? Conversion{taken, given} : Conversion{given, taken};
}

bool is_better(Ranking ranking, Conversion first, Conversion second) {
    if (first.is_exact() || second.is_exact()) {
        return !second.is_exact();
    }
    if (ranking == Ranking::Nearest) {
        return first.to < second.to;
    }
    if (first.is_promotion() || second.is_promotion()) {
        return !second.is_promotion();
    }
    return ranking == Ranking::Core && first.to == ScalarKind::Float32 && second.to == ScalarKind::Float64;
}

enum class Comparison : uint8_t { Same, Better, NotBetter };

/// Two overloads are the same where the user redefines a built-in, and where two rows meet, as in `min(float, float)`.
Comparison compare(Context& context, Ranking ranking, const Overload& first, const Overload& second,
                   Expressions arguments) {
    bool is_same = true;
    bool has_better = false;
    for (size_t index = 0; index < arguments.size(); ++index) {
        const Conversion ours = conversion_of(context, first, index, *arguments[index]);
        const Conversion theirs = conversion_of(context, second, index, *arguments[index]);
        if (is_better(ranking, theirs, ours)) {
            return Comparison::NotBetter;
        }
        has_better = has_better || is_better(ranking, ours, theirs);
        is_same = is_same && ours.from == theirs.from && ours.to == theirs.to;
    }
    if (is_same) {
        return Comparison::Same;
    }
    const bool is_ranked = ranking != Ranking::Core || context.allows(ranked_conversions);
    return has_better && is_ranked ? Comparison::Better : Comparison::NotBetter;
}

Resolution find_best(Context& context, Ranking ranking, const ArenaVector<Overload>& viable, Expressions arguments) {
    // One that is better than all others wins this round, and the second round shows whether the winner is one.
    const Overload* best = viable.begin();
    for (const Overload& overload : viable) {
        if (&overload != best && compare(context, ranking, overload, *best, arguments) == Comparison::Better) {
            best = &overload;
        }
    }
    for (const Overload& overload : viable) {
        if (&overload != best && compare(context, ranking, *best, overload, arguments) == Comparison::NotBetter) {
            return {.best = *best, .rival = overload};
        }
    }
    return {.best = *best};
}

}  // namespace

size_t Overload::required_count() const {
    return function != nullptr ? function->parameters.size() : signature->required_count;
}

size_t Overload::parameter_count() const {
    return function != nullptr ? function->parameters.size() : signature->parameter_count;
}

const Type* Overload::parameter_type(Arena& arena, size_t index) const {
    if (function != nullptr) {
        return function->parameters[index]->type;
    }
    return instantiate(arena, parameters_of(*signature)[index].type, binding);
}

Direction Overload::direction(size_t index) const {
    if (function == nullptr) {
        return parameters_of(*signature)[index].direction;
    }
    switch (function->parameters[index]->qualifiers.storage) {
        case Storage::OutParameter:
            return Direction::Out;
        case Storage::InOutParameter:
            return Direction::InOut;
        default:
            return Direction::In;
    }
}

Overload find_exact_overload(const Context& context, const OverloadSet& overloads, Expressions arguments) {
    for (Function* function = overloads.first_function; function != nullptr; function = function->next_overload) {
        if (function->file == context.file && takes_exactly(*function, arguments)) {
            return {.function = function};
        }
    }
    for (const Signature& signature : overloads.signatures) {
        Binding binding;
        if (takes_exactly(signature, arguments, binding) && context.allows(signature.gate())) {
            return {.signature = &signature, .binding = binding};
        }
    }
    return {};
}

Resolution rank_overloads(Context& context, const OverloadSet& overloads, Expressions arguments) {
    const ArenaVector<Overload> viable = find_viable(context, overloads, arguments);
    if (viable.empty()) {
        return {};
    }
    const bool is_explicit = has_explicit_arithmetic(context.language);
    const Resolution resolution =
        find_best(context, is_explicit ? Ranking::Explicit : Ranking::Core, viable, arguments);
    if (!resolution.rival || !is_explicit || overloads.first_function != nullptr) {
        return resolution;
    }
    // The extension's ranking alone would refuse calls such as `sqrt(2)`, which the core language takes.
    const Resolution nearest = find_best(context, Ranking::Nearest, viable, arguments);
    return nearest.rival ? resolution : nearest;
}

Overload nearest_overload(const Signature& signature, Expressions arguments) {
    Overload overload = {.signature = &signature};
    const std::span<const Parameter> parameters = parameters_of(signature);
    for (size_t index = 0; index < std::min(arguments.size(), parameters.size()); ++index) {
        deduce(signature, parameters[index].type, *arguments[index]->type, overload.binding);
    }
    complete(signature, overload.binding);
    return overload;
}

Overload find_fitting_overload(Context& context, const Signature& signature, Expressions arguments) {
    ArenaVector<Overload> viable;
    add_viable(context, signature, overload_kinds(context.language), arguments, viable);
    return viable.empty() ? Overload() : viable[0];
}

bool fits(Context& context, const Overload& overload, size_t index, const Expression& argument) {
    const Type* parameter = overload.parameter_type(context.arena, index);
    const Direction direction = overload.direction(index);
    if (context.language.is_sksl() && direction != Direction::In) {
        return same_type(parameter, argument.type);
    }
    return (direction == Direction::Out || converts_implicitly(context.language, argument.type, parameter)) &&
           (direction == Direction::In || converts_implicitly(context.language, parameter, argument.type));
}

}  // namespace sheen::front
