#pragma once

#include <string_view>
#include <vector>

#include "base/hash.h"
#include "base/id.h"
#include "ir/intern_table.h"

namespace sheen::passes {

/// Numbers names from zero, in the order that they first come in.
class NameTable {
public:
    /// The name must outlast the table. Equal names of different `kind`s get different numbers.
    uint32_t number_of(std::string_view name, uint32_t kind = 0) {
        const Entry entry = {name, kind};
        const auto matches = [&](EntryId id) {
            return entries_[id.index()] == entry;
        };
        const auto create = [&] {
            entries_.push_back(entry);
            return EntryId(static_cast<uint32_t>(entries_.size() - 1));
        };
        return table_.intern(mix_hash(hash_text(name), kind), matches, create).index();
    }

private:
    struct Entry {
        std::string_view name;
        uint32_t kind = 0;

        bool operator==(const Entry&) const = default;
    };

    using EntryId = Id<Entry>;

    std::vector<Entry> entries_;
    ir::InternTable<EntryId> table_;
};

}  // namespace sheen::passes
