// The deepest input that is accepted goes through every phase on a small stack.

#include <gtest/gtest.h>
#include <pthread.h>

#include <functional>
#include <stdexcept>

#include "sheen/compiler.h"
#include "sheen/edit.h"
#include "sheen/pipeline.h"
#include "sheen/spirv.h"

namespace sheen {
namespace {

// The promise is for optimised builds. Assertions and sanitizers make frames many times as large.
#ifdef NDEBUG
constexpr size_t stack_size = size_t{256} * 1024;
#else
constexpr size_t stack_size = size_t{16} * 1024 * 1024;
#endif

void on_small_stack(std::function<void()> job) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stack_size);
    pthread_attr_setguardsize(&attributes, stack_size);
    const auto start = [](void* argument) -> void* {
        (*static_cast<std::function<void()>*>(argument))();
        return nullptr;
    };
    pthread_t thread;
    ASSERT_EQ(pthread_create(&thread, &attributes, start, &job), 0);
    pthread_join(thread, nullptr);
    pthread_attr_destroy(&attributes);
}

/// `@` in `text` counts from 0, and `$` from 1.
std::string repeat(std::string_view text, int count) {
    std::string result;
    for (int index = 0; index < count; ++index) {
        for (const char character : text) {
            const bool is_number = character == '@' || character == '$';
            result += is_number ? std::to_string(index + (character == '$' ? 1 : 0)) : std::string(1, character);
        }
    }
    return result;
}

struct Nest {
    const char* open;
    const char* close;

    std::string around(const std::string& inside, int depth) const {
        return repeat(open, depth) + inside + repeat(close, depth);
    }
};

constexpr Nest statements[] = {
    {"{ x += 1.0; ", "}"},
    {"if (x > @.5) ", ""},
    {"if (x > @.5) x = 1.0; else ", ""},
    {"for (int i@ = 0; i@ < n; ++i@) ", ""},
    {"do ", " while (x < 2.0);"},
    {"switch (n + @) { case 1: ", " break; }"},
    {"while (x < @.5) { if (x < 0.0) return; ", "}"},
};

constexpr Nest expressions[] = {
    {"(", ")"},
    {"sin(", ")"},
    {"f(", ")"},
    {"- ", ""},
    {"x + (", ")"},
    {"x = ", ""},
    {"float(", ")"},
    {"table[int(", ")]"},
    {"x > 0.0 ? x : ", ""},
    {"SAME(", ")"},
    {"x > 1.0 && x < (", ") ? 1.0 : x"},
    {"vec2(x, ", ").y"},
};

std::string shader_with(const std::string& globals, const std::string& body) {
    return "#version 450\n#define SAME(a) a\nlayout(location = 0) out float x;\nlayout(location = 0) flat in int n;\n"
           "float table[4];\nfloat f(float a) { return a * x; }\n" +
           globals + "\nvoid main() {\nx = gl_FragCoord.x;\n" + body + "\n}\n";
}

using Maker = std::function<std::string(int depth)>;

/// Every try is on the small stack too, so a refusal must fit as well.
int deepest_accepted(const Maker& make) {
    int refused = 3000;
    int accepted = 0;
    while (accepted + 1 < refused) {
        const int depth = (accepted + refused) / 2;
        (Compiler().check({"deep.frag", make(depth)}).ok() ? accepted : refused) = depth;
    }
    return accepted;
}

void expect_verdict(const Result& result) {
    EXPECT_TRUE(result.ok() || result.status == Status::InvalidInput);
}

void translate_to_all(std::string_view bytes, CompileOptions options) {
    for (const Optimization optimization : {Optimization::None, Optimization::Speed}) {
        options.optimization = optimization;
        for (const Target target :
             {Target::Spirv, Target::Glsl450, Target::Essl100, Target::Hlsl, Target::Msl, Target::Wgsl, Target::Sksl}) {
            options.target = target;
            expect_verdict(Compiler().compile({"deep.frag", bytes}, options));
        }
    }
}

void use_module(const std::vector<uint32_t>& words) {
    const Binary module = {"deep.spv", words};
    const Result verdict = SpirvTools().validate(module, {.target_environment = "vulkan1.3"});
    EXPECT_TRUE(verdict.ok()) << verdict.log;
    EXPECT_TRUE(SpirvTools().disassemble(module, {.nested_indent = true, .comments = true}).ok());
    expect_verdict(Editor().specialize(module, {}));
    const std::string_view bytes(reinterpret_cast<const char*>(words.data()), words.size() * sizeof words[0]);
    const PipelineResult reflected = PipelineReflector().reflect(std::array{PipelineInput{{"deep.spv", bytes}}});
    for (const ReflectionFormat format : {ReflectionFormat::Text, ReflectionFormat::Json, ReflectionFormat::Cpp}) {
        expect_verdict(format_reflection(reflected.pipeline, {format}));
    }
    translate_to_all(bytes, {});
}

