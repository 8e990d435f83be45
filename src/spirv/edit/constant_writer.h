#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "spirv/reflect/constants.h"

namespace sheen::spirv {

/// Appends plain constant instructions for evaluated values.
class ConstantWriter {
public:
    ConstantWriter(std::vector<uint32_t>& words, uint32_t bound) : words_(words), bound_(bound) {}

    /// Declares `value` under its own id, after those of its parts that have no instruction yet. Writes nothing and
    /// returns false if one of them is unknown, or is too long for an instruction.
    bool write(const ConstantValue& value);

    /// Above every id so far.
    uint32_t bound() const {
        return bound_;
    }

private:
    /// Lists what has to be declared for `value`, each part before its whole.
    bool plan(const ConstantValue& value);
    void declare(const ConstantValue& value);
    ResultId id_of(const ConstantValue& value) const;

    std::vector<uint32_t>& words_;
    uint32_t bound_;
    std::unordered_map<const ConstantValue*, ResultId> new_ids_;
    std::vector<const ConstantValue*> planned_;
    std::vector<uint32_t> operands_;
};

}  // namespace sheen::spirv
