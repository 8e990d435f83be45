#include "harness/bindings.h"

#include <cstring>

namespace sheen::execution {

namespace {

constexpr uint32_t push_constant_bytes = 128;

VkDescriptorType descriptor_type(ResourceKind kind) {
    constexpr VkDescriptorType types[] = {
        VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
        VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
        VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
        VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE,
        VK_DESCRIPTOR_TYPE_SAMPLER,
        VK_DESCRIPTOR_TYPE_STORAGE_IMAGE,
        VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR,
    };
    return types[static_cast<size_t>(kind)];
}

VkSampler make_sampler(Device& device, const Resource& resource) {
    const VkFilter filter = resource.is_filtered ? VK_FILTER_LINEAR : VK_FILTER_NEAREST;
    const VkSamplerCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = filter,
        .minFilter = filter,
        .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
        .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
        .compareEnable = resource.shape.format == TexelFormat::Depth ? VK_TRUE : VK_FALSE,
        .compareOp = VK_COMPARE_OP_LESS,
        .maxLod = VK_LOD_CLAMP_NONE,
    };
    return device.make(vkCreateSampler, vkDestroySampler, info);
}

}  // namespace

Bindings::Bindings(Device& device, const Inputs& inputs, VkPipelineBindPoint bind_point) : device_(device) {
    make_layout_and_set(inputs);
    uint32_t element = 0;
    for (size_t index = 0; index < inputs.resources.size(); ++index) {
        const bool continues_array =
            index > 0 && inputs.resources[index - 1].binding == inputs.resources[index].binding;
        element = continues_array ? element + 1 : 0;
        write_descriptor(inputs.resources[index], element);
    }
    vkCmdBindDescriptorSets(device.commands(), bind_point, layout_, 0, 1, &set_, 0, nullptr);
    Words push_constants;
    for (size_t index = 0; inputs.pushes_addresses && index < contents_.size(); ++index) {
        append_words(push_constants, contents_[index].address);
    }
    push_constants.insert(push_constants.end(), inputs.push_constants.begin(), inputs.push_constants.end());
    push_constants.resize(push_constant_bytes / 4);
    vkCmdPushConstants(device.commands(), layout_, VK_SHADER_STAGE_ALL, 0, push_constant_bytes, push_constants.data());
    specialize(inputs.specializations);
}

void Bindings::make_layout_and_set(const Inputs& inputs) {
    std::vector<VkDescriptorSetLayoutBinding> bindings;
    std::vector<VkDescriptorPoolSize> sizes;
    for (const Resource& resource : inputs.resources) {
        if (bindings.empty() || bindings.back().binding != resource.binding) {
            bindings.push_back({resource.binding, descriptor_type(resource.kind), 0, VK_SHADER_STAGE_ALL});
        }
        ++bindings.back().descriptorCount;
        sizes.push_back({descriptor_type(resource.kind), 1});
    }
    const VkDescriptorSetLayoutCreateInfo set_info{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = static_cast<uint32_t>(bindings.size()),
        .pBindings = bindings.data(),
    };
    VkDescriptorSetLayout set_layout =
        device_.make(vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout, set_info);
    const VkPushConstantRange range{VK_SHADER_STAGE_ALL, 0, push_constant_bytes};
    const VkPipelineLayoutCreateInfo layout_info{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = 1,
        .pSetLayouts = &set_layout,
        .pushConstantRangeCount = 1,
        .pPushConstantRanges = &range,
    };
    layout_ = device_.make(vkCreatePipelineLayout, vkDestroyPipelineLayout, layout_info);

    const VkDescriptorPoolCreateInfo pool{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .maxSets = 1,
        .poolSizeCount = static_cast<uint32_t>(sizes.size()),
        .pPoolSizes = sizes.data(),
    };
    const VkDescriptorSetAllocateInfo allocation{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = device_.make(vkCreateDescriptorPool, vkDestroyDescriptorPool, pool),
        .descriptorSetCount = 1,
        .pSetLayouts = &set_layout,
    };
    check(vkAllocateDescriptorSets(device_.handle(), &allocation, &set_));
}

