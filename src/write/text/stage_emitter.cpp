#include "write/text/stage_emitter.h"

#include <algorithm>

#include "passes/analysis/find_instructions.h"
#include "passes/legalize/bind_resource_parameters.h"
#include "passes/legalize/emulate_functions.h"
#include "passes/legalize/erase_layouts.h"
#include "passes/legalize/expand_aggregates.h"
#include "passes/legalize/expand_components.h"
#include "passes/legalize/expand_inserts.h"
#include "passes/legalize/expand_pairs.h"
#include "passes/legalize/fetch_subpass_inputs.h"
#include "passes/legalize/fit_buffers.h"
#include "passes/legalize/fix_constants.h"
#include "passes/legalize/flatten_jumps.h"
#include "passes/legalize/infer_image_access.h"
#include "passes/legalize/join_barriers.h"
#include "passes/legalize/keep_sample_rate.h"
#include "passes/legalize/match_signs.h"
#include "passes/legalize/pointer_uses.h"
#include "passes/legalize/private_copies.h"
#include "passes/legalize/remove_unused_values.h"
#include "passes/legalize/resolve_aliases.h"
#include "passes/legalize/rewriting.h"
#include "passes/legalize/spill_block_values.h"
#include "write/text/discards.h"
#include "write/text/expressions.h"
#include "write/text/foreign_features.h"
#include "write/text/operators.h"
#include "write/text/tidy.h"

