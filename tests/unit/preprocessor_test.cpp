#include "front/preprocess/preprocessor.h"

#include <gtest/gtest.h>

#include <map>
#include <string>
#include <vector>

#include "diag/render.h"

namespace sheen::front {
namespace {

/// Runs the preprocessor on files in memory, for what the file tests cannot see or set.
struct PreprocessorTest : testing::Test, Includer {
    IncludeResult include(const IncludeRequest& request) override {
        ++requests;
        const auto found = files.find(std::string(request.name));
        return found == files.end() ? IncludeResult() : IncludeResult{true, found->first, found->second};
    }

    /// The tokens of `source`, each followed by a space.
    std::string run(const std::string& source) {
        Arena arena;
        Interner names(arena);
        diag::Sources sources(arena);
        diag::Diagnostics diagnostics(arena, {});
        const PreprocessorInput input{.name = "main", .bytes = source, .stage_origin = stage_origin, .includer = this};
        Preprocessor preprocessor(arena, names, sources, diagnostics, language, limits, input);
        std::string text;
        for (Token token = preprocessor.next(); token.kind != TokenKind::End; token = preprocessor.next()) {
            text.append(token.text()).append(" ");
        }
        EXPECT_EQ(preprocessor.next().kind, TokenKind::End);
        included.assign(preprocessor.included_files().begin(), preprocessor.included_files().end());
        errors = diag::render(diagnostics.records(), sources, options);
        return text;
    }

    bool errors_have(std::string_view text) const {
        return errors.find(text) != std::string::npos;
    }

    std::map<std::string, std::string> files;
    Language language;
    SafetyLimits limits;
    StageOrigin stage_origin = StageOrigin::Forced;
    diag::RenderOptions options;
    int requests = 0;
    std::vector<std::string> included;
    std::string errors;
};

const std::string version = "#version 450\n";

TEST_F(PreprocessorTest, ListsEachIncludedFileOnce) {
    files = {{"a", "#include <b>\na"}, {"b", "b"}};
    EXPECT_EQ(run(version + "#include \"a\"\n#include \"b\"\n#include \"a\""), "b a b b a ");
    EXPECT_EQ(included, (std::vector<std::string>{"a", "b"}));
    EXPECT_EQ(requests, 3);
}

TEST_F(PreprocessorTest, DoesNotReadAGuardedFileAgain) {
    const std::string guarded = "/*" + std::string(1000, '*') + "/\n#ifndef A\n#define A\n#if 1\na\n#endif\n#endif\n";
    const std::string source = version + "#include \"a\"\n#include \"a\"\n";
    limits.source_bytes = 1500;
    files = {{"a", guarded}};
    EXPECT_EQ(run(source), "a ");
    EXPECT_EQ(errors, "");
    files = {{"a", guarded + "#undef B\n"}};
    run(source);
    EXPECT_TRUE(errors_have("'source_bytes'")) << errors;
}

TEST_F(PreprocessorTest, CountsIncludes) {
    files = {{"a", "a"}};
    limits.include_count = 2;
    EXPECT_EQ(run(version + "#include <a>\n#include <a>\n#include <a>\nb"), "a a ");
    EXPECT_TRUE(errors_have("'include_count'")) << errors;
}

TEST_F(PreprocessorTest, BoundsPastesThatDouble) {
    std::string calls = "a";
    for (int level = 0; level < 60; ++level) {
        calls.insert(0, "D(").append(")");
    }
    limits.expanded_tokens = 100'000;
    run(version + "#define P(x) x##x\n#define D(x) P(x)\n" + calls);
    EXPECT_TRUE(errors_have("'expanded_tokens'")) << errors;
}

TEST_F(PreprocessorTest, TakesTheStageFromWhereItShould) {
    const std::string pragma = version + "#pragma shader_stage(compute)\na";
    run(pragma);
    EXPECT_EQ(language.stage, ShaderStage::Vertex);
    stage_origin = StageOrigin::Unknown;
    EXPECT_EQ(run(version + "a"), "");
    EXPECT_TRUE(errors_have("[unknown-stage]")) << errors;
    EXPECT_EQ(run(pragma), "a ");
    EXPECT_EQ(language.stage, ShaderStage::Compute);
}

TEST_F(PreprocessorTest, KeepsTheLanguageUpToDate) {
    run(version + "#extension all : warn\n#extension GL_GOOGLE_include_directive : disable\n");
    EXPECT_TRUE(language.warned.has(Extension::ARB_separate_shader_objects));
    EXPECT_FALSE(language.enabled.has(Extension::GOOGLE_cpp_style_line_directive));
    EXPECT_FALSE(language.invariant_all);
    run(version + "#pragma STDGL invariant(all)");
    EXPECT_TRUE(language.invariant_all);
}

TEST_F(PreprocessorTest, TakesEveryPrefixOfASource) {
    const std::string source =
        version + "#define F(a, b) a##b #a \\\n/* c */\n#if F(1, 2\n\"s\\\n#else\nF(x,\\\n/\\\n/";
    for (size_t size = version.size(); size <= source.size(); ++size) {
        EXPECT_EQ(run(source.substr(0, size)).find("define"), std::string::npos) << size;
    }
}

TEST_F(PreprocessorTest, GivesABinaryFileOneLine) {
    options.origin = "a.png";
    run(std::string("\x89PNG\r\n\x1A\n\0\0\0\rIHDR", 16));
    EXPECT_EQ(errors, "a.png: error: this is a binary file, not shader source [binary-file]\n");
}

TEST_F(PreprocessorTest, RendersInColour) {
    options.colour = true;
    run(version + "#error");
    EXPECT_EQ(errors,
              "\x1b[1mmain:2:2: \x1b[1;31merror: \x1b[0m\x1b[1m#error\x1b[0m [error-directive]\n"
              "    2 | #error\n"
              "      | \x1b[1;32m ^~~~~\x1b[0m\n");
}

}  // namespace
}  // namespace sheen::front
