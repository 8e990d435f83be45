// WGSL's built-in functions.

#include <algorithm>

#include "base/fixed_text.h"
#include "passes/analysis/walk.h"
#include "passes/legalize/fit_buffers.h"
#include "passes/legalize/global_variables.h"
#include "write/text/expressions.h"
#include "write/text/operators.h"
#include "write/wgsl/doubtful_constants.h"
#include "write/wgsl/emitter.h"

namespace sheen::write::wgsl {
namespace {

using Glsl = spirv::GlslStd450;
using ir::ValueId;
using spirv::Op;
using text::Atomic;
using text::Pattern;

constexpr std::string_view float_modulo = "fn $N(x: $T, y: $T) -> $T {\n    return x - y * floor(x / y);\n}\n";
constexpr std::string_view integer_modulo = R"(fn $N(x: $T, y: $T) -> $T {
    let rest = x % y;
    return select(rest, rest + y, (rest != $T(0)) & ((rest ^ y) < $T(0)));
}
)";

/// WGSL's own may fail without cause.
constexpr const char* compare_exchange = R"(fn {}(place: ptr<{}>, expected: {}, value: {}) -> {} {{
    loop {{
        let result = atomicCompareExchangeWeak(place, expected, value);
        if (result.exchanged || result.old_value != expected) {{
            return result.old_value;
        }}
    }}
}}
)";

/// By `Atomic::Kind`.
constexpr FixedText<8> atomic_names[] = {"Load", "Store", "Exchange", "",   "Add", "Sub",
                                         "Min",  "Max",   "And",      "Or", "Xor"};
constexpr text::GroupTemplates group_templates = {
    .sums = {"subgroupInclusiveAdd", "subgroupExclusiveAdd"},
    .products = {"subgroupInclusiveMul", "subgroupExclusiveMul"},
    .quad_swaps = {"quadSwapX", "quadSwapY", "quadSwapDiagonal"},
};

std::string_view template_of(Glsl function) {
    switch (function) {
        case Glsl::RoundEven:
            return "round";
        case Glsl::InverseSqrt:
            return "inverseSqrt";
        case Glsl::FaceForward:
            return "faceForward";
        case Glsl::FindILsb:
            return "$T(firstTrailingBit($0))";
        case Glsl::FindSMsb:
            return "firstLeadingBit";
        case Glsl::FindUMsb:
            return "$T(firstLeadingBit($0))";
        case Glsl::PackSnorm4x8:
            return "pack4x8snorm";
        case Glsl::PackUnorm4x8:
            return "pack4x8unorm";
        case Glsl::PackSnorm2x16:
            return "pack2x16snorm";
        case Glsl::PackUnorm2x16:
            return "pack2x16unorm";
        case Glsl::PackHalf2x16:
            return "pack2x16float";
        case Glsl::UnpackSnorm4x8:
            return "unpack4x8snorm";
        case Glsl::UnpackUnorm4x8:
            return "unpack4x8unorm";
        case Glsl::UnpackSnorm2x16:
            return "unpack2x16snorm";
        case Glsl::UnpackUnorm2x16:
            return "unpack2x16unorm";
        case Glsl::UnpackHalf2x16:
            return "unpack2x16float";
        default:
            return {};
    }
}

std::string_view derivative_name(Op op) {
    switch (op) {
        case Op::DPdx:
            return "dpdx";
        case Op::DPdy:
            return "dpdy";
        case Op::Fwidth:
            return "fwidth";
        case Op::DPdxFine:
            return "dpdxFine";
        case Op::DPdyFine:
            return "dpdyFine";
        case Op::FwidthFine:
            return "fwidthFine";
        case Op::DPdxCoarse:
            return "dpdxCoarse";
        case Op::DPdyCoarse:
            return "dpdyCoarse";
        case Op::FwidthCoarse:
            return "fwidthCoarse";
        default:
            return {};
    }
}

std::string_view template_of(Op op) {
    switch (op) {
        case Op::BitCount:
            return "$T(countOneBits($0))";
        case Op::BitReverse:
            return "reverseBits";
        case Op::BitFieldInsert:
            return "insertBits($0, $1, u32($2), u32($3))";
        case Op::BitFieldSExtract:
        case Op::BitFieldUExtract:
            return "extractBits($0, u32($1), u32($2))";
        case Op::IsNan:
            return "((bitcast<$U>($F($0)) & $U(0x7FFFFFFF)) > $U(0x7F800000))";
        case Op::IsInf:
            return "((bitcast<$U>($F($0)) & $U(0x7FFFFFFF)) == $U(0x7F800000))";
        case Op::QuantizeToF16:
            return "quantizeToF16";
        default:
            return {};
    }
}

