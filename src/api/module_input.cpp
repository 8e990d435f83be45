#include "api/module_input.h"

#include <algorithm>

#include "api/back_end.h"
#include "api/growth_limit.h"
#include "api/stages.h"
#include "lift/lift.h"

namespace sheen::api {
namespace {

using spirv::ExecutionModel;

constexpr diag::Error partial_word{"partial-word", "this is not SPIR-V: its length, {} bytes, is not a multiple of 4"};
constexpr diag::Error unsupported_module{"unsupported-module", "sheen cannot translate {}"};
constexpr diag::Error no_such_entry_point{"no-such-entry-point", "no entry point has that name and stage; there is {}"};
constexpr diag::Error several_entry_points{"several-entry-points",
                                           "choose one entry point, with -fentry-point or -fshader-stage; there is {}"};
constexpr diag::Error older_spirv_wanted{"older-spirv-wanted",
                                         "the module is SPIR-V 1.{}, and sheen cannot rewrite it for an older version"};
constexpr diag::Warning not_optimized{"not-optimized", "the module is left as it is: sheen cannot optimise {}"};
constexpr diag::Warning information_dropped{"information-dropped", "the optimised module lacks {}"};

struct StageRow {
    ExecutionModel model;
    ShaderStage stage;
};

constexpr StageRow stage_rows[] = {
    {ExecutionModel::Vertex, ShaderStage::Vertex},
    {ExecutionModel::TessellationControl, ShaderStage::TessellationControl},
    {ExecutionModel::TessellationEvaluation, ShaderStage::TessellationEvaluation},
    {ExecutionModel::Geometry, ShaderStage::Geometry},
    {ExecutionModel::Fragment, ShaderStage::Fragment},
    {ExecutionModel::TaskEXT, ShaderStage::Task},
    {ExecutionModel::TaskNV, ShaderStage::Task},
    {ExecutionModel::MeshEXT, ShaderStage::Mesh},
    {ExecutionModel::MeshNV, ShaderStage::Mesh},
    {ExecutionModel::RayGenerationKHR, ShaderStage::RayGeneration},
    {ExecutionModel::IntersectionKHR, ShaderStage::Intersection},
    {ExecutionModel::AnyHitKHR, ShaderStage::AnyHit},
    {ExecutionModel::ClosestHitKHR, ShaderStage::ClosestHit},
    {ExecutionModel::MissKHR, ShaderStage::Miss},
    {ExecutionModel::CallableKHR, ShaderStage::Callable},
};

ShaderStage stage_of(ExecutionModel model) {
    for (const StageRow& row : stage_rows) {
        if (row.model == model) {
            return row.stage;
        }
    }
    return ShaderStage::Compute;
}

class Translation {
public:
    Translation(const ModuleJob& job, spirv::IndexedModule& input, const spirv::ValidationRules& rules)
        : job_(job),
          options_(job.options),
          arena_(job.workspace.arena),
          input_(input),
          view_(input.view),
          rules_(rules) {}

    void run() {
        const uint32_t version = view_.header().version;
        if (!is_for_text() && options_.spirv_version && static_cast<uint32_t>(*options_.spirv_version) < version) {
            job_.diagnostics.report(older_spirv_wanted, {}, (version >> 8U) & 0xFFU);
            return;
        }
        choose_entry_point();
        if (job_.diagnostics.has_errors()) {
            return;
        }
        if (!must_lift() && !runs_passes(options_, job_.passes)) {
            pass_through();
            return;
        }
        const lift::Lifted lifted =
            lift::lift(arena_, input_, {is_for_text(), entry_point_}, job_.sources, job_.workspace.module);
        if (lifted.unsupported.empty()) {
            generate(lifted);
        } else {
            give_up(lifted.unsupported);
        }
    }

private:
    bool is_for_text() const {
        return options_.target != Target::Spirv;
    }

    /// These work on a module with one entry point.
    bool changes_stage() const {
        return is_for_text() || options_.robust || options_.flip_y || options_.remap_depth || options_.nan_clamp ||
               options_.combine_textures || !options_.output_entry_point.empty();
    }

    bool must_lift() const {
        return changes_stage() || entry_point_ || job_.passes.prints();
    }

    bool is_wanted(const spirv::EntryPointView& entry_point) const {
        return (options_.entry_point.empty() || options_.entry_point == entry_point.name) &&
               (!options_.stage || to_internal(*options_.stage) == stage_of(entry_point.model));
    }

    static std::string list(std::span<const spirv::EntryPointView> entry_points) {
        constexpr size_t most_listed = 16;
        std::string names = entry_points.empty() ? "none" : "";
        for (const spirv::EntryPointView& each : entry_points.first(std::min(entry_points.size(), most_listed))) {
            names += names.empty() ? "'" : ", '";
            names.append(each.name).append("' (").append(describe(stage_of(each.model))).append(")");
        }
        return entry_points.size() > most_listed ? names + " and more" : names;
    }

