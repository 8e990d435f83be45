#include "harness/driver.h"

#include <cstdlib>
#include <deque>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <vector>

#include "harness/jobs.h"

namespace sheen::execution {

namespace {

struct DeviceExtension {
    const char* name;
    /// The structure type of its features, if it has any. A number is one that Debian's headers are too old to name.
    int features = 0;
};

constexpr DeviceExtension device_extensions[] = {
    {"VK_EXT_fragment_shader_interlock", VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FRAGMENT_SHADER_INTERLOCK_FEATURES_EXT},
    {"VK_EXT_mesh_shader", VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MESH_SHADER_FEATURES_EXT},
    {"VK_EXT_shader_atomic_float", VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_ATOMIC_FLOAT_FEATURES_EXT},
    {"VK_EXT_shader_image_atomic_int64", VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_IMAGE_ATOMIC_INT64_FEATURES_EXT},
    {"VK_EXT_shader_stencil_export"},
    {"VK_EXT_shader_subgroup_ballot"},
    {"VK_EXT_shader_subgroup_vote"},
    {"VK_KHR_acceleration_structure", VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ACCELERATION_STRUCTURE_FEATURES_KHR},
    {"VK_KHR_compute_shader_derivatives", 1000201000},
    {"VK_KHR_cooperative_matrix", 1000506000},
    {"VK_KHR_deferred_host_operations"},
    {"VK_KHR_ray_query", VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_QUERY_FEATURES_KHR},
    {"VK_KHR_ray_tracing_maintenance1", 1000386000},
    {"VK_KHR_ray_tracing_pipeline", VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_TRACING_PIPELINE_FEATURES_KHR},
    {"VK_KHR_ray_tracing_position_fetch", 1000481000},
    {"VK_KHR_shader_clock", VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_CLOCK_FEATURES_KHR},
    {"VK_KHR_shader_expect_assume", 1000544000},
    {"VK_KHR_shader_maximal_reconvergence", 1000434000},
    {"VK_KHR_shader_quad_control", 1000235000},
    {"VK_KHR_shader_subgroup_rotate", 1000416000},
    {"VK_KHR_workgroup_memory_explicit_layout",
     VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_WORKGROUP_MEMORY_EXPLICIT_LAYOUT_FEATURES_KHR},
    {"VK_NV_cooperative_matrix2", 1000593000},
};

/// Room for any structure of features: each is a header and a row of flags.
struct Features {
    int type = 0;
    void* next = nullptr;
    VkBool32 flags[32] = {};
};

/// Points the loader at the driver that `tools/install_dependencies.sh driver` installs, unless the user chose one.
void prefer_pinned_driver() {
    const char* cache = std::getenv("XDG_CACHE_HOME");
    const char* home = std::getenv("HOME");
    const std::string root = cache != nullptr ? cache : std::string(home != nullptr ? home : "") + "/.cache";
    std::error_code ignored;
    for (const auto& manifest :
         std::filesystem::directory_iterator(root + "/sheen/driver/share/vulkan/icd.d", ignored)) {
        setenv("VK_ICD_FILENAMES", manifest.path().c_str(), 0);
    }
}

constexpr const char* no_device = "no Vulkan device is a CPU: install Mesa's lavapipe (mesa-vulkan-drivers)";

VkPhysicalDevice find_cpu_device() {
    prefer_pinned_driver();
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3};
    const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
    static VkInstance instance = VK_NULL_HANDLE;
    if (vkCreateInstance(&info, nullptr, &instance) != VK_SUCCESS) {
        throw std::runtime_error(no_device);
    }
    uint32_t count = 0;
    check(vkEnumeratePhysicalDevices(instance, &count, nullptr));
    std::vector<VkPhysicalDevice> devices(count);
    check(vkEnumeratePhysicalDevices(instance, &count, devices.data()));
    for (VkPhysicalDevice device : devices) {
        VkPhysicalDeviceProperties properties;
        vkGetPhysicalDeviceProperties(device, &properties);
        if (properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU) {
            return device;
        }
    }
    throw std::runtime_error(no_device);
}

}  // namespace

void check(VkResult result) {
    if (result != VK_SUCCESS) {
        throw std::runtime_error("a Vulkan call failed with " + std::to_string(result));
    }
}

VkPhysicalDevice cpu_device() {
    // Its instance lasts as long as the process, because loading the driver is slow.
    static VkPhysicalDevice device = find_cpu_device();
    return device;
}

bool driver_has(std::string_view extension) {
    uint32_t count = 0;
    check(vkEnumerateDeviceExtensionProperties(cpu_device(), nullptr, &count, nullptr));
    std::vector<VkExtensionProperties> offered(count);
    check(vkEnumerateDeviceExtensionProperties(cpu_device(), nullptr, &count, offered.data()));
    for (const VkExtensionProperties& properties : offered) {
        if (extension == properties.extensionName) {
            return true;
        }
    }
    return false;
}

VkDevice create_device() {
    std::vector<const char*> names;
    std::deque<Features> chain;
    for (const DeviceExtension& extension : device_extensions) {
        if (!driver_has(extension.name)) {
            continue;
        }
        names.push_back(extension.name);
        if (extension.features != 0) {
            chain.push_back({extension.features, chain.empty() ? nullptr : &chain.back()});
        }
    }
    VkPhysicalDeviceVulkan13Features features13{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
                                                chain.empty() ? nullptr : &chain.back()};
    VkPhysicalDeviceVulkan12Features features12{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, &features13};
    VkPhysicalDeviceVulkan11Features features11{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, &features12};
    VkPhysicalDeviceFeatures2 features{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &features11};
    vkGetPhysicalDeviceFeatures2(cpu_device(), &features);
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{
        .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
        .queueCount = 1,
        .pQueuePriorities = &priority,
    };
    const VkDeviceCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .pNext = &features,
        .queueCreateInfoCount = 1,
        .pQueueCreateInfos = &queue,
        .enabledExtensionCount = static_cast<uint32_t>(names.size()),
        .ppEnabledExtensionNames = names.data(),
    };
    VkDevice device = VK_NULL_HANDLE;
    check(vkCreateDevice(cpu_device(), &info, nullptr, &device));
    return device;
}

}  // namespace sheen::execution
