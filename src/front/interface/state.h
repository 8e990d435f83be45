#pragma once

#include <cstdint>

#include "base/arena_vector.h"
#include "base/interner.h"
#include "front/check/context.h"
#include "front/interface/instances.h"
#include "front/interface/layout_qualifiers.h"
#include "front/interface/ranges.h"

namespace sheen::front {

struct BuiltinState;
struct RayData;

/// The inputs, or the outputs, that have one element for each vertex, or for each primitive of a mesh.
struct PerVertexArrays {
    OptionalNumber length;  ///< From the stage's layout.
    Span layout_span;
    const Variable* first_sized = nullptr;
    ArenaVector<Variable*> waiting;  ///< Declared before the layout.
};

/// `gl_PerVertex` as an input or as an output, or a mesh shader's counterpart.
struct BuiltinBlock {
    Variable* variable = nullptr;
    Span redeclaration;
};

/// A uniform, buffer, shared or push constant block.
struct MemoryBlock {
    Struct* block;
    bool honors_align;  ///< Under SPIR-V's rules, only one that does not inherit its packing does.
    bool is_placed = false;
};

struct BuiltinUse {
    const Qualifiers* qualifiers;  ///< Those of the variable or the member, which identify it.
    Span span;
};

struct FeedbackBuffer {
    OptionalNumber stride;
    Span stride_span;
    uint64_t end = 0;                  ///< Of the captured outputs.
    const Identifier* last = nullptr;  ///< The output that ends there.
    uint32_t alignment = 4;
};

/// What the declarations so far have established.
struct InterfaceState {
    struct LatestLayout {
        Location start = 0;
        LayoutPlace place = LayoutPlace::PlainGlobal;
        LayoutSettings settings;
    };

    struct BlockDefaults {
        Packing packing;
        MatrixOrder matrix_order;
    };

    LatestLayout latest_layout;
    LayoutSettings stage_settings;
    BlockDefaults uniform_defaults = {Packing::Std140, MatrixOrder::ColumnMajor};
    BlockDefaults buffer_defaults = {Packing::Std430, MatrixOrder::ColumnMajor};
    BlockDefaults shared_defaults = buffer_defaults;
    uint32_t default_stream = 0;
    uint32_t default_feedback_buffer = 0;

    // Placed at the end, when every array has its length. A declaration that was refused is left out.
    ArenaVector<Variable*> varyings;
    ArenaVector<MemoryBlock> memory_blocks;
    ArenaVector<Variable*> feedback_outputs;
    ArenaVector<Variable*> located_uniforms;

    NameMap<EnumSet<Storage>> block_names;
    const Variable* push_constants = nullptr;
    const Variable* shader_record = nullptr;
    RayData* ray_data = nullptr;  ///< Made when the first is declared.
    PerVertexArrays vertex_inputs;
    PerVertexArrays vertex_outputs;
    PerVertexArrays primitive_outputs;
    const Variable* task_payload = nullptr;
    ArenaVector<const Expression*> nested_launches;  ///< Calls of `EmitMeshTasksEXT` not known to be statements.
    ArenaVector<FeedbackBuffer> feedback_buffers;
    ArenaVector<uint64_t> atomic_counter_offsets;  ///< The next one of each binding.
    Location latest_counter_offset = 0;            ///< The `offset` qualifier that was last applied to one.
    Ranges atomic_counters;
    Ranges constant_ids;
    Ranges block_bindings;  ///< Kept only for SkSL.

    BuiltinBlock builtin_inputs;
    BuiltinBlock builtin_outputs;
    BuiltinBlock builtin_primitives;
    ArenaVector<BuiltinUse> builtin_uses;  ///< The first of each.
    BuiltinState* builtin_state = nullptr;
    const Variable* workgroup_size = nullptr;
    Span frag_coord_redeclaration;
    Span frag_depth_redeclaration;
    Span frag_depth_write;
    Span interlock_begin;
    Span interlock_end;
    Span workgroup_derivative;  ///< The first call that takes a derivative outside a fragment shader.
    const Variable* first_color_written = nullptr;
    bool has_mixed_color_outputs = false;
};

/// Whether `gate` is open without an extension, so that there is nothing to say and no message need be prepared.
inline bool is_plainly_open(const Context& context, const Gate& gate) {
    return context.allows(gate) && gate.is_core_in(context.language);
}

}  // namespace sheen::front
