#pragma once

#include <vulkan/vulkan.h>

#include <functional>
#include <span>
#include <vector>

#include "harness/driver.h"
#include "harness/jobs.h"

namespace sheen::execution {

struct Buffer {
    VkBuffer handle = VK_NULL_HANDLE;
    std::span<uint32_t> contents;  ///< Mapped for as long as the `Device` lives.
    VkDeviceAddress address = 0;
};

struct Image {
    VkImage handle = VK_NULL_HANDLE;
    VkImageView view = VK_NULL_HANDLE;
    ImageShape shape;
    Buffer staging;
};

/// The logical device, as one job sees it. It owns everything made through it, and records into one command buffer.
class Device {
public:
    Device();
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    ~Device();

    VkDevice handle() const {
        return device_;
    }

    VkCommandBuffer commands() const {
        return commands_;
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

    Buffer make_buffer(const Words& contents, VkBufferUsageFlags further_usage = 0);

    /// The image stays in the general layout.
    Image make_image(const ImageShape& shape, VkImageUsageFlags usage, const Words& contents);

    /// Records a copy of the image, as it is by then, to its staging buffer.
    void read_back(const Image& image);

    /// Runs what was recorded, and waits for it.
    void submit();

private:
    VkDeviceMemory allocate(const VkMemoryRequirements& requirements, VkMemoryPropertyFlags properties);
    void wait_for_writes(VkPipelineStageFlags stage, VkAccessFlags access);

    VkDevice device_ = VK_NULL_HANDLE;
    VkCommandBuffer commands_ = VK_NULL_HANDLE;
    std::vector<std::function<void()>> destructors_;
};

/// `dispatch_module`, after what the device has recorded already.
std::vector<Words> dispatch_on(Device& device, const Words& module, const Dispatch& job);

}  // namespace sheen::execution
