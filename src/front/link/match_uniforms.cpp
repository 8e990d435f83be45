// Uniforms, uniform blocks and buffer blocks, which the whole program shares (GLSL 4.60, sections 4.3.5, 4.3.9 and
// 4.4; ESSL 3.20, section 9.2).

#include "front/check/fold_parts.h"
#include "front/interface/instances.h"
#include "front/interface/locations.h"
#include "front/interface/ranges.h"
#include "front/link/linker.h"

namespace sheen::front {
namespace {

constexpr diag::Error link_qualifier_mismatch{"link-qualifier-mismatch", "'{}' {} here, but {} in the {} shader"};
constexpr diag::Error link_initializer_mismatch{"link-initializer-mismatch", "'{}' {} here, but {} in the {} shader"};
constexpr diag::Error link_name_conflict{"link-name-conflict", "'{}' {} here, but {} in the {} shader"};
constexpr diag::Error link_overlap{"link-overlap", "'{}' overlaps '{}' of another stage at {} {}"};

std::string_view describe_packing(Packing packing) {
    switch (packing) {
        case Packing::Packed:
            return "is 'packed'";
        case Packing::Std140:
            return "is 'std140'";
        case Packing::Std430:
            return "is 'std430'";
        case Packing::Scalar:
            return "is 'scalar'";
        default:
            return "is 'shared'";
    }
}

std::string_view describe_order(const Linked& member) {
    return member.layout().matrix_order == MatrixOrder::RowMajor ? "is 'row_major'" : "is 'column_major'";
}

std::string_view describe_instance(const Linked& block) {
    return block.variable->name.id ? "has an instance name" : "has no instance name";
}

bool match_words(const Linker& linker, const Linked& later, std::string_view here, const Linked& earlier,
                 std::string_view there) {
    if (here != there) {
        linker.report_mismatch(link_qualifier_mismatch, later, here, earlier, there);
    }
    return here == there;
}

/// A declaration may leave out what another gives.
bool match_if_given(const Linker& linker, std::string_view qualifier, OptionalNumber Layout::*number,
                    const Linked& later, const Linked& earlier) {
    const OptionalNumber here = later.layout().*number;
    const OptionalNumber there = earlier.layout().*number;
    return !here || !there || linker.match_numbers(qualifier, later, here, earlier, there);
}

bool match_memory(const Linker& linker, const Linked& later, const Linked& earlier) {
    return !linker.policy.is_es || linker.match_modifiers(link_qualifier_mismatch, memory_modifiers, later, earlier);
}

bool match_formats(const Linker& linker, const Linked& later, const Linked& earlier) {
    return later.layout().format == earlier.layout().format ||
           match_words(linker, later, "has one image format", earlier, "has another");
}

bool match_initializers(const Linker& linker, const Linked& later, const Linked& earlier) {
    const Expression* here = later.variable->initializer;
    const Expression* there = earlier.variable->initializer;
    if (here == nullptr || there == nullptr || constants_are_equal(later.type, value_of(here), value_of(there))) {
        return true;
    }
    linker.report_mismatch(link_initializer_mismatch, later, "starts with one value", earlier, "with another");
    return false;
}

bool match_loose_uniforms(Linker& linker, const Linked& later, const Linked& earlier) {
    return linker.match_types(later, earlier, {.precision = linker.policy.is_es}) &&
           match_if_given(linker, "location", &Layout::location, later, earlier) &&
           match_if_given(linker, "binding", &Layout::binding, later, earlier) &&
           match_if_given(linker, "offset", &Layout::offset, later, earlier) && match_formats(linker, later, earlier) &&
           match_memory(linker, later, earlier) && match_initializers(linker, later, earlier);
}

bool match_members(Linker& linker, const Linked& later, const Linked& earlier) {
    const TypeMatching matching = {.precision = linker.policy.blocks_match_in_precision};
    const bool has_order = contents_of(later.type).has(Content::Matrix);
    return linker.match_types(later, earlier, matching) &&
           (!has_order || match_words(linker, later, describe_order(later), earlier, describe_order(earlier))) &&
           match_if_given(linker, "offset", &Layout::offset, later, earlier) && match_memory(linker, later, earlier);
}

bool match_block_bindings(const Linker& linker, const Linked& later, const Linked& earlier) {
    const OptionalNumber here = later.layout().binding;
    const OptionalNumber there = earlier.layout().binding;
    if (linker.policy.is_es && here.value_or(0) != there.value_or(0)) {
        return linker.match_numbers("binding", later, here, earlier, there);
    }
    return match_if_given(linker, "binding", &Layout::binding, later, earlier);
}

bool match_blocks(Linker& linker, const Linked& later, const Linked& earlier) {
    bool is_alike = linker.match_types(later, earlier, {}) &&
                    match_words(linker, later, describe_instance(later), earlier, describe_instance(earlier)) &&
                    match_words(linker, later, describe_packing(later.layout().packing), earlier,
                                describe_packing(earlier.layout().packing)) &&
                    match_block_bindings(linker, later, earlier) && linker.match_member_names(later, earlier);
    const std::span<const Member> here = block_of(*later.variable)->members;
    const std::span<const Member> there = block_of(*earlier.variable)->members;
    for (size_t index = 0; is_alike && index < here.size(); ++index) {
        is_alike = match_members(linker, later.member(here[index]), earlier.member(there[index]));
    }
    return is_alike;
}

/// The uniforms, or the buffer variables, of the stages so far.
class SharedInterface {
public:
    explicit SharedInterface(Linker& linker) : linker_(linker), globals_(linker.arena), placed_(linker.arena) {}

