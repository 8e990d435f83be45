// What the assembler remembers of a definition: the types that give literals their width, and the imported sets.

#include "base/spelling.h"
#include "spirv/assemble/assembler.h"
#include "spirv/binary/opcode_kinds.h"

namespace sheen::spirv::assembly {
namespace {

constexpr diag::Error type_defined_twice{"type-defined-twice", "'{}' is already a type"};
constexpr diag::Error import_defined_twice{"import-defined-twice", "'{}' is already an imported instruction set"};
constexpr diag::Error number_type_length{"number-type-length", "'{}' cannot have {} words, even with raw ones"};
constexpr diag::Error unknown_float_encoding{"unknown-float-encoding", "there is no floating-point encoding {}"};
constexpr diag::Error float_encoding_width{"float-encoding-width", "a float in the encoding '{}' has {} bits, not {}"};
constexpr diag::Error unknown_instruction_set{
    "unknown-instruction-set", "there is no instruction set '{}', and its name does not start with 'NonSemantic.'"};

std::optional<NumberType> encoded_float(FPEncoding encoding) {
    switch (encoding) {
        case FPEncoding::BFloat16KHR:
            return NumberType{NumberKind::BFloat16, 16};
        case FPEncoding::Float8E4M3EXT:
            return NumberType{NumberKind::Float8E4M3, 8};
        case FPEncoding::Float8E5M2EXT:
            return NumberType{NumberKind::Float8E5M2, 8};
        default:
            return std::nullopt;
    }
}

std::string_view nearest_set(std::string_view name) {
    SpellingSuggester suggester(name);
    for (unsigned index = 0; index < extended_set_count; ++index) {
        suggester.consider(extended_set_info(static_cast<ExtendedSet>(index)).name.view());
    }
    return suggester.best();
}

}  // namespace

bool Assembler::record_definition() {
    IdRecord& record = ids_[current_.result];
    if (current_.info->has_type) {
        record.type = current_.type;
        return true;
    }
    const auto op = static_cast<Op>(current_.info->opcode);
    if (!is_type_declaration(op)) {
        return true;
    }
    if (record.is_type) {
        return fail(type_defined_twice, span_of(current_.result_name), current_.result_name);
    }
    record.is_type = true;
    if (op == Op::TypeInt) {
        return record_integer_type(record);
    }
    return op != Op::TypeFloat || record_float_type(record);
}

bool Assembler::record_integer_type(IdRecord& record) {
    const std::span<const uint32_t> words = std::span(words_).subspan(current_.start);
    if (words.size() != 4) {
        return fail(number_type_length, span_of(current_.name), current_.name, words.size());
    }
    const NumberKind kind = words[3] != 0 ? NumberKind::Signed : NumberKind::Unsigned;
    record.number_type = {words[2] <= 64 ? kind : NumberKind::Unsupported, static_cast<uint8_t>(words[2])};
    return true;
}

bool Assembler::record_float_type(IdRecord& record) {
    const std::span<const uint32_t> words = std::span(words_).subspan(current_.start);
    const Span span = span_of(current_.name);
    if (words.size() > 4) {
        return fail(number_type_length, span, current_.name, words.size());
    }
    const uint32_t width = words[2];
    if (words.size() == 3) {
        const bool is_supported = width == 16 || width == 32 || width == 64;
        record.number_type = {is_supported ? NumberKind::Float : NumberKind::Unsupported, static_cast<uint8_t>(width)};
        return true;
    }
    const std::optional<NumberType> type = encoded_float(static_cast<FPEncoding>(words[3]));
    if (!type) {
        return fail(unknown_float_encoding, span, words[3]);
    }
    if (type->width != width) {
        const std::string_view encoding = find_enumerant(OperandKind::FPEncoding, words[3])->name.view();
        return fail(float_encoding_width, span, encoding, type->width, width);
    }
    record.number_type = *type;
    return true;
}

bool Assembler::record_import(std::string_view name, Span span) {
    IdRecord& record = ids_[current_.result];
    if (record.is_import) {
        return fail(import_defined_twice, span_of(current_.result_name), current_.result_name);
    }
    std::optional<ExtendedSet> set = find_extended_set(name);
    // Later versions only add to this set, and spirv-as lets every version use the newest names.
    if (set == ExtendedSet::ShaderDebugInfo100) {
        set = ExtendedSet::ShaderDebugInfo;
    }
    const bool is_non_semantic = name.starts_with("NonSemantic.");
    if (!set && !is_non_semantic) {
        diagnostics_.report(unknown_instruction_set, span, name).suggest(nearest_set(name));
        return false;
    }
    record.is_import = true;
    record.is_non_semantic = is_non_semantic;
    record.has_set = set.has_value();
    record.set = set.value_or(ExtendedSet{});
    return true;
}

}  // namespace sheen::spirv::assembly
