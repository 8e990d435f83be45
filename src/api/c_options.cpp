// The C API's options and includes.

#include <algorithm>
#include <new>

#include "api/c_handles.h"
#include "api/targets.h"

namespace {

using sheen::CompileOptions;

// The constants convert by a cast.
static_assert(SHEEN_STAGE_CALLABLE == static_cast<int>(sheen::Stage::Callable));
static_assert(SHEEN_TARGET_OPENGL_4_5 == static_cast<int>(sheen::TargetEnvironment::OpenGl45));
static_assert(SHEEN_API_WEBGL_2 == static_cast<int>(sheen::Api::WebGl2));
static_assert(SHEEN_SKSL_COMPUTE == static_cast<int>(sheen::SkslKind::Compute));
static_assert(SHEEN_TO_AGSL == static_cast<int>(sheen::Target::Agsl));
static_assert(SHEEN_OPTIMIZE_SIZE == static_cast<int>(sheen::Optimization::Size));
static_assert(SHEEN_RESOURCE_ACCELERATION_STRUCTURE == static_cast<int>(sheen::ResourceKind::AccelerationStructure));
static_assert(SHEEN_WARNINGS_ALL == static_cast<int>(sheen::Warnings::All));

template <typename Change>
sheen_status change(sheen_options* handle, bool has_valid_arguments, const Change& apply) noexcept {
    if (handle == nullptr || !has_valid_arguments) {
        return SHEEN_INVALID_OPTIONS;
    }
    try {
        apply(handle->options);
        return SHEEN_SUCCESS;
    } catch (const std::exception&) {
        return SHEEN_OUT_OF_MEMORY;
    }
}

sheen_status answer(sheen_include& include, std::string_view name, std::string_view text,
                    std::string_view error) noexcept {
    try {
        include.answer = {std::string(name), std::string(text), std::string(error)};
        return SHEEN_SUCCESS;
    } catch (const std::exception&) {
        include.ran_out_of_memory = true;
        return SHEEN_OUT_OF_MEMORY;
    }
}

sheen::IncludeCallback wrap(sheen_include_callback callback, void* user_data) {
    if (callback == nullptr) {
        return {};
    }
    return [callback, user_data](const sheen::IncludeRequest& request) {
        sheen_include include{std::string(request.path), std::string(request.includer), request.is_angled};
        callback(user_data, &include);
        if (include.ran_out_of_memory) {
            throw std::bad_alloc();
        }
        return std::move(include.answer);
    };
}

}  // namespace

sheen_options* sheen_options_create() {
    return new (std::nothrow) sheen_options;
}

void sheen_options_destroy(sheen_options* options) {
    delete options;
}

sheen_status sheen_options_set_stage(sheen_options* options, sheen_stage stage) {
    const bool is_known = stage >= SHEEN_STAGE_FROM_SOURCE && stage <= SHEEN_STAGE_CALLABLE;
    return change(options, is_known, [&](CompileOptions& target) {
        target.stage.reset();
        if (stage != SHEEN_STAGE_FROM_SOURCE) {
            target.stage = static_cast<sheen::Stage>(stage);
        }
    });
}

sheen_status sheen_options_set_target_environment(sheen_options* options, sheen_target_environment environment) {
    const bool is_known = environment >= SHEEN_TARGET_VULKAN_1_0 && environment <= SHEEN_TARGET_OPENGL_4_5;
    return change(options, is_known, [&](CompileOptions& target) {
        target.target_environment = static_cast<sheen::TargetEnvironment>(environment);
    });
}

sheen_status sheen_options_set_spirv_version(sheen_options* options, uint32_t major, uint32_t minor) {
    const bool is_known = (major == 0 && minor == 0) || (major == 1 && minor <= 6);
    return change(options, is_known, [&](CompileOptions& target) {
        target.spirv_version.reset();
        if (major != 0) {
            target.spirv_version = static_cast<sheen::SpirvVersion>((major << 16U) | (minor << 8U));
        }
    });
}

