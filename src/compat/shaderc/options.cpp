// The options of shaderc's C API.

#include <algorithm>
#include <charconv>
#include <new>

#include "compat/shaderc/handles.h"

namespace {

using sheen::Optimization;
using sheen::ResourceKind;
using sheen::compat::IncludeReleaser;
using sheen::compat::IncludeResolver;
using sheen::compat::ShadercOptions;

/// By `shaderc_profile`.
constexpr std::string_view profiles[] = {"", "core", "compatibility", "es"};

template <typename Change>
void change(ShadercOptions* handle, const Change& apply) noexcept {
    try {
        apply();
    } catch (const std::exception&) {
        handle->fault = "memory ran out while an option was set";
    }
}

/// The last of `shaderc_uniform_kind`, an unordered access view, is HLSL's.
void add_shift(ShadercOptions* handle, std::optional<sheen::Stage> stage, int kind, uint32_t base) {
    constexpr ResourceKind kinds[] = {ResourceKind::Image, ResourceKind::Sampler, ResourceKind::Texture,
                                      ResourceKind::UniformBuffer, ResourceKind::StorageBuffer};
    if (kind >= 0 && kind < std::ssize(kinds)) {
        change(handle, [&] { handle->options.binding_shifts.push_back({kinds[kind], base, stage}); });
    }
}

}  // namespace

SHEEN_SHADERC_API ShadercOptions* shaderc_compile_options_initialize() {
    return new (std::nothrow) ShadercOptions;
}

SHEEN_SHADERC_API ShadercOptions* shaderc_compile_options_clone(const ShadercOptions* handle) {
    try {
        return handle != nullptr ? new ShadercOptions(*handle) : new ShadercOptions;
    } catch (const std::bad_alloc&) {
        return nullptr;
    }
}

SHEEN_SHADERC_API void shaderc_compile_options_release(ShadercOptions* handle) {
    delete handle;
}

SHEEN_SHADERC_API void shaderc_compile_options_add_macro_definition(ShadercOptions* handle, const char* name,
                                                                    size_t name_length, const char* value,
                                                                    size_t value_length) {
    change(handle, [&] {
        std::vector<sheen::Macro>& macros = handle->options.macros;
        const std::string_view macro(name, name_length);
        std::erase_if(macros, [&](const sheen::Macro& each) { return each.name == macro; });
        macros.push_back({std::string(macro), value != nullptr ? std::string(value, value_length) : ""});
    });
}

SHEEN_SHADERC_API void shaderc_compile_options_set_source_language(ShadercOptions* handle, int language) {
    handle->is_hlsl = language != 0;
}

SHEEN_SHADERC_API void shaderc_compile_options_set_generate_debug_info(ShadercOptions* handle) {
    handle->options.debug_information = sheen::DebugInformation::Lines;
}

SHEEN_SHADERC_API void shaderc_compile_options_set_optimization_level(ShadercOptions* handle, int level) {
    constexpr Optimization levels[] = {Optimization::None, Optimization::Size, Optimization::Speed};
    handle->options.optimization = level >= 0 && level < std::ssize(levels) ? levels[level] : Optimization::None;
}

SHEEN_SHADERC_API void shaderc_compile_options_set_forced_version_profile(ShadercOptions* handle, int version,
                                                                          int profile) {
    const bool is_known = profile >= 0 && profile < std::ssize(profiles);
    change(handle, [&] {
        handle->options.language_version = std::to_string(version).append(profiles[is_known ? profile : 0]);
    });
}

SHEEN_SHADERC_API void shaderc_compile_options_set_include_callbacks(ShadercOptions* handle, IncludeResolver resolver,
                                                                     IncludeReleaser releaser, void* user_data) {
    handle->resolver = resolver;
    handle->releaser = releaser;
    handle->user_data = user_data;
}

SHEEN_SHADERC_API void shaderc_compile_options_set_suppress_warnings(ShadercOptions* handle) {
    handle->options.diagnostics.warnings = sheen::Warnings::None;
}

SHEEN_SHADERC_API void shaderc_compile_options_set_warnings_as_errors(ShadercOptions* handle) {
    handle->options.diagnostics.warnings_as_errors = true;
}

/// `version` is as Vulkan spells it, or zero for 1.0.
SHEEN_SHADERC_API void shaderc_compile_options_set_target_env(ShadercOptions* handle, int client, uint32_t version) {
    constexpr uint32_t newest_minor = 4;
    const uint32_t minor = (version >> 12U) & 0x3FFU;
    if (client == 0 && minor <= newest_minor) {
        handle->options.target_environment = static_cast<sheen::TargetEnvironment>(minor);
    } else if (client == 1) {
        handle->options.target_environment = sheen::TargetEnvironment::OpenGl45;
    } else {
        handle->fault = "the target environment is not supported: use Vulkan 1.0 to 1.4, or OpenGL";
    }
}