std::string_view reduction_template(Op op) {
    switch (op) {
        case Op::GroupNonUniformElect:
            return "subgroupElect()";
        case Op::GroupNonUniformAll:
            return "subgroupAll";
        case Op::GroupNonUniformAny:
            return "subgroupAny";
        case Op::GroupNonUniformBroadcastFirst:
            return "subgroupBroadcastFirst";
        case Op::GroupNonUniformBallot:
            return "subgroupBallot";
        case Op::GroupNonUniformBroadcast:
        case Op::GroupNonUniformShuffle:
            return "subgroupShuffle";
        case Op::GroupNonUniformShuffleXor:
            return "subgroupShuffleXor($0, u32($1))";
        case Op::GroupNonUniformShuffleUp:
            return "subgroupShuffleUp($0, u32($1))";
        case Op::GroupNonUniformShuffleDown:
            return "subgroupShuffleDown($0, u32($1))";
        case Op::GroupNonUniformQuadBroadcast:
            return "quadBroadcast";
        case Op::GroupNonUniformIAdd:
        case Op::GroupNonUniformFAdd:
            return "subgroupAdd";
        case Op::GroupNonUniformIMul:
        case Op::GroupNonUniformFMul:
            return "subgroupMul";
        case Op::GroupNonUniformSMin:
        case Op::GroupNonUniformUMin:
        case Op::GroupNonUniformFMin:
            return "subgroupMin";
        case Op::GroupNonUniformSMax:
        case Op::GroupNonUniformUMax:
        case Op::GroupNonUniformFMax:
            return "subgroupMax";
        case Op::GroupNonUniformBitwiseAnd:
            return "subgroupAnd";
        case Op::GroupNonUniformBitwiseOr:
            return "subgroupOr";
        case Op::GroupNonUniformBitwiseXor:
            return "subgroupXor";
        default:
            return {};
    }
}

class Speller final : public text::Speller {
public:
    explicit Speller(Emitter& own) : text::Speller(own), own_(own) {}

private:
    bool visit(ValueId id) override {
        const ir::Opcode opcode = module[id].opcode;
        const Op op = opcode.as_spirv();
        check_writing(id);
        if (text::is_lookup(module, id) || text::is_image_query(opcode)) {
            if (const std::optional<text::Lookup> lookup = text::read_lookup(*this, id, own_.samplings)) {
                note_derivatives(lookup->access.action == text::ImageAction::Sample && !lookup->options.lod &&
                                 !lookup->options.dx);
                spell_lookup(*this, id, *lookup);
            }
        } else if (passes::is_atomic_operation(opcode)) {
            spell_atomic(id);
        } else if (op == Op::ControlBarrier || op == Op::MemoryBarrier) {
            spell_barrier(id);
        } else if (text::is_group_call(opcode)) {
            hold_doubtful_constants(*this, id);
            spell_group_call(id);
        } else if (try_spell(id, derivative_name(op))) {
            note_derivatives(true);
        } else {
            hold_doubtful_constants(*this, id);
            return own_.spell_exit(*this, id) || (opcode.is_glsl() ? spell_extended(id) : spell_other(id));
        }
        return true;
    }

    void note_derivatives(bool takes_any) {
        if (takes_any) {
            own_.directives.add(Directive::Derivatives);
        }
    }

    void check_writing(ValueId id) {
        const ir::Opcode opcode = module[id].opcode;
        const bool reaches_buffer = (opcode == Op::Store || passes::is_atomic_operation(opcode)) &&
                                    module.type_of(operand(id, 0)).storage == spirv::StorageClass::StorageBuffer;
        if (own_.stage() == spirv::ExecutionModel::Vertex && (reaches_buffer || opcode == Op::ImageWrite)) {
            own_.refuse("writes to memory in a vertex shader");
        }
    }

    bool spell_extended(ValueId id) {
        const Glsl extended = module[id].opcode.as_glsl();
        if (extended >= Glsl::InterpolateAtCentroid && extended <= Glsl::InterpolateAtOffset) {
            own_.refuse("the functions 'interpolateAt...'");
            return true;
        }
        return try_spell(id, template_of(extended));
    }

