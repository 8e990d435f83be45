#pragma once

#include <spirv_cross_c.h>

#include <cstdint>
#include <optional>
#include <span>

namespace sheen::bench {

/// Asks SPIRV-Cross for the facts that sheen's reflection gives, as far as it has them.
class SpirvCrossReflection {
public:
    SpirvCrossReflection();
    SpirvCrossReflection(const SpirvCrossReflection&) = delete;
    SpirvCrossReflection& operator=(const SpirvCrossReflection&) = delete;
    ~SpirvCrossReflection();

    /// The number of descriptor bindings. None if it refuses the module.
    std::optional<size_t> reflect(std::span<const uint32_t> words);

private:
    void ask_of_entry_points();
    void ask_of_constants();
    size_t ask_of_resources(spvc_resources resources, spvc_resource_type kind);
    void ask_of_members(spvc_type_id id);

    spvc_context context_ = nullptr;
    spvc_compiler compiler_ = nullptr;
};

}  // namespace sheen::bench
