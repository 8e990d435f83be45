#include "harness/scenes.h"

#include <cstdint>

namespace sheen::execution {

namespace {

/// VK_BUILD_ACCELERATION_STRUCTURE_ALLOW_DATA_ACCESS_KHR, which Debian's headers are too old to name.
constexpr VkBuildAccelerationStructureFlagsKHR allow_position_fetch = 0x800;
constexpr VkBufferUsageFlags build_input = VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_BIT_KHR;
constexpr VkDeviceSize point_size = 3 * sizeof(float);

struct Structure {
    VkAccelerationStructureKHR handle = VK_NULL_HANDLE;
    VkDeviceAddress address = 0;
};

Structure allocate_structure(Device& device, VkAccelerationStructureTypeKHR level, VkDeviceSize size) {
    const VkAccelerationStructureCreateInfoKHR info{
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_CREATE_INFO_KHR,
        .buffer =
            device.make_buffer(Words(size / 4 + 1), VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_STORAGE_BIT_KHR).handle,
        .size = size,
        .type = level,
    };
    const VkAccelerationStructureDeviceAddressInfoKHR addressed{
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_DEVICE_ADDRESS_INFO_KHR,
        .accelerationStructure = device.make(SHEEN_FUNCTION(device, vkCreateAccelerationStructureKHR),
                                             SHEEN_FUNCTION(device, vkDestroyAccelerationStructureKHR), info),
    };
    return {addressed.accelerationStructure,
            SHEEN_FUNCTION(device, vkGetAccelerationStructureDeviceAddressKHR)(device.handle(), &addressed)};
}

void wait_for_build(const Device& device) {
    const VkMemoryBarrier barrier{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_MEMORY_WRITE_BIT,
                                  VK_ACCESS_MEMORY_READ_BIT};
    vkCmdPipelineBarrier(device.commands(), VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0,
                         1, &barrier, 0, nullptr, 0, nullptr);
}

Structure build(Device& device, const VkAccelerationStructureGeometryKHR& geometry, uint32_t count) {
    const bool is_top = geometry.geometryType == VK_GEOMETRY_TYPE_INSTANCES_KHR;
    VkAccelerationStructureBuildGeometryInfoKHR info{
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_GEOMETRY_INFO_KHR,
        .type = is_top ? VK_ACCELERATION_STRUCTURE_TYPE_TOP_LEVEL_KHR : VK_ACCELERATION_STRUCTURE_TYPE_BOTTOM_LEVEL_KHR,
        .flags = is_top ? 0 : allow_position_fetch,
        .geometryCount = 1,
        .pGeometries = &geometry,
    };
    VkAccelerationStructureBuildSizesInfoKHR sizes{VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_SIZES_INFO_KHR};
    SHEEN_FUNCTION(device, vkGetAccelerationStructureBuildSizesKHR)
    (device.handle(), VK_ACCELERATION_STRUCTURE_BUILD_TYPE_DEVICE_KHR, &info, &count, &sizes);
    const Structure structure = allocate_structure(device, info.type, sizes.accelerationStructureSize);
    info.dstAccelerationStructure = structure.handle;
    info.scratchData.deviceAddress = device.make_buffer(Words(sizes.buildScratchSize / 4 + 1)).address;
    const VkAccelerationStructureBuildRangeInfoKHR range{count};
    const VkAccelerationStructureBuildRangeInfoKHR* ranges = &range;
    SHEEN_FUNCTION(device, vkCmdBuildAccelerationStructuresKHR)(device.commands(), 1, &info, &ranges);
    wait_for_build(device);
    return structure;
}

Structure build_geometry(Device& device, const Instance& instance) {
    const Words points = to_words(instance.points);
    const auto point_count = static_cast<uint32_t>(points.size() / 3);
    const VkDeviceOrHostAddressConstKHR data{device.make_buffer(points, build_input).address};
    VkAccelerationStructureGeometryKHR geometry{
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR,
        .flags = VK_GEOMETRY_NO_DUPLICATE_ANY_HIT_INVOCATION_BIT_KHR,
    };
    if (instance.shape == Shape::Boxes) {
        geometry.geometryType = VK_GEOMETRY_TYPE_AABBS_KHR;
        geometry.geometry.aabbs = {VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_AABBS_DATA_KHR, nullptr, data,
                                   2 * point_size};
        return build(device, geometry, point_count / 2);
    }
    geometry.geometryType = VK_GEOMETRY_TYPE_TRIANGLES_KHR;
    geometry.geometry.triangles = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_TRIANGLES_DATA_KHR,
        .vertexFormat = VK_FORMAT_R32G32B32_SFLOAT,
        .vertexData = data,
        .vertexStride = point_size,
        .maxVertex = point_count - 1,
        .indexType = VK_INDEX_TYPE_NONE_KHR,
    };
    return build(device, geometry, point_count / 3);
}

}  // namespace

Inputs add_scene(Device& device, const Scene& scene, Inputs inputs) {
    // Each is a VkAccelerationStructureInstanceKHR.
    Words records;
    for (const Instance& instance : scene) {
        append_words(records, instance.transform);
        append_words(records, instance.custom_index | (instance.mask << 24U));
        append_words(records, instance.record_offset);
        append_words(records, build_geometry(device, instance).address);
    }
    VkAccelerationStructureGeometryKHR geometry{
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR,
        .geometryType = VK_GEOMETRY_TYPE_INSTANCES_KHR,
    };
    geometry.geometry.instances = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_INSTANCES_DATA_KHR,
        .data = {device.make_buffer(records, build_input).address},
    };
    const Structure top = build(device, geometry, static_cast<uint32_t>(scene.size()));
    inputs.resources.push_back(
        {scene_binding, ResourceKind::AccelerationStructure, words(reinterpret_cast<uint64_t>(top.handle))});
    inputs.push_constants = words(top.address);
    return inputs;
}

}  // namespace sheen::execution
