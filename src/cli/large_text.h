#pragma once

#include <cstddef>
#include <new>
#include <string>

namespace sheen::cli {

/// Of x86-64 and most AArch64 systems.
constexpr size_t huge_page_size = size_t{2} << 20U;

/// Starts an allocation that can hold a huge page on the boundary of one. The system supplies such a page several times
/// as fast as the small pages of the same size.
template <typename Element>
struct HugePageAllocator {
    using value_type = Element;  // NOLINT(readability-identifier-naming): the standard library looks for it.

    Element* allocate(size_t count) {
        return static_cast<Element*>(::operator new(count * sizeof(Element), alignment_for(count)));
    }

    void deallocate(Element* elements, size_t count) {
        ::operator delete(elements, alignment_for(count));
    }

    bool operator==(const HugePageAllocator&) const = default;

private:
    static std::align_val_t alignment_for(size_t count) {
        return std::align_val_t{count * sizeof(Element) >= huge_page_size ? huge_page_size : alignof(Element)};
    }
};

/// For an input that often has megabytes.
using LargeText = std::basic_string<char, std::char_traits<char>, HugePageAllocator<char>>;

}  // namespace sheen::cli
