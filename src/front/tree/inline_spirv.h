#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "base/arena_vector.h"
#include "diag/span.h"
#include "front/tree/qualifiers.h"

// What a source says in SPIR-V's own terms (GL_EXT_spirv_intrinsics). The numbers are the user's, and may be anything.

namespace sheen::front {

struct Expression;
struct Type;

enum class SpirvOperandKind : uint8_t { Word, Text, Id, Type };

struct SpirvOperand {
    SpirvOperandKind kind = SpirvOperandKind::Word;
    uint32_t word = 0;
    std::string_view text;
    const Expression* id = nullptr;  ///< A constant, specialized or not. A decoration may also name a variable.
    const Type* type = nullptr;
};

/// What stands in the parentheses of one `spirv_...(...)`.
struct SpirvClause {
    Span span;
    std::span<const uint32_t> capabilities;
    std::span<const std::string_view> extensions;
    std::string_view set;  ///< Of an extended instruction.
    uint32_t number = 0;   ///< The opcode, the decoration, the execution mode or the storage class.
    std::span<const SpirvOperand> operands;
    bool is_faulty = false;  ///< Its error has been reported.
};

/// Every `spirv_type(...)` of one instruction is the same type, with the requirements of them all.
struct SpirvType {
    ArenaVector<const SpirvClause*> clauses;
    uint32_t index = 0;  ///< Dense within the unit.
    uint32_t depth = 0;  ///< Of the types among its operands, and itself.
};

struct SpirvQualifiers {
    const SpirvClause* instruction = nullptr;    ///< On a function's result. Its operands precede the arguments.
    const SpirvClause* storage_class = nullptr;  ///< It replaces the one that the variable's `Storage` would give.
    ArenaVector<const SpirvClause*> decorations;
    bool is_by_reference = false;
    bool is_literal = false;
};

/// The decorations that take the place of something that GLSL would ask for.
enum class SpirvDecoration : uint8_t { BuiltIn = 11, Location = 30, Binding = 33 };

/// Empty ones where `spirv` is null.
const SpirvQualifiers& spirv_qualifiers(const SpirvQualifiers* spirv);

inline const SpirvClause* spirv_instruction(const Qualifiers& qualifiers) {
    return qualifiers.spirv != nullptr ? qualifiers.spirv->instruction : nullptr;
}

inline const SpirvClause* spirv_storage_class(const Qualifiers& qualifiers) {
    return qualifiers.spirv != nullptr ? qualifiers.spirv->storage_class : nullptr;
}

inline bool is_by_reference(const Qualifiers& qualifiers) {
    return qualifiers.spirv != nullptr && qualifiers.spirv->is_by_reference;
}

inline bool has_spirv_passing(const Qualifiers& qualifiers) {
    return qualifiers.spirv != nullptr && (qualifiers.spirv->is_by_reference || qualifiers.spirv->is_literal);
}

bool has_decoration(const SpirvQualifiers* spirv, SpirvDecoration decoration);

/// Whether the two give one instruction. Their requirements may differ.
bool same_instruction(const SpirvClause& left, const SpirvClause& right);

}  // namespace sheen::front
