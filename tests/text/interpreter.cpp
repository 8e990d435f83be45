#include "interpreter.h"

#include <array>
#include <stdexcept>
#include <string>
#include <vector>

namespace sheen::testing {
namespace {

using ir::Native;
using ir::ValueId;
using spirv::Op;

/// A pointer is a variable's index and its first component.
using Value = std::array<uint32_t, 4>;

constexpr Value undefined = {0xDEAD0001, 0xDEAD0002, 0xDEAD0003, 0xDEAD0004};

struct OutOfSteps {};

/// How a block was left. Returning names no region.
struct Jump {
    ValueId region;
    bool is_exit = true;
    std::vector<Value> values;
};

uint32_t compare(Op opcode, uint32_t left, uint32_t right) {
    switch (opcode) {
        case Op::IEqual:
        case Op::LogicalEqual:
            return left == right;
        case Op::INotEqual:
        case Op::LogicalNotEqual:
            return left != right;
        case Op::SLessThan:
            return static_cast<int32_t>(left) < static_cast<int32_t>(right);
        case Op::SGreaterThanEqual:
            return static_cast<int32_t>(left) >= static_cast<int32_t>(right);
        case Op::ULessThan:
            return left < right;
        case Op::UGreaterThanEqual:
            return left >= right;
        default:
            throw std::runtime_error("cannot interpret " + std::string(ir::name_of(opcode)));
    }
}

uint32_t compute(Op opcode, uint32_t left, uint32_t right) {
    const int64_t signed_left = static_cast<int32_t>(left);
    const int64_t signed_right = static_cast<int32_t>(right);
    switch (opcode) {
        case Op::IAdd:
            return left + right;
        case Op::ISub:
            return left - right;
        case Op::IMul:
            return left * right;
        case Op::SDiv:
            return static_cast<uint32_t>(signed_left / signed_right);
        case Op::UDiv:
            return left / right;
        case Op::SRem:
            return static_cast<uint32_t>(signed_left % signed_right);
        case Op::SMod:
            return static_cast<uint32_t>((signed_left % signed_right + signed_right) % signed_right);
        case Op::ShiftRightLogical:
            return left >> right;
        case Op::ShiftRightArithmetic:
            return static_cast<uint32_t>(signed_left >> right);
        case Op::BitwiseAnd:
        case Op::LogicalAnd:
            return left & right;
        case Op::LogicalOr:
            return left | right;
        case Op::BitwiseXor:
            return left ^ right;
        case Op::SNegate:
            return 0 - left;
        case Op::Not:
            return ~left;
        case Op::LogicalNot:
            return left ^ 1U;
        case Op::Bitcast:
        case Op::CopyObject:
            return left;
        default:
            return compare(opcode, left, right);
    }
}

class Interpreter {
public:
    Interpreter(const ir::Module& module, uint32_t step_limit)
        : module_(module), steps_left_(step_limit), values_(module.value_count()), memory_(module.value_count()) {}

    Outcome run() {
        allocate(module_.globals);
        call(module_.entry_points[0].function, {});
        for (const ValueId global : ir::InstructionsOf(module_, module_.globals)) {
            if (module_.declaration(global)->name == "trace") {
                return memory_[global.index()][0];
            }
        }
        throw std::runtime_error("there is no trace");
    }

private:
    Value get(ir::Operand operand) const {
        const ir::Instruction& instruction = module_[operand.value()];
        if (instruction.opcode == Native::Constant) {
            return {instruction.operands[0].word};
        }
        return instruction.opcode == Native::ConstantComposite ? construct(instruction.operands)
                                                               : values_[operand.word];
    }

    std::vector<Value> get_all(ir::Operands operands) const {
        std::vector<Value> all;
        for (const ir::Operand& operand : operands) {
            all.push_back(get(operand));
        }
        return all;
    }

    uint32_t count_of(ir::Operand operand) const {
        return module_.type_of(operand.value()).count;
    }

    Value construct(ir::Operands parts) const {
        Value whole = {};
        size_t filled = 0;
        for (const ir::Operand& part : parts) {
            for (uint32_t component = 0; component < count_of(part); ++component) {
                whole.at(filled++) = get(part)[component];
            }
        }
        return whole;
    }

    void allocate(ir::BlockId variables) {
        for (const ValueId id : ir::InstructionsOf(module_, variables)) {
            values_[id.index()] = {id.index(), 0};
            memory_[id.index()] = module_[id].operands.empty() ? undefined : get(module_[id].operands[0]);
        }
    }

    Value call(ir::FunctionId function, const std::vector<Value>& arguments) {
        allocate(module_[function].variables);
        const Jump end = run_block(module_[function].body, arguments);
        return end.values.empty() ? Value() : end.values[0];
    }

    /// Gives values to the run of `kind` instructions from `id` on, and returns the instruction after it.
    ValueId receive(ValueId id, Native kind, const std::vector<Value>& values) {
        for (size_t index = 0; module_[id].opcode == kind; id = module_[id].next) {
            values_[id.index()] = values.at(index++);
        }
        return id;
    }

    Jump run_block(ir::BlockId block, const std::vector<Value>& arguments) {
        for (ValueId id = receive(module_[block].first, Native::Parameter, arguments);;) {
            if (steps_left_-- == 0) {
                throw OutOfSteps();
            }
            const ir::Effects effects = ir::effects_of(module_[id].opcode);
            if (effects.has(ir::Effect::Terminates)) {
                return jump(id);
            }
            if (!effects.has(ir::Effect::Region)) {
                values_[id.index()] = evaluate(module_[id]);
                id = module_[id].next;
                continue;
            }
            Jump left = run_region(id);
            if (left.region != id) {
                return left;
            }
            id = receive(module_[id].next, Native::Result, left.values);
        }
    }

