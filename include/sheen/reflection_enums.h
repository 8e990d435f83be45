#pragma once

#include <cstdint>
#include <string_view>

#include "sheen/export.h"

// The enumerations of sheen/reflection.h. Those that Vulkan has too carry its numbers, so a cast converts them. Later
// releases add enumerators.

namespace sheen::reflection {

/// `VkShaderStageFlagBits`. `None` is an execution model that Vulkan lacks, such as OpenCL's.
enum class ShaderStage : uint32_t {
    None = 0,
    Vertex = 0x1,
    TessellationControl = 0x2,
    TessellationEvaluation = 0x4,
    Geometry = 0x8,
    Fragment = 0x10,
    Compute = 0x20,
    Task = 0x40,
    Mesh = 0x80,
    Raygen = 0x100,
    AnyHit = 0x200,
    ClosestHit = 0x400,
    Miss = 0x800,
    Intersection = 0x1000,
    Callable = 0x2000,
};

/// `VkDescriptorType`. A module does not say whether a buffer is dynamic or inline: that is the host's choice.
enum class DescriptorType : uint32_t {
    Sampler = 0,
    CombinedImageSampler = 1,
    SampledImage = 2,
    StorageImage = 3,
    UniformTexelBuffer = 4,
    StorageTexelBuffer = 5,
    UniformBuffer = 6,
    StorageBuffer = 7,
    InputAttachment = 10,
    AccelerationStructure = 1000150000,
    SampleWeightImage = 1000440000,
    BlockMatchImage = 1000440001,
    Tensor = 1000460000,
};

/// The values of `VkFormat` that a shader can ask for.
enum class Format : uint32_t {
    Undefined = 0,
    R8Unorm = 9,
    R8Snorm = 10,
    R8Uint = 13,
    R8Sint = 14,
    R8G8Unorm = 16,
    R8G8Snorm = 17,
    R8G8Uint = 20,
    R8G8Sint = 21,
    R8G8B8Uint = 27,
    R8G8B8Sint = 28,
    R8G8B8A8Unorm = 37,
    R8G8B8A8Snorm = 38,
    R8G8B8A8Uint = 41,
    R8G8B8A8Sint = 42,
    A2B10G10R10UnormPack32 = 64,
    A2B10G10R10UintPack32 = 68,
    R16Unorm = 70,
    R16Snorm = 71,
    R16Uint = 74,
    R16Sint = 75,
    R16Sfloat = 76,
    R16G16Unorm = 77,
    R16G16Snorm = 78,
    R16G16Uint = 81,
    R16G16Sint = 82,
    R16G16Sfloat = 83,
    R16G16B16Uint = 88,
    R16G16B16Sint = 89,
    R16G16B16Sfloat = 90,
    R16G16B16A16Unorm = 91,
    R16G16B16A16Snorm = 92,
    R16G16B16A16Uint = 95,
    R16G16B16A16Sint = 96,
    R16G16B16A16Sfloat = 97,
    R32Uint = 98,
    R32Sint = 99,
    R32Sfloat = 100,
    R32G32Uint = 101,
    R32G32Sint = 102,
    R32G32Sfloat = 103,
    R32G32B32Uint = 104,
    R32G32B32Sint = 105,
    R32G32B32Sfloat = 106,
    R32G32B32A32Uint = 107,
    R32G32B32A32Sint = 108,
    R32G32B32A32Sfloat = 109,
    R64Uint = 110,
    R64Sint = 111,
    R64Sfloat = 112,
    R64G64Uint = 113,
    R64G64Sint = 114,
    R64G64Sfloat = 115,
    R64G64B64Uint = 116,
    R64G64B64Sint = 117,
    R64G64B64Sfloat = 118,
    R64G64B64A64Uint = 119,
    R64G64B64A64Sint = 120,
    R64G64B64A64Sfloat = 121,
    B10G11R11UfloatPack32 = 122,
};

enum class Interpolation : uint8_t { Smooth, Flat, NoPerspective, PerVertex };

enum class Sampling : uint8_t { Center, Centroid, Sample };

/// A `Dim` of SPIR-V.
enum class ImageDimension : uint32_t { Dim1D, Dim2D, Dim3D, Cube, Rect, Buffer, SubpassData };

enum class ScalarType : uint8_t {
    None,
    Bool,
    Int8,
    Uint8,
    Int16,
    Uint16,
    Int32,
    Uint32,
    Int64,
    Uint64,
    Float16,
    Float32,
    Float64,
    Bfloat16,
    Float8E4M3,
    Float8E5M2,
};

enum class TypeKind : uint8_t {
    Other,  ///< Opaque, or not defined by the module.
    Scalar,
    Vector,
    Matrix,
    Struct,
    Reference,  ///< A pointer to a physical storage buffer: a device address of 8 bytes.
};

// Each name is static, and is empty for a value that has none.

/// Vulkan's name, without prefix or vendor suffix: "CLOSEST_HIT", "UNIFORM_BUFFER", "R32G32_SFLOAT".
SHEEN_API std::string_view name_of(ShaderStage value) noexcept;
SHEEN_API std::string_view name_of(DescriptorType value) noexcept;
SHEEN_API std::string_view name_of(Format value) noexcept;

/// In the same style: "NO_PERSPECTIVE", "CENTROID", "2D".
SHEEN_API std::string_view name_of(Interpolation value) noexcept;
SHEEN_API std::string_view name_of(Sampling value) noexcept;
SHEEN_API std::string_view name_of(ImageDimension value) noexcept;

/// "bool", "uint8", "float32".
SHEEN_API std::string_view name_of(ScalarType value) noexcept;

/// As SPIR-V spells them: "FragCoord", "OriginUpperLeft".
SHEEN_API std::string_view built_in_name(uint32_t built_in) noexcept;
SHEEN_API std::string_view execution_mode_name(uint32_t mode) noexcept;

}  // namespace sheen::reflection
