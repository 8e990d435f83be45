#include "cli/results.h"

#include "cli/output_file.h"

namespace sheen::cli {

std::string_view input_name(std::string_view path) {
    return path == "-" ? "<stdin>" : path;
}

ExitStatus report(const Result& result, std::string_view name) {
    print_to_standard_error(result.log);
    switch (result.status) {
        case Status::Success:
            return ExitStatus::Done;
        case Status::InvalidInput:
            return ExitStatus::Failed;
        case Status::InvalidOptions:
            return ExitStatus::Usage;
        case Status::OutOfMemory:
            return fail(ExitStatus::Failed, concat({"ran out of memory on '", name, "'"}));
        case Status::InternalError:
            break;
    }
    return fail(ExitStatus::Failed, concat({"internal error on '", name, "'; please report it with that file"}));
}

ExitStatus save(const Result& result, const std::string& path, bool is_in_folder) {
    const std::string_view module(reinterpret_cast<const char*>(result.spirv.data()),
                                  result.spirv.size() * sizeof(uint32_t));
    Problem problem = is_in_folder ? make_folders_for(path) : std::nullopt;
    if (!problem) {
        problem = write_output(path, module.empty() ? result.text : module);
    }
    return problem ? fail(ExitStatus::Failed, *problem) : ExitStatus::Done;
}

}  // namespace sheen::cli
