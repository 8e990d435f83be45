// Common subexpressions, redundant loads and the forwarding of stores, in one walk, since each uncovers the others.
//
// Whatever can run between an instruction and a later one that sees it stands between them in the text, or in a loop
// around the later one. So memory is unchanged if no write has been passed since, where the start of a loop counts as
// all of its writes.

#include <algorithm>
#include <bit>

#include "base/hash.h"
#include "passes/analysis/places.h"
#include "passes/legalize/global_variables.h"
#include "passes/legalize/rewriter.h"
#include "passes/optimize/context.h"

namespace sheen::passes {
namespace {

using ir::BlockId;
using ir::Effect;
using ir::Flag;
using ir::Native;
using ir::TypeKind;
using ir::ValueId;
using spirv::Op;

bool commutes(ir::Opcode opcode) {
    switch (opcode.as_spirv()) {
        case Op::IAdd:
        case Op::FAdd:
        case Op::IMul:
        case Op::FMul:
        case Op::Dot:
        case Op::BitwiseAnd:
        case Op::BitwiseOr:
        case Op::BitwiseXor:
        case Op::LogicalAnd:
        case Op::LogicalOr:
        case Op::LogicalEqual:
        case Op::LogicalNotEqual:
        case Op::IEqual:
        case Op::INotEqual:
        case Op::FOrdEqual:
        case Op::FUnordNotEqual:
            return true;
        default:
            return false;
    }
}

/// Text would need a temporary to share these, and that is no shorter or faster than saying them again.
bool is_free_in_text(const ir::Module& module, ValueId id) {
    const ir::Type& type = module.type_of(id);
    const ir::Opcode opcode = module[id].opcode;
    return type.kind == TypeKind::Pointer || type.is_aggregate() || is_handle(type) || opcode == Op::Load ||
           opcode == Op::CompositeExtract || opcode == Op::VectorShuffle || opcode == Op::CompositeConstruct ||
           opcode == Op::Undef;
}

/// A device may be able to load and store narrower numbers, and yet not to take their vectors apart.
bool can_take_apart(const ir::Type& type) {
    return type.scalar == ScalarKind::Float32 || type.scalar == ScalarKind::Int32 || type.scalar == ScalarKind::Uint32;
}

class ValueReuser : Rewriter {
public:
    ValueReuser(ir::Module& target, OptimizeContext& context)
        : Rewriter(target),
          arena_(context.scratch),
          is_for_text_(context.options.is_for_text),
          effects_(target, arena_),
          leaders_(arena_.make_array<ValueId>(target.value_count())),
          places_(target, effects_.pointers, arena_, leaders_),
          facts_(arena_.make_array<Facts>(target.value_count())),
          buckets_(arena_.make_array<ValueId>(std::bit_ceil(target.value_count() / 2 + 1))),
          is_open_(arena_.make_array<bool>(target.block_count())) {}

    bool run() {
        for (uint32_t index = 0; index < module.function_count(); ++index) {
            const BlockId body = module[ir::FunctionId(index)].body;
            visit_block(body);
            is_open_[body.index()] = false;
        }
        return has_changed_;
    }

private:
    struct Facts {
        uint32_t time = 0;
        ValueId next_in_bucket;
        ValueId latest_copy;  ///< Of a handle that leads others.
        Spaces written;       ///< By a region.
        bool is_surveyed = false;
    };

    /// What a place held after a load or a store.
    struct Content {
        ValueId value;
        BlockId block;
        uint32_t time = 0;
    };

    /// Leaves the block's values visible.
    void visit_block(BlockId block) {
        is_open_[block.index()] = true;
        for (const ValueId id : ir::InstructionsOf(module, block)) {
            facts_[id.index()].time = ++clock_;
            visit(id);
        }
    }

    void visit(ValueId id) {
        const ir::Effects effects = effects_.effects_of(id);
        const ir::Opcode opcode = module[id].opcode;
        if (effects.has_any({Effect::Region, Effect::Terminates})) {
            last_border_ = clock_;
            visit_region(id);
            return;
        }
        if (effects.has_any({Effect::Writes, Effect::Convergent})) {
            note_writes(id, effects);
        }
        if (opcode == Op::Load) {
            visit_load(id);
        } else if (opcode == Op::Store) {
            visit_store(id);
        } else if (is_expression(id, effects)) {
            visit_expression(id, effects);
        }
    }