void use_source(const std::string& text) {
    const CompileOptions thorough = {
        .diagnostics = {.warnings = Warnings::All}, .debug_information = DebugInformation::Variables, .robust = true};
    expect_verdict(Compiler().compile({"deep.frag", text}, thorough));
    translate_to_all(text, {});
    const PipelineInput for_opengl[] = {{{"deep.frag", text}, {.api = Api::OpenGl}}};
    expect_verdict(Compiler().compile_program(for_opengl));
    expect_verdict(PipelineReflector().reflect(for_opengl));
    const Result plain = Compiler().compile({"deep.frag", text});
    ASSERT_TRUE(plain.ok()) << plain.log;
    use_module(plain.spirv);
}

void use_deepest(const Maker& make, int at_least) {
    const int depth = deepest_accepted(make);
    ASSERT_GE(depth, at_least) << Compiler().check({"deep.frag", make(depth + 1)}).log;
    use_source(make(depth));
}

/// These stay on the caller's stack all the way, with every kind of nesting at once.
TEST(SmallStack, TheDeepestThatGetsNoStackOfItsOwn) {
    on_small_stack([] {
        const std::string directive =
            "\n#if " + Nest{"(", ")"}.around(Nest{"SAME(", ")"}.around("1", 60), 60) + "\nx\n#endif\n";
        for (const int depth : {20, 30, 60}) {
            for (size_t index = 0; index < std::size(expressions); ++index) {
                const bool is_macro = std::string_view(expressions[index].open) == "SAME(";
                const std::string inside = "x = " + expressions[index].around(is_macro ? "x" : directive, depth) + ";";
                use_source(shader_with("", statements[index % std::size(statements)].around(inside, depth)));
            }
        }
    });
}

TEST(SmallStack, CallbacksStayOnTheCallersThread) {
    const std::string text = shader_with("", statements[0].around("\n#include \"inner.h\"\n", 300));
    const pthread_t caller = pthread_self();
    int include_count = 0;
    CompileOptions options = {.target = Target::Glsl450};
    options.include = [&](const IncludeRequest&) {
        EXPECT_TRUE(pthread_equal(pthread_self(), caller));
        ++include_count;
        return IncludeResult{"inner.h", "x = 2.0;"};
    };
    options.should_cancel = [&] {
        EXPECT_TRUE(pthread_equal(pthread_self(), caller));
        return false;
    };
    EXPECT_TRUE(Compiler().compile({"deep.frag", text}, options).ok());
    EXPECT_TRUE(Compiler().compile_program(std::array{PipelineInput{{"deep.frag", text}, options}}).ok());
    options.target = Target::Hlsl;
    EXPECT_TRUE(PipelineReflector().reflect(std::array{PipelineInput{{"deep.frag", text}, options}}).ok());
    EXPECT_GE(include_count, 3);

    include_count = 0;
    options.should_cancel = [&] {
        return include_count != 0;
    };
    EXPECT_EQ(Compiler().compile({"deep.frag", text}, options).status, Status::Cancelled);
    options.should_cancel = {};
    options.include = [](const IncludeRequest&) -> IncludeResult {
        throw std::runtime_error("no disk");
    };
    EXPECT_NE(Compiler().compile({"deep.frag", text}, options).log.find("no disk"), std::string::npos);
}

/// The two depths add up.
TEST(SmallStack, ExpressionsInsideStatements) {
    on_small_stack([] {
        for (size_t index = 0; index < std::size(expressions); ++index) {
            const Nest& statement = statements[index % std::size(statements)];
            const auto assign = [&](int depth) {
                return "x = " + expressions[index].around("x", depth) + ";";
            };
            const std::string inside =
                assign(deepest_accepted([&](int depth) { return shader_with("", assign(depth)); }));
            EXPECT_GT(inside.size(), 250U);
            use_deepest([&](int depth) { return shader_with("", statement.around(inside, depth)); }, 200);
        }
    });
}

