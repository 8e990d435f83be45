#include "passes/legalize/zero_globals.h"

#include <algorithm>

#include "passes/legalize/build_loops.h"
#include "passes/legalize/global_variables.h"
#include "passes/legalize/pointer_uses.h"

namespace sheen::passes {
namespace {

using ir::Native;
using ir::ValueId;
using spirv::BuiltIn;
using spirv::ExecutionModel;
using spirv::MemorySemantics;
using spirv::Op;
using spirv::Scope;
using spirv::StorageClass;

/// What the code does with a variable, or with a member of a block of outputs.
struct Usage {
    ValueId first_use;  ///< In the entry point.
    bool is_first_use_whole = false;
    bool is_used = false;
    bool is_written = false;
    bool is_used_elsewhere = false;  ///< In another function.
};

class GlobalZeroing {
public:
    GlobalZeroing(ir::Module& module, ZeroStyle style, diag::Diagnostics& diagnostics)
        : module_(module),
          builder_(build_at_entry(module)),
          stores_(builder_, style, diagnostics),
          model_(execution_model_of(module)),
          places_(module.arena.make_array<OptionalNumber>(module.value_count())),
          usages_(module.arena.make_array<std::span<Usage>>(module.value_count())) {}

    void run_on_private() {
        survey();
        for (const ValueId variable : globals_in(module_, StorageClass::Private)) {
            zero_private(variable);
        }
    }

    void run() {
        run_on_private();
        ArenaVector<ValueId> shared;
        // The outputs of a mesh shader do not exist until it says how many there are.
        for (const ValueId variable : globals_in(module_, StorageClass::Output)) {
            if (!module_[variable].operands.empty() || model_ == ExecutionModel::MeshEXT ||
                model_ == ExecutionModel::MeshNV) {
                continue;
            }
            if (model_ == ExecutionModel::TessellationControl && !is_arrayed_by_vertex(module_, variable)) {
                shared.push_back(module_.arena, variable);
            } else {
                zero_output(variable);
            }
        }
        for (const ValueId variable : globals_in(module_, StorageClass::Workgroup)) {
            if (usages_[variable.index()][0].is_used) {
                shared.push_back(module_.arena, variable);
            }
        }
        if (!shared.empty()) {
            zero_in_first_invocation(shared.span());
        }
    }

private:
    bool is_output_block(ValueId variable) const {
        return module_.type_of(variable).storage == StorageClass::Output && is_builtin_variable(module_, variable) &&
               interface_block_of(module_, variable) != nullptr;
    }

    void survey() {
        const std::span<const ValueId> code = code_in_order(module_, builder_.function);
        first_call_ = first_exit_ = static_cast<uint32_t>(code.size());
        for (auto place = static_cast<uint32_t>(code.size()); place-- > 0;) {
            const ir::Opcode opcode = module_[code[place]].opcode;
            places_[code[place].index()] = place;
            first_call_ = opcode == Native::Call ? place : first_call_;
            // A function that is called may emit a vertex, too.
            const bool may_emit = opcode == Op::EmitVertex || opcode == Op::EmitStreamVertex ||
                                  (opcode == Native::Call && model_ == ExecutionModel::Geometry);
            first_exit_ = opcode == Op::Return || may_emit ? place : first_exit_;
        }
        ArenaVector<ValueId> variables;
        for (const StorageClass storage : {StorageClass::Private, StorageClass::Output, StorageClass::Workgroup}) {
            for (const ValueId variable : globals_in(module_, storage)) {
                const size_t count =
                    is_output_block(variable) ? interface_block_of(module_, variable)->members.size() : 1;
                usages_[variable.index()] = module_.arena.make_array<Usage>(count);
                variables.push_back(module_.arena, variable);
            }
        }
        for (const PointerUse& use : find_pointer_uses(module_, variables.span())) {
            note_use(use);
        }
    }

    void note_use(const PointerUse& use) {
        const bool is_array = module_.types[pointee_of(module_, use.variable)].kind == ir::TypeKind::Array;
        const size_t depth = is_output_block(use.variable) ? (is_array ? 2 : 1) : 0;
        std::span<Usage> usages = usages_[use.variable.index()];
        // A lifted module may load or store a block whole.
        if (depth != 0 && use.steps.size() >= depth) {
            usages = usages.subspan(module_.scalar(use.steps[depth - 1].value()).bits, 1);
        }
        for (Usage& usage : usages) {
            note_use(usage, use.user, use.steps.size() <= depth);
        }
    }

    void note_use(Usage& usage, ValueId user, bool is_whole) const {
        const OptionalNumber place = places_[user.index()];
        usage.is_used = true;
        usage.is_written = usage.is_written || module_[user].opcode != Op::Load;
        usage.is_used_elsewhere = usage.is_used_elsewhere || !place;
        if (place && (!usage.first_use || *place < *places_[usage.first_use.index()])) {
            usage.first_use = user;
            usage.is_first_use_whole = is_whole && module_[user].opcode == Op::Store;
        }
    }

    bool is_assigned_first(const Usage& usage) const {
        if (!usage.is_first_use_whole || module_[usage.first_use].block != module_[builder_.function].body) {
            return false;
        }
        const uint32_t place = *places_[usage.first_use.index()];
        return place < first_exit_ && (!usage.is_used_elsewhere || place < first_call_);
    }

