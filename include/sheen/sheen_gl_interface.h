/* The GL interface in sheen's C API. sheen/gl_interface.h says what each fact means, under the same name.
 *
 * Every struct here belongs to a result and lasts as long as that does. Later releases may add members at the end of
 * each but `sheen_gl_variables`. No string is null, and a number that is not there is SHEEN_NONE. */

#ifndef SHEEN_SHEEN_GL_INTERFACE_H
#define SHEEN_SHEEN_GL_INTERFACE_H

/* NOLINTBEGIN(modernize-*,readability-identifier-naming) */

#include "sheen/export.h"
#include "sheen/sheen_reflection.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef int32_t sheen_gl_block_kind;
enum { SHEEN_GL_BLOCK_UNIFORM = 0, SHEEN_GL_BLOCK_BUFFER = 1, SHEEN_GL_BLOCK_INPUT = 2, SHEEN_GL_BLOCK_OUTPUT = 3 };

typedef int32_t sheen_gl_block_layout;
enum {
    SHEEN_GL_LAYOUT_NONE = 0,
    SHEEN_GL_LAYOUT_SHARED = 1,
    SHEEN_GL_LAYOUT_PACKED = 2,
    SHEEN_GL_LAYOUT_STD140 = 3,
    SHEEN_GL_LAYOUT_STD430 = 4,
    SHEEN_GL_LAYOUT_SCALAR = 5
};

typedef struct sheen_gl_variable sheen_gl_variable;

typedef struct sheen_gl_variables {
    uint32_t count;
    const sheen_gl_variable* const* items;
} sheen_gl_variables;

struct sheen_gl_variable {
    const char* name;
    const char* output_name;
    const char* struct_name;
    sheen_gl_variables fields;
    const uint32_t* array_sizes;
    uint32_t dimension_count;
    uint32_t type; /* A GLenum, as is `precision`. */
    uint32_t precision;
    int32_t is_statically_used;
    int32_t is_invariant;
    int32_t is_patch;
    sheen_interpolation interpolation;
    sheen_sampling sampling;
    uint32_t location;
    uint32_t component;
    uint32_t index;
    uint32_t binding;
    uint32_t offset;
    uint32_t array_stride;
    uint32_t matrix_stride;
    int32_t is_row_major;
};

typedef struct sheen_gl_block {
    const char* name;
    const char* output_name;
    const char* instance_name;
    sheen_gl_variables fields;
    const uint32_t* array_sizes;
    uint32_t dimension_count;
    sheen_gl_block_kind kind;
    sheen_gl_block_layout layout;
    int32_t is_statically_used;
    uint32_t location;
    uint32_t binding;
    uint32_t size;
} sheen_gl_block;

typedef struct sheen_gl_interface {
    sheen_gl_variables attributes;
    sheen_gl_variables uniforms;
    sheen_gl_variables input_varyings;
    sheen_gl_variables output_varyings;
    sheen_gl_variables outputs;
    sheen_gl_variables subroutine_uniforms;
    const sheen_gl_block* const* blocks;
    uint32_t block_count;
    uint32_t stage; /* A VkShaderStageFlagBits. */
} sheen_gl_interface;

/* Reflects a source with the options of `sheen_compile`. The enumerations of sheen/sheen_reflection.h then describe the
 * SPIR-V that it compiles to. They are empty for a source for OpenGL or WebGL whose target is not SPIR-V. */
SHEEN_API sheen_result* sheen_reflect_source(sheen_compiler* compiler, const char* name, const char* text, size_t size,
                                             const sheen_options* options);

/* Null unless the result is that of a `sheen_reflect_source` that succeeded on a source for OpenGL or WebGL. */
SHEEN_API const sheen_gl_interface* sheen_result_gl_interface(const sheen_result* result);

/* "GL_FLOAT_VEC3". It is static, and empty for a number that is no type or precision. */
SHEEN_API const char* sheen_gl_enum_name(uint32_t value);

#ifdef __cplusplus
}
#endif

/* NOLINTEND(modernize-*,readability-identifier-naming) */

#endif
