#include "spirv/validate/debug_operands.h"

#include <array>

#include "spirv/binary/opcode_kinds.h"
#include "spirv/validate/extended.h"

namespace sheen::spirv::validate {
namespace {

using enum DebugOperand;
using enum ShaderDebugInfo;

enum class Sets : uint8_t { Both, OpenCl, Shader };

/// Operands past the listed ones may be anything, unless the last few repeat.
struct Row {
    ShaderDebugInfo opcode = {};
    Sets sets = Sets::Both;
    std::array<DebugOperand, 11> operands = {};
    uint8_t repeated = 0;
};

constexpr Row rows[] = {
    {DebugLine, Sets::Shader, {Source, Word, Word, Word, Word}},
    {DebugScope, Sets::Both, {Scope, InlinedAt}},
    {DebugDeclare, Sets::Both, {LocalVariable, LocalStorage, Expression, Integer}, 1},
    {DebugValue, Sets::Both, {LocalVariable, Anything, Expression, Index}, 1},
    {DebugLocalVariable, Sets::Both, {Text, TypeOrParameter, Source, Word, Word, Scope, Word, Word}},
    {DebugGlobalVariable, Sets::Both, {Text, Type, Source, Word, Word, Scope, Text, GlobalStorage, Anything, Member}},
    {DebugLexicalBlock, Sets::Both, {Source, Word, Word, Scope, Text}},
    {DebugInlinedAt, Sets::Both, {Word, Scope, InlinedAt}},
    {DebugOperation, Sets::Both, {Word}, 1},
    {DebugExpression, Sets::Both, {Operation}, 1},
    {DebugFunction,
     Sets::OpenCl,
     {Text, FunctionType, Source, Word, Word, Scope, Text, Word, Word, CodeOrNone, FunctionDeclaration}},
    {DebugFunction,
     Sets::Shader,
     {Text, FunctionType, Source, Word, Word, Scope, Text, Word, Word, FunctionDeclaration}},
    {DebugFunctionDeclaration, Sets::Both, {Text, FunctionType, Source, Word, Word, Scope, Text, Word}},
    {DebugFunctionDefinition, Sets::Shader, {Function, Code}},
    {DebugTypeBasic, Sets::Both, {Text, Constant, Word, Word, Word}},
    {DebugTypePointer, Sets::Both, {Type, Word, Word}},
    {DebugTypeQualifier, Sets::Both, {Type, Word}},
    {DebugTypeArray, Sets::Both, {Type, Length}, 1},
    {DebugTypeVector, Sets::Both, {BasicType, Word}},
    {DebugTypeMatrix, Sets::Shader, {VectorType, Word}},
    {DebugTypeVectorIdEXT, Sets::Shader, {BasicType, SpecializableWord}},
    {DebugTypeCooperativeMatrixKHR,
     Sets::Shader,
     {BasicType, SpecializableWord, SpecializableWord, SpecializableWord, SpecializableWord}},
    {DebugTypedef, Sets::Both, {Text, BasicType, Source, Word, Word, Scope}},
    {DebugTypeFunction, Sets::Both, {Word, TypeOrVoid, TypeOrParameter}, 1},
    {DebugTypeEnum,
     Sets::Both,
     {Text, TypeOrNone, Source, Word, Word, Scope, PositiveConstant, Word, Constant, Text},
     2},
    {DebugTypeComposite,
     Sets::Both,
     {Text, Anything, Source, Word, Word, Scope, Text, ConstantOrNone, Word, CompositePart},
     1},
    {DebugTypeMember,
     Sets::OpenCl,
     {Text, TypeOrParameter, Source, Word, Word, Composite, Constant, Constant, Word, Constant}},
    {DebugTypeMember, Sets::Shader, {Text, TypeOrParameter, Source, Word, Word, Constant, Constant, Word, Constant}},
    {DebugTypeInheritance, Sets::OpenCl, {Class, Class, Constant, Constant}},
    {DebugTypeInheritance, Sets::Shader, {Composite, Constant, Constant, Word}},
    {DebugTypeTemplate, Sets::Both, {TemplateTarget, TemplateParameter}, 1},
    {DebugTypeTemplateParameter, Sets::Both, {Text, Type, ConstantOrNone, Source, Word, Word}},
    {DebugCompilationUnit, Sets::Both, {Word, Word, Source, Word}},
    {DebugSource, Sets::Both, {Text, Text}},
    {DebugSourceContinued, Sets::Shader, {Text}},
    {DebugBuildIdentifier, Sets::Shader, {Text, Word}},
    {DebugStoragePath, Sets::Shader, {Text}},
    {DebugEntryPoint, Sets::Shader, {Function, CompilationUnit, Text, Text}},
};

/// In the order of `DebugOperand`.
constexpr FixedText<103> descriptions[] = {
    "anything",
    "a 32-bit unsigned OpConstant",
    "a 32-bit unsigned constant or specialization constant",
    "an OpString",
    "an OpConstant",
    "an OpConstant or DebugInfoNone",
    "a positive integer OpConstant",
    "an integer constant that gives a length, or a debug variable of an unsigned 32-bit or 64-bit type",
    "an integer OpConstant, or a debug variable of a 32-bit or 64-bit integer type",
    "an integer",
    "a DebugSource",
    "a DebugCompilationUnit, DebugFunction, DebugLexicalBlock or DebugTypeComposite",
    "a debug type",
    "a debug type or DebugInfoNone",
    "a debug type or OpTypeVoid",
    "a debug type or a template parameter",
    "a DebugTypeBasic",
    "a DebugTypeVector",
    "a DebugTypeFunction",
    "a DebugTypeComposite",
    "a DebugTypeComposite that is a class or a structure",
    "a DebugTypeMember",
    "a DebugTypeMember, DebugFunction, DebugFunctionDeclaration or DebugTypeInheritance",
    "a DebugTypeComposite or a DebugFunction",
    "a DebugTypeTemplateParameter or a DebugTypeTemplateTemplateParameter",
    "a variable, a constant or DebugInfoNone",
    "a variable or a function's parameter",
    "a DebugLocalVariable",
    "a DebugFunction",
    "a DebugFunctionDeclaration",
    "an OpFunction",
    "an OpFunction or DebugInfoNone",
    "a DebugCompilationUnit",
    "a DebugInlinedAt",
    "a DebugOperation",
    "a DebugExpression",
};
static_assert(std::size(descriptions) == static_cast<size_t>(Expression) + 1);

using Expectations = EnumSet<DebugOperand, uint64_t>;

/// The expectations that a debug instruction meets by its opcode alone.
Expectations met_by(ShaderDebugInfo opcode) {
    constexpr Expectations type = {Type, TypeOrNone, TypeOrVoid, TypeOrParameter};
    switch (opcode) {
        case DebugInfoNone:
            return {ConstantOrNone, TypeOrNone, GlobalStorage, CodeOrNone};
        case DebugTypeBasic:
            return type | Expectations{BasicType};
        case DebugTypeVector:
            return type | Expectations{VectorType};
        case DebugTypeFunction:
            return type | Expectations{FunctionType};
        case DebugTypeComposite:
            return type | Expectations{Composite, Scope, TemplateTarget};
        case DebugTypeMember:
            return type | Expectations{Member, CompositePart};
        case DebugTypeInheritance:
            return type | Expectations{CompositePart};
        case DebugTypePointer:
        case DebugTypeQualifier:
        case DebugTypeArray:
        case DebugTypedef:
        case DebugTypeEnum:
        case DebugTypePtrToMember:
        case DebugTypeTemplate:
        case DebugTypeMatrix:
        case DebugTypeVectorIdEXT:
        case DebugTypeCooperativeMatrixKHR:
            return type;
        case DebugTypeTemplateParameter:
        case DebugTypeTemplateTemplateParameter:
            return {TemplateParameter, TypeOrParameter, TypeOrVoid};
        case DebugCompilationUnit:
            return {CompilationUnit, Scope};
        case DebugFunction:
            return {Function, Scope, CompositePart, TemplateTarget};
        case DebugFunctionDeclaration:
            return {FunctionDeclaration, CompositePart};
        case DebugLexicalBlock:
            return {Scope};
        case DebugLocalVariable:
            return {LocalVariable};
        case DebugSource:
            return {Source};
        case DebugInlinedAt:
            return {InlinedAt};
        case DebugOperation:
            return {Operation};
        case DebugExpression:
            return {Expression};
        default:
            return {};
    }
}

DebugOperand operand_of(const Row& row, size_t index) {
    if (row.repeated != 0) {
        size_t count = row.operands.size();
        while (row.operands[count - 1] == Anything) {
            --count;
        }
        const size_t first_repeated = count - row.repeated;
        index = index < count ? index : first_repeated + (index - first_repeated) % row.repeated;
    }
    return index < row.operands.size() ? row.operands[index] : Anything;
}

}  // namespace

DebugSet::DebugSet(const Validator& validator, const Instruction& import, ExtendedSet set)
    : validator_(validator), import_(import.result), set_(set), version_(imported_version(import).value_or(0)) {}

DebugOperand DebugSet::expectation(ShaderDebugInfo opcode, size_t index) const {
    const Sets other = is_for_shaders() ? Sets::OpenCl : Sets::Shader;
    for (const Row& row : rows) {
        if (row.opcode == opcode && row.sets != other) {
            const DebugOperand expected = operand_of(row, index);
            return expected == Word && !is_for_shaders() ? Anything : expected;
        }
    }
    return Anything;
}

bool DebugSet::fits(ResultId id, DebugOperand expected) const {
    if (expected == Anything) {
        return true;
    }
    const Instruction& operand = validator_.definition(id);
    return is_debug_instruction(operand) ? fits_debug_instruction(operand, expected)
                                         : fits_core_instruction(operand, expected);
}

uint32_t DebugSet::number(const Instruction& instruction, size_t index) const {
    const uint32_t word = instruction.word(extended_operands_word + index);
    return is_for_shaders() ? static_cast<uint32_t>(validator_.constant_value(word).value_or(0)) : word;
}

bool DebugSet::is(const Instruction& instruction, ShaderDebugInfo opcode) const {
    return instruction.word_as<ShaderDebugInfo>(extended_opcode_word) == opcode && is_debug_instruction(instruction);
}

bool DebugSet::is_debug_instruction(const Instruction& instruction) const {
    if (!is_extended_instruction(instruction.op)) {
        return false;
    }
    const ResultId import = instruction.word(extended_set_word);
    return import == import_ || is_checked_debug_set(validator_.module.extended_set(import));
}

bool DebugSet::is_integer_variable(const Instruction& variable, bool may_be_signed) const {
    using Encoding = ShaderDebugInfoBaseTypeAttributeEncoding;
    if (!is(variable, DebugLocalVariable) && !is(variable, DebugGlobalVariable)) {
        return false;
    }
    const Instruction& type = validator_.definition(variable.word(extended_operands_word + 1));
    const uint64_t size = validator_.constant_value(type.word(extended_operands_word + 1)).value_or(0);
    const auto encoding = static_cast<Encoding>(number(type, 2));
    return is(type, DebugTypeBasic) && (size == 32 || size == 64) &&
           (encoding == Encoding::Unsigned || (may_be_signed && encoding == Encoding::Signed));
}

bool DebugSet::fits_debug_instruction(const Instruction& operand, DebugOperand expected) const {
    if (expected == Length || expected == Index) {
        return is_integer_variable(operand, expected == Index);
    }
    if (expected == Class) {
        return is(operand, DebugTypeComposite) &&
               number(operand, 1) != static_cast<uint32_t>(ShaderDebugInfoCompositeType::Union);
    }
    return met_by(operand.word_as<ShaderDebugInfo>(extended_opcode_word)).has(expected);
}

bool DebugSet::fits_core_instruction(const Instruction& operand, DebugOperand expected) const {
    const TypeFacts& type = validator_.type(operand.type);
    const bool is_fixed_or_specialized = operand.op == Op::Constant || is_specialization_constant(operand.op);
    switch (expected) {
        case Word:
            return is_uint32_constant(validator_, operand);
        case SpecializableWord:
            return is_fixed_or_specialized && type.is_int32() && !type.is_signed;
        case Text:
            return operand.op == Op::String;
        case Constant:
        case ConstantOrNone:
            return operand.op == Op::Constant;
        case Length:
            // A shader's run-time array has the length zero.
            if (is_for_shaders()) {
                return is_fixed_or_specialized && type.is_scalar(Number::Integer);
            }
            [[fallthrough]];
        case PositiveConstant:
            return validator_.constant_value(operand.result).value_or(0) != 0;
        case Index:
            return operand.op == Op::Constant && type.is_scalar(Number::Integer);
        case Integer:
            return type.is_scalar(Number::Integer);
        case TypeOrVoid:
            return operand.op == Op::TypeVoid;
        case GlobalStorage:
            return is_variable(operand.op) || is_constant_declaration(operand.op);
        case LocalStorage:
            return is_variable(operand.op) || operand.op == Op::FunctionParameter;
        case Code:
        case CodeOrNone:
            return operand.op == Op::Function;
        default:
            return false;
    }
}

std::string_view describe(DebugOperand expected) {
    return descriptions[static_cast<size_t>(expected)].view();
}

}  // namespace sheen::spirv::validate
