#include "write/glsl/writer.h"

#include "passes/legalize/bind_resource_parameters.h"
#include "passes/legalize/combine_samplers.h"
#include "passes/legalize/count_instances_from_zero.h"
#include "passes/legalize/emulate_functions.h"
#include "passes/legalize/erase_layouts.h"
#include "passes/legalize/fetch_subpass_inputs.h"
#include "passes/legalize/flatten_bindings.h"
#include "passes/legalize/flatten_varyings.h"
#include "passes/legalize/hide_stray_indices.h"
#include "passes/legalize/index_by_invocation.h"
#include "passes/legalize/infer_image_access.h"
#include "passes/legalize/loosen_blocks.h"
#include "passes/legalize/replace_switches.h"
#include "passes/legalize/resolve_aliases.h"
#include "passes/legalize/split_array_copies.h"
#include "write/glsl/bodies.h"
#include "write/glsl/call_shapes.h"
#include "write/glsl/declarations.h"
#include "write/glsl/features.h"
#include "write/glsl/naming.h"
#include "write/glsl/state.h"
#include "write/glsl/support.h"
#include "write/glsl/varyings.h"

namespace sheen::write {
namespace glsl {
namespace {

passes::Emulations emulations_for(GlslTarget target) {
    using passes::Emulation;
    passes::Emulations wanted = {Emulation::NanAwareExtremes, Emulation::Hints};
    const auto add_unless = [&](bool is_native, passes::Emulations emulations) {
        wanted |= is_native ? passes::Emulations() : emulations;
    };
    add_unless(is_core(target, Feature::Functions130),
               {Emulation::Rounding, Emulation::Hyperbolic, Emulation::Classification, Emulation::Matrices,
                Emulation::IntegerArithmetic});
    add_unless(is_available(target, Feature::Fma), {Emulation::Fma});
    add_unless(is_available(target, Feature::BitFunctions) || is_essl100(target), {Emulation::Bits});
    return wanted;
}

void legalize(Context& context) {
    ir::Module& module = context.module;
    const GlslTarget target = context.target;
    passes::resolve_aliases(module);
    passes::bind_image_parameters(module, context.diagnostics);
    if (context.diagnostics.has_errors()) {
        return;
    }
    passes::resolve_aliases(module);
    passes::hide_stray_indices(module);
    if (const ir::ValueId write = passes::index_by_invocation(module)) {
        context.span = module.span(write);
        refuse(context, "writes to a vertex that may be another invocation's");
    }
    if (context.state.source.is_vulkan) {
        passes::fetch_subpass_inputs(module);
        passes::combine_samplers(module, context.diagnostics);
        passes::loosen_blocks(module, spirv::StorageClass::PushConstant);
        passes::flatten_bindings(module);
        passes::count_instances_from_zero(module, target.version >= 440 ? "" : "sheen_BaseInstance");
    }
    if (context.diagnostics.has_errors()) {
        return;
    }
    if (!is_core(target, Feature::UniformBlocks)) {
        passes::loosen_blocks(module, spirv::StorageClass::Uniform);
    }
    if (!is_available(target, Feature::VaryingBlocks)) {
        passes::flatten_varyings(
            module, is_essl100(target) ? passes::Flattening::BlocksAndStructs : passes::Flattening::Blocks);
    }
    if (!is_core(target, Feature::ReadWriteImages)) {
        passes::infer_image_access(module);
    }
    passes::pass_on_image_qualifiers(module);
    find_block_layouts(context);
    passes::erase_layouts(module);
    passes::resolve_aliases(module);
    if (!is_core(target, Feature::Switch)) {
        passes::replace_switches(module);
    }
    if (!is_core(target, Feature::ArrayValues)) {
        passes::split_array_copies(module);
    }
    shape_calls(module);
    passes::emulate_functions(module, emulations_for(target));
    prepare_functions(context);
}

void write_module(Context& context) {
    check_module(context);
    if (!context.diagnostics.has_errors()) {
        legalize(context);
    }
    if (context.diagnostics.has_errors()) {
        return;
    }
    survey_functions(context);
    assign_color_locations(context);
    name_declarations(context);
    write_declarations(context);
    write_functions(context);
}

}  // namespace
}  // namespace glsl

void GlslWriter::write(ir::Module& module, const GlslSource& source, GlslTarget target, diag::Diagnostics& diagnostics,
                       std::string& text) {
    arena_.reset();
    arena_.set_limit(module.arena.limit());
    arena_.set_supervisor(module.arena.supervisor());
    text.clear();
    header_.clear();
    glsl::State state = {.source = source, .model = module.entry_points[0].model};
    glsl::Context context({module, arena_, diagnostics, text}, target, state);
    glsl::write_module(context);
    context.out.finish();
    if (diagnostics.has_errors()) {
        text.clear();
        return;
    }
    // Only now are the extensions known.
    text::Output header(header_);
    glsl::write_header(context, header);
    header.finish();
    text.insert(0, header_);
}

}  // namespace sheen::write
