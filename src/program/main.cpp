// sheen is also each program that it stands in for, when it is started under that name.

#include <new>

#include "cli/paths.h"
#include "cli/system.h"
#include "cli/verbs.h"
#include "compat/stand_ins.h"

namespace sheen {
namespace {

using cli::ExitStatus;

int run_sheen(cli::Arguments arguments) {
    const ExitStatus status = cli::run_verb(arguments);
    if (status == ExitStatus::Usage) {
        return 2;
    }
    return status == ExitStatus::Done ? 0 : 1;
}

struct Program {
    std::string_view name;
    int (*run)(cli::Arguments arguments);
};

constexpr Program stand_ins[] = {
    {"glslc", compat::run_glslc},         {"glslangValidator", compat::run_glslang},
    {"glslang", compat::run_glslang},     {"spirv-as", compat::run_spirv_as},
    {"spirv-dis", compat::run_spirv_dis}, {"spirv-val", compat::run_spirv_val},
    {"spirv-opt", compat::run_spirv_opt},
};

int run(cli::Arguments words) {
    if (words.empty()) {
        return run_sheen(words);
    }
    const std::string path = cli::with_forward_slashes(words.front());
    const std::string_view file = cli::file_name_of(path);
    for (const Program& program : stand_ins) {
        if (file.substr(0, file.find('.')) == program.name) {
            cli::set_program_name(program.name);
            return program.run(words.subspan(1));
        }
    }
    return run_sheen(words.subspan(1));
}

}  // namespace
}  // namespace sheen

int main(int count, char** words) {
    try {
        return sheen::run(sheen::cli::start_process(count, words));
    } catch (const std::bad_alloc&) {
        sheen::cli::print_to_standard_error("sheen: error: ran out of memory\n");
        return 1;
    }
}
