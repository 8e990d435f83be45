/* Reflection in sheen's C API. sheen/reflection.h says what each fact means, under the same name.
 *
 * Every struct here belongs to a result, lasts as long as that does, and is only ever reached through a pointer, so
 * that later releases can add members at its end. No string is null. */

#ifndef SHEEN_SHEEN_REFLECTION_H
#define SHEEN_SHEEN_REFLECTION_H

/* NOLINTBEGIN(modernize-*,readability-identifier-naming) */

#include "sheen/export.h"
#include "sheen/sheen.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Stands for a location, a built-in or an input attachment index that is not there. */
#define SHEEN_NONE UINT32_MAX

typedef uint32_t sheen_access;
enum { SHEEN_ACCESS_USED = 1, SHEEN_ACCESS_READ = 2, SHEEN_ACCESS_WRITTEN = 4 };

typedef int32_t sheen_scalar_type;
enum {
    SHEEN_SCALAR_NONE = 0,
    SHEEN_SCALAR_BOOL = 1,
    SHEEN_SCALAR_INT8 = 2,
    SHEEN_SCALAR_UINT8 = 3,
    SHEEN_SCALAR_INT16 = 4,
    SHEEN_SCALAR_UINT16 = 5,
    SHEEN_SCALAR_INT32 = 6,
    SHEEN_SCALAR_UINT32 = 7,
    SHEEN_SCALAR_INT64 = 8,
    SHEEN_SCALAR_UINT64 = 9,
    SHEEN_SCALAR_FLOAT16 = 10,
    SHEEN_SCALAR_FLOAT32 = 11,
    SHEEN_SCALAR_FLOAT64 = 12,
    SHEEN_SCALAR_BFLOAT16 = 13,
    SHEEN_SCALAR_FLOAT8_E4M3 = 14,
    SHEEN_SCALAR_FLOAT8_E5M2 = 15
};

typedef int32_t sheen_type_kind;
enum {
    SHEEN_TYPE_OTHER = 0,
    SHEEN_TYPE_SCALAR = 1,
    SHEEN_TYPE_VECTOR = 2,
    SHEEN_TYPE_MATRIX = 3,
    SHEEN_TYPE_STRUCT = 4,
    SHEEN_TYPE_REFERENCE = 5
};

typedef int32_t sheen_interpolation;
enum {
    SHEEN_INTERPOLATION_SMOOTH = 0,
    SHEEN_INTERPOLATION_FLAT = 1,
    SHEEN_INTERPOLATION_NO_PERSPECTIVE = 2,
    SHEEN_INTERPOLATION_PER_VERTEX = 3
};

typedef int32_t sheen_sampling;
enum { SHEEN_SAMPLING_CENTER = 0, SHEEN_SAMPLING_CENTROID = 1, SHEEN_SAMPLING_SAMPLE = 2 };

typedef struct sheen_buffer_reference sheen_buffer_reference;

typedef struct sheen_array_dimension {
    uint64_t length; /* Zero: sized at run time. */
    uint32_t stride;
    int32_t is_specialized;
} sheen_array_dimension;

typedef struct sheen_type {
    sheen_type_kind kind;
    sheen_scalar_type scalar;
    uint32_t rows;
    uint32_t columns;
    uint32_t spirv_id;
    uint32_t dimension_count;
    const sheen_array_dimension* const* dimensions;
    const char* name;
    const sheen_buffer_reference* reference; /* Null for other kinds. Following these may lead in a circle. */
} sheen_type;

typedef struct sheen_member {
    const char* name;
    const sheen_type* type;
    uint64_t size;
    uint32_t offset;
    uint32_t matrix_stride;
    int32_t is_row_major;
    sheen_access access;
    uint32_t member_count;
    const struct sheen_member* const* members;
} sheen_member;

struct sheen_buffer_reference {
    uint32_t spirv_id;
    uint32_t stride;
    const sheen_type* type;
    uint64_t size;
    sheen_access access;
    uint32_t member_count;
    const sheen_member* const* members;
};

typedef struct sheen_block {
    const char* name;
    uint64_t size;
    uint32_t member_count;
    const sheen_member* const* members;
} sheen_block;

typedef struct sheen_image {
    uint32_t dimension; /* A SpvDim. */
    sheen_scalar_type sampled_type;
    uint32_t format; /* A VkFormat. */
    int32_t is_depth;
    int32_t is_arrayed;
    int32_t is_multisampled;
} sheen_image;

