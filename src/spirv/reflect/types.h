#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "base/arena_vector.h"
#include "sheen/reflection.h"
#include "spirv/reflect/context.h"

namespace sheen::spirv::reflect {

reflection::ScalarType scalar_type_of(const Instruction& type);

/// A bool counts as 4 bytes.
uint32_t size_of(reflection::ScalarType type);

/// Of a scalar or a vector, or of one of those in a matrix or an array. `Undefined` where Vulkan has none.
reflection::Format format_of(const reflection::Type& type);
reflection::Format format_of(ImageFormat format);

/// None if it overflows.
std::optional<uint64_t> multiply(uint64_t left, uint64_t right);

/// Describes each type once, when it is first asked for.
class Types {
public:
    explicit Types(Context& context);

    const reflection::Type& describe(const Instruction& type);

    /// The pointer types that have been described, in the order of `Type::reference`.
    std::span<const Instruction* const> references() const {
        return references_.span();
    }

private:
    reflection::Type describe_array(const Instruction& array);
    reflection::ArrayDimension describe_dimension(const Instruction& array);
    reflection::Type describe_element(const Instruction& type);
    void describe_vector(const Instruction& vector, reflection::Type& described) const;

    Context& context_;
    std::span<const reflection::Type*> described_;  ///< By instruction.
    ArenaVector<const Instruction*> references_;
};

}  // namespace sheen::spirv::reflect
