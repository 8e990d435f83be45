#include "passes/legalize/flatten_bindings.h"

#include <algorithm>
#include <tuple>

#include "base/sort.h"
#include "passes/legalize/assign_bindings.h"
#include "passes/legalize/rewriting.h"

namespace sheen::passes {
namespace {

using ir::ValueId;
using spirv::Decoration;

enum class Space : uint8_t { Texture, Image, UniformBlock, StorageBlock };

struct Resource {
    ValueId id;
    Space space = Space::Texture;
    uint32_t set = 0;
    uint64_t first = 0;
    uint64_t count = 1;
    bool is_displaced = false;
};

Space space_of(const ir::Module& module, ValueId id) {
    if (module.type_of(id).storage == spirv::StorageClass::Uniform) {
        return Space::UniformBlock;
    }
    if (module.type_of(id).storage == spirv::StorageClass::StorageBuffer) {
        return Space::StorageBlock;
    }
    return module.types[innermost_content(module, id)].image.is_storage ? Space::Image : Space::Texture;
}

/// Marks those that overlap an earlier one. Samplers of two types cannot share a unit, so textures never share.
void find_overlaps(std::span<Resource> resources) {
    const Resource* last = nullptr;
    uint64_t end = 0;
    for (Resource& resource : resources) {
        const bool is_alias = last != nullptr && last->first == resource.first && last->set == resource.set &&
                              resource.space != Space::Texture;
        resource.is_displaced = resource.first < end && !is_alias;
        if (!resource.is_displaced) {
            last = &resource;
            end = std::max(end, resource.first + resource.count);
        }
    }
}

/// Moves the displaced ones into the gaps, in order, so that one sweep does for all.
void fill_gaps(std::span<Resource> resources) {
    uint64_t next = 0;
    size_t settled = 0;
    for (Resource& resource : resources) {
        if (!resource.is_displaced) {
            continue;
        }
        next = std::max(next, resource.first);
        for (; settled < resources.size(); ++settled) {
            const Resource& other = resources[settled];
            if (other.is_displaced) {
                continue;
            }
            if (other.first >= next + resource.count) {
                break;
            }
            next = std::max(next, other.first + other.count);
        }
        resource.first = next;
        next += resource.count;
    }
}

}  // namespace

void flatten_bindings(ir::Module& module) {
    ArenaVector<Resource> spaces[4];
    for (const ValueId id : ir::InstructionsOf(module, module.globals)) {
        if (const OptionalNumber binding = decoration_value(module.declaration(id), Decoration::Binding)) {
            const uint32_t set = decoration_value(module.declaration(id), Decoration::DescriptorSet).value_or(0);
            const Space space = space_of(module, id);
            const uint64_t first = uint64_t{set} * bindings_per_set + *binding;
            spaces[static_cast<size_t>(space)].push_back(
                module.arena, {id, space, set, first, count_elements(module, pointee_of(module, id))});
        }
    }
    for (const ArenaVector<Resource>& resources : spaces) {
        sort(resources, [](const Resource& left, const Resource& right) {
            return std::tuple(left.first, left.set, left.id.index()) <
                   std::tuple(right.first, right.set, right.id.index());
        });
        find_overlaps(resources.span());
        fill_gaps(resources.span());
        for (const Resource& resource : resources) {
            const auto binding = static_cast<uint32_t>(std::min<uint64_t>(resource.first, INT32_MAX));
            remove_decoration(module, resource.id, Decoration::DescriptorSet);
            set_decoration(module, resource.id, Decoration::Binding, binding);
        }
    }
}

}  // namespace sheen::passes