    bool spell_other(ValueId id) {
        switch (module[id].opcode.as_spirv()) {
            case Op::FMod:
            case Op::SMod:
                spell_helper(id, "mod", module[id].opcode == Op::FMod ? float_modulo : integer_modulo);
                return true;
            case Op::SNegate:
                return is_unsigned_integer(module.type_of(id).scalar) && try_spell(id, "($T(0) - $0)");
            case Op::Bitcast:
                return !text::converted_value(own_, id) && try_spell(id, "bitcast<$T>($0)");
            case Op::ArrayLength:
                spell(id, pattern() << "arrayLength(&"
                                    << access(operand(id, 0), uint_constant(module[id].operands[1].word)) << ")");
                return true;
            case Op::ShiftLeftLogical:
                // A shift of overrides must lose no bit, but their product may.
                text::convert_distance(*this, id, ScalarKind::Uint32);
                return !is_global() || try_spell(id, "$T($U($0) * ($U(1) << $1))");
            case Op::DemoteToHelperInvocation:
                spell(id, pattern() << "discard");
                return true;
            case Op::ImageTexelPointer:
                own_.refuse("atomic operations on images");
                return true;
            default:
                return text::convert_distance(*this, id, ScalarKind::Uint32) ||
                       try_spell(id, template_of(module[id].opcode.as_spirv()));
        }
    }

    std::string_view add_exchange_helper(const Atomic& atomic) {
        const bool is_shared = module.type_of(atomic.pointer).storage == spirv::StorageClass::Workgroup;
        const std::string_view type = own_.numeric_name(atomic.scalar, 1, 1);
        const std::string_view space = is_shared ? "workgroup" : "storage";
        const std::string_view name = join(own_.arena, {text::helper_prefix, "atomicCompSwap_", space, "_", type});
        const std::string_view place = join(own_.arena, {space, ", atomic<", type, is_shared ? ">" : ">, read_write"});
        own_.add_helper(diag::format_text(own_.arena, compare_exchange, name, place, type, type, type));
        own_.directives.add(Directive::PointerParameters);
        return name;
    }

    void spell_atomic(ValueId id) {
        if (module[operand(id, 0)].opcode == ir::Native::Spelled ||
            module[operand(id, 0)].opcode == Op::ImageTexelPointer) {
            return;
        }
        const Atomic atomic = text::read_atomic(*this, id);
        if (atomic.scalar != types[passes::pointee_of(module, atomic.pointer)].scalar) {
            own_.refuse("an atomic minimum or maximum of another sign than its memory has");
        }
        Pattern call = pattern();
        if (atomic.comparator) {
            call << add_exchange_helper(atomic);
        } else {
            call << "atomic" << atomic_names[static_cast<size_t>(atomic.kind)].view();
        }
        spell(id, (call << "(&" << atomic.pointer).then(atomic.comparator).then(atomic.value) << ")");
    }

    void spell_barrier(ValueId id) {
        const text::Barrier barrier = text::read_barrier(*this, id);
        if (!barrier.waits || barrier.is_of_subgroup) {
            own_.refuse("memory barriers without 'barrier()' beside them, and barriers of subgroups");
        }
        if (barrier.orders_buffers) {
            add_statement(pattern() << "storageBarrier()");
        }
        if (barrier.orders_images) {
            add_statement(pattern() << "textureBarrier()");
        }
        spell(id, pattern() << "workgroupBarrier()");
    }

    void spell_group_call(ValueId id) {
        const Op op = module[id].opcode.as_spirv();
        const text::GroupCall call = text::read_group_call(*this, id, reduction_template(op), group_templates);
        const bool moves_bools = module.type_of(id).scalar == ScalarKind::Bool && op > Op::GroupNonUniformAny;
        const bool has_variable_lane = op == Op::GroupNonUniformQuadBroadcast && !module.is_constant(operand(id, 2));
        own_.directives.add(Directive::Subgroups);
        if (own_.stage() == spirv::ExecutionModel::Vertex) {
            own_.refuse("subgroups in a vertex shader");
        } else if (call.text.empty() || moves_bools || has_variable_lane) {
            own_.refuse(diag::format_text(own_.arena, "this form of '{}'", ir::name_of(op)));
        } else {
            spell(id, call.text, call.arguments);
        }
    }

    Emitter& own_;
};

}  // namespace

void spell_operations(Emitter& emitter) {
    Speller(emitter).run();
}

}  // namespace sheen::write::wgsl