typedef struct sheen_descriptor_binding {
    const char* name;
    uint32_t spirv_id;
    uint32_t set;
    uint32_t binding;
    uint32_t descriptor_type; /* A VkDescriptorType. */
    uint32_t count;           /* Zero: sized at run time. */
    uint32_t dimension_count;
    const sheen_array_dimension* const* dimensions;
    sheen_access access;
    int32_t is_read_only;
    int32_t is_write_only;
    uint32_t input_attachment_index;
    const sheen_block* block; /* May be null, as may `image`. */
    const sheen_image* image;
    const char* user_type;
    uint32_t counter_spirv_id;
} sheen_descriptor_binding;

typedef struct sheen_push_constant_block {
    const char* name;
    const char* type_name;
    uint32_t spirv_id;
    uint32_t offset; /* With `size`, the VkPushConstantRange. */
    uint32_t size;
    sheen_access access;
    uint32_t member_count;
    const sheen_member* const* members;
} sheen_push_constant_block;

typedef struct sheen_specialization_constant {
    const char* name;
    uint32_t spirv_id;
    uint32_t constant_id;
    sheen_scalar_type type;
    uint32_t size;
    uint64_t default_bits;
    uint64_t bits;
} sheen_specialization_constant;

typedef struct sheen_interface_variable {
    const char* name;
    const char* semantic;
    const sheen_type* type;
    uint32_t spirv_id;
    uint32_t location;
    uint32_t location_count;
    uint32_t component;
    uint32_t index;
    uint32_t format;   /* A VkFormat. */
    uint32_t built_in; /* A SpvBuiltIn. */
    sheen_interpolation interpolation;
    sheen_sampling sampling;
    int32_t is_patch;
    int32_t is_per_primitive;
    int32_t is_invariant;
    int32_t is_block;
    int32_t is_arrayed;
    sheen_access access;
    uint32_t member_count;
    const struct sheen_interface_variable* const* members;
} sheen_interface_variable;

typedef struct sheen_execution_mode {
    uint32_t mode; /* A SpvExecutionMode. */
    uint32_t operand_count;
    const uint32_t* operands;
} sheen_execution_mode;

typedef struct sheen_entry_point {
    const char* name;
    uint32_t index; /* Among the module's entry points. */
    uint32_t spirv_id;
    uint32_t stage;         /* A VkShaderStageFlagBits. */
    uint32_t local_size[3]; /* Zeros for a stage without workgroups. */
    uint32_t execution_mode_count;
    const sheen_execution_mode* const* execution_modes;
} sheen_entry_point;

/* Heeds the options for diagnostics, and the specialization values. The module need not be valid. */
SHEEN_API sheen_result* sheen_reflect(sheen_compiler* compiler, const char* name, const uint32_t* words,
                                      size_t word_count, const sheen_options* options);

/* These work as Vulkan's enumerations do. With a null `items`, each sets `*count` to the number there are. Otherwise it
 * writes up to `*count` pointers, sets `*count` to the number written, and returns SHEEN_INCOMPLETE if that is not all.
 *
 * After a `sheen_reflect` that failed, each returns its status. A result of another call, or an entry point that is
 * not this result's, gives SHEEN_INVALID_OPTIONS. `*count` is zero in all those cases. */

SHEEN_API sheen_status sheen_enumerate_entry_points(const sheen_result* result, uint32_t* count,
                                                    const sheen_entry_point** items);
SHEEN_API sheen_status sheen_enumerate_specialization_constants(const sheen_result* result, uint32_t* count,
                                                                const sheen_specialization_constant** items);
SHEEN_API sheen_status sheen_enumerate_buffer_references(const sheen_result* result, uint32_t* count,
                                                         const sheen_buffer_reference** items);

/* Those that `entry_point` reaches, each with the access of that entry point. With null, all that are declared. */
SHEEN_API sheen_status sheen_enumerate_descriptor_bindings(const sheen_result* result,
                                                           const sheen_entry_point* entry_point, uint32_t* count,
                                                           const sheen_descriptor_binding** items);
SHEEN_API sheen_status sheen_enumerate_push_constant_blocks(const sheen_result* result,
                                                            const sheen_entry_point* entry_point, uint32_t* count,
                                                            const sheen_push_constant_block** items);

/* `entry_point` may be null if the module has exactly one. */
SHEEN_API sheen_status sheen_enumerate_input_variables(const sheen_result* result, const sheen_entry_point* entry_point,
                                                       uint32_t* count, const sheen_interface_variable** items);
SHEEN_API sheen_status sheen_enumerate_output_variables(const sheen_result* result,
                                                        const sheen_entry_point* entry_point, uint32_t* count,
                                                        const sheen_interface_variable** items);

#ifdef __cplusplus
}
#endif

/* NOLINTEND(modernize-*,readability-identifier-naming) */

#endif
