#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "base/fixed_text.h"
#include "front/builtins/signature.h"

// How the rows of the function table are written. Only the C++ compiler ever runs this file's code.
//
// A row is a prototype as the specification gives it. Beside the language's own types, it may use:
//
//     genFType genIType genUType genBType   a scalar or a vector, of N components
//     genF16Type genU64Type genBFType ...   the same, of a sized kind
//     genAnyType                            the same, of any of the group's kinds
//     vecN bvecN matN matMxN ...            N and M are two to four
//     gvec4 gscalar gsampler2D ...          of the kind of texel that the argument has
//     gimage gimageMS                       any image with one sample, or any with several
//     ivecP                                 the coordinates of a texel of that image
//
// A parameter may be `out`, `inout`, `readonly` or `writeonly`, and have a precision. A `const` one needs a constant
// argument, an `anyp` one has no say in the result's precision, and one in [brackets] is optional.
// A function is `volatile` if it has an effect that neither its parameters nor a void result show.
// An `inout` one that is also `readonly` or `writeonly` names memory: nothing converts to it, but it is only read or
// written.
//
// Rows are written with 32-bit types only. Their group names the other kinds of component that they exist for: the
// row is then repeated for each one that is of its first parameter's class (floating-point, signed or unsigned), with
// that kind in the place of the first parameter's throughout. Where a row has a `g` type, `g` stands for each of them.
//
// SkSL's rows may also use its own names, such as `half`, `float3` and `uint2`, and:
//
//     $genType $genHType $genIType $genUType $genBType   a scalar or a vector of float, half, int, uint or bool
//     $vec $hvec $ivec $uvec $bvec                       a vector of N components; `$vecM` has M
//     $mat $hmat                                         M columns of N rows; `$matNxM` is its transpose
//     samplerState                                       the type `sampler`, which has no texture
//     $squareMat $squareHMat                             N columns of N rows

namespace sheen::front::notation {

/// A row, or the heading of the rows that follow it.
struct Line {
    const char* prototype = nullptr;  ///< Null in a heading.
    Intrinsic intrinsic = {};
    Gate gate;
    ScalarKinds scalars;
};

constexpr Line group(const Gate& gate, ScalarKinds scalars = {}) {
    return {.gate = gate.for_name(), .scalars = scalars};
}

constexpr Line row(Intrinsic intrinsic, const char* prototype) {
    return {.prototype = prototype, .intrinsic = intrinsic};
}

constexpr size_t most_parameters = 11;

using ParameterName = FixedText<15>;

struct ParsedParameter : Parameter {
    ParameterName spelling;

    constexpr bool operator==(const ParsedParameter&) const = default;
};

struct ParsedRow {
    const char* name = nullptr;
    size_t name_length = 0;
    Gate gate;
    Signature signature;
    ParsedParameter parameters[most_parameters];
};

/// Never defined, so that a row that reaches it fails to compile.
void reject_misspelt_row();

/// Walks along a prototype. It compares characters itself, as the library's functions cost constant evaluation more.
class RowParser {
public:
    constexpr RowParser(const Line& heading, const Line& line, ParsedRow& parsed)
        : next_(line.prototype), group_scalars_(heading.scalars), row_(parsed), signature_(parsed.signature) {
        row_.gate = heading.gate;
        signature_.intrinsic = line.intrinsic;
    }

    constexpr void parse() {
        signature_.has_side_effects = take("volatile ");
        signature_.result_precision = parse_precision();
        parse_type(signature_.result);
        expect(" ");
        const std::string_view name = parse_name();
        row_.name = name.data();
        row_.name_length = name.size();
        expect("(");
        while (!take(")")) {
            parse_parameter(row_.parameters[signature_.parameter_count++]);
            take(", ");
        }
        choose_scalars();
        // One without parameters, such as a clock, need not give the same value twice.
        if (signature_.result.kind == TypeKind::Void || signature_.parameter_count == 0) {
            signature_.has_side_effects = true;
        }
    }

private:
    constexpr bool take(const char* text) {
        if (*next_ != *text) {
            return false;
        }
        size_t length = 1;
        for (; text[length] != '\0'; ++length) {
            if (next_[length] != text[length]) {
                return false;
            }
        }
        next_ += length;
        return true;
    }

    constexpr void expect(const char* text) {
        if (!take(text)) {
            reject_misspelt_row();
        }
    }

    constexpr std::string_view parse_name() {
        const char* start = next_;
        while (*next_ >= '0' && *next_ != '[' && *next_ != ']') {
            ++next_;
        }
        return {start, static_cast<size_t>(next_ - start)};
    }

    constexpr Precision parse_precision() {
        if (take("highp ")) {
            return Precision::High;
        }
        if (take("mediump ")) {
            return Precision::Medium;
        }
        return take("lowp ") ? Precision::Low : Precision::None;
    }

