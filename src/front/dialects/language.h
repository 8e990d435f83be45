#pragma once

#include <cstdint>

#include "base/enum_set.h"
#include "base/stage.h"
#include "front/dialects/extension.h"

namespace sheen::front {

/// Whose rules a source is written to.
enum class Rules : uint8_t {
    Vulkan,       ///< GL_KHR_vulkan_glsl.
    OpenGlSpirv,  ///< GL_ARB_gl_spirv.
    OpenGl,       ///< OpenGL or OpenGL ES, as a driver reads it.
    WebGl1,
    WebGl2,
    Sksl,           ///< AGSL too. See sksl_gates.h.
    RelaxedVulkan,  ///< Only in a gate: it is open where `Language::is_relaxed`.
};

using RulesSet = EnumSet<Rules, uint8_t>;

constexpr RulesSet spirv_rules = {Rules::Vulkan, Rules::OpenGlSpirv};
constexpr RulesSet webgl_rules = {Rules::WebGl1, Rules::WebGl2};
/// Those of a source that a driver compiles and links.
constexpr RulesSet gl_rules = webgl_rules | RulesSet{Rules::OpenGl};
constexpr RulesSet non_vulkan_rules = gl_rules | RulesSet{Rules::OpenGlSpirv};
constexpr RulesSet loose_rules = non_vulkan_rules | RulesSet{Rules::RelaxedVulkan};
constexpr RulesSet glsl_rules = non_vulkan_rules | RulesSet{Rules::Vulkan};

/// The kinds of SkSL program: three of runtime effect, and three of pipeline program.
enum class ProgramKind : uint8_t { Shader, ColorFilter, Blender, Fragment, Vertex, Compute };

/// How much of SkSL a program has, or a gate needs. Each level includes those before it.
enum class SkslLevel : uint8_t {
    Es2,       ///< A runtime effect.
    Es3,       ///< One with `#version 300`.
    Pipeline,  ///< A vertex, fragment or compute program.
    Never,     ///< No program's.
    Implied,   ///< Of a gate: its ESSL version decides.
};

enum class Profile : uint8_t { Core, Compatibility, Es };

/// The language of one source. The preprocessor keeps it up to date; all but the extensions and the pragmas are
/// final once it has handed out the first token.
struct Language {
    Rules rules = Rules::Vulkan;
    Profile profile = Profile::Core;
    uint16_t version = 110;
    ShaderStage stage = ShaderStage::Vertex;
    uint32_t spirv_version = 0x10000;  ///< The target's, as a module's header spells it.
    ExtensionSet available;            ///< From `--ext`. Under the WebGL rules no other can be enabled.
    ExtensionSet enabled;
    ExtensionSet warned;         ///< Those of `enabled` that were asked for with `: warn`.
    ExtensionSet beyond_target;  ///< Asked for, but not enabled: the target's SPIR-V is too old for them.
    bool invariant_all = false;  ///< `#pragma STDGL invariant(all)`.
    bool asks_for_vulkan_memory_model = false;  ///< `#pragma use_vulkan_memory_model`.
    // These mean something only under `Rules::Sksl`.
    ProgramKind program_kind = ProgramKind::Shader;
    SkslLevel sksl_level = SkslLevel::Es2;
    bool is_agsl = false;
    bool is_relaxed = false;  ///< GL_EXT_vulkan_glsl_relaxed, on top of Vulkan's rules.

    constexpr bool is_es() const {
        return profile == Profile::Es;
    }

    constexpr bool is_vulkan() const {
        return rules == Rules::Vulkan;
    }

    constexpr bool is_webgl() const {
        return webgl_rules.has(rules);
    }

    constexpr bool is_sksl() const {
        return rules == Rules::Sksl;
    }

    constexpr bool is_runtime_effect() const {
        return is_sksl() && sksl_level != SkslLevel::Pipeline;
    }

    constexpr bool is_strict_es2() const {
        return is_sksl() && sksl_level == SkslLevel::Es2;
    }

    constexpr bool has_spirv_rules() const {
        return spirv_rules.has(rules);
    }
};

/// Bounds that keep hostile input from exhausting the stack, the memory or the user's patience.
struct SafetyLimits {
    uint32_t expression_depth = 256;
    uint32_t statement_depth = 512;
    uint32_t type_depth = 64;
    uint32_t type_components = 1U << 28U;
    uint32_t source_bytes = 1U << 26U;  ///< Of all files together, counted each time that one is read.
    uint32_t include_depth = 64;
    uint32_t include_count = 100'000;
    uint32_t macro_depth = 256;
    uint32_t expanded_tokens = 4'000'000;
    uint32_t growth_bytes = 1U << 26U;  ///< In one step of the back end.
};

}  // namespace sheen::front
