// Vulkan, "Interface Matching": the inputs of a stage against the outputs of the one before it.

#include <algorithm>
#include <tuple>

#include "base/sort.h"
#include "pipeline/shader.h"

namespace sheen::pipeline {
namespace {

using namespace reflection;

constexpr diag::Error missing_output{"missing-output",
                                     "the {} stage has no output for the input '{}' at location {}, component {}"};
constexpr diag::Error unwritten_output{"unwritten-output", "the input '{}' is read, but the {} stage never writes it"};
constexpr diag::Error stage_type_mismatch{"stage-type-mismatch",
                                          "the input '{}' at location {} is '{}', but the {} stage writes '{}' there"};
constexpr diag::Error inside_output{"input-inside-output",
                                    "the input '{}' starts in the middle of an output of the {} stage; "
                                    "give both the same location, component and type"};

struct GraphicsStage {
    ShaderStage stage;
    char name[24];
};

/// In the order in which they run.
constexpr GraphicsStage graphics_stages[] = {
    {ShaderStage::Vertex, "vertex"},
    {ShaderStage::TessellationControl, "tessellation control"},
    {ShaderStage::TessellationEvaluation, "tessellation evaluation"},
    {ShaderStage::Geometry, "geometry"},
    {ShaderStage::Mesh, "mesh"},
    {ShaderStage::Fragment, "fragment"},
};

struct PresentStage {
    std::string_view name;
    const Shader* shader;
    const EntryPoint* entry;
};

/// What is matched as a whole: a variable, or a member of a block or of a struct.
struct Varying {
    const InterfaceVariable* variable;  ///< The one that it is, or is part of.
    const InterfaceVariable* part;
    Type type;  ///< Without the dimension that counts vertices.
    bool is_patch;
    bool is_per_primitive;

    std::tuple<uint32_t, uint32_t> start() const {
        return {*part->location, part->component};
    }

    std::string name() const {
        const std::string outer(variable->name.empty() ? variable->type.name : variable->name);
        return part == variable ? outer : outer + "." + std::string(part->name);
    }
};

void add_varyings(Varying varying, std::vector<Varying>& varyings) {
    const InterfaceVariable& part = *varying.part;
    varying.is_patch |= part.is_patch;
    varying.is_per_primitive |= part.is_per_primitive;
    if (varying.type.kind == TypeKind::Struct && varying.type.array.empty()) {
        for (const InterfaceVariable& member : part.members) {
            add_varyings({varying.variable, &member, member.type, varying.is_patch, varying.is_per_primitive},
                         varyings);
        }
    } else if (part.location && !part.built_in) {
        varyings.push_back(varying);
    }
}

std::vector<Varying> list_varyings(std::span<const InterfaceVariable> variables) {
    std::vector<Varying> varyings;
    for (const InterfaceVariable& variable : variables) {
        Type type = variable.type;
        type.array = type.array.subspan(variable.is_arrayed && !type.array.empty() ? 1 : 0);
        add_varyings({&variable, &variable, type, false, false}, varyings);
    }
    sort_by(varyings, &Varying::start);
    return varyings;
}

bool is_same_type(const Type& left, const Type& right) {
    return left.kind == right.kind && left.scalar == right.scalar && left.rows == right.rows &&
           left.columns == right.columns &&
           std::ranges::equal(left.array, right.array, {}, &ArrayDimension::length, &ArrayDimension::length);
}

bool is_same_member(const InterfaceVariable& left, const InterfaceVariable& right) {
    return is_same_type(left.type, right.type) && left.component == right.component &&
           std::ranges::equal(left.members, right.members, is_same_member);
}

bool is_plain(const Type& type) {
    return type.array.empty() && (type.kind == TypeKind::Scalar || type.kind == TypeKind::Vector);
}

bool matches(const Varying& output, const Varying& input) {
    if (output.is_patch != input.is_patch || output.is_per_primitive != input.is_per_primitive) {
        return false;
    }
    // Vulkan 1.3 (maintenance4) lets an input take only the first components of a vector.
    if (is_plain(output.type) && is_plain(input.type)) {
        return output.type.scalar == input.type.scalar && output.type.rows >= input.type.rows;
    }
    return is_same_type(output.type, input.type) &&
           std::ranges::equal(output.part->members, input.part->members, is_same_member);
}

bool covers_start(const Varying& output, const Varying& input) {
    const Type& type = output.type;
    const bool is_wide =
        type.scalar == ScalarType::Float64 || type.scalar == ScalarType::Int64 || type.scalar == ScalarType::Uint64;
    const uint32_t components = type.kind == TypeKind::Struct ? 4 : type.rows * (is_wide ? 2 : 1);
    // Before the start, each difference wraps around to a large number.
    return *input.part->location - *output.part->location < output.part->location_count &&
           input.part->component - output.part->component < components;
}

std::string describe(const Varying& varying) {
    std::string text = varying.is_patch ? "patch " : "";
    text.append(varying.is_per_primitive ? "perprimitiveEXT " : "").append(spell_type(varying.type));
    const std::span<const InterfaceVariable> members = varying.part->members;
    for (const InterfaceVariable& member : members) {
        text.append(&member == members.data() ? " {" : ", ").append(spell_type(member.type));
    }
    return members.empty() ? text : text + "}";
}

class Boundary {
public:
    Boundary(const PresentStage& producer, const PresentStage& consumer)
        : producer_(producer), consumer_(consumer), outputs_(list_varyings(producer.entry->output_variables)) {}

