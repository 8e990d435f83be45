// What a host that compiles strangers' shaders can set: limits, cancellation and the reach of includes.

#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "sheen/compiler.h"
#include "sheen/pipeline.h"
#include "sheen/sheen.h"

namespace sheen {
namespace {

namespace fs = std::filesystem;

constexpr Source modest{"modest.frag", R"(#version 450
#include "outer.h"
#define TWICE(x) ((x) + (x))
#define FOUR_TIMES(x) TWICE(TWICE(x))
struct Inner { float values[8]; };
struct Outer { Inner inner; };
layout(location = 0) out float result;
void main() {
    Outer outer;
    { { result = FOUR_TIMES(outer.inner.values[0]); } }
})"};

IncludeResult include_two_levels(const IncludeRequest& request) {
    return {std::string(request.path), request.path == "outer.h" ? "#include \"inner.h\"\n" : "\n"};
}

std::string long_shader(int statement_count) {
    std::string text = "#version 450\nlayout(location = 0) out float x;\nvoid main() {\nx = gl_FragCoord.x;\n";
    for (int index = 0; index < statement_count; ++index) {
        text += "x = sin(x) + " + std::to_string(index) + ";\n";
    }
    return text + "}\n";
}

TEST(SafetyLimits, EachCanBeLoweredAndItsErrorNamesIt) {
    ASSERT_TRUE(Compiler().compile(modest, {.include = include_two_levels}).ok());
    for (const std::string name :
         {"source_bytes", "expression_depth", "statement_depth", "type_depth", "type_components", "macro_depth",
          "expanded_tokens", "include_depth", "include_count"}) {
        const Result result = Compiler().compile(modest, {.include = include_two_levels, .safety_limits = {{name, 1}}});
        EXPECT_EQ(result.status, Status::InvalidInput) << name;
        EXPECT_NE(result.log.find("the limit '" + name + "'"), std::string::npos) << result.log;
        EXPECT_FALSE(Compiler().compile(modest, {.include = include_two_levels, .safety_limits = {{name, 0}}}).ok());
    }
}

TEST(SafetyLimits, ASizeCanBeRaisedButNoDepth) {
    std::string text = "#version 450\n";
    for (int count = 0; count < 100'001; ++count) {
        text += "#include \"inner.h\"\n";
    }
    const Source source = {"many.frag", text += "void main() {}\n"};
    EXPECT_FALSE(Compiler().compile(source, {.include = include_two_levels}).ok());
    EXPECT_TRUE(Compiler()
                    .compile(source, {.include = include_two_levels, .safety_limits = {{"include_count", 200'000}}})
                    .ok());

    const Result deep = Compiler().compile(modest, {.safety_limits = {{"expression_depth", 257}}});
    EXPECT_EQ(deep.status, Status::InvalidOptions);
    EXPECT_NE(deep.log.find("[safety-limit-too-high]"), std::string::npos);
    EXPECT_NE(Compiler().compile(modest, {.safety_limits = {{"bytes", 1}}}).log.find("[unknown-safety-limit]"),
              std::string::npos);
}

/// For HLSL, the copy becomes one for each of the 4,096 numbers.
std::string copy_of_a_tree() {
    std::string text = "#version 450\nstruct S0 { float value; };\n";
    for (int depth = 0; depth < 12; ++depth) {
        text += "struct S" + std::to_string(depth + 1) + " { S" + std::to_string(depth) + " left, right; };\n";
    }
    return text + "layout(binding = 0) buffer Trees { S12 first, second; };\nvoid main() { first = second; }\n";
}

/// The optimiser passes each variable on at each `break`.
std::string loop_with_many_exits() {
    std::string variables;
    std::string loop;
    std::string sum;
    for (int index = 0; index < 2000; ++index) {
        const std::string name = "v" + std::to_string(index);
        variables.append("float ").append(name).append(" = x;\n");
        loop.append("if (++").append(name).append(" > x) break;\n");
        sum.append("y += ").append(name).append(";\n");
    }
    return "#version 450\nlayout(location = 0) in float x;\nlayout(location = 0) out float y;\nvoid main() {\n" +
           variables + "for (;;) {\n" + loop + "}\n" + sum + "}\n";
}

bool names_growth(const Result& result) {
    return result.log.find("the limit 'growth_bytes'") != std::string::npos;
}

TEST(SafetyLimits, GrowthEndsAWriterAndLeavesTheCompilerAsItWas) {
    const std::string text = copy_of_a_tree();
    const Source source = {"tree.frag", text};
    Compiler compiler;
    const Result before = compiler.compile(source, {.target = Target::Hlsl});
    ASSERT_TRUE(before.ok()) << before.log;
    const CompileOptions strict = {.target = Target::Hlsl, .safety_limits = {{"growth_bytes", 0}}};
    const Result refused = compiler.compile(source, strict);
    EXPECT_EQ(refused.status, Status::InvalidInput);
    EXPECT_TRUE(names_growth(refused)) << refused.log;
    const PipelineInput stages[] = {{{"tree.vert", "#version 450\nvoid main() {}\n"}, strict}, {source, strict}};
    EXPECT_TRUE(names_growth(compiler.compile_program(stages)));
    EXPECT_EQ(compiler.compile(source, {.target = Target::Hlsl}).text, before.text);
}

TEST(SafetyLimits, GrowthEndsTheOptimiser) {
    const std::string text = loop_with_many_exits();
    const Source source = {"exits.frag", text};
    const CompileOptions strict = {.optimization = Optimization::Speed, .safety_limits = {{"growth_bytes", 0}}};
    Compiler compiler;
    const Result refused = compiler.compile(source, strict);
    EXPECT_EQ(refused.status, Status::InvalidInput);
    EXPECT_TRUE(names_growth(refused)) << refused.log;

    const std::vector<uint32_t> words = compiler.compile(source, {}).spirv;
    const std::string_view bytes(reinterpret_cast<const char*>(words.data()), words.size() * sizeof(uint32_t));
    const Result left = compiler.compile({"exits.spv", bytes}, strict);
    EXPECT_EQ(left.spirv, words);
    EXPECT_TRUE(names_growth(left)) << left.log;
}

TEST(SafetyLimits, TheCountOfErrorsCanBeSet) {
    std::string text = "#version 450\nvoid main() {\n";
    for (int index = 0; index < 70; ++index) {
        text += "missing" + std::to_string(index) + " = 1;\n";
    }
    const Source source = {"wrong.frag", text += "}\n"};
    const Result three = Compiler().compile(source, {.diagnostics = {.error_limit = 3}});
    ASSERT_EQ(three.diagnostics.size(), 4U);
    EXPECT_EQ(three.diagnostics.back().name, "too-many-errors");
    EXPECT_EQ(Compiler().compile(source, {.diagnostics = {.error_limit = 0}}).diagnostics.size(), 70U);
}

/// Counts the questions, and says yes from the one given on.
CancelCallback cancel_at(int& asked, int first_yes) {
    return [&asked, first_yes] {
        return ++asked >= first_yes;
    };
}

TEST(Cancel, IsAskedAllAlongAndEndsTheCallAtOnce) {
    const std::string text = long_shader(3000);
    for (const Target target : {Target::Spirv, Target::Glsl450, Target::Wgsl}) {
        CompileOptions options = {.target = target, .optimization = Optimization::Speed};
        const Result expected = Compiler().compile({"long.frag", text}, options);
        int total = 0;
        options.should_cancel = cancel_at(total, INT32_MAX);
        ASSERT_TRUE(Compiler().compile({"long.frag", text}, options).ok());
        ASSERT_GT(total, 30);
        Compiler compiler;
        for (const int first_yes : {1, total / 4, total / 2, total - 2}) {
            int asked = 0;
            options.should_cancel = cancel_at(asked, first_yes);
            const Result result = compiler.compile({"long.frag", text}, options);
            EXPECT_EQ(result.status, Status::Cancelled);
            EXPECT_EQ(asked, first_yes);
            EXPECT_TRUE(result.spirv.empty() && result.text.empty());
        }
        options.should_cancel = {};
        const Result again = compiler.compile({"long.frag", text}, options);
        EXPECT_EQ(std::tie(again.spirv, again.text), std::tie(expected.spirv, expected.text));
    }
}

TEST(Cancel, EndsTheCallsThatTakeSeveralStages) {
    for (const Api api : {Api::Vulkan, Api::OpenGl}) {
        const std::string text = long_shader(1000);
        int asked = 0;
        const CompileOptions options = {.api = api, .should_cancel = cancel_at(asked, 4)};
        const PipelineInput inputs[] = {{{"a.vert", "#version 450\nvoid main() {}"}, {.api = api}},
                                        {{"long.frag", text}, options}};
        EXPECT_EQ(Compiler().compile_program(inputs).status, Status::Cancelled);
        asked = 0;
        EXPECT_EQ(PipelineReflector().check(inputs).status, Status::Cancelled);
        asked = 0;
        EXPECT_EQ(PipelineReflector().reflect(inputs).status, Status::Cancelled);
    }
}

class ConfinedIncludes : public testing::Test {
protected:
    void SetUp() override {
        for (const char* name : {"open/common.h", "open/inner/near.h", "open-not/secret.h"}) {
            fs::create_directories((root / name).parent_path());
            std::ofstream(root / name) << "#pragma once\nconst float " << fs::path(name).stem().string()
                                       << "_value = 1.0;";
        }
        std::ofstream(root / "open/inner/relay.h") << "#include \"near.h\"\n#include \"../common.h\"\n";
        fs::create_symlink(root / "open-not/secret.h", root / "open/link.h");
    }

    void TearDown() override {
        fs::remove_all(root);
    }

    Result compile(const std::string& includes) const {
        const std::string text = "#version 450\n" + includes + "\nvoid main() {}\n";
        return Compiler().compile({"a.frag", text}, {.include = include_within(std::array{(root / "open").string()})});
    }

    const fs::path root = fs::temp_directory_path() / ("sheen-confined-" + std::to_string(getpid()));
};

TEST_F(ConfinedIncludes, FindWhatIsWithin) {
    const Result result =
        compile("#include <common.h>\n#include \"inner\\relay.h\"\nfloat x = near_value + common_value;");
    EXPECT_TRUE(result.ok()) << result.log;
}

TEST_F(ConfinedIncludes, TellNothingOfWhatIsOutside) {
    const std::string absolute = (root / "open-not/secret.h").string();
    for (const std::string& path :
         std::vector<std::string>{"../open-not/secret.h", "link.h", absolute, "../missing.h", "inner"}) {
        const Result result = compile("#include \"" + path + "\"");
        ASSERT_FALSE(result.ok()) << path;
        EXPECT_TRUE(
            result.diagnostics[0].message.ends_with("no such file in the folders that includes are confined to"));
    }
}

TEST_F(ConfinedIncludes, TheCApiHasAllOfThese) {
    const std::string_view text = "#version 450\n#include <common.h>\nvoid main() { float x = ((common_value)); }\n";
    sheen_compiler* compiler = sheen_compiler_create();
    sheen_options* options = sheen_options_create();
    const auto status = [&] {
        sheen_result* result = sheen_compile(compiler, "a.frag", text.data(), text.size(), options);
        const sheen_status found = sheen_result_status(result);
        sheen_result_destroy(result);
        return found;
    };
    EXPECT_EQ(status(), SHEEN_INVALID_INPUT);
    const std::string folder = (root / "open").string();
    const char* folders[] = {folder.c_str(), nullptr};
    EXPECT_EQ(sheen_options_set_include_folders(options, 2, folders), SHEEN_INVALID_OPTIONS);
    EXPECT_EQ(sheen_options_set_include_folders(options, 1, folders), SHEEN_SUCCESS);
    EXPECT_EQ(status(), SHEEN_SUCCESS);
    EXPECT_EQ(sheen_options_set_safety_limit(options, "expression_depth", 2), SHEEN_SUCCESS);
    EXPECT_EQ(status(), SHEEN_INVALID_INPUT);
    EXPECT_EQ(sheen_options_set_cancel_callback(
                  options, [](void*) { return 1; }, nullptr),
              SHEEN_SUCCESS);
    EXPECT_EQ(status(), SHEEN_CANCELLED);
    sheen_options_destroy(options);
    sheen_compiler_destroy(compiler);
}

}  // namespace
}  // namespace sheen
