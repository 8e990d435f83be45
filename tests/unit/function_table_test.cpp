#include "front/builtins/function_table.h"

#include <gtest/gtest.h>

#include <map>
#include <set>
#include <string>
#include <vector>

#include "base/hash.h"

namespace sheen::front {
namespace {

std::span<const Signature> find(std::string_view name) {
    return find_signatures(Language(), name, hash_text(name));
}

std::vector<Binding> bindings_of(const Signature& signature) {
    std::vector<Binding> bindings;
    for (ScalarKinds left = signature.scalars; !left.empty(); left.remove(left.first())) {
        for (uint8_t n = signature.smallest_n; n <= 4; ++n) {
            for (uint8_t m = 2; m <= 4; ++m) {
                bindings.push_back({.has_scalar = true, .scalar = left.first(), .n = n, .m = m});
            }
        }
    }
    return bindings;
}

std::string spell_parameters(const Signature& signature, const Binding& binding) {
    Arena arena;
    std::string text;
    for (const Parameter& parameter : parameters_of(signature)) {
        text += text.empty() ? "" : ", ";
        text += spell(arena, instantiate(arena, parameter.type, binding));
    }
    return "(" + text + ")";
}

std::string spell_result(const Signature& signature, const Binding& binding) {
    Arena arena;
    return std::string(spell(arena, instantiate(arena, signature.result, binding)));
}

std::set<std::string> overloads_of(std::string_view name) {
    std::set<std::string> overloads;
    for (const Signature& signature : find(name)) {
        for (const Binding& binding : bindings_of(signature)) {
            overloads.insert(spell_result(signature, binding) + spell_parameters(signature, binding));
        }
    }
    return overloads;
}

TEST(FunctionTable, FindsEachFunctionByItsName) {
    for (const BuiltinFunction& function : builtin_functions()) {
        EXPECT_EQ(find(function.name.view()).data(), signatures_of(function).data()) << function.name.view();
    }
    EXPECT_TRUE(find("textures").empty());
}

TEST(FunctionTable, HasARowForEachIntrinsic) {
    std::set<Intrinsic> seen;
    for (const BuiltinFunction& function : builtin_functions()) {
        for (const Rules rules : {Rules::Vulkan, Rules::Sksl}) {
            for (const Signature& signature : signatures_of({.rules = rules}, function)) {
                EXPECT_FALSE(signature.scalars.empty()) << function.name.view();
                seen.insert(signature.intrinsic);
            }
        }
    }
    // These have rules in place of rows.
    EXPECT_TRUE(seen.insert(Intrinsic::EvalChild).second);
    for (auto number = static_cast<unsigned>(Intrinsic::CoopMatLength);
         number <= static_cast<unsigned>(Intrinsic::SetTensorViewClip); ++number) {
        EXPECT_TRUE(seen.insert(static_cast<Intrinsic>(number)).second);
    }
    EXPECT_EQ(seen.size(), intrinsic_count);
}

TEST(FunctionTable, RowsThatMeetMeanTheSame) {
    std::map<std::string, std::pair<std::string, Intrinsic>> meanings;
    for (const BuiltinFunction& function : builtin_functions()) {
        for (const Signature& signature : signatures_of(function)) {
            for (const Binding& binding : bindings_of(signature)) {
                const std::string call = std::string(function.name.view()) + spell_parameters(signature, binding);
                const std::pair meaning(spell_result(signature, binding), signature.intrinsic);
                EXPECT_EQ(meanings.emplace(call, meaning).first->second, meaning) << call;
            }
        }
    }
}

TEST(FunctionTable, RepeatsARowForTheWidthsOfItsGroup) {
    EXPECT_EQ(overloads_of("cross"),
              (std::set<std::string>{"f16vec3(f16vec3, f16vec3)", "vec3(vec3, vec3)", "dvec3(dvec3, dvec3)"}));
    EXPECT_EQ(overloads_of("sin"),
              (std::set<std::string>{"float(float)", "vec2(vec2)", "vec3(vec3)", "vec4(vec4)", "float16_t(float16_t)",
                                     "f16vec2(f16vec2)", "f16vec3(f16vec3)", "f16vec4(f16vec4)"}));
    EXPECT_TRUE(overloads_of("ldexp").contains("dvec2(dvec2, ivec2)"));
}

TEST(FunctionTable, CountsColumnsBeforeRows) {
    EXPECT_TRUE(overloads_of("outerProduct").contains("mat2x3(vec3, vec2)"));
    EXPECT_TRUE(overloads_of("transpose").contains("dmat4x2(dmat2x4)"));
    EXPECT_EQ(overloads_of("inverse").size(), 9U);
}

}  // namespace
}  // namespace sheen::front