    void visit_region(ValueId id) {
        const ir::Operands operands = module[id].operands;
        const bool is_loop = module[id].opcode == Native::Loop;
        for (size_t index = 0; index < operands.size(); ++index) {
            if (operands[index].kind != ir::OperandKind::Block) {
                continue;
            }
            if (is_loop && index == ir::LoopCondition) {
                // Shared variables are coherent without saying so, and a loop may wait for one to change.
                places_.touch(written_by_region(id) | Spaces{Space::Workgroup}, ++clock_);
            }
            visit_block(operands[index].block());
            // The header of a `for` has no room for a temporary.
            is_open_[operands[index].word] = is_loop && index < ir::LoopBody && !is_for_text_;
        }
        if (is_loop) {
            is_open_[operands[ir::LoopInit].word] = false;
            is_open_[operands[ir::LoopCondition].word] = false;
        }
    }

    Spaces written_by_region(ValueId region) {
        Facts& facts = facts_[region.index()];
        if (facts.is_surveyed) {
            return facts.written;
        }
        for (const ir::Operand& part : module[region].operands) {
            if (part.kind != ir::OperandKind::Block) {
                continue;
            }
            for (const ValueId id : ir::InstructionsOf(module, part.block())) {
                const bool is_region = ir::effects_of(module[id].opcode).has(Effect::Region);
                facts.written |= is_region ? written_by_region(id) : written_by(id);
            }
        }
        facts.is_surveyed = true;
        return facts.written;
    }

    Spaces written_by(ValueId id) {
        const Footprint footprint = effects_.footprint_of(id);
        Spaces spaces = footprint.writes;
        if (footprint.writes_operands) {
            visit_pointer_operands(module, id, [&](ValueId pointer) {
                const Origin origin = effects_.pointers.origin_of(pointer);
                spaces |= origin.is_traced ? Spaces{origin.space} : writable_spaces;
            });
        }
        return spaces & writable_spaces;
    }

    void note_writes(ValueId id, ir::Effects effects) {
        const Footprint footprint = effects_.footprint_of(id);
        places_.touch(footprint.writes, clock_);
        if (footprint.writes_operands) {
            visit_pointer_operands(module, id, [&](ValueId pointer) { places_.touch_operand(id, pointer, clock_); });
        }
        // After a demotion or a trace, other invocations may be active. After a write to shared memory, an operation of
        // the subgroup may be there to order it.
        const bool is_shared = places_.last_touch(Space::Workgroup) == clock_;
        if (effects.has(Effect::Writes) && (effects.has(Effect::Convergent) || is_shared)) {
            last_meeting_ = clock_;
        }
    }

    bool is_expression(ValueId id, ir::Effects effects) const {
        const ir::Instruction& instruction = module[id];
        const Native native = instruction.opcode.as_native();
        if (!instruction.type || (native != Native::None && native != Native::Call && native < Native::Construct)) {
            return false;
        }
        return !effects.has(Effect::Writes) && (!effects.has(Effect::Reads) || instruction.opcode == Op::ImageRead) &&
               types[instruction.type].kind != TypeKind::Void && !effects_.pointers.is_decorated_inline(id);
    }

    ir::Operand leader_of(ir::Operand operand) const {
        return operand.is_value() && leaders_[operand.word] ? ir::Operand(leaders_[operand.word]) : operand;
    }

    uint64_t hash_of(const ir::Instruction& instruction) const {
        uint64_t hash = mix_hash(instruction.opcode.code(), uint64_t{instruction.type.index()} << 32U);
        if (commutes(instruction.opcode)) {
            const uint64_t left = leader_of(instruction.operands[0]).word;
            const uint64_t right = leader_of(instruction.operands[1]).word;
            return mix_hash(mix_hash(hash, std::min(left, right)), std::max(left, right));
        }
        for (const ir::Operand& operand : instruction.operands) {
            hash = mix_hash(hash, leader_of(operand).word);
        }
        return hash;
    }

    bool is_same(const ir::Instruction& one, const ir::Instruction& other) const {
        if (one.opcode != other.opcode || one.type != other.type || one.flags != other.flags) {
            return false;
        }
        const auto is_equal = [&](ir::Operand left, ir::Operand right) {
            return leader_of(left) == leader_of(right);
        };
        return std::ranges::equal(one.operands, other.operands, is_equal) ||
               (commutes(one.opcode) && is_equal(one.operands[0], other.operands[1]) &&
                is_equal(one.operands[1], other.operands[0]));
    }

    /// The table holds one instruction for each expression: the last that could not be replaced.
    void visit_expression(ValueId id, ir::Effects effects) {
        ValueId* link = &buckets_[hash_of(module[id]) & (buckets_.size() - 1)];
        while (*link && !is_same(module[*link], module[id])) {
            link = &facts_[link->index()].next_in_bucket;
        }
        const ValueId known = *link;
        if (known && is_available(known, effects)) {
            reuse(id, known);
            return;
        }
        facts_[id.index()].next_in_bucket = known ? facts_[known.index()].next_in_bucket : ValueId();
        *link = id;
    }

