#pragma once

#include <cassert>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

#include "base/arena.h"
#include "base/enum_set.h"
#include "diag/span.h"
#include "eval/scalar.h"
#include "ir/debug.h"
#include "ir/decoration.h"
#include "ir/ids.h"
#include "ir/intern_table.h"
#include "ir/opcode.h"
#include "ir/types.h"

// The intermediate representation: SPIR-V's types and operations, with structured control flow.
//
// Values. Every instruction is a value, named by its place in one flat vector, and is assigned once. Constants,
// variables and parameters are instructions too. The source's variables stay variables, with loads and stores. A value
// may be used after it in its own block, and in the regions that follow it there.
//
// Blocks. A block is a linked list of instructions. In a function it ends in its only terminator: `Exit`, `Next`,
// `NextIf`, or one of SPIR-V's that leave the function (Return, ReturnValue, Kill, Unreachable and their kin).
//
// Regions. `If`, `Switch`, `Loop` and `Breakable` hold blocks. Nothing is implicit: even the end of an `else` is an
// `Exit` that names its `If`. Values flow along with control, in place of phis: into the `Parameter`s that lead the
// next block, or into the `Result`s that follow the region.
//
//     %7 = If %a                         a && b
//       then: %8 = Load %b; Exit %7, %8
//       else: Exit %7, %a
//     %9: bool = Result
//
// Globals. `Module::globals` holds variables, specialization constants and operations on those constants, each after
// whatever it or its type uses. They are visible everywhere.
//
// The IR does not depend on the version of SPIR-V: a buffer is always in StorageBuffer storage, and `discard` is Kill.

namespace sheen::ir {

/// A `Text` is a place in `Module::texts`. It occurs only in inline SPIR-V, and inside the writers of text.
enum class OperandKind : uint8_t { Value, Literal, Block, Function, Text, Type };

struct Operand {
    uint32_t word = 0;
    OperandKind kind = OperandKind::Literal;

    constexpr Operand() = default;
    // NOLINTBEGIN(google-explicit-constructor): a list of operands is written as a list of ids.
    constexpr Operand(ValueId id) : word(id.index()), kind(OperandKind::Value) {}
    constexpr Operand(BlockId id) : word(id.index()), kind(OperandKind::Block) {}
    constexpr Operand(FunctionId id) : word(id.index()), kind(OperandKind::Function) {}
    constexpr Operand(TypeId id) : word(id.index()), kind(OperandKind::Type) {}
    // NOLINTEND(google-explicit-constructor)

    constexpr bool is_value() const {
        return kind == OperandKind::Value;
    }

    constexpr ValueId value() const {
        assert(kind == OperandKind::Value);
        return ValueId(word);
    }

    constexpr BlockId block() const {
        assert(kind == OperandKind::Block);
        return BlockId(word);
    }

    constexpr FunctionId function() const {
        assert(kind == OperandKind::Function);
        return FunctionId(word);
    }

