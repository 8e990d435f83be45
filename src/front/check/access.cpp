#include "front/check/access.h"

#include "front/interface/interface.h"
#include "front/webgl/restrictions.h"

namespace sheen::front {
namespace {

constexpr EnumSet<ExpressionKind, uint32_t> may_name_memory = {ExpressionKind::Variable, ExpressionKind::Unary,
                                                               ExpressionKind::Index, ExpressionKind::Member,
                                                               ExpressionKind::Swizzle};

constexpr diag::Error read_of_mesh_output{"read-of-mesh-output", "a mesh shader cannot read its output '{}'"};
constexpr diag::Error read_of_write_only{"read-of-write-only", "cannot read '{}', which is 'writeonly'"};
constexpr diag::Error not_an_l_value{"not-an-l-value", "cannot {} this expression: it is a value, not a variable"};
constexpr diag::Error write_to_read_only{"write-to-read-only", "cannot {} '{}', which is {}"};
constexpr diag::Error write_to_repeated_swizzle{"write-to-repeated-swizzle",
                                                "cannot {} a swizzle that repeats a component"};
constexpr diag::Lint write_only_ignored{"write-only-ignored", "'{}' is read here, so its 'writeonly' is ignored"};
constexpr diag::Warning read_only_ignored{"read-only-ignored",
                                          "'{}' is written through a reference, so its block's 'readonly' is ignored"};

/// The name that the user knows the accessed memory by: the variable's, or that of a block's member.
const Identifier& accessed_name(const Expression* expression) {
    const Identifier* name = nullptr;
    for (; access_base(expression) != nullptr; expression = access_base(expression)) {
        if (const auto* selection = expression->get_if<MemberExpression>()) {
            name = &selection->member().name;
        }
    }
    return name != nullptr && is_block(expression->type) ? *name : expression->as<VariableExpression>().variable->name;
}

/// Why `variable` cannot be written through `expression`, or nothing if it can.
std::string_view reason_against_writing(const Context& context, const Variable& variable,
                                        const Expression* expression) {
    const Modifiers modifiers = access_modifiers(expression);
    if (modifiers.has(Modifier::Const)) {
        return "'const'";
    }
    switch (variable.qualifiers.storage) {
        case Storage::Input:
            return "an input";
        case Storage::Uniform:
            return "a uniform";
        case Storage::PushConstant:
            return "a push constant";
        case Storage::ShaderRecord:
            return "in a shader record";
        case Storage::HitAttribute:
            return context.language.stage == ShaderStage::Intersection
                       ? ""
                       : "a hit attribute; only an intersection shader writes those";
        case Storage::TaskPayload:
            return context.language.stage == ShaderStage::Mesh ? "the task shader's payload" : "";
        default:
            break;
    }
    if (!expression->type->has_components() && contents_of(expression->type).has(Content::Opaque)) {
        return "of an opaque type";
    }
    // On a variable that holds a reference, `readonly` speaks of what it refers to.
    const bool holds_reference = innermost_element(variable.type)->is_reference();
    return modifiers.has(Modifier::ReadOnly) && !holds_reference ? "'readonly'" : "";
}

bool repeats_a_component(const Expression* expression) {
    for (; expression != nullptr; expression = access_base(expression)) {
        const auto* swizzle = expression->get_if<SwizzleExpression>();
        if (swizzle != nullptr && swizzle->repeats_a_component) {
            return true;
        }
    }
    return false;
}

void report_write_to_value(Context& context, const Expression* expression, std::string_view action) {
    const Expression* root = expression;
    while (access_base(root) != nullptr) {
        root = access_base(root);
    }
    const auto* constant = root->get_if<ConstantExpression>();
    if (constant == nullptr || constant->origin == nullptr) {
        context.report(not_an_l_value, expression->span, action);
        return;
    }
    const Identifier& name = constant->origin->name;
    note_declaration(context.report(write_to_read_only, expression->span, action, name.text, "'const'"), name);
}

bool check_is_not_write_only(Context& context, const Expression* expression) {
    if (!access_modifiers(expression).has(Modifier::WriteOnly)) {
        return true;
    }
    const Identifier& name = accessed_name(expression);
    note_declaration(context.report(read_of_write_only, expression->span, name.text), name);
    return false;
}

/// GL_EXT_buffer_reference leaves the qualifiers of a block to its instance, and glslc lets such a write pass. The
/// member must then not be declared as one that is never written.
void waive_read_only(Context& context, const Expression* expression) {
    for (; expression != nullptr; expression = access_base(expression)) {
        const auto* selection = expression->get_if<MemberExpression>();
        if (selection != nullptr && selection->base->type->structure->is_read_only_reference &&
            selection->member().qualifiers.has(Modifier::ReadOnly)) {
            context.report(read_only_ignored, selection->span, selection->member().name.text);
            selection->member().qualifiers.modifiers.remove(Modifier::ReadOnly);
        }
    }
}

void waive_write_only(const Expression* expression) {
    for (; expression != nullptr; expression = access_base(expression)) {
        if (const auto* selection = expression->get_if<MemberExpression>()) {
            selection->member().qualifiers.modifiers.remove(Modifier::WriteOnly);
        } else if (const auto* root = expression->get_if<VariableExpression>()) {
            root->variable->qualifiers.modifiers.remove(Modifier::WriteOnly);
        }
    }
}

bool check_write_through_reference(Context& context, const Expression* expression, std::string_view action) {
    waive_read_only(context, expression);
    if (access_modifiers(expression).has(Modifier::ReadOnly)) {
        const Identifier& name = accessed_name(expression);
        note_declaration(context.report(write_to_read_only, expression->span, action, name.text, "'readonly'"), name);
        return false;
    }
    if (repeats_a_component(expression)) {
        context.report(write_to_repeated_swizzle, expression->span, action);
        return false;
    }
    return true;
}

}  // namespace

void note_declaration(const diag::Report& report, const Identifier& name) {
    if (name.span && !name.text.starts_with("gl_")) {
        report.note(name.span, "'{}' is declared here", name.text);
    }
}

bool check_read(Context& context, const Expression* expression) {
    if (!may_name_memory.has(expression->kind)) {
        return true;
    }
    Variable* variable = root_variable(expression);
    if (variable == nullptr) {
        return root_reference(expression) == nullptr || check_is_not_write_only(context, expression);
    }
    variable->is_read = true;
    const Storage storage = variable->qualifiers.storage;
    if (storage == Storage::Local && !variable->is_written && variable->initializer == nullptr &&
        context.diagnostics.wants_lints()) {
        context.early_reads.push_back(context.arena, {variable, expression->span});
    }
    if (storage == Storage::Output && context.language.stage == ShaderStage::Mesh) {
        context.report(read_of_mesh_output, expression->span, accessed_name(expression).text)
            .note({}, "Vulkan forbids it; keep the value in a local variable too");
        return false;
    }
    // On an image, `writeonly` speaks of the texels and not of the handle.
    return storage != Storage::Buffer || check_is_not_write_only(context, expression);
}

bool check_tolerated_read(Context& context, const Expression* expression) {
    const Variable* variable = root_variable(expression);
    const bool is_in_buffer =
        variable != nullptr ? variable->qualifiers.storage == Storage::Buffer : root_reference(expression) != nullptr;
    if (is_in_buffer && context.language.has_spirv_rules() && access_modifiers(expression).has(Modifier::WriteOnly)) {
        context.report(write_only_ignored, expression->span, accessed_name(expression).text);
        waive_write_only(expression);
    }
    return check_read(context, expression);
}

bool check_write(Context& context, const Expression* expression, std::string_view action) {
    if (expression->is_error()) {
        return false;
    }
    if (expression->kind == ExpressionKind::Unary) {
        context.report(not_an_l_value, expression->span, action);
        return false;
    }
    Variable* variable = root_variable(expression);
    if (variable == nullptr) {
        if (root_reference(expression) != nullptr) {
            return check_write_through_reference(context, expression, action);
        }
        report_write_to_value(context, expression, action);
        return false;
    }
    variable->is_written = true;
    if (const std::string_view reason = reason_against_writing(context, *variable, expression); !reason.empty()) {
        const Identifier& name = accessed_name(expression);
        note_declaration(context.report(write_to_read_only, expression->span, action, name.text, reason), name);
        return false;
    }
    if (repeats_a_component(expression)) {
        context.report(write_to_repeated_swizzle, expression->span, action);
        return false;
    }
    if (!context.loop_indices.empty() && !check_restricted_write(context, *variable, expression->span)) {
        return false;
    }
    return variable->qualifiers.storage != Storage::Output || check_output_write(context, *expression);
}

void note_use(const Expression* expression) {
    if (Variable* variable = root_variable(expression)) {
        variable->is_read = true;
    }
}

}  // namespace sheen::front
