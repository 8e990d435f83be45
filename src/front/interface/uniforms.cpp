#include "front/interface/uniforms.h"

#include "front/dialects/promoted.h"
#include "front/interface/interface.h"
#include "front/interface/layout_table.h"
#include "front/interface/state.h"
#include "front/interface/varyings.h"
#include "front/tree/image_format.h"

namespace sheen::front {
namespace {

constexpr diag::Error uniform_outside_block{"uniform-outside-block",
                                            "'{}' must be inside a uniform block under Vulkan's rules"};
constexpr diag::Error opaque_in_uniform_struct{"opaque-in-uniform-struct",
                                               "'{}' is a struct that holds an opaque type, which Vulkan cannot bind"};
constexpr diag::Error descriptor_array_of_arrays{
    "descriptor-array-of-arrays", "'{}' is an array of arrays, but Vulkan's descriptor arrays have one dimension"};
constexpr diag::Error image_in_struct{"image-in-struct",
                                      "'{}' is a struct that holds an image, which can have no format there"};
constexpr diag::Error image_needs_format{"image-needs-format",
                                         "'{}' needs a format, such as 'layout({})', unless it is 'writeonly'"};
constexpr diag::Error es_image_needs_format{"es-image-needs-format",
                                            "'{}' needs a format in ESSL, such as 'layout({})'"};
constexpr diag::Error block_array_of_arrays{"block-array-of-arrays",
                                            "'{}' is an array of arrays of blocks, which ESSL does not allow"};
constexpr diag::Error binding_past_limit{"binding-past-limit",
                                         "'{}' reaches binding {}, but 'gl_MaxCombinedTextureImageUnits' is {}"};
constexpr diag::Error image_format_mismatch{"image-format-mismatch", "'{}' is not a format for the texels of '{}'"};
constexpr diag::Error image_needs_access{
    "image-needs-access", "'{}' must be 'readonly' or 'writeonly' in ESSL, unless it is 'r32f', 'r32i' or 'r32ui'"};
constexpr diag::Error uniform_needs_layout{"uniform-needs-layout", "{} needs 'layout({} = ...)'"};
constexpr diag::Error atomic_counter_unsized{"atomic-counter-unsized",
                                             "the array of atomic counters '{}' needs a size"};
constexpr diag::Error atomic_counter_in_struct{"atomic-counter-in-struct",
                                               "'{}' is a struct that holds an atomic counter, which is not allowed"};
constexpr diag::Error atomic_counter_offset{"atomic-counter-offset",
                                            "an atomic counter's offset must be a multiple of 4 below 2^31, not {}"};
constexpr diag::Error atomic_counter_overlap{"atomic-counter-overlap", "'{}' overlaps '{}' at offset {}"};

constexpr uint32_t counter_size = 4;
constexpr Gate atomic_counters = promoted::atomic_counters.under(loose_rules);
constexpr Gate formatless_loads = with(Extension::EXT_shader_image_load_formatted);
constexpr Gate subpass_inputs = always.in({ShaderStage::Fragment}).under({Rules::Vulkan});

LayoutPlace place_of(const Type* element) {
    switch (element->kind) {
        case TypeKind::Spirv:
            return LayoutPlace::Sampler;
        case TypeKind::Image:
            return LayoutPlace::Image;
        case TypeKind::SubpassInput:
            return LayoutPlace::SubpassInput;
        case TypeKind::AccelerationStructure:
            return LayoutPlace::AccelerationStructure;
        case TypeKind::AtomicCounter:
            return LayoutPlace::AtomicCounter;
        default:
            return element->is_opaque() ? LayoutPlace::Sampler : LayoutPlace::PlainUniform;
    }
}

bool check_plain_uniform(Context& context, const Variable& variable) {
    const Contents contents = contents_of(variable.type);
    const Identifier& name = variable.name;
    if (contents.has(Content::AtomicCounter)) {
        context.report(atomic_counter_in_struct, name.span, name.text);
        return false;
    }
    if (contents.has(Content::Image) && !context.language.has_spirv_rules()) {
        context.report(image_in_struct, name.span, name.text);
        return false;
    }
    if (!context.language.is_vulkan() || context.language.is_relaxed) {
        return true;
    }
    if (contents.has(Content::Opaque)) {
        context.report(opaque_in_uniform_struct, name.span, name.text)
            .note({}, "declare each opaque member as a uniform of its own");
    } else {
        context.report(uniform_outside_block, name.span, name.text)
            .note({}, "for a shader that is written for OpenGL, use '--target-env=opengl'");
    }
    return false;
}

bool check_kind_exists(Context& context, const Variable& variable, LayoutPlace place) {
    switch (place) {
        case LayoutPlace::PlainUniform:
            return check_plain_uniform(context, variable);
        case LayoutPlace::SubpassInput:
            return context.require(subpass_inputs, variable.name.span, describe(place));
        case LayoutPlace::AtomicCounter:
            return context.require(atomic_counters, variable.name.span, describe(place));
        default:
            return true;
    }
}

std::string_view example_format(ScalarKind texel) {
    if (is_float(texel)) {
        return "rgba8";
    }
    if (bit_width(texel) == 64) {
        return is_signed_integer(texel) ? "r64i" : "r64ui";
    }
    return is_signed_integer(texel) ? "r32i" : "r32ui";
}

void check_image(Context& context, const Variable& variable, const LayoutSettings& settings) {
    const Qualifiers& qualifiers = variable.qualifiers;
    const Identifier& name = variable.name;
    const Type* image = innermost_element(variable.type);
    const LayoutSetting* written = settings.find(LayoutKey::Format);
    if (written == nullptr) {
        const bool is_for_es_driver = context.language.is_es() && !context.language.has_spirv_rules();
        if (settings.has_errors() || (qualifiers.has(Modifier::WriteOnly) && !is_for_es_driver)) {
            return;
        }
        if (context.allows(formatless_loads)) {
            context.require(formatless_loads, name.span, "an image without a format");
        } else if (is_for_es_driver) {
            context.report(es_image_needs_format, name.span, name.text, example_format(image->scalar));
        } else {
            context.report(image_needs_format, name.span, name.text, example_format(image->scalar))
                .note({}, "'#extension GL_EXT_shader_image_load_formatted : require' leaves the format to the host");
        }
        return;
    }
    const ImageFormat format = qualifiers.layout.format;
    const bool allows_atomics = format == ImageFormat::R32f || format == ImageFormat::R32i ||
                                format == ImageFormat::R32ui || format >= ImageFormat::R64ui;
    if (texel_kind(format) != image->scalar) {
        context.report(image_format_mismatch, written->word.span, written->word.text, context.spell(image));
    } else if (context.language.is_es() && !allows_atomics &&
               !qualifiers.modifiers.has_any({Modifier::ReadOnly, Modifier::WriteOnly})) {
        context.report(image_needs_access, name.span, name.text);
    }
}

/// Each element of an array takes a texture unit of its own (GLSL 4.60, section 4.4.6).
void check_texture_units(Context& context, const Variable& variable) {
    const uint64_t last = *variable.qualifiers.layout.binding + scalar_count(variable.type) - 1;
    const int32_t limit = context.resource_limits.max_combined_texture_image_units;
    if (static_cast<int64_t>(last) >= limit) {
        context.report(binding_past_limit, variable.name.span, variable.name.text, last, limit);
    }
}

/// Where the next counter of the binding in `settings` lies, or null after an error.
uint64_t* next_counter_offset(Context& context, const LayoutSettings& settings, Span span) {
    const LayoutSetting* binding = settings.find(LayoutKey::Binding);
    if (binding == nullptr) {
        if (!settings.has_errors()) {
            context.report(uniform_needs_layout, span, "an atomic counter", "binding");
        }
        return nullptr;
    }
    ArenaVector<uint64_t>& offsets = context.interface_state->atomic_counter_offsets;
    while (offsets.size() <= binding->value) {
        offsets.push_back(context.arena, 0);
    }
    uint64_t& next = offsets[binding->value];
    const LayoutSetting* offset = settings.find(LayoutKey::Offset);
    // In `layout(offset = 4) uniform atomic_uint a, b;` the offset is the first counter's.
    Location& applied = context.interface_state->latest_counter_offset;
    const bool is_given = offset != nullptr && offset->word.span.begin != applied;
    const uint64_t wanted = is_given ? offset->value : next;
    if (wanted % counter_size != 0 || wanted > INT32_MAX) {
        context.report(atomic_counter_offset, is_given ? offset->word.span : span, wanted);
        return nullptr;
    }
    if (is_given) {
        applied = offset->word.span.begin;
    }
    next = wanted;
    return &next;
}

void place_atomic_counter(Context& context, Variable& variable, const LayoutSettings& settings) {
    const Identifier& name = variable.name;
    if (variable.type->is_unsized_array()) {
        context.report(atomic_counter_unsized, name.span, name.text);
        return;
    }
    uint64_t* next = next_counter_offset(context, settings, name.span);
    if (next == nullptr) {
        return;
    }
    Layout& layout = variable.qualifiers.layout;
    const uint64_t size = scalar_count(variable.type) * counter_size;
    layout.offset = static_cast<uint32_t>(*next);
    context.interface_state->atomic_counters.claim(context.arena, *layout.binding, *next, size, name);
    *next += size;
}

}  // namespace

void check_uniform_variable(Context& context, Variable& variable, const DeclaredQualifiers& declared) {
    const LayoutPlace place = place_of(innermost_element(variable.type));
    if (!check_kind_exists(context, variable, place)) {
        return;
    }
    Qualifiers& qualifiers = variable.qualifiers;
    Modifiers allowed = Modifiers{Modifier::Precise} | (place == LayoutPlace::Image ? memory_modifiers : Modifiers());
    if (place == LayoutPlace::Sampler) {
        allowed.add(Modifier::NonPrivate);
    }
    restrict_modifiers(context, qualifiers.modifiers, allowed, declared.span, describe(place));
    const LayoutSettings settings = read_layout(context, declared, place);
    settings.apply_to(qualifiers.layout);
    check_descriptor_array(context, variable);
    if (qualifiers.layout.location) {
        context.interface_state->located_uniforms.push_back(context.arena, &variable);
    }
    if (place == LayoutPlace::Image) {
        check_image(context, variable, settings);
    } else if (place == LayoutPlace::Sampler && qualifiers.layout.binding && !context.language.has_spirv_rules()) {
        check_texture_units(context, variable);
    } else if (place == LayoutPlace::AtomicCounter) {
        place_atomic_counter(context, variable, settings);
    } else if (place == LayoutPlace::SubpassInput && settings.lacks(LayoutKey::InputAttachmentIndex)) {
        context.report(uniform_needs_layout, variable.name.span, describe(place), "input_attachment_index");
    }
}

void check_descriptor_array(Context& context, const Variable& variable) {
    if (!variable.type->is_array() || !variable.type->element->is_array()) {
        return;
    }
    const Language& language = context.language;
    if (language.is_vulkan()) {
        context.report(descriptor_array_of_arrays, variable.name.span, variable.name.text);
    } else if (language.is_es() && !language.has_spirv_rules() && is_block(variable.type)) {
        context.report(block_array_of_arrays, variable.name.span, variable.name.text);
    }
}

void declare_counter_offset(Context& context, const DeclaredQualifiers& declared) {
    if (context.require(atomic_counters, declared.span, describe(LayoutPlace::AtomicCounter))) {
        next_counter_offset(context, read_layout(context, declared, LayoutPlace::AtomicCounter), declared.span);
    }
}

void finish_atomic_counters(Context& context) {
    for (const Overlap& overlap : context.interface_state->atomic_counters.find_overlaps(context.arena)) {
        const Identifier& earlier = *overlap.earlier;
        context.report(atomic_counter_overlap, overlap.later->span, overlap.later->text, earlier.text, overlap.at)
            .note(earlier.span, "'{}' is declared here", earlier.text);
    }
}

}  // namespace sheen::front
