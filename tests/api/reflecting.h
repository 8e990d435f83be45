#pragma once

#include <gtest/gtest.h>

#include <stdexcept>
#include <string>
#include <vector>

#include "sheen/reflection.h"

namespace sheen::test {

using Words = std::vector<uint32_t>;

constexpr reflection::Access unused = {};
constexpr reflection::Access measured = {.used = true};
constexpr reflection::Access only_read = {.used = true, .read = true};
constexpr reflection::Access only_written = {.used = true, .written = true};
constexpr reflection::Access read_and_written = {.used = true, .read = true, .written = true};

inline Words compile(std::string_view name, const std::string& body,
                     TargetEnvironment environment = TargetEnvironment::Vulkan10) {
    const Result result = Compiler().compile({name, "#version 460\n" + body}, {.target_environment = environment});
    EXPECT_TRUE(result.ok()) << result.log;
    return result.spirv;
}

/// Adds the header and a few types and constants. The order of sections does not matter to reflection.
inline Words assemble(const std::string& body) {
    const std::string text = R"(
        OpCapability Shader
        OpMemoryModel Logical GLSL450
        %void = OpTypeVoid
        %signature = OpTypeFunction %void
        %bool = OpTypeBool
        %uint = OpTypeInt 32 0
        %float = OpTypeFloat 32
        %true = OpConstantTrue %bool
        %zero = OpConstant %uint 0
        %one = OpConstant %uint 1
    )" + body;
    const Result result = SpirvTools().assemble({"test.spvasm", text});
    EXPECT_TRUE(result.ok()) << result.log;
    return result.spirv;
}

inline ReflectResult try_to_reflect(const Words& words, const std::vector<SpecializationValue>& values = {}) {
    return Reflector().reflect({"test.spv", words}, {.values = values});
}

/// The result outlives the words and the reflector.
inline reflection::Module reflect(const Words& words, const std::vector<SpecializationValue>& values = {}) {
    const ReflectResult result = try_to_reflect(words, values);
    EXPECT_TRUE(result.ok());
    EXPECT_EQ(result.log, "");
    return result.module;
}

template <typename Item>
const Item& named(std::span<const Item> items, std::string_view name) {
    for (const Item& item : items) {
        if (item.name == name) {
            return item;
        }
    }
    throw std::out_of_range("nothing is named " + std::string(name));
}

}  // namespace sheen::test
