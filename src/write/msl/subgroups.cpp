// The operations of a subgroup that Metal has no function for. A SIMD group has at most 64 lanes.

#include <algorithm>

#include "passes/legalize/global_variables.h"
#include "passes/legalize/rewriter.h"
#include "write/msl/emitter.h"

namespace sheen::write::msl {
namespace {

using ir::ValueId;
using spirv::BuiltIn;
using spirv::GroupOperation;
using spirv::Op;

constexpr std::string_view first_lanes = R"(static uint4 glsl_firstLanes(uint4 ballot, uint count) {
    return uint4(extract_bits(ballot.x, 0u, min(count, 32u)), extract_bits(ballot.y, 0u, max(count, 32u) - 32u), 0u, 0u);
}
)";

/// It asks each lane in turn: exchanges in pairs would lose what an inactive lane should pass on.
constexpr const char* cluster_reduction = R"(static $T $N($T value, uint size, uint lane) {{
    uint2 active = as_type<uint2>(simd_vote::vote_t(simd_ballot(true)));
    $T result = value;
    bool is_first = true;
    for (uint place = 0u; place < size; place++) {{
        uint other = lane / size * size + place;
        $T part = simd_shuffle(value, ushort(other));
        if (extract_bits(active[other / 32u], other % 32u, 1u) != 0u) {{
            result = is_first ? part : $T({});
            is_first = false;
        }}
    }}
    return result;
}}
)";

struct Combination {
    Op last;  ///< Of the opcodes that it serves.
    FixedText<12> name;
    FixedText<17> text;
};

constexpr Combination combinations[] = {
    {Op::GroupNonUniformFAdd, "clusteredAdd", "result + part"},
    {Op::GroupNonUniformFMul, "clusteredMul", "result * part"},
    {Op::GroupNonUniformFMin, "clusteredMin", "min(result, part)"},
    {Op::GroupNonUniformFMax, "clusteredMax", "max(result, part)"},
    {Op::GroupNonUniformBitwiseAnd, "clusteredAnd", "result & part"},
    {Op::GroupNonUniformBitwiseOr, "clusteredOr", "result | part"},
    {Op::GroupNonUniformBitwiseXor, "clusteredXor", "result ^ part"},
};

bool is_clustered(const ir::Instruction& instruction) {
    const Op op = instruction.opcode.as_spirv();
    return op >= Op::GroupNonUniformIAdd && op <= Op::GroupNonUniformBitwiseXor &&
           instruction.operands[1] == ir::literal(GroupOperation::ClusteredReduce);
}

class SubgroupExpander : passes::Rewriter {
public:
    explicit SubgroupExpander(Emitter& emitter) : Rewriter(emitter.module), emitter_(emitter) {}

    void expand(ValueId id) {
        go_before(id);
        switch (const Op op = module[id].opcode.as_spirv()) {
            case Op::GroupNonUniformAllEqual:
                return compare_with_first(id);
            case Op::GroupNonUniformBallot:
                return clear_spare_bits(id);
            case Op::GroupNonUniformInverseBallot:
                return test_bit(id, own_lane());
            case Op::GroupNonUniformBallotBitExtract:
                return test_bit(id, convert(operand(id, 2), ScalarKind::Uint32));
            case Op::GroupNonUniformBallotBitCount:
                return count_bits(id);
            case Op::GroupNonUniformBallotFindLSB:
            case Op::GroupNonUniformBallotFindMSB:
                return find_bit(id, op == Op::GroupNonUniformBallotFindMSB);
            default:
                return is_clustered(module[id]) ? pass_lane(id) : void();
        }
    }

private:
    ValueId own_lane() {
        return own_lane_.load(*this, number_);
    }

    ValueId lane_count() {
        return lane_count_.load(*this, number_);
    }

    ValueId keep_lanes(ValueId ballot, ValueId count) {
        emitter_.add_helper(first_lanes);
        return emit(ir::Native::Spelled, type_of(ballot), {ballot, count, module.add_text("glsl_firstLanes($, $)")});
    }

    void give_number(ValueId id, std::initializer_list<ir::Operand> pattern) {
        module.replace(id, convert(emit(ir::Native::Spelled, number_, pattern), module.type_of(id).scalar));
    }

