#include "passes/legalize/keep_precision.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "passes/analysis/walk.h"
#include "passes/legalize/rewriter.h"

namespace sheen::passes {
namespace {

using ir::Flag;
using ir::Native;
using ir::ValueId;
using spirv::GlslStd450;
using spirv::Op;

enum class Precision : uint8_t { None, Medium, High };

/// How an operation's precision comes about in ESSL.
enum class Rule : uint8_t {
    Own,      ///< Its declaration says, whatever the operands are.
    Low,      ///< It is declared `lowp` or `mediump`.
    Exact,    ///< That of its operands, which holds the result exactly.
    Rounded,  ///< That of its operands, and the result depends on it.
};

struct Behavior {
    Rule rule = Rule::Own;
    size_t operand_count = SIZE_MAX;  ///< How many of the first operands count.
};

Behavior behavior_of(GlslStd450 opcode) {
    if (opcode <= GlslStd450::Ceil || (opcode >= GlslStd450::FMin && opcode <= GlslStd450::SClamp)) {
        return {Rule::Exact};
    }
    switch (opcode) {
        case GlslStd450::FindILsb:
        case GlslStd450::FindSMsb:
        case GlslStd450::FindUMsb:
        case GlslStd450::UnpackHalf2x16:
        case GlslStd450::UnpackSnorm4x8:
        case GlslStd450::UnpackUnorm4x8:
            return {Rule::Low};
        case GlslStd450::InterpolateAtCentroid:
        case GlslStd450::InterpolateAtSample:
        case GlslStd450::InterpolateAtOffset:
        case GlslStd450::Modf:
            return {Rule::Exact, 1};
        default:
            return {opcode >= GlslStd450::Frexp && opcode <= GlslStd450::UnpackDouble2x32 ? Rule::Own : Rule::Rounded};
    }
}

Behavior behavior_of(Op opcode) {
    switch (opcode) {
        case Op::CompositeConstruct:
        case Op::Select:
        case Op::FNegate:
        case Op::Transpose:
            return {Rule::Exact};
        case Op::VectorExtractDynamic:
        case Op::VectorShuffle:
        case Op::ShiftRightLogical:
        case Op::ShiftRightArithmetic:
        case Op::BitFieldSExtract:
        case Op::BitFieldUExtract:
        case Op::SampledImage:
        case Op::Image:
            return {Rule::Exact, 1};
        case Op::ShiftLeftLogical:
            return {Rule::Rounded, 1};
        case Op::BitFieldInsert:
            return {Rule::Rounded, 2};
        case Op::BitCount:
            return {Rule::Low};
        case Op::BitReverse:
            return {};
        default:
            break;
    }
    if (opcode >= Op::ImageSampleImplicitLod && opcode <= Op::ImageRead) {
        return {Rule::Exact, 1};
    }
    return {opcode >= Op::ConvertFToU && opcode <= Op::FwidthCoarse ? Rule::Rounded : Rule::Own};
}

class Keeper : Rewriter {
public:
    Keeper(ir::Module& target, Arena& scratch, bool has_short_integers)
        : Rewriter(target),
          has_short_integers_(has_short_integers),
          is_literal_(scratch.make_array<bool>(target.value_count())),
          is_in_index_(scratch.make_array<bool>(target.value_count())),
          copies_(scratch.make_array<Copy>(target.value_count())) {}

    void run(ir::FunctionId id) {
        function = id;
        walk(module, module[id].body, [this](ValueId value) {
            relax_arguments(value);
            find_indices(value);
        });
        walk(module, module[id].body, [this](ValueId value) { visit(value); });
    }

private:
    struct Copy {
        ir::FunctionId function;
        ValueId value;
    };

    /// Lowering marks a constructor, and not the conversions of its arguments.
    void relax_arguments(ValueId id) {
        if (module[id].opcode != Op::CompositeConstruct || !module[id].flags.has(Flag::Relaxed)) {
            return;
        }
        for (const ir::Operand& part : module[id].operands) {
            ir::Instruction& argument = module[part.value()];
            if (argument.opcode.as_spirv() >= Op::ConvertFToU && argument.opcode.as_spirv() <= Op::Bitcast &&
                argument.block == module[id].block && precision_of(operand(part.value(), 0)) == Precision::Medium) {
                argument.flags.add(Flag::Relaxed);
            }
        }
    }

    /// In ESSL 1.00 an index cannot use a temporary (appendix A, section 5), so its parts keep the precision they have.
    void find_indices(ValueId id) {
        const ir::Opcode opcode = module[id].opcode;
        if (has_short_integers_ && (is_access_chain(opcode) || opcode == Op::VectorExtractDynamic)) {
            for (const ir::Operand& index : module[id].operands.subspan(1)) {
                mark_index(index.value(), 0);
            }
        }
    }

    bool is_in_index(ValueId id) const {
        return id.index() < is_in_index_.size() && is_in_index_[id.index()];
    }

