// How the source spells types, qualifiers and operators.

#include <iterator>

#include "base/fixed_text.h"
#include "diag/diagnostics.h"
#include "front/tree/inline_spirv.h"
#include "front/tree/parameterized_type.h"
#include "front/tree/type_words.h"
#include "front/tree/unit.h"

namespace sheen::front {
namespace {

/// Shows the first few operands, as far as they are numbers.
std::string_view spell_spirv_type(Arena& arena, const SpirvClause& clause) {
    constexpr size_t most_shown = 8;
    std::string_view text = diag::format_text(arena, "spirv_type(id = {}", clause.number);
    for (size_t index = 0; index < clause.operands.size(); ++index) {
        if (index == most_shown || clause.operands[index].kind != SpirvOperandKind::Word) {
            return diag::format_text(arena, "{}, ...)", text);
        }
        text = diag::format_text(arena, "{}, {}", text, clause.operands[index].word);
    }
    return diag::format_text(arena, "{})", text);
}

std::string_view spell_specialization(const Expression& expression) {
    const auto* name = expression.get_if<VariableExpression>();
    return name != nullptr ? name->variable->name.text : "...";
}

std::string_view spell_parameter(Arena& arena, const ParameterizedType& type, size_t index) {
    static constexpr FixedText<23> scopes[] = {"0", "gl_ScopeDevice", "gl_ScopeWorkgroup", "gl_ScopeSubgroup"};
    static constexpr FixedText<23> uses[] = {"gl_MatrixUseA", "gl_MatrixUseB", "gl_MatrixUseAccumulator"};
    const TypeParameter& parameter = type.parameters[index];
    if (parameter.is_specialized()) {
        return spell_specialization(*parameter.expression);
    }
    if (type.is_bool_parameter(index)) {
        return parameter.value != 0 ? "true" : "false";
    }
    if (type.is_cooperative_matrix() && index == 0 && parameter.value < std::size(scopes)) {
        return scopes[parameter.value].view();
    }
    if (type.is_cooperative_matrix() && index + 1 == type.parameters.size()) {
        return uses[parameter.value].view();
    }
    return diag::format_text(arena, "{}", parameter.value);
}

std::string_view spell_parameterized(Arena& arena, const ParameterizedType& type) {
    std::string_view list = type.is_cooperative_matrix() ? spell(arena, type.element) : "";
    for (size_t index = 0; index < type.parameters.size(); ++index) {
        list = diag::format_text(arena, "{}{}{}", list, list.empty() ? "" : ", ", spell_parameter(arena, type, index));
    }
    return diag::format_text(arena, "{}<{}>", parameterized_word(type.kind), list);
}

std::string_view spell_element(Arena& arena, const Type* type) {
    switch (type->kind) {
        case TypeKind::Error:
            return "<error>";
        case TypeKind::Void:
            return "void";
        case TypeKind::AtomicCounter:
            return "atomic_uint";
        case TypeKind::AccelerationStructure:
            return "accelerationStructureEXT";
        case TypeKind::RayQuery:
            return "rayQueryEXT";
        case TypeKind::AtomicUint:
            return "atomicUint";
        case TypeKind::Shader:
            return "shader";
        case TypeKind::ColorFilter:
            return "colorFilter";
        case TypeKind::Blender:
            return "blender";
        case TypeKind::Spirv:
            return spell_spirv_type(arena, *type->spirv->clauses[0]);
        case TypeKind::Reference:
            return type->element->structure->name.text;
        case TypeKind::Struct:
            return type->structure->name.text.empty() ? "struct" : type->structure->name.text;
        default:
            if (type->is_parameterized()) {
                return spell_parameterized(arena, as_parameterized(type));
            }
            if (type->has_components()) {
                return arena.copy(numeric_word(type->scalar, type->rows, type->columns).view());
            }
            return arena.copy(opaque_word(type->kind, type->scalar, type->image).view());
    }
}

std::string_view spell_length(Arena& arena, const ArrayLength& length) {
    if (length.kind == LengthKind::Literal) {
        return diag::format_text(arena, "{}", length.value);
    }
    if (length.kind != LengthKind::Specialization) {
        return "";
    }
    return spell_specialization(*length.expression);
}

std::string_view sksl_scalar_word(const Type* type) {
    if (type->flavor != Flavor::Medium) {
        return words_of(type->scalar).scalar.view();
    }
    if (is_float(type->scalar)) {
        return "half";
    }
    return is_signed_integer(type->scalar) ? "short" : "ushort";
}

std::string_view spell_sksl_element(Arena& arena, const Type* type) {
    if (!type->has_components()) {
        return spell_element(arena, type);
    }
    TypeWord word;
    word += sksl_scalar_word(type);
    if (type->is_matrix()) {
        word += digit_word(type->columns);
        word += "x";
    }
    if (!type->is_scalar()) {
        word += digit_word(type->rows);
    }
    return arena.copy(word.view());
}

std::string_view add_lengths(Arena& arena, std::string_view text, const Type* type) {
    for (; type->is_array(); type = type->element) {
        text = diag::format_text(arena, "{}[{}]", text, spell_length(arena, *type->length));
    }
    return text;
}

}  // namespace

std::string_view spell(Arena& arena, const Type* type) {
    return add_lengths(arena, spell_element(arena, innermost_element(type)), type);
}

std::string_view spell_in_sksl(Arena& arena, const Type* type) {
    return add_lengths(arena, spell_sksl_element(arena, innermost_element(type)), type);
}

std::string_view spell(Storage storage) {
    static constexpr FixedText<23> words[] = {
        "local",
        "global",
        "in",
        "out",
        "uniform",
        "buffer",
        "push_constant",
        "shaderRecordEXT",
        "rayPayloadEXT",
        "rayPayloadInEXT",
        "callableDataEXT",
        "callableDataInEXT",
        "hitAttributeEXT",
        "shared",
        "taskPayloadSharedEXT",
        "in",
        "out",
        "inout",
    };
    return words[static_cast<size_t>(storage)].view();
}

std::string_view spell(Precision precision) {
    static constexpr FixedText<7> words[] = {"", "lowp", "mediump", "highp"};
    return words[static_cast<size_t>(precision)].view();
}

std::string_view spell(Modifier modifier) {
    static constexpr FixedText<19> words[] = {
        "const",
        "invariant",
        "precise",
        "nonuniformEXT",
        "smooth",
        "flat",
        "noperspective",
        "centroid",
        "sample",
        "patch",
        "perprimitiveEXT",
        "pervertexEXT",
        "coherent",
        "devicecoherent",
        "queuefamilycoherent",
        "workgroupcoherent",
        "subgroupcoherent",
        "shadercallcoherent",
        "nonprivate",
        "volatile",
        "restrict",
        "readonly",
        "writeonly",
        "inline",
        "noinline",
    };
    return words[static_cast<size_t>(modifier)].view();
}

std::string_view spell(UnaryOperator operation) {
    static constexpr FixedText<13> words[] = {"+", "-", "!", "~", ".", "()", "nonuniformEXT"};
    return words[static_cast<size_t>(operation)].view();
}

std::string_view spell(BinaryOperator operation) {
    static constexpr FixedText<2> words[] = {
        "+", "-", "*", "/", "%", "<<", ">>", "&", "|", "^", "<", ">", "<=", ">=", "==", "!=", "&&", "||", "^^", ",",
    };
    return words[static_cast<size_t>(operation)].view();
}

}  // namespace sheen::front