    void compare_with_first(ValueId id) {
        const bool is_truth = module.type_of(operand(id, 1)).scalar == ScalarKind::Bool;
        const ValueId value = is_truth ? convert(operand(id, 1), ScalarKind::Uint32) : operand(id, 1);
        const ValueId first = emit(Op::GroupNonUniformBroadcastFirst, type_of(value), {operand(id, 0), value});
        become(id, Op::GroupNonUniformAll, {operand(id, 0), equal(value, first)});
    }

    /// Metal leaves the bits beyond the last lane undefined. A vertex function cannot ask which those are.
    void clear_spare_bits(ValueId id) {
        if (emitter_.stage() != spirv::ExecutionModel::Vertex) {
            const ValueId ballot = emit(Op::GroupNonUniformBallot, type_of(id), module[id].operands);
            module.replace(id, keep_lanes(ballot, lane_count()));
        }
    }

    void test_bit(ValueId id, ValueId lane) {
        become(id, ir::Native::Spelled,
               {operand(id, 1), lane, lane, module.add_text("(extract_bits($[$ / 32u], $ % 32u, 1u) != 0u)")});
    }

    void count_bits(ValueId id) {
        const auto scan = static_cast<GroupOperation>(module[id].operands[1].word);
        ValueId count = scan == GroupOperation::Reduce ? lane_count() : own_lane();
        if (scan == GroupOperation::InclusiveScan) {
            count = emit(Op::IAdd, number_, {count, uint_constant(1)});
        }
        const ValueId bits = keep_lanes(operand(id, 2), count);
        give_number(id, {bits, bits, module.add_text("(popcount($.x) + popcount($.y))")});
    }

    void find_bit(ValueId id, bool is_highest) {
        const ValueId bits = keep_lanes(operand(id, 1), lane_count());
        give_number(id, {bits, bits, bits,
                         module.add_text(is_highest ? "($.y != 0u ? 63u - clz($.y) : 31u - clz($.x))"
                                                    : "($.x != 0u ? ctz($.x) : 32u + ctz($.y))")});
    }

    /// `spell_clustered` finds it after the size.
    void pass_lane(ValueId id) {
        const ir::Operands given = module[id].operands;
        become(id, module[id].opcode, {given[0], given[1], given[2], given[3], own_lane()});
    }

    Emitter& emitter_;
    passes::NeededInput own_lane_{BuiltIn::SubgroupLocalInvocationId, "gl_SubgroupInvocationID"};
    passes::NeededInput lane_count_{BuiltIn::SubgroupSize, "gl_SubgroupSize"};
    ir::TypeId number_ = types.numeric(ScalarKind::Uint32);
};

}  // namespace

void expand_subgroups(Emitter& emitter) {
    const ir::Module& module = emitter.module;
    bool has_any = false;
    for (auto code = static_cast<unsigned>(Op::GroupNonUniformAllEqual);
         code <= static_cast<unsigned>(Op::GroupNonUniformBitwiseXor); ++code) {
        has_any |= module.may_have({static_cast<Op>(code)});
    }
    if (!has_any) {
        return;
    }
    const uint32_t count = module.value_count();
    SubgroupExpander expander(emitter);
    for (uint32_t index = 0; index < count; ++index) {
        if (module[ValueId(index)].block && text::is_group_call(module[ValueId(index)].opcode)) {
            expander.expand(ValueId(index));
        }
    }
}

bool spell_clustered(text::Speller& speller, ValueId id) {
    ir::Instruction& instruction = speller.module[id];
    const Op op = instruction.opcode.as_spirv();
    const ScalarKind kind = speller.module.type_of(id).scalar;
    // The product of two `ushort`s could overflow as an `int`.
    if (!is_clustered(instruction) || bit_width(kind) == 64 ||
        (op == Op::GroupNonUniformIMul && kind == ScalarKind::Uint16)) {
        return false;
    }
    instruction.operands = instruction.operands.subspan(2);
    const Combination& combination = *std::ranges::lower_bound(combinations, op, {}, &Combination::last);
    speller.spell_helper(id, combination.name.view(),
                         diag::format_text(speller.emitter.arena, cluster_reduction, combination.text.view()));
    return true;
}

}  // namespace sheen::write::msl
