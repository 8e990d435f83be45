#include "spirv/reflect/entry_points.h"

#include <algorithm>

#include "spirv/binary/opcode_kinds.h"
#include "spirv/reflect/stage_interface.h"

namespace sheen::spirv::reflect {
namespace {

using reflection::ShaderStage;
using LocalSize = std::array<uint32_t, 3>;

constexpr size_t first_mode_operand = 3;

ShaderStage stage_of(ExecutionModel model) {
    switch (model) {
        case ExecutionModel::Vertex:
            return ShaderStage::Vertex;
        case ExecutionModel::TessellationControl:
            return ShaderStage::TessellationControl;
        case ExecutionModel::TessellationEvaluation:
            return ShaderStage::TessellationEvaluation;
        case ExecutionModel::Geometry:
            return ShaderStage::Geometry;
        case ExecutionModel::Fragment:
            return ShaderStage::Fragment;
        case ExecutionModel::GLCompute:
            return ShaderStage::Compute;
        case ExecutionModel::TaskNV:
        case ExecutionModel::TaskEXT:
            return ShaderStage::Task;
        case ExecutionModel::MeshNV:
        case ExecutionModel::MeshEXT:
            return ShaderStage::Mesh;
        case ExecutionModel::RayGenerationKHR:
            return ShaderStage::Raygen;
        case ExecutionModel::IntersectionKHR:
            return ShaderStage::Intersection;
        case ExecutionModel::AnyHitKHR:
            return ShaderStage::AnyHit;
        case ExecutionModel::ClosestHitKHR:
            return ShaderStage::ClosestHit;
        case ExecutionModel::MissKHR:
            return ShaderStage::Miss;
        case ExecutionModel::CallableKHR:
            return ShaderStage::Callable;
        default:
            return ShaderStage::None;
    }
}

/// The constant that is decorated as the built-in `WorkgroupSize`, or zero.
ResultId find_workgroup_size(Context& context) {
    for (const Instruction& instruction : context.module.instructions()) {
        switch (instruction.op) {
            case Op::Function:
                return 0;
            case Op::ConstantComposite:
            case Op::ConstantCompositeReplicateEXT:
            case Op::SpecConstantComposite:
            case Op::SpecConstantCompositeReplicateEXT:
            case Op::SpecConstantOp:
                if (context.decoration(instruction.result, Decoration::BuiltIn) ==
                    static_cast<uint32_t>(BuiltIn::WorkgroupSize)) {
                    return instruction.result;
                }
                break;
            default:
                break;
        }
    }
    return 0;
}

/// An initializer writes its output.
AccessBits initial_access(const Instruction& variable) {
    const size_t initializer_word = variable.op == Op::UntypedVariableKHR ? 5 : 4;
    return variable.word_count > initializer_word ? writes : 0;
}

class EntryPointReader {
public:
    EntryPointReader(Context& context, Types& types, Usage& usage, Resources& resources)
        : context_(context),
          types_(types),
          usage_(usage),
          resources_(resources),
          workgroup_size_(find_workgroup_size(context)),
          is_listed_(context.scratch.make_array<bool>(context.module.instructions().size())) {}

    reflection::EntryPoint read(const EntryPointView& view) {
        reflection::EntryPoint entry_point = {
            .spirv_id = view.declaration->word(2),
            .name = context_.keep(view.name),
            .stage = stage_of(view.model),
            .execution_modes = read_modes(view),
        };
        entry_point.local_size = read_local_size(view, entry_point.stage);
        resources_.record_uses(usage_.gather(view), entry_point);
        entry_point.input_variables = read_variables(view, entry_point.stage, StorageClass::Input);
        entry_point.output_variables = read_variables(view, entry_point.stage, StorageClass::Output);
        return entry_point;
    }

private:
    std::span<const reflection::ExecutionMode> read_modes(const EntryPointView& view) {
        const auto modes = context_.make_array<reflection::ExecutionMode>(view.modes.size());
        for (size_t index = 0; index < modes.size(); ++index) {
            const Instruction& instruction = *view.modes[index];
            const auto operands = context_.make_array<uint32_t>(instruction.words_from(first_mode_operand).size());
            for (size_t at = 0; at < operands.size(); ++at) {
                operands[at] = instruction.word(first_mode_operand + at);
                if (instruction.op == Op::ExecutionModeId) {
                    operands[at] =
                        static_cast<uint32_t>(context_.constants.integer(operands[at]).value_or(operands[at]));
                }
            }
            modes[index] = {.mode = instruction.word(2), .operands = operands};
        }
        return modes;
    }

