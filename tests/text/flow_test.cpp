#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "interpreter.h"
#include "ir/verifier.h"
#include "lift/lift.h"
#include "passes/optimize/optimize.h"
#include "random_program.h"
#include "spirv/validate/validate.h"
#include "write/spirv/writer.h"

// Control flow of any shape, on its way between the IR and SPIR-V.

namespace sheen::testing {
namespace {

using Words = std::vector<uint32_t>;

constexpr uint32_t step_limit = 5000;

/// The validator's first error, if there is one.
std::string find_fault(const Words& words) {
    Arena arena;
    diag::Diagnostics diagnostics(arena, {});
    const spirv::ValidationRules rules = {.environment = *spirv::find_environment("spv1.0")};
    return spirv::validate_module(arena, diagnostics, words, rules) ? ""
                                                                    : std::string(diagnostics.records()[0]->message);
}

Words write_spirv(ir::Module& module) {
    Arena arena;
    diag::Diagnostics diagnostics(arena, {});
    Words words;
    write::SpirvWriter().write(module, {}, diagnostics, words);
    EXPECT_FALSE(diagnostics.has_errors());
    return words;
}

void optimize(ir::Module& module, const passes::OptimizeOptions& options) {
    Arena arena;
    Arena scratch;
    diag::Diagnostics diagnostics(arena, {});
    passes::OptimizeContext context = {options, scratch, diagnostics};
    passes::optimize(module, context);
}

void lift_into(ir::Module& module, const Words& words) {
    Arena arena;
    diag::Diagnostics diagnostics(arena, {});
    diag::Sources sources(arena);
    const auto view = spirv::ModuleView::read(arena, diagnostics, words, spirv::ReadDepth::Operands);
    spirv::IndexedModule input(arena, view.value());
    ASSERT_EQ(lift::lift(arena, input, {}, sources, module).unsupported, "");
    ASSERT_EQ(ir::verify(module), "");
}

/// As shared memory, `trace` is something that the optimiser must keep.
void make_trace_visible(ir::Module& module) {
    for (const ir::ValueId id : ir::InstructionsOf(module, module.globals)) {
        if (module.declaration(id) != nullptr && module.declaration(id)->name == "trace") {
            module[id].type = module.types.pointer(spirv::StorageClass::Workgroup, module.type_of(id).element);
        }
    }
}

TEST(Flow, LiftingAndOptimizingKeepTheMeaning) {
    ir::Module module;
    for (uint32_t seed = 0; seed < random_program_count(); ++seed) {
        SCOPED_TRACE(seed);
        make_random_program(module, seed);
        make_trace_visible(module);
        const std::optional<Outcome> expected = interpret(module, step_limit);
        if (!expected) {
            continue;
        }
        if (seed % 2 == 0) {
            optimize(module, {.for_size = seed % 4 == 0, .is_for_text = seed % 3 == 0});
            ASSERT_EQ(interpret(module, 10 * step_limit), expected);
        }
        const Words words = write_spirv(module);
        ASSERT_EQ(find_fault(words), "");
        ASSERT_NO_FATAL_FAILURE(lift_into(module, words));
        ASSERT_EQ(interpret(module, 20 * step_limit), expected);
        optimize(module, {});
        ASSERT_EQ(interpret(module, 20 * step_limit), expected);
        ASSERT_EQ(find_fault(write_spirv(module)), "");
    }
}

TEST(Flow, AnyJumpsAreWrittenAsValidSpirv) {
    ir::Module module;
    for (uint32_t seed = 0; seed < random_program_count(); ++seed) {
        SCOPED_TRACE(seed);
        make_random_program(module, seed);
        const std::optional<Outcome> expected = interpret(module, step_limit);
        ASSERT_EQ(find_fault(write_spirv(module)), "");
        if (expected) {
            ASSERT_EQ(interpret(module, 10 * step_limit), expected);
        }
    }
}

}  // namespace
}  // namespace sheen::testing
