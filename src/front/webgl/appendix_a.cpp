// Loops and indices (ESSL 1.00, appendix A, sections 4 and 5), and the initialisers of globals (WebGL 1, "GLSL ES
// Global Variable Initialization").

#include <algorithm>

#include "front/check/nodes.h"
#include "front/webgl/restrictions.h"

namespace sheen::front {
namespace {

constexpr diag::Error uncounted_loop{"webgl-loop-kind",
                                     "under WebGL, ESSL 1.00 has no '{}' loops; use a 'for' with constant bounds"};
constexpr diag::Error loop_form{"webgl-loop-form", "under WebGL, a 'for' in ESSL 1.00 must {}"};
constexpr diag::Error loop_index_written{
    "webgl-loop-index-written", "under WebGL, ESSL 1.00 lets no loop's body change its index '{}' or pass it as 'out'"};
constexpr diag::Error dynamic_index{"webgl-dynamic-index",
                                    "under WebGL, this index in ESSL 1.00 can only use constants and loop indices"};
constexpr diag::Error fragment_data_index{"webgl-fragment-data-index",
                                          "without GL_EXT_draw_buffers, 'gl_FragData' takes only the constant index 0"};
constexpr diag::Error invalid_global_initializer{
    "webgl-global-initializer", "the initializer of a global can only use constants, uniforms and other globals"};
constexpr diag::Lint variable_global_initializer{
    "variable-global-initializer", "ESSL wants a constant initializer on a global; only WebGL's ESSL 1.00 takes this"};

/// Finds the first part of an expression that is anything but a pure operation on constants and allowed variables.
class ForeignPartFinder {
public:
    using VariableTest = bool (*)(const Context&, const Variable&);

    ForeignPartFinder(const Context& context, VariableTest is_allowed) : context_(context), is_allowed_(is_allowed) {}

    const Expression* find(const Expression& expression) const {
        switch (expression.kind) {
            case ExpressionKind::Error:
            case ExpressionKind::Constant:
                return nullptr;
            case ExpressionKind::Variable:
                return is_allowed_(context_, *expression.as<VariableExpression>().variable) ? nullptr : &expression;
            case ExpressionKind::Unary:
                return find(*expression.as<UnaryExpression>().operand);
            case ExpressionKind::Binary:
                return find_in_chain(expression);
            case ExpressionKind::Conditional: {
                const auto& choice = expression.as<ConditionalExpression>();
                const Expression* const parts[] = {choice.condition, choice.if_true, choice.if_false};
                return find_among(parts);
            }
            case ExpressionKind::Conversion:
                return find(*expression.as<ConversionExpression>().operand);
            case ExpressionKind::Constructor:
                return find_among(expression.as<ConstructorExpression>().arguments);
            case ExpressionKind::Index: {
                const auto& element = expression.as<IndexExpression>();
                const Expression* const parts[] = {element.base, element.index};
                return find_among(parts);
            }
            case ExpressionKind::Member:
            case ExpressionKind::Swizzle:
                return find(*access_base(&expression));
            case ExpressionKind::BuiltinCall:
                return find_among(expression.as<BuiltinCallExpression>().arguments);
            default:
                return &expression;
        }
    }

private:
    const Expression* find_among(Expressions parts) const {
        for (const Expression* part : parts) {
            // A sampler can only be the argument of a texture look-up.
            if (const Expression* found = part->type->is_opaque() ? part : find(*part)) {
                return found;
            }
        }
        return nullptr;
    }

    const Expression* find_in_chain(const Expression& chain) const {
        const Expression* leftmost = nullptr;
        const Expression* rest = &chain;
        while (const auto* link = rest->get_if<BinaryExpression>()) {
            const Expression* found = find(*link->right);
            leftmost = found != nullptr ? found : leftmost;
            rest = link->left;
        }
        const Expression* found = find(*rest);
        return found != nullptr ? found : leftmost;
    }

