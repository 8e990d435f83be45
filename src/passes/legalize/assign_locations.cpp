#include "passes/legalize/assign_locations.h"

#include <algorithm>
#include <vector>

#include "base/slots.h"
#include "base/sort.h"
#include "passes/legalize/global_variables.h"
#include "passes/legalize/name_table.h"

namespace sheen::passes {
namespace {

using ir::TypeId;
using ir::TypeKind;
using ir::ValueId;
using spirv::Decoration;
using spirv::ExecutionModel;
using spirv::StorageClass;

constexpr uint32_t last_location = 65'535;
constexpr uint32_t too_many = last_location + 2;
constexpr uint32_t component_count = 4;

constexpr diag::Error out_of_locations{"out-of-locations", "there is no room left for the location of '{}'"};
constexpr diag::Error linked_location_taken{
    "linked-location-taken", "'{}' cannot get the location that it has in another stage; give it one in both"};
constexpr diag::Error attributes_overlap{
    "attributes-overlap",
    "'{}' overlaps another attribute, which Vulkan forbids; a 'dvec3' or 'dvec4' takes two locations there"};

enum class Counting : uint8_t {
    Varying,    ///< A `dvec3` or a `dvec4` takes two.
    Attribute,  ///< OpenGL's vertex inputs: every vector takes one.
    Uniform,    ///< A matrix takes one too.
};

/// The 32-bit components of a scalar or a vector.
uint32_t width_of(const ir::Type& type) {
    return type.scalar != ScalarKind::Bool && bit_width(type.scalar) == 64 ? 2U * type.count : type.count;
}

/// Saturates at `too_many`.
uint32_t count_locations(const ir::Module& module, TypeId id, Counting counting) {
    const ir::Type& type = module.types[id];
    uint64_t count = 0;
    if (type.kind == TypeKind::Array) {
        count = uint64_t{known_length(module, id).value_or(1)} * count_locations(module, type.element, counting);
    } else if (type.kind == TypeKind::Struct) {
        for (size_t index = 0; index < type.structure->members.size() && count < too_many; ++index) {
            count += count_locations(module, type.structure->members[index].type, counting);
        }
    } else if (type.kind == TypeKind::Matrix && counting != Counting::Uniform) {
        count = type.count * count_locations(module, type.element, counting);
    } else {
        count = counting == Counting::Varying && width_of(type) > 4 ? 2 : 1;
    }
    return static_cast<uint32_t>(std::min<uint64_t>(count, too_many));
}

/// Which components of which locations are taken.
class Components {
public:
    /// Returns whether there was room.
    bool take(ir::Module& module, TypeId type, Counting counting, uint32_t location, OptionalNumber component) {
        const ir::Type& element = module.types[module.types.innermost_element(type)];
        const ir::Type& column = element.kind == TypeKind::Matrix ? module.types[element.element] : element;
        const bool is_whole = element.kind == TypeKind::Struct || counting == Counting::Uniform;
        const uint32_t end =
            component.value_or(0) + (is_whole ? component_count : std::min(width_of(column), component_count));
        const uint32_t count = count_locations(module, type, counting);
        bool has_room = end <= component_count;
        for (uint32_t index = component.value_or(0); index < std::min(end, component_count); ++index) {
            has_room = has_room && slots_[index].is_free(location, count);
            slots_[index].take(module.arena, location, count);
        }
        return has_room;
    }

private:
    Slots slots_[component_count] = {Slots(last_location), Slots(last_location), Slots(last_location),
                                     Slots(last_location)};
};

/// One stage's declaration of an `Item`.
struct Declared {
    ir::Module* module = nullptr;
    ValueId variable;
    TypeId type;             ///< For one vertex.
    bool is_placed = false;  ///< Itself, or each of its members.
};

/// What has one location in all the stages.
struct Item {
    std::string_view name;
    uint32_t count = 0;
    std::vector<Declared> declarations;
};

/// The variables that share one space of locations.
class Interface {
public:
    Interface(Arena& arena, Counting counting, Namesakes namesakes, diag::Diagnostics& diagnostics)
        : arena_(arena), counting_(counting), namesakes_(namesakes), diagnostics_(diagnostics) {}

    void add_all(ir::Module& module, StorageClass storage) {
        sides_.push_back({&module, {}});
        for (const ValueId variable : globals_in(module, storage)) {
            if (!is_builtin_variable(module, variable) && !is_placed_inline(module, variable)) {
                add(module, variable);
            }
        }
    }

    void sort_by_name() {
        sort_by(items_, &Item::name);
    }

    void assign() {
        for (Item& item : items_) {
            const auto placed = std::ranges::find(item.declarations, true, &Declared::is_placed);
            if (placed != item.declarations.end()) {
                follow(item, *placed);
            }
        }
        for (const Item& item : items_) {
            if (!std::ranges::all_of(item.declarations, &Declared::is_placed)) {
                choose(item);
            }
        }
    }

private:
    struct Side {
        const ir::Module* module = nullptr;
        Components taken;
    };

