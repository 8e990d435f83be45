// Inputs and outputs, by the Vulkan specification's "Location and Component Assignment".

#include "spirv/reflect/stage_interface.h"

#include <algorithm>

namespace sheen::spirv::reflect {
namespace {

using reflection::InterfaceVariable;
using reflection::Interpolation;
using reflection::ShaderStage;
using reflection::TypeKind;

uint32_t saturate(uint64_t number) {
    return static_cast<uint32_t>(std::min<uint64_t>(number, UINT32_MAX));
}

void apply(Context& context, const AppliedDecoration& applied, InterfaceVariable& variable) {
    switch (applied.decoration) {
        case Decoration::Location:
            variable.location = applied.parameter();
            break;
        case Decoration::Component:
            variable.component = applied.parameter();
            break;
        case Decoration::Index:
            variable.index = applied.parameter();
            break;
        case Decoration::BuiltIn: {
            const auto built_in = static_cast<BuiltIn>(applied.parameter());
            variable.built_in = applied.parameter();
            variable.is_patch |= built_in == BuiltIn::TessLevelInner || built_in == BuiltIn::TessLevelOuter;
            break;
        }
        case Decoration::Flat:
            variable.interpolation = Interpolation::Flat;
            break;
        case Decoration::NoPerspective:
            variable.interpolation = Interpolation::NoPerspective;
            break;
        case Decoration::PerVertexKHR:
            variable.interpolation = Interpolation::PerVertex;
            break;
        case Decoration::Centroid:
            variable.sampling = reflection::Sampling::Centroid;
            break;
        case Decoration::Sample:
            variable.sampling = reflection::Sampling::Sample;
            break;
        case Decoration::Patch:
            variable.is_patch = true;
            break;
        case Decoration::PerPrimitiveEXT:
            variable.is_per_primitive = true;
            break;
        case Decoration::Invariant:
            variable.is_invariant = true;
            break;
        case Decoration::UserSemantic:
            variable.semantic = context.keep(applied.source->text(applied.first_parameter));
            break;
        default:
            break;
    }
}

bool has_element_for_each_vertex(ShaderStage stage, bool is_input, const InterfaceVariable& variable) {
    if (variable.is_patch || variable.type.array.empty()) {
        return false;
    }
    switch (stage) {
        case ShaderStage::TessellationControl:
            return true;
        case ShaderStage::TessellationEvaluation:
        case ShaderStage::Geometry:
            return is_input;
        case ShaderStage::Mesh:
            return !is_input;
        case ShaderStage::Fragment:
            return is_input && variable.interpolation == Interpolation::PerVertex;
        default:
            return false;
    }
}

uint32_t count_locations(const InterfaceVariable& variable) {
    constexpr uint64_t location_size = 16;
    const reflection::Type& type = variable.type;
    uint64_t count = 0;
    if (type.kind == TypeKind::Struct) {
        for (const InterfaceVariable& member : variable.members) {
            count += member.location_count;
        }
    } else if (!variable.built_in) {
        const uint64_t column_size = uint64_t{type.rows} * std::max(size_of(type.scalar), 4U);
        count = uint64_t{saturate((column_size + location_size - 1) / location_size)} * type.columns;
    }
    for (const reflection::ArrayDimension& dimension : type.array.subspan(variable.is_arrayed ? 1 : 0)) {
        count = uint64_t{saturate(count)} * saturate(dimension.length);
    }
    return saturate(count);
}

class InterfaceReader {
public:
    InterfaceReader(Context& context, Types& types) : context_(context), types_(types) {}

    void read(InterfaceVariable& variable, ResultId id, uint32_t member, const Instruction& type, uint32_t depth) {
        variable.name = context_.keep_name(id, member);
        variable.semantic = "";
        variable.type = types_.describe(type);
        variable.format = format_of(variable.type);
        context_.spend(variable.type.array.size());
        for (const AppliedDecoration& applied : context_.decorations(id, member)) {
            apply(context_, applied, variable);
        }
        if (variable.built_in) {
            variable.location.reset();
        }
        if (variable.type.kind == TypeKind::Struct) {
            read_members(variable, depth + 1);
        }
    }

private:
    void read_members(InterfaceVariable& parent, uint32_t depth) {
        const Instruction& structure = context_.module.definition(parent.type.spirv_id);
        if (!context_.may_nest(depth, structure)) {
            return;
        }
        parent.is_block = context_.decoration(structure.result, Decoration::Block).has_value();
        const auto members = context_.make_array<InterfaceVariable>(structure.words_from(2).size());
        parent.members = members;
        std::optional<uint32_t> next_location = parent.location;
        for (uint32_t index = 0; index < members.size(); ++index) {
            InterfaceVariable& member = members[index];
            inherit(parent, member);
            member.location = next_location;
            read(member, structure.result, index, context_.module.definition(structure.word(2 + index)), depth);
            member.location_count = count_locations(member);
            if (member.location) {
                next_location = saturate(uint64_t{*member.location} + member.location_count);
            }
        }
    }

    static void inherit(const InterfaceVariable& parent, InterfaceVariable& member) {
        member.interpolation = parent.interpolation;
        member.sampling = parent.sampling;
        member.is_patch = parent.is_patch;
        member.is_per_primitive = parent.is_per_primitive;
        member.is_invariant = parent.is_invariant;
    }

    Context& context_;
    Types& types_;
};

/// A block may leave to its members what holds for all of it.
void take_from_members(InterfaceVariable& block) {
    const bool has_own_location = block.location.has_value();
    bool all_are_patch = true;
    bool all_are_per_primitive = true;
    bool all_are_per_vertex = true;
    for (const InterfaceVariable& member : block.members) {
        all_are_patch = all_are_patch && member.is_patch;
        all_are_per_primitive = all_are_per_primitive && member.is_per_primitive;
        all_are_per_vertex = all_are_per_vertex && member.interpolation == Interpolation::PerVertex;
        if (!has_own_location && member.location) {
            block.location = std::min(block.location.value_or(UINT32_MAX), *member.location);
        }
    }
    block.is_patch = all_are_patch;
    block.is_per_primitive = all_are_per_primitive;
    if (all_are_per_vertex) {
        block.interpolation = Interpolation::PerVertex;
    }
}

}  // namespace

void describe_interface_variable(Context& context, Types& types, const Instruction& variable, ShaderStage stage,
                                 InterfaceVariable& described) {
    described.spirv_id = variable.result;
    InterfaceReader(context, types).read(described, variable.result, no_member, context.held_type(variable), 0);
    if (!described.members.empty()) {
        take_from_members(described);
    }
    described.is_arrayed =
        has_element_for_each_vertex(stage, storage_class_of(variable) == StorageClass::Input, described);
    described.location_count = count_locations(described);
}

}  // namespace sheen::spirv::reflect
