#pragma once

#include <cstdint>
#include <span>

#include "base/arena.h"
#include "base/arena_vector.h"
#include "diag/diagnostics.h"
#include "front/interface/block_layout.h"
#include "front/tree/unit.h"
#include "ir/builder.h"
#include "lower/memo.h"

// What the parts of lowering share. Instructions and constants are made with `Context::builder`; a capability that
// no opcode or type implies is asked for with `Context::module.require`.

namespace sheen::lower {

struct StructVariant;
struct FunctionInstance;

/// The regions that `break` and `continue` leave.
struct JumpTargets {
    ir::ValueId breakable;
    ir::ValueId loop;
    bool* is_broken = nullptr;     ///< Set by a `break` that can run.
    bool* is_continued = nullptr;  ///< Set by a `continue` that can run.
};

/// See lower/effects.h.
struct EffectState {
    bool can_query_textures = true;
    bool is_mirrored = false;
    std::span<ir::FunctionId> evals;  ///< By the `Variable::index` of the child.
    ir::FunctionId to_linear;
    ir::FunctionId from_linear;
};

struct Context {
    Context(const front::Unit& source, Arena& scratch, diag::Diagnostics& sink, ir::Module& target);

    const front::Unit& unit;
    Arena& arena;
    diag::Diagnostics& diagnostics;
    ir::Module& module;
    ir::Types& types;
    ir::Builder builder;

    front::BlockLayouts layouts;
    /// By `Variable::index`: a pointer to the variable, or its value if it needs no storage.
    std::span<ir::ValueId> variables;
    std::span<const StructVariant*> structs;  ///< By `Struct::index`.
    std::span<FunctionInstance*> instances;   ///< By `Function::index`.
    ArenaVector<FunctionInstance*> all_instances;
    std::span<ir::TypeId> references;                 ///< By the `Struct::index` of their blocks.
    ArenaVector<const front::Type*> open_references;  ///< Those whose blocks are yet to be lowered.
    ArenaVector<ir::TypeId> inline_types;             ///< By `SpirvType::index`.
    Memo memo;
    ArenaVector<ir::ValueId> tables;    ///< By a constant's id: the variable that holds it, to be indexed.
    ArenaVector<ir::Operand> operands;  ///< A stack, for the lists that are being put together.
    ArenaVector<const front::BinaryExpression*> chain;  ///< A stack, for the chains that are being walked.
    ArenaVector<ir::ValueId> precise_roots;             ///< The variables and values that the source calls `precise`.
    ir::ValueId workgroup_size;                         ///< Only if it is specialized.
    JumpTargets targets;
    const front::Function* function = nullptr;
    bool keeps_scopes = false;
    bool is_for_text = false;
    bool has_non_uniform = false;
    ir::ScopeId scope;
    EffectState effect;
};

/// The memory operands of a load or a store. See lower/memory_operands.h.
struct MemoryOperands {
    /// Of a coherent place, both `MakePointerAvailable` and `MakePointerVisible`: an access takes the one that fits it.
    spirv::MemoryAccess mask = spirv::MemoryAccess::None;
    uint32_t alignment = 0;  ///< In bytes. Unless it is zero, the access is `Aligned`, which `mask` need not say.
    spirv::Scope scope = spirv::Scope::Invocation;  ///< Of a coherent place.

    bool empty() const {
        return mask == spirv::MemoryAccess::None && alignment == 0;
    }
};

/// Something that can be read and perhaps written, with its indices evaluated.
struct Place {
    ir::ValueId pointer;
    const front::Type* type = nullptr;  ///< Of the expression. What `pointer` points to may be laid out otherwise.
    uint8_t component_count = 0;        ///< Not 0 for a swizzle of several components of the vector at `pointer`.
    uint8_t components[4] = {};
    MemoryOperands memory = {};
};

/// The type of an expression's value: no layout, and no format if it is an image. The value of an image has its
/// variable's format, so ask `builder.type_of` for that. An atomic counter is a uint.
ir::TypeId lower_type(Context& context, const front::Type* type);

/// Evaluates an expression. Gives none if it is void, and the loaded handle if it is opaque.
ir::ValueId lower_value(Context& context, const front::Expression& expression);

/// Evaluates the indices of an expression without reading it. What is no l-value is put into a temporary first.
Place lower_place(Context& context, const front::Expression& expression);

/// The pointer to an expression that is no swizzle of several components: for atomics, counters and texel pointers.
ir::ValueId lower_pointer(Context& context, const front::Expression& expression);

/// Reads a place, as a value of `lower_type(place.type)`.
ir::ValueId load(Context& context, const Place& place);

/// Writes a place. A scalar, a vector or a matrix is first converted to the place's kind of component, as the copy out
/// of an `out` parameter needs.
void store(Context& context, const Place& place, ir::ValueId value);

/// Gives a scalar, a vector or a matrix components of another kind.
ir::ValueId convert(Context& context, ir::ValueId value, ScalarKind to);

ir::ValueId lower_constant(Context& context, const front::Type* type, const front::Constant& constant);

}  // namespace sheen::lower
