#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "spirv/reflect/constants.h"

namespace sheen::spirv {

/// Evaluates `OpSpecConstantOp`, on the values that `constants` has so far.
///
/// Each function gives null for what it cannot evaluate, and takes null for an operand that is not known.
class ConstantOperations {
public:
    ConstantOperations(Arena& arena, const ModuleView& module, const Constants& constants);

    const ConstantValue* evaluate(const Instruction& instruction);

    /// The zero of any type.
    ConstantValue null_value(ResultId type) const;

private:
    using Value = const ConstantValue*;
    using Parts = std::span<Value>;

    Value operand(const Instruction& instruction, size_t index) const;
    Value componentwise(const Instruction& instruction);
    Value select(const Instruction& instruction);
    Value shuffle(const Instruction& instruction);
    Value bitcast(const Instruction& instruction);
    Value extract(const Instruction& instruction);
    Value insert(const Instruction& instruction);

    Value element(Value composite, uint32_t index);
    /// A vector's component, or a scalar itself.
    Value component(Value value, uint32_t index);
    std::optional<uint64_t> element_count(ResultId type) const;
    ResultId element_type(ResultId type, uint32_t index) const;

    /// Room for the components of a vector type, or for the one of any other. Empty if there is none.
    Parts allocate_components(ResultId type);
    /// Empty once the module has had its share.
    Parts allocate_parts(uint64_t count);
    Value make_composite(ResultId type, Parts parts);
    /// The vector of `components`, or the only one if `type` is a scalar.
    Value join(ResultId type, Parts components);
    ResultId component_type(ResultId type) const;

    Arena& arena_;
    const ModuleView& module_;
    const Constants& constants_;
    /// An insertion copies its composite, and a null array may have any length. This keeps the work linear.
    uint64_t parts_left_;
};

}  // namespace sheen::spirv
