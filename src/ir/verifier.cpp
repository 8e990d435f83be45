#include "ir/verifier.h"

#include <cstdio>
#include <cstdlib>
#include <vector>

#include "ir/module.h"

namespace sheen::ir {
namespace {

using spirv::Op;

class Verifier {
public:
    explicit Verifier(const Module& module)
        : module_(module),
          is_open_(module.block_count()),
          is_defined_(module.value_count()),
          parts_(module.value_count()) {}

    std::string verify() {
        visit_block(module_.globals);
        for (uint32_t index = 0; index < module_.function_count(); ++index) {
            function_ = &module_[FunctionId(index)];
            visit_block(function_->variables);
            visit_code(function_->body);
            is_open_[function_->variables.index()] = false;
            is_open_[function_->body.index()] = false;
        }
        return problem_;
    }

private:
    void expect(bool holds, ValueId id, const char* rule) {
        if (holds || !problem_.empty()) {
            return;
        }
        problem_ = id ? name_of(module_[id].opcode) : "A block";
        problem_ += ' ';
        problem_ += rule;
    }

    bool is_visible(ValueId id) const {
        if (!id) {
            return false;
        }
        const BlockId block = module_[id].block;
        return module_.is_constant(id) || (block && is_open_[block.index()] && is_defined_[id.index()]);
    }

    /// Leaves the block's values visible.
    void visit_block(BlockId block) {
        is_open_[block.index()] = true;
        ValueId previous;
        for (const ValueId id : InstructionsOf(module_, block)) {
            const Instruction& instruction = module_[id];
            expect(instruction.block == block && instruction.previous == previous, id, "is linked wrongly");
            visit_instruction(id);
            previous = id;
        }
        expect(module_[block].last == previous, {}, "is linked wrongly");
    }

    void visit_code(BlockId block) {
        visit_block(block);
        const ValueId last = module_[block].last;
        expect(last && effects_of(module_[last].opcode).has(Effect::Terminates), {}, "lacks a terminator");
    }

    void visit_instruction(ValueId id) {
        const Instruction& instruction = module_[id];
        const Effects effects = effects_of(instruction.opcode);
        expect(!effects.has(Effect::Terminates) || !instruction.next, id, "is not the last in its block");
        expect(module_.may_have({instruction.opcode}), id, "has an opcode that the module does not know of");
        for (const Operand& operand : instruction.operands) {
            expect(!operand.is_value() || is_visible(operand.value()), id, "uses a value that is not visible");
        }
        is_defined_[id.index()] = true;
        if (!problem_.empty()) {
            return;
        }
        if (effects.has(Effect::Region)) {
            visit_region(id);
        } else if (instruction.opcode.is_spirv()) {
            check_leaf(id);
        } else {
            check_native(id);
        }
    }

    void visit_region(ValueId id) {
        const Operands operands = module_[id].operands;
        const bool is_loop = module_[id].opcode == Native::Loop;
        for (uint32_t index = 0; index < operands.size(); ++index) {
            if (operands[index].kind == OperandKind::Block) {
                parts_[id.index()] = index;
                visit_code(operands[index].block());
                is_open_[operands[index].word] = is_loop && index < LoopBody;
            }
        }
        parts_[id.index()] = {};
        if (is_loop) {
            is_open_[operands[LoopInit].word] = false;
            is_open_[operands[LoopCondition].word] = false;
        }
    }

    void check_leaf(ValueId id) {
        const Instruction& instruction = module_[id];
        const Operands operands = instruction.operands;
        switch (instruction.opcode.as_spirv()) {
            case Op::Load:
                expect(points_to(operands[0], instruction.type), id, "differs from its pointer's type");
                break;
            case Op::Store:
                expect(points_to(operands[0], module_[operands[1].value()].type), id,
                       "differs from its pointer's type");
                break;
            case Op::Return:
                expect(module_.types[function_->result].kind == TypeKind::Void, id, "lacks a value");
                break;
            case Op::ReturnValue:
                expect(module_[operands[0].value()].type == function_->result, id, "differs from its function's type");
                break;
            default:
                break;
        }
    }

    void check_native(ValueId id) {
        const Operands operands = module_[id].operands;
        switch (module_[id].opcode.as_native()) {
            case Native::Call: {
                const ValueId first = module_[module_[operands[0].function()].body].first;
                expect(pass(operands.subspan(1), first, Native::Parameter, id).empty(), id, "passes too many values");
                break;
            }
            case Native::Exit:
            case Native::Next:
            case Native::NextIf:
                check_jump(id);
                break;
            default:
                break;
        }
    }

    void check_jump(ValueId id) {
        const Opcode opcode = module_[id].opcode;
        const ValueId region = module_[id].operands[0].value();
        if (!parts_[region.index()]) {
            expect(false, id, "names a region that it is not in");
            return;
        }
        Operands values = module_[id].operands.subspan(opcode == Native::NextIf ? 2 : 1);
        if (opcode != Native::Exit) {
            const uint32_t part = *parts_[region.index()];
            const bool is_in_head = module_[region].opcode == Native::Loop && part < LoopBody;
            expect(!is_in_head || module_[id].block == module_[region].operands[part].block(), id,
                   "skips the rest of a loop's init or condition");
            const BlockId next = next_block(region);
            expect(static_cast<bool>(next), id, "has no block to go on to");
            values = pass(values, next ? module_[next].first : ValueId(), Native::Parameter, id);
        }
        if (opcode != Native::Next) {
            values = pass(values, module_[region].next, Native::Result, id);
        }
        expect(values.empty(), id, "passes too many values");
    }

    BlockId next_block(ValueId region) const {
        const Operands operands = module_[region].operands;
        const uint32_t part = *parts_[region.index()];
        if (module_[region].opcode == Native::Loop && part == LoopStep) {
            return operands[LoopCondition].block();
        }
        for (const Operand& operand : operands.subspan(part + 1)) {
            if (operand.kind == OperandKind::Block && module_[region].opcode != Native::If) {
                return operand.block();
            }
        }
        return {};
    }

    /// Matches values with the run of `kind` instructions from `receiver` on, and returns those left over.
    Operands pass(Operands values, ValueId receiver, Native kind, ValueId id) {
        for (; receiver && module_[receiver].opcode == kind; receiver = module_[receiver].next) {
            if (values.empty()) {
                expect(false, id, "passes too few values");
                break;
            }
            expect(module_[values[0].value()].type == module_[receiver].type, id, "passes a value of another type");
            values = values.subspan(1);
        }
        return values;
    }

    bool points_to(Operand pointer, TypeId target) const {
        const Type& type = module_.type_of(pointer.value());
        return type.kind == TypeKind::Pointer && type.element == target;
    }

    const Module& module_;
    const Function* function_ = nullptr;
    std::vector<bool> is_open_;          ///< By block: its values are visible.
    std::vector<bool> is_defined_;       ///< By value.
    std::vector<OptionalNumber> parts_;  ///< By region: the operand whose block is being visited.
    std::string problem_;
};

}  // namespace

std::string verify(const Module& module) {
    return Verifier(module).verify();
}

void assert_valid([[maybe_unused]] const Module& module) {
#ifndef NDEBUG
    const std::string problem = verify(module);
    if (!problem.empty()) {
        static_cast<void>(std::fprintf(stderr, "invalid IR: %s\n", problem.c_str()));
        std::abort();
    }
#endif
}

}  // namespace sheen::ir
