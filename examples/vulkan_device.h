#pragma once

// The part of pipeline.cpp that has nothing to do with reflection: a device, its memory and one command buffer.

#include <vulkan/vulkan.h>

#include <cstddef>
#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

inline void check(VkResult result) {
    if (result != VK_SUCCESS) {
        throw std::runtime_error("a Vulkan call failed with " + std::to_string(result));
    }
}

struct Buffer {
    VkBuffer handle = VK_NULL_HANDLE;
    std::byte* bytes = nullptr;
};

/// A device that is a CPU, such as Mesa's lavapipe. It owns everything made on it.
class Device {
public:
    Device() {
        const VkInstanceCreateInfo instance_info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO};
        check(vkCreateInstance(&instance_info, nullptr, &instance_));
        physical_ = find_cpu();
        const float priority = 1;
        const VkDeviceQueueCreateInfo queue{
            .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1, .pQueuePriorities = &priority};
        const VkDeviceCreateInfo info{
            .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, .queueCreateInfoCount = 1, .pQueueCreateInfos = &queue};
        check(vkCreateDevice(physical_, &info, nullptr, &device_));
    }

    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;

    ~Device() {
        for (; !destructors_.empty(); destructors_.pop_back()) {
            destructors_.back()();
        }
        vkDestroyDevice(device_, nullptr);
        vkDestroyInstance(instance_, nullptr);
    }

    VkDevice handle() const {
        return device_;
    }

    template <typename Handle>
    using Destroy = void (*)(VkDevice, Handle, const VkAllocationCallbacks*);

    template <typename Handle>
    Handle own(Handle object, Destroy<Handle> destroy) {
        destructors_.emplace_back([this, object, destroy] { destroy(device_, object, nullptr); });
        return object;
    }

    template <typename Handle, typename Info>
    Handle make(VkResult (*create)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
                Destroy<Handle> destroy, const Info& info) {
        Handle object = VK_NULL_HANDLE;
        check(create(device_, &info, nullptr, &object));
        return own(object, destroy);
    }

    Buffer make_buffer(size_t size, VkBufferUsageFlags usage) {
        const VkBufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = usage};
        VkBuffer buffer = make(vkCreateBuffer, vkDestroyBuffer, info);
        VkMemoryRequirements needs;
        vkGetBufferMemoryRequirements(device_, buffer, &needs);
        const VkMemoryAllocateInfo allocation{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size,
                                              find_coherent_memory(needs.memoryTypeBits)};
        VkDeviceMemory memory = make(vkAllocateMemory, vkFreeMemory, allocation);
        check(vkBindBufferMemory(device_, buffer, memory, 0));
        void* bytes = nullptr;
        check(vkMapMemory(device_, memory, 0, VK_WHOLE_SIZE, 0, &bytes));
        return {buffer, static_cast<std::byte*>(bytes)};
    }

    /// Runs what `record` records, and waits until the host can read what the shaders wrote.
    void run(const std::function<void(VkCommandBuffer)>& record) {
        const VkCommandPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO};
        const VkCommandBufferAllocateInfo allocation{
            .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
            .commandPool = make(vkCreateCommandPool, vkDestroyCommandPool, pool),
            .commandBufferCount = 1,
        };
        VkCommandBuffer commands = VK_NULL_HANDLE;
        check(vkAllocateCommandBuffers(device_, &allocation, &commands));
        const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
        check(vkBeginCommandBuffer(commands, &begin));
        record(commands);
        const VkMemoryBarrier barrier{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_SHADER_WRITE_BIT,
                                      VK_ACCESS_HOST_READ_BIT};
        vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &barrier,
                             0, nullptr, 0, nullptr);
        check(vkEndCommandBuffer(commands));

        VkQueue queue = VK_NULL_HANDLE;
        vkGetDeviceQueue(device_, 0, 0, &queue);
        const VkSubmitInfo submission{
            .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands};
        check(vkQueueSubmit(queue, 1, &submission, VK_NULL_HANDLE));
        check(vkQueueWaitIdle(queue));
    }

private:
    VkPhysicalDevice find_cpu() const {
        uint32_t count = 0;
        check(vkEnumeratePhysicalDevices(instance_, &count, nullptr));
        std::vector<VkPhysicalDevice> devices(count);
        check(vkEnumeratePhysicalDevices(instance_, &count, devices.data()));
        for (VkPhysicalDevice device : devices) {
            VkPhysicalDeviceProperties properties;
            vkGetPhysicalDeviceProperties(device, &properties);
            if (properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU) {
                return device;
            }
        }
        throw std::runtime_error("no Vulkan device is a CPU; install Mesa's lavapipe (mesa-vulkan-drivers)");
    }

    uint32_t find_coherent_memory(uint32_t allowed_types) const {
        constexpr VkMemoryPropertyFlags wanted =
            VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
        VkPhysicalDeviceMemoryProperties memory;
        vkGetPhysicalDeviceMemoryProperties(physical_, &memory);
        for (uint32_t index = 0; index < memory.memoryTypeCount; ++index) {
            if ((allowed_types >> index & 1U) != 0 && (memory.memoryTypes[index].propertyFlags & wanted) == wanted) {
                return index;
            }
        }
        throw std::runtime_error("the device has no memory that the host can write");
    }

    VkInstance instance_ = VK_NULL_HANDLE;
    VkPhysicalDevice physical_ = VK_NULL_HANDLE;
    VkDevice device_ = VK_NULL_HANDLE;
    std::vector<std::function<void()>> destructors_;
};
