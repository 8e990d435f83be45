#pragma once

#include <vulkan/vulkan.h>

namespace sheen::execution {

/// Throws unless a Vulkan call succeeded.
void check(VkResult result);

/// The pinned lavapipe where it is installed, and else the system's.
VkPhysicalDevice cpu_device();

/// With every core feature that the driver has, and every extension that some test needs.
VkDevice create_device();

}  // namespace sheen::execution