    bool is_available(ValueId known, ir::Effects effects) const {
        const uint32_t time = facts_[known.index()].time;
        if (effects.has(Effect::Convergent) && time <= std::max(last_border_, last_meeting_)) {
            return false;
        }
        if (effects.has(Effect::Reads) && time <= places_.last_touch(Space::Buffer)) {
            return false;
        }
        return is_open_[module[known].block.index()];
    }

    void reuse(ValueId id, ValueId known) {
        leaders_[id.index()] = leader_of(known).value();
        if (is_for_text_ && !module.is_constant(known) && is_free_in_text(module, id)) {
            return;
        }
        if (is_handle(module.type_of(id))) {
            // SPIR-V wants an image or a sampler loaded and combined in the block that uses it.
            ValueId& copy = facts_[known.index()].latest_copy;
            known = copy ? copy : known;
            if (facts_[known.index()].time <= last_border_) {
                copy = id;
                return;
            }
        }
        module.replace(id, known);
        has_changed_ = true;
    }

    /// Null if the access must stay as it is, and tells nothing of later ones.
    Place* plain_place(ValueId access) {
        const bool is_plain = !effects_.pointers.is_ordered(access) && !effects_.pointers.is_decorated_inline(access);
        return is_plain ? places_.find(operand(access, 0)) : nullptr;
    }

    void remember(const Place& place, ValueId value, ValueId access) {
        while (contents_.size() <= place.number) {
            contents_.push_back(arena_, {});
        }
        contents_[place.number] = {value, module[access].block, clock_};
    }

    /// What `holder` was last seen to hold, if `place` in it has not changed since and `load` may be given that.
    ValueId recall(const Place& holder, const Place& place, ValueId load) const {
        const Content content = holder.number < contents_.size() ? contents_[holder.number] : Content();
        if (!content.value || !is_open_[content.block.index()] || Places::last_touch(place) > content.time) {
            return {};
        }
        const ir::Flags wanted = module[load].flags;
        const ir::Flags given = module[content.value].flags;
        const bool loses_mark = (wanted - given).has(Flag::NonUniform) || (given - wanted).has(Flag::Relaxed);
        return loses_mark ? ValueId() : content.value;
    }

    void visit_load(ValueId id) {
        const Place* place = plain_place(id);
        if (place == nullptr) {
            return;
        }
        if (const ValueId known = recall(*place, *place, id)) {
            reuse(id, known);
            return;
        }
        const ValueId whole = place->is_fixed && !is_for_text_ ? recall(*place->whole, *place, id) : ValueId();
        if (whole && has_part(module.type_of(whole), place->key)) {
            become(id, Op::CompositeExtract, {whole, ir::literal(place->key)});
            has_changed_ = true;
            visit_expression(id, {});
        }
        remember(*place, skip_aliases(module, id), id);
    }

    static bool has_part(const ir::Type& type, uint32_t index) {
        return (type.kind == TypeKind::Vector || type.kind == TypeKind::Matrix) && can_take_apart(type) &&
               index < type.count;
    }

    /// A store to a buffer may be dropped, in a helper invocation or beyond the buffer's end, so it is not forwarded.
    void visit_store(ValueId id) {
        const Place* place = plain_place(id);
        const Space space = effects_.pointers.origin_of(operand(id, 0)).space;
        if (place != nullptr && space != Space::Buffer && space != Space::Restricted) {
            remember(*place, skip_aliases(module, operand(id, 1)), id);
        }
    }

    Arena& arena_;
    bool is_for_text_;
    EffectAnalysis effects_;
    std::span<ValueId> leaders_;  ///< By value: the first that is known to be equal, whether or not it took its place.
    Places places_;
    std::span<Facts> facts_;  ///< By value.
    std::span<ValueId> buckets_;
    std::span<bool> is_open_;        ///< By block: its values may be reused.
    ArenaVector<Content> contents_;  ///< By place.
    uint32_t clock_ = 0;
    uint32_t last_border_ = 0;   ///< When control last branched or joined.
    uint32_t last_meeting_ = 0;  ///< When something happened that convergent operations may not be merged across.
    bool has_changed_ = false;
};

}  // namespace

bool reuse_values(ir::Module& module, OptimizeContext& context) {
    return ValueReuser(module, context).run();
}

}  // namespace sheen::passes
