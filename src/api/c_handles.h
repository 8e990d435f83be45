#pragma once

#include <string>
#include <vector>

#include "sheen/compiler.h"
#include "sheen/sheen.h"

// What stands behind the handles of the C API.

// NOLINTBEGIN(readability-identifier-naming)

struct sheen_compiler {
    sheen::Compiler compiler;
};

struct sheen_options {
    sheen::CompileOptions options;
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
};

// NOLINTEND(readability-identifier-naming)
