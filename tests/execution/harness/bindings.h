#pragma once

#include <vector>

#include "harness/device.h"
#include "harness/jobs.h"

namespace sheen::execution {

/// A job's inputs, made on a device and bound in its command buffer.
class Bindings {
public:
    Bindings(Device& device, const Inputs& inputs, VkPipelineBindPoint bind_point);
    Bindings(const Bindings&) = delete;
    Bindings& operator=(const Bindings&) = delete;

    VkPipelineLayout layout() const {
        return layout_;
    }

    /// It points into this object, for the specialization values.
    VkPipelineShaderStageCreateInfo make_stage(VkShaderStageFlagBits stage, const Words& module) const;

    /// Runs what was recorded, and gives the contents of each resource.
    std::vector<Words> submit() const;

private:
    void make_layout_and_set(const Inputs& inputs);
    void write_descriptor(const Resource& resource, uint32_t element);
    void specialize(const std::vector<Specialization>& specializations);

    Device& device_;
    VkPipelineLayout layout_ = VK_NULL_HANDLE;
    VkDescriptorSet set_ = VK_NULL_HANDLE;
    std::vector<Buffer> contents_;  ///< For each resource.
    std::vector<Image> storage_images_;
    std::vector<VkSpecializationMapEntry> specialization_entries_;
    Words specialization_values_;
    VkSpecializationInfo specialization_ = {};
};

}  // namespace sheen::execution
