#include "front/link/assign.h"

#include <algorithm>

#include "base/slots.h"
#include "front/builtins/builtin_variable.h"
#include "front/interface/instances.h"
#include "front/interface/layout_table.h"
#include "front/interface/locations.h"
#include "front/link/live_variables.h"

namespace sheen::front {
namespace {

constexpr diag::Error missing_location{"missing-location", "'{}' needs 'layout(location = ...)' in SPIR-V"};
constexpr diag::Warning binding_assumed{"binding-assumed",
                                        "'{}' has no 'layout(binding = ...)', and gets binding 0, as in glslc"};
constexpr diag::Error missing_binding{"missing-binding", "'{}' needs 'layout(binding = ...)' in SPIR-V"};
constexpr diag::Error out_of_slots{"out-of-slots", "there is no room left for the {} of '{}'"};

bool is_placed(const Qualifiers& qualifiers) {
    return qualifiers.layout.location || qualifiers.builtin != BuiltinVariable::None ||
           has_decoration(qualifiers.spirv, SpirvDecoration::BuiltIn) ||
           has_decoration(qualifiers.spirv, SpirvDecoration::Location);
}

bool needs_location(const Language& language, const Variable& variable) {
    const Qualifiers& qualifiers = variable.qualifiers;
    if (is_placed(qualifiers)) {
        return false;
    }
    const Struct* block = block_of(variable);
    if (is_varying(qualifiers.storage)) {
        const Qualifiers* first = block != nullptr ? &block->members[0].qualifiers : nullptr;
        return first == nullptr || !is_placed(*first);
    }
    return qualifiers.storage == Storage::Uniform && block == nullptr && !language.is_relaxed &&
           !contents_of(variable.type).has_any({Content::Opaque, Content::Spirv});
}

/// OpenGL's samplers and images do without a location, but get one along with the other uniforms.
bool accepts_location(const Language& language, const Variable& variable) {
    if (variable.qualifiers.storage != Storage::Uniform || language.is_vulkan()) {
        return needs_location(language, variable);
    }
    return !variable.qualifiers.layout.location && block_of(variable) == nullptr &&
           !contents_of(variable.type).has(Content::AtomicCounter);
}

bool is_resource(const Variable& variable) {
    return variable.qualifiers.storage == Storage::Uniform || variable.qualifiers.storage == Storage::Buffer;
}

/// A block, a sampler, a texture, an image or a subpass input. Atomic counters have bindings of another kind.
bool is_descriptor(const Variable& variable) {
    const Type* element = innermost_element(variable.type);
    if (spirv_storage_class(variable.qualifiers) != nullptr) {
        return false;
    }
    if (element->kind == TypeKind::Spirv) {
        return is_resource(variable);
    }
    return is_resource(variable) &&
           (element->is_opaque() ? element->kind != TypeKind::AtomicCounter : block_of(variable) != nullptr);
}

/// A uniform outside any block that is no handle.
bool is_loose_uniform(const Variable& variable) {
    const Type* element = innermost_element(variable.type);
    return variable.qualifiers.storage == Storage::Uniform && block_of(variable) == nullptr && !element->is_opaque() &&
           element->kind != TypeKind::Spirv;
}

/// Under OpenGL's rules, each element of an array has a binding of its own.
uint32_t binding_count(const Language& language, const Type* type) {
    return language.is_vulkan() ? 1 : element_count(type);
}

DescriptorKind kind_of(const Variable& descriptor, const AssignOptions& options) {
    switch (innermost_element(descriptor.type)->kind) {
        case TypeKind::Sampler:
            return DescriptorKind::Sampler;
        case TypeKind::Texture:
            return options.combines_textures ? DescriptorKind::CombinedSampler : DescriptorKind::Texture;
        case TypeKind::SubpassInput:
            return DescriptorKind::Texture;
        case TypeKind::CombinedSampler:
            return DescriptorKind::CombinedSampler;
        case TypeKind::Image:
            return DescriptorKind::Image;
        case TypeKind::AccelerationStructure:
            return DescriptorKind::AccelerationStructure;
        default:
            break;
    }
    const bool is_buffer = descriptor.qualifiers.storage == Storage::Buffer;
    return is_buffer ? DescriptorKind::StorageBuffer : DescriptorKind::UniformBuffer;
}

uint32_t base_of(const Unit& unit, const AssignOptions& options, const Variable& descriptor) {
    const uint32_t set = descriptor.qualifiers.layout.set.value_or(options.default_set);
    return binding_base(options.shifts, unit.language.stage, kind_of(descriptor, options), set);
}

class Assigner {
public:
    Assigner(Arena& arena, diag::Diagnostics& diagnostics, const Unit& unit)
        : arena_(arena), diagnostics_(diagnostics), unit_(unit) {}