    void mark_index(ValueId id, unsigned depth) {
        constexpr unsigned deepest = 50;
        if (depth == deepest || is_in_index_[id.index()] || behavior(id).rule == Rule::Own) {
            return;
        }
        is_in_index_[id.index()] = true;
        for (const ir::Operand& part : module[id].operands) {
            if (part.is_value()) {
                mark_index(part.value(), depth + 1);
            }
        }
    }

    Precision precision_of(ValueId value) const {
        const ir::Instruction& instruction = module[value];
        const ir::Type& type = types[instruction.type];
        const bool is_bool = type.count != 0 && type.scalar == ScalarKind::Bool;
        const bool is_fixed = !instruction.block || (instruction.block == module.globals && type.count != 0);
        if (is_bool || is_fixed || (value.index() < is_literal_.size() && is_literal_[value.index()])) {
            return Precision::None;
        }
        return instruction.flags.has(Flag::Relaxed) ? Precision::Medium : Precision::High;
    }

    bool is_relaxed_member(ir::TypeId structure, uint32_t index) const {
        const std::span<const ir::Decoration> all = types[structure].structure->members[index].declaration.decorations;
        return std::any_of(all.begin(), all.end(), [](const ir::Decoration& decoration) {
            return decoration.kind == spirv::Decoration::RelaxedPrecision;
        });
    }

    /// Of an access chain or an extraction: the last member on the way decides, or else what it starts from.
    bool reaches_relaxed(ValueId id) const {
        const ValueId base = operand(id, 0);
        bool is_relaxed = module[base].flags.has(Flag::Relaxed);
        ir::TypeId type = is_access_chain(module[id].opcode) ? module.type_of(base).element : type_of(base);
        for (const ir::Operand& step : module[id].operands.subspan(1)) {
            uint32_t index = 0;
            if (types[type].kind == ir::TypeKind::Struct) {
                index = step.is_value() ? static_cast<uint32_t>(module.scalar(step.value()).bits) : step.word;
                is_relaxed = is_relaxed_member(type, index);
            }
            type = types.part(type, index);
        }
        return is_relaxed;
    }

    void relax_if(ValueId id, bool condition) {
        if (condition) {
            module[id].flags.add(Flag::Relaxed);
        }
    }

    void visit(ValueId id) {
        const ir::Opcode opcode = module[id].opcode;
        if (is_access_chain(opcode) || opcode == Op::CompositeExtract) {
            relax_if(id, reaches_relaxed(id));
        } else if (opcode == Op::Load || opcode == Native::Relayout || opcode == Op::CopyLogical) {
            relax_if(id, module[operand(id, 0)].flags.has(Flag::Relaxed));
        } else if (opcode == Native::Call) {
            relax_if(id, module[module[id].operands[0].function()].flags.has(Flag::Relaxed));
        } else if (opcode == Native::Result) {
            visit_choice(id);
        } else if (opcode == Native::Switch) {
            visit_switch(id);
        } else if (module[id].type) {
            visit_operation(id);
        }
    }

    Behavior behavior(ValueId id) const {
        const ir::Opcode opcode = module[id].opcode;
        if (opcode == Native::Construct || opcode == Native::PerColumn) {
            return {opcode == Native::Construct ? Rule::Exact : Rule::Rounded};
        }
        if (module.type_of(id).kind == ir::TypeKind::Struct) {
            return {};
        }
        if (opcode == Op::Bitcast &&
            (is_float(module.type_of(id).scalar) || is_float(module.type_of(operand(id, 0)).scalar))) {
            return {};
        }
        if (has_short_integers_ && opcode == Op::ConvertSToF) {
            return {Rule::Exact};
        }
        return opcode.is_glsl() ? behavior_of(opcode.as_glsl()) : behavior_of(opcode.as_spirv());
    }

    void visit_operation(ValueId id) {
        const Behavior how = behavior(id);
        if (how.rule == Rule::Own || how.rule == Rule::Low) {
            relax_if(id, how.rule == Rule::Low);
            return;
        }
        const std::span<ir::Operand> all = module[id].operands;
        Inputs inputs;
        for (ir::Operand& each : all.first(std::min(how.operand_count, all.size()))) {
            if (each.is_value()) {
                gather(each, inputs);
            }
        }
        settle(id, how.rule, inputs);
    }

    void visit_choice(ValueId result) {
        Inputs inputs;
        for (const ir::Operand& block : module[module[result].previous].operands.subspan(1)) {
            gather(module[module[block.block()].last].operands[1], inputs);
        }
        settle(result, Rule::Exact, inputs);
    }

    /// The selector is compared with the labels, which must be literals.
    void visit_switch(ValueId id) {
        Inputs inputs;
        for (ir::Operand& each : module[id].operands) {
            if (each.is_value()) {
                gather(each, inputs);
            }
        }
        if (inputs.precision == Precision::Medium && inputs.is_out_of_range) {
            copy_relaxed(id, inputs);
        }
    }

