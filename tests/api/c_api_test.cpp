#include <gtest/gtest.h>

#include "c_fixture.h"
#include "sheen/compiler.h"

namespace {

constexpr std::string_view loose = R"(
in vec2 uv;
out vec4 color;
uniform sampler2D picture;
#ifndef GONE
void main() { color = texture(picture, uv) * SCALE; }
#endif
)";
constexpr std::string_view including = "#version 450\n#include <lib.h>\n";

class CApi : public sheen::test::CTest {
public:
    using Job = decltype(sheen_compile);

    const sheen_result* run(Job* job, const char* name, std::string_view text) {
        return keep(job(compiler(), name, text.data(), text.size(), options()));
    }
};

TEST_F(CApi, EverySetterReachesTheCompiler) {
    sheen_options_set_stage(options(), SHEEN_STAGE_FRAGMENT);
    sheen_options_set_target_environment(options(), SHEEN_TARGET_OPENGL_4_5);
    sheen_options_set_spirv_version(options(), 1, 2);
    sheen_options_set_language_version(options(), "450core");
    sheen_options_define_macro(options(), "SCALE", "0.25");
    sheen_options_define_macro(options(), "GONE", "");
    sheen_options_undefine_macro(options(), "GONE");
    sheen_options_set_auto_map_locations(options(), 1);
    sheen_options_set_auto_bind_uniforms(options(), 1);
    const sheen_result* result = run(sheen_compile, "loose", loose);
    ASSERT_EQ(sheen_result_status(result), SHEEN_SUCCESS) << sheen_result_log(result);

    const sheen::CompileOptions same{
        .stage = sheen::Stage::Fragment,
        .target_environment = sheen::TargetEnvironment::OpenGl45,
        .spirv_version = sheen::SpirvVersion::Spirv12,
        .language_version = "450core",
        .macros = {{"SCALE", "0.25"}},
        .auto_map_locations = true,
        .auto_bind_uniforms = true,
    };
    EXPECT_EQ(sheen::test::module_of(result), sheen::Compiler().compile({"loose", loose}, same).spirv);
}

TEST_F(CApi, SkslSettersReachTheCompiler) {
    constexpr std::string_view effect = "#version 300\nhalf4 main(half4 color) { return color; }";
    sheen_options_set_sksl_kind(options(), SHEEN_SKSL_COLOR_FILTER);
    EXPECT_EQ(sheen_result_status(run(sheen_compile, "text", effect)), SHEEN_SUCCESS);
    sheen_options_set_agsl(options(), 1);
    EXPECT_EQ(sheen_result_status(run(sheen_compile, "text", effect)), SHEEN_INVALID_INPUT);
    sheen_options_set_agsl(options(), 0);

    constexpr std::string_view program = "void main() { if (sk_Caps.fast) { sk_FragColor = half4(sk_Args.level); } }";
    sheen_options_set_sksl_kind(options(), SHEEN_SKSL_FRAGMENT);
    sheen_options_set_cap(options(), "fast", "true");
    EXPECT_EQ(sheen_result_status(run(sheen_compile, "text", program)), SHEEN_INVALID_INPUT);
    sheen_options_set_arg(options(), "level", "0.5");
    EXPECT_EQ(sheen_result_status(run(sheen_compile, "text", program)), SHEEN_SUCCESS);

    EXPECT_EQ(sheen_options_set_sksl_kind(options(), SHEEN_SKSL_COMPUTE + 1), SHEEN_INVALID_OPTIONS);
    EXPECT_EQ(sheen_options_set_cap(options(), "fast", nullptr), SHEEN_INVALID_OPTIONS);
}

TEST_F(CApi, DiagnosticsHavePlacesAndNotes) {
    const sheen_result* result = run(sheen_check, "a.frag", "#version 450\nfloat x;\nfloat x;\nvoid main() {}\n");
    EXPECT_EQ(sheen_result_status(result), SHEEN_INVALID_INPUT);
    ASSERT_EQ(sheen_result_diagnostic_count(result), 1U);
    EXPECT_EQ(sheen_result_diagnostic(result, 1), nullptr);
    const sheen_diagnostic* error = sheen_result_diagnostic(result, 0);
    EXPECT_EQ(sheen_diagnostic_severity(error), SHEEN_SEVERITY_ERROR);
    EXPECT_STREQ(sheen_diagnostic_file(error), "a.frag");
    EXPECT_EQ(sheen_diagnostic_line(error), 3U);
    EXPECT_EQ(sheen_diagnostic_column(error), 7U);
    const std::string words = std::string(sheen_diagnostic_message(error)) + " [" + sheen_diagnostic_name(error) + "]";
    EXPECT_TRUE(std::string_view(sheen_result_log(result)).starts_with("a.frag:3:7: error: " + words));
    ASSERT_EQ(sheen_diagnostic_note_count(error), 1U);
    EXPECT_EQ(sheen_diagnostic_severity(sheen_diagnostic_note(error, 0)), SHEEN_SEVERITY_NOTE);
    EXPECT_EQ(sheen_diagnostic_line(sheen_diagnostic_note(error, 0)), 2U);
    EXPECT_EQ(sheen_diagnostic_note(error, 1), nullptr);
}

