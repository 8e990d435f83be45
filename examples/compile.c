/* Compiles a shader that lives in memory, with a macro and an include, through the C API. */

#include <stdio.h>
#include <string.h>

#include "sheen/sheen.h"

static const char shader[] =
    "#version 450\n"
    "#include \"tone.glsl\"\n"
    "layout(location = 0) in vec3 radiance;\n"
    "layout(location = 0) out vec4 color;\n"
    "void main() {\n"
    "    color = vec4(tone_map(radiance * EXPOSURE), 1.0);\n"
    "}\n";

static void find_include(void* user_data, sheen_include* include) {
    static const char tone[] = "vec3 tone_map(vec3 c) { return c / (1.0 + c); }";
    (void)user_data;
    if (strcmp(sheen_include_path(include), "tone.glsl") == 0) {
        sheen_include_resolve(include, "tone.glsl", tone, strlen(tone));
    } else {
        sheen_include_fail(include, "this program has no such file");
    }
}

static int compile(sheen_compiler* compiler, const sheen_options* options) {
    sheen_result* result = sheen_compile(compiler, "tone.frag", shader, strlen(shader), options);
    const sheen_status status = sheen_result_status(result);
    fputs(sheen_result_log(result), stderr);
    if (status == SHEEN_SUCCESS) {
        printf("tone.frag: %zu words of SPIR-V\n", sheen_result_spirv_word_count(result));
    }
    sheen_result_destroy(result);
    return status == SHEEN_SUCCESS ? 0 : 1;
}

int main(void) {
    sheen_compiler* compiler = sheen_compiler_create();
    sheen_options* options = sheen_options_create();
    int exit_status = 1;
    if (sheen_options_set_target_environment(options, SHEEN_TARGET_VULKAN_1_3) == SHEEN_SUCCESS &&
        sheen_options_define_macro(options, "EXPOSURE", "1.5") == SHEEN_SUCCESS &&
        sheen_options_set_include_callback(options, find_include, NULL) == SHEEN_SUCCESS) {
        exit_status = compile(compiler, options);
    }
    sheen_options_destroy(options);
    sheen_compiler_destroy(compiler);
    return exit_status;
}
