#include "cli/results.h"

#include <algorithm>

#include "cli/input_file.h"
#include "cli/output_file.h"

namespace sheen::cli {
namespace {

void add_failure(Outcome& outcome, const char* name, const std::string& message) {
    outcome.status = std::max(outcome.status, ExitStatus::Failed);
    outcome.log += error_line(message);
    outcome.diagnostics.push_back({.name = name, .message = message});
}

}  // namespace

std::string_view input_name(std::string_view path) {
    return path == "-" ? "<stdin>" : path;
}

bool Outcome::add(const Result& result, std::string_view name) {
    log += result.log;
    diagnostics.insert(diagnostics.end(), result.diagnostics.begin(), result.diagnostics.end());
    switch (result.status) {
        case Status::Success:
            break;
        case Status::InvalidInput:
            status = std::max(status, ExitStatus::Refused);
            break;
        case Status::InvalidOptions:
            status = ExitStatus::Usage;
            break;
        case Status::OutOfMemory:
            add_failure(*this, "out-of-memory", concat({"ran out of memory on '", name, "'"}));
            break;
        case Status::Cancelled:
        case Status::InternalError:
            add_failure(*this, "internal-error",
                        concat({"internal error on '", name, "'; please report it with that file"}));
            break;
    }
    return status == ExitStatus::Done;
}

bool Outcome::add(const Problem& file_problem) {
    if (file_problem) {
        add_failure(*this, "file-error", *file_problem);
    }
    return status == ExitStatus::Done;
}

ExitStatus report(const Result& result, std::string_view name) {
    Outcome outcome;
    outcome.add(result, name);
    print_to_standard_error(outcome.log);
    return outcome.status;
}

std::string_view bytes_of(std::span<const uint32_t> words) {
    return {reinterpret_cast<const char*>(words.data()), words.size_bytes()};
}

Problem check_is_not_input(const std::string& output, const std::string& input) {
    const std::optional<FileIdentity> existing = identify_operand(output);
    if (existing && existing == identify_operand(input)) {
        return concat({"the output '", output, "' is also an input"});
    }
    return std::nullopt;
}

ExitStatus save(const Result& result, const std::string& path) {
    const Problem problem = write_output(path, result.spirv.empty() ? result.text : bytes_of(result.spirv));
    return problem ? fail(ExitStatus::Failed, *problem) : ExitStatus::Done;
}

}  // namespace sheen::cli
