#include "harness/program.h"

namespace gl {
namespace {

Context context_for(const std::string& text) {
    const size_t start = text.find("#version");
    if (start == std::string::npos) {
        return Context::Compatibility;
    }
    const std::string line = text.substr(start + 8, text.find('\n', start) - start - 8);
    const int version = std::stoi(line);
    if (version == 100 || line.find(" es") != std::string::npos) {
        return Context::Es;
    }
    return version < 150 || line.find("compatibility") != std::string::npos ? Context::Compatibility : Context::Core;
}

GLenum stage_of(const std::string& name) {
    const std::map<std::string, GLenum> stages = {
        {"vert", GL_VERTEX_SHADER},   {"tesc", GL_TESS_CONTROL_SHADER}, {"tese", GL_TESS_EVALUATION_SHADER},
        {"geom", GL_GEOMETRY_SHADER}, {"frag", GL_FRAGMENT_SHADER},     {"comp", GL_COMPUTE_SHADER},
    };
    return stages.at(name.substr(name.rfind('.') + 1));
}

std::string info_log(PFNGLGETSHADERINFOLOGPROC get, GLuint object) {
    std::string text(4096, '\0');
    GLsizei length = 0;
    get(object, static_cast<GLsizei>(text.size()), &length, text.data());
    text.resize(static_cast<size_t>(length));
    return text;
}

void expect_no_error(const std::string& step) {
    EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR}) << step;
}

template <typename Value>
struct VectorSetter {
    GLenum type;
    size_t components;
    void (*set)(GLint, GLsizei, const Value*);
};

template <typename Value, auto Set>
void set_matrix(GLint location, GLsizei count, const Value* values) {
    Set(location, count, GL_FALSE, values);
}

const VectorSetter<float> float_setters[] = {
    {GL_FLOAT, 1, glUniform1fv},
    {GL_FLOAT_VEC2, 2, glUniform2fv},
    {GL_FLOAT_VEC3, 3, glUniform3fv},
    {GL_FLOAT_VEC4, 4, glUniform4fv},
    {GL_BOOL, 1, glUniform1fv},
    {GL_BOOL_VEC2, 2, glUniform2fv},
    {GL_BOOL_VEC3, 3, glUniform3fv},
    {GL_BOOL_VEC4, 4, glUniform4fv},
    {GL_FLOAT_MAT2, 4, set_matrix<float, glUniformMatrix2fv>},
    {GL_FLOAT_MAT3, 9, set_matrix<float, glUniformMatrix3fv>},
    {GL_FLOAT_MAT4, 16, set_matrix<float, glUniformMatrix4fv>},
    {GL_FLOAT_MAT2x3, 6, set_matrix<float, glUniformMatrix2x3fv>},
    {GL_FLOAT_MAT2x4, 8, set_matrix<float, glUniformMatrix2x4fv>},
    {GL_FLOAT_MAT3x2, 6, set_matrix<float, glUniformMatrix3x2fv>},
    {GL_FLOAT_MAT3x4, 12, set_matrix<float, glUniformMatrix3x4fv>},
    {GL_FLOAT_MAT4x2, 8, set_matrix<float, glUniformMatrix4x2fv>},
    {GL_FLOAT_MAT4x3, 12, set_matrix<float, glUniformMatrix4x3fv>},
};

const VectorSetter<double> double_setters[] = {
    {GL_DOUBLE, 1, glUniform1dv},
    {GL_DOUBLE_VEC2, 2, glUniform2dv},
    {GL_DOUBLE_VEC3, 3, glUniform3dv},
    {GL_DOUBLE_VEC4, 4, glUniform4dv},
};

const VectorSetter<GLint> int_setters[] = {
    {GL_INT, 1, glUniform1iv},
    {GL_INT_VEC2, 2, glUniform2iv},
    {GL_INT_VEC3, 3, glUniform3iv},
    {GL_INT_VEC4, 4, glUniform4iv},
};

const VectorSetter<GLuint> uint_setters[] = {
    {GL_UNSIGNED_INT, 1, glUniform1uiv},
    {GL_UNSIGNED_INT_VEC2, 2, glUniform2uiv},
    {GL_UNSIGNED_INT_VEC3, 3, glUniform3uiv},
    {GL_UNSIGNED_INT_VEC4, 4, glUniform4uiv},
};

