#include "spirv/reflect/flow.h"

#include <algorithm>

#include "spirv/binary/opcode_kinds.h"

namespace sheen::spirv::reflect {
namespace {

using reflection::Access;
using reflection::Member;

/// The trees are made here, and are constant only to those who get the result.
Member& to_mutable(const Member& member) {
    return const_cast<Member&>(member);
}

void merge(Access& into, const Access& from) {
    into = {into.used || from.used, into.read || from.read, into.written || from.written};
}

bool is_private(StorageClass storage) {
    return storage == StorageClass::Function || storage == StorageClass::Private || storage == StorageClass::Workgroup;
}

}  // namespace

void add_access(Access& access, AccessBits bits) {
    merge(access, {(bits & uses) == uses, (bits & reads) == reads, (bits & writes) == writes});
}

void spread_access(Member& whole) {
    const Access inherited = whole.access;
    for (const Member& member : whole.members) {
        merge(to_mutable(member).access, inherited);
        spread_access(to_mutable(member));
        merge(whole.access, member.access);
    }
}

Flow::Flow(Context& context, Blocks& blocks)
    : context_(context),
      module_(context.module),
      blocks_(blocks),
      nodes_(context.scratch.make_array<Node>(context.module.instructions().size())) {
    for (const Instruction& instruction : module_.instructions()) {
        if (instruction.type != 0) {
            nodes_[instruction.index].kind = kind_of(instruction.type);
        } else if (instruction.result != 0) {
            nodes_[instruction.index].kind = classify_type(instruction);
        }
    }
}

Flow::Kind Flow::kind_of(ResultId id) const {
    const Instruction& definition = module_.definition(id);
    return definition ? nodes_[definition.index].kind : Kind::Plain;
}

Flow::Kind Flow::classify_type(const Instruction& type) const {
    const auto is_handle = [this](ResultId id) {
        return kind_of(id) == Kind::Handle;
    };
    switch (type.op) {
        case Op::TypeImage:
        case Op::TypeSampler:
        case Op::TypeSampledImage:
        case Op::TypeAccelerationStructureKHR:
        case Op::TypeTensorARM:
            return Kind::Handle;
        case Op::TypeArray:
        case Op::TypeRuntimeArray:
            return is_handle(type.word(2)) ? Kind::Handle : Kind::Plain;
        case Op::TypeStruct: {
            const std::span<const uint32_t> members = type.words_from(2);
            return std::any_of(members.begin(), members.end(), is_handle) ? Kind::Handle : Kind::Plain;
        }
        case Op::TypePointer:
        case Op::TypeUntypedPointerKHR:
            if (type.word_as<StorageClass>(2) == StorageClass::PhysicalStorageBuffer) {
                return Kind::Address;
            }
            return !is_private(type.word_as<StorageClass>(2)) || is_handle(type.word(3)) ? Kind::Handle : Kind::Plain;
        default:
            return Kind::Plain;
    }
}

void Flow::set_contents(const Instruction& variable, Member& whole) {
    Node& node = nodes_[variable.index];
    node.member = &whole;
    node.dimensions_left = static_cast<uint8_t>(whole.type.array.size());
}

Flow::Node& Flow::node_with_member(const Instruction& value) {
    Node& node = nodes_[value.index];
    if (node.kind == Kind::Address && node.base == 0 && node.member == nullptr) {
        const Instruction& type = module_.definition(value.type);
        if (type.op == Op::TypePointer || type.op == Op::TypeUntypedPointerKHR) {
            set_contents(value, blocks_.referent(type));
        }
    }
    return node;
}

void Flow::add(const FunctionView& function) {
    for (const Instruction& instruction : function.instructions) {
        add_instruction(instruction, function.declaration());
    }
}

void Flow::add_instruction(const Instruction& instruction, const Instruction& function) {
    switch (instruction.op) {
        case Op::Load:
            if (nodes_[instruction.index].kind == Kind::Handle) {
                pass(instruction.word(3), instruction.index);
            } else {
                access(instruction.word(3), reads);
            }
            break;
        case Op::Store:
            add_store(instruction.word(1), instruction.word(2));
            break;
        case Op::CopyMemory:
        case Op::CopyMemorySized:
            add_copy(instruction);
            break;
        case Op::CopyObject:
        case Op::AccessChain:
        case Op::InBoundsAccessChain:
            add_chain(instruction, 4);
            break;
        case Op::PtrAccessChain:
        case Op::InBoundsPtrAccessChain:
            add_chain(instruction, 5);
            break;
        case Op::ArrayLength:
            add_array_length(instruction);
            break;
        case Op::FunctionCall:
            add_call(instruction);
            break;
        case Op::ReturnValue:
            pass(instruction.word(1), function.index);
            break;
        // These are frequent, and no operand of theirs can lead to a resource.
        case Op::Function:
        case Op::FunctionEnd:
        case Op::Label:
        case Op::Branch:
        case Op::BranchConditional:
        case Op::SelectionMerge:
        case Op::LoopMerge:
        case Op::Return:
        case Op::VectorShuffle:
        case Op::FAdd:
        case Op::FSub:
        case Op::FMul:
        case Op::FDiv:
        case Op::VectorTimesScalar:
        case Op::MatrixTimesVector:
            break;
        default:
            add_operands(instruction);
            break;
    }
}

void Flow::add_chain(const Instruction& chain, size_t first_index) {
    Mention* mention = access(chain.word(3), uses);
    if (mention == nullptr) {
        return;
    }
    mention->is_step = true;
    link(*mention, chain.index);
    const Instruction& base = module_.definition(chain.word(3));
    const Node from = node_with_member(base);
    Node& node = nodes_[chain.index];
    if (node.kind == Kind::Address && chain.type == base.type && from.base == 0) {
        return;  // It is as much a whole referent as its base.
    }
    node.base = start_of_chain(base) + 1;
    node.member = from.member;
    node.dimensions_left = from.dimensions_left;
    for (const ResultId index : chain.words_from(first_index)) {
        if (node.dimensions_left != 0) {
            --node.dimensions_left;
            continue;
        }
        if (node.member == nullptr || node.member->members.empty()) {
            return;
        }
        const auto position = static_cast<uint64_t>(context_.constants.integer(index).value_or(-1));
        if (position >= node.member->members.size()) {
            return;
        }
        set_contents(chain, to_mutable(node.member->members[position]));
    }
}

void Flow::add_array_length(const Instruction& instruction) {
    if (Mention* mention = access(instruction.word(3), uses)) {
        const Member* structure = node_with_member(module_.definition(instruction.word(3))).member;
        if (structure != nullptr && instruction.word(4) < structure->members.size()) {
            mention->member = &to_mutable(structure->members[instruction.word(4)]);
        }
    }
}

uint32_t Flow::start_of_chain(const Instruction& pointer) const {
    const uint32_t base = nodes_[pointer.index].base;
    return base == 0 ? pointer.index : base - 1;
}

void Flow::add_store(ResultId pointer, ResultId value) {
    const Instruction& target = module_.definition(pointer);
    if (kind_of(value) != Kind::Handle) {
        access(pointer, writes);
    }
    if (target) {
        pass(value, start_of_chain(target));
    }
}

void Flow::add_copy(const Instruction& copy) {
    const Instruction& target = module_.definition(copy.word(1));
    if (kind_of(module_.definition(target.type).word(3)) == Kind::Handle) {
        pass(copy.word(2), start_of_chain(target));
    } else {
        access(copy.word(1), writes);
        access(copy.word(2), reads);
    }
}

void Flow::add_call(const Instruction& call) {
    const Instruction& callee = module_.definition(call.word(3));
    if (callee.op != Op::Function) {
        return;
    }
    pass(callee.result, call.index);
    const std::span<const Instruction> rest = module_.instructions().subspan(callee.index + 1);
    size_t argument = 4;
    for (const Instruction& parameter : rest) {
        if (argument >= call.word_count || parameter.op == Op::Label || !context_.spend(1)) {
            break;
        }
        if (parameter.op == Op::FunctionParameter) {
            pass(call.word(argument), parameter.index);
            ++argument;
        }
    }
}

void Flow::add_operands(const Instruction& instruction) {
    const InstructionInfo* info = find_instruction(static_cast<uint32_t>(instruction.op));
    if (info == nullptr) {
        // An instruction that is newer than the grammar may do anything to whatever it seems to name.
        for (const uint32_t word : instruction.words_from(1)) {
            access(word, reads | writes);
        }
        return;
    }
    const std::span<const uint32_t> words = instruction.words_from(1 + info->has_type + info->has_result);
    const auto is_plain = [this](uint32_t word) {
        return kind_of(word) == Kind::Plain;
    };
    if (std::all_of(words.begin(), words.end(), is_plain)) {
        return;
    }
    size_t at = 1;
    for (const Operand& operand : info->operands) {
        const bool is_id = operand.kind == OperandKind::IdRef || operand.kind == OperandKind::PairIdRefIdRef;
        const size_t end = operand.quantifier == Quantifier::Any ? instruction.word_count : at + 1;
        for (; is_id && at < end; ++at) {
            if (kind_of(instruction.word(at)) != Kind::Plain) {
                add_operand(*info, instruction, at);
            }
        }
        at = end;
    }
}

void Flow::add_operand(const InstructionInfo& info, const Instruction& instruction, size_t at) {
    if (is_extended_instruction(instruction.op)) {
        const uint32_t name_size = module_.definition(instruction.word(3)).word_count;
        if (!context_.spend(name_size) || module_.is_non_semantic(instruction.word(3))) {
            return;
        }
    }
    if (const AccessBits bits = effect_on_operand(module_, info, instruction, at); bits != 0) {
        access(instruction.word(at), bits);
    } else {
        pass(instruction.word(at), instruction.index);
    }
}

/// The mention lasts until the next is made. Null if the value leads to no resource.
Flow::Mention* Flow::access(ResultId id, AccessBits bits) {
    const Instruction& value = module_.definition(id);
    if (value.type == 0 || nodes_[value.index].kind == Kind::Plain) {
        return nullptr;
    }
    mentions_.push_back(context_.scratch, {.value = value.index, .access = bits});
    return &mentions_.back();
}

void Flow::pass(ResultId id, uint32_t receiver) {
    const Instruction& value = module_.definition(id);
    if (!value || (nodes_[value.index].kind == Kind::Address && nodes_[value.index].base == 0)) {
        return;
    }
    if (Mention* mention = access(id, uses)) {
        link(*mention, receiver);
    }
}

/// `mention` is the newest.
void Flow::link(Mention& mention, uint32_t receiver) {
    mention.next = nodes_[receiver].first_passed;
    nodes_[receiver].first_passed = mentions_.size();
}

void Flow::solve() {
    ArenaVector<uint32_t> changed;
    const auto apply = [this, &changed](const Mention& mention) {
        Node& node = nodes_[mention.value];
        const bool grows = (node.access | mention.access) != node.access;
        node.access |= mention.access;
        if (grows && node.first_passed != 0) {
            changed.push_back(context_.scratch, mention.value);
        }
    };
    for (const Mention& mention : mentions_) {
        apply(mention);
    }
    while (!changed.empty()) {
        const Node& receiver = nodes_[changed.back()];
        changed.pop_back();
        for (uint32_t next = receiver.first_passed; next != 0; next = mentions_[next - 1].next) {
            mentions_[next - 1].access |= receiver.access;
            apply(mentions_[next - 1]);
        }
    }
    for (const Mention& mention : mentions_) {
        Member* member =
            mention.member != nullptr ? mention.member : node_with_member(module_.instructions()[mention.value]).member;
        if (member != nullptr && !mention.is_step) {
            add_access(member->access, mention.access);
        }
    }
}

}  // namespace sheen::spirv::reflect
