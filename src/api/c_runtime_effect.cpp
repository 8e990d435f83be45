#include "api/c_runtime_effect.h"

#include <utility>

#include "api/c_handles.h"

namespace sheen::api {
namespace {

static_assert(SHEEN_EFFECT_BLENDER == static_cast<int>(reflection::EffectKind::Blender));

const char* to_text(std::string_view name) {
    return name.empty() ? "" : name.data();
}

sheen_effect_uniform convert(const reflection::EffectUniform& uniform) {
    return {
        .name = to_text(uniform.name),
        .output_name = to_text(uniform.output_name),
        .type = to_text(uniform.type),
        .scalar = static_cast<sheen_scalar_type>(uniform.scalar),
        .rows = uniform.rows,
        .columns = uniform.columns,
        .array_length = uniform.array_length,
        .offset = uniform.offset,
        .size = uniform.size,
        .is_color = uniform.is_color,
    };
}

sheen_effect_child convert(const reflection::EffectChild& child) {
    return {to_text(child.name), to_text(child.output_name), static_cast<sheen_effect_kind>(child.kind)};
}

template <typename Item>
auto convert_all(Arena& arena, std::span<const Item> items) {
    const auto pointers = arena.make_array<const decltype(convert(items[0]))*>(items.size());
    for (size_t index = 0; index < items.size(); ++index) {
        pointers[index] = arena.make(convert(items[index]));
    }
    return pointers.data();
}

}  // namespace

CRuntimeEffect::CRuntimeEffect(reflection::RuntimeEffect described) : described_(std::move(described)) {
    converted_ = {
        .uniforms = convert_all(arena_, described_.uniforms),
        .children = convert_all(arena_, described_.children),
        .uniform_count = static_cast<uint32_t>(described_.uniforms.size()),
        .child_count = static_cast<uint32_t>(described_.children.size()),
        .uniform_size = described_.uniform_size,
        .kind = static_cast<sheen_effect_kind>(described_.kind),
    };
}

}  // namespace sheen::api

const sheen_runtime_effect* sheen_result_runtime_effect(const sheen_result* result) {
    return result == nullptr || result->runtime_effect == nullptr ? nullptr : result->runtime_effect->get();
}
