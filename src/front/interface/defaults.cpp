#include "front/interface/blocks.h"
#include "front/interface/feedback.h"
#include "front/interface/gl_varyings.h"
#include "front/interface/interface.h"
#include "front/interface/ray_data.h"
#include "front/interface/shared_blocks.h"
#include "front/interface/stage_settings.h"
#include "front/interface/state.h"
#include "front/sksl/pipeline.h"

// Declarations of qualifiers alone.

namespace sheen::front {
namespace {

constexpr diag::Error defaults_need_storage{
    "defaults-need-storage", "a declaration of qualifiers alone needs 'in', 'out', 'uniform' or 'buffer'"};
constexpr diag::Error defaults_need_layout{"defaults-need-layout",
                                           "'{}' needs a variable after it, or a layout before it"};
constexpr diag::Error qualifier_has_no_default{"qualifier-has-no-default",
                                               "'{}' cannot be made a default; only layout qualifiers can"};

void set_block_defaults(InterfaceState::BlockDefaults& defaults, const LayoutSettings& settings) {
    Layout layout = {.packing = defaults.packing, .matrix_order = defaults.matrix_order};
    settings.apply_to(layout);
    defaults = {layout.packing, layout.matrix_order};
}

void set_uniform_defaults(Context& context, const LayoutSettings& settings) {
    if (check_uniform_packing(context, settings)) {
        set_block_defaults(context.interface_state->uniform_defaults, settings);
    }
}

}  // namespace

void declare_defaults(Context& context, const DeclaredQualifiers& declared) {
    if (context.language.is_sksl()) {
        sksl::declare_pipeline_defaults(context, declared);
        return;
    }
    if (!declared.modifiers.empty()) {
        context.report(qualifier_has_no_default, declared.span, spell(declared.modifiers.first()));
    } else if (declared.precision != Precision::None) {
        context.report(qualifier_has_no_default, declared.span, spell(declared.precision));
    } else if (declared.layout.empty() && !declared.has_old_storage && !context.language.has_spirv_rules()) {
        context.report(defaults_need_layout, declared.span, spell(declared.storage));
        return;
    }
    if (declare_primitive_culling(context, declared) ||
        !check_is_new_storage(context, declared, "a declaration of qualifiers alone")) {
        return;
    }
    switch (declared.storage) {
        case Storage::Input:
            apply_stage_settings(context, read_layout(context, declared, LayoutPlace::InputDefaults));
            break;
        case Storage::Output: {
            const LayoutSettings settings = read_layout(context, declared, LayoutPlace::OutputDefaults);
            apply_stage_settings(context, settings);
            set_feedback_defaults(context, settings);
            context.unit.stage_layout.supports_advanced_blending |= settings.has(LayoutKey::BlendSupport);
            break;
        }
        case Storage::Uniform:
            set_uniform_defaults(context, read_layout(context, declared, LayoutPlace::UniformDefaults));
            break;
        case Storage::Buffer:
            set_block_defaults(context.interface_state->buffer_defaults,
                               read_layout(context, declared, LayoutPlace::BufferDefaults));
            break;
        case Storage::Shared:
            if (require_shared_blocks(context, declared.span)) {
                set_block_defaults(context.interface_state->shared_defaults,
                                   read_layout(context, declared, LayoutPlace::SharedDefaults));
            }
            break;
        default:
            if (declared.modifiers.empty() && declared.precision == Precision::None) {
                context.report(defaults_need_storage, declared.span);
            }
            context.interface_state->stage_settings.note_error();
            break;
    }
}

}  // namespace sheen::front
