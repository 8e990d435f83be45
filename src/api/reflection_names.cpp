// The names of reflection's enumerators.

#include "sheen/reflection_enums.h"

#include "spirv/grammar/grammar.h"

namespace sheen::reflection {

std::string_view name_of(ShaderStage value) noexcept {
    switch (value) {
        case ShaderStage::None:
            return "NONE";
        case ShaderStage::Vertex:
            return "VERTEX";
        case ShaderStage::TessellationControl:
            return "TESSELLATION_CONTROL";
        case ShaderStage::TessellationEvaluation:
            return "TESSELLATION_EVALUATION";
        case ShaderStage::Geometry:
            return "GEOMETRY";
        case ShaderStage::Fragment:
            return "FRAGMENT";
        case ShaderStage::Compute:
            return "COMPUTE";
        case ShaderStage::Task:
            return "TASK";
        case ShaderStage::Mesh:
            return "MESH";
        case ShaderStage::Raygen:
            return "RAYGEN";
        case ShaderStage::AnyHit:
            return "ANY_HIT";
        case ShaderStage::ClosestHit:
            return "CLOSEST_HIT";
        case ShaderStage::Miss:
            return "MISS";
        case ShaderStage::Intersection:
            return "INTERSECTION";
        case ShaderStage::Callable:
            return "CALLABLE";
    }
    return "";
}

std::string_view name_of(DescriptorType value) noexcept {
    switch (value) {
        case DescriptorType::Sampler:
            return "SAMPLER";
        case DescriptorType::CombinedImageSampler:
            return "COMBINED_IMAGE_SAMPLER";
        case DescriptorType::SampledImage:
            return "SAMPLED_IMAGE";
        case DescriptorType::StorageImage:
            return "STORAGE_IMAGE";
        case DescriptorType::UniformTexelBuffer:
            return "UNIFORM_TEXEL_BUFFER";
        case DescriptorType::StorageTexelBuffer:
            return "STORAGE_TEXEL_BUFFER";
        case DescriptorType::UniformBuffer:
            return "UNIFORM_BUFFER";
        case DescriptorType::StorageBuffer:
            return "STORAGE_BUFFER";
        case DescriptorType::InputAttachment:
            return "INPUT_ATTACHMENT";
        case DescriptorType::AccelerationStructure:
            return "ACCELERATION_STRUCTURE";
        case DescriptorType::SampleWeightImage:
            return "SAMPLE_WEIGHT_IMAGE";
        case DescriptorType::BlockMatchImage:
            return "BLOCK_MATCH_IMAGE";
        case DescriptorType::Tensor:
            return "TENSOR";
    }
    return "";
}

std::string_view name_of(Format value) noexcept {
    switch (value) {
        case Format::Undefined:
            return "UNDEFINED";
        case Format::R8Unorm:
            return "R8_UNORM";
        case Format::R8Snorm:
            return "R8_SNORM";
        case Format::R8Uint:
            return "R8_UINT";
        case Format::R8Sint:
            return "R8_SINT";
        case Format::R8G8Unorm:
            return "R8G8_UNORM";
        case Format::R8G8Snorm:
            return "R8G8_SNORM";
        case Format::R8G8Uint:
            return "R8G8_UINT";
        case Format::R8G8Sint:
            return "R8G8_SINT";
        case Format::R8G8B8Uint:
            return "R8G8B8_UINT";
        case Format::R8G8B8Sint:
            return "R8G8B8_SINT";
        case Format::R8G8B8A8Unorm:
            return "R8G8B8A8_UNORM";
        case Format::R8G8B8A8Snorm:
            return "R8G8B8A8_SNORM";
        case Format::R8G8B8A8Uint:
            return "R8G8B8A8_UINT";
        case Format::R8G8B8A8Sint:
            return "R8G8B8A8_SINT";
        case Format::A2B10G10R10UnormPack32:
            return "A2B10G10R10_UNORM_PACK32";
        case Format::A2B10G10R10UintPack32:
            return "A2B10G10R10_UINT_PACK32";
        case Format::R16Unorm:
            return "R16_UNORM";
        case Format::R16Snorm:
            return "R16_SNORM";
        case Format::R16Uint:
            return "R16_UINT";
        case Format::R16Sint:
            return "R16_SINT";
        case Format::R16Sfloat:
            return "R16_SFLOAT";
        case Format::R16G16Unorm:
            return "R16G16_UNORM";
        case Format::R16G16Snorm:
            return "R16G16_SNORM";
        case Format::R16G16Uint:
            return "R16G16_UINT";
        case Format::R16G16Sint:
            return "R16G16_SINT";
        case Format::R16G16Sfloat:
            return "R16G16_SFLOAT";
        case Format::R16G16B16Uint:
            return "R16G16B16_UINT";
        case Format::R16G16B16Sint:
            return "R16G16B16_SINT";
        case Format::R16G16B16Sfloat:
            return "R16G16B16_SFLOAT";
        case Format::R16G16B16A16Unorm:
            return "R16G16B16A16_UNORM";
        case Format::R16G16B16A16Snorm:
            return "R16G16B16A16_SNORM";
        case Format::R16G16B16A16Uint:
            return "R16G16B16A16_UINT";
        case Format::R16G16B16A16Sint:
            return "R16G16B16A16_SINT";
        case Format::R16G16B16A16Sfloat:
            return "R16G16B16A16_SFLOAT";
        case Format::R32Uint:
            return "R32_UINT";
        case Format::R32Sint:
            return "R32_SINT";
        case Format::R32Sfloat:
            return "R32_SFLOAT";
        case Format::R32G32Uint:
            return "R32G32_UINT";
        case Format::R32G32Sint:
            return "R32G32_SINT";
        case Format::R32G32Sfloat:
            return "R32G32_SFLOAT";
        case Format::R32G32B32Uint:
            return "R32G32B32_UINT";
        case Format::R32G32B32Sint:
            return "R32G32B32_SINT";
        case Format::R32G32B32Sfloat:
            return "R32G32B32_SFLOAT";
        case Format::R32G32B32A32Uint:
            return "R32G32B32A32_UINT";
        case Format::R32G32B32A32Sint:
            return "R32G32B32A32_SINT";
        case Format::R32G32B32A32Sfloat:
            return "R32G32B32A32_SFLOAT";
        case Format::R64Uint:
            return "R64_UINT";
        case Format::R64Sint:
            return "R64_SINT";
        case Format::R64Sfloat:
            return "R64_SFLOAT";
        case Format::R64G64Uint:
            return "R64G64_UINT";
        case Format::R64G64Sint:
            return "R64G64_SINT";
        case Format::R64G64Sfloat:
            return "R64G64_SFLOAT";
        case Format::R64G64B64Uint:
            return "R64G64B64_UINT";
        case Format::R64G64B64Sint:
            return "R64G64B64_SINT";
        case Format::R64G64B64Sfloat:
            return "R64G64B64_SFLOAT";
        case Format::R64G64B64A64Uint:
            return "R64G64B64A64_UINT";
        case Format::R64G64B64A64Sint:
            return "R64G64B64A64_SINT";
        case Format::R64G64B64A64Sfloat:
            return "R64G64B64A64_SFLOAT";
        case Format::B10G11R11UfloatPack32:
            return "B10G11R11_UFLOAT_PACK32";
    }
    return "";
}

std::string_view name_of(Interpolation value) noexcept {
    switch (value) {
        case Interpolation::Smooth:
            return "SMOOTH";
        case Interpolation::Flat:
            return "FLAT";
        case Interpolation::NoPerspective:
            return "NO_PERSPECTIVE";
        case Interpolation::PerVertex:
            return "PER_VERTEX";
    }
    return "";
}

std::string_view name_of(Sampling value) noexcept {
    switch (value) {
        case Sampling::Center:
            return "CENTER";
        case Sampling::Centroid:
            return "CENTROID";
        case Sampling::Sample:
            return "SAMPLE";
    }
    return "";
}

std::string_view name_of(ImageDimension value) noexcept {
    switch (value) {
        case ImageDimension::Dim1D:
            return "1D";
        case ImageDimension::Dim2D:
            return "2D";
        case ImageDimension::Dim3D:
            return "3D";
        case ImageDimension::Cube:
            return "CUBE";
        case ImageDimension::Rect:
            return "RECT";
        case ImageDimension::Buffer:
            return "BUFFER";
        case ImageDimension::SubpassData:
            return "SUBPASS_DATA";
    }
    return "";
}

std::string_view name_of(ScalarType value) noexcept {
    switch (value) {
        case ScalarType::None:
            return "none";
        case ScalarType::Bool:
            return "bool";
        case ScalarType::Int8:
            return "int8";
        case ScalarType::Uint8:
            return "uint8";
        case ScalarType::Int16:
            return "int16";
        case ScalarType::Uint16:
            return "uint16";
        case ScalarType::Int32:
            return "int32";
        case ScalarType::Uint32:
            return "uint32";
        case ScalarType::Int64:
            return "int64";
        case ScalarType::Uint64:
            return "uint64";
        case ScalarType::Float16:
            return "float16";
        case ScalarType::Float32:
            return "float32";
        case ScalarType::Float64:
            return "float64";
        case ScalarType::Bfloat16:
            return "bfloat16";
        case ScalarType::Float8E4M3:
            return "float8e4m3";
        case ScalarType::Float8E5M2:
            return "float8e5m2";
    }
    return "";
}

std::string_view built_in_name(uint32_t built_in) noexcept {
    const spirv::EnumerantInfo* found = spirv::find_enumerant(spirv::OperandKind::BuiltIn, built_in);
    return found == nullptr ? "" : found->name.view();
}

std::string_view execution_mode_name(uint32_t mode) noexcept {
    const spirv::EnumerantInfo* found = spirv::find_enumerant(spirv::OperandKind::ExecutionMode, mode);
    return found == nullptr ? "" : found->name.view();
}

}  // namespace sheen::reflection