    struct Inputs {
        Precision precision = Precision::None;
        ir::Operand* relaxed = nullptr;
        ir::Operand* constant = nullptr;
        bool is_inexact = false;       ///< `mediump` would round a constant.
        bool is_out_of_range = false;  ///< It would make a constant zero or infinite.
    };

    /// Of what has no precision in the text: it is `highp`, and its value is not known here.
    bool is_unmeasured(ValueId value) const {
        return module.type_of(value).scalar != ScalarKind::Bool && !module[value].flags.has(Flag::Relaxed);
    }

    void gather(ir::Operand& input, Inputs& inputs) const {
        const Precision precision = precision_of(input.value());
        inputs.precision = std::max(inputs.precision, precision);
        if (precision == Precision::Medium) {
            inputs.relaxed = &input;
        } else if (module.is_constant(input.value()) && module.type_of(input.value()).scalar != ScalarKind::Bool) {
            inputs.constant = &input;
            measure(input.value(), inputs);
        } else if (precision == Precision::None && is_unmeasured(input.value())) {
            inputs.is_inexact = true;
            if (module[input.value()].block == module.globals) {
                inputs.constant = &input;
                inputs.is_out_of_range = true;
            }
        }
    }

    /// The least that `mediump` has is a range of 2^-14 to 2^14 with ten bits, and integers up to 2^10 or 2^15.
    void measure(ValueId constant, Inputs& inputs) const {
        if (module[constant].opcode == Native::ConstantComposite) {
            for (const ir::Operand& part : module[constant].operands) {
                measure(part.value(), inputs);
            }
            return;
        }
        const Scalar value = module.scalar(constant);
        bool is_in_range = false;
        if (module.type_of(constant).scalar == ScalarKind::Float32) {
            const float size = std::fabs(std::bit_cast<float>(static_cast<uint32_t>(value.bits)));
            is_in_range = size == 0 || (size >= 0x1p-14F && size <= 0x1p14F);
            inputs.is_inexact = inputs.is_inexact || (value.bits & 0x1FFFU) != 0;
        } else {
            const int64_t limit = has_short_integers_ ? 1 << 10 : 1 << 15;
            is_in_range = value.as_signed() > -limit && value.as_signed() < limit;
        }
        inputs.is_out_of_range = inputs.is_out_of_range || !is_in_range;
    }

    void settle(ValueId id, Rule rule, const Inputs& inputs) {
        if (inputs.precision == Precision::None && id.index() < is_literal_.size()) {
            is_literal_[id.index()] = true;
        }
        // A comparison rounds only its constants. Even a relaxed one must not make them zero or infinite.
        const bool is_comparison = precision_of(id) == Precision::None;
        const bool may_round = module[id].flags.has(Flag::Relaxed) && !(is_comparison && inputs.is_out_of_range);
        if (inputs.precision != Precision::Medium || may_round) {
            return;
        }
        const bool is_exact = (rule == Rule::Exact || is_comparison) && !inputs.is_inexact;
        if (!inputs.is_out_of_range && (is_in_index(id) || is_exact)) {
            relax_if(id, true);
        } else if (inputs.constant != nullptr) {
            *inputs.constant = copy_of_constant(inputs.constant->value());
        } else {
            copy_relaxed(id, inputs);
        }
    }

    void copy_relaxed(ValueId user, const Inputs& inputs) {
        go_before(user);
        *inputs.relaxed = emit(Op::CopyObject, type_of(inputs.relaxed->value()), {*inputs.relaxed});
    }

    ValueId copy_of_constant(ValueId constant) {
        Copy& copy = copies_[constant.index()];
        if (copy.function != function) {
            ValueId first = module[module[function].body].first;
            while (module[first].opcode == Native::Parameter) {
                first = module[first].next;
            }
            go_before(first);
            copy = {function, emit(Op::CopyObject, type_of(constant), {constant})};
        }
        return copy.value;
    }

    bool has_short_integers_;
    std::span<bool> is_literal_;   ///< By value: none of its operands has a precision.
    std::span<bool> is_in_index_;  ///< By value: it is a part of an index in ESSL 1.00.
    std::span<Copy> copies_;       ///< By constant.
};

}  // namespace

void mark_relaxed_comparisons(ir::Module& module) {
    const auto is_low = [&](const ir::Operand& side) {
        return module.is_constant(side.value()) || module[side.value()].flags.has(Flag::Relaxed);
    };
    for (uint32_t index = 0; index < module.value_count(); ++index) {
        ir::Instruction& instruction = module[ValueId(index)];
        const Op op = instruction.opcode.as_spirv();
        if (op >= Op::FOrdEqual && op <= Op::FUnordGreaterThanEqual &&
            std::ranges::all_of(instruction.operands, is_low)) {
            instruction.flags.add(Flag::Relaxed);
        }
    }
}

void keep_precision(ir::Module& module, Arena& scratch, bool has_short_integers) {
    Keeper keeper(module, scratch, has_short_integers);
    for (uint32_t index = 0; index < module.function_count(); ++index) {
        keeper.run(ir::FunctionId(index));
    }
}

}  // namespace sheen::passes
