#include <unordered_map>

#include "eval/arithmetic.h"
#include "front/check/fold_parts.h"

namespace sheen::front {

namespace {

bool components_are_equal(ScalarKind kind, const Constant& left, const Constant& right) {
    for (size_t index = 0; index < left.components.size(); ++index) {
        if (!eval::compare(eval::Comparison::Equal, kind, left.components[index], right.components[index])) {
            return false;
        }
    }
    return true;
}

/// A constant may name another many times over, and so be exponentially larger than its storage. Aggregates that have
/// proved equal are therefore merged into sets and not compared again. Sharing storage is no proof, because of NaN.
class AggregateComparer {
public:
    bool are_equal(const Type* type, const Constant& left, const Constant& right) {
        if (type->has_components()) {
            return components_are_equal(type->scalar, left, right);
        }
        if (parents_.contains(left.elements) && root(left.elements) == root(right.elements)) {
            return true;
        }
        const size_t count = type->is_array() ? type->length->value : type->structure->members.size();
        for (size_t index = 0; index < count; ++index) {
            const Type* element = type->is_array() ? type->element : type->structure->members[index].type;
            if (!are_equal(element, left.elements[index], right.elements[index])) {
                return false;
            }
        }
        const Constant* merged = root(left.elements);
        parents_[root(right.elements)] = merged;
        parents_[merged] = merged;
        return true;
    }

private:
    const Constant* root(const Constant* elements) {
        auto link = parents_.find(elements);
        if (link == parents_.end()) {
            return elements;
        }
        while (link->second != link->first) {
            link->second = parents_.find(link->second)->second;
            link = parents_.find(link->second);
        }
        return link->first;
    }

    std::unordered_map<const Constant*, const Constant*> parents_;
};

}  // namespace

bool constants_are_equal(const Type* type, const Constant& left, const Constant& right) {
    if (type->has_components()) {
        return components_are_equal(type->scalar, left, right);
    }
    return AggregateComparer().are_equal(type, left, right);
}

}  // namespace sheen::front