    constexpr void parse_parameter(ParsedParameter& parameter) {
        const bool is_optional = take("[");
        parse_qualifiers(parameter);
        parse_type(parameter.type);
        expect(" ");
        parameter.spelling = ParameterName(parse_name());
        if (take("[3]")) {
            parameter.type.array_length = 3;
        } else if (take("[4]")) {
            parameter.type.array_length = 4;
        }
        if (is_optional) {
            expect("]");
        } else {
            ++signature_.required_count;
        }
        note_effects(parameter);
    }

    constexpr void parse_qualifiers(Parameter& parameter) {
        parameter.must_be_constant = take("const ");
        if (take("out ")) {
            parameter.direction = Direction::Out;
        } else if (take("inout ")) {
            parameter.direction = Direction::InOut;
        }
        parameter.is_read_only = take("readonly ");
        parameter.is_write_only = take("writeonly ");
        parameter.precision = parse_precision();

        // What is read from a texture or an image has that one's precision (GLSL 4.60, chapter 8).
        const bool follows_opaque = row_.parameters[0].type.kind >= TypeKind::CombinedSampler;
        parameter.affects_precision = !take("anyp ") && !follows_opaque && parameter.direction != Direction::Out;
    }

    constexpr void note_effects(const Parameter& parameter) {
        const TypeKind kind = parameter.type.kind;
        if (parameter.direction != Direction::In || kind == TypeKind::AtomicCounter || kind == TypeKind::RayQuery ||
            (kind == TypeKind::Image && !parameter.is_read_only)) {
            signature_.has_side_effects = true;
        }
    }

    constexpr void parse_type(TypePattern& type) {
        type.kind = TypeKind::Scalar;
        if (take("$")) {
            parse_sksl_generic(type);
        } else if (take("genAnyType")) {
            type.has_generic_scalar = true;
            type.rows = Extent::N;
            signature_.smallest_n = 1;
            has_group_scalars_ = true;
        } else if (take("gen")) {
            type.scalar = parse_width(parse_generic_letter());
            type.rows = Extent::N;
            signature_.smallest_n = 1;
            expect("Type");
        } else if (!parse_plain_type(type) && !parse_stem(type)) {
            parse_prefix(type);
            if (!parse_stem(type)) {
                expect("scalar");
            }
        }
    }

    constexpr void parse_sksl_generic(TypePattern& type) {
        type.rows = Extent::N;
        if (take("gen")) {
            parse_sksl_letter(type, "H", "I", "U", "B");
            signature_.smallest_n = 1;
            expect("Type");
        } else if (take("square")) {
            type.flavor = take("H") ? Flavor::Medium : Flavor::Plain;
            type.columns = Extent::N;
            expect("Mat");
        } else {
            parse_sksl_letter(type, "h", "i", "u", "b");
            parse_sksl_stem(type);
        }
    }

    constexpr void parse_sksl_letter(TypePattern& type, const char* half, const char* signed_integer,
                                     const char* unsigned_integer, const char* boolean) {
        if (take(half)) {
            type.flavor = Flavor::Medium;
        } else if (take(signed_integer)) {
            type.scalar = ScalarKind::Int32;
        } else if (take(unsigned_integer)) {
            type.scalar = ScalarKind::Uint32;
        } else if (take(boolean)) {
            type.scalar = ScalarKind::Bool;
        }
    }

    constexpr void parse_sksl_stem(TypePattern& type) {
        if (take("vec")) {
            type.rows = take("M") ? Extent::M : Extent::N;
        } else if (take("matNxM")) {
            type.columns = Extent::N;
            type.rows = Extent::M;
        } else {
            expect("mat");
            type.columns = Extent::M;
        }
    }

    /// Reads what follows the name of a scalar: SkSL's size of a vector, which is one digit, or GLSL's width.
    constexpr void parse_size_or_width(TypePattern& type, ScalarKind scalar) {
        if (*next_ >= '2' && *next_ <= '4' && next_[1] == ' ') {
            type.scalar = scalar;
            type.rows = parse_extent();
        } else {
            type.scalar = parse_width(scalar);
        }
    }

    constexpr ScalarKind parse_generic_letter() {
        if (take("F")) {
            return ScalarKind::Float32;
        }
        if (take("I")) {
            return ScalarKind::Int32;
        }
        if (take("U")) {
            return ScalarKind::Uint32;
        }
        expect("B");
        return take("F") ? ScalarKind::BFloat16 : ScalarKind::Bool;
    }

    /// Reads any number of bits, as in `uint16_t` and `f16vec2`, and gives the kind of that width in `scalar`'s class.
    constexpr ScalarKind parse_width(ScalarKind scalar) {
        unsigned width = 0;
        while (*next_ >= '0' && *next_ <= '9') {
            width = width * 10 + static_cast<unsigned>(*next_++ - '0');
        }
        if (width == 0) {
            return scalar;
        }
        take("_t");
        ScalarKinds kinds = class_of(scalar) - ScalarKinds{ScalarKind::BFloat16};
        while (bit_width(kinds.first()) != width) {
            kinds.remove(kinds.first());
        }
        return kinds.first();
    }

