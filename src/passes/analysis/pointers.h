#pragma once

#include <cstdint>
#include <span>

#include "base/arena.h"
#include "base/enum_set.h"
#include "ir/module.h"

namespace sheen::passes {

/// A kind of memory. Two spaces never overlap.
enum class Space : uint8_t {
    ReadOnly,    ///< Inputs, uniforms, push constants, descriptors, and buffers that are `readonly restrict`.
    Local,       ///< The variables of the function that runs.
    Argument,    ///< The variables of its callers, which its parameters point to.
    Private,     ///< The global variables of one invocation.
    Output,      ///< Shared by the invocations of a tessellation-control or a mesh shader.
    Workgroup,   ///< Also a task's payload.
    Buffer,      ///< Buffers and storage images, by descriptor or by address. Any two may be the same memory.
    Restricted,  ///< Buffers that are `restrict`.
    Other,       ///< The payloads and attributes of rays, and inputs that change while the shader runs.
};

constexpr unsigned space_count = static_cast<unsigned>(Space::Other) + 1;

using Spaces = EnumSet<Space, uint16_t>;

/// What only its own invocation can see.
constexpr Spaces private_spaces = {Space::Local, Space::Argument, Space::Private};

/// What other invocations, other shaders or the pipeline can see or change.
constexpr Spaces shared_spaces = {Space::Output, Space::Workgroup, Space::Buffer, Space::Restricted, Space::Other};

constexpr Spaces writable_spaces = private_spaces | shared_spaces;

/// The memory that a pointer leads into.
struct Origin {
    ir::ValueId root;  ///< A variable, a parameter, or whatever else gives the pointer that access chains start from.
    Space space = Space::Other;
    /// False where the root may point into any writable space, as a choice between pointers may.
    bool is_traced = false;
    bool may_overlap = false;  ///< Another root of its space may be the same memory.
    bool is_ordered = false;   ///< Some of it is volatile or coherent, or may be.
};

/// Finds origins. It stays right while instructions are added and removed.
class PointerAnalysis {
public:
    PointerAnalysis(const ir::Module& module, Arena& arena);

    Origin origin_of(ir::ValueId pointer) const;

    /// Whether an instruction that accesses memory is volatile or coherent, by its operands or by a declaration. Each
    /// such access must happen as it is written.
    bool is_ordered(ir::ValueId access) const;

    /// Whether inline SPIR-V decorates the value, which may mean anything.
    bool is_decorated_inline(ir::ValueId value) const;

private:
    void find_ordered_types();
    Origin classify(ir::ValueId root) const;
    Origin classify_variable(Origin origin) const;
    bool is_image_ordered(ir::ValueId image) const;

    const ir::Module& module_;
    std::span<bool> is_type_ordered_;
    std::span<bool> is_function_body_;  ///< By block.
    std::span<bool> is_decorated_inline_;
    std::span<Origin> origins_;  ///< By root, once it has been asked for.
};

/// Whether its result is its first operand, or points into what that points to.
inline bool derives_pointer(ir::Opcode opcode) {
    return opcode == spirv::Op::AccessChain || opcode == spirv::Op::InBoundsAccessChain ||
           opcode == ir::Native::Alias || opcode == spirv::Op::CopyObject;
}

inline bool is_pointer(const ir::Module& module, ir::Operand operand) {
    return operand.is_value() && module[operand.value()].type &&
           module.type_of(operand.value()).kind == ir::TypeKind::Pointer;
}

/// The value that an `Alias` stands for, or else the value itself.
inline ir::ValueId skip_aliases(const ir::Module& module, ir::ValueId value) {
    while (module[value].opcode == ir::Native::Alias) {
        value = module[value].operands[0].value();
    }
    return value;
}

}  // namespace sheen::passes
