#pragma once

#include <shaderc/shaderc.h>

#include <vector>

#include "files.h"
#include "sheen/compiler.h"
#include "sheen/unstable.h"

namespace sheen::bench {

struct Shader {
    const File* file = nullptr;
    Stage stage = Stage::Vertex;
};

/// What both compilers are asked for.
struct Settings {
    unsigned vulkan_minor = 0;
    Target target = Target::Spirv;  ///< Only sheen's.
    bool optimizes = false;
};

/// One sheen compiler, used again for each shader. Each job returns whether it succeeded.
class Sheen {
public:
    Sheen(Files& files, const Settings& settings);

    bool compile(const Shader& shader);
    std::vector<uint32_t> module_of(const Shader& shader);
    bool preprocess(const Shader& shader);
    bool compile_timed(const Shader& shader, unstable::PhaseTimes& times);

private:
    Compiler compiler_;
    CompileOptions options_;
};

/// The same, with libshaderc.
class Shaderc {
public:
    Shaderc(Files& files, const Settings& settings);
    Shaderc(const Shaderc&) = delete;
    Shaderc& operator=(const Shaderc&) = delete;
    ~Shaderc();

    bool compile(const Shader& shader);
    std::vector<uint32_t> module_of(const Shader& shader);

private:
    shaderc_compilation_result_t run(const Shader& shader);

    shaderc_compiler_t compiler_;
    shaderc_compile_options_t options_;
};

}  // namespace sheen::bench
