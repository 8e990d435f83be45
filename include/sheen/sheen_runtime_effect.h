/* SkSL runtime effects in sheen's C API. sheen/runtime_effect.h says what each fact means, under the same name.
 *
 * Every struct here belongs to a result and lasts as long as that does. Later releases may add members at the end of
 * each. No string is null. */

#ifndef SHEEN_SHEEN_RUNTIME_EFFECT_H
#define SHEEN_SHEEN_RUNTIME_EFFECT_H

/* NOLINTBEGIN(modernize-*,readability-identifier-naming) */

#include "sheen/export.h"
#include "sheen/sheen_gl_interface.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef int32_t sheen_effect_kind;
enum { SHEEN_EFFECT_SHADER = 0, SHEEN_EFFECT_COLOR_FILTER = 1, SHEEN_EFFECT_BLENDER = 2 };

typedef struct sheen_effect_uniform {
    const char* name;
    const char* output_name;
    const char* type;
    sheen_scalar_type scalar;
    uint32_t rows;
    uint32_t columns;
    uint32_t array_length;
    uint32_t offset;
    uint32_t size;
    int32_t is_color;
} sheen_effect_uniform;

typedef struct sheen_effect_child {
    const char* name;
    const char* output_name;
    sheen_effect_kind kind;
} sheen_effect_child;

typedef struct sheen_runtime_effect {
    const sheen_effect_uniform* const* uniforms;
    const sheen_effect_child* const* children;
    uint32_t uniform_count;
    uint32_t child_count;
    uint32_t uniform_size;
    sheen_effect_kind kind;
} sheen_runtime_effect;

/* Null unless the result is that of a `sheen_reflect_source` that succeeded on a runtime effect. */
SHEEN_API const sheen_runtime_effect* sheen_result_runtime_effect(const sheen_result* result);

#ifdef __cplusplus
}
#endif

/* NOLINTEND(modernize-*,readability-identifier-naming) */

#endif
