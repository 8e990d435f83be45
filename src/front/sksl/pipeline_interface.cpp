// The globals and the interface blocks of pipeline programs.

#include <utility>

#include "front/check/declarations.h"
#include "front/dialects/sksl_gates.h"
#include "front/interface/block_layout.h"
#include "front/interface/blocks.h"
#include "front/interface/state.h"
#include "front/interface/varyings.h"
#include "front/sksl/pipeline.h"
#include "front/sksl/pipeline_layout.h"
#include "front/tree/image_format.h"

namespace sheen::front::sksl {
namespace {

constexpr diag::Error storage_not_in_kind{"sksl-storage-not-in-kind", "a {} program cannot have {}"};
constexpr diag::Error interface_type{"sksl-interface-type", "'{}' is {}, so it cannot {}"};
constexpr diag::Error buffer_outside_block{"sksl-buffer-outside-block", "'{}' must be inside a buffer block"};
constexpr diag::Error builtin_declared{"sksl-builtin-declared", "'{}' is built in; use it without declaring it"};
constexpr diag::Error color_location{"sksl-color-location", "'location = 0, index = 0' is kept for 'sk_FragColor'"};
constexpr diag::Error index_needs_location{"sksl-index-needs-location", "'index' needs a 'location' beside it"};
constexpr diag::Error resource_layout{"sksl-resource-layout", "'{}' needs {}"};
constexpr diag::Error atomic_storage{
    "sksl-atomic-storage",
    "'{}' is or holds an 'atomicUint', so it must be 'workgroup' or in a buffer block that is not 'readonly'"};
constexpr diag::Error member_qualifier{"sksl-member-qualifier", "'{}' cannot be used on a member of a block"};
constexpr diag::Error binding_reused{"sksl-binding-reused", "'{}' has binding {} in the same set as '{}'"};
constexpr diag::Error struct_offset{"sksl-struct-offset",
                                    "in this block, the offset of '{}' must be a multiple of {} and at least {}"};

using Word = LayoutWord;

constexpr LayoutWords descriptor_words = {Word::Set, Word::Binding, Word::Backend};
constexpr Modifiers interpolation = {Modifier::Flat, Modifier::NoPerspective};
constexpr Modifiers access = {Modifier::ReadOnly, Modifier::WriteOnly};

/// Whether the variable passes from the vertex stage to the fragment stage.
bool is_interpolated(const Context& context, Storage storage) {
    return storage == (context.language.stage == ShaderStage::Vertex ? Storage::Output : Storage::Input);
}

std::string_view describe_storage(const Context& context, Storage storage) {
    switch (storage) {
        case Storage::Input:
            return is_interpolated(context, storage) ? "an input" : "a vertex attribute";
        case Storage::Output:
            return is_interpolated(context, storage) ? "an output" : "a fragment output";
        case Storage::Uniform:
        case Storage::PushConstant:
            return "a uniform";
        case Storage::Buffer:
            return "in a buffer";
        case Storage::Shared:
            return "a workgroup variable";
        default:
            return "a plain global";
    }
}

bool check_kind_has(Context& context, Storage storage, bool is_block, Span span) {
    const ShaderStage stage = context.language.stage;
    std::string_view lacked;
    if (stage == ShaderStage::Compute && is_varying(storage)) {
        lacked = "inputs or outputs; use a buffer block";
    } else if (stage != ShaderStage::Compute && storage == Storage::Shared) {
        lacked = "'workgroup' variables";
    } else if (is_block && is_varying(storage) && !is_interpolated(context, storage)) {
        lacked = storage == Storage::Input ? "an 'in' block" : "an 'out' block";
    }
    if (!lacked.empty()) {
        context.report(storage_not_in_kind, span, describe(stage), lacked);
    }
    return lacked.empty();
}

/// Completes "it cannot ...", or is empty if the type will do.
std::string_view type_fault(const Context& context, Storage storage, const Type* type) {
    const Contents contents = contents_of(type);
    if (contents.has(Content::Opaque)) {
        return "be of an opaque type";
    }
    if (type->is_array() && type->length->kind == LengthKind::Implicit) {
        return "be an array without a size; only the last member of a buffer block can";
    }
    const bool is_uniform = storage == Storage::Uniform || storage == Storage::PushConstant;
    if (contents.has(Content::Bool) && (is_uniform || is_varying(storage))) {
        return "be or hold a 'bool'";
    }
    if (!is_varying(storage)) {
        return {};
    }
    const bool is_color = storage == Storage::Output && !is_interpolated(context, storage);
    if (type->is_matrix() && storage == Storage::Input) {
        return "be a matrix";
    }
    if (contents.has(Content::Struct) && !is_interpolated(context, storage)) {
        return "be a struct";
    }
    return is_color && contents.has_any({Content::Matrix, Content::Double}) ? "hold a matrix or a 'double'" : "";
}

bool check_atomic_storage(Context& context, const Identifier& name, const Type* type, const Qualifiers& qualifiers) {
    const bool is_writable_buffer = qualifiers.storage == Storage::Buffer && !qualifiers.has(Modifier::ReadOnly);
    if (!contents_of(type).has(Content::AtomicUint) || is_writable_buffer || qualifiers.storage == Storage::Shared) {
        return true;
    }
    context.report(atomic_storage, name.span, name.text);
    return false;
}

/// An integer or a double cannot be interpolated, so it becomes `flat`.
bool check_type(Context& context, const Identifier& name, const Type* type, Qualifiers& qualifiers) {
    const Storage storage = qualifiers.storage;
    if (contents_of(type).has(Content::Error) || !check_atomic_storage(context, name, type, qualifiers)) {
        return false;
    }
    if (const std::string_view fault = type_fault(context, storage, type); !fault.empty()) {
        context.report(interface_type, name.span, name.text, describe_storage(context, storage), fault);
        return false;
    }
    if (is_interpolated(context, storage) && contents_of(type).has_any({Content::Integer, Content::Double})) {
        qualifiers.modifiers.add(Modifier::Flat);
    }
    if (qualifiers.has(Modifier::Flat)) {
        qualifiers.modifiers.remove(Modifier::NoPerspective);
    }
    return true;
}

/// A struct may give offsets, which only the packing of a block can judge.
void check_struct_offsets(Context& context, BlockLayouts& layouts, const Struct& structure, Packing packing,
                          std::span<bool> is_checked) {
    uint64_t end = 0;
    for (const Member& member : structure.members) {
        const Type* element = innermost_element(member.type);
        if (element->is_struct() && !std::exchange(is_checked[element->structure->index], true)) {
            check_struct_offsets(context, layouts, *element->structure, packing, is_checked);
        }
        if (structure.is_block) {
            continue;
        }
        const layout::Extent extent = layouts.extent(member.type, packing, MatrixOrder::ColumnMajor);
        const OptionalNumber offset = member.qualifiers.layout.offset;
        if (offset && (*offset < end || *offset % extent.alignment != 0)) {
            context.report(struct_offset, member.name.span, member.name.text, extent.alignment, end);
        }
        end = (offset ? *offset : layout::align_up(end, extent.alignment)) + extent.size;
    }
}

void check_varying(Context& context, Variable& variable, const DeclaredQualifiers& declared) {
    Qualifiers& qualifiers = variable.qualifiers;
    const std::string_view subject = describe_storage(context, qualifiers.storage);
    const bool is_between = is_interpolated(context, qualifiers.storage);
    const bool is_color = qualifiers.storage == Storage::Output && !is_between;
    restrict_modifiers(context, qualifiers.modifiers, is_between ? interpolation : Modifiers(), declared.span, subject);
    const LayoutWords words = is_color ? LayoutWords{Word::Location, Word::Index} : LayoutWords{Word::Location};
    const PipelineLayout read = read_pipeline_layout(context, declared, words, subject);
    Layout& layout = qualifiers.layout = read.layout;
    if (is_color && variable.name.text == "sk_FragColor") {
        layout.location = layout.location.value_or(0);
    } else if (layout.index && !layout.location && !read.has_errors) {
        context.report(index_needs_location, declared.span);
    } else if (layout.index.value_or(1) == 0 && layout.location.value_or(1) == 0) {
        context.report(color_location, declared.span);
        return;
    }
    if (check_type(context, variable.name, variable.type, qualifiers)) {
        context.interface_state->varyings.push_back(context.arena, &variable);
    }
}

/// What the layout of a sampler, a texture or a subpass input must still say, if anything.
std::string_view missing_layout(const Variable& variable) {
    const Layout& layout = variable.qualifiers.layout;
    if (variable.type->kind == TypeKind::SubpassInput && !layout.input_attachment_index) {
        return "'layout(input_attachment_index = ...)'";
    }
    const bool is_mismatched = layout.format != ImageFormat::None && texel_kind(layout.format) != variable.type->scalar;
    return is_mismatched ? "a format for its own kind of texel" : "";
}

void check_resource(Context& context, Variable& variable, const DeclaredQualifiers& declared) {
    variable.type = with_texture_access(variable.type, declared);
    const TypeKind kind = variable.type->kind;
    Qualifiers& qualifiers = variable.qualifiers;
    qualifiers.storage = Storage::Uniform;
    if (kind == TypeKind::SubpassInput && context.language.stage != ShaderStage::Fragment) {
        context.report(storage_not_in_kind, variable.name.span, describe(context.language.stage), "a subpass input");
        return;
    }
    const std::string_view subject = diag::format_text(context.arena, "a '{}'", context.spell(variable.type));
    LayoutWords words = descriptor_words | LayoutWords{Word::TextureSlot, Word::SamplerSlot};
    if (kind == TypeKind::Image || kind == TypeKind::SubpassInput) {
        words.add(kind == TypeKind::Image ? Word::Format : Word::InputAttachmentIndex);
    }
    restrict_modifiers(context, qualifiers.modifiers, kind == TypeKind::Image ? memory_modifiers : Modifiers(),
                       declared.span, subject);
    const PipelineLayout read = read_pipeline_layout(context, declared, words, subject);
    qualifiers.layout = read.layout;
    if (const std::string_view missing = missing_layout(variable); !missing.empty() && !read.has_errors) {
        context.report(resource_layout, variable.name.span, variable.name.text, missing);
    }
}

/// A loose uniform, a workgroup variable or a plain global.
void check_plain(Context& context, Variable& variable, const DeclaredQualifiers& declared) {
    Qualifiers& qualifiers = variable.qualifiers;
    const bool is_uniform = qualifiers.storage == Storage::Uniform;
    const std::string_view subject =
        is_uniform ? "a uniform outside a block" : describe_storage(context, qualifiers.storage);
    const Modifiers allowed = qualifiers.storage == Storage::Global ? Modifiers{Modifier::Const} : Modifiers();
    restrict_modifiers(context, qualifiers.modifiers, allowed, declared.span, subject);
    read_pipeline_layout(context, declared, {}, subject);
    check_type(context, variable.name, variable.type, qualifiers);
}

void check_memory_block(Context& context, Variable& variable, const DeclaredQualifiers& declared) {
    Qualifiers& qualifiers = variable.qualifiers;
    const bool is_buffer = qualifiers.storage == Storage::Buffer;
    const std::string_view subject = is_buffer ? "a buffer block" : "a uniform block";
    restrict_modifiers(context, qualifiers.modifiers, is_buffer ? access : Modifiers(), declared.span, subject);
    LayoutWords words = descriptor_words | LayoutWords{Word::Packing};
    if (!is_buffer) {
        words.add(Word::PushConstant);
    }
    const PipelineLayout read = read_pipeline_layout(context, declared, words, subject);
    qualifiers.layout = read.layout;
    qualifiers.layout.matrix_order = MatrixOrder::ColumnMajor;
    if (read.given.has(Word::PushConstant)) {
        declare_push_constants(context, variable);
    }
    if (!read.given.has(Word::Packing)) {
        qualifiers.layout.packing = qualifiers.storage == Storage::Uniform ? Packing::Std140 : Packing::Std430;
    }
    if (qualifiers.storage == Storage::PushConstant) {
        // Push constants are no descriptor, so the numbers that another API needs for them mean nothing.
        qualifiers.layout.set = {};
        qualifiers.layout.binding = {};
    } else if (qualifiers.storage == Storage::Uniform && qualifiers.layout.packing == Packing::Std430) {
        context.report(resource_layout, declared.span, "std430", "a buffer block or 'push_constant'");
    }
    if (const OptionalNumber binding = qualifiers.layout.binding) {
        context.interface_state->block_bindings.claim(context.arena, qualifiers.layout.set.value_or(0), *binding, 1,
                                                      block_of(variable)->name);
    }
}

bool check_member(Context& context, const Qualifiers& of_block, Member& member, const DeclaredQualifiers& declared) {
    if (declared.storage != Storage::Local || !declared.modifiers.empty()) {
        const bool has_storage = declared.storage != Storage::Local;
        context.report(member_qualifier, declared.span,
                       has_storage ? spell(declared.storage) : spell(declared.modifiers.first()));
    }
    const LayoutWord word = is_varying(of_block.storage) ? Word::Location : Word::Offset;
    Qualifiers& qualifiers = member.qualifiers;
    qualifiers.storage = of_block.storage;
    qualifiers.modifiers = of_block.modifiers;
    qualifiers.layout = read_pipeline_layout(context, declared, {word}, "a member of this block").layout;
    qualifiers.layout.packing = of_block.layout.packing;
    qualifiers.layout.matrix_order = of_block.layout.matrix_order;
    return check_type(context, member.name, member.type, qualifiers);
}

void check_block(Context& context, Variable& variable, const DeclaredBlock& block) {
    InterfaceState& state = *context.interface_state;
    Qualifiers& qualifiers = variable.qualifiers;
    Struct& structure = *block_of(variable);
    const bool is_in_memory = qualifiers.storage == Storage::Uniform || qualifiers.storage == Storage::Buffer;
    if (is_in_memory) {
        check_memory_block(context, variable, block.qualifiers);
    } else {
        const bool is_between = is_varying(qualifiers.storage);
        const std::string_view subject = is_between ? "an input or output block" : "this block";
        restrict_modifiers(context, qualifiers.modifiers, is_between ? interpolation : Modifiers(),
                           block.qualifiers.span, subject);
        const LayoutWords words = is_between ? LayoutWords{Word::Location} : LayoutWords();
        qualifiers.layout = read_pipeline_layout(context, block.qualifiers, words, subject).layout;
    }
    bool is_sound = true;
    for (size_t index = 0; index < structure.members.size(); ++index) {
        is_sound =
            check_member(context, qualifiers, structure.members[index], block.members[index].qualifiers) && is_sound;
    }
    if (variable.type->is_unsized_array()) {
        context.report(resource_layout, variable.name.span, variable.name.text, "a size");
    } else if (is_sound && is_in_memory) {
        state.memory_blocks.push_back(context.arena, {&structure, false});
    } else if (is_sound && is_varying(qualifiers.storage)) {
        qualifiers.modifiers = {};
        state.varyings.push_back(context.arena, &variable);
    }
}

}  // namespace

void check_pipeline_global(Context& context, Variable& variable, const DeclaredQualifiers& declared) {
    const Storage storage = variable.qualifiers.storage;
    const Identifier& name = variable.name;
    if (!check_kind_has(context, storage, false, name.span)) {
        return;
    }
    // Older programs declare their colour.
    if (is_sk_variable_name(name.text) && (name.text != "sk_FragColor" || storage != Storage::Output)) {
        context.report(builtin_declared, name.span, name.text);
    } else if (storage == Storage::Buffer) {
        context.report(buffer_outside_block, name.span, name.text);
    } else if (is_varying(storage)) {
        check_varying(context, variable, declared);
    } else if (variable.type->is_opaque() && storage != Storage::Shared) {
        check_resource(context, variable, declared);
    } else {
        check_plain(context, variable, declared);
    }
}

void declare_pipeline_block(Context& context, const DeclaredBlock& block) {
    const bool is_allowed = context.require(sksl_pipeline, block.name.span, "an interface block");
    declare_block_name(context, block);
    Variable& variable = make_block_instance(context, block);
    Storage& storage = variable.qualifiers.storage;
    if (is_allowed && storage == Storage::InOutParameter) {
        context.report(storage_not_in_kind, block.name.span, describe(context.language.stage), "an 'inout' block");
    }
    storage = storage == Storage::Local || storage == Storage::InOutParameter ? Storage::Global : storage;
    Struct* structure = block_of(variable);
    if (is_allowed && structure != nullptr && check_kind_has(context, storage, true, block.name.span)) {
        check_block(context, variable, block);
    }
    context.unit.globals.push_back(context.arena, &variable);
    bind_block_instance(context, variable, variable.name);
    if (structure != nullptr && (storage == Storage::Global || storage == Storage::Shared)) {
        // Nothing outside the program sees it, so it is a struct like any other.
        variable.name = display_name(variable);
        structure->is_block = false;
    }
}

void finish_pipeline_blocks(Context& context) {
    BlockLayouts layouts(context.arena);
    const std::span<bool> checked_as_std140 = context.arena.make_array<bool>(context.unit.struct_count);
    const std::span<bool> checked_as_std430 = context.arena.make_array<bool>(context.unit.struct_count);
    for (const MemoryBlock& owner : context.interface_state->memory_blocks) {
        const Packing packing = owner.block->members[0].qualifiers.layout.packing;
        check_struct_offsets(context, layouts, *owner.block, packing,
                             packing == Packing::Std140 ? checked_as_std140 : checked_as_std430);
    }
    for (const Overlap& overlap : context.interface_state->block_bindings.find_overlaps(context.arena)) {
        const Identifier& earlier = *overlap.earlier;
        context.report(binding_reused, overlap.later->span, overlap.later->text, overlap.at, earlier.text)
            .note(earlier.span, "'{}' is declared here", earlier.text);
    }
}

}  // namespace sheen::front::sksl
