#include "lower/builtin_texture.h"

#include "front/builtins/texture_parts.h"
#include "lower/builtin_operands.h"
#include "lower/memory_operands.h"
#include "lower/sparse_access.h"

namespace sheen::lower {
namespace {

using front::Dimension;
using front::ImageShape;
using front::Intrinsic;
using spirv::ImageOperands;
using spirv::Op;
using Part = front::TexturePart;
using Parts = front::TextureParts;

/// Where a sparse function has its `out` argument: after the others that it must be given.
size_t texel_position(Parts parts, ImageShape shape) {
    const bool is_cube_array = shape.dimension == Dimension::Cube && shape.is_arrayed;
    const bool has_reference = shape.is_shadow && (is_cube_array || parts.has(Part::Gather));
    const bool has_level = parts.has(Part::Lod) || (parts.has(Part::Fetch) && shape.dimension != Dimension::Rect);
    size_t position = parts.has(Part::Grad) ? 4 : 2;
    for (const bool is_present : {has_reference, has_level, parts.has(Part::Offset), parts.has(Part::Clamp)}) {
        position += is_present ? 1 : 0;
    }
    return position;
}

/// Evaluates a texture function's arguments, and hands them out in order.
class Arguments {
public:
    Arguments(Context& context, const front::BuiltinCallExpression& call) : context_(context), call_(call) {
        const front::Expression& first = *call.arguments[0];
        if (const auto* constructor = first.get_if<front::ConstructorExpression>()) {
            handle_ = lower_value(context, *constructor->arguments[0]);
            sampler_ = lower_value(context, *constructor->arguments[1]);
        } else {
            handle_ = lower_value(context, first);
        }
        const Parts parts = front::parts_of(call.intrinsic);
        if (!parts.has(Part::Sparse)) {
            values_.add_values(context, call.arguments.subspan(1));
            return;
        }
        const size_t texel = texel_position(parts, shape());
        values_.add_values(context, call.arguments.subspan(1, texel - 1));
        texel_ = lower_sparse_texel(context, call, texel);
        values_.add_values(context, call.arguments.subspan(texel + 1));
    }

    /// Emits the instruction that reads the texture, or its sparse twin, and gives the call's value.
    ir::ValueId read(Op opcode, const OperandList& operands) const {
        if (texel_.type) {
            return emit_sparse_access(context_, opcode, operands.all(), texel_);
        }
        return context_.builder.emit(opcode, result_type(context_, call_), operands.all());
    }

    ImageShape shape() const {
        return call_.arguments[0]->type->image;
    }

    /// OpSampledImage must stand in the block that uses it, so it comes after the other arguments, which may branch.
    ir::ValueId sampled_image() const {
        if (!sampler_) {
            return handle_;
        }
        const ir::TypeId type = lower_type(context_, call_.arguments[0]->type);
        return context_.builder.emit(Op::SampledImage, type, {handle_, sampler_});
    }

    ir::ValueId image() const {
        const ir::Type& type = context_.module.type_of(handle_);
        return type.kind == ir::TypeKind::Image ? handle_ : context_.builder.emit(Op::Image, type.element, {handle_});
    }

    bool has_next() const {
        return taken_ < values_.all().size();
    }

    bool is_next_constant() const {
        return call_.arguments[taken_ + 1]->constness != front::Constness::Runtime;
    }

    ir::ValueId next() {
        return values_[taken_++].value();
    }

private:
    Context& context_;
    const front::BuiltinCallExpression& call_;
    ir::ValueId handle_;
    ir::ValueId sampler_;  ///< Where the source constructs the combined sampler.
    OperandList values_;
    SparseTexel texel_;
    size_t taken_ = 0;
};

/// The texture that a sampler is constructed from, or else the sampler itself.
const front::Expression& texture_of(const front::Expression& sampler) {
    if (const front::Expression* marked = front::operand_of(sampler, front::UnaryOperator::NonUniform)) {
        return texture_of(*marked);
    }
    const auto* constructor = sampler.get_if<front::ConstructorExpression>();
    return constructor != nullptr ? *constructor->arguments[0] : sampler;
}

/// The optional operands of an image instruction. They must be added in the order of their bits.
class Options {
public:
    void add(ImageOperands bit, std::initializer_list<ir::ValueId> values) {
        assert(static_cast<uint32_t>(bit) > static_cast<uint32_t>(mask_));
        mask_ |= bit;
        for (const ir::ValueId value : values) {
            values_.add(value);
        }
    }

    /// Adds what `nonprivate` on the texture asks for.
    void add_privacy(Context& context, const front::Expression& sampler) {
        ir::ValueId no_scope;
        mask_ |= texel_operands(context, texture_of(sampler), Access::Load, no_scope);
    }