    void check() const {
        // A block that has slipped by a location is one mistake, however many members it has.
        const InterfaceVariable* faulty = nullptr;
        for (const Varying& input : list_varyings(consumer_.entry->input_variables)) {
            if (input.variable != faulty && !consumer_.shader->diagnostics->is_stopped() && !check_input(input)) {
                faulty = input.variable;
            }
        }
    }

private:
    template <typename... Arguments>
    bool refuse(diag::Error error, const Varying& input, const Varying* output, const Arguments&... arguments) const {
        const Span span = consumer_.shader->span_of(input.variable->spirv_id);
        const diag::Report report = consumer_.shader->diagnostics->report(error, span, arguments...);
        if (output != nullptr) {
            report.note(producer_.shader->span_of(output->variable->spirv_id), "the output is '{}' of {}",
                        output->name(), producer_.shader->reflected.name);
        }
        return false;
    }

    bool check_input(const Varying& input) const {
        const auto first = std::ranges::lower_bound(outputs_, input.start(), {}, &Varying::start);
        const std::span candidates(first, std::ranges::upper_bound(outputs_, input.start(), {}, &Varying::start));
        if (candidates.empty()) {
            return refuse_unmatched(input);
        }
        const auto output = std::ranges::find_if(candidates, [&](const Varying& one) { return matches(one, input); });
        if (output == candidates.end()) {
            return refuse(stage_type_mismatch, input, &candidates.front(), input.name(), *input.part->location,
                          describe(input), producer_.name, describe(candidates.front()));
        }
        if (input.variable->access.read && !output->variable->access.written) {
            return refuse(unwritten_output, input, &*output, input.name(), producer_.name);
        }
        return true;
    }

    bool refuse_unmatched(const Varying& input) const {
        for (const Varying& output : outputs_) {
            if (covers_start(output, input)) {
                return refuse(inside_output, input, &output, input.name(), producer_.name);
            }
        }
        return refuse(missing_output, input, nullptr, producer_.name, input.name(), *input.part->location,
                      input.part->component);
    }

    const PresentStage& producer_;
    const PresentStage& consumer_;
    std::vector<Varying> outputs_;
};

/// False where a stage that was not given must stand between the two, or where no pipeline has both.
bool can_follow(ShaderStage producer, ShaderStage consumer) {
    const bool has_control = producer == ShaderStage::TessellationControl;
    return has_control == (consumer == ShaderStage::TessellationEvaluation) && consumer != ShaderStage::Mesh;
}

}  // namespace

void match_interfaces(std::span<const Shader> shaders) {
    std::vector<PresentStage> present;
    for (const GraphicsStage& stage : graphics_stages) {
        const size_t before = present.size();
        for (const Shader& shader : shaders) {
            for (const EntryPoint& entry : shader.reflected.module.entry_points) {
                if (entry.stage == stage.stage) {
                    present.push_back({stage.name, &shader, &entry});
                }
            }
        }
        if (present.size() > before + 1) {
            return;
        }
    }
    for (size_t index = 1; index < present.size(); ++index) {
        if (can_follow(present[index - 1].entry->stage, present[index].entry->stage)) {
            Boundary(present[index - 1], present[index]).check();
        }
    }
}

}  // namespace sheen::pipeline
