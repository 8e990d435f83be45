#include "front/check/cooperative_arguments.h"

#include "front/check/access.h"
#include "front/check/call_arguments.h"
#include "front/check/conversions.h"
#include "front/check/fold.h"
#include "front/check/nodes.h"
#include "front/tree/parameterized_type.h"

namespace sheen::front {
namespace {

constexpr diag::Error cooperative_argument{"cooperative-argument", "argument {} of '{}' must be {}, not {}"};
constexpr diag::Error missing_cooperative_argument{"missing-cooperative-argument",
                                                   "'{}' lacks argument {}, which is {}"};
constexpr diag::Error extra_cooperative_argument{"extra-cooperative-argument", "'{}' takes only {} arguments here"};
constexpr diag::Error cooperative_rule{"cooperative-rule", "'{}' {}"};
constexpr diag::Error callback_mismatch{"callback-mismatch", "'{}' needs a function of the form '{}' here"};

std::string_view quoted(Context& context, std::string_view text) {
    return diag::format_text(context.arena, "'{}'", text);
}

bool has_shape(const Function& function, const CallbackShape& shape) {
    if (function.return_type != shape.result || function.parameters.size() != shape.parameters.size()) {
        return false;
    }
    for (size_t index = 0; index < shape.parameters.size(); ++index) {
        const Variable& parameter = *function.parameters[index];
        const Type* wanted = shape.parameters[index];
        const bool fits = wanted != nullptr ? same_type(parameter.type, wanted) : parameter.type->is_reference();
        if (!fits || !parameter.qualifiers.has(Modifier::Const)) {
            return false;
        }
    }
    return true;
}

std::string_view spell_shape(Context& context, std::string_view name, const CallbackShape& shape) {
    std::string_view list;
    for (const Type* parameter : shape.parameters) {
        const std::string_view type = parameter != nullptr ? context.spell(parameter) : "BufferReference";
        list = diag::format_text(context.arena, "{}{}const in {}", list, list.empty() ? "" : ", ", type);
    }
    return diag::format_text(context.arena, "{} {}({})", context.spell(shape.result), name, list);
}

bool is_shared(const Expression* expression) {
    const Variable* root = root_variable(expression);
    return root != nullptr && root->qualifiers.storage == Storage::Shared;
}

}  // namespace

bool is_in_buffer(const Expression* expression) {
    for (; expression != nullptr; expression = access_base(expression)) {
        const auto* selection = expression->get_if<MemberExpression>();
        if (selection != nullptr && selection->member().qualifiers.storage == Storage::Buffer) {
            return true;
        }
    }
    return false;
}

void CooperativeArguments::expect(bool holds, std::string_view rule) {
    expect_of(next_ - 1, holds, rule);
}

void CooperativeArguments::expect_of(size_t index, bool holds, std::string_view rule) {
    if (is_sound_ && !holds) {
        context_.report(cooperative_rule, arguments_[index]->span, name_.text, rule);
        is_sound_ = false;
    }
}

const Expression* CooperativeArguments::next(std::string_view wanted) {
    if (is_sound_ && next_ == arguments_.size()) {
        context_.report(missing_cooperative_argument, span_, name_.text, next_ + 1, wanted);
        is_sound_ = false;
    }
    return is_sound_ ? arguments_[next_++] : poison();
}

void CooperativeArguments::mismatch(const Expression& argument, std::string_view wanted) {
    if (is_sound_) {
        const bool is_function = argument.kind == ExpressionKind::FunctionName;
        const std::string_view given = is_function ? "a function" : quoted(context_, context_.spell(argument.type));
        context_.report(cooperative_argument, argument.span, next_, name_.text, wanted, given);
        is_sound_ = false;
    }
}

const Expression* CooperativeArguments::pass(const Expression* argument) {
    is_sound_ = is_sound_ && !argument->is_error();
    passed_.push_back(context_.arena, argument);
    return argument;
}

const Expression* CooperativeArguments::poison() {
    return make_error(context_, span_);
}

const Type* CooperativeArguments::take_parameterized(TypeKind kind, Direction direction) {
    const std::string_view wanted = diag::format_text(context_.arena, "a '{}'", parameterized_word(kind));
    const Expression* argument = next(wanted);
    if (argument->type->kind != kind) {
        mismatch(*argument, wanted);
        return error_type();
    }
    return pass(pass_argument(context_, argument, argument->type, direction))->type;
}

const Expression* CooperativeArguments::take_value(const Type* type) {
    const std::string_view wanted = quoted(context_, context_.spell(type));
    const Expression* argument = next(wanted);
    if (!converts_implicitly(context_.language, argument->type, type)) {
        mismatch(*argument, wanted);
    }
    return is_sound_ ? pass(pass_argument(context_, argument, type, Direction::In)) : poison();
}

void CooperativeArguments::take_word() {
    const Type* signed_word = numeric_type(ScalarKind::Int32);
    const bool is_signed = !rest().empty() && rest()[0]->type == signed_word;
    const Expression* value = take_value(is_signed ? signed_word : numeric_type(ScalarKind::Uint32));
    if (is_sound_) {
        passed_.back() = convert_components(context_, value, ScalarKind::Uint32);
    }
}

uint32_t CooperativeArguments::take_constant(Constness least) {
    const Expression* value = take_value(numeric_type(ScalarKind::Int32));
    const bool is_specialized = value->constness == Constness::Specialization;
    expect(value->constness >= least,
           is_specialized ? "cannot take a specialization constant here" : "needs a constant expression here");
    return is_sound_ ? static_cast<uint32_t>(default_value(context_, *value).components[0].bits) : 0;
}

const Expression* CooperativeArguments::take_element(Direction direction) {
    const Expression* array = next("an array");
    if (!array->type->is_array()) {
        mismatch(*array, "an array");
    }
    expect(is_in_buffer(array) || is_shared(array), "needs an array in a buffer or in shared memory");
    const Expression* index = take_value(numeric_type(ScalarKind::Uint32));
    if (!is_sound_) {
        return poison();
    }
    passed_.pop_back();
    // To keep glslc's offsets, this index does not size an array that has no size yet.
    auto* element = make_node<IndexExpression>(context_, array->type->element, join(array->span, index->span));
    element->base = array;
    element->index = index;
    add_operand(*element, *array);
    add_operand(*element, *index);
    const bool is_allowed =
        direction == Direction::In ? check_read(context_, element) : check_write(context_, element, "store to");
    return pass(is_allowed ? element : poison());
}

void CooperativeArguments::take_function(const CallbackShape& shape) {
    const Expression* argument = next("the name of a function");
    const auto* name = argument->get_if<FunctionNameExpression>();
    if (name == nullptr) {
        mismatch(*argument, "the name of a function");
        return;
    }
    Function* function = name->function;
    while (function != nullptr && !has_shape(*function, shape)) {
        function = function->next_overload;
    }
    if (function == nullptr) {
        const Identifier& declared = name->function->name;
        const std::string_view form = spell_shape(context_, declared.text, shape);
        note_declaration(context_.report(callback_mismatch, name->span, name_.text, form), declared);
        is_sound_ = false;
        return;
    }
    ArenaVector<CallSite>& calls = context_.function != nullptr ? context_.function->calls : context_.initializer_calls;
    calls.push_back(context_.arena, {.callee = function, .span = name->span});
    FunctionNameExpression* chosen = context_.arena.make(*name);
    chosen->function = function;
    pass(chosen);
}

const Expression* CooperativeArguments::finish(Intrinsic intrinsic, const Type* result) {
    if (is_sound_ && !rest().empty()) {
        context_.report(extra_cooperative_argument, rest()[0]->span, name_.text, next_);
        is_sound_ = false;
    }
    if (!is_sound_ || result->is_error()) {
        abandon_arguments(arguments_);
        return poison();
    }
    auto* call = make_node<BuiltinCallExpression>(context_, result, span_);
    const std::span<const Type*> types = context_.arena.make_array<const Type*>(passed_.size());
    for (size_t index = 0; index < types.size(); ++index) {
        types[index] = passed_[index]->type;
        add_operand(*call, *passed_[index]);
    }
    call->intrinsic = intrinsic;
    call->arguments = passed_.span();
    call->parameter_types = types;
    call->constness = Constness::Runtime;
    call->has_side_effects = call->has_side_effects || result->is_void();
    return finish_node(context_, call);
}

}  // namespace sheen::front
