#include "front/builtins/resource_limits.h"

#include "base/fixed_text.h"

namespace sheen::front {
namespace {

struct LimitRow {
    FixedText<43> name;
    ResourceLimit member;
};

constexpr LimitRow limit_rows[] = {
#define SHEEN_RESOURCE_LIMIT(member, name, value) {name, &ResourceLimits::member},
#include "front/builtins/resource_limits.def"
#undef SHEEN_RESOURCE_LIMIT
};

/// What current browsers offer on desktop computers.
ResourceLimits webgl_limits(const Language& language) {
    constexpr int32_t uniform_vectors = 4096;
    constexpr int32_t varying_vectors = 31;
    constexpr int32_t texture_units = 32;
    ResourceLimits limits;
    limits.max_vertex_uniform_vectors = uniform_vectors;
    limits.max_fragment_uniform_vectors = uniform_vectors;
    limits.max_varying_vectors = varying_vectors;
    limits.max_vertex_output_vectors = varying_vectors;
    limits.max_fragment_input_vectors = varying_vectors;
    limits.max_texture_image_units = texture_units;
    limits.max_vertex_texture_image_units = texture_units;
    limits.max_combined_texture_image_units = 2 * texture_units;
    if (language.rules == Rules::WebGl1 && !language.available.has(Extension::EXT_draw_buffers)) {
        limits.max_draw_buffers = 1;
    }
    return limits;
}

}  // namespace

ResourceLimits default_limits(const Language& language) {
    if (language.is_webgl()) {
        return webgl_limits(language);
    }
    ResourceLimits limits;
    if (language.rules == Rules::OpenGl) {
        // The specification promises one, but shaders count on the several that drivers have.
        limits.max_atomic_counter_bindings = 8;
    }
    return limits;
}

ResourceLimit find_resource_limit(std::string_view name) {
    for (const LimitRow& row : limit_rows) {
        if (row.name.view() == name) {
            return row.member;
        }
    }
    return nullptr;
}

}  // namespace sheen::front