    constexpr bool parse_plain_type(TypePattern& type) {
        if (take("float")) {
            parse_size_or_width(type, ScalarKind::Float32);
        } else if (take("int")) {
            parse_size_or_width(type, ScalarKind::Int32);
        } else if (take("uint")) {
            parse_size_or_width(type, ScalarKind::Uint32);
        } else if (take("half")) {
            type.flavor = Flavor::Medium;
            parse_size_or_width(type, ScalarKind::Float32);
        } else if (take("bfloat16_t")) {
            type.scalar = ScalarKind::BFloat16;
        } else if (take("bool")) {
            type.scalar = ScalarKind::Bool;
        } else if (take("double")) {
            type.scalar = ScalarKind::Float64;
        } else if (take("void")) {
            type.kind = TypeKind::Void;
        } else if (take("atomic_uint")) {
            type.kind = TypeKind::AtomicCounter;
        } else if (take("atomicUint")) {
            type.kind = TypeKind::AtomicUint;
            type.scalar = ScalarKind::Uint32;
        } else if (take("samplerState")) {
            type.kind = TypeKind::Sampler;
        } else if (take("accelerationStructureEXT")) {
            type.kind = TypeKind::AccelerationStructure;
        } else if (take("rayQueryEXT")) {
            type.kind = TypeKind::RayQuery;
        } else {
            return false;
        }
        return true;
    }

    constexpr void parse_prefix(TypePattern& type) {
        if (take("g")) {
            type.has_generic_scalar = true;
            has_group_scalars_ = true;
        } else if (take("i")) {
            type.scalar = parse_width(ScalarKind::Int32);
        } else if (take("u")) {
            type.scalar = parse_width(ScalarKind::Uint32);
        } else if (take("f")) {
            type.scalar = parse_width(ScalarKind::Float32);
        } else {
            expect("b");
            type.scalar = ScalarKind::Bool;
        }
    }

    constexpr bool parse_stem(TypePattern& type) {
        if (take("vec")) {
            type.rows = parse_extent();
        } else if (take("sampler")) {
            parse_shape(TypeKind::CombinedSampler, type);
        } else if (take("texture")) {
            parse_shape(TypeKind::Texture, type);
        } else if (take("image")) {
            parse_shape(TypeKind::Image, type);
        } else if (take("mat")) {
            type.columns = parse_extent();
            type.rows = take("x") ? parse_extent() : type.columns;
        } else if (take("subpassInput")) {
            type.kind = TypeKind::SubpassInput;
            type.image.is_multisampled = take("MS");
        } else {
            return false;
        }
        return true;
    }

    constexpr Extent parse_extent() {
        if (*next_ >= '2' && *next_ <= '4') {
            return static_cast<Extent>(*next_++ - '0');
        }
        if (take("N")) {
            return Extent::N;
        }
        if (take("M")) {
            return Extent::M;
        }
        expect("P");
        return Extent::Coordinates;
    }

    constexpr void parse_shape(TypeKind kind, TypePattern& type) {
        type.kind = kind;
        if (take("2D")) {
            type.image.dimension = take("Rect") ? Dimension::Rect : Dimension::D2;
        } else if (take("1D")) {
            type.image.dimension = Dimension::D1;
        } else if (take("3D")) {
            type.image.dimension = Dimension::D3;
        } else if (take("Cube")) {
            type.image.dimension = Dimension::Cube;
        } else if (take("Buffer")) {
            type.image.dimension = Dimension::Buffer;
        } else if (take("ExternalOES")) {
            type.image.dimension = Dimension::External;
        } else {
            type.has_generic_shape = true;
        }
        type.image.is_multisampled = take("MS");
        type.image.is_arrayed = take("Array");
        type.image.is_shadow = take("Shadow");
    }

    constexpr void choose_scalars() {
        const TypePattern& first = row_.parameters[0].type;
        if (has_group_scalars_) {
            signature_.scalars = group_scalars_;
            return;
        }
        const ScalarKind written = first.scalar;
        signature_.scalars.add(written);
        if (first.kind != TypeKind::Scalar || first.flavor != Flavor::Plain) {
            return;
        }
        signature_.scalars |= group_scalars_ & class_of(written);
        make_generic(signature_.result, written);
        for (size_t index = 0; index < signature_.parameter_count; ++index) {
            make_generic(row_.parameters[index].type, written);
        }
    }

    static constexpr ScalarKinds class_of(ScalarKind scalar) {
        using enum ScalarKind;
        if (is_float(scalar)) {
            return {BFloat16, Float16, Float32, Float64};
        }
        if (is_signed_integer(scalar)) {
            return {Int8, Int16, Int32, Int64};
        }
        return scalar == Bool ? ScalarKinds{Bool} : ScalarKinds{Uint8, Uint16, Uint32, Uint64};
    }

    static constexpr void make_generic(TypePattern& type, ScalarKind written) {
        type.has_generic_scalar = type.kind == TypeKind::Scalar && type.scalar == written;
    }

    const char* next_;
    ScalarKinds group_scalars_;
    ParsedRow& row_;
    Signature& signature_;
    bool has_group_scalars_ = false;
};

}  // namespace sheen::front::notation
