#include "api/other_languages.h"

#include "api/public_values.h"
#include "api/source_job.h"
#include "api/targets.h"
#include "front/front_end.h"
#include "write/hlsl/writer.h"
#include "write/msl/writer.h"
#include "write/sksl/writer.h"
#include "write/wgsl/writer.h"

namespace sheen::api {
namespace {

constexpr diag::Error effect_refused{"effect-refused", "Skia would refuse the translation: {}"};

static_assert(static_cast<int>(TargetResourceKind::Uniform) == static_cast<int>(write::text::ResourceKind::Uniform));

write::text::Options to_text_options(Arena& arena, const BackEndJob& job) {
    const CompileOptions& options = job.options;
    const std::span<write::text::SlotChoice> slots = arena.make_array<write::text::SlotChoice>(options.slots.size());
    for (size_t index = 0; index < slots.size(); ++index) {
        const SlotChoice& choice = options.slots[index];
        slots[index] = {choice.name, choice.group ? OptionalNumber(*choice.group) : OptionalNumber(), choice.slot};
    }
    return {.slots = slots,
            .shader_model = options.shader_model,
            .adds_bases = options.draw_offsets,
            .max_iterations = options.max_iterations,
            .flips_textures = counts_rows_upward(job),
            .drops_unused = options.shadertoy};
}

write::text::Resources write_text(const write::text::Job& text_job, const BackEndJob& job) {
    const write::text::Options options = to_text_options(text_job.arena, job);
    switch (job.options.target) {
        case Target::Hlsl:
            return write::write_hlsl(text_job, options);
        case Target::Msl:
            return write::write_msl(text_job, options);
        case Target::Wgsl:
            return write::write_wgsl(text_job, options);
        default:
            return write::write_sksl(text_job, options);
    }
}

/// Skia has limits on depth and size, and refuses what it can fold to a division by zero.
void check_effect(Arena& arena, std::string_view text, diag::Diagnostics& diagnostics) {
    diag::Sources sources(arena);
    diag::Diagnostics found(arena, {.warnings = false, .error_limit = 1});
    const Source source = {"translation.agsl", text};
    const CompileOptions options;
    front::check_source(arena, sources, found, make_source_job(arena, source, options, Purpose::Check, nullptr));
    if (found.has_errors()) {
        diagnostics.report(effect_refused, {}, found.records().front()->message);
    }
}

}  // namespace

void write_other_language(Workspace& workspace, ir::Module& module, const BackEndJob& job, Result& result) {
    workspace.pass_arena.reset();
    workspace.pass_arena.set_limit(module.arena.limit());
    workspace.text.clear();
    const write::text::Resources resources =
        write_text({module, workspace.pass_arena, job.diagnostics, workspace.text}, job);
    if (is_effect_language(job.options.target) && !job.diagnostics.has_errors()) {
        check_effect(workspace.pass_arena, workspace.text, job.diagnostics);
    }
    result.text = workspace.text;
    result.resources.reserve(resources.size());
    for (const write::text::Resource& each : resources) {
        result.resources.push_back({std::string(each.name), std::string(each.source_name),
                                    static_cast<TargetResourceKind>(each.kind), to_optional(each.set),
                                    to_optional(each.binding), each.group, each.slot, each.count, each.is_writable});
    }
}

}  // namespace sheen::api
