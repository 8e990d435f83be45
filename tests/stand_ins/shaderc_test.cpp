// A client of the real libshaderc. The same program runs on that library and on the stand-in.

#include <gtest/gtest.h>
#include <shaderc/shaderc.h>

#include <memory>
#include <string>
#include <thread>
#include <vector>

namespace {

using Result = std::unique_ptr<shaderc_compilation_result, decltype(&shaderc_result_release)>;

constexpr std::string_view empty = "#version 450\nvoid main() {}\n";

std::string bytes_of(const Result& result) {
    return {shaderc_result_get_bytes(result.get()), shaderc_result_get_length(result.get())};
}

shaderc_compilation_status status_of(const Result& result) {
    return shaderc_result_get_compilation_status(result.get());
}

class Shaderc : public testing::Test {
public:
    using Job = decltype(shaderc_compile_into_spv);

    Result run(Job* job, std::string_view text, shaderc_shader_kind kind = shaderc_compute_shader) {
        return {job(compiler(), text.data(), text.size(), kind, "main.glsl", "main", options()),
                shaderc_result_release};
    }

    testing::AssertionResult shows(std::string_view text, std::string_view part,
                                   shaderc_shader_kind kind = shaderc_compute_shader) {
        const Result result = run(shaderc_compile_into_spv_assembly, text, kind);
        const std::string shown = status_of(result) == shaderc_compilation_status_success
                                      ? bytes_of(result)
                                      : shaderc_result_get_error_message(result.get());
        return testing::AssertionResult(shown.find(part) != std::string::npos) << shown;
    }

    shaderc_compiler_t compiler() {
        return compiler_.get();
    }

    shaderc_compile_options_t options() {
        return options_.get();
    }

    void replace_options_by_their_clone() {
        options_.reset(shaderc_compile_options_clone(options()));
    }

private:
    template <typename T>
    using Owner = std::unique_ptr<T, void (*)(T*)>;

    Owner<shaderc_compiler> compiler_{shaderc_compiler_initialize(), shaderc_compiler_release};
    Owner<shaderc_compile_options> options_{shaderc_compile_options_initialize(), shaderc_compile_options_release};
};

TEST_F(Shaderc, EachKindOfOutput) {
    EXPECT_TRUE(bytes_of(run(shaderc_compile_into_spv, empty)).starts_with("\x03\x02\x23\x07"));
    const std::string text = bytes_of(run(shaderc_compile_into_spv_assembly, empty));
    const Result module(shaderc_assemble_into_spv(compiler(), text.data(), text.size(), nullptr),
                        shaderc_result_release);
    EXPECT_TRUE(bytes_of(module).starts_with("\x03\x02\x23\x07"));
    const Result expanded = run(shaderc_compile_into_preprocessed_text, "#version 450\n#define A ans##wer\nA\n");
    EXPECT_NE(bytes_of(expanded).find("answer"), std::string::npos);
}

TEST_F(Shaderc, EachKindOfFailure) {
    const Result broken = run(shaderc_compile_into_spv, "#version 450\nvoid main() { missing = 1; }");
    EXPECT_EQ(status_of(broken), shaderc_compilation_status_compilation_error);
    EXPECT_EQ(shaderc_result_get_num_errors(broken.get()), 1);
    EXPECT_EQ(shaderc_result_get_length(broken.get()), 0);
    EXPECT_TRUE(std::string_view(shaderc_result_get_error_message(broken.get())).starts_with("main.glsl:2:"));
    EXPECT_EQ(status_of(run(shaderc_compile_into_spv, empty, shaderc_glsl_infer_from_source)),
              shaderc_compilation_status_invalid_stage);
    const Result nonsense(shaderc_assemble_into_spv(compiler(), "OpNonsense", 10, options()), shaderc_result_release);
    EXPECT_EQ(status_of(nonsense), shaderc_compilation_status_invalid_assembly);
}

TEST_F(Shaderc, APragmaWinsOnlyOverADefaultStage) {
    constexpr std::string_view marked = "#version 450\n#pragma shader_stage(vertex)\nvoid main() {}\n";
    EXPECT_TRUE(shows(marked, "OpEntryPoint Vertex", shaderc_glsl_infer_from_source));
    EXPECT_TRUE(shows(marked, "OpEntryPoint Vertex", shaderc_glsl_default_fragment_shader));
    EXPECT_TRUE(shows(marked, "OpEntryPoint Fragment", shaderc_fragment_shader));
    EXPECT_TRUE(shows(empty, "OpEntryPoint Fragment", shaderc_glsl_default_fragment_shader));
    shaderc_compile_options_set_target_env(options(), shaderc_target_env_vulkan, shaderc_env_version_vulkan_1_2);
    EXPECT_TRUE(shows("#version 460\n#extension GL_EXT_ray_tracing : require\nvoid main() {}", "OpEntryPoint Miss",
                      shaderc_miss_shader));
}

TEST_F(Shaderc, ACloneKeepsTheOptions) {
    shaderc_compile_options_add_macro_definition(options(), "WIDTHS", 5, "123", 2);
    shaderc_compile_options_set_forced_version_profile(options(), 450, shaderc_profile_core);
    shaderc_compile_options_set_limit(options(), shaderc_limit_max_draw_buffers, 3);
    shaderc_compile_options_set_limit(options(), shaderc_limit_max_samples, 5);
    shaderc_compile_options_set_target_spirv(options(), shaderc_spirv_version_1_1);
    replace_options_by_their_clone();
    constexpr std::string_view text =
        "layout(local_size_x = WIDTH, local_size_y = gl_MaxDrawBuffers, local_size_z = gl_MaxSamples) in;"
        "void main() {}";
    EXPECT_TRUE(shows(text, "LocalSize 12 3 5"));
    EXPECT_TRUE(shows(text, "Version: 1.1"));
}

TEST_F(Shaderc, BindingsAndMeaning) {
    constexpr std::string_view text = "#version 450\nbuffer Data { float x; };\nvoid main() { x = max(x, 1.0); }";
    shaderc_compile_options_set_auto_bind_uniforms(options(), true);
    shaderc_compile_options_set_binding_base(options(), shaderc_uniform_kind_storage_buffer, 7);
    EXPECT_TRUE(shows(text, "Binding 7"));
    shaderc_compile_options_set_binding_base_for_stage(options(), shaderc_compute_shader,
                                                       shaderc_uniform_kind_storage_buffer, 9);
    EXPECT_TRUE(shows(text, "Binding 9"));
    EXPECT_TRUE(shows(text, "FMax"));
    shaderc_compile_options_set_nan_clamp(options(), true);
    EXPECT_TRUE(shows(text, "NMax"));
}

TEST_F(Shaderc, Warnings) {
    constexpr std::string_view text = "#version 450\n#extension GL_EXT_unheard_of : enable\nvoid main() {}";
    EXPECT_EQ(shaderc_result_get_num_warnings(run(shaderc_compile_into_spv, text).get()), 1);
    shaderc_compile_options_set_warnings_as_errors(options());
    EXPECT_EQ(status_of(run(shaderc_compile_into_spv, text)), shaderc_compilation_status_compilation_error);
}

/// outer.h includes inner.h, and no other file exists.
struct Files {
    std::vector<std::string> requests;
    int unreleased = 0;