    void append_to(OperandList& operands) const {
        if (mask_ != ImageOperands::None) {
            operands.add(ir::literal(mask_));
        }
        for (const ir::Operand value : values_.all()) {
            operands.add(value);
        }
    }

    bool has_explicit_level() const {
        return has_any(mask_, ImageOperands::Lod | ImageOperands::Grad);
    }

private:
    ImageOperands mask_ = ImageOperands::None;
    OperandList values_;
};

Op lookup_opcode(bool is_projective, bool is_shadow, bool has_explicit_level) {
    constexpr Op opcodes[2][2][2] = {
        {{Op::ImageSampleImplicitLod, Op::ImageSampleExplicitLod},
         {Op::ImageSampleDrefImplicitLod, Op::ImageSampleDrefExplicitLod}},
        {{Op::ImageSampleProjImplicitLod, Op::ImageSampleProjExplicitLod},
         {Op::ImageSampleProjDrefImplicitLod, Op::ImageSampleProjDrefExplicitLod}},
    };
    return opcodes[is_projective ? 1 : 0][is_shadow ? 1 : 0][has_explicit_level ? 1 : 0];
}

/// GLSL divides by the last component, and SPIR-V by the one that follows the coordinates.
ir::ValueId projective_coordinates(Context& context, ir::ValueId position, Dimension dimension) {
    if (context.module.type_of(position).count != 4 || dimension == Dimension::D3) {
        return position;
    }
    constexpr uint8_t line[] = {0, 3};
    constexpr uint8_t plane[] = {0, 1, 3};
    return dimension == Dimension::D1 ? context.builder.swizzle(position, line)
                                      : context.builder.swizzle(position, plane);
}

ir::ValueId depth_reference(Context& context, Arguments& arguments, ir::ValueId position, bool is_projective) {
    const ImageShape shape = arguments.shape();
    if (shape.dimension == Dimension::Cube && shape.is_arrayed) {
        return arguments.next();
    }
    const unsigned last = context.module.type_of(position).count - 1U;
    return context.builder.extract(position, is_projective ? 2 : last);
}

bool has_derivatives(const front::Unit& unit) {
    return unit.language.stage == ShaderStage::Fragment ||
           unit.stage_layout.derivative_group != front::DerivativeGroup::None;
}

/// Without derivatives, a lookup takes the base level. SPIR-V lets no level of a rectangle be named.
void add_base_level(Context& context, Dimension dimension, Options& options) {
    if (dimension == Dimension::Rect) {
        const ir::ValueId flat = context.builder.zero(context.types.numeric(ScalarKind::Float32, 2));
        options.add(ImageOperands::Grad, {flat, flat});
    } else {
        options.add(ImageOperands::Lod, {context.builder.float_constant(0.0F)});
    }
}

Options lookup_options(Context& context, Parts parts, Arguments& arguments) {
    Options options;
    if (parts.has(Part::Lod)) {
        options.add(ImageOperands::Lod, {arguments.next()});
    } else if (parts.has(Part::Grad)) {
        options.add(ImageOperands::Grad, {arguments.next(), arguments.next()});
    } else if (!has_derivatives(context.unit)) {
        add_base_level(context, arguments.shape().dimension, options);
    }
    const ir::ValueId offset = parts.has(Part::Offset) ? arguments.next() : ir::ValueId();
    const ir::ValueId least_level = parts.has(Part::Clamp) ? arguments.next() : ir::ValueId();
    if (arguments.has_next()) {
        options.add(ImageOperands::Bias, {arguments.next()});
    }
    if (offset) {
        options.add(ImageOperands::ConstOffset, {offset});
    }
    if (least_level) {
        context.module.require(spirv::Capability::MinLod);
        options.add(ImageOperands::MinLod, {least_level});
    }
    return options;
}

Options gather_options(Context& context, Intrinsic intrinsic, Arguments& arguments) {
    Options options;
    if (!front::parts_of(intrinsic).has(Part::Offset)) {
        return options;
    }
    const bool has_four =
        intrinsic == Intrinsic::TextureGatherOffsets || intrinsic == Intrinsic::SparseTextureGatherOffsets;
    if (!has_four && arguments.is_next_constant()) {
        options.add(ImageOperands::ConstOffset, {arguments.next()});
        return options;
    }
    context.module.require(spirv::Capability::ImageGatherExtended);
    options.add(has_four ? ImageOperands::ConstOffsets : ImageOperands::Offset, {arguments.next()});
    return options;
}

/// `shadow2D` and its kin give the comparison as a color, by OpenGL's initial `DEPTH_TEXTURE_MODE`.
ir::ValueId compare_as_luminance(Context& context, Op opcode, const OperandList& operands) {
    ir::Builder& builder = context.builder;
    const ir::ValueId level = builder.emit(opcode, context.types.numeric(ScalarKind::Float32), operands.all());
    const ir::Operand parts[] = {level, level, level, builder.float_constant(1.0F)};
    return builder.composite(context.types.numeric(ScalarKind::Float32, 4), parts);
}

/// SkSL's `textureWidth` and `textureHeight`, of the base level.
ir::ValueId query_extent(Context& context, const front::BuiltinCallExpression& call, ir::ValueId image) {
    ir::Builder& builder = context.builder;
    const ir::TypeId type = context.types.numeric(ScalarKind::Int32, 2);
    const ir::ValueId size = call.arguments[0]->type->kind == front::TypeKind::Image
                                 ? builder.emit(Op::ImageQuerySize, type, {image})
                                 : builder.emit(Op::ImageQuerySizeLod, type, {image, builder.int_constant(0)});
    return builder.convert(builder.extract(size, call.intrinsic == Intrinsic::TextureWidth ? 0 : 1),
                           ScalarKind::Uint32);
}

}  // namespace

ir::ValueId lower_texture_lookup(Context& context, const front::BuiltinCallExpression& call) {
    Arguments arguments(context, call);
    const Parts parts = front::parts_of(call.intrinsic);
    const ImageShape shape = arguments.shape();
    const bool is_projective = parts.has(Part::Proj);
    const ir::ValueId position = arguments.next();

    OperandList operands;
    operands.add(arguments.sampled_image());
    operands.add(is_projective ? projective_coordinates(context, position, shape.dimension) : position);
    if (shape.is_shadow) {
        operands.add(depth_reference(context, arguments, position, is_projective));
    }
    Options options = lookup_options(context, parts, arguments);
    options.add_privacy(context, *call.arguments[0]);
    options.append_to(operands);
    const Op opcode = lookup_opcode(is_projective, shape.is_shadow, options.has_explicit_level());
    if (shape.is_shadow && call.type->is_vector()) {
        return compare_as_luminance(context, opcode, operands);
    }
    return arguments.read(opcode, operands);
}

ir::ValueId lower_texel_fetch(Context& context, const front::BuiltinCallExpression& call) {
    Arguments arguments(context, call);
    const ImageShape shape = arguments.shape();
    OperandList operands;
    operands.add(arguments.image());
    operands.add(arguments.next());

    Options options;
    if (shape.is_multisampled) {
        options.add(ImageOperands::Sample, {arguments.next()});
    } else if (shape.dimension != Dimension::Rect && shape.dimension != Dimension::Buffer) {
        // SkSL's `textureRead` has no level.
        options.add(ImageOperands::Lod, {arguments.has_next() ? arguments.next() : context.builder.int_constant(0)});
    }
    if (arguments.has_next()) {
        options.add(ImageOperands::ConstOffset, {arguments.next()});
    }
    options.add_privacy(context, *call.arguments[0]);
    options.append_to(operands);
    return arguments.read(Op::ImageFetch, operands);
}

ir::ValueId lower_texture_gather(Context& context, const front::BuiltinCallExpression& call) {
    Arguments arguments(context, call);
    const bool is_shadow = arguments.shape().is_shadow;
    OperandList operands;
    operands.add(arguments.sampled_image());
    operands.add(arguments.next());
    if (is_shadow) {
        operands.add(arguments.next());
    }
    Options options = gather_options(context, call.intrinsic, arguments);
    if (!is_shadow) {
        operands.add(arguments.has_next() ? arguments.next() : context.builder.int_constant(0));
    }
    options.add_privacy(context, *call.arguments[0]);
    options.append_to(operands);
    const Op opcode = is_shadow ? Op::ImageDrefGather : Op::ImageGather;
    return arguments.read(opcode, operands);
}

ir::ValueId lower_image_query(Context& context, const front::BuiltinCallExpression& call, ir::Opcode opcode) {
    context.module.require(spirv::Capability::ImageQuery);
    Arguments arguments(context, call);
    if (call.intrinsic == Intrinsic::TextureWidth || call.intrinsic == Intrinsic::TextureHeight) {
        return query_extent(context, call, arguments.image());
    }
    const ir::TypeId type = result_type(context, call);
    if (opcode == Op::ImageQueryLod) {
        return context.builder.emit(opcode, type, {arguments.sampled_image(), arguments.next()});
    }
    if (arguments.has_next()) {
        return context.builder.emit(Op::ImageQuerySizeLod, type, {arguments.image(), arguments.next()});
    }
    return context.builder.emit(opcode, type, {arguments.image()});
}

}  // namespace sheen::lower
