// The names of reflection's enumerators.

#include "sheen/reflection_enums.h"

#include "base/fixed_text.h"
#include "spirv/grammar/grammar.h"

namespace sheen::reflection {
namespace {

struct FormatName {
    Format format;
    FixedText<27> name;
};

constexpr FormatName format_names[] = {
    {Format::Undefined, "UNDEFINED"},
    {Format::R8Unorm, "R8_UNORM"},
    {Format::R8Snorm, "R8_SNORM"},
    {Format::R8Uint, "R8_UINT"},
    {Format::R8Sint, "R8_SINT"},
    {Format::R8G8Unorm, "R8G8_UNORM"},
    {Format::R8G8Snorm, "R8G8_SNORM"},
    {Format::R8G8Uint, "R8G8_UINT"},
    {Format::R8G8Sint, "R8G8_SINT"},
    {Format::R8G8B8Uint, "R8G8B8_UINT"},
    {Format::R8G8B8Sint, "R8G8B8_SINT"},
    {Format::R8G8B8A8Unorm, "R8G8B8A8_UNORM"},
    {Format::R8G8B8A8Snorm, "R8G8B8A8_SNORM"},
    {Format::R8G8B8A8Uint, "R8G8B8A8_UINT"},
    {Format::R8G8B8A8Sint, "R8G8B8A8_SINT"},
    {Format::A2B10G10R10UnormPack32, "A2B10G10R10_UNORM_PACK32"},
    {Format::A2B10G10R10UintPack32, "A2B10G10R10_UINT_PACK32"},
    {Format::R16Unorm, "R16_UNORM"},
    {Format::R16Snorm, "R16_SNORM"},
    {Format::R16Uint, "R16_UINT"},
    {Format::R16Sint, "R16_SINT"},
    {Format::R16Sfloat, "R16_SFLOAT"},
    {Format::R16G16Unorm, "R16G16_UNORM"},
    {Format::R16G16Snorm, "R16G16_SNORM"},
    {Format::R16G16Uint, "R16G16_UINT"},
    {Format::R16G16Sint, "R16G16_SINT"},
    {Format::R16G16Sfloat, "R16G16_SFLOAT"},
    {Format::R16G16B16Uint, "R16G16B16_UINT"},
    {Format::R16G16B16Sint, "R16G16B16_SINT"},
    {Format::R16G16B16Sfloat, "R16G16B16_SFLOAT"},
    {Format::R16G16B16A16Unorm, "R16G16B16A16_UNORM"},
    {Format::R16G16B16A16Snorm, "R16G16B16A16_SNORM"},
    {Format::R16G16B16A16Uint, "R16G16B16A16_UINT"},
    {Format::R16G16B16A16Sint, "R16G16B16A16_SINT"},
    {Format::R16G16B16A16Sfloat, "R16G16B16A16_SFLOAT"},
    {Format::R32Uint, "R32_UINT"},
    {Format::R32Sint, "R32_SINT"},
    {Format::R32Sfloat, "R32_SFLOAT"},
    {Format::R32G32Uint, "R32G32_UINT"},
    {Format::R32G32Sint, "R32G32_SINT"},
    {Format::R32G32Sfloat, "R32G32_SFLOAT"},
    {Format::R32G32B32Uint, "R32G32B32_UINT"},
    {Format::R32G32B32Sint, "R32G32B32_SINT"},
    {Format::R32G32B32Sfloat, "R32G32B32_SFLOAT"},
    {Format::R32G32B32A32Uint, "R32G32B32A32_UINT"},
    {Format::R32G32B32A32Sint, "R32G32B32A32_SINT"},
    {Format::R32G32B32A32Sfloat, "R32G32B32A32_SFLOAT"},
    {Format::R64Uint, "R64_UINT"},
    {Format::R64Sint, "R64_SINT"},
    {Format::R64Sfloat, "R64_SFLOAT"},
    {Format::R64G64Uint, "R64G64_UINT"},
    {Format::R64G64Sint, "R64G64_SINT"},
    {Format::R64G64Sfloat, "R64G64_SFLOAT"},
    {Format::R64G64B64Uint, "R64G64B64_UINT"},
    {Format::R64G64B64Sint, "R64G64B64_SINT"},
    {Format::R64G64B64Sfloat, "R64G64B64_SFLOAT"},
    {Format::R64G64B64A64Uint, "R64G64B64A64_UINT"},
    {Format::R64G64B64A64Sint, "R64G64B64A64_SINT"},
    {Format::R64G64B64A64Sfloat, "R64G64B64A64_SFLOAT"},
    {Format::B10G11R11UfloatPack32, "B10G11R11_UFLOAT_PACK32"},
};

}  // namespace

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
    for (const FormatName& row : format_names) {
        if (row.format == value) {
            return row.name.view();
        }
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
