// The forms of a pipeline program's `main`, and the code that runs before and after it.

#include "front/sksl/pipeline_main.h"

#include "front/builtins/builtin_variable.h"
#include "front/check/calls.h"
#include "front/check/expressions.h"
#include "front/check/names.h"
#include "front/check/nodes.h"
#include "front/check/statements.h"
#include "front/interface/builtin_variables.h"
#include "front/sksl/coercion.h"
#include "front/sksl/pipeline.h"

namespace sheen::front::sksl {
namespace {

constexpr diag::Error pipeline_main{"sksl-pipeline-main", "the 'main' of a {} program must {}"};
constexpr diag::Error adjust_type{"sksl-adjust-type", "'sk_RTAdjust' must be a 'float4', not '{}'"};

bool is_float_vector(const Type* type, unsigned size) {
    return type->is_vector() && type->scalar == ScalarKind::Float32 && type->rows == size;
}

bool takes_position(const Function& main) {
    if (main.parameters.size() != 1) {
        return false;
    }
    const Variable& parameter = *main.parameters[0];
    return parameter.type->is_error() || (parameter.type == numeric_type(ScalarKind::Float32, 2) &&
                                          parameter.qualifiers.storage == Storage::InParameter);
}

/// The one word of SPIR-V's input or output mask.
const Expression* make_mask_word(Context& context, Storage direction, Span span) {
    const Type* type =
        array_type(context.arena, numeric_type(ScalarKind::Int32), {.kind = LengthKind::Literal, .value = 1});
    const Identifier name =
        make_identifier(context, direction == Storage::Input ? "gl_SampleMaskIn" : "gl_SampleMask", span);
    Variable* mask = add_builtin_global(
        context, name, type,
        {.storage = direction, .precision = Precision::High, .builtin = BuiltinVariable::SampleMask});
    mask->is_read = direction == Storage::Input;
    return check_index(context, make_variable_use(context, *mask, span),
                       make_scalar_constant(context, ScalarKind::Int32, {}, span), span);
}

/// Makes the statements of an entry point, as the checker would for source text at `span`.
class EntryBuilder {
public:
    EntryBuilder(Context& context, Span span) : context_(context), span_(span) {}

    void call(Function& main) {
        const Expression* position = main.parameters.empty() ? nullptr : select(named("sk_FragCoord"), "xy");
        const Expression* result = make_user_call(context_, main, {&position, main.parameters.size()}, span_);
        if (main.return_type->is_void()) {
            add(result);
        } else {
            assign(named("sk_FragColor"), result);
        }
    }

    /// From the device's pixels to clip space: `sk_RTAdjust` has a scale and an offset for x, and then for y.
    void adjust_position() {
        const Expression* position = named("sk_Position");
        const Expression* adjust = named("sk_RTAdjust");
        const Expression* scaled = combine(BinaryOperator::Multiply, select(position, "xy"), select(adjust, "xz"));
        const Expression* shift = combine(BinaryOperator::Multiply, select(position, "ww"), select(adjust, "yw"));
        assign(select(position, "xy"), combine(BinaryOperator::Add, scaled, shift));
        assign(select(position, "z"), make_scalar_constant(context_, ScalarKind::Float32, {}, span_));
    }

    void write_sample_mask() {
        assign(make_mask_word(context_, Storage::Output, span_), named("sk_SampleMask"));
    }

    const BlockStatement* finish() {
        auto* body = make_statement<BlockStatement>(context_, span_);
        body->statements = statements_.span();
        return body;
    }

    const Expression* named(std::string_view name) {
        return check_name(context_, make_identifier(context_, name, span_));
    }

private:
    const Expression* select(const Expression* base, std::string_view letters) {
        return check_selection(context_, base, make_identifier(context_, letters, span_));
    }

    const Expression* combine(BinaryOperator operation, const Expression* left, const Expression* right) {
        return check_binary(context_, operation, left, right, span_);
    }

