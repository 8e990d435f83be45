#include <algorithm>
#include <fstream>
#include <regex>
#include <sstream>
#include <utility>

#include "harness/languages.h"
#include "harness/scripts.h"

namespace sheen::execution {
namespace {

const char* kind_name(const TargetResource& resource) {
    switch (resource.kind) {
        case TargetResourceKind::UniformBuffer:
            return "uniform";
        case TargetResourceKind::StorageBuffer:
            return resource.is_writable ? "storage" : "read-only-storage";
        case TargetResourceKind::Sampler:
            return "sampler";
        default:
            return "texture";
    }
}

void print_resources(std::ostream& json, const std::vector<TargetResource>& wanted, const Dispatch& job) {
    json << R"("resources":[)";
    for (const TargetResource& each : wanted) {
        const size_t place = find_resource(job.inputs, each);
        const Resource given =
            each.binding ? job.inputs.resources.at(place) : Resource{.contents = own_block(job, each)};
        json << (&each == wanted.data() ? "" : ",") << R"({"kind":")" << kind_name(each) << R"(","slot":)" << each.slot
             << R"(,"isFiltered":)" << given.is_filtered << R"(,"format":)" << static_cast<int>(given.shape.format)
             << R"(,"width":)" << given.shape.width << R"(,"height":)" << given.shape.height << R"(,"layers":)"
             << given.shape.layers << R"(,"levels":)" << given.shape.levels << R"(,"words":)";
        print_values(json, given.contents);
        json << '}';
    }
    json << ']';
}

void print_constants(std::ostream& json, const std::string& text, const Inputs& inputs) {
    const char* separator = "";
    json << R"("constants":{)";
    for (const Specialization& given : inputs.specializations) {
        const std::regex declaration(R"(@id\()" + std::to_string(given.id) + R"(\) override \w+: (\w+))");
        if (std::smatch match; std::regex_search(text, match, declaration)) {
            json << std::exchange(separator, ",") << '"' << given.id << "\":" << spell_value(match[1], given);
        }
    }
    json << "},";
}

Outcomes run(const std::string& jobs, size_t count) {
    const ScratchFolder folder;
    std::ofstream(folder.path("jobs.json")) << '[' << jobs << ']';
    return read_outcomes(run_command(std::string("VK_ICD_FILENAMES=") + swiftshader + " node " +
                                     in_quotes(SHEEN_HARNESS_FOLDER "/dawn.js") + " " +
                                     in_cache("dawn/node_modules/webgpu") + " " + in_quotes(folder.path("jobs.json"))),
                         count);
}

}  // namespace

Outcomes dispatch_in_dawn(const std::vector<ComputeCase>& cases) {
    std::ostringstream json;
    std::vector<Result> written;
    for (const auto& [source, job, optimization] : cases) {
        json << (written.empty() ? "" : ",") << R"({"texts":[)";
        written.push_back(translate("test.comp", source, {.target = Target::Wgsl, .optimization = optimization}));
        print_string(json, written.back().text);
        json << R"(],"groups":[)" << job.groups[0] << ',' << job.groups[1] << ',' << job.groups[2] << "],";
        print_constants(json, written.back().text, job.inputs);
        print_resources(json, written.back().resources, job);
        json << '}';
    }
    const Outcomes printed = run(json.str(), cases.size());
    Outcomes outcomes(cases.size());
    for (size_t number = 0; number < cases.size(); ++number) {
        const Inputs& inputs = cases[number].job.inputs;
        for (const Resource& resource : inputs.resources) {
            outcomes[number].push_back(resource.contents);
        }
        for (size_t index = 0; index < printed[number].size(); ++index) {
            if (const TargetResource& resource = written[number].resources[index]; resource.is_writable) {
                outcomes[number].at(find_resource(inputs, resource)) = printed[number][index];
            }
        }
    }
    return outcomes;
}

Words draw_in_dawn(const Stages<std::string>& sources, const Draw& job) {
    const CompileOptions options = {.target = Target::Wgsl, .flip_y = true};
    const Result vertex = translate("test.vert", sources.vertex, options);
    Result fragment = translate("test.frag", sources.fragment, options);
    for (const TargetResource& resource : vertex.resources) {
        if (std::ranges::count(fragment.resources, resource.slot, &TargetResource::slot) == 0) {
            fragment.resources.push_back(resource);
        }
    }
    std::ostringstream json;
    print_string(json << R"({"texts":[)", vertex.text);
    print_string(json << ',', fragment.text);
    json << R"(],"size":)" << job.size << R"(,"vertexCount":)" << job.vertex_count << R"(,"attributeCount":)"
         << job.attribute_count << ',';
    print_values(json << R"("vertices":)", job.vertices);
    print_resources(json << ',', fragment.resources, {job.inputs});
    return run(json.str() + "}", 1)[0][0];
}

}  // namespace sheen::execution
