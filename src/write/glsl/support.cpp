#include "write/glsl/support.h"

#include <algorithm>

#include "ir/opcode_table.h"
#include "passes/analysis/sieve_list.h"
#include "passes/analysis/walk.h"
#include "passes/legalize/rewriting.h"
#include "passes/legalize/split_array_copies.h"
#include "write/glsl/features.h"
#include "write/glsl/state.h"
#include "write/glsl/types.h"
#include "write/text/foreign_features.h"
#include "write/text/instruction_kinds.h"

namespace sheen::write::glsl {
namespace {

using ir::Native;
using ir::TypeKind;
using ir::ValueId;
using spirv::ExecutionModel;
using spirv::Op;
using spirv::StorageClass;

void check_stage(Context& context) {
    switch (context.state.model) {
        case ExecutionModel::Vertex:
        case ExecutionModel::Fragment:
            break;
        case ExecutionModel::Geometry:
            require(context, Feature::GeometryStage);
            break;
        case ExecutionModel::TessellationControl:
        case ExecutionModel::TessellationEvaluation:
            require(context, Feature::TessellationStage);
            break;
        case ExecutionModel::GLCompute:
            require(context, Feature::ComputeStage);
            break;
        case ExecutionModel::TaskEXT:
        case ExecutionModel::MeshEXT:
            refuse(context, "task and mesh shaders");
            break;
        default:
            refuse(context, "ray tracing shaders");
            break;
    }
}

/// Only a lifted module can have one.
void check_attributes(Context& context) {
    const ir::Module& module = context.module;
    const bool is_vertex = context.state.model == ExecutionModel::Vertex;
    if (!is_vertex && context.state.model != ExecutionModel::Fragment) {
        return;
    }
    for (const ValueId id : ir::InstructionsOf(module, module.globals)) {
        if (passes::is_global_variable(module, id, is_vertex ? StorageClass::Input : StorageClass::Output) &&
            module.types[passes::innermost_content(module, id)].kind == TypeKind::Struct &&
            !passes::is_builtin_variable(module, id)) {
            refuse(context, is_vertex ? "vertex inputs that are structs" : "fragment outputs that are structs");
        }
    }
}

void check_index(Context& context, const ir::Instruction& chain, ValueId root) {
    const ir::Module& module = context.module;
    const auto is_computed = [&](const ir::Operand& step) {
        return module[step.value()].block && module[step.value()].block != module.globals;
    };
    // ESSL 1.00 has rules of its own, which allow a loop's counter.
    if (is_essl100(context.target) || std::ranges::none_of(chain.operands.subspan(1), is_computed)) {
        return;
    }
    const ir::Type& pointer = module.type_of(chain.operands[0].value());
    ir::TypeId type = pointer.element;
    const ir::Type& content = module.types[module.types.innermost_element(type)];
    const bool is_block = content.kind == TypeKind::Struct && content.structure->role != ir::StructRole::Plain;
    const bool is_color = pointer.storage == StorageClass::Output && context.state.model == ExecutionModel::Fragment &&
                          !passes::has_decoration(module.declaration(root), spirv::Decoration::BuiltIn);
    const TypeKind reached = module.types[module.types.innermost_element(module.types[chain.type].element)].kind;
    Feature needed = Feature::Always;
    if (reached == TypeKind::SampledImage || (is_block && pointer.storage == StorageClass::Uniform)) {
        needed = Feature::DynamicResourceIndex;
    } else if (reached == TypeKind::Image || (is_block && pointer.storage == StorageClass::StorageBuffer)) {
        needed = Feature::DynamicStorageIndex;
    } else if (is_color) {
        needed = Feature::DynamicOutputIndex;
    }
    for (const ir::Operand& step : chain.operands.subspan(1)) {
        const bool is_array = module.types[type].kind == TypeKind::Array;
        if (needed == Feature::Always || (!is_array && reached != TypeKind::SampledImage)) {
            return;
        }
        if (is_computed(step)) {
            require(context, needed);
            if (chain.flags.has(ir::Flag::NonUniform)) {
                refuse(context, "'nonuniformEXT'");
            }
        }
        type = module.types.part(type, is_array ? 0 : static_cast<uint32_t>(module.scalar(step.value()).bits));
    }
}

void note_builtin_member(Context& context, const ir::Instruction& chain, ValueId root) {
    const ir::Module& module = context.module;
    const ir::Struct* block = module.types[passes::innermost_content(module, root)].structure;
    if (block == nullptr || !passes::is_builtin_block(*block)) {
        return;
    }
    const ir::Type& from = module.types[module.type_of(chain.operands[0].value()).element];
    const size_t position = from.kind == TypeKind::Array ? 2 : 1;
    if (module.types[module.types.innermost_element(module.type_of(chain.operands[0].value()).element)].structure !=
            block ||
        chain.operands.size() <= position) {
        return;
    }
    const uint64_t member = module.scalar(chain.operands[position].value()).bits;
    Usage& usage = context.state.usage[root.index()];
    usage.members |= 1U << (member % 32);
    const bool has_constant_index =
        chain.operands.size() > position + 1 && module.is_constant(chain.operands[position + 1].value());
    usage.needs_sizes =
        usage.needs_sizes || (module.types[block->members[member].type].kind == TypeKind::Array && !has_constant_index);
}

bool is_global_pointer(const ir::Module& module, ValueId value) {
    return module[value].type && module.type_of(value).kind == TypeKind::Pointer &&
           module.type_of(passes::root_of(module, value)).storage != StorageClass::Function;
}

ValueId earlier_of(ValueId one, ValueId other) {
    return ValueId(std::min(one.index(), other.index()));
}

/// Whether every variable index that Vulkan allows without `nonuniformEXT` is allowed.
bool has_dynamic_indices(GlslTarget target) {
    return is_core(target, Feature::DynamicResourceIndex) && is_core(target, Feature::DynamicStorageIndex) &&
           is_core(target, Feature::DynamicOutputIndex);
}

/// The loads and stores through it must have been noted in its own `Usage`.
void note_chain(Context& context, ValueId id, bool checks_index) {
    const ir::Module& module = context.module;
    const ir::Instruction& chain = module[id];
    const ValueId root = passes::root_of(module, chain.operands[0].value());
    Usage& usage = context.state.usage[root.index()];
    const Usage& through_chain = context.state.usage[id.index()];
    usage.first_use = earlier_of(earlier_of(usage.first_use, id), through_chain.first_use);
    usage.may_be_written |= through_chain.may_be_written;
    if ((checks_index || chain.flags.has(ir::Flag::NonUniform)) && is_global_pointer(module, root)) {
        context.span = module.span(id);
        check_index(context, chain, root);
    }
    const StorageClass storage = module.type_of(root).storage;
    if (storage == StorageClass::Input || storage == StorageClass::Output) {
        note_builtin_member(context, chain, root);
    }
}

/// An array may only be named: to be indexed, or to be passed on.
[[gnu::cold]] void check_essl100(Context& context, const ir::Instruction& instruction,
                                 std::span<const bool> array_types) {
    const ir::Module& module = context.module;
    const Op op = instruction.opcode.as_spirv();
    if (op >= Op::ShiftRightLogical && op <= Op::Not) {
        require(context, Feature::BitOperators);
    } else if (instruction.opcode == Native::Switch) {
        require(context, Feature::Switch);
    }
    const bool only_names = op == Op::CompositeExtract || instruction.opcode == Native::Call ||
                            (op == Op::Store && module[instruction.operands[1].value()].opcode == Native::Parameter);
    for (const ir::Operand& operand : instruction.operands) {
        if (!operand.is_value() || !module[operand.value()].type ||
            !array_types[module[operand.value()].type.index()]) {
            continue;
        }
        const ir::Opcode source = module[operand.value()].opcode;
        if (!only_names || (source != Op::Load && source != Op::CompositeExtract && source != Native::Parameter)) {
            require(context, Feature::ArrayValues);
        }
    }
}

/// How far the first values of a type have been seen to.
enum class Progress : uint8_t { Unmet, Listed, Done };

void note_type(Context& context, ValueId id, Progress& progress) {
    const ir::Instruction& instruction = context.module[id];
    const ir::Type& type = context.module.types[instruction.type];
    if (progress == Progress::Unmet && type.count == 0) {
        context.state.first_of_types.push_back(context.arena, id);
    }
    progress = Progress::Listed;
    if (type.count == 0 || instruction.block) {
        context.span = context.module.span(id);
        require_components(context, type);
        progress = Progress::Done;
    }
}

/// By type, and last for an instruction without one. Most types need nothing, and are done from the start.
std::span<Progress> initial_progress(Context& context) {
    const ir::Types& types = context.module.types;
    const std::span<Progress> progress = context.arena.make_array<Progress>(types.size() + 1, Progress::Done);
    for (uint32_t index = 0; index < types.size(); ++index) {
        const ir::TypeId id(index);
        const ir::Type& type = types[id];
        const ir::TypeId contents[] = {id, type.element};
        const bool leads_on = types[contents[type.kind == TypeKind::Pointer ? 1 : 0]].is_aggregate();
        progress[index] = !has_components(context, type) || leads_on ? Progress::Unmet : Progress::Done;
    }
    return progress;
}

enum class PointerUse : uint8_t { Unknown, None, Access };

constexpr ir::OpcodeTable<PointerUse> listed_uses = {
    {Op::Load, Op::Store, PointerUse::Access},
    {Op::CompositeConstruct, PointerUse::None},
    {Op::ImageSampleImplicitLod, PointerUse::None},
    {Op::Return, PointerUse::None},
    {Native::Variable, Native::Parameter, PointerUse::None},
    {Native::If, Native::NextIf, PointerUse::None},
};

constexpr ir::OpcodeTable<PointerUse> pointer_uses =
    listed_uses.with(PointerUse::None, text::instruction_kinds, text::InstructionKind::Arithmetic)
        .with(PointerUse::None, text::instruction_kinds, text::InstructionKind::Part);

/// Notes each load and store in the `Usage` of its own pointer, and lists the few instructions that need a closer look.
std::span<const ValueId> sift_instructions(Context& context, std::span<const Progress> types, bool keeps_all) {
    const ir::Module& module = context.module;
    const uint32_t count = module.value_count();
    passes::SieveList accesses(context.arena, count);
    passes::SieveList kept(context.arena, count);
    for (uint32_t index = 0; index < count; ++index) {
        const ir::Instruction& instruction = module[ValueId(index)];
        const PointerUse use = pointer_uses[instruction.opcode];
        const unsigned is_placed = instruction.block ? 1 : 0;
        const bool is_type_open = types[std::min<size_t>(instruction.type.index(), types.size() - 1)] != Progress::Done;
        accesses.add_if((is_placed & unsigned{use == PointerUse::Access}) != 0, ValueId(index));
        kept.add_if(
            ((is_placed & unsigned{use == PointerUse::Unknown}) | unsigned{is_type_open} | unsigned{keeps_all}) != 0,
            ValueId(index));
    }
    for (const ValueId id : accesses.span()) {
        const ir::Instruction& access = module[id];
        Usage& usage = context.state.usage[access.operands[0].word];
        usage.first_use = earlier_of(usage.first_use, id);
        usage.may_be_written |= access.opcode == Op::Store;
    }
    return kept.span();
}

/// For an instruction that is no load, store or chain.
void note_pointers(Context& context, ValueId id) {
    const ir::Instruction& instruction = context.module[id];
    for (const ir::Operand& operand : instruction.operands) {
        if (operand.is_value() && is_global_pointer(context.module, operand.value())) {
            Usage& usage = context.state.usage[passes::root_of(context.module, operand.value()).index()];
            usage.first_use = earlier_of(usage.first_use, id);
            usage.may_be_written = true;
            usage.has_atomic_load_or_store |=
                instruction.opcode == Op::AtomicLoad || instruction.opcode == Op::AtomicStore;
        }
    }
}

}  // namespace

void check_module(Context& context) {
    const ir::Module& module = context.module;
    context.point_at_entry();
    check_stage(context);
    if (context.diagnostics.has_errors()) {
        return;
    }
    check_attributes(context);
    for (const text::Fault& fault : text::find_foreign_features(module, context.arena)) {
        context.span = fault.span;
        refuse(context, fault.feature);
    }
}

void survey_functions(Context& context) {
    const ir::Module& module = context.module;
    context.state.usage = context.arena.make_array<Usage>(module.value_count());
    const std::span<const bool> array_types =
        is_essl100(context.target) ? passes::find_array_types(module.types, context.arena) : std::span<const bool>();
    const std::span<Progress> types = initial_progress(context);
    const bool checks_indices = !has_dynamic_indices(context.target);
    context.state.first_of_types.reserve(context.arena, types.size());
    for (const ValueId id : sift_instructions(context, types, !array_types.empty())) {
        const ir::Instruction& instruction = module[id];
        if (!instruction.block && instruction.opcode != Native::ConstantComposite) {
            continue;
        }
        if (instruction.type && types[instruction.type.index()] != Progress::Done) {
            note_type(context, id, types[instruction.type.index()]);
        }
        if (!instruction.block || instruction.opcode == Native::Variable) {
            continue;
        }
        if (passes::is_access_chain(instruction.opcode)) {
            note_chain(context, id, checks_indices);
        } else if (pointer_uses[instruction.opcode] == PointerUse::Unknown) {
            note_pointers(context, id);
        }
        if (!array_types.empty()) {
            context.span = module.span(id);
            check_essl100(context, instruction, array_types);
        }
    }
}

}  // namespace sheen::write::glsl
