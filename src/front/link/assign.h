#pragma once

#include "base/arena.h"
#include "diag/diagnostics.h"
#include "front/tree/unit.h"

namespace sheen::front {

enum class DescriptorKind : uint8_t {
    Sampler,
    Texture,
    CombinedSampler,
    Image,
    UniformBuffer,
    StorageBuffer,
    AccelerationStructure,
};

struct BindingShift {
    DescriptorKind kind = DescriptorKind::Sampler;
    uint32_t base = 0;
    StageSet stages = StageSet::all();
    OptionalNumber set;
};

struct AssignOptions {
    bool map_locations = false;  ///< `-fauto-map-locations`
    bool bind_uniforms = false;  ///< `-fauto-bind-uniforms`
    std::span<const BindingShift> shifts;
    uint32_t default_set = 0;
    /// Where the block of loose uniforms will be, before any shift. No descriptor is given that place.
    uint32_t gathered_set = 0;
    OptionalNumber gathered_binding;
    /// The samplers will go, so they take no room, and the textures count as combined samplers.
    bool combines_textures = false;
};

/// That of the shift which fits best, or zero.
uint32_t binding_base(std::span<const BindingShift> shifts, ShaderStage stage, DescriptorKind kind, uint32_t set);

/// Applies the shifts to the bindings that the source gives. It comes before any assignment.
void shift_bindings(diag::Diagnostics& diagnostics, Unit& unit, const AssignOptions& options);

/// Gives a unit that has no errors the locations and bindings that its source left out, or reports each one that SPIR-V
/// needs and that `options` do not allow to be chosen.
///
/// Afterwards the layouts hold exactly the `location`, `set` and `binding` decorations that the module gets. An input
/// or output block has its location either on the variable or on every member, never on both.
void assign_locations_and_bindings(Arena& arena, diag::Diagnostics& diagnostics, Unit& unit,
                                   const AssignOptions& options);

}  // namespace sheen::front
