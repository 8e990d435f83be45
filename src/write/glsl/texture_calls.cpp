#include "write/glsl/calls.h"
#include "write/glsl/features.h"
#include "write/glsl/state.h"
#include "write/text/image_operands.h"

// Texture and image functions (GLSL 4.60, sections 8.9 and 8.12; ESSL 1.00, section 8.7). Their names are put together
// from the instruction's operands, which `shape_calls` has given GLSL's form.

namespace sheen::write::glsl {
namespace {

using ir::ValueId;
using spirv::Dim;
using spirv::Op;

/// Queries and fetches take the combined sampler itself.
ValueId handle_of(const ir::Module& module, ValueId image) {
    return module[image].opcode == Op::Image ? module[image].operands[0].value() : image;
}

class Access {
public:
    Access(Context& context, const ir::Instruction& instruction, text::ImageAccess access)
        : context_(context),
          instruction_(instruction),
          access_(access),
          handle_(handle_of(context.module, instruction.operands[0].value())),
          image_(context.module.type_of(handle_).image),
          options_(text::read_image_options(instruction, access)) {}

    void write() {
        if (access_.action == text::ImageAction::Sample) {
            check_level();
        }
        check_options();
        const std::string_view name = is_essl100(context_.target) ? old_name() : modern_name();
        CallWriter call(context_, name);
        call.add(handle_).add(instruction_.operands[1].value());
        const bool is_gather = access_.action == text::ImageAction::Gather;
        if (access_.has_reference && (is_gather || (image_.dimension == Dim::Cube && image_.is_arrayed))) {
            call.add(instruction_.operands[2].value());
        }
        if (access_.action == text::ImageAction::Fetch && !options_.lod && has_levels()) {
            call.next() << '0';
        }
        for (const ValueId value : {options_.lod, options_.dx, options_.dy, options_.sample, options_.offset,
                                    options_.least_lod, options_.texel, options_.bias, last_argument()}) {
            if (value) {
                call.add(value);
            }
        }
        call.close();
    }

private:
    bool has_levels() const {
        return !image_.is_multisampled && image_.dimension != Dim::Rect && image_.dimension != Dim::Buffer;
    }

    bool is_fragment() const {
        return context_.state.model == spirv::ExecutionModel::Fragment;
    }

    bool is_zero(ValueId value) const {
        return context_.module[value].opcode == ir::Native::Constant && context_.module.scalar(value).bits == 0;
    }

    ValueId last_argument() const {
        const bool has_component = access_.action == text::ImageAction::Gather && !access_.has_reference;
        if (access_.action == text::ImageAction::Write ||
            (has_component && !is_zero(instruction_.operands[2].value()))) {
            return instruction_.operands[2].value();
        }
        return {};
    }

    /// Without derivatives, a lookup that names no level takes the first. Some samplers have no other way to say so.
    void check_level() {
        const bool has_derivatives = is_fragment() || context_.state.model == spirv::ExecutionModel::GLCompute;
        const bool is_layered_shadow = access_.has_reference && (image_.dimension == Dim::Cube ||
                                                                 (image_.dimension == Dim::D2 && image_.is_arrayed));
        const bool lacks_levels = image_.is_external || image_.dimension == Dim::Rect ||
                                  (access_.has_reference && is_essl100(context_.target));
        if (options_.lod && (lacks_levels || (is_layered_shadow && !is_fragment())) && is_zero(options_.lod)) {
            options_.lod = {};
        }
        if (options_.dx && image_.dimension == Dim::Rect && !has_derivatives) {
            options_.dx = {};
            options_.dy = {};
        }
        const bool is_implicit = !options_.lod && !options_.dx;
        const bool has_new_offset = is_implicit && options_.offset && context_.target.version < 430;
        if (is_layered_shadow && (options_.lod || (image_.is_arrayed && (options_.bias || has_new_offset)))) {
            require(context_, Feature::ShadowLod);
        }
    }

    void check_options() {
        const auto require_if = [&](bool is_needed, Feature feature) {
            require(context_, is_needed ? feature : Feature::Always);
        };
        const bool is_gather = access_.action == text::ImageAction::Gather;
        require_if(is_gather, Feature::Gather);
        require_if(is_gather && (options_.has_four_offsets || options_.has_variable_offset), Feature::GatherOffsets);
        require_if(access_.is_sparse, Feature::Sparse);
        require_if(static_cast<bool>(options_.least_lod), Feature::LodClamp);
        if (options_.has_variable_offset && !is_gather) {
            refuse(context_, "texel offsets that are not constant");
        }
        if (options_.has_other || (options_.lod && (is_gather || image_.is_storage))) {
            refuse(context_, "this operand of an image instruction");
        }
    }

