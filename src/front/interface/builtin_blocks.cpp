#include "front/interface/builtin_blocks.h"

#include "base/spelling.h"
#include "front/builtins/compatibility_table.h"
#include "front/check/declarations.h"
#include "front/dialects/promoted.h"
#include "front/interface/blocks.h"
#include "front/interface/builtin_redeclarations.h"
#include "front/interface/builtin_state.h"
#include "front/interface/builtin_variables.h"
#include "front/interface/builtin_varyings.h"
#include "front/interface/feedback.h"
#include "front/interface/per_vertex_arrays.h"
#include "front/interface/state.h"
#include "front/interface/varyings.h"

namespace sheen::front {
namespace {

constexpr diag::Error no_builtin_block{"no-builtin-block", "a {} shader has no '{}' block called '{}'"};
constexpr diag::Error builtin_block_repeated{"builtin-block-repeated", "'{}' has been redeclared already"};
constexpr diag::Error builtin_block_too_late{"builtin-block-too-late",
                                             "'{}' must be redeclared before any of its members is named"};
constexpr diag::Warning late_patch_redeclaration{
    "late-patch-redeclaration", "'gl_in' keeps all its members, since it has been used before this redeclaration"};
constexpr diag::Error builtin_block_instance{"builtin-block-instance", "this '{}' must have {}"};
constexpr diag::Error builtin_block_member{"builtin-block-member", "'{}' is not a member of '{}'"};

constexpr std::string_view mesh_vertex_block_name = "gl_MeshPerVertexEXT";
constexpr std::string_view mesh_primitive_block_name = "gl_MeshPerPrimitiveEXT";

constexpr Gate block_redeclarations = promoted::or_io_blocks(since(150, 320));
/// glslc asks for more than GLSL 1.50 does.
constexpr Gate spirv_block_redeclarations =
    promoted::or_io_blocks(since(410, 320).or_with(Extension::ARB_separate_shader_objects));

/// An `#extension` line may still come, so a block has the members that one would open, and each use is checked.
/// A cull distance is left out even so: the blocks of a SPIR-V pipeline's stages are to agree with glslc's.
bool may_be_named(const Language& language, const BlockMemberRow& row) {
    if (row.gate.is_open(language)) {
        return true;
    }
    if (row.meaning == BuiltinVariable::CullDistance && language.has_spirv_rules()) {
        return false;
    }
    return row.gate.stages.has(language.stage) && row.gate.first_available_extension(language) != Extension::None;
}

/// What one of the built-in blocks is in this stage.
struct BlockShape {
    BuiltinBlock& state;
    Storage storage;
    std::string_view name;
    std::string_view instance;  ///< Empty where the block has no instance name.
    Modifiers modifiers = {};
    std::span<const BlockMemberRow> rows = vertex_member_rows();
};

BlockShape shape_of(Context& context, BuiltinBlockKind kind) {
    InterfaceState& state = *context.interface_state;
    const ShaderStage stage = context.language.stage;
    if (kind == BuiltinBlockKind::VertexInputs) {
        return {state.builtin_inputs, Storage::Input, per_vertex_block_name, "gl_in"};
    }
    if (stage != ShaderStage::Mesh) {
        const std::string_view instance = stage == ShaderStage::TessellationControl ? "gl_out" : "";
        return {state.builtin_outputs, Storage::Output, per_vertex_block_name, instance};
    }
    if (kind == BuiltinBlockKind::VertexOutputs) {
        return {state.builtin_outputs, Storage::Output, mesh_vertex_block_name, "gl_MeshVerticesEXT"};
    }
    return {state.builtin_primitives, Storage::Output,          mesh_primitive_block_name,
            "gl_MeshPrimitivesEXT",   {Modifier::PerPrimitive}, primitive_member_rows()};
}

BuiltinBlockKind kind_of(const DeclaredBlock& block) {
    if (block.qualifiers.storage == Storage::Input) {
        return BuiltinBlockKind::VertexInputs;
    }
    return block.name.text == mesh_primitive_block_name ? BuiltinBlockKind::PrimitiveOutputs
                                                        : BuiltinBlockKind::VertexOutputs;
}

/// Reports the qualifiers that would change which things the block counts.
void restrict_arraying(Context& context, const BlockShape& shape, Modifiers& modifiers, Span span, const char* part) {
    const Modifiers refused = Modifiers{Modifier::Patch, Modifier::PerPrimitive} - shape.modifiers;
    if (modifiers.has_any(refused)) {
        restrict_modifiers(context, modifiers, Modifiers::all() - refused, span,
                           diag::format_text(context.arena, "{}'{}'", part, shape.name));
    }
}

Member make_member(Context& context, const BlockMemberRow& row, Storage storage, Span span) {
    return {make_identifier(context, row.name.view(), span), make_builtin_type(context, row.type),
            make_builtin_qualifiers(context, storage, row.type, row.meaning)};
}

Variable& make_instance(Context& context, const BlockShape& shape, std::span<Member> members, ArrayLength vertices,
                        Span span) {
    const Identifier block_name = make_identifier(context, shape.name, span);
    const Identifier name = make_identifier(context, shape.instance, span);
    for (Member& member : members) {
        member.qualifiers.modifiers |= shape.modifiers;
    }
    const Type* type = context.unit.make_struct(context.arena, block_name, members, true);
    if (name.id) {
        type = array_type(context.arena, type, vertices);
    }
    Variable* variable =
        context.unit.make_variable(context.arena, name, type, {.storage = shape.storage, .modifiers = shape.modifiers});
    // A redeclaration may list only members that become variables of their own.
    if (!members.empty()) {
        context.unit.globals.push_back(context.arena, variable);
    }
    shape.state.variable = variable;
    if (name.id) {
        declare_per_vertex_array(context, *variable);
    }
    return *variable;
}

bool check_may_redeclare(Context& context, const BlockShape& shape, const DeclaredBlock& block) {
    const Span span = block.name.span;
    if (context.language.stage == ShaderStage::Fragment || block.name.text != shape.name) {
        context.report(no_builtin_block, span, describe(context.language.stage), spell(shape.storage), block.name.text);
        return false;
    }
    const bool is_for_spirv = context.language.has_spirv_rules();
    if (!context.require(is_for_spirv ? spirv_block_redeclarations : block_redeclarations, span,
                         "redeclaring 'gl_PerVertex'")) {
        return false;
    }
    const BuiltinBlock& known = shape.state;
    if (known.redeclaration) {
        context.report(builtin_block_repeated, span, shape.name).note(known.redeclaration, "that was here");
        return false;
    }
    // The specification has no exception, but shaders written for glslc rely on this one.
    const bool may_be_late =
        is_for_spirv && shape.storage == Storage::Input && context.language.stage != ShaderStage::Geometry;
    if (known.variable != nullptr && !may_be_late) {
        context.report(builtin_block_too_late, span, shape.name)
            .note(known.variable->name.span, "it is first used here");
        return false;
    }
    return true;
}

/// The length that the instance is declared with.
ArrayLength check_instance(Context& context, const BlockShape& shape, const DeclaredBlock& block) {
    const std::string_view expected = shape.instance;
    const size_t dimensions = expected.empty() ? 0 : 1;
    if (block.instance.text == expected && block.instance_sizes.size() == dimensions) {
        return dimensions == 0 ? ArrayLength() : block.instance_sizes[0];
    }
    const std::string_view wanted =
        expected.empty() ? "no instance name" : diag::format_text(context.arena, "the instance name '{}[]'", expected);
    context.report(builtin_block_instance, block.instance.id ? block.instance.span : block.name.span, shape.name,
                   wanted);
    return {};
}

const BlockMemberRow* find_member_row(Context& context, const BlockShape& shape, const Identifier& name) {
    SpellingSuggester suggester(name.text);
    for (const BlockMemberRow& row : shape.rows) {
        if (row.name.view() == name.text && row.gate.stages.has(context.language.stage)) {
            const bool is_open =
                may_be_named(context.language, row) ||
                context.require(row.gate, name.span, diag::format_text(context.arena, "'{}'", name.text));
            return is_open ? &row : nullptr;
        }
    }
    for (const BlockMemberRow& row : shape.rows) {
        suggester.consider(row.name.view());
    }
    context.report(builtin_block_member, name.span, name.text, shape.name).suggest(suggester.best());
    return nullptr;
}

/// Makes a member as the source wrote it into the built-in that it names.
void adopt_member(Context& context, const BlockShape& shape, Member& member, const Declarator& declarator) {
    const Storage storage = shape.storage;
    member.qualifiers.storage = storage;
    check_member_storage(context, declarator, storage);
    const BlockMemberRow* row = find_member_row(context, shape, member.name);
    if (row == nullptr) {
        return;
    }
    const Member builtin = make_member(context, *row, storage, member.name.span);
    redeclare_builtin_type(context, declarator, row->meaning, builtin.type);
    member.type = builtin.type;
    member.qualifiers.builtin = row->meaning;
    if (declarator.qualifiers.precision == Precision::None) {
        member.qualifiers.precision = builtin.qualifiers.precision;
    }
    restrict_arraying(context, shape, member.qualifiers.modifiers, declarator.qualifiers.span, "a member of ");
    check_varying_modifiers(context, member.qualifiers, declarator.qualifiers.span);
}

void apply_qualifiers(Context& context, const BlockShape& shape, Variable& variable, const DeclaredBlock& block) {
    Qualifiers& qualifiers = variable.qualifiers;
    const bool is_output = qualifiers.storage == Storage::Output;
    const LayoutPlace place = is_output ? LayoutPlace::BuiltinOutput : LayoutPlace::OtherBuiltin;
    if (!(shape.modifiers - block.qualifiers.modifiers).empty()) {
        context.report(builtin_block_instance, block.name.span, shape.name, "the qualifier 'perprimitiveEXT'");
    }
    qualifiers.modifiers |= block.qualifiers.modifiers;
    restrict_arraying(context, shape, qualifiers.modifiers, block.qualifiers.span, "");
    check_varying_block_qualifiers(context, qualifiers, block);
    const LayoutSettings settings = read_layout(context, block.qualifiers, place);
    settings.apply_to(qualifiers.layout);
    if (is_output) {
        declare_feedback_output(context, variable, settings);
    }
    const std::span<Member> members = block_of(variable)->members;
    for (size_t index = 0; index < members.size(); ++index) {
        const LayoutSettings own = read_layout(context, block.members[index].qualifiers, place);
        own.apply_to(members[index].qualifiers.layout);
        members[index].qualifiers.modifiers |= qualifiers.modifiers;
        if (is_output) {
            declare_feedback_member(context, variable, members[index], own);
        }
    }
}

/// `block` without the members that the compatibility profile adds.
DeclaredBlock core_part(Context& context, const DeclaredBlock& block) {
    ArenaVector<Declarator> members;
    for (const Declarator& member : block.members) {
        if (find_fixed_varying_row(context, member.name) == nullptr) {
            members.push_back(context.arena, member);
        }
    }
    DeclaredBlock core = block;
    core.members = members.span();
    return core;
}

void redeclare_fixed_members(Context& context, const DeclaredBlock& block, const Variable* instance) {
    for (const Declarator& member : block.members) {
        if (find_fixed_varying_row(context, member.name) != nullptr) {
            redeclare_fixed_varying(context, block, member, instance);
        }
    }
}

void redeclare_fragment_block(Context& context, const DeclaredBlock& block) {
    const Identifier& name = block.name;
    if (context.language.stage != ShaderStage::Fragment || block.qualifiers.storage != Storage::Input) {
        context.report(no_builtin_block, name.span, describe(context.language.stage), spell(block.qualifiers.storage),
                       name.text);
        return;
    }
    if (!require_builtin_name(context, compatibility_gate, name)) {
        return;
    }
    Span& redeclaration = builtin_state(context).fragment_block_redeclaration;
    if (redeclaration) {
        context.report(builtin_block_repeated, name.span, name.text).note(redeclaration, "that was here");
        return;
    }
    redeclaration = name.span;
    if (block.instance.id) {
        context.report(builtin_block_instance, block.instance.span, name.text, "no instance name");
    }
    read_layout(context, block.qualifiers, LayoutPlace::OtherBuiltin);
    for (const Declarator& member : core_part(context, block).members) {
        context.report(builtin_block_member, member.name.span, member.name.text, name.text);
    }
    redeclare_fixed_members(context, block, nullptr);
}

}  // namespace

bool is_builtin_block_name(std::string_view name) {
    return name == per_vertex_block_name || name == per_fragment_block_name || name == mesh_vertex_block_name ||
           name == mesh_primitive_block_name;
}

Variable& builtin_block(Context& context, BuiltinBlockKind kind, Span first_use) {
    const BlockShape shape = shape_of(context, kind);
    if (Variable* known = shape.state.variable) {
        return *known;
    }
    ArenaVector<Member> members;
    for (const BlockMemberRow& row : shape.rows) {
        if (may_be_named(context.language, row)) {
            members.push_back(context.arena, make_member(context, row, shape.storage, first_use));
        }
    }
    return make_instance(context, shape, members.span(), {}, first_use);
}

void require_builtin_member(Context& context, const Member& member, Span span) {
    const bool is_of_primitive = member.qualifiers.has(Modifier::PerPrimitive);
    for (const BlockMemberRow& row : is_of_primitive ? primitive_member_rows() : vertex_member_rows()) {
        if (row.meaning == member.qualifiers.builtin && row.gate.stages.has(context.language.stage) &&
            !is_plainly_open(context, row.gate)) {
            context.require(row.gate, span, diag::format_text(context.arena, "'{}'", member.name.text));
        }
    }
}

void redeclare_builtin_block(Context& context, const DeclaredBlock& block) {
    if (block.name.text == per_fragment_block_name) {
        redeclare_fragment_block(context, block);
        return;
    }
    const BlockShape shape = shape_of(context, kind_of(block));
    if (!check_may_redeclare(context, shape, block)) {
        return;
    }
    const DeclaredBlock core = core_part(context, block);
    const std::span<Member> members = make_members(context, core.members, true);
    for (size_t index = 0; index < members.size(); ++index) {
        adopt_member(context, shape, members[index], core.members[index]);
    }
    const ArrayLength vertices = check_instance(context, shape, block);
    const Span span = block.instance.id ? block.instance.span : block.name.span;
    shape.state.redeclaration = block.name.span;
    if (const Variable* used = shape.state.variable) {
        context.report(late_patch_redeclaration, block.name.span).note(used->name.span, "it is first used here");
        return;
    }
    Variable& instance = make_instance(context, shape, members, vertices, span);
    block_of(instance)->is_redeclared = true;
    apply_qualifiers(context, shape, instance, core);
    redeclare_fixed_members(context, block, &instance);
}

}  // namespace sheen::front