void Bindings::write_descriptor(const Resource& resource, uint32_t element) {
    Buffer buffer;
    VkAccelerationStructureKHR structure = VK_NULL_HANDLE;
    VkDescriptorImageInfo image_info{.imageLayout = VK_IMAGE_LAYOUT_GENERAL};
    if (resource.kind == ResourceKind::UniformBuffer || resource.kind == ResourceKind::StorageBuffer) {
        buffer = resource.repeats_previous ? contents_.back() : device_.make_buffer(resource.contents);
    } else if (resource.kind == ResourceKind::StorageImage) {
        storage_images_.push_back(device_.make_image(resource.shape, VK_IMAGE_USAGE_STORAGE_BIT, resource.contents));
        image_info.imageView = storage_images_.back().view;
        buffer = storage_images_.back().staging;
    } else if (resource.kind == ResourceKind::AccelerationStructure) {
        std::memcpy(&structure, resource.contents.data(), sizeof(uint64_t));
    } else if (resource.kind != ResourceKind::Sampler) {
        image_info.imageView = device_.make_image(resource.shape, VK_IMAGE_USAGE_SAMPLED_BIT, resource.contents).view;
    }
    if (resource.kind == ResourceKind::Sampler || resource.kind == ResourceKind::CombinedSampler) {
        image_info.sampler = make_sampler(device_, resource);
    }
    const VkDescriptorBufferInfo buffer_info{buffer.handle, 0, VK_WHOLE_SIZE};
    const VkWriteDescriptorSetAccelerationStructureKHR structure_info{
        VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET_ACCELERATION_STRUCTURE_KHR, nullptr, 1, &structure};
    const VkWriteDescriptorSet write{
        .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
        .pNext = structure != VK_NULL_HANDLE ? &structure_info : nullptr,
        .dstSet = set_,
        .dstBinding = resource.binding,
        .dstArrayElement = element,
        .descriptorCount = 1,
        .descriptorType = descriptor_type(resource.kind),
        .pImageInfo = &image_info,
        .pBufferInfo = &buffer_info,
    };
    vkUpdateDescriptorSets(device_.handle(), 1, &write, 0, nullptr);
    contents_.push_back(buffer);
}

void Bindings::specialize(const std::vector<Specialization>& specializations) {
    for (const auto& [id, value, size] : specializations) {
        const auto offset = static_cast<uint32_t>(4 * specialization_values_.size());
        specialization_entries_.push_back({id, offset, size != 0 ? size : 4 * value.size()});
        specialization_values_.insert(specialization_values_.end(), value.begin(), value.end());
    }
    specialization_ = {
        .mapEntryCount = static_cast<uint32_t>(specialization_entries_.size()),
        .pMapEntries = specialization_entries_.data(),
        .dataSize = 4 * specialization_values_.size(),
        .pData = specialization_values_.data(),
    };
}

VkPipelineShaderStageCreateInfo Bindings::make_stage(VkShaderStageFlagBits stage, const Words& module) const {
    const VkShaderModuleCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
        .codeSize = 4 * module.size(),
        .pCode = module.data(),
    };
    return {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
        .stage = stage,
        .module = device_.make(vkCreateShaderModule, vkDestroyShaderModule, info),
        .pName = "main",
        .pSpecializationInfo = &specialization_,
    };
}

std::vector<Words> Bindings::submit() const {
    for (const Image& image : storage_images_) {
        device_.read_back(image);
    }
    device_.submit();
    std::vector<Words> results;
    results.reserve(contents_.size());
    for (const Buffer& buffer : contents_) {
        results.emplace_back(buffer.contents.begin(), buffer.contents.end());
    }
    return results;
}

}  // namespace sheen::execution
