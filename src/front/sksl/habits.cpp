// The words that come with a shader from GLSL, and what SkSL has in their place.

#include "front/sksl/habits.h"

#include "base/fixed_text.h"

namespace sheen::front::sksl {
namespace {

constexpr diag::Error glsl_habit{"glsl-habit", "{}'{}' is GLSL, and {} does not have it"};

using Advice = FixedText<111>;

struct Habit {
    Use use;
    FixedText<63> words;  ///< Separated by spaces. One that ends in '*' stands for all that start so.
    Advice in_effects;
    Advice in_pipelines = {};  ///< Empty where the word is SkSL there, or has no counterpart.
};

constexpr Advice no_precision = "no default precision is needed: 'float' has high precision, and 'half' medium";

/// The first row that fits a word counts.
constexpr Habit habits[] = {
    {Use::Value, "gl_FragCoord", "the position is the parameter of a shader's 'main': 'half4 main(float2 xy)'",
     "write 'sk_FragCoord', which counts from the upper left"},
    {Use::Value, "gl_FragColor gl_FragData", "return the color from 'main': 'return half4(r, g, b, a);'",
     "write 'sk_FragColor', which needs no declaration"},
    {Use::Value, "gl_FrontFacing", "", "write 'sk_Clockwise'"},
    {Use::Value, "gl_VertexID gl_VertexIndex", "", "write 'sk_VertexID'"},
    {Use::Value, "gl_InstanceID gl_InstanceIndex", "", "write 'sk_InstanceID'"},
    {Use::Value, "gl_Position", "", "write 'sk_Position'"},
    {Use::Value, "gl_PointSize", "", "write 'sk_PointSize'"},
    {Use::Value, "gl_GlobalInvocationID", "", "write 'sk_GlobalInvocationID'"},
    {Use::Value, "gl_LocalInvocationID", "", "write 'sk_LocalInvocationID'"},
    {Use::Value, "gl_LocalInvocationIndex", "", "write 'sk_LocalInvocationIndex'"},
    {Use::Value, "gl_WorkGroupID", "", "write 'sk_WorkgroupID'"},
    {Use::Value, "gl_NumWorkGroups", "", "write 'sk_NumWorkgroups'"},
    {Use::Value, "gl_*", "an effect has no built-in variables: its inputs are the parameters of 'main' and uniforms",
     "the names of SkSL's built-in variables start with 'sk_'"},

    {Use::Call, "textureSize", "a child has no size; pass the image's in a 'uniform float2'",
     "'textureWidth' and 'textureHeight' give the size of a texture"},
    {Use::Call, "textureLod texture2DLod", "a child shader is sampled with 'image.eval(xy)', which takes no level",
     "write 'sampleLod'"},
    {Use::Call, "textureGrad", "a child shader is sampled with 'image.eval(xy)', which takes no gradients",
     "write 'sampleGrad'"},
    {Use::Call, "texture texture2D textureProj texture2DProj textureCube",
     "declare 'uniform shader image;' and call 'image.eval(xy)', with 'xy' in pixels and not from 0 to 1",
     "write 'sample', which also divides by a further coordinate"},
    {Use::Call, "texelFetch imageLoad", "declare 'uniform shader image;' and call 'image.eval(xy + 0.5)'",
     "write 'textureRead'"},
    {Use::Call, "imageStore", "", "write 'textureWrite'"},
    {Use::Call, "barrier", "", "write 'workgroupBarrier' or 'storageBarrier'"},

    {Use::Declaration, "precision", no_precision, no_precision},
    {Use::Declaration, "varying attribute",
     "an effect has no stage before it: its inputs are the parameters of 'main' and uniforms",
     "write 'in' or 'out', after a 'layout(location = ...)'"},
    {Use::Declaration, "sampler2D sampler2DRect samplerExternalOES",
     "an image is a child: declare 'uniform shader image;' and call 'image.eval(xy)'"},
    {Use::Global, "in", "an effect has no stage before it: its inputs are the parameters of 'main' and uniforms"},
    {Use::Global, "out", "return the color from 'main': 'return half4(r, g, b, a);'"},
    {Use::Declaration, "shared", "", "write 'workgroup'"},
    {Use::Declaration, "atomic_uint", "", "write 'atomicUint', in a 'buffer' block or a 'workgroup' variable"},
};

bool lists(std::string_view words, std::string_view wanted) {
    while (!words.empty()) {
        const std::string_view word = words.substr(0, words.find(' '));
        if (word.ends_with('*') ? wanted.starts_with(word.substr(0, word.size() - 1)) : wanted == word) {
            return true;
        }
        words.remove_prefix(word.size() < words.size() ? word.size() + 1 : word.size());
    }
    return false;
}

}  // namespace

bool report_glsl_habit(Context& context, const Identifier& word, Use use) {
    const Language& language = context.language;
    if (!language.is_sksl()) {
        return false;
    }
    for (const Habit& habit : habits) {
        const std::string_view advice = (language.is_runtime_effect() ? habit.in_effects : habit.in_pipelines).view();
        if (habit.use == use && !advice.empty() && lists(habit.words.view(), word.text)) {
            const std::string_view subject = language.is_runtime_effect() ? "a runtime effect" : "SkSL";
            context
                .report(glsl_habit, word.span, use == Use::Global ? "a global " : "", word.text,
                        language.is_agsl ? "AGSL" : subject)
                .note({}, "{}", advice);
            return true;
        }
    }
    return false;
}

}  // namespace sheen::front::sksl
