// The options that change how a source is read and numbered: several files, relaxed rules and shifted bindings.

#include <gtest/gtest.h>

#include <string>

#include "c_fixture.h"
#include "sheen/compiler.h"
#include "sheen/spirv.h"

namespace {

using sheen::CompileOptions;

/// Whether the disassembly, or the log, has `part` in it.
testing::AssertionResult shows(const std::string& text, const CompileOptions& options, std::string_view part) {
    const sheen::Result result = sheen::Compiler().compile({"a.comp", "#version 450\n" + text}, options);
    std::string shown = result.log;
    if (result.ok()) {
        sheen::SpirvTools tools;
        EXPECT_EQ(tools.validate({"a.spv", result.spirv}, {.target_environment = "vulkan1.0"}).log, "");
        shown += tools.disassemble({"a.spv", result.spirv}).text;
    }
    return testing::AssertionResult(shown.find(part) != std::string::npos) << shown;
}

CompileOptions linking(const std::string& text) {
    return {.optimization = sheen::Optimization::Speed, .linked_sources = {{"b.comp", "#version 450\n" + text}}};
}

TEST(LinkedSources, FunctionsAndGlobalsAreSharedByName) {
    const std::string first = R"(
        #define STEP 100
        const int scale = 2;
        struct Pair { int a; int b; };
        layout(binding = 0) buffer Data { int result; };
        int total;
        void add(Pair pair);
        void main() { add(Pair(STEP, scale)); result = total; })";
    const std::string second = R"(
        const int scale = 2;
        const int STEP = 1000;
        struct Pair { int a; int b; };
        int total = 30;
        void add(Pair pair) { total += pair.a + pair.b * scale + STEP; })";
    EXPECT_TRUE(shows(first, linking(second), "OpConstant %int 1134"));
}

TEST(LinkedSources, AFileSeesOnlyWhatItDeclares) {
    EXPECT_TRUE(shows("int x; void main() {}", linking("void f() { x = 1; }"), "b.comp:2:12: error"));
    EXPECT_TRUE(shows("void f() {} void main() {}", linking("void g() { f(); }"), "b.comp:2:12: error"));
}

TEST(LinkedSources, TheyMustAgree) {
    EXPECT_TRUE(shows("int x; void main() {}", linking("float x;"), "[shared-global-differs]"));
    EXPECT_TRUE(shows("int x[]; void main() { x[5] = 1; }", linking("int x[2];"), "[shared-length-differs]"));
    EXPECT_TRUE(shows("void main() {}", linking("void main() {}"), "b.comp:2:6: error"));
}

TEST(LinkedSources, ASpecializationConstantMayStandInEach) {
    const std::string common = R"(
        layout(constant_id = 3) const int count = 4;
        const int twice = count * 2;
        layout(binding = 0) buffer Data { int results[twice]; };)";
    const std::string first = common + "void f(); void main() { results[0] = count; f(); }";
    EXPECT_TRUE(shows(first, linking(common + "void f() { results[1] = count + twice; }"), "%count SpecId 3"));
    EXPECT_TRUE(shows(first, linking("const int count = 4; void f() {}"), "[shared-global-differs]"));
}

TEST(LinkedSources, EachFilePlacesItsOwnCounters) {
    const std::string again = "layout(binding = 0, offset = 8) uniform atomic_uint again;";
    const std::string first = "layout(local_size_x = 1) in;" + again +
                              "layout(binding = 0, offset = 32) uniform atomic_uint last; void main() {}";
    CompileOptions options = linking("layout(binding = 0) uniform atomic_uint fresh;" + again +
                                     "layout(binding = 0) uniform atomic_uint next;");
    options.api = sheen::Api::OpenGl;
    options.optimization = {};
    EXPECT_TRUE(shows(first, options, "%gl_AtomicCounterBlock_0 0 Offset 0"));
    EXPECT_TRUE(shows(first, options, "%gl_AtomicCounterBlock_0 2 Offset 12"));
}

TEST(LinkedSources, OpenGlsDefaultPackingHoldsInEachFile) {
    CompileOptions options = linking("buffer Data { float values[2]; };");
    options.api = sheen::Api::OpenGl;
    options.optimization = {};
    EXPECT_TRUE(shows("layout(local_size_x = 1) in; void main() {}", options, "ArrayStride 16"));
}

