#include "passes/optimize/simplify/numbers.h"

#include <algorithm>
#include <cmath>

#include "eval/convert.h"

namespace sheen::passes::simplification {
namespace {

using ir::TypeKind;
using ir::ValueId;

double least_normal(ScalarKind kind) {
    if (kind == ScalarKind::Float16) {
        return 0x1p-14;
    }
    return kind == ScalarKind::Float64 ? 0x1p-1022 : 0x1p-126;
}

void read_into(const ir::Module& module, ValueId value, std::span<Scalar> components) {
    const ir::Instruction& constant = module[value];
    if (constant.opcode == ir::Native::Constant) {
        components[0] = module.scalar(value);
        return;
    }
    for (size_t index = 0; index < constant.operands.size(); ++index) {
        const size_t size = components.size() / constant.operands.size();
        read_into(module, constant.operands[index].value(), components.subspan(index * size, size));
    }
}

ValueId make_column(ir::Builder& builder, ScalarKind kind, std::span<const Scalar> values) {
    ir::Operand parts[4];
    for (size_t index = 0; index < values.size(); ++index) {
        parts[index] = builder.constant(kind, values[index]);
    }
    const auto count = static_cast<unsigned>(values.size());
    return count == 1 ? parts[0].value()
                      : builder.composite(builder.types.numeric(kind, count), ir::Operands(parts, count));
}

}  // namespace

Numbers::Numbers(const ir::Types& types, ir::TypeId type)
    : kind(types[type].scalar), rows(types[type].count), count(rows) {
    if (types[type].kind == TypeKind::Matrix) {
        rows = types[types[type].element].count;
        count *= rows;
    }
}

bool Numbers::is_ordinary() const {
    return !is_float(kind) || std::all_of(values, values + count, [this](Scalar value) {
        const double number = eval::to_double(kind, value);
        return number == 0 || (std::isfinite(number) && std::fabs(number) >= least_normal(kind));
    });
}

bool is_numeric(const ir::Type& type) {
    return type.kind == TypeKind::Scalar || type.kind == TypeKind::Vector || type.kind == TypeKind::Matrix;
}

Numbers read_numbers(const ir::Module& module, ValueId value) {
    Numbers numbers(module.types, module[value].type);
    read_into(module, value, numbers.all());
    return numbers;
}

ValueId make_constant(ir::Builder& builder, const Numbers& numbers) {
    const unsigned count = numbers.count / numbers.rows;
    ir::Operand columns[4];
    for (size_t index = 0; index < count; ++index) {
        columns[index] = make_column(builder, numbers.kind, numbers.all().subspan(index * numbers.rows, numbers.rows));
    }
    if (count == 1) {
        return columns[0].value();
    }
    return builder.composite(builder.types.numeric(numbers.kind, numbers.rows, count), ir::Operands(columns, count));
}

}  // namespace sheen::passes::simplification
