/* sheen's C API. Its ABI is stable: handles are opaque, and later releases only add functions and constants.
 *
 * There is no global state and nothing to initialise. No function prints or aborts. A compiler does one job at a
 * time; options and results may be read by many threads at once. Strings end in a zero byte unless they come with a
 * size. Every function copies what it keeps of its arguments. */

#ifndef SHEEN_SHEEN_H
#define SHEEN_SHEEN_H

/* NOLINTBEGIN(modernize-*,readability-identifier-naming) */

#include <stddef.h>
#include <stdint.h>

#include "sheen/export.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct sheen_compiler sheen_compiler;
typedef struct sheen_options sheen_options;
typedef struct sheen_include sheen_include;
typedef struct sheen_result sheen_result;
typedef struct sheen_diagnostic sheen_diagnostic;

typedef int32_t sheen_status;
enum {
    SHEEN_SUCCESS = 0,
    SHEEN_INVALID_INPUT = 1,
    SHEEN_INVALID_OPTIONS = 2, /* Also a null argument, or a constant that this release does not know. */
    SHEEN_OUT_OF_MEMORY = 3,
    SHEEN_INTERNAL_ERROR = 4,
    SHEEN_INCOMPLETE = 5, /* Only from the enumerations of sheen_reflection.h. */
    SHEEN_CANCELLED = 6
};

typedef int32_t sheen_stage;
enum {
    SHEEN_STAGE_FROM_SOURCE = -1, /* The default: #pragma shader_stage, or else the ending of the name. */
    SHEEN_STAGE_VERTEX = 0,
    SHEEN_STAGE_TESSELLATION_CONTROL = 1,
    SHEEN_STAGE_TESSELLATION_EVALUATION = 2,
    SHEEN_STAGE_GEOMETRY = 3,
    SHEEN_STAGE_FRAGMENT = 4,
    SHEEN_STAGE_COMPUTE = 5,
    SHEEN_STAGE_TASK = 6,
    SHEEN_STAGE_MESH = 7,
    SHEEN_STAGE_RAY_GENERATION = 8,
    SHEEN_STAGE_INTERSECTION = 9,
    SHEEN_STAGE_ANY_HIT = 10,
    SHEEN_STAGE_CLOSEST_HIT = 11,
    SHEEN_STAGE_MISS = 12,
    SHEEN_STAGE_CALLABLE = 13
};

typedef int32_t sheen_debug_information;
enum {
    SHEEN_DEBUG_NONE = 0,
    SHEEN_DEBUG_LINES = 1,    /* -g */
    SHEEN_DEBUG_VARIABLES = 2 /* -gVS */
};

typedef int32_t sheen_optimization;
enum {
    SHEEN_OPTIMIZE_NONE = 0,  /* The default. */
    SHEEN_OPTIMIZE_SPEED = 1, /* -O */
    SHEEN_OPTIMIZE_SIZE = 2   /* -Os */
};

typedef int32_t sheen_target_environment;
enum {
    SHEEN_TARGET_VULKAN_1_0 = 0, /* The default. */
    SHEEN_TARGET_VULKAN_1_1 = 1,
    SHEEN_TARGET_VULKAN_1_2 = 2,
    SHEEN_TARGET_VULKAN_1_3 = 3,
    SHEEN_TARGET_VULKAN_1_4 = 4,
    SHEEN_TARGET_OPENGL_4_5 = 5
};

typedef int32_t sheen_api;
enum { SHEEN_API_VULKAN = 0, SHEEN_API_OPENGL = 1, SHEEN_API_WEBGL_1 = 2, SHEEN_API_WEBGL_2 = 3 };

