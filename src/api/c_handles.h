#pragma once

#include <memory>
#include <new>
#include <string>
#include <vector>

#include "sheen/compiler.h"
#include "sheen/edit.h"
#include "sheen/pipeline.h"
#include "sheen/reflection.h"
#include "sheen/sheen.h"
#include "sheen/spirv.h"

// What stands behind the handles of the C API.

namespace sheen::api {
class CGlInterface;
class CReflection;
class CRuntimeEffect;
}  // namespace sheen::api

// NOLINTBEGIN(readability-identifier-naming)

struct sheen_compiler {
    sheen::Compiler compiler;
    sheen::SpirvTools tools;
    sheen::Editor editor;
    sheen::Reflector reflector;
    sheen::PipelineReflector source_reflector;
};

struct sheen_options {
    sheen::CompileOptions options;  ///< Its options for diagnostics serve every call.
    sheen::AssembleOptions assemble;
    sheen::DisassembleOptions disassemble;
    sheen::ValidateOptions validate;
    sheen::OptimizeOptions optimize;  ///< Only its switches are set here.
    std::vector<sheen::SpecializationValue> values;
    bool allow_unknown_constants = false;
    bool freeze_all = false;
};

struct sheen_include {
    std::string path;
    std::string includer;
    bool is_angled = false;
    sheen::IncludeResult answer;
    bool ran_out_of_memory = false;
};

struct sheen_diagnostic {
    sheen_severity severity = SHEEN_SEVERITY_NOTE;
    std::string name;
    std::string message;
    sheen::Position position;
    std::vector<sheen_diagnostic> notes;
};

struct sheen_result {
    sheen::Result result;  ///< Without its diagnostics, which have moved.
    std::vector<sheen_diagnostic> diagnostics;
    std::vector<sheen_specialization_map_entry> map_entries;
    std::vector<std::byte> specialization_data;
    std::shared_ptr<const sheen::api::CReflection> reflection;
    std::shared_ptr<const sheen::api::CGlInterface> gl_interface;
    std::shared_ptr<const sheen::api::CRuntimeEffect> runtime_effect;
    std::vector<sheen_result> stages;
    std::vector<sheen_target_resource> resources;  ///< They point into those of `result`.
};

// NOLINTEND(readability-identifier-naming)

namespace sheen::api {

sheen_result* to_handle(Result result);

Result refuse_null_argument();

/// Calls `job` unless an argument that it needs is null. Gives null when memory runs out.
template <typename Job>
sheen_result* run_c_job(const sheen_compiler* compiler, const char* name, const void* input, size_t size,
                        const Job& job) noexcept {
    try {
        const bool has_null = compiler == nullptr || name == nullptr || (input == nullptr && size != 0);
        return to_handle(has_null ? refuse_null_argument() : job());
    } catch (const std::bad_alloc&) {
        return nullptr;
    }
}

}  // namespace sheen::api
