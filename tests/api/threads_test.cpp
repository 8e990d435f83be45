// Objects on different threads share nothing. `make test-threads` runs this under ThreadSanitizer.

#include <gtest/gtest.h>

#include <thread>

#include "sheen/compiler.h"
#include "sheen/reflection.h"
#include "sheen/spirv.h"

namespace sheen {
namespace {

constexpr Source sources[] = {
    {"a.frag", R"(#version 450
        #include "scale.h"
        layout(binding = 0) uniform sampler2D picture;
        layout(location = 0) out vec4 color;
        void main() { for (int i = 0; i < 4; ++i) { color += SCALE * texture(picture, vec2(i)); } })"},
    {"b.sksl", "uniform half4 tint; half4 main(float2 place) { return tint * half(sin(place.x)); }"},
    {"wrong.frag", "#version 450\nvoid main() { colour = 1; }"},
};

/// Everything that the tools make of the sources.
std::string use_everything(const CompileOptions& shared) {
    Compiler compiler;
    SpirvTools tools;
    std::string made;
    for (const Source& source : sources) {
        const Result module = compiler.compile(source, shared);
        const Binary binary = {"made.spv", module.spirv};
        const Result text = tools.disassemble({"optimised.spv", tools.optimize(binary).spirv});
        made += module.log + text.text + std::to_string(tools.assemble({"made.spvasm", text.text}).spirv.size());
        made += tools.validate(binary).log + Reflector().reflect(binary).log;
        for (const Target target : {Target::Essl300, Target::Hlsl, Target::Msl, Target::Wgsl, Target::Sksl}) {
            made += compiler.compile(source, {.include = shared.include, .target = target}).text;
        }
    }
    return made;
}

TEST(Threads, ManyAtOnceGiveWhatOneDoes) {
    const CompileOptions shared = {.include = [](const IncludeRequest&) {
        return IncludeResult{"scale.h", "#define SCALE 0.25\n"};
    }};
    std::vector<std::string> outcomes(16);
    std::vector<std::thread> threads;
    threads.reserve(outcomes.size());
    for (std::string& outcome : outcomes) {
        threads.emplace_back([&] {
            for (int round = 0; round < 10; ++round) {
                outcome = use_everything(shared);
            }
        });
    }
    for (std::thread& thread : threads) {
        thread.join();
    }
    const std::string expected = use_everything(shared);
    EXPECT_NE(expected.find("OpImageSampleImplicitLod"), std::string::npos);
    for (const std::string& outcome : outcomes) {
        EXPECT_EQ(outcome, expected);
    }
}

}  // namespace
}  // namespace sheen
