#include "harness/languages.h"

#include <algorithm>
#include <bit>
#include <iterator>
#include <sstream>
#include <stdexcept>

#include "harness/scripts.h"

namespace sheen::execution {

std::string missing_language_judges() {
    if (!succeeds("command -v clang++") || !succeeds("command -v node")) {
        return "clang or Node";
    }
    if (!succeeds("test -x " + in_cache("judges/bin/glslang")) ||
        !succeeds("test -d " + in_cache("dawn/node_modules/webgpu"))) {
        return "glslang or Dawn";
    }
    return succeeds(std::string("test -f ") + swiftshader) ? "" : "SwiftShader";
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
