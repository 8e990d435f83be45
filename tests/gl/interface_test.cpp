// The GL interface against what the driver reports, for the source and for sheen's GLSL.

#include <algorithm>
#include <set>
#include <sstream>

#include "harness/program.h"
#include "sheen/pipeline.h"

namespace {

using sheen::Target;
using sheen::reflection::GlBlock;
using sheen::reflection::GlBlockKind;
using sheen::reflection::GlInterface;
using sheen::reflection::GlVariable;

using Properties = std::map<GLenum, GLint>;
/// By interface, and then by name.
using Resources = std::map<GLenum, std::map<std::string, Properties>>;

/// Spells sheen's tree out as OpenGL lists it (OpenGL 4.6, section 7.3.1.1). It keeps only what is statically used,
/// and the shaders here use that for real.
class Flattener {
public:
    bool is_source = false;
    Resources resources;

    void add(const GlInterface& stage, bool is_first, bool is_last) {
        add_all(GL_UNIFORM, stage.uniforms);
        if (is_first) {
            add_all(GL_PROGRAM_INPUT, stage.attributes);
            add_all(GL_PROGRAM_INPUT, stage.input_varyings);
        }
        if (is_last) {
            add_all(GL_PROGRAM_OUTPUT, stage.outputs);
            add_all(GL_PROGRAM_OUTPUT, stage.output_varyings);
        }
        for (const GlBlock& block : stage.blocks) {
            if (block.kind == GlBlockKind::Uniform) {
                add_block(GL_UNIFORM_BLOCK, GL_UNIFORM, block);
            } else if (block.kind == GlBlockKind::Buffer) {
                add_block(GL_SHADER_STORAGE_BLOCK, GL_BUFFER_VARIABLE, block);
            }
        }
    }

private:
    template <typename Item>
    std::string name_of(const Item& item) const {
        return std::string(is_source || item.output_name.empty() ? item.name : item.output_name);
    }

    void add_all(GLenum interface, std::span<const GlVariable> variables) {
        for (const GlVariable& variable : variables) {
            if (variable.is_statically_used) {
                add_variable(interface, variable, name_of(variable), 0, 0, true);
            }
        }
    }

    void add_block(GLenum interface, GLenum member_interface, const GlBlock& block) {
        for (uint32_t index = 0; index < (block.array_sizes.empty() ? 1 : block.array_sizes[0]); ++index) {
            const std::string suffix = block.array_sizes.empty() ? "" : "[" + std::to_string(index) + "]";
            Properties& properties = resources[interface][name_of(block) + suffix];
            if (block.binding) {
                properties[GL_BUFFER_BINDING] = static_cast<GLint>(*block.binding + index);
            }
            if (block.size) {
                // Mesa rounds every block up to a vec4.
                properties[GL_BUFFER_DATA_SIZE] = static_cast<GLint>((*block.size + 15) / 16 * 16);
            }
        }
        for (const GlVariable& field : block.fields) {
            const std::string prefix = block.instance_name.empty() ? "" : name_of(block) + ".";
            // Of an array of aggregates at the top of a buffer block, only the first element is listed.
            const bool is_aggregate = field.array_sizes.size() + (field.fields.empty() ? 0 : 1) > 1;
            const bool skips = member_interface == GL_BUFFER_VARIABLE && is_aggregate;
            add_variable(member_interface, field, prefix + name_of(field) + (skips ? "[0]" : ""), skips ? 1 : 0, 0,
                         true);
        }
    }

    void add_variable(GLenum interface, const GlVariable& variable, const std::string& name, size_t dimension,
                      uint32_t base, bool is_first) {
        const size_t left = variable.array_sizes.size() - dimension;
        if (left > (variable.fields.empty() ? 1U : 0U)) {
            uint32_t stride = variable.array_stride;
            for (const uint32_t size : variable.array_sizes.subspan(dimension + 1)) {
                stride *= size;
            }
            for (uint32_t index = 0; index < variable.array_sizes[dimension]; ++index) {
                add_variable(interface, variable, name + "[" + std::to_string(index) + "]", dimension + 1,
                             base + index * stride, is_first && index == 0);
            }
            return;
        }
        const uint32_t offset = base + variable.offset.value_or(0);
        for (const GlVariable& field : variable.fields) {
            add_variable(interface, field, name + "." + name_of(field), 0, offset, false);
        }
        if (variable.fields.empty()) {
            resources[interface][name + (left == 1 ? "[0]" : "")] = describe(variable, left == 1, offset, is_first);
        }
    }

