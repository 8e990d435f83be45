#include "harness/device.h"

#include <algorithm>
#include <stdexcept>

namespace sheen::execution {

namespace {

VkFormat vulkan_format(TexelFormat format) {
    constexpr VkFormat formats[] = {VK_FORMAT_R32G32B32A32_SFLOAT, VK_FORMAT_R32_SINT, VK_FORMAT_R32_UINT,
                                    VK_FORMAT_D32_SFLOAT};
    return formats[static_cast<size_t>(format)];
}

VkImageSubresourceRange whole_image(const ImageShape& shape) {
    const VkImageAspectFlags aspect =
        shape.format == TexelFormat::Depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
    return {aspect, 0, shape.levels, 0, shape.layers};
}

std::vector<VkBufferImageCopy> copy_regions(const Image& image) {
    const ImageShape& shape = image.shape;
    const VkDeviceSize texel_size = shape.format == TexelFormat::Rgba32f ? 16 : 4;
    std::vector<VkBufferImageCopy> regions;
    VkDeviceSize offset = 0;
    for (uint32_t level = 0; level < shape.levels; ++level) {
        const VkExtent3D extent{std::max(shape.width >> level, 1U), std::max(shape.height >> level, 1U), 1};
        const VkImageSubresourceLayers layers{whole_image(shape).aspectMask, level, 0, shape.layers};
        regions.push_back({.bufferOffset = offset, .imageSubresource = layers, .imageExtent = extent});
        offset += texel_size * extent.width * extent.height * shape.layers;
    }
    if (offset != image.staging.contents.size_bytes()) {
        throw std::runtime_error("an image's contents do not fit its shape");
    }
    return regions;
}

/// It lasts as long as the process, because making one takes longer than most jobs.
VkDevice shared_device() {
    static VkDevice device = create_device();
    return device;
}

}  // namespace

Device::Device() : device_(shared_device()) {
    const VkCommandPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO};
    const VkCommandBufferAllocateInfo allocation{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = make(vkCreateCommandPool, vkDestroyCommandPool, pool),
        .commandBufferCount = 1,
    };
    check(vkAllocateCommandBuffers(device_, &allocation, &commands_));
    const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    check(vkBeginCommandBuffer(commands_, &begin));
}

Device::~Device() {
    for (; !destructors_.empty(); destructors_.pop_back()) {
        destructors_.back()();
    }
}

VkDeviceMemory Device::allocate(const VkMemoryRequirements& requirements, VkMemoryPropertyFlags properties) {
    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceMemoryProperties(cpu_device(), &memory);
    for (uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
        const bool is_allowed = ((requirements.memoryTypeBits >> type) & 1U) != 0;
        if (is_allowed && (memory.memoryTypes[type].propertyFlags & properties) == properties) {
            const VkMemoryAllocateFlagsInfo flags{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO, nullptr,
                                                  VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
            const VkMemoryAllocateInfo info{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &flags, requirements.size, type};
            return make(vkAllocateMemory, vkFreeMemory, info);
        }
    }
    throw std::runtime_error("the device has no suitable memory");
}

Buffer Device::make_buffer(const Words& contents, VkBufferUsageFlags further_usage) {
    const VkBufferCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = contents.size() * sizeof contents[0],
        .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                 VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                 VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT | further_usage,
    };
    VkBuffer buffer = make(vkCreateBuffer, vkDestroyBuffer, info);
    VkMemoryRequirements requirements;
    vkGetBufferMemoryRequirements(device_, buffer, &requirements);
    VkDeviceMemory memory =
        allocate(requirements, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    check(vkBindBufferMemory(device_, buffer, memory, 0));
    void* mapped = nullptr;
    check(vkMapMemory(device_, memory, 0, VK_WHOLE_SIZE, 0, &mapped));
    std::memcpy(mapped, contents.data(), info.size);
    const VkBufferDeviceAddressInfo addressed{VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, nullptr, buffer};
    return {buffer, {static_cast<uint32_t*>(mapped), contents.size()}, vkGetBufferDeviceAddress(device_, &addressed)};
}

Image Device::make_image(const ImageShape& shape, VkImageUsageFlags usage, const Words& contents) {
    const VkImageCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = vulkan_format(shape.format),
        .extent = {shape.width, shape.height, 1},
        .mipLevels = shape.levels,
        .arrayLayers = shape.layers,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .usage = usage | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
    };
    Image image{.handle = make(vkCreateImage, vkDestroyImage, info), .shape = shape, .staging = make_buffer(contents)};
    VkMemoryRequirements requirements;
    vkGetImageMemoryRequirements(device_, image.handle, &requirements);
    check(vkBindImageMemory(device_, image.handle, allocate(requirements, 0), 0));
    const VkImageViewCreateInfo view{
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = image.handle,
        .viewType = shape.layers > 1 ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D,
        .format = info.format,
        .subresourceRange = whole_image(shape),
    };
    image.view = make(vkCreateImageView, vkDestroyImageView, view);

    const VkImageMemoryBarrier transition{
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
        .newLayout = VK_IMAGE_LAYOUT_GENERAL,
        .image = image.handle,
        .subresourceRange = whole_image(shape),
    };
    vkCmdPipelineBarrier(commands_, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0, nullptr, 0,
                         nullptr, 1, &transition);
    const std::vector<VkBufferImageCopy> regions = copy_regions(image);
    vkCmdCopyBufferToImage(commands_, image.staging.handle, image.handle, VK_IMAGE_LAYOUT_GENERAL, shape.levels,
                           regions.data());
    wait_for_writes(VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT);
    return image;
}

void Device::read_back(const Image& image) {
    wait_for_writes(VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_READ_BIT);
    const std::vector<VkBufferImageCopy> regions = copy_regions(image);
    vkCmdCopyImageToBuffer(commands_, image.handle, VK_IMAGE_LAYOUT_GENERAL, image.staging.handle, image.shape.levels,
                           regions.data());
}

void Device::wait_for_writes(VkPipelineStageFlags stage, VkAccessFlags access) {
    const VkMemoryBarrier barrier{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_MEMORY_WRITE_BIT, access};
    vkCmdPipelineBarrier(commands_, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, stage, 0, 1, &barrier, 0, nullptr, 0, nullptr);
}

void Device::submit() {
    wait_for_writes(VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT);
    check(vkEndCommandBuffer(commands_));
    VkQueue queue = VK_NULL_HANDLE;
    vkGetDeviceQueue(device_, 0, 0, &queue);
    const VkSubmitInfo info{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
        .commandBufferCount = 1,
        .pCommandBuffers = &commands_,
    };
    check(vkQueueSubmit(queue, 1, &info, VK_NULL_HANDLE));
    check(vkQueueWaitIdle(queue));
}

}  // namespace sheen::execution
