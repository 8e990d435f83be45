#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "base/arena_vector.h"
#include "base/optional_number.h"
#include "ir/ids.h"

// What the writers of WGSL, HLSL, MSL and SkSL take and give beside the module and the text.

namespace sheen::write::text {

/// The user's choice of where a resource goes.
struct SlotChoice {
    std::string_view name;
    OptionalNumber group;
    uint32_t slot = 0;
};

struct Options {
    std::span<const SlotChoice> slots;
    uint32_t shader_model = 0;    ///< HLSL's: 51, 60 and so on. Zero is any.
    bool adds_bases = false;      ///< HLSL counts vertices and instances from bases that the host gives.
    uint32_t max_iterations = 0;  ///< SkSL ends a loop without a known bound after so many. Zero refuses it.
    bool flips_textures = false;  ///< In SkSL, a texture's coordinates start at a child's last row.
    bool drops_unused = false;    ///< SkSL leaves out the uniforms that the entry point does not list.
};

enum class ResourceKind : uint8_t { UniformBuffer, StorageBuffer, Texture, Image, Sampler, Uniform };

/// Something that the host binds or sets.
struct Resource {
    ir::ValueId variable;
    ResourceKind kind = ResourceKind::UniformBuffer;
    std::string_view source_name;
    std::string_view name;
    OptionalNumber set;
    OptionalNumber binding;
    uint32_t count = 1;  ///< Zero for an array without a size.
    bool is_writable = false;
    uint32_t group = 0;
    uint32_t slot = 0;
};

using Resources = ArenaVector<Resource>;

}  // namespace sheen::write::text
