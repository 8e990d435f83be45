#include "cli/load_module.h"

#include <cstring>

#include "cli/pipeline_inputs.h"
#include "cli/results.h"
#include "sheen/compiler.h"

namespace sheen::cli {
namespace {

bool starts_with_magic_number(std::string_view bytes) {
    return bytes.starts_with("\x03\x02\x23\x07") || bytes.starts_with("\x07\x23\x02\x03");
}

}  // namespace

ExitStatus load_module(const CompileSettings& settings, const Input& input, std::vector<uint32_t>& words) {
    FileCache cache;
    FileFinder finder(cache);
    PipelineInputs inputs(finder);
    if (const Problem problem = inputs.add(settings, input)) {
        return fail(ExitStatus::Failed, *problem);
    }
    const auto& [source, options] = inputs.all().front();
    const auto [name, bytes] = source;
    if (starts_with_magic_number(bytes)) {
        if (bytes.size() % sizeof(uint32_t) != 0) {
            return fail(ExitStatus::Failed, concat({"'", name, "' is not SPIR-V: its length, ",
                                                    std::to_string(bytes.size()), " bytes, is not a multiple of 4"}));
        }
        words.resize(bytes.size() / sizeof(uint32_t));
        std::memcpy(words.data(), bytes.data(), bytes.size());
        return ExitStatus::Done;
    }
    if (name.ends_with(".spv")) {
        return fail(ExitStatus::Failed,
                    concat({"'", name, "' is not SPIR-V: it does not start with the magic number 0x07230203"}));
    }
    Result result = Compiler().compile(source, options);
    words = std::move(result.spirv);
    return report(result, name);
}

}  // namespace sheen::cli
