#include "lower/sparse_access.h"

#include <cassert>

namespace sheen::lower {
namespace {

using spirv::Op;

Op sparse_twin(Op opcode) {
    switch (opcode) {
        case Op::ImageSampleImplicitLod:
            return Op::ImageSparseSampleImplicitLod;
        case Op::ImageSampleExplicitLod:
            return Op::ImageSparseSampleExplicitLod;
        case Op::ImageSampleDrefImplicitLod:
            return Op::ImageSparseSampleDrefImplicitLod;
        case Op::ImageSampleDrefExplicitLod:
            return Op::ImageSparseSampleDrefExplicitLod;
        case Op::ImageFetch:
            return Op::ImageSparseFetch;
        case Op::ImageGather:
            return Op::ImageSparseGather;
        case Op::ImageDrefGather:
            return Op::ImageSparseDrefGather;
        default:
            assert(opcode == Op::ImageRead);
            return Op::ImageSparseRead;
    }
}

}  // namespace

SparseTexel lower_sparse_texel(Context& context, const front::BuiltinCallExpression& call, size_t position) {
    return {lower_place(context, *call.arguments[position]), lower_type(context, call.parameter_types[position])};
}

ir::ValueId emit_sparse_access(Context& context, Op opcode, ir::Operands operands, const SparseTexel& texel) {
    ir::Builder& builder = context.builder;
    const ir::TypeId type = builder.pair_type(context.types.numeric(ScalarKind::Int32), texel.type);
    const ir::ValueId pair = builder.emit(sparse_twin(opcode), type, operands);
    store(context, texel.place, builder.extract(pair, 1));
    return builder.extract(pair, 0);
}

}  // namespace sheen::lower