template <typename Value, size_t Count>
bool try_to_set(const VectorSetter<Value> (&setters)[Count], GLenum type, GLint location,
                const std::vector<double>& values) {
    for (const VectorSetter<Value>& setter : setters) {
        if (setter.type == type) {
            const std::vector<Value> converted(values.begin(), values.end());
            EXPECT_EQ(values.size() % setter.components, 0U);
            setter.set(location, static_cast<GLsizei>(values.size() / setter.components), converted.data());
            return true;
        }
    }
    return false;
}

}  // namespace

std::vector<Shader> translate(const std::vector<Shader>& shaders, const sheen::CompileOptions& options) {
    sheen::Compiler compiler;
    std::vector<Shader> translated;
    for (const Shader& shader : shaders) {
        const sheen::Result result = compiler.compile({shader.name, shader.text}, options);
        EXPECT_TRUE(result.ok()) << result.log;
        translated.push_back({shader.name, result.text});
    }
    return translated;
}

Program::Program(const std::vector<Shader>& shaders) : context_(context_for(shaders.at(0).text)) {
    EXPECT_TRUE(make_current(context_));
    id_ = glCreateProgram();
    for (const Shader& shader : shaders) {
        compile(shader);
    }
    if (is_compiled_) {
        glLinkProgram(id_);
        GLint status = GL_FALSE;
        glGetProgramiv(id_, GL_LINK_STATUS, &status);
        is_linked_ = status == GL_TRUE;
        log_ += info_log(glGetProgramInfoLog, id_);
    }
    expect_no_error("linking");
}

Program::~Program() {
    make_current(context_);
    glUseProgram(0);
    glDeleteProgram(id_);
    glDeleteTextures(static_cast<GLsizei>(textures_.size()), textures_.data());
    glDeleteBuffers(static_cast<GLsizei>(buffers_.size()), buffers_.data());
}

void Program::compile(const Shader& shader) {
    const GLenum stage = stage_of(shader.name);
    const GLuint object = glCreateShader(stage);
    const char* text = shader.text.c_str();
    glShaderSource(object, 1, &text, nullptr);
    glCompileShader(object);
    GLint status = GL_FALSE;
    glGetShaderiv(object, GL_COMPILE_STATUS, &status);
    is_compiled_ = is_compiled_ && status == GL_TRUE;
    has_tessellation_ = has_tessellation_ || stage == GL_TESS_EVALUATION_SHADER;
    log_ += "--- " + shader.name + "\n" + shader.text + "\n" + info_log(glGetShaderInfoLog, object);
    glAttachShader(id_, object);
    glDeleteShader(object);
}

GLuint Program::use() const {
    make_current(context_);
    glUseProgram(id_);
    return id_;
}

void Program::set_uniform(const std::string& name, const std::vector<double>& values) const {
    const GLuint index = glGetProgramResourceIndex(use(), GL_UNIFORM, name.c_str());
    ASSERT_NE(index, GL_INVALID_INDEX) << "no uniform is called " << name << "\n" << log_;
    GLint signed_type = 0;
    glGetActiveUniformsiv(id_, 1, &index, GL_UNIFORM_TYPE, &signed_type);
    const auto type = static_cast<GLenum>(signed_type);
    const GLint location = glGetUniformLocation(id_, name.c_str());
    const bool is_set =
        try_to_set(float_setters, type, location, values) || try_to_set(double_setters, type, location, values) ||
        try_to_set(int_setters, type, location, values) || try_to_set(uint_setters, type, location, values);
    EXPECT_TRUE(is_set) << "the harness cannot set the type of " << name;
    expect_no_error(name);
}

/// The texture takes the next unit.
GLuint Program::make_texture(int width, int height, const Pixel* texels) {
    glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(textures_.size()));
    glGenTextures(1, &textures_.emplace_back());
    glBindTexture(GL_TEXTURE_2D, textures_.back());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, width, height, 0, GL_RGBA, GL_FLOAT, texels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return textures_.back();
}

