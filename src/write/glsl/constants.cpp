#include <algorithm>
#include <bit>
#include <cmath>

#include "eval/convert.h"
#include "write/glsl/features.h"
#include "write/glsl/spelling.h"
#include "write/glsl/types.h"
#include "write/text/literals.h"

namespace sheen::write::glsl {
namespace {

using ir::TypeId;
using ir::TypeKind;
using ir::ValueId;

/// Bounds the text of an array of zeros, which the IR holds in one instruction.
constexpr uint64_t longest_null_array = 1U << 16U;

/// Neither an infinity nor a NaN has a literal.
void write_special_float(Context& context, float value) {
    if (is_core(context.target, Feature::FloatBits)) {
        context.out << "uintBitsToFloat(";
        text::write_hexadecimal(context.out, std::bit_cast<uint32_t>(value));
        context.out << "u)";
    } else if (std::isnan(value)) {
        context.out << "(0.0 / 0.0)";
    } else {
        context.out << (value < 0 ? "(-1.0 / 0.0)" : "(1.0 / 0.0)");
    }
}

void write_real(Context& context, TypeId type, Scalar value) {
    const ScalarKind kind = context.module.types[type].scalar;
    const Scalar narrow = kind == ScalarKind::Float32 ? value : eval::convert(kind, ScalarKind::Float32, value);
    const auto single = std::bit_cast<float>(static_cast<uint32_t>(narrow.bits));
    if (kind == ScalarKind::Float64 && std::isfinite(std::bit_cast<double>(value.bits))) {
        text::write_float(context.out, std::bit_cast<double>(value.bits));
        context.out << "lf";
    } else if (std::isfinite(single)) {
        text::write_float(context.out, single);
        context.out << (kind == ScalarKind::Float16 ? "hf" : "");
    } else if (kind == ScalarKind::Float32) {
        write_special_float(context, single);
    } else {
        write_type(context, type);
        context.out << '(';
        write_special_float(context, single);
        context.out << ')';
    }
}

void write_scalar(Context& context, TypeId type, Scalar value) {
    const ScalarKind kind = context.module.types[type].scalar;
    const unsigned width = bit_width(kind);
    const auto single = std::bit_cast<float>(static_cast<uint32_t>(value.bits));
    require_components(context, context.module.types[type]);
    if (kind == ScalarKind::Float32 && std::isfinite(single)) {
        text::write_float(context.out, single);
    } else if (kind == ScalarKind::Int32 && value.bits <= INT32_MAX) {
        context.out << value.bits;
    } else if (kind == ScalarKind::Bool) {
        context.out << (value.as_bool() ? "true" : "false");
    } else if (is_float(kind)) {
        write_real(context, type, value);
    } else if (width < 32) {
        write_type(context, type);
        context.out << '(' << value.as_signed() << ')';
    } else if (is_signed_integer(kind)) {
        text::write_signed(context.out, value.as_signed(), width, width == 64 ? "l" : "");
    } else {
        text::write_unsigned(context.out, value.bits);
        context.out << (width == 64 ? "ul" : "u");
    }
}

void write_zero(Context& context, TypeId id) {
    const ir::Module& module = context.module;
    const ir::Type& type = module.types[id];
    if (type.kind == TypeKind::Scalar) {
        write_scalar(context, id, {});
        return;
    }
    uint64_t count = type.kind == TypeKind::Struct ? type.structure->members.size() : 1;
    if (type.kind == TypeKind::Array) {
        count = type.length && module.is_constant(type.length) ? module.scalar(type.length).bits : UINT64_MAX;
    }
    if (count > longest_null_array) {
        refuse(context, "a zero for an array that is this long, or whose length is specialized");
        return;
    }
    write_type(context, id);
    context.out << '(';
    for (uint32_t index = 0; index < count && !context.diagnostics.has_errors(); ++index) {
        context.out << (index == 0 ? "" : ", ");
        write_zero(context,
                   type.kind == TypeKind::Matrix ? module.types[type.element].element : module.types.part(id, index));
    }
    context.out << ')';
}

/// The one scalar from which a constructor makes this vector or matrix, or none.
ValueId single_argument(const ir::Module& module, ValueId constant) {
    const ir::Operands parts = module[constant].operands;
    if (module.type_of(constant).kind == TypeKind::Vector) {
        for (const ir::Operand& part : parts) {
            if (part != parts[0]) {
                return {};
            }
        }
        return parts[0].value();
    }
    for (size_t column = 0; column < parts.size(); ++column) {
        const ir::Instruction& vector = module[parts[column].value()];
        if (module.type_of(constant).kind != TypeKind::Matrix || vector.opcode != ir::Native::ConstantComposite) {
            return {};
        }
        for (size_t row = 0; row < vector.operands.size(); ++row) {
            const ir::Operand part = vector.operands[row];
            if (row == column ? part != module[parts[0].value()].operands[0] : module.scalar(part.value()).bits != 0) {
                return {};
            }
        }
    }
    return module[parts[0].value()].operands[0].value();
}

/// A long array gets a line for each element, or for each few if they are scalars.
void write_parts(Context& context, ValueId constant) {
    const ir::Module& module = context.module;
    const ir::Operands parts = module[constant].operands;
    const size_t per_line = module.type_of(parts[0].value()).kind == TypeKind::Scalar ? 8 : 1;
    const bool is_long =
        module.type_of(constant).kind == TypeKind::Array && parts.size() > std::max<size_t>(per_line, 3);
    context.out.indent();
    for (size_t index = 0; index < parts.size() && !context.diagnostics.has_errors(); ++index) {
        context.out << (index == 0 ? "" : ",");
        if (is_long && index % per_line == 0) {
            context.out << '\n';
            context.out.begin_line();
        } else if (index != 0) {
            context.out << ' ';
        }
        write_constant(context, parts[index].value());
    }
    context.out.outdent();
}

}  // namespace

void write_constant(Context& context, ValueId constant) {
    const ir::Instruction& instruction = context.module[constant];
    if (instruction.opcode == ir::Native::Constant) {
        write_scalar(context, instruction.type, context.module.scalar(constant));
        return;
    }
    if (instruction.opcode != ir::Native::ConstantComposite) {
        write_zero(context, instruction.type);
        return;
    }
    write_type(context, instruction.type);
    context.out << '(';
    if (const ValueId scalar = single_argument(context.module, constant)) {
        write_constant(context, scalar);
    } else {
        write_parts(context, constant);
    }
    context.out << ')';
}

}  // namespace sheen::write::glsl