    constexpr bool operator==(const Operand&) const = default;
};

/// A number, an enumerant or a mask as an operand.
template <typename Word>
constexpr Operand literal(Word word) {
    Operand operand;
    operand.word = static_cast<uint32_t>(word);
    return operand;
}

using Operands = std::span<const Operand>;

/// A type that the source spells out, with the operands of a `Native::Inline` or a `Native::InlineExtended`.
struct InlineType {
    Operands operands;
};

/// A decoration that the source spells out.
struct InlineDecoration {
    Operand target;  ///< A value, a function, or the struct type that has `member`.
    OptionalNumber member;
    uint32_t number = 0;
    Operands operands;  ///< All literals, all values or all texts.
    Span span;
};

enum class Flag : uint8_t {
    Relaxed,      ///< `mediump` or `lowp` is enough.
    Precise,      ///< Arithmetic must be done as written.
    Flatten,      ///< An `If` or a `Switch` should run without branching.
    DontFlatten,  ///< It should branch.
    NonUniform,   ///< It may differ between invocations where Vulkan would assume otherwise.
    Restrict,     ///< Of a variable or a parameter that holds references: nothing else reaches their memory.
    Out,          ///< Of a parameter that is a pointer: what it points to is undefined when the function starts.
};

using Flags = EnumSet<Flag, uint16_t>;

struct Instruction {
    Opcode opcode = Native::None;  ///< See `Module::change_opcode`.
    Flags flags;
    TypeId type;    ///< None if there is no result. A call always has one, which may be void.
    BlockId block;  ///< None for a constant, and once it is removed.
    ValueId previous;
    ValueId next;
    OptionalNumber declaration;   ///< See `Module::declaration`.
    std::span<Operand> operands;  ///< In the module's arena.
};

struct Block {
    ValueId first;
    ValueId last;
};

/// The places of a `Loop`'s blocks among its operands. SPIR-V's loop control and its parameters may follow them.
enum LoopPart : uint8_t { LoopInit, LoopCondition, LoopBody, LoopStep, LoopControl };

struct Function {
    std::string_view name;
    TypeId result;
    Flags flags;  ///< Of the result.
    BlockId variables;
    BlockId body;
    spirv::FunctionControl control = {};  ///< Only a lifted function has any.
};

struct ExecutionMode {
    spirv::ExecutionMode mode = {};
    Operands operands;       ///< All literals, or all constants.
    bool is_inline = false;  ///< The source spells it out, and states its requirements.
};

struct EntryPoint {
    spirv::ExecutionModel model = {};
    FunctionId function;
    std::string_view name;
    std::span<const ExecutionMode> modes;
    std::span<const ValueId> variables;  ///< The globals that belong to it, used or not.
};

struct Source {
    spirv::SourceLanguage language = {};
    uint32_t version = 0;
    bool is_lifted = false;  ///< The module was SPIR-V, whose capabilities are all stated. Only it has what follows.
    std::string_view file;
    std::span<const std::string_view> extensions;  ///< Of the source language.
    std::span<const std::string_view> processes;   ///< What `OpModuleProcessed` says.
};

/// One shader. It owns all of its text, and keeps its memory when it is cleared.
class Module {
public:
    Module();

    void clear();

    /// Adding an instruction invalidates the reference, but not its `operands`.
    Instruction& operator[](ValueId id) {
        assert(id.index() < value_count_);
        return instructions_[id.index()];
    }

    const Instruction& operator[](ValueId id) const {
        assert(id.index() < value_count_);
        return instructions_[id.index()];
    }

    const Block& operator[](BlockId id) const {
        return blocks_[id.index()];
    }

    Function& operator[](FunctionId id) {
        return functions_[id.index()];
    }

    const Function& operator[](FunctionId id) const {
        return functions_[id.index()];
    }

    uint32_t value_count() const {
        return value_count_;
    }

    uint32_t block_count() const {
        return static_cast<uint32_t>(blocks_.size());
    }

    uint32_t function_count() const {
        return static_cast<uint32_t>(functions_.size());
    }

    /// The value must have a type. Making another type invalidates the reference.
    const Type& type_of(ValueId id) const {
        return types[(*this)[id].type];
    }

    Span span(ValueId id) const {
        return spans_[id.index()];
    }

    /// A new instruction that stands in no block yet. The operands are copied.
    ValueId add(Opcode opcode, TypeId type, Operands operands, Span span);

    /// The same at the end of `block`, with operands that lie in `arena` already and belong to nothing else.
    ValueId append(Opcode opcode, TypeId type, std::span<Operand> operands, Span span, BlockId block);

    /// The one instruction with this opcode, type and operands. For constants and operations on them.
    ValueId intern(Opcode opcode, TypeId type, Operands operands);

    /// The only way to change an opcode, so that `may_have` stays true.
    void change_opcode(ValueId id, Opcode opcode) {
        (*this)[id].opcode = opcode;
        opcodes_.add(opcode);
    }

    /// Whether any instruction has ever had one of these opcodes. A pass that has nothing to do can so end at once.
    bool may_have(std::initializer_list<OpcodePlace> opcodes) const {
        for (const OpcodePlace opcode : opcodes) {
            if (opcodes_.may_have(opcode)) {
                return true;
            }
        }
        return false;
    }