/* The kinds of SkSL program. */
typedef int32_t sheen_sksl_kind;
enum {
    SHEEN_SKSL_FROM_NAME = -1, /* The default: the ending of the source's name says whether it is SkSL. */
    SHEEN_SKSL_SHADER = 0,
    SHEEN_SKSL_COLOR_FILTER = 1,
    SHEEN_SKSL_BLENDER = 2,
    SHEEN_SKSL_FRAGMENT = 3,
    SHEEN_SKSL_VERTEX = 4,
    SHEEN_SKSL_COMPUTE = 5
};

/* The language of the output. All but SPIR-V are a result's text. */
typedef int32_t sheen_target;
enum {
    SHEEN_TO_SPIRV = 0, /* The default. */
    SHEEN_TO_GLSL_330 = 1,
    SHEEN_TO_GLSL_400 = 2,
    SHEEN_TO_GLSL_410 = 3,
    SHEEN_TO_GLSL_420 = 4,
    SHEEN_TO_GLSL_430 = 5,
    SHEEN_TO_GLSL_440 = 6,
    SHEEN_TO_GLSL_450 = 7,
    SHEEN_TO_GLSL_460 = 8,
    SHEEN_TO_ESSL_100 = 9,
    SHEEN_TO_ESSL_300 = 10,
    SHEEN_TO_ESSL_310 = 11,
    SHEEN_TO_ESSL_320 = 12,
    SHEEN_TO_HLSL = 13,
    SHEEN_TO_MSL = 14,
    SHEEN_TO_WGSL = 15,
    SHEEN_TO_SKSL = 16,
    SHEEN_TO_AGSL = 17
};

typedef int32_t sheen_resource_kind;
enum {
    SHEEN_RESOURCE_SAMPLER = 0,
    SHEEN_RESOURCE_TEXTURE = 1, /* Also a subpass input. */
    SHEEN_RESOURCE_COMBINED_SAMPLER = 2,
    SHEEN_RESOURCE_IMAGE = 3,
    SHEEN_RESOURCE_UNIFORM_BUFFER = 4,
    SHEEN_RESOURCE_STORAGE_BUFFER = 5,
    SHEEN_RESOURCE_ACCELERATION_STRUCTURE = 6
};

typedef int32_t sheen_warnings;
enum { SHEEN_WARNINGS_NONE = 0, SHEEN_WARNINGS_DEFAULT = 1, SHEEN_WARNINGS_ALL = 2 };

typedef int32_t sheen_severity;
enum { SHEEN_SEVERITY_NOTE = 0, SHEEN_SEVERITY_WARNING = 1, SHEEN_SEVERITY_ERROR = 2 };

/* "MAJOR.MINOR.PATCH". */
SHEEN_API const char* sheen_version(void);

/* Options. `create` returns null when memory runs out, and `destroy` takes null. A setter that fails changes nothing.
 */

SHEEN_API sheen_options* sheen_options_create(void);
SHEEN_API void sheen_options_destroy(sheen_options* options);
SHEEN_API sheen_status sheen_options_set_stage(sheen_options* options, sheen_stage stage);
SHEEN_API sheen_status sheen_options_set_target_environment(sheen_options* options,
                                                            sheen_target_environment environment);
