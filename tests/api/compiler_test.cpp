#include "sheen/compiler.h"

#include <gtest/gtest.h>

#include <stdexcept>

#include "sheen/unstable.h"

namespace sheen {
namespace {

constexpr uint32_t magic_number = 0x07230203;
constexpr Source valid{"valid.frag", R"(#version 450
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
layout(binding = 0) uniform sampler2D picture;
void main() { color = texture(picture, uv) * 0.5; }
)"};
constexpr Source redeclaring{"twice.frag", "#version 450\nfloat x;\nfloat x;\nvoid main() {}\n"};
constexpr Source including{"main.frag", "#version 450\n#include \"outer.h\"\nvoid main() {}\n"};

TEST(Compiler, CompileFillsOnlyTheModule) {
    const Result result = Compiler().compile(valid);
    ASSERT_TRUE(result.ok()) << result.log;
    EXPECT_EQ(result.spirv.at(0), magic_number);
    EXPECT_EQ(result.text, "");
    EXPECT_EQ(result.log, "");
    EXPECT_TRUE(result.diagnostics.empty());
}

TEST(Compiler, CheckGivesTheDiagnosticsOfCompileAndNoOutput) {
    Compiler compiler;
    const Result accepted = compiler.check(valid);
    EXPECT_TRUE(accepted.ok());
    EXPECT_TRUE(accepted.spirv.empty());
    EXPECT_EQ(compiler.check(redeclaring).status, Status::InvalidInput);
    EXPECT_EQ(compiler.check(redeclaring).log, compiler.compile(redeclaring).log);
}

TEST(Compiler, PreprocessNeedsNoStage) {
    const Result result = Compiler().preprocess({"text", "#version 450\nWORD\n"}, {.macros = {{"WORD", "replaced"}}});
    ASSERT_TRUE(result.ok()) << result.log;
    EXPECT_NE(result.text.find("replaced"), std::string::npos);
}

TEST(Compiler, AnErrorIsAValueWithItsPlaceAndNotes) {
    const Result result = Compiler().compile(redeclaring);
    EXPECT_EQ(result.status, Status::InvalidInput);
    EXPECT_TRUE(result.spirv.empty());
    ASSERT_EQ(result.diagnostics.size(), 1U);
    const Diagnostic& error = result.diagnostics[0];
    EXPECT_EQ(error.severity, Severity::Error);
    EXPECT_EQ(error.position.file, "twice.frag");
    EXPECT_EQ(error.position.line, 3U);
    EXPECT_EQ(error.position.column, 7U);
    ASSERT_EQ(error.notes.size(), 1U);
    EXPECT_EQ(error.notes[0].position.line, 2U);
    EXPECT_TRUE(result.log.starts_with("twice.frag:3:7: error: " + error.message + " [" + error.name + "]\n"));
}

TEST(Compiler, TheSourceNeedsNoTerminator) {
    const std::vector<char> exact(valid.text.begin(), valid.text.end() - 1);
    EXPECT_TRUE(Compiler().compile({valid.name, {exact.data(), exact.size()}}).ok());
    EXPECT_EQ(Compiler().compile({}, {.stage = Stage::Vertex}).status, Status::InvalidInput);
}

TEST(Compiler, EarlierJobsDoNotChangeTheModule) {
    Compiler compiler;
    const Result first = compiler.compile(valid);
    ASSERT_TRUE(first.ok());
    EXPECT_FALSE(compiler.compile(redeclaring).ok());
    EXPECT_TRUE(compiler.compile({"other.comp", "#version 450\nshared double d;\nvoid main() { d = 1.0; }"}).ok());
    EXPECT_EQ(compiler.compile(valid).spirv, first.spirv);

    Compiler other = std::move(compiler);
    EXPECT_EQ(other.compile(valid).spirv, first.spirv);
    other = Compiler();
    EXPECT_EQ(other.compile(valid).spirv, first.spirv);
}

TEST(Compiler, MalformedOptionsAreRefused) {
    const CompileOptions malformed[] = {
        {.stage = static_cast<Stage>(99)},
        {.target_environment = static_cast<TargetEnvironment>(99)},
        {.spirv_version = static_cast<SpirvVersion>(0x10700)},
        {.language_version = "45O"},
        {.macros = {{"", "1"}}},
        {.macros = {{"TWO WORDS", "1"}}},
        {.macros = {{"F(x)", std::nullopt}}},
    };
    for (const CompileOptions& options : malformed) {
        const Result result = Compiler().compile(valid, options);
        EXPECT_EQ(result.status, Status::InvalidOptions);
        ASSERT_EQ(result.diagnostics.size(), 1U);
        EXPECT_EQ(result.diagnostics[0].position.file, "");
    }
}

TEST(Compiler, TheCallbackSeesEachInclude) {
    std::string requests;
    CompileOptions options;
    options.include = [&](const IncludeRequest& request) {
        requests.append(request.includer).append(request.is_angled ? " <" : " \"").append(request.path).append("\n");
        return request.path == "outer.h" ? IncludeResult{"lib/outer.h", "#include <inner.h>\n"}
                                         : IncludeResult{"lib/inner.h", "\nfloat x = missing;\n"};
    };
    const Result result = Compiler().check(including, options);
    EXPECT_EQ(requests, "main.frag \"outer.h\nlib/outer.h <inner.h\n");
    ASSERT_EQ(result.diagnostics.size(), 1U);
    EXPECT_EQ(result.diagnostics[0].position.file, "lib/inner.h");
    EXPECT_EQ(result.diagnostics[0].position.line, 2U);
}

TEST(Compiler, AnIncludeFailsWithoutACallbackOrWhenItThrows) {
    Compiler compiler;
    EXPECT_EQ(compiler.compile(including).status, Status::InvalidInput);
    const auto throwing = [](const IncludeRequest&) -> IncludeResult {
        throw std::runtime_error("disk on fire");
    };
    const Result result = compiler.compile(including, {.include = throwing});
    EXPECT_EQ(result.status, Status::InvalidInput);
    EXPECT_NE(result.log.find("disk on fire"), std::string::npos);
}

TEST(Compiler, ACallbackMayUseTheCompilerThatCalledIt) {
    Compiler compiler;
    const auto reentering = [&](const IncludeRequest&) {
        EXPECT_TRUE(compiler.compile(valid).ok());
        return IncludeResult{"outer.h", "float x;"};
    };
    const Result result = compiler.compile(including, {.include = reentering});
    EXPECT_TRUE(result.ok()) << result.log;
}

TEST(Compiler, StageFromFileName) {
    EXPECT_EQ(stage_from_file_name("a/b.tese"), Stage::TessellationEvaluation);
    EXPECT_EQ(stage_from_file_name("b.comp.glsl"), Stage::Compute);
    EXPECT_EQ(stage_from_file_name("B.Frag.GLSL"), Stage::Fragment);
    EXPECT_EQ(stage_from_file_name("a.frag/b.glsl"), std::nullopt);
    EXPECT_EQ(stage_from_file_name("frag"), std::nullopt);
}

TEST(Compiler, TimingPhasesChangesNothing) {
    Compiler compiler;
    unstable::PhaseTimes times;
    const Result timed = unstable::compile_timed(compiler, valid, {}, times);
    ASSERT_TRUE(timed.ok());
    EXPECT_EQ(timed.spirv, compiler.compile(valid).spirv);
}

}  // namespace
}  // namespace sheen
