// Builds a Vulkan compute pipeline from reflection alone, and runs it. No set, binding, offset or size is written here.
// The build makes particles.h with `sheen reflect --format cpp shaders/particles.comp`.
//
//     example_pipeline examples/shaders/particles.comp

#include <sheen/edit.h>
#include <sheen/pipeline.h>

#include <particles.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <iterator>

#include "vulkan_device.h"

namespace {

using sheen::reflection::Pipeline;
using sheen::reflection::PipelineBinding;
using Particle = shader::Particles::items_element;

constexpr uint32_t particle_count = 21;
constexpr int steps = 3;
constexpr float seconds = 0.5F;

void require(const sheen::Result& result) {
    if (!result.ok()) {
        throw std::runtime_error(result.log);
    }
}

struct Layout {
    VkPipelineLayout handle = VK_NULL_HANDLE;
    std::vector<VkDescriptorSet> sets;
};

Layout make_layout(Device& device, const Pipeline& reflected) {
    std::vector<std::vector<VkDescriptorSetLayoutBinding>> sets;
    std::vector<VkDescriptorPoolSize> pool_sizes;
    for (const PipelineBinding& binding : reflected.descriptor_bindings) {
        const auto type = static_cast<VkDescriptorType>(binding.descriptor_type);
        sets.resize(binding.set + 1);
        sets.back().push_back({binding.binding, type, binding.count, binding.stage_flags});
        pool_sizes.push_back({type, binding.count});
    }
    std::vector<VkDescriptorSetLayout> set_layouts;
    for (const std::vector<VkDescriptorSetLayoutBinding>& bindings : sets) {
        const VkDescriptorSetLayoutCreateInfo info{
            .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
            .bindingCount = static_cast<uint32_t>(bindings.size()),
            .pBindings = bindings.data(),
        };
        set_layouts.push_back(device.make(vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout, info));
    }
    std::vector<VkPushConstantRange> ranges;
    ranges.reserve(reflected.push_constant_ranges.size());
    for (const sheen::reflection::PushConstantRange& range : reflected.push_constant_ranges) {
        ranges.push_back({range.stage_flags, range.offset, range.size});
    }
    const VkPipelineLayoutCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = static_cast<uint32_t>(set_layouts.size()),
        .pSetLayouts = set_layouts.data(),
        .pushConstantRangeCount = static_cast<uint32_t>(ranges.size()),
        .pPushConstantRanges = ranges.data(),
    };
    const VkDescriptorPoolCreateInfo pool{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .maxSets = info.setLayoutCount,
        .poolSizeCount = static_cast<uint32_t>(pool_sizes.size()),
        .pPoolSizes = pool_sizes.data(),
    };
    const VkDescriptorSetAllocateInfo allocation{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = device.make(vkCreateDescriptorPool, vkDestroyDescriptorPool, pool),
        .descriptorSetCount = info.setLayoutCount,
        .pSetLayouts = set_layouts.data(),
    };
    Layout layout{device.make(vkCreatePipelineLayout, vkDestroyPipelineLayout, info)};
    layout.sets.resize(set_layouts.size());
    check(vkAllocateDescriptorSets(device.handle(), &allocation, layout.sets.data()));
    return layout;
}

VkPipeline make_pipeline(Device& device, const sheen::reflection::PipelineModule& module, const Layout& layout,
                         const std::vector<sheen::SpecializationValue>& values) {
    const sheen::SpecializationInfo specialized =
        sheen::Editor().make_specialization_info({module.name, module.spirv}, {values});
    require(specialized);
    std::vector<VkSpecializationMapEntry> entries;
    entries.reserve(specialized.map_entries.size());
    for (const sheen::SpecializationMapEntry& entry : specialized.map_entries) {
        entries.push_back({entry.constant_id, entry.offset, entry.size});
    }
    const VkSpecializationInfo specialization{static_cast<uint32_t>(entries.size()), entries.data(),
                                              specialized.data.size(), specialized.data.data()};
    const VkShaderModuleCreateInfo code{
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
        .codeSize = module.spirv.size() * sizeof(uint32_t),
        .pCode = module.spirv.data(),
    };
    const sheen::reflection::EntryPoint& entry = module.module.entry_points.front();
    const VkPipelineShaderStageCreateInfo stage{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
        .stage = static_cast<VkShaderStageFlagBits>(entry.stage),
        .module = device.make(vkCreateShaderModule, vkDestroyShaderModule, code),
        .pName = entry.name.data(),
        .pSpecializationInfo = &specialization,
    };
    const VkComputePipelineCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO, .stage = stage, .layout = layout.handle};
    VkPipeline pipeline = VK_NULL_HANDLE;
    check(vkCreateComputePipelines(device.handle(), VK_NULL_HANDLE, 1, &info, nullptr, &pipeline));
    return device.own(pipeline, vkDestroyPipeline);
}