    void map_locations(Storage storage);
    void bind_descriptors(const AssignOptions& options);

private:
    void take_given_locations(Slots& slots, const Variable& variable);
    Slots& bindings_of(uint32_t set);
    void bind(const AssignOptions& options, Variable& descriptor);
    void leave_room(const AssignOptions& options, const Variable& loose, std::span<const bool> live);
    OptionalNumber take_bindings(const AssignOptions& options, DescriptorKind kind, uint32_t set, uint32_t count);
    uint32_t require_room(OptionalNumber first, const Variable& variable, std::string_view what);

    Arena& arena_;
    diag::Diagnostics& diagnostics_;
    const Unit& unit_;
    ArenaVector<Slots> sets_;
    bool has_met_loose_uniform_ = false;
};

uint32_t Assigner::require_room(OptionalNumber first, const Variable& variable, std::string_view what) {
    if (!first) {
        diagnostics_.report(out_of_slots, display_name(variable).span, what, display_name(variable).text);
    }
    return first.value_or(0);
}

void Assigner::take_given_locations(Slots& slots, const Variable& variable) {
    if (const OptionalNumber location = variable.qualifiers.layout.location) {
        slots.take(arena_, *location, location_count(unit_.language, variable.qualifiers, variable.type));
    } else if (const Struct* block = block_of(variable)) {
        for (const Member& member : block->members) {
            if (const OptionalNumber own = member.qualifiers.layout.location) {
                slots.take(arena_, *own, location_count(unit_.language, member.qualifiers, member.type));
            }
        }
    }
}

/// In order of declaration, as in glslc, but around the locations that the source gives.
void Assigner::map_locations(Storage storage) {
    Slots slots(last_location);
    for (const Variable* variable : unit_.globals) {
        if (variable->qualifiers.storage == storage) {
            take_given_locations(slots, *variable);
        }
    }
    for (Variable* variable : unit_.globals) {
        Qualifiers& qualifiers = variable->qualifiers;
        if (qualifiers.storage == storage && accepts_location(unit_.language, *variable) &&
            !diagnostics_.is_stopped()) {
            const uint32_t count = location_count(unit_.language, qualifiers, variable->type);
            qualifiers.layout.location = require_room(slots.take_next(arena_, count), *variable, "location");
        }
    }
}

Slots& Assigner::bindings_of(uint32_t set) {
    while (sets_.size() <= set) {
        sets_.push_back(arena_, Slots(last_binding));
    }
    return sets_[set];
}

OptionalNumber Assigner::take_bindings(const AssignOptions& options, DescriptorKind kind, uint32_t set,
                                       uint32_t count) {
    const uint32_t base = binding_base(options.shifts, unit_.language.stage, kind, set);
    return base == 0 ? bindings_of(set).take_next(arena_, count) : bindings_of(set).take_from(arena_, base, count);
}

void Assigner::bind(const AssignOptions& options, Variable& descriptor) {
    Layout& layout = descriptor.qualifiers.layout;
    const OptionalNumber first =
        take_bindings(options, kind_of(descriptor, options), layout.set.value_or(options.default_set),
                      binding_count(unit_.language, descriptor.type));
    layout.binding = require_room(first, descriptor, "binding");
}

/// glslang counts a loose struct as a block. Under the relaxed rules, its block of loose uniforms stands where the
/// first of them is declared: the back end makes that block, and gives it the binding that is left free here.
void Assigner::leave_room(const AssignOptions& options, const Variable& loose, std::span<const bool> live) {
    if (!unit_.language.is_relaxed) {
        if (live[loose.index] && innermost_element(loose.type)->kind == TypeKind::Struct) {
            take_bindings(options, DescriptorKind::UniformBuffer, options.default_set,
                          binding_count(unit_.language, loose.type));
        }
        return;
    }
    const auto is_live_and_loose = [&](const Variable* each) {
        return live[each->index] && is_loose_uniform(*each);
    };
    if (!has_met_loose_uniform_ && !options.gathered_binding &&
        std::any_of(unit_.globals.begin(), unit_.globals.end(), is_live_and_loose)) {
        take_bindings(options, DescriptorKind::UniformBuffer, options.gathered_set, 1);
    }
    has_met_loose_uniform_ = true;
}

/// As in glslc: only what the shader uses is given a binding, and what names its set goes first.
void Assigner::bind_descriptors(const AssignOptions& options) {
    ArenaVector<Variable*> unbound;
    for (Variable* variable : unit_.globals) {
        if (is_loose_uniform(*variable)) {
            unbound.push_back(arena_, variable);
        }
        if (!is_descriptor(*variable) ||
            (options.combines_textures && kind_of(*variable, options) == DescriptorKind::Sampler)) {
            continue;
        }
        if (const OptionalNumber binding = variable->qualifiers.layout.binding) {
            bindings_of(variable->qualifiers.layout.set.value_or(options.default_set))
                .take(arena_, *binding, binding_count(unit_.language, variable->type));
        } else {
            unbound.push_back(arena_, variable);
        }
    }
    if (unbound.empty()) {
        return;
    }
    if (options.gathered_binding) {
        const uint32_t base =
            binding_base(options.shifts, unit_.language.stage, DescriptorKind::UniformBuffer, options.gathered_set);
        bindings_of(options.gathered_set).take(arena_, base + *options.gathered_binding, 1);
    }
    const std::span<const bool> live = find_live_variables(arena_, unit_);
    for (const bool has_set : {true, false}) {
        for (Variable* variable : unbound) {
            if (static_cast<bool>(variable->qualifiers.layout.set) != has_set) {
                continue;
            }
            if (is_loose_uniform(*variable)) {
                leave_room(options, *variable, live);
            } else if (live[variable->index]) {
                bind(options, *variable);
            }
        }
    }
}

void report_missing(diag::Diagnostics& diagnostics, const Language& language, Variable& variable,
                    const AssignOptions& options) {
    if (!options.map_locations && needs_location(language, variable)) {
        const Identifier& name = display_name(variable);
        diagnostics.report(missing_location, name.span, name.text)
            .note({}, "'-fauto-map-locations' assigns the missing ones");
    }
    if (!options.bind_uniforms && !variable.qualifiers.layout.binding &&
        innermost_element(variable.type)->kind == TypeKind::AccelerationStructure) {
        diagnostics.report(binding_assumed, variable.name.span, variable.name.text);
        variable.qualifiers.layout.binding = 0;
    }
    // OpenGL can bind a sampler or an image through its API.
    if (!options.bind_uniforms && !variable.qualifiers.layout.binding && is_descriptor(variable) &&
        !has_decoration(variable.qualifiers.spirv, SpirvDecoration::Binding) &&
        (language.is_vulkan() || block_of(variable) != nullptr)) {
        const Identifier& name = display_name(variable);
        diagnostics.report(missing_binding, name.span, name.text)
            .note({}, "'-fauto-bind-uniforms' assigns the missing ones");
    }
}

}  // namespace

uint32_t binding_base(std::span<const BindingShift> shifts, ShaderStage stage, DescriptorKind kind, uint32_t set) {
    const BindingShift* chosen = nullptr;
    for (const BindingShift& shift : shifts) {
        const bool fits = shift.kind == kind && shift.stages.has(stage) && shift.set.value_or(set) == set;
        if (fits && (shift.set || chosen == nullptr || !chosen->set)) {
            chosen = &shift;
        }
    }
    return chosen != nullptr ? chosen->base : 0;
}

void shift_bindings(diag::Diagnostics& diagnostics, Unit& unit, const AssignOptions& options) {
    if (options.shifts.empty()) {
        return;
    }
    for (Variable* variable : unit.globals) {
        OptionalNumber& binding = variable->qualifiers.layout.binding;
        if (!binding || !is_descriptor(*variable)) {
            continue;
        }
        const uint64_t shifted = uint64_t{*binding} + base_of(unit, options, *variable);
        if (shifted > last_binding) {
            diagnostics.report(out_of_slots, display_name(*variable).span, "binding", display_name(*variable).text);
        } else {
            binding = static_cast<uint32_t>(shifted);
        }
    }
}

void assign_locations_and_bindings(Arena& arena, diag::Diagnostics& diagnostics, Unit& unit,
                                   const AssignOptions& options) {
    Assigner assigner(arena, diagnostics, unit);
    if (options.map_locations) {
        assigner.map_locations(Storage::Input);
        assigner.map_locations(Storage::Output);
        assigner.map_locations(Storage::Uniform);
    }
    if (options.bind_uniforms) {
        assigner.bind_descriptors(options);
    }
    for (Variable* variable : unit.globals) {
        report_missing(diagnostics, unit.language, *variable, options);
        Layout& layout = variable->qualifiers.layout;
        if (is_descriptor(*variable)) {
            layout.set = layout.set.value_or(options.default_set);
            layout.binding = layout.binding.value_or(0);
        }
    }
}

}  // namespace sheen::front
