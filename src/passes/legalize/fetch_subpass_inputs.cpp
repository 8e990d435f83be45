#include "passes/legalize/fetch_subpass_inputs.h"

#include "passes/legalize/pointer_uses.h"
#include "passes/legalize/rewriting.h"

namespace sheen::passes {
namespace {

using ir::TypeId;
using ir::ValueId;
using spirv::Op;

bool is_subpass_input(const ir::Type& type) {
    return type.image.dimension == spirv::Dim::SubpassData && type.kind == ir::TypeKind::Image;
}

void rewrite_read(ir::Builder& builder, NeededInput& coordinates, ValueId id) {
    constexpr uint8_t first_two[] = {0, 1};
    ir::Module& module = builder.module;
    const ir::Instruction read = module[id];
    build_before(builder, id);
    const ValueId fragment = coordinates.load(builder, builder.types.numeric(ScalarKind::Float32, 4));
    const ValueId position = builder.convert(builder.swizzle(fragment, first_two), ScalarKind::Int32);
    const bool has_sample = module.type_of(read.operands[0].value()).image.is_multisampled;
    const spirv::ImageOperands option = has_sample ? spirv::ImageOperands::Sample : spirv::ImageOperands::Lod;
    const ValueId value = has_sample ? read.operands[3].value() : builder.int_constant(0);
    module.replace(id,
                   builder.emit(Op::ImageFetch, read.type, {read.operands[0], position, ir::literal(option), value}));
}

void make_textures(ir::Module& module) {
    const std::span<TypeId> replacements = module.arena.make_array<TypeId>(module.types.size());
    for (uint32_t index = 0; index < replacements.size(); ++index) {
        const ir::Type type = module.types[TypeId(index)];
        const ir::ImageType texture = {.dimension = spirv::Dim::D2, .is_multisampled = type.image.is_multisampled};
        replacements[index] = is_subpass_input(type) ? module.types.image(type.scalar, texture)
                                                     : with_replaced_element(module.types, TypeId(index), replacements);
    }
    retype(module, replacements);
}

}  // namespace

void fetch_subpass_inputs(ir::Module& module) {
    bool has_any = false;
    for (uint32_t index = 0; index < module.types.size(); ++index) {
        has_any = has_any || is_subpass_input(module.types[TypeId(index)]);
    }
    if (!has_any) {
        return;
    }
    ir::Builder builder(module);
    NeededInput coordinates(spirv::BuiltIn::FragCoord, "gl_FragCoord");
    for (uint32_t index = 0; index < module.value_count(); ++index) {
        const ir::Instruction& instruction = module[ValueId(index)];
        if (instruction.block && instruction.opcode == Op::ImageRead &&
            is_subpass_input(module.type_of(instruction.operands[0].value()))) {
            rewrite_read(builder, coordinates, ValueId(index));
        }
    }
    make_textures(module);
}

}  // namespace sheen::passes