    static shaderc_include_result* resolve(void* self, const char* path, int type, const char* includer, size_t depth) {
        Files& files = *static_cast<Files*>(self);
        files.requests.push_back(testing::PrintToString(std::tuple(std::string(includer), type, depth)));
        ++files.unreleased;
        const auto answer = [](std::string_view name, std::string_view text) {
            return new shaderc_include_result{name.data(), name.size(), text.data(), text.size(), nullptr};
        };
        if (std::string_view(path) == "outer.h") {
            return answer("lib/outer.h", "#include <inner.h>\n");
        }
        return std::string_view(path) == "inner.h" ? answer("lib/inner.h", "layout(local_size_x = 6) in;\n")
                                                   : answer("", "not in the pack");
    }

    static void release(void* self, shaderc_include_result* answer) {
        --static_cast<Files*>(self)->unreleased;
        delete answer;
    }
};

TEST_F(Shaderc, Includes) {
    Files files;
    shaderc_compile_options_set_include_callbacks(options(), Files::resolve, Files::release, &files);
    EXPECT_TRUE(shows("#version 450\n#include \"outer.h\"\nvoid main() {}", "LocalSize 6 1 1"));
    EXPECT_EQ(files.requests, (std::vector<std::string>{R"(("main.glsl", 0, 1))", R"(("lib/outer.h", 1, 2))"}));
    EXPECT_TRUE(shows("#version 450\n#include \"absent.h\"\nvoid main() {}", "not in the pack"));
    EXPECT_EQ(files.unreleased, 0);
}

TEST_F(Shaderc, ManyThreadsShareOneCompiler) {
    const auto work = [this](int size) {
        const std::string width = std::to_string(size);
        for (int round = 0; round < 20; ++round) {
            EXPECT_TRUE(shows("#version 450\nlayout(local_size_x = " + width + ") in;\nvoid main() {}",
                              "LocalSize " + width + " 1 1"));
        }
    };
    std::vector<std::jthread> threads;
    for (int size = 1; size <= 8; ++size) {
        threads.emplace_back(work, size);
    }
}

TEST_F(Shaderc, Versions) {
    unsigned spirv = 0;
    unsigned revision = 0;
    shaderc_get_spv_version(&spirv, &revision);
    EXPECT_EQ(spirv, shaderc_spirv_version_1_6);
    int version = 0;
    shaderc_profile profile = shaderc_profile_none;
    EXPECT_TRUE(shaderc_parse_version_profile("310es", &version, &profile));
    EXPECT_EQ(std::pair(version, profile), std::pair(310, shaderc_profile_es));
    EXPECT_FALSE(shaderc_parse_version_profile("451", &version, &profile));
}

}  // namespace
