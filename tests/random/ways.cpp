#include "ways.h"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <map>
#include <regex>
#include <stdexcept>
#include <utility>

#include "judges.h"
#include "sheen/compiler.h"
#include "sheen/spirv.h"

namespace sheen::random {

namespace {

using execution::Words;

std::string_view bytes_of(const Words& module) {
    return {reinterpret_cast<const char*>(module.data()), module.size() * sizeof module[0]};
}

class Comparison {
public:
    Comparison(const Shader& shader, uint32_t seed, const execution::Variant& variant)
        : shader_(shader), variant_(variant), last_way_(seed / 2 % 4), job_(make_job(shader)) {}

    Verdict run() {
        std::string log;
        const Words plain = compile_with_glslc(shader_.text, variant_, false, log);
        if (plain.empty()) {
            return {Outcome::Failed, "glslc refuses the shader", log};
        }
        if (const std::string complaint = ask_spirv_val(plain, variant_); !complaint.empty()) {
            return {Outcome::RivalFailed, "glslc", complaint};
        }
        expected_ = results_of(plain);
        check("sheen", [&] { return compile(shader_.text, Optimization::None).spirv; });
        check("sheen -O", [&] { return compile(shader_.text, Optimization::Speed).spirv; });
        if (last_way_ == 0) {
            check("sheen -Os", [&] { return compile(shader_.text, Optimization::Size).spirv; });
        } else if (last_way_ == 1) {
            check("sheen -O through GLSL", [&] { return through_text(shader_.text, Optimization::Speed); });
        } else if (last_way_ == 2) {
            check("glslc, lifted", [&] { return lift(plain); });
        } else {
            check("glslc through GLSL", [&] { return through_text(bytes_of(plain), Optimization::None); });
        }
        check_optimized_by_glslc();
        return verdict_;
    }

private:
    void check_optimized_by_glslc() {
        std::string log;
        const Words optimized = compile_with_glslc(shader_.text, variant_, true, log);
        const Verdict before = verdict_;
        if (!optimized.empty()) {
            check("glslc -O, lifted", [&] { return lift(optimized); });
            if (last_way_ == 3) {
                check("glslc -O through GLSL", [&] { return through_text(bytes_of(optimized), Optimization::None); });
            }
            if (verdict_.summary == before.summary) {
                return;
            }
            log = ask_spirv_val(optimized, variant_);
            log = log.empty() ? difference(results_of(optimized)) : log;
        }
        if (!log.empty()) {
            verdict_ = before.outcome == Outcome::Failed ? before : Verdict{Outcome::RivalFailed, "glslc -O", log};
        }
    }

    void check(const std::string& way, const std::function<Words()>& make_module) {
        try {
            const Words module = make_module();
            if (const std::string complaint = ask_spirv_val(module, variant_); !complaint.empty()) {
                throw std::runtime_error("spirv-val: " + complaint);
            }
            accepted(tools_.validate({"random.spv", module}, {.target_environment = variant_.name}));
            if (const std::string where = difference(results_of(module)); !where.empty()) {
                fail(way + " differs from glslc", where);
            }
        } catch (const std::runtime_error& error) {
            fail(way + " gives no valid module", error.what());
        }
    }

    void fail(const std::string& summary, const std::string& details) {
        verdict_.outcome = Outcome::Failed;
        verdict_.summary += (verdict_.summary.empty() ? "" : "; ") + summary;
        verdict_.details += summary + ": " + details + "\n";
    }

    static Result accepted(Result result) {
        if (!result.ok()) {
            throw std::runtime_error(result.log);
        }
        return result;
    }

    Result compile(std::string_view source, Optimization optimization, Target target = Target::Spirv) {
        CompileOptions options;
        options.target_environment = variant_.environment;
        options.optimization = optimization;
        options.target = target;
        return accepted(compiler_.compile({"random.comp", source}, options));
    }

