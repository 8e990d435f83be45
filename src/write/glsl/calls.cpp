#include "write/glsl/calls.h"

#include <array>

#include "base/fixed_text.h"
#include "write/glsl/bodies.h"
#include "write/glsl/features.h"
#include "write/glsl/naming.h"
#include "write/glsl/spelling.h"
#include "write/text/image_operands.h"

namespace sheen::write::glsl {
namespace {

using Glsl = spirv::GlslStd450;
using ir::ValueId;
using spirv::Op;

/// Which arguments of a vector function may be scalars, all or none, as bits by position.
constexpr uint8_t first = 1;
constexpr uint8_t second = 2;
constexpr uint8_t third = 4;

struct Row {
    ir::Opcode opcode = Op::Nop;
    FixedText<28> name;
    Feature feature = Feature::Always;
    uint8_t scalars = 0;
};

constexpr Row rows[] = {
    {Glsl::Radians, "radians"},
    {Glsl::Degrees, "degrees"},
    {Glsl::Sin, "sin"},
    {Glsl::Cos, "cos"},
    {Glsl::Tan, "tan"},
    {Glsl::Asin, "asin"},
    {Glsl::Acos, "acos"},
    {Glsl::Atan, "atan"},
    {Glsl::Atan2, "atan"},
    {Glsl::Sinh, "sinh", Feature::Functions130},
    {Glsl::Cosh, "cosh", Feature::Functions130},
    {Glsl::Tanh, "tanh", Feature::Functions130},
    {Glsl::Asinh, "asinh", Feature::Functions130},
    {Glsl::Acosh, "acosh", Feature::Functions130},
    {Glsl::Atanh, "atanh", Feature::Functions130},
    {Glsl::Pow, "pow"},
    {Glsl::Exp, "exp"},
    {Glsl::Log, "log"},
    {Glsl::Exp2, "exp2"},
    {Glsl::Log2, "log2"},
    {Glsl::Sqrt, "sqrt"},
    {Glsl::InverseSqrt, "inversesqrt"},

    {Glsl::FAbs, "abs"},
    {Glsl::SAbs, "abs", Feature::Functions130},
    {Glsl::FSign, "sign"},
    {Glsl::SSign, "sign", Feature::Functions130},
    {Glsl::Floor, "floor"},
    {Glsl::Trunc, "trunc", Feature::Functions130},
    {Glsl::Round, "round", Feature::Functions130},
    {Glsl::RoundEven, "roundEven", Feature::Functions130},
    {Glsl::Ceil, "ceil"},
    {Glsl::Fract, "fract"},
    {Op::FMod, "mod", Feature::Always, second},
    {Glsl::Modf, "modf", Feature::Functions130},
    {Glsl::FMin, "min", Feature::Always, second},
    {Glsl::SMin, "min", Feature::Functions130, second},
    {Glsl::UMin, "min", Feature::Functions130, second},
    {Glsl::FMax, "max", Feature::Always, second},
    {Glsl::SMax, "max", Feature::Functions130, second},
    {Glsl::UMax, "max", Feature::Functions130, second},
    {Glsl::FClamp, "clamp", Feature::Always, second | third},
    {Glsl::SClamp, "clamp", Feature::Functions130, second | third},
    {Glsl::UClamp, "clamp", Feature::Functions130, second | third},
    {Glsl::FMix, "mix", Feature::Always, third},
    {Glsl::Step, "step", Feature::Always, first},
    {Glsl::SmoothStep, "smoothstep", Feature::Always, first | second},
    {Op::IsNan, "isnan", Feature::Functions130},
    {Op::IsInf, "isinf", Feature::Functions130},
    {Glsl::Fma, "fma", Feature::Fma},
    {Glsl::Frexp, "frexp", Feature::BitFunctions},
    {Glsl::Ldexp, "ldexp", Feature::BitFunctions},

    {Glsl::PackUnorm2x16, "packUnorm2x16", Feature::PackUnorm16},
    {Glsl::UnpackUnorm2x16, "unpackUnorm2x16", Feature::PackUnorm16},
    {Glsl::PackSnorm2x16, "packSnorm2x16", Feature::Pack16},
    {Glsl::UnpackSnorm2x16, "unpackSnorm2x16", Feature::Pack16},
    {Glsl::PackHalf2x16, "packHalf2x16", Feature::Pack16},
    {Glsl::UnpackHalf2x16, "unpackHalf2x16", Feature::Pack16},
    {Glsl::PackUnorm4x8, "packUnorm4x8", Feature::Pack8},
    {Glsl::UnpackUnorm4x8, "unpackUnorm4x8", Feature::Pack8},
    {Glsl::PackSnorm4x8, "packSnorm4x8", Feature::Pack8},
    {Glsl::UnpackSnorm4x8, "unpackSnorm4x8", Feature::Pack8},
    {Glsl::PackDouble2x32, "packDouble2x32", Feature::Float64},
    {Glsl::UnpackDouble2x32, "unpackDouble2x32", Feature::Float64},

    {Glsl::Length, "length"},
    {Glsl::Distance, "distance"},
    {Op::Dot, "dot"},
    {Glsl::Cross, "cross"},
    {Glsl::Normalize, "normalize"},
    {Glsl::FaceForward, "faceforward"},
    {Glsl::Reflect, "reflect"},
    {Glsl::Refract, "refract"},
    {Op::OuterProduct, "outerProduct", Feature::Functions130},
    {Op::Transpose, "transpose", Feature::Functions130},
    {Glsl::Determinant, "determinant", Feature::Functions130},
    {Glsl::MatrixInverse, "inverse", Feature::Functions130},

    {Op::IAddCarry, "uaddCarry", Feature::BitFunctions},
    {Op::ISubBorrow, "usubBorrow", Feature::BitFunctions},
    {Op::UMulExtended, "umulExtended", Feature::BitFunctions},
    {Op::SMulExtended, "imulExtended", Feature::BitFunctions},
    {Op::BitFieldSExtract, "bitfieldExtract", Feature::BitFunctions},
    {Op::BitFieldUExtract, "bitfieldExtract", Feature::BitFunctions},
    {Op::BitFieldInsert, "bitfieldInsert", Feature::BitFunctions},
    {Op::BitReverse, "bitfieldReverse", Feature::BitFunctions},
    {Op::BitCount, "bitCount", Feature::BitFunctions},
    {Glsl::FindILsb, "findLSB", Feature::BitFunctions},
    {Glsl::FindSMsb, "findMSB", Feature::BitFunctions},
    {Glsl::FindUMsb, "findMSB", Feature::BitFunctions},

    {Op::DPdx, "dFdx", Feature::Derivatives},
    {Op::DPdy, "dFdy", Feature::Derivatives},
    {Op::Fwidth, "fwidth", Feature::Derivatives},
    {Op::DPdxFine, "dFdxFine", Feature::DerivativeControl},
    {Op::DPdyFine, "dFdyFine", Feature::DerivativeControl},
    {Op::FwidthFine, "fwidthFine", Feature::DerivativeControl},
    {Op::DPdxCoarse, "dFdxCoarse", Feature::DerivativeControl},
    {Op::DPdyCoarse, "dFdyCoarse", Feature::DerivativeControl},
    {Op::FwidthCoarse, "fwidthCoarse", Feature::DerivativeControl},
    {Glsl::InterpolateAtCentroid, "interpolateAtCentroid", Feature::SampleInterpolation},
    {Glsl::InterpolateAtSample, "interpolateAtSample", Feature::SampleInterpolation},
    {Glsl::InterpolateAtOffset, "interpolateAtOffset", Feature::SampleInterpolation},

    {Op::EmitVertex, "EmitVertex"},
    {Op::EndPrimitive, "EndPrimitive"},
    {Op::EmitStreamVertex, "EmitStreamVertex", Feature::Streams},
    {Op::EndStreamPrimitive, "EndStreamPrimitive", Feature::Streams},
    {Op::BeginInvocationInterlockEXT, "beginInvocationInterlockARB", Feature::Interlock},
    {Op::EndInvocationInterlockEXT, "endInvocationInterlockARB", Feature::Interlock},
    {Op::IsHelperInvocationEXT, "helperInvocationEXT", Feature::Demote},
    {Op::ImageSparseTexelsResident, "sparseTexelsResidentARB", Feature::Sparse},
    {Op::SubgroupReadInvocationKHR, "readInvocationARB", Feature::Ballot},
    {Op::SubgroupFirstInvocationKHR, "readFirstInvocationARB", Feature::Ballot},
};

constexpr size_t extended_count = 128;
constexpr size_t indexed_count = extended_count + 256;

/// The instructions of GLSL.std.450 come first, and then those of SPIR-V.
constexpr size_t key_of(ir::Opcode opcode) {
    return opcode.is_glsl() ? static_cast<size_t>(opcode.as_glsl()) % extended_count : extended_count + opcode.code();
}

/// For each of the lower keys, the place of its row plus one.
constexpr auto places = [] {
    std::array<uint8_t, indexed_count> table = {};
    for (size_t index = 0; index < std::size(rows); ++index) {
        if (key_of(rows[index].opcode) < indexed_count) {
            table[key_of(rows[index].opcode)] = static_cast<uint8_t>(index + 1);
        }
    }
    return table;
}();

const Row* find_row(ir::Opcode opcode) {
    if (const size_t key = key_of(opcode); key < indexed_count) {
        return places[key] != 0 ? &rows[places[key] - 1] : nullptr;
    }
    for (const Row& row : rows) {
        if (row.opcode == opcode) {
            return &row;
        }
    }
    return nullptr;
}

struct BitcastRow {
    ScalarKind from;
    ScalarKind to;
    FixedText<19> name;
    Feature feature = Feature::Always;
};

using enum ScalarKind;

constexpr BitcastRow bitcast_rows[] = {
    {Float32, Int32, "floatBitsToInt", Feature::FloatBits},
    {Float32, Uint32, "floatBitsToUint", Feature::FloatBits},
    {Int32, Float32, "intBitsToFloat", Feature::FloatBits},
    {Uint32, Float32, "uintBitsToFloat", Feature::FloatBits},
    {Float64, Int64, "doubleBitsToInt64"},
    {Float64, Uint64, "doubleBitsToUint64"},
    {Int64, Float64, "int64BitsToDouble"},
    {Uint64, Float64, "uint64BitsToDouble"},
    {Float16, Int16, "float16BitsToInt16"},
    {Float16, Uint16, "float16BitsToUint16"},
    {Int16, Float16, "int16BitsToFloat16"},
    {Uint16, Float16, "uint16BitsToFloat16"},
    {Int32, Int64, "packInt2x32"},
    {Uint32, Uint64, "packUint2x32"},
    {Int64, Int32, "unpackInt2x32"},
    {Uint64, Uint32, "unpackUint2x32"},
    {Uint32, Float64, "packDouble2x32"},
    {Float64, Uint32, "unpackDouble2x32"},
    {Float16, Uint32, "packFloat2x16"},
    {Uint32, Float16, "unpackFloat2x16"},
};

void write_bitcast(Context& context, const ir::Instruction& instruction) {
    const ir::Type& from = context.module.type_of(instruction.operands[0].value());
    const ir::Type& to = context.module.types[instruction.type];
    for (const BitcastRow& row : bitcast_rows) {
        if (row.from == from.scalar && row.to == to.scalar) {
            require(context, row.feature, row.name.view());
            CallWriter(context, row.name.view()).add(instruction.operands).close();
            return;
        }
    }
    require(context, Feature::SizedPacking);
    const std::string_view name =
        diag::format_text(context.arena, "{}pack{}", to.count == 1 ? "" : "un", bit_width(to.scalar));
    CallWriter(context, name).add(instruction.operands).close();
}

void write_row(Context& context, const Row& row, ir::Operands operands) {
    require(context, row.feature, row.name.view());
    const auto may_be_scalar = [&](size_t index) {
        return ((row.scalars >> index) & 1U) != 0;
    };
    bool has_scalars = row.scalars != 0;
    for (size_t index = 0; has_scalars && index < operands.size(); ++index) {
        has_scalars =
            !may_be_scalar(index) || without_splat(context, operands[index].value()) != operands[index].value();
    }
    CallWriter call(context, row.name.view());
    for (size_t index = 0; index < operands.size(); ++index) {
        const ValueId value = operands[index].value();
        call.add(has_scalars && may_be_scalar(index) ? without_splat(context, value) : value);
    }
    call.close();
}

/// GLSL has one result type for these, whatever SPIR-V asks for.
bool needs_conversion(const ir::Module& module, const ir::Instruction& instruction) {
    const ir::Opcode opcode = instruction.opcode;
    const Op op = opcode.as_spirv();
    if (op == Op::ImageRead) {
        return module.types[instruction.type].count != 4;
    }
    const bool gives_int = text::image_access_of(opcode).is_sparse || op == Op::BitCount || opcode == Glsl::FindILsb ||
                           opcode == Glsl::FindSMsb || opcode == Glsl::FindUMsb ||
                           (text::is_image_query(op) && op != Op::ImageQueryLod);
    return gives_int && module.types[instruction.type].scalar != Int32;
}

void write_call(Context& context, const ir::Instruction& instruction) {
    const bool has_out_arguments = instruction.opcode == ir::Native::Inline;
    const ir::Opcode opcode = has_out_arguments ? static_cast<Op>(instruction.operands[0].word) : instruction.opcode;
    const Row* row = find_row(opcode);
    if (row == nullptr && write_texture_call(context, instruction)) {
        return;
    }
    if (has_out_arguments && bit_width(context.module.type_of(instruction.operands[1].value()).scalar) != 32) {
        refuse(context, "carries, borrows and extended products of integers that do not have 32 bits");
    }
    if (row != nullptr) {
        write_row(context, *row, instruction.operands.subspan(has_out_arguments ? 1 : 0));
    } else if (opcode == Op::Bitcast) {
        write_bitcast(context, instruction);
    } else if (opcode == Op::DemoteToHelperInvocation) {
        require(context, Feature::Demote);
        context.out << "demote";
    } else if (!write_memory_call(context, instruction) && !write_subgroup_call(context, instruction)) {
        refuse(context, diag::format_text(context.arena, "the operation '{}'", ir::name_of(opcode)));
    }
}

}  // namespace

CallWriter::CallWriter(Context& context, std::string_view name) : context_(context) {
    write_function_name(context, name);
    context.out << '(';
}

text::Output& CallWriter::next() {
    if (has_argument_) {
        context_.out << ", ";
    }
    has_argument_ = true;
    return context_.out;
}

CallWriter& CallWriter::add(ir::Operands operands) {
    for (const ir::Operand& operand : operands) {
        if (operand.is_value()) {
            add(operand.value());
        }
    }
    return *this;
}

CallWriter& CallWriter::add(ValueId value) {
    next();
    write_value(context_, value);
    return *this;
}

void CallWriter::close() {
    context_.out << ')';
}

void write_builtin_call(Context& context, ValueId instruction) {
    const ir::Instruction& call = context.module[instruction];
    context.span = context.module.span(instruction);
    if (!needs_conversion(context.module, call)) {
        write_call(context, call);
        return;
    }
    write_type(context, call.type);
    context.out << '(';
    write_call(context, call);
    context.out << ')';
}

}  // namespace sheen::write::glsl
