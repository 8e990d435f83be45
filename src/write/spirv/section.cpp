#include "write/spirv/section.h"

namespace sheen::write {

void Section::grow(size_t count) {
    const size_t used = size();
    words_.resize(2 * (used + count));
    next_ = words_.data() + used;
    end_ = words_.data() + words_.size();
}

}  // namespace sheen::write