/* 1.0 to 1.6. The default, 0.0, is the newest that the target environment must support. */
SHEEN_API sheen_status sheen_options_set_spirv_version(sheen_options* options, uint32_t major, uint32_t minor);
/* Overrides #version: "450", "450core", "310es". The default, "", does not. */
SHEEN_API sheen_status sheen_options_set_language_version(sheen_options* options, const char* version);
SHEEN_API sheen_status sheen_options_define_macro(sheen_options* options, const char* name, const char* value);
SHEEN_API sheen_status sheen_options_undefine_macro(sheen_options* options, const char* name);
SHEEN_API sheen_status sheen_options_set_auto_map_locations(sheen_options* options, int enabled);
SHEEN_API sheen_status sheen_options_set_auto_bind_uniforms(sheen_options* options, int enabled);
SHEEN_API sheen_status sheen_options_set_debug_information(sheen_options* options, sheen_debug_information kind);
SHEEN_API sheen_status sheen_options_set_api(sheen_options* options, sheen_api api);
SHEEN_API sheen_status sheen_options_set_target(sheen_options* options, sheen_target target);
/* Makes an extension available: "GL_EXT_frag_depth". Under the WebGL rules no other is. */
SHEEN_API sheen_status sheen_options_add_extension(sheen_options* options, const char* name);
/* `name` is glslc's: "MaxDrawBuffers". */
SHEEN_API sheen_status sheen_options_set_limit(sheen_options* options, const char* name, int32_t value);
SHEEN_API sheen_status sheen_options_set_robust(sheen_options* options, int enabled);
SHEEN_API sheen_status sheen_options_set_flip_y(sheen_options* options, int enabled);
SHEEN_API sheen_status sheen_options_set_remap_depth(sheen_options* options, int enabled);
SHEEN_API sheen_status sheen_options_set_sksl_kind(sheen_options* options, sheen_sksl_kind kind);
SHEEN_API sheen_status sheen_options_set_agsl(sheen_options* options, int enabled);
/* These set `sk_Caps.name` and `sk_Args.name`. The value is as SkSL spells it: "true", "4", "0.5". */
SHEEN_API sheen_status sheen_options_set_cap(sheen_options* options, const char* name, const char* value);
SHEEN_API sheen_status sheen_options_set_arg(sheen_options* options, const char* name, const char* value);
SHEEN_API sheen_status sheen_options_set_optimization(sheen_options* options, sheen_optimization optimization);
/* Leaves out names and debug information. */
SHEEN_API sheen_status sheen_options_set_strip(sheen_options* options, int enabled);
/* Keeps the resources that nothing uses, which optimisation otherwise drops. */
SHEEN_API sheen_status sheen_options_set_preserve_bindings(sheen_options* options, int enabled);
/* Lets optimisation reassociate floating-point arithmetic that is not `precise`. */
SHEEN_API sheen_status sheen_options_set_fast_math(sheen_options* options, int enabled);
/* Where the source is a SPIR-V module, the name of the one entry point to keep. The stage chooses too. */
SHEEN_API sheen_status sheen_options_set_entry_point(sheen_options* options, const char* name);
/* What the module that is made from a source calls its `main`. */
SHEEN_API sheen_status sheen_options_set_output_entry_point(sheen_options* options, const char* name);
/* Text that is read right after #version and the macros. */
SHEEN_API sheen_status sheen_options_set_preamble(sheen_options* options, const char* text);
/* Adds a further file of the stage, which shares functions and globals with the others by name. */
SHEEN_API sheen_status sheen_options_add_linked_source(sheen_options* options, const char* name, const char* text,
                                                       size_t size);
/* Adds `base` to the bindings of one kind of descriptor, and starts the automatic ones there. A `set` of -1 is all. */
SHEEN_API sheen_status sheen_options_add_binding_shift(sheen_options* options, sheen_resource_kind kind, int32_t set,
                                                       uint32_t base);
