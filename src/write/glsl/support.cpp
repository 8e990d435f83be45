#include "write/glsl/support.h"

#include <algorithm>
#include <array>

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

void note_pointer(Context& context, ValueId id, ValueId pointer) {
    const ir::Module& module = context.module;
    const ir::Instruction& instruction = module[id];
    const ValueId root = passes::root_of(module, pointer);
    Usage& usage = context.state.usage[root.index()];
    usage.first_use = earlier_of(usage.first_use, id);
    if (passes::is_access_chain(instruction.opcode)) {
        const Usage& through_chain = context.state.usage[id.index()];
        usage.first_use = earlier_of(usage.first_use, through_chain.first_use);
        usage.may_be_written |= through_chain.may_be_written;
        context.span = module.span(id);
        check_index(context, instruction, root);
        note_builtin_member(context, instruction, root);
    } else {
        usage.may_be_written = true;
        usage.has_atomic_load_or_store |= instruction.opcode == Op::AtomicLoad || instruction.opcode == Op::AtomicStore;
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

enum class PointerUse : uint8_t { None, LoadsFirst, StoresFirst, Unknown };

/// By `OpcodePlace`.
constexpr auto pointer_uses = [] {
    using text::InstructionKind;
    std::array<PointerUse, ir::OpcodePlace::count> table = {};
    for (size_t place = 0; place < table.size(); ++place) {
        const InstructionKind kind = text::instruction_kinds[place];
        const bool takes_numbers = kind == InstructionKind::Arithmetic || kind == InstructionKind::Part;
        table[place] = takes_numbers ? PointerUse::None : PointerUse::Unknown;
    }
    for (const ir::OpcodePlace opcode : std::initializer_list<ir::OpcodePlace>{
             Native::Variable, Native::Declare, Native::Parameter, Native::If, Native::Loop, Native::Exit, Native::Next,
             Native::NextIf, Op::Return, Op::CompositeConstruct, Op::ImageSampleImplicitLod}) {
        table[opcode.index()] = PointerUse::None;
    }
    table[ir::OpcodePlace(Op::Load).index()] = PointerUse::LoadsFirst;
    table[ir::OpcodePlace(Op::Store).index()] = PointerUse::StoresFirst;
    return table;
}();

PointerUse pointer_use_of(ir::Opcode opcode) {
    return pointer_uses[ir::OpcodePlace(opcode).index()];
}

/// Notes each load and store in the `Usage` of its own pointer, and lists the few instructions that need a closer look.
/// Both lists are made without a branch: an item is always written, and only counted if it belongs there.
std::span<const ValueId> sift_instructions(Context& context, std::span<const Progress> types, bool keeps_all) {
    const ir::Module& module = context.module;
    const uint32_t count = module.value_count();
    const std::span<uint32_t> accesses = context.arena.make_array<uint32_t>(count);
    const std::span<ValueId> kept = context.arena.make_array<ValueId>(count);
    size_t access_count = 0;
    size_t kept_count = 0;
    for (uint32_t index = 0; index < count; ++index) {
        const ir::Instruction& instruction = module[ValueId(index)];
        const PointerUse use = pointer_use_of(instruction.opcode);
        const unsigned is_placed = instruction.block ? 1 : 0;
        const bool is_type_open = types[std::min<size_t>(instruction.type.index(), types.size() - 1)] != Progress::Done;
        accesses[access_count] = index;
        access_count += is_placed & unsigned{use == PointerUse::LoadsFirst || use == PointerUse::StoresFirst};
        kept[kept_count] = ValueId(index);
        kept_count += (is_placed & unsigned{use == PointerUse::Unknown}) | unsigned{is_type_open} | unsigned{keeps_all};
    }
    for (const uint32_t index : accesses.first(access_count)) {
        const ir::Instruction& access = module[ValueId(index)];
        Usage& usage = context.state.usage[access.operands[0].word];
        usage.first_use = earlier_of(usage.first_use, ValueId(index));
        usage.may_be_written |= access.opcode == Op::Store;
    }
    return kept.first(kept_count);
}

void note_pointers(Context& context, ValueId id) {
    const ir::Instruction& instruction = context.module[id];
    const bool is_chain = passes::is_access_chain(instruction.opcode);
    for (const ir::Operand& operand : is_chain ? instruction.operands.first(1) : instruction.operands) {
        if (operand.is_value() && is_global_pointer(context.module, operand.value())) {
            note_pointer(context, id, operand.value());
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
        if (pointer_use_of(instruction.opcode) == PointerUse::Unknown) {
            note_pointers(context, id);
        }
        if (!array_types.empty()) {
            context.span = module.span(id);
            check_essl100(context, instruction, array_types);
        }
    }
}

}  // namespace sheen::write::glsl
