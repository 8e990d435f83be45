#include "spirv/reflect/types.h"

#include <algorithm>
#include <iterator>

#include "spirv/binary/opcode_kinds.h"

namespace sheen::spirv::reflect {
namespace {

using reflection::Format;
using reflection::ScalarType;
using reflection::Type;
using reflection::TypeKind;

/// By `ImageFormat`, from the Vulkan specification's "Compatibility Between SPIR-V Image Formats and Vulkan Formats".
constexpr Format image_formats[] = {
    Format::Undefined,
    Format::R32G32B32A32Sfloat,
    Format::R16G16B16A16Sfloat,
    Format::R32Sfloat,
    Format::R8G8B8A8Unorm,
    Format::R8G8B8A8Snorm,
    Format::R32G32Sfloat,
    Format::R16G16Sfloat,
    Format::B10G11R11UfloatPack32,
    Format::R16Sfloat,
    Format::R16G16B16A16Unorm,
    Format::A2B10G10R10UnormPack32,
    Format::R16G16Unorm,
    Format::R8G8Unorm,
    Format::R16Unorm,
    Format::R8Unorm,
    Format::R16G16B16A16Snorm,
    Format::R16G16Snorm,
    Format::R8G8Snorm,
    Format::R16Snorm,
    Format::R8Snorm,
    Format::R32G32B32A32Sint,
    Format::R16G16B16A16Sint,
    Format::R8G8B8A8Sint,
    Format::R32Sint,
    Format::R32G32Sint,
    Format::R16G16Sint,
    Format::R8G8Sint,
    Format::R16Sint,
    Format::R8Sint,
    Format::R32G32B32A32Uint,
    Format::R16G16B16A16Uint,
    Format::R8G8B8A8Uint,
    Format::R32Uint,
    Format::A2B10G10R10UintPack32,
    Format::R32G32Uint,
    Format::R16G16Uint,
    Format::R8G8Uint,
    Format::R16Uint,
    Format::R8Uint,
    Format::R64Uint,
    Format::R64Sint,
};
static_assert(std::size(image_formats) == static_cast<size_t>(ImageFormat::R64i) + 1);

struct VectorFormats {
    ScalarType scalar;
    Format by_size[4];
};

constexpr VectorFormats vector_formats[] = {
    {ScalarType::Float16,
     {Format::R16Sfloat, Format::R16G16Sfloat, Format::R16G16B16Sfloat, Format::R16G16B16A16Sfloat}},
    {ScalarType::Float32,
     {Format::R32Sfloat, Format::R32G32Sfloat, Format::R32G32B32Sfloat, Format::R32G32B32A32Sfloat}},
    {ScalarType::Float64,
     {Format::R64Sfloat, Format::R64G64Sfloat, Format::R64G64B64Sfloat, Format::R64G64B64A64Sfloat}},
    {ScalarType::Int8, {Format::R8Sint, Format::R8G8Sint, Format::R8G8B8Sint, Format::R8G8B8A8Sint}},
    {ScalarType::Int16, {Format::R16Sint, Format::R16G16Sint, Format::R16G16B16Sint, Format::R16G16B16A16Sint}},
    {ScalarType::Int32, {Format::R32Sint, Format::R32G32Sint, Format::R32G32B32Sint, Format::R32G32B32A32Sint}},
    {ScalarType::Int64, {Format::R64Sint, Format::R64G64Sint, Format::R64G64B64Sint, Format::R64G64B64A64Sint}},
    {ScalarType::Uint8, {Format::R8Uint, Format::R8G8Uint, Format::R8G8B8Uint, Format::R8G8B8A8Uint}},
    {ScalarType::Uint16, {Format::R16Uint, Format::R16G16Uint, Format::R16G16B16Uint, Format::R16G16B16A16Uint}},
    {ScalarType::Uint32, {Format::R32Uint, Format::R32G32Uint, Format::R32G32B32Uint, Format::R32G32B32A32Uint}},
    {ScalarType::Uint64, {Format::R64Uint, Format::R64G64Uint, Format::R64G64B64Uint, Format::R64G64B64A64Uint}},
};

constexpr Type undefined_type = {.name = ""};

ScalarType integer_type(uint32_t width, bool is_signed) {
    switch (width) {
        case 8:
            return is_signed ? ScalarType::Int8 : ScalarType::Uint8;
        case 16:
            return is_signed ? ScalarType::Int16 : ScalarType::Uint16;
        case 32:
            return is_signed ? ScalarType::Int32 : ScalarType::Uint32;
        case 64:
            return is_signed ? ScalarType::Int64 : ScalarType::Uint64;
        default:
            return ScalarType::None;
    }
}

ScalarType float_type(uint32_t width) {
    switch (width) {
        case 16:
            return ScalarType::Float16;
        case 32:
            return ScalarType::Float32;
        case 64:
            return ScalarType::Float64;
        default:
            return ScalarType::None;
    }
}

ScalarType encoded_float_type(FPEncoding encoding) {
    switch (encoding) {
        case FPEncoding::BFloat16KHR:
            return ScalarType::Bfloat16;
        case FPEncoding::Float8E4M3EXT:
            return ScalarType::Float8E4M3;
        case FPEncoding::Float8E5M2EXT:
            return ScalarType::Float8E5M2;
        default:
            return ScalarType::None;
    }
}

bool is_array(const Instruction& type) {
    return type.op == Op::TypeArray || type.op == Op::TypeRuntimeArray;
}

}  // namespace

ScalarType scalar_type_of(const Instruction& type) {
    switch (type.op) {
        case Op::TypeBool:
            return ScalarType::Bool;
        case Op::TypeInt:
            return integer_type(type.word(2), type.word(3) != 0);
        case Op::TypeFloat:
            return type.word_count > 3 ? encoded_float_type(type.word_as<FPEncoding>(3)) : float_type(type.word(2));
        default:
            return ScalarType::None;
    }
}

uint32_t size_of(ScalarType type) {
    constexpr uint8_t sizes[] = {0, 4, 1, 1, 2, 2, 4, 4, 8, 8, 2, 4, 8, 2, 1, 1};
    static_assert(std::size(sizes) == static_cast<size_t>(ScalarType::Float8E5M2) + 1);
    return sizes[static_cast<size_t>(type)];
}

Format format_of(const Type& type) {
    for (const VectorFormats& row : vector_formats) {
        if (row.scalar == type.scalar && type.rows >= 1 && type.rows <= std::size(row.by_size)) {
            return row.by_size[type.rows - 1];
        }
    }
    return Format::Undefined;
}

Format format_of(ImageFormat format) {
    const auto index = static_cast<size_t>(format);
    return index < std::size(image_formats) ? image_formats[index] : Format::Undefined;
}

std::optional<uint64_t> multiply(uint64_t left, uint64_t right) {
    const bool may_overflow = (left | right) > UINT32_MAX && right != 0;
    if (may_overflow && left > UINT64_MAX / right) {
        return std::nullopt;
    }
    return left * right;
}

Types::Types(Context& context)
    : context_(context), described_(context.scratch.make_array<const Type*>(context.module.instructions().size())) {}

const Type& Types::describe(const Instruction& type) {
    if (!type) {
        return undefined_type;
    }
    if (described_[type.index] == nullptr) {
        described_[type.index] = context_.scratch.make(is_array(type) ? describe_array(type) : describe_element(type));
    }
    return *described_[type.index];
}

Type Types::describe_array(const Instruction& array) {
    uint32_t depth = 0;
    const Instruction* element = &array;
    for (; is_array(*element); element = &context_.module.definition(element->word(2))) {
        ++depth;
        if (!context_.may_nest(depth, array)) {
            return undefined_type;
        }
    }
    const auto dimensions = context_.make_array<reflection::ArrayDimension>(depth);
    const Instruction* level = &array;
    for (reflection::ArrayDimension& dimension : dimensions) {
        dimension = describe_dimension(*level);
        level = &context_.module.definition(level->word(2));
    }
    Type described = describe(*element);
    described.array = dimensions;
    return described;
}

reflection::ArrayDimension Types::describe_dimension(const Instruction& array) {
    reflection::ArrayDimension dimension;
    dimension.stride = context_.decoration(array.result, Decoration::ArrayStride).value_or(0);
    if (array.op == Op::TypeArray) {
        const ResultId length = array.word(3);
        dimension.length = context_.positive(context_.constants.integer(length), length, "the array length");
        dimension.is_specialized = is_specialization_constant(context_.module.definition(length).op);
    }
    return dimension;
}

Type Types::describe_element(const Instruction& type) {
    Type described = {.spirv_id = type.result, .name = ""};
    switch (type.op) {
        case Op::TypeVector:
        case Op::TypeVectorIdEXT:
            described.kind = TypeKind::Vector;
            describe_vector(type, described);
            break;
        case Op::TypeMatrix:
            described.kind = TypeKind::Matrix;
            described.columns = type.word(3);
            describe_vector(context_.module.definition(type.word(2)), described);
            break;
        case Op::TypeStruct:
            described.kind = TypeKind::Struct;
            described.name = context_.keep_name(type.result);
            break;
        case Op::TypePointer:
        case Op::TypeUntypedPointerKHR:
            if (type.word_as<StorageClass>(2) == StorageClass::PhysicalStorageBuffer) {
                described.kind = TypeKind::Reference;
                described.name = context_.keep_name(type.word(3));
                described.reference = references_.size();
                references_.push_back(context_.scratch, &type);
            }
            break;
        default:
            described.scalar = scalar_type_of(type);
            described.kind = described.scalar == ScalarType::None ? TypeKind::Other : TypeKind::Scalar;
            break;
    }
    return described;
}

void Types::describe_vector(const Instruction& vector, Type& described) const {
    described.scalar = scalar_type_of(context_.module.definition(vector.word(2)));
    described.rows = vector.word(3);
    if (vector.op == Op::TypeVectorIdEXT) {
        const uint64_t count =
            context_.positive(context_.constants.integer(vector.word(3)), vector.word(3), "the vector length");
        described.rows = static_cast<uint32_t>(std::min<uint64_t>(count, UINT32_MAX));
    }
    if (described.scalar == ScalarType::None) {
        described.kind = TypeKind::Other;
    }
}

}  // namespace sheen::spirv::reflect
