#include "front/interface/blocks.h"

#include <algorithm>

#include "front/check/declarations.h"
#include "front/check/earlier_files.h"
#include "front/check/parameterized_types.h"
#include "front/check/spirv_qualifiers.h"
#include "front/dialects/promoted.h"
#include "front/interface/builtin_blocks.h"
#include "front/interface/feedback.h"
#include "front/interface/gl_varyings.h"
#include "front/interface/globals.h"
#include "front/interface/interface.h"
#include "front/interface/layout_table.h"
#include "front/interface/per_vertex_arrays.h"
#include "front/interface/ray_data.h"
#include "front/interface/reference_blocks.h"
#include "front/interface/shared_blocks.h"
#include "front/interface/spirv_variables.h"
#include "front/interface/state.h"
#include "front/interface/uniforms.h"
#include "front/interface/varyings.h"
#include "front/sksl/pipeline.h"

namespace sheen::front {
namespace {

constexpr diag::Error block_needs_storage{"block-needs-storage",
                                          "the block '{}' needs 'in', 'out', 'uniform' or 'buffer'"};
constexpr diag::Error block_not_in_stage{"block-not-in-stage", "a {} shader cannot have an '{}' block"};
constexpr diag::Error block_precision{"block-precision", "'{}' applies to a block's members, not to the block"};
constexpr diag::Error block_name_reused{"block-name-reused", "there is another '{}' block called '{}'"};
constexpr diag::Error member_storage{"member-storage", "the member '{}' cannot be '{}' in a block that is '{}'"};
constexpr diag::Error opaque_member{"opaque-member", "'{}' cannot be in a block: '{}' is or holds an opaque type"};
constexpr diag::Error placement_needs_packing{"placement-needs-packing",
                                              "'{}' needs a block that is 'std140' or 'std430'"};
constexpr diag::Error push_constant_descriptor{"push-constant-descriptor", "push constants have no '{}'"};
constexpr diag::Error push_constant_array{"push-constant-array", "a push constant block cannot be an array"};
constexpr diag::Error push_constants_repeated{"push-constants-repeated", "a shader can have one push constant block"};

constexpr Gate instance_names = since(150, 300);

/// Reports, and returns false, if this source can have no block of that storage.
bool check_block_storage(Context& context, const DeclaredBlock& block) {
    const Storage storage = block.qualifiers.storage;
    const ShaderStage stage = context.language.stage;
    const Span span = block.name.span;
    if (storage == Storage::Uniform) {
        return context.require(promoted::uniform_blocks, span, "a uniform block") &&
               (!block.instance.id || context.language.has_spirv_rules() ||
                context.require(instance_names, block.instance.span, "an instance name for a block"));
    }
    if (is_ray_data(storage) || storage == Storage::Buffer) {
        return true;
    }
    if (storage == Storage::Shared) {
        return require_shared_blocks(context, span);
    }
    if (!is_varying(storage)) {
        context.report(block_needs_storage, span, block.name.text);
        return false;
    }
    if (stage == (storage == Storage::Input ? ShaderStage::Vertex : ShaderStage::Fragment)) {
        context.report(block_not_in_stage, span, describe(stage), spell(storage));
        return false;
    }
    return check_stage_has_varyings(context, storage, span) &&
           check_is_new_storage(context, block.qualifiers, "a block") &&
           context.require(promoted::or_io_blocks(since(150, 320)), span, "an input or output block");
}

void check_block_precision(Context& context, const DeclaredQualifiers& declared) {
    if (declared.precision != Precision::None) {
        context.report(block_precision, declared.span, spell(declared.precision));
    }
}

void make_push_constants(Context& context, Variable& variable, const LayoutSettings& settings) {
    if (!settings.has(LayoutKey::Packing)) {
        variable.qualifiers.layout.packing = Packing::Std430;
    }
    for (const LayoutKey key : {LayoutKey::Set, LayoutKey::Binding}) {
        if (const LayoutSetting* setting = settings.find(key)) {
            context.report(push_constant_descriptor, setting->word.span, setting->word.text);
            break;
        }
    }
    declare_push_constants(context, variable);
}

// glslc lets memory qualifiers stand on uniform blocks too, and shaders that share a header with buffers use that.
Modifiers memory_block_modifiers(const Language& language, Storage storage) {
    const bool takes_them = storage != Storage::Uniform || language.has_spirv_rules();
    return Modifiers{Modifier::Precise} | (takes_them ? memory_modifiers : Modifiers());
}

/// OpenGL leaves the offsets in a `shared` or `packed` block to the driver (GLSL 4.60, section 4.4.5).
void check_placement(Context& context, const LayoutSettings& settings, Packing packing) {
    if (packing != Packing::Shared && packing != Packing::Packed) {
        return;
    }
    for (const LayoutKey key : {LayoutKey::Offset, LayoutKey::Align}) {
        if (const LayoutSetting* setting = settings.find(key)) {
            context.report(placement_needs_packing, setting->word.span, setting->word.text);
            return;
        }
    }
}

void check_memory_member(Context& context, const Qualifiers& of_block, Member& member, const Declarator& declarator) {
    Qualifiers& qualifiers = member.qualifiers;
    const bool is_in_gl_uniforms = of_block.storage == Storage::Uniform && !context.language.has_spirv_rules();
    restrict_modifiers(context, qualifiers.modifiers, memory_block_modifiers(context.language, of_block.storage),
                       declarator.qualifiers.span,
                       is_in_gl_uniforms ? "a member of a uniform block" : describe(LayoutPlace::MemoryMember));
    qualifiers.storage = of_block.storage;
    qualifiers.modifiers |= of_block.modifiers;
    qualifiers.layout.packing = of_block.layout.packing;
    qualifiers.layout.matrix_order = of_block.layout.matrix_order;
    qualifiers.layout.align = of_block.layout.align;
    if (!declarator.qualifiers.layout.empty()) {
        const LayoutSettings settings = read_layout(context, declarator.qualifiers, LayoutPlace::MemoryMember);
        settings.apply_to(qualifiers.layout);
        check_placement(context, settings, of_block.layout.packing);
    }
    if (!member.type->has_components() && contents_of(member.type).has(Content::Opaque)) {
        context.report(opaque_member, member.name.span, member.name.text, context.spell(member.type));
    }
}

LayoutPlace memory_block_place(Storage storage) {
    if (storage == Storage::Shared) {
        return LayoutPlace::SharedBlock;
    }
    return storage == Storage::Buffer ? LayoutPlace::BufferBlock : LayoutPlace::UniformBlock;
}

const InterfaceState::BlockDefaults& block_defaults(const InterfaceState& state, Storage storage) {
    if (storage == Storage::Shared) {
        return state.shared_defaults;
    }
    return storage == Storage::Buffer ? state.buffer_defaults : state.uniform_defaults;
}

void check_memory_block(Context& context, Variable& variable, const DeclaredBlock& block) {
    InterfaceState& state = *context.interface_state;
    Qualifiers& qualifiers = variable.qualifiers;
    const LayoutPlace place = memory_block_place(qualifiers.storage);
    check_block_precision(context, block.qualifiers);
    restrict_modifiers(context, qualifiers.modifiers, memory_block_modifiers(context.language, qualifiers.storage),
                       block.qualifiers.span, describe(place));

    const InterfaceState::BlockDefaults& defaults = block_defaults(state, qualifiers.storage);
    qualifiers.layout.packing = defaults.packing;
    qualifiers.layout.matrix_order = defaults.matrix_order;
    const LayoutSettings settings = read_layout(context, block.qualifiers, place);
    settings.apply_to(qualifiers.layout);
    check_placement(context, settings, qualifiers.layout.packing);
    if (settings.has(LayoutKey::PushConstant)) {
        make_push_constants(context, variable, settings);
    } else if (place == LayoutPlace::SharedBlock) {
        check_shared_block(context, variable);
    } else if (settings.has(LayoutKey::ShaderRecord)) {
        make_shader_record(context, variable, settings);
    } else {
        check_descriptor_array(context, variable);
        if (place == LayoutPlace::UniformBlock && !settings.has_errors()) {
            check_uniform_packing(context, settings);
        }
    }

    const std::span<Member> members = block_of(variable)->members;
    for (size_t index = 0; index < members.size(); ++index) {
        check_memory_member(context, qualifiers, members[index], block.members[index]);
    }
    const bool honors_align =
        settings.has_any({LayoutKey::Packing, LayoutKey::PushConstant}) || !context.language.has_spirv_rules();
    block_of(variable)->memory_block = state.memory_blocks.size();
    state.memory_blocks.push_back(context.arena, {block_of(variable), honors_align});
    if (place == LayoutPlace::BufferBlock && has_buffer_reference(block.qualifiers)) {
        define_reference(context, variable, settings);
    }
}

/// What decides how many of an input or an output there are belongs to the block as a whole.
void restrict_member_modifiers(Context& context, const Qualifiers& of_block, Modifiers& modifiers, Span span) {
    const auto refuse = [&](Modifier modifier, std::string_view subject) {
        restrict_modifiers(context, modifiers, Modifiers::all() - Modifiers{modifier}, span, subject);
    };
    if (!of_block.has(Modifier::Patch)) {
        refuse(Modifier::Patch, "one member alone; make the block 'patch'");
    }
    if (!of_block.has(Modifier::PerVertex)) {
        refuse(Modifier::PerVertex, "one member alone; make the block 'pervertexEXT'");
    }
    const bool is_mesh_output = of_block.storage == Storage::Output && context.language.stage == ShaderStage::Mesh;
    if (is_mesh_output && !of_block.has(Modifier::PerPrimitive)) {
        refuse(Modifier::PerPrimitive, "only some members of a block, which is an array of vertices or of primitives");
    }
    refuse(Modifier::NonUniform, "a member of a block");
}

/// A block of a mesh shader's outputs, or of a fragment shader's inputs, is per primitive if all its members are.
bool has_only_primitive_members(const Context& context, const Variable& variable) {
    const bool is_output = variable.qualifiers.storage == Storage::Output;
    const std::span<const Member> members = block_of(variable)->members;
    return context.language.stage == (is_output ? ShaderStage::Mesh : ShaderStage::Fragment) && !members.empty() &&
           std::all_of(members.begin(), members.end(),
                       [](const Member& member) { return member.qualifiers.has(Modifier::PerPrimitive); });
}

void check_varying_block(Context& context, Variable& variable, const DeclaredBlock& block) {
    Qualifiers& qualifiers = variable.qualifiers;
    const bool is_output = qualifiers.storage == Storage::Output;
    if (has_only_primitive_members(context, variable)) {
        qualifiers.modifiers.add(Modifier::PerPrimitive);
    }
    const bool has_vertices = is_per_vertex(context.language.stage, qualifiers);
    const Modifiers written = qualifiers.modifiers;
    check_varying_block_qualifiers(context, qualifiers, block);
    const LayoutSettings settings =
        read_layout(context, block.qualifiers, is_output ? LayoutPlace::OutputBlock : LayoutPlace::InputBlock);
    settings.apply_to(qualifiers.layout);
    bool can_be_placed = (!has_vertices || declare_per_vertex_array(context, variable)) && !settings.has_errors();
    if (is_output) {
        declare_feedback_output(context, variable, settings);
    }

    const std::span<Member> members = block_of(variable)->members;
    for (size_t index = 0; index < members.size(); ++index) {
        Member& member = members[index];
        const DeclaredQualifiers& declared = block.members[index].qualifiers;
        restrict_member_modifiers(context, qualifiers, member.qualifiers.modifiers, declared.span);
        // A `flat` that was refused on the block is not asked of the members again.
        member.qualifiers.modifiers |= qualifiers.modifiers | (written & Modifiers{Modifier::Flat});
        const LayoutSettings own =
            read_layout(context, declared, is_output ? LayoutPlace::OutputMember : LayoutPlace::InputMember);
        own.apply_to(member.qualifiers.layout);
        can_be_placed = check_varying_member(context, member, block.members[index], own) && can_be_placed;
        if (is_output) {
            declare_feedback_member(context, variable, member, own);
        }
    }
    if (can_be_placed) {
        context.interface_state->varyings.push_back(context.arena, &variable);
    }
}

/// A block with a `spirv_storage_class` and no other storage.
void declare_spirv_block(Context& context, const DeclaredBlock& written) {
    const bool is_laid_out = is_laid_out_class(*written.qualifiers.spirv->storage_class);
    DeclaredBlock block = written;
    block.qualifiers.storage = is_laid_out ? Storage::Buffer : Storage::Global;
    declare_block_name(context, block);
    Variable& variable = make_block_instance(context, block);
    qualify_spirv_variable(context, variable, written.qualifiers);
    if (block_of(variable) != nullptr && is_laid_out) {
        check_memory_block(context, variable, block);
        Layout& layout = variable.qualifiers.layout;
        layout.set = layout.binding ? OptionalNumber(layout.set.value_or(0)) : layout.set;
    } else if (variable.qualifiers.spirv != nullptr) {
        check_spirv_variable(context, variable, block.qualifiers);
        for (const Declarator& member : block.members) {
            restrict_qualifiers(context, member.qualifiers, {Modifier::Precise}, "a member in this storage class");
        }
    }
    bind_block_instance(context, variable, variable.name);
}

void refuse_spirv_qualifiers(Context& context, const DeclaredBlock& block) {
    restrict_spirv_qualifiers(context, block.qualifiers, {}, "one of GLSL's built-in blocks");
    for (const Declarator& member : block.members) {
        restrict_spirv_qualifiers(context, member.qualifiers, {}, "one of GLSL's built-in variables");
    }
}

}  // namespace

void declare_block_name(Context& context, const DeclaredBlock& block) {
    InterfaceState& state = *context.interface_state;
    const Storage storage = block.qualifiers.storage;
    EnumSet<Storage> storages = state.block_names.get(block.name.id);
    const Symbol* earlier = context.scopes.find(block.name.id);
    if (earlier == nullptr || earlier->kind != SymbolKind::BlockName) {
        declare(context, {.kind = SymbolKind::BlockName, .name = block.name});
    } else if (storages.has(storage)) {
        context.report(block_name_reused, block.name.span, spell(storage), block.name.text)
            .note(earlier->name.span, "the name is first used here");
    }
    storages.add(storage);
    state.block_names.set(context.arena, block.name.id, storages);
}

Variable& make_block_instance(Context& context, const DeclaredBlock& block) {
    const Qualifiers qualifiers = {.storage = block.qualifiers.storage, .modifiers = block.qualifiers.modifiers};
    const std::span<Member> members = make_members(context, block.members, false);
    for (Member& member : members) {
        member.qualifiers.storage = qualifiers.storage;
        if (!check_parameterized_storage(context, member.name, member.type, qualifiers.storage)) {
            member.type = error_type();
        }
    }
    if (qualifiers.storage == Storage::Buffer && !members.empty() && members.back().type->is_unsized_array()) {
        members.back().type->length->kind = LengthKind::Runtime;
    }
    const Type* type = context.unit.make_struct(context.arena, block.name, members, true);
    check_type_size(context, type, block.name.span);
    if (!block.instance_sizes.empty()) {
        type = apply_dimensions(context, type, block.instance_sizes, block.instance.span);
    }
    return *context.unit.make_variable(context.arena, block.instance, type, qualifiers);
}

void bind_block_instance(Context& context, Variable& variable, const Identifier& instance) {
    if (instance.id) {
        declare(context, {.kind = SymbolKind::Variable, .name = instance, .variable = &variable});
        return;
    }
    const std::span<const Member> members = variable.type->structure->members;
    for (uint32_t index = 0; index < members.size(); ++index) {
        const Identifier& name = members[index].name;
        // A reserved or repeated name was reported with the members.
        const Symbol* earlier = context.scopes.find(name.id);
        if (!is_reserved_name(context, name) && (earlier == nullptr || earlier->variable != &variable)) {
            declare(context, {.kind = SymbolKind::BlockMember, .name = name, .variable = &variable, .member = index});
        }
    }
}

void declare_push_constants(Context& context, Variable& variable) {
    InterfaceState& state = *context.interface_state;
    variable.qualifiers.storage = Storage::PushConstant;
    if (variable.type->is_array()) {
        context.report(push_constant_array, variable.name.span);
    }
    if (state.push_constants != nullptr) {
        context.report(push_constants_repeated, block_of(variable)->name.span)
            .note(block_of(*state.push_constants)->name.span, "the first one is here");
    } else {
        state.push_constants = &variable;
    }
}

bool check_uniform_packing(Context& context, const LayoutSettings& settings) {
    const LayoutSetting* packing = settings.find(LayoutKey::Packing);
    if (packing == nullptr || static_cast<Packing>(packing->value) != Packing::Std430) {
        return true;
    }
    constexpr Gate gate = with(Extension::EXT_scalar_block_layout).under(spirv_rules);
    return context.require(gate, packing->word.span, "'std430' on a uniform block");
}

void check_varying_block_qualifiers(Context& context, Qualifiers& qualifiers, const DeclaredBlock& block) {
    check_block_precision(context, block.qualifiers);
    restrict_modifiers(context, qualifiers.modifiers,
                       {Modifier::Patch, Modifier::PerPrimitive, Modifier::PerVertex, Modifier::Precise},
                       block.qualifiers.span, "an input or output block as a whole");
    check_varying_modifiers(context, qualifiers, block.qualifiers.span);
}

void check_member_storage(Context& context, const Declarator& member, Storage of_block) {
    const Storage storage = member.qualifiers.storage;
    if (storage != Storage::Local && storage != of_block) {
        context.report(member_storage, member.qualifiers.span, member.name.text, spell(storage), spell(of_block));
    } else {
        check_is_new_storage(context, member.qualifiers, "a member of a block");
    }
}

void declare_block(Context& context, const DeclaredBlock& block) {
    if (context.language.is_sksl()) {
        sksl::declare_pipeline_block(context, block);
        return;
    }
    if (block.qualifiers.storage == Storage::Local &&
        spirv_qualifiers(block.qualifiers.spirv).storage_class != nullptr) {
        declare_spirv_block(context, block);
        return;
    }
    const bool is_allowed = check_block_storage(context, block);
    Variable* earlier = find_earlier_block(context, block.name.id, block.qualifiers.storage);
    if (is_builtin_block_name(block.name.text) && is_varying(block.qualifiers.storage)) {
        if (is_allowed && earlier == nullptr) {
            refuse_spirv_qualifiers(context, block);
            redeclare_builtin_block(context, block);
        }
        return;
    }
    const bool is_reference = block.qualifiers.storage == Storage::Buffer && has_buffer_reference(block.qualifiers);
    if (earlier != nullptr && !is_reference) {
        bind_block_instance(context, *earlier, block.instance);
        return;
    }
    if (!is_reference) {
        declare_block_name(context, block);
    }
    Variable& variable = make_block_instance(context, block);
    if (block.qualifiers.spirv != nullptr) {
        qualify_spirv_variable(context, variable, block.qualifiers);
    }
    if (is_allowed && block_of(variable) != nullptr) {
        if (is_varying(block.qualifiers.storage)) {
            check_varying_block(context, variable, block);
        } else if (is_ray_data(block.qualifiers.storage)) {
            check_block_precision(context, block.qualifiers);
            check_ray_data_block(context, variable, block);
        } else {
            check_memory_block(context, variable, block);
        }
        check_size_is_given(context, variable);
        for (const Declarator& member : block.members) {
            check_member_storage(context, member, block.qualifiers.storage);
        }
        for (const Member& member : block_of(variable)->members) {
            check_size_is_given(context, member.name, member.type);
        }
    } else if (!is_varying(variable.qualifiers.storage)) {
        variable.qualifiers.storage = Storage::Global;
    }
    // Without an instance name, a reference block declares only a type.
    if (!is_reference || variable.name.id) {
        context.unit.globals.push_back(context.arena, &variable);
        bind_block_instance(context, variable, variable.name);
    }
}

}  // namespace sheen::front
