#include "front/check/spirv_calls.h"

#include <cstdint>
#include <span>

#include "front/check/access.h"
#include "front/check/call_arguments.h"
#include "front/check/expressions.h"
#include "front/check/nodes.h"
#include "front/check/spirv_qualifiers.h"

namespace sheen::front {
namespace {

constexpr diag::Error spirv_literal_argument{
    "spirv-literal-argument", "the argument of a 'spirv_literal' parameter must be a constant that is not specialized"};
constexpr diag::Error spirv_reference_argument{
    "spirv-reference-argument",
    "the argument of a 'spirv_by_reference' parameter must be a variable, an element or a member of type '{}'"};
constexpr diag::Error void_operand{"void-operand", "cannot {} this expression, which has no value"};

constexpr uint32_t debug_printf_instruction = 1;
constexpr uint32_t copy_object_opcode = 83;

bool has_address(const Expression& argument) {
    if (argument.constness != Constness::Runtime) {
        return false;
    }
    if (argument.kind == ExpressionKind::Swizzle) {
        return argument.type->is_scalar();
    }
    return argument.kind == ExpressionKind::Variable || access_base(&argument) != nullptr;
}

const Expression* pass_reference(Context& context, const Expression* argument, const Variable& parameter) {
    note_use(argument);
    if (!has_address(*argument) || !same_type(argument->type, parameter.type)) {
        context.report(spirv_reference_argument, argument->span, context.spell(parameter.type));
        return make_error(context, argument->span);
    }
    if (parameter.qualifiers.storage != Storage::InParameter) {
        return pass_argument(context, argument, parameter.type, Direction::Out);
    }
    // What is done through the pointer is not known.
    if (Variable* variable = root_variable(argument)) {
        variable->is_written = true;
    }
    return argument;
}

bool check_operand(Context& context, const Expression* operand, std::string_view action) {
    if (operand->type->is_void()) {
        context.report(void_operand, operand->span, action);
        return false;
    }
    return !operand->is_error() && check_read(context, operand) && check_whole_value(context, operand, action);
}

/// The call of an instruction that no source declares. It has no parameters, and takes its arguments as they are.
const Expression* make_instruction_call(Context& context, const Type* result, const SpirvQualifiers& spirv,
                                        Expressions arguments, Span span) {
    auto* call = make_node<CallExpression>(context, result, span);
    for (const Expression* argument : arguments) {
        add_operand(*call, *argument);
    }
    Function* function = context.arena.make(Function{.return_type = result});
    function->return_qualifiers.spirv = context.arena.make(spirv);
    call->function = function;
    call->arguments = arguments;
    call->constness = Constness::Runtime;
    call->has_side_effects = true;
    call->precision = result->is_void() ? Precision::None : arguments[0]->precision;
    return finish_node(context, call);
}

}  // namespace

const Expression* pass_spirv_argument(Context& context, const Expression* argument, const Variable& parameter) {
    if (is_by_reference(parameter.qualifiers)) {
        return pass_reference(context, argument, parameter);
    }
    const Expression* passed = pass_argument(context, argument, parameter.type, Direction::In);
    if (!passed->is_error() && passed->kind != ExpressionKind::Constant) {
        context.report(spirv_literal_argument, argument->span);
        return make_error(context, argument->span);
    }
    return passed;
}

const Expression* check_debug_printf(Context& context, std::string_view format, Expressions arguments, Span span) {
    bool is_sound = true;
    for (const Expression* argument : arguments) {
        is_sound = check_operand(context, argument, "print") && is_sound;
    }
    if (!is_sound) {
        return make_error(context, span);
    }
    const SpirvOperand* text = context.arena.make(SpirvOperand{.kind = SpirvOperandKind::Text, .text = format});
    const SpirvClause* instruction = context.arena.make(SpirvClause{
        .span = span, .set = "NonSemantic.DebugPrintf", .number = debug_printf_instruction, .operands = {text, 1}});
    return make_instruction_call(context, void_type(), {.instruction = instruction}, arguments, span);
}

const Expression* check_decorated_value(Context& context, const DeclaredQualifiers& declared, const Expression* value,
                                        Span span) {
    const SpirvQualifiers* written = restrict_spirv_qualifiers(context, declared, spirv_decorations, "an expression");
    if (!check_operand(context, value, "decorate") || written == nullptr) {
        return make_error(context, span);
    }
    SpirvQualifiers spirv = *written;
    spirv.instruction = context.arena.make(SpirvClause{.span = span, .number = copy_object_opcode});
    return make_instruction_call(context, value->type, spirv, context.arena.copy(Expressions(&value, 1)), span);
}

}  // namespace sheen::front
