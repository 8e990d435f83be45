#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sheen/result.h"

namespace sheen {

enum class Stage : uint8_t {
    Vertex,
    TessellationControl,
    TessellationEvaluation,
    Geometry,
    Fragment,
    Compute,
    Task,
    Mesh,
    RayGeneration,
    Intersection,
    AnyHit,
    ClosestHit,
    Miss,
    Callable,
};

/// Where a module will run. `OpenGl45` also puts the source under the rules of GL_ARB_gl_spirv.
enum class TargetEnvironment : uint8_t { Vulkan10, Vulkan11, Vulkan12, Vulkan13, Vulkan14, OpenGl45 };

/// Each value is the version as a module's header spells it.
enum class SpirvVersion : uint32_t {
    Spirv10 = 0x10000,
    Spirv11 = 0x10100,
    Spirv12 = 0x10200,
    Spirv13 = 0x10300,
    Spirv14 = 0x10400,
    Spirv15 = 0x10500,
    Spirv16 = 0x10600,
};

enum class DebugInformation : uint8_t {
    None,       ///< Names only.
    Lines,      ///< `-g`: the text of the sources, and the line of each instruction.
    Variables,  ///< `-gVS`: NonSemantic.Shader.DebugInfo.100, with the text, lines, scopes, variables and types.
};

enum class Optimization : uint8_t {
    None,   ///< `-O0`.
    Speed,  ///< `-O`.
    Size,   ///< `-Os`.
};

/// The rules that GLSL source is written to.
enum class Api : uint8_t {
    Vulkan,  ///< Or GL_ARB_gl_spirv's, where the target environment is OpenGL.
    OpenGl,  ///< OpenGL or OpenGL ES, as `#version` says.
    WebGl1,
    WebGl2,
};

/// The language of the output. Later releases add more at the end.
enum class Target : uint8_t {
    Spirv,
    Glsl330,
    Glsl400,
    Glsl410,
    Glsl420,
    Glsl430,
    Glsl440,
    Glsl450,
    Glsl460,
    Essl100,
    Essl300,
    Essl310,
    Essl320,
    Hlsl,
    Msl,
    Wgsl,
    Sksl,  ///< A runtime effect of strict ES2, from a fragment shader.
    Agsl,
};

/// Puts a resource where the user wants it in HLSL, MSL or WGSL.
struct SlotChoice {
    std::string name;               ///< In the source or in the output. One that the stage lacks is passed over.
    uint32_t slot = 0;              ///< The register, the index or the binding.
    std::optional<uint32_t> group;  ///< HLSL's space or WGSL's group. None leaves it as it is.
};

/// The kinds of SkSL program. The first three are runtime effects, and the others are pipeline programs.
enum class SkslKind : uint8_t { Shader, ColorFilter, Blender, Fragment, Vertex, Compute };

/// A member of `sk_Caps` or `sk_Args`, in an SkSL pipeline program.
struct HostConstant {
    std::string name;
    std::string value;  ///< As SkSL spells it: "true", "4", "0.5".
};

/// A limit of the device, by glslc's name for it: "MaxDrawBuffers".
struct Limit {
    std::string name;
    int32_t value = 0;
};

/// A bound on hostile input, by the name that its error gives: "source_bytes". docs/safety.md lists them.
struct SafetyLimit {
    std::string name;
    uint32_t value = 0;
};

/// The kinds of descriptor that a `BindingShift` tells apart.
enum class ResourceKind : uint8_t {
    Sampler,
    Texture,  ///< Also a subpass input.
    CombinedSampler,
    Image,
    UniformBuffer,
    StorageBuffer,
    AccelerationStructure,
};

/// Adds `base` to the bindings that a source gives to one kind of descriptor, and starts the automatic ones there.
struct BindingShift {
    ResourceKind kind = ResourceKind::Sampler;
    uint32_t base = 0;
    std::optional<Stage> stage;   ///< None is every stage.
    std::optional<uint32_t> set;  ///< None is every set. A shift for one set wins over one for all.
};

/// Lets Vulkan GLSL have OpenGL's loose uniforms, atomic counters, `gl_VertexID` and `gl_InstanceID`. The first two are
/// gathered in blocks.
struct RelaxedRules {
    std::string uniform_block = "gl_DefaultUniformBlock";
    uint32_t uniform_set = 0;
    std::optional<uint32_t> uniform_binding;              ///< None is the first free one.
    std::string counter_block = "gl_AtomicCounterBlock";  ///< Each binding has one, with `_` and its number added.
    uint32_t counter_set = 0;
};

/// A further file of one stage. It has its own `#version` and macros, and shares functions and globals by name.
struct LinkedSource {
    std::string name;
    std::string text;
};

struct Macro {
    std::string name;                  ///< With its parameters, if it has any: "SQUARE(x)".
    std::optional<std::string> value;  ///< None undefines the macro.
};

/// One `#include`. The views last until the callback returns.
struct IncludeRequest {
    std::string_view path;      ///< As written between the quotes or the angle brackets.
    std::string_view includer;  ///< The name of the source that holds the directive.
    bool is_angled = false;     ///< `<path>` rather than `"path"`.
};

struct IncludeResult {
    /// The name that diagnostics show and `#pragma once` compares, so a file must always get the same one.
    /// Empty when the file cannot be had.
    std::string name;
    std::string text;
    std::string error;  ///< Why the file cannot be had. May be empty.
};

/// Finds an included file. An exception that it throws fails the `#include`, and goes no further.
using IncludeCallback = std::function<IncludeResult(const IncludeRequest&)>;

/// A callback that reads includes from disk, and from nowhere but these folders and their subfolders. `"path"` is
/// looked for beside the file that names it, and then in each folder, and `<path>` only in the folders. Neither `..`,
/// an absolute path nor a symbolic link leads out of them. Empty if memory runs out.
SHEEN_API IncludeCallback include_within(std::span<const std::string> folders) noexcept;

/// Asked again and again while a call runs, on its thread. It should be quick: reading a flag or a clock.
using CancelCallback = std::function<bool()>;

/// The defaults are glslc's. Later releases add members at the end.
struct CompileOptions {
    /// Without one, `#pragma shader_stage` decides, and then the ending of the source's name.
    std::optional<Stage> stage;
    TargetEnvironment target_environment = TargetEnvironment::Vulkan10;
    /// Without one, the newest that the target environment must support.
    std::optional<SpirvVersion> spirv_version;
    /// Overrides `#version`, unless it is empty: "450", "450core", "310es".
    std::string language_version;
    /// Applied in order, before the source's first line.
    std::vector<Macro> macros;
    /// Without one, every `#include` is an error.
    IncludeCallback include;
    bool auto_map_locations = false;
    bool auto_bind_uniforms = false;
    DiagnosticOptions diagnostics;
    DebugInformation debug_information = DebugInformation::None;
    Api api = Api::Vulkan;
    Target target = Target::Spirv;
    /// The extensions that the device has, each with its `GL_`. Under the WebGL rules no other is available.
    std::vector<std::string> extensions;
    /// Applied in order, over the defaults of `api`.
    std::vector<Limit> limits;
    /// Clamps dynamic indices, and starts variables at zero. The WebGL rules always do.
    bool robust = false;
    /// Negates the y of the position that the stage writes.
    bool flip_y = false;
    /// Changes the z of that position from OpenGL's range to Vulkan's or back, whichever the source is not written to.
    bool remap_depth = false;
    /// Makes the source SkSL. Without one, the endings `.sksl`, `.agsl` and `.rts` mean a shader, `.rtcf` a color
    /// filter and `.rtb` a blender. SkSL takes no `stage`, `language_version`, `macros`, `api` or `extensions`.
    std::optional<SkslKind> sksl_kind;
    /// Makes the source AGSL, as the ending `.agsl` does: a runtime effect that cannot have `#version 300`.
    bool agsl = false;
    /// The members of `sk_Caps` and of `sk_Args`. The last entry of a name counts.
    std::vector<HostConstant> caps;
    std::vector<HostConstant> args;
    Optimization optimization = Optimization::None;
    /// Leaves out every name that the target can do without, the interface's too, and all debug information.
    bool strip = false;
    /// Keeps the resources that nothing uses, which optimisation otherwise drops.
    bool preserve_bindings = false;
    /// Lets optimisation reassociate floating-point arithmetic that is not `precise`.
    bool fast_math = false;
    /// Where the source is a SPIR-V module, the name of the one entry point to keep. `stage` chooses too. A text
    /// target needs a choice if the module has several. As in glslc, it means nothing for GLSL.
    std::string entry_point;
    /// What the module that is made from a source calls its `main`, unless it is empty.
    std::string output_entry_point;
    /// Takes the place of the ending of the source's name: `stage` and `#pragma shader_stage` come before it.
    std::optional<Stage> default_stage;
    /// The version of a source that has no `#version`, as `language_version` spells it. Empty leaves it to `api`.
    std::string default_language_version;
    /// Text that is read right after `#version` and the `macros`.
    std::string preamble;
    std::vector<LinkedSource> linked_sources;
    /// These apply to Vulkan GLSL and GL_ARB_gl_spirv's. Of two shifts that fit equally, the later counts.
    std::vector<BindingShift> binding_shifts;
    uint32_t default_set = 0;  ///< For the descriptors that name none.
    std::optional<RelaxedRules> relaxed_rules;
    /// Makes `min`, `max` and `clamp` prefer an operand that is not a NaN.
    bool nan_clamp = false;
    /// Removes the samplers, and makes each texture a combined sampler.
    bool combine_textures = false;
    /// Debug information leaves this start off the names of files, so that the bytes do not depend on where they lie.
    std::string debug_root;
    /// Makes `check` demand `main` and the bodies of functions under `Api::OpenGl` too, as linking does.
    bool requires_main = false;
    std::vector<SlotChoice> slots;
    /// The HLSL must do for this shader model: 51, 60, 61 and so on. With zero it needs what the source does.
    uint32_t shader_model = 0;
    /// Makes HLSL count vertices and instances from a base vertex and a base instance that the host gives.
    bool draw_offsets = false;
    /// In SkSL, a loop for which no bound is found ends after this many iterations. With zero it is refused.
    uint32_t max_iterations = 0;
    /// The source has Shadertoy's `mainImage` and uses its uniforms. It is then a fragment shader for `Api::WebGl2`.
    bool shadertoy = false;
    std::vector<SafetyLimit> safety_limits;  ///< Applied in order.
    CancelCallback should_cancel;            ///< Once it returns true, the call ends with `Status::Cancelled`.
};

}  // namespace sheen
