// The constants of an `Emitter`.

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "eval/convert.h"
#include "passes/analysis/uses.h"
#include "write/text/emitter.h"
#include "write/text/expressions.h"
#include "write/text/literals.h"

namespace sheen::write::text {

using ir::Native;
using ir::TypeKind;
using ir::ValueId;

void Emitter::write_scalar(ScalarKind kind, Scalar value) {
    const unsigned width = bit_width(kind);
    if (kind == ScalarKind::Bool) {
        out << (value.as_bool() ? "true" : "false");
    } else if (is_signed_integer(kind)) {
        write_signed(out, value.as_signed(), width, width == 64 ? "l" : "");
    } else if (is_integer(kind)) {
        write_unsigned(out, value.bits);
        out << (width == 64 ? "ul" : "u");
    } else if (const auto bits = static_cast<uint32_t>(eval::convert(kind, ScalarKind::Float32, value).bits);
               std::isfinite(std::bit_cast<float>(bits))) {
        // The shortest digits of the highest float lie above it, and WGSL refuses those.
        constexpr double nearly_highest = 3.402823466e38;
        const auto number = std::bit_cast<float>(bits);
        if (std::fabs(number) == std::numeric_limits<float>::max()) {
            write_float(out, std::copysign(nearly_highest, number));
        } else {
            write_float(out, number);
        }
        out << (width == 16 ? std::string_view("h") : language.float_suffix);
    } else {
        out << (width == 16 ? numeric_name(kind) : "") << (width == 16 ? "(" : "");
        write_float_bits(bits);
        out << (width == 16 ? ")" : "");
    }
}

void Emitter::write_list(ir::Operands parts, char open, char close) {
    const size_t per_line = module.type_of(parts[0].value()).kind == TypeKind::Scalar ? 8 : 1;
    const bool is_long =
        parts.size() > std::max<size_t>(per_line, 4) &&
        std::ranges::all_of(parts, [&](const ir::Operand& part) { return module.is_constant(part.value()); });
    out << open;
    out.indent();
    for (size_t index = 0; index < parts.size() && !has_failed(); ++index) {
        const bool ends_line = is_long && (index + 1) % per_line == 0;
        if (is_long && index % per_line == 0) {
            out << (index == 0 ? "\n" : ",\n");
            out.begin_line();
        }
        write_argument(*this, parts[index].value(), index + 1 == parts.size() || ends_line);
    }
    out.outdent();
    out << close;
}

void Emitter::spell_constant(ValueId constant) {
    const ir::Instruction& instruction = module[constant];
    const ir::Type& type = module.types[instruction.type];
    if (type.kind == TypeKind::Scalar) {
        write_scalar(type.scalar, instruction.opcode == Native::Constant ? module.scalar(constant) : Scalar());
    } else if (instruction.opcode != Native::ConstantComposite) {
        write_zero(instruction.type);
    } else if (type.is_aggregate()) {
        spell_aggregate(instruction.type, instruction.operands);
    } else {
        const bool is_splat = language.constructs_splats && passes::splatted_scalar(module, constant);
        spell_type(instruction.type);
        write_arguments(*this, is_splat ? instruction.operands.first(1) : instruction.operands);
    }
}

}  // namespace sheen::write::text
