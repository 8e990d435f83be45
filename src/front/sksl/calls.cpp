#include "front/sksl/calls.h"

#include "front/sksl/coercion.h"

namespace sheen::front::sksl {
namespace {

constexpr diag::Error main_called{"main-called", "'main' cannot be called"};
constexpr diag::Error coerced_output{"coerced-output", "this '{}' argument must be exactly a '{}', not a '{}'"};

/// Keeps the first of the cheapest overloads that it is shown.
class Cheapest {
public:
    Cheapest(Context& context, Expressions arguments) : context_(context), arguments_(arguments) {}

    void consider(const Overload& overload) {
        Cost cost;
        for (size_t index = 0; index < arguments_.size() && cost < cost_; ++index) {
            cost = cost + coercion_cost(arguments_[index]->type, overload.parameter_type(context_.arena, index));
        }
        if (cost < cost_ && cost.is_allowed(context_.language)) {
            cost_ = cost;
            overload_ = overload;
        }
    }

    /// A coercion keeps the shape, so the first generic argument settles that. Only the scalar is tried in every way.
    void consider(const Signature& signature) {
        Overload overload = nearest_overload(signature, arguments_);
        for (ScalarKinds untried = signature.scalars; !untried.empty(); untried.remove(overload.binding.scalar)) {
            overload.binding.scalar = untried.first();
            consider(overload);
        }
    }

    bool is_unbeatable() const {
        return cost_ == Cost();
    }

    const Overload& overload() const {
        return overload_;
    }

private:
    Context& context_;
    Expressions arguments_;
    Overload overload_;
    Cost cost_ = impossible_cost;
};

}  // namespace

Overload find_cheapest_overload(Context& context, const OverloadSet& overloads, Expressions arguments) {
    Cheapest cheapest(context, arguments);
    for (const Signature& signature : overloads.signatures) {
        if (!cheapest.is_unbeatable() && signature.takes(arguments.size()) && context.allows(signature.gate()) &&
            (!signature.is_of_older_sksl || overloads.first_function == nullptr)) {
            cheapest.consider(signature);
        }
    }
    for (Function* function = overloads.first_function; function != nullptr; function = function->next_overload) {
        if (!cheapest.is_unbeatable() && function->parameters.size() == arguments.size()) {
            cheapest.consider(Overload{.function = function});
        }
    }
    return cheapest.overload();
}

bool check_chosen_overload(Context& context, const Identifier& name, const Overload& overload, Expressions arguments) {
    if (overload.function != nullptr && name.text == "main") {
        context.report(main_called, name.span).note(Span(), "move what is shared into a function of its own");
        return false;
    }
    for (size_t index = 0; index < arguments.size(); ++index) {
        const Direction direction = overload.direction(index);
        const Expression& argument = *arguments[index];
        // What is no variable has a better error coming.
        if (direction == Direction::In || root_variable(&argument) == nullptr) {
            continue;
        }
        const Type* type = overload.parameter_type(context.arena, index);
        if (!same_type(type, argument.type)) {
            const diag::Report report =
                context.report(coerced_output, argument.span, direction == Direction::Out ? "out" : "inout",
                               context.spell(type), context.spell(argument.type));
            if (overload.function != nullptr) {
                report.note(overload.function->parameters[index]->name.span, "the parameter is declared here");
            }
            return false;
        }
    }
    return true;
}

}  // namespace sheen::front::sksl