TEST_F(CApi, WarningsCanBeShownColouredAndMadeErrors) {
    constexpr std::string_view text = "#version 450\nvoid main() { int unused; }\n";
    EXPECT_STREQ(sheen_result_log(run(sheen_check, "a.frag", text)), "");
    sheen_options_set_warnings(options(), SHEEN_WARNINGS_ALL);
    sheen_options_set_color(options(), 1);
    const sheen_result* result = run(sheen_check, "a.frag", text);
    EXPECT_EQ(sheen_result_status(result), SHEEN_SUCCESS);
    EXPECT_EQ(sheen_diagnostic_severity(sheen_result_diagnostic(result, 0)), SHEEN_SEVERITY_WARNING);
    EXPECT_EQ(sheen_result_log(result)[0], '\x1b');
    sheen_options_set_warnings_as_errors(options(), 1);
    EXPECT_EQ(sheen_result_status(run(sheen_check, "a.frag", text)), SHEEN_INVALID_INPUT);
}

TEST_F(CApi, TheCountOfErrorsCanBeLimited) {
    constexpr std::string_view text = "#version 450\nvoid main() { a; b; c; }\n";
    EXPECT_EQ(sheen_result_diagnostic_count(run(sheen_check, "a.frag", text)), 3U);
    EXPECT_EQ(sheen_options_set_error_limit(options(), 1), SHEEN_SUCCESS);
    const sheen_result* result = run(sheen_check, "a.frag", text);
    ASSERT_EQ(sheen_result_diagnostic_count(result), 2U);
    EXPECT_STREQ(sheen_diagnostic_name(sheen_result_diagnostic(result, 1)), "too-many-errors");
}

TEST_F(CApi, TheIncludeCallbackResolves) {
    std::string text = "from_the_callback";
    const sheen_include_callback callback = [](void* user_data, sheen_include* include) {
        EXPECT_STREQ(sheen_include_path(include), "lib.h");
        EXPECT_STREQ(sheen_include_includer(include), "a.frag");
        EXPECT_EQ(sheen_include_is_angled(include), 1);
        const std::string temporary = *static_cast<std::string*>(user_data);
        EXPECT_EQ(sheen_include_resolve(include, "lib.h", temporary.data(), temporary.size()), SHEEN_SUCCESS);
    };
    sheen_options_set_include_callback(options(), callback, &text);
    const sheen_result* result = run(sheen_preprocess, "a.frag", including);
    EXPECT_NE(std::string_view(sheen_result_text(result), sheen_result_text_size(result)).find(text), text.npos);
}

TEST_F(CApi, TheIncludeCallbackFailsOrStaysSilent) {
    const sheen_include_callback failing = [](void*, sheen_include* include) {
        sheen_include_fail(include, "locked");
    };
    sheen_options_set_include_callback(options(), failing, nullptr);
    const std::string log = sheen_result_log(run(sheen_preprocess, "a.frag", including));
    EXPECT_NE(log.find("locked"), std::string::npos);
    const sheen_include_callback silent = [](void*, sheen_include*) {
    };
    sheen_options_set_include_callback(options(), silent, nullptr);
    EXPECT_EQ(sheen_result_status(run(sheen_preprocess, "a.frag", including)), SHEEN_INVALID_INPUT);
}

TEST_F(CApi, BadArgumentsAreErrors) {
    EXPECT_EQ(sheen_options_set_stage(nullptr, SHEEN_STAGE_VERTEX), SHEEN_INVALID_OPTIONS);
    EXPECT_EQ(sheen_options_set_stage(options(), 256), SHEEN_INVALID_OPTIONS);
    EXPECT_EQ(sheen_options_set_target_environment(options(), -1), SHEEN_INVALID_OPTIONS);
    EXPECT_EQ(sheen_options_set_spirv_version(options(), 1, 7), SHEEN_INVALID_OPTIONS);
    EXPECT_EQ(sheen_options_set_warnings(options(), 3), SHEEN_INVALID_OPTIONS);
    EXPECT_EQ(sheen_options_define_macro(options(), nullptr, "1"), SHEEN_INVALID_OPTIONS);
    EXPECT_EQ(sheen_result_status(run(sheen_compile, "a.frag", "#version 450\nvoid main() {}")), SHEEN_SUCCESS);
    EXPECT_EQ(sheen_result_status(run(sheen_compile, nullptr, "")), SHEEN_INVALID_OPTIONS);
}

TEST_F(CApi, ANullResultMeansThatMemoryRanOut) {
    EXPECT_EQ(sheen_result_status(nullptr), SHEEN_OUT_OF_MEMORY);
    EXPECT_STREQ(sheen_result_log(nullptr), "");
    EXPECT_EQ(sheen_result_spirv_word_count(nullptr), 0U);
    EXPECT_EQ(sheen_result_diagnostic(nullptr, 0), nullptr);
}

}  // namespace
