#include <gtest/gtest.h>

#include <string>

#include "api/source_job.h"
#include "interpreter.h"
#include "ir/verifier.h"
#include "lower/lower.h"
#include "random_program.h"
#include "write/glsl/writer.h"

// IR is written as text, and the text is lowered again. Both modules must compute the same.

namespace sheen::testing {
namespace {

constexpr uint32_t step_limit = 5000;

std::string write_text(ir::Module& module, write::GlslTarget target) {
    Arena arena;
    diag::Diagnostics diagnostics(arena, {});
    std::string text;
    write::GlslWriter().write(module, {}, target, diagnostics, text);
    EXPECT_FALSE(diagnostics.has_errors()) << diagnostics.records()[0]->message;
    return text;
}

/// Returns the first error, if there is one.
std::string lower_text(const std::string& text, ir::Module& module) {
    Arena arena;
    diag::Sources sources(arena);
    diag::Diagnostics diagnostics(arena, {.warnings = false});
    const Source source = {"test.comp", text};
    const CompileOptions options;
    const front::SourceJob job = api::make_source_job(arena, source, options, api::Purpose::Generate, nullptr);
    const front::Unit* unit = front::check_source(arena, sources, diagnostics, job).unit;
    if (unit == nullptr) {
        return std::string(diagnostics.records()[0]->message);
    }
    lower::lower_unit(*unit, arena, diagnostics, {}, module);
    return "";
}

/// Twice, since the first text is lowered to the kinds of IR that GLSL gives.
void expect_same_outcome(ir::Module& module, Outcome expected) {
    for (unsigned round = 0; round < 2; ++round) {
        const std::string text = write_text(module, {});
        ASSERT_EQ(lower_text(text, module), "") << text;
        ASSERT_EQ(interpret(module, 100 * step_limit), expected) << text;
    }
}

TEST(TextMeaning, RandomProgramsComputeTheSame) {
    const uint32_t count = random_program_count();
    uint32_t ended = 0;
    ir::Module module;
    for (uint32_t seed = 0; seed < count && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        make_random_program(module, seed);
        ASSERT_EQ(ir::verify(module), "");
        if (const std::optional<Outcome> expected = interpret(module, step_limit)) {
            expect_same_outcome(module, *expected);
            ++ended;
        }
    }
    EXPECT_GT(ended, count / 2);
}

TEST(TextMeaning, ALongSumIsCutIntoShallowExpressions) {
    constexpr uint32_t term_count = 100000;
    std::string source = "#version 450\nlayout(local_size_x = 1) in;\nint a = 3, trace;\nvoid main() { trace = a";
    for (uint32_t term = 1; term < term_count; ++term) {
        source += " + a";
    }
    ir::Module module;
    ASSERT_EQ(lower_text(source + "; }", module), "");
    const std::string text = write_text(module, {});
    for (size_t line = 0; line < text.size(); line = text.find('\n', line) + 1) {
        ASSERT_LT(text.find('\n', line) - line, 250U);
    }
    ASSERT_EQ(lower_text(text, module), "");
    EXPECT_EQ(interpret(module, 10 * term_count), 3 * term_count);
}

}  // namespace
}  // namespace sheen::testing
