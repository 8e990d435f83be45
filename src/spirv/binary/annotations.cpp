#include "spirv/binary/annotations.h"

#include <algorithm>
#include <utility>

#include "base/sort.h"

namespace sheen::spirv {
namespace {

constexpr size_t usual_count = 64;

// `Annotations::group_limits` puts these in words.
constexpr size_t most_group_decorations = size_t{1} << 22U;
constexpr size_t most_on_group_target = 256;

struct Targeted {
    uint32_t target;  ///< A place in `targets_`.
    AppliedDecoration item;
};

[[gnu::cold, gnu::noinline]] void sort_by_member(std::span<AppliedDecoration> items) {
    sort_by(items, &AppliedDecoration::member);
}

/// From the first instruction that decorates to the last. In a valid module little else lies between them.
std::span<const Instruction> decorating_part(const ModuleView& module) {
    static constexpr Op decorating_ops[] = {Op::Decorate,       Op::MemberDecorate,
                                            Op::DecorateId,     Op::MemberDecorateIdEXT,
                                            Op::DecorateString, Op::MemberDecorateString};
    uint32_t first = UINT32_MAX;
    uint32_t end = 0;
    for (const Op op : decorating_ops) {
        for (const Instruction& each : module.all(op)) {
            first = std::min(first, each.index);
            end = std::max(end, each.index + 1);
        }
    }
    return end == 0 ? std::span<const Instruction>() : module.instructions().subspan(first, end - first);
}

}  // namespace

/// Fills in `Annotations`: it lists names and decorations, counts them by target, and then moves each to its run.
class AnnotationsReader {
public:
    AnnotationsReader(Arena& arena, Annotations& annotations)
        : arena_(arena), module_(annotations.module_), annotations_(annotations), targets_(annotations.targets_) {}

    void read() {
        annotations_.places_ = arena_.make_array<uint32_t>(module_.key_count());
        targets_.reserve(arena_, usual_count);
        targets_.push_back(arena_, {});
        listed_.reserve(arena_, usual_count);
        read_member_names();
        list_decorations();
        arrange_decorations();
        if (module_.has(Op::GroupDecorate) || module_.has(Op::GroupMemberDecorate)) {
            apply_groups();
        }
        read_names();
    }

private:
    using Target = Annotations::Target;
    using Run = Annotations::Run;

    /// Zero for an undefined id.
    uint32_t enter(ResultId id) {
        uint32_t& place = annotations_.places_[module_.key_of(id)];
        if (place == 0 && module_.definition(id)) {
            place = targets_.size();
            targets_.push_back(arena_, {});
        }
        return place;
    }

    [[gnu::noinline]] void add(ResultId target, const AppliedDecoration& item) {
        if (const uint32_t place = enter(target); place != 0) {
            listed_.push_back(arena_, {place, item});
        }
    }

    /// Gives a run that has been counted its room, and empties it.
    static void make_room(Run& run, uint32_t& next) {
        run.first = next;
        next += std::exchange(run.count, 0);
    }

    /// Moves the listed items to their targets' empty runs: those of members to `member_run`, the rest to `own`.
    const AppliedDecoration* arrange(Run Target::*member_run) {
        const auto run_of = [&](const Targeted& entry) -> Run& {
            Target& target = targets_[entry.target];
            return entry.item.member == no_member ? target.own : target.*member_run;
        };
        for (const Targeted& entry : listed_) {
            ++run_of(entry).count;
        }
        uint32_t next = 0;
        for (Target& target : targets_) {
            make_room(target.*member_run, next);
            make_room(target.own, next);
        }
        auto* const items = static_cast<AppliedDecoration*>(arena_.allocate(next * sizeof(AppliedDecoration)));
        bool is_sorted = true;
        for (const Targeted& entry : listed_) {
            Run& run = run_of(entry);
            AppliedDecoration* const item = new (items + run.first + run.count) AppliedDecoration(entry.item);
            is_sorted = is_sorted && (run.count == 0 || (item - 1)->member <= item->member);
            ++run.count;
        }
        if (!is_sorted) [[unlikely]] {
            for (const Target& target : targets_) {
                sort_by_member({items + (target.*member_run).first, (target.*member_run).count});
            }
        }
        return items;
    }

    void read_member_names() {
        for (const Instruction& name : module_.all(Op::MemberName)) {
            if (name.word(2) != no_member) {
                add(name.word(1), {.source = &name, .member = name.word(2)});
            }
        }
        annotations_.member_names_ = arrange(&Target::member_names);
        listed_.truncate(0);
    }

