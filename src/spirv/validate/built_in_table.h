#pragma once

#include <cstdint>

#include "spirv/validate/validator.h"

// What Vulkan's chapter "Built-In Variables" asks of each built-in.

namespace sheen::spirv::validate {

/// The type of a built-in. Its numbers have 32 bits unless it says otherwise.
struct BuiltInShape {
    static constexpr uint8_t any_length = UINT8_MAX;

    Number number = Number::None;
    uint8_t components = 1;
    uint8_t columns = 0;  ///< Zero unless it is a matrix.
    uint8_t length = 0;   ///< Zero unless it is an array.
    bool has_any_width = false;
};

/// The numbers that end a built-in's VUIDs.
struct BuiltInVuids {
    uint16_t stage = 0;
    uint16_t not_an_input = 0;
    uint16_t not_an_output = 0;
    uint16_t other_storage = 0;
    uint16_t type = 0;
};

enum class BuiltInForm : uint8_t {
    Plain,
    PerVertex,     ///< A variable may be an array of it, in the stages that see several vertices.
    PerPrimitive,  ///< A variable may be an array of it, in mesh shaders.
    NeverMember,
};

struct BuiltInRule {
    BuiltIn built_in = {};
    ModelSet inputs;   ///< The stages in which it may be an input.
    ModelSet outputs;  ///< The stages in which it may be an output.
    BuiltInShape shape;
    BuiltInVuids vuids;
    BuiltInForm form = BuiltInForm::Plain;
};

/// Null for a built-in on which no rule is enforced.
const BuiltInRule* find_built_in_rule(BuiltIn built_in);

bool has_shape(const Validator& validator, const TypeFacts& type, BuiltInShape shape);
std::string_view describe_shape(Arena& arena, BuiltInShape shape);

std::string_view spell_built_in(BuiltIn built_in);

/// "Position-Position-04318".
Vuid built_in_vuid(Arena& arena, BuiltIn built_in, uint16_t number);

}  // namespace sheen::spirv::validate
