#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sheen/compiler.h"
#include "sheen/export.h"
#include "sheen/gl_interface.h"
#include "sheen/reflection.h"
#include "sheen/runtime_effect.h"

// What the stages of a pipeline need from their host, taken together. Later releases add members at the end of each
// struct. A `stage_flags` is a `VkShaderStageFlags`: the stages whose code reaches something.

namespace sheen::reflection {

struct PipelineModule {
    std::string name;
    std::vector<uint32_t> spirv;  ///< As it was given, or as it was compiled.
    Module module;
    /// Of a source for OpenGL or WebGL. If its target is not SPIR-V, `spirv` and `module` are empty.
    std::optional<GlInterface> gl_interface;
    /// Of an SkSL runtime effect. If its target is not SPIR-V, `spirv` and `module` are empty too.
    std::optional<RuntimeEffect> runtime_effect;
    /// Where the target is HLSL, MSL, WGSL or SkSL.
    std::optional<std::vector<TargetResource>> target_resources;
};

/// One `VkDescriptorSetLayoutBinding`. It is the declaration with the largest block, but its `descriptor_type`,
/// `count`, `access`, `is_read_only`, `is_write_only` and the `access` of its members cover all the declarations.
struct PipelineBinding : DescriptorBinding {
    uint32_t module_index = 0;  ///< Where that declaration is.
    uint32_t stage_flags = 0;
};

/// `VkPushConstantRange`.
struct PushConstantRange {
    uint32_t stage_flags = 0;
    uint32_t offset = 0;
    uint32_t size = 0;
};

struct Pipeline {
    std::vector<PipelineModule> modules;  ///< In the order of the inputs.
    /// By set and then by binding. A binding is there more than once only if a module itself gives it several types.
    std::vector<PipelineBinding> descriptor_bindings;
    std::vector<PushConstantRange> push_constant_ranges;  ///< No stage is in two of them.
    std::shared_ptr<const void> storage;
};

}  // namespace sheen::reflection

namespace sheen {

struct PipelineResult : Result {
    reflection::Pipeline pipeline;  ///< Empty unless the call succeeded.
};

/// Reflects one shader or several, and checks them against each other. It does one job at a time, so give each thread
/// its own. No call throws, prints or aborts.
///
///     const sheen::PipelineInput stages[] = {{{"mesh.vert", vertex_text}}, {{"mesh.frag", fragment_text}}};
///     const sheen::PipelineResult result = sheen::PipelineReflector().reflect(stages);
class SHEEN_API PipelineReflector {
public:
    /// Each of the options' values goes to the inputs that have such a constant, and one at least must, unless they
    /// allow unknown constants.
    PipelineResult reflect(std::span<const PipelineInput> inputs, const ReflectOptions& options = {}) noexcept;

    /// The same for sources that are linked as `Compiler::compile_program` links them.
    PipelineResult reflect_program(std::span<const PipelineInput> inputs, const ReflectOptions& options = {}) noexcept;

    /// Gives the errors of `reflect` if the inputs are one graphics pipeline. Compute shaders are passed over. If a
    /// stage comes twice the inputs are no pipeline, and the call succeeds without reading the rest. Sources for OpenGL
    /// or WebGL are held to its link rules alone.
    Result check(std::span<const PipelineInput> inputs, const DiagnosticOptions& options = {}) noexcept;

private:
    Compiler memory_;
    Reflector reflector_;
};

enum class ReflectionFormat : uint8_t { Text, Json, Yaml, Cpp };

struct FormatOptions {
    ReflectionFormat format = ReflectionFormat::Text;
    std::string cpp_namespace = "shader";  ///< It is made an identifier, as the module's names are.
};

/// Fills `Result::text`.
SHEEN_API Result format_reflection(const reflection::Pipeline& pipeline, const FormatOptions& options = {}) noexcept;

}  // namespace sheen