    void read_names() {
        for (const Instruction& name : module_.all(Op::Name)) {
            const uint32_t place = enter(name.word(1));
            if (place != 0 && targets_[place].name == nullptr) {
                targets_[place].name = &name;
            }
        }
    }

    void list_decorations() {
        for (const Instruction& each : decorating_part(module_)) {
            if (each.op == Op::Decorate || each.op == Op::DecorateId || each.op == Op::DecorateString) {
                add(each.word(1), {&each, each.word_as<Decoration>(2), no_member, 3});
            } else if (each.op == Op::MemberDecorate || each.op == Op::MemberDecorateIdEXT ||
                       each.op == Op::MemberDecorateString) {
                add(each.word(1), {&each, each.word_as<Decoration>(3), each.word(2), 4});
            }
        }
    }

    void arrange_decorations() {
        annotations_.decorations_ = arrange(&Target::of_members);
        for (const Targeted& entry : listed_) {
            const uint64_t bit = Annotations::filter_bit(entry.item.decoration);
            targets_[entry.target].filter |= bit;
            annotations_.filter_ |= bit;
        }
    }

    void rearrange_decorations() {
        for (Target& target : targets_) {
            target.of_members = {};
            target.own = {};
        }
        arrange_decorations();
    }

    [[gnu::cold, gnu::noinline]] void apply_groups() {
        const size_t direct_count = listed_.size();
        if (!list_group_decorations() || !arrange_within_limit(direct_count)) {
            annotations_.is_complete_ = false;
            listed_.truncate(direct_count);
            rearrange_decorations();
        }
    }

    /// Copies the direct decorations of each group to the group's targets. False if they are too many.
    bool list_group_decorations() {
        const size_t most = listed_.size() + most_group_decorations;
        for (const Instruction& use : module_.instructions()) {
            const bool is_use = use.op == Op::GroupDecorate || use.op == Op::GroupMemberDecorate;
            if (!is_use || module_.definition(use.word(1)).op != Op::DecorationGroup) {
                continue;
            }
            const std::span<const AppliedDecoration> of_group = annotations_.all(use.word(1));
            const size_t step = use.op == Op::GroupMemberDecorate ? 2 : 1;
            for (size_t at = 2; at < use.word_count; at += step) {
                if (listed_.size() + of_group.size() > most) {
                    return false;
                }
                for (AppliedDecoration decoration : of_group) {
                    decoration.member = step == 2 ? use.word(at + 1) : no_member;
                    add(use.word(at), decoration);
                }
            }
        }
        return true;
    }

    bool arrange_within_limit(size_t direct_count) {
        rearrange_decorations();
        for (const Targeted& added : listed_.span().subspan(direct_count)) {
            if (annotations_.on(targets_[added.target], added.item.member).size() > most_on_group_target) {
                return false;
            }
        }
        return true;
    }

    Arena& arena_;
    const ModuleView& module_;
    Annotations& annotations_;
    ArenaVector<Target>& targets_;
    ArenaVector<Targeted> listed_;
};

Annotations::Annotations(Arena& arena, const ModuleView& module) : module_(module) {
    AnnotationsReader(arena, *this).read();
}

std::span<const AppliedDecoration> Annotations::of_member(std::span<const AppliedDecoration> items, uint32_t member) {
    constexpr size_t most_scanned = 16;
    if (items.size() > most_scanned) {
        const auto first = std::partition_point(
            items.begin(), items.end(), [member](const AppliedDecoration& item) { return item.member < member; });
        return {first, std::partition_point(first, items.end(),
                                            [member](const AppliedDecoration& item) { return item.member == member; })};
    }
    // Counting takes as long for one member as for the next, which a processor can foresee.
    size_t before = 0;
    size_t count = 0;
    for (const AppliedDecoration& item : items) {
        before += static_cast<size_t>(item.member < member);
        count += static_cast<size_t>(item.member == member);
    }
    return items.subspan(before, count);
}

const AppliedDecoration* Annotations::find(ResultId id, Decoration decoration, uint32_t member) const {
    const Target& target = target_of(id);
    if ((target.filter & filter_bit(decoration)) == 0) {
        return nullptr;
    }
    for (const AppliedDecoration& applied : on(target, member)) {
        if (applied.decoration == decoration) {
            return &applied;
        }
    }
    return nullptr;
}

std::string_view Annotations::name(ResultId id, uint32_t member) const {
    const Target& target = target_of(id);
    if (member == no_member) {
        return target.name == nullptr ? std::string_view() : target.name->text(2);
    }
    const auto names = of_member({member_names_ + target.member_names.first, target.member_names.count}, member);
    return names.empty() ? std::string_view() : names.front().source->text(3);
}

}  // namespace sheen::spirv