SHEEN_SHADERC_API void shaderc_compile_options_set_target_spirv(ShadercOptions* handle, uint32_t version) {
    handle->options.spirv_version = static_cast<sheen::SpirvVersion>(version);
}

/// The limits are numbered in the order of `sheen::default_limits`.
SHEEN_SHADERC_API void shaderc_compile_options_set_limit(ShadercOptions* handle, int limit, int value) {
    change(handle, [&] {
        const std::vector<sheen::Limit> all = sheen::default_limits();
        if (limit >= 0 && limit < std::ssize(all)) {
            handle->options.limits.push_back({all[static_cast<size_t>(limit)].name, value});
        } else {
            handle->fault = "a limit is not known";
        }
    });
}

SHEEN_SHADERC_API void shaderc_compile_options_set_auto_bind_uniforms(ShadercOptions* handle, bool enabled) {
    handle->options.auto_bind_uniforms = enabled;
}

SHEEN_SHADERC_API void shaderc_compile_options_set_auto_map_locations(ShadercOptions* handle, bool enabled) {
    handle->options.auto_map_locations = enabled;
}

SHEEN_SHADERC_API void shaderc_compile_options_set_auto_combined_image_sampler(ShadercOptions* handle, bool enabled) {
    handle->options.combine_textures = enabled;
}

SHEEN_SHADERC_API void shaderc_compile_options_set_preserve_bindings(ShadercOptions* handle, bool enabled) {
    handle->options.preserve_bindings = enabled;
}

SHEEN_SHADERC_API void shaderc_compile_options_set_invert_y(ShadercOptions* handle, bool enabled) {
    handle->options.flip_y = enabled;
}

SHEEN_SHADERC_API void shaderc_compile_options_set_nan_clamp(ShadercOptions* handle, bool enabled) {
    handle->options.nan_clamp = enabled;
}

SHEEN_SHADERC_API void shaderc_compile_options_set_hlsl_offsets(ShadercOptions* handle, bool enabled) {
    handle->has_hlsl_offsets = enabled;
}

SHEEN_SHADERC_API void shaderc_compile_options_set_vulkan_rules_relaxed(ShadercOptions* handle, bool enabled) {
    change(handle,
           [&] { handle->options.relaxed_rules = enabled ? std::optional(sheen::RelaxedRules()) : std::nullopt; });
}

SHEEN_SHADERC_API void shaderc_compile_options_set_binding_base(ShadercOptions* handle, int kind, uint32_t base) {
    add_shift(handle, std::nullopt, kind, base);
}

SHEEN_SHADERC_API void shaderc_compile_options_set_binding_base_for_stage(ShadercOptions* handle, int stage, int kind,
                                                                          uint32_t base) {
    add_shift(handle, sheen::compat::shader_kind(stage).stage, kind, base);
}

SHEEN_SHADERC_API void shaderc_compile_options_set_max_id_bound(ShadercOptions* handle, uint32_t bound) {
    handle->id_bound = bound;
}

// These concern only HLSL, whose compile is refused.

SHEEN_SHADERC_API void shaderc_compile_options_set_hlsl_io_mapping(ShadercOptions* /*handle*/, bool /*enabled*/) {}

SHEEN_SHADERC_API void shaderc_compile_options_set_hlsl_functionality1(ShadercOptions* /*handle*/, bool /*enabled*/) {}

SHEEN_SHADERC_API void shaderc_compile_options_set_hlsl_16bit_types(ShadercOptions* /*handle*/, bool /*enabled*/) {}

SHEEN_SHADERC_API void shaderc_compile_options_set_hlsl_register_set_and_binding(ShadercOptions* /*handle*/,
                                                                                 const char* /*name*/,
                                                                                 const char* /*set*/,
                                                                                 const char* /*binding*/) {}

SHEEN_SHADERC_API void shaderc_compile_options_set_hlsl_register_set_and_binding_for_stage(
    ShadercOptions* /*handle*/, int /*stage*/, const char* /*name*/, const char* /*set*/, const char* /*binding*/) {}

SHEEN_SHADERC_API bool shaderc_parse_version_profile(const char* text, int* version, int* profile) {
    constexpr int versions[] = {100, 110, 120, 130, 140, 150, 300, 310, 320, 330, 400, 410, 420, 430, 440, 450, 460};
    const std::string_view whole = text;
    int number = 0;
    const std::from_chars_result parsed = std::from_chars(whole.data(), whole.data() + whole.size(), number);
    const auto* found = std::ranges::find(profiles, std::string_view(parsed.ptr));
    if (std::ranges::count(versions, number) == 0 || found == std::end(profiles)) {
        return false;
    }
    *version = number;
    *profile = static_cast<int>(found - std::begin(profiles));
    return true;
}
