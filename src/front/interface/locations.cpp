#include "front/interface/locations.h"

#include <algorithm>

#include "front/interface/gl_varyings.h"
#include "front/interface/layout_table.h"
#include "front/interface/per_vertex_arrays.h"
#include "front/interface/state.h"

namespace sheen::front {
namespace {

constexpr diag::Error location_overlap{"location-overlap", "'{}' overlaps '{}' at location {}"};
constexpr diag::Error location_alias_mismatch{"location-alias-mismatch",
                                              "'{}' shares location {} with '{}', so they must have the same {}"};
constexpr diag::Error past_last_location{"past-last-location", "'{}' reaches past the last location, {}"};
constexpr diag::Error member_needs_location{
    "member-needs-location", "'{}' needs a location, since another member has one and the block has none"};
constexpr diag::Error member_location_in_array{"member-location-in-array",
                                               "'{}' cannot have a location, since each element of '{}' needs its own"};

constexpr uint32_t too_many = last_location + 2;

enum class Counting : uint8_t {
    Varying,    ///< A `dvec3` or a `dvec4` takes two.
    Attribute,  ///< OpenGL's vertex inputs: every vector takes one.
    Uniform,    ///< A matrix takes one too.
};

/// The 32-bit components of a scalar, a vector or a matrix's column.
uint32_t column_width(const Type* type) {
    return bit_width(type->scalar) == 64 ? 2U * type->rows : type->rows;
}

uint32_t count_locations(const Type* type, Counting counting) {
    if (type->is_array()) {
        const uint64_t length = std::max(type->length->value, 1U);
        return static_cast<uint32_t>(std::min<uint64_t>(length * count_locations(type->element, counting), too_many));
    }
    if (type->is_struct()) {
        uint32_t count = 0;
        for (const Member& member : type->structure->members) {
            count += count_locations(member.type, counting);
            // Stopping here also bounds the time that structs of structs can take.
            if (count >= too_many) {
                return too_many;
            }
        }
        return count;
    }
    if (counting == Counting::Uniform || !type->has_components()) {
        return 1;
    }
    return counting == Counting::Varying && column_width(type) > 4 ? 2U * type->columns : type->columns;
}

bool is_opengl_attribute(const Language& language, const Qualifiers& qualifiers) {
    return non_vulkan_rules.has(language.rules) && language.stage == ShaderStage::Vertex &&
           qualifiers.storage == Storage::Input;
}

const Type* without_vertices(const Language& language, const Qualifiers& qualifiers, const Type* type) {
    return type->is_array() && type->length->is_per_vertex && is_per_vertex(language.stage, qualifiers) ? type->element
                                                                                                        : type;
}

/// Reports, and returns false, if `count` locations from `first` on do not all exist.
bool check_last_location(Context& context, const Identifier& name, uint32_t first, uint32_t count) {
    if (first + count <= last_location + 1) {
        return true;
    }
    context.report(past_last_location, name.span, name.text, last_location);
    return false;
}

/// Who has which components of the locations of one interface.
class LocationMap {
public:
    /// Returns the location after the last one taken.
    uint32_t claim(Context& context, const Identifier& name, const Qualifiers& qualifiers, const Type* type);

private:
    struct Slot {
        const Identifier* owner = nullptr;  ///< The latest.
        Modifiers interpolation;
        ScalarKind scalar = ScalarKind::Bool;
        uint8_t components = 0;
    };

    bool claim_slot(Context& context, uint32_t location, const Slot& wanted);

