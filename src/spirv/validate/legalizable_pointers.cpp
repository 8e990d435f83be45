#include "spirv/validate/legalizable_pointers.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace sheen::spirv::validate {
namespace {

/// Pairs of types that are still to be compared. The latest declarations come out first, and a part is declared before
/// its whole, so all the copies of a pair come out together.
class PendingPairs {
public:
    using Pair = std::pair<const Instruction*, const Instruction*>;

    explicit PendingPairs(const Validator& validator) : validator_(validator) {}

    bool empty() const {
        return heap_.empty();
    }

    void add(ResultId first, ResultId second) {
        if (first != second) {
            heap_.emplace_back(&validator_.definition(first), &validator_.definition(second));
            std::push_heap(heap_.begin(), heap_.end());
        }
    }

    Pair take() {
        const Pair pair = heap_.front();
        while (!heap_.empty() && heap_.front() == pair) {
            std::pop_heap(heap_.begin(), heap_.end());
            heap_.pop_back();
        }
        return pair;
    }

private:
    const Validator& validator_;
    std::vector<Pair> heap_;
};

bool is_same_decoration(const AppliedDecoration& left, const AppliedDecoration& right) {
    return left.decoration == right.decoration && left.parameter() == right.parameter();
}

bool has_decorations_of(const Validator& validator, ResultId id, ResultId model) {
    const std::span<const AppliedDecoration> all_wanted = validator.annotations.all(model);
    return std::all_of(all_wanted.begin(), all_wanted.end(), [&](const AppliedDecoration& wanted) {
        const std::span<const AppliedDecoration> given = validator.annotations.on(id, wanted.member);
        return std::any_of(given.begin(), given.end(),
                           [&wanted](const AppliedDecoration& one) { return is_same_decoration(one, wanted); });
    });
}

/// Decorations make this match one-sided, so it cannot keep sets of types that match, as logical_match.cpp does.
bool matches_with_decorations(const Validator& validator, ResultId first, ResultId second) {
    PendingPairs pending(validator);
    pending.add(first, second);
    while (!pending.empty()) {
        const auto [left, right] = pending.take();
        if (left->op != right->op || left->word_count != right->word_count ||
            !has_decorations_of(validator, left->result, right->result)) {
            return false;
        }
        if (left->op == Op::TypeArray && left->word(3) == right->word(3)) {
            pending.add(left->word(2), right->word(2));
        } else if (left->op == Op::TypeStruct) {
            for (size_t at = 2; at < left->word_count; ++at) {
                pending.add(left->word(at), right->word(at));
            }
        } else {
            return false;
        }
    }
    return true;
}

}  // namespace

bool can_legalize_pointer(Validator& validator, const TypeFacts& given, const TypeFacts& wanted) {
    return given.op == Op::TypePointer && wanted.op == Op::TypePointer &&
           has_decorations_of(validator, given.id, wanted.id) &&
           matches_with_decorations(validator, given.element, wanted.element);
}

}  // namespace sheen::spirv::validate
