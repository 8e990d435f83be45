#include "front/builtins/compatibility_table.h"

#include <iterator>

#include "base/word_index.h"
#include "front/dialects/promoted.h"

namespace sheen::front {
namespace {

using Form = BuiltinForm;
using Length = BuiltinLength;
using Is = BuiltinVariable;
using Stage = ShaderStage;
using Struct = BuiltinStruct;

constexpr BuiltinType int1 = {ScalarKind::Int32};
constexpr BuiltinType low_int = {.scalar = ScalarKind::Int32, .es_precision = Precision::Low};
constexpr BuiltinType float1 = {ScalarKind::Float32};
constexpr BuiltinType vec3 = {.rows = 3};
constexpr BuiltinType vec4 = {.rows = 4};
constexpr BuiltinType medium_vec4 = {.rows = 4, .es_precision = Precision::Medium};
constexpr BuiltinType mat3 = {.rows = 3, .columns = 3};
constexpr BuiltinType mat4 = {.rows = 4, .columns = 4};
constexpr BuiltinType texture_coordinates = array(vec4, Length::Implicit);

constexpr BuiltinType of(Struct structure) {
    return {.es_precision = Precision::None, .structure = structure};
}

constexpr StageSet vertex = {Stage::Vertex};
constexpr StageSet fragment = {Stage::Fragment};
constexpr StageSet with_one_vertex = {Stage::Vertex, Stage::TessellationEvaluation, Stage::Geometry};
constexpr StageSet with_vertices = with_one_vertex | StageSet{Stage::TessellationControl};

constexpr Gate attributes = compatibility_gate.in(vertex);
constexpr Gate vertex_outputs = compatibility_gate.in(with_one_vertex);
constexpr Gate vertex_members = compatibility_gate.in(with_vertices);
constexpr Gate fragment_inputs = compatibility_gate.in(fragment);
constexpr Gate varyings = compatibility_gate.in(with_one_vertex | fragment);
constexpr Gate state = compatibility_gate.in(with_vertices | fragment);
constexpr Gate second_colors = with(Extension::EXT_blend_func_extended).removed_in(never, 300).in(fragment);

constexpr BuiltinVariableRow rows[] = {
    // Fragment outputs.
    {"gl_FragDepthEXT", Form::Output, float1, Is::FragDepth, with(Extension::EXT_frag_depth).in(fragment)},
    {"gl_SecondaryFragColorEXT", Form::ColorOutput, medium_vec4, Is::SecondaryFragColor, second_colors},
    {"gl_SecondaryFragDataEXT", Form::ColorOutput, array(medium_vec4, Length::DualSourceDrawBuffers),
     Is::SecondaryFragData, second_colors},

    // Attributes, and the two fragment inputs that share their names.
    {"gl_InstanceIDARB", Form::Input, int1, Is::InstanceId, with(Extension::ARB_draw_instanced).in(vertex)},
    {"gl_Vertex", Form::Input, vec4, Is::None, attributes},
    {"gl_Normal", Form::Input, vec3, Is::None, attributes},
    {"gl_Color", Form::Input, vec4, Is::None, attributes},
    {"gl_Color", Form::FixedVarying, vec4, Is::FrontColor, fragment_inputs},
    {"gl_SecondaryColor", Form::Input, vec4, Is::None, attributes},
    {"gl_SecondaryColor", Form::FixedVarying, vec4, Is::FrontSecondaryColor, fragment_inputs},
    {"gl_MultiTexCoord0", Form::Input, vec4, Is::None, attributes},
    {"gl_MultiTexCoord1", Form::Input, vec4, Is::None, attributes},
    {"gl_MultiTexCoord2", Form::Input, vec4, Is::None, attributes},
    {"gl_MultiTexCoord3", Form::Input, vec4, Is::None, attributes},
    {"gl_MultiTexCoord4", Form::Input, vec4, Is::None, attributes},
    {"gl_MultiTexCoord5", Form::Input, vec4, Is::None, attributes},
    {"gl_MultiTexCoord6", Form::Input, vec4, Is::None, attributes},
    {"gl_MultiTexCoord7", Form::Input, vec4, Is::None, attributes},
    {"gl_FogCoord", Form::Input, float1, Is::None, attributes},

    // Varyings.
    {"gl_ClipVertex", Form::FixedVarying, vec4, Is::ClipVertex, vertex_outputs},
    {"gl_FrontColor", Form::FixedVarying, vec4, Is::FrontColor, vertex_outputs},
    {"gl_BackColor", Form::FixedVarying, vec4, Is::BackColor, vertex_outputs},
    {"gl_FrontSecondaryColor", Form::FixedVarying, vec4, Is::FrontSecondaryColor, vertex_outputs},
    {"gl_BackSecondaryColor", Form::FixedVarying, vec4, Is::BackSecondaryColor, vertex_outputs},
    {"gl_TexCoord", Form::FixedVarying, texture_coordinates, Is::TexCoord, varyings},
    {"gl_FogFragCoord", Form::FixedVarying, float1, Is::FogFragCoord, varyings},

    // State.
    {"gl_DepthRange", Form::Uniform, of(Struct::DepthRange), Is::None, always.under(gl_rules)},
    {"gl_NumSamples", Form::Uniform, low_int, Is::None, promoted::sample_variables.under(gl_rules)},
    {"gl_ModelViewMatrix", Form::Uniform, mat4, Is::None, state},
    {"gl_ProjectionMatrix", Form::Uniform, mat4, Is::None, state},
    {"gl_ModelViewProjectionMatrix", Form::Uniform, mat4, Is::None, state},
    {"gl_TextureMatrix", Form::Uniform, array(mat4, Length::TextureCoords), Is::None, state},
    {"gl_ModelViewMatrixInverse", Form::Uniform, mat4, Is::None, state},
    {"gl_ProjectionMatrixInverse", Form::Uniform, mat4, Is::None, state},
    {"gl_ModelViewProjectionMatrixInverse", Form::Uniform, mat4, Is::None, state},
    {"gl_TextureMatrixInverse", Form::Uniform, array(mat4, Length::TextureCoords), Is::None, state},
    {"gl_ModelViewMatrixTranspose", Form::Uniform, mat4, Is::None, state},
    {"gl_ProjectionMatrixTranspose", Form::Uniform, mat4, Is::None, state},
    {"gl_ModelViewProjectionMatrixTranspose", Form::Uniform, mat4, Is::None, state},
    {"gl_TextureMatrixTranspose", Form::Uniform, array(mat4, Length::TextureCoords), Is::None, state},
    {"gl_ModelViewMatrixInverseTranspose", Form::Uniform, mat4, Is::None, state},
    {"gl_ProjectionMatrixInverseTranspose", Form::Uniform, mat4, Is::None, state},
    {"gl_ModelViewProjectionMatrixInverseTranspose", Form::Uniform, mat4, Is::None, state},
    {"gl_TextureMatrixInverseTranspose", Form::Uniform, array(mat4, Length::TextureCoords), Is::None, state},
    {"gl_NormalMatrix", Form::Uniform, mat3, Is::None, state},
    {"gl_NormalScale", Form::Uniform, float1, Is::None, state},
    {"gl_ClipPlane", Form::Uniform, array(vec4, Length::ClipPlanes), Is::None, state},
    {"gl_Point", Form::Uniform, of(Struct::Point), Is::None, state},
    {"gl_FrontMaterial", Form::Uniform, of(Struct::Material), Is::None, state},
    {"gl_BackMaterial", Form::Uniform, of(Struct::Material), Is::None, state},
    {"gl_LightSource", Form::Uniform, array(of(Struct::LightSource), Length::Lights), Is::None, state},
    {"gl_LightModel", Form::Uniform, of(Struct::LightModel), Is::None, state},
    {"gl_FrontLightModelProduct", Form::Uniform, of(Struct::LightModelProducts), Is::None, state},
    {"gl_BackLightModelProduct", Form::Uniform, of(Struct::LightModelProducts), Is::None, state},
    {"gl_FrontLightProduct", Form::Uniform, array(of(Struct::LightProducts), Length::Lights), Is::None, state},
    {"gl_BackLightProduct", Form::Uniform, array(of(Struct::LightProducts), Length::Lights), Is::None, state},
    {"gl_TextureEnvColor", Form::Uniform, array(vec4, Length::TextureUnits), Is::None, state},
    {"gl_EyePlaneS", Form::Uniform, array(vec4, Length::TextureCoords), Is::None, state},
    {"gl_EyePlaneT", Form::Uniform, array(vec4, Length::TextureCoords), Is::None, state},
    {"gl_EyePlaneR", Form::Uniform, array(vec4, Length::TextureCoords), Is::None, state},
    {"gl_EyePlaneQ", Form::Uniform, array(vec4, Length::TextureCoords), Is::None, state},
    {"gl_ObjectPlaneS", Form::Uniform, array(vec4, Length::TextureCoords), Is::None, state},
    {"gl_ObjectPlaneT", Form::Uniform, array(vec4, Length::TextureCoords), Is::None, state},
    {"gl_ObjectPlaneR", Form::Uniform, array(vec4, Length::TextureCoords), Is::None, state},
    {"gl_ObjectPlaneQ", Form::Uniform, array(vec4, Length::TextureCoords), Is::None, state},
    {"gl_Fog", Form::Uniform, of(Struct::Fog), Is::None, state},
};

constexpr BlockMemberRow member_rows[] = {
    {"gl_ClipVertex", vec4, Is::ClipVertex, vertex_members},
    {"gl_FrontColor", vec4, Is::FrontColor, vertex_members},
    {"gl_BackColor", vec4, Is::BackColor, vertex_members},
    {"gl_FrontSecondaryColor", vec4, Is::FrontSecondaryColor, vertex_members},
    {"gl_BackSecondaryColor", vec4, Is::BackSecondaryColor, vertex_members},
    {"gl_TexCoord", texture_coordinates, Is::TexCoord, state},
    {"gl_FogFragCoord", float1, Is::FogFragCoord, state},
    {"gl_Color", vec4, Is::FrontColor, fragment_inputs},
    {"gl_SecondaryColor", vec4, Is::FrontSecondaryColor, fragment_inputs},
};

constexpr BuiltinStructRow struct_rows[] = {
    {"gl_DepthRangeParameters", Struct::DepthRange, always.under(gl_rules)},
    {"gl_PointParameters", Struct::Point, state},
    {"gl_MaterialParameters", Struct::Material, state},
    {"gl_LightSourceParameters", Struct::LightSource, state},
    {"gl_LightModelParameters", Struct::LightModel, state},
    {"gl_LightModelProducts", Struct::LightModelProducts, state},
    {"gl_LightProducts", Struct::LightProducts, state},
    {"gl_FogParameters", Struct::Fog, state},
};

constexpr BuiltinFieldRow field_rows[] = {
    {Struct::DepthRange, "near", float1},
    {Struct::DepthRange, "far", float1},
    {Struct::DepthRange, "diff", float1},

    {Struct::Point, "size", float1},
    {Struct::Point, "sizeMin", float1},
    {Struct::Point, "sizeMax", float1},
    {Struct::Point, "fadeThresholdSize", float1},
    {Struct::Point, "distanceConstantAttenuation", float1},
    {Struct::Point, "distanceLinearAttenuation", float1},
    {Struct::Point, "distanceQuadraticAttenuation", float1},

    {Struct::Material, "emission", vec4},
    {Struct::Material, "ambient", vec4},
    {Struct::Material, "diffuse", vec4},
    {Struct::Material, "specular", vec4},
    {Struct::Material, "shininess", float1},

    {Struct::LightSource, "ambient", vec4},
    {Struct::LightSource, "diffuse", vec4},
    {Struct::LightSource, "specular", vec4},
    {Struct::LightSource, "position", vec4},
    {Struct::LightSource, "halfVector", vec4},
    {Struct::LightSource, "spotDirection", vec3},
    {Struct::LightSource, "spotExponent", float1},
    {Struct::LightSource, "spotCutoff", float1},
    {Struct::LightSource, "spotCosCutoff", float1},
    {Struct::LightSource, "constantAttenuation", float1},
    {Struct::LightSource, "linearAttenuation", float1},
    {Struct::LightSource, "quadraticAttenuation", float1},

    {Struct::LightModel, "ambient", vec4},

    {Struct::LightModelProducts, "sceneColor", vec4},

    {Struct::LightProducts, "ambient", vec4},
    {Struct::LightProducts, "diffuse", vec4},
    {Struct::LightProducts, "specular", vec4},

    {Struct::Fog, "color", vec4},
    {Struct::Fog, "density", float1},
    {Struct::Fog, "start", float1},
    {Struct::Fog, "end", float1},
    {Struct::Fog, "scale", float1},
};

constexpr WordIndex<std::size(rows)> row_index(rows);

}  // namespace

std::span<const BuiltinVariableRow> compatibility_variable_rows() {
    return rows;
}

std::span<const BuiltinVariableRow> find_compatibility_variable_rows(std::string_view name, uint32_t hash) {
    return row_index.find_all(rows, name, hash);
}

std::span<const BlockMemberRow> fixed_varying_rows() {
    return member_rows;
}

std::span<const BuiltinStructRow> builtin_struct_rows() {
    return struct_rows;
}

std::span<const BuiltinFieldRow> builtin_field_rows() {
    return field_rows;
}

}  // namespace sheen::front