TEST(SmallStack, Types) {
    on_small_stack([] {
        use_deepest(
            [](int depth) {
                const std::string last = "S" + std::to_string(depth);
                return shader_with(
                    "struct S0 { float a; };\n" + repeat("struct S$ { S@ a; };\n", depth) +
                        "layout(binding = 0) uniform U { " + last + " given; };",
                    last + " copy = given; x = copy == given ? copy" + repeat(".a", depth + 1) + " : 0.0;");
            },
            60);
        use_deepest(
            [](int depth) {
                const std::string sizes = repeat("[1]", depth);
                return shader_with(
                    "", "float a" + sizes + " = " + Nest{"{", "}"}.around("x", depth) + "; x = float(a == a);");
            },
            60);
    });
}

TEST(SmallStack, ChainsThatHaveNoLimit) {
    constexpr int length = 2000;
    on_small_stack([] {
        const std::string last = std::to_string(length - 1);
        const auto use = [](const std::string& globals, const std::string& body) {
            use_source(shader_with(globals, body));
        };
        use("", "x = x" + repeat(" + x", length) + ";");
        use("", "x = float(x > 0.0" + repeat(" && f(x) > @.0", length) + ");");
        use("float g0(float a) { return a; }\n" + repeat("float g$(float a) { return g@(a) + x; }\n", length),
            "x = g" + last + "(x);");
        use("layout(constant_id = 0) const int c0 = 1;\n" + repeat("const int c$ = c@ + 1;\n", length),
            "float a[c" + last + "]; a[n] = x; x = a[0];");
        use("", "float v0 = x;\n" + repeat("float v$ = v@ * x;\n", length) + "x = v" + last + ";");
        use("", repeat("if (x > @.0) return;\nx = f(x);\n", length));
        use("", "switch (n) {\n" + repeat("case @: x = f(x);\n", length) + "}");
    });
}

TEST(SmallStack, Directives) {
    on_small_stack([] {
        use_deepest(
            [](int depth) {
                return shader_with("#if " + Nest{"(", ")"}.around("1", depth) + "\n#endif", "");
            },
            200);
        use_deepest(
            [](int depth) {
                return shader_with("#define M0(a) a\n" + repeat("#define M$(a) M@(SAME(a))\n", depth),
                                   "x = M" + std::to_string(depth) + "(x);");
            },
            200);
    });
}

constexpr std::string_view module_head = R"(OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main"
OpExecutionMode %main LocalSize 1 1 1
%void = OpTypeVoid
%signature = OpTypeFunction %void
%bool = OpTypeBool
%uint = OpTypeInt 32 0
%one = OpConstant %uint 1
%condition = OpSpecConstantTrue %bool
)";

void use_assembly(const std::string& declarations, const std::string& body) {
    const std::string text = std::string(module_head) + declarations +
                             "%main = OpFunction %void None %signature\n%start = OpLabel\n" + body +
                             "OpReturn\nOpFunctionEnd\n";
    const Result module = SpirvTools().assemble({"deep.spvasm", text}, {.target_environment = "spv1.3"});
    ASSERT_TRUE(module.ok()) << module.log;
    use_module(module.spirv);
}

std::string declare_variable(const std::string& types, const std::string& last) {
    return "%t0 = OpTypeFloat 32\n" + types + "%pointer = OpTypePointer Private " + last +
           "\n%x = OpVariable %pointer Private\n%zero = OpConstantNull " + last + "\n";
}

TEST(SmallStack, ModulesAtTheLimitsOfSpirv) {
    on_small_stack([] {
        std::string merges;
        for (int level = 1022; level >= 0; --level) {
            merges += "OpBranch %merge" + std::to_string(level) + "\n%merge" + std::to_string(level) + " = OpLabel\n";
        }
        const std::string variable = "%pointer = OpTypePointer Private %uint\n%x = OpVariable %pointer Private\n";
        use_assembly(variable, repeat("OpSelectionMerge %merge@ None\nOpBranchConditional %condition %then@ %merge@\n"
                                      "%then@ = OpLabel\nOpStore %x %one\n",
                                      1023) +
                                   merges);
        for (const auto& [level, depth] : {std::pair{"%t$ = OpTypeStruct %t@\n", 254},
                                           {"%t$ = OpTypeArray %t@ %one\n", 500},
                                           {"%t$ = OpTypeArray %t@ %one\n", 5000}}) {
            use_assembly(declare_variable(repeat(level, depth), "%t" + std::to_string(depth)), "OpStore %x %zero\n");
        }
    });
}

}  // namespace
}  // namespace sheen
