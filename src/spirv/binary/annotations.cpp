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

template <typename Item>
struct Targeted {
    uint32_t target;  ///< A place in `targets_`.
    Item item;
};

/// The first of the items, which rise by member, that is not of an earlier member.
template <typename Item>
const Item* seek_member(const Item* first, const Item* last, uint32_t member) {
    return std::partition_point(first, last, [member](const Item& item) { return item.member < member; });
}

template <typename Item>
void sort_by_member(std::span<Item> items) {
    const auto by_member = [](const Item& left, const Item& right) {
        return left.member < right.member;
    };
    if (!std::is_sorted(items.begin(), items.end(), by_member)) {
        sort(items, by_member);
    }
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
        read_names();
        list_decorations();
        arrange_decorations();
        if (module_.has(Op::GroupDecorate) || module_.has(Op::GroupMemberDecorate)) {
            apply_groups();
        }
    }

private:
    using Target = Annotations::Target;
    using MemberName = Annotations::MemberName;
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

    /// Gives a run that has been counted its room, and empties it.
    static void make_room(Run& run, uint32_t& next) {
        run.first = next;
        next += std::exchange(run.count, 0);
    }

    template <typename Item>
    static void append(Item* items, Run& run, const Item& item) {
        new (items + run.first + run.count) Item(item);
        ++run.count;
    }

    void read_names() {
        ArenaVector<Targeted<MemberName>> list;
        for (const Op op : {Op::Name, Op::MemberName}) {
            for (const Instruction& name : module_.all(op)) {
                const uint32_t place = enter(name.word(1));
                const uint32_t member = op == Op::Name ? no_member : name.word(2);
                Target& target = targets_[place];
                if (place != 0 && member != no_member) {
                    list.reserve(arena_, usual_count);
                    list.push_back(arena_, {place, {&name, member}});
                    ++target.member_names.count;
                } else if (place != 0 && target.name == nullptr) {
                    target.name = &name;
                }
            }
        }
        if (!list.empty()) {
            arrange_member_names(list.span());
        }
    }

    void arrange_member_names(std::span<const Targeted<MemberName>> list) {
        auto* const names = static_cast<MemberName*>(arena_.allocate(list.size() * sizeof(MemberName)));
        uint32_t next = 0;
        for (Target& target : targets_) {
            make_room(target.member_names, next);
        }
        for (const Targeted<MemberName>& entry : list) {
            append(names, targets_[entry.target].member_names, entry.item);
        }
        for (const Target& target : targets_) {
            if (target.member_names.count > 1) {
                sort_by_member(std::span(names + target.member_names.first, target.member_names.count));
            }
        }
        annotations_.member_names_ = names;
    }

    void add(ResultId target, const AppliedDecoration& decoration) {
        if (const uint32_t place = enter(target); place != 0) {
            decorations_.push_back(arena_, {place, decoration});
        }
    }

    void add_all(Op on_ids, Op on_members) {
        for (const Instruction& each : module_.all(on_ids)) {
            add(each.word(1), {&each, each.word_as<Decoration>(2), no_member, 3});
        }
        for (const Instruction& each : module_.all(on_members)) {
            add(each.word(1), {&each, each.word_as<Decoration>(3), each.word(2), 4});
        }
    }

    void list_decorations() {
        decorations_.reserve(arena_, usual_count);
        add_all(Op::Decorate, Op::MemberDecorate);
        const size_t plain_count = decorations_.size();
        add_all(Op::DecorateId, Op::MemberDecorateIdEXT);
        add_all(Op::DecorateString, Op::MemberDecorateString);
        if (decorations_.size() != plain_count) {
            sort_by(decorations_, [](const Targeted<AppliedDecoration>& entry) { return entry.item.source; });
        }
    }

    Run& run_of(const Targeted<AppliedDecoration>& entry) {
        Target& target = targets_[entry.target];
        return entry.item.member == no_member ? target.own : target.of_members;
    }

    /// The targets' runs of decorations must be empty.
    void arrange_decorations() {
        for (const Targeted<AppliedDecoration>& entry : decorations_) {
            ++run_of(entry).count;
            targets_[entry.target].filter |= Annotations::filter_bit(entry.item.decoration);
        }
        uint32_t next = 0;
        for (Target& target : targets_) {
            make_room(target.of_members, next);
            make_room(target.own, next);
            annotations_.filter_ |= target.filter;
        }
        auto* const all = static_cast<AppliedDecoration*>(arena_.allocate(next * sizeof(AppliedDecoration)));
        for (const Targeted<AppliedDecoration>& entry : decorations_) {
            append(all, run_of(entry), entry.item);
        }
        for (const Target& target : targets_) {
            if (target.of_members.count > 1) {
                sort_by_member(std::span(all + target.of_members.first, target.of_members.count));
            }
        }
        annotations_.decorations_ = all;
    }

    void rearrange_decorations() {
        for (Target& target : targets_) {
            target.of_members = {};
            target.own = {};
        }
        arrange_decorations();
    }

    [[gnu::cold]] void apply_groups() {
        const size_t direct_count = decorations_.size();
        if (!list_group_decorations() || !arrange_within_limit(direct_count)) {
            annotations_.is_complete_ = false;
            decorations_.truncate(direct_count);
            rearrange_decorations();
        }
    }

    /// Copies the direct decorations of each group to the group's targets. False if they are too many.
    bool list_group_decorations() {
        ArenaVector<const Instruction*> uses;
        for (const Op op : {Op::GroupDecorate, Op::GroupMemberDecorate}) {
            for (const Instruction& use : module_.all(op)) {
                uses.push_back(arena_, &use);
            }
        }
        sort(uses);
        const size_t most = decorations_.size() + most_group_decorations;
        for (const Instruction* use : uses) {
            const bool is_group = module_.definition(use->word(1)).op == Op::DecorationGroup;
            const std::span<const AppliedDecoration> of_group = annotations_.all(use->word(1));
            const size_t step = use->op == Op::GroupMemberDecorate ? 2 : 1;
            for (size_t at = 2; is_group && at < use->word_count; at += step) {
                if (decorations_.size() + of_group.size() > most) {
                    return false;
                }
                for (AppliedDecoration decoration : of_group) {
                    decoration.member = step == 2 ? use->word(at + 1) : no_member;
                    add(use->word(at), decoration);
                }
            }
        }
        return true;
    }

    bool arrange_within_limit(size_t direct_count) {
        rearrange_decorations();
        const auto added = decorations_.span().subspan(direct_count);
        return std::all_of(added.begin(), added.end(), [this](const Targeted<AppliedDecoration>& entry) {
            return annotations_.on(targets_[entry.target], entry.item.member).size() <= most_on_group_target;
        });
    }

    Arena& arena_;
    const ModuleView& module_;
    Annotations& annotations_;
    ArenaVector<Target>& targets_;
    ArenaVector<Targeted<AppliedDecoration>> decorations_;
};

Annotations::Annotations(Arena& arena, const ModuleView& module) : module_(module) {
    AnnotationsReader(arena, *this).read();
}

std::span<const AppliedDecoration> Annotations::on(const Target& target, uint32_t member) const {
    const AppliedDecoration* const own = decorations_ + target.own.first;
    if (member == no_member) {
        return {own, target.own.count};
    }
    const AppliedDecoration* const first = seek_member(own - target.of_members.count, own, member);
    return {first, seek_member(first, own, member + 1)};
}

std::span<const AppliedDecoration> Annotations::on(ResultId id, uint32_t member) const {
    return on(target_of(id), member);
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
        return target.name == nullptr ? std::string_view() : target.name->text(target.name->op == Op::Name ? 2 : 3);
    }
    const MemberName* const first = member_names_ + target.member_names.first;
    const MemberName* const last = first + target.member_names.count;
    const MemberName* const found = seek_member(first, last, member);
    return found != last && found->member == member ? found->source->text(3) : std::string_view();
}

}  // namespace sheen::spirv
