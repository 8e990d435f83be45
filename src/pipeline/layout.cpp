// The merged layout: descriptor bindings and push constant ranges.

#include <algorithm>
#include <tuple>

#include "base/sort.h"
#include "pipeline/shader.h"

namespace sheen::pipeline {
namespace {

using namespace reflection;

constexpr diag::Error binding_type_conflict{"binding-type-conflict",
                                            "set {}, binding {} is {} for '{}', but another stage has {} there"};

std::vector<uint32_t> stages_of(const Module& module, size_t count, std::span<const ResourceUse> EntryPoint::*uses) {
    std::vector<uint32_t> flags(count);
    for (const EntryPoint& entry : module.entry_points) {
        for (const ResourceUse& use : entry.*uses) {
            flags[use.index] |= static_cast<uint32_t>(entry.stage);
        }
    }
    return flags;
}

/// By set and binding. For each, those that are used come first.
std::vector<PipelineBinding> list_declarations(std::span<const Shader> shaders) {
    std::vector<PipelineBinding> declarations;
    for (uint32_t module_index = 0; module_index < shaders.size(); ++module_index) {
        const Module& module = shaders[module_index].reflected.module;
        const std::vector<uint32_t> flags = stages_of_bindings(module);
        for (size_t index = 0; index < flags.size(); ++index) {
            declarations.push_back({module.descriptor_bindings[index], module_index, flags[index]});
        }
    }
    sort(declarations, [](const PipelineBinding& left, const PipelineBinding& right) {
        return std::tuple(left.set, left.binding, !left.access.used) <
               std::tuple(right.set, right.binding, !right.access.used);
    });
    return declarations;
}

/// Vulkan, "Shader Resource Interface": a combined image sampler also serves as an image alone, or a sampler alone.
bool is_served_by_combined(DescriptorType type) {
    return type == DescriptorType::Sampler || type == DescriptorType::SampledImage ||
           type == DescriptorType::CombinedImageSampler;
}

bool can_share(DescriptorType left, DescriptorType right) {
    return left == right || (is_served_by_combined(left) && is_served_by_combined(right));
}

Access join(Access left, Access right) {
    return {left.used || right.used, left.read || right.read, left.written || right.written};
}

bool lie_alike(const Member& left, const Member& right) {
    // With another stride, the same member of a later element is in another place.
    const bool step_alike =
        left.members.empty() || right.members.empty() ||
        std::ranges::equal(left.type.array, right.type.array, {}, &ArrayDimension::stride, &ArrayDimension::stride);
    return left.offset == right.offset && left.size == right.size && step_alike;
}

/// A copy of `members` that is also used as `others` are. From the first place where the two declarations differ, each
/// member gets the use of all the others from there on. Each gets `inherited` too.
std::span<const Member> join_uses(std::span<const Member> members, std::span<const Member> others, Access inherited,
                                  Arena& storage) {
    const std::span<Member> joined = storage.make_array<Member>(members.size());
    const size_t alike_count = std::ranges::mismatch(members, others, lie_alike).in1 - members.begin();
    Access rest = inherited;
    for (const Member& other : others.subspan(alike_count)) {
        rest = join(rest, other.access);
    }
    for (size_t index = 0; index < members.size(); ++index) {
        const Member other = index < alike_count ? others[index] : Member{.access = rest};
        Member& member = joined[index];
        member = members[index];
        member.access = join(member.access, other.access);
        member.members =
            join_uses(member.members, other.members, other.members.empty() ? other.access : Access(), storage);
    }
    return joined;
}

void absorb(PipelineBinding& merged, const PipelineBinding& other, Arena& storage) {
    const PipelineBinding known = merged;
    const bool has_larger_block = known.block && other.block && other.block->size > known.block->size;
    if (has_larger_block || (other.image && !known.image)) {
        merged = other;
    }
    if (known.block && other.block) {
        const Block& smaller = has_larger_block ? *known.block : *other.block;
        merged.block->members = join_uses(merged.block->members, smaller.members, {}, storage);
    }
    if (known.descriptor_type != other.descriptor_type) {
        merged.descriptor_type = DescriptorType::CombinedImageSampler;
    }
    const bool is_others_longer = known.count != 0 && (other.count == 0 || other.count > known.count);
    merged.count = is_others_longer ? other.count : known.count;
    merged.array = is_others_longer ? other.array : known.array;
    merged.stage_flags = known.stage_flags | other.stage_flags;
    merged.access = join(known.access, other.access);
    merged.is_read_only = known.is_read_only && other.is_read_only;
    merged.is_write_only = known.is_write_only && other.is_write_only;
}

void report_conflict(std::span<const Shader> shaders, const PipelineBinding& first, const PipelineBinding& second) {
    const Shader& earlier = shaders[first.module_index];
    const Shader& later = shaders[second.module_index];
    later.diagnostics
        ->report(binding_type_conflict, later.span_of(second.spirv_id), second.set, second.binding,
                 name_of(second.descriptor_type), name_of_binding(second), name_of(first.descriptor_type))
        .note(earlier.span_of(first.spirv_id), "'{}' of {} has that binding", name_of_binding(first),
              earlier.reflected.name);
}

}  // namespace

std::vector<uint32_t> stages_of_bindings(const Module& module) {
    return stages_of(module, module.descriptor_bindings.size(), &EntryPoint::descriptor_bindings);
}

std::vector<uint32_t> stages_of_push_constants(const Module& module) {
    return stages_of(module, module.push_constant_blocks.size(), &EntryPoint::push_constant_blocks);
}

std::vector<PipelineBinding> merge_bindings(std::span<const Shader> shaders, Arena& storage) {
    std::vector<PipelineBinding> merged;
    size_t slot_start = 0;
    const PipelineBinding* first = nullptr;
    for (const PipelineBinding& declaration : list_declarations(shaders)) {
        if (first == nullptr || first->set != declaration.set || first->binding != declaration.binding) {
            first = &declaration;
            slot_start = merged.size();
            merged.push_back(declaration);
            continue;
        }
        const bool is_opengl = shaders[declaration.module_index].is_opengl;
        // Vulkan asks nothing of the layout for a declaration that is not used.
        const bool gives_way = !is_opengl && first->access.used && !declaration.access.used;
        const auto match = std::find_if(merged.begin() + slot_start, merged.end(), [&](const PipelineBinding& known) {
            return gives_way ? known.descriptor_type == declaration.descriptor_type
                             : can_share(known.descriptor_type, declaration.descriptor_type);
        });
        if (match != merged.end()) {
            absorb(*match, declaration, storage);
        } else if (!gives_way) {
            if (!is_opengl && first->module_index != declaration.module_index) {
                report_conflict(shaders, *first, declaration);
            }
            merged.push_back(declaration);
        }
    }
    return merged;
}

std::vector<PushConstantRange> merge_push_constants(std::span<const Shader> shaders) {
    std::vector<PushConstantRange> by_stage;
    for (const Shader& shader : shaders) {
        const Module& module = shader.reflected.module;
        for (const EntryPoint& entry : module.entry_points) {
            const auto stage = static_cast<uint32_t>(entry.stage);
            for (const ResourceUse& use : entry.push_constant_blocks) {
                const PushConstantBlock& block = module.push_constant_blocks[use.index];
                const auto known = std::ranges::find(by_stage, stage, &PushConstantRange::stage_flags);
                if (known == by_stage.end()) {
                    by_stage.push_back({stage, block.offset, block.size});
                    continue;
                }
                const uint32_t end = std::max(known->offset + known->size, block.offset + block.size);
                known->offset = std::min(known->offset, block.offset);
                known->size = end - known->offset;
            }
        }
    }
    sort(by_stage, [](const PushConstantRange& left, const PushConstantRange& right) {
        return std::tie(left.offset, left.size) < std::tie(right.offset, right.size);
    });
    std::vector<PushConstantRange> ranges;
    for (const PushConstantRange& range : by_stage) {
        if (!ranges.empty() && ranges.back().offset == range.offset && ranges.back().size == range.size) {
            ranges.back().stage_flags |= range.stage_flags;
        } else if (range.size != 0) {
            ranges.push_back(range);
        }
    }
    return ranges;
}

}  // namespace sheen::pipeline
