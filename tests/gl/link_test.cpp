// Each link rule, as pairs that fail and pairs that pass. Mesa is asked too, and must agree unless a case says why not.

#include "harness/program.h"
#include "sheen/pipeline.h"

namespace {

struct Case {
    const char* error;     ///< Without its "link-". Empty where the program links.
    const char* versions;  ///< For every stage, or "vertex/fragment".
    /// The declarations of each stage, and then after a '|' the body of its `main`.
    const char* vertex;
    const char* fragment;
    const char* mesa_differs = nullptr;
};

constexpr const char* lenient = "Mesa lets it pass";

std::string make_source(std::string version, const std::string& stage, const std::string& parts) {
    if (const size_t slash = version.find('/'); slash != std::string::npos) {
        version = stage == "vert" ? version.substr(0, slash) : version.substr(slash + 1);
    }
    const bool is_es = version == "100" || version.ends_with("es");
    const size_t bar = std::min(parts.find('|'), parts.size());
    const bool has_pragma = parts.starts_with("#");
    const std::string precision = is_es && !has_pragma ? "precision highp float; precision highp int;\n" : "";
    return "#version " + version + "\n" + precision + parts.substr(0, bar) + "\nvoid main() { " +
           parts.substr(std::min(bar + 1, parts.size())) + (stage == "vert" ? " gl_Position = vec4(0); }\n" : " }\n");
}

/// The names of the errors, without their "link-".
std::string check(const std::vector<gl::Shader>& shaders, const sheen::CompileOptions& options, std::string& log) {
    std::vector<sheen::PipelineInput> inputs;
    inputs.reserve(shaders.size());
    for (const gl::Shader& shader : shaders) {
        inputs.push_back({{shader.name, shader.text}, options});
    }
    const sheen::Result result = sheen::PipelineReflector().check(inputs, {.warnings = sheen::Warnings::None});
    std::string names;
    for (const sheen::Diagnostic& diagnostic : result.diagnostics) {
        names += (names.empty() ? "" : " ") + diagnostic.name.substr(diagnostic.name.starts_with("link-") ? 5 : 0);
    }
    log = result.log;
    return names;
}

void expect_verdict(const std::vector<gl::Shader>& shaders, const std::string& error, bool mesa_differs = false) {
    const gl::Program program(shaders);
    std::string log;
    EXPECT_EQ(check(shaders, {.api = sheen::Api::OpenGl}, log), error) << log << program.log();
    EXPECT_TRUE(program.is_compiled()) << program.log();
    // A later Mesa may come to agree.
    if (!mesa_differs) {
        EXPECT_EQ(program.is_linked(), error.empty()) << program.log();
    }
}

void expect_verdicts(std::initializer_list<Case> cases) {
    for (const Case& pair : cases) {
        expect_verdict({{"a.vert", make_source(pair.versions, "vert", pair.vertex)},
                        {"a.frag", make_source(pair.versions, "frag", pair.fragment)}},
                       pair.error, pair.mesa_differs != nullptr);
    }
}

using Link = gl::Test;

TEST_F(Link, Versions) {
    expect_verdicts({
        {"version-mismatch", "100/300 es", "", ""},
        {"version-mismatch", "310 es/300 es", "", ""},
        {"", "120/150 compatibility", "", ""},
        {"", "110/120", "", ""},
        {"", "140/330", "", ""},
        {"", "120/430", "", ""},
    });
}

TEST_F(Link, InputsNeedOutputs) {
    expect_verdicts({
        {"missing-output", "100", "", "varying vec4 v; | gl_FragColor = v;"},
        {"missing-output", "330", "", "in vec4 v; out vec4 c; vec4 unreached() { return v; }", lenient},
        {"", "100", "", "varying vec4 v;"},
        {"", "100", "varying vec4 v;", "varying vec4 v; | gl_FragColor = v;"},
        {"unwritten-output", "120", "varying vec4 v;", "varying vec4 v; | gl_FragColor = v;"},
        {"", "130", "varying vec4 v;", "varying vec4 v; | gl_FragColor = v;"},
        {"missing-output", "330", "out A { vec4 v; } b;", "in B { vec4 v; } b; out vec4 c; | c = b.v;"},
        {"missing-output", "330", "out A { vec4 v; };", "in vec4 v; out vec4 c; | c = v;", lenient},
        {"", "330", "", "in B { vec4 v; } b;"},
    });
}

TEST_F(Link, VaryingTypes) {
    expect_verdicts({
        {"type-mismatch", "100", "varying vec3 v;", "varying vec4 v;"},
        {"type-mismatch", "300 es", "out float v[2];", "in float v[3];"},
        {"", "300 es", "out highp float v;", "in lowp float v;"},
        {"type-mismatch", "330", "struct S { vec2 a; }; out S v;", "struct S { vec3 a; }; in S v;"},
        {"member-mismatch", "330", "struct S { vec2 a; }; out S v;", "struct S { vec2 b; }; in S v;"},
        {"type-mismatch", "300 es", "struct S { vec2 a; }; out S v;", "struct T { vec2 a; }; in T v;", lenient},
        {"", "310 es", "struct S { vec2 a; }; out S v;", "struct T { vec2 a; }; in T v;"},
        {"type-mismatch", "330", "out B { vec2 a; } x;", "in B { vec3 a; } x;"},
        {"member-mismatch", "330", "out B { vec2 a; } x;", "in B { vec2 a; vec2 b; } x;"},
        {"type-mismatch", "330", "out B { vec2 a; } x[2];", "in B { vec2 a; } x[3];"},
        {"", "330", "out B { vec2 a; } x;", "in B { vec2 a; };"},
    });
}

TEST_F(Link, VaryingLocations) {
    expect_verdicts({
        {"", "410", "layout(location = 1) out vec4 a;", "layout(location = 1) in vec4 b; out vec4 c; | c = b;"},
        {"type-mismatch", "410", "layout(location = 1) out vec3 a;", "layout(location = 1) in vec4 b;"},
        {"missing-output", "410", "layout(location = 1) out vec4 a;",
         "layout(location = 2) in vec4 b; out vec4 c; | c = b;", lenient},
        {"layout-mismatch", "310 es", "layout(location = 1) out vec4 v;",
         "layout(location = 2) in vec4 v; out vec4 c; | c = v;"},
        {"layout-mismatch", "410", "out vec4 v;", "layout(location = 0) in vec4 v; out vec4 c; | c = v;", lenient},
        {"layout-mismatch", "410", "layout(location = 0) out vec4 v;", "in vec4 v; out vec4 c; | c = v;", lenient},
        {"layout-mismatch", "440", "layout(location = 0) out float v;",
         "layout(location = 0, component = 1) in float v; out vec4 c; | c.x = v;"},
        {"", "440", "layout(location = 0) out A { vec4 a; };",
         "layout(location = 0) in B { vec4 a; }; out vec4 c; | c = a;"},
        {"layout-mismatch", "440", "layout(location = 0) out B { vec4 a; };",
         "layout(location = 1) in B { vec4 a; }; out vec4 c; | c = a;"},
    });
}

TEST_F(Link, Interpolation) {
    expect_verdicts({
        {"interpolation-mismatch", "300 es", "flat out float v;", "in float v;"},
        {"interpolation-mismatch", "320 es", "out float v;", "flat in float v;"},
        {"", "300 es", "smooth out float v;", "in float v;"},
        {"", "300 es", "centroid out float v;", "in float v;"},
        {"interpolation-mismatch", "330", "smooth out float v;", "in float v;"},
        {"interpolation-mismatch", "430", "noperspective out float v;", "flat in float v;"},
        {"", "440", "noperspective out float v;", "flat in float v;"},
        {"interpolation-mismatch", "120", "centroid varying float v;", "varying float v;", lenient},
        {"", "430", "centroid out float v;", "in float v;"},
        {"interpolation-mismatch", "330", "out B { flat float v; };", "in B { float v; };"},
        {"interpolation-mismatch", "130", "flat out vec4 gl_FrontColor; | gl_FrontColor = vec4(1);",
         "| gl_FragColor = gl_Color;"},
        {"", "130", "flat out vec4 gl_FrontColor; | gl_FrontColor = vec4(1);",
         "flat in vec4 gl_Color; | gl_FragColor = gl_Color;"},
    });
}

TEST_F(Link, Invariance) {
    expect_verdicts({
        {"invariance-mismatch", "100", "invariant varying float v;", "varying float v;"},
        {"invariance-mismatch", "100", "varying float v;", "varying float v; invariant v;"},
        {"", "100", "varying float v; invariant v;", "invariant varying float v;"},
        {"invariance-mismatch", "100", "#pragma STDGL invariant(all)\nvarying float v;", "varying float v;"},
        {"", "100", "#pragma STDGL invariant(all)\nvarying float v;", "invariant varying float v;"},
        {"", "300 es", "invariant out float v;", "in float v;"},
        {"invariance-mismatch", "410", "invariant out float v;", "in float v;"},
        {"", "420", "invariant out float v;", "in float v;"},
        {"invariance-mismatch", "120", "#pragma STDGL invariant(all)\nvarying float v;", "varying float v;"},
        {"invariance-mismatch", "100", "", "invariant gl_FragCoord;"},
        {"invariance-mismatch", "100", "| gl_PointSize = 1.0;", "invariant gl_PointCoord;"},
        {"", "100", "invariant gl_Position;", "invariant gl_FragCoord;"},
        {"", "100", "invariant gl_Position;", "| gl_FragColor = gl_FragCoord;"},
    });
}

TEST_F(Link, Uniforms) {
    expect_verdicts({
        {"type-mismatch", "110", "uniform vec3 u;", "uniform vec4 u;"},
        {"type-mismatch", "100", "uniform float u[2];", "uniform float u[3];"},
        {"", "120", "uniform float u[]; | u[2];", "uniform float u[3];"},
        {"type-mismatch", "120", "uniform float u[]; | u[1];", "uniform float u[3];"},
        {"type-mismatch", "450", "struct S { int a; }; uniform S u;", "struct T { int a; }; uniform T u;"},
        {"member-mismatch", "100", "struct S { int a, b; }; uniform S u;", "struct S { int b, a; }; uniform S u;"},
        {"precision-mismatch", "300 es", "uniform float u;", "uniform mediump float u;"},
        {"precision-mismatch", "100", "uniform float u;", "uniform mediump float u;", lenient},
        {"precision-mismatch", "300 es", "struct S { int a; }; uniform S u;", "struct S { lowp int a; }; uniform S u;"},
        {"", "330", "uniform highp float u;", "uniform mediump float u;"},
        {"initializer-mismatch", "120", "uniform vec2 u = vec2(1, 2);", "uniform vec2 u = vec2(1, 3);"},
        {"", "120", "uniform vec2 u = vec2(1, 2);", "uniform vec2 u = vec2(1.0, 1.0 + 1.0);"},
        {"", "120", "uniform vec2 u = vec2(1, 2);", "uniform vec2 u;"},
        {"", "330", "out vec2 u;", "uniform vec4 u;"},
    });
}

TEST_F(Link, UniformLayouts) {
    expect_verdicts({
        {"layout-mismatch", "430", "layout(location = 1) uniform int u;", "layout(location = 2) uniform int u;"},
        {"", "430", "layout(location = 1) uniform int u;", "uniform int u;"},
        {"overlap", "430", "layout(location = 1) uniform int u[2];", "layout(location = 2) uniform int w;"},
        {"layout-mismatch", "420", "layout(binding = 1) uniform sampler2D s;",
         "layout(binding = 2) uniform sampler2D s;"},
        {"", "310 es", "layout(binding = 1) uniform sampler2D s;", "uniform sampler2D s;"},
        {"layout-mismatch", "420", "layout(binding = 0, offset = 0) uniform atomic_uint a;",
         "layout(binding = 0, offset = 4) uniform atomic_uint a;"},
        {"overlap", "420", "layout(binding = 0) uniform atomic_uint a; | atomicCounterIncrement(a);",
         "layout(binding = 0) uniform atomic_uint b; | atomicCounterIncrement(b);"},
        {"qualifier-mismatch", "420", "layout(r32f) uniform image2D i;", "layout(rgba8) uniform image2D i;"},
        {"qualifier-mismatch", "310 es", "layout(r32f) readonly uniform highp image2D i;",
         "layout(r32f) uniform highp image2D i;", lenient},
    });
}

TEST_F(Link, Blocks) {
    expect_verdicts({
        {"", "330", "uniform B { mat2 a; } x;", "uniform B { mat2 a; } y;"},
        {"type-mismatch", "330", "uniform B { mat2 a; };", "uniform B { mat3 a; };"},
        {"member-mismatch", "330", "uniform B { int a; };", "uniform B { int a, b; };"},
        {"type-mismatch", "330", "uniform B { int a; } x[2];", "uniform B { int a; } x[3];"},
        {"qualifier-mismatch", "330", "uniform B { int a; } x;", "uniform B { int a; };"},
        {"qualifier-mismatch", "330", "layout(std140) uniform B { int a; };", "uniform B { int a; };"},
        {"", "330", "layout(shared) uniform B { int a; };", "uniform B { int a; };"},
        {"qualifier-mismatch", "330", "uniform B { layout(row_major) mat2 a; };", "uniform B { mat2 a; };"},
        {"", "320 es", "uniform B { layout(row_major) int a; };", "uniform B { int a; };"},
        {"layout-mismatch", "440", "layout(std140) uniform B { layout(offset = 16) int a; };",
         "layout(std140) uniform B { int a; };"},
        {"layout-mismatch", "420", "layout(binding = 1) uniform B { int a; };",
         "layout(binding = 2) uniform B { int a; };"},
        {"layout-mismatch", "310 es", "layout(binding = 1) uniform B { int a; };", "uniform B { int a; };"},
        {"precision-mismatch", "300 es", "uniform B { lowp int a; };", "uniform B { int a; };", lenient},
        {"", "310 es", "uniform B { lowp int a; };", "uniform B { int a; };"},
        {"type-mismatch", "430", "buffer B { int a[]; };", "buffer B { uint a[]; };"},
        {"qualifier-mismatch", "310 es", "readonly buffer B { int a; };", "buffer B { int a; };", lenient},
        {"name-conflict", "330", "uniform B { int a; };", "uniform int a;"},
        {"name-conflict", "330", "uniform B { int a; };", "uniform C { int a; };"},
        {"", "330", "uniform B { int a; } b;", "uniform int a;"},
    });
}

TEST_F(Link, Clipping) {
    expect_verdicts({
        {"clip-conflict", "130", "| gl_ClipVertex = vec4(1);", "| gl_FragColor.x = gl_ClipDistance[0];", lenient},
        {"", "130", "| gl_ClipDistance[0] = 1.0;", "| gl_FragColor.x = gl_ClipDistance[0];"},
    });
}

TEST_F(Link, ArrayedStages) {
    const auto stage = [](const std::string& ending, const char* parts, const char* version = "400") {
        return gl::Shader{"a." + ending, make_source(version, ending, parts)};
    };
    const gl::Shader vertex = stage("vert", "out vec2 v[2]; out B { int a; };");
    const gl::Shader control = stage(
        "tesc", "layout(vertices = 3) out; in vec2 v[][2]; in B { int a; } b[]; out vec3 w[]; patch out int p;", "430");
    const gl::Shader fragment = stage("frag", "");
    const auto evaluation = [&](const std::string& inputs) {
        return stage("tese", ("layout(triangles) in; " + inputs).c_str());
    };
    const auto geometry = [&](const std::string& inputs) {
        return stage("geom", ("layout(lines) in; layout(points, max_vertices = 1) out; " + inputs).c_str());
    };
    expect_verdict({fragment, evaluation("in vec3 w[]; patch in int p;"), control, vertex}, "");
    expect_verdict({vertex, control, evaluation("in vec2 w[];"), fragment}, "type-mismatch");
    expect_verdict({vertex, control, evaluation("patch in vec3 w;"), fragment}, "interpolation-mismatch");
    expect_verdict({vertex, control, fragment}, "missing-stage");
    expect_verdict({vertex, geometry("in B { int a; } b[];"), fragment}, "");
    expect_verdict({vertex, geometry("in vec2 v[];"), fragment}, "type-mismatch");
    expect_verdict({vertex, geometry(""), stage("frag", "in vec2 v[2]; out vec2 c; | c = v[0];")}, "missing-output",
                   true);
    expect_verdict({vertex, geometry("layout(stream = 1) out vec2 s; | s = vec2(1);"),
                    stage("frag", "in vec2 s; out vec2 c; | c = s;")},
                   "stream");
    const gl::Shader redeclaring = stage("vert", "out gl_PerVertex { vec4 gl_Position; };");
    const std::string use = "| gl_Position = gl_in[0].gl_Position;";
    expect_verdict({redeclaring, geometry(use), fragment}, "redeclaration-mismatch");
    expect_verdict({redeclaring, geometry(""), fragment}, "");
    expect_verdict({redeclaring, geometry("in gl_PerVertex { vec4 gl_Position; } gl_in[];" + use), fragment}, "");
    expect_verdict(
        {redeclaring, geometry("in gl_PerVertex { vec4 gl_Position; float gl_PointSize; } gl_in[];" + use), fragment},
        "member-mismatch");
    expect_verdict({vertex, evaluation(""), fragment}, "");
    expect_verdict(
        {stage("vert", "", "320 es"), stage("tese", "layout(triangles) in;", "320 es"), stage("frag", "", "320 es")},
        "missing-stage");
}

TEST_F(Link, EachStageNeedsMain) {
    const gl::Shader helper = {"b.vert", "#version 330\nvoid helper() {}"};
    const gl::Shader fragment = {"a.frag", make_source("330", "frag", "")};
    expect_verdict({helper, fragment}, "missing-main");
    expect_verdict({helper, {"a.vert", make_source("330", "vert", "")}, fragment}, "");
}

}  // namespace
