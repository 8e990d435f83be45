#include "front/interface/builtin_colors.h"

#include "front/check/nodes.h"
#include "front/interface/builtin_state.h"
#include "front/interface/builtin_variables.h"
#include "front/interface/state.h"

namespace sheen::front {
namespace {

constexpr diag::Error mixed_color_outputs{"mixed-color-outputs", "a shader cannot write both '{}' and '{}'"};

constexpr BuiltinVariable color_outputs[] = {BuiltinVariable::FragColor, BuiltinVariable::SecondaryFragColor,
                                             BuiltinVariable::FragData, BuiltinVariable::SecondaryFragData};

/// A shader writes its colors in only one of these ways.
enum class Family : uint8_t { Declared, Color, Data };

Family family_of(const Variable& output) {
    switch (output.qualifiers.builtin) {
        case BuiltinVariable::FragColor:
        case BuiltinVariable::SecondaryFragColor:
            return Family::Color;
        case BuiltinVariable::FragData:
        case BuiltinVariable::SecondaryFragData:
            return Family::Data;
        default:
            return Family::Declared;
    }
}

bool is_color_output(const Variable& variable) {
    const Qualifiers& qualifiers = variable.qualifiers;
    return qualifiers.storage == Storage::Output &&
           (qualifiers.builtin == BuiltinVariable::None || family_of(variable) != Family::Declared);
}

void make_private(Context& context, Variable& output) {
    if (family_of(output) != Family::Declared) {
        output.name = make_identifier(context, output.name.text.substr(builtin_prefix.size()), output.name.span);
    }
    output.qualifiers = {.storage = Storage::Global, .precision = output.qualifiers.precision};
}

/// An output that is named but never written would take the place of one that is.
void drop_other_families(Context& context) {
    const Variable* kept = context.interface_state->first_color_written;
    for (Variable* variable : context.unit.globals) {
        if (!is_color_output(*variable)) {
            continue;
        }
        kept = kept != nullptr ? kept : variable;
        const bool is_placed = static_cast<bool>(variable->qualifiers.layout.location);
        if (family_of(*variable) != family_of(*kept) && is_placed) {
            make_private(context, *variable);
        }
    }
}

/// Every element of an output goes to its draw buffer, whether or not it has been given a value.
void trim_array(const Language& language, const StandIn& output) {
    if (output.variable == nullptr || !output.variable->type->is_array() || !output.array.is_only_indexed()) {
        return;
    }
    const bool has_one_buffer = language.is_webgl() && !language.enabled.has(Extension::EXT_draw_buffers);
    if (!output.array.has_variable_index || has_one_buffer) {
        output.variable->type->length->value = output.array.needed_length;
    }
}

template <typename Node>
Node* make_runtime_node(Context& context, const Type* type, Span span) {
    Node* node = make_node<Node>(context, type, span);
    node->constness = Constness::Runtime;
    return node;
}

const Expression* name_variable(Context& context, Variable& variable) {
    auto* use = make_runtime_node<VariableExpression>(context, variable.type, variable.name.span);
    use->variable = &variable;
    use->precision = variable.qualifiers.precision;
    return use;
}

const Statement* make_statement(Context& context, Expression& expression) {
    expression.has_side_effects = true;
    return context.arena.make(
        ExpressionStatement{{.kind = StatementKind::Expression, .span = expression.span}, &expression});
}

/// `data[position] = color;`
const Statement* make_copy(Context& context, Variable& data, uint32_t position, Variable& color) {
    const Span span = color.name.span;
    auto* element = make_runtime_node<IndexExpression>(context, color.type, span);
    element->base = name_variable(context, data);
    element->index = make_scalar_constant(context, ScalarKind::Int32, Scalar::from_signed(position), span);
    element->precision = color.qualifiers.precision;
    auto* copy = make_runtime_node<AssignmentExpression>(context, color.type, span);
    copy->target = element;
    copy->value = name_variable(context, color);
    copy->precision = color.qualifiers.precision;
    return make_statement(context, *copy);
}

/// Moves the body of `entry_point` into a function of its own, and gives the statement that calls that.
const Statement* move_body(Context& context, Function& entry_point) {
    const Span span = entry_point.name.span;
    Function* moved = context.arena.make(entry_point);
    moved->name = make_identifier(context, "shade", span);
    moved->next_overload = nullptr;
    moved->index = context.unit.functions.size();
    context.unit.functions.push_back(context.arena, moved);
    entry_point.calls = {};
    entry_point.calls.push_back(context.arena, {.callee = moved, .span = span});
    auto* call = make_runtime_node<CallExpression>(context, void_type(), span);
    call->function = moved;
    return make_statement(context, *call);
}

/// With GL_EXT_draw_buffers, `gl_FragColor` goes to every draw buffer.
void broadcast(Context& context, Variable& color) {
    Function* entry_point = context.overloads.get(context.names.intern("main"));
    if (entry_point == nullptr || entry_point->body == nullptr) {
        return;
    }
    const Type* type = make_builtin_type(context, {.rows = 4, .length = BuiltinLength::DrawBuffers});
    Variable& data =
        *add_builtin_global(context, make_identifier(context, "gl_FragData", color.name.span), type, color.qualifiers);
    data.qualifiers.builtin = BuiltinVariable::None;
    data.is_written = true;
    color.is_read = true;
    make_private(context, color);

    ArenaVector<const Statement*> statements;
    statements.push_back(context.arena, move_body(context, *entry_point));
    for (uint32_t position = 0; position < type->length->value; ++position) {
        statements.push_back(context.arena, make_copy(context, data, position, color));
    }
    BlockStatement* body = context.arena.make(*entry_point->body);
    body->statements = statements.span();
    entry_point->body = body;
}

bool needs_broadcast(Context& context, const Variable* color) {
    return color != nullptr && color->is_written && context.language.enabled.has(Extension::EXT_draw_buffers) &&
           context.resource_limits.max_draw_buffers > 1 &&
           stand_in(context, Storage::Output, BuiltinVariable::SecondaryFragColor).variable == nullptr;
}

}  // namespace

void declare_color_output(Context& context, Variable& variable) {
    const BuiltinVariable meaning = variable.qualifiers.builtin;
    stand_in(context, Storage::Output, meaning).variable = &variable;
    variable.qualifiers.layout.location = 0;
    if (meaning == BuiltinVariable::SecondaryFragColor || meaning == BuiltinVariable::SecondaryFragData) {
        variable.qualifiers.layout.index = 1;
    }
    if (context.language.has_spirv_rules()) {
        context.interface_state->varyings.push_back(context.arena, &variable);
    }
}

bool check_color_write(Context& context, const Expression& target, const Variable& root) {
    InterfaceState& state = *context.interface_state;
    if (!is_color_output(root)) {
        return true;
    }
    if (state.first_color_written == nullptr) {
        state.first_color_written = &root;
    }
    const Variable& first = *state.first_color_written;
    if (family_of(root) == family_of(first) || state.has_mixed_color_outputs) {
        return true;
    }
    state.has_mixed_color_outputs = true;
    context.report(mixed_color_outputs, target.span, display_name(first).text, display_name(root).text);
    return false;
}

void finish_color_outputs(Context& context) {
    const Language& language = context.language;
    if (language.has_spirv_rules() || language.stage != ShaderStage::Fragment || context.diagnostics.has_errors()) {
        return;
    }
    drop_other_families(context);
    for (const BuiltinVariable meaning : color_outputs) {
        trim_array(language, stand_in(context, Storage::Output, meaning));
    }
    Variable* color = stand_in(context, Storage::Output, BuiltinVariable::FragColor).variable;
    if (needs_broadcast(context, color)) {
        broadcast(context, *color);
    }
}

}  // namespace sheen::front