    const char* level_part() const {
        if (options_.dx) {
            return "Grad";
        }
        return options_.lod && access_.action == text::ImageAction::Sample ? "Lod" : "";
    }

    std::string_view old_name() {
        const bool has_level = options_.lod || options_.dx;
        if (access_.action != text::ImageAction::Sample || options_.offset || (options_.dx && !is_fragment()) ||
            (access_.has_reference && (has_level || options_.bias)) ||
            (has_level && is_fragment() && image_.dimension == Dim::D3)) {
            require(context_, Feature::ModernLookups, modern_name());
        }
        require(context_, has_level && is_fragment() ? Feature::FragmentLod : Feature::Always);
        const char* shape = image_.dimension == Dim::Cube ? "Cube" : "2D";
        shape = image_.dimension == Dim::D3 ? "3D" : shape;
        const bool is_extension = access_.has_reference || (has_level && is_fragment());
        return diag::format_text(context_.arena, "{}{}{}{}{}{}", access_.has_reference ? "shadow" : "texture", shape,
                                 image_.dimension == Dim::Rect ? "Rect" : "", access_.is_projective ? "Proj" : "",
                                 level_part(), is_extension ? "EXT" : "");
    }

    std::string_view stem() const {
        switch (access_.action) {
            case text::ImageAction::Sample:
                return access_.is_sparse ? "sparseTexture" : "texture";
            case text::ImageAction::Fetch:
                return access_.is_sparse ? "sparseTexelFetch" : "texelFetch";
            case text::ImageAction::Gather:
                return access_.is_sparse ? "sparseTextureGather" : "textureGather";
            case text::ImageAction::Read:
                return access_.is_sparse ? "sparseImageLoad" : "imageLoad";
            default:
                return "imageStore";
        }
    }

    std::string_view modern_name() const {
        const bool is_extension = access_.is_sparse || options_.least_lod;
        if (!is_extension && !access_.is_projective && !options_.offset && *level_part() == '\0') {
            return stem();
        }
        return diag::format_text(context_.arena, "{}{}{}{}{}{}{}", stem(), access_.is_projective ? "Proj" : "",
                                 level_part(), options_.offset ? "Offset" : "", options_.has_four_offsets ? "s" : "",
                                 options_.least_lod ? "Clamp" : "", is_extension ? "ARB" : "");
    }

    Context& context_;
    const ir::Instruction& instruction_;
    text::ImageAccess access_;
    ValueId handle_;
    ir::ImageType image_;
    text::ImageOptions options_;
};

bool write_query(Context& context, const ir::Instruction& instruction) {
    const Op op = instruction.opcode.as_spirv();
    if (!text::is_image_query(op)) {
        return false;
    }
    const ValueId handle = handle_of(context.module, instruction.operands[0].value());
    const bool is_storage = context.module.type_of(handle).image.is_storage;
    std::string_view name = is_storage ? "imageSize" : "textureSize";
    Feature feature = is_storage ? Feature::ImageSize : Feature::Functions130;
    if (op == Op::ImageQueryLod) {
        feature = Feature::QueryLod;
        name = is_core(context.target, feature) || context.target.is_es ? "textureQueryLod" : "textureQueryLOD";
    } else if (op == Op::ImageQueryLevels) {
        feature = Feature::QueryLevels;
        name = "textureQueryLevels";
    } else if (op == Op::ImageQuerySamples) {
        feature = Feature::QuerySamples;
        name = is_storage ? "imageSamples" : "textureSamples";
    }
    require(context, feature, name);
    CallWriter(context, name).add(handle).add(instruction.operands.subspan(1)).close();
    return true;
}

}  // namespace

bool write_texture_call(Context& context, const ir::Instruction& instruction) {
    const text::ImageAccess access = text::image_access_of(instruction.opcode);
    if (access.action == text::ImageAction::None) {
        return write_query(context, instruction);
    }
    Access(context, instruction, access).write();
    return true;
}

}  // namespace sheen::write::glsl
