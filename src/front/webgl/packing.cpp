#include "front/webgl/packing.h"
#include "base/sort.h"

#include <algorithm>
#include <iterator>

namespace sheen::front {
namespace {

constexpr uint32_t grid_columns = 4;

/// Takes room for `count` pieces of `rows` from `free`, as far as it goes, and returns how many are left.
uint64_t place(uint64_t& free, uint64_t rows, uint64_t count) {
    const uint64_t placed = std::min(count, free / rows);
    free -= placed * rows;
    return count - placed;
}

}  // namespace

void RegisterPacker::add(const Type* type) {
    add_copies(type, 1);
}

void RegisterPacker::add_copies(const Type* type, uint64_t count) {
    // Past this, nothing more can fit; and stopping bounds the work on structs that hold each other many times.
    if (cells_ > rows_ * grid_columns) {
        return;
    }
    uint64_t length = 1;
    for (; type->is_array(); type = type->element) {
        length *= std::max(type->length->value, 1U);
    }
    if (type->is_struct() && contents_of(type).has_any({Content::Bool, Content::Integer, Content::Float})) {
        for (const Member& member : type->structure->members) {
            add_copies(member.type, count * length);
        }
    } else if (type->has_components()) {
        // A matrix takes a square, as either order of its elements must fit, but `mat2` takes two whole rows.
        const uint32_t side = std::max(type->rows, type->columns);
        const uint32_t columns = type->is_matrix() && side == 2 ? grid_columns : side;
        const uint64_t rows = length * (type->is_matrix() ? side : 1);
        pieces_.push_back(arena_, {columns, rows, count});
        cells_ += columns * rows * count;
    }
}

bool RegisterPacker::fits() {
    if (cells_ > rows_ * grid_columns) {
        return false;
    }
    sort(pieces_, [](const Piece& left, const Piece& right) {
        return left.columns != right.columns ? left.columns > right.columns : left.rows > right.rows;
    });
    // The space in each column stays in one stretch, so its size is all that counts.
    uint64_t free[grid_columns] = {rows_, rows_, rows_, rows_};
    uint64_t right_half = rows_;  // Of the rows that no piece of three or four columns has taken.
    for (const Piece& piece : pieces_) {
        uint64_t left = piece.count;
        if (piece.columns > 2) {
            left = place(free[0], piece.rows, left);
            free[1] = free[2] = right_half = free[0];
            free[3] = piece.columns == grid_columns ? free[0] : free[3];
        } else if (piece.columns == 2) {
            left = place(right_half, piece.rows, place(free[0], piece.rows, left));
            free[1] = free[0];
            free[3] -= free[2] - right_half;
            free[2] = right_half;
        } else {
            sort(free);
            for (uint64_t& column : free) {
                left = place(column, piece.rows, left);
            }
        }
        if (left != 0) {
            return false;
        }
    }
    return true;
}

}  // namespace sheen::front