sheen_status sheen_options_set_language_version(sheen_options* options, const char* version) {
    return change(options, version != nullptr, [&](CompileOptions& target) { target.language_version = version; });
}

sheen_status sheen_options_define_macro(sheen_options* options, const char* name, const char* value) {
    return change(options, name != nullptr && value != nullptr, [&](CompileOptions& target) {
        target.macros.push_back({name, value});
    });
}

sheen_status sheen_options_undefine_macro(sheen_options* options, const char* name) {
    return change(options, name != nullptr, [&](CompileOptions& target) {
        target.macros.push_back({name, std::nullopt});
    });
}

sheen_status sheen_options_set_auto_map_locations(sheen_options* options, int enabled) {
    return change(options, true, [&](CompileOptions& target) { target.auto_map_locations = enabled != 0; });
}

sheen_status sheen_options_set_debug_information(sheen_options* options, sheen_debug_information kind) {
    return change(options, kind >= SHEEN_DEBUG_NONE && kind <= SHEEN_DEBUG_VARIABLES, [&](CompileOptions& target) {
        target.debug_information = static_cast<sheen::DebugInformation>(kind);
    });
}

sheen_status sheen_options_set_auto_bind_uniforms(sheen_options* options, int enabled) {
    return change(options, true, [&](CompileOptions& target) { target.auto_bind_uniforms = enabled != 0; });
}

sheen_status sheen_options_set_api(sheen_options* options, sheen_api api) {
    const bool is_known = api >= SHEEN_API_VULKAN && api <= SHEEN_API_WEBGL_2;
    return change(options, is_known, [&](CompileOptions& target) { target.api = static_cast<sheen::Api>(api); });
}

sheen_status sheen_options_set_target(sheen_options* options, sheen_target target) {
    const bool is_known = target >= SHEEN_TO_SPIRV && target <= static_cast<int>(sheen::api::last_target);
    return change(options, is_known,
                  [&](CompileOptions& changed) { changed.target = static_cast<sheen::Target>(target); });
}

sheen_status sheen_options_add_extension(sheen_options* options, const char* name) {
    return change(options, name != nullptr, [&](CompileOptions& target) { target.extensions.emplace_back(name); });
}

sheen_status sheen_options_set_limit(sheen_options* options, const char* name, int32_t value) {
    return change(options, name != nullptr, [&](CompileOptions& target) { target.limits.push_back({name, value}); });
}

sheen_status sheen_options_set_robust(sheen_options* options, int enabled) {
    return change(options, true, [&](CompileOptions& target) { target.robust = enabled != 0; });
}

sheen_status sheen_options_set_flip_y(sheen_options* options, int enabled) {
    return change(options, true, [&](CompileOptions& target) { target.flip_y = enabled != 0; });
}

sheen_status sheen_options_set_remap_depth(sheen_options* options, int enabled) {
    return change(options, true, [&](CompileOptions& target) { target.remap_depth = enabled != 0; });
}

sheen_status sheen_options_set_sksl_kind(sheen_options* options, sheen_sksl_kind kind) {
    const bool is_known = kind >= SHEEN_SKSL_FROM_NAME && kind <= SHEEN_SKSL_COMPUTE;
    return change(options, is_known, [&](CompileOptions& target) {
        target.sksl_kind.reset();
        if (kind != SHEEN_SKSL_FROM_NAME) {
            target.sksl_kind = static_cast<sheen::SkslKind>(kind);
        }
    });
}

sheen_status sheen_options_set_agsl(sheen_options* options, int enabled) {
    return change(options, true, [&](CompileOptions& target) { target.agsl = enabled != 0; });
}

sheen_status sheen_options_set_cap(sheen_options* options, const char* name, const char* value) {
    return change(options, name != nullptr && value != nullptr, [&](CompileOptions& target) {
        target.caps.push_back({name, value});
    });
}

