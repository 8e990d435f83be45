#pragma once

#include <GL/glcorearb.h>

#include <array>
#include <cstdint>
#include <cstring>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "harness/context.h"
#include "sheen/compiler.h"

namespace gl {

struct Shader {
    std::string name;  ///< Its ending gives the stage: "a.vert".
    std::string text;
};

using Pixel = std::array<float, 4>;

/// What sheen makes of each shader. One that it refuses fails the test.
std::vector<Shader> translate(const std::vector<Shader>& shaders, const sheen::CompileOptions& options);

/// Shaders that the driver has compiled and linked, in the context that the first one's `#version` needs. Naming
/// something that the program lacks fails the test, as does any error of OpenGL.
///
///     gl::Program program(gl::translate({{"a.vert", vertex}, {"a.frag", fragment}}, options));
///     ASSERT_TRUE(program.is_linked()) << program.log();
///     program.set_uniform("tint", {1, 0, 0, 1});
///     EXPECT_EQ(program.draw()[0], (gl::Pixel{1, 0, 0, 1}));
class Program {
public:
    explicit Program(const std::vector<Shader>& shaders);
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;
    ~Program();

    bool is_compiled() const {
        return is_compiled_;
    }

    bool is_linked() const {
        return is_linked_;
    }

    /// The driver's messages, and the shaders that they are about.
    const std::string& log() const {
        return log_;
    }

    /// Makes the program and its context current, for calls of OpenGL itself, and returns its name.
    GLuint use() const;

    /// The values are converted to the uniform's type. They go column by column, and then element by element.
    void set_uniform(const std::string& name, const std::vector<double>& values) const;

    /// Gives a `sampler2D` a texture of its own, without filtering. Rows go from the bottom up.
    void set_texture(const std::string& name, int width, const std::vector<Pixel>& texels);

    /// Backs the uniform block or the buffer block of that name.
    template <typename Value>
    void set_block(const std::string& name, const std::vector<Value>& values) {
        set_block_bytes(name, std::as_bytes(std::span(values)));
    }

    template <typename Value>
    std::vector<Value> read_block(const std::string& name) const {
        const std::vector<std::byte> bytes = read_block_bytes(name);
        std::vector<Value> values(bytes.size() / sizeof(Value));
        std::memcpy(values.data(), bytes.data(), values.size() * sizeof(Value));
        return values;
    }

    /// Draws one triangle over a cleared target of floats, and returns its rows from the bottom up. Every float
    /// attribute gets the corners (-1, -1, 0, 1), (3, -1, 0, 1) and (-1, 3, 0, 1).
    std::vector<Pixel> draw(int width = 1, int height = 1);

    void dispatch(uint32_t x = 1, uint32_t y = 1, uint32_t z = 1) const;

private:
    void compile(const Shader& shader);
    void set_block_bytes(const std::string& name, std::span<const std::byte> bytes);
    std::vector<std::byte> read_block_bytes(const std::string& name) const;
    GLuint make_texture(int width, int height, const Pixel* texels);
    GLuint make_buffer(GLenum target, std::span<const std::byte> bytes);
    void feed_attributes();

    Context context_;
    GLuint id_ = 0;
    bool is_compiled_ = true;
    bool is_linked_ = false;
    bool has_tessellation_ = false;
    std::string log_;
    std::vector<GLuint> textures_;
    std::vector<GLuint> buffers_;
    std::map<std::string, GLuint> blocks_;
};

}  // namespace gl
