#include "front/interface/gl_varyings.h"

#include "front/builtins/resource_limits.h"
#include "front/interface/locations.h"
#include "front/interface/state.h"

namespace sheen::front {
namespace {

constexpr diag::Error old_storage_word{"old-storage-word", "{} needs '{}' in place of '{}'"};
constexpr diag::Error output_needs_location{"output-needs-location",
                                            "'{}' needs a location, since the shader has more than one output"};
constexpr diag::Error location_past_limit{"location-past-limit", "'{}' reaches location {}, but '{}' is {}"};

/// Each of these extensions has layout qualifiers that would otherwise have nothing to stand on.
constexpr Gate global_in_and_out = since(130, 300)
                                       .or_with(Extension::ARB_explicit_attrib_location)
                                       .or_with(Extension::ARB_separate_shader_objects)
                                       .or_with(Extension::ARB_fragment_coord_conventions);

std::string_view old_word(const Context& context, Storage storage) {
    return storage == Storage::Input && context.language.stage == ShaderStage::Vertex ? "attribute" : "varying";
}

void check_below_limit(Context& context, const Variable& variable, int32_t limit, std::string_view limit_name) {
    const int64_t first = variable.qualifiers.layout.location.value_or(0);
    const int64_t last = first + location_count(context.language, variable.qualifiers, variable.type) - 1;
    if (last >= limit) {
        context.report(location_past_limit, variable.name.span, variable.name.text, last, limit_name, limit);
    }
}

/// ESSL 3.00, section 4.3.8.2.
void check_fragment_outputs(Context& context) {
    ArenaVector<const Variable*> outputs;
    for (const Variable* variable : context.interface_state->varyings) {
        if (variable->qualifiers.storage == Storage::Output && !variable->name.text.starts_with("gl_")) {
            outputs.push_back(context.arena, variable);
        }
    }
    // That extension lets the host give the locations, though not in WebGL.
    const bool host_may_bind =
        context.language.enabled.has(Extension::EXT_blend_func_extended) && !context.language.is_webgl();
    const ResourceLimits& limits = context.resource_limits;
    for (const Variable* output : outputs) {
        const Layout& layout = output->qualifiers.layout;
        if (!layout.location && outputs.size() > 1 && !host_may_bind) {
            context.report(output_needs_location, output->name.span, output->name.text);
        } else if (layout.index.value_or(0) == 0) {
            check_below_limit(context, *output, limits.max_draw_buffers, "gl_MaxDrawBuffers");
        } else {
            check_below_limit(context, *output, limits.max_dual_source_draw_buffers_ext,
                              "gl_MaxDualSourceDrawBuffersEXT");
        }
    }
}

void check_vertex_inputs(Context& context) {
    for (const Variable* variable : context.interface_state->varyings) {
        if (variable->qualifiers.storage == Storage::Input && variable->qualifiers.layout.location) {
            check_below_limit(context, *variable, context.resource_limits.max_vertex_attribs, "gl_MaxVertexAttribs");
        }
    }
}

}  // namespace

void check_storage_word(Context& context, const DeclaredQualifiers& declared) {
    if (!declared.has_old_storage) {
        if (!is_plainly_open(context, global_in_and_out)) {
            context.require(global_in_and_out, declared.span,
                            diag::format_text(context.arena, "'{}' on a global variable", spell(declared.storage)));
        }
        return;
    }
    const Modifiers interpolation = declared.modifiers & (interpolation_modifiers | Modifiers{Modifier::Sample});
    if (!interpolation.empty()) {
        check_is_new_storage(context, declared, diag::format_text(context.arena, "'{}'", spell(interpolation.first())));
    } else if (!declared.layout.empty()) {
        check_is_new_storage(context, declared, "'layout'");
    }
}

bool check_is_new_storage(Context& context, const DeclaredQualifiers& declared, std::string_view subject) {
    if (!declared.has_old_storage || context.language.has_spirv_rules()) {
        return true;
    }
    context.report(old_storage_word, declared.span, subject, spell(declared.storage),
                   old_word(context, declared.storage));
    return false;
}

// GLSL 1.30 and ESSL 3.10 have the rule too, but drivers dropped it when other stages came to stand between the two.
bool needs_flat_outputs(const Language& language) {
    return language.stage == ShaderStage::Vertex && language.is_es() && language.version == 300;
}

bool locations_wait_for_link(const Context& context) {
    return !context.requires_main && !context.language.is_es();
}

void finish_gl_varyings(Context& context) {
    const Language& language = context.language;
    if (language.has_spirv_rules() || !language.is_es()) {
        return;
    }
    if (language.stage == ShaderStage::Fragment) {
        check_fragment_outputs(context);
    } else if (language.stage == ShaderStage::Vertex) {
        check_vertex_inputs(context);
    }
}

}  // namespace sheen::front