    /// Text has a macro for each specialization constant. The constants are declared again, as the source has them.
    std::string with_constants(std::string text) const {
        static const std::regex declaration(R"(layout\(constant_id = (\d+)\) const (\w+) (\w+) = .*;)");
        std::string lines;
        for (std::sregex_iterator each(shader_.text.begin(), shader_.text.end(), declaration), end; each != end;
             ++each) {
            const std::string own_name = "given_" + each->str(3);
            lines += std::regex_replace(each->str(), std::regex(each->str(3)), own_name) + "\n";
            lines += "#define " + each->str(3) + " " + own_name + "\n";
            lines += "#define CONSTANT_" + each->str(1) + " " + own_name + "\n";
        }
        return text.insert(text.find("\n\n") + 1, lines);
    }

    Words through_text(std::string_view source, Optimization optimization) {
        return compile(with_constants(compile(source, optimization, Target::Glsl450).text), Optimization::None).spirv;
    }

    Words lift(const Words& module) {
        OptimizeOptions options;
        options.validation.target_environment = variant_.name;
        options.diagnostics.warnings_as_errors = true;  // Or a module that is only passed through would agree.
        return accepted(tools_.optimize({"random.spv", module}, options)).spirv;
    }

    const std::vector<Words>& results_of(const Words& module) {
        std::vector<Words>& results = results_[module];
        if (results.empty()) {
            results = execution::dispatch_module(module, job_);
            for (size_t binding = 0; binding < results.size(); ++binding) {
                clear_signs_of_zeros(shader_.buffers[binding], results[binding]);
            }
        }
        return results;
    }

    std::string difference(const std::vector<Words>& results) const {
        for (size_t binding = 0; binding < results.size(); ++binding) {
            const Words& words = results[binding];
            const auto [actual, expected] = std::mismatch(words.begin(), words.end(), expected_[binding].begin());
            if (actual != words.end()) {
                return "word " + std::to_string(actual - words.begin()) + " of binding " + std::to_string(binding) +
                       " is " + std::to_string(*actual) + ", not " + std::to_string(*expected);
            }
        }
        return "";
    }

    const Shader& shader_;
    const execution::Variant& variant_;
    uint32_t last_way_;
    execution::Dispatch job_;
    Compiler compiler_;
    SpirvTools tools_;
    std::map<Words, std::vector<Words>> results_;  ///< By module: equal ones run once.
    std::vector<Words> expected_;
    Verdict verdict_;
};

}  // namespace

execution::Dispatch make_job(const Shader& shader) {
    execution::Dispatch job;
    job.groups[0] = workgroup_count;
    for (const uint32_t value : shader.specializations) {
        job.inputs.specializations.push_back({static_cast<uint32_t>(job.inputs.specializations.size()), {value}});
    }
    for (const Buffer& buffer : shader.buffers) {
        execution::Resource& resource = job.inputs.resources.emplace_back();
        resource.binding = static_cast<uint32_t>(job.inputs.resources.size() - 1);
        resource.kind =
            buffer.is_uniform ? execution::ResourceKind::UniformBuffer : execution::ResourceKind::StorageBuffer;
        resource.contents = buffer.words;
    }
    return job;
}

uint32_t setting(const char* name, uint32_t otherwise) {
    const char* value = std::getenv(name);
    return value != nullptr ? static_cast<uint32_t>(std::stoul(value)) : otherwise;
}

/// Nearly all of the time is the driver's compiler, and no module comes twice.
void make_driver_quick() {
    setenv("GALLIVM_PERF", "nopt", 0);
    setenv("MESA_SHADER_CACHE_DISABLE", "true", 0);
    setenv("LP_NATIVE_VECTOR_WIDTH", "128", 0);
    setenv("LP_NUM_THREADS", "0", 0);
}

Verdict compare_ways(const Shader& shader, uint32_t seed) {
    const bool is_newest = seed % 2 != 0;
    Verdict verdict = Comparison(shader, seed, is_newest ? execution::newest_variant : execution::oldest_variant).run();
    // glslc's module for the newer target is at times invalid, and then says nothing about sheen's.
    if (is_newest && verdict.outcome == Outcome::RivalFailed && verdict.summary == "glslc") {
        Verdict older = Comparison(shader, seed, execution::oldest_variant).run();
        return older.outcome == Outcome::Agreed ? verdict : older;
    }
    return verdict;
}

}  // namespace sheen::random