    void add(ir::Module& module, ValueId variable) {
        const std::string_view name = linking_name(module, variable);
        const ir::Struct* block = interface_block_of(module, variable);
        const uint32_t index = names_.number_of(name, block != nullptr ? 1 : 0);
        if (index == items_.size()) {
            items_.push_back({name});
        }
        TypeId type = pointee_of(module, variable);
        if (counting_ == Counting::Varying && is_arrayed_by_vertex(module, variable)) {
            type = module.types[type].element;
        }
        bool is_placed = take_given(module, decorations_on(module, variable), type);
        for (const ir::Member& member : block != nullptr ? block->members : std::span<const ir::Member>()) {
            is_placed = take_given(module, member.declaration.decorations, member.type) || is_placed;
        }
        Item& item = items_[index];
        item.count = std::max(item.count, count_locations(module, type, counting_));
        item.declarations.push_back({&module, variable, type, is_placed});
    }

    bool take_given(ir::Module& module, std::span<const ir::Decoration> decorations, TypeId type) {
        const OptionalNumber location = decoration_number(decorations, Decoration::Location);
        // A second source for blending shares its location with the first.
        if (location && decoration_number(decorations, Decoration::Index).value_or(0) == 0) {
            slots_.take(arena_, *location, count_locations(module, type, counting_));
            sides_.back().taken.take(module, type, counting_, *location,
                                     decoration_number(decorations, Decoration::Component));
        }
        return static_cast<bool>(location);
    }

    void follow(Item& item, const Declared& leader) {
        const OptionalNumber location = decoration_number(*leader.module, leader.variable, Decoration::Location);
        const OptionalNumber component = decoration_number(*leader.module, leader.variable, Decoration::Component);
        for (auto& [module, variable, type, is_placed] : item.declarations) {
            if (is_placed) {
                continue;
            }
            Components& taken = std::ranges::find(sides_, module, &Side::module)->taken;
            is_placed = location && taken.take(*module, type, counting_, *location, component);
            if (is_placed) {
                slots_.take(arena_, *location, item.count);
                set_decoration(*module, variable, Decoration::Location, location);
                if (component) {
                    set_decoration(*module, variable, Decoration::Component, component);
                }
            } else if (namesakes_ == Namesakes::AlwaysMeet) {
                diagnostics_.report(linked_location_taken, module->span(variable), item.name)
                    .note(leader.module->span(leader.variable), "it is placed here");
            }
        }
    }

    void choose(const Item& item) {
        const OptionalNumber location = slots_.take_next(arena_, item.count);
        if (!location) {
            const Declared& first = item.declarations.front();
            diagnostics_.report(out_of_locations, first.module->span(first.variable), item.name);
            return;
        }
        for (const Declared& declared : item.declarations) {
            if (!declared.is_placed) {
                set_decoration(*declared.module, declared.variable, Decoration::Location, location);
            }
        }
    }

    Arena& arena_;
    Counting counting_;
    Namesakes namesakes_;
    diag::Diagnostics& diagnostics_;
    Slots slots_ = Slots(last_location);
    std::vector<Side> sides_;
    NameTable names_;
    std::vector<Item> items_;
};

/// OpenGL lets attributes alias, and counts a long vector of doubles as one location.
void refuse_overlapping_attributes(ir::Module& module, diag::Diagnostics& diagnostics) {
    Components taken;
    for (const ValueId input : globals_in(module, StorageClass::Input)) {
        const OptionalNumber location = decoration_number(module, input, Decoration::Location);
        if (!location) {
            continue;
        }
        const OptionalNumber component = decoration_number(module, input, Decoration::Component);
        if (!taken.take(module, pointee_of(module, input), Counting::Varying, *location, component)) {
            diagnostics.report(attributes_overlap, module.span(input), declared_name(module, input));
        }
    }
}

}  // namespace

void assign_locations(std::span<ir::Module* const> stages, bool is_for_vulkan, Namesakes namesakes,
                      diag::Diagnostics& diagnostics) {
    for (size_t index = 0; index <= stages.size(); ++index) {
        ir::Module* producer = index > 0 ? stages[index - 1] : nullptr;
        ir::Module* consumer = index < stages.size() ? stages[index] : nullptr;
        const bool are_attributes = consumer != nullptr && execution_model_of(*consumer) == ExecutionModel::Vertex;
        const bool are_colors = producer != nullptr && execution_model_of(*producer) == ExecutionModel::Fragment;
        Interface interface(stages[0]->arena,
                            are_attributes && !is_for_vulkan ? Counting::Attribute : Counting::Varying, namesakes,
                            diagnostics);
        if (producer != nullptr) {
            interface.add_all(*producer, StorageClass::Output);
        }
        if (consumer != nullptr) {
            interface.add_all(*consumer, StorageClass::Input);
        }
        if (!are_attributes && !are_colors) {
            interface.sort_by_name();
        }
        if (are_attributes && is_for_vulkan) {
            refuse_overlapping_attributes(*consumer, diagnostics);
        }
        interface.assign();
    }
}

void assign_uniform_locations(std::span<ir::Module* const> stages, diag::Diagnostics& diagnostics) {
    Interface interface(stages[0]->arena, Counting::Uniform, Namesakes::AlwaysMeet, diagnostics);
    for (ir::Module* stage : stages) {
        interface.add_all(*stage, StorageClass::UniformConstant);
    }
    interface.assign();
}

uint32_t location_count(const ir::Module& module, TypeId type) {
    return count_locations(module, type, Counting::Varying);
}

}  // namespace sheen::passes