/* The set of the descriptors that name none. */
SHEEN_API sheen_status sheen_options_set_default_set(sheen_options* options, uint32_t set);
/* Lets Vulkan GLSL have OpenGL's loose uniforms, atomic counters, gl_VertexID and gl_InstanceID. */
SHEEN_API sheen_status sheen_options_set_relaxed_rules(sheen_options* options, int enabled);
/* Makes min, max and clamp prefer an operand that is not a NaN. */
SHEEN_API sheen_status sheen_options_set_nan_clamp(sheen_options* options, int enabled);
/* Removes the samplers, and makes each texture a combined sampler. */
SHEEN_API sheen_status sheen_options_set_combine_textures(sheen_options* options, int enabled);
/* Debug information leaves this start off the names of files. */
SHEEN_API sheen_status sheen_options_set_debug_root(sheen_options* options, const char* root);
/* Puts a resource there in HLSL, MSL or WGSL. A `group` of -1 leaves that as it is. */
SHEEN_API sheen_status sheen_options_set_slot(sheen_options* options, const char* name, int32_t group, uint32_t slot);
/* 51, 60, 61 and so on. With 0, the default, the HLSL needs what the source does. */
SHEEN_API sheen_status sheen_options_set_shader_model(sheen_options* options, uint32_t model);
/* These three are the flags of `sheen compile` with the same names. */
SHEEN_API sheen_status sheen_options_set_draw_offsets(sheen_options* options, int enabled);
SHEEN_API sheen_status sheen_options_set_max_iterations(sheen_options* options, uint32_t count);
SHEEN_API sheen_status sheen_options_set_shadertoy(sheen_options* options, int enabled);
SHEEN_API sheen_status sheen_options_set_warnings(sheen_options* options, sheen_warnings warnings);
SHEEN_API sheen_status sheen_options_set_warnings_as_errors(sheen_options* options, int enabled);
/* Whether the log has ANSI colour codes. */
SHEEN_API sheen_status sheen_options_set_color(sheen_options* options, int enabled);
/* A job stops at this many errors. The default is 50, and 0 is no limit. */
SHEEN_API sheen_status sheen_options_set_error_limit(sheen_options* options, uint32_t count);
/* `name` is the one that the limit's error gives: "source_bytes". docs/safety.md lists them. */
SHEEN_API sheen_status sheen_options_set_safety_limit(sheen_options* options, const char* name, uint32_t value);

/* Asked again and again while a compile runs, on its thread. Once it returns other than 0, the result has the status
 * SHEEN_CANCELLED. */
typedef int (*sheen_cancel_callback)(void* user_data);
SHEEN_API sheen_status sheen_options_set_cancel_callback(sheen_options* options, sheen_cancel_callback callback,
                                                         void* user_data);

/* Includes. The callback answers with `sheen_include_resolve` or `sheen_include_fail`; no answer means not found.
 * `include` and its strings last until the callback returns. Without a callback, every #include is an error. */

typedef void (*sheen_include_callback)(void* user_data, sheen_include* include);
SHEEN_API sheen_status sheen_options_set_include_callback(sheen_options* options, sheen_include_callback callback,
                                                          void* user_data);
/* In place of a callback: reads includes from disk, and from nowhere but these folders and their subfolders. */
SHEEN_API sheen_status sheen_options_set_include_folders(sheen_options* options, size_t count,
                                                         const char* const* folders);

/* As written between the quotes or the angle brackets. */
SHEEN_API const char* sheen_include_path(const sheen_include* include);
/* The name of the source that holds the directive. */
SHEEN_API const char* sheen_include_includer(const sheen_include* include);
SHEEN_API int sheen_include_is_angled(const sheen_include* include);
/* `name` is what diagnostics show and #pragma once compares, so a file must always get the same one. */
SHEEN_API sheen_status sheen_include_resolve(sheen_include* include, const char* name, const char* text, size_t size);
SHEEN_API sheen_status sheen_include_fail(sheen_include* include, const char* reason);

/* Compiling. A compiler keeps its memory from one job to the next. `options` may be null, for the defaults.
 * Destroy each result, before or after its compiler. */

SHEEN_API sheen_compiler* sheen_compiler_create(void);
SHEEN_API void sheen_compiler_destroy(sheen_compiler* compiler);
SHEEN_API sheen_result* sheen_compile(sheen_compiler* compiler, const char* name, const char* text, size_t size,
                                      const sheen_options* options);
/* Compiles the `count` stages of one program together, so that their locations and bindings fit. Each array has an
 * element for each stage. `options` may be null, and so may its elements; the first one's options for diagnostics hold.
 * The result has the diagnostics, and `sheen_result_stage` gives the outputs. */
