#include "harness/linked.h"

#include <algorithm>

#include "harness/pictures.h"
#include "harness/variants.h"
#include "sheen/pipeline.h"

namespace sheen::execution {

namespace {

constexpr std::string_view gathered_block = "gl_DefaultUniformBlock";

/// Writes the uniforms that a test names into the gathered block.
class BlockWriter {
public:
    explicit BlockWriter(const std::map<std::string, Words>& uniforms) : unwritten_(uniforms) {}

    Words write(const reflection::Block& block) {
        contents_.resize((block.size + 15) / 16 * 4);
        for (const reflection::Member& member : block.members) {
            visit(member, std::string(member.name), 0, member.offset);
        }
        return contents_;
    }

    void expect_all_written() const {
        if (!unwritten_.empty()) {
            throw std::runtime_error("the program has no uniform '" + unwritten_.begin()->first + "'");
        }
    }

private:
    /// `depth` is the number of the member's dimensions that `path` has indexed.
    void visit(const reflection::Member& member, const std::string& path, size_t depth, size_t offset) {
        if (const auto given = unwritten_.find(path); given != unwritten_.end()) {
            std::span<const uint32_t> values = given->second;
            scatter(member, depth, offset, values);
            if (!values.empty()) {
                throw std::runtime_error("'" + path + "' is given too many values");
            }
            unwritten_.erase(given);
        } else if (depth < member.type.array.size()) {
            const reflection::ArrayDimension& dimension = member.type.array[depth];
            for (size_t index = 0; index < dimension.length; ++index) {
                visit(member, path + "[" + std::to_string(index) + "]", depth + 1, offset + index * dimension.stride);
            }
        } else {
            for (const reflection::Member& inner : member.members) {
                visit(inner, path + "." + std::string(inner.name), 0, offset + inner.offset);
            }
        }
    }

    void scatter(const reflection::Member& member, size_t depth, size_t offset, std::span<const uint32_t>& values) {
        if (depth < member.type.array.size()) {
            for (size_t index = 0; index < member.type.array[depth].length; ++index) {
                scatter(member, depth + 1, offset + index * member.type.array[depth].stride, values);
            }
            return;
        }
        const size_t column_words = member.type.rows * (member.type.scalar == reflection::ScalarType::Float64 ? 2 : 1);
        for (size_t column = 0; column < member.type.columns && member.members.empty(); ++column) {
            const size_t count = std::min(column_words, values.size());
            std::copy_n(values.begin(), count, &contents_[(offset + column * member.matrix_stride) / 4]);
            values = values.subspan(count);
        }
    }

    std::map<std::string, Words> unwritten_;
    Words contents_;
};

struct Linked {
    std::vector<Words> modules;
    std::vector<Resource> resources;
    std::map<std::string, size_t> places;  ///< Among `resources`.
};

void add_resources(const reflection::Pipeline& pipeline, const Program& program, Linked& linked) {
    BlockWriter writer(program.uniforms);
    for (const reflection::PipelineBinding& binding : pipeline.descriptor_bindings) {
        const std::string name(binding.block ? binding.block->name : binding.name);
        if (name == gathered_block) {
            linked.resources.push_back({binding.binding, ResourceKind::UniformBuffer, writer.write(*binding.block)});
            continue;
        }
        const auto given = program.descriptors.find(name);
        if (given == program.descriptors.end() || given->second.size() != binding.count) {
            throw std::runtime_error("'" + name + "' needs " + std::to_string(binding.count) + " descriptors");
        }
        linked.places[name] = linked.resources.size();
        for (Resource resource : given->second) {
            resource.binding = binding.binding;
            linked.resources.push_back(resource);
        }
    }
    writer.expect_all_written();
}

SkslKind sksl_kind_of(std::string_view name) {
    if (name.ends_with(".comp")) {
        return SkslKind::Compute;
    }
    return name.ends_with(".vert") ? SkslKind::Vertex : SkslKind::Fragment;
}

Linked link(const std::vector<Source>& sources, const Program& program, const Variant& variant) {
    std::vector<PipelineInput> inputs;
    for (const Source& source : sources) {
        inputs.push_back({source, program.options});
        CompileOptions& options = inputs.back().options;
        options.target_environment = variant.environment;
        options.optimization = variant.optimization;
        if (options.sksl_kind) {
            options.sksl_kind = sksl_kind_of(source.name);
        }
    }
    const ProgramResult compiled = Compiler().compile_program(inputs);
    const PipelineResult reflected = PipelineReflector().reflect_program(inputs);
    if (!compiled.ok() || !reflected.ok()) {
        throw std::runtime_error("the program does not link:\n" + (compiled.ok() ? reflected.log : compiled.log));
    }
    Linked linked;
    for (size_t index = 0; index < sources.size(); ++index) {
        validate(sources[index].name, compiled.stages[index].spirv, variant);
        linked.modules.push_back(compiled.stages[index].spirv);
    }
    add_resources(reflected.pipeline, program, linked);
    return linked;
}

}  // namespace

Words draw_program(const Stages<std::string>& sources, const Program& program, const Draw& job) {
    return run_each_variant(job.inputs, [&](const Variant& variant) {
        Stages<Words> modules;
        // The last stage comes first, since the order must not matter.
        const std::pair<Source, Words*> candidates[] = {
            {{"test.frag", sources.fragment}, &modules.fragment},
            {{"test.vert", sources.vertex}, &modules.vertex},
            {{"test.tesc", sources.control}, &modules.control},
            {{"test.tese", sources.evaluation}, &modules.evaluation},
            {{"test.geom", sources.geometry}, &modules.geometry},
            {{"test.task", sources.task}, &modules.task},
            {{"test.mesh", sources.mesh}, &modules.mesh},
        };
        std::vector<Source> present;
        std::vector<Words*> outputs;
        for (const auto& [source, module] : candidates) {
            if (!source.text.empty()) {
                present.push_back(source);
                outputs.push_back(module);
            }
        }
        const Linked linked = link(present, program, variant);
        for (size_t index = 0; index < outputs.size(); ++index) {
            *outputs[index] = linked.modules[index];
        }
        Draw bound = job;
        bound.inputs.resources = linked.resources;
        return draw_modules(modules, bound);
    });
}

Words draw_effect(const Source& source, const Program& program, uint32_t size) {
    const Words vertex = compile("cover.vert", covering_shader);
    return run_each_variant({}, [&](const Variant& variant) {
        const Linked linked = link({source}, program, variant);
        return draw_modules({.vertex = vertex, .fragment = linked.modules[0]},
                            {.inputs = {linked.resources}, .size = size});
    });
}

std::map<std::string, Words> dispatch_program(const std::string& source, const Program& program) {
    return run_each_variant({}, [&](const Variant& variant) {
        const Linked linked = link({{"test.comp", source}}, program, variant);
        const std::vector<Words> contents = dispatch_module(linked.modules[0], {{linked.resources}});
        std::map<std::string, Words> named;
        for (const auto& [name, place] : linked.places) {
            named[name] = contents[place];
        }
        return named;
    });
}

}  // namespace sheen::execution
