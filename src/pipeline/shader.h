#pragma once

#include <span>
#include <string>
#include <vector>

#include "diag/diagnostics.h"
#include "sheen/pipeline.h"

namespace sheen::pipeline {

/// One module of a pipeline, with what it takes to report a mistake in it.
struct Shader {
    reflection::PipelineModule reflected;
    diag::Diagnostics* diagnostics = nullptr;
    std::vector<Span> spans;  ///< Of the variables, by SPIR-V id. Empty unless it came from source.
    bool is_opengl = false;   ///< Each kind of resource then has binding numbers of its own.
    bool has_spirv = true;    ///< Not so a GL source with another target.

    Span span_of(uint32_t spirv_id) const {
        return spirv_id < spans.size() ? spans[spirv_id] : Span();
    }
};

/// The stages of `module` that reach each of its bindings, and each of its push constant blocks.
std::vector<uint32_t> stages_of_bindings(const reflection::Module& module);
std::vector<uint32_t> stages_of_push_constants(const reflection::Module& module);

/// Reports a binding that two shaders give different types. Merged blocks have their members in `storage`.
std::vector<reflection::PipelineBinding> merge_bindings(std::span<const Shader> shaders, Arena& storage);

std::vector<reflection::PushConstantRange> merge_push_constants(std::span<const Shader> shaders);

/// Reports each input that the stage before it does not give. If a graphics stage comes twice it is not known what
/// follows what, and nothing is reported.
void match_interfaces(std::span<const Shader> shaders);

/// As GLSL would write it: "vec3", "u16vec2", "mat4x3", "Light".
std::string spell_element(const reflection::Type& type);

/// The same with its dimensions: "vec3[2][]".
std::string spell_type(const reflection::Type& type);

/// The variable's name, or else its block's.
std::string_view name_of_binding(const reflection::DescriptorBinding& binding);

}  // namespace sheen::pipeline
