#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "c_fixture.h"
#include "sheen/spirv.h"

namespace {

using sheen::Optimization;
using Words = std::vector<uint32_t>;

constexpr std::string_view shader = R"(#version 450
layout(constant_id = 2) const float GAIN = 1.0;
layout(binding = 0) buffer Data { float value; };
layout(binding = 1) uniform Unused { float never; };
float scaled(float x) { return x * 3.0 * 5.0; }
void main() { value = scaled(value) + GAIN; }
)";

Words compile(const sheen::CompileOptions& options = {}) {
    const sheen::Result result = sheen::Compiler().compile({"a.comp", shader}, options);
    EXPECT_TRUE(result.ok()) << result.log;
    return result.spirv;
}

bool shows(const Words& module, std::string_view part) {
    return sheen::SpirvTools().disassemble({"a.spv", module}).text.find(part) != std::string::npos;
}

TEST(Optimizer, ASourceAndItsModuleGiveTheSameCode) {
    const Words plain = compile();
    const sheen::Result lifted = sheen::SpirvTools().optimize({"a.spv", plain});
    ASSERT_TRUE(lifted.ok() && lifted.diagnostics.empty()) << lifted.log;
    EXPECT_TRUE(shows(plain, "OpFunctionCall"));
    EXPECT_FALSE(shows(lifted.spirv, "OpFunctionCall"));
    EXPECT_EQ(lifted.spirv, compile({.optimization = Optimization::Speed}));
}

TEST(Optimizer, MalformedOptionsAreRefused) {
    const Words plain = compile();
    sheen::SpirvTools tools;
    sheen::OptimizeOptions options;
    options.default_values.emplace_back(2, "wide");
    EXPECT_EQ(tools.optimize({"a.spv", plain}, options).status, sheen::Status::InvalidInput);
    options.validation.target_environment = "metal";
    EXPECT_EQ(tools.optimize({"a.spv", plain}, options).status, sheen::Status::InvalidOptions);
}

TEST(Optimizer, EverySetterOfTheCApiReachesIt) {
    const sheen::test::Owner<sheen_compiler> compiler(sheen_compiler_create());
    const sheen::test::Owner<sheen_options> options(sheen_options_create());
    const Words plain = compile();
    const auto optimize = [&](const Words& module) {
        const sheen::test::Owner<sheen_result> result(
            sheen_optimize(compiler.get(), "a.spv", module.data(), module.size(), options.get()));
        return sheen::test::module_of(result.get());
    };
    EXPECT_EQ(optimize(plain), plain);
    EXPECT_EQ(sheen_options_set_optimization(options.get(), 3), SHEEN_INVALID_OPTIONS);
    sheen_options_set_optimization(options.get(), SHEEN_OPTIMIZE_SPEED);
    EXPECT_FALSE(shows(optimize(plain), "Binding 1"));
    EXPECT_FALSE(shows(optimize(plain), "%float_15"));
    sheen_options_set_preserve_bindings(options.get(), 1);
    sheen_options_set_fast_math(options.get(), 1);
    sheen_options_set_strip(options.get(), 1);
    EXPECT_TRUE(shows(optimize(plain), "Binding 1"));
    EXPECT_TRUE(shows(optimize(plain), "%float_15"));
    EXPECT_FALSE(shows(optimize(plain), "OpName"));

    const Words cut(plain.begin(), plain.end() - 1);
    EXPECT_TRUE(optimize(cut).empty());
    sheen_options_set_optimize_switch(options.get(), SHEEN_OPTIMIZE_SKIP_VALIDATION, 1);
    EXPECT_EQ(optimize(cut), cut);

    sheen_options_set_entry_point(options.get(), "other");
    sheen_result* result = sheen_compile(compiler.get(), "a.spv", reinterpret_cast<const char*>(plain.data()),
                                         plain.size() * sizeof plain[0], options.get());
    EXPECT_NE(std::string_view(sheen_result_log(result)).find("[no-such-entry-point]"), std::string_view::npos);
    sheen_result_destroy(result);
}

}  // namespace
