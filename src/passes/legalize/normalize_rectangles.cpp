#include "passes/legalize/normalize_rectangles.h"

#include "passes/legalize/pointer_uses.h"
#include "passes/legalize/rewriting.h"

namespace sheen::passes {
namespace {

using ir::TypeId;
using ir::TypeKind;
using ir::ValueId;
using spirv::ImageOperands;
using spirv::Op;

bool is_rectangle(const ir::Type& type) {
    return type.image.dimension == spirv::Dim::Rect &&
           (type.kind == TypeKind::Image || type.kind == TypeKind::SampledImage);
}

/// For each type, the same with two-dimensional images in place of rectangles. Empty if there are none.
std::span<const TypeId> map_types(ir::Module& module) {
    ir::Types& types = module.types;
    const std::span<TypeId> mapped = module.arena.make_array<TypeId>(types.size());
    bool has_rectangle = false;
    for (uint32_t index = 0; index < mapped.size(); ++index) {
        ir::Type type = types[TypeId(index)];
        mapped[index] = TypeId(index);
        if (is_rectangle(type)) {
            has_rectangle = true;
            type.image.dimension = spirv::Dim::D2;
            const TypeId image = types.image(type.scalar, type.image);
            mapped[index] = type.kind == TypeKind::Image ? image : types.sampled_image(image);
        } else if (has_rectangle) {
            mapped[index] = with_replaced_element(types, TypeId(index), mapped);
        }
    }
    return has_rectangle ? mapped : std::span<TypeId>();
}

/// Puts `added` among the operands of an instruction, at `position`.
void insert_operand(ir::Module& module, ValueId id, size_t position, ir::Operand added) {
    const ir::Operands old = module[id].operands;
    const std::span<ir::Operand> operands = module.arena.make_array<ir::Operand>(old.size() + 1);
    for (size_t index = 0; index < old.size(); ++index) {
        operands[index < position ? index : index + 1] = old[index];
    }
    operands[position] = added;
    module[id].operands = operands;
}

void fetch_from_base_level(ir::Builder& builder, ValueId fetch) {
    constexpr size_t mask_position = 2;
    ir::Module& module = builder.module;
    if (module[fetch].operands.size() == mask_position) {
        insert_operand(module, fetch, mask_position, ir::literal(ImageOperands::None));
    }
    module[fetch].operands[mask_position].word |= static_cast<uint32_t>(ImageOperands::Lod);
    insert_operand(module, fetch, mask_position + 1, builder.int_constant(0));
}

/// Divides the first two components. Any others are a depth reference or a projective divisor.
ValueId divide_plane(ir::Builder& builder, ValueId vector, ValueId size) {
    const TypeId type = builder.type_of(vector);
    const unsigned count = builder.types[type].count;
    const ir::Operand parts[] = {size, builder.float_constant(1.0F), builder.float_constant(1.0F)};
    const ValueId divisor = count == 2 ? size : builder.composite(type, ir::Operands(parts, count - 1));
    return builder.emit(Op::FDiv, type, {vector, divisor});
}

void normalize_lookup(ir::Builder& builder, ValueId lookup) {
    ir::Module& module = builder.module;
    module.require(spirv::Capability::ImageQuery);
    const std::span<ir::Operand> operands = module[lookup].operands;
    const ValueId image = builder.emit(Op::Image, module.type_of(operands[0].value()).element, {operands[0]});
    const ValueId texels = builder.emit(Op::ImageQuerySizeLod, builder.types.numeric(ScalarKind::Int32, 2),
                                        {image, builder.int_constant(0)});
    const ValueId size = builder.convert(texels, ScalarKind::Float32);
    operands[1] = divide_plane(builder, operands[1].value(), size);
    // A rectangle takes neither a bias nor a level, so its gradients follow the mask.
    for (size_t index = 2; index < operands.size(); ++index) {
        if (!operands[index].is_value() && (operands[index].word & static_cast<uint32_t>(ImageOperands::Grad)) != 0) {
            operands[index + 1] = divide_plane(builder, operands[index + 1].value(), size);
            operands[index + 2] = divide_plane(builder, operands[index + 2].value(), size);
        }
    }
}

bool is_lookup(Op op) {
    return (op >= Op::ImageSampleImplicitLod && op <= Op::ImageSampleProjDrefExplicitLod) || op == Op::ImageGather ||
           op == Op::ImageDrefGather || op == Op::ImageSparseGather || op == Op::ImageSparseDrefGather ||
           (op >= Op::ImageSparseSampleImplicitLod && op <= Op::ImageSparseSampleProjDrefExplicitLod);
}

/// The instructions whose first operand is a rectangle.
ArenaVector<ValueId> find_rectangle_users(ir::Module& module) {
    ArenaVector<ValueId> users;
    for (uint32_t index = 0; index < module.value_count(); ++index) {
        const ir::Instruction& user = module[ValueId(index)];
        if (user.block && user.opcode.is_spirv() && !user.operands.empty() && user.operands[0].is_value() &&
            is_rectangle(module.type_of(user.operands[0].value()))) {
            users.push_back(module.arena, ValueId(index));
        }
    }
    return users;
}

}  // namespace

void normalize_rectangles(ir::Module& module) {
    const std::span<const TypeId> mapped = map_types(module);
    if (mapped.empty()) {
        return;
    }
    const ArenaVector<ValueId> users = find_rectangle_users(module);
    retype(module, mapped);
    ir::Builder builder(module);
    for (const ValueId user : users) {
        const Op op = module[user].opcode.as_spirv();
        build_before(builder, user);
        if (is_lookup(op)) {
            normalize_lookup(builder, user);
        } else if (op == Op::ImageFetch || op == Op::ImageSparseFetch) {
            fetch_from_base_level(builder, user);
        } else if (op == Op::ImageQuerySize && !module.type_of(module[user].operands[0].value()).image.is_storage) {
            module.change_opcode(user, Op::ImageQuerySizeLod);
            insert_operand(module, user, 1, builder.int_constant(0));
        }
    }
}

}  // namespace sheen::passes