    ArenaVector<Slot> slots_;
};

/// The components that `element`, or an array of them, takes in its location number `step`.
uint8_t component_mask(const Type* element, uint32_t first_component, uint32_t step) {
    constexpr uint32_t all = 0xF;
    if (!element->has_components()) {
        return all;
    }
    const uint32_t mask = ((1U << column_width(element)) - 1) << first_component;
    const bool is_second_half = mask > all && step % 2 == 1;
    return static_cast<uint8_t>(is_second_half ? mask >> 4U : mask & all);
}

uint32_t LocationMap::claim(Context& context, const Identifier& name, const Qualifiers& qualifiers, const Type* type) {
    const uint32_t first = *qualifiers.layout.location;
    const uint32_t count = location_count(context.language, qualifiers, type);
    if (!check_last_location(context, name, first, count)) {
        return first;
    }
    constexpr Modifiers interpolation = (interpolation_modifiers | auxiliary_modifiers) - Modifiers{Modifier::Smooth};
    const Type* element = innermost_element(type);
    for (uint32_t step = 0; step < count; ++step) {
        const uint8_t components = component_mask(element, qualifiers.layout.component.value_or(0), step);
        if (!claim_slot(context, first + step,
                        {&name, qualifiers.modifiers & interpolation, element->scalar, components})) {
            break;
        }
    }
    return first + count;
}

bool LocationMap::claim_slot(Context& context, uint32_t location, const Slot& wanted) {
    if (slots_.empty()) {
        slots_.reserve(context.arena, 16);
    }
    while (slots_.size() <= location) {
        slots_.push_back(context.arena, {});
    }
    Slot& slot = slots_[location];
    if (slot.owner != nullptr) {
        const Identifier& name = *wanted.owner;
        const Identifier& other = *slot.owner;
        if ((slot.components & wanted.components) != 0) {
            context.report(location_overlap, name.span, name.text, other.text, location)
                .note(other.span, "'{}' is declared here", other.text);
            return false;
        }
        const bool is_same_type =
            is_float(slot.scalar) == is_float(wanted.scalar) && bit_width(slot.scalar) == bit_width(wanted.scalar);
        if (!is_same_type || slot.interpolation != wanted.interpolation) {
            const std::string_view difference = is_same_type ? "interpolation" : "type of component";
            context.report(location_alias_mismatch, name.span, name.text, location, other.text, difference)
                .note(other.span, "'{}' is declared here", other.text);
            return false;
        }
    }
    slot = {wanted.owner, wanted.interpolation, wanted.scalar,
            static_cast<uint8_t>(slot.components | wanted.components)};
    return true;
}

void place_members(Context& context, LocationMap& map, Variable& variable, Struct& block, const Member& located) {
    if (without_vertices(context.language, variable.qualifiers, variable.type)->is_array()) {
        context.report(member_location_in_array, located.name.span, located.name.text, variable.name.text);
        return;
    }
    const OptionalNumber start = variable.qualifiers.layout.location;
    variable.qualifiers.layout.location = {};
    uint32_t next = start.value_or(0);
    for (Member& member : block.members) {
        OptionalNumber& location = member.qualifiers.layout.location;
        if (!location && !start) {
            context.report(member_needs_location, member.name.span, member.name.text)
                .note(located.name.span, "'{}' has one", located.name.text);
            return;
        }
        location = location.value_or(next);
        next = map.claim(context, member.name, member.qualifiers, member.type);
    }
}

void place_varying(Context& context, LocationMap& map, Variable& variable) {
    if (Struct* block = block_of(variable)) {
        for (const Member& member : block->members) {
            if (member.qualifiers.layout.location) {
                place_members(context, map, variable, *block, member);
                return;
            }
        }
    }
    if (variable.qualifiers.layout.location) {
        map.claim(context, display_name(variable), variable.qualifiers, variable.type);
    }
}

void check_uniform_locations(Context& context) {
    Ranges ranges;
    for (const Variable* uniform : context.interface_state->located_uniforms) {
        const uint32_t first = *uniform->qualifiers.layout.location;
        const uint32_t count = count_locations(uniform->type, Counting::Uniform);
        if (check_last_location(context, uniform->name, first, count)) {
            ranges.claim(context.arena, 0, first, count, uniform->name);
        }
    }
    for (const Overlap& overlap : ranges.find_overlaps(context.arena)) {
        context.report(location_overlap, overlap.later->span, overlap.later->text, overlap.earlier->text, overlap.at)
            .note(overlap.earlier->span, "'{}' is declared here", overlap.earlier->text);
    }
}

}  // namespace

uint32_t location_count(const Language& language, const Qualifiers& qualifiers, const Type* type) {
    if (qualifiers.storage == Storage::Uniform) {
        return count_locations(type, Counting::Uniform);
    }
    const Counting counting = is_opengl_attribute(language, qualifiers) ? Counting::Attribute : Counting::Varying;
    return count_locations(without_vertices(language, qualifiers, type), counting);
}

void finish_locations(Context& context) {
    const InterfaceState& state = *context.interface_state;
    LocationMap inputs;
    LocationMap outputs[2];  // One for each `index`.
    const bool skips_outputs = state.has_mixed_color_outputs ||
                               (context.language.stage == ShaderStage::Fragment && locations_wait_for_link(context));
    for (Variable* variable : state.varyings) {
        const Qualifiers& qualifiers = variable->qualifiers;
        if (context.diagnostics.is_stopped()) {
            return;
        }
        // Desktop OpenGL lets vertex inputs alias each other.
        if (is_opengl_attribute(context.language, qualifiers) && !context.language.is_es()) {
            continue;
        }
        if (qualifiers.storage == Storage::Input) {
            place_varying(context, inputs, *variable);
        } else if (!skips_outputs) {
            place_varying(context, outputs[qualifiers.layout.index.value_or(0)], *variable);
        }
    }
    check_uniform_locations(context);
}

}  // namespace sheen::front
