#include <algorithm>

#include "base/fixed_text.h"
#include "write/glsl/calls.h"
#include "write/glsl/features.h"
#include "write/glsl/spelling.h"
#include "write/glsl/state.h"

// Atomic functions, barriers and clocks (GLSL 4.60, sections 8.10 to 8.12, 8.16 and 8.17).

namespace sheen::write::glsl {
namespace {

using ir::ValueId;
using spirv::MemorySemantics;
using spirv::Op;
using spirv::Scope;

struct AtomicRow {
    Op opcode;
    FixedText<9> operation;  ///< The end of the function's name.
    FixedText<2> constant;   ///< Its argument, where the instruction has none.
};

constexpr AtomicRow atomic_rows[] = {
    {Op::AtomicLoad, "Add", "0"},
    {Op::AtomicStore, "Exchange", ""},
    {Op::AtomicExchange, "Exchange", ""},
    {Op::AtomicCompareExchange, "CompSwap", ""},
    {Op::AtomicIIncrement, "Add", "1"},
    {Op::AtomicIDecrement, "Add", "-1"},
    {Op::AtomicIAdd, "Add", ""},
    {Op::AtomicFAddEXT, "Add", ""},
    {Op::AtomicISub, "Subtract", ""},
    {Op::AtomicSMin, "Min", ""},
    {Op::AtomicUMin, "Min", ""},
    {Op::AtomicSMax, "Max", ""},
    {Op::AtomicUMax, "Max", ""},
    {Op::AtomicAnd, "And", ""},
    {Op::AtomicOr, "Or", ""},
    {Op::AtomicXor, "Xor", ""},
};

constexpr MemorySemantics orderings = MemorySemantics::Acquire | MemorySemantics::Release |
                                      MemorySemantics::AcquireRelease | MemorySemantics::SequentiallyConsistent;

template <typename Enum>
Enum enumerant_of(Context& context, ir::Operand operand) {
    if (context.module[operand.value()].opcode != ir::Native::Constant) {
        refuse(context, "scopes and memory semantics that are not constant");
        return {};
    }
    return static_cast<Enum>(context.module.scalar(operand.value()).bits);
}

void add_values(CallWriter& call, const ir::Instruction& instruction) {
    if (instruction.opcode == Op::AtomicCompareExchange) {
        call.add(instruction.operands[5].value()).add(instruction.operands[4].value());
    } else {
        call.add(instruction.operands.subspan(3));
    }
}

void write_counter_call(Context& context, const ir::Instruction& instruction, const AtomicRow& row) {
    const ValueId counter = instruction.operands[0].value();
    if (row.opcode == Op::AtomicLoad || row.opcode == Op::AtomicIIncrement) {
        CallWriter(context, row.opcode == Op::AtomicLoad ? "atomicCounter" : "atomicCounterIncrement")
            .add(counter)
            .close();
    } else if (row.opcode == Op::AtomicIDecrement) {
        // It alone returns the value that it leaves behind.
        context.out << '(';
        CallWriter(context, "atomicCounterDecrement").add(counter).close();
        context.out << " + 1u)";
    } else {
        const bool is_extension = !is_core(context.target, Feature::CounterOperations);
        require(context, Feature::CounterOperations);
        CallWriter call(context, diag::format_text(context.arena, "atomicCounter{}{}", row.operation.view(),
                                                   is_extension ? "ARB" : ""));
        add_values(call.add(counter), instruction);
        call.close();
    }
}

void check_atomic(Context& context, const AtomicRow& row, const ir::Type& pointer) {
    const ScalarKind kind = context.module.types[pointer.element].scalar;
    const bool is_image = pointer.storage == spirv::StorageClass::Image;
    const bool is_signed = row.opcode == Op::AtomicSMin || row.opcode == Op::AtomicSMax;
    const bool is_unsigned = row.opcode == Op::AtomicUMin || row.opcode == Op::AtomicUMax;
    require(context, is_image ? Feature::ImageAtomics : Feature::Always);
    if (is_float(kind) && !(is_image && row.opcode == Op::AtomicExchange)) {
        require(context, Feature::FloatAtomics);
    } else if (bit_width(kind) == 64) {
        require(context, Feature::Int64Atomics);
    }
    if (bit_width(kind) < 32 || row.opcode == Op::AtomicISub || (is_signed_integer(kind) ? is_unsigned : is_signed)) {
        refuse(context, "this atomic operation on this type");
    }
}

void write_atomic(Context& context, const ir::Instruction& instruction, const AtomicRow& row) {
    const ir::Module& module = context.module;
    const ValueId pointer = instruction.operands[0].value();
    if (has_any(enumerant_of<MemorySemantics>(context, instruction.operands[2]), orderings)) {
        refuse(context, "atomic operations that order other accesses");
    }
    if (module.type_of(pointer).storage == spirv::StorageClass::AtomicCounter) {
        write_counter_call(context, instruction, row);
        return;
    }
    check_atomic(context, row, module.type_of(pointer));
    const bool is_image = module[pointer].opcode == Op::ImageTexelPointer;
    CallWriter call(
        context, diag::format_text(context.arena, "{}{}", is_image ? "imageAtomic" : "atomic", row.operation.view()));
    if (is_image) {
        const ir::Operands texel = module[pointer].operands;
        call.add(texel.first(module.types[module.type_of(texel[0].value()).element].image.is_multisampled ? 3 : 2));
    } else {
        call.add(pointer);
    }
    add_values(call, instruction);
    if (!row.constant.view().empty()) {
        call.next();
        write_type(context, instruction.type);
        context.out << '(' << row.constant.view() << ')';
    }
    call.close();
}

/// The narrowest function that orders at least this memory.
std::string_view memory_barrier_name(Context& context, Scope scope, MemorySemantics semantics) {
    const auto memory =
        static_cast<MemorySemantics>(static_cast<uint32_t>(semantics) & ~static_cast<uint32_t>(orderings));
    std::string_view kind;
    if (memory == MemorySemantics::UniformMemory) {
        kind = "Buffer";
    } else if (memory == MemorySemantics::ImageMemory) {
        kind = "Image";
    } else if (memory == MemorySemantics::WorkgroupMemory && context.state.model == spirv::ExecutionModel::GLCompute) {
        kind = "Shared";
    } else if (memory == MemorySemantics::AtomicCounterMemory && scope != Scope::Subgroup) {
        kind = "AtomicCounter";
    }
    if (scope == Scope::Subgroup) {
        require(context, Feature::SubgroupBasic);
        return diag::format_text(context.arena, "subgroupMemoryBarrier{}", kind);
    }
    if (kind.empty() && scope == Scope::Workgroup && context.state.model == spirv::ExecutionModel::GLCompute) {
        return "groupMemoryBarrier";
    }
    require(context, Feature::Images, "memoryBarrier");
    return diag::format_text(context.arena, "memoryBarrier{}",
                             is_core(context.target, Feature::MemoryBarriers) ? kind : "");
}

void write_control_barrier(Context& context, ir::Operands operands) {
    constexpr MemorySemantics unordered =
        MemorySemantics::UniformMemory | MemorySemantics::ImageMemory | MemorySemantics::AtomicCounterMemory;
    const bool is_of_subgroup = enumerant_of<Scope>(context, operands[0]) == Scope::Subgroup;
    const auto scope = enumerant_of<Scope>(context, operands[1]);
    const auto semantics = enumerant_of<MemorySemantics>(context, operands[2]);
    if (is_of_subgroup ? scope < Scope::Subgroup : has_any(semantics, unordered)) {
        CallWriter(context, memory_barrier_name(context, scope, semantics)).close();
        context.out << ", ";
    }
    require(context, is_of_subgroup ? Feature::SubgroupBasic : Feature::Always);
    CallWriter(context, is_of_subgroup ? "subgroupBarrier" : "barrier").close();
}

void write_clock(Context& context, const ir::Instruction& instruction) {
    const bool is_local = enumerant_of<Scope>(context, instruction.operands[0]) == Scope::Subgroup;
    require(context, is_local ? Feature::Clock : Feature::RealtimeClock);
    context.out << (is_local ? "clock" : "clockRealtime")
                << (context.module.types[instruction.type].count == 2 ? "2x32" : "") << (is_local ? "ARB()" : "EXT()");
}

}  // namespace

bool write_memory_call(Context& context, const ir::Instruction& instruction) {
    const Op op = instruction.opcode.as_spirv();
    const AtomicRow* row = std::find_if(std::begin(atomic_rows), std::end(atomic_rows),
                                        [&](const AtomicRow& other) { return other.opcode == op; });
    if (row != std::end(atomic_rows)) {
        write_atomic(context, instruction, *row);
    } else if (op == Op::ControlBarrier) {
        write_control_barrier(context, instruction.operands);
    } else if (op == Op::MemoryBarrier) {
        const auto scope = enumerant_of<Scope>(context, instruction.operands[0]);
        CallWriter(context,
                   memory_barrier_name(context, scope, enumerant_of<MemorySemantics>(context, instruction.operands[1])))
            .close();
    } else if (op == Op::ReadClockKHR) {
        write_clock(context, instruction);
    } else {
        return false;
    }
    return true;
}

}  // namespace sheen::write::glsl