sheen_status sheen_options_set_arg(sheen_options* options, const char* name, const char* value) {
    return change(options, name != nullptr && value != nullptr, [&](CompileOptions& target) {
        target.args.push_back({name, value});
    });
}

sheen_status sheen_options_set_optimization(sheen_options* options, sheen_optimization optimization) {
    const bool is_known = optimization >= SHEEN_OPTIMIZE_NONE && optimization <= SHEEN_OPTIMIZE_SIZE;
    return change(options, is_known, [&](CompileOptions& target) {
        target.optimization = static_cast<sheen::Optimization>(optimization);
    });
}

sheen_status sheen_options_set_strip(sheen_options* options, int enabled) {
    return change(options, true, [&](CompileOptions& target) { target.strip = enabled != 0; });
}

sheen_status sheen_options_set_preserve_bindings(sheen_options* options, int enabled) {
    return change(options, true, [&](CompileOptions& target) { target.preserve_bindings = enabled != 0; });
}

sheen_status sheen_options_set_fast_math(sheen_options* options, int enabled) {
    return change(options, true, [&](CompileOptions& target) { target.fast_math = enabled != 0; });
}

sheen_status sheen_options_set_entry_point(sheen_options* options, const char* name) {
    return change(options, name != nullptr, [&](CompileOptions& target) { target.entry_point = name; });
}

sheen_status sheen_options_set_output_entry_point(sheen_options* options, const char* name) {
    return change(options, name != nullptr, [&](CompileOptions& target) { target.output_entry_point = name; });
}

sheen_status sheen_options_set_preamble(sheen_options* options, const char* text) {
    return change(options, text != nullptr, [&](CompileOptions& target) { target.preamble = text; });
}

sheen_status sheen_options_add_linked_source(sheen_options* options, const char* name, const char* text, size_t size) {
    return change(options, name != nullptr && (text != nullptr || size == 0), [&](CompileOptions& target) {
        target.linked_sources.push_back({name, std::string(text, text + size)});
    });
}

sheen_status sheen_options_add_binding_shift(sheen_options* options, sheen_resource_kind kind, int32_t set,
                                             uint32_t base) {
    const bool is_known = kind >= SHEEN_RESOURCE_SAMPLER && kind <= SHEEN_RESOURCE_ACCELERATION_STRUCTURE && set >= -1;
    return change(options, is_known, [&](CompileOptions& target) {
        sheen::BindingShift shift = {static_cast<sheen::ResourceKind>(kind), base};
        if (set != -1) {
            shift.set = static_cast<uint32_t>(set);
        }
        target.binding_shifts.push_back(shift);
    });
}

sheen_status sheen_options_set_default_set(sheen_options* options, uint32_t set) {
    return change(options, true, [&](CompileOptions& target) { target.default_set = set; });
}

sheen_status sheen_options_set_relaxed_rules(sheen_options* options, int enabled) {
    return change(options, true, [&](CompileOptions& target) {
        target.relaxed_rules = enabled != 0 ? std::optional(sheen::RelaxedRules()) : std::nullopt;
    });
}

sheen_status sheen_options_set_nan_clamp(sheen_options* options, int enabled) {
    return change(options, true, [&](CompileOptions& target) { target.nan_clamp = enabled != 0; });
}

sheen_status sheen_options_set_combine_textures(sheen_options* options, int enabled) {
    return change(options, true, [&](CompileOptions& target) { target.combine_textures = enabled != 0; });
}

sheen_status sheen_options_set_debug_root(sheen_options* options, const char* root) {
    return change(options, root != nullptr, [&](CompileOptions& target) { target.debug_root = root; });
}

sheen_status sheen_options_set_slot(sheen_options* options, const char* name, int32_t group, uint32_t slot) {
    return change(options, name != nullptr && group >= -1, [&](CompileOptions& target) {
        target.slots.push_back({name, slot, group == -1 ? std::nullopt : std::optional(static_cast<uint32_t>(group))});
    });
}

