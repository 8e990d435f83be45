#include "base/arena.h"

#include <algorithm>

#ifdef SHEEN_ADDRESS_SANITIZER
#include <sanitizer/asan_interface.h>
#endif

namespace sheen {
namespace {

constexpr size_t smallest_block = size_t{64} * 1024;
constexpr size_t watched_step = size_t{64} * 1024;
constexpr size_t largest_step = size_t{4} * 1024 * 1024;

#ifdef SHEEN_ADDRESS_SANITIZER
constexpr size_t guard_bytes = 8;

void poison(char* memory, size_t size) {
    ASAN_POISON_MEMORY_REGION(memory, size);
}

void unpoison(char* memory, size_t size) {
    ASAN_UNPOISON_MEMORY_REGION(memory, size);
}
#else
constexpr size_t guard_bytes = 0;

void poison(char* /*memory*/, size_t /*size*/) {}

void unpoison(char* /*memory*/, size_t /*size*/) {}
#endif

}  // namespace

/// The header of a heap allocation; the usable bytes follow it.
struct Arena::Block {
    Block* next = nullptr;
    size_t size = 0;

    char* bytes() {
        return reinterpret_cast<char*>(this + 1);
    }

    char* end() {
        return bytes() + size;
    }
};

Arena::~Arena() {
    while (first_ != nullptr) {
        Block* block = first_;
        first_ = block->next;
        unpoison(block->bytes(), block->size);
        ::operator delete(block);
    }
}

void Arena::reset() {
    for (Block* block = first_; block != nullptr; block = block->next) {
        poison(block->bytes(), block->size);
    }
    current_ = nullptr;
    next_ = nullptr;
    end_ = nullptr;
    earlier_size_ = 0;
    limit_ = no_limit;
}

size_t Arena::size() const {
    return current_ == nullptr ? 0 : earlier_size_ + static_cast<size_t>(next_ - current_->bytes());
}

void Arena::check_limit(size_t more) const {
    if (size() + more > limit_) {
        throw Full();
    }
}

void* Arena::allocate_slowly(size_t size) {
    const size_t rounded = round_up(size) + guard_bytes;
    if (rounded > static_cast<size_t>(end_ - next_)) {
        make_room(rounded);
    }
    char* memory = next_;
    next_ += rounded;
    unpoison(memory, size);
    return memory;
}

void Arena::make_room(size_t size) {
    if (supervisor_ != nullptr) {
        supervisor_->note_progress();
    }
    check_limit(size);
    if (current_ == nullptr || size > static_cast<size_t>(current_->end() - next_)) {
        enter_block_with_room(size);
    }
    end_ = next_ + std::min(size + watched_step, static_cast<size_t>(current_->end() - next_));
}

void Arena::enter_block_with_room(size_t size) {
    Block** link = current_ == nullptr ? &first_ : &current_->next;
    // A kept block that is too small is given back, so that the chain cannot grow from one use to the next.
    while (*link != nullptr && (*link)->size < size) {
        Block* small = *link;
        *link = small->next;
        unpoison(small->bytes(), small->size);
        ::operator delete(small);
    }
    if (*link == nullptr) {
        const size_t doubled = current_ == nullptr ? smallest_block : 2 * current_->size;
        const size_t step = doubled < largest_step ? doubled : largest_step;
        const size_t block_size = size > step ? size : step;
        *link = new (::operator new(sizeof(Block) + block_size)) Block{nullptr, block_size};
        poison((*link)->bytes(), block_size);
    }
    earlier_size_ = this->size();
    current_ = *link;
    next_ = current_->bytes();
}

}  // namespace sheen
