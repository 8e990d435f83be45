#include "front/interface/builtin_variables.h"

#include <algorithm>

#include "front/builtins/compatibility_table.h"
#include "front/builtins/intrinsic.h"
#include "front/check/declarations.h"
#include "front/check/names.h"
#include "front/check/nodes.h"
#include "front/interface/builtin_blocks.h"
#include "front/interface/builtin_colors.h"
#include "front/interface/builtin_state.h"
#include "front/interface/builtin_varyings.h"
#include "front/interface/interface.h"
#include "front/interface/per_vertex_arrays.h"
#include "front/interface/state.h"
#include "front/sksl/pipeline.h"

namespace sheen::front {
namespace {

constexpr diag::Error builtin_renamed{"builtin-renamed", "'{}' does not exist under {} rules; use '{}'"};
constexpr diag::Error builtin_named_twice{"builtin-named-twice",
                                          "'{}' and '{}' are one input with two types; use only one of them"};
constexpr diag::Error builtin_left_out{"builtin-left-out", "'{}' is not among the members of the redeclared '{}'"};
constexpr diag::Error workgroup_size_unknown{
    "workgroup-size-unknown", "'gl_WorkGroupSize' has no value before a 'layout(local_size_x = ...) in;'"};

/// An array has an element even where its limit is zero.
uint32_t at_least_one(int32_t limit) {
    return static_cast<uint32_t>(std::max(limit, 1));
}

uint32_t length_of(const ResourceLimits& limits, BuiltinLength length) {
    switch (length) {
        case BuiltinLength::Two:
            return 2;
        case BuiltinLength::Three:
            return 3;
        case BuiltinLength::Four:
            return 4;
        case BuiltinLength::SampleWords:
            return (at_least_one(limits.max_samples) + 31) / 32;
        case BuiltinLength::DrawBuffers:
            return at_least_one(limits.max_draw_buffers);
        case BuiltinLength::DualSourceDrawBuffers:
            return at_least_one(limits.max_dual_source_draw_buffers_ext);
        case BuiltinLength::TextureCoords:
            return at_least_one(limits.max_texture_coords);
        case BuiltinLength::TextureUnits:
            return at_least_one(limits.max_texture_units);
        case BuiltinLength::Lights:
            return at_least_one(limits.max_lights);
        case BuiltinLength::ClipPlanes:
            return at_least_one(limits.max_clip_planes);
        default:
            return 0;
    }
}

Symbol* bind_variable(Context& context, const Identifier& name, Variable* variable) {
    return context.scopes.bind_builtin({.kind = SymbolKind::Variable, .name = name, .variable = variable});
}

Symbol* bind_poison(Context& context, const Identifier& name) {
    declare_poison(context, name);
    return context.scopes.find(name.id);
}

Variable* add_constant(Context& context, const Identifier& name, const BuiltinType& builtin_type,
                       std::span<const Scalar> components) {
    Qualifiers qualifiers = make_builtin_qualifiers(context, Storage::Global, builtin_type, BuiltinVariable::None);
    qualifiers.modifiers.add(Modifier::Const);
    const Type* type = make_builtin_type(context, builtin_type);
    ConstantExpression* value = make_constant(context, type, {context.arena.copy(components)}, name.span);
    value->precision = qualifiers.precision;
    Variable* variable = add_builtin_global(context, name, type, qualifiers);
    variable->constness = Constness::Constant;
    variable->initializer = value;
    return variable;
}

Symbol* bind_limit(Context& context, const Identifier& name, const BuiltinConstantRow& row) {
    if (!require_builtin_name(context, row.gate.in(context.language), name)) {
        return bind_poison(context, name);
    }
    if (row.components[0] == nullptr) {
        Scalar value[] = {Scalar::from_signed(row.value)};
        return bind_variable(context, name, add_constant(context, name, {row.scalar}, value));
    }
    const uint8_t rows = row.components[1] == nullptr ? 1 : 3;
    Scalar components[3];
    for (size_t index = 0; index < rows; ++index) {
        components[index] = Scalar::from_signed(context.resource_limits.*row.components[index]);
    }
    const BuiltinType type = {ScalarKind::Int32, rows, {}, rows == 1 ? Precision::Medium : Precision::High};
    return bind_variable(context, name, add_constant(context, name, type, std::span(components, rows)));
}

Symbol* bind_workgroup_size(Context& context, const Identifier& name, const BuiltinVariableRow& row) {
    constexpr LayoutKeys sizes = {LayoutKey::LocalSizeX, LayoutKey::LocalSizeY, LayoutKey::LocalSizeZ};
    constexpr LayoutKeys ids = {LayoutKey::LocalSizeXId, LayoutKey::LocalSizeYId, LayoutKey::LocalSizeZId};
    InterfaceState& state = *context.interface_state;
    if (!state.stage_settings.has_any(sizes | ids)) {
        if (!state.stage_settings.has_errors()) {
            context.report(workgroup_size_unknown, name.span);
        }
        return bind_poison(context, name);
    }
    Scalar components[3];
    for (size_t axis = 0; axis < 3; ++axis) {
        components[axis].bits = context.unit.stage_layout.local_size[axis].value_or(1);
    }
    Variable* variable = add_constant(context, name, row.type, components);
    variable->qualifiers.builtin = row.meaning;
    if (state.stage_settings.has_any(ids)) {
        variable->constness = Constness::Specialization;
        variable->initializer = nullptr;
    }
    state.workgroup_size = variable;
    return bind_variable(context, name, variable);
}

Symbol* bind_vertex_member(Context& context, const Identifier& name, const BuiltinVariableRow& row) {
    Variable& block = builtin_block(context, BuiltinBlockKind::VertexOutputs, name.span);
    const std::span<const Member> members = block.type->structure->members;
    for (uint32_t index = 0; index < members.size(); ++index) {
        if (members[index].qualifiers.builtin == row.meaning) {
            return context.scopes.bind_builtin(
                {.kind = SymbolKind::BlockMember, .name = name, .variable = &block, .member = index});
        }
    }
    report_left_out(context, name, per_vertex_block_name, context.interface_state->builtin_outputs.redeclaration);
    return bind_poison(context, name);
}

/// A module may declare each built-in once, but an extension can give it a second name, such as `gl_DrawIDARB`.
Variable* find_other_name(const Context& context, const Qualifiers& qualifiers) {
    // The two names of a subgroup's mask differ in type, and lowering joins them.
    const bool is_mask =
        qualifiers.builtin >= BuiltinVariable::SubgroupEqMask && qualifiers.builtin <= BuiltinVariable::SubgroupLtMask;
    if (qualifiers.builtin == BuiltinVariable::None || is_mask) {
        return nullptr;
    }
    for (Variable* variable : context.unit.globals) {
        if (variable->qualifiers.builtin == qualifiers.builtin && variable->qualifiers.storage == qualifiers.storage) {
            return variable;
        }
    }
    return nullptr;
}

Symbol* bind_varying(Context& context, const Identifier& name, const BuiltinVariableRow& row) {
    const bool is_input = row.form == BuiltinForm::Input || row.form == BuiltinForm::PatchInput;
    Qualifiers qualifiers =
        make_builtin_qualifiers(context, is_input ? Storage::Input : Storage::Output, row.type, row.meaning);
    if (row.form == BuiltinForm::PatchInput || row.form == BuiltinForm::PatchOutput) {
        qualifiers.modifiers.add(Modifier::Patch);
    }
    if (is_input && context.language.stage == ShaderStage::Fragment && is_integer(row.type.scalar)) {
        qualifiers.modifiers.add(Modifier::Flat);
    }
    const Type* type = make_builtin_type(context, row.type);
    if (Variable* other = find_other_name(context, qualifiers)) {
        if (same_type(other->type, type)) {
            return bind_variable(context, name, other);
        }
        context.report(builtin_named_twice, name.span, name.text, other->name.text);
        return bind_poison(context, name);
    }
    Variable* variable = add_builtin_global(context, name, type, qualifiers);
    if (row.form == BuiltinForm::MeshIndices) {
        declare_per_vertex_array(context, *variable);
    } else if (row.form == BuiltinForm::ColorOutput) {
        declare_color_output(context, *variable);
    }
    return bind_variable(context, name, variable);
}

Symbol* bind_fixed_varying(Context& context, const Identifier& name, const BuiltinVariableRow& row) {
    Variable* variable = name_fixed_varying(context, name, row);
    return variable != nullptr ? bind_variable(context, name, variable) : bind_poison(context, name);
}

Symbol* bind_uniform(Context& context, const Identifier& name, const BuiltinVariableRow& row) {
    const Qualifiers qualifiers = make_builtin_qualifiers(context, Storage::Uniform, row.type, row.meaning);
    const Type* type = make_builtin_type(context, row.type);
    return bind_variable(context, name, add_builtin_global(context, name, type, qualifiers));
}

/// Vulkan allows one variable for each built-in, so the names of an input share theirs.
Variable* aliased_input(Context& context, const Identifier& name, const BuiltinVariableRow& row) {
    for (Variable* global : context.unit.globals) {
        if (global->qualifiers.builtin == row.meaning) {
            global->name = global->name.id ? global->name : name;
            return global;
        }
    }
    const Qualifiers qualifiers = make_builtin_qualifiers(context, Storage::Input, row.type, row.meaning);
    return add_builtin_global(context, name, make_builtin_type(context, row.type), qualifiers);
}

/// SPIR-V has no such built-in, so it is a `const` global that is computed when the shader starts.
Variable* transposed_input(Context& context, const Identifier& name, const BuiltinVariableRow& row) {
    Variable* input = aliased_input(context, {.span = name.span}, row);
    const Expression* matrix = make_variable_use(context, *input, name.span);
    input->is_read = true;

    const Type* type = numeric_type(row.type.scalar, row.type.columns, row.type.rows);
    auto* call = make_node<BuiltinCallExpression>(context, type, name.span);
    call->intrinsic = Intrinsic::Transpose;
    const Expression* const arguments[] = {matrix};
    call->arguments = context.arena.copy(Expressions(arguments));
    call->parameter_types = {&input->type, 1};
    add_operand(*call, *matrix);

    Variable* variable =
        add_builtin_global(context, name, type, {.storage = Storage::Global, .modifiers = {Modifier::Const}});
    variable->initializer = call;
    // The initialiser of an earlier global may call the function that names it.
    ArenaVector<Variable*>& globals = context.unit.globals;
    std::rotate(globals.begin(), globals.end() - 1, globals.end());
    return variable;
}

/// What the other API calls the same thing, or nearly so (GL_KHR_vulkan_glsl, "Built-In Variables").
std::string_view counterpart(BuiltinVariable meaning) {
    switch (meaning) {
        case BuiltinVariable::VertexId:
            return "gl_VertexIndex";
        case BuiltinVariable::InstanceId:
            return "gl_InstanceIndex";
        case BuiltinVariable::VertexIndex:
            return "gl_VertexID";
        case BuiltinVariable::InstanceIndex:
            return "gl_InstanceID";
        default:
            return {};
    }
}

/// The row that this source may use. If there is none, reports what is needed.
const BuiltinVariableRow* choose_row(Context& context, const Identifier& name,
                                     std::span<const BuiltinVariableRow> rows) {
    const Language& language = context.language;
    StageSet stages;
    for (const BuiltinVariableRow& row : rows) {
        stages |= row.gate.stages;
        if (!row.gate.stages.has(language.stage)) {
            continue;
        }
        if (!row.gate.has_rules_of(language) && !counterpart(row.meaning).empty()) {
            const std::string_view rules = language.is_vulkan() ? "Vulkan's" : "OpenGL's";
            context.report(builtin_renamed, name.span, name.text, rules, counterpart(row.meaning));
            return nullptr;
        }
        return require_builtin_name(context, row.gate, name) ? &row : nullptr;
    }
    require_builtin_name(context, always.in(stages), name);
    return nullptr;
}

}  // namespace

Identifier make_identifier(Context& context, std::string_view text, Span span) {
    return {text.empty() ? Name() : context.names.intern(text), span, text};
}

void report_left_out(Context& context, const Identifier& name, std::string_view block, Span redeclaration) {
    context.report(builtin_left_out, name.span, name.text, block).note(redeclaration, "it is redeclared here");
}

Variable* add_builtin_global(Context& context, const Identifier& name, const Type* type, const Qualifiers& qualifiers) {
    Variable* variable = context.unit.make_variable(context.arena, name, type, qualifiers);
    context.unit.globals.push_back(context.arena, variable);
    return variable;
}

bool require_builtin_name(Context& context, const Gate& gate, const Identifier& name) {
    return is_plainly_open(context, gate) ||
           context.require(gate, name.span, diag::format_text(context.arena, "'{}'", name.text));
}

const Type* make_builtin_type(Context& context, const BuiltinType& type) {
    const Type* element = type.structure == BuiltinStruct::None ? numeric_type(type.scalar, type.rows, type.columns)
                                                                : builtin_struct_type(context, type.structure);
    if (type.length == BuiltinLength::NotArray) {
        return element;
    }
    const LengthKind kind = type.length == BuiltinLength::Implicit ? LengthKind::Implicit : LengthKind::Literal;
    return array_type(context.arena, element, {.kind = kind, .value = length_of(context.resource_limits, type.length)});
}

Qualifiers make_builtin_qualifiers(const Context& context, Storage storage, const BuiltinType& type,
                                   BuiltinVariable meaning) {
    Precision precision = context.language.is_es() ? type.es_precision : Precision::None;
    if (type.is_medium_in_essl100 && context.language.version == 100) {
        precision = Precision::Medium;
    }
    return {.storage = storage, .precision = precision, .builtin = meaning};
}

bool is_builtin_variable_name(const Context& context, const Identifier& name) {
    if (context.language.is_sksl()) {
        return false;
    }
    const uint32_t hash = context.names.hash(name.id);
    return !find_builtin_variable_rows(name.text, hash).empty() ||
           find_builtin_constant_row(name.text, hash) != nullptr ||
           (!context.language.has_spirv_rules() && !find_compatibility_variable_rows(name.text, hash).empty());
}

Symbol* find_builtin_variable(Context& context, const Identifier& name) {
    if (context.language.is_sksl()) {
        return sksl::find_sk_variable(context, name);
    }
    const uint32_t hash = context.names.hash(name.id);
    std::span<const BuiltinVariableRow> rows = find_builtin_variable_rows(name.text, hash);
    if (rows.empty()) {
        rows = find_compatibility_variable_rows(name.text, hash);
    }
    if (rows.empty()) {
        const BuiltinConstantRow* constant = find_builtin_constant_row(name.text, hash);
        return constant == nullptr ? nullptr : bind_limit(context, name, *constant);
    }
    const BuiltinVariableRow* row = choose_row(context, name, rows);
    if (row == nullptr) {
        return bind_poison(context, name);
    }
    switch (row->form) {
        case BuiltinForm::VertexMember:
            return bind_vertex_member(context, name, *row);
        case BuiltinForm::VertexInputs:
            return bind_variable(context, name, &builtin_block(context, BuiltinBlockKind::VertexInputs, name.span));
        case BuiltinForm::VertexOutputs:
            return bind_variable(context, name, &builtin_block(context, BuiltinBlockKind::VertexOutputs, name.span));
        case BuiltinForm::MeshPrimitives:
            return bind_variable(context, name, &builtin_block(context, BuiltinBlockKind::PrimitiveOutputs, name.span));
        case BuiltinForm::AliasedInput:
            return bind_variable(context, name, aliased_input(context, name, *row));
        case BuiltinForm::TransposedInput:
            return bind_variable(context, name, transposed_input(context, name, *row));
        case BuiltinForm::FixedVarying:
            return bind_fixed_varying(context, name, *row);
        case BuiltinForm::Uniform:
            return bind_uniform(context, name, *row);
        case BuiltinForm::WorkgroupSize:
            return bind_workgroup_size(context, name, *row);
        default:
            return bind_varying(context, name, *row);
    }
}

void suggest_builtin_variables(const Context& context, SpellingSuggester& suggester) {
    if (context.language.is_sksl()) {
        sksl::suggest_sk_variables(context, suggester);
        return;
    }
    for (const std::span<const BuiltinVariableRow> rows : {builtin_variable_rows(), compatibility_variable_rows()}) {
        for (const BuiltinVariableRow& row : rows) {
            if (context.allows(row.gate)) {
                suggester.consider(row.name.view());
            }
        }
    }
    for (const BuiltinConstantRow& row : builtin_constant_rows()) {
        if (context.allows(row.gate.in(context.language))) {
            suggester.consider(row.name.view());
        }
    }
}

}  // namespace sheen::front