    void zero_private(ValueId variable) {
        const Usage& usage = usages_[variable.index()][0];
        if (!module_[variable].operands.empty() || !usage.is_used || is_assigned_first(usage)) {
            return;
        }
        const ValueId zero = stores_.zero_of(pointee_of(module_, variable));
        if (zero && module_.is_constant(zero)) {
            module_[variable].operands = {module_.arena.make(ir::Operand(zero)), 1};
        } else {
            fill(variable, {});
        }
    }

    /// Writing some built-ins at all, such as `gl_FragDepth`, changes what is drawn.
    bool needs_zero(const Usage& usage, std::span<const ir::Decoration> decorations) const {
        const OptionalNumber builtin = decoration_number(decorations, spirv::Decoration::BuiltIn);
        const bool is_position =
            model_ == ExecutionModel::Vertex && builtin == static_cast<uint32_t>(BuiltIn::Position);
        return (!builtin || is_position || usage.is_written) && !is_assigned_first(usage);
    }

    void zero_output(ValueId variable) {
        const std::span<const Usage> usages = usages_[variable.index()];
        const bool is_block = is_output_block(variable);
        for (uint32_t index = 0; index < usages.size(); ++index) {
            if (!needs_zero(usages[index],
                            is_block ? interface_block_of(module_, variable)->members[index].declaration.decorations
                                     : decorations_on(module_, variable))) {
                continue;
            }
            ArenaVector<ir::Operand> steps;
            if (is_arrayed_by_vertex(module_, variable)) {
                steps.push_back(module_.arena, load_invocation());
            }
            if (is_block) {
                steps.push_back(module_.arena, builder_.int_constant(static_cast<int32_t>(index)));
            }
            fill(variable, steps.span());
        }
    }

    void fill(ValueId variable, ir::Operands steps) {
        builder_.span = module_.span(variable);
        stores_.fill(variable, steps);
    }

    ValueId load_invocation() {
        const bool is_control = model_ == ExecutionModel::TessellationControl;
        const ir::TypeId type = module_.types.numeric(is_control ? ScalarKind::Int32 : ScalarKind::Uint32);
        return builder_.load(need_builtin(module_, StorageClass::Input,
                                          is_control ? BuiltIn::InvocationId : BuiltIn::LocalInvocationIndex, type,
                                          is_control ? "gl_InvocationID" : "gl_LocalInvocationIndex"));
    }

    /// For what the invocations of a patch or a workgroup share.
    void zero_in_first_invocation(std::span<const ValueId> variables) {
        const ValueId invocation = load_invocation();
        const ValueId is_first = builder_.equal(invocation, builder_.zero(builder_.type_of(invocation)));
        const ir::Position outer = builder_.position;
        open_if(builder_, is_first);
        for (const ValueId variable : variables) {
            fill(variable, {});
        }
        builder_.position = outer;
        emit_barrier();
    }

    /// As `barrier()` is lowered.
    void emit_barrier() {
        Scope scope = Scope::Workgroup;
        MemorySemantics semantics = MemorySemantics::AcquireRelease | MemorySemantics::WorkgroupMemory;
        if (model_ == ExecutionModel::TessellationControl) {
            const bool must_ask = module_.memory_model == spirv::MemoryModel::Vulkan;
            scope = must_ask ? Scope::Workgroup : Scope::Invocation;
            semantics =
                must_ask ? MemorySemantics::AcquireRelease | MemorySemantics::OutputMemory : MemorySemantics::None;
        }
        builder_.emit(Op::ControlBarrier, {},
                      {builder_.uint_constant(static_cast<uint32_t>(Scope::Workgroup)),
                       builder_.uint_constant(static_cast<uint32_t>(scope)),
                       builder_.uint_constant(static_cast<uint32_t>(semantics))});
    }

    ir::Module& module_;
    ir::Builder builder_;
    ZeroStores stores_;
    ExecutionModel model_;
    std::span<OptionalNumber> places_;    ///< By value, among the entry point's `code_in_order`.
    std::span<std::span<Usage>> usages_;  ///< By variable: one, or one for each member of a block of built-ins.
    uint32_t first_call_ = 0;
    uint32_t first_exit_ = 0;  ///< Where outputs may first be handed on.
};

/// WebGL promises a position even of a shader that never names it. A `gl_PerVertex` has it, or has left it out.
void add_position(ir::Module& module) {
    const auto is_builtin_block = [&](ValueId output) {
        return interface_block_of(module, output) != nullptr && is_builtin_variable(module, output);
    };
    if (execution_model_of(module) == ExecutionModel::Vertex &&
        std::ranges::none_of(globals_in(module, StorageClass::Output), is_builtin_block)) {
        need_builtin(module, StorageClass::Output, BuiltIn::Position, module.types.numeric(ScalarKind::Float32, 4),
                     "gl_Position");
    }
}

}  // namespace

void zero_globals(ir::Module& module, ZeroStyle style, diag::Diagnostics& diagnostics) {
    add_position(module);
    GlobalZeroing(module, style, diagnostics).run();
}

void zero_private_globals(ir::Module& module, ZeroStyle style, diag::Diagnostics& diagnostics) {
    const auto is_unset = [&](ValueId variable) {
        return module[variable].operands.empty();
    };
    if (std::ranges::any_of(globals_in(module, StorageClass::Private), is_unset)) {
        GlobalZeroing(module, style, diagnostics).run_on_private();
    }
}

}  // namespace sheen::passes
