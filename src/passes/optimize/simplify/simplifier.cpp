#include "passes/optimize/simplify/simplifier.h"

#include <algorithm>

#include "eval/convert.h"
#include "passes/analysis/uses.h"
#include "passes/legalize/rewriting.h"

namespace sheen::passes::simplification {
namespace {

using ir::ValueId;
using spirv::ExecutionMode;
using spirv::Op;

bool is_invariant(const ir::Module& module, ValueId variable) {
    if (has_decoration(module.declaration(variable), spirv::Decoration::Invariant)) {
        return true;
    }
    const ir::Struct* block = module.types[innermost_content(module, variable)].structure;
    return block != nullptr && std::any_of(block->members.begin(), block->members.end(), [](const ir::Member& member) {
               return has_decoration(&member.declaration, spirv::Decoration::Invariant);
           });
}

bool has_invariant_output(const ir::Module& module) {
    for (const ValueId id : ir::InstructionsOf(module, module.globals)) {
        if (is_global_variable(module, id, spirv::StorageClass::Output) && is_invariant(module, id)) {
            return true;
        }
    }
    return false;
}

}  // namespace

Simplifier::Simplifier(ir::Module& target, const OptimizeOptions& settings, Arena& arena)
    : Rewriter(target),
      options(settings),
      scratch(arena),
      may_reassociate_(settings.may_reassociate && !has_invariant_output(target)) {
    for (const ir::EntryPoint& entry_point : module.entry_points) {
        for (const ir::ExecutionMode& mode : entry_point.modes) {
            read_mode(mode);
        }
    }
    if (!module.inline_decorations.empty()) {
        is_decorated_inline_ = scratch.make_array<bool>(module.value_count());
    }
    for (const ir::InlineDecoration& decoration : module.inline_decorations) {
        if (decoration.target.is_value()) {
            is_decorated_inline_[decoration.target.word] = true;
        }
    }
}

void Simplifier::read_mode(const ir::ExecutionMode& mode) {
    if (mode.mode == ExecutionMode::SignedZeroInfNanPreserve || mode.mode == ExecutionMode::FPFastMathDefault) {
        may_reassociate_ = false;
    }
    if (mode.mode != ExecutionMode::RoundingModeRTZ && mode.mode != ExecutionMode::DenormFlushToZero) {
        return;
    }
    for (const ScalarKind kind : {ScalarKind::Float16, ScalarKind::Float32, ScalarKind::Float64}) {
        if (mode.operands.empty() || mode.operands[0].is_value() || mode.operands[0].word == bit_width(kind)) {
            controlled_.add(kind);
        }
    }
}

void Simplifier::resolve_operands(ValueId id) {
    for (ir::Operand& operand : module[id].operands) {
        if (operand.is_value()) {
            operand = resolve(operand.value());
        }
    }
}

bool Simplifier::is_fixed(ValueId id) const {
    const ir::Instruction& instruction = module[id];
    if (instruction.flags.has_any({ir::Flag::Precise, ir::Flag::NonUniform}) || instruction.block == module.globals) {
        return true;
    }
    if (instruction.declaration && !module.declaration(id)->decorations.empty()) {
        return true;
    }
    return id.index() < is_decorated_inline_.size() && is_decorated_inline_[id.index()];
}

std::optional<Scalar> Simplifier::uniform_constant(ValueId value) const {
    if (module[value].opcode == ir::Native::ConstantComposite) {
        value = splatted_scalar(module, value);
    }
    if (value && module[value].opcode == ir::Native::Constant) {
        return module.scalar(value);
    }
    return std::nullopt;
}

bool Simplifier::equals(ValueId value, int64_t number) const {
    const std::optional<Scalar> known = uniform_constant(value);
    return known && *known == eval::wrap_integer(module.type_of(value).scalar, static_cast<uint64_t>(number));
}

bool Simplifier::equals_float(ValueId value, double number) const {
    const std::optional<Scalar> known = uniform_constant(value);
    return known && *known == eval::round_float(module.type_of(value).scalar, number);
}

std::optional<uint32_t> Simplifier::part_count(ir::TypeId type) const {
    const ir::Type& whole = types[type];
    if (whole.kind == ir::TypeKind::Struct) {
        return static_cast<uint32_t>(whole.structure->members.size());
    }
    if (whole.kind == ir::TypeKind::Vector || whole.kind == ir::TypeKind::Matrix) {
        return whole.count;
    }
    if (whole.kind == ir::TypeKind::Array && whole.length && module.is_constant(whole.length)) {
        return static_cast<uint32_t>(module.scalar(whole.length).bits);
    }
    return std::nullopt;
}

ValueId Simplifier::change_to(ValueId id, ir::Opcode opcode, ir::Operands operands) {
    const ir::Operands old = module[id].operands;
    if (module[id].opcode == opcode && std::equal(old.begin(), old.end(), operands.begin(), operands.end())) {
        return {};
    }
    become(id, opcode, operands);
    return id;
}

bool Simplifier::move_constant_right(ValueId id) {
    const std::span<ir::Operand> operands = module[id].operands;
    if (!module.is_constant(operands[0].value()) || module.is_constant(operands[1].value())) {
        return false;
    }
    std::swap(operands[0], operands[1]);
    return true;
}

bool Simplifier::may_have_constants(ScalarKind kind) {
    if (bit_width(kind) >= 32) {
        return true;
    }
    if (!computed_) {
        computed_.emplace();
        for (uint32_t index = 0; index < module.value_count(); ++index) {
            const ir::Instruction& instruction = module[ValueId(index)];
            const Op op = instruction.opcode.as_spirv();
            const bool computes = (op >= Op::SNegate && op <= Op::BitCount) || instruction.opcode.is_glsl();
            if (instruction.block && computes) {
                computed_->add(types[instruction.type].scalar);
            }
        }
    }
    return computed_->has(kind);
}

}  // namespace sheen::passes::simplification
