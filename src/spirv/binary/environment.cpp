#include "spirv/binary/environment.h"

namespace sheen::spirv {
namespace {

constexpr Environment environments[] = {
    {"spv1.0", Client::Universal, 10, 0x10000},
    {"spv1.1", Client::Universal, 11, 0x10100},
    {"spv1.2", Client::Universal, 12, 0x10200},
    {"spv1.3", Client::Universal, 13, 0x10300},
    {"spv1.4", Client::Universal, 14, 0x10400},
    {"spv1.5", Client::Universal, 15, 0x10500},
    {"spv1.6", Client::Universal, 16, 0x10600},
    {"vulkan1.0", Client::Vulkan, 10, 0x10000},
    {"vulkan1.1", Client::Vulkan, 11, 0x10300},
    {"vulkan1.1spv1.4", Client::Vulkan, 11, 0x10400},
    {"vulkan1.2", Client::Vulkan, 12, 0x10500},
    {"vulkan1.3", Client::Vulkan, 13, 0x10600},
    {"vulkan1.4", Client::Vulkan, 14, 0x10600},
    {"opengl4.0", Client::OpenGl, 40, 0x10000},
    {"opengl4.1", Client::OpenGl, 41, 0x10000},
    {"opengl4.2", Client::OpenGl, 42, 0x10000},
    {"opengl4.3", Client::OpenGl, 43, 0x10000},
    {"opengl4.5", Client::OpenGl, 45, 0x10000},
    {"opencl1.2", Client::OpenCl, 12, 0x10000},
    {"opencl2.0", Client::OpenCl, 20, 0x10000},
    {"opencl2.1", Client::OpenCl, 21, 0x10000},
    {"opencl2.2", Client::OpenCl, 22, 0x10200},
    {"opencl1.2embedded", Client::OpenCl, 12, 0x10000, true},
    {"opencl2.0embedded", Client::OpenCl, 20, 0x10000, true},
    {"opencl2.1embedded", Client::OpenCl, 21, 0x10000, true},
    {"opencl2.2embedded", Client::OpenCl, 22, 0x10200, true},
};

}  // namespace

std::span<const Environment> all_environments() {
    return environments;
}

std::optional<Environment> find_environment(std::string_view name) {
    for (const Environment& environment : environments) {
        if (environment.name.view() == name) {
            return environment;
        }
    }
    return std::nullopt;
}

}  // namespace sheen::spirv
