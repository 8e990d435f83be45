// The built-ins that a MeshEXT entry point writes once for each primitive.

#include "spirv/validate/built_in_table.h"
#include "spirv/validate/queries.h"

namespace sheen::spirv::validate {
namespace {

/// The numbers end the VUIDs of the rules that they are named for.
struct AttributeRule {
    BuiltIn built_in;
    uint16_t per_primitive;
    uint16_t type;
    uint16_t array_length;
    uint16_t block_array_length;
};

constexpr AttributeRule attribute_rules[] = {
    {BuiltIn::CullPrimitiveEXT, 7038, 7036, 10589, 10590},
    {BuiltIn::Layer, 7039, 10592, 10593, 10594},
    {BuiltIn::PrimitiveId, 7040, 10595, 10596, 10597},
    {BuiltIn::PrimitiveShadingRateKHR, 7059, 10598, 10599, 10600},
    {BuiltIn::ViewportIndex, 7060, 10601, 10602, 10603},
};

struct IndicesRule {
    BuiltIn built_in;
    ExecutionMode topology;
    uint16_t wrong_topology;
    uint16_t array_length;
};

constexpr IndicesRule indices_rules[] = {
    {BuiltIn::PrimitivePointIndicesEXT, ExecutionMode::OutputPoints, 7042, 7046},
    {BuiltIn::PrimitiveLineIndicesEXT, ExecutionMode::OutputLinesEXT, 7048, 7052},
    {BuiltIn::PrimitiveTriangleIndicesEXT, ExecutionMode::OutputTrianglesEXT, 7054, 7058},
};

class MeshInterface {
public:
    MeshInterface(Validator& validator, const EntryPointView& entry)
        : validator_(validator), entry_(entry), primitives_(entry.find_mode(ExecutionMode::OutputPrimitivesEXT)) {}

    void check(const Instruction& variable) {
        variable_ = &variable;
        if (!models_using(validator_, variable.result).has(Model::Mesh)) {
            return;
        }
        check_decorations_of(variable.result);
        check_decorations_of(validator_.without_arrays(stored_type(validator_, variable).id).id);
    }

private:
    template <typename... Arguments>
    void fail(uint16_t number, const char* format, const Arguments&... arguments) {
        const Vuid vuid = built_in_vuid(validator_.arena, built_in_, number);
        validator_.fail(*variable_, vuid, format, spell_built_in(built_in_), arguments...);
    }

    void check_decorations_of(ResultId target) {
        for (const AppliedDecoration& applied : validator_.annotations.all(target)) {
            if (applied.decoration != Decoration::BuiltIn) {
                continue;
            }
            built_in_ = static_cast<BuiltIn>(applied.parameter());
            for (const AttributeRule& rule : attribute_rules) {
                if (rule.built_in == built_in_) {
                    check_attribute(rule, target, applied.member);
                }
            }
            for (const IndicesRule& rule : indices_rules) {
                if (rule.built_in == built_in_) {
                    check_indices(rule, applied.member);
                }
            }
        }
    }

    void check_length(uint16_t number) {
        const std::optional<uint64_t> length = fixed_length(validator_, stored_type(validator_, *variable_));
        if (length && primitives_ != nullptr && *length != primitives_->word(3)) {
            fail(number, "the array that holds {} has {} elements, but OutputPrimitivesEXT is {}", *length,
                 primitives_->word(3));
        }
    }

    void check_attribute(const AttributeRule& rule, ResultId target, uint32_t member) {
        const Annotations& annotations = validator_.annotations;
        if (!annotations.has(target, Decoration::PerPrimitiveEXT, member) &&
            !annotations.has(variable_->result, Decoration::PerPrimitiveEXT)) {
            fail(rule.per_primitive, "the built-in {} of a mesh shader must also be decorated with PerPrimitiveEXT");
        }
        const bool is_member = member != no_member;
        const TypeFacts& whole = stored_type(validator_, *variable_);
        const ResultId element = is_member ? validator_.definition(target).word(size_t{2} + member)
                                           : without_outer_array(validator_, whole).id;
        const BuiltInShape shape = find_built_in_rule(built_in_)->shape;
        const bool is_held_rightly = !is_member || annotations.has(target, Decoration::Block);
        if (!is_held_rightly || !has_shape(validator_, validator_.type(element), shape)) {
            fail(rule.type, "the built-in {} of a mesh shader must be {} in a Block, or an array of such values",
                 describe_shape(validator_.arena, shape));
        }
        check_length(is_member ? rule.block_array_length : rule.array_length);
        if (built_in_ == BuiltIn::CullPrimitiveEXT && ++cull_count_ == 2) {
            fail(10591, "the built-in {} appears twice in the interface of '{}'", entry_.name);
        }
    }

    void check_indices(const IndicesRule& rule, uint32_t member) {
        if (entry_.find_mode(rule.topology) == nullptr) {
            fail(rule.wrong_topology, "the built-in {} needs the execution mode {}",
                 spell(OperandKind::ExecutionMode, static_cast<uint32_t>(rule.topology)));
        }
        if (member == no_member) {
            check_length(rule.array_length);
        }
    }

    Validator& validator_;
    const EntryPointView& entry_;
    const Instruction* primitives_;
    const Instruction* variable_ = nullptr;
    BuiltIn built_in_ = {};
    uint32_t cull_count_ = 0;
};

}  // namespace

void check_mesh_built_ins(Validator& validator) {
    for (const EntryPointView& entry : validator.outline.entry_points()) {
        if (!validator.is_vulkan() || entry.model != ExecutionModel::MeshEXT) {
            continue;
        }
        MeshInterface mesh(validator, entry);
        for (const ResultId id : entry.interface_ids) {
            const Instruction& variable = validator.definition(id);
            if (is_variable(variable.op) && variable_storage(variable) == StorageClass::Output) {
                mesh.check(variable);
            }
        }
    }
}

}  // namespace sheen::spirv::validate