sheen_status sheen_options_set_shader_model(sheen_options* options, uint32_t model) {
    return change(options, true, [&](CompileOptions& target) { target.shader_model = model; });
}

sheen_status sheen_options_set_draw_offsets(sheen_options* options, int enabled) {
    return change(options, true, [&](CompileOptions& target) { target.draw_offsets = enabled != 0; });
}

sheen_status sheen_options_set_max_iterations(sheen_options* options, uint32_t count) {
    return change(options, true, [&](CompileOptions& target) { target.max_iterations = count; });
}

sheen_status sheen_options_set_shadertoy(sheen_options* options, int enabled) {
    return change(options, true, [&](CompileOptions& target) { target.shadertoy = enabled != 0; });
}

sheen_status sheen_options_set_warnings(sheen_options* options, sheen_warnings warnings) {
    const bool is_known = warnings >= SHEEN_WARNINGS_NONE && warnings <= SHEEN_WARNINGS_ALL;
    return change(options, is_known, [&](CompileOptions& target) {
        target.diagnostics.warnings = static_cast<sheen::Warnings>(warnings);
    });
}

sheen_status sheen_options_set_warnings_as_errors(sheen_options* options, int enabled) {
    return change(options, true, [&](CompileOptions& target) { target.diagnostics.warnings_as_errors = enabled != 0; });
}

sheen_status sheen_options_set_color(sheen_options* options, int enabled) {
    return change(options, true, [&](CompileOptions& target) { target.diagnostics.color = enabled != 0; });
}

sheen_status sheen_options_set_error_limit(sheen_options* options, uint32_t count) {
    return change(options, true, [&](CompileOptions& target) { target.diagnostics.error_limit = count; });
}

sheen_status sheen_options_set_safety_limit(sheen_options* options, const char* name, uint32_t value) {
    return change(options, name != nullptr, [&](CompileOptions& target) {
        target.safety_limits.push_back({name, value});
    });
}

sheen_status sheen_options_set_cancel_callback(sheen_options* options, sheen_cancel_callback callback,
                                               void* user_data) {
    const auto ask = [callback, user_data] {
        return callback(user_data) != 0;
    };
    return change(options, true, [&](CompileOptions& target) {
        target.should_cancel = callback == nullptr ? sheen::CancelCallback() : ask;
    });
}

sheen_status sheen_options_set_include_folders(sheen_options* options, size_t count, const char* const* folders) {
    const bool are_given = count == 0 || (folders != nullptr && std::count(folders, folders + count, nullptr) == 0);
    return change(options, are_given, [&](CompileOptions& target) {
        sheen::IncludeCallback callback = sheen::include_within(std::vector<std::string>(folders, folders + count));
        if (!callback) {
            throw std::bad_alloc();
        }
        target.include = std::move(callback);
    });
}

sheen_status sheen_options_set_include_callback(sheen_options* options, sheen_include_callback callback,
                                                void* user_data) {
    return change(options, true, [&](CompileOptions& target) { target.include = wrap(callback, user_data); });
}

const char* sheen_include_path(const sheen_include* include) {
    return include == nullptr ? "" : include->path.c_str();
}

const char* sheen_include_includer(const sheen_include* include) {
    return include == nullptr ? "" : include->includer.c_str();
}

int sheen_include_is_angled(const sheen_include* include) {
    return include != nullptr && include->is_angled ? 1 : 0;
}

sheen_status sheen_include_resolve(sheen_include* include, const char* name, const char* text, size_t size) {
    if (include == nullptr || name == nullptr || *name == '\0' || (text == nullptr && size != 0)) {
        return SHEEN_INVALID_OPTIONS;
    }
    return answer(*include, name, {text, size}, "");
}

sheen_status sheen_include_fail(sheen_include* include, const char* reason) {
    if (include == nullptr || reason == nullptr) {
        return SHEEN_INVALID_OPTIONS;
    }
    return answer(*include, "", "", reason);
}
