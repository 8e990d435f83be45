#include "passes/legalize/clamp_indices.h"

#include "passes/analysis/walk.h"
#include "passes/legalize/counter_bounds.h"
#include "passes/legalize/global_variables.h"
#include "passes/legalize/pointer_uses.h"

namespace sheen::passes {
namespace {

using ir::TypeId;
using ir::TypeKind;
using ir::ValueId;
using spirv::GlslStd450;
using spirv::Op;

constexpr diag::Error unbounded_index{"unbounded-index",
                                      "this index cannot be clamped, since a shader cannot know the length of {}"};

class Clamper {
public:
    Clamper(ir::Module& module, diag::Diagnostics& diagnostics)
        : module_(module), types_(module.types), diagnostics_(diagnostics), builder_(module) {}

    void run() {
        const uint32_t count = module_.value_count();
        for (uint32_t index = 0; index < count; ++index) {
            const ValueId id(index);
            const ir::Instruction& instruction = module_[id];
            if (!instruction.block) {
                continue;
            }
            if (is_access_chain(instruction.opcode)) {
                build_before(builder_, id);
                clamp_chain(instruction.operands);
            } else if (instruction.opcode == Op::VectorExtractDynamic ||
                       instruction.opcode == Op::VectorInsertDynamic) {
                build_before(builder_, id);
                clamp_below(instruction.operands.back(), module_.type_of(instruction.operands[0].value()).count);
            }
        }
    }

private:
    void clamp_chain(std::span<ir::Operand> operands) {
        TypeId id = pointee_of(module_, operands[0].value());
        for (size_t at = 1; at < operands.size(); ++at) {
            const ir::Type type = types_[id];
            if (type.kind == TypeKind::Struct) {
                id = types_.part(id, static_cast<uint32_t>(module_.scalar(operands[at].value()).bits));
                continue;
            }
            if (type.kind == TypeKind::CooperativeMatrix) {
                const TypeId unsigned_type = types_.numeric(ScalarKind::Uint32);
                clamp_below(operands[at], builder_.emit(Op::CooperativeMatrixLengthKHR, unsigned_type, {id}));
            } else if (type.kind != TypeKind::Array) {
                clamp_below(operands[at], type.count);
            } else if (!type.length) {
                clamp_runtime_index(operands, at);
            } else if (module_.is_constant(type.length)) {
                clamp_below(operands[at], static_cast<uint32_t>(module_.scalar(type.length).bits));
            } else {
                clamp_below(operands[at], type.length);
            }
            id = type.element;
        }
    }

    /// An empty array has no index that is inside it, and gets zero.
    void clamp_runtime_index(std::span<ir::Operand> operands, size_t at) {
        const ir::Operands way = way_to_array(operands.first(at));
        const ValueId base = way[0].value();
        if (way.size() < 2 || module_.type_of(base).is_address()) {
            diagnostics_.report(unbounded_index, builder_.span,
                                module_.type_of(base).is_address() ? "an unsized array behind a reference"
                                                                   : "an unsized array of descriptors");
            return;
        }
        const ValueId block = follow_steps(builder_, base, way.subspan(1, way.size() - 2));
        if (block != base && module_[way[1].value()].flags.has(ir::Flag::NonUniform)) {
            module_[block].flags.add(ir::Flag::NonUniform);
        }
        const TypeId type = types_.numeric(ScalarKind::Uint32);
        const ir::Operand member = ir::literal(module_.scalar(way.back().value()).bits);
        const ValueId length = builder_.emit(Op::ArrayLength, type, {block, member});
        clamp_below(operands[at], builder_.emit(GlslStd450::UMax, type, {length, builder_.one(type)}));
    }

    /// A pointer and the indices that lead from it to an array. In a lifted module an earlier chain may have them.
    ir::Operands way_to_array(ir::Operands way) const {
        while (way.size() == 1 && is_access_chain(module_[way[0].value()].opcode)) {
            way = module_[way[0].value()].operands;
        }
        return way;
    }

    /// GLSL lets nothing but `gl_InvocationID` itself index what a tessellation control shader writes.
    bool is_own_vertex(ValueId index, uint32_t length) const {
        const ir::ExecutionMode* vertices = find_execution_mode(module_, spirv::ExecutionMode::OutputVertices);
        return execution_model_of(module_) == spirv::ExecutionModel::TessellationControl && vertices != nullptr &&
               vertices->operands[0].word <= length && module_[index].opcode == Op::Load &&
               decoration_number(module_, module_[index].operands[0].value(), spirv::Decoration::BuiltIn) ==
                   static_cast<uint32_t>(spirv::BuiltIn::InvocationId);
    }

    bool is_known_below(ValueId index, uint32_t length) {
        if (module_.is_constant(index)) {
            return module_.scalar(index).bits < length;
        }
        if (counter_bounds_.empty()) {
            counter_bounds_ = find_counter_bounds(module_);
        }
        const OptionalNumber bound = counter_bounds_[index.index()];
        return (bound && *bound <= length) || is_own_vertex(index, length);
    }

    void clamp_below(ir::Operand& index, uint32_t length) {
        if (!is_known_below(index.value(), length)) {
            clamp_to(index, builder_.uint_constant(length - 1));
        }
    }

    void clamp_below(ir::Operand& index, ValueId length) {
        const bool is_first = module_.is_constant(index.value()) && module_.scalar(index.value()).bits == 0;
        if (!is_first) {
            const TypeId type = builder_.type_of(length);
            clamp_to(index, builder_.emit(Op::ISub, type, {length, builder_.one(type)}));
        }
    }

    void clamp_to(ir::Operand& index, ValueId last) {
        const bool is_non_uniform = module_[index.value()].flags.has(ir::Flag::NonUniform);
        ScalarKind kind = module_.type_of(index.value()).scalar;
        const bool is_signed = is_signed_integer(kind);
        if (bit_width(kind) < 32) {
            kind = is_signed ? ScalarKind::Int32 : ScalarKind::Uint32;
        }
        const ValueId wide = builder_.convert(index.value(), kind);
        const ValueId most = builder_.convert(last, kind);
        const TypeId type = builder_.type_of(wide);
        const ValueId clamped = is_signed ? builder_.emit(GlslStd450::SClamp, type, {wide, builder_.zero(type), most})
                                          : builder_.emit(GlslStd450::UMin, type, {wide, most});
        if (is_non_uniform) {
            module_[clamped].flags.add(ir::Flag::NonUniform);
        }
        index = clamped;
    }

    ir::Module& module_;
    ir::Types& types_;
    diag::Diagnostics& diagnostics_;
    ir::Builder builder_;
    std::span<const OptionalNumber> counter_bounds_;  ///< Found at the first dynamic index.
};

}  // namespace

void clamp_indices(ir::Module& module, diag::Diagnostics& diagnostics) {
    Clamper(module, diagnostics).run();
}

}  // namespace sheen::passes
