// Reflection of modules that are well formed and not valid, or far larger than they look.

#include "reflecting.h"

namespace sheen::test {
namespace {

/// Declares a variable of the type `%top`.
ReflectResult reflect_variable(const std::string& types, const std::string& storage = "StorageBuffer") {
    return try_to_reflect(assemble("OpEntryPoint Vertex %main \"main\" %variable\nOpDecorate %variable Binding 0\n" +
                                   types + "\n%pointer = OpTypePointer " + storage +
                                   " %top\n%variable = OpVariable %pointer " + storage));
}

/// Each type is `op` of the one before, given `copies` times.
std::string nest(const std::string& op, int depth, int copies) {
    std::string text = "%t0 = OpTypeStruct %float\n";
    for (int level = 1; level <= depth; ++level) {
        text += level == depth ? "%top" : "%t" + std::to_string(level);
        text += " = " + op;
        for (int copy = 0; copy < copies; ++copy) {
            text += " %t" + std::to_string(level - 1);
        }
        text += "\n";
    }
    return text;
}

void expect_one(const ReflectResult& result, Status status, const char* name) {
    EXPECT_EQ(result.status, status);
    EXPECT_EQ(result.diagnostics.size(), 1U);
    EXPECT_PRED_FORMAT2(testing::IsSubstring, name, result.log);
}

TEST(Limits, DoublingStructsAreRefused) {
    for (const char* storage : {"StorageBuffer", "Input"}) {
        EXPECT_TRUE(reflect_variable(nest("OpTypeStruct", 10, 2), storage).ok());
        expect_one(reflect_variable(nest("OpTypeStruct", 100, 2), storage), Status::InvalidInput,
                   "[reflection-too-large]");
    }
}

TEST(Limits, NestingEndsAtTheUniversalLimit) {
    for (const char* storage : {"StorageBuffer", "Input"}) {
        EXPECT_TRUE(reflect_variable(nest("OpTypeStruct", 254, 1), storage).ok());
        for (const std::string& types :
             {nest("OpTypeStruct", 255, 1), nest("OpTypeRuntimeArray", 300, 1),
              std::string("%top = OpTypeStruct %top %top"), std::string("%top = OpTypeArray %top %one")}) {
            expect_one(reflect_variable(types, storage), Status::InvalidInput, "[reflected-type-too-deep]");
        }
    }
}

TEST(Limits, ALongChainOfReferencesIsNotNesting) {
    constexpr size_t length = 2000;
    std::string types = "%p0 = OpTypePointer PhysicalStorageBuffer %float\n";
    for (size_t link = 1; link < length; ++link) {
        types +=
            "%p" + std::to_string(link) + " = OpTypePointer PhysicalStorageBuffer %p" + std::to_string(link - 1) + "\n";
    }
    const ReflectResult result = reflect_variable(types + "%top = OpTypeStruct %p" + std::to_string(length - 1));
    EXPECT_EQ(result.module.buffer_references.size(), length);
}

TEST(Limits, SizesAndCountsDoNotWrap) {
    const std::string square = R"(
        %most = OpConstant %uint 0xFFFFFFFF
        %row = OpTypeArray %element %most
        %square = OpTypeArray %row %most
    )";
    expect_one(reflect_variable("%element = OpTypeVector %float 4" + square + "%top = OpTypeStruct %square"),
               Status::InvalidInput, "[reflected-size-too-large]");
    expect_one(
        reflect_variable("%element = OpTypeSampler" + square + "%top = OpTypeArray %square %one", "UniformConstant"),
        Status::InvalidInput, "[reflected-size-too-large]");
}

TEST(Invalid, WhatCannotBeKnownGetsAWarning) {
    for (const std::string length : {"%zero", "%undefined", "%true"}) {
        expect_one(reflect_variable("%array = OpTypeArray %float " + length + "\n%top = OpTypeStruct %array"),
                   Status::Success, "[unusable-size]");
    }
    expect_one(reflect_variable("%top = OpTypeVector %float 2", "UniformConstant"), Status::Success,
               "[no-descriptor-type]");
}

TEST(Invalid, AnUndefinedTypeIsOfNoKind) {
    const ReflectResult result = reflect_variable("%top = OpTypeStruct %undefined %float");
    ASSERT_TRUE(result.ok());
    EXPECT_EQ(result.module.descriptor_bindings[0].block->members[0].type.kind, reflection::TypeKind::Other);
}

}  // namespace
}  // namespace sheen::test