    void assign(const Expression* target, const Expression* value) {
        const bool is_same_shape = !target->is_error() && target->type->rows == value->type->rows;
        add(check_assignment(context_, target, is_same_shape ? cast(context_, value, target->type) : value, span_));
    }

    void add(const Expression* expression) {
        auto* statement = make_statement<ExpressionStatement>(context_, span_);
        statement->expression = expression;
        statements_.push_back(context_.arena, statement);
    }

    Context& context_;
    Span span_;
    ArenaVector<const Statement*> statements_;
};

const Symbol* find_variable(Context& context, std::string_view name) {
    const Symbol* symbol = context.scopes.find(context.names.intern(name));
    return symbol != nullptr && symbol->variable != nullptr ? symbol : nullptr;
}

bool needs_adjusted_position(Context& context) {
    const Symbol* adjust = find_variable(context, "sk_RTAdjust");
    if (adjust == nullptr) {
        return false;
    }
    const Type* type = EntryBuilder(context, adjust->name.span).named("sk_RTAdjust")->type;
    if (type != numeric_type(ScalarKind::Float32, 4)) {
        context.report(adjust_type, adjust->name.span, context.spell(type));
        return false;
    }
    return context.language.stage == ShaderStage::Vertex && find_variable(context, "sk_Position") != nullptr;
}

}  // namespace

Variable* make_sample_mask(Context& context, const Identifier& name, Storage direction) {
    const Type* type = numeric_type(ScalarKind::Uint32);
    Variable* mask =
        add_builtin_global(context, name, type, {.storage = Storage::Global, .precision = Precision::High});
    if (direction == Storage::Input) {
        mask->qualifiers.modifiers.add(Modifier::Const);
        mask->initializer = cast(context, make_mask_word(context, direction, name.span), type);
    } else {
        mask->initializer = make_scalar_constant(context, type->scalar, {UINT32_MAX}, name.span);
    }
    return mask;
}

void check_pipeline_main(Context& context, const Function& main) {
    const ShaderStage stage = context.language.stage;
    const Type* result = main.return_type;
    const bool returns_nothing = result->is_void() || result->is_error();
    std::string_view fault;
    if (stage != ShaderStage::Fragment) {
        fault = returns_nothing && main.parameters.empty() ? "" : "be 'void main()'";
    } else if (!returns_nothing && !is_float_vector(result, 4)) {
        fault = "return 'void', 'half4' or 'float4'";
    } else if (!main.parameters.empty() && !takes_position(main)) {
        fault = "take nothing, or its position as one 'float2'";
    }
    if (!fault.empty()) {
        context.report(pipeline_main, main.name.span, describe(stage), fault);
    }
}

void complete_entry_point(Context& context) {
    Unit& unit = context.unit;
    if (unit.entry_point == nullptr || context.diagnostics.has_errors()) {
        return;
    }
    Function& main = *unit.functions[unit.entry_point->index];
    const bool adjusts = needs_adjusted_position(context);
    const Symbol* mask = find_variable(context, "sk_SampleMask");
    const bool writes_mask = mask != nullptr && mask->variable->is_written;
    if (!adjusts && !writes_mask && main.parameters.empty() && main.return_type->is_void()) {
        return;
    }
    Function* entry = context.arena.make(Function{.name = main.name, .return_type = void_type()});
    context.function = entry;
    EntryBuilder builder(context, main.name.span);
    builder.call(main);
    if (adjusts) {
        builder.adjust_position();
    }
    if (writes_mask) {
        builder.write_sample_mask();
    }
    entry->body = builder.finish();
    context.function = nullptr;

    main.name = make_identifier(context, "sk_main", main.name.span);
    entry->index = unit.functions.size();
    unit.functions.push_back(context.arena, entry);
    unit.reachable_functions.push_back(context.arena, entry);
    unit.entry_point = entry;
}

}  // namespace sheen::front::sksl
