#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "base/arena.h"
#include "base/arena_vector.h"
#include "base/id.h"
#include "base/interner.h"
#include "spirv/assemble/literals.h"
#include "spirv/assemble/recent_names.h"
#include "spirv/grammar/generated/table_enums.h"

namespace sheen::spirv::assembly {

using IdIndex = Id<struct IdIndexTag>;

/// An id's number, and what later operands need to know of its definition.
struct IdRecord {
    uint32_t number = 0;
    IdIndex type;            ///< Of a value.
    NumberType number_type;  ///< Of a type.
    ExtendedSet set = {};    ///< Of an import, if `has_set`.
    bool is_type : 1 = false;
    bool is_import : 1 = false;
    bool has_set : 1 = false;
    bool is_non_semantic : 1 = false;
    bool is_broken : 1 = false;  ///< Its definition had an error, so its uses get none.
};

/// Numbers the ids of a text from one, in the order in which they are first asked for.
class IdTable {
public:
    IdTable(Arena& arena, std::string_view text, bool preserve_numeric_ids);

    /// `id` is a well-formed id in the text, with its '%'.
    IdIndex find_or_add(std::string_view id);

    /// The reference lasts until the next `find_or_add`.
    IdRecord& operator[](IdIndex index) const {
        return records_[index.index()];
    }

    uint32_t bound() const {
        return bound_;
    }

private:
    void preserve_numbers(std::string_view text);
    IdIndex find_by_name(std::string_view name);
    IdIndex add_with_free_number();
    IdIndex add(uint32_t number);

    Arena& arena_;
    ArenaVector<IdRecord> records_;
    /// Most ids are small decimal numbers, which need no hashing. The text's length bounds this, never an id.
    std::span<IdIndex> by_decimal_;
    RecentNames<IdIndex> recent_;
    Interner names_;
    NameMap<IdIndex> by_name_;
    /// Rising. They are the numbers of the first records.
    std::span<const uint32_t> preserved_;
    size_t preserved_passed_ = 0;
    uint32_t next_number_ = 1;
    uint32_t bound_ = 1;
};

}  // namespace sheen::spirv::assembly