SHEEN_API sheen_result* sheen_compile_program(sheen_compiler* compiler, size_t count, const char* const* names,
                                              const char* const* texts, const size_t* sizes,
                                              const sheen_options* const* options);
/* The module or the text of one input of `sheen_compile_program`, which `result` owns. Null if there is none. */
SHEEN_API const sheen_result* sheen_result_stage(const sheen_result* result, size_t index);
SHEEN_API sheen_result* sheen_check(sheen_compiler* compiler, const char* name, const char* text, size_t size,
                                    const sheen_options* options);
SHEEN_API sheen_result* sheen_preprocess(sheen_compiler* compiler, const char* name, const char* text, size_t size,
                                         const sheen_options* options);

/* SPIR-V tools. They share the compiler's handles, and of the options above heed only those for diagnostics. A module
 * may be in either byte order. */

/* The first three are on by default. */
typedef int32_t sheen_disassemble_switch;
enum {
    SHEEN_DISASSEMBLE_HEADER = 0,
    SHEEN_DISASSEMBLE_INDENT = 1,
    SHEEN_DISASSEMBLE_FRIENDLY_NAMES = 2,
    SHEEN_DISASSEMBLE_NESTED_INDENT = 3,
    SHEEN_DISASSEMBLE_OFFSETS = 4,
    SHEEN_DISASSEMBLE_COMMENTS = 5,
    SHEEN_DISASSEMBLE_COLOR = 6
};

/* Each is the flag of `sheen val` with the same name, and is off by default. */
typedef int32_t sheen_validate_switch;
enum {
    SHEEN_VALIDATE_RELAX_LOGICAL_POINTER = 0,
    SHEEN_VALIDATE_RELAX_BLOCK_LAYOUT = 1,
    SHEEN_VALIDATE_UNIFORM_BUFFER_STANDARD_LAYOUT = 2,
    SHEEN_VALIDATE_SCALAR_BLOCK_LAYOUT = 3,
    SHEEN_VALIDATE_WORKGROUP_SCALAR_BLOCK_LAYOUT = 4,
    SHEEN_VALIDATE_SKIP_BLOCK_LAYOUT = 5,
    SHEEN_VALIDATE_RELAX_STRUCT_STORE = 6,
    SHEEN_VALIDATE_ALLOW_LOCAL_SIZE_ID = 7,
    SHEEN_VALIDATE_ALLOW_OFFSET_TEXTURE_OPERAND = 8,
    SHEEN_VALIDATE_ALLOW_VULKAN_32_BIT_BITWISE = 9,
    SHEEN_VALIDATE_BEFORE_HLSL_LEGALIZATION = 10
};

/* The defaults are the universal limits of SPIR-V. */
typedef int32_t sheen_module_limit;
enum {
    SHEEN_MODULE_LIMIT_STRUCT_MEMBERS = 0,
    SHEEN_MODULE_LIMIT_STRUCT_DEPTH = 1,
    SHEEN_MODULE_LIMIT_LOCAL_VARIABLES = 2,
    SHEEN_MODULE_LIMIT_GLOBAL_VARIABLES = 3,
    SHEEN_MODULE_LIMIT_SWITCH_BRANCHES = 4,
    SHEEN_MODULE_LIMIT_FUNCTION_ARGUMENTS = 5,
    SHEEN_MODULE_LIMIT_CONTROL_FLOW_DEPTH = 6,
    SHEEN_MODULE_LIMIT_ACCESS_CHAIN_INDEXES = 7,
    SHEEN_MODULE_LIMIT_ID_BOUND = 8
};

/* The --target-env of `sheen as` and `sheen val`: "spv1.3", "vulkan1.2". The default, "", is as without that flag. An
 * unknown name fails the call that uses it. */
SHEEN_API sheen_status sheen_options_set_module_environment(sheen_options* options, const char* name);
SHEEN_API sheen_status sheen_options_set_preserve_numeric_ids(sheen_options* options, int enabled);
SHEEN_API sheen_status sheen_options_set_disassemble_switch(sheen_options* options, sheen_disassemble_switch which,
                                                            int enabled);
