#include "front/interface/varyings.h"

#include "front/interface/feedback.h"
#include "front/interface/gl_varyings.h"
#include "front/interface/per_vertex_arrays.h"
#include "front/interface/state.h"

namespace sheen::front {
namespace {

constexpr diag::Error misplaced_qualifier{"misplaced-interface-qualifier", "'{}' does not apply to {}"};
constexpr diag::Error no_varyings_in_stage{"no-varyings-in-stage", "a {} shader cannot declare '{}' variables"};
constexpr diag::Error varying_type{"varying-type", "'{}' is {}, so it cannot {}"};
constexpr diag::Error varying_needs_flat{"varying-needs-flat", "'{}' must be 'flat': {} cannot be interpolated"};
constexpr diag::Error layout_needs_location{"layout-needs-location", "'{}' needs a 'location' beside it"};
constexpr diag::Error component_type{"component-type", "'component' applies to scalars and vectors, not to '{}'"};
constexpr diag::Error component_overflow{"component-overflow", "'{}' does not fit a location from component {} on"};
constexpr diag::Error component_splits_double{"component-splits-double", "'{}' must start at component 0 or 2"};

constexpr Gate double_attributes = since(410, never).or_with(Extension::ARB_vertex_attrib_64bit);
constexpr Gate integer_varyings = since(130, 300);

bool is_vertex_input(const Context& context, Storage storage) {
    return storage == Storage::Input && context.language.stage == ShaderStage::Vertex;
}

bool is_fragment_output(const Context& context, Storage storage) {
    return storage == Storage::Output && context.language.stage == ShaderStage::Fragment;
}

/// Section 4.8.1 of GLSL 4.60, and its forerunners.
bool may_be_invariant(const Context& context, Storage storage) {
    const Language& language = context.language;
    if (storage == Storage::Output) {
        // GLSL 1.20 knows only the vertex shader's outputs.
        return language.version != 120 || language.stage != ShaderStage::Fragment;
    }
    if (is_vertex_input(context, storage)) {
        return false;
    }
    // GLSL 4.20 and ESSL 3.00 made it a matter of outputs alone.
    return language.version < (language.is_es() ? 300 : 420);
}

std::string_view describe_varying(Context& context, Storage storage) {
    const std::string_view direction = storage == Storage::Input ? "input" : "output";
    return diag::format_text(context.arena, "a {} shader's {}", describe(context.language.stage), direction);
}

/// What ESSL 3.20 keeps from passing between stages (section 4.3.4). `type` is that of one vertex.
std::string_view es_aggregate_fault(const Type* type) {
    if (type->is_array() && type->element->is_array()) {
        return "be an array of arrays in ESSL";
    }
    if (type->is_array() && type->element->is_struct()) {
        return "be an array of structs in ESSL";
    }
    if (type->is_struct() && type->structure->contents.has_any({Content::Array, Content::Struct})) {
        return "be a struct that holds an array or a struct in ESSL";
    }
    return {};
}

/// Completes "it cannot ...", or is empty if the type will do.
std::string_view type_fault(const Context& context, Storage storage, const Type* type, bool is_member) {
    const Contents contents = contents_of(type);
    const Type* element = innermost_element(type);
    const bool is_output_color = is_fragment_output(context, storage);
    if (contents.has(Content::Opaque)) {
        return "be or hold an opaque type";
    }
    if (contents.has(Content::Reference)) {
        return "be or hold a reference; pass a 'uvec2' or a 'uint64_t'";
    }
    if (contents.has(Content::Spirv)) {
        return "be a 'spirv_type'";
    }
    if (contents.has(Content::Bool)) {
        return "be or hold a 'bool'";
    }
    if (element->is_struct() && (is_output_color || is_vertex_input(context, storage))) {
        return "be a struct";
    }
    if (is_output_color && element->is_matrix()) {
        return "be a matrix";
    }
    if (is_output_color && contents.has(Content::Double)) {
        return "have double precision";
    }
    if (is_output_color && contents.has(Content::Integer64)) {
        return "be a 64-bit integer";
    }
    if (contents.has(Content::BFloat16)) {
        return "be or hold a 'bfloat16_t'";
    }
    constexpr StageSet es_stages = {ShaderStage::Vertex, ShaderStage::Fragment};
    // glslc leaves the other stages free.
    if (context.language.is_es() && !is_member &&
        (es_stages.has(context.language.stage) || !context.language.has_spirv_rules())) {
        return es_aggregate_fault(type->is_array() && type->length->is_per_vertex ? type->element : type);
    }
    return {};
}

bool check_vertex_input_gates(Context& context, const Identifier& name, const Type* type) {
    if (type->is_array() && !context.require(since(150, never), name.span, "an array as a vertex input")) {
        return false;
    }
    return !contents_of(type).has(Content::Double) ||
           context.require(double_attributes, name.span, "a vertex input of double precision");
}

/// For what holds integers, or else doubles.
void check_uninterpolated(Context& context, const Identifier& name, const Qualifiers& qualifiers, bool is_integer) {
    if (is_integer && !context.require(integer_varyings, name.span, "an integer as an input or an output")) {
        return;
    }
    const bool needs_flat = qualifiers.storage == Storage::Input ? context.language.stage == ShaderStage::Fragment
                                                                 : needs_flat_outputs(context.language);
    if (needs_flat && !qualifiers.modifiers.has_any({Modifier::Flat, Modifier::PerVertex, Modifier::PerPrimitive})) {
        context.report(varying_needs_flat, name.span, name.text, is_integer ? "integers" : "doubles");
    }
}

bool check_type(Context& context, const Identifier& name, const Qualifiers& qualifiers, const Type* type,
                bool is_member) {
    const Contents contents = contents_of(type);
    if (contents.has(Content::Error)) {
        return false;
    }
    if (is_vertex_input(context, qualifiers.storage) && !check_vertex_input_gates(context, name, type)) {
        return false;
    }
    const std::string_view fault = type_fault(context, qualifiers.storage, type, is_member);
    if (!fault.empty()) {
        context.report(varying_type, name.span, name.text, describe_varying(context, qualifiers.storage), fault);
        return false;
    }
    if (innermost_element(type)->is_struct() &&
        !context.require(since(150, 300), name.span, "a struct as an input or an output")) {
        return true;
    }
    if (contents.has_any({Content::Integer, Content::Double})) {
        check_uninterpolated(context, name, qualifiers, contents.has(Content::Integer));
    }
    return true;
}

bool check_component(Context& context, const LayoutSetting& component, const Type* type) {
    const Type* element = innermost_element(type);
    const Span span = component.word.span;
    if (!element->is_scalar() && !element->is_vector()) {
        context.report(component_type, span, context.spell(element));
        return false;
    }
    const uint32_t width = bit_width(element->scalar) == 64 ? 2 : 1;
    if (component.value + width * element->rows > 4) {
        context.report(component_overflow, span, context.spell(element), component.value);
        return false;
    }
    if (component.value % width != 0) {
        context.report(component_splits_double, span, context.spell(element));
        return false;
    }
    return true;
}

bool check_location_parts(Context& context, const LayoutSettings& settings, const Type* type) {
    if (!settings.has_any({LayoutKey::Component, LayoutKey::Index})) {
        return !settings.has_errors();
    }
    const LayoutSetting* component = settings.find(LayoutKey::Component);
    if (settings.lacks(LayoutKey::Location)) {
        const Identifier& word = (component != nullptr ? component : settings.find(LayoutKey::Index))->word;
        context.report(layout_needs_location, word.span, word.text);
        return false;
    }
    return (component == nullptr || check_component(context, *component, type)) && !settings.has_errors();
}

}  // namespace

void restrict_modifiers(Context& context, Modifiers& modifiers, Modifiers allowed, Span span,
                        std::string_view subject) {
    const Modifiers refused = modifiers - allowed;
    if (!refused.empty()) {
        context.report(misplaced_qualifier, span, spell(refused.first()), subject);
        modifiers = modifiers & allowed;
    }
}

void check_varying_modifiers(Context& context, Qualifiers& qualifiers, Span span) {
    if (qualifiers.modifiers.empty()) {
        return;
    }
    const bool is_input = qualifiers.storage == Storage::Input;
    const bool is_attribute = is_vertex_input(context, qualifiers.storage);
    Modifiers allowed = {Modifier::Precise};
    if (!is_attribute && !is_fragment_output(context, qualifiers.storage)) {
        allowed |= interpolation_modifiers | Modifiers{Modifier::Centroid, Modifier::Sample};
    }
    if (context.language.stage == (is_input ? ShaderStage::TessellationEvaluation : ShaderStage::TessellationControl)) {
        allowed.add(Modifier::Patch);
    }
    if (is_input && context.language.stage == ShaderStage::Fragment) {
        allowed.add(Modifier::PerVertex);
    }
    if (is_input) {
        allowed.add(Modifier::NonUniform);
    }
    if (context.language.stage == (is_input ? ShaderStage::Fragment : ShaderStage::Mesh)) {
        allowed.add(Modifier::PerPrimitive);
    }
    if (may_be_invariant(context, qualifiers.storage)) {
        allowed.add(Modifier::Invariant);
    }
    if (!(qualifiers.modifiers - allowed).empty()) {
        restrict_modifiers(context, qualifiers.modifiers, allowed, span, describe_varying(context, qualifiers.storage));
    }
    if (qualifiers.has(Modifier::Patch)) {
        restrict_modifiers(context, qualifiers.modifiers, allowed - interpolation_modifiers, span,
                           "a 'patch' variable, which is not interpolated");
    } else if (qualifiers.has(Modifier::PerPrimitive)) {
        // The specification forbids `flat` too, but shaders written for glslc have it on integers.
        restrict_modifiers(context, qualifiers.modifiers,
                           allowed - Modifiers{Modifier::Smooth, Modifier::NoPerspective}, span,
                           "a 'perprimitiveEXT' variable, which is not interpolated");
    }
}

bool check_stage_has_varyings(Context& context, Storage storage, Span span) {
    const ShaderStage stage = context.language.stage;
    if (!(workgroup_stages | ray_tracing_stages).has(stage) ||
        (stage == ShaderStage::Mesh && storage == Storage::Output)) {
        return true;
    }
    context.report(no_varyings_in_stage, span, describe(stage), spell(storage));
    return false;
}

void check_varying_variable(Context& context, Variable& variable, const DeclaredQualifiers& declared) {
    Qualifiers& qualifiers = variable.qualifiers;
    if (!check_stage_has_varyings(context, qualifiers.storage, variable.name.span)) {
        return;
    }
    check_storage_word(context, declared);
    const bool is_output = qualifiers.storage == Storage::Output;
    const LayoutSettings settings =
        read_layout(context, declared, is_output ? LayoutPlace::Output : LayoutPlace::Input);
    settings.apply_to(qualifiers.layout);
    // Asked first, so that a misplaced `patch` is not also blamed for the missing array.
    const bool has_vertices = is_per_vertex(context.language.stage, qualifiers);
    check_varying_modifiers(context, qualifiers, declared.span);
    if (has_vertices && !declare_per_vertex_array(context, variable)) {
        return;
    }
    if (!check_type(context, variable.name, qualifiers, variable.type, false)) {
        return;
    }
    if (check_location_parts(context, settings, variable.type)) {
        context.interface_state->varyings.push_back(context.arena, &variable);
    }
    if (is_output) {
        declare_feedback_output(context, variable, settings);
    }
}

bool check_varying_member(Context& context, Member& member, const Declarator& declarator,
                          const LayoutSettings& settings) {
    check_varying_modifiers(context, member.qualifiers, declarator.qualifiers.span);
    return check_type(context, member.name, member.qualifiers, member.type, true) &&
           check_location_parts(context, settings, member.type);
}

}  // namespace sheen::front
