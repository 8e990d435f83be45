#include "spirv/binary/annotations.h"

#include <algorithm>
#include <utility>

#include "base/sort.h"

namespace sheen::spirv {
namespace {

constexpr size_t usual_count = 64;

// `Annotations::limits` puts these in words.
constexpr size_t most_group_decorations = size_t{1} << 22U;
constexpr size_t most_on_one_place = 4096;

[[gnu::cold, gnu::noinline]] void sort_by_member(std::span<AppliedDecoration> items) {
    sort_by(items, &AppliedDecoration::member);
}

bool has_rare_decorations(const ModuleView& module) {
    return module.has(Op::DecorateId) || module.has(Op::MemberDecorateIdEXT) || module.has(Op::DecorateString) ||
           module.has(Op::MemberDecorateString);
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
        read_names();
        list_member_names();
        list_decorations();
        arrange();
        if (module_.has(Op::GroupDecorate) || module_.has(Op::GroupMemberDecorate)) {
            apply_groups();
        }
        if (listed_.size() > most_on_one_place) {
            leave_out_crowded_targets();
        }
    }

private:
    using Target = Annotations::Target;
    using Run = Annotations::Run;
    using RunKind = Annotations::RunKind;

    struct Targeted {
        uint32_t target;  ///< A place in `targets_`.
        RunKind kind;
        AppliedDecoration item;
    };

    bool check_defined(ResultId id) {
        if (module_.definition(id)) [[likely]] {
            return true;
        }
        annotations_.has_undefined_target_ = true;
        return false;
    }

    Run& run_of(const Targeted& entry) const {
        return targets_[entry.target].runs[entry.kind];
    }

    /// Lists and counts an item whose target is defined.
    Target& add(RunKind kind, const AppliedDecoration& item) {
        // A spare target is made first and dropped if it is not needed, which takes no branch.
        uint32_t& place = annotations_.places_[module_.key_of(item.target)];
        const uint32_t count = targets_.size();
        const auto is_new = static_cast<uint32_t>(place == 0);
        targets_.push_back(arena_, {});
        targets_.truncate(count + is_new);
        place += count * is_new;
        listed_.push_back(arena_, {place, kind, item});
        ++targets_[place].runs[kind].count;
        return targets_[place];
    }

    void add_decoration(const AppliedDecoration& item) {
        if (check_defined(item.target)) {
            const uint64_t bit = Annotations::filter_bit(item.decoration);
            add(item.member == no_member ? RunKind::Own : RunKind::OfMembers, item).filter |= bit;
            annotations_.filter_ |= bit;
        }
    }

    void add_own(const Instruction& source) {
        add_decoration({&source, source.word_as<Decoration>(2), no_member, 3, source.word(1)});
    }

    /// No struct has a member with the index `no_member`, whose decorations would pass for the id's own.
    void add_of_member(const Instruction& source) {
        if (source.word(2) == no_member) [[unlikely]] {
            check_defined(source.word(1));
            return;
        }
        add_decoration({&source, source.word_as<Decoration>(3), source.word(2), 4, source.word(1)});
    }

    void read_names() {
        annotations_.names_ = arena_.make_array<const Instruction*>(module_.key_count());
        for (const Instruction& name : module_.all(Op::Name)) {
            if (check_defined(name.word(1))) {
                const Instruction*& first = annotations_.names_[module_.key_of(name.word(1))];
                first = first != nullptr ? first : &name;
            }
        }
    }

    void list_member_names() {
        for (const Instruction& name : module_.all(Op::MemberName)) {
            if (check_defined(name.word(1))) {
                add(RunKind::MemberNames, {.source = &name, .member = name.word(2), .target = name.word(1)});
            }
        }
    }

    void list_decorations() {
        if (has_rare_decorations(module_)) {
            list_in_order();
            return;
        }
        for (const Instruction& each : module_.all(Op::Decorate)) {
            add_own(each);
        }
        for (const Instruction& each : module_.all(Op::MemberDecorate)) {
            add_of_member(each);
        }
    }

    [[gnu::cold, gnu::noinline]] void list_in_order() {
        for (const Instruction& each : module_.instructions()) {
            if (each.op == Op::Decorate || each.op == Op::DecorateId || each.op == Op::DecorateString) {
                add_own(each);
            } else if (each.op == Op::MemberDecorate || each.op == Op::MemberDecorateIdEXT ||
                       each.op == Op::MemberDecorateString) {
                add_of_member(each);
            }
        }
    }