    const Context& context_;
    VariableTest is_allowed_;
};

bool is_loop_index(const Context& context, const Variable& variable) {
    const std::span<const Variable* const> indices = context.loop_indices.span();
    return std::find(indices.begin(), indices.end(), &variable) != indices.end();
}

bool is_users_global(const Context& /*context*/, const Variable& variable) {
    const Storage storage = variable.qualifiers.storage;
    return (storage == Storage::Global || storage == Storage::Uniform) && !variable.name.text.starts_with("gl_");
}

bool names(const Expression& expression, const Variable& variable) {
    const auto* name = expression.get_if<VariableExpression>();
    return name != nullptr && name->variable == &variable;
}

bool is_constant(const Expression* expression) {
    return expression != nullptr && expression->constness == Constness::Constant;
}

/// The one variable that a `for` declares, if it declares exactly one.
const Variable* declared_variable(const LoopStatement& loop) {
    const bool declares_one = loop.initializer.size() == 1 && loop.initializer[0]->kind == StatementKind::Declaration;
    return declares_one ? loop.initializer[0]->as<DeclarationStatement>().variable : nullptr;
}

bool is_bound_on(const Expression& condition, const Variable& index) {
    const auto* test = condition.get_if<BinaryExpression>();
    return test != nullptr && test->operation >= BinaryOperator::Less && test->operation <= BinaryOperator::NotEqual &&
           names(*test->left, index) && is_constant(test->right);
}

bool is_step_of(const Expression& step, const Variable& index) {
    if (const auto* increment = step.get_if<IncrementExpression>()) {
        return names(*increment->target, index);
    }
    const auto* change = step.get_if<AssignmentExpression>();
    return change != nullptr && change->is_compound && names(*change->target, index) && is_constant(change->value) &&
           (change->operation == BinaryOperator::Add || change->operation == BinaryOperator::Subtract);
}

bool is_poisoned(const Expression* expression) {
    return expression != nullptr && expression->is_error();
}

/// A declaration that goes on past its name, but left no value, had a faulty initialiser.
bool is_poisoned(const Variable& index, const Statement& declaration) {
    return index.type->is_error() ||
           (index.initializer == nullptr && !index.type->is_array() && declaration.span.end != index.name.span.end);
}

void check_header(Context& context, const LoopStatement& loop, const Variable* index) {
    const bool has_faulty_index = index != nullptr && is_poisoned(*index, *loop.initializer[0]);
    if (has_faulty_index || is_poisoned(loop.condition) || is_poisoned(loop.step)) {
        return;
    }
    if (index == nullptr || !index->type->is_scalar() || index->type->scalar == ScalarKind::Bool) {
        context.report(loop_form, loop.span, "declare one index, an 'int' or a 'float'");
    } else if (!is_constant(index->initializer)) {
        const Span span = index->initializer != nullptr ? index->initializer->span : index->name.span;
        context.report(loop_form, span, "start its index at a constant");
    } else if (loop.condition == nullptr || !is_bound_on(*loop.condition, *index)) {
        context.report(loop_form, loop.condition != nullptr ? loop.condition->span : loop.span,
                       "compare its index, on the left, with a constant");
    } else if (loop.step == nullptr || !is_step_of(*loop.step, *index)) {
        context.report(loop_form, loop.step != nullptr ? loop.step->span : loop.span,
                       "step its index with '++' or '--', or by a constant with '+=' or '-='");
    }
}

bool takes_any_index(const Context& context, const Expression& base) {
    const Variable* root = root_variable(&base);
    return context.language.stage == ShaderStage::Vertex && root != nullptr &&
           root->qualifiers.storage == Storage::Uniform && !contents_of(base.type).has(Content::Opaque);
}

/// GL_EXT_draw_buffers; WebGL 2, "GLSL ES 1.00 Fragment Shader Output".
bool names_missing_draw_buffer(const Language& language, const Expression& base, const Expression& index) {
    const auto* name = base.get_if<VariableExpression>();
    if (name == nullptr || name->variable->name.text != "gl_FragData" ||
        language.enabled.has(Extension::EXT_draw_buffers)) {
        return false;
    }
    const std::optional<int64_t> value = integer_value(&index);
    return value ? *value != 0 : language.rules == Rules::WebGl2;
}

}  // namespace

void enter_restricted_loop(Context& context, const LoopStatement& loop) {
    const Variable* index = declared_variable(loop);
    if (loop.form == LoopForm::For) {
        check_header(context, loop, index);
    } else {
        context.report(uncounted_loop, loop.span, loop.form == LoopForm::While ? "while" : "do");
    }
    context.loop_indices.push_back(context.arena, index);
}

void leave_restricted_loop(Context& context) {
    context.loop_indices.pop_back();
}

void check_restricted_index(Context& context, const Expression& base, const Expression& index) {
    if (names_missing_draw_buffer(context.language, base, index)) {
        context.report(fragment_data_index, index.span);
    } else if (!takes_any_index(context, base)) {
        if (const Expression* foreign = ForeignPartFinder(context, is_loop_index).find(index)) {
            context.report(dynamic_index, foreign->span).highlight(index.span);
        }
    }
}

bool check_restricted_write(Context& context, const Variable& variable, Span span) {
    if (is_loop_index(context, variable)) {
        context.report(loop_index_written, span, variable.name.text);
        return false;
    }
    return true;
}

bool check_restricted_initializer(Context& context, const Expression& value) {
    if (const Expression* foreign = ForeignPartFinder(context, is_users_global).find(value)) {
        context.report(invalid_global_initializer, foreign->span);
        return false;
    }
    context.report(variable_global_initializer, value.span);
    return true;
}

}  // namespace sheen::front