    static Properties describe(const GlVariable& variable, bool is_array, uint32_t offset, bool is_first) {
        Properties properties = {{GL_TYPE, variable.type}, {GL_ARRAY_SIZE, is_array ? variable.array_sizes.back() : 1}};
        if (variable.location && is_first) {
            properties[GL_LOCATION] = static_cast<GLint>(*variable.location);
        }
        if (variable.offset) {
            properties[GL_OFFSET] = static_cast<GLint>(offset);
            properties[GL_ARRAY_STRIDE] = static_cast<GLint>(variable.array_stride);
            properties[GL_MATRIX_STRIDE] = static_cast<GLint>(variable.matrix_stride);
            properties[GL_IS_ROW_MAJOR] = variable.is_row_major ? 1 : 0;
        }
        return properties;
    }
};

std::set<std::string> active_names(GLuint program, GLenum interface) {
    GLint count = 0;
    glGetProgramInterfaceiv(program, interface, GL_ACTIVE_RESOURCES, &count);
    std::set<std::string> names;
    for (GLuint index = 0; index < static_cast<GLuint>(count); ++index) {
        char name[256] = {};
        glGetProgramResourceName(program, interface, index, sizeof(name), nullptr, name);
        names.insert(name);
    }
    return names;
}

/// The calls that OpenGL had before `glGetProgramResourceiv`.
void expect_older_queries(GLuint program, GLenum interface, GLuint index, const Properties& expected) {
    char name[256] = {};
    GLint value = 0;
    GLenum type = GL_NONE;
    if (interface == GL_UNIFORM || (interface == GL_PROGRAM_INPUT && expected.contains(GL_LOCATION))) {
        const auto query = interface == GL_UNIFORM ? glGetActiveUniform : glGetActiveAttrib;
        query(program, index, sizeof(name), nullptr, &value, &type, name);
        EXPECT_EQ(static_cast<GLint>(type), expected.at(GL_TYPE));
        EXPECT_EQ(value, expected.at(GL_ARRAY_SIZE));
    }
    if (interface == GL_UNIFORM && expected.contains(GL_OFFSET)) {
        glGetActiveUniformsiv(program, 1, &index, GL_UNIFORM_OFFSET, &value);
        EXPECT_EQ(value, expected.at(GL_OFFSET));
    }
    if (interface == GL_UNIFORM_BLOCK && expected.contains(GL_BUFFER_DATA_SIZE)) {
        glGetActiveUniformBlockiv(program, index, GL_UNIFORM_BLOCK_DATA_SIZE, &value);
        EXPECT_EQ(value, expected.at(GL_BUFFER_DATA_SIZE));
    }
}

void expect_resources(const gl::Program& program, GLenum interface, const std::map<std::string, Properties>& expected,
                      bool compares_builtins) {
    const GLuint id = program.use();
    std::set<std::string> actual = active_names(id, interface);
    std::set<std::string> names;
    for (const auto& [name, properties] : expected) {
        if (name.starts_with("gl_") && !compares_builtins) {
            continue;
        }
        SCOPED_TRACE(name);
        names.insert(name);
        const GLuint index = glGetProgramResourceIndex(id, interface, name.c_str());
        if (index == GL_INVALID_INDEX) {
            continue;
        }
        for (const auto& [property, value] : properties) {
            GLint reported = -2;
            glGetProgramResourceiv(id, interface, index, 1, &property, 1, nullptr, &reported);
            EXPECT_EQ(reported, value) << "property 0x" << std::hex << property;
        }
        expect_older_queries(id, interface, index, properties);
    }
    std::erase_if(actual, [&](const std::string& name) { return name.starts_with("gl_") && !compares_builtins; });
    EXPECT_EQ(names, actual);
}

/// With `Target::Spirv` the driver gets the sources themselves.
void expect_interface(const std::vector<gl::Shader>& shaders, Target target) {
    const bool is_source = target == Target::Spirv;
    SCOPED_TRACE(is_source ? "the source" : "target " + std::to_string(static_cast<int>(target)));
    const sheen::CompileOptions options = {.api = sheen::Api::OpenGl, .target = is_source ? Target::Glsl460 : target};
    std::vector<sheen::PipelineInput> inputs;
    inputs.reserve(shaders.size());
    for (const gl::Shader& shader : shaders) {
        inputs.push_back({{shader.name, shader.text}, options});
    }
    const sheen::PipelineResult result = sheen::PipelineReflector().reflect(inputs);
    ASSERT_TRUE(result.ok()) << result.log;
    Flattener flattener;
    flattener.is_source = is_source;
    for (size_t index = 0; index < shaders.size(); ++index) {
        flattener.add(*result.pipeline.modules[index].gl_interface, index == 0, index + 1 == shaders.size());
    }
    const gl::Program program(is_source ? shaders : gl::translate(shaders, options));
    ASSERT_TRUE(program.is_linked()) << program.log();
    for (const GLenum interface : {GL_UNIFORM, GL_UNIFORM_BLOCK, GL_PROGRAM_INPUT, GL_PROGRAM_OUTPUT,
                                   GL_BUFFER_VARIABLE, GL_SHADER_STORAGE_BLOCK}) {
        expect_resources(program, interface, flattener.resources[interface], is_source);
    }
    EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
}

void expect_interfaces(const std::vector<gl::Shader>& shaders, std::initializer_list<Target> targets) {
    expect_interface(shaders, Target::Spirv);
    for (const Target target : targets) {
        expect_interface(shaders, target);
    }
}

/// A compute shader with a uniform of each type. `use` makes a number of one, which it calls `@`.
gl::Shader use_each(const std::string& qualifiers, const std::string& types, const std::string& use) {
    std::string text = "#version 450\nlayout(local_size_x = 1) in;\nlayout(std430) buffer Sum { float sum; };\n";
    std::string body;
    std::istringstream words(types);
    for (std::string type; words >> type;) {
        text.append(qualifiers).append(" uniform ").append(type).append(" the_").append(type).append(";\n");
        body.append("sum += float(").append(std::string(use).replace(use.find('@'), 1, "the_" + type)).append(");\n");
    }
    return {"a.comp", text + "void main() {\n" + body + "}\n"};
}

std::string prefixed(const std::string& prefix, const std::string& types) {
    std::string result;
    std::istringstream words(types);
    for (std::string type; words >> type;) {
        result.append(prefix).append(type).append(" ");
    }
    return result;
}

using Interface = gl::Test;

TEST_F(Interface, EveryType) {
    std::vector<gl::Shader> shaders = {use_each("", "float int uint bool double", "@")};
    for (const char* prefix : {"", "i", "u", "b", "d"}) {
        shaders.push_back(use_each("", prefixed(prefix, "vec2 vec3 vec4"), "@"));
    }
    for (const char* prefix : {"mat", "dmat"}) {
        shaders.push_back(use_each("", prefixed(prefix, "2 3 4 2x3 2x4 3x2 3x4 4x2 4x3"), "@"));
    }
    const std::string with_levels = "1D 2D 3D Cube 1DArray 2DArray CubeArray";
    const std::string without_levels = "2DRect Buffer 2DMS 2DMSArray";
    for (const std::string prefix : {"", "i", "u"}) {
        shaders.push_back(use_each("", prefixed(prefix + "sampler", with_levels), "textureSize(@, 0)"));
        shaders.push_back(use_each("", prefixed(prefix + "sampler", without_levels), "textureSize(@)"));
        shaders.push_back(use_each("writeonly", prefixed(prefix + "image", with_levels), "imageSize(@)"));
        shaders.push_back(use_each("writeonly", prefixed(prefix + "image", without_levels), "imageSize(@)"));
    }
    shaders.push_back(
        use_each("", prefixed("sampler", "1DShadow 2DShadow CubeShadow 1DArrayShadow 2DArrayShadow CubeArrayShadow"),
                 "textureSize(@, 0)"));
    shaders.push_back(use_each("", "sampler2DRectShadow", "textureSize(@)"));
    for (const gl::Shader& shader : shaders) {
        expect_interfaces({shader}, {Target::Glsl450});
    }
}

const gl::Shader old_vertex = {"a.vert", R"(
    attribute vec3 position; attribute mat2 turn; attribute float idle;
    struct Falloff { float near; vec2 curve[3]; };
    struct Light { vec3 color; Falloff falloff[2]; };
    uniform Light lights[2]; uniform mat4 view; uniform bool spare; uniform int pick;
    varying vec2 uv;
    void main() {
        uv = turn * position.xy;
        for (int i = 0; i < 2; i++) {
            uv += lights[i].color.xy + lights[i].falloff[pick].near * lights[i].falloff[pick].curve[pick];
        }
        gl_Position = view * vec4(position, gl_DepthRange.near + gl_DepthRange.far + gl_DepthRange.diff);
    })"};

const gl::Shader old_fragment = {"a.frag", R"(
    #ifdef GL_ES
    precision mediump float;
    #endif
    struct Material { sampler2D map; vec4 tint; };
    uniform Material material; uniform samplerCube skies[2];
    varying vec2 uv;
    void main() {
        gl_FragColor = texture2D(material.map, uv) * material.tint + textureCube(skies[1], uv.xyx);
    })"};

TEST_F(Interface, StructsAndArraysOfOldVersions) {
    for (const std::string version : {"#version 100\n", "#version 110\n", "#version 120\n"}) {
        expect_interfaces(
            {{old_vertex.name, version + old_vertex.text}, {old_fragment.name, version + old_fragment.text}},
            {Target::Essl100, Target::Essl300, Target::Glsl330, Target::Glsl460});
    }
}

TEST_F(Interface, BlocksAndLocations) {
    for (const std::string version : {"#version 300 es\nprecision highp float;\n", "#version 330\n"}) {
        expect_interfaces({{"a.vert", version + R"(
            layout(location = 3) in vec4 position; layout(location = 5) in mat3x2 turn; in uvec2 bones;
            struct Part { float weight; mat2x3 frame; vec3 axes[2]; };
            layout(std140) uniform Scene {
                bool lit; vec3 eye; float gaps[3]; layout(row_major) mat2x4 wide; layout(row_major) Part parts[2];
                Part last;
            } scene;
            layout(std140) uniform Layer { ivec2 shift; } layers[2];
            uniform Loose { float some; mat3 anywhere; };
            void main() {
                gl_Position = position + vec4(turn[0], bones) + vec4(layers[0].shift, layers[1].shift) +
                              scene.eye.x * some + float(gl_VertexID + gl_InstanceID);
            })"},
                           {"a.frag", version + R"(
            layout(location = 0) out vec4 color; layout(location = 2) out ivec2 ids[2];
            void main() { color = gl_FragCoord; ids[0] = ids[1] = ivec2(1); gl_FragDepth = 0.5; })"}},
                          {Target::Essl300, Target::Essl320, Target::Glsl330, Target::Glsl450});
    }
}

TEST_F(Interface, BuffersAndCounters) {
    for (const std::string version : {"#version 310 es\n", "#version 430\n"}) {
        expect_interfaces({{"a.comp", version + R"(
            layout(local_size_x = 2) in;
            struct Item { vec3 place; float mass; mat2 spin; };
            layout(std430, binding = 2) buffer Items { uint count; float grid[2][3]; Item items[]; } store;
            layout(std140, binding = 1) uniform Steps { vec2 steps[2][2]; };
            layout(binding = 0, offset = 4) uniform atomic_uint hits[2];
            layout(location = 7) uniform float scales[2][2];
            layout(binding = 3, r32f) uniform highp image2D field;
            void main() {
                uint i = gl_LocalInvocationIndex;
                store.count = atomicCounterIncrement(hits[1]);
                store.items[i].mass = scales[i][i] + steps[i][i].x + imageLoad(field, ivec2(0)).x;
            })"}},
                          {Target::Essl310, Target::Glsl430});
    }
}

TEST_F(Interface, FixedFunctionBuiltInsInEssl) {
    const std::vector<gl::Shader> shaders = {
        {"a.vert", "void main() { gl_FrontColor = gl_Color; gl_Position = gl_ModelViewMatrix * gl_Vertex; }"},
        {"a.frag", "void main() { gl_FragColor = gl_Color; }"},
    };
    for (const Target target : {Target::Essl100, Target::Essl300, Target::Glsl330}) {
        expect_interface(shaders, target);
    }
}

TEST_F(Interface, NamesThatTheTargetReserves) {
    const std::vector<gl::Shader> shaders = {
        {"a.vert", R"(#version 100
            attribute vec4 layout; struct S { float smooth; float round; }; uniform S uint; varying vec4 centroid;
            void main() { gl_Position = centroid = layout * uint.smooth * uint.round; })"},
        {"a.frag", R"(#version 100
            uniform sampler2D texture; varying mediump vec4 centroid;
            void main() { gl_FragColor = texture2D(texture, centroid.xy); })"},
    };
    for (const Target target : {Target::Essl100, Target::Essl300, Target::Glsl450}) {
        expect_interface(shaders, target);
    }
}

}  // namespace