namespace sheen::write::text {
namespace {

using ir::ValueId;
using spirv::Decoration;
using spirv::ExecutionModel;
using spirv::Op;
using spirv::StorageClass;

std::string_view describe_stage(ExecutionModel model) {
    switch (model) {
        case ExecutionModel::Geometry:
            return "geometry shaders";
        case ExecutionModel::TessellationControl:
        case ExecutionModel::TessellationEvaluation:
            return "tessellation shaders";
        case ExecutionModel::TaskEXT:
        case ExecutionModel::MeshEXT:
            return "task and mesh shaders";
        default:
            return "ray tracing shaders";
    }
}

/// These say nothing that these languages need, or are seen to by their writers.
bool is_harmless(spirv::ExecutionMode mode) {
    using enum spirv::ExecutionMode;
    constexpr spirv::ExecutionMode known[] = {
        OriginUpperLeft, OriginLowerLeft, EarlyFragmentTests, DepthReplacing, DepthGreater,
        DepthLess,       DepthUnchanged,  LocalSize,          LocalSizeId,    StencilRefReplacingEXT};
    return std::ranges::count(known, mode) != 0;
}

/// After early tests, Vulkan ignores a depth or a stencil value that the shader writes. The targets forbid them.
void drop_late_outputs(ir::Module& module) {
    for (const spirv::BuiltIn builtin : {spirv::BuiltIn::FragDepth, spirv::BuiltIn::FragStencilRefEXT}) {
        if (const ValueId output = passes::find_builtin(module, StorageClass::Output, builtin).variable) {
            passes::make_private(module, output);
            module.remove(output);
        }
    }
    passes::list_entry_variables(module);
}

/// What a store writes. An initializer that has a null array is a list, from which a member is taken here.
ValueId stored_value(const ir::Module& module, ValueId store) {
    const ValueId value = module[store].operands[1].value();
    const ir::Operands path = module[value].operands;
    if (module[value].opcode != Op::CompositeExtract || path.size() != 2) {
        return value;
    }
    const ir::Instruction& whole = module[path[0].value()];
    const bool is_list = whole.opcode == Op::CompositeConstruct && module.types[whole.type].is_aggregate();
    return is_list ? whole.operands[path[1].word].value() : value;
}

/// Whether another store to the same pointer follows, with no construct between them that might return.
bool is_overwritten(const ir::Module& module, ValueId store) {
    for (ValueId id = module[store].next; id; id = module[id].next) {
        const ir::Instruction& later = module[id];
        if (later.opcode == Op::Store && later.operands[0] == module[store].operands[0]) {
            return true;
        }
        if (std::ranges::count(later.operands, ir::OperandKind::Block, &ir::Operand::kind) != 0) {
            return false;
        }
    }
    return false;
}

/// Where every point is one pixel wide, a shader that asks for just that needs no output for it.
void drop_unit_point_size(ir::Module& module) {
    const ValueId output = passes::find_builtin(module, StorageClass::Output, spirv::BuiltIn::PointSize).variable;
    const auto keeps_one = [&](const passes::PointerUse& use) {
        const ir::Instruction& user = module[use.user];
        if (user.opcode != Op::Store) {
            return user.opcode == Op::Load;
        }
        return is_one(module, stored_value(module, use.user)) || is_overwritten(module, use.user);
    };
    if (output && std::ranges::all_of(passes::find_pointer_uses(module, {&output, 1}), keeps_one)) {
        passes::make_private(module, output);
        module.remove(output);
        passes::list_entry_variables(module);
    }
}

}  // namespace

std::optional<spirv::BuiltIn> StageEmitter::builtin_of(ValueId variable) const {
    const OptionalNumber number = passes::decoration_number(module, variable, Decoration::BuiltIn);
    return number ? std::optional(static_cast<spirv::BuiltIn>(*number)) : std::nullopt;
}

uint32_t StageEmitter::number_on(ValueId variable, Decoration kind) const {
    return passes::decoration_number(module, variable, kind).value_or(0);
}

bool StageEmitter::is_decorated(ValueId variable, Decoration kind) const {
    return passes::is_decorated(module, variable, kind);
}

bool StageEmitter::has_mode(spirv::ExecutionMode mode) const {
    return passes::find_execution_mode(module, mode) != nullptr;
}

bool StageEmitter::spell_exit(Speller& speller, ValueId id) const {
    const bool is_exit = module[id].opcode == Op::Return && speller.function == entry() && !outputs.empty();
    if (is_exit) {
        speller.give_pattern(id, {}, join(arena, {"return ", output_name}));
    }
    return is_exit;
}

void StageEmitter::write_workgroup_size(std::string_view separator) {
    for (const ir::Operand& size : workgroup_size_) {
        out << (&size == workgroup_size_.data() ? "" : separator);
        write_value(*this, size.value());
    }
}

ir::Operands StageEmitter::find_sizes() {
    if (const ValueId specialized = find_workgroup_size(module)) {
        return module[specialized].operands;
    }
    const ir::ExecutionMode* mode = passes::find_execution_mode(module, spirv::ExecutionMode::LocalSizeId);
    mode = mode != nullptr ? mode : passes::find_execution_mode(module, spirv::ExecutionMode::LocalSize);
    const std::span<ir::Operand> sizes = arena.make_array<ir::Operand>(3);
    ir::Builder builder(module);
    for (size_t axis = 0; axis < sizes.size(); ++axis) {
        const ir::Operand size = mode != nullptr ? mode->operands[axis] : ir::literal(1);
        sizes[axis] = size.is_value() ? size.value() : builder.int_constant(static_cast<int32_t>(size.word));
    }
    return sizes;
}

void StageEmitter::check_stage() {
    point_at_entry();
    if (stage() != ExecutionModel::Vertex && stage() != ExecutionModel::Fragment &&
        stage() != ExecutionModel::GLCompute) {
        give_up(describe_stage(stage()));
        return;
    }
    for (const ir::ExecutionMode& mode : module.entry_points.front().modes) {
        if (!is_harmless(mode.mode)) {
            give_up(describe(arena, mode.mode));
        }
    }
    if (inventory.has_shared_memory) {
        check_shared_memory();
    }
    check_features();
}

void StageEmitter::check_shared_memory() {
    for (const ValueId variable : passes::globals_in(module, StorageClass::Workgroup)) {
        span = module.span(variable);
        if (passes::interface_block_of(module, variable) != nullptr || !module[variable].operands.empty()) {
            give_up("blocks and initializers in shared memory");
        }
    }
}

void StageEmitter::fit_samplers() {
    if (!inventory.has_handles) {
        samplings = arena.make_array<passes::Sampling>(module.value_count());
        return;
    }
    samplings = passes::separate_samplers(module, census);
    // What that pass adds is used, and never stored, so it needs no new count.
    const std::span<uint32_t> all_uses = arena.make_array<uint32_t>(module.value_count(), 1);
    std::ranges::copy(uses_, all_uses.begin());
    uses_ = all_uses;
}

void StageEmitter::fit_interface(const Needs& needs) {
    if (inventory.has_storage_images) {
        passes::fetch_subpass_inputs(module);
        passes::resolve_aliases(module);
        inventory = passes::take_inventory(module);
    }
    passes::expand_inserts(module, arena, census);
    passes::resolve_aliases(module);
    uses_ = passes::remove_unused_values(module, arena);
    fit_samplers();
    if (!inventory.has_only_plain_inputs) {
        passes::keep_sample_rate(module);
        passes::take_builtins_from_host(module, needs.host_builtins);
    }
    passes::flatten_interface(module, needs.distances, inventory);
    if (has_mode(spirv::ExecutionMode::EarlyFragmentTests)) {
        drop_late_outputs(module);
    }
    if (needs.has_only_unit_points && !inventory.has_only_plain_outputs) {
        drop_unit_point_size(module);
    }
    if (!inventory.has_only_plain_inputs) {
        passes::narrow_sample_mask(module);
    }
    if (inventory.has_storage_images) {
        passes::infer_image_access(module);
    }
}

void StageEmitter::fit_operations(const Needs& needs) {
    passes::expand_pairs(module);
    passes::resolve_aliases(module);
    passes::match_signs(module);
    matched_count_ = module.value_count();
    passes::emulate_functions(module, {passes::Emulation::NanAwareExtremes, passes::Emulation::Hints}, needs.emulated);
    passes::expand_components(module, needs.has_swizzled_stores);
    passes::resolve_aliases(module);
    if (const ValueId misfit = passes::fit_buffers(module, needs.uniform_buffers, needs.storage_buffers)) {
        span = module.span(misfit);
        give_up("this layout of numbers that do not have 32 bits");
        return;
    }
    passes::erase_layouts(module);
    passes::expand_aggregates(module, false);
    passes::resolve_aliases(module);
    if (!needs.has_memory_barriers) {
        passes::join_barriers(module);
    }
}

void StageEmitter::fit_statements(const Needs& needs) {
    if (needs.replaced_switches) {
        passes::replace_switches(module, *needs.replaced_switches);
    }
    if (passes::has_code_from(module, matched_count_)) {
        passes::match_signs(module, matched_count_);
    }
    passes::expand_operators(module, needs.operators);
    passes::resolve_aliases(module);
    // Without adding code, the passes only drop a hint, or the splat that is the condition of a choice.
    if (passes::has_code_from(module, uses_.size()) ||
        module.may_have({Op::AssumeTrueKHR, Op::ExpectKHR, Op::Select})) {
        uses_ = passes::remove_unused_values(module, arena);
    }
    passes::spill_block_values(module, arena);
    passes::flatten_jumps(module, arena);
    leave_loops_after_discards(module, reached_functions(), arena, needs.discard_flag);
    reuse_stored_values(module, arena, uses_);
    end_with_returns(module, reached_functions());
}

void StageEmitter::run(const Needs& needs) {
    passes::resolve_aliases(module);
    inventory = passes::take_inventory(module);
    check_stage();
    if (!has_failed()) {
        passes::fix_constants(module, passes::Fixing::ArrayLengths, diagnostics);
        passes::bind_all_resource_parameters(module, diagnostics);
    }
    if (has_failed()) {
        return;
    }
    fit_interface(needs);
    prepare_early();
    fit_operations(needs);
    if (has_failed()) {
        return;
    }
    list_resources();
    prepare_globals();
    fit_statements(needs);
    name_structs();
    name_resources();
    list_varyings();
    name_interface();
    assign_slots();
    workgroup_size_ = stage() == ExecutionModel::GLCompute ? find_sizes() : ir::Operands();
    spell_instructions();
    if (has_other_globals) {
        name_other_globals();
    }
    if (!has_failed()) {
        write_declarations();
        out.separate();
        write_helpers();
        write_functions();
        // Constants of WGSL may have added more, and there the order of declarations is free.
        write_helpers();
    }
}

}  // namespace sheen::write::text