SHEEN_API sheen_status sheen_options_set_validate_switch(sheen_options* options, sheen_validate_switch which,
                                                         int enabled);
SHEEN_API sheen_status sheen_options_set_module_limit(sheen_options* options, sheen_module_limit which, uint32_t value);

SHEEN_API sheen_result* sheen_assemble(sheen_compiler* compiler, const char* name, const char* text, size_t size,
                                       const sheen_options* options);
SHEEN_API sheen_result* sheen_disassemble(sheen_compiler* compiler, const char* name, const uint32_t* words,
                                          size_t word_count, const sheen_options* options);
SHEEN_API sheen_result* sheen_validate(sheen_compiler* compiler, const char* name, const uint32_t* words,
                                       size_t word_count, const sheen_options* options);

/* Each is off by default. */
typedef int32_t sheen_optimize_switch;
enum { SHEEN_OPTIMIZE_SKIP_VALIDATION = 0, SHEEN_OPTIMIZE_STRIP_NONSEMANTIC = 1 };

SHEEN_API sheen_status sheen_options_set_optimize_switch(sheen_options* options, sheen_optimize_switch which,
                                                         int enabled);
/* It validates as `sheen_validate` does, and also heeds the options `optimization`, `strip`, `preserve_bindings` and
 * `fast_math`. Specialization values become the constants' defaults, and `freeze_all` freezes them. Null options
 * optimise for speed. */
SHEEN_API sheen_result* sheen_optimize(sheen_compiler* compiler, const char* name, const uint32_t* words,
                                       size_t word_count, const sheen_options* options);

/* Specialization values. `constant` is a name, or a constant_id in decimal digits. `value` is as --set takes it:
 * "true", "-12", "0xff", "0.5". One that names no constant, or does not fit its type, fails the call that uses it. */

SHEEN_API sheen_status sheen_options_set_constant(sheen_options* options, const char* constant, const char* value);
SHEEN_API sheen_status sheen_options_set_constant_int(sheen_options* options, const char* constant, int64_t value);
SHEEN_API sheen_status sheen_options_set_constant_uint(sheen_options* options, const char* constant, uint64_t value);
SHEEN_API sheen_status sheen_options_set_constant_float(sheen_options* options, const char* constant, double value);
/* Lets a value name no constant, as when one list serves every stage. `sheen_specialize` does not heed it. */
SHEEN_API sheen_status sheen_options_set_allow_unknown_constants(sheen_options* options, int enabled);
/* Whether `sheen_specialize` also freezes the constants without a value, at their defaults. */
SHEEN_API sheen_status sheen_options_set_freeze_all(sheen_options* options, int enabled);

/* Editing. Each of these three gives a changed copy of the module, in which every id keeps its number. `spirv_id` is
 * a variable's, as reflection gives it. */

SHEEN_API sheen_result* sheen_specialize(sheen_compiler* compiler, const char* name, const uint32_t* words,
                                         size_t word_count, const sheen_options* options);
SHEEN_API sheen_result* sheen_change_binding(sheen_compiler* compiler, const char* name, const uint32_t* words,
                                             size_t word_count, uint32_t spirv_id, uint32_t set, uint32_t binding,
                                             const sheen_options* options);
SHEEN_API sheen_result* sheen_change_location(sheen_compiler* compiler, const char* name, const uint32_t* words,
                                              size_t word_count, uint32_t spirv_id, uint32_t location,
                                              const sheen_options* options);

/* Laid out as VkSpecializationMapEntry is. */
typedef struct sheen_specialization_map_entry {
    uint32_t constant_id;
    uint32_t offset;
    size_t size;
} sheen_specialization_map_entry;