    void add(const Linked& item) {
        if (is_block(item.type)) {
            add_block(item);
        } else {
            add_loose_uniform(item);
        }
    }

    const Linked* find(std::string_view name) {
        return globals_.find(name);
    }

    void report_overlaps() {
        report_overlaps(locations_, "location");
        report_overlaps(counters_, "offset");
    }

private:
    /// Each declaration is compared with all the earlier ones, since any of them may be the one that gives a location,
    /// a binding or a value.
    struct Earlier {
        Linked item;
        const Earlier* next;
    };

    template <typename Match>
    bool match_earlier(NameMap<const Earlier*>& chains, const Linked& item, Match match) {
        const Name name = chain_names_.intern(item.name.text);
        for (const Earlier* earlier = chains.get(name); earlier != nullptr; earlier = earlier->next) {
            if (!match(linker_, item, earlier->item)) {
                return false;
            }
        }
        chains.set(linker_.arena, name, linker_.arena.make(Earlier{item, chains.get(name)}));
        return true;
    }

    void add_loose_uniform(const Linked& uniform) {
        if (!claim_name(uniform) || !match_earlier(uniform_chains_, uniform, match_loose_uniforms)) {
            return;
        }
        const Layout& layout = uniform.layout();
        const bool is_counter = contents_of(uniform.type).has(Content::AtomicCounter);
        if (!(is_counter ? layout.offset : layout.location) || placed_.find(uniform.name.text) != nullptr) {
            return;
        }
        placed_.set(uniform);
        const Identifier& name = uniform.variable->name;
        if (is_counter) {
            counters_.claim(linker_.arena, layout.binding.value_or(0), *layout.offset,
                            sizeof(uint32_t) * scalar_count(uniform.type), name);
        } else {
            locations_.claim(linker_.arena, 0, *layout.location,
                             location_count(uniform.unit->language, *uniform.qualifiers, uniform.type), name);
        }
    }

    void add_block(const Linked& block) {
        if (match_earlier(block_chains_, block, match_blocks) && !block.variable->name.id) {
            for (const Member& member : block_of(*block.variable)->members) {
                claim_name(block.member(member));
            }
        }
    }

    std::string_view describe_owner(const Linked& item) const {
        const Struct* block = block_of(*item.variable);
        return block != nullptr ? diag::format_text(linker_.arena, "is a member of '{}'", block->name.text)
                                : "is in no block";
    }

    /// A global name means one thing in the whole program.
    bool claim_name(const Linked& item) {
        const Linked* earlier = globals_.find(item.name.text);
        if (earlier == nullptr) {
            globals_.set(item);
        } else if (describe_owner(item) != describe_owner(*earlier)) {
            linker_.report_mismatch(link_name_conflict, item, describe_owner(item), *earlier, describe_owner(*earlier));
            return false;
        }
        return true;
    }

    void report_overlaps(Ranges& ranges, std::string_view unit) {
        for (const Overlap& overlap : ranges.find_overlaps(linker_.arena)) {
            linker_.diagnostics
                .report(link_overlap, overlap.later->span, overlap.later->text, overlap.earlier->text, unit, overlap.at)
                .note(overlap.earlier->span, "'{}' is declared here", overlap.earlier->text);
        }
    }

    Linker& linker_;
    LinkedNames globals_;
    LinkedNames placed_;
    Interner chain_names_{linker_.arena};
    NameMap<const Earlier*> uniform_chains_;
    NameMap<const Earlier*> block_chains_;
    Ranges locations_;
    Ranges counters_;
};

/// WebGL 1.0, "Uniform and attribute name collisions".
void check_attribute_names(const Linker& linker, const Unit& vertex, SharedInterface& uniforms) {
    for (const Variable* variable : vertex.globals) {
        const Linked attribute = Linked::of(vertex, *variable);
        if (variable->qualifiers.storage != Storage::Input || !attribute.is_used) {
            continue;
        }
        if (const Linked* uniform = uniforms.find(attribute.name.text)) {
            linker.report_mismatch(link_name_conflict, *uniform, "is a uniform", attribute, "is an attribute");
        }
    }
}

}  // namespace

void match_uniforms(Linker& linker) {
    SharedInterface uniforms(linker);
    SharedInterface buffers(linker);
    for (const Unit* unit : linker.units) {
        for (const Variable* variable : unit->globals) {
            const Linked item = Linked::of(*unit, *variable);
            if (variable->qualifiers.storage == Storage::Uniform && !item.is_builtin() && !variable->is_subroutine) {
                uniforms.add(item);
            } else if (variable->qualifiers.storage == Storage::Buffer) {
                buffers.add(item);
            }
        }
    }
    uniforms.report_overlaps();
    const Unit& first = *linker.units.front();
    if (first.language.is_webgl() && first.language.stage == ShaderStage::Vertex) {
        check_attribute_names(linker, first, uniforms);
    }
}

}  // namespace sheen::front