    Jump jump(ValueId id) const {
        const ir::Instruction& instruction = module_[id];
        const ir::Operands operands = instruction.operands;
        if (instruction.opcode == Op::Unreachable) {
            throw std::runtime_error("Unreachable was reached");
        }
        if (instruction.opcode.is_spirv()) {
            return {{}, true, get_all(operands)};
        }
        const ValueId region = operands[0].value();
        if (instruction.opcode != Native::NextIf) {
            return {region, instruction.opcode == Native::Exit, get_all(operands.subspan(1))};
        }
        if (get(operands[1])[0] != 0) {
            return {region, false, get_all(operands.subspan(2))};
        }
        size_t result_count = 0;
        for (ValueId next = module_[region].next; module_[next].opcode == Native::Result; next = module_[next].next) {
            ++result_count;
        }
        return {region, true, get_all(operands.last(result_count))};
    }

    /// The place among a region's operands at which it starts, or the end of them.
    size_t entry_of(const ir::Instruction& region) const {
        if (region.opcode == Native::If) {
            return get(region.operands[0])[0] != 0 ? 1 : 2;
        }
        if (region.opcode != Native::Switch) {
            return 0;
        }
        size_t entry = region.operands.size();
        for (size_t index = 1; index < region.operands.size(); ++index) {
            const ir::Operand label = region.operands[index];
            if (label.is_value() && get(label)[0] == get(region.operands[0])[0]) {
                return index;
            }
            entry = label.kind == ir::OperandKind::Literal ? index : entry;
        }
        return entry;
    }

    Jump run_region(ValueId id) {
        const ir::Instruction& region = module_[id];
        Jump last = {id, false, {}};
        for (size_t part = entry_of(region); part < region.operands.size() && last.region == id && !last.is_exit;) {
            if (region.operands[part].kind == ir::OperandKind::Block) {
                last = run_block(region.operands[part].block(), last.values);
            }
            part = region.opcode == Native::Loop && part == ir::LoopStep ? size_t{ir::LoopCondition} : part + 1;
        }
        return last;
    }

    uint32_t& cell(ir::Operand pointer, uint32_t component) {
        return memory_[get(pointer)[0]].at(get(pointer)[1] + component);
    }

    Value evaluate_native(const ir::Instruction& instruction) {
        const ir::Operands operands = instruction.operands;
        switch (instruction.opcode.as_native()) {
            case Native::Alias:
                return get(operands[0]);
            case Native::Call:
                return call(operands[0].function(), get_all(operands.subspan(1)));
            case Native::Declare:
                memory_[operands[0].word] = undefined;
                return {};
            default:
                throw std::runtime_error("cannot interpret " + std::string(ir::name_of(instruction.opcode)));
        }
    }

    Value evaluate(const ir::Instruction& instruction) {
        const ir::Operands operands = instruction.operands;
        Value result = {};
        switch (instruction.opcode.as_spirv()) {
            case Op::Nop:
                return evaluate_native(instruction);
            case Op::Undef:
                return undefined;
            case Op::AccessChain:
                return {get(operands[0])[0], get(operands[1])[0]};
            case Op::Store:
                for (uint32_t component = 0; component < count_of(operands[1]); ++component) {
                    cell(operands[0], component) = get(operands[1])[component];
                }
                return {};
            case Op::CompositeConstruct:
                return construct(operands);
            case Op::CompositeExtract:
                return {get(operands[0])[operands[1].word]};
            case Op::CompositeInsert:
                result = get(operands[1]);
                result[operands[2].word] = get(operands[0])[0];
                return result;
            default:
                for (uint32_t component = 0; component < module_.types[instruction.type].count; ++component) {
                    result[component] = evaluate_component(instruction, component);
                }
                return result;
        }
    }

    uint32_t evaluate_component(const ir::Instruction& instruction, uint32_t component) {
        const ir::Operands operands = instruction.operands;
        if (instruction.opcode == Op::Load) {
            return cell(operands[0], component);
        }
        if (instruction.opcode == Op::Select) {
            return get(operands[get(operands[0])[count_of(operands[0]) == 1 ? 0 : component] != 0 ? 1 : 2])[component];
        }
        if (instruction.opcode == Op::VectorShuffle) {
            const uint32_t index = operands[2 + component].word;
            const uint32_t first_count = count_of(operands[0]);
            return index < first_count ? get(operands[0])[index] : get(operands[1])[index - first_count];
        }
        const uint32_t left = get(operands[0])[component];
        if (instruction.opcode == Op::SMod && module_.source.language == spirv::SourceLanguage::GLSL &&
            static_cast<int32_t>(left) < 0) {
            throw std::runtime_error("'%' of a negative number is undefined");
        }
        return compute(instruction.opcode.as_spirv(), left, get(operands.back())[component]);
    }

    const ir::Module& module_;
    uint32_t steps_left_;
    std::vector<Value> values_;
    std::vector<Value> memory_;  ///< By variable.
};

}  // namespace

std::optional<Outcome> interpret(const ir::Module& module, uint32_t step_limit) {
    try {
        return Interpreter(module, step_limit).run();
    } catch (const OutOfSteps&) {
        return std::nullopt;
    }
}

}  // namespace sheen::testing
