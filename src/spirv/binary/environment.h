#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "base/fixed_text.h"

namespace sheen::spirv {

enum class Client : uint8_t { Universal, Vulkan, OpenGl, OpenCl };

/// What `--target-env` names: the API that will take a module, and the newest SPIR-V that it takes.
struct Environment {
    FixedText<17> name;
    Client client = Client::Universal;
    uint8_t client_version = 0;  ///< 13 is 1.3.
    uint32_t spirv_version = 0;  ///< As a module's header spells it.
    bool is_embedded = false;    ///< OpenCL's embedded profile.

    constexpr bool is_vulkan() const {
        return client == Client::Vulkan;
    }

    constexpr bool is_opengl() const {
        return client == Client::OpenGl;
    }

    constexpr bool is_opencl() const {
        return client == Client::OpenCl;
    }
};

std::span<const Environment> all_environments();
std::optional<Environment> find_environment(std::string_view name);

}  // namespace sheen::spirv
