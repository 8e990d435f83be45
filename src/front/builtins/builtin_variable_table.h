#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "base/fixed_text.h"
#include "eval/scalar.h"
#include "front/builtins/builtin_variable.h"
#include "front/builtins/resource_limits.h"
#include "front/dialects/gate.h"
#include "front/tree/qualifiers.h"

// The built-in variables and constants (GLSL 4.60, sections 7.1 and 7.3).

namespace sheen::front {

constexpr Gate clip_distances =
    since(130, never).or_with(Extension::EXT_clip_cull_distance).or_with(Extension::ANGLE_clip_cull_distance);
constexpr Gate cull_distances = since(450, never)
                                    .or_with(Extension::ARB_cull_distance)
                                    .or_with(Extension::EXT_clip_cull_distance)
                                    .or_with(Extension::ANGLE_clip_cull_distance);

enum class BuiltinForm : uint8_t {
    Input,
    Output,
    PatchInput,
    PatchOutput,
    VertexMember,    ///< Of the output block `gl_PerVertex`, where that has no instance name.
    VertexInputs,    ///< `gl_in`
    VertexOutputs,   ///< `gl_out` or `gl_MeshVerticesEXT`
    MeshPrimitives,  ///< `gl_MeshPrimitivesEXT`
    MeshIndices,     ///< An output with an element for each primitive.
    ColorOutput,     ///< An ordinary output at location 0.
    FixedVarying,    ///< An input of a fragment shader, and an output of the others.
    Uniform,
    WorkgroupSize,
    AliasedInput,     ///< An input that has two names.
    TransposedInput,  ///< The transpose of the `AliasedInput` with the same meaning.
};

enum class BuiltinLength : uint8_t {
    NotArray,
    Two,
    Three,
    Four,
    Implicit,
    SampleWords,
    DrawBuffers,
    DualSourceDrawBuffers,
    TextureCoords,
    TextureUnits,
    Lights,
    ClipPlanes
};

/// In the order of `builtin_struct_rows`.
enum class BuiltinStruct : uint8_t {
    None,
    DepthRange,
    Point,
    Material,
    LightSource,
    LightModel,
    LightModelProducts,
    LightProducts,
    Fog
};

constexpr unsigned builtin_struct_count = static_cast<unsigned>(BuiltinStruct::Fog);

struct BuiltinType {
    ScalarKind scalar = ScalarKind::Float32;
    uint8_t rows = 1;
    BuiltinLength length = BuiltinLength::NotArray;
    Precision es_precision = Precision::High;
    uint8_t columns = 1;
    BuiltinStruct structure = BuiltinStruct::None;  ///< In the place of the numeric type.
    bool is_medium_in_essl100 = false;
};

constexpr BuiltinType array(BuiltinType element, BuiltinLength length) {
    element.length = length;
    return element;
}

struct BuiltinVariableRow {
    FixedText<47> name;
    BuiltinForm form;
    BuiltinType type;
    BuiltinVariable meaning;
    Gate gate;
};

/// glslc has some constants in more versions than the specification does: in all from `glslc_version` on. So do the
/// rules for SPIR-V.
struct ConstantGate {
    Gate specified;
    uint16_t glslc_version;

    constexpr ConstantGate(const Gate& gate, uint16_t version = never) : specified(gate), glslc_version(version) {}

    constexpr Gate in(const Language& language) const {
        Gate gate = specified;
        if (language.has_spirv_rules() && glslc_version != never) {
            gate.desktop_version = glslc_version;
            gate.desktop_removal = never;
        }
        return gate;
    }
};

struct BuiltinConstantRow {
    FixedText<47> name;
    ConstantGate gate;
    ResourceLimit components[3] = {};  ///< Of a limit: one for an `int`, three for an `ivec3`.
    int32_t value = 0;                 ///< Of a constant that is no limit.
    ScalarKind scalar = ScalarKind::Int32;
};

std::span<const BuiltinVariableRow> builtin_variable_rows();
std::span<const BuiltinConstantRow> builtin_constant_rows();

/// The rows of one name, whose `hash_text` is `hash`. They differ in their stages.
std::span<const BuiltinVariableRow> find_builtin_variable_rows(std::string_view name, uint32_t hash);

const BuiltinConstantRow* find_builtin_constant_row(std::string_view name, uint32_t hash);

/// The members of a built-in block, in order. A stage has those whose gates are open in it.
struct BlockMemberRow {
    FixedText<31> name;
    BuiltinType type;
    BuiltinVariable meaning;
    Gate gate;
};

std::span<const BlockMemberRow> vertex_member_rows();
std::span<const BlockMemberRow> primitive_member_rows();

}  // namespace sheen::front
