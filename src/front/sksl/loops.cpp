// Loops. Strict ES2 has only the `for` of ESSL 1.00's appendix A, and it must end within a known number of rounds.

#include <cmath>

#include "front/check/loop_headers.h"
#include "front/sksl/constants.h"
#include "front/sksl/statements.h"
#include "front/tree/walk.h"

namespace sheen::front::sksl {
namespace {

constexpr diag::Error uncounted_loop{"sksl-loop-kind",
                                     "strict ES2 has no '{}' loops; use a 'for' with constant bounds"};
constexpr diag::Error loop_form{"sksl-loop-form", "in strict ES2, a 'for' must {}"};
constexpr diag::Error endless_loop{"sksl-endless-loop", "in strict ES2, a loop must end within {} iterations{}"};
constexpr diag::Error loop_index_written{"sksl-loop-index-written",
                                         "in strict ES2, no loop's body can change its index '{}' or pass it as 'out'"};

constexpr uint32_t most_iterations = 99'999;

/// The numbers of a header that has the right form.
struct Progression {
    double start = 0;
    double bound = 0;
    double step = 0;
    BinaryOperator test = BinaryOperator::Less;
    bool is_integral = false;
};

struct Count {
    double iterations = 0;
    std::string_view obstacle;  ///< Why the loop does not end as written, if it does not.
};

double scalar_number(const Expression& constant) {
    return number_of(constant.type, constant.as<ConstantExpression>().value.components[0]);
}

double step_of(const Expression& step) {
    if (const auto* increment = step.get_if<IncrementExpression>()) {
        return increment->is_decrement ? -1 : 1;
    }
    const auto& change = step.as<AssignmentExpression>();
    return change.operation == BinaryOperator::Add ? scalar_number(*change.value) : -scalar_number(*change.value);
}

Progression read_progression(const LoopStatement& loop) {
    const Variable& index = *declared_index(loop);
    const auto& test = loop.condition->as<BinaryExpression>();
    return {scalar_number(*index.initializer), scalar_number(*test.right), step_of(*loop.step), test.operation,
            is_integer(index.type->scalar)};
}

Count count_iterations(const Progression& loop) {
    const double distance = loop.bound - loop.start;
    if (loop.step == 0) {
        return {.obstacle = "this one's step is zero"};
    }
    if (loop.test == BinaryOperator::Equal) {
        return {.iterations = distance == 0 ? 1.0 : 0.0};
    }
    const double steps = distance / loop.step;
    if (loop.test == BinaryOperator::NotEqual) {
        return {steps, steps >= 0 && steps == std::floor(steps) ? "" : "this one's index never equals its bound"};
    }
    const bool rises = loop.test == BinaryOperator::Less || loop.test == BinaryOperator::LessEqual;
    if (rises ? distance < 0 : distance > 0) {
        return {};
    }
    if (rises != (loop.step > 0)) {
        return {.obstacle = "this one steps away from its bound"};
    }
    const bool includes_bound = loop.test == BinaryOperator::LessEqual || loop.test == BinaryOperator::GreaterEqual;
    const double iterations = includes_bound ? std::floor(steps) + 1 : std::ceil(steps);
    const double last = loop.start + iterations * loop.step;
    return {iterations, loop.is_integral && (last < INT32_MIN || last > INT32_MAX) ? "this one's index overflows" : ""};
}

bool is_counted(const LoopStatement& loop) {
    return loop.form == LoopForm::For && !has_poisoned_header(loop) && find_header_fault(loop).demand.empty();
}

void report_header_fault(Context& context, const LoopStatement& loop, const HeaderFault& fault) {
    const diag::Report report = context.report(loop_form, fault.span, fault.demand);
    const auto* test = loop.condition != nullptr ? loop.condition->get_if<BinaryExpression>() : nullptr;
    const Variable* index = declared_index(loop);
    if (test != nullptr && index != nullptr && fault.span.begin == test->span.begin &&
        index->type->flavor == Flavor::Medium && test->right->type == with_flavor(index->type, Flavor::Plain)) {
        report.note(test->right->span, "this bound is '{}', so what is compared is a converted copy of the index",
                    context.spell(test->right->type));
    }
    note_way_out(context, report);
}

/// Rounding could carry a float past a bound that it should meet, so `!=` becomes `<` or `>`.
void order_test(Context& context, LoopStatement& loop, const Progression& progression) {
    if (progression.test == BinaryOperator::NotEqual && !progression.is_integral) {
        BinaryExpression* test = context.arena.make(loop.condition->as<BinaryExpression>());
        test->operation = progression.step > 0 ? BinaryOperator::Less : BinaryOperator::Greater;
        loop.condition = test;
    }
}

void check_termination(Context& context, LoopStatement& loop) {
    const Progression progression = read_progression(loop);
    const Count count = count_iterations(progression);
    if (count.obstacle.empty() && count.iterations <= most_iterations) {
        order_test(context, loop, progression);
        return;
    }
    const std::string_view reason =
        count.obstacle.empty() ? "" : diag::format_text(context.arena, ", but {}", count.obstacle);
    context.report(endless_loop, loop.condition->span, most_iterations, reason).highlight(loop.step->span);
}

/// Calls `visit` with each l-value that `expression` itself writes. ES2 has no built-in function with an output.
template <typename Visit>
void for_each_target(const Expression& expression, Visit visit) {
    if (const auto* assignment = expression.get_if<AssignmentExpression>()) {
        visit(assignment->target);
    } else if (const auto* increment = expression.get_if<IncrementExpression>()) {
        visit(increment->target);
    } else if (const auto* call = expression.get_if<CallExpression>()) {
        for (size_t position = 0; position < call->arguments.size(); ++position) {
            if (call->function->parameters[position]->qualifiers.storage != Storage::InParameter) {
                visit(call->arguments[position]);
            }
        }
    }
}

void report_writes(Context& context, Statements body, const Variable& index) {
    walk_expressions(body, [&](const Expression& expression) {
        for_each_target(expression, [&](const Expression* target) {
            if (root_variable(target) == &index) {
                note_way_out(context, context.report(loop_index_written, target->span, index.name.text));
            }
        });
        return true;
    });
}

}  // namespace

void note_way_out(const Context& context, const diag::Report& report) {
    if (!context.language.is_agsl) {
        report.note({}, "'#version 300' lifts this rule");
    }
}

void enter_loop(Context& context, LoopStatement& loop) {
    if (!context.language.is_strict_es2()) {
        return;
    }
    if (loop.form != LoopForm::For) {
        note_way_out(context, context.report(uncounted_loop, loop.span, loop.form == LoopForm::While ? "while" : "do"));
    } else if (is_counted(loop)) {
        check_termination(context, loop);
        // So `leave_loop` can tell, without a walk, that the body leaves the index alone.
        declared_index(loop)->is_written = false;
    } else if (!has_poisoned_header(loop)) {
        report_header_fault(context, loop, find_header_fault(loop));
    }
}

bool leave_loop(Context& context, const LoopStatement& loop) {
    if (!is_counted(loop)) {
        return true;
    }
    Variable& index = *declared_index(loop);
    if (context.language.is_strict_es2() && index.is_written) {
        report_writes(context, loop.body, index);
    }
    index.is_written = true;
    const Count count = count_iterations(read_progression(loop));
    return !count.obstacle.empty() || count.iterations != 0;
}

}  // namespace sheen::front::sksl
