#include <gtest/gtest.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>

#include "generator/shader.h"
#include "harness/jobs.h"
#include "reducer.h"
#include "ways.h"

namespace sheen::random {
namespace {

std::string save(const std::string& name, const std::string& text) {
    const std::filesystem::path path = std::filesystem::temp_directory_path() / ("sheen-random-" + name + ".comp");
    std::ofstream(path) << text;
    return path.string();
}

std::string crash_note;

void report_crash(int signal) {
    [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, crash_note.data(), crash_note.size());
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

void print_reduced(const Shader& shader, uint32_t seed, const Verdict& verdict) {
    const std::string text = reduce(shader.text, [&](const std::string& candidate) {
        return compare_ways({candidate, shader.buffers, shader.specializations}, seed).summary == verdict.summary;
    });
    std::cout << "Reduced, in " << save(std::to_string(seed) + "-reduced", text) << ":\n" << text << std::flush;
}

/// The shader's file stays if anything goes wrong, even a crash.
Outcome try_seed(uint32_t seed, bool reduces) {
    const Shader shader = generate(seed);
    const std::string path = save(std::to_string(seed), shader.text);
    const std::string label = "seed " + std::to_string(seed) + ", " + path + ": ";
    crash_note = label + "crashed\n";
    const Verdict verdict = compare_ways(shader, seed);
    if (verdict.outcome == Outcome::Agreed) {
        std::filesystem::remove(path);
        return verdict.outcome;
    }
    if (verdict.outcome == Outcome::RivalFailed) {
        std::cout << label << verdict.summary << " goes wrong: " << verdict.details << '\n' << std::flush;
    } else {
        ADD_FAILURE() << label << verdict.summary << '\n' << verdict.details;
    }
    if (reduces) {
        print_reduced(shader, seed, verdict);
    }
    return verdict.outcome;
}

TEST(RandomShaders, AllWaysAgree) {
    make_driver_quick();
    SHEEN_SKIP_WITHOUT_NEW_DRIVER();
    std::signal(SIGABRT, report_crash);
    std::signal(SIGSEGV, report_crash);
    const uint32_t first = setting("SHEEN_RANDOM_FIRST", 0);
    const uint32_t count = setting("SHEEN_RANDOM_SHADERS", 150);
    const uint32_t most_reduced = setting("SHEEN_RANDOM_REDUCED", 3);
    uint32_t agreed = 0;
    uint32_t rival_failures = 0;
    for (uint32_t index = 0; index < count; ++index) {
        const Outcome outcome = try_seed(first + index, index - agreed < most_reduced);
        agreed += outcome == Outcome::Agreed ? 1 : 0;
        rival_failures += outcome == Outcome::RivalFailed ? 1 : 0;
    }
    std::cout << agreed << " of " << count << " agree; glslc goes wrong on " << rival_failures << ".\n";
    EXPECT_LE(rival_failures, 1 + count / 20) << "too few of glslc's modules could be compared";
}

}  // namespace
}  // namespace sheen::random
