#include <cstdint>
#include <iterator>
#include <vector>

#include "harness/bindings.h"
#include "harness/device.h"
#include "harness/ray_jobs.h"
#include "harness/scenes.h"

namespace sheen::execution {

namespace {

constexpr uint32_t unused = VK_SHADER_UNUSED_KHR;

// Vulkan fixes the size of a handle, and 64 bytes is the strictest alignment that it lets a driver ask of a table.
constexpr size_t handle_words = 8;
constexpr size_t record_words = 16;
constexpr VkDeviceSize record_size = 4 * record_words;

enum StageIndex : uint32_t { Generation, Miss, Callable, ClosestHit, AnyHit, Intersection };

/// The groups of `Generation`, `Miss` and `Callable` have their stages' numbers, and these follow.
enum GroupIndex : uint32_t { TriangleGroup = 3, BoxGroup, GroupCount };

VkPipeline make_ray_pipeline(Device& device, const Bindings& bindings, const RayPipeline& modules) {
    const VkPipelineShaderStageCreateInfo stages[] = {
        bindings.make_stage(VK_SHADER_STAGE_RAYGEN_BIT_KHR, modules.generation),
        bindings.make_stage(VK_SHADER_STAGE_MISS_BIT_KHR, modules.miss),
        bindings.make_stage(VK_SHADER_STAGE_CALLABLE_BIT_KHR, modules.callable),
        bindings.make_stage(VK_SHADER_STAGE_CLOSEST_HIT_BIT_KHR, modules.closest_hit),
        bindings.make_stage(VK_SHADER_STAGE_ANY_HIT_BIT_KHR, modules.any_hit),
        bindings.make_stage(VK_SHADER_STAGE_INTERSECTION_BIT_KHR, modules.intersection),
    };
    constexpr VkStructureType group = VK_STRUCTURE_TYPE_RAY_TRACING_SHADER_GROUP_CREATE_INFO_KHR;
    constexpr VkRayTracingShaderGroupTypeKHR general = VK_RAY_TRACING_SHADER_GROUP_TYPE_GENERAL_KHR;
    const VkRayTracingShaderGroupCreateInfoKHR groups[GroupCount] = {
        {group, nullptr, general, Generation, unused, unused, unused},
        {group, nullptr, general, Miss, unused, unused, unused},
        {group, nullptr, general, Callable, unused, unused, unused},
        {group, nullptr, VK_RAY_TRACING_SHADER_GROUP_TYPE_TRIANGLES_HIT_GROUP_KHR, unused, ClosestHit, AnyHit, unused},
        {group, nullptr, VK_RAY_TRACING_SHADER_GROUP_TYPE_PROCEDURAL_HIT_GROUP_KHR, unused, ClosestHit, unused,
         Intersection},
    };
    const VkRayTracingPipelineCreateInfoKHR info{
        .sType = VK_STRUCTURE_TYPE_RAY_TRACING_PIPELINE_CREATE_INFO_KHR,
        .stageCount = std::size(stages),
        .pStages = stages,
        .groupCount = GroupCount,
        .pGroups = groups,
        .maxPipelineRayRecursionDepth = 1,
        .layout = bindings.layout(),
    };
    VkPipeline pipeline = VK_NULL_HANDLE;
    check(SHEEN_FUNCTION(device, vkCreateRayTracingPipelinesKHR)(device.handle(), VK_NULL_HANDLE, VK_NULL_HANDLE, 1,
                                                                 &info, nullptr, &pipeline));
    return device.own(pipeline, vkDestroyPipeline);
}

/// A record for each of the groups from `first` on, with the data that is given for it.
VkStridedDeviceAddressRegionKHR make_table(Device& device, VkPipeline pipeline, uint32_t first,
                                           const std::vector<Words>& data) {
    Words table;
    for (uint32_t index = 0; index < data.size(); ++index) {
        Words record(handle_words);
        check(SHEEN_FUNCTION(device, vkGetRayTracingShaderGroupHandlesKHR)(device.handle(), pipeline, first + index, 1,
                                                                           4 * handle_words, record.data()));
        record.insert(record.end(), data[index].begin(), data[index].end());
        record.resize(record_words);
        table.insert(table.end(), record.begin(), record.end());
    }
    const Buffer buffer = device.make_buffer(table, VK_BUFFER_USAGE_SHADER_BINDING_TABLE_BIT_KHR);
    return {buffer.address, record_size, record_size * data.size()};
}

}  // namespace

std::vector<Words> dispatch_in_scene(const Words& module, const Scene& scene, const Inputs& inputs) {
    Device device;
    return dispatch_on(device, module, {add_scene(device, scene, inputs)});
}

std::vector<Words> trace_rays(const RayPipeline& pipeline, const Scene& scene, const Inputs& inputs, uint32_t width) {
    Device device;
    const Bindings bindings(device, add_scene(device, scene, inputs), VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR);
    VkPipeline handle = make_ray_pipeline(device, bindings, pipeline);
    vkCmdBindPipeline(device.commands(), VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR, handle);
    const std::vector<Words> no_data(1);
    const auto generation = make_table(device, handle, Generation, no_data);
    const auto miss = make_table(device, handle, Miss, no_data);
    const auto callable = make_table(device, handle, Callable, no_data);
    const auto hit = make_table(device, handle, TriangleGroup, {pipeline.triangle_record, pipeline.box_record});
    SHEEN_FUNCTION(device, vkCmdTraceRaysKHR)(device.commands(), &generation, &miss, &hit, &callable, width, 1, 1);
    return bindings.submit();
}

}  // namespace sheen::execution