    /// Whether an `Alias` or a `CopyObject` may be left. `forget_aliases` says that none is.
    bool may_have_aliases() const {
        return opcodes_.may_have(Native::Alias) || opcodes_.may_have(spirv::Op::CopyObject);
    }

    void forget_aliases() {
        opcodes_.remove(Native::Alias);
        opcodes_.remove(spirv::Op::CopyObject);
    }

    BlockId add_block();

    /// A function with empty blocks. The name is copied.
    FunctionId add_function(std::string_view name, TypeId result);

    /// Forgets the functions from `count` on. No call and no entry point may name them.
    void truncate_functions(uint32_t count) {
        functions_.resize(count);
    }

    /// Puts an instruction into `block`: before `before`, or at the end if that is none.
    void insert(ValueId id, BlockId block, ValueId before = {});

    /// Takes an instruction out of its block.
    void remove(ValueId id);

    /// Makes every use of `id` a use of `replacement`, which must be visible there.
    void replace(ValueId id, ValueId replacement);

    /// The name and the decorations are copied.
    void declare(ValueId id, std::string_view name, std::span<const Decoration> decorations = {});

    /// The same with a name and decorations that lie in `arena` already.
    void adopt_declaration(ValueId id, const Declaration& declaration);

    /// Null if the value was not declared.
    const Declaration* declaration(ValueId id) const {
        const OptionalNumber index = (*this)[id].declaration;
        return index ? &declarations_[*index] : nullptr;
    }

    bool is_constant(ValueId id) const {
        const Opcode opcode = (*this)[id].opcode;
        return opcode == Native::Constant || opcode == Native::ConstantComposite;
    }

    /// The value of a `Native::Constant`.
    Scalar scalar(ValueId id) const {
        const Instruction& constant = (*this)[id];
        assert(constant.opcode == Native::Constant);
        return {constant.operands[0].word | (uint64_t{constant.operands[1].word} << 32U)};
    }

    /// Asks for a capability that no opcode, type or decoration of the module implies. The writer finds the others, and
    /// the extension that each capability needs.
    void require(spirv::Capability capability);

    /// Asks for a SPIR-V extension that no capability implies. The name is copied.
    void require_extension(std::string_view name);

    /// The text is copied.
    Operand add_text(std::string_view text);

    Arena arena;
    Types types;
    BlockId globals;
    Source source;
    spirv::MemoryModel memory_model = spirv::MemoryModel::GLSL450;
    DebugInfo debug;
    std::vector<EntryPoint> entry_points;
    std::vector<spirv::Capability> capabilities;
    std::vector<std::string_view> extensions;
    std::vector<std::string_view> texts;
    std::vector<InlineDecoration> inline_decorations;
    bool has_inline_types = false;
    /// Lowering has met a local without an initializer, an `out` parameter, or a function that may end without a value.
    bool has_unset_locals = false;

private:
    ValueId make(const Instruction& instruction, Span span);
    void make_room();

    // These two are filled as far as `value_count_`. They have at least `room_` items.
    std::vector<Instruction> instructions_;
    std::vector<Span> spans_;
    uint32_t value_count_ = 0;
    uint32_t room_ = 0;
    std::vector<Block> blocks_;
    std::vector<Function> functions_;
    std::vector<Declaration> declarations_;
    InternTable<ValueId> interned_;
    OpcodeSet opcodes_;
};

/// The instructions of a block in order, for a range `for`. The current one may not be removed.
class InstructionsOf {
public:
    InstructionsOf(const Module& module, BlockId block) : module_(&module), current_(module[block].first) {}

    InstructionsOf begin() const {
        return *this;
    }

    static ValueId end() {
        return {};
    }

    bool operator!=(ValueId other) const {
        return current_ != other;
    }

    ValueId operator*() const {
        return current_;
    }

    [[gnu::always_inline]] void operator++() {
        current_ = (*module_)[current_].next;
    }

private:
    const Module* module_;
    ValueId current_;
};

}  // namespace sheen::ir
