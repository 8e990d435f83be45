#include "lower/decorations.h"

#include "lower/builtin_variables.h"

namespace sheen::lower {
namespace {

using front::Modifier;
using front::Storage;
using spirv::Decoration;

struct ModifierRow {
    Modifier modifier;
    Decoration decoration;
};

constexpr ModifierRow interpolation_rows[] = {
    {Modifier::Flat, Decoration::Flat},
    {Modifier::NoPerspective, Decoration::NoPerspective},
    {Modifier::Centroid, Decoration::Centroid},
    {Modifier::Sample, Decoration::Sample},
};

constexpr ModifierRow memory_rows[] = {
    {Modifier::Coherent, Decoration::Coherent},     {Modifier::Volatile, Decoration::Volatile},
    {Modifier::Restrict, Decoration::Restrict},     {Modifier::ReadOnly, Decoration::NonWritable},
    {Modifier::WriteOnly, Decoration::NonReadable},
};

void add_rows(std::span<const ModifierRow> rows, front::Modifiers modifiers, DecorationList& decorations) {
    for (const ModifierRow& row : rows) {
        if (modifiers.has(row.modifier)) {
            decorations.add(row.decoration);
        }
    }
}

/// What an input or an output has, whether it is a variable or a block's member.
void decorate_varying(Context& context, const front::Type* type, front::Qualifiers qualifiers, bool is_used,
                      DecorationList& decorations) {
    const front::Language& language = context.unit.language;
    if (qualifiers.builtin != front::BuiltinVariable::None) {
        decorations.add(Decoration::BuiltIn, static_cast<uint32_t>(spirv_builtin(qualifiers.builtin)));
        qualifiers.modifiers |= implied_modifiers(language, type, qualifiers);
        if (is_used) {
            require_for_builtin(context, qualifiers.builtin);
        }
    }
    decorations.add_number(Decoration::Location, qualifiers.layout.location);
    decorations.add_number(Decoration::Component, qualifiers.layout.component);
    decorations.add_number(Decoration::Index, qualifiers.layout.index);
    decorations.add_number(Decoration::Offset, qualifiers.layout.xfb_offset);
    if (qualifiers.has(Modifier::PerPrimitive)) {
        context.module.require(spirv::Capability::MeshShadingEXT);
        decorations.add(Decoration::PerPrimitiveEXT);
        // Vulkan asks for `Flat` on these inputs even where there is nothing to interpolate.
        if (qualifiers.storage == Storage::Input &&
            front::contents_of(type).has_any({front::Content::Integer, front::Content::Double})) {
            qualifiers.modifiers.add(Modifier::Flat);
        }
    }
    add_rows(interpolation_rows, qualifiers.modifiers, decorations);
    // A built-in can be volatile, but not coherent.
    decorate_memory(context, qualifiers.modifiers - front::Modifiers{Modifier::Volatile}, decorations);
    if (qualifiers.has(Modifier::Volatile) && !context.unit.uses_vulkan_memory_model()) {
        decorations.add(Decoration::Volatile);
    }
    if (qualifiers.has(Modifier::Patch)) {
        decorations.add(Decoration::Patch);
    }
    if (qualifiers.has(Modifier::Invariant) || (language.invariant_all && qualifiers.storage == Storage::Output)) {
        decorations.add(Decoration::Invariant);
    }
}

/// Where an output goes. A block's members all go where the block does.
void decorate_destination(const Context& context, const front::Layout& layout, DecorationList& decorations) {
    if (layout.stream.value_or(0) != 0) {
        decorations.add(Decoration::Stream, layout.stream);
    }
    if (context.unit.stage_layout.uses_transform_feedback && layout.xfb_stride.value_or(0) != 0) {
        decorations.add_number(Decoration::XfbBuffer, layout.xfb_buffer);
        decorations.add_number(Decoration::XfbStride, layout.xfb_stride);
    }
}

void decorate_resource(const Context& context, const front::Variable& variable, DecorationList& decorations) {
    const front::Layout& layout = variable.qualifiers.layout;
    decorations.add_number(Decoration::Location, layout.location);
    decorations.add_number(Decoration::DescriptorSet, layout.set);
    decorations.add_number(Decoration::Binding, layout.binding);
    decorations.add_number(Decoration::InputAttachmentIndex, layout.input_attachment_index);
    if (front::innermost_element(variable.type)->kind == front::TypeKind::AtomicCounter) {
        decorations.add_number(Decoration::Offset, layout.offset);
    }
    // Only the members of these blocks may say how they are accessed.
    const Storage storage = variable.qualifiers.storage;
    const bool leaves_it_to_members =
        storage == Storage::ShaderRecord ||
        ((storage == Storage::PushConstant || storage == Storage::Shared) && front::is_block(variable.type));
    if (!leaves_it_to_members) {
        decorate_memory(context, variable.qualifiers.modifiers, decorations);
    }
}

}  // namespace

void decorate_global(Context& context, const front::Variable& variable, DecorationList& decorations) {
    const front::Qualifiers& qualifiers = variable.qualifiers;
    if (!is_varying(qualifiers.storage)) {
        decorate_resource(context, variable, decorations);
        return;
    }
    if (front::is_block(variable.type)) {
        decorations.add_number(Decoration::Location, qualifiers.layout.location);
        if (qualifiers.has(Modifier::Patch)) {
            decorations.add(Decoration::Patch);
        }
    } else {
        decorate_varying(context, variable.type, qualifiers, true, decorations);
    }
    if (qualifiers.has(Modifier::PerVertex)) {
        require_barycentrics(context);
        decorations.add(Decoration::PerVertexKHR);
    }
    if (qualifiers.storage == Storage::Output) {
        decorate_destination(context, qualifiers.layout, decorations);
    }
}

void decorate_member(Context& context, const front::Member& member, bool is_in_block, DecorationList& decorations) {
    if (is_relaxed(member.type, member.qualifiers.precision)) {
        decorations.add(Decoration::RelaxedPrecision);
    }
    if (!is_in_block) {
        return;
    }
    if (is_varying(member.qualifiers.storage)) {
        decorate_varying(context, member.type, member.qualifiers, member.is_used, decorations);
    } else {
        decorate_memory(context, member.qualifiers.modifiers, decorations);
    }
}

void decorate_memory(const Context& context, front::Modifiers modifiers, DecorationList& decorations) {
    if (!modifiers.has_any(front::memory_modifiers)) {
        return;
    }
    if (context.unit.uses_vulkan_memory_model()) {
        // Each access says these for itself.
        modifiers = modifiers - front::Modifiers{Modifier::Coherent, Modifier::Volatile};
    } else if (modifiers.has_any(front::scoped_coherence_modifiers | front::Modifiers{Modifier::Volatile})) {
        // What is volatile is also coherent (GLSL 4.60, section 4.10).
        modifiers.add(Modifier::Coherent);
    }
    add_rows(memory_rows, modifiers, decorations);
}

bool is_relaxed(const front::Type* type, front::Precision precision) {
    if (precision != front::Precision::Low && precision != front::Precision::Medium) {
        return false;
    }
    const front::Type* innermost = front::innermost_element(type);
    if (innermost->has_components()) {
        return innermost->scalar != ScalarKind::Bool && bit_width(innermost->scalar) == 32;
    }
    return innermost->is_opaque();
}

}  // namespace sheen::lower