    /// Gives a run that has been counted its room, and empties it.
    static void make_room(Run& run, uint32_t& next) {
        run.first = next;
        next += std::exchange(run.count, 0);
    }

    /// Moves the listed items to their runs, which have been counted. The decorations fill the array from its start,
    /// and the names of members from its end.
    void arrange() {
        uint32_t next = 0;
        uint32_t first_name = listed_.size();
        for (Target& target : targets_) {
            make_room(target.runs[RunKind::OfMembers], next);
            make_room(target.runs[RunKind::Own], next);
            first_name -= std::exchange(target.runs[RunKind::MemberNames].count, 0);
            target.runs[RunKind::MemberNames].first = first_name;
        }
        auto* const items =
            static_cast<AppliedDecoration*>(arena_.allocate(listed_.size() * sizeof(AppliedDecoration)));
        bool is_sorted = true;
        for (const Targeted& entry : listed_) {
            Run& run = run_of(entry);
            const AppliedDecoration* const item = new (items + run.first + run.count) AppliedDecoration(entry.item);
            const AppliedDecoration* const before = item - static_cast<size_t>(run.count != 0);
            is_sorted &= before->member <= item->member;
            ++run.count;
        }
        if (!is_sorted) [[unlikely]] {
            for (const Target& target : targets_) {
                for (const RunKind kind : {RunKind::OfMembers, RunKind::MemberNames}) {
                    sort_by_member({items + target.runs[kind].first, target.runs[kind].count});
                }
            }
        }
        annotations_.decorations_ = items;
        annotations_.decoration_count_ = next;
    }

    void rearrange() {
        for (Target& target : targets_) {
            target = {.filter = target.filter, .runs = {}};
        }
        for (const Targeted& entry : listed_) {
            ++run_of(entry).count;
        }
        arrange();
    }

    [[gnu::cold, gnu::noinline]] void apply_groups() {
        const size_t direct_count = listed_.size();
        if (!list_group_decorations()) {
            annotations_.is_complete_ = false;
            listed_.truncate(direct_count);
        }
        rearrange();
    }

    /// Copies the direct decorations of each group to the group's targets. False if they are too many.
    bool list_group_decorations() {
        const size_t most = listed_.size() + most_group_decorations;
        // Adding counts in the runs, and a group can be the target of another.
        const std::span<const Target> direct = arena_.copy(targets_.span());
        for (const Instruction& use : module_.instructions()) {
            const bool is_use = use.op == Op::GroupDecorate || use.op == Op::GroupMemberDecorate;
            if (!is_use || module_.definition(use.word(1)).op != Op::DecorationGroup) {
                continue;
            }
            const uint32_t place = annotations_.places_[module_.key_of(use.word(1))];
            const std::span<const AppliedDecoration> of_group =
                annotations_.all_on(direct[place < direct.size() ? place : 0]);
            const bool is_for_members = use.op == Op::GroupMemberDecorate;
            for (size_t at = 2; at < use.word_count; at += is_for_members ? 2 : 1) {
                if (listed_.size() + of_group.size() > most) {
                    return false;
                }
                const uint32_t member = is_for_members ? use.word(at + 1) : no_member;
                if (is_for_members && member == no_member) {
                    continue;  // As in `add_of_member`.
                }
                for (AppliedDecoration decoration : of_group) {
                    decoration.member = member;
                    decoration.target = use.word(at);
                    add_decoration(decoration);
                }
            }
        }
        return true;
    }

    /// `items` rise by member.
    static bool is_crowded(std::span<const AppliedDecoration> items) {
        for (size_t index = most_on_one_place; index < items.size(); ++index) {
            if (items[index].member == items[index - most_on_one_place].member) {
                return true;
            }
        }
        return false;
    }

    void leave_out_crowded_targets() {
        for (Target& target : targets_) {
            if (is_crowded(annotations_.all_on(target))) {
                target = {};
                annotations_.is_complete_ = false;
            }
        }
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
    if (member == no_member) {
        const Instruction* name = names_[module_.key_of(id)];
        return name == nullptr ? std::string_view() : name->text(2);
    }
    const auto names = of_member(items_of(target_of(id), MemberNames), member);
    return names.empty() ? std::string_view() : names.front().source->text(3);
}

}  // namespace sheen::spirv
