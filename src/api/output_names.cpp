#include "api/output_names.h"

#include "diag/diagnostics.h"
#include "front/builtins/builtin_variable.h"

namespace sheen::api {

OutputNames::OutputNames(Arena& arena, const front::Unit& unit, std::optional<write::GlslTarget> glsl)
    : arena_(arena), stage_(unit.language.stage), glsl_(glsl) {
    for (const front::Variable* variable : unit.globals) {
        const bool is_one_of_several =
            variable->type->is_array() || variable->qualifiers.layout.location.value_or(0) != 0;
        has_color_array_ = has_color_array_ || (is_color_output(*variable) && is_one_of_several);
    }
}

bool OutputNames::is_color_output(const front::Variable& variable) const {
    return stage_ == ShaderStage::Fragment && variable.qualifiers.storage == front::Storage::Output &&
           variable.qualifiers.builtin == front::BuiltinVariable::None;
}

std::string_view OutputNames::of_essl100_color(const front::Variable& variable) const {
    const front::Layout& layout = variable.qualifiers.layout;
    const bool is_second = layout.index.value_or(0) != 0;
    if (!has_color_array_) {
        return is_second ? "gl_SecondaryFragColorEXT" : "gl_FragColor";
    }
    const std::string_view name = is_second ? "gl_SecondaryFragDataEXT" : "gl_FragData";
    return variable.type->is_array() ? name : diag::format_text(arena_, "{}[{}]", name, layout.location.value_or(0));
}

std::string_view OutputNames::of_variable(const front::Variable& variable) const {
    const std::string_view name = variable.name.text;
    if (!glsl_ || variable.qualifiers.builtin != front::BuiltinVariable::None) {
        return name;
    }
    if (is_color_output(variable)) {
        return glsl_->version == 100 ? of_essl100_color(variable) : of_global(name);
    }
    // Desktop GLSL keeps the fixed-function built-ins, in its compatibility profile.
    const bool is_in_essl = name == "gl_DepthRange" || name == "gl_NumSamples";
    return name.starts_with("gl_") && (!glsl_->is_es || is_in_essl) ? source_name(stage_, name) : of_global(name);
}

std::string_view OutputNames::of_global(std::string_view name) const {
    return glsl_ ? write::glsl_interface_name(arena_, *glsl_, name) : name;
}

std::string_view OutputNames::of_member(std::string_view name) const {
    return glsl_ ? write::glsl_member_name(arena_, *glsl_, name) : name;
}

std::string_view source_name(ShaderStage stage, std::string_view name) {
    if (stage != ShaderStage::Fragment) {
        return name;
    }
    if (name == "gl_FrontColor") {
        return "gl_Color";
    }
    return name == "gl_FrontSecondaryColor" ? "gl_SecondaryColor" : name;
}

}  // namespace sheen::api
