#include <algorithm>

#include "api/reporting.h"
#include "api/workspace.h"
#include "base/sort.h"
#include "sheen/edit.h"
#include "spirv/edit/freeze.h"
#include "spirv/edit/remap.h"
#include "spirv/edit/still_valid.h"
#include "spirv/reflect/reflect.h"

namespace sheen {
namespace {

using spirv::SpecializableConstant;

constexpr diag::Error too_many_decorations{"too-many-decorations-to-edit", "the module has {}"};
constexpr diag::Error mixed_constant_sizes{"mixed-constant-sizes",
                                           "the constants with id {} differ in size, so no one map entry fits them"};

/// A module that has been read, and what goes with it.
struct Editing {
    Arena& arena;
    diag::Diagnostics& diagnostics;
    const spirv::ModuleView& module;
    const spirv::Annotations& annotations;
    std::vector<uint32_t>& output;
};

template <typename Job>
Result edit(Compiler& memory, const Binary& binary, const DiagnosticOptions& options, const Job& job) noexcept {
    return Workspace::run(memory, [&](Workspace& workspace) {
        Arena& arena = workspace.arena;
        diag::Diagnostics diagnostics(arena, api::to_policy(options));
        Result result;
        if (const auto module = spirv::ModuleView::read(arena, diagnostics, binary.words, spirv::ReadDepth::Operands)) {
            const spirv::Annotations annotations(arena, *module);
            if (annotations.is_complete()) {
                job(Editing{arena, diagnostics, *module, annotations, result.spirv});
            } else {
                diagnostics.report(too_many_decorations, {}, spirv::Annotations::limits);
            }
        }
        if (diagnostics.has_errors()) {
            result = {.status = Status::InvalidInput};
        }
        api::export_diagnostics(diagnostics, diag::Sources(arena), binary.name, options, result);
        return result;
    });
}

/// Passes on reflection's warnings of arrays that outgrow their room. Its other complaints do not hinder freezing.
void warn_of_overlaps(const Editing& job, const std::vector<SpecializationValue>& values) {
    diag::Diagnostics found(job.arena, {});
    spirv::reflect_module(job.arena, job.arena, found, job.module.words(), {.values = values});
    for (const diag::Record* record : found.records()) {
        if (record->name.starts_with("specialized-array-overlaps")) {
            job.diagnostics.report(diag::Warning{record->name.data(), "{}"}, {}, record->message);
        }
    }
}

void freeze(const Editing& job, const SpecializeOptions& options) {
    const spirv::Constants constants(job.arena, job.diagnostics, job.module, job.annotations, options.values);
    spirv::report_unknown_constants(job.arena, job.diagnostics, options.values, constants.specializable());
    if (job.diagnostics.has_errors()) {
        return;
    }
    const spirv::Freezing freezing = options.freeze_all ? spirv::Freezing::All : spirv::Freezing::ThoseSet;
    spirv::freeze_constants(job.arena, job.diagnostics, job.module, job.annotations, constants, freezing, job.output);
    if (!job.diagnostics.has_errors()) {
        spirv::check_still_valid(job.arena, job.diagnostics, job.module.words(), job.output);
        warn_of_overlaps(job, options.values);
    }
}

void add_map_entry(const SpecializableConstant& constant, SpecializationInfo& info) {
    const size_t size = bit_width(constant.kind) / 8;
    const size_t offset = (info.data.size() + size - 1) / size * size;
    info.map_entries.push_back({constant.constant_id, static_cast<uint32_t>(offset), size});
    info.data.resize(offset);
    for (size_t byte = 0; byte < size; ++byte) {
        info.data.push_back(static_cast<std::byte>(constant.value.bits >> (8 * byte)));
    }
}

void fill_info(const Editing& job, const SpecializationInfoOptions& options, SpecializationInfo& info) {
    const spirv::Constants constants(job.arena, job.diagnostics, job.module, job.annotations, options.values);
    if (!options.allow_unknown_constants) {
        spirv::report_unknown_constants(job.arena, job.diagnostics, options.values, constants.specializable());
    }
    const std::span<SpecializableConstant> sorted = job.arena.copy(constants.specializable());
    // A bool comes last among those of its id, because it has lost the bits that it shares with them.
    sort(sorted, [](const SpecializableConstant& left, const SpecializableConstant& right) {
        return left.constant_id != right.constant_id ? left.constant_id < right.constant_id : left.kind > right.kind;
    });
    for (const SpecializableConstant& constant : sorted) {
        if (!constant.is_set) {
            continue;
        }
        if (info.map_entries.empty() || info.map_entries.back().constant_id != constant.constant_id) {
            add_map_entry(constant, info);
        } else if (info.map_entries.back().size != bit_width(constant.kind) / 8) {
            job.diagnostics.report(mixed_constant_sizes, {}, constant.constant_id);
            return;
        }
    }
}

void move_variables(const Editing& job, const RemapOptions& options) {
    spirv::Remapper remapper(job.arena, job.diagnostics, job.module, job.annotations);
    for (const BindingChange& change : options.bindings) {
        remapper.set_binding(change.spirv_id, change.set, change.binding);
    }
    for (const LocationChange& change : options.locations) {
        remapper.set_location(change.spirv_id, change.location);
    }
    remapper.write(job.output);
}

}  // namespace

Result Editor::specialize(const Binary& module, const SpecializeOptions& options) noexcept {
    return edit(memory_, module, options.diagnostics, [&](const Editing& job) { freeze(job, options); });
}

SpecializationInfo Editor::make_specialization_info(const Binary& module,
                                                    const SpecializationInfoOptions& options) noexcept {
    SpecializationInfo info;
    static_cast<Result&>(info) =
        edit(memory_, module, options.diagnostics, [&](const Editing& job) { fill_info(job, options, info); });
    if (!info.ok()) {
        info.map_entries.clear();
        info.data.clear();
    }
    return info;
}

Result Editor::remap(const Binary& module, const RemapOptions& options) noexcept {
    return edit(memory_, module, options.diagnostics, [&](const Editing& job) { move_variables(job, options); });
}

}  // namespace sheen
