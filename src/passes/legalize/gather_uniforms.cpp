#include "passes/legalize/gather_uniforms.h"

#include <vector>

#include "layout/layout.h"
#include "passes/legalize/global_variables.h"
#include "passes/legalize/name_table.h"
#include "passes/legalize/pointer_uses.h"
#include "passes/legalize/type_copier.h"

namespace sheen::passes {
namespace {

using ir::TypeId;
using ir::ValueId;
using spirv::StorageClass;

constexpr uint64_t size_limit = INT32_MAX;

constexpr diag::Error uniform_initializer_for_vulkan{
    "uniform-initializer-for-vulkan",
    "the uniform '{}' has an initializer, which a Vulkan buffer cannot have; let the host write the value"};
constexpr diag::Error gathered_block_too_large{"gathered-block-too-large",
                                               "with '{}', the loose uniforms take more than {} bytes"};
constexpr diag::Error gathered_uniform_differs{"gathered-uniform-differs",
                                               "the uniform '{}' is also declared with another type"};

/// A member of the block, by its first declaration.
struct Uniform {
    uint32_t stage = 0;
    ValueId variable;
};

bool is_zero(const ir::Module& module, ValueId value) {
    if (module[value].opcode == ir::Native::Constant) {
        return module.scalar(value).bits == 0;
    }
    bool is_all_zero = module[value].opcode == ir::Native::ConstantComposite;
    for (const ir::Operand& part : module[value].operands) {
        is_all_zero = is_all_zero && is_zero(module, part.value());
    }
    return is_all_zero;
}

class Gatherer {
public:
    Gatherer(std::span<ir::Module* const> stages, diag::Diagnostics& diagnostics, std::string_view name)
        : stages_(stages), diagnostics_(diagnostics), block_name_(name), variables_(stages.size()) {}

    void run() {
        for (uint32_t stage = 0; stage < stages_.size(); ++stage) {
            ir::Module& module = *stages_[stage];
            for (const ValueId variable : globals_in(module, StorageClass::UniformConstant)) {
                if (!is_handle(module.types[module.types.innermost_element(pointee_of(module, variable))])) {
                    add({stage, variable});
                } else {
                    // Vulkan knows a sampler by its binding alone.
                    remove_decoration(module, variable, spirv::Decoration::Location);
                }
            }
        }
        for (uint32_t stage = 0; stage < stages_.size() && !diagnostics_.has_errors(); ++stage) {
            if (!variables_[stage].empty()) {
                gather(stage);
            }
        }
    }

private:
    TypeId type_of(const Uniform& uniform) const {
        return pointee_of(*stages_[uniform.stage], uniform.variable);
    }

    /// The names of a lifted module may be missing, or alike.
    uint32_t member_of(const ir::Module& module, ValueId variable) {
        return names_.number_of(declared_name(module, variable), module.source.is_lifted ? variable.index() : 0);
    }

    void add(const Uniform& uniform) {
        ir::Module& module = *stages_[uniform.stage];
        const std::string_view name = declared_name(module, uniform.variable);
        const ir::Operands initializer = module[uniform.variable].operands;
        if (!initializer.empty() && !is_zero(module, initializer[0].value())) {
            diagnostics_.report(uniform_initializer_for_vulkan, module.span(uniform.variable), name);
        }
        variables_[uniform.stage].push_back(uniform.variable);
        const uint32_t index = member_of(module, uniform.variable);
        if (index == members_.size()) {
            members_.push_back(uniform);
            return;
        }
        const Uniform& known = members_[index];
        const ir::Module& other = *stages_[known.stage];
        if (!have_same_shape(module, type_of(uniform), other, type_of(known))) {
            diagnostics_.report(gathered_uniform_differs, module.span(uniform.variable), name)
                .note(other.span(known.variable), "the other is here");
        }
    }

    TypeId make_block_type(ir::Module& module) {
        std::vector<TypeCopier> copiers;
        copiers.reserve(stages_.size());
        for (const ir::Module* source : stages_) {
            copiers.emplace_back(*source, module, TypeCopier::Layout::Std140);
        }
        const std::span<ir::Member> members = module.arena.make_array<ir::Member>(members_.size());
        layout::StructPlacer placer(layout::Rules::Std140);
        for (size_t index = 0; index < members.size(); ++index) {
            const auto [stage, variable] = members_[index];
            const ir::Module& source = *stages_[stage];
            const std::string_view name = declared_name(source, variable);
            members[index] = copiers[stage].copy_member({{name}, type_of(members_[index])}, placer);
            if (placer.next_offset() > size_limit) {
                diagnostics_.report(gathered_block_too_large, source.span(variable), name, size_limit);
                return {};
            }
        }
        return module.types.structure(
            module.arena.make(ir::Struct{module.arena.copy(block_name_), members, ir::StructRole::Block}));
    }

    void gather(uint32_t stage) {
        ir::Module& module = *stages_[stage];
        const std::span<const ValueId> variables = variables_[stage];
        const TypeId type = make_block_type(module);
        if (!type) {
            return;
        }
        const ValueId block = add_global_variable(module, StorageClass::Uniform, type, "", module.span(variables[0]),
                                                  module[module.globals].first);
        ir::Builder builder(module);
        for (const PointerUse& use : find_pointer_uses(module, variables)) {
            read_from_block(builder, block, use);
        }
        remove_variables(module, variables);
    }

    void read_from_block(ir::Builder& builder, ValueId block, const PointerUse& use) {
        ir::Module& module = builder.module;
        const bool is_copy = module[use.user].opcode == spirv::Op::CopyMemory;
        assert(is_copy || module[use.user].opcode == spirv::Op::Load);
        build_before(builder, use.user);
        ArenaVector<ir::Operand> steps;
        const uint32_t member = member_of(module, use.variable);
        steps.push_back(module.arena, builder.int_constant(static_cast<int32_t>(member)));
        for (const ir::Operand& step : use.steps) {
            steps.push_back(module.arena, step);
        }
        const ValueId stored = builder.load(follow_steps(builder, block, steps.span()));
        module[stored].flags = module[use.user].flags;
        const TypeId type = pointee_of(module, module[use.user].operands[use.operand].value());
        const ValueId value = module.types[type].is_aggregate() ? builder.emit(ir::Native::Relayout, type, {stored})
                                                                : builder.convert(stored, module.types[type].scalar);
        if (is_copy) {
            builder.store(module[use.user].operands[0].value(), value);
            module.remove(use.user);
        } else {
            module.replace(use.user, value);
        }
    }

    std::span<ir::Module* const> stages_;
    diag::Diagnostics& diagnostics_;
    std::string_view block_name_;
    std::vector<std::vector<ValueId>> variables_;  ///< By stage.
    NameTable names_;                              ///< Numbers the members.
    std::vector<Uniform> members_;
};

}  // namespace

void gather_uniforms(std::span<ir::Module* const> stages, diag::Diagnostics& diagnostics, std::string_view name) {
    Gatherer(stages, diagnostics, name).run();
}

}  // namespace sheen::passes
