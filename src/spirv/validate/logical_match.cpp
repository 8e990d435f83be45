// The instructions whose two types must match logically: be the same, or be arrays or structs of the same shape whose
// parts match in turn (SPIR-V 1.6, section 3.3.12).

#include "spirv/validate/validator.h"

namespace sheen::spirv::validate {
namespace {

/// Types that have matched are kept in one set, so that all the comparisons in a module take linear time together,
/// however often a type holds another.
class LogicalMatcher {
public:
    explicit LogicalMatcher(Validator& validator) : validator_(validator) {}

    bool match(ResultId first, ResultId second) {
        if (leaders_.empty()) {
            leaders_ = validator_.arena.make_array<const Instruction*>(validator_.module.instructions().size());
        }
        pending_.truncate(0);
        bool matches = enter(first, second);
        while (matches && !pending_.empty()) {
            Comparison& comparison = pending_.back();
            const size_t word = comparison.next_word;
            ++comparison.next_word;
            if (word < (comparison.first->op == Op::TypeArray ? 3U : comparison.first->word_count)) {
                matches = enter(comparison.first->word(word), comparison.second->word(word));
            } else {
                join(*comparison.first, *comparison.second);
                pending_.pop_back();
            }
        }
        return matches;
    }

private:
    struct Comparison {
        const Instruction* first;
        const Instruction* second;
        size_t next_word;
    };

    /// False if the two differ in themselves. Their parts are left for later.
    bool enter(ResultId first_id, ResultId second_id) {
        const Instruction& first = validator_.definition(first_id);
        const Instruction& second = validator_.definition(second_id);
        if (first.op != second.op || (first.op != Op::TypeArray && first.op != Op::TypeStruct)) {
            return first_id == second_id;
        }
        if (&leader(first) == &leader(second)) {
            return true;
        }
        pending_.push_back(validator_.arena, {&first, &second, 2});
        return first.op == Op::TypeArray ? first.word(3) == second.word(3) : first.word_count == second.word_count;
    }

    const Instruction& leader(const Instruction& type) {
        const Instruction* member = &type;
        while (const Instruction* parent = leaders_[member->index]) {
            if (const Instruction* grandparent = leaders_[parent->index]) {
                leaders_[member->index] = grandparent;
            }
            member = parent;
        }
        return *member;
    }

    void join(const Instruction& first, const Instruction& second) {
        const Instruction& first_leader = leader(first);
        const Instruction& second_leader = leader(second);
        if (&first_leader != &second_leader) {
            leaders_[first_leader.index] = &second_leader;
        }
    }

    Validator& validator_;
    std::span<const Instruction*> leaders_;
    ArenaVector<Comparison> pending_;
};

}  // namespace

void check_logical_copies(Validator& validator) {
    LogicalMatcher matcher(validator);
    for (const Instruction& copy : validator.module.all(Op::CopyLogical)) {
        if (validator.is_stopped()) {
            return;
        }
        const ResultId source = validator.definition(copy.word(3)).type;
        if (source == copy.type) {
            validator.fail(copy, "OpCopyLogical must change the type; OpCopyObject is the copy that keeps it");
        } else if (!matcher.match(source, copy.type)) {
            validator.fail(copy,
                           "OpCopyLogical needs arrays or structs that differ only in their decorations, but turns {} "
                           "into {}",
                           validator.describe(source), validator.describe(copy.type));
        }
    }
}

/// SPV_KHR_abort.
void check_aborts(Validator& validator) {
    LogicalMatcher matcher(validator);
    for (const Instruction& abort : validator.module.all(Op::AbortKHR)) {
        const ResultId wanted = abort.word(1);
        const ResultId given = validator.definition(abort.word(2)).type;
        if (!validator.is_stopped() && !matcher.match(wanted, given)) {
            validator.fail(abort, "the message must logically match {}, and is {}", validator.describe(wanted),
                           validator.describe(given));
        }
    }
}

}  // namespace sheen::spirv::validate
