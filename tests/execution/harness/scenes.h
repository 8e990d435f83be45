#pragma once

#include <vulkan/vulkan.h>

#include <stdexcept>
#include <string>

#include "harness/device.h"
#include "harness/ray_jobs.h"

namespace sheen::execution {

/// A function of an extension, which the loader does not export.
template <typename Function>
Function find_function(VkDevice device, const char* name) {
    const PFN_vkVoidFunction function = vkGetDeviceProcAddr(device, name);
    if (function == nullptr) {
        throw std::runtime_error(std::string("the driver lacks ") + name);
    }
    return reinterpret_cast<Function>(function);
}

#define SHEEN_FUNCTION(device, name) find_function<PFN_##name>((device).handle(), #name)

/// Records the building of `scene`, and gives `inputs` with its descriptor and its address.
Inputs add_scene(Device& device, const Scene& scene, Inputs inputs);

}  // namespace sheen::execution
