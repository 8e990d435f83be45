#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "sheen/compiler.h"
#include "sheen/export.h"
#include "sheen/reflection_enums.h"
#include "sheen/result.h"
#include "sheen/specialization.h"
#include "sheen/spirv.h"

// What a module needs from its host. Later releases add members at the end of each struct.
//
// Every number is the one after specialization, and sizes, offsets and strides are in bytes. A name is empty where the
// module has none. It may hold any bytes but zero, and a zero byte follows it.

namespace sheen::reflection {

/// What the code that an entry point reaches does with something. Where a pointer may stand for several things, it
/// counts for each.
struct Access {
    bool used = false;  ///< Read, written, or only asked for its size.
    bool read = false;
    bool written = false;

    bool operator==(const Access&) const = default;
};

struct ArrayDimension {
    uint64_t length = 0;          ///< Zero: sized at run time.
    uint32_t stride = 0;          ///< Zero where the array has no layout in memory.
    bool is_specialized = false;  ///< Whether specialization can change the length.
};

/// An array has the description of its innermost element, and its dimensions besides.
struct Type {
    TypeKind kind = TypeKind::Other;
    ScalarType scalar = ScalarType::None;   ///< Of a scalar, a vector or a matrix.
    uint32_t rows = 1;                      ///< The components of a vector, or of a matrix's column.
    uint32_t columns = 1;                   ///< Of a matrix.
    uint32_t spirv_id = 0;                  ///< Of the innermost element.
    uint32_t reference = 0;                 ///< Of a `Reference`: an index into `Module::buffer_references`.
    std::string_view name;                  ///< Of a struct, or of the struct that a reference points to.
    std::span<const ArrayDimension> array;  ///< Outermost first.
};

/// A member of a block, or of a struct within one.
struct Member {
    std::string_view name;
    Type type;
    uint32_t offset = 0;  ///< From the start of its parent.
    /// An array takes its length times its stride, so none if it is sized at run time. A matrix takes a stride for each
    /// column, or for each row if it is row major. A struct ends where its last member does.
    uint64_t size = 0;
    uint32_t matrix_stride = 0;
    bool is_row_major = false;
    Access access;                    ///< By any entry point.
    std::span<const Member> members;  ///< Of a struct or an array of structs, in the order of their declaration.
};

struct Block {
    std::string_view name;  ///< Of its type.
    uint64_t size = 0;      ///< Where its last member ends.
    std::span<const Member> members;
};

/// What a pointer to a physical storage buffer points to. Types name it by index, so it may lead back to itself.
struct BufferReference {
    uint32_t spirv_id = 0;  ///< Of the pointer's type.
    uint32_t stride = 0;    ///< Of pointer arithmetic. Zero if it has none.
    Type type;              ///< A struct from GLSL, and anything from Slang.
    uint64_t size = 0;
    std::span<const Member> members;
    Access access;  ///< Through any pointer of this type.
};

struct Image {
    ImageDimension dimension = ImageDimension::Dim2D;
    ScalarType sampled_type = ScalarType::None;
    Format format = Format::Undefined;
    bool is_depth = false;
    bool is_arrayed = false;
    bool is_multisampled = false;
};

struct DescriptorBinding {
    uint32_t spirv_id = 0;
    std::string_view name;  ///< Of the variable. A block without an instance name has none.
    uint32_t set = 0;       ///< Zero if the module gives none, as is `binding`.
    uint32_t binding = 0;
    DescriptorType descriptor_type = DescriptorType::Sampler;
    uint32_t count = 1;                     ///< Of descriptors, over all dimensions. Zero: sized at run time.
    std::span<const ArrayDimension> array;  ///< Outermost first.
    Access access;                          ///< By any entry point.
    bool is_read_only = false;              ///< Declared `NonWritable`, itself or in every member.
    bool is_write_only = false;             ///< Declared `NonReadable`, itself or in every member.
    std::optional<Block> block;
    std::optional<Image> image;
    std::optional<uint32_t> input_attachment_index;
    uint32_t counter_spirv_id = 0;  ///< The binding that holds this HLSL buffer's counter, or zero.
    std::string_view user_type;     ///< The HLSL type, where the compiler recorded it.
};

struct PushConstantBlock {
    uint32_t spirv_id = 0;
    std::string_view name;       ///< Of the instance.
    std::string_view type_name;  ///< Of the block.
    uint32_t offset = 0;         ///< With `size`, the `VkPushConstantRange`. Both are multiples of four.
    uint32_t size = 0;
    std::span<const Member> members;  ///< Their offsets count from zero, and not from `offset`.
    Access access;                    ///< By any entry point.
};

struct SpecializationConstant {
    uint32_t spirv_id = 0;
    uint32_t constant_id = 0;
    std::string_view name;
    ScalarType type = ScalarType::None;
    uint32_t size = 0;          ///< For `VkSpecializationMapEntry`: 4 for a bool.
    uint64_t default_bits = 0;  ///< The type's own encoding, in the low bits. The others are zero.
    uint64_t bits = 0;          ///< The same for the value after `ReflectOptions::values`.
};

/// An input or an output of a stage, or a member of one.
struct InterfaceVariable {
    uint32_t spirv_id = 0;  ///< Zero for a member.
    std::string_view name;
    Type type;
    /// None for a built-in. A member has its own, counted from zero. A block that leaves them to its members has the
    /// lowest of theirs.
    std::optional<uint32_t> location;
    uint32_t location_count = 0;  ///< How many it takes, for one vertex or primitive.
    uint32_t component = 0;
    uint32_t index = 0;                 ///< Of a fragment output, for dual-source blending.
    Format format = Format::Undefined;  ///< Of a scalar or a vector, or of one of those in a matrix or an array.
    Interpolation interpolation = Interpolation::Smooth;
    Sampling sampling = Sampling::Center;
    bool is_patch = false;
    bool is_per_primitive = false;
    bool is_invariant = false;
    bool is_block = false;
    /// Whether the outermost dimension of `type` counts vertices or primitives, and so is no part of what must match
    /// between stages.
    bool is_arrayed = false;
    std::optional<uint32_t> built_in;  ///< A `BuiltIn` of SPIR-V. See `built_in_name`.
    std::string_view semantic;         ///< From HLSL, where the compiler recorded it.
    Access access;                     ///< By this entry point. Not filled in for members.
    std::span<const InterfaceVariable> members;
};

struct ExecutionMode {
    uint32_t mode = 0;                   ///< An `ExecutionMode` of SPIR-V. See `execution_mode_name`.
    std::span<const uint32_t> operands;  ///< The id of an integer constant is replaced by its value.
};

struct ResourceUse {
    uint32_t index = 0;  ///< Into the module's list of that kind.
    Access access;
};

struct EntryPoint {
    uint32_t spirv_id = 0;  ///< Of its function.
    std::string_view name;
    ShaderStage stage = ShaderStage::None;
    std::optional<std::array<uint32_t, 3>> local_size;  ///< Of a stage that has workgroups.
    std::span<const ExecutionMode> execution_modes;
    std::span<const InterfaceVariable> input_variables;  ///< In the entry point's order, built-ins included.
    std::span<const InterfaceVariable> output_variables;
    std::span<const ResourceUse> descriptor_bindings;  ///< Those that its code reaches, by rising index.
    std::span<const ResourceUse> push_constant_blocks;
};

/// Copies are cheap, and share what their views point to. That lasts as long as any copy does, and depends on neither
/// the module's words nor the `Reflector`.
struct Module {
    uint32_t spirv_version = 0;                              ///< As the header spells it.
    std::span<const EntryPoint> entry_points;                ///< In the module's order.
    std::span<const DescriptorBinding> descriptor_bindings;  ///< Used or not, by set and then by binding.
    std::span<const PushConstantBlock> push_constant_blocks;
    std::span<const SpecializationConstant> specialization_constants;  ///< One for each `constant_id`, rising.
    std::span<const BufferReference> buffer_references;
    std::shared_ptr<const void> storage;
};

}  // namespace sheen::reflection

namespace sheen {

struct ReflectOptions {
    std::vector<SpecializationValue> values;  ///< The other constants keep their defaults.
    /// Whether a value may name no constant of this module, as when one list serves every stage of a pipeline.
    bool allow_unknown_constants = false;
    DiagnosticOptions diagnostics;
};

struct ReflectResult : Result {
    reflection::Module module;  ///< Empty unless the call succeeded.
};

/// Reflects modules, and keeps its working memory from one to the next. It does one job at a time, so give each thread
/// its own. No call throws, prints or aborts, whatever its input holds.
///
///     sheen::Reflector reflector;
///     const sheen::ReflectResult result = reflector.reflect({"blur.spv", words});
///     for (const sheen::reflection::DescriptorBinding& binding : result.module.descriptor_bindings) {
class SHEEN_API Reflector {
public:
    /// The module must be well formed, but need not be valid.
    ReflectResult reflect(const Binary& module, const ReflectOptions& options = {}) noexcept;

private:
    Compiler memory_;
};

}  // namespace sheen
