#include "harness/languages.h"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <iterator>
#include <sstream>
#include <stdexcept>

#include "harness/scripts.h"

namespace sheen::execution {

std::string missing_language_judges() {
    const auto fails = [](const std::string& command) {
        return std::system((command + " >/dev/null 2>&1").c_str()) != 0;
    };
    if (fails("command -v clang++") || fails("command -v node")) {
        return "clang or Node";
    }
    if (fails("test -x " + in_cache("judges/bin/glslang")) ||
        fails("test -d " + in_cache("dawn/node_modules/webgpu"))) {
        return "glslang or Dawn";
    }
    return fails(std::string("test -f ") + swiftshader) ? "SwiftShader" : "";
}

Result translate(const char* name, const std::string& source, const CompileOptions& options) {
    Result result = Compiler().compile({name, source}, options);
    if (!result.ok()) {
        throw std::runtime_error("the shader is not translated:\n" + result.log);
    }
    return result;
}

size_t find_resource(const Inputs& inputs, const TargetResource& resource) {
    const auto found =
        std::ranges::find_if(inputs.resources, [&](const Resource& each) { return each.binding == resource.binding; });
    return static_cast<size_t>(found - inputs.resources.begin());
}

Words own_block(const Dispatch& job, const TargetResource& resource) {
    Words contents =
        resource.source_name == "sheenBuiltins" ? Words(job.groups, job.groups + 3) : job.inputs.push_constants;
    contents.resize((contents.size() + 3) / 4 * 4);
    return contents;
}

std::string spell_value(const std::string& type, const Specialization& given) {
    std::ostringstream text;
    text.precision(9);
    if (type.starts_with('f')) {
        text << std::bit_cast<float>(given.value[0]);
    } else if (type.starts_with('i')) {
        text << static_cast<int32_t>(given.value[0]);
    } else {
        text << given.value[0];
    }
    return text.str();
}

std::string run_command(const std::string& command) {
    const ScratchFolder folder;
    const int status = std::system(("(" + command + ") >" + in_quotes(folder.path("printed")) + " 2>&1").c_str());
    std::string printed = read_file(folder.path("printed"));
    if (status != 0) {
        throw std::runtime_error(command + " failed:\n" + printed);
    }
    return printed;
}

Outcomes read_outcomes(const std::string& printed, size_t count) {
    Outcomes outcomes(1);
    std::istringstream lines(printed);
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with("error ")) {
            throw std::runtime_error("case " + std::to_string(outcomes.size() - 1) + ": " + line);
        }
        if (line.starts_with("words")) {
            std::istringstream numbers(line.substr(5));
            outcomes.back().emplace_back(std::istream_iterator<uint32_t>(numbers), std::istream_iterator<uint32_t>());
        } else if (line == "done") {
            outcomes.emplace_back();
        }
    }
    outcomes.pop_back();
    if (outcomes.size() != count) {
        throw std::runtime_error("not every case has run:\n" + printed);
    }
    return outcomes;
}

}  // namespace sheen::execution