TEST(RelaxedRules, LooseUniformsBecomeMembers) {
    const std::string text = "uniform float gain = 2.0; shared float x; void main() { x = gain; }";
    const CompileOptions options = {.relaxed_rules = sheen::RelaxedRules{"Globals", 2, 5}};
    EXPECT_TRUE(shows(text, options, "[uniform-initializer-ignored]"));
    EXPECT_TRUE(shows(text, options, "OpMemberName %Globals 0 \"gain\""));
    EXPECT_TRUE(shows(text, options, "DescriptorSet 2"));
    EXPECT_TRUE(shows(text, options, "Binding 5"));
}

TEST(RelaxedRules, CountersBecomeBuffersWithoutOpenGlsLimit) {
    const std::string text = "layout(binding = 2) uniform atomic_uint hits; void main() { atomicCounter(hits); }";
    EXPECT_TRUE(shows(text, {.relaxed_rules = sheen::RelaxedRules()}, "\"gl_AtomicCounterBlock_2\""));
}

TEST(RelaxedRules, OpenGlsNamesStandForVulkans) {
    const CompileOptions options = {.stage = sheen::Stage::Vertex, .relaxed_rules = sheen::RelaxedRules()};
    EXPECT_TRUE(shows("void main() { gl_PointSize = gl_VertexID; }", options, "BuiltIn VertexIndex"));
    EXPECT_TRUE(shows("void main() { gl_PointSize = gl_InstanceID; }", options, "BuiltIn InstanceIndex"));
}

TEST(BindingShifts, OneForASetWinsOverOneForAll) {
    const std::string text = R"(
        layout(binding = 1) buffer A { int x; } a;
        layout(set = 3, binding = 2) buffer B { int x; } b;
        void main() { a.x = b.x; })";
    constexpr auto kind = sheen::ResourceKind::StorageBuffer;
    const CompileOptions options = {.binding_shifts = {{kind, 30, std::nullopt, 3}, {kind, 10}}};
    EXPECT_TRUE(shows(text, options, "%a Binding 11"));
    EXPECT_TRUE(shows(text, options, "%b Binding 32"));
}

TEST(SourceOptions, EachSetterOfTheCApiReachesTheCompiler) {
    constexpr std::string_view first = R"(#version 450
        layout(binding = 1) uniform texture2D picture;
        layout(binding = 2) uniform sampler filtering;
        layout(binding = 3) buffer Data { float x; };
        uniform float gain;
        float least();
        void main() { x = max(textureLod(sampler2D(picture, filtering), vec2(0), 0).x * gain, least()); })";
    constexpr std::string_view second = "#version 450\nfloat least() { return LEAST; }";
    const sheen::test::Owner<sheen_options> options(sheen_options_create());
    sheen_options_set_debug_information(options.get(), SHEEN_DEBUG_LINES);
    sheen_options_set_output_entry_point(options.get(), "run");
    sheen_options_set_preamble(options.get(), "#define LEAST 0.5\n");
    sheen_options_add_linked_source(options.get(), "root/b.comp", second.data(), second.size());
    sheen_options_add_binding_shift(options.get(), SHEEN_RESOURCE_STORAGE_BUFFER, -1, 10);
    sheen_options_set_default_set(options.get(), 2);
    sheen_options_set_relaxed_rules(options.get(), 1);
    sheen_options_set_nan_clamp(options.get(), 1);
    sheen_options_set_combine_textures(options.get(), 1);
    sheen_options_set_debug_root(options.get(), "root/");
    EXPECT_EQ(sheen_options_add_binding_shift(options.get(), 99, -1, 0), SHEEN_INVALID_OPTIONS);

    const sheen::test::Owner<sheen_compiler> compiler(sheen_compiler_create());
    const sheen::test::Owner<sheen_result> result(
        sheen_compile(compiler.get(), "root/a.comp", first.data(), first.size(), options.get()));
    ASSERT_EQ(sheen_result_status(result.get()), SHEEN_SUCCESS) << sheen_result_log(result.get());
    const std::vector<uint32_t> words = sheen::test::module_of(result.get());
    const std::string text = sheen::SpirvTools().disassemble({"a.spv", words}).text;
    for (const char* part : {"\"run\"", "%float 0.5", "Binding 13", "DescriptorSet 2", "NMax", "OpString \"b.comp\""}) {
        EXPECT_NE(text.find(part), std::string::npos) << part << text;
    }
    EXPECT_EQ(text.find("OpTypeSampler"), std::string::npos);
}

}  // namespace
