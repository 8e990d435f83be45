#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cli/console.h"
#include "sheen/result.h"

// What every verb does with a call's result.

namespace sheen::cli {

/// What diagnostics call the input at `path`.
std::string_view input_name(std::string_view path);

/// How some work has ended, and what it has to say. Nothing of it has been printed.
struct Outcome {
    ExitStatus status = ExitStatus::Done;
    std::string log;
    std::vector<Diagnostic> diagnostics;
    std::string printed;  ///< For standard output.

    bool has_nothing_to_say() const {
        return status == ExitStatus::Done && log.empty() && diagnostics.empty() && printed.empty();
    }

    /// These return whether all is still well.
    bool add(const Result& result, std::string_view name);
    bool add(const Problem& file_problem);
};

/// Prints the diagnostics for the input `name`.
ExitStatus report(const Result& result, std::string_view name);

std::string_view bytes_of(std::span<const uint32_t> words);

/// Refuses an output that is the same file as `input`. Either may be "-".
Problem check_is_not_input(const std::string& output, const std::string& input);

/// Writes the module, or else the text.
ExitStatus save(const Result& result, const std::string& path);

}  // namespace sheen::cli
