#include "sheen/spirv.h"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>
#include <vector>

#include "choices.h"
#include "damage.h"
#include "random_module.h"
#include "sheen/reflection.h"

namespace sheen::test {
namespace {

using Words = std::vector<uint32_t>;

/// Every run tries the same cases, unless RapidCheck's own variable RC_PARAMS asks for others.
template <typename Property>
void check(Property property) {
    setenv("RC_PARAMS", "seed=1 max_success=400", 0);
    EXPECT_TRUE(rc::check(property));
}

rc::Gen<uint64_t> any_seed() {
    return rc::gen::noShrink(rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<uint64_t>()));
}

std::vector<uint64_t> draw_seeds() {
    return *rc::gen::container<std::vector<uint64_t>>(any_seed());
}

std::vector<uint64_t> draw_few_seeds() {
    return *rc::gen::resize(4, rc::gen::nonEmpty(rc::gen::container<std::vector<uint64_t>>(any_seed())));
}

/// The modules of the files under a folder, as far as they compile or assemble without flags.
std::vector<Words> modules_in(const char* folder) {
    const std::filesystem::path root = std::filesystem::path(SHEEN_SOURCE_FOLDER) / folder;
    std::vector<std::filesystem::path> paths(std::filesystem::recursive_directory_iterator(root), {});
    std::sort(paths.begin(), paths.end());
    Compiler compiler;
    SpirvTools tools;
    std::vector<Words> modules;
    for (const std::filesystem::path& path : paths) {
        const std::string name = path.filename().string();
        const bool is_assembly = name.ends_with(".spvasm");
        if (is_assembly || stage_from_file_name(name)) {
            std::ifstream file(path, std::ios::binary);
            const std::string text(std::istreambuf_iterator<char>(file), {});
            Result result = is_assembly ? tools.assemble({name, text}) : compiler.compile({name, text});
            if (result.ok()) {
                modules.push_back(std::move(result.spirv));
            }
        }
    }
    return modules;
}

/// Success, or a refusal that says why.
bool is_verdict(const Result& result) {
    const bool has_error = std::any_of(result.diagnostics.begin(), result.diagnostics.end(),
                                       [](const Diagnostic& each) { return each.severity == Severity::Error; });
    return result.status == (has_error ? Status::InvalidInput : Status::Success);
}

void require_verdicts(SpirvTools& tools, Words words) {
    for (const uint64_t seed : draw_few_seeds()) {
        damage_module(words, seed);
    }
    words.shrink_to_fit();
    Choices choices(*any_seed());
    constexpr std::array environments = {"spv1.6", "vulkan1.3", "vulkan1.1", "opengl4.5", "opencl2.2"};
    ValidateOptions validation;
    validation.target_environment = choices.one_of(environments);
    if (words.size() > 1 && choices.below(4) != 0) {
        // A version that the environment refuses would keep most rules from running.
        words[1] = validation.target_environment.starts_with("open") ? 0x10000 : 0x10300;
    }
    RC_ASSERT(is_verdict(tools.validate({"damaged", words}, validation)));

    DisassembleOptions listing;
    listing.friendly_names = choices.below(2) == 0;
    listing.nested_indent = choices.below(2) == 0;
    listing.comments = choices.below(2) == 0;
    RC_ASSERT(is_verdict(tools.disassemble({"damaged", words}, listing)));

    RC_ASSERT(is_verdict(Reflector().reflect({"damaged", words})));
}

void check_damaged_modules(const char* folder) {
    const std::vector<Words> modules = modules_in(folder);
    ASSERT_FALSE(modules.empty());
    SpirvTools tools;
    check([&] {
        constexpr int modules_a_case = 5;
        for (int count = 0; count < modules_a_case; ++count) {
            require_verdicts(tools, Choices(*any_seed()).one_of(modules));
        }
    });
}

TEST(RoundTrip, RawIdsGiveTheSameWords) {
    SpirvTools tools;
    DisassembleOptions raw_ids;
    raw_ids.friendly_names = false;
    AssembleOptions same_ids;
    same_ids.preserve_numeric_ids = true;
    check([&] {
        const Words words = random_module(draw_seeds());
        const Result listing = tools.disassemble({"random", words}, raw_ids);
        RC_LOG() << listing.log << listing.text;
        RC_ASSERT(listing.ok());
        const Result again = tools.assemble({"random", listing.text}, same_ids);
        RC_LOG() << again.log;
        RC_ASSERT(again.diagnostics.empty());
        RC_ASSERT(again.spirv == words);
    });
}

TEST(Damage, RandomModulesGetVerdicts) {
    SpirvTools tools;
    check([&] { require_verdicts(tools, random_module(draw_seeds())); });
}

TEST(Damage, CompiledModulesGetVerdicts) {
    check_damaged_modules("examples/shaders");
}

TEST(Damage, TheValidatorsTestsGetVerdicts) {
    check_damaged_modules("tests/files/validate");
}

TEST(Damage, AssemblyGetsAVerdict) {
    SpirvTools tools;
    check([&] {
        std::string text = tools.disassemble({"random", random_module(draw_seeds())}).text;
        RC_ASSERT(!text.empty());
        for (const uint64_t seed : draw_few_seeds()) {
            damage_text(text, seed);
        }
        AssembleOptions options;
        options.preserve_numeric_ids = *rc::gen::arbitrary<bool>();
        RC_ASSERT(is_verdict(tools.assemble({"damaged", text}, options)));
    });
}

}  // namespace
}  // namespace sheen::test
