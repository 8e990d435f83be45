#include <gtest/gtest.h>

#include <cstddef>
#include <string>

#include "harness/jobs.h"

namespace sheen::execution {
namespace {

/// The buffer `data` starts as 5, 7 and then zeros.
Words run_on_data(const std::string& source, size_t count) {
    Words contents = {5, 7};
    contents.resize(count);
    const std::string header = R"(#version 460
        #extension GL_EXT_control_flow_attributes2 : require
        #extension GL_EXT_debug_printf : require
        #extension GL_EXT_maximal_reconvergence : require
        #extension GL_EXT_spirv_intrinsics : require
        layout(binding = 0) buffer Data { uint data[]; };
    )";
    return dispatch(header + source, {{.resources = {{.contents = contents}}, .needs_vulkan13 = true}})[0];
}

TEST(Intrinsics, AttributesAndPrintingKeepTheMeaning) {
    SHEEN_SKIP_WITHOUT_NEW_DRIVER();
    const Words result = run_on_data(R"(
        void main() [[maximally_reconverges]] {
            [[unroll, min_iterations(2), max_iterations(9)]] for (uint i = 0; i < data[0]; ++i) { data[2] += i; }
            [[flatten]] if (data[1] == 7) { data[3] = 1; } else { data[3] = 2; }
            debugPrintfEXT("%u", data[4]++);
        })",
                                     5);
    EXPECT_EQ(result, (Words{5, 7, 10, 1, 1}));
}

TEST(Intrinsics, InstructionsTakeValuesPointersAndLiterals) {
    SHEEN_SKIP_WITHOUT_NEW_DRIVER();
    const Words result = run_on_data(R"(
        #define Pair spirv_type(id = 30, uint, uint)
        spirv_instruction(id = 130) uint subtract(uint left, uint right);
        spirv_instruction(set = "GLSL.std.450", id = 41) uint larger(uint left, uint right);
        spirv_instruction(id = 62) void store(spirv_by_reference uint place, uint value, spirv_literal uint access);
        spirv_instruction(id = 151) Pair wide_product(uint left, uint right);
        spirv_instruction(id = 81) uint part(Pair pair, spirv_literal int index);
        uint high_half(Pair pair) { return part(pair, 1); }
        void main() {
            data[2] = subtract(data[1], data[0]);
            store(data[3], larger(data[0], data[1]), 1);
            Pair products[2];
            products[0] = wide_product(data[0], 1u);
            products[1] = wide_product(data[1], 0x80000000u);
            data[4] = part(products[1], 0);
            data[5] = high_half(products[data[0] - 4]);
        })",
                                     6);
    EXPECT_EQ(result, (Words{5, 7, 2, 7, 0x80000000U, 3}));
}

TEST(Intrinsics, ReferenceIsTheVariableItself) {
    SHEEN_SKIP_WITHOUT_NEW_DRIVER();
    const Words result = run_on_data(R"(
        uint global = 1;
        uint add_and_read_global(spirv_by_reference uint value) { value += 10; return global; }
        void main() {
            data[2] = add_and_read_global(global);
            add_and_read_global(data[0]);
        })",
                                     3);
    EXPECT_EQ(result, (Words{15, 7, 11}));
}

TEST(Intrinsics, ModesBuiltInsAndStorageClassesTakeEffect) {
    SHEEN_SKIP_WITHOUT_NEW_DRIVER();
    const Words result = run_on_data(R"(
        spirv_execution_mode(17, 4, 1, 1);
        spirv_decorate(11, 29) in uint gl_Lane;
        spirv_storage_class(4) uint squares[4];
        void main() {
            squares[gl_Lane] = gl_Lane * gl_Lane;
            barrier();
            data[gl_Lane] = squares[3 - gl_Lane];
        })",
                                     4);
    EXPECT_EQ(result, (Words{9, 4, 1, 0}));
}

}  // namespace
}  // namespace sheen::execution
