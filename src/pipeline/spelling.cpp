#include "pipeline/shader.h"

namespace sheen::pipeline {
namespace {

using reflection::ScalarType;
using reflection::TypeKind;

struct ScalarWords {
    ScalarType type;
    char name[12];
    char prefix[6];  ///< Before "vec" or "mat".
};

constexpr ScalarWords scalar_words[] = {
    {ScalarType::Bool, "bool", "b"},
    {ScalarType::Int8, "int8_t", "i8"},
    {ScalarType::Uint8, "uint8_t", "u8"},
    {ScalarType::Int16, "int16_t", "i16"},
    {ScalarType::Uint16, "uint16_t", "u16"},
    {ScalarType::Int32, "int", "i"},
    {ScalarType::Uint32, "uint", "u"},
    {ScalarType::Int64, "int64_t", "i64"},
    {ScalarType::Uint64, "uint64_t", "u64"},
    {ScalarType::Float16, "float16_t", "f16"},
    {ScalarType::Float32, "float", ""},
    {ScalarType::Float64, "double", "d"},
    {ScalarType::Bfloat16, "bfloat16_t", "bf16"},
    {ScalarType::Float8E4M3, "floate4m3_t", "fe4m3"},
    {ScalarType::Float8E5M2, "floate5m2_t", "fe5m2"},
};

std::string spell_numeric(const reflection::Type& type, const ScalarWords& words) {
    const std::string prefix = words.prefix;
    const std::string rows = std::to_string(type.rows);
    if (type.kind == TypeKind::Matrix) {
        return prefix + "mat" + std::to_string(type.columns) + (type.rows == type.columns ? "" : "x" + rows);
    }
    return type.kind == TypeKind::Vector ? prefix + "vec" + rows : words.name;
}

}  // namespace

std::string spell_element(const reflection::Type& type) {
    if (type.kind == TypeKind::Struct) {
        return std::string(type.name.empty() ? "struct" : type.name);
    }
    if (type.kind == TypeKind::Reference) {
        return std::string(type.name.empty() ? "reference" : type.name);
    }
    for (const ScalarWords& words : scalar_words) {
        if (words.type == type.scalar) {
            return spell_numeric(type, words);
        }
    }
    return "opaque";
}

std::string spell_type(const reflection::Type& type) {
    std::string text = spell_element(type);
    for (const reflection::ArrayDimension& dimension : type.array) {
        text.append("[").append(dimension.length == 0 ? "" : std::to_string(dimension.length)).append("]");
    }
    return text;
}

std::string_view name_of_binding(const reflection::DescriptorBinding& binding) {
    return binding.name.empty() && binding.block ? binding.block->name : binding.name;
}

}  // namespace sheen::pipeline