void Program::set_texture(const std::string& name, int width, const std::vector<Pixel>& texels) {
    const GLint location = glGetUniformLocation(use(), name.c_str());
    ASSERT_NE(location, -1) << "no sampler is called " << name << "\n" << log_;
    glUniform1i(location, static_cast<GLint>(textures_.size()));
    make_texture(width, static_cast<int>(texels.size()) / width, texels.data());
    expect_no_error(name);
}

GLuint Program::make_buffer(GLenum target, std::span<const std::byte> bytes) {
    glGenBuffers(1, &buffers_.emplace_back());
    glBindBuffer(target, buffers_.back());
    glBufferData(target, static_cast<GLsizeiptr>(bytes.size()), bytes.data(), GL_DYNAMIC_DRAW);
    return buffers_.back();
}

void Program::set_block_bytes(const std::string& name, std::span<const std::byte> bytes) {
    const GLuint uniform_index = glGetUniformBlockIndex(use(), name.c_str());
    if (uniform_index != GL_INVALID_INDEX) {
        glUniformBlockBinding(id_, uniform_index, uniform_index);
        blocks_[name] = make_buffer(GL_UNIFORM_BUFFER, bytes);
        glBindBufferBase(GL_UNIFORM_BUFFER, uniform_index, blocks_[name]);
    } else {
        // OpenGL ES cannot change the binding of a buffer block.
        const GLuint index = glGetProgramResourceIndex(id_, GL_SHADER_STORAGE_BLOCK, name.c_str());
        ASSERT_NE(index, GL_INVALID_INDEX) << "no block is called " << name << "\n" << log_;
        const GLenum property = GL_BUFFER_BINDING;
        GLint binding = 0;
        glGetProgramResourceiv(id_, GL_SHADER_STORAGE_BLOCK, index, 1, &property, 1, nullptr, &binding);
        blocks_[name] = make_buffer(GL_SHADER_STORAGE_BUFFER, bytes);
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, static_cast<GLuint>(binding), blocks_[name]);
    }
    expect_no_error(name);
}

std::vector<std::byte> Program::read_block_bytes(const std::string& name) const {
    use();
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    glBindBuffer(GL_COPY_READ_BUFFER, blocks_.at(name));
    GLint size = 0;
    glGetBufferParameteriv(GL_COPY_READ_BUFFER, GL_BUFFER_SIZE, &size);
    const auto* mapped = static_cast<const std::byte*>(glMapBufferRange(GL_COPY_READ_BUFFER, 0, size, GL_MAP_READ_BIT));
    std::vector<std::byte> bytes(mapped, mapped + size);
    glUnmapBuffer(GL_COPY_READ_BUFFER);
    expect_no_error(name);
    return bytes;
}

void Program::feed_attributes() {
    const Pixel corners[] = {{-1, -1, 0, 1}, {3, -1, 0, 1}, {-1, 3, 0, 1}};
    make_buffer(GL_ARRAY_BUFFER, std::as_bytes(std::span(corners)));
    GLint count = 0;
    glGetIntegerv(GL_MAX_VERTEX_ATTRIBS, &count);
    for (GLuint location = 0; location < static_cast<GLuint>(count); ++location) {
        glVertexAttribPointer(location, 4, GL_FLOAT, GL_FALSE, 0, nullptr);
        glEnableVertexAttribArray(location);
    }
}

std::vector<Pixel> Program::draw(int width, int height) {
    use();
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, make_texture(width, height, nullptr),
                           0);
    glBindTexture(GL_TEXTURE_2D, 0);
    GLuint vertex_array = 0;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    feed_attributes();

    glViewport(0, 0, width, height);
    glClear(GL_COLOR_BUFFER_BIT);
    glDrawArrays(has_tessellation_ ? GL_PATCHES : GL_TRIANGLES, 0, 3);
    std::vector<Pixel> pixels(static_cast<size_t>(width) * static_cast<size_t>(height));
    glReadPixels(0, 0, width, height, GL_RGBA, GL_FLOAT, pixels.data());

    glDeleteVertexArrays(1, &vertex_array);
    glDeleteFramebuffers(1, &framebuffer);
    glDeleteTextures(1, &textures_.back());
    textures_.pop_back();
    expect_no_error("drawing");
    return pixels;
}

void Program::dispatch(uint32_t x, uint32_t y, uint32_t z) const {
    use();
    glDispatchCompute(x, y, z);
    expect_no_error("dispatching");
}

}  // namespace gl