    void choose_entry_point() {
        if (!changes_stage() && options_.entry_point.empty() && !options_.stage) {
            return;
        }
        const std::span<const spirv::EntryPointView> all = input_.outline.entry_points();
        const auto is_chosen = [&](const spirv::EntryPointView& each) {
            return is_wanted(each);
        };
        const auto count = std::ranges::count_if(all, is_chosen);
        if (count != 1) {
            job_.diagnostics.report(count == 0 ? no_such_entry_point : several_entry_points, {}, list(all));
        } else if (all.size() > 1 || is_for_text()) {
            entry_point_ = static_cast<uint32_t>(std::ranges::find_if(all, is_chosen) - all.begin());
        }
    }

    void pass_through() {
        if (options_.strip) {
            job_.result.spirv = strip_words(arena_, {.debug = true}, view_.words());
        } else {
            job_.result.spirv.assign(view_.words().begin(), view_.words().end());
        }
    }

    void give_up(std::string_view feature) {
        if (must_lift()) {
            job_.diagnostics.report(unsupported_module, {}, feature);
        } else {
            job_.diagnostics.report(not_optimized, {}, feature);
            pass_through();
        }
    }

    front::Language language_of(const lift::Lifted& lifted) const {
        const bool is_for_opengl = lifted.is_for_opengl || options_.target_environment == TargetEnvironment::OpenGl45;
        return {.rules = is_for_opengl ? front::Rules::OpenGlSpirv : front::Rules::Vulkan,
                .stage = stage_of(job_.workspace.module.entry_points.front().model),
                .spirv_version = view_.header().version};
    }

    /// The output has lines just if the module has them.
    void generate(const lift::Lifted& lifted) {
        const DebugInformation wanted = lifted.has_lines ? DebugInformation::Lines : DebugInformation::None;
        if (options_.debug_information == wanted) {
            generate(lifted, options_);
            return;
        }
        CompileOptions options = options_;
        options.debug_information = wanted;
        generate(lifted, options);
    }

    void generate(const lift::Lifted& lifted, const CompileOptions& options) {
        ir::Module& module = job_.workspace.module;
        const front::Language language = language_of(lifted);
        const front::StageLayout layout;
        // What the writer finds in a module that is only optimised is no fault of the user's.
        diag::Diagnostics complaints(arena_, {.warnings = false, .error_limit = 1});
        diag::Diagnostics& diagnostics = must_lift() ? job_.diagnostics : complaints;
        const BackEndJob back_end = {options, language, job_.sources, diagnostics, layout};
        if (changes_stage()) {
            fit_stage({module, back_end});
        }
        if (!diagnostics.has_errors()) {
            optimize_module(job_.workspace, module, {options, job_.passes, language.spirv_version, diagnostics},
                            job_.result.text);
        }
        if (!diagnostics.has_errors() && !job_.passes.prints()) {
            write_target(job_.workspace, module, back_end, job_.result);
        }
        if (!job_.result.spirv.empty()) {
            spirv::validate_module(arena_, complaints, job_.result.spirv, rules_);
        }
        if (complaints.has_errors()) {
            const diag::Record& complaint = *complaints.records().front();
            const std::string_view reason = is_about_growth(complaint) ? "this much" : "what would make it invalid";
            give_up(diag::format_text(arena_, "{} ({})", reason, complaint.message));
        } else if (!lifted.dropped.empty() && !is_for_text() && !options_.strip) {
            job_.diagnostics.report(information_dropped, {}, lifted.dropped);
        }
    }

    const ModuleJob& job_;
    const CompileOptions& options_;
    Arena& arena_;
    spirv::IndexedModule& input_;
    const spirv::ModuleView& view_;
    const spirv::ValidationRules& rules_;
    OptionalNumber entry_point_;
};

bool has_whole_words(std::string_view bytes, diag::Diagnostics& diagnostics) {
    const bool is_whole = bytes.size() % sizeof(uint32_t) == 0;
    if (!is_whole) {
        diagnostics.report(partial_word, {}, bytes.size());
    }
    return is_whole;
}

}  // namespace

bool is_spirv(std::string_view bytes) {
    return bytes.starts_with("\x03\x02\x23\x07") || bytes.starts_with("\x07\x23\x02\x03");
}

spirv::ValidationRules lenient_rules() {
    return {.environment = spirv::find_environment("spv1.6").value_or(spirv::Environment()),
            .skip_block_layout = true,
            .allow_local_size_id = true};
}

bool copy_words(std::string_view bytes, diag::Diagnostics& diagnostics, std::vector<uint32_t>& words) {
    if (!has_whole_words(bytes, diagnostics)) {
        return false;
    }
    words.resize(bytes.size() / sizeof(uint32_t));
    bytes.copy(reinterpret_cast<char*>(words.data()), bytes.size());
    return true;
}

spirv::IndexedModule* read_module(Arena& arena, std::string_view bytes, diag::Diagnostics& diagnostics) {
    if (!has_whole_words(bytes, diagnostics)) {
        return nullptr;
    }
    // The copy is aligned, which the bytes need not be.
    const auto* const words = reinterpret_cast<const uint32_t*>(arena.copy(bytes).data());
    return spirv::IndexedModule::read(arena, diagnostics, {words, bytes.size() / sizeof(uint32_t)});
}

void translate_module(const ModuleJob& job, spirv::IndexedModule& input, const spirv::ValidationRules& rules) {
    Translation(job, input, rules).run();
}

}  // namespace sheen::api
