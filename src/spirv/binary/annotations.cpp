#include "spirv/binary/annotations.h"

#include "base/sort.h"

#include <algorithm>
#include <optional>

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

constexpr size_t usual_count = 64;

// `Annotations::group_limits` puts these in words.
constexpr size_t most_group_decorations = size_t{1} << 22U;
constexpr size_t most_on_group_target = 256;

DecorationList list_decorations(Arena& arena, const ModuleView& module) {
    DecorationList list;
    list.reserve(arena, usual_count);
    const auto add_all = [&](Op on_ids, Op on_members) {
        for (const Instruction& each : module.all(on_ids)) {
            add(arena, module, list, each.word(1), {&each, each.word_as<Decoration>(2), no_member, 3});
        }
        for (const Instruction& each : module.all(on_members)) {
            add(arena, module, list, each.word(1), {&each, each.word_as<Decoration>(3), each.word(2), 4});
        }
    };
    add_all(Op::Decorate, Op::MemberDecorate);
    const size_t plain_count = list.size();
    add_all(Op::DecorateId, Op::MemberDecorateIdEXT);
    add_all(Op::DecorateString, Op::MemberDecorateString);
    if (list.size() != plain_count) {
        sort_by(list, [](const Targeted<AppliedDecoration>& entry) { return entry.item.source; });
    }
    return list;
}

ArenaVector<const Instruction*> list_group_uses(Arena& arena, const ModuleView& module) {
    ArenaVector<const Instruction*> uses;
    for (const Op op : {Op::GroupDecorate, Op::GroupMemberDecorate}) {
        for (const Instruction& use : module.all(op)) {
            uses.push_back(arena, &use);
        }
    }
    sort(uses);
    return uses;
}

/// Copies what `direct` says of each group to the group's targets. Nothing if that passes a limit.
std::optional<Grouped<AppliedDecoration>> add_groups(Arena& arena, const ModuleView& module,
                                                     const Grouped<AppliedDecoration>& direct,
                                                     std::span<const Instruction* const> uses, DecorationList& list) {
    const size_t direct_count = list.size();
    for (const Instruction* use : uses) {
        const Instruction& group = module.definition(use->word(1));
        const size_t step = use->op == Op::GroupMemberDecorate ? 2 : 1;
        for (size_t at = 2; group.op == Op::DecorationGroup && at < use->word_count; at += step) {
            if (list.size() + direct[group.index].size() > direct_count + most_group_decorations) {
                return std::nullopt;
            }
            for (AppliedDecoration decoration : direct[group.index]) {
                decoration.member = step == 2 ? use->word(at + 1) : no_member;
                add(arena, module, list, use->word(at), decoration);
            }
        }
    }
    const Grouped<AppliedDecoration> all = group_by_target(arena, list);
    for (const Targeted<AppliedDecoration>& added : list.span().subspan(direct_count)) {
        if (of_member<AppliedDecoration>(all[added.target], added.item.member).size() > most_on_group_target) {
            return std::nullopt;
        }
    }
    return all;
}

}  // namespace

Annotations::Annotations(Arena& arena, const ModuleView& module) : module_(module) {
    ArenaVector<Targeted<AppliedName>> names;
    names.reserve(arena, usual_count);
    for (const Instruction& name : module.all(Op::Name)) {
        add(arena, module, names, name.word(1), {&name, no_member});
    }
    for (const Instruction& name : module.all(Op::MemberName)) {
        add(arena, module, names, name.word(1), {&name, name.word(2)});
    }
    names_ = group_by_target(arena, names);

    DecorationList decorations = list_decorations(arena, module);
    decorations_ = group_by_target(arena, decorations);
    const ArenaVector<const Instruction*> group_uses = list_group_uses(arena, module);
    if (!group_uses.empty()) {
        const auto with_groups = add_groups(arena, module, decorations_, group_uses.span(), decorations);
        is_complete_ = with_groups.has_value();
        decorations_ = with_groups.value_or(decorations_);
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
