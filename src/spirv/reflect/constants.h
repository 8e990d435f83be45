#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "base/arena.h"
#include "base/arena_vector.h"
#include "diag/diagnostics.h"
#include "eval/scalar.h"
#include "spirv/binary/annotations.h"
#include "spirv/binary/module_view.h"

namespace sheen {
struct SpecializationValue;
}  // namespace sheen

namespace sheen::spirv {

/// The kind of an `OpTypeBool`, `OpTypeInt` or `OpTypeFloat`. None for other types, and for other widths and encodings.
std::optional<ScalarKind> scalar_kind_of(const Instruction& type);

/// A scalar constant with a `SpecId`.
struct SpecializableConstant {
    ResultId spirv_id = 0;
    uint32_t constant_id = 0;
    std::string_view name;
    ScalarKind kind = ScalarKind::Bool;
    Scalar default_value;
    Scalar value;
    bool is_set = false;
    bool is_first_of_id = true;  ///< False if an earlier one has the same `constant_id`.
};

/// What a constant comes to.
struct ConstantValue {
    enum class Form : uint8_t {
        Unknown,  ///< A pointer, what only the device knows, or the result of an invalid instruction.
        Scalar,
        Null,        ///< Of a type that is not a scalar. `OpUndef` counts as null.
        Composite,   ///< One part for each element.
        Replicated,  ///< One part, which every element has.
    };

    Form form = Form::Unknown;
    ScalarKind kind = ScalarKind::Bool;
    ResultId type = 0;
    ResultId id = 0;  ///< The instruction that has this value. Zero for a part that an operation made.
    Scalar scalar;
    std::span<const ConstantValue* const> parts;
};

/// The values of a module's constants after specialization. Time and memory are linear in the module's size.
class Constants {
public:
    /// Reports the values that do not fit their constants. Those that name no constant are passed over, because
    /// another stage may have it: see `report_unknown_constants`.
    Constants(Arena& arena, diag::Diagnostics& diagnostics, const ModuleView& module, const Annotations& annotations,
              std::span<const SpecializationValue> values);

    /// In the module's order. Those that share a `constant_id` are all set together.
    std::span<const SpecializableConstant> specializable() const {
        return specializable_.span();
    }

    /// `Unknown` for an id that is not a constant's.
    const ConstantValue& value(ResultId id) const;

    /// The value of an integer scalar, with the sign that its type gives it. One above `INT64_MAX` reads as that.
    std::optional<int64_t> integer(ResultId id) const;

    /// The same of one component of a vector, such as `WorkgroupSize`.
    std::optional<int64_t> integer(ResultId id, uint32_t component) const;

private:
    const ModuleView& module_;
    ArenaVector<SpecializableConstant> specializable_;
    std::span<const ConstantValue*> values_;  ///< By instruction, up to the first function.
};

/// Reports each of `values` that names none of `known`, and lists those. For a pipeline, pass all its stages'.
void report_unknown_constants(Arena& arena, diag::Diagnostics& diagnostics, std::span<const SpecializationValue> values,
                              std::span<const SpecializableConstant> known);

}  // namespace sheen::spirv