/* Makes the four members of a VkSpecializationInfo, which the four functions after it read. */
SHEEN_API sheen_result* sheen_make_specialization_info(sheen_compiler* compiler, const char* name,
                                                       const uint32_t* words, size_t word_count,
                                                       const sheen_options* options);
SHEEN_API uint32_t sheen_result_map_entry_count(const sheen_result* result);
SHEEN_API const sheen_specialization_map_entry* sheen_result_map_entries(const sheen_result* result);
SHEEN_API size_t sheen_result_specialization_data_size(const sheen_result* result);
SHEEN_API const void* sheen_result_specialization_data(const sheen_result* result);

/* Results. A null result stands for an empty one whose status is SHEEN_OUT_OF_MEMORY. What these functions return
 * lasts as long as the result. */

SHEEN_API void sheen_result_destroy(sheen_result* result);
SHEEN_API sheen_status sheen_result_status(const sheen_result* result);
SHEEN_API const uint32_t* sheen_result_spirv(const sheen_result* result);
SHEEN_API size_t sheen_result_spirv_word_count(const sheen_result* result);
SHEEN_API const char* sheen_result_text(const sheen_result* result);
SHEEN_API size_t sheen_result_text_size(const sheen_result* result);
/* The diagnostics as the command line prints them. */
SHEEN_API const char* sheen_result_log(const sheen_result* result);
SHEEN_API size_t sheen_result_diagnostic_count(const sheen_result* result);
/* Null past the last one. */
SHEEN_API const sheen_diagnostic* sheen_result_diagnostic(const sheen_result* result, size_t index);

typedef int32_t sheen_target_resource_kind;
enum {
    SHEEN_TARGET_UNIFORM_BUFFER = 0,
    SHEEN_TARGET_STORAGE_BUFFER = 1,
    SHEEN_TARGET_TEXTURE = 2,
    SHEEN_TARGET_IMAGE = 3,
    SHEEN_TARGET_SAMPLER = 4,
    SHEEN_TARGET_UNIFORM = 5
};

/* What the host binds for text in HLSL, MSL, WGSL or SkSL: see `TargetResource` in sheen/result.h. Later releases add
 * members at the end. */
typedef struct sheen_target_resource {
    const char* name;
    const char* source_name;
    sheen_target_resource_kind kind;
    uint32_t set; /* UINT32_MAX if there is none, as is the binding. */
    uint32_t binding;
    uint32_t group;
    uint32_t slot;
    uint32_t count;
    int is_writable;
} sheen_target_resource;

/* Null past the last one. */
SHEEN_API const sheen_target_resource* sheen_result_target_resource(const sheen_result* result, size_t index);

/* Diagnostics. A note is a diagnostic without a name. A null diagnostic reads as an empty note. */

SHEEN_API sheen_severity sheen_diagnostic_severity(const sheen_diagnostic* diagnostic);
/* Stable from one release to the next, unlike the message: "undeclared-name". */
SHEEN_API const char* sheen_diagnostic_name(const sheen_diagnostic* diagnostic);
SHEEN_API const char* sheen_diagnostic_message(const sheen_diagnostic* diagnostic);
/* Empty when the diagnostic has no place. */
SHEEN_API const char* sheen_diagnostic_file(const sheen_diagnostic* diagnostic);
/* Both count from 1, the column in bytes. Both are zero when the whole file is meant. */
SHEEN_API uint32_t sheen_diagnostic_line(const sheen_diagnostic* diagnostic);
SHEEN_API uint32_t sheen_diagnostic_column(const sheen_diagnostic* diagnostic);
SHEEN_API size_t sheen_diagnostic_note_count(const sheen_diagnostic* diagnostic);
/* Null past the last one. */
SHEEN_API const sheen_diagnostic* sheen_diagnostic_note(const sheen_diagnostic* diagnostic, size_t index);

#ifdef __cplusplus
}
#endif

/* NOLINTEND(modernize-*,readability-identifier-naming) */

#endif
