// The capabilities, addressing models and memory models that each client API takes.

#include <algorithm>

#include "spirv/grammar/grammar.h"
#include "spirv/validate/declarations.h"

namespace sheen::spirv::validate {
namespace {

/// A capability that a client takes without an extension, from one of its versions on.
struct CoreCapability {
    Capability capability;
    uint8_t client_version;
};

constexpr CoreCapability vulkan_capabilities[] = {
    {Capability::Matrix, 10},
    {Capability::Shader, 10},
    {Capability::Geometry, 10},
    {Capability::Tessellation, 10},
    {Capability::Float16, 10},
    {Capability::Float64, 10},
    {Capability::Int64, 10},
    {Capability::Int64Atomics, 10},
    {Capability::Int16, 10},
    {Capability::TessellationPointSize, 10},
    {Capability::GeometryPointSize, 10},
    {Capability::ImageGatherExtended, 10},
    {Capability::StorageImageMultisample, 10},
    {Capability::UniformBufferArrayDynamicIndexing, 10},
    {Capability::SampledImageArrayDynamicIndexing, 10},
    {Capability::StorageBufferArrayDynamicIndexing, 10},
    {Capability::StorageImageArrayDynamicIndexing, 10},
    {Capability::ClipDistance, 10},
    {Capability::CullDistance, 10},
    {Capability::ImageCubeArray, 10},
    {Capability::SampleRateShading, 10},
    {Capability::Int8, 10},
    {Capability::InputAttachment, 10},
    {Capability::SparseResidency, 10},
    {Capability::MinLod, 10},
    {Capability::Sampled1D, 10},
    {Capability::Image1D, 10},
    {Capability::SampledCubeArray, 10},
    {Capability::SampledBuffer, 10},
    {Capability::ImageBuffer, 10},
    {Capability::ImageMSArray, 10},
    {Capability::StorageImageExtendedFormats, 10},
    {Capability::ImageQuery, 10},
    {Capability::DerivativeControl, 10},
    {Capability::InterpolationFunction, 10},
    {Capability::TransformFeedback, 10},
    {Capability::GeometryStreams, 10},
    {Capability::StorageImageReadWithoutFormat, 10},
    {Capability::StorageImageWriteWithoutFormat, 10},
    {Capability::MultiViewport, 10},
    {Capability::GroupNonUniform, 11},
    {Capability::GroupNonUniformVote, 11},
    {Capability::GroupNonUniformArithmetic, 11},
    {Capability::GroupNonUniformBallot, 11},
    {Capability::GroupNonUniformShuffle, 11},
    {Capability::GroupNonUniformShuffleRelative, 11},
    {Capability::GroupNonUniformClustered, 11},
    {Capability::GroupNonUniformQuad, 11},
    {Capability::DrawParameters, 11},
    {Capability::StorageBuffer16BitAccess, 11},
    {Capability::UniformAndStorageBuffer16BitAccess, 11},
    {Capability::StoragePushConstant16, 11},
    {Capability::StorageInputOutput16, 11},
    {Capability::DeviceGroup, 11},
    {Capability::MultiView, 11},
    {Capability::VariablePointersStorageBuffer, 11},
    {Capability::VariablePointers, 11},
    {Capability::DenormPreserve, 12},
    {Capability::DenormFlushToZero, 12},
    {Capability::SignedZeroInfNanPreserve, 12},
    {Capability::RoundingModeRTE, 12},
    {Capability::RoundingModeRTZ, 12},
    {Capability::ShaderLayer, 12},
    {Capability::ShaderViewportIndex, 12},
    {Capability::StorageBuffer8BitAccess, 12},
    {Capability::UniformAndStorageBuffer8BitAccess, 12},
    {Capability::StoragePushConstant8, 12},
    {Capability::ShaderNonUniform, 12},
    {Capability::RuntimeDescriptorArray, 12},
    {Capability::InputAttachmentArrayDynamicIndexing, 12},
    {Capability::UniformTexelBufferArrayDynamicIndexing, 12},
    {Capability::StorageTexelBufferArrayDynamicIndexing, 12},
    {Capability::UniformBufferArrayNonUniformIndexing, 12},
    {Capability::SampledImageArrayNonUniformIndexing, 12},
    {Capability::StorageBufferArrayNonUniformIndexing, 12},
    {Capability::StorageImageArrayNonUniformIndexing, 12},
    {Capability::InputAttachmentArrayNonUniformIndexing, 12},
    {Capability::UniformTexelBufferArrayNonUniformIndexing, 12},
    {Capability::StorageTexelBufferArrayNonUniformIndexing, 12},
    {Capability::VulkanMemoryModel, 12},
    {Capability::VulkanMemoryModelDeviceScope, 12},
    {Capability::PhysicalStorageBufferAddresses, 12},
    {Capability::DemoteToHelperInvocation, 13},
    {Capability::DotProductInputAll, 13},
    {Capability::DotProductInput4x8Bit, 13},
    {Capability::DotProductInput4x8BitPacked, 13},
    {Capability::DotProduct, 13},
};

constexpr CoreCapability opencl_capabilities[] = {
    {Capability::Addresses, 12},
    {Capability::Float16, 12},
    {Capability::Float16Buffer, 12},
    {Capability::Float64, 12},
    {Capability::ImageBasic, 12},
    {Capability::Int8, 12},
    {Capability::Int16, 12},
    {Capability::Int64, 12},
    {Capability::Kernel, 12},
    {Capability::Linkage, 12},
    {Capability::Vector16, 12},
    {Capability::DeviceEnqueue, 20},
    {Capability::GenericPointer, 20},
    {Capability::Groups, 20},
    {Capability::Pipes, 20},
    {Capability::PipeStorage, 22},
    {Capability::SubgroupDispatch, 22},
};

/// These come with ImageBasic.
constexpr CoreCapability opencl_image_capabilities[] = {
    {Capability::LiteralSampler, 12}, {Capability::Sampled1D, 12},   {Capability::Image1D, 12},
    {Capability::SampledBuffer, 12},  {Capability::ImageBuffer, 12}, {Capability::ImageReadWrite, 20},
};

bool is_listed(std::span<const CoreCapability> list, Capability capability, const Environment& environment) {
    return std::any_of(list.begin(), list.end(), [&](const CoreCapability& row) {
        return row.capability == capability && row.client_version <= environment.client_version;
    });
}

bool is_core(const Validator& validator, Capability capability) {
    const Environment& environment = validator.rules.environment;
    if (environment.is_vulkan()) {
        // Vulkan 1.1 takes SPIR-V 1.4 only through extensions, and which others the device has is not known.
        const bool is_extended = environment.client_version == 11 && environment.spirv_version == 0x10400;
        return is_extended || is_listed(vulkan_capabilities, capability, environment);
    }
    if (!environment.is_opencl()) {
        return true;
    }
    if (capability == Capability::Int64 && environment.is_embedded) {
        return false;
    }
    return is_listed(opencl_capabilities, capability, environment) ||
           (validator.has(Capability::ImageBasic) && is_listed(opencl_image_capabilities, capability, environment));
}

bool check_capability(Validator& validator, const Instruction& instruction) {
    const auto capability = instruction.word_as<Capability>(1);
    if (capability == Capability::CooperativeMatrixKHR && validator.has(Capability::Shader) &&
        !validator.has(Capability::VulkanMemoryModel)) {
        return validator.fail(instruction,
                              "a shader with the capability 'CooperativeMatrixKHR' must use the Vulkan memory model");
    }
    const EnumerantInfo* info = find_enumerant(OperandKind::Capability, instruction.word(1));
    if (info == nullptr || is_core(validator, capability)) {
        return true;
    }
    const Availability& needs = info->availability();
    if (std::any_of(needs.extensions.begin(), needs.extensions.end(),
                    [&](SpirvExtension extension) { return validator.has(extension); })) {
        return true;
    }
    // What the module's own version lacks is reported with the grammar's requirements.
    if (validator.version() < needs.first_version) {
        return true;
    }
    const std::string_view environment = validator.rules.environment.name.view();
    if (needs.extensions.empty()) {
        return validator.fail(instruction, "{} does not have the capability '{}'", environment, spell(capability));
    }
    return validator.fail(instruction, "{} has the capability '{}' only with the extension '{}'", environment,
                          spell(capability), extension_name(needs.extensions[0]));
}

bool check_memory_model(Validator& validator, const Instruction& instruction) {
    const AddressingModel addressing = validator.addressing_model();
    const bool is_physical = addressing == AddressingModel::Physical32 || addressing == AddressingModel::Physical64;
    if (validator.has(Capability::VulkanMemoryModel) && validator.memory_model() != MemoryModel::Vulkan) {
        return validator.fail(instruction, "a module with the capability 'VulkanMemoryModel' must use that model");
    }
    if (validator.is_vulkan() && is_physical) {
        return validator.fail(instruction, Vuid{"StandaloneSpirv-None-04635"},
                              "Vulkan takes only the addressing models Logical and PhysicalStorageBuffer64");
    }
    if (validator.rules.environment.is_opencl()) {
        if (!is_physical) {
            return validator.fail(instruction, "OpenCL takes only the addressing models Physical32 and Physical64");
        }
        if (validator.memory_model() != MemoryModel::OpenCL) {
            return validator.fail(instruction, "OpenCL takes only the OpenCL memory model");
        }
    }
    return true;
}

}  // namespace

bool check_environment(Validator& validator, const Instruction& instruction) {
    return instruction.op == Op::Capability ? check_capability(validator, instruction)
                                            : check_memory_model(validator, instruction);
}

}  // namespace sheen::spirv::validate