/// Makes a buffer of whatever type the shader has at `place`, and binds it there.
std::byte* bind_buffer(Device& device, const Pipeline& reflected, const Layout& layout, shader::Binding place,
                       size_t size) {
    for (const PipelineBinding& binding : reflected.descriptor_bindings) {
        if (binding.set != place.set || binding.binding != place.binding) {
            continue;
        }
        const Buffer buffer =
            device.make_buffer(size, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
        const VkDescriptorBufferInfo info{buffer.handle, 0, VK_WHOLE_SIZE};
        const VkWriteDescriptorSet write{
            .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
            .dstSet = layout.sets[place.set],
            .dstBinding = place.binding,
            .descriptorCount = 1,
            .descriptorType = static_cast<VkDescriptorType>(binding.descriptor_type),
            .pBufferInfo = &info,
        };
        vkUpdateDescriptorSets(device.handle(), 1, &write, 0, nullptr);
        return buffer.bytes;
    }
    throw std::runtime_error("the shader is not the one that particles.h was made from");
}

// Every number is a small multiple of a power of two, so that the device and the host compute exactly the same.

shader::World make_world() {
    shader::World world{.drag = {{1.0F}, {0.5F}, {0.25F}}, .gravity = {1, -8, 2}};
    world.rotation[0].value[1] = 1;
    world.rotation[1].value[2] = 2;
    world.rotation[2].value[0] = -1;
    return world;
}

Particle make_particle(uint32_t index) {
    const auto seed = static_cast<float>(index);
    return {.position = {seed, 1, -seed}, .velocity = {4, seed, 3}, .material = index % 3};
}

Particle advance(Particle particle, const shader::World& world) {
    for (int turn = 0; turn < steps; ++turn) {
        for (int column = 0; column < 3; ++column) {
            float& speed = particle.velocity[column];
            speed = speed * world.drag[particle.material].value + world.gravity[column] * seconds;
            for (int row = 0; row < 3; ++row) {
                particle.position[row] += world.rotation[column].value[row] * speed * seconds;
            }
        }
    }
    return particle;
}

void dispatch(Device& device, const Pipeline& reflected, const Layout& layout, VkPipeline pipeline) {
    const shader::Frame frame{.seconds = seconds};
    const uint32_t group_size = reflected.modules.front().module.entry_points.front().local_size->front();
    device.run([&](VkCommandBuffer commands) {
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
        vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout.handle, 0,
                                static_cast<uint32_t>(layout.sets.size()), layout.sets.data(), 0, nullptr);
        for (const sheen::reflection::PushConstantRange& range : reflected.push_constant_ranges) {
            vkCmdPushConstants(commands, layout.handle, range.stage_flags, range.offset, range.size,
                               reinterpret_cast<const std::byte*>(&frame) + range.offset);
        }
        vkCmdDispatch(commands, (particle_count + group_size - 1) / group_size, 1, 1);
    });
}

/// Returns how many particles ended up in the wrong place.
uint32_t simulate(const sheen::Source& source) {
    const std::vector<sheen::SpecializationValue> values = {{shader::constant_ids::constant0, 8}, {"STEPS", steps}};
    const sheen::PipelineInput inputs[] = {{source}};
    const sheen::PipelineResult result = sheen::PipelineReflector().reflect(inputs, {values});
    require(result);
    const Pipeline& reflected = result.pipeline;

    Device device;
    const Layout layout = make_layout(device, reflected);
    const shader::World world = make_world();
    std::memcpy(bind_buffer(device, reflected, layout, shader::bindings::world, sizeof world), &world, sizeof world);

    const shader::Particles head{.count = particle_count};
    const size_t size = shader::Particles::items_offset + particle_count * shader::Particles::items_stride;
    std::byte* bytes = bind_buffer(device, reflected, layout, shader::bindings::particles, size);
    std::memcpy(bytes, &head, sizeof head);
    auto* particles = reinterpret_cast<Particle*>(bytes + shader::Particles::items_offset);
    for (uint32_t index = 0; index < particle_count; ++index) {
        particles[index] = make_particle(index);
    }

    dispatch(device, reflected, layout, make_pipeline(device, reflected.modules.front(), layout, values));

    uint32_t wrong_count = 0;
    for (uint32_t index = 0; index < particle_count; ++index) {
        const Particle expected = advance(make_particle(index), world);
        wrong_count += std::ranges::equal(particles[index].position, expected.position) ? 0 : 1;
    }
    return wrong_count;
}

}  // namespace

int main(int count, char** words) {
    std::ifstream file(count == 2 ? words[1] : "");
    if (!file) {
        std::fputs("usage: example_pipeline PATH/particles.comp\n", stderr);
        return 2;
    }
    try {
        const std::string text(std::istreambuf_iterator<char>(file), {});
        const uint32_t wrong_count = simulate({words[1], text});
        std::printf("%u of %u particles are where the host expects them\n", particle_count - wrong_count,
                    particle_count);
        return wrong_count == 0 ? 0 : 1;
    } catch (const std::runtime_error& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
