#include "passes/legalize/buffer_atomic_counters.h"

#include <algorithm>

#include "base/sort.h"
#include "diag/diagnostics.h"
#include "passes/legalize/global_variables.h"
#include "passes/legalize/pointer_uses.h"

namespace sheen::passes {
namespace {

using ir::TypeId;
using ir::ValueId;
using spirv::Decoration;
using spirv::MemorySemantics;
using spirv::Op;
using spirv::StorageClass;

constexpr uint32_t counter_size = 4;

/// Where a counter has gone.
struct Home {
    ValueId buffer;
    uint32_t member = 0;
};

uint32_t binding_of(const ir::Module& module, ValueId counter) {
    return decoration_number(module, counter, Decoration::Binding).value_or(0);
}

uint32_t offset_of(const ir::Module& module, ValueId counter) {
    return decoration_number(module, counter, Decoration::Offset).value_or(0);
}

/// The type with the strides of counters that lie side by side. `size` becomes its size.
TypeId pack_counters(ir::Module& module, TypeId id, uint32_t& size) {
    const ir::Type type = module.types[id];
    if (type.kind != ir::TypeKind::Array) {
        size = counter_size;
        return id;
    }
    const TypeId element = pack_counters(module, type.element, size);
    const uint32_t stride = size;
    size *= known_length(module, id).value_or(1);
    return module.types.array(element, type.length, stride);
}

/// The counters share a binding.
void add_buffer(ir::Module& module, std::span<const ValueId> counters, std::span<Home> homes, std::string_view stem) {
    const std::span<ir::Member> members = module.arena.make_array<ir::Member>(counters.size());
    for (size_t index = 0; index < counters.size(); ++index) {
        const ValueId counter = counters[index];
        uint32_t size = 0;
        const TypeId type = pack_counters(module, pointee_of(module, counter), size);
        members[index] = {{declared_name(module, counter)}, type, offset_of(module, counter)};
    }
    const uint32_t binding = binding_of(module, counters[0]);
    const std::string_view name = diag::format_text(module.arena, "{}_{}", stem, binding);
    const TypeId type =
        module.types.structure(module.arena.make(ir::Struct{name, members, ir::StructRole::BufferBlock}));
    const ValueId buffer = add_global_variable(module, StorageClass::StorageBuffer, type, "", module.span(counters[0]));
    set_decoration(module, buffer, Decoration::Binding, binding);
    for (uint32_t index = 0; index < counters.size(); ++index) {
        homes[counters[index].index()] = {buffer, index};
    }
}

void move_counters(ir::Module& module, std::span<ValueId> counters, std::string_view stem) {
    sort_by(counters,
            [&](ValueId counter) { return std::pair(binding_of(module, counter), offset_of(module, counter)); });
    const std::span<Home> homes = module.arena.make_array<Home>(module.value_count());
    size_t first = 0;
    for (size_t end = 1; end <= counters.size(); ++end) {
        if (end == counters.size() || binding_of(module, counters[end]) != binding_of(module, counters[first])) {
            add_buffer(module, counters.subspan(first, end - first), homes, stem);
            first = end;
        }
    }
    ir::Builder builder(module);
    for (const PointerUse& use : find_pointer_uses(module, counters)) {
        const Home& home = homes[use.variable.index()];
        build_before(builder, use.user);
        const ValueId member = builder.access(home.buffer, builder.int_constant(static_cast<int32_t>(home.member)));
        const ValueId pointer = follow_steps(builder, member, use.steps);
        module[use.user].operands[use.operand] = pointer;
    }
    remove_variables(module, counters);
}

/// A barrier that ordered counters now has to order buffers.
void widen_barriers(ir::Module& module) {
    constexpr auto counter_memory = static_cast<uint32_t>(MemorySemantics::AtomicCounterMemory);
    constexpr auto buffer_memory = static_cast<uint32_t>(MemorySemantics::UniformMemory);
    for (uint32_t index = 0; index < module.value_count(); ++index) {
        const ir::Instruction& barrier = module[ValueId(index)];
        if (barrier.opcode != Op::MemoryBarrier && barrier.opcode != Op::ControlBarrier) {
            continue;
        }
        ir::Operand& semantics = barrier.operands.back();
        const uint64_t bits = module.is_constant(semantics.value()) ? module.scalar(semantics.value()).bits : 0;
        if ((bits & counter_memory) != 0) {
            semantics =
                ir::Builder(module).uint_constant((static_cast<uint32_t>(bits) & ~counter_memory) | buffer_memory);
        }
    }
}

}  // namespace

void buffer_atomic_counters(ir::Module& module, std::string_view stem) {
    const std::span<ValueId> counters = module.arena.copy(globals_in(module, StorageClass::AtomicCounter));
    if (!counters.empty()) {
        move_counters(module, counters, stem);
        std::erase(module.capabilities, spirv::Capability::AtomicStorage);
        std::erase(module.capabilities, spirv::Capability::AtomicStorageOps);
    }
    widen_barriers(module);
}

}  // namespace sheen::passes
