#pragma once

#include <cstdint>
#include <span>

#include "base/arena_vector.h"
#include "sheen/reflection.h"
#include "spirv/binary/outline.h"
#include "spirv/reflect/blocks.h"
#include "spirv/reflect/context.h"
#include "spirv/reflect/effects.h"

namespace sheen::spirv::reflect {

/// Follows pointers and opaque values from where they are used back to the variables that they come from, through
/// access chains, calls, phis and local variables.
///
/// Each mention of such a value either accesses it or passes it on to another value, and then it does whatever is done
/// to that one. The order of instructions plays no part, so each mention is visited at most once for each bit.
class Flow {
public:
    struct Mention {
        uint32_t value = 0;                    ///< The instruction that defines it.
        uint32_t next = 0;                     ///< The next with the same receiver, plus one.
        reflection::Member* member = nullptr;  ///< Narrower than what the value points to.
        AccessBits access = uses;
        bool is_step = false;  ///< The receiver is an access chain, which knows better what member is meant.
    };

    Flow(Context& context, Blocks& blocks);

    /// Says which tree of members stands for a variable's contents.
    void set_contents(const Instruction& variable, reflection::Member& whole);

    /// Appends the function's mentions to `mentions`.
    void add(const FunctionView& function);

    /// Settles the access of each mention, and adds it to the member that it means, but not to that member's kin.
    void solve();

    std::span<const Mention> mentions() const {
        return mentions_.span();
    }

private:
    enum class Kind : uint8_t {
        Plain,
        Handle,   ///< An opaque value, a logical pointer that may lead to a resource, or an aggregate with either.
        Address,  ///< A physical pointer. Its type alone says what it leads to, so it is not followed through memory.
    };

    struct Node {
        reflection::Member* member = nullptr;  ///< What it points into, if that is known.
        uint32_t first_passed = 0;             ///< The first mention that it receives, plus one.
        uint32_t base = 0;                     ///< The start of its access chain, plus one. Zero if it is not one.
        uint8_t dimensions_left = 0;           ///< Of `member`, before an index selects one of its members.
        AccessBits access = 0;
        Kind kind = Kind::Plain;
    };

    Kind kind_of(ResultId id) const;
    Kind classify_type(const Instruction& type) const;
    Node& node_with_member(const Instruction& value);

    void add_instruction(const Instruction& instruction, const Instruction& function);
    void add_chain(const Instruction& chain, size_t first_index);
    void add_array_length(const Instruction& instruction);
    void add_store(ResultId pointer, ResultId value);
    void add_copy(const Instruction& copy);
    void add_call(const Instruction& call);
    void add_operands(const Instruction& instruction);
    void add_operand(const InstructionInfo& info, const Instruction& instruction, size_t at);

    Mention* access(ResultId id, AccessBits bits);
    void pass(ResultId id, uint32_t receiver);
    void link(Mention& mention, uint32_t receiver);
    uint32_t start_of_chain(const Instruction& pointer) const;

    Context& context_;
    const ModuleView& module_;
    Blocks& blocks_;
    std::span<Node> nodes_;  ///< By instruction.
    ArenaVector<Mention> mentions_;
};

void add_access(reflection::Access& access, AccessBits bits);

/// Gives each member what is done to the whole of a parent, and each parent what is done to any of its members.
void spread_access(reflection::Member& whole);

}  // namespace sheen::spirv::reflect
