#include "spirv/binary/annotations.h"
#include "base/sort.h"

#include <algorithm>

namespace sheen::spirv {
namespace {

template <typename Item>
struct Targeted {
    uint32_t target;  ///< The index of the instruction that defines it.
    Item item;
};

template <typename Item>
Grouped<Item> group_by_target(Arena& arena, const ArenaVector<Targeted<Item>>& list) {
    uint32_t key_count = 0;
    uint32_t last_with_members = 0;
    for (const Targeted<Item>& entry : list) {
        key_count = std::max(key_count, entry.target + 1);
        last_with_members = std::max(last_with_members, entry.item.member != no_member ? entry.target : 0);
    }
    Grouped<Item> grouped(arena, key_count);
    for (const Targeted<Item>& entry : list) {
        grouped.count(entry.target);
    }
    grouped.allocate(arena);
    for (const Targeted<Item>& entry : list) {
        grouped.add(entry.target, entry.item);
    }
    const auto by_member = [](const Item& left, const Item& right) {
        return left.member < right.member;
    };
    for (uint32_t key = 0; key <= last_with_members; ++key) {
        const std::span<Item> items = grouped[key];
        if (items.size() > 1) {
            sort(items, by_member);
        }
    }
    return grouped;
}

template <typename Item>
std::span<const Item> search_member(std::span<const Item> items, uint32_t member) {
    const auto first =
        std::partition_point(items.begin(), items.end(), [member](const Item& item) { return item.member < member; });
    const auto last =
        std::partition_point(first, items.end(), [member](const Item& item) { return item.member == member; });
    return {first, last};
}

template <typename Item>
std::span<const Item> of_member(std::span<const Item> items, uint32_t member) {
    const bool are_all = items.empty() || (items.front().member == member && items.back().member == member);
    return are_all ? items : search_member(items, member);
}

template <typename Item>
void add(Arena& arena, const ModuleView& module, ArenaVector<Targeted<Item>>& list, ResultId target, const Item& item) {
    if (const Instruction& definition = module.definition(target)) {
        list.push_back(arena, {definition.index, item});
    }
}

using DecorationList = ArenaVector<Targeted<AppliedDecoration>>;

/// Copies what `direct` says of each group to the group's targets. Returns whether all of it fitted.
bool apply_groups(Arena& arena, const ModuleView& module, const Grouped<AppliedDecoration>& direct,
                  std::span<const Instruction* const> uses, DecorationList& list) {
    const size_t limit = list.size() + Annotations::most_group_decorations;
    for (const Instruction* use : uses) {
        const Instruction& group = module.definition(use->word(1));
        const size_t step = use->op == Op::GroupMemberDecorate ? 2 : 1;
        for (size_t at = 2; group.op == Op::DecorationGroup && at < use->word_count; at += step) {
            if (list.size() + direct[group.index].size() > limit) {
                return false;
            }
            for (AppliedDecoration decoration : direct[group.index]) {
                decoration.member = step == 2 ? use->word(at + 1) : no_member;
                add(arena, module, list, use->word(at), decoration);
            }
        }
    }
    return true;
}

}  // namespace

Annotations::Annotations(Arena& arena, const ModuleView& module) : module_(module) {
    DecorationList decorations;
    ArenaVector<Targeted<AppliedName>> names;
    ArenaVector<const Instruction*> group_uses;
    constexpr size_t usual_count = 64;
    decorations.reserve(arena, usual_count);
    names.reserve(arena, usual_count);
    for (const Instruction& instruction : module.instructions()) {
        const ResultId target = instruction.word(1);
        switch (instruction.op) {
            case Op::Name:
                add(arena, module, names, target, {&instruction, no_member});
                break;
            case Op::MemberName:
                add(arena, module, names, target, {&instruction, instruction.word(2)});
                break;
            case Op::Decorate:
            case Op::DecorateId:
            case Op::DecorateString:
                add(arena, module, decorations, target,
                    {&instruction, instruction.word_as<Decoration>(2), no_member, 3});
                break;
            case Op::MemberDecorate:
            case Op::MemberDecorateIdEXT:
            case Op::MemberDecorateString:
                add(arena, module, decorations, target,
                    {&instruction, instruction.word_as<Decoration>(3), instruction.word(2), 4});
                break;
            case Op::GroupDecorate:
            case Op::GroupMemberDecorate:
                group_uses.push_back(arena, &instruction);
                break;
            default:
                break;
        }
    }
    names_ = group_by_target(arena, names);
    decorations_ = group_by_target(arena, decorations);
    if (!group_uses.empty()) {
        is_complete_ = apply_groups(arena, module, decorations_, group_uses.span(), decorations);
        decorations_ = group_by_target(arena, decorations);
    }
}

std::span<const AppliedDecoration> Annotations::on(ResultId id, uint32_t member) const {
    return of_member(all(id), member);
}

const AppliedDecoration* Annotations::find(ResultId id, Decoration decoration, uint32_t member) const {
    for (const AppliedDecoration& applied : on(id, member)) {
        if (applied.decoration == decoration) {
            return &applied;
        }
    }
    return nullptr;
}

std::string_view Annotations::name(ResultId id, uint32_t member) const {
    const Instruction& definition = module_.definition(id);
    if (!definition) {
        return {};
    }
    const std::span<const AppliedName> names = of_member<AppliedName>(names_[definition.index], member);
    return names.empty() ? std::string_view() : names[0].source->text(names[0].source->op == Op::Name ? 2 : 3);
}

}  // namespace sheen::spirv
