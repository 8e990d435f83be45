#pragma once

#include <cstdint>
#include <string_view>

#include "spirv/grammar/generated/extended_enums.h"
#include "spirv/validate/validator.h"

// The operands of OpenCL.DebugInfo.100 and NonSemantic.Shader.DebugInfo. The second grew out of the first: they number
// their common instructions alike, so `ShaderDebugInfo` names those of both.

namespace sheen::spirv::validate {

/// What an operand of a debug instruction must be.
enum class DebugOperand : uint8_t {
    Anything,
    Word,  ///< A literal in OpenCL's set; in the shader set, the id of a 32-bit unsigned constant.
    SpecializableWord,
    Text,
    Constant,
    ConstantOrNone,
    PositiveConstant,
    Length,
    Index,
    Integer,
    Source,
    Scope,
    Type,
    TypeOrNone,
    TypeOrVoid,
    TypeOrParameter,
    BasicType,
    VectorType,
    FunctionType,
    Composite,
    Class,
    Member,
    CompositePart,
    TemplateTarget,
    TemplateParameter,
    GlobalStorage,
    LocalStorage,
    LocalVariable,
    Function,
    FunctionDeclaration,
    Code,
    CodeOrNone,
    CompilationUnit,
    InlinedAt,
    Operation,
    Expression,
};

/// Answers questions about the instructions of one import of a debug set.
class DebugSet {
public:
    DebugSet(const Validator& validator, const Instruction& import, ExtendedSet set);

    ExtendedSet set() const {
        return set_;
    }

    bool is_for_shaders() const {
        return set_ != ExtendedSet::OpenClDebugInfo;
    }

    uint32_t version() const {
        return version_;
    }

    /// What the operand at `index`, counted from zero, must be.
    DebugOperand expectation(ShaderDebugInfo opcode, size_t index) const;

    bool fits(ResultId id, DebugOperand expected) const;

    /// The value of a `Word` operand.
    uint32_t number(const Instruction& instruction, size_t index) const;

    /// Whether the instruction is this one of a debug set.
    bool is(const Instruction& instruction, ShaderDebugInfo opcode) const;

private:
    bool is_debug_instruction(const Instruction& instruction) const;
    bool is_integer_variable(const Instruction& variable, bool may_be_signed) const;
    bool fits_debug_instruction(const Instruction& operand, DebugOperand expected) const;
    bool fits_core_instruction(const Instruction& operand, DebugOperand expected) const;

    const Validator& validator_;
    ResultId import_;
    ExtendedSet set_;
    uint32_t version_;
};

/// Completes "the operand must be ...".
std::string_view describe(DebugOperand expected);

}  // namespace sheen::spirv::validate