    /// The built-in takes precedence over either mode (SPIR-V 1.6, section 3.21).
    std::optional<LocalSize> read_local_size(const EntryPointView& view, ShaderStage stage) {
        const bool has_workgroups =
            stage == ShaderStage::Compute || stage == ShaderStage::Task || stage == ShaderStage::Mesh;
        const bool has_built_in = has_workgroups && workgroup_size_ != 0;
        const Instruction* by_id = view.find_mode(ExecutionMode::LocalSizeId);
        const Instruction* by_literal = view.find_mode(ExecutionMode::LocalSize);
        if (!has_built_in && by_id == nullptr && by_literal == nullptr) {
            return std::nullopt;
        }
        LocalSize size = {};
        for (uint32_t axis = 0; axis < size.size(); ++axis) {
            if (has_built_in) {
                size[axis] = to_extent(context_.constants.integer(workgroup_size_, axis), workgroup_size_);
            } else if (by_id != nullptr) {
                const ResultId id = by_id->word(first_mode_operand + axis);
                size[axis] = to_extent(context_.constants.integer(id), id);
            } else {
                size[axis] = by_literal->word(first_mode_operand + axis);
            }
        }
        return size;
    }

    uint32_t to_extent(std::optional<int64_t> value, ResultId id) {
        const uint64_t extent = context_.positive(value, id, "the workgroup size");
        if (extent > UINT32_MAX) {
            context_.report_too_large(id);
        }
        return static_cast<uint32_t>(extent);
    }

    std::span<const reflection::InterfaceVariable> read_variables(const EntryPointView& view, ShaderStage stage,
                                                                  StorageClass storage) {
        // Before SPIR-V 1.4 an interface may name a variable twice.
        listed_.truncate(0);
        for (const ResultId id : view.interface_ids) {
            const Instruction& variable = context_.module.definition(id);
            if (is_variable(variable.op) && storage_class_of(variable) == storage && !is_listed_[variable.index]) {
                is_listed_[variable.index] = true;
                listed_.push_back(context_.scratch, &variable);
            }
        }
        for (const Instruction* variable : listed_) {
            is_listed_[variable->index] = false;
        }
        const auto variables = context_.make_array<reflection::InterfaceVariable>(listed_.size());
        for (size_t index = 0; index < variables.size(); ++index) {
            describe_interface_variable(context_, types_, *listed_[index], stage, variables[index]);
            add_access(variables[index].access, usage_.access_to(*listed_[index]) | initial_access(*listed_[index]));
        }
        return variables;
    }

    Context& context_;
    Types& types_;
    Usage& usage_;
    Resources& resources_;
    ResultId workgroup_size_;
    std::span<bool> is_listed_;  ///< By instruction.
    ArenaVector<const Instruction*> listed_;
};

}  // namespace

std::span<const reflection::EntryPoint> describe_entry_points(Context& context, Types& types, const Outline& outline,
                                                              Usage& usage, Resources& resources) {
    EntryPointReader reader(context, types, usage, resources);
    const auto entry_points = context.make_array<reflection::EntryPoint>(outline.entry_points().size());
    for (size_t index = 0; index < entry_points.size() && !context.has_failed(); ++index) {
        entry_points[index] = reader.read(outline.entry_points()[index]);
    }
    return entry_points;
}

}  // namespace sheen::spirv::reflect
